//! The rulebook: prose from `assets/rulebook`, with tables and a bestiary made from the game's own
//! data.
//!
//! Each Markdown file there is a chapter, in the order of the files' names. It starts with `# Title`
//! and `Topics: other, names`. `{name}` stands for a number, or alone in a paragraph for a table.

mod entries;
mod fieldcraft;
mod markdown;
mod tables;

use std::sync::LazyLock;

use itertools::Itertools;
use rust_embed::Embed;

pub(crate) use self::markdown::paragraph;
use crate::content::bestiary;
use crate::engine::model::{Aim, Kind, Scenario, name_key};
use crate::engine::rules::fieldcraft::{meat, noise, senses, stampede, wildfire};
use crate::engine::rules::{civilians, fog, morale, mortar, poison, ram, reaction, wrecks};
use crate::narrate::{Line, Table, say};

#[derive(Embed)]
#[folder = "assets/rulebook"]
struct Files;

#[derive(Debug)]
pub struct Chapter {
    pub title: String,
    /// Other names that find it.
    pub topics: Vec<String>,
    /// The kind that it describes, if it is an entry under the army or the bestiary.
    pub kind: Option<Kind>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading(Line),
    Text(Line),
    Point(Line),
    /// Something that the printed rules leave open.
    Ruling(Line),
    Table(Table),
}

/// The whole book, in order.
pub fn chapters() -> &'static [Chapter] {
    static BOOK: LazyLock<Vec<Chapter>> = LazyLock::new(|| {
        let files = Files::iter().filter_map(|name| Files::get(&name));
        files.flat_map(|file| parse(&String::from_utf8_lossy(&file.data))).collect()
    });
    &BOOK
}

/// The chapters that speak of something, best first. The whole book, if nothing is asked.
pub fn search(query: &str) -> Vec<&'static Chapter> {
    best_first(chapters().iter(), query)
}

fn best_first<'c>(chapters: impl Iterator<Item = &'c Chapter>, query: &str) -> Vec<&'c Chapter> {
    let found = chapters.filter_map(|chapter| Some((chapter.relevance(query)?, chapter)));
    found.sorted_by_key(|&(relevance, _)| relevance).map(|(_, chapter)| chapter).collect()
}

/// The whole book, after a page for each kind that one scenario adds or changes.
#[derive(Default)]
pub struct Book {
    own: Vec<Chapter>,
}

impl Book {
    pub fn of(scenario: &Scenario) -> Self {
        let page =
            |kind, tables| entries::entry(kind, tables, scenario.has_fieldcraft(), Line::to_string);
        let kinds = scenario.kinds.iter().filter_map(|kind| {
            let own = page(kind, &scenario.tables);
            let usual = bestiary().kinds.iter().find(|it| it.label == kind.label);
            usual.is_none_or(|it| page(it, &bestiary().tables).blocks != own.blocks).then_some(own)
        });
        let gear = scenario.gear_kinds().iter().filter(|gear| !bestiary().gear.contains(gear));
        let pages = kinds.chain(gear.map(fieldcraft::gear_entry)).collect_vec();
        let preface = (!pages.is_empty()).then(|| {
            let text =
                "These are new, or differ from the rest of the book. Each has its page here.";
            let points = pages.iter().map(|page| Block::Point(say![page.title.as_str()]));
            let blocks = [Block::Text(say![text])].into_iter().chain(points).collect();
            Chapter { title: "In this battle".into(), topics: Vec::new(), kind: None, blocks }
        });
        Self { own: preface.into_iter().chain(pages).collect() }
    }

