//! The territory: its grounds, the herds on them, and the rival pack.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::animals::listed;
use super::{Beast, Event, Gift, Pack, Refusal, Rival, Season, Umpire};
use crate::campaign::{Name, read_asset, require};
use crate::content::land::Recipe;
use crate::engine::dice::Seeded;

pub(super) static PLACES: LazyLock<Vec<PlaceRow>> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/places.ron")));

listed!(Place in PLACES: PlaceRow {
    Range, Birches, Firs, Lake, Reeds, Burn, Moor, Gorge, Spring, Drifts, Lick
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceRow {
    pub id: Place,
    pub name: String,
    pub about: String,
    pub colour: u32,
    pub cover: usize,
    #[serde(default)]
    pub going: u16,
    #[serde(default)]
    pub shelter: i16,
    pub draw: usize,
    pub land: Recipe,
    #[serde(default)]
    pub sketch: Vec<String>,
    pub pitfall: String,
    /// With ways to tell of it, which are used in turn.
    pub twist: (Vec<String>, Twist),
}

impl PlaceRow {
    /// What a run's chronicle remembers each of its twists as.
    pub(super) fn memory(&self) -> Name {
        format!("a twist at {}", self.name).as_str().into()
    }
}

/// What may happen in the middle of a chase.
#[derive(Clone, Copy, Deserialize)]
pub enum Twist {
    /// The ground ahead of the quarry turns to this.
    Ground(char),
    /// One more comes to its defence.
    Guard,
    Intruder(Rival),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Country {
    /// In rows of [`Self::ACROSS`].
    pub grounds: Vec<Ground>,
    /// The ground that the pack is on.
    pub here: usize,
    pub rivals: Option<Rivals>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub place: Place,
    pub herd: Option<Beast>,
}

/// The other pack, which the words call the Greys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rivals {
    pub at: usize,
    pub wolves: u8,
}

impl Rivals {
    pub(crate) const MOST: u8 = 9;
    /// With fewer than this they leave the country.
    pub(crate) const FEWEST: u8 = 2;
    pub(crate) const LOST_IN_A_ROUT: i8 = 2;
}

/// One ground, with a herd on it and nobody to dispute it.
impl Default for Country {
    fn default() -> Self {
        let grounds = vec![Ground { place: Place::Range, herd: Some(Beast::Reindeer) }];
        Self { grounds, here: 0, rivals: None }
    }
}

impl Country {
    pub(crate) const ACROSS: usize = 3;
    pub(crate) const GROUNDS: usize = 6;

    /// The pack has the first ground, with a herd on it, and its rivals the last.
    pub(super) fn deal(season: &Season, rivals: u8, dice: &mut Seeded) -> Self {
        let mut places: Vec<_> = PLACES.iter().map(|row| row.id).collect();
        places.retain(|&place| place != Place::Range);
        let deal = |_| Ground { place: places.swap_remove(dice.below(places.len())), herd: None };
        let mut grounds: Vec<_> = (0..Self::GROUNDS).map(deal).collect();
        grounds[0].herd = dice.pick(&season.beasts).copied();
        let rivals = Some(Rivals { at: Self::GROUNDS - 1, wolves: rivals });
        let mut country = Self { grounds, here: 0, rivals };
        while country.admit_a_herd(season, dice).is_some() {}
        country
    }

    pub fn ground(&self) -> Ground {
        self.grounds[self.here]
    }

    pub(crate) const fn steps(from: usize, to: usize) -> usize {
        (from % Self::ACROSS).abs_diff(to % Self::ACROSS)
            + (from / Self::ACROSS).abs_diff(to / Self::ACROSS)
    }

    /// How many steps the rivals are from a ground.
    pub(crate) fn steps_to_rivals(&self, from: usize) -> Option<usize> {
        self.rivals.map(|rivals| Self::steps(from, rivals.at))
    }

    fn those(&self, is_wanted: impl Fn(usize, Ground) -> bool) -> Vec<usize> {
        (0..self.grounds.len()).filter(|&at| is_wanted(at, self.grounds[at])).collect()
    }

    /// Puts a herd on an empty ground, if the season has room for one more.
    fn admit_a_herd(&mut self, season: &Season, dice: &mut Seeded) -> Option<(Place, Beast)> {
        let empty = self.those(|_, ground| ground.herd.is_none());
        let has_room = self.grounds.len() - empty.len() < season.herds.into();
        let lots = |at: usize| std::iter::repeat_n(at, self.grounds[at].place.row().draw);
        let lots: Vec<_> = empty.into_iter().filter(|_| has_room).flat_map(lots).collect();
        let (ground, beast) = (&mut self.grounds[*dice.pick(&lots)?], *dice.pick(&season.beasts)?);
        ground.herd = Some(beast);
        Some((ground.place, beast))
    }

    /// The rivals take a herd on every other night, and between those go a step towards the next.
    fn move_rivals(&mut self, day: u8, dice: &mut Seeded) -> Option<Event> {
        let Rivals { at, wolves } = self.rivals?;
        let Ground { place, herd } = self.grounds[at];
        if let Some(beast) = herd {
            self.grounds[at].herd.take_if(|_| day.is_multiple_of(2))?;
            return Some(Event::RivalsFed { place, beast });
        }
        let herds = self.those(|_, ground| ground.herd.is_some());
        let goal = herds.into_iter().min_by_key(|&herd| Self::steps(at, herd))?;
        let ways = self.those(|next, _| {
            Self::steps(at, next) == 1 && Self::steps(next, goal) < Self::steps(at, goal)
        });
        let at = *dice.pick(&ways)?;
        self.rivals = Some(Rivals { at, wolves });
        Some(Event::RivalsMoved { place: self.grounds[at].place })
    }
}

impl Pack {
    /// What a round of perception takes on a ground that has no herd.
    pub(crate) const HOURS_ON_BARE_GROUND: u8 = 4;

    pub(crate) fn place(&self) -> &'static PlaceRow {
        self.country.ground().place.row()
    }

    pub(crate) fn hours_to_track(&self) -> u8 {
        if self.country.ground().herd.is_some() { 1 } else { Self::HOURS_ON_BARE_GROUND }
    }

    /// An hour a step, and one more to find the lie of the new ground.
    pub(crate) fn hours_to_reach(&self, ground: usize) -> u8 {
        let steps = Country::steps(self.country.here, ground) as u8;
        steps + u8::from(steps > 0 && !self.has_gift(Gift::Pace))
    }

    pub(super) fn check_move(&self, to: usize) -> Result<(), Refusal> {
        require(to < self.country.grounds.len(), Refusal::NotNow)?;
        require(to != self.country.here, Refusal::ThereAlready)?;
        self.check_outing(self.hours_to_reach(to))
    }

    pub(super) fn move_to(&mut self, ground: usize, umpire: &mut Umpire) {
        self.spend(self.hours_to_reach(ground));
        (self.country.here, self.last, self.has_moved) = (ground, None, true);
        umpire.note(Event::Moved { place: self.country.ground().place });
    }

    /// After a chase the herd leaves: for good if it has lost one, and else for the next ground.
    pub(super) fn scatter_herd(&mut self, is_for_good: bool, umpire: &mut Umpire) {
        let (dice, country) = (&mut self.draw(), &mut self.country);
        let here = country.here;
        let ways = country.those(|at, it| Country::steps(here, at) == 1 && it.herd.is_none());
        if is_for_good {
            country.grounds[here].herd = None;
        } else if let Some(&at) = dice.pick(&ways)
            && let Some(beast) = country.grounds[here].herd.take()
        {
            country.grounds[at].herd = Some(beast);
            umpire.note(Event::HerdCame { place: country.grounds[at].place, beast });
        }
    }

    /// At dawn the rivals hunt and one herd may come. A new season changes them all at once.
    pub(super) fn stir_country(&mut self, umpire: &mut Umpire) {
        let (dice, country) = (&mut self.draw(), &mut self.country);
        let (season, days_gone) = self.winter.season(self.day);
        for ground in &mut country.grounds {
            ground.herd.take_if(|beast| !season.beasts.contains(beast));
        }
        country.move_rivals(self.day, dice).into_iter().for_each(|event| umpire.note(event));
        let herds = std::iter::from_fn(|| country.admit_a_herd(season, dice));
        for (place, beast) in herds.take(if days_gone == 0 { usize::MAX } else { 1 }) {
            umpire.note(Event::HerdCame { place, beast });
        }
    }

    /// Brings a herd to the pack's own ground, if it has none.
    pub(super) fn call_a_herd(&mut self, umpire: &mut Umpire) {
        let beast = self.draw().pick(&self.season().beasts).copied();
        let ground = &mut self.country.grounds[self.country.here];
        if let (None, Some(beast)) = (ground.herd, beast) {
            ground.herd = Some(beast);
            umpire.note(Event::HerdCame { place: ground.place, beast });
        }
    }

    pub(super) fn change_rivals(&mut self, by: i8, umpire: &mut Umpire) {
        let Some(rivals) = &mut self.country.rivals else { return };
        let wolves = rivals.wolves.saturating_add_signed(by).min(Rivals::MOST);
        if std::mem::replace(&mut rivals.wolves, wolves) != wolves {
            self.country.rivals.take_if(|it| it.wolves < Rivals::FEWEST);
            umpire.note(Event::Rivals { wolves: self.country.rivals.map_or(0, |it| it.wolves) });
        }
    }

    /// Beaten rivals lose some of their number, and the rest go to the farthest ground.
    pub(super) fn rout_rivals(&mut self, umpire: &mut Umpire) {
        self.change_rivals(-Rivals::LOST_IN_A_ROUT, umpire);
        let Country { grounds, here, rivals: Some(rivals) } = &mut self.country else { return };
        rivals.at = (0..grounds.len()).max_by_key(|&at| Country::steps(*here, at)).unwrap_or(0);
        umpire.note(Event::RivalsMoved { place: grounds[rivals.at].place });
    }
}
