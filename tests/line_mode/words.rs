//! How the log and the situation read.

use monster_hunt::content;
use monster_hunt::engine::model::{FigureId, Hp, Order};
use monster_hunt::narrate::{Story, damage_bands, digest};
use monster_hunt::session::{Seat, Setup};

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
    assert_says(&output, "killed Grey Tom at 14 inches on turn 1, needing 8.");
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
    assert_says(&output, ". (In Sight test)\n");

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
    assert_says(&output, "i1 Infantry of Able: Okafor\n");
}

#[test]
fn damage_falls_into_bands() {
    let spread = [(Hp(0), 0.25), (Hp(3), 0.25), (Hp(5), 0.25), (Hp(12), 0.25)];
    let bands = [("0", 0.25), ("1-5", 0.5), ("11+", 0.25)].map(|(band, it)| (band.to_owned(), it));
    assert_eq!(damage_bands(&spread), bands);
}

#[test]
fn a_friend_under_the_blast_is_told_why() {
    let mortar = r#"(kind: "mortar", name: "Tube", at: (2, 5))"#;
    let bell = r#"(kind: "infantry", name: "Bell", at: (20, 0))"#;
    let table = Table::asleep(&[mortar, bell, THREE_MORE], &[WOLF]).with("--dice 6,6");
    assert_says(&table.plain("shell Tube 20,1"), "Bell is caught in the blast. Bell is down.");
}

#[test]
fn a_squad_is_named_only_when_all_of_it_took_part() {
    let units = [0, 1, 2].map(|y| format!(r#"(kind: "infantry", at: (0, {y}))"#));
    let table = Table::asleep(&[&units[0], &units[1], &units[2], OKAFOR, THREE_MORE], &[WOLF]);
    assert_says(&table.plain("withdraw Able"), "3 of Able leave the table.");
}

#[test]
fn the_digest_and_the_story_sum_a_fight_up() {
    let bell = r#"(kind: "infantry", name: "Bell", at: (2, 6))"#;
    let table = Table::asleep(&[OKAFOR, bell], &[WOLF]);
    let scenario = content::load(table.path("trial.ron").to_str().unwrap(), 7).unwrap();
    let mut game = Seat::new(Setup::new("", scenario, 7).dice([1, 2, 5, 5, 6]));
    let opening = game.scene().clone();
    game.play_on();
    for who in FigureId::first(2) {
        game.submit(Order::Attack { who, target: FigureId(2), with: None }).unwrap();
    }
    let events = game.news();
    let digest = digest(game.scenario(), game.viewer(), &opening, events.iter().copied());
    assert_eq!(digest.to_string(), "Killed: Grey Tom.");

    let story = Story::of(game.scenario(), game.viewer(), &opening, events);
    assert_eq!((&story.strength[0][..], story.strength[1][1]), (&[20, 20][..], 0));
    assert_eq!((story.luck[0].throws, story.luck[0].hits), (2, 1));
    assert!((story.luck[0].expected - 30.0 / 36.0).abs() < 1e-9);
    assert_says(&story.fallen[0].line().to_string(), "Grey Tom, turn 1, by ");
    assert_says(&story.best_shots[0].as_ref().unwrap().who.text, "Bell");
}

#[test]
fn a_volley_ends_with_its_total_unless_it_kills() {
    // All four are at medium range, needing 8.
    let table = |dice| Table::asleep(&[OKAFOR, THREE_MORE], &[WOLF]).with(dice);
    let output = table("--dice 6,3,2,1,1,5,5,1,2,2").plain("attack Able Grey Tom");
    assert_says(&output, "Able's volley: 2 hits in 4 shots, for 3. Grey Tom has 3 left.");
    let output = table("--dice 1,1,1,1,1,1,1,1").plain("attack Able Grey Tom");
    assert_says(&output, "Able's volley: all 4 shots miss.");
    let output = table("--dice 1,1,1,1,6,3,6").plain("attack Able Grey Tom");
    assert_says(&output, "Victory. Every creature is dead or has left the field.");
    assert!(!output.contains("volley"), "{output}");
}

#[test]
fn a_name_may_go_without_its_full_stop() {
    let table = Table::asleep(&[OKAFOR], &[r#"(kind: "tyrannosaurus rex", at: (12, 5))"#]);
    for name in ["T. rex", "t rex", "trex"] {
        assert_eq!(table.last(&format!("odds Okafor {name}"))["needs"], 10, "{name}");
    }
}

#[test]
fn a_hint_changes_nothing_and_gives_commands_that_work() {
    let table = Table::asleep(&[OKAFOR, THREE_MORE], &[WOLF]);
    let answers = table.json("state\nhint\nstate");
    assert_eq!(answers[1], answers[3]);
    let first = answers[2]["commands"][0].as_str().unwrap();
    assert_says(first, " Able ");
    assert_eq!(table.last(first)["ok"], true);
    assert_says(&table.refusal("concede\nhint"), "no order to give");
}
