//! Each day's hunt: a small skirmish with nothing hidden, which the date alone settles.

use super::skirmish::generate;
use crate::content::skirmish::{Mission, Options, Scale};
use crate::session::{Day, Setup};

/// The mission goes round with the days of the week.
pub fn mission(day: Day) -> Mission {
    Mission::ALL[day.weekday() % Mission::ALL.len()]
}

pub fn setup(day: Day) -> Setup {
    let (mission, seed) = (mission(day), day.seed());
    let options = Options {
        scale: Scale::Small,
        mission: Some(mission),
        without_fog: true,
        ..Options::default()
    };
    let mut draft = generate(&options, seed).expect("the issued force is sound").draft;
    draft.medals = mission.medals(draft.turns.unwrap_or_default());
    draft.briefing += &format!("\nThis is the daily hunt of {}.", day.in_full());
    Setup::new(day.source(), draft.resolve(seed).expect("a builder makes sound drafts"), seed)
}
