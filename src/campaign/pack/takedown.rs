//! What a fight leaves behind: wounds, meat, and those who come for the meat.

use super::{
    ANIMALS, Event, Harm, Health, Mood, Pack, Phase, Quarry, Rival, Trait, Umpire, Wolf, count,
};
use crate::campaign::meals::{Larder, Meals};
use crate::campaign::{PLAYER, is_won};
use crate::engine::dice::{Pool, Roll, Throw};
use crate::engine::model::{Battle, Ending, Status};

impl Pack {
    /// What a take-down costs if the quarry gets away. A kill takes the rest of the day.
    pub(crate) const HOURS_A_CHASE: u8 = 3;
    /// The ravens take one meal in this many.
    pub(crate) const RAVENS_TAKE: Meals = 10;

    /// The meals kept on giving way: a quarter, or half if the sly wolf is there.
    pub(crate) fn share_on_giving_way(&self, meals: Meals) -> Meals {
        meals / if self.runs_with(Trait::Sly) { 2 } else { 4 }
    }

    /// What is left of a kill to fight for, once a piece has been thrown as bait.
    pub(crate) fn less_bait(meals: Meals) -> Meals {
        meals - meals / ANIMALS.bait.share
    }

    /// The deaths that send a band of scavengers off. One that comes alone goes at half its hit points.
    pub(crate) fn losses_borne(&self, rival: Rival) -> Option<u8> {
        Some((self.number_of(rival) + 1) / 3).filter(|&deaths| deaths > 0)
    }

    /// How many come to dispute a kill.
    pub(crate) fn number_of(&self, rival: Rival) -> u8 {
        let wolves = self.country.rivals.filter(|_| rival == Rival::Wolves);
        wolves.map_or(rival.row().count, |rivals| rivals.wolves)
    }

    pub(super) const fn lowest_hp(&self) -> i16 {
        if self.can_die { Wolf::DEAD_AT } else { Wolf::DEAD_AT + 1 }
    }

    /// Takes hit points from a wolf, and gives the event if that knocks it out or kills it.
    pub(super) fn weaken(&mut self, place: usize, by: i16, harm: Harm) -> Option<Event> {
        let lowest = self.lowest_hp();
        let wolf = &mut self.wolves[place];
        let before = wolf.health();
        wolf.hp = wolf.hp.saturating_sub(by).max(lowest);
        match wolf.health() {
            health if health == before => return None,
            Health::Dead => wolf.death = Some((self.day, harm)),
            _ => count(&mut wolf.deeds.knock_outs),
        }
        Some(Event::Fell { wolf: wolf.name.clone(), health: wolf.health(), harm })
    }

    pub(super) fn strike(&mut self, place: usize, damage: Pool, harm: Harm, umpire: &mut Umpire) {
        let roll = umpire.dice(self).throw(Throw::new(damage, "for damage"));
        self.wound(place, roll.total(), Some(roll), harm, umpire);
    }

    pub(super) fn wound(
        &mut self,
        who: usize,
        by: u16,
        roll: Option<Roll>,
        harm: Harm,
        umpire: &mut Umpire,
    ) {
        let lost = i16::try_from(by).unwrap_or(i16::MAX);
        let fall = self.weaken(who, lost, harm);
        let wolf = &mut self.wolves[who];
        wolf.deeds.wounds = wolf.deeds.wounds.saturating_add(by);
        umpire.note(Event::Hurt { wolf: wolf.name.clone(), roll, lost, hp: wolf.hp });
        fall.into_iter().for_each(|event| umpire.note(event));
    }

    /// Carries the table's wounds over to the pack, and gives their sum.
    fn take_wounds(&mut self, battle: &Battle, harm: Harm, umpire: &mut Umpire) -> u16 {
        let fighters: Vec<_> = self.runners().map(|(place, _)| place).collect();
        let mut wounds = 0_u16;
        for (place, (_, figure)) in fighters.into_iter().zip(battle.figures()) {
            let before = self.wolves[place].hp.unsigned_abs();
            let Some(body) = figure.body.filter(|body| body.hp.0 < before) else { continue };
            let lost = (before - body.hp.0).saturating_add(body.deficit.0);
            wounds = wounds.saturating_add(lost);
            self.wound(place, lost, None, harm, umpire);
            if !is_won(battle) && self.wolves[place].health() == Health::KnockedOut {
                umpire.note(Event::LeftLying { wolf: self.wolves[place].name.clone() });
                self.strike(place, ANIMALS.trampling, harm, umpire);
            }
        }
        wounds
    }

