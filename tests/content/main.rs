//! Scenario files, kinds, maps and the built-in shelf.

use monster_hunt::content;

#[test]
fn every_built_in_scenario_loads_without_a_warning() {
    for id in content::built_in_ids() {
        let (checked, warnings) = content::check(&content::find(&id).unwrap()).unwrap();
        assert!(warnings.0.is_empty(), "{warnings}");
        checked.scenario(1).check_sound().unwrap();
    }
}
