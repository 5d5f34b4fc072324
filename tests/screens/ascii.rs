//! The ASCII theme's stand-ins, checked against every symbol in the sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn stand_ins() -> BTreeMap<char, char> {
    let text = include_str!("../../assets/themes/glyphs.ron");
    #[derive(serde::Deserialize)]
    struct Glyphs {
        ascii: Vec<(String, String)>,
    }
    let mut stand_ins = BTreeMap::new();
    for (symbols, plain) in ron::from_str::<Glyphs>(text).unwrap().ascii {
        assert!(plain.len() == 1 && plain != "*", "{plain:?}");
        for symbol in symbols.chars() {
            assert!(stand_ins.insert(symbol, plain.parse().unwrap()).is_none(), "{symbol} twice");
        }
    }
    stand_ins
}

/// Every symbol outside the comments of a file or a folder.
fn symbols(path: &Path) -> BTreeSet<char> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|it| symbols(&it.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(str::chars).filter(|it| !it.is_ascii() && !it.is_alphabetic()).collect()
}

#[test]
fn every_symbol_has_a_stand_in() {
    let stand_ins = stand_ins();
    for folder in ["src", "assets", "scenarios"] {
        let mut missing = symbols(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        missing.retain(|symbol| !stand_ins.contains_key(symbol));
        assert!(missing.is_empty(), "{folder}: {missing:?}");
    }
}

/// Each word lists the glyphs of one meaning.
#[test]
fn different_things_on_one_map_have_different_stand_ins() {
    let stand_ins = stand_ins();
    let lands =
        include_str!("../../assets/people/hunt.ron").lines().filter(|it| it.contains("marks:"));
    let marks: BTreeSet<_> = lands.flat_map(str::chars).filter(|it| !it.is_ascii()).collect();
    let marks: Vec<_> = marks.into_iter().map(String::from).collect();
    let people = format!("{} ^ \" , . ' ~ /╱ \\ * • @", marks.join(" "));
    for map in [
        // A battle's ground, and what is drawn on it.
        ".,' = ♣♠ \" :░∴ ^ ~ % ≈ ▒▓ † × ╳ ? □ ° · • ∙ ¦ ┃ + /",
        // A counter.
        "▲ ◥ ► ◢ ▼ ◣ ◄ ◤ ! _ + & = ‹ « ▪ ▁▂ ▃▄ ▅▆▇",
        // The Lost Valley.
        "♣♠ ^ ~ ≈ ▒▓ :░∴ · • × ● ○ ▲ ? ! @ ✓",
        &people,
    ] {
        let mut taken = BTreeMap::new();
        for meaning in map.split(' ') {
            for glyph in meaning.chars() {
                let plain = stand_ins.get(&glyph).copied().unwrap_or(glyph);
                assert_eq!(*taken.entry(plain).or_insert(meaning), meaning, "both are {plain}");
            }
        }
    }
}
