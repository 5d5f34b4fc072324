//! Objectives, and the end of a battle.

use super::{Umpire, triggers};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{
    Action, Battle, Ending, Event, Figure, FigureId, Objective, Objectives, Outcome, Piece,
    Purpose, Scenario, SideId, Stage, Stages, Status, Step,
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

/// The units that an army and its allies have lost, against the number at which it is beaten.
pub fn losses(battle: &Battle, side: SideId) -> Progress {
    let units = battle
        .figures()
        .map(|(_, figure)| figure)
        .filter(|unit| {
            battle.scenario.are_friends(side, unit.side) && unit.squad.is_some() && unit.part == 0
        })
        .filter(|unit| !unit.is_in_reserve());
    let (lost, all) =
        units.fold((0, 0_u32), |(lost, all), unit| (lost + u32::from(unit.is_lost()), all + 1));
    Progress { done: lost, needed: beaten_at(all) }
}

/// Figures that are `listed`, with their pieces; any of the side's or its allies' if none are.
fn listed<'b>(
    battle: &'b Battle,
    side: SideId,
    listed: &'b [FigureId],
) -> impl Iterator<Item = &'b Figure> + Clone {
    battle
        .state
        .figures
        .iter()
        .filter(move |figure| is_listed(&battle.scenario, figure, side, listed))
}

pub fn is_listed(scenario: &Scenario, figure: &Figure, side: SideId, listed: &[FigureId]) -> bool {
    // A crew that bails out is not its vehicle, but half a Blob is still the Blob.
    if listed.is_empty() {
        scenario.are_friends(side, figure.side) && !scenario.kind(figure.kind).is_structure()
    } else {
        listed.contains(&figure.origin) && (figure.part == 0 || figure.squad.is_none())
    }
}

/// Whether one of the scenario's figures is dead, with all its pieces.
pub fn is_destroyed(battle: &Battle, id: FigureId) -> bool {
    let later = &battle.state.figures[battle.scenario.figures.len()..];
    let pieces = later.iter().filter(|it| it.origin == id && it.squad.is_none());
    [&battle[id]].into_iter().chain(pieces).all(|piece| piece.status == Status::Dead)
}

pub fn progress(battle: &Battle, side: SideId, objective: &Objective) -> Progress {
    let count = |figures: &[FigureId], done: &dyn Fn(&Figure) -> bool| {
        listed(battle, side, figures).filter(|figure| done(figure)).count() as u32
    };
    let (done, needed) = match objective {
        Objective::Destroy(figures) => {
            let destroyed = figures.iter().filter(|&&id| is_destroyed(battle, id));
            (destroyed.count() as u32, figures.len() as u32)
        }
        Objective::Protect(figures) => (
            figures.iter().filter(|&&id| !battle[id].is_lost()).count() as u32,
            figures.len() as u32,
        ),
        Objective::HoldOut => (u32::from(battle.turn().0 - 1), battle.scenario.turns.0.into()),
        Objective::Hold { turns, .. } => (battle[side].turns_held.into(), (*turns).into()),
        Objective::Reach { zone, figures, count: needed, stay: true } => {
            let base = |it: &Figure| it.carrier().map_or(it, |vehicle| &battle[vehicle]).base();
            (
                count(figures, &|it| it.is_in_play() && base(it).overlaps(zone.area)),
                (*needed).into(),
            )
        }
        Objective::Reach { figures, count: needed, .. } => (
            count(figures, &|figure| figure.status == Status::Gone && figure.arrived),
            (*needed).into(),
        ),
        Objective::Trophies { points } => (battle[side].trophies, points.unwrap_or(0)),
    };
    Progress { done, needed }
}

pub(super) fn is_achieved(battle: &Battle, side: SideId, objective: &Objective) -> bool {
    objective.is_a_task() && {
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
        Objective::Reach { figures, count, stay, .. } => {
            let is_out = |it: &Figure| it.is_lost() || *stay && it.status == Status::Gone;
            listed(battle, side, figures).filter(|it| !is_out(it)).count() < usize::from(*count)
        }
        Objective::HoldOut | Objective::Hold { .. } | Objective::Trophies { .. } => false,
    }
}

