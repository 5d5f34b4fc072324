//! Fieldcraft's fields, as an author meets them.

use monster_hunt::content::bestiary;
use monster_hunt::engine::grid::{Cell, Direction, Inches};
use monster_hunt::engine::model::{Effect, Response, Scenario, Subclass, Test};

use crate::{assert_faults, changed, faults_of, load, with_fields};

/// The two ants with fieldcraft, these fields, and this gear for Able.
fn hunt(fields: &str, gear: &str) -> String {
    changed(&[
        ("map:", &format!("fieldcraft: true, {fields}\n    map:")),
        ("units:", &format!("gear: [{gear}], units:")),
    ])
}

fn own(gear_kinds: &str) -> String {
    hunt(&format!("gear_kinds: [{gear_kinds}],"), "")
}

fn carried(scenario: &Scenario) -> Vec<&str> {
    let kit = &scenario.fieldcraft.as_ref().unwrap().kit;
    kit.iter().map(|&(_, gear)| scenario.gear(gear).name.as_str()).collect()
}

#[test]
fn meat_and_fires_need_ground_that_suits_them() {
    for (fields, cause) in [
        ("meat: [(at: §(8, 2))],", "a fence, or in a lake, and 8,2 is `#`"),
        ("meat: [(at: §(4, 2))],", "4,2 is `W`"),
        ("meat: [(at: §(14, 0))],", "14,0 is off the map, which is 14x4"),
        ("meat: [(at: (0, 0), turns: §0)],", "`turns` is 0, and the limits are 1 to 255"),
        ("meat: [(turns: 1§)],", "needs `at`"),
        ("fires: [(10, 0), §(9, 0)],", "only grass and woods burn, and 9,0 is `.`"),
        ("fires: [§(10, -1)],", "10,-1 is off the map"),
        ("wind: §Eats,", "there is no direction `Eats`; did you mean `East`?"),
        ("wind: §\"East\",", "a word without quotes"),
    ] {
        assert_faults(&hunt(fields, ""), &[cause]);
    }
}

