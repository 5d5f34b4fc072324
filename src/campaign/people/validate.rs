//! Whether a season read from a save could have come from play.

use super::tables::{HUNT, TRIBE};
use super::{Hunter, PARTY, People, Phase, Region};
use crate::engine::model::{Unsound, same_name};

/// More of anything than a season could bring, and small enough that no sum overflows.
const PLENTY: u32 = 1_000_000;

type Check = fn(&People) -> bool;

impl People {
    pub(super) fn check_state(&self) -> Result<(), Unsound> {
        let checks: [(Check, &str); 5] = [
            (Self::has_a_sound_calendar, "its calendar is impossible"),
            (Self::has_a_sound_region, "its region is not a whole map"),
            (Self::has_sound_hunters, "its hunters are impossible"),
            (Self::has_sound_counts, "it counts more than a season could bring"),
            (Self::has_a_sound_phase, "its hunt is impossible"),
        ];
        let fault = checks.iter().find(|(holds, _)| !holds(self));
        fault.map_or(Ok(()), |&(_, cause)| Err(Unsound(cause.into())))
    }

    fn has_a_sound_calendar(&self) -> bool {
        let today = self.time.day();
        let extra = self.chart.len().checked_sub(today.into());
        today <= TRIBE.days
            && extra.is_some_and(|extra| extra <= usize::from(self.ending().is_some()))
            && [self.rained, self.watched, self.made_noise].iter().all(|&day| day <= Some(today))
    }

    fn has_a_sound_region(&self) -> bool {
        let Region { lands, river, caves, grounds } = &self.region;
        let hearts = grounds.iter().map(|ground| &ground.heart);
        let mut places = river.iter().chain([caves, &self.at]).chain(hearts);
        let is_a_name = |name: &str| name.len() <= 40 && name.starts_with(char::is_alphabetic);
        let mut hunted = grounds.iter().filter_map(|ground| ground.hunted);
        lands.len() == Region::BOUNDS.cells().count()
            && river.len() <= lands.len()
            && (1..=lands.len()).contains(&grounds.len())
            && grounds.iter().all(|ground| is_a_name(&ground.name))
            && places.all(|&cell| Region::BOUNDS.contains(cell))
            && hunted.all(|(last, count)| last <= self.time.day() && count <= last)
    }

    fn has_sound_hunters(&self) -> bool {
        let names = || self.hunters.iter().map(|hunter| &hunter.name).chain(&self.fallen);
        let is_sound = |hunter: &Hunter| {
            TRIBE.names.contains(&hunter.name)
                && names().filter(|name| same_name(name, &hunter.name)).count() == 1
                && (-Hunter::BEST_TRACKING..=Hunter::BEST_TRACKING).contains(&hunter.knack)
                && hunter.wounds <= hunter.full_hp()
        };
        names().count() <= TRIBE.names.len()
            && self.hunters.iter().all(is_sound)
            && self.party().count() <= *PARTY.end()
            && self.picked.len() <= *PARTY.end()
            && PARTY.contains(&self.searching)
    }

    fn has_sound_counts(&self) -> bool {
        let stocks = [self.store.total(), self.load.total(), self.won, self.hunger];
        let tallies = self.record.counts().map(|(_, count)| count);
        stocks.iter().chain(&tallies).chain(&self.chart).all(|&count| count <= PLENTY)
            && self.kin <= 2 * TRIBE.kin
            && self.starved <= TRIBE.hunger.deaths
    }

    fn has_a_sound_phase(&self) -> bool {
        match &self.phase {
            Phase::Opening | Phase::Free | Phase::Over(_) => true,
            Phase::Trail(trail) => {
                trail.herd.is_sound() && (0..=HUNT.most_chance).contains(&trail.chance)
            }
            Phase::Fight(fight) => {
                let (dice, plus) = HUNT.distance(self.region.land(self.at));
                fight.herd.is_sound()
                    && (1..=dice.highest_total() + plus).contains(&fight.cells)
                    && fight.free_rounds <= HUNT.surprise.all_closed_in
                    && fight.near.len() + fight.late.len() <= *PARTY.end()
            }
        }
    }
}