/// Whether a figure could be in the zone within so many turns, over any ground and in any of its
/// side's vehicles. One that has yet to come on always could.
pub fn may_arrive(scenario: &Scenario, piece: &Piece, zone: Area, turns: u16) -> bool {
    /// More than getting into a vehicle and out again can gain.
    const CLIMB: Inches = Inches(8);
    let pace = |kind| scenario.kind(kind).pace.max(scenario.kind(kind).fast_pace).0;
    let friends = scenario.figures.iter().filter(|it| scenario.are_friends(piece.side, it.side));
    let lift = friends.filter(|it| scenario.kind(it.kind).seats > 0).map(|it| pace(it.kind)).max();
    let range = turns.saturating_mul(pace(piece.kind).max(lift.unwrap_or(0)));
    let range = Inches(range.saturating_add(lift.map_or(0, |_| CLIMB.0)));
    piece.status != Status::Active || piece.base().distance(zone) <= range
}

/// Whether too few can get to any of its exits in time, for a side that has no other way to win.
fn is_out_of_time(battle: &Battle, side: SideId, objective: &Objective) -> bool {
    let (Objective::Reach { zone, figures, count, .. }, scenario) = (objective, &battle.scenario)
    else {
        return false;
    };
    let gives_hope = |it: &Action| {
        matches!(it, Action::Win(_) | Action::AddObjectives(..) | Action::DropObjectives(..))
    };
    let is_in_time = |&(id, it): &(FigureId, &Figure)| {
        let mut exits = battle.objectives(side).exits(figures).chain([zone]);
        is_listed(scenario, it, side, figures)
            && !it.is_lost()
            && exits.any(|exit| {
                may_arrive(scenario, &Piece::of(id, it), exit.area, battle.turns_left())
            })
    };
    scenario.side(side).must_finish
        && !scenario.script().actions().any(gives_hope)
        && battle.figures().filter(is_in_time).count() < usize::from(*count)
}

/// Why the side can no longer win, if it cannot. Allies fall together.
///
/// Any one way is enough to win, so it is out only when each has a hopeless step. Every charge must
/// be protected.
fn downfall(battle: &Battle, side: SideId) -> Option<Ending> {
    if let Some(member) = battle.scenario.alliance(side).find(|&it| battle[it].conceded) {
        return Some(Ending::Conceded(member));
    }
    let mut endings = battle.state.script.endings.iter().map(|&(_, ending)| ending);
    let defeated = endings.find(
        |&it| matches!(it, Ending::Defeated(loser, _) if battle.scenario.are_friends(side, loser)),
    );
    let objectives = battle.objectives(side);
    let hopeless = |step: &Step| {
        step.is_ahead()
            && (is_hopeless(battle, side, step.objective)
                || is_out_of_time(battle, side, step.objective))
    };
    let mut charges =
        objectives.open().filter(|it| it.is_protect() && it.purpose == Purpose::Victory);
    let failed = charges.find(hopeless).or_else(|| {
        let mut flaws = objectives.ways().map(|mut way| way.find(hopeless));
        flaws.next()?.filter(|_| flaws.all(|flaw| flaw.is_some()))
    });
    defeated
        .or(failed.map(|step| Ending::Failed(side, step.place)))
        .or_else(|| is_beaten(battle, side).then_some(Ending::Beaten(side)))
}

/// A side is not beaten before it has come, or while more of it is due.
fn is_beaten(battle: &Battle, side: SideId) -> bool {
    let Progress { done: lost, needed } = losses(battle, side);
    let scenario = &battle.scenario;
    let own = battle
        .state
        .figures
        .iter()
        .filter(|it| scenario.are_friends(side, it.side) && !it.is_in_reserve());
    // Structures and civilians keep a side in the battle only if it has no army.
    let counts = |it: &Figure| needed == 0 || scenario.kind(it.kind).is_creature();
    let lives = |it: &Figure| {
        it.squad.is_none() && counts(it) && !matches!(it.status, Status::Dead | Status::Gone)
    };
    lost >= needed
        && !own.clone().any(lives)
        && own.clone().next().is_some()
        && !triggers::expects_more(battle, side)
}

