//! The turn in which a battle swung to its winner, and what happened in it.

use itertools::Itertools;

use super::{Line, Span, Story, say};
use crate::engine::model::{Ending, FigureId, Hp, Objective, Outcome, Scenario, SideId, Turn};
use crate::engine::rules::victory::hunts_trophies;

/// More victims or culprits than this are counted, and not named.
const MOST_NAMED: usize = 3;
/// A smaller share of a side's strength decides no battle that ends on time or by a race.
const LEAST_SWING: f64 = 0.15;

/// Something that went against a side.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setback {
    pub turn: Turn,
    pub side: SideId,
    /// The scenario's figure that it is or was part of.
    pub figure: Option<FigureId>,
    /// A figure, or a squad that panicked.
    pub who: Span,
    pub what: Mishap,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mishap {
    /// With the squad or creature to blame.
    Fell(Option<Span>),
    Wounded(Hp, Option<Span>),
    Panicked,
    Fled,
}

/// `Turn 4, when T. rex felled Pte Okafor and Pte Levy. Able panicked.`
///
/// It is the turn in which the losers lost most of their strength, less what the winner lost. If the
/// battle was decided by the fate of certain figures, only that is told. `first` is the turn that
/// the story begins in. Nothing if no one turn decided it.
pub(super) fn turning_point(
    scenario: &Scenario,
    story: &Story,
    setbacks: &[Setback],
    first: Turn,
    outcome: Outcome,
) -> Option<Line> {
    // A stalk that is called off is told by its kills.
    let winner = match outcome.ending {
        Ending::Conceded(side) if scenario.prey.is_some() => Some(side),
        _ => outcome.winner,
    };
    let is_losers = |it: &&Setback| winner.is_none_or(|by| !scenario.are_friends(by, it.side));
    // What befell the wildlife counts only if nothing befell anyone else.
    let only_wildlife = setbacks.iter().filter(is_losers).all(|it| scenario.is_wildlife(it.side));
    let counts = |side: SideId| only_wildlife || !scenario.is_wildlife(side);
    let swing = |turn: Turn| -> f64 {
        let place = usize::from(turn.0.saturating_sub(first.0));
        let sides = scenario.side_ids().zip(&story.strength).filter(|it| counts(it.0));
        let each = sides.filter_map(|(side, strength)| {
            let lost = f64::from(*strength.get(place)?) - f64::from(*strength.get(place + 1)?);
            let share = lost / f64::from(strength[0].max(1));
            Some(if winner.is_some_and(|it| scenario.are_friends(it, side)) {
                -share
            } else {
                share
            })
        });
        each.sum()
    };
    let stakes = at_stake(scenario, outcome);
    let hunter = winner.filter(|&it| hunts_trophies(scenario, it));
    let is_decisive = |it: &&Setback| match (&it.what, it.figure) {
        (Mishap::Fell(_) | Mishap::Fled, Some(id)) if stakes.contains(&id) => true,
        (Mishap::Fell(_), Some(id)) => {
            hunter.is_some_and(|side| !scenario.are_friends(side, it.side))
                && scenario.muster(id).squad.is_none()
        }
        _ => false,
    };
    let decisive = setbacks.iter().filter(is_decisive).collect_vec();
    let turns = decisive.chunk_by(|one, next| one.turn == next.turn);
    let worst = match outcome.ending {
        // Of those who were to be killed, it is the one that got away.
        Ending::Failed(side, _)
            if decisive.last().is_some_and(|it| !scenario.are_friends(side, it.side)) =>
        {
            decisive.rchunks(1).next()
        }
        _ => turns.max_by_key(|it| it.len()),
    };
    if let Some(told) = worst {
        return Some(sentence(told[0].turn, told));
    }
    let mut setbacks = setbacks.iter().filter(is_losers).filter(|it| counts(it.side)).collect_vec();
    let turns = setbacks.iter().map(|it| it.turn).dedup();
    let is_by_force = matches!(outcome.ending, Ending::Beaten(_) | Ending::Conceded(_));
    // A turn of heavy slaughter tells more than the flight that came of it.
    let is_bloody = |turn: Turn| {
        swing(turn) >= LEAST_SWING
            && setbacks.iter().any(|it| it.turn == turn && matches!(it.what, Mishap::Fell(_)))
    };
    let turn = turns.min_by(|&one, &other| {
        is_bloody(other).cmp(&is_bloody(one)).then(swing(other).total_cmp(&swing(one)))
    });
    let turn = turn.filter(|&it| is_by_force || swing(it) >= LEAST_SWING)?;
    // Runaways were lost when they broke, and not when they reached the edge.
    let is_flight = |it: &&Setback| it.turn != turn || it.what == Mishap::Fled;
    let broke = setbacks.iter().rfind(|it| it.turn < turn && it.what == Mishap::Panicked);
    let turn = broke.filter(|_| setbacks.iter().all(is_flight)).map_or(turn, |it| it.turn);
    setbacks.retain(|it| it.turn == turn);
    Some(sentence(turn, &setbacks))
}

