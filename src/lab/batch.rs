//! Numbered games of any sort, shared out among threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Rate;

/// A run of numbered games. Each depends only on `seed` and its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub seed: u64,
    /// The number of its first game, so that a run can be split by range.
    pub first: u64,
    pub games: u64,
    /// Threads; all cores if not given.
    pub jobs: Option<NonZeroUsize>,
}

/// One game of a batch. `play --seed` with its seed plays the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BatchGame {
    pub number: u64,
    pub seed: u64,
}

/// Sums over games. Merging must give the same in any order, so keep to whole numbers.
pub trait Tally: Send {
    fn merge(&mut self, other: Self);
}

/// How another thread follows a batch, and stops it.
#[derive(Debug, Default)]
pub struct Watch {
    played: AtomicU64,
    stopped: Arc<AtomicBool>,
}

impl Watch {
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// Stops the batch once the games under way are over, which leaves a shorter batch.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// The flag that stops the batch, for a signal handler.
    pub fn switch(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stopped)
    }
}

impl Batch {
    /// Far enough apart that batches with neighbouring seeds share no game.
    const SEED_STRIDE: u64 = 1_000_000_007;

    /// A batch from game 0, on all cores.
    pub const fn new(seed: u64, games: u64) -> Self {
        Self { seed, first: 0, games, jobs: None }
    }

    /// The game with this number. Game 0 has the batch's own seed.
    pub const fn game(&self, number: u64) -> BatchGame {
        BatchGame { number, seed: self.seed.wrapping_add(number.wrapping_mul(Self::SEED_STRIDE)) }
    }

    /// Plays the games. Each thread adds its own to a tally that starts as `blank`.
    pub fn run<T: Tally + Clone + Sync>(
        &self,
        watch: &Watch,
        blank: T,
        play: impl Fn(BatchGame, &mut T) + Sync,
    ) -> T {
        let taken = AtomicU64::new(0);
        let work = || {
            let mut tally = blank.clone();
            while !watch.is_stopped() {
                let place = taken.fetch_add(1, Relaxed);
                if place >= self.games {
                    break;
                }
                play(self.game(self.first.wrapping_add(place)), &mut tally);
                watch.played.fetch_add(1, Relaxed);
            }
            tally
        };
        // A colonel's search runs in the same pool, so `jobs` bounds that too.
        let threads = self.jobs.map_or(0, NonZeroUsize::get);
        let tallies = match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.broadcast(|_| work()),
            Err(_) => vec![work()],
        };
        tallies.into_iter().fold(blank, |mut sum, tally| {
            sum.merge(tally);
            sum
        })
    }
}

/// Who won how often, and how long it took: what battles and campaigns both report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    pub games: u64,
    /// The games that each side won.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// The games that ended on each turn, from turn 0.
    pub lengths: Vec<u64>,
    /// The single-figure moves and attacks played.
    pub orders: u64,
    /// The first game that each side won, and last of all the first draw.
    pub examples: Vec<Option<BatchGame>>,
}

impl Results {
    pub fn new(sides: usize) -> Self {
        let (wins, examples) = (vec![0; sides], vec![None; sides + 1]);
        Self { games: 0, wins, draws: 0, lengths: Vec::new(), orders: 0, examples }
    }

    /// Counts one game. `winner` is a place in the list of sides.
    pub fn add(&mut self, game: BatchGame, winner: Option<usize>, turns: usize, orders: u64) {
        self.games += 1;
        self.orders += orders;
        *winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
        self.lengths.resize(self.lengths.len().max(turns + 1), 0);
        self.lengths[turns] += 1;
        keep_first(&mut self.examples[winner.unwrap_or(self.wins.len())], Some(game));
    }

    pub fn win_rate(&self, side: usize) -> Rate {
        Rate { count: self.wins[side], of: self.games }
    }

    pub fn draw_rate(&self) -> Rate {
        Rate { count: self.draws, of: self.games }
    }

    pub fn mean_turns(&self) -> f64 {
        let turns: u64 = (0..).zip(&self.lengths).map(|(turns, games)| turns * games).sum();
        turns as f64 / self.games.max(1) as f64
    }
}

fn keep_first(kept: &mut Option<BatchGame>, other: Option<BatchGame>) {
    *kept = kept.iter().copied().chain(other).min();
}

impl Tally for Results {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.orders += other.orders;
        self.wins.merge(other.wins);
        self.lengths.merge(other.lengths);
        for (kept, example) in self.examples.iter_mut().zip(other.examples) {
            keep_first(kept, example);
        }
    }
}

impl Tally for u64 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

/// Lists are merged place by place.
impl<T: Tally> Tally for Vec<T> {
    fn merge(&mut self, other: Self) {
        for (place, tally) in other.into_iter().enumerate() {
            match self.get_mut(place) {
                Some(sum) => sum.merge(tally),
                None => self.push(tally),
            }
        }
    }
}

/// Counts by name are merged name by name.
impl Tally for BTreeMap<String, u64> {
    fn merge(&mut self, other: Self) {
        for (name, count) in other {
            *self.entry(name).or_default() += count;
        }
    }
}
