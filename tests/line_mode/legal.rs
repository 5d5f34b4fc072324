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
