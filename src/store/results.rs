//! The player's best result and medals in each scenario, and best runs of each campaign, kept in `results.ron`.

use std::cmp::Reverse;
use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use super::user_file::{self, UserFile, WriteError};
use super::{Hall, Played, SaveError};
use crate::content::{self, Diagnostics, Source, looks_like_a_path, tidy};
use crate::engine::model::{Turn, name_key};
use crate::engine::rules::medals::MedalState;
use crate::narrate::counted;
use crate::session::{GameId, Seat};

const FILE: &str = "results.ron";
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Finish {
    Defeat,
    Draw,
    Victory,
}

/// How one person did against the computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    /// A built-in id, or a file's full path.
    pub scenario: String,
    /// The fingerprint of a file's text and the kinds that it includes. A result stands only for
    /// what was played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edition: Option<u64>,
    pub finish: Finish,
    pub turns: Turn,
    /// The player's own figures.
    pub lost: usize,
    pub seed: u64,
    /// For a daily hunt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
}

/// A medal that the player has won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Award {
    /// These two are as in a [`Best`].
    scenario: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edition: Option<u64>,
    title: String,
    /// The game that first won it.
    game: GameId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Results", deny_unknown_fields)]
pub struct BestResults {
    best: Vec<Best>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    medals: Vec<Award>,
    #[serde(default, skip_serializing_if = "Hall::is_empty")]
    pub runs: Hall,
    /// The player has asked that nothing be recorded.
    #[serde(skip)]
    is_read_only: bool,
}

/// Why a game's medals and score are not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum NotKept {
    #[display("With --no-save, no medal or score is kept.")]
    NoSave,
    #[display(
        "Medals are kept only if you give every order yourself, against the computer at its usual \
         level, in the battle as it is written and with the game's dice."
    )]
    OtherTerms,
}

/// A scenario's name and edition, which are the same for every way of naming it.
fn key_of(source: &str) -> (String, Option<u64>) {
    if !looks_like_a_path(source) {
        return (name_key(source), None);
    }
    let path = fs::canonicalize(source).map_or(source.into(), |path| path.display().to_string());
    let edition = content::find(source).ok().map(|file| {
        let spec = content::read_unchecked(&file, Path::new(source)).unwrap_or_default();
        let included = spec.included.iter().flat_map(|kinds| tidy("", kinds));
        user_file::fingerprint(
            included.fold(file.text().to_owned(), |all, it| all + &it).as_bytes(),
        )
    });
    (path, edition)
}

/// Whether the player fought the scenario as it is written, from the usual seat, against the usual
/// enemy, with the game's dice, and gave every order.
fn is_on_its_own_terms(game: &Seat) -> bool {
    // A daily hunt has no terms to choose.
    if game.day().is_some() {
        return game.is_unaided();
    }
    if game.seed().is_none() {
        return false;
    }
    // A save may name anything as its source, and reading a pipe would never end.
    let is_special = fs::metadata(game.source()).is_ok_and(|it| !it.is_file() && !it.is_dir());
    let Some(Ok(checked)) = (!is_special).then(|| content::open(game.source())) else {
        return false;
    };
    checked.with_each_loadout().any(|checked| game.is_played_as(&checked))
}

impl Best {
    fn of(game: &Seat) -> Option<Self> {
        let (outcome, side) = (game.view().outcome()?, game.view().side());
        let finish = match outcome.winner {
            Some(_) if game.scenario().has_won(side, outcome) => Finish::Victory,
            Some(_) => Finish::Defeat,
            None => Finish::Draw,
        };
        let lost = game.view().figures().filter(|(_, it)| it.side == side && it.is_lost());
        let (scenario, edition) = is_on_its_own_terms(game).then(|| key_of(game.source()))?;
        Some(Self {
            scenario,
            edition,
            finish,
            turns: game.view().turn(),
            lost: lost.count(),
            seed: game.seed()?,
            score: game.score().map(|score| score.total()),
        })
    }

    fn is_for(&self, scenario: &str, edition: Option<u64>) -> bool {
        self.scenario == scenario && self.edition.is_none_or(|it| Some(it) == edition)
    }

    /// Fewer losses beat a quicker win; a defeat is better for having taken longer.
    fn merit(&self) -> impl Ord {
        let lasted = if self.finish == Finish::Defeat { self.turns } else { Turn(0) };
        (self.score, self.finish, lasted, Reverse(self.lost), Reverse(self.turns))
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = counted(self.turns.0.into(), "turn");
        if let Some(score) = self.score {
            write!(f, "{}. ", counted(score as usize, "point"))?;
        }
        write!(f, "{:?} in {turns}, {} lost", self.finish, self.lost)
    }
}