fn sentence(turn: Turn, setbacks: &[&Setback]) -> Line {
    let clauses = clauses(setbacks);
    // One more "and" would run two lists of names together.
    let has_a_list = clauses.iter().any(|it| it.to_string().contains(" and "));
    let joint = if has_a_list { ". " } else { ", and " };
    say![format!("Turn {turn}, when "), Line::joined(clauses, joint), "."]
}

/// The figures whose fall or flight ended the battle, if an objective names them.
fn at_stake(scenario: &Scenario, outcome: Outcome) -> &[FigureId] {
    let (side, place) = match (outcome.ending, outcome.winner) {
        (Ending::Failed(side, place), _) | (Ending::Achieved(place), Some(side)) => (side, place),
        _ => return &[],
    };
    match (scenario.side(side).objectives.get(place.index()), outcome.ending) {
        (Some(Objective::Destroy(figures) | Objective::Protect(figures)), _)
        | (Some(Objective::Reach { figures, .. }), Ending::Failed(..)) => figures,
        _ => &[],
    }
}

/// The two greatest things that happened.
fn clauses(setbacks: &[&Setback]) -> Vec<Line> {
    let those = |wanted: fn(&Mishap) -> bool| {
        named(setbacks.iter().filter(|it| wanted(&it.what)).map(|it| &it.who))
    };
    let culprits = setbacks.iter().filter_map(|it| match &it.what {
        Mishap::Fell(by) => Some(by.as_ref()),
        _ => None,
    });
    let has_fallen = |who: &Span| {
        setbacks.iter().any(|it| it.who == *who && matches!(it.what, Mishap::Fell(..)))
    };
    // A crowd of culprits, or one who fell too, would only muddle the sentence.
    let culprits = culprits.collect::<Option<Vec<_>>>().filter(|all| {
        all.iter().unique_by(|it| &it.text).count() <= 2 && !all.iter().any(|it| has_fallen(it))
    });
    let culprits = culprits.and_then(|all| named(all.into_iter()));
    let fell = those(|it| matches!(it, Mishap::Fell(..))).map(|fallen| match culprits {
        Some(culprits) => say![culprits, " felled ", fallen],
        None => chief_culprit(setbacks).unwrap_or(say![fallen, " fell"]),
    });
    let panicked = those(|it| *it == Mishap::Panicked).map(|who| say![who, " panicked"]);
    let fled = those(|it| *it == Mishap::Fled).map(|who| say![who, " left the field"]);
    let wounds = setbacks.iter().filter_map(|it| match it.what {
        Mishap::Wounded(lost, ref by) => Some((&it.who, u32::from(lost.0), by.as_ref())),
        _ => None,
    });
    let total = |who: &Span| wounds.clone().filter(|it| it.0 == who).map(|it| it.1).sum::<u32>();
    let hurt = wounds.clone().map(|it| it.0).filter(|who| !has_fallen(who));
    let hurt = hurt.max_by_key(|who| total(who));
    let hurt = hurt.map(|who| {
        let by = named(wounds.clone().filter(|it| it.0 == who).filter_map(|it| it.2));
        let by = by.map(|by| say![" from ", by]);
        say![who.clone(), " took ", Span::number(total(who)), " damage", by]
    });
    [fell, panicked, fled, hurt].into_iter().flatten().take(2).collect()
}

/// `a stampede felled A, B and 4 more`, if one cause felled a crowd, and most of those who fell.
fn chief_culprit(setbacks: &[&Setback]) -> Option<Line> {
    let falls = setbacks.iter().filter_map(|it| match &it.what {
        Mishap::Fell(by) => Some((by.as_ref(), &it.who)),
        _ => None,
    });
    let victims = |by| falls.clone().filter(move |it| it.0 == Some(by)).map(|it| it.1);
    let least = (falls.clone().count() / 2 + 1).max(MOST_NAMED);
    let chief = falls.clone().filter_map(|it| it.0).find(|&by| victims(by).count() >= least)?;
    Some(say![chief.clone(), " felled ", named(victims(chief))])
}

/// `A and B`, or `A, B and 4 more`. Nothing if there are none.
pub(super) fn named<'a>(all: impl Iterator<Item = &'a Span>) -> Option<Line> {
    let mut names: Vec<_> = all.unique_by(|it| &it.text).map(|it| say![it.clone()]).collect();
    if names.len() > MOST_NAMED {
        let more = names.drain(MOST_NAMED - 1..).count();
        names.push(say![format!("{more} more")]);
    }
    (!names.is_empty()).then(|| Line::listed(names))
}
