//! The colonel's advice, and the commands that would follow it.

use serde_json::json;

use super::names::{Names, Words};
use super::verbs::Verb;
use crate::session::{Group, Seat, Suggestion, Trick, Waiting};
use crate::text::{Answer, Rejection, Reply};

/// Without a name, it is for the first group that has done nothing yet.
pub fn hint(seat: &Seat, words: Words) -> Reply {
    if !matches!(seat.waiting(), Waiting::Person(_)) {
        return Err(Rejection::new("not_now", "There is no order to give just now."));
    }
    let (view, names) = (seat.view(), Names::of(seat));
    let who = match words {
        [] => Group::all(view)
            .into_iter()
            .find(|&group| super::situation::is_yet_to_act(view, group))
            .ok_or_else(|| {
                Rejection::new("nobody", "Everyone has acted. Name a squad, or type end.")
            })?,
        _ => names.who(words, |who, rest| match rest {
            [] => Ok(who),
            _ => Err(Verb::Hint.usage()),
        })?,
    };
    let (advice, name) = (seat.advice(who), names.of_group(who));
    let command = |step: &Suggestion| match *step {
        Suggestion::GoTo(cell) => format!("move {name} {cell}"),
        Suggestion::Attack(target) => format!("attack {name} {}", view.name(target)),
        Suggestion::Board => format!("board {name}"),
        Suggestion::GetOut => format!("leave {name}"),
        Suggestion::Send(who, cell) => format!("move {} {cell}", view.name(who)),
        Suggestion::Call(verb, who) => format!("{} {}", verb.name(), view.name(who)),
        Suggestion::Aim(Trick::Verb(verb), cell) => format!("{} {name} {cell}", verb.name()),
        Suggestion::Aim(gear, cell) => {
            format!("use {name} {} {cell} walk", gear.name(view.scenario()))
        }
    };
    let commands: Vec<_> = advice.steps.iter().map(command).collect();
    let mut answer = Answer::saying(format!("{name}: {}", advice.words));
    answer.say_all(commands.iter().map(|command| format!("  {command}")));
    Ok(answer.with(json!({"commands": commands})))
}
