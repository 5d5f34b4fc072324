//! Checks that each hunt is small, needs thought and needs fieldcraft, and that over the series
//! each trick earns its place.

use std::ops::RangeInclusive;
use std::sync::Arc;

use monster_hunt::ai::{Habit, Level};
use monster_hunt::content::{self, catalogue};
use monster_hunt::engine::model::{Medal, Scenario, same_name};
use monster_hunt::lab::{Batch, Report, Trial};

use crate::percent;

pub const USUAL_GAMES: u64 = 100;
/// A habit's games are quick, so it plays this many for each of the colonel's.
const HABIT_GAMES: u64 = 4;

const MOST_WIDTH: i16 = 40;
const MOST_HEIGHT: i16 = 24;
const MOST_SQUADS: usize = 3;
const MOST_TURNS: u16 = 8;

/// These four are in games out of a hundred.
const LEAST_WINS: f64 = 70.0;
const LEAST_COST_OF_FIELDCRAFT: f64 = 40.0;
pub const MOST_WINS_BY_HABIT: f64 = 20.0;
/// A trick matters in a hunt if the colonel wins this much less without it.
const LEAST_COST_OF_A_TRICK: f64 = 15.0;

const TRICKS: [&str; 6] = ["watch", "shout", "bait", "flare", "trap", "dynamite"];

/// How one hunt went.
struct Measured {
    scenario: Arc<Scenario>,
    wins: f64,
    medals: Vec<f64>,
    cost_of_fieldcraft: f64,
    /// Nothing for a trick that the player does not have.
    costs: [Option<f64>; TRICKS.len()],
    habits: [f64; Habit::ALL.len()],
}

fn play(scenario: Arc<Scenario>, level: Level, games: u64) -> Report {
    Trial::new(scenario).with(Medal::SIDE, level).run(&Batch::new(1, games))
}

fn wins(report: &Report) -> f64 {
    percent(report.results.win_rate(Medal::SIDE.index()))
}

/// The part of the check that is quick enough for every run.
pub fn best_habits() -> Vec<(String, f64)> {
    let best = |id: String| {
        let scenario = Arc::new(content::load(&id, 1).expect("a sound scenario"));
        let by = |habit| {
            wins(&play(Arc::clone(&scenario), Level::Habit(habit), HABIT_GAMES * USUAL_GAMES))
        };
        (id, Habit::ALL.map(by).into_iter().fold(0.0, f64::max))
    };
    catalogue::hunt_ids().into_iter().map(best).collect()
}

impl Measured {
    fn of(id: &str, games: u64) -> Self {
        let scenario = Arc::new(content::load(id, 1).expect("a sound scenario"));
        let colonel = play(Arc::clone(&scenario), Level::Colonel, games);
        let cost = |name: &str| {
            let mut poorer = Scenario::clone(&scenario);
            poorer.take_away(name);
            (poorer != *scenario)
                .then(|| wins(&colonel) - wins(&play(poorer.into(), Level::Colonel, games)))
        };
        let by_habit =
            |habit| wins(&play(Arc::clone(&scenario), Level::Habit(habit), HABIT_GAMES * games));
        let has_squads = scenario.has_squads(Medal::SIDE);
        Self {
            wins: wins(&colonel),
            medals: colonel.medal_rates().map(percent).collect(),
            cost_of_fieldcraft: cost("fieldcraft").unwrap_or(0.0),
            costs: TRICKS.map(|trick| has_squads.then(|| cost(trick)).flatten()),
            habits: Habit::ALL.map(by_habit),
            scenario,
        }
    }

    /// What each check is about, and whether it holds.
    fn checks(&self) -> Vec<(&'static str, bool)> {
        let Scenario { map, squads, turns, .. } = &*self.scenario;
        let habits = Habit::ALL.into_iter().zip(self.habits);
        let checks = [
            ("map", map.width() <= MOST_WIDTH && map.height() <= MOST_HEIGHT),
            ("squads", squads.len() <= MOST_SQUADS),
            ("turns", turns.0 <= MOST_TURNS),
            ("colonel", self.wins >= LEAST_WINS),
            ("fieldcraft", self.cost_of_fieldcraft >= LEAST_COST_OF_FIELDCRAFT),
        ];
        let habits = habits.map(|(habit, wins)| (habit.name(), wins <= MOST_WINS_BY_HABIT));
        checks.into_iter().chain(habits).collect()
    }

    fn row(&self, id: &str) -> String {
        let Scenario { map, squads, turns, .. } = &*self.scenario;
        let size = format!("{}x{} {} {turns}", map.width(), map.height(), squads.len());
        let number = |value: f64| format!("{value:.0}");
        let costs = [Some(self.cost_of_fieldcraft)].into_iter().chain(self.costs);
        row(
            id,
            &size,
            &number(self.wins),
            costs.map(|cost| cost.map_or("-".to_owned(), number)),
            self.habits.map(number),
            &Vec::from_iter(self.medals.iter().map(|rate| format!("{rate:3.0}"))).join(" "),
        )
    }
}

fn row(
    id: &str,
    size: &str,
    wins: &str,
    costs: impl IntoIterator<Item = String>,
    habits: impl IntoIterator<Item = String>,
    medals: &str,
) -> String {
    let column = |text: String| format!(" {text:>5.5}");
    let costs: String = costs.into_iter().map(column).collect();
    let habits: String = habits.into_iter().map(column).collect();
    format!("  {id:22} {size:9} {wins:>7} |{costs} |{habits} | {medals:11}")
}

/// Prints a row for each hunt, or for only this one. Returns whether each check held.
pub fn check(only: Option<&str>, games: u64) -> Vec<bool> {
    let mut ids = catalogue::hunt_ids();
    if let Some(only) = only {
        let Some(id) = ids.iter().find(|id| same_name(id, only)) else {
            eprintln!("there is no hunt called {only:?}; the hunts are {}", ids.join(", "));
            return Vec::new();
        };
        ids = vec![id.clone()];
    }
    println!(
        "hunts: the colonel's wins in {games} games | the points lost without each trick | wins by habit"
    );
    let tricks = ["all"].into_iter().chain(TRICKS).map(String::from);
    let habits = Habit::ALL.map(|habit| habit.name().to_owned());
    println!("{}", row("", "size", "colonel", tricks, habits, "medals").trim_end());
    let (mut held, mut matters_in) = (Vec::new(), [0; TRICKS.len()]);
    for id in &ids {
        let hunt = Measured::of(id, games);
        let checks = hunt.checks();
        let failed = Vec::from_iter(checks.iter().filter(|it| !it.1).map(|it| it.0)).join(", ");
        let flag = if failed.is_empty() { "" } else { "  OUTSIDE: " };
        println!("{}{flag}{failed}", hunt.row(id));
        held.extend(checks.iter().map(|it| it.1));
        for (count, cost) in matters_in.iter_mut().zip(hunt.costs) {
            *count += usize::from(cost >= Some(LEAST_COST_OF_A_TRICK));
        }
    }
    if only.is_none() {
        let band: RangeInclusive<usize> = 2..=2 * ids.len() / 3;
        println!("hunts: those in which each trick matters ({} to {})", band.start(), band.end());
        for (trick, count) in TRICKS.into_iter().zip(matters_in) {
            let is_inside = band.contains(&count);
            println!("  {count:7}  {trick}{}", if is_inside { "" } else { "  OUTSIDE" });
            held.push(is_inside);
        }
    }
    held
}
