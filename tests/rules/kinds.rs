//! The printed numbers of every unit and creature.

use monster_hunt::engine::model::{Delivery, Kind, Size};

use crate::table::setup;

fn unit(name: &str) -> Kind {
    let table = setup(&format!("{name}:a@5,5"), "giant ant:x@50,5").start();
    table.battle.kind(table.id("a")).clone()
}

fn creature(name: &str) -> Kind {
    let table = setup("infantry:a@5,5", &format!("{name}:x@50,5")).start();
    table.battle.kind(table.id("x")).clone()
}

fn numbers(kind: &Kind) -> String {
    let attacks = kind.attacks.iter().map(|attack| match attack.delivery {
        Delivery::Aimed { short, medium, long, .. } => {
            format!("{}/{}/{} {}", short.0, medium.0, long.0, attack.damage)
        }
        Delivery::Shell { least, most } => format!("{}-{} {}", least.0, most.0, attack.damage),
        Delivery::Strike { needs, range, .. } => format!("{needs}+ at {}", range.0),
        Delivery::Stomp { needs } => format!("stomp {needs}+"),
        Delivery::Envelop => "envelop".into(),
    });
    let hit_points =
        kind.hit_points.map_or(String::new(), |span| format!(" hp {}-{}", span.0, span.1));
    let attacks = attacks.collect::<Vec<_>>().join(", ");
    format!(
        "move {} dv {}-{} base {}{hit_points}: {attacks}",
        kind.pace.0,
        kind.dv.0,
        kind.dv.1,
        kind.base.cells()
    )
}

#[test]
fn the_army_has_its_printed_numbers() {
    for (name, printed, crew, seats) in [
        ("infantry", "move 6 dv 0-0 base 1: 6/16/24 1d6", 0, 0),
        ("leader", "move 6 dv 0-0 base 1: 6/16/24 1d6", 0, 0),
        ("law", "move 5 dv 0-0 base 1: 5/12/20 3d6", 0, 0),
        ("machine gun", "move 4 dv 0-0 base 1: 10/20/30 2d6", 0, 0),
        ("mortar", "move 4 dv 0-0 base 1: 10-30 3d6", 0, 0),
        ("jeep", "move 12 dv 2-2 base 1: ", 1, 3),
        ("armed jeep", "move 12 dv 2-2 base 1: 10/20/30 2d6", 1, 3),
        ("apc", "move 10 dv 4-4 base 2: 10/20/30 2d6", 2, 9),
        ("artillery", "move 0 dv 0-0 base 2: 10/30/40 4d6", 3, 0),
        ("tank", "move 10 dv 4-4 base 2: 10/30/40 3d6", 3, 0),
    ] {
        let kind = unit(name);
        assert_eq!(
            (numbers(&kind).as_str(), kind.crew, kind.seats),
            (printed, crew, seats),
            "{name}"
        );
    }
}

#[test]
fn the_monsters_have_their_printed_numbers() {
    for (name, printed, size) in [
        ("tyrannosaurus rex", "move 8 dv 2-2 base 3 hp 50-100: 4+ at 1, stomp 6+", Size::Huge),
        ("triceratops", "move 6 dv 4-4 base 2 hp 35-80: 6+ at 1, 8+ at 1", Size::Huge),
        ("giant spider", "move 10 dv 0-2 base 1 hp 4-20: 4+ at 1", Size::Man),
        ("giant ant", "move 10 dv 2-2 base 1 hp 15-30: 4+ at 1", Size::Man),
        ("giant scorpion", "move 8 dv 3-3 base 1 hp 10-25: 4+ at 1, 6+ at 1", Size::Man),
        ("giant poisonous spider", "move 10 dv 0-0 base 1 hp 4-15: 6+ at 1, 8+ at 6", Size::Man),
        ("blob", "move 6 dv 0-0 base 3 hp 100-100: envelop", Size::Huge),
    ] {
        let kind = creature(name);
        assert_eq!(
            (numbers(&kind).as_str(), kind.size, kind.fast_pace),
            (printed, size, kind.pace),
            "{name}"
        );
    }
}

#[test]
fn printed_ranges_are_thrown_from_end_to_end() {
    let scenario = setup("infantry:a@5,5", "giant spider:x@50,5").start().battle.scenario().clone();
    let spiders: Vec<_> = (0..300)
        .map(|seed| {
            monster_hunt::engine::model::Battle::new(scenario.clone(), seed).snapshot().figures[1]
        })
        .collect();
    let distinct = |values: &mut dyn Iterator<Item = u16>| {
        values.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(
        distinct(&mut spiders.iter().map(|spider| spider.hp().unwrap().0)),
        (4..=20).collect::<Vec<_>>()
    );
    assert_eq!(distinct(&mut spiders.iter().map(|spider| spider.dv.into())), [0, 1, 2]);
}
