//! What an author is shown of a scenario file as it changes.

use std::sync::Arc;

use super::EntryRef;
use crate::content::{Bestiary, Checked, Diagnostics, ScenarioFile, Severity};
use crate::engine::model::{Battle, Kind, Scenario};
use crate::engine::view::{Scene, Viewer};

pub struct Review {
    /// Its errors, and then its warnings.
    pub faults: Diagnostics,
    /// The checked scenario, unless it has errors.
    pub playable: Option<Checked>,
    /// Every figure where it would stand, reinforcements too, if they can all be set out.
    pub table: Option<(Arc<Scenario>, Scene)>,
    /// For each figure of `table`, the entry that it comes from.
    pub entries_of_figures: Vec<EntryRef>,
    /// The kinds that it can use: the built-in ones and its own.
    pub kinds: Vec<Kind>,
}

impl Review {
    pub fn of(spec: &ScenarioFile) -> Self {
        let mut faults = Diagnostics::default();
        let playable = spec.check(&mut faults);
        faults.0.sort_by_key(|fault| fault.severity == Severity::Warning);
        let table = only_figures(spec).check(&mut Diagnostics::default()).map(|checked| {
            let scenario = Arc::new(checked.scenario(0));
            let scene = Scene::of(Battle::new(Arc::clone(&scenario), 0).view(Viewer::Umpire));
            (scenario, scene)
        });
        let entries_of_figures = spec.groups().flat_map(|group| {
            let entries = spec.entries(group).iter().enumerate();
            entries.flat_map(move |(entry, listed)| {
                (0..listed.count()).map(move |_| EntryRef { group, entry })
            })
        });
        let entries_of_figures = entries_of_figures.take(Scenario::MOST_FIGURES).collect();
        let kinds = Bestiary::of(spec, &mut Diagnostics::default()).kinds;
        Self { faults, playable, table, entries_of_figures, kinds }
    }
}

/// The scenario file without whatever could be at fault but for its figures and where they stand.
fn only_figures(spec: &ScenarioFile) -> ScenarioFile {
    let mut bare = ScenarioFile {
        name: "Table".into(),
        players: None,
        turns: None,
        sight: None,
        fog: Some(false),
        fieldcraft: false,
        loadouts: Vec::new(),
        meat: Vec::new(),
        fires: Vec::new(),
        gear_kinds: Vec::new(),
        medals: Vec::new(),
        events: Vec::new(),
        ..spec.clone()
    };
    (bare.map, bare.zones) = (spec.ground().rows(), Vec::new());
    bare.sides.retain(|side| side.entries().next().is_some());
    for side in &mut bare.sides {
        side.must_finish = false;
        (side.objectives, side.deploy, side.wakes) = (Vec::new(), None, None);
        side.squads.iter_mut().for_each(|squad| (squad.arrives, squad.gear) = (None, Vec::new()));
        side.allies.clear();
        (side.herds_mut().into_iter().flatten())
            .for_each(|entry| (entry.arrives, entry.goal, entry.hurry) = (None, None, false));
    }
    bare
}
