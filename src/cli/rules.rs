//! `monster-hunt rules [TOPIC]`.

use std::io::{self, Write};

use crate::content::nearest;
use crate::rulebook::{self, Chapter};

const COLUMNS: usize = 79;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A chapter, a unit, a creature or any words to search for; the whole book by default
    topic: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let topic = args.topic.join(" ");
    let found = rulebook::search(&topic);
    let titles = |chapters: &mut dyn Iterator<Item = &Chapter>| {
        chapters.map(|chapter| chapter.title.as_str()).collect::<Vec<_>>().join(", ")
    };
    let contents =
        titles(&mut rulebook::chapters().iter().filter(|chapter| chapter.kind.is_none()));
    let (pages, footer) = match found.split_first() {
        None => {
            let names = rulebook::chapters()
                .iter()
                .flat_map(|chapter| chapter.topics.iter().chain([&chapter.title]));
            let guess = nearest(&topic, names)
                .map(|name| format!(" Did you mean \"{name}\"?"))
                .unwrap_or_default();
            anyhow::bail!(
                "the rulebook says nothing of {topic:?}.{guess}\nIts chapters are: {contents}"
            );
        }
        Some(_) if topic.trim().is_empty() => (
            &found[..],
            format!(
                "For one chapter, unit or creature: monster-hunt rules TOPIC\nChapters: {contents}"
            ),
        ),
        Some((_, [])) => (&found[..], String::new()),
        Some((_, others)) => {
            (&found[..1], format!("See also: {}", titles(&mut others.iter().copied())))
        }
    };
    let pages = pages.iter().map(|chapter| chapter.plain_text(COLUMNS));
    let text = pages.chain([textwrap::fill(&footer, COLUMNS)]).collect::<Vec<_>>().join("\n");
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}
