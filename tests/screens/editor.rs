use std::fs;

use monster_hunt::content::{self, ScenarioFile, Source};
use monster_hunt::engine::grid::{Cell, Direction, Terrain};
use monster_hunt::engine::model::{Objective, SideId};
use monster_hunt::engine::rules::fieldcraft::meat::MEAL;
use monster_hunt::store::documents::Opened;
use monster_hunt::tui::{Driver, Editor, Input, Title};
use ratatui::layout::Position;

use crate::{Home, TWO_ANTS, assert_shows, snapshot};

pub const FILE: &str = "mine.ron";

/// With the cursor in the middle of the map: at 10,2 for the two ants.
pub fn editing(home: &Home, text: &str) -> Driver {
    fs::write(home.path(FILE), text).unwrap();
    reopened(home)
}

fn reopened(home: &Home) -> Driver {
    home.open(Editor::new(Opened::file(&home.path(FILE)).unwrap()))
}

pub fn on_disk(home: &Home, name: &str) -> ScenarioFile {
    Source::read(&home.path(name), content::MOST_BYTES).unwrap().parse().unwrap()
}

pub fn retype<'d>(driver: &'d mut Driver, text: &str) -> &'d mut Driver {
    driver.keys("ctrl-u").type_text(text).keys("enter")
}

#[test]
fn a_scenario_is_built_from_nothing_then_tested_saved_and_played() {
    let home = Home::new();
    let mut driver = home.open(Title::new());
    driver.click_on("Editor").click_on("A new scenario").keys("p");
    assert_shows(&driver, "cannot be played");

    // The cursor starts at 19,11. A wood, then a squad 10 to the west and a T. rex 10 to the east.
    driver.keys("d right right d home tab space space space space space tab end end space");
    driver.keys("tab home space down right space");
    retype(&mut driver, "ford").keys("o enter");
    retype(&mut driver, "The Ford").keys("down down enter down right right right right esc esc t");
    assert_shows(&driver, "In 200 games: Army ");
    driver.keys("s enter");

    let scenario = content::load(home.path("scenarios/the-ford.ron").to_str().unwrap(), 1).unwrap();
    let ground = [18, 19, 21, 22].map(|x| scenario.map.terrain(Cell::new(x, 11)));
    assert_eq!(ground, [Terrain::Open, Terrain::Woods, Terrain::Woods, Terrain::Open]);
    let kinds: Vec<_> =
        scenario.figures.iter().map(|muster| scenario.kind(muster.kind).name.as_str()).collect();
    assert_eq!(kinds, [&["leader"][..], &["infantry"; 5], &["tyrannosaurus rex"]].concat());
    let objectives = &scenario.side(SideId(0)).objectives[..];
    let [Objective::Hold { zone, turns: 3 }] = objectives else { panic!("{objectives:?}") };
    assert_eq!(zone.area.to, Cell::new(22, 12));
    assert_shows(driver.keys("p enter"), "Turn 1");
}

#[test]
fn its_pages_look_right() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    snapshot("editor", &mut driver);
    snapshot("editor_creatures", driver.keys("tab tab end down"));
    snapshot("editor_herd", driver.keys("i"));
    snapshot("editor_scenario", driver.keys("o"));
    snapshot("editor_side", driver.keys("down down enter down right"));
}

#[test]
fn a_drag_paints_a_whole_line_and_is_one_step_to_undo() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    let start = driver.cursor().unwrap();
    let end = Position::new(start.x + 8, start.y);
    driver.input(Input::Click(start)).input(Input::Drag(end)).input(Input::Release(end)).keys("s");
    assert_eq!(on_disk(&home, FILE).map[2], "......~...TTTTT...#...");
    driver.keys("u s");
    assert_eq!(on_disk(&home, FILE).map[2], "......~...........#...");
    driver.keys("r s");
    assert_eq!(on_disk(&home, FILE).map[2], "......~...TTTTT...#...");
}

