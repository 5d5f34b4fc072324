//! The commands of a campaign between its battles. In a battle, the battle's own apply.

use serde_json::{Value, json};

use super::input::first_word;
use super::{Answer, Rejection, Reply};
use crate::campaign::{AnyCampaign, AnyOrder, Choice, Commander, Stage, Then};
use crate::content::clean_line;
use crate::engine::dice::Throw;
use crate::engine::model::same_name;
use crate::lab;
use crate::narrate::{self, Line, say};
use crate::protocol::ToJson;
use crate::session::{CampaignGame, read_faces};

const COLUMNS: u16 = 80;
const COMMANDS: [(&str, &str); 8] = [
    ("NUMBER", "Take that choice, such as 2 or 4.1. One that ends in ... lists more."),
    ("about NUMBER", "Say more about a choice."),
    ("auto", "The sergeant takes the next decision."),
    ("look", "Repeat the choices."),
    ("state", "All that there is to know now."),
    ("log [N]", "The last entries of the journal."),
    ("save FILE", "Save to a file. The game also autosaves after every choice."),
    ("quit", "Autosave and stop."),
];

pub(super) enum Next {
    Said(Answer),
    Battle,
}

pub(super) fn obey(game: &mut CampaignGame, line: &str) -> Result<Next, Rejection> {
    let (verb, rest) = first_word(line);
    if let Some(answer) = ask(game, &verb, rest) {
        return answer.map(Next::Said);
    }
    if let Some(throw) = game.wanted() {
        let thrown = match verb.as_str() {
            "auto" if rest.is_empty() => game.throw_for_me(),
            _ if is_a_command(game.campaign(), &verb, rest, line) => {
                let words =
                    format!("You cannot use {verb} until the dice are thrown. {}", prompt(throw));
                return Err(Rejection::new("waiting_for_dice", words));
            }
            _ => read_faces(throw.pool, line).and_then(|faces| game.throw(&faces)),
        };
        thrown.map_err(|fault| Rejection::bad_faces(&throw, fault))?;
        return Ok(Next::Said(news(game)));
    }
    let played = match (verb.as_str(), game.campaign().stage()) {
        (_, Stage::Over { .. }) => {
            return Err(Rejection::new("campaign_over", "The campaign is over."));
        }
        ("auto", Stage::Fight) if rest.is_empty() => return Ok(Next::Battle),
        ("auto", Stage::Fight) if same_name(rest, "battle") => game.delegate(),
        ("auto", _) if rest.is_empty() => game.take_advice(),
        _ => match game.campaign().read_command(&verb, rest) {
            Some(order) => game.play(order.map_err(Rejection::usage)?),
            None => return choose(game, line),
        },
    };
    played.map_err(not_allowed)?;
    Ok(Next::Said(news(game)))
}

pub(super) fn not_allowed(why: impl ToString) -> Rejection {
    Rejection::new("not_allowed", why.to_string())
}

/// Whether a line is a command or the label of a choice, and so was not meant as faces.
fn is_a_command(campaign: &AnyCampaign, verb: &str, rest: &str, line: &str) -> bool {
    ["auto", "about"].contains(&verb)
        || campaign.read_command(verb, rest).is_some()
        || campaign.decision().choices.iter().any(|choice| same_name(&choice.label, line))
}

fn prompt(throw: Throw) -> String {
    format!("{}. Type the faces, or auto.", narrate::throw(&throw))
}

