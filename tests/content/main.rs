//! Scenario files, kinds, maps, skirmishes and the built-in shelf.

mod add_ons;
mod art;
mod bestiary;
mod commands;
mod edits;
mod events;
mod faults;
mod fieldcraft;
mod files;
mod format;
mod land;
mod loadouts;
mod manual;
mod medals;
mod names;
mod own_kinds;
mod shelf;
mod skirmish;
mod towns;

use monster_hunt::content::{self, Diagnostics, MOST_BYTES, Source};
use monster_hunt::engine::model::{Kind, Muster, Scenario};

const TWO_ANTS: &str = r#"Scenario(
    name: "Two ants",
    map: [
        "..........TT..",
        "......~...TT..",
        "....W.~.#.....",
        "..............",
    ],
    sides: [
        (name: "Army", squads: [
            (name: "Able", at: (1, 1), units: [(kind: "leader"), (kind: "infantry", count: 2)]),
        ]),
        (name: "Monsters", creatures: [
            (kind: "giant ant", count: 2, at: (13, 1)),
        ]),
    ],
)
"#;

/// `TWO_ANTS` with the first of each `old` text changed.
fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(TWO_ANTS.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}` to change");
        text.replacen(old, new, 1)
    })
}

/// `TWO_ANTS` with more fields before its map.
fn with_fields(fields: &str) -> String {
    changed(&[("map:", &format!("{fields},\n    map:"))])
}

fn load(text: &str) -> Scenario {
    content::parse("test.ron", text, 1).unwrap()
}

fn figure<'a>(scenario: &'a Scenario, name: &str) -> &'a Muster {
    scenario.figures.iter().find(|muster| muster.name == name).expect(name)
}

fn kind<'a>(scenario: &'a Scenario, name: &str) -> &'a Kind {
    scenario.kinds.iter().find(|kind| kind.name == name).expect(name)
}

/// Errors, or else warnings.
fn faults_of(bytes: &[u8]) -> Diagnostics {
    let checked =
        Source::decode("test.ron", bytes, MOST_BYTES).and_then(|file| content::check(&file));
    checked.map_or_else(|errors| errors, |(_, warnings)| warnings)
}

/// The text has a fault at each `§` and no other, and each cause holds the next of `causes`.
#[track_caller]
fn assert_faults(marked: &str, causes: &[&str]) {
    let faults = faults_of(marked.replace('§', "").as_bytes());
    let marks = (1..).zip(marked.lines()).flat_map(|(line, text)| {
        let columns = (1..).zip(text.chars()).filter(|&(_, letter)| letter == '§');
        columns.enumerate().map(move |(earlier, (column, _))| Some((line, column - earlier)))
    });
    let spots = faults.0.iter().map(|fault| fault.spot.as_ref().map(|at| (at.line, at.column)));
    assert_eq!(spots.collect::<Vec<_>>(), marks.collect::<Vec<_>>(), "{faults:?}");
    assert_eq!(faults.0.len(), causes.len());
    for (fault, cause) in faults.0.iter().zip(causes) {
        assert!(fault.cause.contains(cause), "`{cause}` is not in: {fault}");
    }
}
