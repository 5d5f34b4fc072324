//! The passing of time: marches, meals, weather, hunger and growth.

use serde::{Deserialize, Serialize};

use super::tables::{HUNT, TRIBE, WINTER};
use super::{Ending, Event, Hunter, PARTY, People, Phase, Region, Umpire};
use crate::campaign::AnyEvent;
use crate::campaign::meals::{Larder, Meals};
use crate::campaign::story::Setting;
use crate::engine::dice::{Pool, Seeded, Throw};
use crate::engine::grid::Cell;

/// The fewest meals that it pays to spend a Hunt Turn on.
pub(super) const WORTH_A_TURN: Meals = 60;

/// A day of the season, counted from 1.
pub type Day = u16;

/// Hunt Turns since the season began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Time(pub u16);

impl Time {
    pub const TURNS_A_DAY: u16 = 3;
    pub(crate) const CELLS_A_DAY: u16 = 6;

    pub const fn day(self) -> Day {
        1 + self.0 / Self::TURNS_A_DAY
    }

    /// Which of the day's Hunt Turns it is, from 0.
    pub const fn turn(self) -> u16 {
        self.0 % Self::TURNS_A_DAY
    }

    pub(crate) const fn turns_left_today(self) -> u16 {
        Self::TURNS_A_DAY - self.turn()
    }

    pub const fn after(self, turns: u16) -> Self {
        Self(self.0 + turns)
    }

    /// The Hunt Turns that a march takes.
    pub fn to_march(from: Cell, to: Cell) -> u16 {
        (Region::steps(from, to) * Self::TURNS_A_DAY).div_ceil(Self::CELLS_A_DAY)
    }
}

impl People {
    pub(crate) fn is_home(&self) -> bool {
        self.at == self.region.home()
    }

    /// The hunters who eat from the party's load.
    pub(crate) fn away(&self) -> u32 {
        if self.is_home() { 0 } else { self.party().count() as u32 }
    }

    /// How much the store falls each night, as things stand.
    pub(crate) fn drain(&self) -> Meals {
        self.drain_on(self.time.day())
    }

    pub(super) fn drain_on(&self, day: Day) -> Meals {
        let eaten = self.mouths() - self.away() + self.cold_on(day);
        eaten.saturating_sub(self.gathered(self.fit_away(), day))
    }

    /// For each night on which the store will feed those at home, the meals that will spoil in it,
    /// and those that will be left.
    fn nights_ahead(&self) -> impl Iterator<Item = (Meals, Meals)> {
        let (mut store, home, smoked) = (self.store, self.region.home(), self.smoking_at_home());
        (self.time.day()..=self.calendar.days()).map_while(move |day| {
            let (missed, spoiled) =
                store.pass_night(self.drain_on(day), smoked, self.freezes_on(home, day));
            (missed == 0).then_some((spoiled, store.total()))
        })
    }

    /// The nights that the store will last, as it spoils and the winter turns.
    pub fn days_in_store(&self) -> u32 {
        self.nights_ahead().count() as u32
    }

    /// The meals in store that will spoil before they are eaten.
    pub fn will_spoil(&self) -> Meals {
        self.nights_ahead().map(|(spoiled, _)| spoiled).sum()
    }

    /// How many the store will feed at the spring feast, as things stand.
    pub fn guests(&self) -> u32 {
        let left = match self.ending() {
            Some(Ending::Spring) => self.store.total(),
            None if self.is_provided_for() => self.nights_ahead().last().map_or(0, |it| it.1),
            _ => 0,
        };
        left / WINTER.a_guest
    }

    pub(crate) fn is_provided_for(&self) -> bool {
        self.days_in_store() == u32::from(self.days_to_spring())
    }

    /// Whether the store will be gone before most trips could be over.
    pub(crate) fn is_running_low(&self) -> bool {
        self.days_in_store() < 4 && !self.is_provided_for()
    }

    /// The days that are left, counting today.
    pub(crate) fn days_to_spring(&self) -> Day {
        self.calendar.days() + 1 - self.time.day()
    }

    /// What a party that set out for this cell would take: never more than its share.
    pub(crate) fn provisions(&self, to: Cell) -> Meals {
        let party = self.fit_party().count() as u32;
        let marching = (2 * Time::to_march(self.at, to)).div_ceil(Time::TURNS_A_DAY);
        let wanted = party * (TRIBE.provisions + u32::from(marching));
        wanted.min(self.store.total() * party / self.mouths().max(1))
    }

