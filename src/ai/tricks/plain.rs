//! The plain use of each trick, which the sergeant knows.

use super::sizing_up::{Situation, along, is_blast, is_flame, is_meat, is_snare};
use super::{Deed, Purpose, Trick, is_only_scenery};
use crate::ai::arms::chance;
use crate::engine::grid::{Area, Cell, Direction, Inches};
use crate::engine::model::{
    Band, Figure, FigureId, Hp, Intent, Objective, Stance, Subclass, Thing,
};
use crate::engine::rules::fieldcraft::wildfire::{FEARED_WITHIN, can_burn};
use crate::engine::view::View;

/// The first trick that is plainly worth these figures' volley, and that they can carry out.
/// Only those who have `time_to_stand` will watch.
pub fn plain_trick(view: View, members: &[FigureId], time_to_stand: bool) -> Option<Trick> {
    let it = Situation::of(view, members).filter(|it| !it.enemies.is_empty())?;
    let uses: [fn(&Situation) -> Option<Trick>; 7] =
        [blast, bait_the_fuse, stampede, bait, fend, snare, burn];
    let mut tricks = uses.into_iter().filter_map(|plain_use| plain_use(&it));
    let can_be_done = |trick: &Trick| !trick.orders(view, members).is_empty();
    tricks.find(can_be_done).or_else(|| watch(&it).filter(|it| time_to_stand && can_be_done(it)))
}

/// Whether a shot at this creature would only spoil things: it is a bystander, or about to be blown up, or is
/// fighting another, or is drawn off by meat while the side has something else to do.
pub fn is_best_left_alone(view: View, id: FigureId) -> bool {
    if !view.scenario().has_fieldcraft() {
        return false;
    }
    let figure = &view[id];
    if view.kind(id).is_feeder() && is_only_scenery(view.scenario(), figure.side) {
        return figure.stance != Stance::Charging;
    }
    let objectives = view.objectives(view.side());
    let must_kill = objectives.binding().next().is_none()
        || objectives
            .pursued()
            .any(|it| matches!(it, Objective::Destroy(_) | Objective::Trophies { .. }));
    let near = |at: Cell| figure.base().is_within(Inches(view.allowance(id).0 + 1), at.into());
    let mut meat = view.things().filter(|(it, _)| is_meat(&it.effect) && near(it.at));
    let is_mined = |at: Cell| {
        view.things().any(|(it, _)| is_blast(&it.effect) && Thing::block(it.at).contains(at))
    };
    let heeds = view.kind(id).is_ferocious() && figure.field.fed_until <= view.turn();
    let is_duelling = matches!(figure.mind.intent, Intent::Charge { target, .. }
        if view.figure(target).is_some_and(|it| it.is_active() && it.side == figure.side));
    let is_feeding = figure.stance == Stance::Feeding;
    let is_at_our_throats =
        view.near(figure.base(), Inches::CONTACT).any(|it| !view.is_enemy(it.1));
    !is_at_our_throats
        && (is_duelling && !must_kill
            || heeds
                && meat.any(|(it, _)| {
                    is_mined(it.at) || !must_kill || !is_feeding && it.gear.is_some()
                }))
}

/// Whether those who are about to arrive have more hit points than the side's rifles would take.
fn is_outmatched(it: &Situation) -> bool {
    const AVERAGE_HIT: f32 = 3.5;
    const SUPPORT: Inches = Inches(12);
    let view = it.view;
    let rifles = view.near(it.centre.into(), SUPPORT).filter(|(_, it)| !view.is_enemy(it)).count();
    let shots = |id: FigureId| {
        let hit = chance(Band::Short.number().saturating_add(view[id].dv)).max(0.01);
        view[id].hp().map_or(0.0, |hp| f32::from(hp.0) / (hit * AVERAGE_HIT))
    };
    it.arriving().map(shots).sum::<f32>() > rifles as f32
}

/// Whether the creature has something between it and the team already.
fn is_dealt_with(it: &Situation, id: FigureId) -> bool {
    let is_by_us = |at: Cell| Area::from(at).is_within(FEARED_WITHIN, it.centre.into());
    it.things(is_meat).any(|meat| it.will_be_at(id, meat))
        || it.fears_fire(id)
            && it
                .view
                .things()
                .any(|(thing, turns)| is_flame(&thing.effect) && turns > 0 && is_by_us(thing.at))
}

/// The nearest that is about to arrive with nothing to stop it, if the team needs help.
fn menace(it: &Situation) -> Option<FigureId> {
    it.arriving().find(|&id| !is_dealt_with(it, id)).filter(|_| is_outmatched(it))
}

fn is_clear_of_friends(it: &Situation, area: Area) -> bool {
    it.view.near(area, Inches(0)).all(|(_, other)| it.view.is_enemy(other))
}

/// Dynamite on a beast that a trap holds, or on meat that one will be eating.
fn blast(it: &Situation) -> Option<Trick> {
    let (gear, view) = (it.gear(is_blast)?, it.view);
    let enemies = || it.enemies.iter().copied();
    let held = enemies().filter(|&id| view[id].field.snared_until > view.turn());
    let eaters = it
        .things(is_meat)
        .filter_map(|at| Some((enemies().find(|&id| it.will_be_at(id, at))?, at)));
    let mut marks = held.map(|id| (id, view[id].base().nearest(it.centre))).chain(eaters);
    let (id, at) = marks.find(|&(id, at)| {
        let is_mined = it.things(is_blast).any(|fuse| Thing::block(fuse).contains(at));
        let needs_more = view[id].hp().is_some_and(|hp| hp.0 > 14);
        (!is_mined || needs_more) && is_clear_of_friends(it, Thing::block(at))
    })?;
    Some(Trick { deed: Deed::Use(gear, at), purpose: Purpose::Blast(id) })
}

