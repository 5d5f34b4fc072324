//! The examples and tables in the manual are true.

use monster_hunt::content::{self, bestiary};
use monster_hunt::engine::model::Span;

use crate::faults_of;

#[test]
fn every_example_loads_without_a_warning() {
    for page in [
        include_str!("../../docs/scenarios.md"),
        include_str!("../../docs/events.md"),
        include_str!("../../docs/custom-kinds.md"),
    ] {
        let blocks = page.split("```ron\n").skip(1);
        let examples: Vec<&str> = blocks.filter_map(|block| block.split("```").next()).collect();
        assert!(examples.len() >= 2);
        for example in examples {
            let faults = faults_of(example.as_bytes());
            assert!(faults.0.is_empty(), "{faults}");
        }
    }
}

#[test]
fn the_page_on_creatures_has_the_numbers_of_each() {
    let span = |least: u16, most: u16| {
        if least == most { least.to_string() } else { format!("{least}-{most}") }
    };
    for kind in bestiary().creatures() {
        let Span(least, most) = kind.hit_points.unwrap();
        let row = format!(
            "| `{}` | `{}` | {:?} | {} | {} | {} | {} | {} |",
            kind.name,
            kind.counter,
            kind.subclass().unwrap(),
            kind.rep,
            span(kind.pace.0, kind.fast_pace.0).replace('-', "/"),
            span(kind.dv.0.into(), kind.dv.1.into()),
            span(least.0, most.0),
            kind.points,
        );
        assert!(include_str!("../../docs/creatures.md").contains(&row), "{row}");
    }
}

#[test]
fn the_page_on_scenarios_lists_every_built_in_one() {
    for id in content::built_in_ids() {
        assert!(include_str!("../../docs/scenarios.md").contains(&format!("| `{id}` |")), "{id}");
    }
}
