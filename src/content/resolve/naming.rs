//! Gives every figure a name that no other figure or squad has.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checked_name;
use super::roster::Roster;
use crate::content::bestiary::last_word;
use crate::content::{Bestiary, Diagnostics, FieldPath, ron_options};
use crate::engine::dice::Seeded;
use crate::engine::model::{FigureId, Muster, Scenario, name_key};

/// The names that soldiers are given.
pub fn surnames() -> &'static [&'static str] {
    static SURNAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let text = include_str!("../../../assets/surnames.ron");
        ron_options().from_str(text).expect("assets/surnames.ron is a list of names")
    });
    &SURNAMES
}

/// The names for squads that the program makes up, without end: after `Zebra` comes `Able2`.
pub fn squad_names() -> impl Iterator<Item = String> {
    const NAMES: [&str; 26] = [
        "Able", "Baker", "Charlie", "Dog", "Easy", "Fox", "George", "How", "Item", "Jig", "King",
        "Love", "Mike", "Nan", "Oboe", "Peter", "Queen", "Roger", "Sugar", "Tare", "Uncle",
        "Victor", "William", "X-ray", "Yoke", "Zebra",
    ];
    let again = (2_u32..).flat_map(|round| NAMES.map(|name| format!("{name}{round}")));
    NAMES.into_iter().map(String::from).chain(again)
}

/// Names all but the soldiers who wait for a seed, and returns those with their ranks.
pub(super) fn name_figures(
    roster: &mut Roster,
    bestiary: &Bestiary,
    faults: &mut Diagnostics,
) -> Vec<(FigureId, String)> {
    let mut taken = give_authors_names(roster, faults);
    let stem = |muster: &Muster| {
        let called = last_word(&bestiary.naming(muster.kind).called);
        let stem: String = called.chars().filter(|letter| letter.is_alphanumeric()).collect();
        if stem.is_empty() { "figure".to_owned() } else { stem.to_lowercase() }
    };
    let mut nameless = Vec::new();
    let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
    let mut numbered = Vec::new();
    for (id, muster) in FigureId::first(roster.figures.len()).zip(&mut roster.figures) {
        match &bestiary.naming(muster.kind).rank {
            _ if !muster.name.is_empty() => {}
            Some(rank) => nameless.push((id, rank.clone())),
            None => {
                let stem = stem(muster);
                *namesakes.entry(stem.clone()).or_default() += 1;
                numbered.push((stem, muster));
            }
        }
    }
    let mut last_numbers: FxHashMap<String, usize> = FxHashMap::default();
    for (stem, muster) in numbered {
        let called = &bestiary.naming(muster.kind).called;
        if namesakes[&stem] == 1 && taken.insert(stem.clone()) {
            (muster.name, muster.title) = (stem, called.clone());
            continue;
        }
        let number = last_numbers.entry(stem.clone()).or_default();
        while muster.name.is_empty() || !taken.insert(muster.name.clone()) {
            *number += 1;
            (muster.name, muster.title) = (format!("{stem}{number}"), format!("{called} {number}"));
        }
    }
    nameless
}

/// Returns the keys of the names that are now taken.
fn give_authors_names(roster: &mut Roster, faults: &mut Diagnostics) -> FxHashSet<String> {
    let mut taken = FxHashSet::default();
    let mut claim = |name: &str, entry: &FieldPath, faults: &mut Diagnostics| {
        if name.contains('/') {
            faults.error(
                entry.field("name"),
                "a name cannot have a `/`: that marks a crew or a piece",
            );
        } else if !name.is_empty() && !taken.insert(name_key(name)) {
            let cause = format!("another figure or squad has the name `{name}` already");
            faults.error(entry.field("name"), cause);
        }
    };
    for (squad, (place, _)) in roster.squads.iter().zip(&roster.squad_specs) {
        claim(&squad.name, place, faults);
    }
    for group in &roster.groups {
        let mut read = |field, text: &Option<String>| {
            text.as_ref().map(|text| checked_name(text, group.place.field(field), faults))
        };
        let (name, title) = (read("name", &group.entry.name), read("title", &group.entry.title));
        let Some(name) = name else {
            if title.is_some() {
                faults.error(group.place.field("title"), "a `title` needs a `name` to go with it");
            }
            continue;
        };
        let title = title.unwrap_or_else(|| name.clone());
        for (number, muster) in (1..).zip(&mut roster.figures[group.figures.clone()]) {
            (muster.name, muster.title) = match group.figures.len() {
                1 => (name.clone(), title.clone()),
                _ => (format!("{name}{number}"), format!("{title} {number}")),
            };
            claim(&muster.name, &group.place, faults);
        }
    }
    taken
}

pub(super) fn give_surnames(scenario: &mut Scenario, nameless: &[(FigureId, String)], seed: u64) {
    let figures = scenario.figures.iter().map(|muster| &muster.name);
    let names = figures.chain(scenario.squads.iter().map(|squad| &squad.name));
    let taken: FxHashSet<String> = names.map(|name| name_key(name)).collect();

    let mut dice = Seeded::stream(seed, "surnames");
    let (mut hat, mut round) = (Vec::new(), 0);
    let drawn = std::iter::repeat_with(|| {
        if hat.is_empty() {
            (hat, round) = (surnames().to_vec(), round + 1);
        }
        let surname = hat.swap_remove(dice.below(hat.len()));
        if round == 1 { surname.to_owned() } else { format!("{surname}{round}") }
    });
    for ((id, rank), name) in
        nameless.iter().zip(drawn.filter(|name| !taken.contains(&name_key(name))))
    {
        let muster = &mut scenario.figures[id.index()];
        muster.title = format!("{rank} {name}").trim_start().to_owned();
        muster.name = name;
    }
}