    /// Takes the party out of the Caves, if that is where it is.
    pub(super) fn set_out(&mut self, to: Cell, umpire: &mut Umpire) {
        if self.is_home() {
            self.load = self.store.pack(self.provisions(to));
            self.record.trips += 1;
            let (hunters, leader) = (self.party().count(), self.led_by.clone().unwrap_or_default());
            umpire.note(Event::SetOut { hunters, leader, provisions: self.load.total() });
        }
    }

    /// Marches there. A party that reaches the Caves at dusk eats from the store that night.
    pub(super) fn march(&mut self, to: Cell, umpire: &mut Umpire) {
        self.set_out(to, umpire);
        let (turns, steps) = (Time::to_march(self.at, to), Region::steps(self.at, to));
        if to != self.region.home() {
            self.at = to;
        }
        self.is_marching = true;
        self.pass_time(turns - 1, umpire);
        self.is_marching = false;
        if self.is_home() || self.ending().is_some() {
            return;
        }
        if to == self.region.home() {
            self.come_home(umpire);
        } else {
            let ground = self.region.ground(to).name.clone();
            umpire.note(Event::Marched { ground, miles: steps * Region::MILES_A_CELL });
            self.repack(umpire);
        }
        self.pass_time(1, umpire);
    }

    /// The nights that would pass on a march home from here.
    pub(crate) fn nights_from_home(&self) -> u32 {
        let turns = Time::to_march(self.at, self.region.home());
        (self.time.after(turns.saturating_sub(1)).day() - self.time.day()).into()
    }

    /// What would be left of the load on getting home.
    pub fn load_at_home(&self) -> Meals {
        let mut load = self.load;
        for _ in 0..self.nights_from_home() {
            load.pass_night(self.away(), 0, self.freezes(self.at));
        }
        load.total()
    }

    pub(super) fn come_home(&mut self, umpire: &mut Umpire) {
        let load = std::mem::take(&mut self.load);
        let won = load.total().min(std::mem::take(&mut self.won));
        let rates = &HUNT.experience;
        let (leader, others) = (won * rates.leader_a_meal, won * rates.hunter_a_meal);
        self.at = self.region.home();
        self.store.add(load);
        self.record.brought_home += won;
        umpire.note(Event::CameHome { meals: load.total(), won, leader, others });
        self.reward(|leads| if leads { leader } else { others }, umpire);
    }

    /// The store if the party is at home, or else all the meat in its camp.
    pub(crate) fn meat_at_hand(&self) -> Larder {
        if self.is_home() { self.store } else { self.meat_in_camp() }
    }

    pub(super) fn put_back(&mut self, meat: Larder) {
        if self.is_home() { self.store = meat } else { self.shoulder(meat) }
    }

    /// The meals that can be smoked in a Hunt Turn. At home every hunter helps.
    pub(crate) fn smokes(&self) -> Meals {
        let hands = if self.is_home() { self.hands_at_home(0) } else { self.away() };
        self.meat_at_hand().fresh().min(TRIBE.smoking.hunter * hands)
    }

    pub(super) fn smoke(&mut self, umpire: &mut Umpire) {
        let mut meat = self.meat_at_hand();
        let meals = meat.smoke(self.smokes());
        self.put_back(meat);
        umpire.note(Event::Smoked { meals });
        self.pass_time(1, umpire);
    }

    pub(crate) fn has_cause_to_stay(&self) -> bool {
        self.is_home()
            && (self.is_provided_for() || self.will_spoil() >= WORTH_A_TURN && self.smokes() > 0)
    }

    /// A tribe that is sitting out the winter is roused by a story, or by a great herd.
    pub(super) fn stay(&mut self, umpire: &mut Umpire) {
        let is_a_herd = |it: &AnyEvent| matches!(it, AnyEvent::People(Event::HerdCame { .. }));
        while self.ending().is_none()
            && self.has_cause_to_stay()
            && !self.has_time_for_a_story(&umpire.events)
            && !(self.is_provided_for() && umpire.events.iter().any(is_a_herd))
        {
            match self.is_provided_for() {
                true => self.pass_time(self.time.turns_left_today(), umpire),
                false => self.smoke(umpire),
            }
        }
    }

    /// Lets Hunt Turns go by, unless the season ends first.
    pub(super) fn pass_time(&mut self, turns: u16, umpire: &mut Umpire) {
        for _ in 0..turns {
            if self.ending().is_some() {
                return;
            }
            self.unload_haul(self.time.after(1), umpire);
            if self.time.turns_left_today() == 1 {
                self.night(umpire);
            }
            self.check_for_ending(umpire);
            if self.ending().is_none() {
                self.time = self.time.after(1);
                if self.time.turn() == 0 {
                    self.dawn(umpire);
                }
                if self.is_home() {
                    self.make_up_numbers(umpire);
                }
            }
        }
    }

