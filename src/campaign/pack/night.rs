//! Eating, healing, going hungry, and the next dawn.

use std::cmp::Reverse;

use super::{
    ANIMALS, Event, Gift, Harm, Mood, Pack, Phase, Pup, Season, Trait, Umpire, Weather, Wind, Wolf,
    count,
};
use crate::campaign::meals::{Larder, Meals};
use crate::engine::dice::Seeded;

impl Pack {
    /// The hours of a day that a blizzard takes.
    pub(crate) const LOST_TO_A_BLIZZARD: u8 = 4;

    /// What most wolves eat in a night of this season.
    pub(crate) const fn ration(&self, season: &Season) -> Meals {
        season.appetite + self.style.appetite + self.difficulty.pick([0, 1, 2]) - 1
    }

    /// What this wolf eats tonight.
    pub(crate) fn appetite(&self, wolf: &Wolf) -> Meals {
        let meals = self.ration(self.season());
        if wolf.nature == Trait::Lean { meals.div_ceil(2) } else { meals }
    }

    /// What the whole pack eats tonight, with its pups.
    pub fn need(&self) -> Meals {
        self.living().map(|(_, wolf)| self.appetite(wolf)).sum::<Meals>() + self.need_of_pups()
    }

    pub(super) fn lose_meat(&mut self, meals: Meals, umpire: &mut Umpire) {
        let lost = self.larder.eat(meals);
        umpire.note(Event::Meat { change: 0_i16.saturating_sub_unsigned(lost as u16) });
    }

    /// The wolves that eat tonight, and those that do not. The hungriest eat first, and then the
    /// worst hurt.
    pub fn supper(&self) -> (Vec<usize>, Vec<usize>) {
        let mut queue: Vec<_> = self.living().collect();
        queue.sort_by_key(|(_, wolf)| (Reverse(wolf.hunger), wolf.hp));
        let mut left = self.larder.total();
        let is_served = |&place: &usize| {
            let rest = left.checked_sub(self.appetite(&self.wolves[place]));
            left = rest.unwrap_or(left);
            rest.is_some()
        };
        queue.into_iter().map(|(place, _)| place).partition(is_served)
    }

    /// The hit points that a wolf gains tonight if it eats.
    pub(crate) fn healing(&self, wolf: &Wolf) -> i16 {
        let is_nursed = self.wolves.iter().any(|it| it.nature == Trait::Gentle && it.is_fit());
        let heals = match wolf.ran_today {
            true => ANIMALS.heals,
            false if self.has_moved && wolf.is_fit() => ANIMALS.heals_on_the_move,
            false => ANIMALS.heals_at_rest,
        };
        let care = i16::from(is_nursed) + i16::from(self.has_gift(Gift::Care));
        (heals + care + self.place().shelter).min(Wolf::FULL_HP - wolf.hp)
    }

    /// The hit points that it loses if it does not.
    pub(crate) fn wasting(&self, wolf: &Wolf) -> i16 {
        let loss = self.season().cold * (i16::from(wolf.hunger) + 1);
        if wolf.nature == Trait::Shaggy { loss / 2 } else { loss }
    }

    /// The wolf whose manners show today, being the least remarked on, and another for it to bother.
    pub(super) fn pair_of_the_day(&self) -> Option<[usize; 2]> {
        let mut fit: Vec<_> =
            (0..self.wolves.len()).filter(|&it| self.wolves[it].is_fit()).collect();
        let turn = usize::from(self.day).checked_rem(fit.len())?;
        fit.rotate_left(turn);
        fit.sort_by_key(|&it| self.wolves[it].deeds.remarks);
        fit.first_chunk().copied()
    }

    /// The pack as it would wake if it slept now. A night has no throws.
    pub(super) fn after_tonight(&self, pups_first: bool) -> Self {
        let mut pack = self.clone();
        pack.sleep(pups_first, &mut Umpire::new(&mut Seeded::new(0)));
        pack
    }

    /// The pack at each dawn to come, if it only slept, for as long as everybody would be fed.
    fn fed_dawns(&self) -> impl Iterator<Item = Self> {
        let next = |pack: &Self| {
            let is_playing = !matches!(pack.phase, Phase::Over { .. });
            (is_playing && pack.need() <= pack.larder.total()).then(|| pack.after_tonight(false))
        };
        std::iter::successors(next(self), next)
    }

    /// The nights for which there is meat, as it spoils and the nights grow colder.
    pub(super) fn nights_of_meat(&self) -> usize {
        self.fed_dawns().count()
    }

    /// The pack in spring, if it can get there by sleeping, with nobody hungry.
    pub(super) fn at_the_thaw(&self) -> Option<Self> {
        self.fed_dawns().find(|it| it.phase == Phase::Over { spring: true })
    }

