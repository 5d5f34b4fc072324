//! Chances, worked out by hand.

use serde_json::json;

use crate::*;

#[test]
fn a_shot_gives_its_number_its_chance_and_its_damage() {
    let odds = Table::asleep(&[OKAFOR], &[WOLF]).last("odds Okafor Grey Tom");
    // 15 in 36 throw 8 or more, and then one face in six kills.
    assert_eq!((&odds["needs"], &odds["chance"]), (&json!(8), &json!(0.4167)));
    assert_eq!((&odds["kill"], &odds["damage"][0]), (&json!(0.0694), &json!([0, 0.5833])));
}

#[test]
fn a_volley_counts_every_shot() {
    let bell = r#"(kind: "infantry", name: "Bell", at: (2, 6))"#;
    let odds = Table::asleep(&[OKAFOR, bell], &[WOLF]).last("odds Able Grey Tom");
    assert_eq!(odds["shots"].as_array().unwrap().len(), 2);
    // 1 - (21/36)². One hit kills on a 6; two kill unless they total 5 or less, which is 10 in 36:
    // 2 × 15/36 × 21/36 × 1/6 + (15/36)² × 26/36.
    assert_eq!((&odds["any_hit"], &odds["kill"]), (&json!(0.6597), &json!(0.2064)));
}

#[test]
fn the_reaction_is_forecast_only_for_a_creature_on_instinct() {
    let mammoth = r#"(kind: "mammoth", name: "Manny", at: (17, 5))"#;
    // At REP 4, two dice pass twice in 4 throws of 9, once in 4, and never in 1.
    let output = Table::asleep(&[OKAFOR], &[mammoth]).plain("odds Okafor Manny");
    assert_says(&output, "needs 10 (medium 8, DV 2), 17% to hit.");
    assert_says(&output, "If attacked: 44% charges, 44% carries on, 11% retreats.");
    let commanded = Table::asleep(&[OKAFOR], &[mammoth]).with("--human all");
    assert_eq!(commanded.last("end\nodds Okafor Manny").get("reaction"), None);
}

#[test]
fn a_shell_lands_true_one_time_in_three() {
    let table = Table::asleep(&[r#"(kind: "mortar", name: "Tube", at: (2, 5))"#], &[WOLF]);
    for question in ["odds Tube 16,5", "odds Tube Grey Tom", "odds shell Able 16, 5"] {
        let odds = table.last(question);
        // A stray goes at least 3", so it cannot touch the cell that it was aimed at.
        let found = json!([odds["needs"], odds["chance"], odds["any_enemy"], odds["any_friend"]]);
        assert_eq!(found, json!([5, 0.3333, 0.3333, 0.0]), "{question}");
    }
}

#[test]
fn one_of_two_shells_lands_true_five_times_in_nine() {
    let table = Table::asleep(&[r#"(kind: "mortar", count: 2)"#], &[WOLF]);
    for question in ["odds shell Able 16,5", "odds Able Grey Tom all"] {
        assert_eq!(table.last(question)["any_enemy"], 0.5556, "{question}");
    }
}

#[test]
fn a_jeep_that_rams_home_is_lost() {
    let table = Table::asleep(&[r#"(kind: "jeep", name: "Betty", at: (4, 5))"#], &[WOLF]);
    for question in ["odds ram Betty Grey Tom", "odds Betty Grey Tom ram"] {
        let odds = table.last(question);
        // 33 in 36 throw 4 or more.
        assert_eq!(
            json!([odds["needs"], odds["chance"], odds["wreck"]]),
            json!([4, 0.9167, 0.9167])
        );
    }
}

#[test]
fn a_move_shows_the_shot_from_there_and_moves_nobody() {
    let wolf = r#"(kind: "dire wolf", name: "Tom", at: (14, 5), hp: 6, dv: 0)"#;
    let answers = Table::asleep(&[OKAFOR], &[wolf]).json("state\nodds move Okafor 8,5\nstate");
    assert_eq!(answers[2]["moves"], json!({"Okafor": [8, 5]}));
    assert_says(&answers[2]["text"].to_string(), "From there, on Tom: 1 attack, needing 6.");
    assert_eq!(answers[1], answers[3]);
}