#[test]
fn fill_paints_one_patch_of_like_ground() {
    let home = Home::new();
    editing(&home, TWO_ANTS).keys("down down f s");
    assert_eq!(
        on_disk(&home, FILE).map[2..],
        ["......~...........#...", "======================", "......~TTTTT,,,......."]
    );
}

#[test]
fn figures_are_moved_and_removed_and_faults_show_as_they_are_made() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("end down x m left left up space");
    assert_shows(&driver, "1 fault");
    driver.keys("m left space s");
    assert_shows(&driver, "Ready to play");
    let ants = &on_disk(&home, FILE).sides[1].creatures[0];
    assert_eq!((ants.count(), ants.at), (1, Some(Cell::new(17, 2))));
}

#[test]
fn every_built_in_scenario_is_written_back_whole() {
    for id in content::built_in_ids() {
        let draft: ScenarioFile = content::find(&id).unwrap().parse().unwrap();
        let home = Home::new();
        editing(&home, &draft.to_ron()).keys("f u s");
        assert!(on_disk(&home, FILE) == draft, "{id}");
    }
}

const PAINTED: (&str, &str) = ("......~...........#...", "......~...T.......#...");

pub fn text_of(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap()
}

#[test]
fn a_file_is_saved_in_place_with_its_comments_layout_and_encoding() {
    let text = format!("\u{feff}// Mine.\n{TWO_ANTS} /* end */").replace("    ", "\t");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf16];
    for (encode, text) in encodings.into_iter().flat_map(|encode| {
        [text.replace('\n', "\r\n"), text.replacen('\n', "\r\n", 3)].map(|text| (encode, text))
    }) {
        let home = Home::new().with(FILE, encode(&text));
        assert_shows(reopened(&home).keys("space s"), "Saved as");
        assert_eq!(fs::read(home.path(FILE)).unwrap(), encode(&text.replace(PAINTED.0, PAINTED.1)));
    }
}

#[test]
fn save_as_keeps_comments_and_takes_a_name_that_is_free() {
    let (home, text) = (Home::new(), format!("// Mine.\n{TWO_ANTS}"));
    let mut driver = editing(&home, &text);
    assert_shows(retype(driver.keys("space a"), "mine"), "is there already");
    retype(&mut driver, "../a/CON");
    assert_eq!(text_of(&home, FILE), text);
    assert_eq!(text_of(&home, "a-con.ron"), text.replace(PAINTED.0, PAINTED.1));
    assert!(!home.path("mine.ron.draft").exists());
}

#[test]
fn a_draft_never_replaces_a_file_that_has_changed_since() {
    let (home, theirs) = (Home::new(), TWO_ANTS.replace("noon", "dusk"));
    editing(&home, TWO_ANTS).keys("space ctrl-c");
    assert_shows(editing(&home, &theirs).keys("enter s"), "Saved as");
    assert_eq!(text_of(&home, FILE), theirs);

    // It stays outdated however often it is restored.
    reopened(&home).click_on("Restore the unsaved work").keys("left space ctrl-c");
    let mut driver = reopened(&home);
    assert_shows(driver.click_on("Restore the unsaved work").keys("s"), "has changed");
    retype(&mut driver, "older");
    assert_eq!(text_of(&home, FILE), theirs);
    assert_eq!(on_disk(&home, "older.ron").map[2], "......~..TT.......#...");
    assert!(!home.path("mine.ron.draft").exists());
}

#[test]
fn a_draft_follows_each_change_and_only_its_owner_removes_it() {
    let home = Home::new();
    let (mut first, mut second) = (editing(&home, TWO_ANTS), reopened(&home));
    first.keys("space");
    assert_eq!(on_disk(&home, "mine.ron.draft").map[2], PAINTED.1);
    assert!(reopened(&home).keys("esc").is_over(), "a running editor's draft is not offered");
    second.keys("left space");
    assert_eq!(on_disk(&home, "mine.ron.2.draft").map[2], "......~..T........#...");
    second.keys("esc").click_on("Leave without saving");
    assert!(!home.path("mine.ron.2.draft").exists());
    assert_eq!(on_disk(&home, "mine.ron.draft").map[2], PAINTED.1);
    first.keys("u");
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1, "nothing is left beside the file");
}

