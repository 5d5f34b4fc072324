//! The fields of one side, and its objectives.

use super::{Fields, Page, stepped, zone_names};
use crate::content::Draft;
use crate::content::draft::{ObjectiveDraft, SideDraft};
use crate::engine::model::{Scenario, SideId};

const SORTS: [&str; 8] = [
    "none",
    "destroy",
    "protect",
    "hold out",
    "hold a zone",
    "reach a zone",
    "score trophies",
    "most trophies",
];

fn change(draft: &mut Draft, side: SideId, change: impl FnOnce(&mut SideDraft)) {
    draft.sides.get_mut(side.index()).map(change);
}

pub(super) fn lay_out(fields: &mut Fields, draft: &Draft, id: SideId) {
    let Some(side) = draft.sides.get(id.index()) else { return };
    fields.text("Name", &side.name, "What the log and the menus call it.", move |draft, name| {
        change(draft, id, |side| side.name = name)
    });
    for place in 0..=side.objectives.len() {
        objective(fields, draft, id, place);
    }
    let about = "Where it may rearrange its figures before turn 1. Mark zones with the Zones tool.";
    fields.zone(
        "Deploys in",
        (side.deploy.as_deref(), Some("as placed")),
        draft,
        about,
        move |draft, zone| change(draft, id, |side| side.deploy = zone),
    );
    if id.0 > 0 {
        fields.button(
            "Make it first",
            "",
            "The first side is the one that a solo player takes.",
            move |draft| {
                draft.sides[..=id.index()].rotate_right(1);
                Some(Page::Side(SideId(0)))
            },
        );
    }
    fields.button("Remove it", "", "Takes away the side and all its figures.", move |draft| {
        draft.sides.remove(id.index());
        Some(Page::Scenario)
    });
}

/// Its place in [`SORTS`].
const fn sort_of(objective: &ObjectiveDraft) -> usize {
    match objective {
        ObjectiveDraft::Destroy { .. } => 1,
        ObjectiveDraft::Protect { .. } => 2,
        ObjectiveDraft::HoldOut => 3,
        ObjectiveDraft::Hold { .. } => 4,
        ObjectiveDraft::Reach { .. } => 5,
        ObjectiveDraft::Trophies { .. } => 6,
        ObjectiveDraft::MostTrophies => 7,
    }
}

/// An objective of this sort that makes sense for the draft as it stands.
fn first_guess(sort: usize, draft: &Draft, id: SideId) -> Option<ObjectiveDraft> {
    let first_kind = |own: bool| {
        let sides =
            draft.sides.iter().enumerate().filter(|(place, _)| (*place == id.index()) == own);
        sides.flat_map(|(_, side)| side.entries()).map(|entry| entry.kind.clone()).take(1).collect()
    };
    let zone = zone_names(draft).next().unwrap_or_default();
    Some(match sort {
        1 => ObjectiveDraft::Destroy { who: first_kind(false) },
        2 => ObjectiveDraft::Protect { who: first_kind(true) },
        3 => ObjectiveDraft::HoldOut,
        4 => ObjectiveDraft::Hold { zone, turns: 3 },
        5 => ObjectiveDraft::Reach { zone, who: Vec::new(), count: None },
        6 => ObjectiveDraft::Trophies { points: 30 },
        7 => ObjectiveDraft::MostTrophies,
        _ => return None,
    })
}

/// The rows for the objective at this place in the list, or past its end, for adding one.
fn objective(fields: &mut Fields, draft: &Draft, id: SideId, place: usize) {
    use ObjectiveDraft::{Destroy, Hold, Protect, Reach, Trophies};
    let objective = draft.sides[id.index()].objectives.get(place);
    let sort = objective.map_or(0, sort_of);
    let about = "With none, a side wins by beating the others. Any one task is enough to win.";
    fields.choice(
        if place == 0 { "Objective" } else { "Another" },
        SORTS[sort],
        about,
        move |draft, by| {
            let next = first_guess(stepped(sort, by, SORTS.len()), draft, id);
            change(draft, id, |side| {
                _ = side.objectives.splice(place..side.objectives.len().min(place + 1), next)
            });
        },
    );
    let edit = move |draft: &mut Draft, edit: &mut dyn FnMut(&mut ObjectiveDraft)| {
        change(draft, id, |side| side.objectives.iter_mut().skip(place).take(1).for_each(edit))
    };

    if let Some(Hold { zone, .. } | Reach { zone, .. }) = objective {
        fields.zone(
            "  Zone",
            (Some(zone), None),
            draft,
            "Mark more zones with the Zones tool.",
            move |draft, name| {
                edit(draft, &mut |objective| {
                    if let Hold { zone, .. } | Reach { zone, .. } = objective {
                        *zone = name.clone().unwrap_or_default();
                    }
                });
            },
        );
    }
    if let Some(Destroy { who } | Protect { who } | Reach { who, .. }) = objective {
        fields.text(
            "  Who",
            &who.join(", "),
            "Figures, squads, kinds or sides, with commas between them.",
            move |draft, names| {
                edit(draft, &mut |objective| {
                    if let Destroy { who } | Protect { who } | Reach { who, .. } = objective {
                        *who = names
                            .split(',')
                            .map(str::trim)
                            .filter(|name| !name.is_empty())
                            .map(String::from)
                            .collect();
                    }
                });
            },
        );
    }
    let (label, value, most) = match objective {
        Some(Hold { turns, .. }) => ("  Turns running", Some(*turns), Scenario::MOST_TURNS.0),
        Some(Reach { count, .. }) => ("  How many", *count, Scenario::MOST_FIGURES as u16),
        Some(Trophies { points }) => ("  Points", u16::try_from(*points).ok(), u16::MAX),
        _ => return,
    };
    fields.number(
        label,
        (value, "all named, or else one"),
        1..=most,
        "What it takes to win.",
        move |draft, number| {
            edit(draft, &mut |objective| match (objective, number) {
                (Hold { turns, .. }, Some(number)) => *turns = number,
                (Reach { count, .. }, _) => *count = number,
                (Trophies { points }, Some(number)) => *points = number.into(),
                _ => {}
            });
        },
    );
}