impl BestResults {
    /// None at all, if the file is missing or damaged.
    pub fn load(folders: &Folders) -> Self {
        let read = folders.data().and_then(|data| Self::read(&data.join(FILE)).ok());
        let results = read.map(|(_, results)| results).unwrap_or_default();
        Self { is_read_only: folders.no_autosave, ..results }
    }

    /// For a scenario's id or path.
    pub fn of(&self, source: &str) -> Option<&Best> {
        let (scenario, edition) = key_of(source);
        self.best.iter().find(|best| best.is_for(&scenario, edition))
    }

    /// The titles of the medals that have been won, for a scenario's id or path.
    pub fn medals(&self, source: &str) -> Vec<String> {
        self.awards(source).map(|award| award.title.clone()).collect()
    }

    /// The titles that other games than this have won, whether or not it has been recorded yet.
    pub fn medals_before(&self, game: &Seat) -> Result<Vec<String>, NotKept> {
        if self.is_read_only {
            return Err(NotKept::NoSave);
        } else if !is_on_its_own_terms(game) {
            return Err(NotKept::OtherTerms);
        }
        let others = self.awards(game.source()).filter(|it| it.game != game.lineage().game());
        Ok(others.map(|award| award.title.clone()).collect())
    }

    /// How the score of a daily hunt stands with the day's best, whether or not it has been
    /// recorded yet.
    pub fn rank_of(&self, game: &Seat) -> Option<String> {
        let (score, best) = (game.score()?.total(), self.of(game.source()).and_then(|it| it.score));
        Some(match best {
            _ if self.is_read_only => NotKept::NoSave.to_string(),
            _ if !game.is_unaided() => "It is kept only if you give every order yourself.".into(),
            Some(best) if best > score => format!("Your best for the day is {best}."),
            _ => "That is your best for the day.".into(),
        })
    }

    fn awards(&self, source: &str) -> impl Iterator<Item = &Award> {
        let (scenario, edition) = key_of(source);
        self.medals.iter().filter(move |it| it.scenario == scenario && it.edition == edition)
    }

    fn read(path: &Path) -> Result<(UserFile, Self), Diagnostics> {
        let (file, source) = UserFile::read(path, MOST_BYTES)?;
        Ok((file, source.as_ref().map(Source::parse).transpose()?.unwrap_or_default()))
    }

    /// Keeps what a finished game has earned, if it counts.
    pub(super) fn record(folders: &Folders, played: &Played) -> Result<(), SaveError> {
        match played {
            Played::Battle(game) => match Best::of(game) {
                Some(result) => Self::change(folders, |results| results.add(game, result)),
                None => Ok(()),
            },
            Played::Campaign(game) if game.campaign().is_over() => {
                Self::change(folders, |results| results.runs.admit(game))
            }
            Played::Campaign(_) => Ok(()),
        }
    }

    /// Adds a battle's new medals, and its result if that is the best yet.
    fn add(&mut self, game: &Seat, result: Best) {
        let held = self.medals(game.source());
        let won = game.medals().into_iter().filter(|medal| medal.state == MedalState::Won);
        self.medals.extend(won.filter(|medal| !held.contains(&medal.title)).map(|medal| Award {
            scenario: result.scenario.clone(),
            edition: result.edition,
            title: medal.title,
            game: game.lineage().game(),
        }));
        match self.best.iter_mut().find(|best| best.is_for(&result.scenario, result.edition)) {
            Some(best) if best.merit() >= result.merit() => {}
            Some(best) => *best = result,
            None => self.best.push(result),
        }
    }

    /// A damaged file is left alone.
    fn change(folders: &Folders, edit: impl FnOnce(&mut Self)) -> Result<(), SaveError> {
        let path = folders.data().ok_or(SaveError::NoFolder)?.join(FILE);
        let lock = File::create(user_file::lock_file(&path)).map_err(WriteError::at(&path))?;
        lock.lock().map_err(WriteError::at(&path))?;
        let (mut file, mut results) = Self::read(&path).map_err(|faults| {
            let cause = faults.0.first().map_or(String::new(), |it| it.headline());
            WriteError::at(&path)(io::Error::other(cause))
        })?;
        let before = results.clone();
        edit(&mut results);
        if results == before {
            return Ok(());
        }
        Ok(file.write(&tidy("Results", &results)?)?)
    }
}
