//! Random maps, forces and orders for the property tests.

use std::sync::Arc;

use monster_hunt::content::{self, bestiary};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{Area, Cell, Direction, Terrain};
use monster_hunt::engine::model::{AttackId, Battle, FigureId, GearId, Order, Phase, Scenario};

const UNITS: [&str; 10] = [
    "infantry",
    "leader",
    "law",
    "machine gun",
    "mortar",
    "jeep",
    "armed jeep",
    "apc",
    "artillery",
    "tank",
];

pub fn cell(dice: &mut Seeded, area: Area) -> Cell {
    area.from
        .offset(dice.below(area.width() as usize) as i16, dice.below(area.height() as usize) as i16)
}

/// Patches of every ground, and walls.
fn map(dice: &mut Seeded, bounds: Area, patches: usize) -> Vec<String> {
    let mut rows = vec![vec!['.'; bounds.width() as usize]; bounds.height() as usize];
    for _ in 0..patches {
        let (corner, terrain) = (cell(dice, bounds), *dice.pick(&Terrain::ALL).unwrap());
        let wall = *dice.pick(&[(0, 14), (14, 0)]).unwrap();
        let (terrain, (width, height)) = if dice.below(5) == 0 {
            (Terrain::Rock, wall)
        } else {
            (terrain, (dice.below(9), dice.below(7)))
        };
        for cell in Area::between(corner, corner.offset(width as i16, height as i16))
            .clipped(bounds)
            .cells()
        {
            rows[cell.y as usize][cell.x as usize] = terrain.symbol();
        }
    }
    rows.iter().map(String::from_iter).collect()
}

fn place(dice: &mut Seeded, bounds: Area) -> String {
    let Cell { x, y } = cell(dice, bounds.grown(-3));
    format!("at: ({x}, {y})")
}

