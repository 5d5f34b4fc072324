//! What the rulebook says of gear, and of how each creature answers fire, meat and noise.

use itertools::Itertools;

use super::entries::{chances_to_pass, ruling};
use super::{Block, Chapter};

use crate::engine::model::{Attribute, Effect, Gear, Kind, ReactionTable, Subclass, Test};
use crate::narrate::{Ink, Line, capitalised, counted, percent, say};

/// A kind of gear in one paragraph: its name, its numbers and its description.
pub fn gear(gear: &Gear) -> Block {
    let reach = match gear.is_thrown() {
        true => say!["Thrown ", gear.range, "."],
        false => say!["Laid in contact."],
    };
    let description = (!gear.description.is_empty()).then(|| say![gear.description.as_str()]);
    let sentences = [term(&gear.name), reach].into_iter().chain(gear.effects.iter().map(effect));
    Block::Text(Line::joined(sentences.chain(description), " "))
}

/// The page for a scenario's own kind of gear.
pub fn gear_entry(kind: &Gear) -> Chapter {
    let (title, blocks) = (capitalised(&kind.name), vec![gear(kind)]);
    Chapter { title, topics: Vec::new(), kind: None, blocks }
}

fn effect(effect: &Effect) -> Line {
    let turns = |turns: u8| counted(turns.into(), "turn");
    match *effect {
        Effect::Meat { turns: meal } => say!["It is meat for ", turns(meal), " of feeding."],
        Effect::Flame { turns: burns, light } => {
            say!["It is fire for ", turns(burns), ", and lights ", light, " round it."]
        }
        Effect::Snare { damage } => say![format!("It does {damage} to the enemy that it catches.")],
        Effect::Blast { damage, noise } => {
            say![format!("Its blast does {damage}, and is heard at "), noise, "."]
        }
    }
}

/// The end of a creature's page: the chance of each answer to each of the three tests.
pub fn answers(kind: &Kind, subclass: Subclass, table: &ReactionTable) -> Vec<Block> {
    let chances = chances_to_pass(kind.rep);
    let answer = |(cause, test)| {
        let result = |passed: u8| table.ruling(test, passed, subclass);
        let possible = [2, 1, 0].into_iter().filter(|&passed| chances[usize::from(passed)] > 0.0);
        let results = possible.map(result).unique_by(|it| ruling(*it).to_string()).map(|wanted| {
            let ways = (0..).zip(chances).filter(|&(passed, _)| result(passed) == wanted);
            say![percent(ways.map(|(_, chance)| chance).sum()), " ", ruling(wanted)]
        });
        let text = match test {
            Test::MeetsFire if kind.has(Attribute::Fearless) => say!["It walks through it"],
            _ if !table.can_move(test, subclass) => say!["It takes no notice"],
            _ => Line::joined(results, "; "),
        };
        Block::Point(say![term(cause), " ", text, "."])
    };
    let tests =
        [("fire", Test::MeetsFire), ("meat", Test::SmellsMeat), ("noise", Test::HearsNoise)];
    [Block::Heading(say!["With fieldcraft"])].into_iter().chain(tests.map(answer)).collect()
}

fn term(name: &str) -> Line {
    say![capitalised(name), "."].in_ink(Ink::Term)
}
