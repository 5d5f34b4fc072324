//! Fieldcraft's orders, previews and state.

use serde_json::json;

use super::{Table, assert_says, figure};

/// Able in a column at x 2, with grass from 8,0 to 11,2, and a wolf of REP 4 that wakes on turn 2.
/// The wind blows from Able to the wolf.
fn field(gear: &str) -> Table {
    let mut map = vec![".".repeat(40); 12];
    map[..3].iter_mut().for_each(|row| row.replace_range(8..12, ",,,,"));
    let fields = format!(
        r#"fieldcraft: true, wind: East, fog: false, sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), gear: [{gear}], units: [
            (kind: "leader", name: "Reyes", at: (2, 4)),
            (kind: "infantry", name: "Okafor", at: (2, 5)),
            (kind: "law", name: "Ito", at: (2, 6))])]),
        (name: "Monsters", wakes: 2, creatures: [
            (kind: "dire wolf", name: "Tom", at: (20, 5), hp: 6)])]"#
    );
    Table::with_fields(&map, &fields)
}

#[test]
fn bait_is_previewed_with_the_chances_of_the_real_test() {
    let table = field(r#"(kind: "bait"), (kind: "bait")"#);
    // A stalker goes unless both dice are over its REP of 4: 1 - 1/9.
    let odds = table.last("odds use Able bait 7,5\n");
    let reaction = json!({"go_to_meat": 0.8889, "carry_on": 0.1111});
    let test =
        json!({"name": "Tom", "test": "smells_meat", "on_the_way": false, "reaction": reaction});
    assert_eq!((&odds["by"], &odds["tests"]), (&json!(["Okafor"]), &json!([test])));
    assert!(odds["after"]["expected_losses"].is_number());
    let said = table.plain("odds use Able bait 7,5\n");
    assert_says(&said, "Tom will smell it: 89% goes to the meat, 11% carries on.");
    assert_says(&said, "use Able bait 8,5; watch Able 20,5; shout Able");

    let state = table.last("use Able bait 7,5\nstate\n");
    let bait = json!({"name": "bait", "effect": "meat", "at": [7, 5], "turns_left": 2});
    assert_eq!((&state["things"], &state["wind"]), (&json!([bait]), &json!("east")));
    assert_eq!(state["squads"][0]["gear"], json!(["bait"]));
    assert_eq!(table.last("use Able bait 7,5\nattack Able Tom\n")["code"], "squad_busy");
}

#[test]
fn a_throw_that_falls_short_is_refused_and_a_walk_is_offered() {
    let table = field(r#"(kind: "trap")"#);
    assert_says(&table.refusal("use Able trap 7,5\n"), "Add the word walk, and Okafor goes to 6,5");
    let state = table.last("use Able trap 7,5 walk\nstate\n");
    assert_eq!(figure(&state, "Okafor")["at"], json!([6, 5]));
    assert_eq!(state["things"][0]["at"], json!([7, 5]));
    assert_eq!(table.last("use Able trap 30,5 walk\n")["code"], "out_of_range");
    assert_eq!(table.last("use Able bait 3,5\n")["code"], "no_gear");
    assert_says(&table.refusal("use Able cheese 3,5\n"), "They have 1 trap.");
}

#[test]
fn a_flare_shows_in_the_state_and_on_the_map() {
    let table = field(r#"(kind: "flare")"#);
    // Of its block, x 7 is bare, so two columns of three burn.
    let state = table.last("use Able flare 8,1\nstate\n");
    assert_eq!(state["fires"], json!([[8, 0], [8, 1], [8, 2], [9, 0], [9, 1], [9, 2]]));
    let map = table.plain("use Able flare 8,1\nmap\nlook 10,1\n");
    assert_says(&map, ". ,/,&,','. ");
    assert_says(&map, "It catches fire as this turn ends.");
}

#[test]
fn own_men_on_a_fuse_are_named_before_and_after() {
    let table = field(r#"(kind: "dynamite")"#);
    assert_eq!(table.last("odds use Able dynamite 3,3\n")["in_peril"], json!(["Reyes"]));
    assert_says(&table.plain("use Able dynamite 3,3\n"), "The blast will catch Reyes.");
    let stepped_in = table.last("use Able dynamite 6,5\nodds move Okafor 5,5\n");
    assert_eq!(stepped_in["in_peril"], json!(["Okafor"]));
}

#[test]
fn a_squad_watches_without_its_law_unless_asked() {
    let table = field("");
    let watchers = |order: &str| {
        let state = table.last(&format!("{order}\nstate\n"));
        ["Reyes", "Okafor", "Ito"].map(|name| figure(&state, name)["watch"] == "east")
    };
    assert_eq!(watchers("watch Able Tom"), [true, true, false]);
    assert_eq!(watchers("watch Able east all"), [true, true, true]);
    assert_eq!(watchers("watch Ito 20,5"), [false, false, true]);
    assert_eq!(watchers("watch Able Tom\nundo"), [false; 3]);
}

#[test]
fn the_leader_shouts_only_when_nobody_else_can() {
    let table = field("");
    let shouters = table.json("shout Able\nshout Able\nshout Able\n");
    let shouters = shouters[1..].iter().map(|answer| answer["events"][0]["who"].clone());
    assert_eq!(Vec::from_iter(shouters), ["Okafor", "Ito", "Reyes"]);
    assert_says(&table.plain("odds shout Able\n"), "Tom will hear it: 89% charges, 11% halts.");
}

#[test]
fn a_volley_says_that_it_would_break_a_lure() {
    let table = field("");
    assert!(table.last("odds Able Tom\n")["breaks_lure"].is_null());
    let odds = table.last("shout Okafor\nodds Able Tom\n");
    assert!(odds["breaks_lure"].is_number() && odds["breaks_lure"] == odds["reaction"]["charge"]);
}

#[test]
fn legal_lists_the_tricks_and_the_printed_rules_refuse_them() {
    let orders = &field(r#"(kind: "bait"), (kind: "trap")"#).last("legal Okafor\n")["orders"];
    assert_eq!(*orders, json!(["move", "attack", "use", "watch", "shout", "charge"]));
    let printed = Table::asleep(&[super::OKAFOR], &[super::WOLF]);
    assert_eq!(printed.last("shout Able\n")["code"], "not_in_this_battle");
    assert_eq!(printed.last("state\n")["fires"], json!([]));
}

#[test]
fn a_hint_gives_the_commands_for_a_trick_and_they_are_taken() {
    let fields = r#"fieldcraft: true, fog: false, turns: 3, meat: [(at: (10, 5))], sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), gear: [(kind: "dynamite")], units: [
            (kind: "leader"), (kind: "infantry")])]),
        (name: "Monsters", wakes: 2, creatures: [(kind: "dire wolf", count: 5, at: (14, 5))])]"#;
    let table = Table::with_fields(&vec![".".repeat(40); 12], fields);
    assert_says(&table.plain("hint\n"), "where it will be after its move");
    let hint = table.last("hint\n");
    let first = hint["commands"][0].as_str().unwrap();
    assert!(first.starts_with("use Able dynamite"), "{first}");
    assert_eq!(table.last(&format!("{first}\n"))["ok"], true);
}