    pub(crate) fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.own.iter().chain(chapters())
    }

    /// One of its chapters for a screen reader. What the scenario's author wrote stays as it is.
    pub(crate) fn spoken(&self, chapter: &Chapter, scenario: &Scenario, columns: usize) -> String {
        match (&chapter.kind, self.own.iter().any(|own| std::ptr::eq(own, chapter))) {
            (_, false) => Line::prose(&chapter.plain_text(columns)).spoken(),
            (Some(kind), _) => {
                entries::entry(kind, &scenario.tables, scenario.has_fieldcraft(), Line::spoken)
                    .worded(columns, Line::spoken)
            }
            (None, _) => chapter.worded(columns, Line::spoken),
        }
    }

    /// As [`search`]. Between equals, the scenario's own page comes first.
    pub fn search(&self, query: &str) -> Vec<&Chapter> {
        best_first(self.chapters(), query)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relevance {
    Title,
    Topic,
    PartOfAName,
    Mention,
}

impl Chapter {
    /// Whether the query is one of its names or a part of one, and not just something that it
    /// mentions.
    pub(crate) fn is_about(&self, query: &str) -> bool {
        self.relevance(query).is_some_and(|relevance| relevance < Relevance::Mention)
    }

    fn relevance(&self, query: &str) -> Option<Relevance> {
        let key_of = |name: &str| name_key(&name.replace('.', ""));
        let (key, words) = (key_of(query), query.trim());
        let is_the_query =
            |name: &String| key_of(name).trim_end_matches('s') == key.trim_end_matches('s');
        let has_it = |name: &String| places(name, words).next().is_some();
        if key.is_empty() || is_the_query(&self.title) {
            Some(Relevance::Title)
        } else if self.topics.iter().any(is_the_query) {
            Some(Relevance::Topic)
        } else if self.topics.iter().chain([&self.title]).any(has_it) {
            Some(Relevance::PartOfAName)
        } else {
            self.blocks.iter().any(|block| block.mentions(words)).then_some(Relevance::Mention)
        }
    }

    /// The chapter with no styles, wrapped to a width.
    pub fn plain_text(&self, columns: usize) -> String {
        self.worded(columns, Line::to_string)
    }

    fn worded(&self, columns: usize, word: entries::Wording) -> String {
        let fill = |text: &Line, first, rest| {
            let options =
                textwrap::Options::new(columns).initial_indent(first).subsequent_indent(rest);
            textwrap::fill(&word(text), options)
        };
        let mut page = format!("{}\n{}\n", self.title, "=".repeat(self.title.chars().count()));
        for (block, is_spaced) in self.spaced_blocks() {
            let text = match block {
                Block::Heading(text) => {
                    format!("{text}\n{}", "-".repeat(text.to_string().chars().count()))
                }
                Block::Text(text) => fill(text, "", ""),
                Block::Point(text) => fill(text, "- ", "  "),
                Block::Ruling(text) => fill(text, "[Our ruling] ", ""),
                Block::Table(table) => table.lay_out(columns).concat().join("\n"),
            };
            page.extend([if is_spaced { "\n" } else { "" }, &text, "\n"]);
        }
        page
    }

    /// Each block, and whether a blank line comes before it.
    pub(crate) fn spaced_blocks(&self) -> impl Iterator<Item = (&Block, bool)> {
        let before = [None].into_iter().chain(self.blocks.iter().map(Some));
        let is_spaced = |before: Option<&Block>, block: &Block| match before {
            Some(Block::Heading(_)) => false,
            Some(Block::Point(_)) => !matches!(block, Block::Point(_)),
            _ => true,
        };
        self.blocks.iter().zip(before).map(move |(block, before)| (block, is_spaced(before, block)))
    }
}

impl Block {
    fn text(&self) -> Option<&Line> {
        match self {
            Self::Heading(it) | Self::Text(it) | Self::Point(it) | Self::Ruling(it) => Some(it),
            Self::Table(_) => None,
        }
    }

    fn mentions(&self, words: &str) -> bool {
        let says = |text: &str| places(text, words).next().is_some();
        self.text().is_some_and(|text| says(&text.to_string()))
            || matches!(self, Self::Table(table) if table.cells().any(says))
    }
}

/// Where the query begins a word of the text, in any letter case.
pub fn places<'a>(text: &'a str, query: &'a str) -> impl Iterator<Item = usize> + 'a {
    let matches = move |&start: &usize| {
        text.get(start..start + query.len()).is_some_and(|part| part.eq_ignore_ascii_case(query))
    };
    (0..text.len())
        .filter(matches)
        .filter(|&start| !query.is_empty() && !text[..start].ends_with(char::is_alphabetic))
}

/// A file's chapter, and any entries that it asks to be followed by.
fn parse(source: &str) -> Vec<Chapter> {
    let source = with_numbers(source);
    let mut parts = source.splitn(3, '\n').map(str::trim);
    let [title, topics, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let entry = |kind| entries::entry(kind, &bestiary().tables, true, Line::to_string);
    let (mut blocks, mut entries) = (Vec::new(), Vec::new());
    for block in markdown::blocks(body) {
        let text = block.text().map(Line::to_string).unwrap_or_default();
        match text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) {
            Some("unit entries") => entries.extend(bestiary().units().map(entry)),
            Some("creature entries") => entries.extend(bestiary().creatures().map(entry)),
            Some("bystander entries") => entries.extend(bestiary().bystanders().map(entry)),
            Some("gear") => blocks.extend(bestiary().gear.iter().map(fieldcraft::gear)),
            name => blocks.push(name.and_then(tables::named).map_or(block, Block::Table)),
        }
    }
    let topics = topics.trim_start_matches("Topics: ").split(", ").map(Into::into).collect();
    let chapter =
        Chapter { title: title.trim_start_matches("# ").into(), topics, kind: None, blocks };
    [chapter].into_iter().chain(entries).collect()
}

fn with_numbers(source: &str) -> String {
    let numbers: &[(&str, &dyn ToString)] = &[
        ("{penalty}", &Aim::PENALTY),
        ("{found range}", &civilians::FOUND_WITHIN),
        ("{fright range}", &civilians::FRIGHTENED_WITHIN),
        ("{hardest}", &Aim::HARDEST),
        ("{lurker range}", &fog::LURKER_SEEN_WITHIN),
        ("{hearing range}", &fog::HEARD_WITHIN),
        ("{search ends}", &fog::SEARCH_ENDS),
        ("{last few}", &fog::LAST_FEW),
        ("{shell hits}", &mortar::HITS_ON),
        ("{scatter}", &mortar::SCATTER_PLUS),
        ("{ram}", &ram::NEEDS),
        ("{jeep holds}", &wrecks::JEEP_HOLDS_ON),
        ("{escape}", &wrecks::SURVIVES_ON),
        ("{escape range}", &wrecks::ESCAPE_RANGE),
        ("{poison}", &poison::SURVIVED_ON),
        ("{morale range}", &morale::RANGE),
        ("{rally}", &morale::RALLIES_ON),
        ("{near sighting}", &reaction::NEAR_SIGHTING),
        ("{usual turns}", &Scenario::USUAL_TURNS),
        ("{shout range}", &noise::CARRIES),
        ("{roars every}", &noise::ROARS_EVERY),
        ("{stands roar}", &morale::STANDS_ROAR_ON),
        ("{close order}", &morale::CLOSE_ORDER),
        ("{easy rally}", &morale::RALLIES_EASILY_ON),
        ("{leader helps}", &morale::LEADER_HELPS_WITHIN),
        ("{fire range}", &wildfire::FEARED_WITHIN),
        ("{fire damage}", &wildfire::DAMAGE),
        ("{burns for}", &wildfire::BURNS_FOR),
        ("{smell range}", &senses::SMELT_WITHIN),
        ("{smell downwind}", &senses::SMELT_DOWNWIND),
        ("{herd alarm}", &senses::HERD_ALARM),
        ("{meal}", &meat::MEAL),
        ("{off guard}", &meat::OFF_GUARD),
        ("{fed for}", &meat::FED_FOR),
        ("{heals}", &meat::HEALS),
        ("{stampede damage}", &stampede::DAMAGE),
        ("{stampede hits}", &stampede::HITS_ON),
    ];
    numbers
        .iter()
        .fold(source.into(), |text: String, (name, number)| text.replace(name, &number.to_string()))
}