#[test]
fn a_smaller_map_takes_its_figures_and_zones_with_it() {
    let zones = r#"zones: [(name: "mill", from: (15, 1), to: (19, 4))], map:"#;
    let herds = r#"(20, 3)), (kind: "mammoth", at: (20, 0)), (kind: "hare", at: (21, 2))"#;
    let home = Home::new();
    let mut driver = editing(&home, &TWO_ANTS.replace("map:", zones).replace("(20, 3))", herds));
    retype(driver.keys("o down down down down down enter"), "10x3").keys("esc s");
    assert_shows(driver.keys("up"), "Ready to play");
    let saved = on_disk(&home, FILE);
    assert_eq!((saved.zones[0].from, saved.zones[0].to), (Cell::new(5, 0), Cell::new(9, 2)));
    // The mammoth's base is two cells wide, and the hare gives way to it and to the ants.
    let places: Vec<_> = saved.sides[1].creatures.iter().filter_map(|herd| herd.at).collect();
    assert_eq!(places, [Cell::new(9, 2), Cell::new(8, 0), Cell::new(8, 2)]);
}

#[test]
fn a_file_that_has_changed_since_it_was_opened_is_left_alone() {
    let (home, theirs) = (Home::new(), TWO_ANTS.replace("noon", "dusk"));
    let mut driver = editing(&home, TWO_ANTS);
    fs::write(home.path(FILE), &theirs).unwrap();
    assert_shows(driver.keys("space s"), "has changed");
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), theirs);
}

#[test]
fn leaving_with_unsaved_work_asks() {
    let home = Home::new();
    assert!(editing(&home, TWO_ANTS).keys("space u esc").is_over());
    assert!(!reopened(&home).keys("space esc enter").is_over(), "a stray Enter keeps editing");
    assert!(
        editing(&home, TWO_ANTS).keys("esc").keys("esc").click_on("Leave without saving").is_over()
    );
    assert!(!home.path("mine.ron.draft").exists());
    assert!(reopened(&home).keys("space esc").click_on("Save and leave").is_over());
    assert_eq!(on_disk(&home, FILE).map[2], "......~...T.......#...");
}

#[test]
fn work_that_was_cut_short_is_kept_as_a_draft_and_restored() {
    let home = Home::new();
    assert!(editing(&home, TWO_ANTS).keys("space ctrl-c").is_over());
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), TWO_ANTS);
    let mut driver = reopened(&home);
    assert_shows(&driver, "Unsaved work restored");
    driver.keys("enter s");
    assert_eq!(on_disk(&home, FILE).map[2], "......~...T.......#...");
    assert!(!home.path("mine.ron.draft").exists());
}

#[test]
fn a_new_scenario_says_what_to_do_next_and_is_not_at_fault() {
    let home = Home::new();
    let mut driver = home.open(Title::new());
    driver.click_on("Editor").click_on("A new scenario");
    assert_shows(&driver, "Place some figures for Army and Monsters.");
    assert!(!driver.shows("fault"));
    assert_shows(driver.keys("tab space"), "Place some figures for Monsters.");
}

#[test]
fn a_scenarios_own_kinds_come_first_with_their_numbers() {
    let kinds = r#"creature_kinds: [(name: "moth", subclass: Grazer, move: 3, hp: 6)], map:"#;
    let home = Home::new();
    let mut driver = editing(&home, &TWO_ANTS.replacen("map:", kinds, 1));
    assert_shows(driver.keys("tab tab"), "► Mo moth");
    assert_shows(&driver, "Grazer, REP 4, DV 0, move 3\".");
}

