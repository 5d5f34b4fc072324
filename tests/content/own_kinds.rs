//! Authors' own kinds and reaction tables.

use monster_hunt::content::bestiary;
use monster_hunt::engine::dice::Pool;
use monster_hunt::engine::grid::{BaseSize, Inches};
use monster_hunt::engine::model::{
    Attribute, Delivery, Hp, Kind, Response, Scenario, Span, Subclass, Sweep, Test,
};

use crate::{TWO_ANTS, assert_faults, changed, figure, kind, load, with_fields};

/// The battle of two ants, with creatures of another kind in their place.
fn starring(name: &str, fields: &str) -> Scenario {
    load(&changed(&[
        ("giant ant", name),
        ("(13, 1)", "(11, 0)"),
        ("map:", &format!("{fields}, map:")),
    ]))
}

#[track_caller]
fn assert_creature_fault(fields: &str, cause: &str) {
    let kind = format!(r#"creature_kinds: [(name: "slug", like: "giant ant", {fields})]"#);
    assert_faults(&with_fields(&kind), &[cause]);
}

#[test]
fn one_number_of_a_built_in_kind_can_be_changed() {
    let scenario = load(&with_fields(r#"creature_kinds: [(name: "Giant Ant", dv: 5)]"#));
    let expected = Kind { dv: Span(5, 5), ..bestiary().named("giant ant").unwrap().clone() };
    assert_eq!(*kind(&scenario, "giant ant"), expected);
}

#[test]
fn a_monster_has_one_move_and_an_animal_keeps_its_fast_one() {
    for (name, paces) in [("giant ant", (4, 4)), ("dire wolf", (4, 16))] {
        let scenario = starring(name, &format!(r#"creature_kinds: [(name: "{name}", move: 4)]"#));
        assert_eq!((kind(&scenario, name).pace.0, kind(&scenario, name).fast_pace.0), paces);
    }
}

#[test]
fn a_kind_inherits_what_it_does_not_change() {
    let fields = r#"creature_kinds: [(name: "king crab", like: "giant scorpion", size: Large,
        without: ["sting", "poisonous"], attributes: [Armoured],
            attacks: [(name: "Claws", needs: 3)])]"#;
    let scenario = starring("king crab", fields);
    let crab = kind(&scenario, "king crab");
    assert_eq!(
        (crab.base, crab.dv, crab.plural.as_str()),
        (BaseSize::Two, Span(3, 3), "King crabs")
    );
    assert_eq!(crab.attributes, Attribute::Armoured | Attribute::AllAttacks);
    let [claws] = &crab.attacks[..] else { panic!("{:?}", crab.attacks) };
    let strike = Delivery::Strike { needs: 3, range: Inches(1), sweep: Sweep::Turning };
    assert_eq!((claws.delivery, claws.damage), (strike, Pool::d6(2)));
    assert_eq!(figure(&scenario, "crab2").title, "King crab 2");
}

#[test]
fn a_new_creature_needs_little() {
    let fields = r#"creature_kinds: [(name: "slug", subclass: Grazer, move: 2, hp: (3, 9))]"#;
    let scenario = starring("slug", fields);
    let slug = kind(&scenario, "slug");
    assert_eq!(
        (slug.subclass(), slug.hit_points),
        (Some(Subclass::Grazer), Some(Span(Hp(3), Hp(9))))
    );
    assert_eq!(scenario.tables, bestiary().tables);
}

#[test]
fn a_new_unit_brings_what_it_leaves() {
    let kinds = r#"unit_kinds: [
        (name: "grenadier", move: 6, rank: "Gdr", leaves: "porter",
            attacks: [(name: "grenade", shell: (2, 6), damage: "2d6", one_shot: true)]),
        (name: "porter", move: 7),
    ], map:"#;
    let scenario = load(&changed(&[(r#""leader""#, r#""grenadier""#), ("map:", kinds)]));
    assert_eq!(scenario.kind(kind(&scenario, "grenadier").leaves.unwrap()).name, "porter");
    assert!(scenario.figures[0].title.starts_with("Gdr "));
}

#[test]
fn a_table_can_be_changed_for_one_kind() {
    let fields = r#"creature_kinds: [(name: "giant ant", reactions: "timid")],
        reaction_tables: [(name: "timid", like: "lost lands",
            received_fire: [(passed: [0, 1], who: [Stalker], does: Flee)])]"#;
    let scenario = load(&with_fields(fields));
    let table = &scenario.tables[kind(&scenario, "giant ant").nature.unwrap().table.index()];
    let when_shot = |passed| table.ruling(Test::ReceivedFire, passed, Subclass::Stalker).otherwise;
    assert_eq!([0, 1, 2].map(when_shot), [Response::Flee, Response::Flee, Response::Charge]);
    assert_eq!(table.in_sight, bestiary().tables[0].in_sight);
}

#[test]
fn a_faulty_kind_is_reported_with_its_line_and_cause() {
    let bare = with_fields(r#"creature_kinds: [§(name: "slug", move: 2, hp: 5)]"#);
    assert_faults(&bare, &["needs a `subclass`"]);
    assert_creature_fault("attributes: [§Armored]", "did you mean `Armoured`?");
    assert_creature_fault("attributes: [§Telepathic]", "no attribute `Telepathic`; use one of");
    assert_creature_fault("hp: §(30, 15)", "30 to 15 runs backwards");
    assert_creature_fault("hp: §(0, 15)", "`hp` is 0");
    assert_creature_fault("move: §31", "0\" to 30\"");
    assert_creature_fault(r#"counter: §"蟻""#, "one column wide");
    assert_creature_fault(r#"reactions: §"lost land""#, "did you mean `lost lands`?");
    assert_creature_fault(r#"without: [§"bit"]"#, "did you mean `bite`?");
    assert_creature_fault("crew: §2", "not for creatures");
    assert_creature_fault(r#"attacks: [(name: "bite", damage: §"0d6")]"#, "`0d6` cannot be thrown");
    assert_creature_fault(r#"attacks: [(name: "bite", damage: §"six")]"#, "such as `2d6`");
    assert_creature_fault(r#"attacks: [§(name: "bite", needs: 13)]"#, "2 to 12");
    assert_creature_fault(r#"attacks: [§(name: "hiss", damage: "1d6")]"#, "one of `ranges`");
    assert_creature_fault(r#"attacks: [§(name: "bite", shell: (30, 15))]"#, "runs backwards");
    assert_creature_fault(
        r#"attacks: [§(name: "bite", ranges: (9, 6, 12))]"#,
        "cannot get smaller",
    );
    assert_faults(&with_fields(r#"unit_kinds: [(name: "law", leaves: §"tank")]"#), &["no crew"]);
    assert_faults(&with_fields(r#"unit_kinds: [(name: "mortar", seats: §2)]"#), &["has `seats`"]);
    assert_faults(&with_fields(r#"unit_kinds: [(name: "law"), (name: §"LAW")]"#), &["twice"]);
}

#[test]
fn a_table_with_a_hole_or_a_doubled_cell_is_refused() {
    let everyone = "who: [Stalker, Ambusher, Scavenger, Jumbo, Grazer], does: Charge";
    let table = |received_fire: &str| {
        with_fields(&format!(
            r#"reaction_tables: [(name: "rage", in_sight: [(passed: [0, 1, 2], {everyone})],
            received_fire: {received_fire})]"#
        ))
    };
    let stalkers = "(passed: [1], who: [Stalker, Ambusher, Scavenger], does: Hide)";
    assert_faults(
        &table(&format!("§[(passed: [0, 2], {everyone}), {stalkers}]")),
        &["`received_fire` has a hole: no row with `passed` 1 for Jumbo, Grazer"],
    );
    let doubled =
        format!("[(passed: [0, 1, 2], {everyone}), §(passed: [1], who: [Jumbo], does: Halt)]");
    assert_faults(&table(&doubled), &["a Jumbo that passes 1 has a row already"]);
    assert_faults(&table(&format!("[(passed: §[0, 1, 2, 3], {everyone})]")), &["0, 1 or 2 dice"]);
}

#[test]
fn a_one_shot_attack_that_could_never_be_spent_is_refused() {
    let jeep = r#"unit_kinds: [(name: "armed jeep", attacks: §[
        (name: "rocket", needs: 6, range: 9, damage: "3d6", one_shot: true)])]"#;
    assert_faults(&with_fields(jeep), &["with a `crew`"]);
    assert_creature_fault(
        r#"attacks: [§(name: "roll", tramples: true, damage: "1d6", one_shot: true)],
        leaves: "giant ant""#,
        "tramples cannot be `one_shot`",
    );
}

#[test]
fn what_a_passenger_turns_into_must_be_able_to_ride() {
    let kinds = r#"unit_kinds: [(name: "porter", move: 4, bulk: 0),
        (name: "law", leaves: §"porter")]"#;
    assert_faults(&with_fields(kinds), &["move, ride and stand as it does"]);
}

#[test]
fn a_plural_follows_the_rules_of_english() {
    for (name, plural) in [
        ("fisherman", "Fishermen"),
        ("caiman", "Caimans"),
        ("sea wolf", "Sea wolves"),
        ("leech", "Leeches"),
        ("horsefly", "Horseflies"),
        ("monkey", "Monkeys"),
    ] {
        let kinds = format!(r#"creature_kinds: [(name: "{name}", like: "hare")],"#);
        let text =
            TWO_ANTS.replace("giant ant", name).replacen("map:", &format!("{kinds} map:"), 1);
        let scenario = monster_hunt::content::parse("", &text, 1).unwrap();
        assert_eq!(scenario.kinds.iter().find(|it| it.name == name).unwrap().plural, plural);
    }
}
