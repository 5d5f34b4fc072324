//! Reads a campaign's files: its script, its stories, its set pieces and the kinds that they include.

use std::mem::take;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::book::{MOST_ALTERNATIVES, MOST_PLACES, happenings};
use super::script::Script;
use super::{Book, Valley};
use crate::campaign::story::{self, Story};
use crate::content::spec::KindsFile;
use crate::content::{
    self, Diagnostics, FieldPath, Includes, MOST_BYTES, ScenarioFile, Source, file_within,
};

const MOST_STORY_FILES: usize = 16;

#[derive(serde::Deserialize)]
#[serde(rename = "Stories", deny_unknown_fields)]
struct StoryFile {
    stories: Vec<Story<Valley>>,
}

impl Book {
    /// The Lost Valley. Its files are checked by the tests, and not at every start.
    pub fn built_in() -> Self {
        fn read<T: DeserializeOwned>(file: &str) -> T {
            let source = content::embedded(&format!("{}/{file}", super::ID));
            source.and_then(|source| source.parse().ok()).expect("the Lost Valley is valid")
        }
        let mut book = Self::new(read("campaign.ron"), Vec::new());
        for (_, file) in set_pieces(&book.script) {
            book.add_set_piece(&file, read(&file));
        }
        book.stories =
            book.script.stories.iter().flat_map(|it| read::<StoryFile>(it).stories).collect();
        book
    }

    /// With any warnings. Its other files lie in the same folder, or under it.
    pub fn open(path: &Path) -> Result<(Self, Diagnostics), Diagnostics> {
        Source::read(path, MOST_BYTES)?.check(|mut script: Script, flaws| {
            let mut shared = Includes::default();
            shared.add(Some(path), take_kinds(&mut script), flaws)?;
            let mut book = Self::new(script, shared.files.clone());
            for (place, file) in set_pieces(&book.script) {
                let Some(path) = flaws.accept(place.clone(), find(path, &file, "scenario file"))
                else {
                    continue;
                };
                match read_set_piece(&path, shared.clone()) {
                    Ok(draft) => book.add_set_piece(&file, draft),
                    Err(faults) => {
                        flaws.error(place, format!("`{file}` has faults of its own"));
                        flaws.add_all(faults);
                    }
                }
            }
            if !book.script.places.is_empty() && !book.script.legs.is_empty() {
                flaws.error(FieldPath::of("legs"), "give `places` or `legs`, and not both");
            }
            book.read_stories(path, flaws);
            book.check(flaws);
            if !flaws.has_errors() {
                book.try_out(flaws);
            }
            Some(book)
        })
    }

    /// Stories refer to each other across files, so all are read before any is checked.
    fn read_stories(&mut self, campaign: &Path, flaws: &mut Diagnostics) {
        if self.script.stories.len() > MOST_STORY_FILES {
            return flaws
                .error(FieldPath::of("stories"), format!("the limit is {MOST_STORY_FILES} files"));
        }
        let (mut files, errors) = (Vec::new(), flaws.errors());
        for (place, file) in FieldPath::TOP.list("stories", &self.script.stories) {
            let Some(path) = flaws.accept(place, find(campaign, file, "file of stories")) else {
                continue;
            };
            match Source::read(&path, MOST_BYTES).and_then(|it| Ok((it.parse::<StoryFile>()?, it)))
            {
                Ok((file, source)) => {
                    files.push((
                        source,
                        self.stories.len()..self.stories.len() + file.stories.len(),
                    ));
                    self.stories.extend(file.stories);
                }
                Err(faults) => flaws.add_all(faults),
            }
        }
        if flaws.errors() > errors {
            return;
        }
        for (source, own) in files {
            let path = |index| {
                own.contains(&index).then(|| FieldPath::of("stories").item(index - own.start))
            };
            let checked = source.check(|_: StoryFile, flaws| {
                self.check_stories(path, flaws);
                for (place, story) in FieldPath::TOP.list("stories", &self.stories[own.clone()]) {
                    self.check_pasts(story, place, flaws);
                }
                Some(())
            });
            flaws.add_all(checked.err().unwrap_or_default());
        }
    }
}

/// How many stories a file holds, or the faults that can be found without their campaign.
pub fn check_stories(source: &Source) -> Result<(usize, Diagnostics), Diagnostics> {
    source.check(|StoryFile { stories }, flaws| {
        for (place, it) in FieldPath::TOP.list("stories", &stories) {
            for fault in story::faults_of_one(it) {
                flaws.error(place.clone(), format!("the story `{}`: {fault}", it.id));
            }
        }
        Some(stories.len())
    })
}

/// The files that a campaign's text names as set pieces or stories, as far as it can be read.
pub fn files_of(source: &Source) -> Vec<PathBuf> {
    let Ok(script) = source.parse::<Script>() else { return Vec::new() };
    let stories = script.stories.iter().take(MOST_STORY_FILES).cloned();
    let files = set_pieces(&script).into_iter().map(|(_, file)| file).chain(stories);
    files.filter_map(|file| find(source.path()?, &file, "").ok()).collect()
}

/// Each file, with the first place that names it.
fn set_pieces(script: &Script) -> Vec<(FieldPath, String)> {
    let all = happenings(script).take(MOST_PLACES * MOST_ALTERNATIVES);
    let files = all.filter_map(|(place, it)| Some((place.field("scenario"), it.scenario.clone()?)));
    files.unique_by(|(_, file)| file.clone()).collect()
}

fn find(campaign: &Path, file: &str, sort: &str) -> Result<PathBuf, String> {
    file_within(campaign.parent().unwrap_or(campaign), file, sort)
}

fn take_kinds(script: &mut Script) -> KindsFile {
    KindsFile {
        include: take(&mut script.include),
        unit_kinds: take(&mut script.unit_kinds),
        creature_kinds: take(&mut script.creature_kinds),
        gear_kinds: take(&mut script.gear_kinds),
        reaction_tables: take(&mut script.reaction_tables),
    }
}

fn read_set_piece(path: &Path, shared: Includes) -> Result<ScenarioFile, Diagnostics> {
    let source = Source::read(path, MOST_BYTES)?;
    let checked = source.check(|mut draft: ScenarioFile, flaws| {
        if !draft.loadouts.is_empty() {
            let cause = "a campaign's battle has no loadouts: its force comes from the roster";
            flaws.error(FieldPath::of("loadouts"), cause);
        }
        shared.check(&source, &mut draft, flaws).map(|_| draft)
    });
    checked.map(|(draft, _)| draft)
}
