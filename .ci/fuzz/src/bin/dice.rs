#![no_main]

use monster_hunt::engine::dice::Pool;
use monster_hunt::session::read_faces;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (notation, faces) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(pool) = notation.parse::<Pool>() else { return };
    assert_eq!(pool.to_string().parse(), Ok(pool));
    if let Ok(faces) = read_faces(pool, faces) {
        assert_eq!(faces.len(), usize::from(pool.count()));
        assert!(faces.iter().all(|face| (1..=pool.sides()).contains(&face.0)));
    }
});