    /// The day on which a quarrel would wake a pack that meant to sleep until spring.
    pub(super) fn day_of_quarrel(&self) -> Option<u8> {
        self.fed_dawns().find(|it| matches!(it.phase, Phase::Quarrel { .. })).map(|it| it.day)
    }

    pub(super) fn sleep_out(&mut self, umpire: &mut Umpire) {
        while !matches!(self.phase, Phase::Quarrel { .. } | Phase::Over { .. }) {
            self.sleep(false, umpire);
        }
    }

    pub(super) fn is_the_last_day(&self) -> bool {
        self.day == self.winter.days()
    }

    /// Whether putting the pups first would feed any more of them.
    pub(super) fn would_share(&self) -> bool {
        let eaten: Meals = self.supper().0.iter().map(|&it| self.appetite(&self.wolves[it])).sum();
        let pups_fed = |meals: Meals| meals.min(self.need_of_pups()) / Pup::EATS;
        pups_fed(self.larder.total()) > pups_fed(self.larder.total() - eaten)
    }

    pub(super) fn begin(&mut self, umpire: &mut Umpire) {
        self.larder = Larder::of_fresh(self.need() * self.difficulty.pick([2, 1, 0]) / 2);
        self.dawn(Weather::Clear, umpire);
    }

    pub(super) fn sleep(&mut self, pups_first: bool, umpire: &mut Umpire) {
        if let Some([wolf, _]) = self.pair_of_the_day() {
            count(&mut self.wolves[wolf].deeds.remarks);
        }
        if pups_first {
            self.feed_pups(umpire);
        }
        let (fed, hungry) = self.supper();
        let why = if hungry.is_empty() { Mood::Crowded } else { Mood::Hungry };
        let strife = self.style.friction + hungry.len().min(Self::MOST_FROM_HUNGER) as i8;
        if !fed.is_empty() {
            self.feed(fed, umpire);
        }
        if !hungry.is_empty() {
            self.starve(hungry, umpire);
        }
        if !pups_first {
            self.feed_pups(umpire);
        }
        self.stir_strife(strife, Some(why), umpire);
        let meals = self.larder.age();
        if meals > 0 {
            umpire.note(Event::Spoiled { meals });
        }
        self.last = None;
        let holds =
            self.wolves.iter().filter(|wolf| wolf.is_fit()).count() >= self.style.fewest.into();
        if !holds || self.is_the_last_day() {
            self.phase = Phase::Over { spring: holds };
            return umpire.note(Event::Ended { spring: holds });
        }
        self.day += 1;
        let weather = self.draw().pick(&self.season().weather).copied();
        self.dawn(weather.unwrap_or(Weather::Clear), umpire);
        self.stir_country(umpire);
        self.promote_pups(umpire);
        self.review_ranks(umpire);
    }

    fn feed(&mut self, places: Vec<usize>, umpire: &mut Umpire) {
        let wolves = places.iter().map(|&place| &self.wolves[place]);
        let gains: Vec<_> = wolves.clone().map(|wolf| self.healing(wolf)).collect();
        let meals = wolves.map(|wolf| self.appetite(wolf)).sum();
        umpire.note(Event::Fed { meals: self.larder.eat(meals), wolves: places.len() });
        for (place, gain) in places.into_iter().zip(gains) {
            let wolf = &mut self.wolves[place];
            let was_down = !wolf.is_fit();
            (wolf.hp, wolf.hunger) = (wolf.hp + gain, 0);
            if was_down && wolf.is_fit() {
                umpire.note(Event::Woke { wolf: wolf.name.clone() });
            }
        }
    }

    fn starve(&mut self, places: Vec<usize>, umpire: &mut Umpire) {
        let loss =
            |&place: &usize| (self.wolves[place].name.clone(), self.wasting(&self.wolves[place]));
        umpire.note(Event::Hungry { wolves: places.iter().map(loss).collect() });
        for place in places {
            let fall = self.weaken(place, self.wasting(&self.wolves[place]), Harm::Hunger);
            fall.into_iter().for_each(|event| umpire.note(event));
            count(&mut self.wolves[place].hunger);
            count(&mut self.wolves[place].deeds.hungry_nights);
        }
    }

    fn dawn(&mut self, weather: Weather, umpire: &mut Umpire) {
        let lost = if weather == Weather::Blizzard { Self::LOST_TO_A_BLIZZARD } else { 0 };
        (self.weather, self.hours, self.phase) = (weather, Self::HOURS - lost, Phase::Ranging);
        self.wind = Wind::ALL[self.stream("wind").below(Wind::ALL.len())];
        self.wolves.iter_mut().for_each(|wolf| wolf.ran_today = false);
        self.has_moved = false;
        self.is_idle = lost == 0 && self.larder.total() >= 2 * self.need();
        umpire.note(Event::Dawn { day: self.day, weather });
    }
}
