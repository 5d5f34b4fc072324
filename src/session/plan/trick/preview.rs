//! What a trick would do, and who stands where fire or a fuse will catch them.

use std::cell::LazyCell;

use itertools::Itertools;

use super::Trick;
use crate::engine::forecast::{Chance, NextPhase, Reactions, Temptation};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::{
    Effect, Figure, FigureId, Hazard, Intent, Order, Response, Test, Thing, Turn, Verb,
};
use crate::engine::rules::fieldcraft::{lures, noise};
use crate::engine::rules::morale;
use crate::engine::view::View;
use crate::session::{Planner, is_quarry};

/// Only this many of the nearest creatures are asked about.
const MOST_TEMPTED: usize = 48;

#[derive(Clone, Debug, PartialEq)]
pub struct TrickPreview {
    pub trick: Trick,
    /// Those who carry it out.
    pub by: Vec<FigureId>,
    /// Where it is aimed, or else where it is done.
    pub at: Cell,
    /// The tests that it gives creatures in sight, nearest first, and then those about to come on.
    pub tests: Vec<Temptation>,
    /// The enemies that are now in a watch's arcs, on a blast's block or within a roar's range.
    pub covers: Vec<FigureId>,
    /// The chance that each tested creature, already attacked or alarmed, charges and heeds nothing.
    pub enraged: Vec<(FigureId, Chance)>,
    /// The side's own creatures that will have to test for its noise.
    pub own_hearers: Vec<FigureId>,
    /// Someone walks out for it, and so costs his squad its second morale die.
    pub breaks_close_order: bool,
}

/// Some of the side's own, who will be caught if they stay where they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Peril {
    pub hazard: Hazard,
    pub who: Vec<FigureId>,
}

/// Those on the block of a lit fuse, and those on ground that burns or is about to.
pub fn perils(view: View) -> Vec<Peril> {
    let fuses = view.things().filter(|(it, _)| matches!(it.effect, Effect::Blast { .. }));
    let catching = view.next_to_catch();
    let peril = |hazard| {
        let caught = view.own().filter(|(_, it)| match (hazard, it.base()) {
            _ if !it.is_active() => false,
            (Hazard::Blast, base) => fuses.clone().any(|it| Thing::block(it.0.at).overlaps(base)),
            (_, base) => {
                view.is_alight(base) || base.cells().any(|at| catching.binary_search(&at).is_ok())
            }
        });
        let who: Vec<_> = caught.map(|(id, _)| id).collect();
        (!who.is_empty()).then_some(Peril { hazard, who })
    };
    [Hazard::Blast, Hazard::Fire].into_iter().filter_map(peril).collect()
}

impl Peril {
    /// The perils after a command that it has brought about, or has moved someone into.
    pub(in crate::session::plan) fn brought(before: View, after: View) -> Vec<Self> {
        let (old, mut new) = (LazyCell::new(|| perils(before)), perils(after));
        new.retain_mut(|Self { hazard, who }| {
            let was_there = |id| old.iter().any(|it| it.hazard == *hazard && it.who.contains(&id));
            who.retain(|&id| !was_there(id) || before[id].at != after[id].at);
            !who.is_empty()
        });
        new
    }
}

impl Trick {
    /// The tests that it can cause.
    pub fn tests(self, view: View) -> Vec<Test> {
        let of_effect = |effect: &Effect| match effect {
            Effect::Meat { .. } => Some(Test::SmellsMeat),
            Effect::Flame { .. } => Some(Test::MeetsFire),
            Effect::Blast { .. } => Some(Test::HearsNoise),
            Effect::Snare { .. } => None,
        };
        match self {
            Self::Verb(Verb::Shout | Verb::Roar) => vec![Test::HearsNoise],
            Self::Verb(_) => Vec::new(),
            Self::Gear(it) => {
                view.scenario().gear(it).effects.iter().filter_map(of_effect).collect()
            }
        }
    }
}

