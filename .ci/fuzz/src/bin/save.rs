#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match monster_hunt_fuzz::read_save(bytes) {
        Ok(played) => monster_hunt_fuzz::exercise(played),
        Err(faults) => assert!(!faults.contains('\x1b')),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    monster_hunt_fuzz::mutate_ron(data, size, most, seed)
});