/// Each side's downfall. Against a side that must finish its task, the others fight on to the end.
fn falls(battle: &Battle) -> Vec<Option<Ending>> {
    let sides = battle.scenario.side_ids();
    let fights_on = |side: SideId| {
        let mut rivals = sides.clone().filter(|&other| !battle.scenario.are_friends(side, other));
        !battle.scenario.side(side).must_finish
            && rivals.any(|it| battle.scenario.side(it).must_finish && !is_beaten(battle, it))
    };
    let fall = |side| {
        downfall(battle, side)
            .filter(|it| !(matches!(it, Ending::Beaten(_) | Ending::Failed(..)) && fights_on(side)))
    };
    sides.clone().map(fall).collect()
}

/// Whether the side still acts. An army that is out of a battle of three or more sides does not.
pub(super) fn takes_its_turn(battle: &Battle, side: SideId) -> bool {
    battle.scenario.sides.len() <= 2
        || !battle[side].conceded
            && (!battle.scenario.has_squads(side) || downfall(battle, side).is_none())
}

/// Whether its kills are scored.
pub fn hunts_trophies(scenario: &Scenario, side: SideId) -> bool {
    scenario.side(side).objectives.iter().any(|it| matches!(it, Objective::Trophies { .. }))
}

/// Whether its victory now turns on that score.
fn is_hunting(objectives: Objectives) -> bool {
    objectives.binding().any(|it| matches!(it, Objective::Trophies { .. }))
}

/// Whether all that is left of one of its ways is to hold out.
pub fn holds_out(objectives: Objectives) -> bool {
    let is_to_hold_out = |step: Step| *step.objective == Objective::HoldOut;
    objectives.ways().any(|way| {
        way.clone().any(is_to_hold_out) && way.filter(Step::is_ahead).all(is_to_hold_out)
    })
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
    let (scenario, script) = (&battle.scenario, &battle.state.script);
    if let Some(&(side, ending)) = script.endings.iter().find(|it| matches!(it.1, Ending::Won(_))) {
        return Some(Outcome { winner: Some(side), ending });
    }
    let falls = falls(battle);
    let standing = scenario.alliances().filter(|side| falls[side.index()].is_none());
    let may_achieve = scenario
        .alliances()
        .filter(|side| matches!(falls[side.index()], None | Some(Ending::Beaten(_))));
    for side in may_achieve {
        let is_done = |step: Step| match step.stage {
            Stage::Open => is_achieved(battle, side, step.objective),
            stage => stage == Stage::Done,
        };
        let way = battle.objectives(side).ways().find(|way| way.clone().all(is_done));
        if let Some(Step { place, .. }) = way.and_then(Iterator::last) {
            return Some(Outcome { winner: Some(side), ending: Ending::Achieved(place) });
        }
    }

    // A herd that has run off decides nothing, if a side with something at stake has fallen too.
    let first_fall = falls.iter().flatten().copied().min_by_key(|ending| match *ending {
        Ending::Beaten(side) => Some(scenario.is_wildlife(side)),
        _ => None,
    });
    let hunts = |&side: &SideId| is_hunting(battle.objectives(side));
    let (hunters, hunters_left) =
        (scenario.alliances().filter(hunts), standing.clone().filter(hunts));
    let trophies = |side: SideId| battle[side].trophies;
    let on_time =
        time_is_up.then(|| at_turn_limit(scenario, &script.stages, standing.clone(), trophies));
    let hunt_is_over = on_time.is_some_and(|outcome| outcome.ending == Ending::Trophies)
        || hunters.clone().count() < scenario.alliances().count()
            && standing.clone().all(|side| hunts(&side));
    if hunters_left.clone().next().is_some() && hunt_is_over {
        return Some(count_trophies(scenario, &script.stages, hunters_left, trophies));
    }
    if let Some(ending) = first_fall.filter(|ending| {
        is_a_contest(scenario) || matches!(ending, Ending::Conceded(_) | Ending::Defeated(..))
    }) {
        // With fieldcraft, wildlife does not keep a battle going that its rivals have settled.
        let has_a_stake = |side: &SideId| !scenario.is_wildlife(*side);
        let last_rival = only(hunters_left).filter(|_| hunters.count() > 1).or_else(|| {
            let has_rivals = scenario.alliances().filter(has_a_stake).count() > 1;
            only(standing.clone().filter(has_a_stake))
                .filter(|_| has_rivals && scenario.has_fieldcraft())
        });
        if last_rival.is_some() || standing.clone().count() <= 1 {
            return Some(Outcome { winner: last_rival.or(standing.clone().next()), ending });
        }
    }
    on_time
}

