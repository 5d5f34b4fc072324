//! `legal`, and the codes of refusals.

use serde_json::json;

use super::{OKAFOR, Table, WOLF};

#[test]
fn legal_lists_the_cells_targets_and_orders_that_are_left() {
    // A corridor, in which he can go two cells west and six east.
    let mut map = vec!["W".repeat(40); 12];
    map[5] = ".".repeat(40);
    let table = Table::on(&map, 19, &[OKAFOR], &[WOLF]);
    let answers = table.json("legal Okafor\nlegal Able\nmove Okafor 0,5\nlegal Okafor\n");
    assert_eq!(answers[1]["cells"], json!([0, 1, 3, 4, 5, 6, 7, 8].map(|x| [x, 5])));
    assert_eq!(answers[1]["targets"], json!(["Grey Tom"]));
    assert_eq!(answers[1]["orders"], json!(["move", "attack", "charge"]));
    for field in ["name", "cells", "targets", "orders"] {
        assert_eq!(answers[2]["figures"][0][field], answers[1][field]);
    }
    assert_eq!(answers[4]["cells"], json!([]));
    assert_eq!(answers[4]["orders"][0], "attack");
}

#[test]
fn an_enemy_has_no_legal_orders() {
    let answer = Table::asleep(&[OKAFOR], &[WOLF]).last("legal Grey Tom\n");
    for field in ["cells", "targets", "orders"] {
        assert_eq!(answer[field], json!([]));
    }
}

#[test]
fn each_refusal_has_its_code() {
    let refused = [
        ("dance", "unknown_command"),
        ("", "unknown_command"),
        ("move", "usage"),
        ("move Nobody 3,3", "unknown_name"),
        ("move Okafor 30,5", "too_far"),
        ("move Okafor 2,5", "already_there"),
        ("attack Okafor Okafor", "friend"),
        ("attack Okafor Grey Tom sword", "no_such_attack"),
        ("look 90,90", "off_the_map"),
        ("undo", "no_undo"),
        ("save", "usage"),
    ];
    let lines: String = refused.iter().map(|(line, _)| format!("{line}\n")).collect();
    let answers = Table::asleep(&[OKAFOR], &[WOLF]).json(lines + "concede\nend\n");
    for ((line, code), answer) in refused.iter().zip(&answers[1..]) {
        assert_eq!((&answer["ok"], &answer["code"]), (&json!(false), &json!(code)), "{line}");
    }
    assert_eq!(answers.last().unwrap()["code"], "battle_over");
}

#[test]
fn a_shot_that_needs_twelve_does_not_leave_a_squad_yet_to_act() {
    // At medium range he needs 8 and the DV. He has moved, so the shot is all that is left.
    let hint = |dv: u8| {
        let wolf = format!(r#"(kind: "dire wolf", at: (16, 5), dv: {dv}, facing: West)"#);
        Table::asleep(&[OKAFOR], &[&wolf]).last("move Okafor 3,5\nhint\n")
    };
    assert_eq!(hint(3)["ok"], true);
    assert_eq!(hint(4)["code"], "nobody");
}

#[test]
fn state_has_the_kinds_the_zones_and_the_objectives_as_data() {
    let table = Table::open(
        r#"zones: [(name: "ford", from: (10, 2), to: (12, 4))], sides: [
        (name: "Army", objectives: [Hold(zone: "ford", turns: 2), Destroy(who: ["Tom"])],
            squads: [(name: "Able", at: (2, 5), units: [(kind: "infantry")])]),
        (name: "Monsters", wakes: 9, creatures: [(kind: "dire wolf", name: "Tom", at: (30, 5))])]"#,
    );
    let state = table.last("state");
    let [hold, kill] = [0, 1].map(|place| &state["objectives"][place]);
    assert_eq!(json!([hold["type"], hold["done"], hold["needed"]]), json!(["hold", 0, 2]));
    assert_eq!(json!([hold["zone"]["from"], hold["zone"]["to"]]), json!([[10, 2], [12, 4]]));
    assert_eq!(state["zones"], json!([hold["zone"]]));
    assert_eq!(json!([kill["type"], kill["who"], kill["zone"]]), json!(["destroy", ["Tom"], null]));
    let man =
        state["kinds"].as_array().unwrap().iter().find(|it| it["name"] == "infantry").unwrap();
    let rifle = &man["attacks"][0];
    assert_eq!(
        json!([man["move"], rifle["bands"], rifle["damage"]]),
        json!([6, [6, 16, 24], "1d6"])
    );
}
