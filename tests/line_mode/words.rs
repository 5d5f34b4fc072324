//! How the log and the situation read.

use monster_hunt::model::Hp;
use monster_hunt::narrate::damage_bands;

use crate::*;

const THREE_MORE: &str = r#"(kind: "infantry", count: 3)"#;

#[test]
fn an_attack_its_damage_and_its_kill_share_a_line() {
    let output =
        Table::asleep(&[OKAFOR], &[WOLF]).with("--dice 6,3,6").plain("attack Okafor Grey Tom");
    let line = "fires at Grey Tom: [6] [3] = 9, needs 8 (medium 8). Hit for [6]. Grey Tom is dead.";
    assert_says(&output, line);
    assert_says(&output, "Victory.");
    // One throw, with 15 chances in 36.
    assert_says(&output, "1 hit in 1 throw, against 0.4 expected");
    assert_says(&output, "killed Grey Tom with a hit for 6 at 14 inches on turn 1, needing 8.");
}

#[test]
fn a_squads_move_is_one_line() {
    let output = Table::asleep(&[OKAFOR, THREE_MORE], &[WOLF]).plain("move Able east 20");
    assert_eq!(output.matches("advance").count(), 1, "{output}");
    assert_says(&output, "Able advances 6 inches east.");
}

#[test]
fn the_situation_gives_range_bearing_threat_and_choices() {
    let output = Table::asleep(&[OKAFOR], &[WOLF]).plain("");
    assert_says(&output, "6 hit points: 14 inches east of Able, at 16,5. It can reach Able.");
    assert_says(
        &output,
        "attack Able Grey Tom: 1 attack, needing 8. Damage 1.5 on average, kill 7%.",
    );
}

#[test]
fn a_reaction_and_a_morale_check_show_their_dice() {
    let wolf = r#"(kind: "dire wolf", name: "Tom", at: (39, 5), rep: 4)"#;
    let output = Table::awake(&[OKAFOR], &[wolf]).with("--dice 2,5").plain("");
    assert_says(&output, "Turn 1, Monsters:\n  Tom sees Able: [2] [5] against REP 4 passes 1. ");

    let near = r#"(kind: "dire wolf", name: "Tom", at: (12, 5))"#;
    let output =
        Table::asleep(&[OKAFOR, THREE_MORE], &[near]).with("--dice 1").plain("move Able 3,3");
    assert_says(
        &output,
        "Turn 1, Morale:\n  Able has a creature near: [1], panics on a 1. It panics!",
    );
}

#[test]
fn a_stray_shell_is_told_die_by_die() {
    let table = Table::asleep(&[r#"(kind: "mortar", name: "Tube", at: (2, 5))"#], &[WOLF]);
    let output = table.with("--dice 2,1,3").plain("shell Tube 16,5");
    assert_says(&output, "Tube shells 16,5: [2], needs 5. Wide.");
    assert_says(&output, "strays [1] long, by [3] + 2 = 5 inches.\n  The shell bursts at 21,5.");
}

#[test]
fn the_map_is_ruled_and_has_a_key() {
    let output = Table::asleep(&[OKAFOR], &[WOLF]).plain("map");
    assert_says(&output, "\n    0         5         10 ");
    assert_says(&output, "\n  5 . . i1. . ");
    assert_says(&output, "i1 infantry of Able: Okafor\n");
}

#[test]
fn damage_falls_into_bands() {
    let spread = [(Hp(0), 0.25), (Hp(3), 0.25), (Hp(5), 0.25), (Hp(12), 0.25)];
    let bands = [("0", 0.25), ("1-5", 0.5), ("11+", 0.25)].map(|(band, it)| (band.to_owned(), it));
    assert_eq!(damage_bands(&spread), bands);
}
