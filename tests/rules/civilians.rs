//! Civilians, who move by themselves.

use monster_hunt::ai::{Commander, Level};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::model::{Discard, Ending, ObjectiveId, Refusal, Stance};

use crate::table::*;

const FAR_DEER: &str = "deer:x@58,38";

fn town(army: &str, monsters: &str, civilians: &str) -> Setup {
    let zones = r#"zones: [(name: "gate", from: (0, 9), to: (1, 11))]"#;
    setup(army, monsters).with(zones).list(ARMY, "civilians", civilians)
}

#[test]
fn one_that_nobody_has_found_waits_and_takes_no_orders() {
    let mut table = town("leader:a@16,10", "deer:x@22,10", "civilian:c@20,10").army_to_play();
    assert_eq!(table.refused("move c 19,10"), Refusal::TakesNoOrders);
    table.play("end", &[]);
    assert_eq!((table.at("c"), table.figure("c").stance), ((20, 10), Stance::Calm));
}

#[test]
fn it_runs_from_a_hunter_within_ten_inches() {
    for (hunter, ends_at) in [("dire wolf:x@30,10", (14, 10)), ("dire wolf:x@31,10", (20, 10))] {
        let mut table = town("leader:a@0,0", hunter, "civilian:c@20,10").army_to_play();
        assert_eq!(table.play("end", &[]).at("c"), ends_at);
    }
}

#[test]
fn it_follows_a_squad_that_has_come_within_three_inches() {
    let mut table = town("leader:a@17,10", FAR_DEER, "civilian:c@20,10").army_to_play();
    table.next_turn();
    assert_eq!((table.at("c"), table.figure("c").mind.follows), ((19, 10), Some(ABLE)));
    table.play("move a 11,10", &[]).next_turn();
    assert_eq!(table.at("c"), (13, 10));
}

#[test]
fn a_follower_keeps_to_the_far_side_of_its_squad() {
    let mut table = town("leader:a@20,10", "dire wolf:x@28,10", "civilian:c@21,10").army_to_play();
    assert_eq!(table.play("end", &[]).at("c").0, 18);
}

#[test]
fn it_stops_following_a_squad_in_panic() {
    let mut table = town("leader:a@20,10", "dire wolf:x@28,10", "civilian:c@21,10").army_to_play();
    table.play("end", &[]).play("end", &[1]).play("end", &[]);
    assert_eq!(table.figure("c").mind.follows, None);
}

#[test]
fn one_with_a_goal_shelters_there_and_follows_nobody() {
    let mut table =
        town("leader:a@9,10", FAR_DEER, r#"civilian:c@10,10 goal:"gate""#).army_to_play();
    assert_eq!(table.next_turn().at("c"), (4, 10));
    assert_eq!(table.next_turn().next_turn().at("c"), (1, 10));
    assert_eq!(table.figure("c").stance, Stance::Hiding);
}

#[test]
fn it_runs_into_the_zone_that_it_must_reach() {
    let rescue = town("leader:a@9,10", FAR_DEER, "civilian:c@7,10");
    let mut table =
        rescue.side(ARMY, r#"objectives: [Reach(zone: "gate", who: ["c"])]"#).army_to_play();
    assert_eq!(
        table.play("end", &[]).battle.outcome().unwrap().ending,
        Ending::Achieved(ObjectiveId(0))
    );
}

#[test]
fn it_is_hunted_falls_to_one_hit_and_is_no_loss_to_the_army() {
    let mut table = town("leader:a@0,0", "giant ant:x@25,10", "civilian:c@20,10").start();
    table.play("instinct", &[1, 1, 2, 2]);
    assert!(table.is_dead("c") && table.battle.outcome().is_none());
}

#[test]
fn the_sergeant_fetches_civilians_and_leads_them_out() {
    let rescue =
        town("leader:a@5,10; infantry:b@5,11", FAR_DEER, "civilian:c@22,4; civilian:d@24,16")
            .side(ARMY, r#"objectives: [Reach(zone: "gate", who: ["civilian"])]"#)
            .side(MONSTERS, "wakes: 20");
    let (mut table, mut dice) = (rescue.start(), Seeded::new(1));
    while table.battle.outcome().is_none() {
        Commander::new(Level::Sergeant, 1).play_phase(&mut table.battle, &mut dice, &mut Discard);
    }
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::Achieved(ObjectiveId(0)));
}