    pub(super) fn dawn(&mut self, umpire: &mut Umpire) {
        let day = self.time.day();
        let roll = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for the weather"));
        let rain = roll.passes(TRIBE.rains_on) > 0;
        self.rained = rain.then_some(day).or(self.rained);
        umpire.note(Event::Dawn { day, roll, rain });
        self.note_the_season(umpire);
    }

    /// How many would starve if night fell now. A night has no throws.
    pub(crate) fn starving_tonight(&self) -> u8 {
        let (mut people, mut dice) = (self.clone(), Seeded::new(0));
        let umpire = &mut Umpire::new(&mut dice);
        people.unload_haul(self.time.after(self.time.turns_left_today()), umpire);
        people.night(umpire);
        people.starved - self.starved
    }

    fn night(&mut self, umpire: &mut Umpire) {
        let (drain, away) = (self.drain(), self.away());
        let fed_at_home = self.eat_supper(true, drain, umpire);
        let fed_afield = self.eat_supper(false, away, umpire);
        for hunter in &mut self.hunters {
            let healed = match hunter.in_party && away > 0 {
                true => TRIBE.healing.afield * u16::from(fed_afield),
                false => TRIBE.healing.caves * u16::from(fed_at_home),
            };
            hunter.wounds = hunter.wounds.saturating_sub(healed);
        }
        self.weather_caches(umpire);
        if !self.is_marching {
            self.repack(umpire);
        }
        self.work(umpire);
        self.starve(umpire);
        self.grow(umpire);
        self.chart.push(self.store.total());
    }

    /// One night's eating, smoking and spoiling, at home or in camp. True if all were fed.
    fn eat_supper(&mut self, at_the_caves: bool, needed: Meals, umpire: &mut Umpire) -> bool {
        let (mut larder, at, smoked) = match at_the_caves {
            true => (self.store, self.region.home(), self.smoking_at_home()),
            false => (self.load, self.at, 0),
        };
        let (missed, spoiled) = larder.pass_night(needed, smoked, self.freezes(at));
        *if at_the_caves { &mut self.store } else { &mut self.load } = larder;
        self.record.spoiled += spoiled;
        self.hunger += missed;
        if spoiled > 0 {
            umpire.note(Event::Spoiled { meals: spoiled, at_the_caves });
        }
        if missed > 0 {
            umpire.note(Event::WentHungry { meals: missed, at_the_caves });
        } else if at_the_caves && self.away() == 0 {
            self.hunger = 0;
        }
        missed == 0
    }

    /// Turns missed meals into deaths, of the old and the young first.
    fn starve(&mut self, umpire: &mut Umpire) {
        while self.hunger >= TRIBE.hunger.meals_a_death && self.heart() > 0 {
            self.hunger -= TRIBE.hunger.meals_a_death;
            self.starved += 1;
            let hunter = self.next_to_starve();
            match &hunter {
                Some(name) => self.bury(name),
                None => self.kin = self.kin.saturating_sub(1),
            }
            umpire.note(Event::Starved { hunter });
        }
    }

    fn grow(&mut self, umpire: &mut Umpire) {
        let is_time = self.time.day().is_multiple_of(TRIBE.growth.every);
        if !is_time || self.store.total() < TRIBE.growth.plenty * self.mouths() {
            return;
        }
        self.record.born += 1;
        let hunter = self.add_hunter().map(|hunter: &Hunter| hunter.name.clone());
        self.kin += u8::from(hunter.is_none());
        umpire.note(Event::Thrived { hunter });
    }

    /// Ends the season if it is over, and finds the party a leader if it is not.
    pub(super) fn check_for_ending(&mut self, umpire: &mut Umpire) {
        if self.ending().is_some() {
            return;
        }
        if !self.is_home() && self.party().next().is_none() {
            (self.at, self.load, self.won) = (self.region.home(), Larder::default(), 0);
        }
        let ending = if self.heart() == 0 {
            Ending::Famine
        } else if self.hunters.len() < *PARTY.start() {
            Ending::NoHunters
        } else if self.chart.len() > usize::from(self.calendar.days()) {
            Ending::Spring
        } else {
            return self.replace_leader(umpire);
        };
        if ending != Ending::Spring {
            // A tribe that has broken up tells no tales.
            self.chronicle.legends.clear();
        }
        self.phase = Phase::Over(ending);
        umpire.note(Event::Ended(ending));
    }
}