#[test]
fn a_medal_is_added_with_its_feats() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Add a medal").type_text("Gong").keys("enter");
    driver.click_on("Feats").type_text("NoLoss, ByTurn(3").keys("enter");
    assert_shows(&driver, "Expected");
    driver.type_text(")").keys("enter esc s");
    assert!(text_of(&home, FILE).contains(r#"(title: "Gong", feats: [NoLoss, ByTurn(3)])"#));
}

#[test]
fn an_event_is_added_given_its_parts_and_removed() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Events").click_on("Add an event");
    driver.click_on("Another sort").click_on("Dies");
    driver.click_on("Add a condition").click_on("FromTurn");
    driver.click_on("Add an action").click_on("Win").click_on("Something stirs");
    retype(&mut driver, "Shout(3)");
    assert_shows(&driver, "`Shout`");
    retype(&mut driver, "").keys("s");
    let event = r#"(when: Dies(who: ["giant ant"]), if: [FromTurn(3)], then: [Win("Army")])"#;
    assert!(text_of(&home, FILE).contains(event), "{}", text_of(&home, FILE));
    driver.click_on("Remove it").keys("s");
    assert_eq!(on_disk(&home, FILE).events, []);
}

#[test]
fn every_form_that_is_offered_goes_into_the_event() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Events").click_on("Add an event");
    let (mut whens, mut parts) = (Vec::new(), 0);
    for (button, forms) in [("Another sort", 9), ("Add a condition", 8), ("Add an action", 15)] {
        for form in 0..forms {
            driver.click_on(button).keys(&format!("{}enter s", "down ".repeat(form)));
            let event = on_disk(&home, FILE).events.remove(0);
            parts += event.conditions.len() + event.then.len() - 1;
            whens.push(event.when);
            driver.keys(if button == "Another sort" { "home" } else { "u" });
        }
    }
    whens.dedup();
    assert_eq!((whens.len(), parts), (9, 8 + 15));
}

#[test]
fn events_and_compound_objectives_stay_as_they_were_written() {
    let blocks = include_str!("../../docs/events.md").split("```ron\n").skip(1);
    for example in blocks.filter_map(|block| block.split("```").next()) {
        let (home, name) = (Home::new(), example.split('"').nth(1).unwrap());
        let mut driver = editing(&home, example);
        retype(driver.keys("o enter"), "Other").click_on("Side: Army").keys("esc");
        driver.click_on("Events").keys("enter esc esc esc s");
        assert_eq!(text_of(&home, FILE), example.replacen(name, "Other", 1));
    }
}

#[test]
fn a_smaller_map_takes_in_what_events_spawn() {
    let spawn = r#"Spawn(side: "Monsters", creatures: [(kind: "blob", at: (19, 1))])"#;
    let events = format!("events: [(when: Turn(2), then: [{spawn}])], map:");
    let home = Home::new();
    let mut driver = editing(&home, &TWO_ANTS.replace("map:", &events));
    retype(driver.keys("o").click_on("Size"), "15x5").keys("esc s");
    assert!(text_of(&home, FILE).contains(&spawn.replace("19", "14")));
}

#[test]
fn a_smaller_map_takes_in_what_a_loadout_brings() {
    let loadouts = r#"loadouts: [(name: "One"), (name: "Two", squads: [
        (name: "Able", extra_units: [(kind: "law", at: (19, 4))]),
    ])], map:"#;
    let home = Home::new();
    let mut driver = editing(&home, &TWO_ANTS.replace("map:", loadouts));
    retype(driver.keys("o").click_on("Size"), "15x5").keys("esc s");
    assert!(text_of(&home, FILE).contains(r#"(kind: "law", at: (14, 4))"#));
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o down down enter enter");
    assert_shows(retype(&mut driver, "monsters"), "Something else has that name.");
}

/// The cells of the file's fires, and those of its meat with their turns.
fn fires_and_meat(home: &Home) -> (Vec<Cell>, Vec<(Cell, u8)>) {
    let spec = on_disk(home, FILE);
    let meat = spec.meat.iter().map(|meat| (meat.at, meat.turns()));
    (spec.fires.clone(), meat.collect())
}

#[test]
fn fire_and_meat_are_placed_removed_and_kept_on_ground_that_suits_them() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    // Nothing burns at 10,2. The grass is at 12,4 to 14,4.
    driver.click_on("fire").keys("space s");
    assert!(!on_disk(&home, FILE).fieldcraft);
    driver.keys("down down right right f ] up space space s");
    assert_shows(&driver, &format!("Meat for {} turns", MEAL + 1));
    assert!(on_disk(&home, FILE).fieldcraft);
    snapshot("editor_fieldcraft", driver.keys("up"));
    driver.keys("down");
    let (meal, at) = (MEAL + 1, Cell::new);
    assert_eq!(
        fires_and_meat(&home),
        (vec![at(12, 4), at(13, 4), at(14, 4)], vec![(at(12, 3), meal)])
    );

    // A wall on the meat and on one fire.
    driver.keys("[ [ space down space right x s");
    let (fires, meat) = fires_and_meat(&home);
    assert_eq!((fires, meat.len()), (vec![at(14, 4)], 1));
    assert_eq!((meat[0].0.x - 12).abs() + (meat[0].0.y - 3).abs(), 1);

    driver.keys("u u u o").click_on("22x5");
    retype(&mut driver, "13x5").keys("s");
    assert_eq!(fires_and_meat(&home), (vec![at(12, 4)], vec![(at(12, 3), meal)]));
    retype(driver.keys("enter"), "10x5").keys("s");
    assert_eq!(fires_and_meat(&home), (vec![], vec![(at(9, 3), meal)]));
    assert_shows(&driver, "Ready to play");
}

