//! Scenario files, with their maps, kinds and tables.
#![no_main]

use monster_hunt::content::{self, Source};
use monster_hunt::session::{Seat, Setup};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::decode("fuzzed.ron", bytes, content::MOST_BYTES);
    match source.and_then(|source| content::check(&source)).map(|(it, _)| it.scenario(1)) {
        // A vast battle is slow to play, and finds no more.
        Ok(scenario) if scenario.figures.len() > 100 => {}
        Ok(scenario) => monster_hunt_fuzz::exercise(Seat::new(Setup::new("", scenario, 1)).into()),
        Err(faults) => assert!(!faults.to_string().contains('\x1b')),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    monster_hunt_fuzz::mutate_ron(data, size, most, seed)
});
