//! What the rows of every campaign are measured with.

use monster_hunt::campaign;
use monster_hunt::lab::policy::Policy;
use monster_hunt::lab::{Batch, CampaignReport, CampaignTrial};

use crate::{Readings, percent};

/// A built-in campaign under the sergeant, at the middle difficulty.
pub fn trial(id: &str) -> CampaignTrial {
    CampaignTrial::new(campaign::open(id).expect("a built-in campaign"))
}

pub fn play(id: &str, policy: Option<Policy>, games: u64) -> CampaignReport {
    CampaignTrial { policy, ..trial(id) }.run(&Batch::new(1, games))
}

pub fn wins(report: &CampaignReport) -> f64 {
    percent(report.results.win_rate(0))
}

/// The wins of each policy, for each of the sergeant's on the same seeds.
pub fn fixed_rules(id: &str, sergeant: &CampaignReport, policies: &[(&str, Policy)]) -> Readings {
    let read = |&(name, policy): &(&str, Policy)| {
        let report = play(id, Some(policy), sergeant.results.games);
        (format!("{id}: {name}"), wins(&report) / wins(sergeant))
    };
    policies.iter().map(read).collect()
}

pub fn stories_met(id: &str, sergeant: &CampaignReport) -> Readings {
    vec![(id.to_owned(), sergeant.stories_met())]
}

pub fn stories_shared(id: &str, sergeant: &CampaignReport) -> Readings {
    vec![(id.to_owned(), sergeant.stories_shared())]
}
