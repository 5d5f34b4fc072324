use monster_hunt::engine::grid::{Direction, Terrain};
use monster_hunt::engine::model::Response::*;
use monster_hunt::engine::model::Test::{InSight, ReceivedFire};
use monster_hunt::engine::model::{Event, Intent, Stance};

use crate::table::{Table, setup};

#[test]
fn a_herd_throws_once_and_all_do_the_same() {
    let mut herd = setup("infantry:a@5,20", "megaloceros:x@25,20 count:3").start();
    assert_eq!(herd.play("instinct", &[6, 6]).reactions(), [(InSight, Flee)]);
    assert_eq!(["x1", "x2", "x3"].map(|name| herd.figure(name).stance), [Stance::Fleeing; 3]);
    let mut pack = setup("infantry:a@5,20", "dire wolf:x@35,20 count:3").start();
    assert_eq!(
        pack.play_then("instinct", &[], 6).reactions().len(),
        3,
        "wolves have no herd response"
    );
}

#[test]
fn one_members_cause_is_enough_and_a_herd_is_one_entry() {
    let mut table =
        setup("machine gun:a@5,20", "giant ant:x@30,20 count:3; giant ant:y@30,35").army_to_play();
    table.play("attack a x3", &[1, 1]).pass().play("instinct", &[1, 1, 6, 6]);
    assert_eq!(table.reactions(), [(ReceivedFire, Charge), (InSight, Halt)]);
    assert_eq!(
        ["x1", "x2", "x3"].map(|name| table.figure(name).mind.intent),
        [Intent::charge(table.id("a")); 3]
    );
}

#[test]
fn a_bluffer_throws_against_rep_just_before_contact() {
    let table = setup("leader:a@10,20", "mammoth:x@20,20").start();
    assert_eq!(table.clone().play("instinct", &[1, 1, 4, 1, 1]).numbers_needed(), [5]);
    let mut bluffed = table.clone();
    bluffed.play("instinct", &[1, 1, 5]);
    assert_eq!((bluffed.distance("a", "x"), bluffed.figure("x").stance), (2, Stance::Retreating));
    assert_eq!(
        bluffed.next_turn().play("instinct", &[]).distance("a", "x"),
        2 + 6,
        "at its normal move"
    );
}

#[test]
fn a_bluffer_does_not_throw_on_the_way_nor_at_a_target_in_panic() {
    let mut table = setup("leader:a@20,20", "mammoth:x@36,20").start();
    table.play("instinct", &[1, 1]).play("end", &[1]).play("end", &[]);
    assert_eq!(table.play("instinct", &[1, 1]).numbers_needed(), [5]);
}

#[test]
fn an_implacable_charger_takes_no_tests_and_fights_what_blocks_it() {
    let mut table = setup("machine gun:a@2,20; infantry:b@30,30", "aurochs:x@30,20").army_to_play();
    table
        .play("attack a x", &[1, 1])
        .pass()
        .play("instinct", &[1, 1])
        .pass()
        .play("attack b x", &[1, 1])
        .pass();
    assert_eq!(table.play_then("instinct", &[], 1).reactions(), []);

    let lane = setup("machine gun:a@2,20; tank:b@12,20", "aurochs:x@25,20").ground(
        Terrain::Rock,
        (0, 19),
        (30, 19),
    );
    let mut table = lane.ground(Terrain::Rock, (0, 22), (30, 22)).army_to_play();
    table.play("attack a x", &[1, 1]).pass().play("instinct", &[1, 1, 1, 1]);
    assert_eq!((table.numbers_needed(), table.distance("x", "b")), (vec![6 + 4], 1));
    let intent = table.figure("x").mind.intent;
    assert!(matches!(intent, Intent::Charge { target, .. } if target == table.id("a")));
}

fn poison_throws(table: &Table) -> Vec<bool> {
    table
        .events()
        .filter_map(|event| {
            if let Event::PoisonThrown { survived, .. } = event { Some(survived) } else { None }
        })
        .collect()
}

