//! The turn: creatures act, squads check morale, squads act.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::{Umpire, movement, victory};
use crate::engine::dice::Audience;
use crate::engine::model::{
    Battle, Event, Figure, FigureId, Phase, Role, Scenario, SideId, Spent, Stance, Start, Status,
    Turn,
};

#[derive(Clone, Copy, PartialEq)]
enum Segment {
    Orders(Phase),
    /// With fieldcraft: meals, noises and fuses.
    Gear,
    Morale,
    Civilians,
}

/// Armies take turns to go first.
pub fn armies_in_order(scenario: &Scenario, turn: Turn) -> impl Iterator<Item = SideId> {
    let armies = scenario.side_ids().filter(|&side| scenario.has_squads(side));
    let count = armies.clone().count();
    armies.cycle().skip(usize::from(turn.0 - 1) % count.max(1)).take(count)
}

/// The parts of a turn, in order.
fn segments_of(scenario: &Scenario, turn: Turn) -> SmallVec<[Segment; 16]> {
    let deploying = scenario
        .side_ids()
        .filter(|&side| turn == Turn(1) && scenario.side(side).deployment.is_some());
    let mut segments: SmallVec<_> = deploying.map(Phase::Deployment).map(Segment::Orders).collect();
    segments.extend(scenario.side_ids().map(Phase::Creatures).map(Segment::Orders));
    segments.extend(scenario.has_fieldcraft().then_some(Segment::Gear));
    segments.push(Segment::Morale);
    segments.extend(armies_in_order(scenario, turn).map(Phase::Squads).map(Segment::Orders));
    let has_civilians = scenario.kinds.iter().any(|kind| kind.role() == Role::Civilian);
    segments.extend(has_civilians.then_some(Segment::Civilians));
    segments
}

fn has_anyone_to_order(battle: &Battle, phase: Phase) -> bool {
    let side = phase.side();
    let mut own = battle.figures().filter(|(_, figure)| figure.side == side && figure.is_in_play());
    let anyone = match phase {
        Phase::Deployment(_) => own.any(|(id, _)| battle.kind(id).fights()),
        Phase::Creatures(_) => own.any(|(id, _)| battle.kind(id).is_creature()),
        Phase::Squads(_) => own.any(|(_, figure)| figure.squad.is_some()),
    };
    anyone && victory::takes_its_turn(battle, side)
}

impl Umpire<'_> {
    pub fn open_battle(&mut self) {
        self.open_field();
        self.bring_on_reinforcements();
        if !self.judge() {
            self.play_on_from(None);
            self.judge();
        }
    }

    pub fn end_phase(&mut self) {
        match self.battle.phase() {
            Phase::Deployment(_) => self.look_all_round(),
            Phase::Creatures(side) => {
                self.settle_commanded_creatures(side);
                self.crush_structures(side);
            }
            Phase::Squads(side) if self.battle.scenario.has_fieldcraft() => {
                self.settle_squads(side)
            }
            Phase::Squads(_) => {}
        }
        if !self.judge() {
            self.play_on_from(Some(self.battle.phase()));
        }
    }

    /// Plays the segments after `finished`, until one takes orders or the battle ends.
    fn play_on_from(&mut self, mut finished: Option<Phase>) {
        loop {
            let segments = segments_of(&self.battle.scenario, self.battle.turn());
            let done = finished.take().and_then(|phase| {
                segments.iter().position(|&segment| segment == Segment::Orders(phase))
            });
            for &segment in &segments[done.map_or(0, |place| place + 1)..] {
                match segment {
                    Segment::Orders(phase) if has_anyone_to_order(self.battle, phase) => {
                        return self.begin_phase(phase);
                    }
                    Segment::Orders(_) => {}
                    Segment::Gear => self.settle_field(),
                    Segment::Morale if self.judge_holding_out() => return,
                    Segment::Morale => self.check_morale(),
                    Segment::Civilians => self.move_civilians(),
                }
                if self.judge() {
                    return;
                }
            }
            self.spread_fire();
            if self.judge_end_of_turn() {
                return;
            }
            self.begin_turn();
            if self.judge() {
                return;
            }
        }
    }

    fn begin_turn(&mut self) {
        self.battle.state.turn.0 += 1;
        for figure in &mut self.battle.state.figures {
            (figure.spent, figure.attacks_made) = (EnumSet::empty(), 0);
        }
        self.battle.state.squads.iter_mut().for_each(|squad| squad.bolted = false);
        if self.battle.scenario.has_fieldcraft() {
            self.begin_field_turn();
        }
        self.log.record(Audience::ALL, Event::TurnBegan { turn: self.battle.turn() });
        self.bring_on_reinforcements();
        // A race may now be lost.
        self.must_judge |= self.battle.scenario.sides.iter().any(|side| side.must_finish);
    }

    fn begin_phase(&mut self, phase: Phase) {
        self.battle.state.phase = phase;
        self.log.record(Audience::ALL, Event::PhaseBegan { turn: self.battle.turn(), phase });
        if let Phase::Squads(side) = phase
            && self.battle.scenario.has_fieldcraft()
        {
            self.end_watches(side);
        }
        if let Phase::Creatures(side) = phase {
            let is_early = self.battle.turn() < self.battle.scenario.side(side).wakes;
            let is_asleep = |it: &&mut Figure| {
                (is_early || it.stance == Stance::Asleep) && it.side == side && it.squad.is_none()
            };
            for figure in self.battle.state.figures.iter_mut().filter(is_asleep) {
                figure.spent |= Spent::Activated;
            }
        }
    }

    pub fn bring_on_reinforcements(&mut self) {
        let is_due = |battle: &Battle, id: FigureId| {
            battle[id].status == Status::Waiting
                && !battle[id].arrived
                && !battle[id].is_in_reserve()
                && battle.scenario.muster(id).arrives <= battle.turn()
        };
        let mut arrivals = Vec::new();
        for id in FigureId::first(self.battle.scenario.figures.len()) {
            if is_due(self.battle, id)
                && let Start::At(_) = self.battle.scenario.muster(id).start
                && let Some(at) = movement::room_near(self.battle, id)
            {
                self.set_down(id, at);
                arrivals.push(id);
            }
        }
        if arrivals.is_empty() {
            return;
        }
        for id in FigureId::first(self.battle.scenario.figures.len()) {
            if let Start::Aboard(vehicle) = self.battle.scenario.muster(id).start
                && self.battle[id].status == Status::Waiting
                && arrivals.binary_search(&vehicle).is_ok()
            {
                (self.figure(id).status, self.figure(id).at) =
                    (Status::Aboard(vehicle), self.battle[vehicle].at);
                arrivals.insert(arrivals.partition_point(|&other| other < id), id);
            }
        }
        self.enter(&arrivals);
        for who in arrivals {
            self.tell(who, Event::Arrived { who });
        }
    }
}
