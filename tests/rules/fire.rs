use monster_hunt::engine::grid::{Inches, Terrain};
use monster_hunt::engine::model::{AttackId, Refusal};

use crate::table::setup;

/// At a huge target with DV 0, in the open.
fn needs_at(kind: &str, range: i16) -> Result<u8, Refusal> {
    let table =
        setup(&format!("{kind}:a@50,5"), &format!("blob:x@{},5", 48 - range)).army_to_play();
    table.umpire().aim(table.id("a"), table.id("x"), None).map(|aim| aim.needs())
}

#[test]
fn a_range_that_ends_a_band_belongs_to_it() {
    for (kind, short, medium, long) in [
        ("infantry", 6, 16, 24),
        ("law", 5, 12, 20),
        ("machine gun", 10, 20, 30),
        ("armed jeep", 10, 20, 30),
        ("apc", 10, 20, 30),
        ("artillery", 10, 30, 40),
        ("tank", 10, 30, 40),
    ] {
        let needs = [2, short, short + 1, medium, medium + 1, long]
            .map(|range| needs_at(kind, range).unwrap());
        assert_eq!(needs, [6, 6, 8, 8, 10, 10], "{kind}");
        assert_eq!(
            needs_at(kind, long + 1),
            Err(Refusal::OutOfRange {
                range: Inches(long as u16 + 1),
                longest: Inches(long as u16)
            })
        );
    }
}

#[test]
fn point_blank_is_for_rifles_and_machine_guns() {
    let needs =
        ["infantry", "leader", "machine gun", "armed jeep", "apc", "law", "artillery", "tank"]
            .map(|kind| needs_at(kind, 1).unwrap());
    assert_eq!(needs, [4, 4, 4, 4, 4, 6, 6, 6]);
}

#[test]
fn dv_and_cover_are_added() {
    let open = setup("infantry:a@5,5", "giant ant:x@15,5");
    assert_eq!(open.army_to_play().needs("a", "x"), 8 + 2);
    assert_eq!(
        open.ground(Terrain::Grass, (15, 5), (15, 5)).army_to_play().needs("a", "x"),
        8 + 2 + 2
    );
}

#[test]
fn heavy_weapons_add_two_against_man_size_and_small_targets() {
    for (kind, extra) in [("law", 2), ("tank", 2), ("artillery", 2), ("machine gun", 0), ("apc", 0)]
    {
        let monsters = "giant ant:man@9,5 dv:0; hare:small@9,7 dv:0; cave lion:large@9,9 dv:0";
        let table = setup(&format!("{kind}:a@5,6"), monsters).army_to_play();
        assert_eq!(
            ["man", "small", "large"].map(|target| table.needs("a", target)),
            [6 + extra, 6 + extra, 6],
            "{kind}"
        );
    }
}

#[test]
fn a_hit_number_over_twelve_is_refused_with_its_sum() {
    let table = setup("infantry:a@5,5", "giant scorpion:x@25,5; giant ant:y@25,7").army_to_play();
    let Refusal::TooHard(aim) = table.refused("attack a x") else { panic!() };
    assert_eq!((aim.needs(), aim.band.number(), aim.dv), (13, 10, 3));
    assert!(table.allows("attack a y"), "12 can be thrown");
}

#[test]
fn the_hit_number_or_more_hits_and_the_damage_comes_off() {
    let table =
        setup("machine gun:a@5,5", "giant ant:x@12,5 hp:20; giant ant:y@50,5").army_to_play();
    assert_eq!(table.clone().play("attack a x", &[3, 4]).hp("x"), 20);
    assert_eq!(table.clone().play("attack a x", &[4, 4, 5, 6]).hp("x"), 9);
}

#[test]
fn a_creature_dies_at_no_hit_points() {
    let table = setup("infantry:a@5,5; infantry:b@5,6", "giant ant:x@9,5 hp:4; giant ant:y@50,5")
        .army_to_play();
    assert!(!table.clone().play("attack a x", &[6, 6, 3]).is_dead("x"));
    let mut killed = table.clone();
    assert_eq!(
        killed.play("attack a x", &[6, 6, 4]).refused("attack b x"),
        Refusal::OutOfPlay(table.id("x"))
    );
}

#[test]
fn a_law_is_spent_hit_or_miss() {
    let table = setup("law:b@5,5", "tyrannosaurus rex:x@10,5 hp:50").army_to_play();
    assert_eq!(table.clone().play("attack b x", &[1, 1]).kind("b"), "infantry");
    let mut hit = table.clone();
    hit.play("attack b x", &[4, 4, 6, 5, 4]);
    assert_eq!((hit.kind("b"), hit.hp("x")), ("infantry", 35));
    assert_eq!(hit.refused("attack b x"), Refusal::AlreadyAttacked);
}

#[test]
fn nobody_fires_without_a_line_of_sight_or_at_a_friend() {
    let table = setup("infantry:a@5,5; infantry:b@5,20; jeep:j@5,22", "giant ant:x@9,5")
        .ground(Terrain::Rock, (7, 5), (7, 5))
        .army_to_play();
    assert_eq!(table.refused("attack a x"), Refusal::NoLineOfSight);
    assert_eq!(table.refused("attack a b"), Refusal::Friend);
    assert_eq!(table.refused("attack j x"), Refusal::NoSuchAttack);
}

#[test]
fn figures_never_block_sight() {
    assert!(
        setup("infantry:a@5,5; tank:t@7,5", "giant ant:x@12,5").army_to_play().allows("attack a x")
    );
}

#[test]
fn a_flyer_gets_no_cover() {
    let table = setup("infantry:a@5,5", "pteranodon:p@10,5 dv:0")
        .ground(Terrain::Woods, (10, 4), (13, 8))
        .army_to_play();
    assert_eq!(table.needs("a", "p"), 6);
}

#[test]
fn against_an_army_dv_and_cover_count_and_only_heavy_weapons_harm_armour() {
    let rivals = setup("infantry:a@5,5; law:b@5,6; machine gun:m@5,7", "").army(
        "Rivals",
        "infantry:r@9,5; jeep:j@9,7; tank:t@9,9",
        &["Zulu"],
    );
    let mut table = rivals.ground(Terrain::Ruins, (9, 5), (9, 5)).start();
    assert_eq!(
        [table.needs("a", "r"), table.needs("a", "j"), table.needs("b", "t")],
        [6 + 2, 6 + 2, 6 + 4]
    );
    assert_eq!(
        [table.refused("attack a t"), table.refused("attack m t")],
        [Refusal::CannotHarm(AttackId(0)); 2]
    );
    assert!(table.play("attack a r", &[4, 4]).is_dead("r"));
    assert!(table.play("attack b t", &[5, 5, 1, 1, 1]).is_dead("t"));
}
