//! `intent`, and the losses that a preview shows.

use serde_json::{Value, json};

use super::{OKAFOR, Table, WOLF, assert_says};

/// The creatures sleep through turn 1, so their first tests come in the phase that is forecast.
fn waking(creatures: &[&str]) -> Table {
    Table::on(&vec![".".repeat(40); 12], 2, &[OKAFOR], creatures)
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, error: f64) {
    let value = value.as_f64().unwrap();
    assert!((value - expected).abs() <= error, "{value} is not {expected}");
}

/// A wolf has REP 4, so fails both dice once in nine. Its bite needs 6 on two.
const CHARGES: f64 = 8.0 / 9.0;
const BITES: f64 = 26.0 / 36.0;

#[test]
fn a_wolf_within_its_fast_move_charges_eight_times_in_nine() {
    let answer = waking(&[WOLF]).last("intent\n");
    let wolf = &answer["creatures"][0];
    assert_eq!((&wolf["name"], &wolf["commanded"]), (&json!("Grey Tom"), &json!(false)));
    let [charge, halt] = &wolf["outcomes"].as_array().unwrap()[..] else { panic!("{wolf}") };
    assert_eq!((&charge["does"], &charge["target"]), (&json!("charge"), &json!("Okafor")));
    assert_eq!(charge["to"], json!([3, 5]));
    assert_eq!(charge["path"].as_array().unwrap().len(), 13);
    assert_eq!((&halt["does"], &halt["target"]), (&json!("halt"), &Value::Null));
    assert_eq!(halt["to"], json!([16, 5]));
    // A first throw falls each way equally often, so it has no sampling error.
    assert_near(&charge["chance"], CHARGES, 1e-4);
    assert_near(&halt["chance"], 1.0 - CHARGES, 1e-4);
    assert_near(&answer["expected_losses"], CHARGES * BITES, 0.03);
    assert_eq!(answer["at_risk"], json!([{"name": "Okafor", "chance": answer["expected_losses"]}]));
}

#[test]
fn plain_mode_says_it_in_words() {
    let said = waking(&[WOLF]).plain("intent\n");
    assert_says(&said, "If you end now: losses ≈0.6. Most at risk: Okafor ≈6");
    assert_says(&said, "Grey Tom: ≈89% attacks Okafor, ending at 3,5; ≈11% halts.");
    // If he lives he may panic, two inches from the table's edge.
    assert_says(&said, "Also lost, by fleeing: ≈0.");
}

#[test]
fn a_sleeping_wolf_does_nothing() {
    let answer = Table::asleep(&[OKAFOR], &[WOLF]).last("intent\n");
    assert_eq!(answer["expected_losses"], 0.0);
    let only = &answer["creatures"][0]["outcomes"][0];
    assert_eq!((&only["chance"], &only["to"]), (&json!(1.0), &json!([16, 5])));
}

#[test]
fn the_preview_of_a_shot_throws_its_dice_too() {
    let weak = r#"(kind: "dire wolf", name: "Tom", at: (16, 5), hp: 1, dv: 0)"#;
    let answer = waking(&[weak]).last("odds Okafor Tom\n");
    // He needs 8. After a miss it charges on two passes, or else takes In Sight.
    let (kills, charges) = (15.0 / 36.0, 4.0 / 9.0 + 5.0 / 9.0 * CHARGES);
    assert_near(&answer["expected_losses"], CHARGES * BITES, 0.03);
    assert_near(&answer["after"]["expected_losses"], (1.0 - kills) * charges * BITES, 0.04);
    assert_near(&answer["after"]["creatures"][0]["dies"], kills, 1e-4);
}

