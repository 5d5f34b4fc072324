//! The Lost Valley's rows.

use std::sync::LazyLock;

use monster_hunt::campaign::valley::{Condition, Order, Phase, Valley};
use monster_hunt::campaign::{AnyCampaign, AnyOrder, Difficulty, Stage};
use monster_hunt::lab::{Batch, CampaignReport, CampaignTrial, Count, policy};
use rayon::prelude::*;

use crate::{Readings, Row, campaigns, drops};

const ID: &str = "lost-valley";
/// A run that has lost half of those who set out by this day has had a disaster.
const EARLY: u16 = 4;

static SERGEANT: LazyLock<CampaignReport> = LazyLock::new(|| campaigns::play(ID, None, 200));

pub const BANDS: &[Row] = &[
    ("campaigns, valley: the sergeant's wins", 40.0..=60.0, || {
        vec![(ID.to_owned(), campaigns::wins(&SERGEANT))]
    }),
    ("campaigns, valley: his wins with each company", 30.0..=70.0, companies),
    ("campaigns, valley: wins lost to the next difficulty", 1.0..=100.0, difficulties),
    ("campaigns, valley: a fixed rule's wins for each of his", 0.0..=0.5, || {
        let rules = [("first choice", policy::first_choice as _), ("safest", safest as _)];
        campaigns::fixed_rules(ID, &SERGEANT, &rules)
    }),
    ("campaigns, valley: wins after losing half by day 4", 20.0..=100.0, comebacks),
    ("campaigns, valley: stories in a run", 8.0..=100.0, || campaigns::stories_met(ID, &SERGEANT)),
    ("campaigns, valley: the part of them that two runs share", 0.0..=1.0 / 3.0, || {
        campaigns::stories_shared(ID, &SERGEANT)
    }),
];

fn valley(campaign: &AnyCampaign) -> &Valley {
    let AnyCampaign::Valley(valley) = campaign else { panic!("it is another campaign") };
    valley
}

fn companies() -> Readings {
    fn with<const COMPANY: usize>(_: &AnyCampaign) -> Option<AnyOrder> {
        Some(Order::SetOut(COMPANY).into())
    }
    let start = campaigns::trial(ID).blueprint.begin(1, Difficulty::Normal);
    let names = valley(&start).script().companies.iter().map(|it| it.name.to_string());
    let reports = [with::<0>, with::<1>, with::<2>].map(|it| campaigns::play(ID, Some(it), 70));
    names.zip(reports.iter().map(campaigns::wins)).collect()
}

fn difficulties() -> Readings {
    let wins = |difficulty| {
        let trial = CampaignTrial { difficulty, ..campaigns::trial(ID) };
        campaigns::wins(&trial.run(&Batch::new(1, 60)))
    };
    drops([wins(Difficulty::Easy), campaigns::wins(&SERGEANT), wins(Difficulty::Hard)])
}

/// The road that is least likely to have a battle, and the choice that risks nobody. The sergeant
/// does the buying and the mustering.
fn safest(campaign: &AnyCampaign) -> Option<AnyOrder> {
    let valley = valley(campaign);
    match campaign.advice()? {
        AnyOrder::Valley(Order::March(_)) => {
            let danger = |&it: &usize| valley.is_a_battle_at(it).map_or(1, |it| 2 * u8::from(it));
            Some(Order::March(valley.script().exits(valley.here()).min_by_key(danger)?).into())
        }
        _ if valley.phase == Phase::Muster => None,
        _ => policy::safest(campaign),
    }
}

fn had_a_disaster(valley: &Valley) -> bool {
    let died_early = |it: &&_| matches!(it, Condition::Dead(death) if death.day <= EARLY);
    let dead = valley.soldiers.iter().map(|it| &it.condition).filter(died_early).count();
    2 * dead >= valley.first_strength()
}

/// Few runs have a disaster, so the others are given up as soon as they are out of danger.
fn comebacks() -> Readings {
    let only_disasters = |campaign: &AnyCampaign| {
        let valley = valley(campaign);
        (valley.day >= EARLY && !had_a_disaster(valley)).then(|| Order::GiveUp.into())
    };
    let trial = CampaignTrial { policy: Some(only_disasters), ..campaigns::trial(ID) };
    let ends =
        (0..800).into_par_iter().map(|seed| trial.play(seed, &mut Count::default(), &mut drop));
    let ends = ends.filter(|end| had_a_disaster(valley(end)));
    let won: Vec<_> = ends.map(|end| end.stage() == Stage::Over { won: true }).collect();
    let wins = won.iter().filter(|&&won| won).count();
    vec![(format!("{wins} of {} runs", won.len()), 100.0 * wins as f64 / won.len() as f64)]
}
