//! The commands of a battle, for whichever session holds the game.

mod chart;
mod fieldcraft;
mod hint;
mod intent;
mod legal;
mod look;
mod medals;
mod names;
mod news;
mod odds;
mod orders;
mod situation;
mod verbs;

use serde_json::json;

pub(super) use self::medals::awards;
use self::names::Names;
pub(super) use self::news::{EventRun, curtain, play_on};
use self::verbs::Verb;
use super::{Answer, Rejection, Reply, Style, is_interactive};
use crate::engine::view::View;
use crate::narrate::{self, capitalised, say};
use crate::protocol;
use crate::session::{Command, NoUndo, Refused, Seat, Waiting, read_faces};

/// `First Contact. Seed 7.`
pub(super) fn title(seat: &Seat) -> Answer {
    Answer::saying(format!("{}{}.", seat.scenario().name, seat.seed_after(". Seed ")))
}

/// The title, the seed and the briefing, and then all that happens before a person is wanted.
pub fn open(seat: &mut Seat, style: Style) -> Answer {
    let scenario = seat.scenario();
    let mut answer = title(seat);
    answer.say_all(scenario.loadout.iter().map(|name| format!("Loadout: {name}.")));
    answer.say_all(scenario.briefing.lines().filter(|it| !it.is_empty()));
    let answer = answer.with(json!({"scenario": scenario.name, "seed": seat.seed()}));
    if style == Style::Json {
        seat.lift_curtain();
    }
    let mut news = Answer { hides_the_past: false, ..news::play_on(seat, style, true) };
    if style.is_plain() && matches!(seat.waiting(), Waiting::Person(_) | Waiting::Other(_)) {
        news.say("Type help for the commands.");
    }
    // The news of a battle that is over tells of the medals itself.
    let medals = seat.view().outcome().is_none().then(|| medals::standing(seat));
    answer.then(medals.unwrap_or_default()).then(news)
}

/// Whether a line's first word would change the battle.
pub(super) fn is_an_order(word: &str) -> bool {
    Verb::named(word).is_ok_and(|verb| !verb.only_asks())
}

/// Obeys one line, and plays on until a person is wanted again.
pub fn answer(seat: &mut Seat, style: Style, line: &str) -> Reply {
    let words: Vec<_> = line.split_whitespace().collect();
    let verb = words.first().map(|word| Verb::named(word));
    match (seat.waiting(), verb) {
        (Waiting::Curtain(side), _) if is_interactive() && !line.is_empty() => {
            let words = say![curtain(seat, side).text.pop(), " To play by file, type save FILE."];
            Err(Rejection::new("not_now", words))
        }
        (Waiting::Curtain(_), _) => Ok(lift_curtain(seat, style, line)),
        (Waiting::Throw(_), Some(Ok(verb))) if verb.only_asks() => {
            ask(seat, style, verb, &words[1..])
        }
        (_, Some(Ok(Verb::Correct))) => correct(seat, style, &words[1..].join(" ")),
        (Waiting::Throw(_), Some(Ok(Verb::Undo))) => obey(seat, style, Verb::Undo, &[]),
        (Waiting::Throw(throw), Some(Ok(verb))) if verb != Verb::Auto => {
            let words = format!("An order is waiting for its dice. {}.", narrate::throw(&throw));
            Err(Rejection::new("waiting_for_dice", words))
        }
        (Waiting::Throw(throw), verb) => {
            let thrown = match verb {
                Some(Ok(Verb::Auto)) => seat.throw_for_me(),
                _ => read_faces(throw.pool, line).and_then(|faces| seat.throw(&faces)),
            };
            thrown.map_err(|fault| Rejection::bad_faces(&throw, fault))?;
            Ok(news::play_on(seat, style, false))
        }
        (_, None) => {
            Err(Rejection::new("unknown_command", "Type a command, or help for the list."))
        }
        (_, Some(Err(unknown))) => Err(unknown),
        (_, Some(Ok(verb))) if verb.only_asks() => ask(seat, style, verb, &words[1..]),
        (Waiting::Over(_), _) => Err(Rejection::new("battle_over", "The battle is over.")),
        (_, Some(Ok(verb))) => obey(seat, style, verb, &words[1..]),
    }
}