fn army(dice: &mut Seeded, bounds: Area, name: &str) -> String {
    let squads = (0..1 + dice.below(3)).map(|number| {
        let mounted = dice.below(4) == 0;
        let units = if mounted {
            let vehicle = dice.pick(&["jeep", "armed jeep", "apc"]).unwrap();
            format!(r#"(kind: "leader"), (kind: "law", count: 2), (kind: {vehicle:?})"#)
        } else {
            (0..1 + dice.below(4))
                .map(|_| {
                    let kind = dice.pick(&UNITS).unwrap();
                    format!("(kind: {kind:?}, count: {}),", 1 + dice.below(2))
                })
                .collect()
        };
        let arrives = if number > 0 && dice.below(4) == 0 { 3 } else { 1 };
        let at = place(dice, bounds);
        format!(
            r#"(name: "{name} {number}", {at}, mounted: {mounted}, arrives: {arrives},
                gear: [(kind: "bait", count: 2), (kind: "flare", count: 3), (kind: "trap"), (kind: "dynamite")],
                units: [{units}]),"#
        )
    });
    let squads: String = squads.collect();
    let objective = dice
        .pick(&["", "", "", "HoldOut", "MostTrophies", r#"Reach(zone: "east edge", count: 1)"#])
        .unwrap();
    format!("(name: {name:?}, objectives: [{objective}], squads: [{squads}]),")
}

fn creatures(dice: &mut Seeded, bounds: Area) -> String {
    let kinds: Vec<_> = bestiary()
        .kinds
        .iter()
        .filter(|kind| kind.is_creature())
        .map(|kind| kind.name.as_str())
        .collect();
    let monsters = ["blob", "tyrannosaurus rex", "giant scorpion", "giant poisonous spider"];
    let entry = |_| {
        let kind = if dice.below(4) == 0 { dice.pick(&monsters) } else { dice.pick(&kinds) };
        format!(
            "(kind: {:?}, count: {}, {}),",
            kind.unwrap(),
            1 + dice.below(3),
            place(dice, bounds)
        )
    };
    format!(r#"(name: "Monsters", creatures: [{}]),"#, (0..4).map(entry).collect::<String>())
}

/// Gives a scenario's text a sleeper, a compound objective, and events of every sort.
fn with_events(text: &str, dice: &mut Seeded, bounds: Area) -> String {
    let zone = |name| {
        let Cell { x, y } = cell(dice, bounds.grown(-8));
        format!(r#"(name: "{name}", from: ({x}, {y}), to: ({}, {})),"#, x + 7, y + 5)
    };
    let zones: String = ["near", "far"].map(zone).concat();
    let ground = dice.pick(&Terrain::ALL).unwrap().symbol();
    let (one, other) = (place(dice, bounds), place(dice, bounds));
    let actions = [
        r#"Says(who: "Army 0", text: "Look out!")"#.to_owned(),
        r#"Says(who: "Monsters", text: "Grr.")"#.to_owned(),
        format!(r#"SetGround(zone: "near", to: '{ground}')"#),
        r#"SetGround(zone: "far", to: '#')"#.to_owned(),
        r#"SetGround(zone: "far", to: ','), StartFire(zone: "far")"#.to_owned(),
        format!(r#"Spawn(side: "Monsters", creatures: [(kind: "giant ant", count: 2, {one})])"#),
        format!(r#"Spawn(side: "Monsters", creatures: [(kind: "blob", asleep: true, {other})])"#),
        r#"Wake(who: ["Monsters"])"#.to_owned(),
        r#"SetGoal(who: ["Monsters"], zone: "far", hurry: true)"#.to_owned(),
        r#"GiveGear(squad: "Army 0", kind: "dynamite", count: 2)"#.to_owned(),
        r#"DropObjective(), AddObjective(objective: Hold(zone: "far", turns: 2))"#.to_owned(),
        r#"SetFlag("alarm"), Find("egg")"#.to_owned(),
        r#"ClearFlag("alarm")"#.to_owned(),
    ];
    let whens = [
        "Turn(1)",
        "Turn(2), every: 2",
        r#"Enters(who: ["Army"], zone: "near")"#,
        r#"Enters(who: ["Monsters"], zone: "far"), if: [Alive(who: ["Army 0"])]"#,
        r#"Dies(who: ["Army", "Monsters"])"#,
        r#"Hurt(who: ["Monsters"], percent: 80)"#,
        r#"Sees(who: ["Monsters"])"#,
        r#"Wakes(who: ["Monsters"])"#,
        r#"Flag("alarm")"#,
        r#"After(flag: "alarm", turns: 1), if: [Outside(who: ["Army"], zone: "far")]"#,
    ];
    let mut action = || dice.pick(&actions).unwrap().clone();
    let event = |when| format!("(when: {when}, times: 3, then: [{}, {}]),", action(), action());
    let events = whens.map(event).concat();
    let end = dice.pick(&[r#"Win("Army")"#, r#"Defeat("Army")"#, r#"Say("Dawn.")"#]).unwrap();
    let relief = format!(
        r#"(name: "Relief", {other}, mounted: true, units: [(kind: "leader"), (kind: "jeep")])"#
    );
    let steps = r#"InOrder([Reach(zone: "near"), All([Hold(zone: "near", turns: 2), HoldOut])]),"#;
    let text = text
        .replacen(
            "objectives: [",
            &format!("must_finish: {}, objectives: [{steps}", dice.below(2) == 0),
            1,
        )
        .replacen("creatures: [(", "creatures: [(asleep: true, ", 1);
    format!(
        r#"zones: [{zones}], {text}, events: [{events}
            (when: Turn(3), then: [SetFlag("alarm"), Spawn(side: "Army", squads: [{relief}])]),
            (when: Turn(11), then: [{end}]),
        ]"#
    )
}

/// Gives the army an ally with structures and civilians, and the monsters a burrow and a purpose.
fn with_a_town(dice: &mut Seeded, bounds: Area, sides: &str) -> String {
    let [hospital, generator, lost, sheltering, burrow, raiders] =
        [(); 6].map(|()| place(dice, bounds));
    let town = format!(
        r#"allies: ["Army"], structures: [(kind: "hospital", {hospital}), (kind: "generator", hp: 9, {generator})],
        civilians: [(kind: "civilian", count: 4, {lost}), (kind: "civilian", goal: "hospital", {sheltering})],
        objectives: [Reach(zone: "east edge", count: 1), "#
    );
    let raider = dice.pick(&["blob", "T. rex", "giant ant"]).unwrap();
    let lair = format!(
        r#"structures: [(kind: "burrow", {burrow})], creatures: [(kind: {raider:?}, goal: "generator", {raiders}), "#
    );
    sides.replace("creatures: [", &lair)
        + &army(dice, bounds, "Town").replace("objectives: [", &town)
}

/// A scenario that passes its checks: one or two armies, and four entries of creatures. For an
/// odd seed it has fieldcraft. One seed in three has events, and one in four a town.
pub fn scenario(seed: u64) -> Arc<Scenario> {
    let dice = &mut Seeded::stream(seed, "scenario");
    first_sound(seed, || {
        let bounds = Area::between(
            Cell::new(0, 0),
            Cell::new(24 + dice.below(50) as i16, 18 + dice.below(22) as i16),
        );
        let mut sides = army(dice, bounds, "Army") + &creatures(dice, bounds);
        if dice.below(4) == 0 {
            sides += &army(dice, bounds, "Rivals");
        }
        if seed % 8 >= 6 {
            sides = with_a_town(dice, bounds, &sides);
        }
        let options = ["", "", "", "fog: false,", "sight: 9,", "crews_survive: false,"];
        let (option, patches) = (dice.pick(&options).unwrap(), 6 + dice.below(18));
        let wind = dice.pick(&["", "wind: East,", "wind: SouthWest,"]).unwrap();
        let fieldcraft = seed % 2 == 1;
        let text = format!(
            "{option} {wind} fieldcraft: {fieldcraft}, map: {:?}, sides: [{sides}]",
            map(dice, bounds, patches)
        );
        if seed % 3 == 2 { with_events(&text, dice, bounds) } else { text }
    })
}

/// Two soldiers and four entries of creatures, far apart among many walls, lakes and woods.
pub fn obstacle_course(seed: u64) -> Arc<Scenario> {
    let (dice, bounds) =
        (&mut Seeded::stream(seed, "course"), Area::between(Cell::new(0, 0), Cell::new(79, 47)));
    first_sound(seed, || {
        let squad = |name, at| format!(r#"(name: "{name}", {at}, units: [(kind: "leader")]),"#);
        let squads = squad("Able", place(dice, bounds)) + &squad("Baker", place(dice, bounds));
        let (creatures, map) = (creatures(dice, bounds), map(dice, bounds, 70));
        format!(r#"map: {map:?}, sides: [(name: "Army", squads: [{squads}]), {creatures}]"#)
    })
}

fn first_sound(seed: u64, mut fields: impl FnMut() -> String) -> Arc<Scenario> {
    let parse = |_| {
        content::parse(
            "random.ron",
            &format!(r#"Scenario(name: "Random", turns: 12, {})"#, fields()),
            seed,
        )
        .ok()
    };
    Arc::new(
        (0..200).find_map(parse).unwrap_or_else(|| panic!("no sound scenario for seed {seed}")),
    )
}

/// Any order at all, though most are for the side to play and near enough to be worth trying.
pub fn order(dice: &mut Seeded, battle: &Battle) -> Order {
    let anyone = |dice: &mut Seeded| FigureId(dice.below(battle.ids().count() + 1) as u16);
    let own: Vec<_> = battle.view(battle.phase().side()).own().map(|(id, _)| id).collect();
    let who =
        dice.pick(&own).copied().filter(|_| dice.below(20) > 0).unwrap_or_else(|| anyone(dice));
    let from = Area::from(battle.get(who).map_or(Cell::new(0, 0), |figure| figure.at));
    let target = anyone(dice);
    match dice.below(if battle.scenario().has_fieldcraft() { 125 } else { 100 }) {
        100..110 => {
            Order::Use { who, gear: GearId(dice.below(5) as u16), at: cell(dice, from.grown(5)) }
        }
        110..112 => Order::Use { who, gear: GearId(2), at: cell(dice, from.grown(1)) },
        112..119 => Order::Watch { who, direction: *dice.pick(&Direction::ALL).unwrap() },
        119 => Order::Shout { who },
        120 => Order::Roar { who },
        121 => Order::Feed { who },
        122.. => Order::Instinct,
        0..28 => Order::Move { who, to: cell(dice, from.grown(7)) },
        28..36 => Order::Move {
            who,
            to: cell(dice, battle.get(target).map_or(from, |figure| figure.base()).grown(2)),
        },
        36..66 => Order::Attack {
            who,
            target,
            with: (dice.below(5) == 0).then(|| AttackId(dice.below(3) as u8)),
        },
        66..72 => Order::Shell { who, at: cell(dice, from.grown(20)) },
        72..82 => Order::Ram { who, target },
        82..90 => Order::Board { who, vehicle: *dice.pick(&own).unwrap_or(&target) },
        90..93 => Order::Leave { who },
        93 => Order::Face { who, direction: *dice.pick(&Direction::ALL).unwrap() },
        94 => Order::Withdraw { who },
        95..98 if matches!(battle.phase(), Phase::Creatures(_)) => Order::Instinct,
        _ => Order::End,
    }
}
