use monster_hunt::engine::model::{Hazard, Response, Stance, Test};

use crate::table::{Table, setup};

const TO_MEAT: (Test, Response) = (Test::SmellsMeat, Response::GoToMeat);

/// Bait at 16,10, between a rifleman and a T. rex (REP 5, DV 2) that is 5" from it.
fn baited_rex() -> Table {
    let setup = setup("infantry:a@10,10 | infantry:b@10,12", "tyrannosaurus rex:rex@21,9");
    let mut table = setup.fieldcraft().army_to_play();
    table.play("use a bait 16,10", &[]);
    table
}

#[test]
fn a_meal_lasts_two_turns_and_puts_the_eater_off_its_guard() {
    let mut table = baited_rex();
    table.pass().play("instinct", &[5, 6]);
    assert_eq!((table.reactions(), table.at("rex")), (vec![TO_MEAT], (17, 9)));
    // Medium range, and no DV.
    assert_eq!(table.pass().needs("a", "rex"), 8);
    table.pass().play("instinct", &[]);
    assert_eq!(table.figure("rex").stance, Stance::Feeding);
    assert!(table.pass().things().is_empty());
    table.play("use b bait 15,12", &[]).pass().play_then("instinct", &[], 1);
    assert_eq!(table.reactions(), [(Test::InSight, Response::Charge)]);
}

#[test]
fn a_shot_that_makes_it_charge_breaks_the_lure() {
    let mut table = baited_rex();
    table.play("attack b rex", &[1, 1]).pass();
    assert_eq!(table.clone().play("instinct", &[5, 6, 1, 1]).reactions()[1], TO_MEAT);
    table.play("instinct", &[5, 5]);
    assert_eq!(table.reactions(), [(Test::ReceivedFire, Response::Charge)]);
    assert_eq!(table.figure("rex").stance, Stance::Charging);
}

#[test]
fn a_pack_throws_once_and_smells_meat_in_mid_charge_only_if_it_is_nearer() {
    let wolves = || setup("infantry:a@10,10", "dire wolf:wolf@25,10 count:2").fieldcraft();
    let mut table = wolves().army_to_play();
    table.play("use a bait 16,10", &[]).pass().play_then("instinct", &[], 1);
    assert_eq!(table.reactions().iter().filter(|&&it| it == TO_MEAT).count(), 1);
    assert!(["wolf1", "wolf2"].iter().all(|it| table.figure(it).stance == Stance::Feeding));

    let mut table = wolves().army_to_play();
    table.play("use a bait 7,10", &[]).pass().play_then("instinct", &[], 1);
    assert!(!table.reactions().contains(&TO_MEAT));
}

#[test]
fn scent_carries_twenty_inches_downwind() {
    for (wolf, wind, smells) in [(36, "East", true), (37, "East", false), (36, "West", false)] {
        let setup = setup("infantry:a@0,39", &format!("dire wolf:wolf@{wolf},10")).fieldcraft();
        let table = setup.with(&format!("wind: {wind}, meat: [(at: (16, 10))]")).start();
        assert_eq!(table.umpire().lure(table.id("wolf"), Test::SmellsMeat).is_some(), smells);
    }
}

#[test]
fn different_kinds_fight_for_meat() {
    let beasts = "tyrannosaurus rex:rex@21,9 hp:50; dire wolf:wolf@13,10";
    let setup = setup("infantry:a@0,39", beasts).fieldcraft().with("meat: [(at: (16, 10))]");
    let mut table = setup.start();
    // The rex's test, and its bite at 4 + DV 1, which kills: the wolf is 3" from the meat.
    table.play("instinct", &[1, 1, 2, 3, 6, 6, 6, 6]);
    assert!(table.is_dead("wolf"));
}

#[test]
fn one_that_shares_meat_is_not_fought_by_its_own_side() {
    let pup = r#"creature_kinds: [(name: "pup", like: "dire wolf", attributes: [SharesMeat])]"#;
    let setup = setup("infantry:a@0,39", "tyrannosaurus rex:rex@21,9 hp:50; pup:wolf@13,10");
    let mut table = setup.fieldcraft().with("meat: [(at: (16, 10))]").with(pup).start();
    table.play("instinct", &[1, 1, 1, 1]);
    assert_eq!(table.figure("rex").stance, Stance::Feeding);
}

