//! The editor's pages for kinds and loadouts, and names that change.

use std::fs;

use monster_hunt::content;
use monster_hunt::engine::model::Size;

use crate::editor::{FILE, editing, on_disk, retype, text_of};
use crate::{Home, TWO_ANTS, assert_shows, snapshot};

#[test]
fn a_creature_is_made_from_another_and_placed() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Kinds").click_on("Add a creature");
    retype(driver.keys("enter"), "crab");
    retype(driver.click_on("Move"), "fast");
    assert_shows(&driver, "number");
    retype(&mut driver, "4");
    retype(driver.click_on("Hit points"), "(7, 9)");
    driver.click_on("Size").keys("left left left").click_on("bite");
    snapshot("editor_kind", &mut driver);
    driver.keys("esc esc esc tab tab space s");
    let scenario = content::load(home.path(FILE).to_str().unwrap(), 1).unwrap();
    let crab = scenario.kind(scenario.figures.last().unwrap().kind);
    assert_eq!((&*crab.name, crab.pace.0, crab.size), ("crab", 4, Size::Large));
    assert_eq!(crab.hit_points.map(|it| (it.0.0, it.1.0)), Some((7, 9)));
    assert_eq!(on_disk(&home, FILE).creature_kinds[0].attacks[0].name, "bite");
}

#[test]
fn all_that_the_list_of_kinds_adds_is_sound() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.resize(120, 40).keys("o").click_on("Kinds");
    for button in ["Add a creature", "Add a creature", "Add a unit"] {
        driver.click_on(button).click_on("Add an attack").keys("esc");
    }
    driver.click_on("Add gear").keys("esc").click_on("Add a reaction table").keys("s");
    let file = on_disk(&home, FILE);
    let lists = [&file.creature_kinds, &file.unit_kinds].map(Vec::len);
    assert_eq!((lists, file.gear_kinds.len(), file.reaction_tables.len()), ([2, 1], 1, 1));
    file.resolve(1).unwrap();
}

#[test]
fn a_loadout_holds_only_what_it_changes() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Loadouts").click_on("Add a loadout").click_on("Squad: Able");
    driver.click_on("Gear: trap").keys("right").click_on("Extra: law");
    snapshot("editor_loadout", &mut driver);
    driver.keys("s");
    let change =
        r#"(name: "Able", gear: [(kind: "trap", count: 2)], extra_units: [(kind: "law")])"#;
    assert!(text_of(&home, FILE).contains(change), "{}", text_of(&home, FILE));
    let checked = content::open(home.path(FILE).to_str().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(checked.loadouts()), ["Standard", "Loadout 2"]);
    driver.keys("left").click_on("Gear: trap").keys("left left left s");
    assert_eq!(on_disk(&home, FILE).loadouts[1].squads, []);
}

const CRABS: &str = r#"// Low tide.
Scenario(
    name: "Crabs",
    include: ["kinds.ron"], // Shared.
    fieldcraft: true,
    creature_kinds: [(name: "king crab", like: "crab", hp: 30, pounds: 900)], // Ours.
    loadouts: [(name: "Nets", squads: [(name: "Able", gear: [(kind: "net")])])],
    medals: [(title: "Supper", feats: [Kill(who: ["king crab"]), Untouched(who: ["Able"])])],
    events: [
        // The tide turns.
        (when: Dies(who: ["king crab"]), to: "Army", then: [GiveGear(squad: "Able", kind: "net"), Win("Army")]),
    ],
    map: ["....................", "...................."],
    sides: [
        (name: "Army", squads: [(name: "Able", at: (10, 1), units: [(kind: "leader", at: (9, 0))])]),
        (name: "Sea", creatures: [(kind: "king crab", at: (19, 0))]),
    ],
)
"#;

#[test]
fn a_new_name_is_followed_everywhere_and_nothing_else_changes() {
    let home = Home::new();
    let kinds = r#"Kinds(creature_kinds: [(name: "crab", like: "giant ant")],
        gear_kinds: [(name: "net", like: "trap")])"#;
    fs::write(home.path("kinds.ron"), kinds).unwrap();
    let mut driver = editing(&home, CRABS);
    retype(driver.keys("i").click_on("Name"), "Dog");
    retype(driver.keys("o").click_on("Side: Army").keys("enter"), "Navy");
    retype(driver.keys("esc").click_on("Kinds").click_on("king crab").keys("enter"), "old crab");
    driver.keys("esc esc").click_on("Loadouts").keys("enter").click_on("Squad: Dog").keys("s");
    let expected = CRABS.replace("Able", "Dog").replace("Army", "Navy").replace("king", "old");
    assert_eq!(text_of(&home, FILE), expected);
}
