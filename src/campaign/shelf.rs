//! The campaigns that there are to choose from.

use std::path::Path;
use std::sync::Arc;

use super::{AnyCampaign, Difficulty, pack, people, valley};
use crate::content::{self, Diagnostics, FileSort, Source};
use crate::engine::model::same_name;
use crate::narrate::Table;

/// A campaign that has yet to begin.
#[derive(Clone)]
pub struct Blueprint {
    /// What `campaign` takes: a built-in id, or a path.
    pub id: String,
    pub name: String,
    /// A paragraph that says what it is like, and how long it takes.
    pub blurb: String,
    begin: Arc<dyn Fn(u64, Difficulty) -> AnyCampaign + Send + Sync>,
}

impl Blueprint {
    pub fn new<C: Into<AnyCampaign>>(
        id: &str,
        name: &str,
        blurb: &str,
        begin: impl Fn(u64, Difficulty) -> C + Send + Sync + 'static,
    ) -> Self {
        let begin = Arc::new(move |seed, difficulty| begin(seed, difficulty).into());
        Self { id: id.into(), name: name.into(), blurb: blurb.into(), begin }
    }

    /// The seed settles all that is not thrown for in play, such as names and maps.
    pub fn begin(&self, seed: u64, difficulty: Difficulty) -> AnyCampaign {
        (self.begin)(seed, difficulty)
    }
}

type Maker = fn() -> Blueprint;

const BUILT_IN: &[(&str, Maker)] =
    &[(valley::ID, valley::built_in), (people::ID, people::built_in), (pack::ID, pack::built_in)];

/// The built-in campaigns.
pub fn shelf() -> Vec<Blueprint> {
    BUILT_IN.iter().map(|(_, make)| make()).collect()
}

fn built_in(id: &str) -> Option<Maker> {
    BUILT_IN.iter().find(|(known, _)| same_name(known, id)).map(|&(_, make)| make)
}

pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(id, _)| id)
}

pub fn is_built_in(id: &str) -> bool {
    built_in(id).is_some()
}

/// Whether this names a built-in campaign, or a file that holds a `Campaign` and not a `Scenario`.
pub fn is_campaign(id_or_path: &str) -> bool {
    let holds_one = |source: Source| FileSort::of(&source) == FileSort::Campaign;
    is_built_in(id_or_path)
        || Source::read(Path::new(id_or_path), content::MOST_BYTES).is_ok_and(holds_one)
}

/// A built-in campaign or an author's own.
pub fn open(id_or_path: &str) -> Result<Blueprint, Diagnostics> {
    check(id_or_path).map(|(blueprint, _)| blueprint)
}

/// A valid campaign with any warnings, or all of its faults.
pub fn check(id_or_path: &str) -> Result<(Blueprint, Diagnostics), Diagnostics> {
    let path = Path::new(id_or_path);
    if let Some(make) = built_in(id_or_path) {
        Ok((make(), Diagnostics::default()))
    } else if path.exists() || content::looks_like_a_path(id_or_path) {
        valley::read(path)
    } else {
        let cause = content::unknown("campaign or file", id_or_path, built_in_ids());
        Err(Diagnostics::of_file(id_or_path, cause))
    }
}

/// The table that a campaign's chapter of the rulebook asks for by this name.
pub fn rulebook_table(name: &str) -> Option<Table> {
    people::rulebook::table(name).or_else(|| pack::rulebook::table(name))
}
