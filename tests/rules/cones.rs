//! Weapons that spread, or set fire.

use monster_hunt::ai::{Commander, Level};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Event, Record};

use crate::table::*;

fn armed(army: &str, monsters: &str) -> Setup {
    setup(army, monsters).with(
        r#"unit_kinds: [
            (name: "flamer", like: "infantry", without: ["rifle"], attacks: [
                (name: "flame", ranges: (6, 6, 6), damage: "1d6", cone: true, ignites: true)]),
            (name: "mortar", attacks: [(name: "mortar", ignites: true)])],
        creature_kinds: [(name: "drake", subclass: Stalker, move: 3, hp: 30, attacks: [
            (name: "breath", needs: 7, range: 6, damage: "1d6", cone: true)])]"#,
    )
}

fn attacked(table: &Table) -> Vec<String> {
    let target = |Record(_, event): &Record| match *event {
        Event::Attacked { target, .. } => Some(table.umpire().name(target).to_string()),
        _ => None,
    };
    table.log.iter().filter_map(target).collect()
}

fn burning(table: &Table) -> Vec<(i16, i16)> {
    let areas = table.log.iter().filter_map(|Record(_, event)| match *event {
        Event::Ignited { area } => Some(area),
        _ => None,
    });
    areas.flat_map(|area| area.cells()).map(|at| (at.x, at.y)).collect()
}

#[test]
fn a_cone_is_as_wide_as_it_is_long_and_spares_friends() {
    // Four inches out, it reaches two to each side.
    let hares = "hare:x@12,10 dv:0; hare:edge@14,12 dv:0; hare:wide@14,13 dv:0; \
        hare:last@16,10 dv:0; hare:far@17,10 dv:0; hare:behind@9,10 dv:0";
    let mut table = armed("flamer:a@10,10; infantry:b@13,10", hares).army_to_play();
    table.play_then("attack a x", &[], 1);
    assert_eq!(attacked(&table), ["x", "edge", "last"]);
}

#[test]
fn each_in_it_has_its_own_throw_and_a_wall_shields() {
    let deer = "deer:x@12,10 dv:0 hp:9; deer:y@14,9 dv:0 hp:9; deer:z@15,12 dv:0 hp:9";
    let walled = armed("flamer:a@10,10", deer).ground(Terrain::Building, (14, 11), (14, 12));
    let mut table = walled.army_to_play();
    table.play("attack a x", &[1, 1, 3, 3, 4]);
    assert_eq!(["x", "y", "z"].map(|name| table.hp(name)), [9, 5, 9]);
}

#[test]
fn a_creature_on_instinct_breathes_on_all_in_its_cone() {
    let mut table = armed("infantry:a@13,10; infantry:b@15,11", "drake:x@10,10").start();
    table.play_then("instinct", &[], 1);
    assert_eq!(attacked(&table), ["a", "b"]);
}

#[test]
fn a_miss_lights_the_grass_but_not_under_a_friend_nor_without_fieldcraft() {
    let meadow = armed("flamer:a@10,10; infantry:b@16,10", "hare:x@12,10 dv:0");
    let meadow = meadow.ground(Terrain::Grass, (15, 10), (17, 10));
    let lit = |setup: Setup| burning(setup.army_to_play().play("attack a x", &[1, 1]));
    assert_eq!(lit(meadow.clone().fieldcraft()), [(15, 10)]);
    assert_eq!(lit(meadow), []);
}

#[test]
fn a_shell_lights_its_block() {
    let meadow = armed("mortar:m@0,5", "hare:x@58,38").ground(Terrain::Grass, (21, 6), (23, 6));
    let mut table = meadow.fieldcraft().army_to_play();
    assert_eq!(burning(table.play("shell m 20,5", &[6])), [(21, 6)]);
}

#[test]
fn the_sergeant_aims_a_cone_where_it_takes_in_most() {
    let drakes = "drake:lone@7,10; drake:x@15,10; drake:y@15,11; drake:z@15,9";
    let pinned = armed("flamer:a@10,10", drakes);
    let pinned = pinned.ground(Terrain::Fence, (9, 9), (11, 11));
    let mut table = pinned.ground(Terrain::Open, (10, 10), (10, 10)).army_to_play();
    table.log.clear();
    let mut sergeant = Commander::new(Level::Sergeant, 1);
    sergeant.play_phase(&mut table.battle, &mut Seeded::new(1), &mut table.log);
    assert_eq!(attacked(&table).len(), 3);
}
