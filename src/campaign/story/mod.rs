//! Stories: scenes with named people and a choice, which any campaign can tell between its steps.
//!
//! `script` is what an author writes, `chronicle` what a run remembers, `drawing` how the next
//! story is picked and cast, and `telling` how it is played. A campaign gives them their words
//! by being a [`Setting`].

mod chronicle;
mod drawing;
mod faults;
mod script;
mod telling;
mod words;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::chronicle::{Answer, Cast, Chronicle, Event};
pub use self::faults::faults;
pub(super) use self::faults::of_one as faults_of_one;
pub use self::script::Story;
pub use self::telling::Stories;
pub(super) use self::words::{entry, legends};
use super::{AnyCampaign, AnyEvent, Name, Refused, Umpire, Upshot};
use crate::engine::dice::{Dice, Roll};
use crate::narrate::Line;

/// What can be written in a story, and kept in a save.
pub trait Data: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Data for T {}

/// A campaign, as its stories see it. People go by their names.
pub trait Setting: Data + Into<AnyCampaign> {
    /// Something that may be so of the campaign, such as hunger.
    type Fact: Data;
    /// Something that may be so of a person.
    type Quality: Data;
    /// A throw that a person can pass or fail.
    type Test: Data;
    /// Something that happens to them all.
    type Effect: Data;
    /// Something that happens to one of them.
    type Fate: Data;

    fn library(&self) -> &[Story<Self>];

    fn chronicle(&self) -> &Chronicle<Self>;

    fn chronicle_mut(&mut self) -> &mut Chronicle<Self>;

    fn seed(&self) -> u64;

    fn today(&self) -> u32;

    /// Nothing can follow from a story after this day.
    fn last_day(&self) -> Option<u32> {
        None
    }

    /// Whether a story may follow the step that had these events.
    fn has_time_for_a_story(&self, events: &[AnyEvent]) -> bool;

    fn holds(&self, fact: &Self::Fact) -> bool;

    /// Those who can be cast, of the living or else of the dead.
    fn people(&self, living: bool) -> Vec<Name>;

    /// `cast` has the parts that were filled before, for a quality such as being someone's friend.
    fn has_quality(&self, who: &Name, quality: &Self::Quality, cast: &Cast) -> bool;

    /// Whether so few have it that a story which asks for it should seize its chance.
    fn is_rare(_quality: &Self::Quality) -> bool {
        false
    }

    /// A reminder of who someone is, to go under a story in which they have the first part.
    fn introduction(&self, _who: &Name) -> Line {
        Line::default()
    }

    /// Makes the throw, and says whether it passed.
    fn take_test(&self, who: &Name, test: &Self::Test, dice: &mut dyn Dice) -> (Roll, bool);

    /// Refuses an effect that is asked as a price, and that cannot be met in full.
    fn check_cost(&self, cost: &Self::Effect) -> Result<(), Refused>;

    fn apply_effect(&mut self, effect: &Self::Effect, umpire: &mut Umpire);

    /// An earlier fate of the same outcome may have killed them.
    fn apply_fate(&mut self, who: &Name, fate: &Self::Fate, umpire: &mut Umpire);

    /// What a test takes: `11 or more on a d20`.
    fn test_in_words(&self, who: &Name, test: &Self::Test) -> Line;

    /// Nothing if it would make no difference now.
    fn effect_in_words(&self, effect: &Self::Effect) -> Option<Upshot>;

    fn fate_in_words(&self, who: &Name, fate: &Self::Fate) -> Upshot;

    /// What the sergeant thinks it worth now, on any one scale.
    fn worth_of_effect(&self, effect: &Self::Effect) -> f64;

    fn worth_of_fate(&self, who: &Name, fate: &Self::Fate) -> f64;
}

/// The accessors of a [`Setting`] that has the fields `chronicle` and `seed`.
macro_rules! story_fields {
    () => {
        fn chronicle(&self) -> &$crate::campaign::story::Chronicle<Self> {
            &self.chronicle
        }

        fn chronicle_mut(&mut self) -> &mut $crate::campaign::story::Chronicle<Self> {
            &mut self.chronicle
        }

        fn seed(&self) -> u64 {
            self.seed
        }
    };
}
pub(super) use story_fields;
