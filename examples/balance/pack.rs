//! The Pack's rows.

use std::sync::LazyLock;

use itertools::Itertools;
use monster_hunt::campaign::pack::{Order, Phase};
use monster_hunt::campaign::{AnyCampaign, AnyOrder};
use monster_hunt::lab::CampaignReport;
use monster_hunt::lab::policy::{self, Policy};

use crate::{Readings, Row, campaigns};

const ID: &str = "the-pack";
const GAMES: u64 = 200;

static SERGEANT: LazyLock<CampaignReport> = LazyLock::new(|| campaigns::play(ID, None, GAMES));

pub const BANDS: &[Row] = &[
    ("campaigns, pack: the sergeant's wins", 40.0..=60.0, || {
        vec![(ID.to_owned(), campaigns::wins(&SERGEANT))]
    }),
    ("campaigns, pack: wins between the best size and the worst", 0.0..=20.0, sizes),
    ("campaigns, pack: a fixed rule's wins for each of his", 0.0..=0.5, || {
        let rules: [(_, Policy); _] = [
            ("first choice", policy::first_choice),
            ("safest", policy::safest),
            ("eight that always give way", |it| gather::<8>(it).or(Some(Order::GiveWay.into()))),
        ];
        campaigns::fixed_rules(ID, &SERGEANT, &rules)
    }),
    ("campaigns, pack: stories in a run", 8.0..=100.0, || campaigns::stories_met(ID, &SERGEANT)),
    ("campaigns, pack: the part of them that two runs share", 0.0..=0.33, || {
        campaigns::stories_shared(ID, &SERGEANT)
    }),
    ("campaigns, pack: times the wounds from the next grade", 1.25..=100.0, grades_of_prey),
];

/// Sets the size of the pack, and leaves the rest to the sergeant.
fn gather<const SIZE: usize>(campaign: &AnyCampaign) -> Option<AnyOrder> {
    let AnyCampaign::Pack(pack) = campaign else { return None };
    (pack.phase == Phase::Gathering && pack.wolves.len() != SIZE).then(|| Order::Size(SIZE).into())
}

fn sizes() -> Readings {
    let of = |policy: Policy| campaigns::wins(&campaigns::play(ID, Some(policy), GAMES));
    let usual = campaigns::wins(&SERGEANT);
    let wins = [
        of(gather::<3>),
        of(gather::<4>),
        usual,
        of(gather::<6>),
        of(gather::<7>),
        of(gather::<8>),
    ];
    let (worst, best) = wins.into_iter().minmax().into_option().expect("six sizes");
    vec![(format!("3 to 8 wolves win {:.0}", wins.iter().format(", ")), best - worst)]
}

fn grades_of_prey() -> Readings {
    let mean = |name: String| SERGEANT.means().find(|&(it, _)| it == name).expect("a tally").1;
    let wounds =
        |grade| mean(format!("wounds from {grade} prey")) / mean(format!("{grade} prey fought"));
    let grades = ["easy", "weak", "healthy", "strong"];
    grades.windows(2).map(|it| (it.join(" to "), wounds(it[1]) / wounds(it[0]))).collect()
}
