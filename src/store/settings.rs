//! The player's preferences, kept in `settings.ron`.

use std::io;
use std::time::Duration;

use crokey::KeyCombination;
use serde::{Deserialize, Serialize};

use super::UserFile;
use super::folders::Folders;
use crate::content::{Faults, Place, Source};

const MOST_BYTES: usize = 1 << 20;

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

impl Settings {
    /// The saved settings, or else the defaults. `check` names what is wrong with a binding.
    pub fn load(
        folders: &Folders,
        check: impl Fn(&Self, &Binding) -> Result<(), String>,
    ) -> Result<Self, Faults> {
        let Some(path) = folders.settings_file().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let source = Source::read(&path, MOST_BYTES)?;
        if source.text().trim().is_empty() {
            return Ok(Self::default());
        }
        let checked = source.check(|settings: Self, flaws| {
            for (index, binding) in settings.keys.iter().enumerate() {
                flaws.accept(Place::of("keys").item(index), check(&settings, binding));
                if flaws.is_full() {
                    break;
                }
            }
            Some(settings)
        });
        checked.map(|(settings, _)| settings)
    }

    pub fn save(&self, folders: &Folders) -> io::Result<()> {
        let path = folders
            .settings_file()
            .ok_or(io::Error::other("there is no home folder; set MONSTER_HUNT_HOME"))?;
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(self as &dyn erased_serde::Serialize, layout)
            .map_err(io::Error::other)?;
        UserFile::replacing(path).write(&(text + "\n")).map_err(io::Error::other)
    }
}
