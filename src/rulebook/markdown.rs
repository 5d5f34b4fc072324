//! Reads Markdown, in which `*this*` is a term and `` `this` `` a key or a number to notice.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::Block;
use crate::narrate::{Ink, Line, Span};

/// The headings, paragraphs and points of a page. A quotation is a ruling of ours.
pub(super) fn blocks(source: &str) -> Vec<Block> {
    let (mut blocks, mut text, mut ink) = (Vec::new(), Line::default(), Ink::Plain);
    let mut block: fn(Line) -> Block = Block::Text;
    for event in Parser::new(source) {
        match event {
            Event::Start(Tag::Heading { .. }) => block = Block::Heading,
            Event::Start(Tag::Item) => block = Block::Point,
            Event::Start(Tag::BlockQuote(_)) => block = Block::Ruling,
            Event::Start(Tag::Emphasis) => ink = Ink::Term,
            Event::End(TagEnd::Emphasis) => ink = Ink::Plain,
            Event::Text(words) | Event::InlineHtml(words) => text.push(Span::new(ink, words)),
            Event::Code(words) => text.push(Span::number(words)),
            Event::SoftBreak => text.push(" "),
            Event::End(TagEnd::Heading(_) | TagEnd::Item | TagEnd::Paragraph) => {
                blocks.extend((!text.is_empty()).then(|| block(std::mem::take(&mut text))));
                block = Block::Text;
            }
            _ => {}
        }
    }
    blocks
}

pub fn paragraph(source: &str) -> Line {
    blocks(source).iter().find_map(Block::text).cloned().unwrap_or_default()
}
