//! Reading orders, and what they answer.

use serde_json::json;

use crate::*;

const BELL: &str = r#"(kind: "infantry", name: "Bell", at: (2, 6))"#;
const LAW: &str = r#"(kind: "law", name: "Diaz", at: (3, 5))"#;
const JEEP: &str = r#"(kind: "jeep", name: "Betty", at: (2, 7))"#;

fn attackers(answer: &Value) -> Vec<&str> {
    let events = answer["events"].as_array().unwrap().iter();
    events.filter(|it| it["event"] == "attacked").map(|it| it["who"].as_str().unwrap()).collect()
}

#[test]
fn names_and_cells_are_read_however_they_are_typed() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    for order in ["move okafor 4,5", "MOVE Okafor 4, 5", "move  OKAFOR (4 , 5)", "m okafor east 2"]
    {
        let state = table.last(&format!("{order}\nstate"));
        assert_eq!(figure(&state, "Okafor")["at"], json!([4, 5]), "{order}");
    }
    for target in ["Grey Tom", "grey-tom", "\"Grey Tom\" RIFLE", "dire wolf", "greytom with rifle"]
    {
        assert_eq!(table.last(&format!("odds Okafor {target}"))["needs"], 8, "{target}");
    }
}

#[test]
fn a_slip_gets_the_nearest_name() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    assert_says(&table.refusal("move Okafro 3,5"), "did you mean Okafor?");
    assert_says(&table.refusal("attack Okafor GreyTim"), "did you mean Grey Tom?");
    assert_says(&table.refusal("atack Okafor Grey Tom"), "Did you mean attack?");
}

#[test]
fn an_attack_answers_with_its_events_by_name() {
    let answer =
        Table::asleep(&[OKAFOR], &[WOLF]).with("--dice 6,3,4").last("attack Okafor Grey Tom");
    let attacked = json!({
        "event": "attacked", "who": "Okafor", "kind": "infantry", "target": "Grey Tom",
        "roll": [6, 3], "hit": true, "needs": 8, "parts": {"medium": 8},
        "range": 14, "weapon": "rifle",
    });
    let damaged = json!({"event": "damaged", "who": "Grey Tom", "roll": [4], "lost": 4, "hp": 2});
    assert_eq!(answer["events"], json!([attacked, damaged]));
}

#[test]
fn a_refusal_gives_the_sum_and_throws_nothing() {
    let scorpion = r#"(kind: "giant scorpion", name: "Nip", at: (22, 5))"#;
    let table = Table::asleep(&[OKAFOR], &[WOLF, scorpion]).with("--dice 1,2");
    let answers = table.json("attack Okafor Nip\nattack Okafor Grey Tom");
    assert_says(answers[1]["error"].as_str().unwrap(), "Okafor needs 13: long 10, DV 3.");
    assert_eq!(answers[2]["events"][0]["roll"], json!([1, 2]));
}

#[test]
fn one_figure_is_refused_a_cell_that_a_squad_would_head_for() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    let refusal = table.refusal("move Okafor 10,5");
    assert_says(&refusal, "moves 6\", and the way there costs 8\". It can get as far as 8,5.");
    assert_eq!(table.last("move Able 10,5")["ok"], true);
}

#[test]
fn a_volley_stops_at_the_kill_and_holds_the_law_back() {
    let other = r#"(kind: "dire wolf", name: "Far", at: (38, 0))"#;
    let table = |dice| Table::asleep(&[OKAFOR, BELL, LAW], &[WOLF, other]).with(dice);
    assert_eq!(attackers(&table("--dice 6,6,6").last("attack Able Grey Tom")), ["Okafor"]);
    let misses = table("--dice 1,1,1,1,1,1");
    assert_eq!(attackers(&misses.last("attack Able Grey Tom")), ["Okafor", "Bell"]);
    assert_eq!(attackers(&misses.last("attack Able Grey Tom all")), ["Okafor", "Bell", "Diaz"]);
    assert_eq!(attackers(&misses.last("attack Able Grey Tom law")), ["Diaz"]);
}

#[test]
fn riders_board_and_leave() {
    let table = Table::asleep(&[OKAFOR, JEEP], &[WOLF]);
    let answers = table.json("board Okafor Betty\nstate\nmove Betty 5,7\nend\nleave Betty\nstate");
    assert_eq!(figure(&answers[2], "Okafor")["status"], "aboard");
    assert_says(answers[3]["error"].as_str().unwrap(), "loaded or unloaded this turn");
    assert_eq!(figure(&answers[6], "Okafor")["status"], "active");
}

#[test]
fn a_move_is_undone_and_redone_but_a_throw_stands() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]).with("--dice 1,1");
    let answers = table.json("state\nmove Okafor 4,5\nstate\nundo\nstate\nredo\nstate");
    assert_eq!((&answers[1], &answers[3]), (&answers[5], &answers[7]));
    assert_ne!(answers[1], answers[3]);
    assert_says(&table.refusal("attack Okafor Grey Tom\nundo"), "a throw cannot be taken back");
}

#[test]
fn a_side_can_withdraw_or_concede() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    assert_says(&table.refusal("withdraw Okafor"), "only from its edge");
    let state = table.last("move Okafor 0,5\nwithdraw Okafor\nstate");
    assert_eq!(figure(&state, "Okafor")["status"], "gone");
    assert_eq!(table.last("concede")["winner"], "Monsters");
}

#[test]
fn auto_plays_a_built_in_battle_to_its_end() {
    let program = Table::asleep(&[OKAFOR], &[WOLF]);
    let input = "auto\n".repeat(20) + "state";
    let answers =
        objects(&run(program.program("play first-contact --seed 1 --text --json"), input));
    assert_eq!(answers[21]["over"], true);
}
