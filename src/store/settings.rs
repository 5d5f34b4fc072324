//! The player's preferences, kept in `settings.ron`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crokey::KeyCombination;
use serde::{Deserialize, Serialize};

use super::folders::Folders;

const LARGEST_FILE: u64 = 256 * 1024;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub theme: ThemeName,
    pub colours: Colours,
    pub animation: Animation,
    /// Only the keys that differ from the defaults.
    pub keys: Vec<Binding>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    ColourBlind,
    Mono,
    Ascii,
}

impl ThemeName {
    pub const ALL: [Self; 5] =
        [Self::Dark, Self::Light, Self::ColourBlind, Self::Mono, Self::Ascii];
}

/// How many colours the terminal is sent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colours {
    #[default]
    Auto,
    TrueColour,
    Ansi256,
    Ansi16,
}

impl Colours {
    pub const ALL: [Self; 4] = [Self::Auto, Self::TrueColour, Self::Ansi256, Self::Ansi16];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Animation {
    Off,
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Animation {
    pub const ALL: [Self; 4] = [Self::Off, Self::Slow, Self::Normal, Self::Fast];

    /// How long something lasts that takes `normal` at normal speed; zero when animation is off.
    pub fn scale(self, normal: Duration) -> Duration {
        match self {
            Self::Off => Duration::ZERO,
            Self::Slow => normal * 2,
            Self::Normal => normal,
            Self::Fast => normal / 2,
        }
    }
}

/// The keys of one action, which is named as `Table.Action`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    pub action: String,
    pub keys: Vec<KeyCombination>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{}:{line}: {cause}", path.display())]
    Fault { path: PathBuf, line: usize, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("there is no home folder to keep settings in; set MONSTER_HUNT_HOME")]
    NoFolder,
}

impl Settings {
    /// The saved settings, or the defaults if there are none. `check` names what is wrong with a binding.
    pub fn load(
        folders: &Folders,
        check: impl Fn(&Self, &Binding) -> Result<(), String>,
    ) -> Result<Self, SettingsError> {
        let Some(path) = folders.settings_file() else { return Ok(Self::default()) };
        let bytes = match read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            Err(cause) => return Err(SettingsError::File { path, cause }),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let fault = |line, cause| SettingsError::Fault { path: path.clone(), line, cause };
        let settings: Self = ron::from_str(&text)
            .map_err(|error| fault(error.span.end.line, error.code.to_string()))?;
        for binding in &settings.keys {
            check(&settings, binding).map_err(|cause| {
                let quoted = format!("\"{}\"", binding.action);
                fault(text.lines().position(|line| line.contains(&quoted)).unwrap_or(0) + 1, cause)
            })?;
        }
        Ok(settings)
    }

    pub fn save(&self, folders: &Folders) -> Result<(), SettingsError> {
        let path = folders.settings_file().ok_or(SettingsError::NoFolder)?;
        self.write(&path).map_err(|cause| SettingsError::File { path, cause })
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(self, layout).map_err(io::Error::other)?;
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{text}")?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("larger than the 256 KB allowed for settings"));
    }
    Ok(bytes)
}
