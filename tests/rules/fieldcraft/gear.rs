use monster_hunt::engine::grid::{Cell, Inches, Terrain};
use monster_hunt::engine::model::{Hazard, Refusal, Response, Test};

use crate::table::{ARMY, MONSTERS, setup};

#[test]
fn gear_goes_as_far_as_its_range_and_is_used_up() {
    let mut table = setup("infantry:a@10,10", "hare:hare@50,30").fieldcraft().army_to_play();
    let too_far = Refusal::OutOfRange { range: Inches(7), longest: Inches(6) };
    assert_eq!(table.refused("use a bait 17,10"), too_far);
    assert!(table.allows("use a flare 22,10") && !table.allows("use a trap 12,10"));
    table.play("use a bait 16,10", &[]).next_turn();
    assert_eq!(table.refused("use a bait 16,10"), Refusal::NoGear);
}

#[test]
fn a_trap_stops_the_first_to_enter_and_holds_it_for_a_turn() {
    let mut table =
        setup("infantry:a@10,10", "dire wolf:wolf@24,10 hp:10").fieldcraft().army_to_play();
    table.play("use a trap 11,10", &[]);
    assert_eq!(table.battle.view(MONSTERS).things().count(), 0);
    assert_eq!(table.battle.view(ARMY).things().count(), 1);
    table.pass().play("instinct", &[1, 1, 3, 4]);
    assert_eq!((table.hazards(), table.things()), (vec![(Hazard::Trap, true)], vec![]));
    assert_eq!((table.at("wolf"), table.hp("wolf")), ((12, 10), 3));
    table.next_turn();
    assert_eq!(table.refused("move wolf 11,10"), Refusal::Snared);
    assert_eq!(table.play("instinct", &[]).at("wolf"), (12, 10));
    assert_eq!(table.next_turn().play("instinct", &[1, 1]).at("wolf"), (11, 10));
}

#[test]
fn only_a_trap_is_laid_at_deployment_and_anywhere_in_the_zone() {
    let zone = r#"zones: [(name: "camp", from: (0, 0), to: (20, 20))]"#;
    let setup = setup("infantry:a@10,10", "dire wolf:wolf@44,10").fieldcraft().with(zone);
    let mut table = setup.side(ARMY, r#"deploy: "camp""#).start();
    assert_eq!(table.refused("use a bait 12,10"), Refusal::Deploying);
    assert_eq!(table.refused("use a trap 21,10"), Refusal::OutsideDeployment);
    assert_eq!(table.play("use a trap 20,3", &[]).things(), ["trap"]);
}

#[test]
fn dynamite_goes_off_after_the_creatures_on_all_in_its_block() {
    let army = "infantry:a@10,10 | infantry:b@14,11; infantry:c@13,11; infantry:d@0,0";
    let setup = setup(army, "dire wolf:wolf@16,10 hp:10; mammoth:far@33,10").fieldcraft();
    let mut table = setup.ground(Terrain::Rock, (16, 9), (17, 9)).army_to_play();
    table.play("use a dynamite 15,10", &[]).pass();
    assert_eq!(table.things(), ["dynamite"]);
    table.play_then("end", &[1, 2, 2, 2], 6);
    assert_eq!((table.is_dead("b"), table.is_dead("c"), table.hp("wolf")), (true, false, 3));
    let ground = [16, 17].map(|x| table.battle.map().terrain(Cell::new(x, 9)));
    assert_eq!(ground, [Terrain::Ruins, Terrain::Rock]);
    // The mammoth is 18" from the blast. The wolf passes no dice, and the mammoth two.
    table.pass().play_then("instinct", &[6, 6], 1);
    let heard = [(Test::HearsNoise, Response::Halt), (Test::HearsNoise, Response::Charge)];
    assert_eq!(table.reactions(), heard);
}

#[test]
fn a_flare_lights_six_inches_of_the_night_for_three_turns() {
    let wolves = "dire wolf:lit@28,10; dire wolf:dark@29,12";
    let mut table =
        setup("infantry:a@10,10", wolves).fieldcraft().fog().with("sight: 8").army_to_play();
    table.play("use a flare 22,10", &[]);
    assert_eq!((table.army_sees("lit"), table.army_sees("dark")), (true, false));
    assert!(table.next_turn().next_turn().next_turn().army_sees("lit"));
    assert!(!table.next_turn().army_sees("lit") && table.things().is_empty());
}
