//! The People's rows.

use std::sync::LazyLock;

use monster_hunt::campaign::people::commander::Style;
use monster_hunt::campaign::people::{Order, Phase};
use monster_hunt::campaign::story::Answer;
use monster_hunt::campaign::{AnyCampaign, AnyOrder};
use monster_hunt::lab::{CampaignReport, policy};

use crate::{Readings, Row, campaigns};

const ID: &str = "the-people";

static SERGEANT: LazyLock<CampaignReport> = LazyLock::new(|| campaigns::play(ID, None, 200));

pub const BANDS: &[Row] = &[
    ("campaigns, people: the sergeant's wins", 40.0..=60.0, || {
        vec![(ID.to_owned(), campaigns::wins(&SERGEANT))]
    }),
    ("campaigns, people: a fixed rule's wins for each of his", 0.0..=0.5, || {
        let rules = [
            ("first choice", policy::first_choice as _),
            ("safest", policy::safest as _),
            ("hunt and carry", hunt_and_carry as _),
        ];
        campaigns::fixed_rules(ID, &SERGEANT, &rules)
    }),
    ("campaigns, people: stories in a run", 8.0..=100.0, || campaigns::stories_met(ID, &SERGEANT)),
    ("campaigns, people: the part of them that two runs share", 0.0..=0.33, || {
        campaigns::stories_shared(ID, &SERGEANT)
    }),
    ("campaigns, people: meals lost in a hundred killed", 0.0..=30.0, waste),
];

/// Goes after all that it finds, takes home what it can carry, and makes nothing.
fn hunt_and_carry(campaign: &AnyCampaign) -> Option<AnyOrder> {
    let AnyCampaign::People(people) = campaign else { return None };
    let first = AnyOrder::Story(Answer::Choose(0));
    match people.phase {
        _ if campaign.check(&first).is_ok() => Some(first),
        Phase::Trail(_) => Some(Order::CloseIn.into()),
        _ => Style { is_thrifty: false, ..Style::default() }.advice(people).map(Into::into),
    }
}

fn waste() -> Readings {
    let mean = |name: &str| SERGEANT.means().find(|&(it, _)| it == name).expect("a tally").1;
    let lost = mean("meals spoiled") + mean("meals scavenged");
    vec![(ID.to_owned(), 100.0 * lost / mean("meals killed"))]
}
