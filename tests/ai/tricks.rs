//! Commanders with fieldcraft.

use monster_hunt::ai::{self, Commander, Deed, Level, Purpose, Reason};
use monster_hunt::engine::grid::{Area, Cell};
use monster_hunt::engine::model::{Battle, Discard, Event, Order, Record, Status, Thing};

use crate::{ARMY, Highest, battle_on, open_ground, sides};

/// A leader and two riflemen, with one piece of this gear if it is named.
fn squad(name: &str, at: (i16, i16), gear: &str) -> String {
    let gear = if gear.is_empty() { String::new() } else { format!("(kind: {gear:?})") };
    let units = r#"(kind: "leader"), (kind: "infantry", count: 2)"#;
    format!("(name: {name:?}, at: {at:?}, gear: [{gear}], units: [{units}]),")
}

/// At the army's first phase, after creatures that have done nothing.
fn on(rows: &[String], fields: &str, squads: &[String], creatures: &str) -> Battle {
    let sides =
        sides(&format!("squads: [{}]", squads.concat()), &format!("creatures: [{creatures}]"));
    let fields = format!("fieldcraft: true, fog: false, turns: 5, {fields} {sides}");
    let mut battle = Battle::new(battle_on(rows, &fields), 1);
    battle.play(Order::End, &mut Highest, &mut Discard).unwrap();
    battle
}

fn in_the_open(squads: &[String], creatures: &str) -> Battle {
    on(&open_ground(40, 15), "", squads, creatures)
}

/// Open ground, with grass from column 10 to column 29.
fn meadow() -> Vec<String> {
    vec![format!("{}{}{0}", ".".repeat(10), ",".repeat(20)); 15]
}

fn phase_of(battle: &mut Battle, level: Level) -> Vec<Event> {
    let mut log = Vec::new();
    Commander::new(level, 1).play_phase(battle, &mut Highest, &mut log);
    log.into_iter().map(|Record(_, event)| event).collect()
}

/// The gear that the sergeant uses in his phase, and where.
fn used(mut battle: Battle) -> Vec<(String, Cell)> {
    let events = phase_of(&mut battle, Level::Sergeant).into_iter();
    let each = events.filter_map(|event| match event {
        Event::Used { gear, at, .. } => Some((battle.scenario().gear(gear).name.clone(), at)),
        _ => None,
    });
    each.collect()
}

const PACK: &str = r#"(kind: "dire wolf", count: 6, at: (22, 7))"#;

#[test]
fn he_throws_bait_in_the_way_of_a_pack_and_dynamite_on_the_bait() {
    let squads = [squad("Able", (8, 6), "bait"), squad("Baker", (7, 9), "dynamite")];
    let mut battle = in_the_open(&squads, PACK);
    phase_of(&mut battle, Level::Sergeant);
    let things: Vec<_> = battle.view(ARMY).things().map(|(thing, _)| thing.at).collect();
    assert!(things.len() == 2 && things[0] == things[1] && things[0].x > 12, "{things:?}");
    let blast = Thing::block(things[0]);
    assert!(battle.view(ARMY).own().all(|(_, man)| !man.base().overlaps(blast)));
}

#[test]
fn he_keeps_his_gear_when_rifles_will_do() {
    let wolf = r#"(kind: "dire wolf", at: (14, 7), hp: 2)"#;
    for gear in ["bait", "flare", "trap", "dynamite"] {
        assert_eq!(used(in_the_open(&[squad("Able", (8, 7), gear)], wolf)), []);
    }
}

#[test]
fn he_lights_a_flare_against_wolves_but_not_against_ants() {
    let flare = [squad("Able", (12, 7), "flare")];
    let [(_, at)] = used(in_the_open(&flare, PACK))[..] else { panic!("no flare") };
    assert!(Area::from(at).touches(Cell::new(12, 7).into()));
    assert_eq!(used(in_the_open(&flare, r#"(kind: "giant ant", count: 6, at: (22, 7))"#)), []);
}

#[test]
fn he_lays_a_trap_between_his_men_and_a_giant() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (16, 6))"#;
    let [(_, at)] = used(in_the_open(&[squad("Able", (8, 7), "trap")], rex))[..] else {
        panic!("no trap")
    };
    assert!((9..=10).contains(&at.x));
}

#[test]
fn he_burns_a_spider_out_only_if_the_wind_is_not_in_his_face() {
    let spider = r#"(kind: "giant spider", at: (21, 7))"#;
    let flares = |wind| used(on(&meadow(), wind, &[squad("Able", (8, 7), "flare")], spider)).len();
    assert_eq!([flares("wind: East,"), flares("wind: West,")], [1, 0]);
}

#[test]
fn he_watches_for_what_will_come_to_him() {
    let mut battle = in_the_open(&[squad("Able", (8, 7), "")], PACK);
    let events = phase_of(&mut battle, Level::Sergeant);
    assert_eq!(events.iter().filter(|it| matches!(it, Event::OnWatch { .. })).count(), 3);
}

#[test]
fn he_shouts_a_herd_over_a_scorpion() {
    let beasts = r#"(kind: "horse", count: 4, at: (20, 7)), (kind: "giant scorpion", at: (34, 7))"#;
    let mut battle = in_the_open(&[squad("Able", (5, 10), "")], beasts);
    phase_of(&mut battle, Level::Sergeant);
    let events = phase_of(&mut battle, Level::Instinct);
    assert!(events.iter().any(|it| matches!(it, Event::Caught { .. })), "{events:?}");
}

#[test]
fn he_takes_his_men_out_of_the_way_of_fire() {
    let fires = (4..=10).map(|y| format!("(17, {y}),")).collect::<String>();
    let fields = format!("wind: East, fires: [{fires}],");
    for level in [Level::Sergeant, Level::Colonel] {
        let squads = [squad("Able", (19, 7), "")];
        let mut battle = on(&meadow(), &fields, &squads, r#"(kind: "glyptodon", at: (1, 7))"#);
        phase_of(&mut battle, level);
        assert!(battle.figures().all(|(_, figure)| figure.status == Status::Active), "{level}");
    }
}

#[test]
fn the_hint_names_the_trick_and_what_it_is_for() {
    let squads = [squad("Able", (8, 7), "dynamite")];
    let battle = on(&open_ground(40, 15), "meat: [(at: (14, 7))],", &squads, PACK);
    let hint = ai::hint(battle.view(ARMY), battle.scenario().squads[0].members.clone(), 1).unwrap();
    let Reason::Trick(trick) = hint.reason else { panic!("{hint:?}") };
    assert!(matches!(trick.purpose, Purpose::Blast(_)), "{trick:?}");
    assert!(matches!(trick.deed, Deed::Use(_, at) if Thing::block(at).contains(Cell::new(14, 7))));
}
