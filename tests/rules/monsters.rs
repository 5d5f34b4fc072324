use monster_hunt::engine::grid::{BaseSize, Direction, Inches, Terrain};
use monster_hunt::engine::model::{AttackId, Refusal, Status};

use crate::table::setup;

const RESERVE: &str = "infantry:r@2,37 count:6";

#[test]
fn the_rex_stomps_each_enemy_in_its_path_and_then_bites() {
    let army =
        format!("infantry:a@9,11; infantry:b@11,10; jeep:j@14,12; infantry:c@16,11 | {RESERVE}");
    let mut table = setup(&army, "tyrannosaurus rex:x@5,10").start();
    table.play("move x 13,10", &[3, 3, 2, 3, 3, 4]);
    assert_eq!(table.numbers_needed(), [6, 6, 6 + 2]);
    assert_eq!((table.is_dead("a"), table.at("b"), table.at("x")), (true, (11, 10), (13, 10)));
    assert_eq!(
        (table.status("j"), table.distance("j", "x")),
        (Status::Active, 1),
        "it stepped aside"
    );
    assert!(table.play("attack x c", &[2, 2]).is_dead("c"));
    assert_eq!(table.refused("attack x j"), Refusal::AlreadyAttacked);
}

#[test]
fn on_instinct_the_rex_stops_at_contact() {
    let mut table =
        setup(&format!("infantry:a@12,11 | {RESERVE}"), "tyrannosaurus rex:x@5,10").start();
    table.play("instinct", &[1, 1, 1, 2]);
    assert_eq!((table.at("x"), table.numbers_needed()), ((9, 10), vec![4]));
}

#[test]
fn a_triceratops_has_dv_four_or_two_from_behind() {
    let table = setup(
        "infantry:front@15,10; infantry:flank@10,5; infantry:rear@6,10",
        "triceratops:x@10,10 facing:East",
    )
    .army_to_play();
    assert_eq!(["front", "flank", "rear"].map(|who| table.needs(who, "x")), [10, 10, 8]);
}

#[test]
fn a_triceratops_butts_to_its_front_or_sweeps_elsewhere_without_turning() {
    let mut table =
        setup("infantry:front@12,10; infantry:rear@9,10", "triceratops:x@10,10 facing:East")
            .start();
    assert_eq!([table.needs("x", "front"), table.needs("x", "rear")], [6, 8]);
    assert_eq!(table.refused("attack x rear head butt"), Refusal::WrongFacing(AttackId(0)));
    assert_eq!(table.refused("attack x front tail sweep"), Refusal::WrongFacing(AttackId(1)));
    assert_eq!(table.play("attack x rear", &[3, 4]).figure("x").facing, Direction::East);
    assert_eq!(table.refused("attack x front"), Refusal::AlreadyAttacked);
}

#[test]
fn two_point_blank_hits_in_a_battle_kill_an_ant() {
    let mut table =
        setup("infantry:a@9,10; infantry:b@14,10", "giant ant:x@10,10 hp:30; giant ant:y@58,38")
            .army_to_play();
    table.play("attack a x", &[3, 3, 2]).play("attack b x", &[6, 6, 3]);
    assert_eq!(table.hp("x"), 25, "both did their damage, and only one was point blank");
    assert!(!table.next_turn().clone().play("attack a x", &[2, 3]).is_dead("x"));
    assert!(table.play("attack a x", &[3, 3, 1]).is_dead("x"));
}

#[test]
fn a_scorpion_claws_and_stings_each_turn() {
    let mut table = setup("infantry:a@9,10; infantry:b@11,10", "giant scorpion:x@10,10").start();
    assert_eq!(table.play("attack x a", &[1, 2]).numbers_needed(), [4]);
    assert_eq!(table.refused("attack x a claws"), Refusal::AlreadyAttacked);
    assert_eq!(table.play("attack x b", &[2, 3]).numbers_needed(), [6]);
    assert_eq!(table.refused("attack x a"), Refusal::AlreadyAttacked);
    assert_eq!(table.next_turn().play("instinct", &[1, 1, 1, 1, 1, 1]).numbers_needed(), [4, 6]);
}

