//! Forces to choose from.

use monster_hunt::content::{self, Checked, MOST_BYTES, Source};
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::Start;

use crate::commands::run;
use crate::{assert_faults, changed, figure, with_fields};

const THREE: &str = r#"fieldcraft: true, loadouts: [
    (name: "As written"),
    (name: "Trappers", squads: [(name: "able", gear: [(kind: "trap", count: 2)])]),
    (name: "Gunners", squads: [
        (name: "Able", gear: [], units: [(kind: "leader")], extra_units: [(kind: "law")]),
    ], creatures: [(name: "pest", kind: "dire wolf")]),
], map:"#;

fn three() -> String {
    let bait = r#"gear: [(kind: "bait")], units:"#;
    changed(&[("units:", bait), ("count: 2, at", r#"name: "pest", count: 2, at"#), ("map:", THREE)])
}

fn checked(text: &str) -> Checked {
    content::check(&Source::decode("test.ron", text.as_bytes(), MOST_BYTES).unwrap()).unwrap().0
}

#[test]
fn each_loadout_changes_only_what_it_lists() {
    let forces = |name| {
        let scenario = checked(&three()).with_loadout(name).unwrap().scenario(1);
        let kit = &scenario.fieldcraft.as_ref().unwrap().kit;
        let gear = kit.iter().map(|&(_, gear)| &*scenario.gear(gear).name);
        let kinds = scenario.figures.iter().map(|it| &*scenario.kind(it.kind).name);
        Vec::from_iter(gear.chain(kinds)).join(", ")
    };
    let written = "leader, infantry, infantry, giant ant, giant ant";
    assert_eq!(forces(None), format!("bait, {written}"));
    assert_eq!(forces(Some("as-written")), format!("bait, {written}"));
    assert_eq!(forces(Some("TRAPPERS")), format!("trap, trap, {written}"));
    assert_eq!(forces(Some("Gunners")), "leader, law, dire wolf");
    let gunners = checked(&three()).with_loadout(Some("gunners")).unwrap().scenario(1);
    assert_eq!(figure(&gunners, "pest").start, Start::At(Cell::new(13, 1)));
}

#[test]
fn a_fault_in_a_loadout_is_shown_where_it_is_written() {
    let loadouts = r#"fieldcraft: true, loadouts: [
        (name: "One", squads: [(name: §"Abel"), (name: "Able", gear: [(kind: §"bate")])]),
        (name: §"one", squads: [(name: "Able", extra_units: [(kind: §"tnak")]), (name: §"Able")]),
        (name: "Three", squads: [(name: "Able", units: §[])], creatures: [§(kind: "giant ant")]),
        (name: §"The longest name of them all"),
    ]"#;
    let causes = [
        "did you mean `Able`?",
        "did you mean `bait`?",
        "two loadouts",
        "did you mean `tank`?",
        "changes `Able` twice",
        "at least one unit",
        "give the `name`",
        "at most 20 letters",
    ];
    assert_faults(&with_fields(loadouts), &causes);
}

#[test]
fn a_fault_elsewhere_names_the_loadout_that_brings_it_unless_all_do() {
    let loadouts = r#"wind: §East, loadouts: [
        (name: "Both"), (name: "Alone", squads: [(name: "Able", units: [(kind: "leader")])]),
    ], map:"#;
    let objective = r#"objectives: [Protect(who: [§"infantry"])], squads:"#;
    let text = changed(&[("squads:", objective), ("map:", loadouts)]);
    assert_faults(&text, &["this does nothing without", "with the loadout `Alone`, "]);
}

#[test]
fn the_command_line_chooses_one_by_name() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("scenarios")).unwrap();
    std::fs::write(home.path().join("scenarios/a.ron"), three()).unwrap();
    for (command, expected, part) in [
        ("simulate scenarios/a.ron --games 1", 0, "Two ants (As written): 1 game"),
        ("simulate scenarios/a.ron --games 1 --loadout gunners", 0, "none --loadout gunners"),
        ("play scenarios/a.ron --text --loadout gunners", 0, "Loadout: Gunners."),
        ("play scenarios/a.ron --text --loadout gunner", 1, "did you mean `Gunners`?"),
        ("play reference --text --loadout gunners", 1, "has no loadouts"),
        ("simulate the-pack --loadout gunners", 1, "--loadout is for a battle"),
        ("list", 0, "loadouts: As written, Trappers, Gunners"),
    ] {
        let (status, said) = run(home.path(), command);
        assert!(status == expected && said.contains(part), "{command}: {status}: {said}");
    }
}
