//! A copy of the Lost Valley, in which one file is replaced.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use monster_hunt::campaign;
use monster_hunt::session::{CampaignGame, Terms};
use monster_hunt::text::Style;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let valley = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/lost-valley");
    for file in fs::read_dir(valley).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
});

pub fn write_in_valley(file: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(file);
    fs::write(&path, bytes).unwrap();
    path
}

/// Plays far enough to meet some stories.
pub fn exercise_valley() {
    match campaign::open(&FOLDER.path().join("campaign.ron").to_string_lossy()) {
        Ok(it) => {
            let mut played = CampaignGame::new(&it, Terms::default()).into();
            crate::play(&mut played, Style::Plain, ["auto battle", "auto", "auto"].repeat(8));
            crate::exercise(played);
        }
        Err(faults) => assert!(!faults.to_string().contains('\x1b')),
    }
}
