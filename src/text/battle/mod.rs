//! The commands of a battle, for whichever session holds the game.

mod chart;
mod hint;
mod look;
mod names;
mod news;
mod odds;
mod orders;
mod situation;
mod verbs;

use serde_json::json;

use self::names::Names;
pub(super) use self::news::{Told, curtain};
use self::verbs::Verb;
use super::{Answer, Reply, Style, is_interactive};
use crate::engine::view::View;
use crate::narrate::{self, Line, capitalised, say};
use crate::protocol;
use crate::session::{Command, Game, NoUndo, Refused, Waiting, read_faces};

/// The title, the seed and the briefing, and then all that happens before a person is wanted.
pub fn open(game: &mut Game, style: Style) -> Answer {
    let scenario = game.scenario();
    let mut answer = Answer::saying(format!("{}. Seed {}.", scenario.name, game.seed()));
    answer.say_all(scenario.briefing.lines().filter(|it| !it.is_empty()));
    let answer = answer.with(json!({"scenario": scenario.name, "seed": game.seed()}));
    if style == Style::Json {
        game.lift_curtain();
    }
    let mut news = Answer { hides_the_past: false, ..news::play_on(game, style, true) };
    if style == Style::Plain && matches!(game.waiting(), Waiting::Person(_)) {
        news.say("Type help for the commands.");
    }
    answer.then(news)
}

/// Obeys one line, and plays on until a person is wanted again.
pub fn answer(game: &mut Game, style: Style, line: &str) -> Reply {
    let words: Vec<_> = line.split_whitespace().collect();
    let verb = words.first().map(|word| Verb::named(word));
    match (game.waiting(), verb) {
        (Waiting::Curtain(side), _) if is_interactive() && !line.is_empty() => {
            Err(say![curtain(game, side).text.pop(), " To play by file, type save FILE."])
        }
        (Waiting::Curtain(_), _) => Ok(lift_curtain(game, style, line)),
        (Waiting::Throw(_), Some(Ok(verb))) if verb.only_asks() => {
            ask(game, style, verb, &words[1..])
        }
        (Waiting::Throw(_), Some(Ok(Verb::Undo))) => obey(game, style, Verb::Undo, &[]),
        (Waiting::Throw(throw), Some(Ok(verb))) if verb != Verb::Auto => {
            Err(format!("An order is waiting for its dice. {}.", narrate::throw(&throw)).into())
        }
        (Waiting::Throw(throw), verb) => {
            let thrown = match verb {
                Some(Ok(Verb::Auto)) => game.throw_for_me(),
                _ => read_faces(throw.pool, line).and_then(|faces| game.throw(&faces)),
            };
            thrown.map_err(|fault| format!("{}: {fault}.", narrate::throw(&throw)))?;
            Ok(news::play_on(game, style, false))
        }
        (_, None) => Err("Type a command, or help for the list.".into()),
        (_, Some(Err(unknown))) => Err(unknown.into()),
        (_, Some(Ok(verb))) if verb.only_asks() => ask(game, style, verb, &words[1..]),
        (Waiting::Over(_), _) => Err("The battle is over.".into()),
        (_, Some(Ok(verb))) => obey(game, style, verb, &words[1..]),
    }
}

/// A script need not know of the curtain, so its line is obeyed.
fn lift_curtain(game: &mut Game, style: Style, line: &str) -> Answer {
    game.lift_curtain();
    let recap = news::play_on(game, style, true);
    if line.is_empty() {
        return recap;
    }
    recap.then(answer(game, style, line).unwrap_or_else(Answer::saying))
}

fn ask(game: &Game, style: Style, verb: Verb, words: &[&str]) -> Reply {
    match (verb, words) {
        (Verb::Help, _) => verbs::help(words),
        (Verb::Rules, _) => verbs::rules(game.scenario(), style, words),
        (Verb::State, []) if style == Style::Json => {
            let state = protocol::state(game.view(), game.scene(), game.seed());
            Ok(Answer::default().with(protocol::progress(game.view())).with(state))
        }
        (Verb::State, []) => Ok(situation::in_full(game)),
        (Verb::Look, []) => Ok(situation::in_brief(game)),
        (Verb::Look, _) => look::look(&Names::of(game), words),
        (Verb::Map, _) => chart::chart(&Names::of(game), words),
        (Verb::Odds, _) => odds::odds(&Names::of(game), words),
        (Verb::Hint, _) => hint::hint(game, words),
        (Verb::Log, _) => news::recall(game, words),
        _ => Err(verb.usage()),
    }
}

fn obey(game: &mut Game, style: Style, verb: Verb, words: &[&str]) -> Reply {
    let no_undo = |fault: NoUndo| format!("{}.", capitalised(&fault.to_string()));
    match (verb, words) {
        (Verb::Undo, []) => {
            let orders = game.undo().map_err(no_undo)?;
            let figures = orders.iter().filter_map(|order| order.who());
            let names = narrate::listed(figures.map(|who| game.view().name(who)));
            Ok(Answer::saying(format!("Took back the order to {names}."))
                .then(news::play_on(game, style, false)))
        }
        (Verb::Redo, []) => {
            game.redo().map_err(no_undo)?;
            Ok(news::play_on(game, style, false))
        }
        _ => {
            let (group, commands) = orders::read(&Names::of(game), verb, words)?;
            play_any(game, &commands)?;
            let mut answer = news::play_on(game, style, false);
            if style == Style::Plain
                && matches!(game.waiting(), Waiting::Person(_))
                && let Some(group) = group
            {
                answer.say_all(situation::after_order(game, group));
            }
            Ok(answer)
        }
    }
}

/// It is a refusal only if none of them is played.
fn play_any(game: &mut Game, commands: &[Command]) -> Result<(), Line> {
    let results = commands.iter().map(|&command| game.play(command));
    let played = results.reduce(|first, next| if first.is_ok() { first } else { next.or(first) });
    played.unwrap_or(Err(Refused::Nobody)).map_err(|refused| why(game.view(), refused))
}

fn why(view: View, refused: Refused) -> Line {
    let remedy =
        matches!(refused, Refused::HeldBack(_)).then_some(" Add the word all to use them.");
    say![refused.line(view), remedy]
}
