//! Which sides are allied.

use super::objective::side_named;
use crate::content::{Diagnostics, FieldPath, ScenarioFile};
use crate::engine::dice::Audience;
use crate::engine::model::SideId;

/// Each side with all its allies. Naming one on either side is enough, and an ally's ally is an ally.
pub(super) fn read(spec: &ScenarioFile, faults: &mut Diagnostics) -> Vec<Audience> {
    let ids = || SideId::first(spec.sides.len());
    let everyone = ids().fold(Audience::NOBODY, |all, side| all | side.into());
    let mut friends: Vec<_> = ids().map(Audience::from).collect();
    for (own, (place, side)) in FieldPath::TOP.list("sides", &spec.sides).enumerate() {
        for (place, name) in place.list("allies", &side.allies) {
            let found = side_named(spec, name).map(SideId::index);
            match found.map(|ally| (ally, friends[own] | friends[ally])) {
                _ if faults.is_full() => break,
                Err(cause) => faults.error(place, cause),
                Ok((ally, _)) if ally == own => {
                    faults.error(place, "a side cannot be its own ally")
                }
                Ok((_, joined)) if joined == everyone => {
                    faults.error(place, "that makes allies of all the sides, and leaves no enemy");
                }
                Ok((_, joined)) => {
                    friends.iter_mut().filter(|it| it.meets(joined)).for_each(|it| *it = joined);
                }
            }
        }
    }
    friends
}
