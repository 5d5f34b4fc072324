//! Two players, a player on the creatures' side, and real dice.

use serde_json::json;

use crate::*;

#[test]
fn json_has_no_curtain() {
    let answers = Table::awake(&[OKAFOR], &[WOLF]).with("--human all").json("end\nend");
    let sides: Vec<_> =
        answers.iter().map(|answer| json!([answer["turn"], answer["side"]])).collect();
    assert_eq!(sides, [json!([1, "Monsters"]), json!([1, "Army"]), json!([2, "Monsters"])]);
}

#[test]
fn the_curtain_comes_before_the_next_players_news() {
    let table = Table::awake(&[OKAFOR], &[WOLF]).with("--human all");
    let output = table.plain("\nmove Grey Tom 15,5\nend\n\n");
    let (before, after) = output.split_once("Over to Army.").unwrap();
    assert_says(before, "Over to Monsters.");
    assert!(!before.contains("Army to play"));
    assert_says(after, "1 inch west to 15,5.");
    assert_says(after, "Army to play.");
}

#[test]
fn a_herd_takes_one_order_and_the_rest_are_left_to_instinct() {
    let ants = r#"(kind: "giant ant", count: 2, at: (30, 2))"#;
    let table = Table::awake(&[OKAFOR], &[ants, WOLF]).with("--human Monsters");
    let answers = table.json("face ants north-east\nstate\nmove ants west 3\ninstinct");
    assert_eq!(figure(&answers[2], "ant2")["facing"], "north-east");
    let who = |answer: &Value, event: &str| -> Vec<Value> {
        let events = answer["events"].as_array().unwrap().iter();
        events.filter(|it| it["event"] == event).map(|it| it["who"].clone()).collect()
    };
    assert_eq!(who(&answers[3], "moved").len(), 2);
    assert_eq!(who(&answers[4], "reacted"), ["Grey Tom"]);
}

#[test]
fn a_charge_is_a_move_and_an_attack() {
    let table = Table::awake(&[OKAFOR], &[WOLF]).with("--human Monsters --dice 3,3");
    assert_says(&table.refusal("attack Grey Tom Okafor"), "must be in contact");
    let output = table.plain("charge Grey Tom Okafor");
    assert_says(&output, "Okafor: [3] [3] = 6, needs 6. Okafor is down.");
}

#[test]
fn real_dice_are_asked_for_one_throw_at_a_time() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]).with("--dice ask");
    let answers = table.json("attack Okafor Grey Tom\n7 1\nend\nstate\n5 4\n2\nstate");
    assert_eq!(answers[1]["throw"], json!({"dice": "2d6", "for": "to hit"}));
    assert_eq!(
        json!([answers[2]["ok"], answers[3]["ok"], answers[4]["ok"]]),
        json!([false, false, true])
    );
    assert_eq!(answers[5]["throw"], json!({"dice": "1d6", "for": "for damage"}));
    assert_eq!(figure(&answers[7], "Grey Tom")["hp"], 4);
}

#[test]
fn questions_in_the_middle_of_an_order_agree_with_the_log() {
    let bell = r#"(kind: "infantry", name: "Bell", at: (2, 6))"#;
    let table = Table::asleep(&[OKAFOR, bell], &[WOLF]).with("--dice ask");
    let answers = table.json("attack Able Grey Tom\n5 4\n2\nstate\nlook Grey Tom\nundo\nend");
    assert_eq!(figure(&answers[4], "Grey Tom")["hp"], 4);
    let can_attack = |name| &figure(&answers[4], name)["can_attack"];
    assert_eq!(json!([can_attack("Okafor"), can_attack("Bell")]), json!([false, true]));
    assert_says(&answers[5]["text"].to_string(), "4 of 6 hit points");
    assert_says(&answers[6]["error"].to_string(), "waiting for dice cannot be taken back");
    assert_says(&answers[7]["error"].to_string(), "An order is waiting for its dice.");

    // The wolf passes both dice, and has run 13" when its bite is asked for.
    let answers = Table::awake(&[OKAFOR], &[WOLF]).with("--dice ask").json("1 1\nstate");
    assert_eq!(figure(&answers[2], "Grey Tom")["at"], json!([3, 5]));
}

#[cfg(unix)]
#[test]
fn on_a_terminal_only_enter_lifts_the_curtain() {
    use std::io::{Read, Write};

    let table = Table::awake(&[OKAFOR], &[WOLF]);
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_monster-hunt"));
    command.args(["play", "trial.ron", "--human", "all", "--text"]);
    command.cwd(table.home.path());
    command.env("MONSTER_HUNT_HOME", table.home.path());
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut keyboard, mut output) = (pty.master.take_writer().unwrap(), String::new());
    keyboard.write_all(b"sav x\nlog\n\nquit\n").unwrap();
    _ = pty.master.try_clone_reader().unwrap().read_to_string(&mut output);
    child.wait().unwrap();
    let (curtained, _) = output.split_once("Monsters to play").unwrap();
    assert_eq!(curtained.matches("Over to Monsters.").count(), 3, "{output}");
}

#[test]
fn the_last_typed_throw_can_be_corrected_even_if_it_ended_the_battle() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]).with("--dice ask");
    let answers =
        table.json("correct\nattack Okafor Grey Tom\n44\n6\ncorrect 7\ncorrect 2\nstate\ncorrect\nauto\ncorrect 1\n");
    assert_eq!((&answers[1]["code"], &answers[4]["over"]), (&json!("no_undo"), &json!(true)));
    assert_eq!((&answers[5]["code"], &answers[6]["over"]), (&json!("bad_faces"), &json!(false)));
    assert_eq!(crate::figure(&answers[7], "Grey Tom")["hp"], 4);
    assert_eq!(answers[8]["throw"], json!({"dice": "1d6", "for": "for damage"}));
    assert_eq!(answers[10]["code"], "no_undo", "the game's own throw stands");
}

#[test]
fn with_real_dice_the_log_gives_each_figures_cell() {
    let man = |y| format!(r#"(kind: "infantry", name: "M{y}", at: (2, {y}))"#);
    let men = [3, 4, 6, 7].map(man);
    let units: Vec<_> = men.iter().map(String::as_str).chain([OKAFOR]).collect();
    let table = Table::asleep(&units, &[WOLF]).with("--dice ask");
    let output = table.plain("attack Okafor Grey Tom\n11\n");
    assert_says(&output, "Okafor (2,5) fires at Grey Tom (16,5)");
    let answers = table.json("move Able east 4\nstate\n");
    for name in ["M3", "M4", "M6", "M7", "Okafor"] {
        let at = &crate::figure(&answers[2], name)["at"];
        assert_says(&answers[1]["text"].to_string(), &format!("{name} at {},{}", at[0], at[1]));
    }
}
