//! The Pack's rows.

use std::sync::LazyLock;

use monster_hunt::lab::{CampaignReport, policy};

use crate::{Readings, Row, campaigns};

const ID: &str = "the-pack";

static SERGEANT: LazyLock<CampaignReport> = LazyLock::new(|| campaigns::play(ID, None, 100));

pub const BANDS: &[Row] = &[
    ("campaigns, pack: the sergeant's wins", 40.0..=80.0, || {
        vec![(ID.to_owned(), campaigns::wins(&SERGEANT))]
    }),
    ("campaigns, pack: a fixed rule's wins for each of his", 0.0..=2.0, || {
        let rules = [("first choice", policy::first_choice as _), ("safest", policy::safest as _)];
        campaigns::fixed_rules(ID, &SERGEANT, &rules)
    }),
    ("campaigns, pack: stories in a run", 1.0..=100.0, || campaigns::stories_met(ID, &SERGEANT)),
    ("campaigns, pack: the part of them that two runs share", 0.0..=1.0, || {
        campaigns::stories_shared(ID, &SERGEANT)
    }),
    ("campaigns, pack: times the wounds from the next grade", 1.25..=100.0, grades_of_prey),
];

fn grades_of_prey() -> Readings {
    let mean = |name: String| SERGEANT.means().find(|&(it, _)| it == name).expect("a tally").1;
    let wounds =
        |grade| mean(format!("wounds from {grade} prey")) / mean(format!("{grade} prey fought"));
    let grades = ["easy", "weak", "healthy", "strong"];
    grades.windows(2).map(|it| (it.join(" to "), wounds(it[1]) / wounds(it[0]))).collect()
}
