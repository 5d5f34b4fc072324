//! Which moments of a run of events the animation holds on.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::model::{Event, Scenario};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Headline, Moment};

/// How long each lasts, at normal speed.
pub(super) const HOLD: Duration = Duration::from_millis(550);
/// The same in a busy phase, which needs the time for its action.
pub(super) const SHORT_HOLD: Duration = Duration::from_millis(260);
const MOST_HOLDS: usize = 3;

/// The greatest moments, by the places of their events. `scene` is the table before the events.
pub(super) fn holds(
    scenario: &Scenario,
    viewer: Viewer,
    scene: &Scene,
    events: &[Event],
) -> FxHashMap<usize, Headline> {
    let (mut scene, mut all) = (scene.clone(), Vec::new());
    for (place, event) in events.iter().enumerate() {
        all.extend(narrate::headline(scenario, viewer, &scene, *event).map(|it| (place, it)));
        scene.apply(event);
    }
    // A pack's charge is one moment, and each death is another.
    let is_death = |it: &Headline| matches!(it.moment, Moment::Death | Moment::Downfall);
    let all = all.into_iter().unique_by(|(place, it)| (it.moment, is_death(it).then_some(*place)));
    all.sorted_by_key(|(_, it)| Reverse(it.moment)).take(MOST_HOLDS).collect()
}
