//! Sides that are friends.

use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Ending, ObjectiveId, Phase, Refusal, SideId};

use crate::table::*;

const RANGERS: SideId = SideId(2);

fn allied(army: &str, rangers: &str, monsters: &str) -> Setup {
    setup(army, monsters).army("Rangers", rangers, &["Dog"]).side(RANGERS, r#"allies: ["army"]"#)
}

#[test]
fn allies_pass_through_each_other_and_cannot_aim_at_each_other() {
    let lane = allied("infantry:a@0,0", "infantry:b@1,0", "deer:x@58,38").ground(
        Terrain::Rock,
        (0, 1),
        (20, 1),
    );
    let table = lane.army_to_play();
    assert_eq!(table.refused("attack a b"), Refusal::Friend);
    assert_eq!(table.refused("move b 2,0"), Refusal::NotItsPhase);
    assert!(table.allows("move a 6,0"));
}

#[test]
fn each_sees_what_the_other_does_and_spots_for_it() {
    let apart = allied("mortar:m@0,5", "infantry:b@15,5", "deer:x@20,5").fog();
    let mut table = apart
        .ground(Terrain::Rock, (10, 0), (10, 39))
        .ground(Terrain::Rock, (16, 8), (30, 8))
        .army_to_play();
    assert!(table.army_sees("b") && table.army_sees("x") && table.allows("shell m 20,5"));
    table.pass().play("move b 17,9", &[]);
    assert!(!table.army_sees("x"));
}

#[test]
fn one_allys_kill_wins_for_both() {
    let mut table =
        allied("infantry:a@0,0", "infantry:b@20,5", "deer:x@21,5 hp:1 dv:0").army_to_play();
    let outcome = table.pass().play("attack b x", &[6, 6, 1]).battle.outcome().unwrap();
    let have_won =
        [ARMY, MONSTERS, RANGERS].map(|side| table.battle.scenario().has_won(side, outcome));
    assert_eq!(have_won, [true, false, true]);
}

#[test]
fn their_armies_are_beaten_together_at_three_quarters_of_all() {
    let ants = "giant ant:x@1,0; giant ant:y@21,5; giant ant:z@21,6";
    let mut table =
        allied("infantry:a@0,0", "infantry:b@20,5; infantry:c@20,6; infantry:d@40,30", ants)
            .start();
    table.play("attack x a", &[6, 6]).play("attack y b", &[6, 6]);
    assert_eq!(table.battle.outcome(), None);
    assert_eq!(table.play("attack z c", &[6, 6]).winner(), Some(MONSTERS));
}

#[test]
fn they_share_objectives() {
    let both = allied("infantry:a@0,0", "infantry:b@56,5; infantry:c@40,5", "giant ant:x@1,0");
    let mut table =
        both.clone().side(ARMY, r#"objectives: [Reach(zone: "east edge")]"#).army_to_play();
    assert_eq!(table.pass().play("move b 59,5", &[]).winner(), Some(ARMY));

    let mut table = both.side(RANGERS, r#"objectives: [Protect(who: ["a"])]"#).start();
    assert_eq!(table.play("attack x a", &[6, 6]).winner(), Some(MONSTERS));
}

#[test]
fn an_ally_in_a_zone_holds_it_and_does_not_contest_it() {
    let both = allied("infantry:a@0,0", "infantry:b@0,5", "deer:x@58,38");
    let mut table =
        both.side(ARMY, r#"objectives: [Hold(zone: "west edge", turns: 1)]"#).army_to_play();
    assert_eq!(table.pass().battle.phase(), Phase::Squads(RANGERS));
    assert_eq!(table.pass().battle.outcome().unwrap().ending, Ending::Achieved(ObjectiveId(0)));
}

#[test]
fn an_ally_neither_springs_a_trap_nor_draws_fire_from_watch() {
    let both = allied("infantry:a@5,5 | infantry:w@5,8", "infantry:b@10,5", "deer:x@58,38");
    let mut table = both.fieldcraft().army_to_play();
    table.play("use a trap 6,5", &[]).play("watch w East", &[]).pass().play("move b 7,6", &[]);
    assert_eq!((table.at("b"), table.battle.view(RANGERS).things().count()), ((7, 6), 1));
}
