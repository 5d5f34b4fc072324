//! What `odds` promises is what the same order then does.

use monster_hunt::engine::dice::Seeded;
use serde_json::json;

use crate::*;

const UNITS: [&str; 6] = [
    r#"(kind: "infantry", count: 3, name: "man")"#,
    r#"(kind: "law", name: "law")"#,
    r#"(kind: "machine gun", name: "mg")"#,
    r#"(kind: "mortar", name: "tube")"#,
    r#"(kind: "armed jeep", name: "jeep", at: (9, 1))"#,
    r#"(kind: "tank", name: "tank", at: (9, 9))"#,
];
const CREATURES: [&str; 4] = [
    r#"(kind: "tyrannosaurus rex", name: "rex", at: (16, 4))"#,
    r#"(kind: "triceratops", name: "trike", at: (13, 9), facing: East)"#,
    r#"(kind: "giant scorpion", name: "scorpion", at: (11, 3))"#,
    r#"(kind: "giant ant", name: "ant", count: 3, at: (13, 6))"#,
];

fn any_order(rng: &mut Seeded, own: &[&str], enemies: &[&str]) -> String {
    let (who, target) = (rng.pick(own).unwrap(), rng.pick(enemies).unwrap());
    match rng.below(8) {
        0 => format!("move {who} {},{}", rng.below(16), rng.below(12)),
        1 => format!("move {who} {target}"),
        2 => format!("attack {who} {target}"),
        3 => format!("attack {who} {target} all"),
        4 | 5 => format!("charge {who} {target}"),
        6 => format!("ram {who} {target}"),
        _ => format!("shell {who} {target}"),
    }
}

/// Returns how many moves and attacks it checked.
fn compare(order: &str, odds: &Value, done: &Value) -> usize {
    let is_on_offer = odds["ok"] == true && !odds["text"].to_string().contains("Not now");
    assert_eq!(done["ok"], is_on_offer, "{order}: {odds} {done}");
    let Some(events) = done["events"].as_array() else { return 0 };
    let named = |name: &'static str| events.iter().filter(move |event| event["event"] == name);
    let moved: Value =
        named("moved").map(|it| (it["who"].as_str().unwrap(), it["to"].clone())).collect();
    assert_eq!(&moved, odds.get("moves").unwrap_or(&json!({})), "{order}");

    let (target, shots) = (order.split(' ').nth(2).unwrap(), odds["shots"].as_array());
    let terms = |it: &Value| json!([it["who"], it["weapon"], it["needs"], it["parts"]]);
    let promised: Vec<_> = shots.into_iter().flatten().map(terms).collect();
    let made: Vec<_> = named("attacked").filter(|it| it["target"] == target).map(terms).collect();
    let is_dead = named("killed").any(|event| event["who"] == target);
    if !order.starts_with("move") {
        assert!(
            made == promised || is_dead && promised.starts_with(&made),
            "{order}: {odds} {done}"
        );
    }
    if order.starts_with("shell") {
        assert!(named("shell_fired").all(|event| event["needs"] == odds["needs"]));
    }
    moved.as_object().unwrap().len() + made.len()
}

#[test]
fn an_order_does_what_its_odds_promised() {
    let (army, beasts) = (
        ["Able", "Able", "man1", "law", "mg", "tube", "jeep", "tank"],
        ["rex", "trike", "scorpion", "ants", "ant2"],
    );
    let (mut rng, mut checked) = (Seeded::new(1), 0);
    for game in 0..24 {
        let (side, own, enemies) = match game % 2 {
            0 => ("Army", &army[..], &["rex", "trike", "scorpion", "ant1"][..]),
            _ => ("Monsters", &beasts[..], &army[2..]),
        };
        let table = if side == "Army" { Table::asleep } else { Table::awake };
        let orders: Vec<_> = (0..12).map(|_| any_order(&mut rng, own, enemies)).collect();
        let script = orders.iter().map(|order| format!("odds {order}\n{order}\n"));
        let table = table(&UNITS, &CREATURES).with(&format!("--human {side} --dice 6,6"));
        let answers = table.json(script.collect::<String>());
        for (order, pair) in orders.iter().zip(answers[1..].chunks(2)) {
            checked += compare(order, &pair[0], &pair[1]);
        }
    }
    assert!(checked > 150, "only {checked} moves and attacks were tried");
}

#[test]
fn a_squads_ram_sends_the_one_vehicle_whose_odds_were_given() {
    let jeeps = [
        r#"(kind: "jeep", name: "Betty", at: (6, 2))"#,
        r#"(kind: "jeep", name: "Dora", at: (6, 7))"#,
    ];
    let table = Table::asleep(&jeeps, &[WOLF]).with("--dice 6,1,1");
    let answers = table.json("odds ram Able Grey Tom\nram Able Grey Tom\nstate");
    assert_eq!(answers[1]["who"], "Betty");
    let can_attack = |name| &figure(&answers[3], name)["can_attack"];
    assert_eq!(json!([can_attack("Betty"), can_attack("Dora")]), json!([false, true]));
}

#[test]
fn odds_with_too_many_ways_to_count_are_sampled_and_say_so() {
    let table = Table::asleep(&[r#"(kind: "infantry", count: 24)"#], &[]);
    let scenario = r#"Scenario(name: "Big dice", map: ["..........", "..........", "..........", ".........."],
        unit_kinds: [(name: "infantry", attacks: [(name: "rifle", ranges: (20, 30, 40), damage: "10d100")])],
        sides: [(name: "Army", squads: [(name: "Able", at: (1, 1), units: [(kind: "infantry", count: 24)])]),
            (name: "Wild", wakes: 9, creatures: [(kind: "hare", at: (9, 1), hp: 60000, dv: 0)])])"#;
    std::fs::write(table.path("trial.ron"), scenario).unwrap();
    let odds = table.with("--dice 6").last("odds Able hare");
    assert_eq!(odds["sampled"], true);
    assert_says(&odds["text"].to_string(), "Kill ≈0%.");
    // 24 shots hit 26 times in 36, for 505 each.
    let mean = odds["mean_damage"].as_f64().unwrap();
    assert!((mean - 24.0 * 26.0 / 36.0 * 505.0).abs() < 100.0, "{mean}");
}

#[test]
fn a_name_may_begin_with_a_command_or_have_its_accent_typed_apart() {
    let men = [
        r#"(kind: "infantry", name: "A Man", at: (2, 5))"#,
        "(kind: \"infantry\", name: \"Ren\u{e9}\", at: (2, 6))",
        "(kind: \"infantry\", name: \"Zoe\u{308}\", at: (2, 4))",
    ];
    let table = Table::asleep(&men, &[WOLF]);
    for who in ["A Man", "attack A Man", "Rene\u{301}", "Zo\u{eb}"] {
        assert_eq!(table.last(&format!("odds {who} Grey Tom"))["needs"], 8, "{who}");
    }
}
