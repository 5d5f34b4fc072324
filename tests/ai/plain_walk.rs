//! Unopposed, a commander achieves any Reach or Hold that a plain walk could.
//!
//! The plain walk uses no commander and finds its own way. `WALKS=5000` tries more maps.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use monster_hunt::ai::Level;
use monster_hunt::content;
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{Area, Cell, Direction, Going};
use monster_hunt::engine::model::{
    Battle, Discard, Ending, FigureId, Objective, Order, Scenario, Turn,
};

use crate::{ARMY, Highest, played_out};

/// Rough ground cut by walls with narrow gaps. The enemy's corner is shut off by rock or water.
fn random_map(dice: &mut Seeded) -> Vec<String> {
    let (width, height) = (18 + dice.below(40), 9 + dice.below(10));
    let symbols =
        *dice.pick(&[".", "........T,:^~", "..........T%^W#", "TTT~.", ".....#"]).unwrap();
    let mut ground = || char::from(*dice.pick(symbols.as_bytes()).unwrap());
    let mut rows: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).map(|_| ground()).collect()).collect();
    for _ in 0..dice.below(4) {
        let (x, wall) = (7 + dice.below(width - 12), *dice.pick(&['#', 'W']).unwrap());
        let gaps = [1, 1 + dice.below(2)].map(|size| (dice.below(height), size));
        let gaps = &gaps[dice.below(2)..];
        for (y, row) in rows.iter_mut().enumerate() {
            let is_gap = gaps.iter().any(|&(top, size)| (top..top + size).contains(&y));
            row[x..x + 2].fill(if is_gap { '.' } else { wall });
        }
    }
    rows.iter_mut().for_each(|row| row[..5].fill('.'));
    let moat = *dice.pick(&['#', 'W']).unwrap();
    rows[..2].iter_mut().for_each(|row| row[width - 2..].fill(moat));
    rows[0][width - 1] = '.';
    rows.into_iter().map(String::from_iter).collect()
}

/// One or two squads with one or two objectives, against an enemy that never wakes.
fn random_errand(seed: u64) -> Option<Scenario> {
    let dice = &mut Seeded::stream(seed, "errand");
    let rows = random_map(dice);
    let (width, height) = (rows[0].len(), rows.len());
    let mut zone = |name| {
        let (x, y) = (dice.below(width - 3), dice.below(height - 2));
        let to = (x + dice.below(3), y + dice.below(3));
        format!("(name: {name:?}, from: ({x}, {y}), to: {to:?})")
    };
    let zones = [zone("one"), zone("other")].join(", ");
    let mut squad = |name: &str| {
        let vehicle = *dice.pick(&["jeep", "apc", "apc", "tank", "armed jeep"]).unwrap();
        let vehicle =
            if seed.is_multiple_of(2) { format!("(kind: {vehicle:?})") } else { String::new() };
        let (mounted, men) = (vehicle.contains("apc") && dice.below(3) > 0, 1 + dice.below(5));
        let team = *dice.pick(&["machine gun", "law", "mortar", "infantry"]).unwrap();
        format!(
            r#"(name: {name:?}, at: (2, {}), mounted: {mounted}, units: [(kind: "leader", name: "{name}chief"),
                (kind: "infantry", count: {men}), (kind: {team:?}), {vehicle}]),"#,
            dice.below(height)
        )
    };
    let squads: String =
        ["Able", "Baker"][..1 + seed as usize / 2 % 2].iter().map(|it| squad(it)).collect();
    let who = [r#"["Ablechief"]"#, r#"["Able"]"#, r#"["Able"], count: 2"#, "[]", "[], count: 3"];
    let (who, turns) = (*dice.pick(&who).unwrap(), 1 + dice.below(3));
    let reach = |zone| format!("Reach(zone: {zone:?}, who: {who})");
    let hold = |zone| format!("Hold(zone: {zone:?}, turns: {turns})");
    let objectives = match dice.below(6) {
        0 => hold("one"),
        1 => [hold("one"), reach("other")].join(", "),
        2 => [reach("one"), reach("other")].join(", "),
        _ => reach("one"),
    };
    let text = format!(
        r#"Scenario(name: "Errand", turns: 40, map: {rows:?}, zones: [{zones}], sides: [
            (name: "Army", objectives: [{objectives}], squads: [{squads}]),
            (name: "Monsters", creatures: [(kind: "dire wolf", at: ({}, 0), hp: 9999)])])"#,
        width - 1
    );
    let mut scenario = content::parse("errand.ron", &text, 1).ok()?;
    scenario.sides[1].wakes = Scenario::MOST_TURNS;
    Some(scenario)
}

