//! The words of an order into the game's commands.

use super::names::{self, Names, Place, Words};
use super::verbs::Verb;
use super::{fieldcraft, why};
use crate::engine::model::{FigureId, Order, Phase, Refusal, same_name};
use crate::engine::view::View;
use crate::narrate::listed;
use crate::session::{Aimed, Command, Group, Refused, Weapons};
use crate::text::Rejection;

/// Who is given the order, and what it comes to.
pub fn read(
    names: &Names,
    verb: Verb,
    words: Words,
) -> Result<(Option<Group>, Vec<Command>), Rejection> {
    let whole_side = match (verb, words) {
        (Verb::End, []) => Order::End.into(),
        (Verb::Concede, []) => Order::Concede.into(),
        (Verb::Instinct, []) => Order::Instinct.into(),
        (Verb::Auto, []) => Command::AutoPhase,
        (Verb::Auto, [word]) if same_name(word, "battle") => Command::AutoBattle,
        (Verb::End | Verb::Concede | Verb::Instinct | Verb::Undo | Verb::Redo, _) | (_, []) => {
            return Err(verb.usage());
        }
        _ => {
            return names
                .who(words, |who, rest| Ok((Some(who), to_group(names, verb, who, rest)?)));
        }
    };
    Ok((None, vec![whole_side]))
}

fn to_group(
    names: &Names,
    verb: Verb,
    who: Group,
    words: Words,
) -> Result<Vec<Command>, Rejection> {
    let command = match (verb, words) {
        (Verb::Leave, []) => Command::Leave { who },
        (Verb::Withdraw, []) => Command::Withdraw { who },
        (Verb::Auto, []) => Command::AutoGroup(who),
        (Verb::Board, []) => Command::Board { who, vehicle: None },
        (_, []) if !verb.is_trick() => return Err(verb.usage()),
        (Verb::Face, _) => {
            let direction = names::direction(words).ok_or_else(|| {
                Rejection::usage("A direction is north, north-east and so on, or n, ne and so on.")
            })?;
            let members = who.members(names.view).into_iter();
            return Ok(members.map(|who| Order::Face { who, direction }.into()).collect());
        }
        _ => aimed(names, verb, who, words)?,
    };
    Ok(vec![command])
}

/// An order whose remaining words are a place or a target. `odds` previews just this command.
pub fn aimed(names: &Names, verb: Verb, who: Group, words: Words) -> Result<Command, Rejection> {
    let view = names.view;
    let at_a_figure = |command: &dyn Fn(FigureId) -> Command| {
        names.target(who, words, |target, rest| match rest {
            [] => Ok(command(target)),
            _ => Err(verb.usage()),
        })
    };
    match verb {
        Verb::Place if !matches!(view.phase(), Phase::Deployment(_)) => {
            Err(why(view, Refused::Order(Order::End, Refusal::NotDeploying)))
        }
        Verb::Move | Verb::Place => Ok(movement(view, who, names.place(Some(who), words)?)),
        Verb::Attack => {
            names.target(who, words, |target, weapon| attack(view, who, target, weapon))
        }
        Verb::Charge => names.target(who, words, |target, weapon| {
            Ok(Command::Close { who, target, weapons: weapons(view, who, weapon)? })
        }),
        Verb::Trick(_) | Verb::Use => fieldcraft::read(names, verb, who, words),
        Verb::Board => at_a_figure(&|vehicle| Command::Board { who, vehicle: Some(vehicle) }),
        Verb::Special(special) => match special.aimed() {
            Aimed::AtCell(command) => Ok(command(who, names.place(Some(who), words)?.cell())),
            Aimed::AtEnemy(command) => at_a_figure(&|target| command(who, target)),
        },
        _ => Err(verb.usage()),
    }
}

/// One figure that is sent to a cell goes exactly there, or not at all.
fn movement(view: View, group: Group, place: Place) -> Command {
    match (group, place, view.phase()) {
        (Group::Figure(who), Place::Exactly(at), Phase::Deployment(_)) => {
            Order::Place { who, at }.into()
        }
        (Group::Figure(who), Place::Exactly(to), _) => Order::Move { who, to }.into(),
        _ => Command::Move { who: group, to: place.cell() },
    }
}

fn attack(view: View, group: Group, target: FigureId, weapon: Words) -> Result<Command, Rejection> {
    let weapons = weapons(view, group, weapon)?;
    Ok(match (group, weapons) {
        (Group::Figure(who), Weapons::Usual) => Order::Attack { who, target, with: None }.into(),
        (Group::Figure(who), Weapons::Like(_, attack)) => {
            Order::Attack { who, target, with: Some(attack) }.into()
        }
        _ => Command::Volley { who: group, target, weapons },
    })
}

fn weapons(view: View, group: Group, words: Words) -> Result<Weapons, Rejection> {
    let words = match words {
        [with, rest @ ..] if same_name(with, "with") && !rest.is_empty() => rest,
        _ => words,
    };
    let name = words.concat().replace('"', "").to_lowercase();
    let named = |name: &str| Weapons::named(view, group, name);
    match named(&name).or_else(|| named(name.strip_suffix('s')?)) {
        Some(weapons) => Ok(weapons),
        None if name.is_empty() => Ok(Weapons::Usual),
        None if name == "all" => Ok(Weapons::All),
        None => {
            let attacks = group.members(view).into_iter().flat_map(|id| &view.kind(id).attacks);
            let mut known: Vec<_> = attacks.map(|attack| &attack.name).collect();
            known.sort();
            known.dedup();
            let words = match &known[..] {
                [] => "There is no weapon there to attack with.".to_owned(),
                known => format!("There is no such weapon. The choice is: {}.", listed(known)),
            };
            Err(Rejection::new("no_such_attack", words))
        }
    }
}
