//! An add-on's shared kinds, included in a battle that uses the built-in ones which they change.
#![no_main]

use monster_hunt::content;
use monster_hunt::session::{Seat, Setup};
use monster_hunt_fuzz::write_in_valley;

const BATTLE: &str = include_str!("../../../../scenarios/first-contact.ron");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    write_in_valley("kinds.ron", bytes);
    let battle = BATTLE.replacen("Scenario(", r#"Scenario(include: ["kinds.ron"],"#, 1);
    match content::load(&write_in_valley("battle.ron", battle.as_bytes()).to_string_lossy(), 1) {
        Ok(scenario) => monster_hunt_fuzz::exercise(Seat::new(Setup::new("", scenario, 1)).into()),
        Err(faults) => assert!(!faults.to_string().contains('\x1b')),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    monster_hunt_fuzz::mutate_ron(data, size, most, seed)
});
