//! The player's preferences, kept in `settings.ron`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::UserFile;
use super::folders::Folders;
use crate::content::{Diagnostics, FieldPath, Source, tidy};
use crate::engine::model::same_name;
use crate::narrate::Detail;

const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub theme: ThemeName,
    pub colours: Colours,
    pub animation: Animation,
    pub log: Detail,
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
    pub(crate) const ALL: [Self; 5] =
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
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::TrueColour, Self::Ansi256, Self::Ansi16];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Animation {
    Off,
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Animation {
    pub(crate) const ALL: [Self; 4] = [Self::Off, Self::Slow, Self::Normal, Self::Fast];

    /// How long something lasts that takes `normal` at normal speed; zero when animation is off.
    pub(crate) fn scale(self, normal: Duration) -> Duration {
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
    pub keys: Vec<String>,
}

/// Names what is wrong with a binding among these settings.
pub type BindingCheck = fn(&Settings, &Binding) -> Result<(), String>;

impl Settings {
    /// The saved settings, or else the defaults.
    pub fn load(folders: &Folders, check: BindingCheck) -> Result<Self, Diagnostics> {
        let Some(path) = folders.settings_file() else { return Ok(Self::default()) };
        Self::read(UserFile::read(&path, MOST_BYTES)?.1.as_ref(), check)
    }

    fn read(source: Option<&Source>, check: BindingCheck) -> Result<Self, Diagnostics> {
        let Some(source) = source.filter(|it| !it.is_blank()) else { return Ok(Self::default()) };
        let checked = source.check(|settings: Self, faults: &mut Diagnostics| {
            for (place, binding) in FieldPath::TOP.list("keys", &settings.keys) {
                if !faults.is_full() {
                    faults.accept(place, check(&settings, binding));
                }
            }
            Some(settings)
        });
        checked.map(|(settings, _)| settings)
    }

    /// Makes in the file, as it now is, the changes that lead from `before` to these settings.
    /// Everything else in it stays, and a file with a fault is left alone.
    pub(crate) fn save_changes(
        &self,
        before: &Self,
        folders: &Folders,
        check: BindingCheck,
    ) -> Result<(), String> {
        let faulty = |_| "the settings file has a fault, and is left for you to mend".to_owned();
        let path =
            folders.settings_file().ok_or("there is no home folder; set MONSTER_HUNT_HOME")?;
        let (mut file, source) = UserFile::read(&path, MOST_BYTES).map_err(|it| it.to_string())?;
        let stored = Self::read(source.as_ref(), check).map_err(faulty)?;
        let merged = stored.with_changes(before, self);
        let clash = merged.keys.iter().find_map(|binding| check(&merged, binding).err());
        if let Some(clash) = clash {
            return Err(format!("with the keys that the settings file now has, {clash}"));
        }
        let text = match source {
            Some(source) if !source.is_blank() => {
                source.edited(&stored, &merged).map_err(faulty)?
            }
            _ => {
                let comments = source.iter().flat_map(|source| source.text().lines());
                let comments: String = comments.flat_map(|line| [line, "\n"]).collect();
                comments + &tidy("", &merged).map_err(|error| error.to_string())?
            }
        };
        file.write(&text).map_err(|error| error.to_string())
    }

    fn with_changes(&self, before: &Self, after: &Self) -> Self {
        fn pick<T: PartialEq>(own: T, before: T, after: T) -> T {
            if before == after { own } else { after }
        }
        let mut keys: Vec<Binding> = Vec::new();
        for action in self.keys.iter().chain(&after.keys).map(|binding| &binding.action) {
            let is_it = |binding: &&Binding| same_name(&binding.action, action);
            let [own, before, after] = [self, before, after].map(|it| it.keys.iter().find(is_it));
            if !keys.iter().any(|binding| is_it(&binding)) {
                let keys_now = pick(own, before, after).map(|binding| binding.keys.clone());
                keys.extend(keys_now.map(|keys| Binding { action: action.clone(), keys }));
            }
        }
        Self {
            theme: pick(self.theme, before.theme, after.theme),
            colours: pick(self.colours, before.colours, after.colours),
            animation: pick(self.animation, before.animation, after.animation),
            log: pick(self.log, before.log, after.log),
            keys,
        }
    }
}
