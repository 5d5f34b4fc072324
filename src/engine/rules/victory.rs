//! Objectives, and the end of a battle.

use super::Umpire;
use crate::engine::dice::Audience;
use crate::engine::grid::Area;
use crate::engine::model::{
    Battle, Ending, Event, Figure, FigureId, Objective, Outcome, Scenario, SideId, Status,
};

/// How far along an objective is: `done` of `needed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u32,
    pub needed: u32,
}

/// An army is beaten on losing three quarters of its units.
pub const fn beaten_at(units: u32) -> u32 {
    (3 * units).div_ceil(4)
}

/// The units that an army has lost, against the number at which it is beaten.
pub fn losses(battle: &Battle, side: SideId) -> Progress {
    let units = battle
        .figures()
        .map(|(_, figure)| figure)
        .filter(|unit| unit.side == side && unit.squad.is_some() && unit.part == 0);
    let (lost, all) =
        units.fold((0, 0_u32), |(lost, all), unit| (lost + u32::from(unit.is_lost()), all + 1));
    Progress { done: lost, needed: beaten_at(all) }
}

/// Figures that are `listed`, with their pieces; any of the side's own if none are.
fn listed<'b>(
    battle: &'b Battle,
    side: SideId,
    listed: &'b [FigureId],
) -> impl Iterator<Item = &'b Figure> + Clone {
    battle.state.figures.iter().filter(move |figure| is_listed(figure, side, listed))
}

pub fn is_listed(figure: &Figure, side: SideId, listed: &[FigureId]) -> bool {
    // A crew that bails out is not its vehicle, but half a Blob is still the Blob.
    if listed.is_empty() {
        figure.side == side
    } else {
        listed.contains(&figure.origin) && (figure.part == 0 || figure.squad.is_none())
    }
}

pub fn progress(battle: &Battle, side: SideId, objective: &Objective) -> Progress {
    let count = |figures: &[FigureId], done: fn(&Figure) -> bool| {
        listed(battle, side, figures).filter(|figure| done(figure)).count() as u32
    };
    let (done, needed) = match objective {
        Objective::Destroy(figures) => {
            let destroyed =
                |&&id: &&FigureId| count(&[id], |figure| figure.status != Status::Dead) == 0;
            (figures.iter().filter(destroyed).count() as u32, figures.len() as u32)
        }
        Objective::Protect(figures) => (
            figures.iter().filter(|&&id| !battle[id].is_lost()).count() as u32,
            figures.len() as u32,
        ),
        Objective::HoldOut => (u32::from(battle.turn().0 - 1), battle.scenario.turns.0.into()),
        Objective::Hold { turns, .. } => (battle[side].turns_held.into(), (*turns).into()),
        Objective::Reach { figures, count: needed, .. } => (
            count(figures, |figure| figure.status == Status::Gone && figure.arrived),
            (*needed).into(),
        ),
        Objective::Trophies { points } => (battle[side].trophies, points.unwrap_or(0)),
    };
    Progress { done, needed }
}

/// Whether it is won by doing something, and not by lasting.
fn is_a_task(objective: &Objective) -> bool {
    !matches!(
        objective,
        Objective::Protect(_) | Objective::HoldOut | Objective::Trophies { points: None }
    )
}

fn is_achieved(battle: &Battle, side: SideId, objective: &Objective) -> bool {
    is_a_task(objective) && {
        let Progress { done, needed } = progress(battle, side, objective);
        done >= needed
    }
}

pub(super) fn is_hopeless(battle: &Battle, side: SideId, objective: &Objective) -> bool {
    match objective {
        Objective::Destroy(figures) => {
            listed(battle, side, figures).any(|figure| figure.status == Status::Gone)
        }
        Objective::Protect(figures) => figures.iter().any(|&id| battle[id].is_lost()),
        Objective::Reach { figures, count, .. } => {
            listed(battle, side, figures).filter(|figure| !figure.is_lost()).count()
                < usize::from(*count)
        }
        Objective::HoldOut | Objective::Hold { .. } | Objective::Trophies { .. } => false,
    }
}

fn numbered_objectives(
    battle: &Battle,
    side: SideId,
) -> impl Iterator<Item = (u8, &Objective)> + Clone {
    (0..=u8::MAX).zip(&battle.scenario.side(side).objectives)
}

/// Why the side can no longer win, if it cannot.
///
/// Any one task is enough to win, so it is out only when all are hopeless. Every charge must be
/// protected.
fn downfall(battle: &Battle, side: SideId) -> Option<Ending> {
    if battle[side].conceded {
        return Some(Ending::Conceded(side));
    }
    let hopeless = |(_, objective): &(u8, &Objective)| is_hopeless(battle, side, objective);
    let objectives = numbered_objectives(battle, side);
    let (charges, mut others) = (
        objectives.clone().filter(|(_, objective)| matches!(objective, Objective::Protect(_))),
        objectives.filter(|(_, objective)| !matches!(objective, Objective::Protect(_))),
    );
    let failed = charges
        .clone()
        .find(hopeless)
        .or_else(|| others.clone().next().filter(|_| others.all(|entry| hopeless(&entry))));
    let Progress { done: lost, needed } = losses(battle, side);
    let has_creatures = || {
        battle.figures().any(|(_, figure)| {
            figure.side == side
                && figure.squad.is_none()
                && !matches!(figure.status, Status::Dead | Status::Gone)
        })
    };
    failed
        .map(|(place, _)| Ending::Failed(side, place))
        .or_else(|| (lost >= needed && !has_creatures()).then_some(Ending::Beaten(side)))
}