/// The result if the last turn ends with these sides unbeaten.
pub fn at_turn_limit(
    scenario: &Scenario,
    stages: &Stages,
    standing: impl Iterator<Item = SideId> + Clone,
    trophies: impl Fn(SideId) -> u32,
) -> Outcome {
    let objectives = |side| stages.of(scenario, side);
    let hunters = standing.clone().filter(|&side| is_hunting(objectives(side)));
    if hunters.clone().next().is_some() && !hunters.clone().map(objectives).any(holds_out) {
        return count_trophies(scenario, stages, hunters, trophies);
    }
    Outcome { winner: winner_on_time(scenario, stages, standing), ending: Ending::TurnLimit }
}

/// The result of a hunt. A hunter that was set a score and fell short loses to its game.
fn count_trophies(
    scenario: &Scenario,
    stages: &Stages,
    hunters: impl Iterator<Item = SideId> + Clone,
    trophies: impl Fn(SideId) -> u32,
) -> Outcome {
    let open_ended = hunters.filter(|&side| {
        stages.of(scenario, side).binding().any(|it| *it == Objective::Trophies { points: None })
    });
    let winner = match open_ended.clone().map(&trophies).max() {
        Some(most) => only(open_ended.filter(|&side| trophies(side) == most)).filter(|_| most > 0),
        None => only(scenario.alliances().filter(|&side| !is_hunting(stages.of(scenario, side)))),
    };
    Outcome { winner, ending: Ending::Trophies }
}

/// The winner at the turn limit: a side that had only to last, or else one with no task to fail.
fn winner_on_time(
    scenario: &Scenario,
    stages: &Stages,
    standing: impl Iterator<Item = SideId> + Clone,
) -> Option<SideId> {
    let objectives = |side: SideId| stages.of(scenario, side);
    let has_task = |side: SideId| objectives(side).binding().any(Objective::is_a_task);
    let mut lasted = standing.clone().filter(|&side| {
        holds_out(objectives(side))
            || objectives(side).binding().next().is_some() && !has_task(side)
    });
    if lasted.clone().next().is_some() {
        return only(&mut lasted);
    }
    only(standing.clone().filter(|&side| !has_task(side)))
        .filter(|_| standing.clone().any(has_task))
}

/// With fieldcraft, an army that would win on time gives no orders in the last turn, if it is the
/// only one and no zone is being held.
pub fn army_spared_the_last_turn(scenario: &Scenario, stages: &Stages) -> Option<SideId> {
    let mut open = scenario.side_ids().flat_map(|side| stages.of(scenario, side).open());
    only(scenario.alliances().filter(|&side| scenario.has_an_army(side))).filter(|_| {
        scenario.has_fieldcraft() && !open.any(|it| matches!(it.objective, Objective::Hold { .. }))
    })
}

