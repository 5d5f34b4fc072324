//! A campaign's file, beside the Lost Valley's set pieces.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use monster_hunt::campaign;
use monster_hunt::session::{CampaignGame, Terms};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let valley = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/lost-valley");
    for file in fs::read_dir(valley).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("campaign.ron");
    fs::write(&path, bytes).unwrap();
    match campaign::open(&path.to_string_lossy()) {
        Ok(it) => monster_hunt_fuzz::exercise(CampaignGame::new(&it, Terms::default()).into()),
        Err(faults) => assert!(!faults.to_string().contains('\x1b')),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    monster_hunt_fuzz::mutate_ron(data, size, most, seed)
});
