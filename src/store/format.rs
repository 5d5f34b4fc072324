//! The text of a save, in every version of the format.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::migration::{MIGRATIONS, Migration, migrate};
use super::{Label, Played, SaveError, Summary};
use crate::content::{Diagnostics, Source, ron_options};

/// The version that is written.
const VERSION: u32 = MIGRATIONS.len() as u32 + 1;
/// The largest save that is read or written.
pub const MOST_BYTES: usize = 64 << 20;

const CUT_OFF: &str = "the save is cut off: its end is missing";

#[derive(Clone, Debug)]
pub struct Save {
    pub name: String,
    pub played: Played,
}

/// The version and the summary come first, so that they can be read without the rest.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Envelope<P> {
    version: u32,
    summary: Summary,
    played: P,
}

/// Reads and checks a whole save, of any version up to today's.
pub fn decode(source: &Source) -> Result<Save, Diagnostics> {
    decode_with(source, MIGRATIONS)
}

/// As [`decode`], if these were the migrations that lead to today's types.
pub fn decode_with(source: &Source, migrations: &[Migration]) -> Result<Save, Diagnostics> {
    let newest = migrations.len() as u32 + 1;
    let version = head_field(source.text(), "version").unwrap_or(newest);
    check_version(source, version, 1..=newest)?;
    let mut source = Cow::Borrowed(source);
    for (version, &migration) in (1..).zip(migrations).skip(version as usize - 1) {
        source = Cow::Owned(migrate(&source, version, migration)?);
    }
    let Envelope { version, summary, played } = parse(&source)?;
    // The head does not find a version that has been moved down the file.
    check_version(&source, version, newest..=newest)?;
    Ok(Save { name: summary.tidied().name, played })
}

fn parse(source: &Source) -> Result<Envelope<Played>, Diagnostics> {
    source.parse().map_err(|mut faults| {
        // Only the last bracket of a save starts a line.
        let text = source.text().trim();
        if text.starts_with("Save(\n") && !text.contains("\n)") {
            faults.0.drain(..faults.0.len().saturating_sub(1));
            faults.0.iter_mut().for_each(|fault| fault.cause = CUT_OFF.into());
        }
        faults
    })
}

fn check_version(
    source: &Source,
    version: u32,
    known: RangeInclusive<u32>,
) -> Result<(), Diagnostics> {
    let cause = match version {
        _ if known.contains(&version) => return Ok(()),
        0 => "there is no save format version 0".to_owned(),
        _ if version < *known.start() => "`version` must be the first field of a save".to_owned(),
        _ => format!(
            "this save is from a newer version of monster-hunt (save format {version}; this one \
             reads up to {}), so update the game to open it",
            known.end()
        ),
    };
    Err(Diagnostics::of_file(source.name(), cause))
}

pub struct Encoded {
    pub text: String,
    /// Some of the oldest history had to be left out.
    pub trimmed: bool,
}

/// The text of a save of at most this many bytes.
pub fn encode(mut played: Played, label: Label, most_bytes: usize) -> Result<Encoded, SaveError> {
    let summary = Summary::of(&played, label);
    let layout = ron::ser::PrettyConfig::new().depth_limit(4).new_line("\n").indentor(" ");
    let mut trimmed = false;
    loop {
        let mut text = String::from("Save");
        // Erased, so that the program holds RON's writer once, and not once for every field.
        let envelope: &dyn erased_serde::Serialize =
            &Envelope { version: VERSION, summary: summary.clone(), played: &played };
        ron_options().to_writer_pretty(&mut text, &envelope, layout.clone())?;
        text.push('\n');
        if text.len() <= most_bytes {
            return Ok(Encoded { text, trimmed });
        }
        if !played.forget_oldest(text.len() - most_bytes) {
            return Err(SaveError::TooLarge);
        }
        trimmed = true;
    }
}

/// More than a save's version and summary can take.
pub(super) const HEAD_BYTES: usize = 16 << 10;

/// The summary of a save of today's version, from the start of its text.
pub(super) fn summary_in(start: &str) -> Option<Summary> {
    let is_current = head_field(start, "version") == Some(VERSION);
    is_current.then(|| head_field(start, "summary").map(Summary::tidied))?
}

/// Reads one of the fields that come before `played`, and nothing else.
fn head_field<T: DeserializeOwned>(text: &str, name: &str) -> Option<T> {
    let head = text[..text.floor_char_boundary(HEAD_BYTES)].split("\n played:").next()?;
    let head = Source::decode("", head.as_bytes(), HEAD_BYTES).ok()?;
    ron_options().from_str(head.tree()?.field(name)?.text).ok()
}
