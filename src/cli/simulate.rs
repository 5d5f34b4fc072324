//! `monster-hunt simulate SCENARIO`.

mod bots;
mod campaign;
mod chart;
mod json;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use self::bots::Bots;
use super::named;
use super::play::{appointment, side_named};
use super::variant::Variant;
use crate::ai::Level;
use crate::campaign::{Difficulty, is_campaign};
use crate::content::{self, FileSort};
use crate::lab::{Batch, Trial, Watch};
use crate::session;

const EXAMPLES: &str = "\
Ctrl-C stops a run and reports the games played so far.

Examples:
  monster-hunt simulate my-battle.ron --games 1000         is it fair?
  monster-hunt simulate reference --games 100 --ai Army=colonel --ai Monsters=sergeant
  monster-hunt simulate my-battle.ron --without bait       does the bait matter?
  monster-hunt simulate reference --games 20 --ai Army=exec:./bot.py
  monster-hunt simulate reference --games 500 --seed 7 --first 500   the second half of 1,000";

const MOST_JOBS: i64 = 1024;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An id (see `monster-hunt list`) or the path of a .ron file
    scenario: String,
    /// How many games to play: 1 or more
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = games)]
    games: u64,
    /// Each game follows from this and its own number [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of the first game, to split a run between machines
    #[arg(long, value_name = "N", default_value_t = 0)]
    first: u64,
    /// Threads, which never change the answer [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// A side's level: random, instinct (creatures), sergeant or colonel; or a habit: stand, rush,
    /// kite, watch, run or idle; or exec:PROGRAM, a bot that plays in JSON line mode
    /// [default: sergeant, but instinct for creatures that are not a player's]
    #[arg(long, value_name = "SIDE=LEVEL", value_parser = player)]
    ai: Vec<(String, Ai)>,
    /// The seconds that a bot has for each of its phases
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    bot_time: Duration,
    #[command(flatten)]
    variant: Variant,
    /// How hard a campaign is [default: normal]
    #[arg(long, value_name = "easy|normal|hard")]
    difficulty: Option<Difficulty>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Debug)]
enum Ai {
    Level(Level),
    Program(String),
}

fn player(text: &str) -> anyhow::Result<(String, Ai)> {
    match text.split_once("=exec:") {
        Some((side, program)) => Ok((side.into(), Ai::Program(program.into()))),
        None => appointment(text).map(|(side, level)| (side, Ai::Level(level))),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

fn games(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&games| games > 0).ok_or("give a whole number of games, 1 or more")
}

impl Args {
    /// Only for a reader who asks how the scenario goes as it stands.
    fn tries_habits(&self) -> bool {
        const LEAST_GAMES: u64 = 20;
        !self.json && self.ai.is_empty() && self.games >= LEAST_GAMES
    }

    fn batch(&self) -> Batch {
        Batch {
            seed: self.seed.unwrap_or_else(session::fresh_seed),
            first: self.first,
            games: self.games,
            jobs: self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())),
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // An add-on's folder stands for its campaign, as it does in `list`.
    let source = named::find(&args.scenario, &[FileSort::Campaign, FileSort::Scenario])?;
    if is_campaign(&source) {
        return Ok(io::stdout().write_all(campaign::report(&source, &args)?.as_bytes())?);
    }
    anyhow::ensure!(args.difficulty.is_none(), "only a campaign has a --difficulty");
    let batch = args.batch();
    let scenario = args.variant.of(content::open(&source)?, batch.seed)?;
    let mut trial = Trial::new(scenario.into());
    let mut bots = Bots { programs: Vec::new(), time: args.bot_time };
    for (name, ai) in &args.ai {
        let side = side_named(trial.scenario(), name)?;
        bots.programs.retain(|it| it.0 != side);
        match ai {
            Ai::Level(level) => {
                level.suits(trial.scenario(), side)?;
                trial = trial.with(side, *level);
            }
            Ai::Program(program) => bots.programs.push((side, program.clone())),
        }
    }
    let (report, habits) = watched(&batch, |watch| {
        let report = match bots.programs.is_empty() {
            true => trial.run_watched(&batch, watch),
            false => bots.run(&trial, &batch, watch)?,
        };
        anyhow::Ok((report, args.tries_habits().then(|| trial.winning_habits(&batch, watch))))
    })??;
    let text = if args.json {
        format!("{}\n", json::battles(&trial, &bots, &batch, &report))
    } else {
        chart::battles(&args, &trial, &bots, &batch, &report, &habits.unwrap_or_default())
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Runs a batch that Ctrl-C can stop, with a progress bar on a terminal if it runs long.
fn watched<T>(batch: &Batch, run: impl FnOnce(&Watch) -> T) -> anyhow::Result<T> {
    const PATIENCE: Duration = Duration::from_millis(500);
    const REDRAW: Duration = Duration::from_millis(100);
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left ")?;
    let watch = &Watch::default();
    // A second Ctrl-C does not wait for the games under way.
    signal_hook::flag::register_conditional_default(SIGINT, watch.switch())?;
    signal_hook::flag::register(SIGINT, watch.switch())?;
    let (running, ended) = mpsc::channel::<()>();
    Ok(std::thread::scope(|scope| {
        scope.spawn(move || {
            let goes_on_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on_after(PATIENCE) {
                let played = || watch.played().min(batch.games);
                let bar = ProgressBar::new(batch.games).with_style(style);
                let bar = bar.with_position(played());
                while goes_on_after(REDRAW) {
                    bar.set_position(played());
                }
                bar.finish_and_clear();
            }
        });
        let _running = running;
        run(watch)
    }))
}
