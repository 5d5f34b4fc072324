//! A file of stories, in the Lost Valley.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    monster_hunt_fuzz::write_in_valley("stories-valley.ron", bytes);
    monster_hunt_fuzz::exercise_valley();
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    monster_hunt_fuzz::mutate_ron(data, size, most, seed)
});
