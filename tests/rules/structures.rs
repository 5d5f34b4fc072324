//! Generators, nests and the like.

use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Ending, ObjectiveId, Phase, Refusal, Stance};

use crate::table::*;

/// The army's one man is walled off, far from its generator.
fn power_station(monsters: &str) -> Setup {
    let walled = setup("infantry:a@0,0", monsters).ground(Terrain::Rock, (2, 0), (2, 39));
    walled.list(ARMY, "structures", "generator:g@20,20 hp:10")
}

#[test]
fn a_creature_ignores_a_structure_that_it_is_not_sent_against() {
    let mut table = power_station("giant ant:x@22,20").start();
    table.play("instinct", &[]);
    assert_eq!(table.hp("g"), 10);
}

#[test]
fn a_goal_or_an_objective_sends_it_against_one() {
    let by_goal = power_station(r#"giant ant:x@28,20 goal:"g""#);
    let by_side =
        power_station("giant ant:x@28,20").side(MONSTERS, r#"objectives: [Destroy(who: ["g"])]"#);
    for setup in [by_goal, by_side] {
        let mut table = setup.start();
        table.play("instinct", &[2, 2, 3, 4]);
        assert_eq!((table.distance("x", "g"), table.hp("g")), (1, 3));
    }
}

#[test]
fn losing_a_protected_structure_loses_the_battle() {
    let station = power_station(r#"giant ant:x@22,20 goal:"g""#);
    let mut table = station.side(ARMY, r#"objectives: [Protect(who: ["generator"])]"#).start();
    table.play("instinct", &[2, 2, 5, 5]);
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::Failed(ARMY, ObjectiveId(0)));
}

#[test]
fn a_meat_eater_finds_nothing_to_feed_on_in_a_wreck() {
    let mut table = power_station(r#"giant ant:x@22,20 goal:"g""#).start();
    table.play("instinct", &[2, 2, 5, 5]).next_turn().play("instinct", &[]);
    assert!(table.is_dead("g") && table.figure("x").stance != Stance::Feeding);
}

#[test]
fn it_takes_no_orders_and_gives_its_side_no_phase() {
    let table = power_station("giant ant:x@50,30").army_to_play();
    assert_eq!(table.refused("move g 21,21"), Refusal::TakesNoOrders);
    assert_eq!(
        power_station("giant ant:x@50,30").start().battle.phase(),
        Phase::Creatures(MONSTERS)
    );
}

#[test]
fn nothing_walks_over_it_and_poison_does_not_harm_it() {
    let table = power_station("T. rex:x@24,20; giant scorpion:s@19,20").start();
    assert_eq!(table.refused("move x 20,20"), Refusal::Occupied(table.id("g")));
    assert!(table.allows("attack s g claws") && !table.allows("attack s g sting"));
}

#[test]
fn the_blob_envelops_one_that_it_touches() {
    let mut table = power_station(r#"blob:x@26,20 goal:"g""#).start();
    table.play("instinct", &[]).play("end", &[1, 2, 2, 2]);
    assert_eq!(table.hp("g"), 3);
}

#[test]
fn a_lair_is_seen_through_fog_and_keeps_its_side_in_the_battle() {
    let lair =
        setup("infantry:a@5,5; infantry:b@5,6", "hare:x@6,5 hp:1 dv:0").fog().with("sight: 3");
    let mut table = lair.clone().list(MONSTERS, "structures", "nest:n@40,30").army_to_play();
    assert!(table.army_sees("n"));
    assert_eq!(table.play("attack a x", &[6, 6, 1]).battle.outcome(), None);

    let mut table = lair.list(MONSTERS, "structures", "nest:n@6,6 hp:1").army_to_play();
    table.play("attack a x", &[6, 6, 1]).play("attack b n", &[2, 2, 1]);
    assert_eq!(table.winner(), Some(ARMY));
}

#[test]
fn it_does_not_keep_a_beaten_army_in_the_battle() {
    let mut table = setup("infantry:a@5,5", "giant ant:x@6,5")
        .list(ARMY, "structures", "hospital:h@20,20")
        .start();
    assert_eq!(table.play("attack x a", &[6, 6]).winner(), Some(MONSTERS));
}
