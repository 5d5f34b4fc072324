//! The map maker.

use std::collections::BTreeSet;

use monster_hunt::content::land::{Land, Landscape};
use monster_hunt::engine::grid::{Area, BaseSize, Cell, Footing, Map, Mobility, Terrain};

fn lands() -> impl Iterator<Item = (Landscape, Land)> {
    let seeds =
        Landscape::ALL.into_iter().flat_map(|landscape| (0..12).map(move |seed| (landscape, seed)));
    seeds
        .map(|(landscape, seed)| (landscape, Land::make(landscape.recipe(), 42, 30, seed).unwrap()))
}

fn cells_of(map: &Map, ground: Terrain) -> impl Iterator<Item = Cell> {
    map.bounds().cells().filter(move |&cell| map.terrain(cell) == ground)
}

/// The cells that can be reached from `start` over these kinds of ground.
fn flood(map: &Map, start: impl Iterator<Item = Cell>, over: &[Terrain]) -> BTreeSet<Cell> {
    let (mut reached, mut pending) = (BTreeSet::new(), start.collect::<Vec<_>>());
    while let Some(cell) = pending.pop() {
        if over.contains(&map.terrain(cell)) && reached.insert(cell) {
            pending.extend(Area::from(cell).grown(1).cells());
        }
    }
    reached
}

#[test]
fn one_seed_gives_one_map() {
    let make = |seed| Land::make(Landscape::Forest.recipe(), 30, 20, seed).unwrap().map;
    assert_eq!(make(1), make(1));
    assert_ne!(make(1), make(2));
}

#[test]
fn rivers_flow_from_edge_to_edge() {
    for (_, Land { map, .. }) in lands().filter(|(landscape, _)| landscape.recipe().river) {
        let wet = [Terrain::River, Terrain::Lake, Terrain::Marsh, Terrain::Road];
        let reached = flood(&map, (0..map.width()).map(|x| Cell::new(x, 0)), &wet);
        assert!(cells_of(&map, Terrain::River).all(|cell| reached.contains(&cell)), "{map:#?}");
        assert!(reached.iter().any(|cell| cell.y == map.height() - 1), "{map:#?}");
    }
}

#[test]
fn every_road_joins_the_one_that_crosses_the_map() {
    for (_, Land { map, trail, .. }) in lands().filter(|(landscape, _)| landscape.recipe().road) {
        let reached = flood(&map, trail.iter().copied().take(1), &[Terrain::Road]);
        assert_eq!(reached, cells_of(&map, Terrain::Road).collect());
        assert!([0, 41].iter().all(|&x| reached.iter().any(|cell| cell.x == x)));
    }
}

#[test]
fn the_largest_base_can_cross_every_map() {
    for (_, Land { map, centre, .. }) in lands() {
        let ground = map.ground(Footing { mobility: Mobility::Army, size: BaseSize::Three });
        let joins = |x| (0..30).any(|y| ground.connects(Cell::new(x, y), centre.offset(-1, -1)));
        assert!(joins(0) && joins(39), "{map:#?}");
    }
}

#[test]
fn woods_grow_in_clumps_and_to_their_share() {
    for (_, Land { map, .. }) in lands().filter(|&(landscape, _)| landscape == Landscape::Forest) {
        let woods: Vec<Cell> = cells_of(&map, Terrain::Woods).collect();
        assert!((28..=38).contains(&(100 * woods.len() / map.cell_count())), "{map:#?}");
        // Were they scattered, a third of them would have a tree to the east.
        let clumped = woods.iter().filter(|cell| map.terrain(cell.offset(1, 0)) == Terrain::Woods);
        assert!(3 * clumped.count() > 2 * woods.len(), "{map:#?}");
    }
}

#[test]
fn any_size_within_the_limits_can_be_made() {
    for landscape in Landscape::ALL {
        for (width, height) in [(1, 1), (2, 9), (9, 2), (5, 5), (256, 3)] {
            let map = Land::make(landscape.recipe(), width, height, 3).unwrap().map;
            assert_eq!(map.cell_count(), width * height);
        }
    }
    assert!(Land::make(Landscape::Town.recipe(), 256, 256, 1).is_ok());
    assert!(Land::make(Landscape::Town.recipe(), 257, 10, 1).is_err());
}