/// Without faces, the throw is asked for again.
fn correct(seat: &mut Seat, style: Style, typed: &str) -> Reply {
    let none = || Rejection::new("no_undo", "There is no typed throw to correct.");
    let throw = seat.correctable().ok_or_else(none)?;
    let bad = |fault| Rejection::bad_faces(&throw, fault);
    let faces =
        (!typed.is_empty()).then(|| read_faces(throw.pool, typed)).transpose().map_err(bad)?;
    seat.take_back_throw();
    faces.map_or(Ok(()), |faces| seat.throw(&faces)).map_err(bad)?;
    Ok(Answer::saying("Took back the last throw.").then(news::play_on(seat, style, false)))
}

/// A script need not know of the curtain, so its line is obeyed.
fn lift_curtain(seat: &mut Seat, style: Style, line: &str) -> Answer {
    seat.lift_curtain();
    let recap = news::play_on(seat, style, true);
    if line.is_empty() {
        return recap;
    }
    recap.then(answer(seat, style, line).unwrap_or_else(|it| Answer::saying(it.line)))
}

fn ask(seat: &Seat, style: Style, verb: Verb, words: &[&str]) -> Reply {
    match (verb, words) {
        (Verb::Help, _) => verbs::help(words, seat.is_hosted()),
        (Verb::Rules, _) => verbs::rules(seat.scenario(), style, words),
        (Verb::State, []) if style == Style::Json => {
            let state = protocol::state(seat.view(), seat.scene(), seat.seed());
            let medals = Answer { text: Vec::new(), ..medals::standing(seat) };
            Ok(medals.with(protocol::progress(seat.view())).with(state))
        }
        (Verb::State, []) => Ok(situation::in_full(seat).then(medals::standing(seat))),
        (Verb::Look, []) => Ok(situation::in_brief(seat).then(medals::standing(seat))),
        (Verb::Look, _) => look::look(&Names::of(seat), words),
        (Verb::Map, _) => chart::chart(&Names::of(seat), words),
        (Verb::Odds, _) => odds::odds(&Names::of(seat), words),
        (Verb::Intent, []) => Ok(intent::intent(seat)),
        (Verb::Legal, _) => legal::legal(&Names::of(seat), words),
        (Verb::Hint, _) => hint::hint(seat, words),
        (Verb::Log, _) => news::recall(seat, style, words),
        _ => Err(verb.usage()),
    }
}

fn obey(seat: &mut Seat, style: Style, verb: Verb, words: &[&str]) -> Reply {
    let no_undo =
        |fault: NoUndo| Rejection::new("no_undo", format!("{}.", capitalised(&fault.to_string())));
    match (verb, words) {
        (Verb::Undo, []) => {
            let orders = seat.undo().map_err(no_undo)?;
            let figures = orders.iter().filter_map(|order| order.who());
            let names = narrate::listed(figures.map(|who| seat.view().name(who)));
            Ok(Answer::saying(format!("Took back the order to {names}."))
                .then(news::play_on(seat, style, false)))
        }
        (Verb::Redo, []) => {
            seat.redo().map_err(no_undo)?;
            Ok(news::play_on(seat, style, false))
        }
        _ => {
            let (group, commands) = orders::read(&Names::of(seat), verb, words)?;
            play_any(seat, &commands)?;
            let mut answer = news::play_on(seat, style, false);
            if style.is_plain()
                && matches!(seat.waiting(), Waiting::Person(_))
                && let Some(group) = group
            {
                answer.say_all(situation::after_order(seat, group));
            }
            Ok(answer)
        }
    }
}

/// It is a refusal only if none of them is played.
fn play_any(seat: &mut Seat, commands: &[Command]) -> Result<(), Rejection> {
    let results = commands.iter().map(|&command| seat.submit(command));
    let played = results.reduce(|first, next| if first.is_ok() { first } else { next.or(first) });
    played.unwrap_or(Err(Refused::Nobody)).map_err(|refused| why(seat.view(), refused))
}

fn why(view: View, refused: Refused) -> Rejection {
    let remedy =
        matches!(refused, Refused::HeldBack(_)).then_some(" Add the word all to use them.");
    let code = match refused {
        Refused::Order(_, refusal) => protocol::code(refusal),
        Refused::HeldBack(_) => "held_back",
        Refused::Nobody => "nobody",
        Refused::NotNow => "not_now",
    };
    Rejection::new(code, say![refused.line(view), remedy])
}