#[test]
fn intent_warns_of_a_defeat_that_costs_no_life() {
    let fields = r#"fog: false, zones: [(name: "the fold", from: (30, 0), to: (31, 11))], sides: [
        (name: "Army", squads: [(name: "Able", at: (0, 0), units: [(kind: "leader")])]),
        (name: "Wolves", wakes: 2, objectives: [Reach(zone: "the fold")],
            creatures: [(kind: "dire wolf", at: (34, 5))])]"#;
    let mut map = vec![".".repeat(40); 12];
    map.iter_mut().for_each(|row| row.replace_range(5..6, "#"));
    let said = Table::with_fields(&map, fields).plain("intent\n");
    assert_says(&said, "Enemies through: ≈1.0. The battle is lost ≈100%: Wolf gets through.");
}

#[test]
fn a_walk_out_of_close_order_is_warned_of() {
    let table = field(r#"(kind: "bait")"#);
    assert_says(&table.plain("odds use Able bait 13,5 walk\n"), "breaks close order");
    assert!(!table.plain("odds use Able bait 7,5\n").contains("close order:"));
}

#[test]
fn a_preview_names_those_whom_a_hazard_will_catch() {
    // The block round 1,3 takes in Reyes alone. The wolf, 18" off, cannot get there.
    let said = field(r#"(kind: "dynamite")"#).plain("odds use Able dynamite 1,3\n");
    assert_says(&said, "Blast hits Reyes ≈100%.");
}