fn choose(game: &mut CampaignGame, line: &str) -> Result<Next, Rejection> {
    let (number, choice, typed) = find(game.campaign(), line)?;
    let order: AnyOrder = match choice.then {
        Then::TakeCommand => return Ok(Next::Battle),
        Then::Delegate => return obey(game, "auto battle"),
        Then::Menu { choices, .. } => {
            let heading = Answer::saying(format!("{}:", choice.label));
            return Ok(Next::Said(heading.then(listing(&format!("{number}."), &choices))));
        }
        Then::Typed { question, .. } if typed.is_empty() => {
            return Err(Rejection::usage(format!(
                "{question} Type {number}, a space, and your answer."
            )));
        }
        Then::Typed { read, .. } => read(typed).map_err(Rejection::usage)?,
        Then::Order(order) => order,
    };
    game.play(order).map_err(not_allowed)?;
    if choice.commander == Some(Commander::Sergeant) && game.campaign().stage() == Stage::Fight {
        game.delegate().map_err(not_allowed)?;
    }
    Ok(Next::Said(news(game)))
}

/// The choice that a line names by its number or its whole label, and any text after that.
fn find<'l>(campaign: &AnyCampaign, line: &'l str) -> Result<(String, Choice, &'l str), Rejection> {
    let page = campaign.decision();
    let mut numbered = (1..).zip(&page.choices);
    if let Some((number, choice)) = numbered.find(|(_, it)| same_name(&it.label, line)) {
        return Ok((format!("{number}"), choice.clone(), ""));
    }
    let (number, typed) = line.split_once(' ').unwrap_or((line, ""));
    let (mut choices, mut found) = (page.choices.as_slice(), None);
    for part in number.trim_end_matches('.').split('.') {
        let place: usize = part.parse().map_err(|_| {
            Rejection::new(
                "unknown_command",
                "Type the number of a choice, or help for the commands.",
            )
        })?;
        let choice = place.checked_sub(1).and_then(|index| choices.get(index));
        let choice = choice.ok_or_else(|| {
            Rejection::new(
                "no_such_choice",
                format!("There is no choice {number}. Type look for the list."),
            )
        })?;
        (choices, found) = (choice.opens().unwrap_or_default(), Some(choice));
    }
    let choice = found.filter(|it| typed.is_empty() || matches!(it.then, Then::Typed { .. }));
    let choice = choice.ok_or_else(|| {
        Rejection::usage("Type one number, such as 2, or 4.1 for a choice within a choice.")
    })?;
    Ok((number.trim_end_matches('.').to_owned(), choice.clone(), typed))
}

/// Answers a command that changes nothing, if this is one.
fn ask(game: &CampaignGame, verb: &str, rest: &str) -> Option<Reply> {
    let campaign = game.shown();
    let sheets = || campaign.sheets(COLUMNS).into_iter();
    Some(match verb {
        "help" | "?" => Ok(help(campaign)),
        "look" | "choices" => Ok(decision(game)),
        "state" => {
            let all =
                sheets().flat_map(|sheet| [vec![say![sheet.title, ":"]], plain(&sheet.lines)]);
            let score = game.score().map_or(json!({}), |score| json!({"score": score.total()}));
            Ok(Answer::lines(all.flatten()).then(decision(game)).with(campaign.state()).with(score))
        }
        "about" if game.wanted().is_none() => find(campaign, rest).map(|(number, choice, _)| {
            Answer::lines([summary(&number, &choice)].into_iter().chain(plain(&choice.about)))
        }),
        "log" | "journal" => {
            let entries = campaign.journal(game.journal());
            if entries.is_empty() {
                return Some(Ok(Answer::saying("Nothing has happened yet.")));
            }
            let skipped = entries.len().saturating_sub(rest.parse().unwrap_or(20));
            Ok(Answer::lines(plain(entries[skipped..].iter().map(|entry| &entry.line))))
        }
        "undo" => Err(Rejection::new(
            "no_undo",
            "There is no undo between battles: what is decided stands.",
        )),
        _ => {
            let sheet = sheets().find(|sheet| rest.is_empty() && same_name(sheet.title, verb))?;
            Ok(Answer::lines(plain(&sheet.lines)))
        }
    })
}

fn help(campaign: &AnyCampaign) -> Answer {
    let own = campaign.commands().iter().chain(&COMMANDS);
    let mut answer = Answer::lines(own.map(|(usage, meaning)| format!("{usage}: {meaning}")));
    let sheets = campaign.sheets(COLUMNS);
    let titles = narrate::listed(sheets.iter().map(|sheet| sheet.title.to_lowercase()));
    answer.say(format!("{titles}: Look that up."));
    answer
}

