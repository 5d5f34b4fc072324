//! Plays the built-in battles and campaigns, and checks every win rate against its band.
//!
//! ```sh
//! cargo run --example balance             # every row of the table
//! cargo run --example balance -- shelf    # the rows whose names hold this word
//! cargo run --example balance -- shelf carrion
//! cargo run --example balance -- hunts [ID] [--games N]
//! ```

mod campaigns;
mod hunts;
mod pack;
mod people;
mod shelf;
mod skirmishes;
mod valley;

use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::Parser;
use monster_hunt::ai::Level::{self, Colonel, Random, Sergeant};
use monster_hunt::campaign::Difficulty;
use monster_hunt::content::{self, skirmish::Options, skirmish::SkirmishBuilder};
use monster_hunt::engine::model::{Order, SideId, Status};
use monster_hunt::lab::{Batch, CampaignReport, CampaignTrial, MOST_WINS_BY_HABIT, Rate, Trial};
use monster_hunt::session::{Command, Group, Seat, Setup, Waiting};

use self::shelf::{Played, Sort};

/// A value for each battle or campaign that a row of the table covers.
type Readings = Vec<(String, f64)>;
type Row = (&'static str, RangeInclusive<f64>, fn() -> Readings);

/// What is measured, and the band in which it must lie. Rates are in games out of a hundred.
const BANDS: &[Row] = &[
    ("shelf: the sergeant's wins, first battle", 85.0..=100.0, || {
        shelf::read(Sort::First, |it| it.wins(0))
    }),
    ("shelf: the sergeant's wins, solo", 30.0..=80.0, || shelf::read(Sort::Solo, |it| it.wins(0))),
    ("shelf: random wins for each of his", 0.0..=1.0 / 3.0, || {
        [Sort::First, Sort::Solo].map(|sort| shelf::read(sort, Played::luck)).concat()
    }),
    ("shelf: the first player's wins", 40.0..=60.0, || shelf::read(Sort::ForTwo, |it| it.wins(0))),
    ("shelf: the second player's wins", 40.0..=60.0, || shelf::read(Sort::ForTwo, |it| it.wins(1))),
    ("shelf: two allies' wins", 40.0..=60.0, || shelf::read(Sort::Allied, |it| it.wins(0))),
    ("shelf: draws", 0.0..=9.9, shelf::draws),
    ("shelf: wins above assets/shelf.ron", -10.0..=10.0, || {
        shelf::errors(|it, listed| it.wins(0) - f64::from(listed.wins))
    }),
    ("shelf: turns above assets/shelf.ron", -1.5..=1.5, || {
        shelf::errors(|it, listed| it.results.mean_turns() - f64::from(listed.turns))
    }),
    ("habits: the best one's wins, solo", 0.0..=MOST_WINS_BY_HABIT as f64, shelf::best_habits),
    (
        "habits: the best one's wins in each hunt",
        0.0..=hunts::MOST_WINS_BY_HABIT,
        hunts::best_habits,
    ),
    ("test battles: the army's wins between sergeants", 30.0..=70.0, between_sergeants),
    ("test battles: the sergeant's wins over random, at best", 95.0..=100.0, against_random),
    ("test battles: the colonel's wins over the sergeant, at worst", 62.0..=100.0, colonel),
    ("skirmishes: fair ones in a hundred", 90.0..=100.0, skirmishes::fair_ones),
    ("skirmishes: wins lost to the next difficulty", 11.0..=100.0, skirmishes::difficulties),
    (
        "skirmishes: the best habit's wins, by kind",
        0.0..=MOST_WINS_BY_HABIT as f64,
        skirmishes::best_habits,
    ),
    ("campaigns: random wins", 0.0..=4.0, || campaign_wins("lost-valley", Random)),
    ("campaigns: random wins", 0.0..=9.0, || campaign_wins("the-people", Random)),
    ("campaigns: random wins", 0.0..=14.0, || campaign_wins("the-pack", Random)),
    ("intent: losses expected for each that then fell", 0.9..=1.1, expected_losses),
];

#[derive(Parser)]
struct Args {
    /// Only the rows whose names hold this word, or `hunts`
    word: Option<String>,
    /// Of the built-in battles or hunts, only the one with this id
    id: Option<String>,
    /// How many games the colonel plays for each win rate of a hunt
    #[arg(long, default_value_t = hunts::USUAL_GAMES, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let word = args.word.unwrap_or_default();
    let (mut checked, mut outside) = (0, 0);
    shelf::ONLY.get_or_init(|| args.id.clone());
    let rows = [BANDS, pack::BANDS, people::BANDS, valley::BANDS].into_iter().flatten();
    for (name, band, measure) in rows.filter(|(name, ..)| name.contains(&word)) {
        println!("{name} ({:.2} to {:.2})", band.start(), band.end());
        for (subject, value) in measure() {
            let is_inside = band.contains(&value);
            println!("  {value:7.2}  {subject}{}", if is_inside { "" } else { "  OUTSIDE" });
            checked += 1;
            outside += usize::from(!is_inside);
        }
    }
    if word == "hunts" {
        let held = hunts::check(args.id.as_deref(), args.games);
        checked += held.len();
        outside += held.iter().filter(|&&holds| !holds).count();
    }
    println!("{outside} of {checked} values lie outside their bands");
    if outside == 0 && checked > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn percent(rate: Rate) -> f64 {
    100.0 * rate.count as f64 / rate.of as f64
}

fn wins(trial: &Trial, side: SideId, games: u64) -> Rate {
    trial.run(&Batch::new(1, games)).results.win_rate(side.index())
}

const ARMY: SideId = SideId(0);
const MONSTERS: SideId = SideId(1);

/// The battles on which no weight was fitted, between sergeants.
fn test_battles() -> [(String, Trial); 5] {
    ["ford", "lakeside", "ridge", "ruined-town", "savannah"].map(|name| {
        let path = format!("{}/tests/ai/battles/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let scenario = content::load(&path, 1).expect("a sound scenario");
        (name.to_owned(), Trial::new(scenario.into()).with(MONSTERS, Sergeant))
    })
}

fn between_sergeants() -> Readings {
    test_battles().map(|(name, trial)| (name, percent(wins(&trial, ARMY, 100)))).into()
}

/// The top of the 95% interval, over all five battles.
fn against_random() -> Readings {
    let read = |(name, side, other): (&str, SideId, SideId)| {
        let won = test_battles().map(|(_, it)| wins(&it.with(other, Random), side, 30).count);
        (name.to_owned(), 100.0 * Rate { count: won.iter().sum(), of: 150 }.interval().1)
    };
    [("army", ARMY, MONSTERS), ("monsters", MONSTERS, ARMY)].map(read).into()
}

/// The bottom of the 95% interval, over both sides of all five battles.
fn colonel() -> Readings {
    const GAMES: u64 = 5;
    let won = |side| test_battles().map(|(_, it)| wins(&it.with(side, Colonel), side, GAMES).count);
    let rate = Rate { count: [ARMY, MONSTERS].into_iter().flat_map(won).sum(), of: 10 * GAMES };
    vec![(format!("{} of {}", rate.count, rate.of), 100.0 * rate.interval().0)]
}

fn drops([easy, middle, hard]: [f64; 3]) -> Readings {
    vec![("from easy".to_owned(), easy - middle), ("to hard".to_owned(), middle - hard)]
}

fn campaigns(id: &str, level: Level, difficulty: Difficulty) -> CampaignReport {
    CampaignTrial { difficulty, level, ..campaigns::trial(id) }.run(&Batch::new(1, 100))
}

fn campaign_wins(id: &str, level: Level) -> Readings {
    vec![(id.to_owned(), percent(campaigns(id, level, Difficulty::Normal).results.win_rate(0)))]
}

/// Over a thousand turns of generated battles without fog, with the sergeant giving the orders.
fn expected_losses() -> Readings {
    let read = |(rules, fieldcraft)| {
        let turns = (1..).flat_map(|seed| losses_by_turn(seed, fieldcraft)).take(1_000);
        let (expected, fell) = turns.fold((0.0, 0), |sum, turn| (sum.0 + turn.0, sum.1 + turn.1));
        (format!("{rules}: {expected:.0} expected, and {fell} fell"), expected / fell as f64)
    };
    [("as printed", false), ("with fieldcraft", true)].map(read).into()
}

/// For each turn of one battle, the losses to expect as the army ends it, and how many then fall.
fn losses_by_turn(seed: u64, fieldcraft: bool) -> Vec<(f64, usize)> {
    let builder = SkirmishBuilder::new(&Options::default(), seed).expect("the usual force");
    let mut draft = builder.draft(builder.army_points());
    (draft.fog, draft.fieldcraft) = (Some(false), fieldcraft);
    // No forecast foresees an event.
    draft.events.clear();
    let scenario = draft.resolve(1).expect("a sound scenario");
    let (mut seat, mut turns) = (Seat::new(Setup::new("", scenario, seed)), Vec::new());
    let dead = |seat: &Seat| {
        seat.view().figures().filter(|(_, it)| it.side == ARMY && it.status == Status::Dead).count()
    };
    seat.play_on();
    while seat.waiting() == Waiting::Person(ARMY) {
        for group in Group::all(seat.view()) {
            // A squad in panic takes no orders.
            _ = seat.submit(Command::AutoGroup(group));
        }
        let (expected, before) = (seat.planner().outlook(None).losses, dead(&seat));
        if seat.submit(Order::End).is_ok() {
            seat.play_on();
            turns.push((expected, dead(&seat) - before));
        }
    }
    turns
}