#[test]
fn the_preview_of_a_move_is_the_intent_once_it_is_made() {
    let table = waking(&[r#"(kind: "dire wolf", at: (17, 5))"#]);
    // From 17 inches it is beyond its fast move of 16, and so hides or halts.
    let answers = table.json("odds move Okafor 0,5\nmove Okafor 0,5\nintent\n");
    assert_near(&answers[1]["expected_losses"], CHARGES * BITES, 0.03);
    assert_eq!(answers[1]["after"]["expected_losses"], 0.0);
    assert_eq!(answers[1]["after"]["creatures"], answers[3]["creatures"]);
    assert_eq!(answers[3]["creatures"][0]["outcomes"][0]["does"], "hide");
}

#[test]
fn a_hidden_creature_changes_nothing() {
    let mut map = vec![".".repeat(40); 12];
    map[8] = "#".repeat(30) + &".".repeat(10);
    let intent = |at: &str| {
        let hidden = format!(r#"(kind: "giant ant", at: ({at}))"#);
        Table::on(&map, 2, &[OKAFOR], &[WOLF, &hidden]).json("intent\nodds Okafor Grey Tom\n")
    };
    let (near, far) = (intent("3, 9"), intent("25, 11"));
    assert_eq!(near[1]["creatures"].as_array().unwrap().len(), 1);
    assert_eq!(near[1..], far[1..]);
}

#[test]
fn it_neither_reads_nor_moves_the_games_dice() {
    let table = waking(&[WOLF]);
    let play = "attack Okafor Grey Tom\nend\n";
    let asked = table.json(format!("intent\nodds Okafor Grey Tom\n{play}"));
    assert_eq!(asked[3..], table.json(play)[1..]);
    assert_eq!(asked[1], table.with("--dice 6,6,6,6,6,6").last("intent\n"));
}

#[test]
fn against_a_commander_it_says_that_it_is_only_what_could_be() {
    let table = waking(&[WOLF]).with("--ai Monsters=sergeant");
    assert_says(&table.plain("intent\n"), "this is only what the enemy could do");
    let answer = table.last("intent\n");
    // It takes no test, so nothing stops it.
    assert_eq!(answer["creatures"][0]["commanded"], true);
    assert_near(&answer["expected_losses"], BITES, 1e-4);
}

#[test]
fn a_player_of_creatures_is_told_what_the_army_could_do() {
    let beside = r#"(kind: "dire wolf", name: "Tom", at: (3, 5), hp: 1, dv: 0)"#;
    let answer = Table::awake(&[OKAFOR], &[beside]).with("--human Monsters").last("intent\n");
    // He holds five times in six, and then needs 4 at point blank.
    assert_near(&answer["expected_losses"], 5.0 / 6.0 * 33.0 / 36.0, 0.04);
    let likeliest = &answer["creatures"][0]["outcomes"][0];
    assert_eq!((&likeliest["does"], &likeliest["target"]), (&json!("attack"), &json!("Tom")));
}

/// Okafor with a trap, and Grey Tom coming on 14" away in this turn.
fn awaiting(fields: &str, turn: u16) -> Table {
    Table::open(&format!(
        r#"{fields}, sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), units: [{OKAFOR}])]),
        (name: "Monsters", creatures: [
            (kind: "dire wolf", name: "Grey Tom", at: (16, 5), hp: 60, arrives: {turn})])]"#
    ))
}

const OPEN_FIELD: &str = "fieldcraft: true, fog: false";

#[test]
fn an_announced_wolf_counts_in_the_turn_before_it_comes() {
    let answer = awaiting(OPEN_FIELD, 2).last("intent\n");
    assert_near(&answer["expected_losses"], CHARGES * BITES, 0.03);
    assert_eq!(answer["creatures"][0]["name"], "Grey Tom");
    assert_eq!(answer["creatures"][0]["commanded"], false);
    assert_eq!(answer["creatures"][0]["outcomes"][0]["to"], json!([3, 5]));

    let later = awaiting(OPEN_FIELD, 3);
    assert_eq!(later.last("intent\n")["expected_losses"], 0.0);
    let arrival = json!({"kind": "dire wolf", "count": 1, "turn": 3, "at": [16, 5]});
    assert_eq!(later.last("state\n")["arrivals"], json!([arrival]));
    assert_says(&later.plain(""), "Coming on turn 3: Grey Tom at 16,5, 14 inches east of Able.");
}

#[test]
fn nothing_is_announced_in_fog_or_by_the_printed_rules() {
    for fields in ["fieldcraft: true", "fog: false"] {
        let table = awaiting(fields, 2);
        assert_eq!(table.last("state\n")["arrivals"], json!([]), "{fields}");
        assert_eq!(table.last("intent\n")["expected_losses"], 0.0, "{fields}");
    }
}
