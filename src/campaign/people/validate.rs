//! Whether a season read from a save could have come from play.

use super::tables::{HUNT, TRIBE};
use super::{Day, Hunter, PARTY, People, Phase, Region, Work};
use crate::engine::model::same_name;

/// More of anything than a season could bring, and small enough that no sum overflows.
const PLENTY: u32 = 1_000_000;
const LONGEST_WINTER: Day = 365;

impl People {
    pub(super) fn has_a_valid_calendar(&self) -> bool {
        let today = self.time.day();
        let extra = self.chart.len().checked_sub(today.into());
        let ends = self.calendar.0.iter().map(|&(_, last)| last);
        [0].into_iter().chain(ends).is_sorted_by(|one, next| one < next)
            && (today..=LONGEST_WINTER).contains(&self.calendar.days())
            && extra.is_some_and(|extra| extra <= usize::from(self.ending().is_some()))
            && [self.rained, self.watched, self.made_noise].iter().all(|&day| day <= Some(today))
    }

    pub(super) fn has_a_valid_region(&self) -> bool {
        let Region { lands, river, caves, tents, grounds } = &self.region;
        let hearts = grounds.iter().map(|ground| &ground.heart);
        let mut places = river.iter().chain([caves, &self.at]).chain(tents).chain(hearts);
        let is_a_name = |name: &str| name.len() <= 40 && name.starts_with(char::is_alphabetic);
        let mut hunted = grounds.iter().filter_map(|ground| ground.hunted);
        lands.len() == Region::BOUNDS.cells().count()
            && river.len() <= lands.len()
            && (1..=lands.len()).contains(&grounds.len())
            && grounds.iter().all(|ground| is_a_name(&ground.name))
            && places.all(|&cell| Region::BOUNDS.contains(cell))
            && hunted.all(|(last, count)| last <= self.time.day() && count <= last)
    }

    pub(super) fn has_valid_hunters(&self) -> bool {
        let names = || self.hunters.iter().map(|hunter| &hunter.name).chain(&self.fallen);
        let is_valid = |hunter: &Hunter| {
            TRIBE.names.contains(&hunter.name)
                && names().filter(|name| same_name(name, &hunter.name)).count() == 1
                && (-Hunter::BEST_TRACKING..=Hunter::BEST_TRACKING).contains(&hunter.knack)
                && hunter.wounds <= hunter.full_hp()
        };
        names().count() <= TRIBE.names.len()
            && self.hunters.iter().all(is_valid)
            && self.party().count() <= *PARTY.end()
            && self.picked.len() <= *PARTY.end()
            && PARTY.contains(&self.searching)
    }

    pub(super) fn has_valid_counts(&self) -> bool {
        let stocks = [self.store.total(), self.load.total(), self.won, self.hunger];
        let tallies = self.record.counts().map(|(_, count)| count);
        stocks.iter().chain(&tallies).chain(&self.chart).all(|&count| count <= PLENTY)
            && TRIBE.kin.iter().any(|&at_first| self.kin <= 2 * at_first)
            && self.starved <= TRIBE.hunger.deaths.saturating_add_signed(self.cheer)
    }

    pub(super) fn has_valid_stocks(&self) -> bool {
        let hauled = self.haul.map(|haul| (haul.from, haul.meat));
        let mut meat = self.caches.iter().map(|cache| (cache.at, cache.meat)).chain(hauled);
        meat.all(|(at, meat)| Region::BOUNDS.contains(at) && meat.total() <= PLENTY)
            && self.caches.len() <= self.region.lands.len()
            && self.caches.iter().all(|cache| cache.at != self.region.home())
            && self.herds.iter().all(|stay| stay.ground < self.region.grounds.len())
            && Work::ALL.into_iter().all(|work| self.made(work) <= work.row().most)
            && self.making.is_none_or(|(work, left)| left <= work.row().days)
            && self.folk.len() <= TRIBE.folk.len()
    }

    pub(super) fn has_a_valid_phase(&self) -> bool {
        match &self.phase {
            Phase::Opening | Phase::Free | Phase::Over(_) => true,
            Phase::Trail(trail) => {
                trail.herd.is_valid() && (0..=HUNT.most_chance).contains(&trail.chance)
            }
            Phase::Fight(fight) => {
                let (dice, plus) = HUNT.distance(self.region.land(self.at));
                fight.herd.is_valid()
                    && (1..=dice.highest_total() + plus).contains(&fight.cells)
                    && fight.free_rounds <= HUNT.surprise.all_closed_in
                    && fight.near.len() + fight.late.len() <= *PARTY.end()
            }
        }
    }
}
