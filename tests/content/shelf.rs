//! The built-in scenarios.

use std::collections::BTreeSet;
use std::mem::discriminant;

use monster_hunt::content::{self, ScenarioFile, bestiary};

#[test]
fn each_loads_without_a_warning_and_all_but_the_reference_have_a_briefing() {
    for id in content::built_in_ids() {
        let (checked, warnings) = content::check(&content::find(&id).unwrap()).unwrap();
        assert!(warnings.0.is_empty(), "{warnings}");
        assert!(id == "reference" || !checked.outline().briefing.is_empty(), "{id}");
    }
}

#[test]
fn between_them_they_use_every_kind_and_objective() {
    let drafts: Vec<ScenarioFile> =
        content::built_in_ids().map(|id| content::find(&id).unwrap().parse().unwrap()).collect();
    let sides = || drafts.iter().flat_map(|draft| &draft.sides);
    let used: BTreeSet<&String> =
        sides().flat_map(|side| side.entries()).map(|entry| &entry.kind).collect();
    for kind in bestiary().kinds.iter().filter(|kind| kind.fights()) {
        assert!(used.contains(&kind.name), "{}", kind.name);
    }
    let objectives: std::collections::HashSet<_> =
        sides().flat_map(|side| &side.objectives).map(discriminant).collect();
    assert_eq!(objectives.len(), 7);
    assert!(
        drafts.len() >= 12 && drafts.iter().filter(|draft| draft.players == Some(2)).count() >= 3
    );
}

#[test]
fn every_file_in_the_scenarios_folder_is_built_in() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let stem = |path: std::path::PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let on_disk: BTreeSet<_> = content::ron_files(&folder)
        .chain(content::ron_files(&folder.join("hunts")))
        .map(stem)
        .collect();
    assert_eq!(on_disk, BTreeSet::from_iter(content::built_in_ids()));
}
