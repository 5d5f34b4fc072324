//! Fences, structures, civilians and allies, as an author writes them.

use monster_hunt::engine::grid::{Area, Cell, Terrain};
use monster_hunt::engine::model::{Role, SideId};

use crate::*;

/// `TWO_ANTS` with more fields on the army's side.
fn army_with(fields: &str) -> String {
    changed(&[(r#""Army", "#, &format!(r#""Army", {fields}, "#))])
}

#[test]
fn a_fence_can_be_drawn_with_any_of_three_signs() {
    let map = load(&changed(&[("..............", "+-|bB.........")])).map;
    let (fence, building) = (Terrain::Fence, Terrain::Building);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| map.terrain(Cell::new(x, 3))),
        [fence, fence, fence, building, building]
    );
}

#[test]
fn a_structure_is_a_zone_of_its_base_and_the_cells_round_it() {
    let text = army_with(r#"structures: [(kind: "Generator", at: (4, 0))]"#);
    let scenario = load(&text.replace("count: 2, at", r#"goal: "the generator", at"#));
    let goal = figure(&scenario, "ant").goal.as_ref().unwrap();
    assert_eq!(goal.zone.area, Area::between(Cell::new(3, 0), Cell::new(6, 2)));
}

#[test]
fn an_allys_ally_is_an_ally() {
    let side = |name, ally, y| {
        format!(
            r#"(name: "{name}", allies: ["{ally}"], civilians: [(kind: "civilian", at: (7, {y}))]),"#
        )
    };
    let more = side("Farm", "Mill", 0) + &side("Mill", "army", 1) + r#"(name: "Monsters""#;
    let scenario = load(&changed(&[(r#"(name: "Monsters""#, &more)]));
    assert!(scenario.alliance(SideId(1)).eq([0, 1, 2].map(SideId)));
    assert!(scenario.alliances().eq([0, 3].map(SideId)));
}

#[test]
fn an_authors_own_civilian_or_nest_is_still_a_unit_or_a_creature() {
    let kinds = r#"unit_kinds: [(name: "civilian", move: 5)], creature_kinds: [(name: "nest", subclass: Grazer, move: 0, hp: 9)]"#;
    let scenario =
        load(&with_fields(kinds).replace("infantry", "civilian").replace("giant ant", "nest"));
    assert_eq!(
        ["civilian", "nest"].map(|name| kind(&scenario, name).role()),
        [Role::Unit, Role::Creature]
    );
}

#[test]
fn an_author_changes_and_makes_structures() {
    let kinds =
        r#"unit_kinds: [(name: "nest", hp: 5), (name: "mast", frame: Structure, hp: 7)], map:"#;
    let text = army_with(r#"structures: [(kind: "nest", at: (4, 0)), (kind: "mast", at: (7, 3))]"#);
    let scenario = load(&text.replace("map:", kinds));
    assert_eq!(["nest", "mast"].map(|name| kind(&scenario, name).hit_points.unwrap().0.0), [5, 7]);
}

#[test]
fn each_fault_is_reported_at_its_place() {
    for (fields, cause) in [
        (r#"allies: [§"Monstres"]"#, "`Monsters`"),
        (r#"allies: [§"Army"]"#, "its own ally"),
        (r#"allies: [§"Monsters"]"#, "leaves no enemy"),
        (r#"structures: [(kind: §"generater", at: (4, 0))]"#, "`generator`"),
        (r#"structures: [(kind: §"civilian", at: (4, 0))]"#, "belongs in a side's `civilians`"),
        (r#"structures: [§(kind: "nest")]"#, "a structure needs an `at`"),
        (r#"structures: [(kind: "nest", at: (4, 0), goal: §"east edge")]"#, "cannot move"),
    ] {
        assert_faults(&army_with(fields), &[cause]);
    }
    assert_faults(
        &changed(&[(r#""leader""#, r#"§"hospital""#)]),
        &["belongs in a side's `structures`"],
    );
    assert_faults(
        &with_fields(r#"unit_kinds: [§(name: "mast", frame: Structure)]"#),
        &["needs `hp`"],
    );
    for (attack, cause) in [
        ("shell: (2, 9), cone: true", "has no `cone`"),
        ("tramples: true, ignites: true", "has no `cone` or `ignites`"),
    ] {
        let kind = format!(r#"(name: "tank", attacks: [§(name: "jet", damage: "1d6", {attack})])"#);
        assert_faults(&with_fields(&format!("unit_kinds: [{kind}]")), &[cause]);
    }
    let caged = changed(&[
        ("..............", ".....B........"),
        ("giant ant\", count: 2, at: (13, 1)", "mammoth\", at: §(5, 2)"),
    ]);
    assert_faults(&caged, &["cannot stand in a building"]);
}
