//! `monster-hunt rules [TOPIC]`.

use std::io::{self, Write};

use itertools::Itertools;

use crate::content::nearest;
use crate::rulebook;

const COLUMNS: usize = 79;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A chapter, a unit, a creature or any words to search for; the whole book by default
    topic: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let topic = args.topic.join(" ");
    let found = rulebook::search(&topic);
    let chapters = rulebook::chapters();
    let contents = chapters.iter().filter(|it| it.kind.is_none()).map(|it| &it.title).join(", ");
    let (pages, footer) = match found.split_first() {
        None => {
            let names = chapters.iter().flat_map(|it| it.topics.iter().chain([&it.title]));
            let guess = nearest(&topic, names).map(|name| format!(" Did you mean \"{name}\"?"));
            let guess = guess.unwrap_or_default();
            anyhow::bail!(
                "the rulebook says nothing of {topic:?}.{guess}\nIts chapters are: {contents}"
            );
        }
        Some(_) if topic.trim().is_empty() => {
            let usage = "For one chapter, unit or creature: monster-hunt rules TOPIC";
            (&found[..], format!("{usage}\nChapters: {contents}"))
        }
        Some((_, [])) => (&found[..], String::new()),
        Some((_, others)) => {
            (&found[..1], format!("See also: {}", others.iter().map(|it| &it.title).join(", ")))
        }
    };
    let pages = pages.iter().map(|chapter| chapter.plain_text(COLUMNS));
    let text = pages.chain([textwrap::fill(&footer, COLUMNS)]).join("\n");
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}
