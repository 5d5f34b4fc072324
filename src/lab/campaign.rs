//! Whole campaigns, played by the computer.

use std::collections::BTreeMap;

use super::policy::Policy;
use super::{Batch, Count, Results, Tally, Trial, Watch};
use crate::ai::Level;
use crate::campaign::{
    AnyCampaign, AnyEvent, AnyOrder, Blueprint, Difficulty, Fight, PLAYER, Stage, Umpire,
};
use crate::engine::dice::Seeded;
use crate::session::play_dice;

/// A policy that has given this many orders in one day is going round in circles.
const MOST_ORDERS_A_DAY: u32 = 60;

/// A campaign with the computer in the player's seat.
#[derive(Clone)]
pub struct CampaignTrial {
    pub blueprint: Blueprint,
    pub difficulty: Difficulty,
    /// For its decisions, and for its side of each battle.
    pub level: Level,
    /// Takes the decisions away from `level`.
    pub policy: Option<Policy>,
}

/// What a batch of campaigns adds up to. The player is its one side, and a defeat has no winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CampaignReport {
    pub results: Results,
    names: Vec<&'static str>,
    sums: Vec<u64>,
    /// How many runs met each story, by its id.
    pub stories: BTreeMap<String, u64>,
}

impl CampaignTrial {
    /// Under the sergeant, at the middle difficulty.
    pub fn new(blueprint: Blueprint) -> Self {
        Self { blueprint, difficulty: Difficulty::Normal, level: Level::Sergeant, policy: None }
    }

    /// One campaign to its end: under the sergeant, just as `auto` would play it.
    pub fn play(&self, seed: u64, count: &mut Count, log: &mut dyn FnMut(AnyEvent)) -> AnyCampaign {
        let mut campaign = self.blueprint.begin(seed, self.difficulty);
        let (dice, rng) = (&mut play_dice(seed), &mut Seeded::stream(seed, "whim"));
        let (mut day, mut given) = (0, 0);
        loop {
            given = if campaign.day() == day { given + 1 } else { 0 };
            day = campaign.day();
            let played = match campaign.fight() {
                Some(Fight { scenario, seed }) => {
                    let battle = Trial::new(scenario).with(PLAYER, self.level).play(seed, count);
                    campaign.conclude(&battle, Umpire::new(dice)).ok()
                }
                None => self
                    .decide(&campaign, given, rng)
                    .and_then(|it| campaign.play(&it, Umpire::new(dice)).ok()),
            };
            let Some(events) = played else { return campaign };
            events.into_iter().for_each(&mut *log);
        }
    }

    fn decide(&self, campaign: &AnyCampaign, given: u32, rng: &mut Seeded) -> Option<AnyOrder> {
        if let Some(policy) = self.policy.filter(|_| given < MOST_ORDERS_A_DAY) {
            policy(campaign).filter(|it| campaign.check(it).is_ok()).or_else(|| campaign.advice())
        } else if self.level == Level::Random {
            rng.pick(&campaign.orders()).cloned()
        } else {
            campaign.advice()
        }
    }

    pub fn run(&self, batch: &Batch) -> CampaignReport {
        self.run_watched(batch, &Watch::default())
    }

    pub fn run_watched(&self, batch: &Batch, watch: &Watch) -> CampaignReport {
        let tallies = self.blueprint.begin(batch.seed, self.difficulty).tallies();
        let names = tallies.iter().map(|&(name, _)| name).collect();
        let (sums, stories) = Default::default();
        let blank = CampaignReport { results: Results::new(1), names, sums, stories };
        batch.run(watch, blank, |game, report| {
            let mut count = Count::default();
            let campaign = self.play(game.seed, &mut count, &mut drop);
            let winner = (campaign.stage() == Stage::Over { won: true }).then_some(0);
            report.results.add(game, winner, campaign.day() as usize, count.orders);
            report.sums.merge(campaign.tallies().iter().map(|&(_, sum)| sum.into()).collect());
            let met = campaign.met().iter();
            Tally::merge(&mut report.stories, met.map(|id| (id.to_string(), 1)).collect());
        })
    }
}

impl CampaignReport {
    /// Each of the campaign's own counts, in an average game.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let games = self.results.games.max(1) as f64;
        self.names.iter().zip(&self.sums).map(move |(&name, &sum)| (name, sum as f64 / games))
    }

    /// How many stories an average run meets.
    pub fn stories_met(&self) -> f64 {
        self.stories.values().sum::<u64>() as f64 / self.results.games.max(1) as f64
    }

    /// The part of one run's stories that another run also meets, over all pairs of runs.
    pub fn stories_shared(&self) -> f64 {
        let shared: u64 = self.stories.values().map(|runs| runs * (runs - 1)).sum();
        let met = self.stories.values().sum::<u64>() * self.results.games.saturating_sub(1);
        shared as f64 / met.max(1) as f64
    }
}

impl Tally for CampaignReport {
    fn merge(&mut self, other: Self) {
        self.results.merge(other.results);
        self.sums.merge(other.sums);
        Tally::merge(&mut self.stories, other.stories);
    }
}
