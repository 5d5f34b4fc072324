//! All that a figure could be ordered to do now, as the rules would take it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::names::{Names, Words};
use super::verbs::Verb;
use crate::engine::grid::{Cell, Direction};
use crate::engine::model::{FigureId, Order, Phase};
use crate::engine::view::View;
use crate::narrate::{counted, listed};
use crate::protocol::ToJson;
use crate::session::{Command, Group, Special, Trick, Weapons};
use crate::text::{Answer, Reply};

pub fn legal(names: &Names, words: Words) -> Reply {
    let view = names.view;
    if words.is_empty() {
        return Err(Verb::Legal.usage());
    }
    names.who(words, |who, rest| match (who, rest) {
        (Group::Figure(id), []) => Ok(of_figure(view, id)),
        (_, []) => {
            let each: Vec<_> = who.members(view).iter().map(|&id| of_figure(view, id)).collect();
            let figures: Value = each.iter().map(|it| Value::from(it.fields.clone())).collect();
            let lines = each.into_iter().flat_map(|it| it.text);
            Ok(Answer::lines(lines).with(json!({"figures": figures})))
        }
        _ => Err(Verb::Legal.usage()),
    })
}

fn of_figure(view: View, who: FigureId) -> Answer {
    let cells = cells(view, who);
    let can_attack = |&target: &_| view.check(Order::Attack { who, target, with: None }).is_ok();
    let targets = view.enemies().map(|(id, _)| id).filter(can_attack);
    let targets: Vec<_> = targets.map(|id| view.name(id)).collect();
    let to_a_cell = if let Phase::Deployment(_) = view.phase() { Verb::Place } else { Verb::Move };
    let usual = [(to_a_cell, !cells.is_empty()), (Verb::Attack, !targets.is_empty())];
    let verbs = usual.into_iter().filter_map(|(verb, is_legal)| is_legal.then_some(verb));
    let orders: Vec<_> = verbs.chain(other_verbs(view, who)).map(Verb::name).collect();

    let name = view.name(who);
    let mut line = match orders.is_empty() {
        true => format!("{name} can take no order now."),
        false => format!("{name}: {}.", orders.join(", ")),
    };
    line.extend(
        (!cells.is_empty()).then(|| format!(" {} to go to.", counted(cells.len(), "cell"))),
    );
    line.extend((!targets.is_empty()).then(|| format!(" Targets: {}.", listed(&targets))));
    let fields =
        json!({"cells": cells.to_json(), "targets": targets, "orders": orders, "name": name});
    Answer::saying(line).with(fields)
}

/// Where the top left of its base could be sent.
fn cells(view: View, who: FigureId) -> Vec<Cell> {
    let takes = |order| view.check(order).is_ok();
    let mut cells: Vec<_> = match (view.phase(), view.scenario().side(view.side()).deployment) {
        (Phase::Deployment(_), Some(zone)) => {
            zone.cells().filter(|&at| takes(Order::Place { who, at })).collect()
        }
        _ if view.may_move(who).is_ok() => {
            view.reach(who).cells().filter(|&to| takes(Order::Move { who, to })).collect()
        }
        _ => Vec::new(),
    };
    cells.sort_by_key(|cell| (cell.x, cell.y));
    cells
}

/// The verbs, beside moving and attacking, of which some form would be taken.
fn other_verbs(view: View, id: FigureId) -> Vec<Verb> {
    if view.takes_orders(id).is_err() {
        return Vec::new();
    }
    let who = Group::Figure(id);
    let takes = |command: Command| command.check(view).is_ok();
    let at_any_enemy = |command: &dyn Fn(FigureId) -> Command| {
        view.enemies().any(|(target, _)| takes(command(target)))
    };
    let specials = Special::ALL.map(|it| (Verb::Special(it), it.can_be_given(view, id)));
    let others = [
        (
            Verb::Charge,
            at_any_enemy(&|target| Command::Close { who, target, weapons: Weapons::Usual }),
        ),
        (Verb::Board, takes(Command::Board { who, vehicle: None })),
        (Verb::Leave, takes(Command::Leave { who })),
        (Verb::Face, takes(Order::Face { who: id, direction: Direction::North }.into())),
        (Verb::Withdraw, takes(Command::Withdraw { who })),
    ];
    let ready = Trick::all_of(view, who).into_iter().filter(|it| it.is_ready(view, who));
    let tricks = ready.map(|trick| match trick {
        Trick::Verb(verb) => (Verb::Trick(verb), true),
        Trick::Gear(_) => (Verb::Use, true),
    });
    let all = specials.into_iter().chain(tricks.dedup()).chain(others);
    all.filter_map(|(verb, is_legal)| is_legal.then_some(verb)).collect()
}