#[test]
fn a_squads_gear_is_known_and_light() {
    for (gear, cause) in [
        (r#"(kind: §"dinamite")"#, "no kind of gear `dinamite`; did you mean `dynamite`?"),
        (r#"(kind: §"rope")"#, "use one of `bait`, `flare`, `trap`, `dynamite`"),
        (r#"(kind: "bait", count: §0)"#, "`count` is 0, and the limits are 1 to 9"),
        (r#"§"bait""#, "as in `(kind: ...)`"),
    ] {
        assert_faults(&hunt("", gear), &[cause]);
    }
    let loaded = |bait| hunt("", &format!(r#"(kind: "bait", count: {bait}), (kind: "trap")"#));
    assert_faults(&loaded(2), &[]);
    let heavy = loaded(3).replace("gear: [", "gear: §[");
    assert_faults(&heavy, &["that is 4 pieces, and a squad is meant to carry 3 at most"]);
    assert_eq!(carried(&load(&loaded(8))).len(), 9);
    assert_faults(&loaded(9).replace("gear: [", "gear: §["), &["at most 9 pieces"]);
}

#[test]
fn each_field_is_warned_of_without_fieldcraft() {
    let cause = ["does nothing without `fieldcraft: true`"];
    let gear_kinds = r#"gear_kinds: §[(name: "bait", range: 9)]"#;
    for field in ["wind: §East", "meat: §[(at: (0, 0))]", "fires: §[(10, 0)]", gear_kinds] {
        assert_faults(&with_fields(field), &cause);
        assert_eq!(load(&with_fields(field).replace('§', "")).fieldcraft, None);
    }
    assert_faults(&changed(&[("units:", r#"gear: §[(kind: "bait")], units:"#)]), &cause);
}

#[test]
fn a_fault_in_own_gear_has_its_cause_and_place() {
    for (gear, cause) in [
        (r#"§(name: "net")"#, "gear has 1 to 4 `effects`"),
        (r#"(name: "net", like: §"tarp")"#, "did you mean `trap`?"),
        (r#"(name: §" ", like: "trap")"#, "a name cannot be blank"),
        (r#"(name: "bait"), (name: §"Bait")"#, "`Bait` is defined twice"),
        (r#"(name: "bait", range: §41)"#, "`range` is 41\", and the limits are 1\" to 40\""),
        (r#"(name: "bait", effects: [Meat(turns: §0)])"#, "the limits are 1 to 255"),
        (r#"(name: "bait", effects: [§Meet(turns: 1)])"#, "did you mean `Meat`?"),
        (r#"(name: "flare", effects: [Flame(turns: 1§)])"#, "needs `light`"),
        (r#"(name: "flare", effects: [Flame(turns: 1, light: §401)])"#, "0\" to 400\""),
        (r#"(name: "bomb", effects: [Blast(damage: "1d6", noise: §401)])"#, "0\" to 400\""),
        (r#"(name: "trap", effects: [Snare(damage: §"lots")])"#, "dice"),
    ] {
        assert_faults(&own(gear), &[cause]);
    }
}

#[test]
fn no_gear_has_a_name_that_without_would_take_for_something_else() {
    for name in ["watch", "Shout", "ROAR", "feed", "field craft", "bait,flare"] {
        assert_faults(&own(&format!(r#"(name: §"{name}", like: "bait")"#)), &["`--without` uses"]);
    }
}

#[test]
fn names_read_in_any_case_and_in_the_plural() {
    let kinds = r#"wind: north_east, gear_kinds: [(name: "Pine Torch", like: "FLARES")],"#;
    let scenario = load(&hunt(kinds, r#"(kind: "Traps", count: 2), (kind: "pine-torches")"#));
    assert_eq!(carried(&scenario), ["trap", "trap", "Pine Torch"]);
    assert_eq!(scenario.wind(), Some(Direction::NorthEast));
}

#[test]
fn a_built_in_name_changes_that_gear_and_any_other_adds_a_kind() {
    let scenario = load(&own(r#"(name: "Flares", range: 20), (name: "spike", like: "trap"),
        (name: "spikes", effects: [meat(turns: 5)])"#));
    let names: Vec<_> = scenario.gear_kinds().iter().map(|gear| gear.name.as_str()).collect();
    assert_eq!(names, ["bait", "flare", "trap", "dynamite", "spike", "spikes"]);
    let [_, flare, trap, _, spike, spikes] = scenario.gear_kinds() else { unreachable!() };
    assert_eq!((flare.range, &flare.effects), (Inches(20), &bestiary().gear[1].effects));
    assert_eq!((spike.range, &spike.effects), (trap.range, &trap.effects));
    assert_eq!((spikes.range, &spikes.effects[..]), (Inches(1), &[Effect::Meat { turns: 5 }][..]));
}

#[test]
fn gear_sends_no_control_code() {
    let gear = r#"(name: "n\u{1b}e\u{7}t", like: "trap", description: "It\u{9b} holds\u{202e}.")"#;
    let scenario = load(&own(gear));
    let net = scenario.gear_kinds().last().unwrap();
    assert_eq!((net.name.as_str(), net.description.as_str()), ("net", "It holds."));
    let faults = faults_of(hunt("", r#"(kind: "\u{1b}[2J")"#).as_bytes()).to_string();
    assert!(faults.contains("no kind of gear `[2J`"), "{faults}");
}

#[test]
fn a_table_has_the_built_in_rows_of_each_new_test_until_it_changes_them() {
    let all =
        "[(passed: [0, 1, 2], who: [Stalker, Ambusher, Scavenger, Jumbo, Grazer], does: Halt)]";
    let fields = format!(
        r#"creature_kinds: [(name: "ant", reactions: "dull")], reaction_tables: [(name: "dull",
        in_sight: {all}, received_fire: {all},
        hears_noise: [(passed: [2], who: [Stalker], does: BackAway)])],"#
    );
    let (table, usual) = (&load(&hunt(&fields, "")).tables[0], &bestiary().tables[0]);
    assert_eq!((table.meets_fire, table.smells_meat), (usual.meets_fire, usual.smells_meat));
    let heard = |passed| table.ruling(Test::HearsNoise, passed, Subclass::Stalker);
    assert_eq!(heard(2).otherwise, Response::BackAway);
    assert_eq!(heard(1), usual.ruling(Test::HearsNoise, 1, Subclass::Stalker));
    let bad = r#"reaction_tables: [(name: "lost lands",
        smells_meat: [(passed: §[3], who: [Jumbo], does: GoToMeat)])],"#;
    assert_faults(&hunt(bad, ""), &["passes 0, 1 or 2 dice"]);
}

#[test]
fn a_huge_list_is_one_fault() {
    let many = |item: &str, count| format!("§[{}]", format!("{item},").repeat(count));
    let meat = format!("meat: {},", many("(at: (0, 0))", 101));
    assert_faults(&hunt(&meat, ""), &["the limit is 100 pieces of meat"]);
    let fires = format!("fires: {},", many("(10,0)", 256 * 256 + 1));
    assert_faults(&hunt(&fires, ""), &["the limit is 65536 fires"]);
    let effects = many("Meat(turns: 1)", 5_000);
    let kinds = format!(r#"(name: "feast", effects: {effects}), (name: "more", like: "feast")"#);
    assert_faults(&own(&kinds), &["1 to 4 `effects`"]);
    let gear = format!("gear: {}", many(r#"(kind: "bait")"#, 5_000));
    assert_faults(&hunt("", "").replace("gear: []", &gear), &["at most 9 pieces"]);
    let long = "a".repeat(20_001);
    let kinds = format!(r#"(name: "bait", description: §"{long}"), (name: "b", like: "bait")"#);
    assert_faults(&own(&kinds), &["the limit is 20000"]);
}

#[test]
fn meat_and_fires_are_where_they_are_written() {
    let fields = "meat: [(at: (6, 1), turns: 7)], fires: [(11, 1)],";
    let fieldcraft = load(&hunt(fields, "")).fieldcraft.unwrap();
    assert_eq!(fieldcraft.meat, [(Cell::new(6, 1), 7)]);
    assert_eq!(fieldcraft.fires, [Cell::new(11, 1)]);
}

#[test]
fn an_objective_that_a_trick_can_reach_is_not_warned_of() {
    let walled = |fieldcraft: bool, gear: &str, objective: &str| {
        format!(
            r#"Scenario(name: "Wall", fieldcraft: {fieldcraft}, map: ["...#...", "...#..."],
            unit_kinds: [(name: "cook", move: 6)], sides: [
            (name: "Army", objectives: [{objective}],
                squads: [(name: "Able", at: (0, 0), gear: [{gear}], units: [(kind: "cook")])]),
            (name: "Ants", creatures: [(kind: "ant", at: (6, 0))])])"#
        )
    };
    let (reach, kill) = (r#"Reach(zone: "east edge")"#, r#"Destroy(who: ["ant"])"#);
    assert_faults(&walled(true, r#"(kind: "dynamite")"#, reach), &[]);
    assert_faults(&walled(true, r#"(kind: "bait")"#, &format!("§{reach}")), &["and 0 can"]);
    assert_faults(&walled(true, "", kill), &[]);
    assert_faults(&walled(false, "", &format!("§{kill}")), &["nobody on this side has an attack"]);
}