/// The half inches from each position to the zone, from the terrain table alone.
fn distances(battle: &Battle, who: FigureId, zone: Area) -> HashMap<Cell, u32> {
    let (figure, mobility) = (&battle[who], battle.kind(who).mobility());
    let going = |at| {
        figure.base_at(at).cells().map(|it| battle.map().terrain(it).going(mobility)).max().unwrap()
    };
    let is_open = |at| going(at) != Going::Impassable;
    let goals =
        zone.grown(2).cells().filter(|&at| figure.base_at(at).overlaps(zone) && is_open(at));
    let (mut pending, mut found) = (BTreeSet::from_iter(goals.map(|at| (0, at))), HashMap::new());
    while let Some((cost, at)) = pending.pop_first() {
        if *found.entry(at).or_insert(cost) < cost {
            continue;
        }
        for way in Direction::ALL {
            let from = at.step(way);
            let step =
                if way.is_diagonal() { 3 } else { 2 } * (1 + u32::from(going(at) == Going::Half));
            let has_corner = is_open(Cell::new(at.x, from.y)) || is_open(Cell::new(from.x, at.y));
            if is_open(from) && has_corner && !found.contains_key(&from) {
                pending.insert((cost + step, from));
            }
        }
    }
    found
}

/// The turn on which the objective is achieved if all whom it lists go straight for its zone, the
/// nearest first. Passengers either get out at once, or stay aboard and are driven.
fn plain_walk(scenario: &Scenario, objective: &Objective, get_out: bool) -> Option<Turn> {
    let (zone, listed) = match objective {
        Objective::Reach { zone, figures, .. } => (zone.area, &figures[..]),
        Objective::Hold { zone, .. } => (zone.area, &[][..]),
        _ => unreachable!(),
    };
    let (mut battle, mut charts) = (Battle::new(Arc::new(scenario.clone()), 1), HashMap::new());
    let is_listed = |id| listed.is_empty() || listed.contains(&id);
    while battle.outcome().is_none() {
        let mut walkers = Vec::new();
        for (id, figure) in battle.view(ARMY).own() {
            if is_listed(id) || battle.passengers(id).any(is_listed) {
                let chart =
                    charts.entry(figure.size).or_insert_with(|| distances(&battle, id, zone));
                walkers.push((figure.is_active(), chart.get(&figure.at).copied(), id));
            }
        }
        walkers.sort_unstable();
        for (is_on_foot, _, who) in walkers {
            let (chart, here) = (&charts[&battle[who].size], battle[who].at);
            let order = if is_on_foot {
                let reach = battle.view(ARMY).reach(who);
                let stops = reach.cells().filter_map(|at| Some((chart.get(&at)?, at != here, at)));
                stops.min().map(|(.., to)| Order::Move { who, to })
            } else {
                get_out.then_some(Order::Leave { who })
            };
            _ = order.map(|order| battle.play(order, &mut Highest, &mut Discard));
        }
        _ = battle.play(Order::End, &mut Highest, &mut Discard);
    }
    is_achieved(&battle).then(|| battle.turn())
}

fn is_achieved(battle: &Battle) -> bool {
    matches!(battle.outcome().unwrap().ending, Ending::Achieved(_))
}

/// Each battle lasts just as long as the plain walk took, or a little longer. Where three or more
/// must arrive, it is luck who is in whose way, so there is always one turn of grace.
fn keeps_up(level: Level, maps: u64) {
    let maps = maps * std::env::var("WALKS").map_or(200, |it| it.parse().unwrap()) / 200;
    let (mut tried, mut late) = (0, Vec::new());
    for (seed, scenario) in (0..maps).filter_map(|seed| Some((seed, random_errand(seed)?))) {
        let objectives = scenario.sides[0].objectives.iter();
        let walks =
            objectives.flat_map(|it| [true, false].map(|out| plain_walk(&scenario, it, out)));
        let Some(Turn(needed)) = walks.flatten().min() else { continue };
        let is_crowd = |it: &Objective| matches!(it, Objective::Reach { count: 3.., .. });
        let grace = scenario.sides[0].objectives.iter().any(is_crowd).into();
        let turns = Turn(needed + [0_u16, 0, 1, 3, 8][seed as usize % 5].max(grace));
        tried += 1;
        if !is_achieved(&played_out(Arc::new(Scenario { turns, ..scenario }), level)) {
            late.push(seed);
        }
    }
    assert!(late.is_empty(), "the {level} was late on {late:?}, of {tried}");
    assert!(2 * tried > maps, "only {tried} of {maps} could be walked");
}

#[test]
fn the_sergeant_achieves_whatever_a_plain_walk_could() {
    keeps_up(Level::Sergeant, 200);
}

#[test]
fn the_colonel_achieves_whatever_a_plain_walk_could() {
    keeps_up(Level::Colonel, 12);
}