/// A name may have come from a file, so it is cleaned here too.
fn plain<'l>(lines: impl IntoIterator<Item = &'l Line>) -> Vec<Line> {
    let cleaned = lines.into_iter().cloned().map(|mut line| {
        line.spans.iter_mut().for_each(|span| span.text = span.text.replace(char::is_control, " "));
        while line.spans.pop_if(|last| last.text.trim().is_empty()).is_some() {}
        line.spans.last_mut().into_iter().for_each(|last| last.text = last.text.trim_end().into());
        line
    });
    cleaned.filter(|line| !line.is_empty()).collect()
}

/// What the last step brought, and what is wanted now.
pub(super) fn news(game: &CampaignGame) -> Answer {
    let (events, decision) = (game.last_step(), decision(game));
    let mut entries = plain(game.shown().journal(events).iter().map(|entry| &entry.line));
    // A page that tells what has just happened need not have the journal say it first.
    let page = decision.written();
    let is_told =
        |entry: String| entry.ends_with('.') && page[1..].iter().any(|it| it.contains(&entry));
    entries.retain(|entry| !is_told(entry.to_string()));
    Answer::lines(entries).with(json!({"events": events.to_json()})).then(decision)
}

fn decision(game: &CampaignGame) -> Answer {
    let campaign = game.campaign();
    let (waiting, won) = match campaign.stage() {
        _ if game.wanted().is_some() => ("throw", None),
        Stage::Decision => ("decision", None),
        Stage::Fight => ("battle", None),
        Stage::Over { won } => ("nothing", Some(won)),
    };
    let winner = won.and_then(|won| won.then_some("Player"));
    let standing = json!({"over": won.is_some(), "winner": winner, "waiting_for": waiting});
    if let Some(throw) = game.wanted() {
        let wanted = json!({"throw": {"dice": throw.pool.to_json(), "purpose": throw.purpose}});
        return Answer::saying(prompt(throw)).with(standing).with(wanted);
    }
    let (mut page, story) = (game.page(), campaign.asking());
    lab::add_risks(campaign, &mut page);
    let heading = format!("{}. {}.", page.title.trim_end_matches('.'), campaign.status());
    Answer::lines([say![clean_line(&heading)]].into_iter().chain(plain(&page.prose)))
        .with(standing)
        .with(story.map_or(json!({}), |id| json!({"story": **id})))
        .then(listing("", &page.choices))
}

fn listing(prefix: &str, choices: &[Choice]) -> Answer {
    let numbered = (1..).zip(choices).map(|(number, it)| (format!("{prefix}{number}"), it));
    let data = numbered.clone().map(|(number, choice)| {
        json!({
            "number": number,
            "label": choice.label,
            "note": choice.note.to_string(),
            "about": Answer::lines(plain(&choice.about)).written(),
            "opens": choice.opens().is_some(),
            "takes_text": matches!(choice.then, Then::Typed { .. }),
            "barred": choice.barred.as_ref().map(ToString::to_string),
        })
    });
    Answer::lines(numbered.map(|(number, choice)| summary(&number, choice)))
        .with(json!({"choices": Value::from_iter(data)}))
}

fn summary(number: &str, choice: &Choice) -> Line {
    let more = if choice.opens().is_some() { "..." } else { "" };
    let more = if choice.is_current { ", as now" } else { more };
    let note = (!choice.note.is_empty()).then(|| format!(" ({})", choice.note));
    let head = say![format!("{number}. {}{more}", choice.label), note].to_string();
    let detail = match &choice.barred {
        Some(why) => Some(say![": not now. ", clean_line(&why.to_string())]),
        None => plain(choice.about.first()).pop().map(|about| say![": ", about]),
    };
    say![clean_line(&head), detail]
}
