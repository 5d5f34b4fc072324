//! What each field of a scenario means.

use std::collections::BTreeSet;
use std::sync::Arc;

use monster_hunt::content::spec::{Entry, SideSpec, SquadSpec};
use monster_hunt::content::{self, ScenarioFile};
use monster_hunt::engine::grid::{Area, Cell, Direction, Inches};
use monster_hunt::engine::model::{
    Battle, FigureId, Hp, Objective, Rep, Scenario, Start, Turn, Zone, name_key,
};

use crate::{TWO_ANTS, changed, figure, load, with_fields};

const ANTS: &str = r#"(kind: "giant ant", count: 2, at: (13, 1))"#;

fn at(x: i16, y: i16) -> Start {
    Start::At(Cell::new(x, y))
}

fn starts(scenario: &Scenario) -> Vec<Start> {
    scenario.figures.iter().map(|muster| muster.start).collect()
}

#[test]
fn the_least_that_loads_has_the_defaults() {
    let scenario = load(TWO_ANTS);
    assert_eq!((scenario.turns, scenario.sight), (Turn(20), None));
    assert!(scenario.fog && scenario.crews_survive && scenario.hunters_prefer_army);
    let kinds: Vec<&str> = scenario.kinds.iter().map(|kind| kind.name.as_str()).collect();
    assert_eq!(kinds, ["infantry", "leader", "giant ant"]);
}

#[test]
fn the_options_of_a_scenario_are_kept() {
    let fields = "turns: 7, fog: false, crews_survive: false, sight: 9, hunters_prefer_army: false";
    let scenario = load(&with_fields(fields));
    assert_eq!((scenario.turns, scenario.sight), (Turn(7), Some(Inches(9))));
    assert!(!scenario.fog && !scenario.crews_survive && !scenario.hunters_prefer_army);
}

#[test]
fn a_creature_can_be_fixed_in_every_way() {
    let entry = r#"(kind: "giant ant", at: (13, 1), hp: 9, dv: 1, rep: 2, facing: south_east,
        arrives: 3, goal: "West Edge", hurry: true)"#;
    let scenario = load(&changed(&[(ANTS, entry)]));
    let ant = figure(&scenario, "ant");
    assert_eq!((ant.hp, ant.dv, ant.rep), (Some(Hp(9)), Some(1), Some(Rep(2))));
    assert_eq!((ant.start, ant.facing, ant.arrives), (at(13, 1), Direction::SouthEast, Turn(3)));
    let goal = ant.goal.as_ref().unwrap();
    assert_eq!((goal.zone.area.to, goal.hurry), (Cell::new(0, 3), true));
}