#[test]
fn a_shout_draws_a_stalker_but_not_two_turns_running() {
    let army = "infantry:a@10,10 | infantry:b@28,25";
    let mut table = setup(army, "tyrannosaurus rex:rex@28,9").fieldcraft().army_to_play();
    table.play("shout a", &[]).pass().play("instinct", &[5, 6]);
    assert_eq!(table.reactions(), [(Test::HearsNoise, Response::Charge)]);
    assert_eq!(table.distance("a", "rex"), 10);
    table.pass().play("move b 24,21", &[]).play("shout b", &[]).pass().play("instinct", &[]);
    assert_eq!(table.distance("a", "rex"), 2);
}

#[test]
fn a_stalker_goes_round_a_flare_or_halts_at_it_and_an_ant_ignores_it() {
    let flared = |beast| {
        let mut table = setup("infantry:a@10,10", beast).fieldcraft().army_to_play();
        table.play("use a flare 10,10", &[]).pass();
        table
    };
    for dice in [[1, 1, 1, 1], [1, 1, 1, 6]] {
        let mut table = flared("dire wolf:it@20,10");
        assert_eq!(table.play("instinct", &dice).distance("a", "it"), 3);
    }
    let mut table = flared("dire wolf:it@20,10");
    assert!(table.play("instinct", &[1, 1, 6, 6]).distance("a", "it") > 3);
    assert_eq!(flared("giant ant:it@20,10").play("instinct", &[1, 1, 1, 1]).distance("a", "it"), 1);
}

#[test]
fn a_stampede_runs_straight_from_the_shout_over_creatures_and_men() {
    let army = "infantry:a@5,10 | infantry:b@30,10; infantry:c@31,10; infantry:d@0,39";
    let beasts = "horse:horse@20,10; giant scorpion:sting@25,10 hp:20";
    let one_cell = r#"creature_kinds: [(name: "horse", base: 1)]"#;
    let mut table = setup(army, beasts).fieldcraft().with(one_cell).army_to_play();
    table.play("shout a", &[]).pass();
    // The test, the scorpion's damage, a hit on 6 and a miss on 5, and then the scorpion's turn.
    table.play_then("instinct", &[1, 1, 3, 4, 3, 3, 2, 3], 1);
    let hits = [true, true, false].map(|hit| (Hazard::Stampede, hit));
    assert_eq!((table.hazards(), table.hp("sting")), (hits.to_vec(), 13));
    assert_eq!((table.is_dead("b"), table.is_dead("c")), (true, false));
    assert_eq!(table.at("horse"), (38, 10));
}

#[test]
fn a_calm_herd_looks_up_only_within_twelve_inches_and_a_dead_grazer_is_meat() {
    let deer = |at| {
        setup("infantry:a@10,10", &format!("deer:deer@{at},10 hp:1; hare:hare@59,39")).fieldcraft()
    };
    assert!(deer(23).start().play("instinct", &[]).reactions().is_empty());
    assert_eq!(deer(22).start().play("instinct", &[1, 1]).reactions().len(), 1);
    assert_eq!(deer(14).army_to_play().play("attack a deer", &[6, 6, 6]).things(), ["meat"]);
}

#[test]
fn no_wolf_of_a_pack_that_keeps_off_gets_past_the_others_or_in_by_a_corner() {
    for place in ["24,10", "21,21", "22,17", "20,2"] {
        let wolves = format!("dire wolf:wolf@{place} count:9");
        let mut table = setup("infantry:a@11,11", &wolves).fieldcraft().army_to_play();
        table.play("use a flare 10,10", &[]).pass();
        for _ in 0..2 {
            assert!(table.play_then("instinct", &[], 1).numbers_needed().is_empty(), "{place}");
            table.next_turn();
        }
    }
}