/// Whether the side has the zone to itself, with someone in it who is not panicking.
fn holds(battle: &Battle, side: SideId, zone: Area) -> bool {
    let inside =
        || battle.active().filter(|&(id, it)| it.base().overlaps(zone) && battle.kind(id).fights());
    inside().all(|(_, figure)| battle.scenario.are_friends(side, figure.side))
        && inside().any(|(id, _)| !battle.is_panicking(id))
}

impl Umpire<'_> {
    /// Fires the scenario's events, and ends the battle if all that decides it. True if it is over.
    pub fn judge(&mut self) -> bool {
        self.follow_script();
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
            let army = army_spared_the_last_turn(scenario, &battle.state.script.stages);
            army.is_some()
                && verdict(battle, true)
                    == Some(Outcome { winner: army, ending: Ending::TurnLimit })
        };
        if battle.turn() >= scenario.turns && is_won() {
            self.conclude(true);
        }
        self.battle.outcome().is_some()
    }

    pub fn judge_end_of_turn(&mut self) -> bool {
        for side in self.battle.scenario.side_ids() {
            let has_its_zone = |step: Step| match step.objective {
                Objective::Hold { zone, .. } => holds(self.battle, side, zone.area),
                _ => false,
            };
            let before = self.battle[side].turns_held;
            let turns = if self.battle.objectives(side).open().any(has_its_zone) {
                before.saturating_add(1)
            } else {
                0
            };
            if turns != before {
                self.battle.state[side].turns_held = turns;
                self.log.record(Audience::ALL, Event::Held { side, turns });
            }
        }
        self.must_judge = true;
        self.follow_script();
        self.must_judge = false;
        self.conclude(self.battle.turn() >= self.battle.scenario.turns);
        self.battle.outcome().is_some()
    }

    fn conclude(&mut self, time_is_up: bool) {
        if self.battle.outcome().is_none()
            && let Some(outcome) = verdict(self.battle, time_is_up)
        {
            if let Some((side, defeat)) = &mut self.battle.plays_past_defeat
                && self.battle.scenario.has_lost(*side, outcome)
            {
                defeat.get_or_insert(outcome);
                if !time_is_up {
                    return;
                }
            }
            self.battle.state.outcome = Some(outcome);
            self.throw_for_poison();
            self.log.record(Audience::ALL, Event::Ended(outcome));
        }
    }

    pub fn concede(&mut self, side: SideId) {
        self.battle.state[side].conceded = true;
        self.must_judge = true;
        if !self.judge() && side == self.battle.phase().side() {
            self.end_phase();
        }
    }

    /// Takes a figure off the table if it has got to a zone that its side wants it to leave by.
    pub fn note_arrival(&mut self, who: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        let arrival = |step: Step| match step.objective {
            Objective::Reach { zone, figures, stay, .. } if figure.base().overlaps(zone.area) => {
                let mut riders = battle.passengers(who).chain([who]);
                riders
                    .any(|id| is_listed(&battle.scenario, &battle[id], figure.side, figures))
                    .then_some(*stay)
            }
            _ => None,
        };
        let arrivals = battle.objectives(figure.side).open().filter_map(arrival);
        match arrivals.min().filter(|_| figure.is_active()) {
            Some(false) => self.depart(who, true),
            Some(true) => self.must_judge = true,
            None => {}
        }
    }

    /// Scores a dead creature for the side that killed it, or the last of its pieces.
    pub fn award_trophy(&mut self, dead: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[dead]);
        let hunter = figure.felled_by.map(|killer| battle[killer].side).filter(|&side| {
            !battle.scenario.are_friends(side, figure.side)
                && hunts_trophies(&battle.scenario, side)
        });
        if let Some(side) = hunter
            && battle.kind(dead).is_creature()
            && is_destroyed(battle, figure.origin)
        {
            let total = battle[side].trophies.saturating_add(battle.kind(dead).points.into());
            for side in battle.scenario.alliance(side) {
                self.battle.state[side].trophies = total;
                self.log.record(Audience::ALL, Event::Scored { side, total });
            }
        }
    }
}