#[test]
fn figures_gather_round_those_with_a_cell_of_their_own() {
    let scenario = load(&changed(&[("count: 2)", r#"count: 2), (kind: "law", at: (1, 1))"#)]));
    assert_eq!(starts(&scenario)[..4], [at(0, 1), at(1, 0), at(1, 2), at(1, 1)]);
}

#[test]
fn nobody_gathers_on_the_far_side_of_a_wall() {
    let text = r#"(name: "x", map: ["..#..", "..#..", "..#.."],
        sides: [(name: "x", creatures: [(kind: "hare", count: 6, at: (1, 1))])])"#;
    assert!(starts(&load(text)).iter().all(|start| matches!(start, Start::At(at) if at.x < 2)));
}

#[test]
fn reinforcements_may_come_on_where_others_began() {
    let entries = r#"(kind: "hare", at: (13, 1)), (kind: "deer", at: (13, 1), arrives: 2)"#;
    assert_eq!(starts(&load(&changed(&[(ANTS, entries)])))[3..], [at(13, 1), at(13, 1)]);
}

#[test]
fn a_mounted_squad_fills_its_vehicles_with_teams_kept_whole() {
    let units = r#"mounted: true, units: [(kind: "jeep", count: 2), (kind: "mortar"),
        (kind: "machine gun"), (kind: "law", at: (3, 3)), (kind: "infantry", count: 2)]"#;
    let old = r#"units: [(kind: "leader"), (kind: "infantry", count: 2)]"#;
    let [first, second] = [0, 1].map(|id| Start::Aboard(FigureId(id)));
    assert_eq!(
        starts(&load(&changed(&[(old, units)])))[2..7],
        [first, second, at(3, 3), first, second]
    );
}

#[test]
fn creatures_face_the_enemy_and_an_entry_is_a_herd() {
    let scenario =
        load(&changed(&[(ANTS, &format!(r#"{ANTS}, (kind: "giant ant", at: (9, 0))"#))]));
    let [one, two, three] = ["ant1", "ant2", "ant3"].map(|name| figure(&scenario, name));
    assert_eq!(one.facing, Direction::West);
    assert!(one.herd.is_some() && one.herd == two.herd && one.herd != three.herd);
}

#[test]
fn figures_are_named_for_orders_and_titled_for_the_log() {
    let scenario = content::load("reference", 1).unwrap();
    for (name, title) in [("rex", "T. rex"), ("ant2", "Ant 2"), ("apc", "APC"), ("mg", "MG")] {
        assert_eq!(figure(&scenario, name).title, title);
    }
    let [leader, private] = [0, 1].map(|index| &scenario.figures[index]);
    assert_eq!(leader.title, format!("Sgt {}", leader.name));
    assert_eq!(private.title, format!("Pte {}", private.name));

    let text = changed(&[
        (r#""leader""#, r#""leader", name: "ant1""#),
        ("count: 2)", r#"count: 2, name: "Guard")"#),
    ]);
    let names: Vec<String> = load(&text).figures.into_iter().map(|muster| muster.name).collect();
    assert_eq!(names, ["ant1", "Guard1", "Guard2", "ant2", "ant3"]);
}

#[test]
fn the_seed_changes_only_the_soldiers_names() {
    let checked = content::open("reference").unwrap();
    let (one, mut other) = (checked.scenario(1), checked.scenario(2));
    assert_eq!(one, content::load("reference", 1).unwrap());
    assert_ne!(one, other);
    for (muster, model) in other.figures.iter_mut().zip(&one.figures) {
        (muster.name, muster.title) = (model.name.clone(), model.title.clone());
    }
    assert_eq!(one, other);
}

#[test]
fn objectives_name_figures_squads_sides_kinds_and_zones() {
    let objectives = r#"deploy: "fort", objectives: [
        Destroy(who: ["ant2"]), Destroy(who: ["Giant Ant"]), Destroy(who: ["monsters", "ant1"]),
        Protect(who: ["leader"]), Reach(zone: "the fort", who: ["Able"]), Reach(zone: "fort"),
        Hold(zone: "fort", turns: 2), HoldOut, Trophies(points: 18), MostTrophies,
    ], squads:"#;
    let zones = r#"zones: [(name: "the fort", from: (3, 3), to: (0, 1))], map:"#;
    let army = load(&changed(&[("squads:", objectives), ("map:", zones)])).sides.remove(0);
    let ids = |ids: &[u16]| ids.iter().copied().map(FigureId).collect::<Vec<_>>();
    let area = Area { from: Cell::new(0, 1), to: Cell::new(3, 3) };
    let zone = || Zone { name: "the fort".into(), area };
    let expected = [
        Objective::Destroy(ids(&[4])),
        Objective::Destroy(ids(&[3, 4])),
        Objective::Destroy(ids(&[3, 4])),
        Objective::Protect(ids(&[0])),
        Objective::Reach { zone: zone(), figures: ids(&[0, 1, 2]), count: 3, stay: false },
        Objective::Reach { zone: zone(), figures: vec![], count: 1, stay: false },
        Objective::Hold { zone: zone(), turns: 2 },
        Objective::HoldOut,
        Objective::Trophies { points: Some(18) },
        Objective::Trophies { points: None },
    ];
    assert_eq!((army.objectives.as_slice(), army.deployment), (&expected[..], Some(area)));
}

fn built_in_code(soldiers: u64, at: Cell) -> ScenarioFile {
    let squad = SquadSpec::new("Able", at, vec![Entry::new("infantry", soldiers)]);
    let blobs = Entry::new("blob", 1_000).at(Cell::new(130, 130));
    ScenarioFile {
        name: "Built".into(),
        map: vec![".".repeat(256); 256],
        sides: vec![
            SideSpec { squads: vec![squad], ..SideSpec::new("Army") },
            SideSpec { creatures: vec![blobs], ..SideSpec::new("Monsters") },
        ],
        ..ScenarioFile::default()
    }
}

#[test]
fn a_battle_at_the_limits_has_a_name_and_a_cell_for_everyone() {
    let scenario = built_in_code(1_000, Cell::new(128, 128)).resolve(1).unwrap();
    let names: BTreeSet<String> =
        scenario.figures.iter().map(|muster| name_key(&muster.name)).collect();
    assert_eq!(names.len(), 2_000);
    let battle = Battle::new(Arc::new(scenario), 1);
    let cells: BTreeSet<Cell> =
        battle.active().flat_map(|(_, figure)| figure.base().cells()).collect();
    assert_eq!(cells.len(), 1_000 + 9 * 1_000);
}

#[test]
fn a_faulty_draft_is_reported_against_the_text_that_it_would_write() {
    let faults = built_in_code(1, Cell::new(300, 0)).resolve(1).unwrap_err();
    assert!(faults.0[0].spot.as_ref().unwrap().text.contains("at: (300, 0)"), "{faults}");
}