/// Whether the side still acts. An army that is out of a battle of three or more sides does not.
pub(super) fn takes_its_turn(battle: &Battle, side: SideId) -> bool {
    battle.scenario.sides.len() <= 2
        || !battle[side].conceded
            && (!battle.scenario.has_squads(side) || downfall(battle, side).is_none())
}

pub fn hunts_trophies(scenario: &Scenario, side: SideId) -> bool {
    scenario.side(side).objectives.iter().any(|it| matches!(it, Objective::Trophies { .. }))
}

pub fn holds_out(scenario: &Scenario, side: SideId) -> bool {
    scenario.side(side).objectives.contains(&Objective::HoldOut)
}

/// Whether a side can be beaten at all. Creatures with no objectives only live out their turns.
pub fn is_a_contest(scenario: &Scenario) -> bool {
    !scenario.squads.is_empty() || scenario.sides.iter().any(|side| !side.objectives.is_empty())
}

/// The only one of them, if there is exactly one.
fn only(mut sides: impl Iterator<Item = SideId>) -> Option<SideId> {
    sides.next().filter(|_| sides.next().is_none())
}

/// The result, if the battle is decided. `time_is_up` after the last turn.
fn verdict(battle: &Battle, time_is_up: bool) -> Option<Outcome> {
    let scenario = &battle.scenario;
    let falls: Vec<_> = scenario.side_ids().map(|side| downfall(battle, side)).collect();
    let standing = scenario.side_ids().filter(|side| falls[side.index()].is_none());
    let may_achieve = scenario
        .side_ids()
        .filter(|side| matches!(falls[side.index()], None | Some(Ending::Beaten(_))));
    for side in may_achieve {
        if let Some((place, _)) = numbered_objectives(battle, side)
            .find(|(_, objective)| is_achieved(battle, side, objective))
        {
            return Some(Outcome { winner: Some(side), ending: Ending::Achieved(place) });
        }
    }

    // A herd that has run off decides nothing, if a side with something at stake has fallen too.
    let first_fall = falls.iter().flatten().copied().min_by_key(|ending| match *ending {
        Ending::Beaten(side) => Some(scenario.is_wildlife(side)),
        _ => None,
    });
    let hunts = |&side: &SideId| hunts_trophies(scenario, side);
    let (hunters, hunters_left) =
        (scenario.side_ids().filter(hunts), standing.clone().filter(hunts));
    let trophies = |side: SideId| battle[side].trophies;
    let on_time = time_is_up.then(|| at_turn_limit(scenario, standing.clone(), trophies));
    let hunt_is_over = on_time.is_some_and(|outcome| outcome.ending == Ending::Trophies)
        || hunters.clone().count() < scenario.sides.len()
            && standing.clone().all(|side| hunts(&side));
    if hunters_left.clone().next().is_some() && hunt_is_over {
        return Some(count_trophies(scenario, hunters_left, trophies));
    }
    if let Some(ending) = first_fall
        .filter(|_| is_a_contest(scenario) || matches!(first_fall, Some(Ending::Conceded(_))))
    {
        let last_rival = only(hunters_left).filter(|_| hunters.count() > 1);
        if last_rival.is_some() || standing.clone().count() <= 1 {
            return Some(Outcome { winner: last_rival.or(standing.clone().next()), ending });
        }
    }
    on_time
}

/// The result if the last turn ends with these sides unbeaten.
pub fn at_turn_limit(
    scenario: &Scenario,
    standing: impl Iterator<Item = SideId> + Clone,
    trophies: impl Fn(SideId) -> u32,
) -> Outcome {
    let hunters = standing.clone().filter(|&side| hunts_trophies(scenario, side));
    if hunters.clone().next().is_some() && !hunters.clone().any(|side| holds_out(scenario, side)) {
        return count_trophies(scenario, hunters, trophies);
    }
    Outcome { winner: winner_on_time(scenario, standing), ending: Ending::TurnLimit }
}

/// The result of a hunt. A hunter that was set a score and fell short loses to its game.
fn count_trophies(
    scenario: &Scenario,
    hunters: impl Iterator<Item = SideId> + Clone,
    trophies: impl Fn(SideId) -> u32,
) -> Outcome {
    let open_ended = hunters.filter(|&side| {
        scenario.side(side).objectives.contains(&Objective::Trophies { points: None })
    });
    let winner = match open_ended.clone().map(&trophies).max() {
        Some(most) => only(open_ended.filter(|&side| trophies(side) == most)).filter(|_| most > 0),
        None => only(scenario.side_ids().filter(|&side| !hunts_trophies(scenario, side))),
    };
    Outcome { winner, ending: Ending::Trophies }
}

