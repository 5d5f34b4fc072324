//! Plays each built-in battle with each of its loadouts.

use std::sync::{LazyLock, OnceLock};

use monster_hunt::ai::{Habit, Level};
use monster_hunt::content::Checked;
use monster_hunt::content::catalogue::{self, Listing, Measure};
use monster_hunt::engine::model::{SideId, same_name};
use monster_hunt::lab::{Batch, Results, Trial};

use crate::{ARMY, Readings, percent, wins};

const GAMES: u64 = 400;

/// The id of the only battle to play, if one was named.
pub static ONLY: OnceLock<Option<String>> = OnceLock::new();

static SHELF: LazyLock<Vec<Played>> = LazyLock::new(|| {
    let only = ONLY.get().and_then(Option::as_ref);
    let is_wanted = |id: &str| id != "tutorial" && only.is_none_or(|only| same_name(only, id));
    catalogue::built_in().into_iter().filter(|it| is_wanted(&it.id)).flat_map(play).collect()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// The battle that a new player meets first.
    First,
    Solo,
    ForTwo,
    /// For two people, who are on the same side.
    Allied,
}

/// A built-in battle with one loadout, and the sergeant in each player's seat.
pub struct Played {
    name: String,
    sort: Sort,
    /// What `assets/shelf.ron` says, which is of the first loadout.
    listed: Option<Measure>,
    trial: Trial,
    pub results: Results,
}

fn play(Listing { id, scenario, measure, .. }: Listing) -> Vec<Played> {
    let mut listed = Some(measure.expect("an entry in assets/shelf.ron"));
    let play = |checked: Checked| {
        let trial = Trial::new(checked.scenario(1).into());
        let loadout = checked.outline().loadout.as_ref();
        Played {
            name: loadout.map_or(id.clone(), |loadout| format!("{id} ({loadout})")),
            sort: match checked.players() {
                _ if id == "first-contact" => Sort::First,
                1 => Sort::Solo,
                _ if checked.outline().are_friends(ARMY, SideId(1)) => Sort::Allied,
                _ => Sort::ForTwo,
            },
            listed: listed.take(),
            results: trial.run(&Batch::new(1, GAMES)).results,
            trial,
        }
    };
    scenario.expect("a sound scenario").with_each_loadout().map(play).collect()
}

impl Played {
    pub fn wins(&self, side: usize) -> f64 {
        percent(self.results.win_rate(side))
    }

    fn wins_under(&self, level: Level, games: u64) -> f64 {
        percent(wins(&self.trial.clone().with(ARMY, level), ARMY, games))
    }

    /// The wins of random play, for each of the sergeant's.
    pub fn luck(&self) -> f64 {
        self.wins_under(Level::Random, GAMES / 4) / self.wins(0)
    }
}

pub fn read(sort: Sort, read: fn(&Played) -> f64) -> Readings {
    SHELF.iter().filter(|it| it.sort == sort).map(|it| (it.name.clone(), read(it))).collect()
}

pub fn draws() -> Readings {
    SHELF.iter().map(|it| (it.name.clone(), percent(it.results.draw_rate()))).collect()
}

/// How far each battle is from its entry in `assets/shelf.ron`.
pub fn errors(error: fn(&Played, Measure) -> f64) -> Readings {
    SHELF.iter().filter_map(|it| Some((it.name.clone(), error(it, it.listed?)))).collect()
}

pub fn best_habits() -> Readings {
    let best = |played: &Played| {
        let wins = Habit::ALL.map(|it| (played.wins_under(Level::Habit(it), GAMES / 2), it.name()));
        let (wins, habit) = wins.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
        Some((format!("{}: {habit}", played.name), wins))
    };
    SHELF.iter().filter(|it| it.sort == Sort::Solo).filter_map(best).collect()
}