#[test]
fn after_the_battle_the_poisoned_live_on_a_die_and_rep_of_nine() {
    let mut table = setup(
        "infantry:a@10,20; infantry:b@10,25; infantry:r@50,2 count:3",
        "megalania:x@11,20; giant ant:y@11,25",
    )
    .start();
    table.play("attack x a", &[6, 6]).play("attack y b", &[6, 6]);
    assert_eq!(poison_throws(table.clone().play("concede", &[5])), [true]);
    assert_eq!(poison_throws(table.clone().play("concede", &[4])), [false]);
}

#[test]
fn a_wounded_animal_throws_for_poison_too() {
    let mut table =
        setup("", "megalania:x@10,20").creatures("Herd", "megaloceros:m@12,20 hp:18").start();
    table.play("attack x m", &[6, 6, 1, 1]);
    assert!(!table.clone().play("concede", &[6]).is_dead("m"), "6 and REP 3");
    assert!(table.play("concede", &[5]).is_dead("m"));
}

#[test]
fn armour_takes_off_a_die_so_a_rifle_only_provokes() {
    let mut table =
        setup("infantry:a@16,20; machine gun:b@16,21", "glyptodon:x@20,20 hp:30").army_to_play();
    assert_eq!(table.play("attack a x", &[6, 6]).hp("x"), 30);
    assert_eq!(table.clone().pass().play_then("instinct", &[], 1).reactions()[0].0, ReceivedFire);
    assert_eq!(table.play("attack b x", &[6, 6, 4]).hp("x"), 26);
}

#[test]
fn an_animal_has_one_less_dv_from_behind_unless_it_has_a_club_tail() {
    let needs = |kind: &str| {
        let table = setup(
            "infantry:front@25,20; infantry:rear@16,20",
            &format!("{kind}:x@20,20 facing:East"),
        )
        .army_to_play();
        [table.needs("front", "x"), table.needs("rear", "x")]
    };
    assert_eq!(["mammoth", "glyptodon", "giant ant"].map(needs), [[8, 7], [9, 9], [8, 8]]);
}

#[test]
fn a_club_tail_strikes_in_any_direction_without_turning() {
    let mut table = setup("infantry:a@19,20", "glyptodon:x@20,20 facing:East").start();
    table.play("attack x a", &[1, 1]);
    assert_eq!((table.numbers_needed(), table.figure("x").facing), (vec![7], Direction::East));
}

#[test]
fn poor_sight_charges_the_nearest_to_its_front_whoever_fired() {
    let mut table = setup("infantry:a@12,20; infantry:b@40,20", "megatherium:x@20,20 facing:East")
        .army_to_play();
    table.play("attack a x", &[1, 1]).pass().play("instinct", &[1, 1]);
    assert_eq!(table.figure("x").mind.intent, Intent::charge(table.id("b")));
}

#[test]
fn with_nobody_to_its_front_poor_sight_turns_about_and_charges_next_time() {
    let mut table = setup("infantry:a@5,20", "megatherium:x@20,20 facing:East").start();
    table.play("instinct", &[1, 1]);
    assert_eq!((table.at("x"), table.figure("x").facing), ((20, 20), Direction::West));
    table.next_turn().play("instinct", &[]);
    assert_eq!((table.distance("x", "a"), table.figure("x").stance), (15 - 6, Stance::Charging));
}

#[test]
fn poor_sight_that_cannot_reach_the_man_ahead_does_not_take_the_one_behind() {
    let mut table =
        setup("infantry:a@50,10 | infantry:b@20,10", "elasmotherium:x@25,10 facing:East").start();
    table.play("instinct", &[1, 1]);
    assert_eq!((table.at("x"), table.numbers_needed()), ((25 + 14, 10), vec![]));
}

#[test]
fn poor_sight_turns_about_when_its_target_has_got_behind_it() {
    let mut table = setup("jeep:a@37,20", "megatherium:x@20,20 facing:East").start();
    table.play("instinct", &[1, 1]).pass().play("move a 32,20", &[]).pass();
    table.play("instinct", &[1, 1]).pass().play("move a 24,20", &[]).pass();
    assert_eq!(table.at("x").0, 30);
    table.play("instinct", &[]);
    assert_eq!((table.at("x").0, table.figure("x").facing), (30, Direction::West));
}
