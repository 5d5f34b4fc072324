use monster_hunt::engine::model::{Refusal, Stance, Turn};

use crate::table::{ABLE, setup};

#[test]
fn a_commanded_creature_obeys_near_meat_only_on_passing_two_more_dice() {
    let setup = setup("infantry:a@0,39", "dire wolf:wolf@30,10").fieldcraft();
    let start = setup.with("meat: [(at: (20, 14))]").start();
    assert_eq!(start.clone().play("move wolf 16,10", &[1, 1, 4, 4]).at("wolf"), (16, 10));
    assert_eq!(start.clone().play("move wolf 16,10", &[5, 5]).at("wolf"), (16, 10));
    let mut table = start;
    table.play("move wolf 16,10", &[1, 1, 4, 5]);
    assert_eq!((table.at("wolf"), table.figure("wolf").stance), ((21, 13), Stance::Feeding));
    assert_eq!(table.refused("move wolf 16,10"), Refusal::Activated);
}

#[test]
fn feeding_heals_a_die_but_not_past_full() {
    let wolf = |meat| {
        let setup = setup("infantry:a@0,39", "dire wolf:wolf@30,10 hp:10 wounds:4").fieldcraft();
        setup.with(&format!("meat: [(at: ({meat}, 10))]")).start()
    };
    assert_eq!(wolf(32).refused("feed wolf"), Refusal::NoMeat);
    assert_eq!([3, 6].map(|die| wolf(31).play("feed wolf", &[die]).hp("wolf")), [9, 10]);
}

#[test]
fn a_roar_is_checked_on_one_die_at_four_and_comes_once_in_three_turns() {
    let army = "leader:a@10,10; infantry:b@10,11";
    let mut table = setup(army, "tyrannosaurus rex:rex@20,9").fieldcraft().start();
    table.play("roar rex", &[]);
    assert!(table.clone().play("end", &[3]).battle[ABLE].panicking);
    assert!(!table.play("end", &[4]).battle[ABLE].panicking);
    assert_eq!(table.pass().next_turn().refused("roar rex"), Refusal::RoarsAgain(Turn(4)));
    assert!(table.next_turn().allows("roar rex"));
}

#[test]
fn one_that_takes_itself_to_meat_heals_too() {
    let setup = setup("infantry:a@0,39", "dire wolf:wolf@30,10 hp:10 wounds:4").fieldcraft();
    let mut table = setup.with("meat: [(at: (27, 10))]").start();
    assert_eq!(table.play("move wolf 40,10", &[1, 1, 6, 6, 3]).hp("wolf"), 9);
}
