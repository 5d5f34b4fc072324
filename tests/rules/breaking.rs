//! Fences and buildings.

use monster_hunt::engine::grid::{Cell, Terrain};
use monster_hunt::engine::model::Refusal;

use crate::table::*;

fn ground(table: &Table, x: i16, y: i16) -> Terrain {
    table.battle.map().terrain(Cell::new(x, y))
}

/// With a line of this ground from edge to edge, at x = 10.
fn divided(terrain: Terrain, army: &str, monsters: &str) -> Setup {
    setup(army, monsters).ground(terrain, (10, 0), (10, 39))
}

#[test]
fn a_fence_stops_men_and_large_beasts_but_not_bullets() {
    let park = divided(Terrain::Fence, "infantry:a@8,5", "cave bear:x@12,5 dv:0");
    assert_eq!(park.start().refused("move x 10,5"), Refusal::Impassable(Terrain::Fence));
    let table = park.army_to_play();
    assert_eq!(table.refused("move a 11,5"), Refusal::NoPath);
    assert_eq!(table.needs("a", "x"), 6);
}

#[test]
fn a_huge_beast_crosses_a_fence_at_its_full_move_and_flattens_what_it_crosses() {
    let mut table = divided(Terrain::Fence, "infantry:a@0,30", "T. rex:x@13,5").start();
    table.play("move x 5,5", &[]);
    let fence = [4, 5, 6, 7, 8].map(|y| ground(&table, 10, y) == Terrain::Fence);
    assert_eq!(fence, [true, false, false, false, true]);
    assert_eq!(ground(&table, 10, 6), Terrain::Open);
}

#[test]
fn a_building_costs_a_huge_beast_double_and_is_left_in_ruins() {
    let mut table = divided(Terrain::Building, "infantry:a@2,6", "T. rex:x@11,5").fog().start();
    assert!(!table.army_sees("x"));
    // Three of its steps end with its base on the building, so 8" is only five steps.
    assert!(!table.allows("move x 5,5"));
    table.play("move x 6,5", &[]);
    assert_eq!([4, 5].map(|y| ground(&table, 10, y)), [Terrain::Building, Terrain::Ruins]);
    assert!(table.army_sees("x"));
}

#[test]
fn on_instinct_it_goes_through_what_it_can_break_and_never_through_rock() {
    for (wall, gets_through) in
        [(Terrain::Fence, true), (Terrain::Building, true), (Terrain::Rock, false)]
    {
        let mut table = divided(wall, "infantry:a@5,6", "T. rex:x@12,5").start();
        table.play_then("instinct", &[], 1);
        assert_eq!(table.at("x").0 <= 10, gets_through, "{wall:?}");
    }
}

#[test]
fn a_shell_breaks_fences_and_buildings_on_its_block_but_not_rock() {
    let town = setup("mortar:m@0,5", "giant ant:x@58,38")
        .ground(Terrain::Fence, (19, 4), (19, 4))
        .ground(Terrain::Building, (20, 5), (22, 5))
        .ground(Terrain::Rock, (20, 6), (20, 6));
    let mut table = town.army_to_play();
    table.play("shell m 20,5", &[6]);
    let after = [(19, 4), (21, 5), (22, 5), (20, 6)].map(|(x, y)| ground(&table, x, y));
    assert_eq!(after, [Terrain::Open, Terrain::Ruins, Terrain::Building, Terrain::Rock]);
}

#[test]
fn dynamite_is_thrown_over_a_fence_and_breaks_it() {
    let mut table =
        divided(Terrain::Fence, "infantry:a@6,5", "deer:x@58,38").fieldcraft().army_to_play();
    assert_eq!(table.refused("use a bait 10,5"), Refusal::Impassable(Terrain::Fence));
    table.play("use a dynamite 11,5", &[]).next_turn();
    assert_eq!([6, 7].map(|y| ground(&table, 10, y)), [Terrain::Open, Terrain::Fence]);
}