#[test]
fn gear_and_wind_are_set_and_own_gear_is_kept_with_its_comments() {
    let home = Home::new();
    let kinds = "gear_kinds: [\n        // Ours.\n        (name: \"net\", like: \"trap\"),\n    ],";
    let text = TWO_ANTS.replacen("map:", &format!("{kinds}\n    map:"), 1);
    let mut driver = editing(&home, &text.replace("units:", "gear: [(kind: \"Flares\")], units:"));
    // After two kinds of unit, the side, the name, mounted and arrives come the kinds of gear.
    driver.keys("home right i down down down down down down right right down left");
    driver.keys("down down down right o").click_on("Wind").keys("right right s");
    let saved = fs::read_to_string(home.path(FILE)).unwrap();
    assert!(saved.contains(kinds), "{saved}");
    assert_eq!(on_disk(&home, FILE).wind, Some(Direction::East));
    driver.keys("p");
    assert_shows(&driver, "On, with wind to the east");
    assert_shows(&driver, "Able: bait ×2, net");
    assert_shows(driver.keys("enter"), "Able: bait ×2, net");
}

#[test]
fn allies_are_switched_off_and_on() {
    let home = Home::new();
    let mut driver = editing(&home, include_str!("../support/park.ron"));
    driver.keys("o").click_on("Keepers").click_on("Ally: Army").keys("esc esc s");
    assert!(on_disk(&home, FILE).sides.iter().all(|side| side.allies.is_empty()));
    driver.keys("o").click_on("Keepers").click_on("Ally: Army").keys("esc esc s");
    assert_eq!(on_disk(&home, FILE).sides[1].allies, ["Army"]);
}

#[test]
fn a_civilian_is_placed_from_the_end_of_the_armys_list() {
    let home = Home::new();
    editing(&home, TWO_ANTS).keys("tab").click_on("civilian").keys("space s");
    assert_eq!(on_disk(&home, FILE).sides[0].civilians[0].at, Some(Cell::new(10, 2)));
}

#[test]
fn the_lab_warns_of_a_habit_that_wins() {
    let vigil = TWO_ANTS.replace("squads:", "objectives: [HoldOut], squads:");
    let vigil = vigil.replace("map:", "turns: 1, map:").replace("(20, 3)", "(20, 3), asleep: true");
    assert_shows(editing(&Home::new(), &vigil).keys("t"), "Warning: Army wins 100% just by");
}

#[test]
fn snow_is_switched_on_and_off() {
    let home = Home::new();
    let mut driver = editing(&home, TWO_ANTS);
    driver.keys("o").click_on("Snow").keys("s");
    assert!(on_disk(&home, FILE).snow);
    driver.keys("right s");
    assert!(!on_disk(&home, FILE).snow);
}
