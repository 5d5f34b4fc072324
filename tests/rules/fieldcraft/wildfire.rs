use monster_hunt::engine::grid::{Cell, Terrain};
use monster_hunt::engine::model::{Hazard, Refusal};

use crate::table::{Setup, Table, setup};

/// A field of this ground from 20,5 to 40,15, alight at 25,10.
fn field(setup: Setup, ground: Terrain, wind: &str) -> Table {
    let setup = setup.fieldcraft().ground(ground, (20, 5), (40, 15));
    setup.with(&format!("{wind} fires: [(25, 10)]")).army_to_play()
}

fn cells(cells: impl IntoIterator<Item = Cell>) -> Vec<(i16, i16)> {
    cells.into_iter().map(Into::into).collect()
}

#[test]
fn fire_spreads_two_downwind_in_grass_one_in_woods_and_one_to_the_sides() {
    let next = |ground, wind| {
        let table = field(setup("infantry:a@0,0", "hare:hare@59,39"), ground, wind);
        cells(table.umpire().next_to_catch())
    };
    assert_eq!(next(Terrain::Grass, "wind: East,"), [(25, 9), (25, 11), (26, 10), (27, 10)]);
    assert_eq!(next(Terrain::Woods, "wind: East,"), [(25, 9), (25, 11), (26, 10)]);
    assert_eq!(next(Terrain::Grass, ""), [(24, 10), (25, 9), (25, 11), (26, 10)]);
}

#[test]
fn fire_burns_who_stands_in_it_and_leaves_open_ground_after_two_turns() {
    let setup = setup("infantry:a@27,10; infantry:b@0,0", "giant ant:ant@26,10 hp:20");
    let mut table = field(setup, Terrain::Grass, "wind: East,");
    table.play("end", &[2, 3]);
    assert_eq!(table.hazards(), [(Hazard::Fire, true); 2]);
    assert_eq!((table.is_dead("a"), table.hp("ant")), (true, 15));
    let ground = |table: &Table| table.battle.map().terrain(Cell::new(25, 10));
    assert_eq!(ground(table.pass().play("end", &[1, 1])), Terrain::Grass);
    assert_eq!(ground(table.pass().play("end", &[])), Terrain::Open);
    assert!(!table.umpire().is_alight(Cell::new(25, 10).into()));
}

#[test]
fn nobody_is_ordered_into_fire_or_sees_through_its_smoke() {
    let setup =
        setup("infantry:a@27,8; infantry:b@28,8", "deer:x@27,14; deer:y@28,14").fieldcraft();
    let setup = setup.ground(Terrain::Grass, (25, 10), (25, 10));
    let table = setup.with("wind: East, fires: [(25, 10)]").army_to_play();
    assert_eq!(table.refused("move a 25,10"), Refusal::Burning);
    assert_eq!(table.refused("attack a x"), Refusal::NoLineOfSight);
    assert!(table.allows("attack b y"));
}

#[test]
fn a_flare_lights_the_grass_of_its_block() {
    let setup = setup("infantry:a@10,10", "hare:hare@59,39").fieldcraft();
    let mut table = setup.ground(Terrain::Grass, (21, 10), (30, 20)).army_to_play();
    table.play("use a flare 20,10", &[]);
    assert_eq!(cells(table.umpire().fires()), [(21, 10), (21, 11)]);
}

#[test]
fn a_creature_that_the_fire_has_come_to_gets_away_from_it() {
    for dice in [[1, 1], [1, 6]] {
        let setup = setup("infantry:a@0,39", "giant spider:it@25,10").fieldcraft();
        let setup = setup.ground(Terrain::Grass, (20, 5), (40, 15)).with("fires: [(25, 10)]");
        let mut table = setup.start();
        table.play("instinct", &dice);
        assert!(table.figure("it").base().distance(Cell::new(25, 10).into()).0 >= 10);
    }
}

#[test]
fn a_creature_at_the_edge_of_a_blaze_leaves_by_that_edge() {
    for way in [-1, 1] {
        let fires = Vec::from_iter((0..5).map(|step| (25 - way * step, 10)));
        let setup = setup("infantry:a@0,39", "giant spider:it@25,10").fieldcraft();
        let setup = setup.ground(Terrain::Grass, (20, 5), (40, 15));
        let mut table = setup.with(&format!("fires: {fires:?}")).start();
        assert!(way * (table.play("instinct", &[6, 6]).at("it").0 - 25) > 3, "{way}");
    }
}