    pub(super) fn after_take_down(&mut self, quarry: Quarry, battle: &Battle, umpire: &mut Umpire) {
        let Quarry { beast, grade, .. } = quarry;
        let body = battle.figures().find(|(_, figure)| figure.side != PLAYER);
        let ending = battle.outcome().map(|it| it.ending);
        let has_dropped = matches!(ending, Some(Ending::Won(_)));
        let body = body.filter(|(_, figure)| figure.status == Status::Dead || has_dropped);
        let killer = body.and_then(|(_, it)| self.runners().nth(it.felled_by?.index()));
        let killer = killer.map(|(place, _)| place);
        let hours = self.hours.min(Self::HOURS_A_CHASE);
        self.spend(if body.is_some() { Self::HOURS } else { hours });
        self.is_masked = false;
        let mut speeches = battle.scenario().script().speeches.iter();
        let has_a_twist = speeches.any(|it| self.place().twist.0.contains(&it.text));
        self.chronicle.remembered.extend(has_a_twist.then(|| self.place().memory()));
        let meals = quarry.meals();
        let wolf = killer.map(|place| self.wolves[place].name.clone());
        umpire.note(match body {
            Some(_) => Event::Killed { wolf, beast, grade, meals },
            None => Event::Escaped { beast, outlasted: ending == Some(Ending::TurnLimit) },
        });
        if body.is_none() && hours > 0 {
            umpire.note(Event::Delayed { hours });
        }
        let wounds = self.take_wounds(battle, Harm::Prey(beast), umpire);
        let hunts = &mut self.hunts[grade as usize];
        hunts.wounds = hunts.wounds.saturating_add(wounds);
        count(&mut hunts.fought);
        if body.is_some() {
            count(&mut hunts.kills);
            self.scatter_herd(true, umpire);
            self.stir_strife(-1, Some(Mood::Killed), umpire);
            killer.into_iter().for_each(|place| count(&mut self.wolves[place].deeds.kills));
            self.draw_scavengers(meals, umpire);
        } else {
            self.scatter_herd(false, umpire);
            self.stir_strife(1, Some(Mood::Escaped), umpire);
        }
    }

    /// The rival pack comes on any face to a kill on its own ground, and on a 5 or 6 to one next door.
    fn draw_scavengers(&mut self, meals: Meals, umpire: &mut Umpire) {
        let face = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for scavengers")).faces()[0];
        let rival = match (self.country.steps_to_rivals(self.country.here), face.0) {
            (Some(0), _) | (Some(1), 5..) => Some(Rival::Wolves),
            _ => self.season().scavengers[usize::from(face.0 - 1)],
        };
        umpire.note(Event::Scavengers { face, rival });
        match rival {
            None => self.keep(meals - meals / Self::RAVENS_TAKE, meals, umpire),
            Some(rival) if self.runners().next().is_none() => self.give_up(0, meals, rival, umpire),
            Some(rival) => self.phase = Phase::Challenged { rival, meals },
        }
    }

    pub(super) fn after_stand(
        &mut self,
        rival: Rival,
        meals: Meals,
        battle: &Battle,
        umpire: &mut Umpire,
    ) {
        let won = is_won(battle);
        umpire.note(Event::Stood { rival, won });
        self.take_wounds(battle, Harm::Rival(rival), umpire);
        if won && rival == Rival::Wolves {
            self.rout_rivals(umpire);
        }
        if won {
            self.stir_strife(-Self::SHAME, Some(Mood::Stood), umpire);
        }
        self.keep(if won { meals } else { 0 }, meals, umpire);
    }

    /// Leaves a kill to a rival. A pack that is fed for nothing draws another wolf to it.
    pub(super) fn give_up(&mut self, kept: Meals, of: Meals, rival: Rival, umpire: &mut Umpire) {
        self.keep(kept, of, umpire);
        self.change_rivals((rival == Rival::Wolves).into(), umpire);
    }

    pub(super) fn keep(&mut self, meals: Meals, of: Meals, umpire: &mut Umpire) {
        umpire.note(Event::Kept { meals, of });
        self.larder.add(Larder::of_fresh(meals));
        self.phase = Phase::Ranging;
    }
}
