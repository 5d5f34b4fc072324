//! What a scenario's events do when they fire. None of it throws a die.

use std::sync::Arc;

use super::fieldcraft::wildfire;
use super::{Umpire, movement};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Terrain};
use crate::engine::model::{
    Action, Destination, Ending, Event, Fieldcraft, FigureId, FlagId, GearId, SpeechId, Spent,
    SquadId, Stance, TriggerId, When,
};

impl Umpire<'_> {
    pub fn take_action(&mut self, action: &Action, trigger: TriggerId) {
        let script = &mut self.battle.state.script;
        match *action {
            Action::Say(speech) => self.say(speech),
            Action::SetGround { area, from, to } => self.set_ground(area, from, to),
            Action::StartFire(area) => self.set_fire_to(area.cells().collect()),
            Action::Spawn { ref figures, count } => self.call_up(figures, count),
            Action::Wake(ref figures) => {
                for &who in figures {
                    if self.battle[who].stance == Stance::Asleep {
                        self.wake(who);
                        // One that has yet to come on will arrive awake.
                        self.figure(who).stance = Stance::Calm;
                        self.rouse(who);
                    }
                }
            }
            Action::SetGoal(ref figures, ref goal) => self.send(figures, goal),
            Action::GiveGear { squad, gear, count } => {
                (0..count).for_each(|_| self.give(squad, gear))
            }
            Action::AddObjectives(side, ref places) => {
                self.battle.scenario.alliance(side).for_each(|it| self.add_objectives(it, places))
            }
            Action::DropObjectives(side, ref places) => {
                self.battle.scenario.alliance(side).for_each(|it| self.drop_objectives(it, places))
            }
            Action::SetFlag(flag) => self.set_flag(flag),
            Action::ClearFlag(flag) => _ = script.flags.remove(&flag),
            Action::Find(find) => {
                if script.finds.insert(find) {
                    self.log.record(Audience::ALL, Event::Found { find });
                }
            }
            Action::Win(side) => script.endings.push((side, Ending::Won(trigger))),
            Action::Defeat(side) => script.endings.push((side, Ending::Defeated(side, trigger))),
        }
    }

    /// Those who do not see the speaker are given only the name that the author wrote.
    fn say(&mut self, id: SpeechId) {
        let battle = &*self.battle;
        let speech = battle.scenario.script().speech(id);
        let by = speech.figures.iter().copied().find(|&id| battle[id].is_in_play());
        let watching = by.map_or(Audience::NOBODY, |by| battle.audience(by));
        for (audience, by) in [(speech.audience & watching, by), (speech.audience - watching, None)]
        {
            if !audience.is_empty() {
                self.log.record(audience, Event::Said { speech: id, by });
            }
        }
    }

    /// Any fire there goes out, and whoever can no longer stand there steps aside. The ground
    /// under a structure stays as it is.
    fn set_ground(&mut self, area: Area, from: Option<Terrain>, to: Terrain) {
        let map = self.battle.map();
        let changes = |was: Terrain| was != to && from.is_none_or(|from| from == was);
        let is_built_on =
            |at| self.battle.occupant(at).is_some_and(|id| self.battle.kind(id).is_structure());
        let cells = area.cells().filter(|&at| changes(map.terrain(at)) && !is_built_on(at));
        let cells: Vec<_> = cells.collect();
        let battle = &mut *self.battle;
        cells.iter().for_each(|at| _ = battle.state.land.fires.remove(at));
        battle.flames = wildfire::index_flames(&battle.scenario, &battle.state.land);
        if !self.change_ground(cells, to) {
            return;
        }
        for who in self.battle.figures_on(area) {
            let footing = self.battle.footing(who).set_down();
            if !self.battle.map().ground(footing).can_stand(self.battle[who].at) {
                self.lift(who);
                match movement::room_near(self.battle, who) {
                    Some(at) => self.shift(who, at, Event::Placed { who, at }),
                    None => self.depart(who, false),
                }
            }
        }
        self.look_all_round();
    }

    /// Figures in reserve become reinforcements that are due.
    fn call_up(&mut self, figures: &[FigureId], count: u16) {
        let in_reserve = figures.iter().copied().filter(|&id| self.battle[id].is_in_reserve());
        // One that comes while the others act on instinct has missed its tests, and waits a turn.
        let is_late = !self.untested.is_empty();
        for id in in_reserve.take(count.into()).collect::<Vec<_>>() {
            let friends = self.battle.scenario.friends(self.battle[id].side);
            let figure = self.figure(id);
            figure.seen_by = friends;
            if figure.squad.is_none() && (is_late || figure.stance == Stance::Asleep) {
                figure.spent |= Spent::Activated;
            }
            self.rouse(id);
        }
        self.bring_on_reinforcements();
    }

    /// No forecast foresees an event, so a creature that one sets loose makes no attack in that
    /// turn. One that attacks by moving stays where it is.
    fn rouse(&mut self, who: FigureId) {
        let kind = self.battle.kind(who);
        let (turn, is_creature, tramples) =
            (self.battle.turn(), kind.is_creature(), kind.trample().is_some());
        let figure = self.figure(who);
        figure.mind.roused = is_creature.then_some(turn);
        if is_creature && tramples {
            figure.spent |= Spent::Activated;
        }
    }

    #[inline]
    pub fn wake(&mut self, who: FigureId) {
        if self.battle[who].stance == Stance::Asleep && self.battle[who].is_active() {
            self.tell(who, Event::Woke { who });
            self.figure(who).stance = Stance::Calm;
        }
    }

    fn send(&mut self, figures: &[FigureId], goal: &Destination) {
        self.battle.state.script.goals.extend(figures.iter().map(|&id| (id, goal.clone())));
        for who in self.battle.ids() {
            if figures.binary_search(&self.battle[who].origin).is_ok() {
                self.figure(who).mind.goal_done = false;
                if self.battle[who].is_active() {
                    self.tell(who, Event::Sent { who });
                }
            }
        }
    }

    fn give(&mut self, squad: SquadId, gear: GearId) {
        let kit = &mut self.battle.state.land.kit;
        if kit.iter().filter(|&&(it, _)| it == squad).count() < Fieldcraft::MOST_CARRIED {
            kit.insert(
                kit.iter().rposition(|it| it.0 <= squad).map_or(0, |it| it + 1),
                (squad, gear),
            );
            let scenario = &self.battle.scenario;
            let audience = scenario.confidants(scenario.squad(squad).side);
            self.log.record(audience, Event::Given { squad, gear });
        }
    }

    /// Each setting of a flag counts as new, even if it was set already.
    fn set_flag(&mut self, flag: FlagId) {
        let (scenario, turn) = (Arc::clone(&self.battle.scenario), self.battle.turn());
        let script = &mut self.battle.state.script;
        script.flags.insert(flag, turn);
        for (trigger, state) in scenario.script().triggers.iter().zip(&mut script.triggers) {
            if matches!(trigger.when, When::Flag { flag: awaited, .. } if awaited == flag) {
                state.tally = 0;
            }
        }
    }
}
