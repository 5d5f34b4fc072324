//! Whole campaigns, played by the computer.

use super::{Batch, Count, Results, Tally, Trial, Watch};
use crate::ai::Level;
use crate::campaign::{
    AnyCampaign, AnyEvent, AnyOrder, Blueprint, Difficulty, Fight, PLAYER, Stage, Umpire,
};
use crate::engine::dice::Seeded;
use crate::session::play_dice;

/// A campaign with the computer in the player's seat.
#[derive(Clone)]
pub struct CampaignTrial {
    pub blueprint: Blueprint,
    pub difficulty: Difficulty,
    /// For its decisions, and for its side of each battle.
    pub level: Level,
}

/// What a batch of campaigns adds up to. The player is its one side, and a defeat has no winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CampaignReport {
    pub results: Results,
    names: Vec<&'static str>,
    sums: Vec<u64>,
}

impl CampaignTrial {
    /// Under the sergeant, at the middle difficulty.
    pub fn new(blueprint: Blueprint) -> Self {
        Self { blueprint, difficulty: Difficulty::Normal, level: Level::Sergeant }
    }

    /// One campaign to its end: under the sergeant, just as `auto` would play it.
    pub fn play(&self, seed: u64, count: &mut Count, log: &mut dyn FnMut(AnyEvent)) -> AnyCampaign {
        let mut campaign = self.blueprint.begin(seed, self.difficulty);
        let (dice, rng) = (&mut play_dice(seed), &mut Seeded::stream(seed, "whim"));
        loop {
            let played = match campaign.fight() {
                Some(Fight { scenario, seed }) => {
                    let battle = Trial::new(scenario).with(PLAYER, self.level).play(seed, count);
                    campaign.conclude(&battle, Umpire::new(dice)).ok()
                }
                None => self
                    .decide(&campaign, rng)
                    .and_then(|it| campaign.play(&it, Umpire::new(dice)).ok()),
            };
            let Some(events) = played else { return campaign };
            events.into_iter().for_each(&mut *log);
        }
    }

    fn decide(&self, campaign: &AnyCampaign, rng: &mut Seeded) -> Option<AnyOrder> {
        if self.level == Level::Random {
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
        let blank = CampaignReport { results: Results::new(1), names, sums: Vec::new() };
        batch.run(watch, blank, |game, report| {
            let mut count = Count::default();
            let campaign = self.play(game.seed, &mut count, &mut drop);
            let winner = (campaign.stage() == Stage::Over { won: true }).then_some(0);
            report.results.add(game, winner, campaign.length() as usize, count.orders);
            report.sums.merge(campaign.tallies().iter().map(|&(_, sum)| sum.into()).collect());
        })
    }
}

impl CampaignReport {
    /// Each of the campaign's own counts, in an average game.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let games = self.results.games.max(1) as f64;
        self.names.iter().zip(&self.sums).map(move |(&name, &sum)| (name, sum as f64 / games))
    }
}

impl Tally for CampaignReport {
    fn merge(&mut self, other: Self) {
        self.results.merge(other.results);
        self.sums.merge(other.sums);
    }
}