#[test]
fn a_poisonous_spider_bites_or_spits_six_inches_at_what_it_sees() {
    let army = "infantry:a@11,10; infantry:b@16,10; infantry:c@10,17; infantry:d@7,10";
    let mut table = setup(army, "giant poisonous spider:x@10,10")
        .ground(Terrain::Rock, (8, 10), (8, 10))
        .start();
    assert_eq!([table.needs("x", "a"), table.needs("x", "b")], [6, 8]);
    assert_eq!(
        table.refused("attack x c"),
        Refusal::OutOfRange { range: Inches(7), longest: Inches(6) }
    );
    assert_eq!(table.refused("attack x d"), Refusal::NoLineOfSight);
    assert!(table.play("attack x b", &[4, 4]).is_dead("b"));
    assert_eq!(table.refused("attack x a"), Refusal::AlreadyAttacked);
}

#[test]
fn poison_does_nothing_to_armour_and_strikes_someone_in_a_jeep_at_dv_zero() {
    let army = format!("tank:t@11,10; apc:v@7,7 | jeep:j@10,14; infantry:a | {RESERVE}");
    let mut table = setup(&army, "giant poisonous spider:x@10,10").start();
    assert_eq!(
        [table.refused("attack x t spit"), table.refused("attack x v spit")],
        [Refusal::CannotHarm(AttackId(1)); 2]
    );
    assert_eq!(table.needs("x", "t"), 6 + 4, "its bite is not poison");
    table.play("attack x j", &[4, 4, 2]);
    assert_eq!(
        (table.numbers_needed(), table.is_dead("a"), table.is_dead("j")),
        (vec![8], true, false)
    );
}

#[test]
fn the_blob_hits_all_that_it_passes_over_with_no_throw() {
    let mut table = setup(
        &format!("infantry:a@8,10; tank:t@11,11; infantry:b@14,10 | {RESERVE}"),
        "blob:x@5,10",
    )
    .start();
    table.play("move x 11,10", &[1, 1, 3]);
    assert_eq!(["a", "t", "b", "t/1"].map(|name| table.is_dead(name)), [true, true, false, false]);
    assert_eq!(table.figure("a").meat, 0, "nothing is left");
    assert_eq!(table.refused("attack x b"), Refusal::NoSuchAttack);
}

#[test]
fn on_instinct_the_blob_rolls_over_its_prey() {
    let mut table =
        setup(&format!("infantry:a@11,10; infantry:b@12,11 | {RESERVE}"), "blob:x@5,10").start();
    table.play("instinct", &[6, 6]);
    assert!(table.is_dead("a") && table.is_dead("b"));
}

#[test]
fn full_damage_splits_the_blob_and_halves_round_up() {
    let table = setup("machine gun:m@5,10", "blob:x@10,10 hp:101").army_to_play();
    assert_eq!(table.clone().play("attack m x", &[3, 3, 6, 5]).battle.ids().count(), 2);
    let mut split = table.clone();
    split.play("attack m x", &[3, 3, 6, 6]);
    assert_eq!([split.hp("x"), split.hp("x/1")], [45, 45]);
    assert_eq!(
        (split.figure("x").size, split.figure("x/1").size, split.distance("x", "x/1")),
        (BaseSize::Two, BaseSize::Two, 1)
    );
}

#[test]
fn a_blob_needs_two_hit_points_left_to_split() {
    let pieces = |hp: u16| {
        setup("infantry:a@5,10", &format!("blob:x@10,10 hp:{hp}"))
            .army_to_play()
            .play("attack a x", &[3, 3, 6])
            .battle
            .ids()
            .count()
            - 1
    };
    assert_eq!([pieces(7), pieces(8)], [1, 2]);
}

#[test]
fn the_blobs_base_is_three_from_fifty_and_two_from_twenty() {
    let base = |hp: u16| {
        setup("infantry:a@5,10", &format!("blob:x@10,10 hp:{hp}"))
            .army_to_play()
            .play("attack a x", &[3, 3, 1])
            .figure("x")
            .size
            .cells()
    };
    assert_eq!([51, 50, 21, 20].map(base), [3, 2, 2, 1]);
}

#[test]
fn a_hit_on_a_creature_deals_the_attacks_dice() {
    let mut table = setup("", "tyrannosaurus rex:x@5,10; giant ant:y@10,9")
        .creatures("Herd", "mammoth:m@8,10 hp:60 facing:North")
        .start();
    table.play("attack x m", &[3, 3, 1, 2, 3, 4]).play("attack y m", &[3, 3, 5, 6]);
    assert_eq!(table.hp("m"), 60 - 10 - 11);
}
