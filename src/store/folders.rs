//! Where the player's files live.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The player's folders. On a system with no home there are none, and nothing is saved.
///
/// Nothing is created until something is written.
#[derive(Debug, Clone, Default)]
pub struct Folders {
    data: Option<PathBuf>,
    config: Option<PathBuf>,
    /// Games and results are written only when the player says so.
    pub no_autosave: bool,
}

impl Folders {
    /// `MONSTER_HUNT_HOME` if it is set, or else the platform's folders.
    pub fn find() -> Self {
        if let Some(home) = std::env::var_os("MONSTER_HUNT_HOME").filter(|home| !home.is_empty()) {
            return Self::under(home);
        }
        ProjectDirs::from("", "", "monster-hunt").map_or_else(Self::none, |dirs| Self {
            data: Some(dirs.data_dir().into()),
            config: Some(dirs.config_dir().into()),
            no_autosave: false,
        })
    }

    /// Everything under one folder.
    pub fn under(home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        Self { data: Some(home.clone()), config: Some(home), no_autosave: false }
    }

    /// No folders at all: saving is off.
    pub fn none() -> Self {
        Self::default()
    }

    /// The folder that holds `saves` and `scenarios`.
    pub fn data(&self) -> Option<&Path> {
        self.data.as_deref()
    }

    pub fn saves(&self) -> Option<PathBuf> {
        self.data().map(|data| data.join("saves"))
    }

    /// The player's own scenarios.
    pub fn scenarios(&self) -> Option<PathBuf> {
        self.data().map(|data| data.join("scenarios"))
    }

    pub(crate) fn settings_file(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|config| config.join("settings.ron"))
    }
}

/// A path that was typed inside the game, where no shell takes off its quotes or expands `~`.
pub(crate) fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
