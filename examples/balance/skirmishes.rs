//! Generated battles, in games that the generator did not play.

use std::collections::BTreeMap;

use monster_hunt::ai::{Habit, Level};
use monster_hunt::content::skirmish::{Difficulty, Mission, Options, Scale, SkirmishBuilder};
use monster_hunt::lab::{Batch, Rate, Trial, skirmish};

use crate::{ARMY, Readings, percent};

fn generated(options: &Options, seed: u64) -> Trial {
    let draft = skirmish::generate(options, seed).expect("the usual force").draft;
    Trial::new(draft.resolve(1).expect("a sound scenario").into())
}

fn wins(trial: &Trial, games: u64) -> Rate {
    trial.run(&Batch::new(77, games)).results.win_rate(ARMY.index())
}

pub fn fair_ones() -> Readings {
    let rates = (1..=100).map(|seed| percent(wins(&generated(&Options::default(), seed), 200)));
    let fair = rates.filter(|rate| (35.0..=65.0).contains(rate)).count();
    vec![("won 35 to 65 times in a hundred".to_owned(), fair as f64)]
}

pub fn difficulties() -> Readings {
    crate::drops(Difficulty::ALL.map(|difficulty| {
        let options = Options { scale: Scale::Small, difficulty, ..Options::default() };
        (1..=5).map(|seed| percent(wins(&generated(&options, seed), 100)) / 5.0).sum()
    }))
}

/// Over one battle for each mission, size and difficulty, and a month of daily hunts. Each battle
/// counts towards every kind that it is of.
pub fn best_habits() -> Readings {
    const GAMES: u64 = 30;
    let mut kinds = BTreeMap::<String, (u64, [u64; Habit::ALL.len()])>::new();
    let mut count = |trial: Trial, names: &[String]| {
        let won = Habit::ALL.map(|it| wins(&trial.clone().with(ARMY, Level::Habit(it)), GAMES));
        for name in names {
            let (games, sums) = kinds.entry(name.to_lowercase()).or_default();
            *games += GAMES;
            sums.iter_mut().zip(won).for_each(|(sum, won)| *sum += won.count);
        }
    };
    let orders = itertools::iproduct!(Mission::ALL, Scale::ALL, Difficulty::ALL);
    for (seed, (mission, scale, difficulty)) in (1..).zip(orders) {
        let options = Options { mission: Some(mission), scale, difficulty, ..Options::default() };
        let twist = SkirmishBuilder::new(&options, seed).expect("the usual force").complication();
        let names = [
            format!("mission {mission:?}"),
            format!("size {scale:?}"),
            format!("difficulty {difficulty:?}"),
            format!("complication {twist:?}"),
        ];
        count(generated(&options, seed), &names);
    }
    for day in 1..=28 {
        let day = format!("2027-02-{day:02}").parse().expect("a day");
        count(Trial::new(monster_hunt::lab::daily::setup(day).scenario), &["daily".into()]);
    }
    let best = |(name, (of, sums)): (String, (u64, [u64; Habit::ALL.len()]))| {
        let (count, habit) = sums.into_iter().zip(Habit::ALL.map(Habit::name)).max()?;
        Some((format!("{name}: {habit}"), percent(Rate { count, of })))
    };
    kinds.into_iter().filter_map(best).collect()
}
