//! One page for each kind of unit and creature, written from its numbers.

use std::fmt::Display;

use super::{Block, Chapter, Table, fieldcraft};
use crate::engine::dice::{Dice, Enumerating, Pool, Throw};
use crate::engine::model::{Kind, Nature, Range, ReactionTable, Rep, Ruling, Span, Subclass, Test};
use crate::narrate::{self, Ink, Line, capitalised, percent, response, say};

/// How a line is turned into text: as written, or as spoken.
pub type Wording = fn(&Line) -> String;

pub fn entry(
    kind: &Kind,
    tables: &[ReactionTable],
    has_fieldcraft: bool,
    word: Wording,
) -> Chapter {
    let paragraphs = [say![kind.description.as_str()], numbers(kind)];
    let mut blocks: Vec<_> =
        paragraphs.into_iter().filter(|text| !text.is_empty()).map(Block::Text).collect();
    let attacks: Vec<_> =
        kind.attacks.iter().map(|attack| narrate::attack(attack).capitalised()).collect();
    for (heading, points) in [("Attacks", attacks), ("Traits", traits(kind))] {
        blocks.extend((!points.is_empty()).then(|| Block::Heading(say![heading])));
        blocks.extend(points.into_iter().map(Block::Point));
    }
    if let Some(nature) = kind.nature {
        blocks.push(Block::Heading(say![narrate::subclass(nature.subclass)]));
        blocks.push(Block::Text(say![habit(nature.subclass)]));
        let table = &tables[nature.table.index()];
        blocks.push(Block::Table(reactions(kind, nature, table, word)));
        if has_fieldcraft {
            blocks.extend(fieldcraft::answers(kind, nature.subclass, table));
        }
    }
    Chapter {
        title: kind.label.clone(),
        topics: vec![kind.name.clone(), kind.plural.clone()],
        kind: Some(kind.clone()),
        blocks,
    }
}

fn numbers(kind: &Kind) -> Line {
    let facts = say![
        narrate::profile(kind, None),
        kind.hit_points.map(|hit_points| format!(", hit points {}", span(hit_points))),
        kind.is_creature().then(|| format!(", {}", narrate::size(kind.size))),
        (kind.crew > 0).then(|| format!(", crew {}", kind.crew)),
        ".",
    ];
    say![
        facts.in_ink(Ink::Term),
        format!(" Worth {}.", narrate::counted(kind.points.into(), "point"))
    ]
}

/// A kind's traits, with the meaning of each attribute.
fn traits(kind: &Kind) -> Vec<Line> {
    let explain = |name: String| {
        let title = say![capitalised(&name), "."];
        match kind.attributes.iter().find(|&it| narrate::attribute(it) == name) {
            Some(attribute) => say![title.in_ink(Ink::Term), " ", narrate::meaning(attribute)],
            None => title,
        }
    };
    let shrinks = kind.shrinks_below.map(|(first, second)| {
        say![format!("Its base shrinks below {first} hit points, and again below {second}.")]
    });
    narrate::traits(kind).into_iter().map(explain).chain(shrinks).collect()
}

/// The chances of passing no dice, one and two.
pub fn chances_to_pass(rep: Rep) -> [f64; 3] {
    let mut chances = [0.0; 3];
    let test = Throw::new(Pool::d6(2), "to react").passing_on(rep.0);
    Enumerating::default().each(
        |dice| dice.throw(test).passes(rep.0),
        |passed, chance| chances[usize::from(passed)] += chance,
    );
    chances
}

fn reactions(kind: &Kind, nature: Nature, table: &ReactionTable, word: Wording) -> Table {
    let chances = chances_to_pass(kind.rep);
    let row = |passed: u8| {
        let [sees, shot] = [Test::InSight, Test::ReceivedFire]
            .map(|test| word(&ruling(table.ruling(test, passed, nature.subclass))));
        [passed.to_string(), percent(chances[usize::from(passed)]), sees, shot]
    };
    Table::new(["Passes", "Chance", "If it sees you", "If it is shot at"], [2, 1, 0].map(row))
}

pub fn ruling(ruling: Ruling) -> Line {
    let near = ruling.within.map(|(range, near)| match range {
        Range::FastMove => say![response(near), " within its fast move, else "],
        Range::Inches(range) => say![response(near), " within ", range, ", else "],
    });
    say![near, response(ruling.otherwise)]
}

pub fn habit(subclass: Subclass) -> &'static str {
    match subclass {
        Subclass::Stalker => {
            "Follows the nearest prey by scent, keeping out of sight where it can, and attacks on \
             contact."
        }
        Subclass::Ambusher => {
            "Waits in cover. Caught in the open, it makes for the cover nearest to its prey."
        }
        Subclass::Scavenger => {
            "Goes to the nearest carcass and feeds. It attacks small or badly hurt animals within \
             its fast move."
        }
        Subclass::Jumbo => {
            "Grazes and drifts with its herd, and may answer a threat with a charge."
        }
        Subclass::Grazer => "Grazes and drifts with its herd, and runs from danger.",
    }
}

pub fn span<T: Display + PartialEq>(Span(least, most): Span<T>) -> String {
    if least == most { least.to_string() } else { format!("{least}-{most}") }
}