fn bait_the_fuse(it: &Situation) -> Option<Trick> {
    let gear = it.gear(is_meat)?;
    let at = it.things(is_blast).find(|&fuse| it.things(is_meat).all(|meat| meat != fuse))?;
    let id = it.enemies.iter().copied().find(|&id| it.will_be_at(id, at))?;
    Some(Trick { deed: Deed::Use(gear, at), purpose: Purpose::DrawIntoHarm(id) })
}

/// A call from behind a herd that has something dangerous in front of it.
fn stampede(it: &Situation) -> Option<Trick> {
    let view = it.view;
    it.herds().into_iter().find_map(|(beast, herd)| {
        let is_ready =
            view.kind(beast).subclass() == Some(Subclass::Grazer) && view.noises().next().is_none();
        let &mark = it.marks_for((beast, herd)).first().filter(|_| is_ready)?;
        let is_near = |&at: &Cell| {
            it.members.iter().any(|&id| view[id].at.least_cost_to(at) <= view.allowance(id).into())
        };
        let from = it.behind(herd, it.place(mark)).find(is_near)?;
        Some(Trick { deed: Deed::Call(Some(from)), purpose: Purpose::Stampede(beast, mark) })
    })
}

/// Meat in the way of what is coming.
fn bait(it: &Situation) -> Option<Trick> {
    let (gear, id) = (it.gear(is_meat)?, menace(it).filter(|&id| it.heeds_meat(id))?);
    let (front, gap) = it.front(id);
    let at = along(front, it.place(id), it.range(gear).min(gap.0 as i16 - 1));
    (gap > Inches(2)).then_some(Trick { deed: Deed::Use(gear, at), purpose: Purpose::Draw(id) })
}

/// A flare at their own feet, where nothing will catch.
fn fend(it: &Situation) -> Option<Trick> {
    let (gear, id) = (it.gear(is_flame)?, menace(it).filter(|&id| it.fears_fire(id))?);
    let is_bare = Thing::block(it.centre).cells().all(|at| !can_burn(it.view.map().terrain(at)));
    is_bare.then_some(Trick { deed: Deed::Use(gear, it.centre), purpose: Purpose::Fend(id) })
}

/// A trap in front of the man whom it will reach first.
fn snare(it: &Situation) -> Option<Trick> {
    let (gear, id) = (it.gear(is_snare)?, menace(it)?);
    let (front, gap) = it.front(id);
    let at = along(front, it.place(id), 1);
    let is_needed =
        gap > Inches(2) && it.things(is_snare).all(|trap| !Thing::block(trap).contains(at));
    is_needed.then_some(Trick { deed: Deed::Use(gear, at), purpose: Purpose::Snare(id) })
}

/// A flare on the cover that a meat-eater lies in, unless the fire would come this way.
fn burn(it: &Situation) -> Option<Trick> {
    let (gear, view) = (it.gear(is_flame)?, it.view);
    let lurks =
        |&id: &FigureId| view.kind(id).is_ferocious() && can_burn(view.map().terrain(it.place(id)));
    let id = it.enemies.iter().copied().find(lurks)?;
    let mark = Area::from(it.place(id));
    let is_downwind = view
        .scenario()
        .wind()
        .is_some_and(|wind| wind.has_in_quarter(mark.vector_to(it.centre.into())));
    let is_safe = !is_downwind && !mark.is_within(Inches(5), it.centre.into());
    (is_safe && !view.is_alight(mark.grown(3)))
        .then_some(Trick { deed: Deed::Use(gear, mark.from), purpose: Purpose::Burn(id) })
}

/// For one that will arrive whatever they do, and that they would gain little by going to meet. Of
/// several, it is for the nearest that no friend is watching for.
fn watch(it: &Situation) -> Option<Trick> {
    /// A walk brings them to point blank from the first of these, and to short range from the second.
    const REACHED_WITHIN: Inches = Inches(7);
    const MET_WITHIN: Inches = Inches(11);
    /// A watch is likely to kill a creature with no more than this.
    const FRAIL: Hp = Hp(6);
    let view = it.view;
    let arriving = it.arriving().filter(|&id| !is_dealt_with(it, id));
    let nearest = arriving.clone().next()?;
    let comes_on = |&id: &FigureId| {
        view.kind(id).subclass() == Some(Subclass::Stalker) || view[id].stance == Stance::Charging
    };
    let is_watched_for = |id: FigureId| {
        let faces = |own: &Figure, way: Direction| {
            way.has_in_quarter(own.base().vector_to(view[id].base()))
        };
        view.own().any(|(_, own)| own.field.watch.is_some_and(|way| faces(own, way)))
    };
    let id = arriving.filter(comes_on).min_by_key(|&id| is_watched_for(id))?;
    let least = if view[nearest].hp() <= Some(FRAIL) { REACHED_WITHIN } else { MET_WITHIN };
    let (front, gap) = it.front(nearest);
    (gap > least || !view.in_sight(front.into(), view[nearest].base()))
        .then_some(Trick { deed: Deed::Watch(it.place(id)), purpose: Purpose::Meet(id) })
}