impl Planner<'_> {
    /// For a trick whose orders have been played on `after`.
    pub(in crate::session::plan) fn trick_preview(
        self,
        (trick, at): (Trick, Option<Cell>),
        orders: &[Order],
        after: View,
    ) -> Option<TrickPreview> {
        let view = self.view;
        let mut by: Vec<_> = orders.iter().filter_map(|order| order.who()).collect();
        by.dedup();
        let at = at.unwrap_or(view[*by.first()?].base().centre());
        let mut enemies: Vec<_> = view.enemies().map(|(id, _)| id).collect();
        enemies.sort_by_key(|&id| view[id].base().gap_squared(at.into()));
        enemies.truncate(MOST_TEMPTED);

        let scenario = view.scenario();
        let coming = FigureId::first(scenario.figures.len()).filter(|&id| {
            scenario.announces(id, view.turn())
                && !scenario.are_friends(view.side(), scenario.muster(id).side)
        });
        let mut creatures: Vec<_> = enemies.iter().copied().chain(coming).collect();
        creatures.retain(|&id| scenario.kind(view.muster(id).kind).is_creature());
        // A noise has faded by the time that a side which is still unaware acts.
        let is_too_early = |who| view.turn().0 + 1 < scenario.side(view.muster(who).side).wakes.0;

        let mut tests = Vec::new();
        let [now, then] = [view, after].map(|view| LazyCell::new(move || NextPhase::of(view)));
        for test in trick.tests(view) {
            let aware =
                creatures.iter().filter(|&&id| test != Test::HearsNoise || !is_too_early(id));
            tests.extend(aware.filter_map(|&who| {
                let it = then.temptation(who, test, Some(at))?;
                let old = now.temptation(who, test, Some(at).filter(|_| it.on_the_way));
                let is_new = old.is_none_or(|old| old.lure != it.lure);
                let matters = view.figure(who).is_some() && is_quarry(view, who);
                (is_new && (!it.on_the_way || matters)).then_some(it)
            }));
        }
        // A blast is heard a turn later, when any shot is forgotten.
        let is_a_blast =
            |it: &Temptation| it.lure.test == Test::HearsNoise && it.lure.maker.is_none();
        let due = tests.iter().filter(|it| !it.on_the_way && !is_a_blast(it));
        let enraged = due.filter_map(|it| Some((it.who, charges(&self.if_shot(&[], it.who)?)?)));
        let enraged = enraged.collect();
        enemies.retain(|&id| {
            let base = view[id].base();
            orders.iter().any(|order| match *order {
                Order::Watch { who, direction } => view.covers(who, direction, base),
                Order::Roar { who } => {
                    view[id].squad.is_some() && view[who].base().is_within(morale::RANGE, base)
                }
                Order::Use { gear, .. } => {
                    let is_blast = |it: &Effect| matches!(it, Effect::Blast { .. });
                    view.scenario().gear(gear).effects.iter().any(is_blast)
                        && Thing::block(at).is_within(Inches(0), base)
                }
                _ => false,
            })
        });
        let breaks_close_order = view[by[0]]
            .squad
            .is_some_and(|squad| after.morale_dice(squad) < view.morale_dice(squad));
        let hears = |&(id, it): &(FigureId, &Figure)| {
            trick.is_made_by_one()
                && trick.tests(view).contains(&Test::HearsNoise)
                && it.side == view.side()
                && view.kind(id).is_creature()
                && lures::heeds_a_cry(it, &view[by[0]], Turn(view.turn().0 + 1))
        };
        let own_hearers = view.near(at.into(), noise::CARRIES).filter(hears).map(|it| it.0);
        let (own_hearers, covers) = (own_hearers.sorted().collect(), enemies);
        Some(TrickPreview {
            trick,
            by,
            at,
            tests,
            covers,
            enraged,
            own_hearers,
            breaks_close_order,
        })
    }

    /// What a creature would give up if a shot made it charge, and the chance of that. Once it has
    /// been attacked, another shot makes no difference.
    pub(in crate::session::plan) fn broken_lure(
        self,
        target: FigureId,
        if_shot: &Reactions,
    ) -> Option<(Test, Chance)> {
        let (view, chance) = (self.view, charges(if_shot)?);
        if self.if_shot(&[], target).is_some() {
            return None;
        }
        let is_meat_at = |at| {
            view.things().any(|(it, _)| it.at == at && matches!(it.effect, Effect::Meat { .. }))
        };
        if matches!(view[target].mind.intent, Intent::Eat { at } if is_meat_at(at)) {
            return Some((Test::SmellsMeat, chance));
        }
        let is_any = view.things().next().is_some() || view.noises().next().is_some();
        let next = is_any.then(|| NextPhase::of(view))?;
        let tests = [Test::SmellsMeat, Test::HearsNoise].into_iter();
        tests.filter_map(|test| next.temptation(target, test, None)).find_map(|it| {
            let is_a_fuse = it.lure.test == Test::HearsNoise
                && !view.noises().any(|noise| noise.at == it.lure.at);
            let is_heeded = it.responses.iter().any(|it| it.0 != Response::CarryOn);
            (is_heeded && !is_a_fuse).then_some((it.lure.test, chance))
        })
    }
}

fn charges(reactions: &Reactions) -> Option<Chance> {
    reactions.responses.iter().find(|it| it.0 == Response::Charge).map(|it| it.1)
}
