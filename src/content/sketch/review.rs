//! What an author is shown of a draft as it changes.

use std::sync::Arc;

use super::Post;
use crate::content::{Bestiary, Checked, Diagnostics, ScenarioFile, Severity};
use crate::engine::model::{Battle, Kind, Scenario};
use crate::engine::view::{Scene, Viewer};

pub struct Review {
    /// Errors first.
    pub flaws: Diagnostics,
    /// Nothing, while there are errors.
    pub playable: Option<Checked>,
    /// Every figure where it would stand, reinforcements too, if they can all be set out.
    pub table: Option<(Arc<Scenario>, Scene)>,
    /// For each figure of `table`, the entry that it comes from.
    pub posts: Vec<Post>,
    /// Those that it can use: the built-in ones and its own.
    pub kinds: Vec<Kind>,
}

impl Review {
    pub fn of(draft: &ScenarioFile) -> Self {
        let mut flaws = Diagnostics::default();
        let playable = draft.check(&mut flaws);
        flaws.0.sort_by_key(|flaw| flaw.severity == Severity::Warning);
        let table = only_figures(draft).check(&mut Diagnostics::default()).map(|checked| {
            let scenario = Arc::new(checked.scenario(0));
            let scene = Scene::of(Battle::new(Arc::clone(&scenario), 0).view(Viewer::Umpire));
            (scenario, scene)
        });
        let posts = draft.groups().flat_map(|group| {
            let entries = draft.entries(group).iter().enumerate();
            entries.flat_map(move |(entry, listed)| {
                (0..listed.count()).map(move |_| Post { group, entry })
            })
        });
        let posts = posts.take(Scenario::MOST_FIGURES).collect();
        let kinds = Bestiary::of(draft, &mut Diagnostics::default()).kinds;
        Self { flaws, playable, table, posts, kinds }
    }
}

/// The draft without whatever could be at fault but for its figures and where they stand.
fn only_figures(draft: &ScenarioFile) -> ScenarioFile {
    let mut bare = ScenarioFile {
        name: "Table".into(),
        players: None,
        turns: None,
        sight: None,
        fog: Some(false),
        ..draft.clone()
    };
    (bare.map, bare.zones) = (draft.ground().rows(), Vec::new());
    bare.sides.retain(|side| side.entries().next().is_some());
    for side in &mut bare.sides {
        (side.objectives, side.deploy, side.wakes) = (Vec::new(), None, None);
        side.squads.iter_mut().for_each(|squad| squad.arrives = None);
        side.creatures
            .iter_mut()
            .for_each(|entry| (entry.arrives, entry.goal, entry.hurry) = (None, None, false));
    }
    bare
}