/// The winner at the turn limit: a side that had only to last, or else one with no task to fail.
fn winner_on_time(
    scenario: &Scenario,
    standing: impl Iterator<Item = SideId> + Clone,
) -> Option<SideId> {
    let objectives = |side: SideId| scenario.side(side).objectives.iter();
    let has_task = |side: SideId| objectives(side).any(is_a_task);
    let mut lasted = standing.clone().filter(|&side| {
        holds_out(scenario, side) || objectives(side).next().is_some() && !has_task(side)
    });
    if lasted.clone().next().is_some() {
        return only(&mut lasted);
    }
    only(standing.clone().filter(|&side| !has_task(side)))
        .filter(|_| standing.clone().any(has_task))
}

/// Whether the side has the zone to itself, with someone in it who is not panicking.
fn holds(battle: &Battle, side: SideId, zone: Area) -> bool {
    let inside = || battle.active().filter(|(_, figure)| figure.base().overlaps(zone));
    inside().all(|(_, figure)| figure.side == side)
        && inside().any(|(id, _)| !battle.is_panicking(id))
}

impl Umpire<'_> {
    /// Ends the battle if what has happened decides it. True if it is over.
    pub fn judge(&mut self) -> bool {
        if std::mem::take(&mut self.must_judge) {
            self.conclude(false);
        }
        self.battle.outcome().is_some()
    }

    /// With fieldcraft, ends the last turn once the creatures have acted, if the only army has no
    /// more to do than to last. True if it is over.
    pub fn judge_holding_out(&mut self) -> bool {
        let (battle, scenario) = (&*self.battle, &self.battle.scenario);
        let is_won = || {
            let mut objectives = scenario.sides.iter().flat_map(|side| &side.objectives);
            let army = only(scenario.side_ids().filter(|&side| scenario.has_squads(side)));
            army.is_some()
                && !objectives.any(|it| matches!(it, Objective::Hold { .. }))
                && verdict(battle, true)
                    == Some(Outcome { winner: army, ending: Ending::TurnLimit })
        };
        if scenario.has_fieldcraft() && battle.turn() >= scenario.turns && is_won() {
            self.conclude(true);
        }
        self.battle.outcome().is_some()
    }

    pub fn judge_end_of_turn(&mut self) -> bool {
        for side in self.battle.scenario.side_ids() {
            let has_its_zone = |objective: &Objective| match objective {
                Objective::Hold { zone, .. } => holds(self.battle, side, zone.area),
                _ => false,
            };
            let before = self.battle[side].turns_held;
            let turns = if self.battle.scenario.side(side).objectives.iter().any(has_its_zone) {
                before.saturating_add(1)
            } else {
                0
            };
            if turns != before {
                self.battle.state[side].turns_held = turns;
                self.log.record(Audience::ALL, Event::Held { side, turns });
            }
        }
        self.conclude(self.battle.turn() >= self.battle.scenario.turns);
        self.battle.outcome().is_some()
    }

    fn conclude(&mut self, time_is_up: bool) {
        if self.battle.outcome().is_none()
            && let Some(outcome) = verdict(self.battle, time_is_up)
        {
            self.battle.state.outcome = Some(outcome);
            self.throw_for_poison();
            self.log.record(Audience::ALL, Event::Ended(outcome));
        }
    }

    pub fn concede(&mut self) {
        let side = self.battle.phase().side();
        self.battle.state[side].conceded = true;
        self.must_judge = true;
        if !self.judge() {
            self.end_phase();
        }
    }

    /// Takes a figure off the table if it has got to a zone that its side wants it to reach.
    pub fn note_arrival(&mut self, who: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        let has_arrived = |objective: &Objective| match objective {
            Objective::Reach { zone, figures, .. } => {
                figure.base().overlaps(zone.area)
                    && battle
                        .passengers(who)
                        .chain([who])
                        .any(|id| is_listed(&battle[id], figure.side, figures))
            }
            _ => false,
        };
        if figure.is_active()
            && battle.scenario.side(figure.side).objectives.iter().any(has_arrived)
        {
            self.depart(who, true);
        }
    }

    /// Scores a dead creature for the side that killed it, or the last of its pieces.
    pub fn award_trophy(&mut self, dead: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[dead]);
        let hunter = figure
            .felled_by
            .map(|killer| battle[killer].side)
            .filter(|&side| side != figure.side && hunts_trophies(&battle.scenario, side));
        if let Some(side) = hunter
            && figure.squad.is_none()
            && listed(battle, side, &[figure.origin]).all(|piece| piece.status == Status::Dead)
        {
            let total = battle[side].trophies.saturating_add(battle.kind(dead).points.into());
            self.battle.state[side].trophies = total;
            self.log.record(Audience::ALL, Event::Scored { side, total });
        }
    }
}
