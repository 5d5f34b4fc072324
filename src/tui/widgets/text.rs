//! Measuring, cutting and wrapping text by the columns that it takes.

use std::ops::RangeInclusive;

use ratatui::buffer::CellWidth;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use textwrap::core::Word;

use crate::tui::theme::Theme;

/// Punctuation; arrows and mathematics; lines, blocks and shapes; card suits.
const SIMPLE: [RangeInclusive<u32>; 4] =
    [0x2010..=0x2027, 0x2190..=0x22ff, 0x2500..=0x25fc, 0x2660..=0x2667];

/// The length of text whose every character takes one column, as nearly all of the game's does.
/// Such text needs no search for graphemes.
pub(in crate::tui) fn simple_length(text: &str) -> Option<usize> {
    let is_simple = |glyph: char| {
        matches!(glyph, ' '..='~' | '·') || SIMPLE.iter().any(|block| block.contains(&glyph.into()))
    };
    text.chars().try_fold(0, |length, glyph| is_simple(glyph).then_some(length + 1))
}

/// The columns that text takes once it is painted, which leaves out its control codes.
pub fn width(text: &str) -> u16 {
    if let Some(length) = simple_length(text) {
        return length.min(10_000) as u16;
    }
    Span::raw(text)
        .styled_graphemes(Style::new())
        .take(5_000)
        .map(|glyph| glyph.symbol.cell_width())
        .sum()
}

pub fn line_width(line: &Line) -> u16 {
    line.spans.iter().fold(0, |sum, span| sum.saturating_add(width(&span.content)))
}

/// Text of exactly this many columns: padded, or cut with `…`.
pub fn fit(text: &str, columns: u16) -> String {
    if let Some(spare) =
        simple_length(text).and_then(|length| usize::from(columns).checked_sub(length))
    {
        return text.chars().chain(std::iter::repeat_n(' ', spare)).collect();
    }
    let is_cut = width(text) > columns && columns > 0;
    let (mut fitted, mut room) = (String::new(), columns - u16::from(is_cut));
    for glyph in Span::raw(text).styled_graphemes(Style::new()) {
        let Some(left) = room.checked_sub(glyph.symbol.cell_width()) else { break };
        fitted.push_str(glyph.symbol);
        room = left;
    }
    fitted.extend(is_cut.then_some('…'));
    fitted + &" ".repeat(room.into())
}

/// One line with `left` at its start and `right` at its end. The left gives way if both do not fit.
pub fn spread<'a>(left: impl Into<Line<'a>>, right: impl Into<Line<'a>>, columns: u16) -> Line<'a> {
    let (left, right) = (left.into(), right.into());
    let mut room = columns.saturating_sub(line_width(&right) + 1);
    let mut line = Line::default();
    for span in left.spans {
        let wanted = width(&span.content);
        let text = if wanted > room { fit(&span.content, room).into() } else { span.content };
        line.push_span(Span::styled(text, left.style.patch(span.style)));
        room = room.saturating_sub(wanted);
    }
    line.push_span(" ".repeat(usize::from(room) + 1));
    line.extend(
        right
            .spans
            .into_iter()
            .map(|span| Span::styled(span.content, right.style.patch(span.style))),
    );
    line
}

/// Breaks a line between words, keeping its styles. A span with a background, such as a die, stays
/// whole.
pub fn wrap(line: &Line, columns: u16) -> Vec<Line<'static>> {
    let columns = columns.max(1);
    if line_width(line) <= columns {
        let spans = line.spans.iter().filter(|span| !span.content.is_empty());
        return vec![finish(
            spans.map(|span| Span::styled(span.content.to_string(), span.style)).collect(),
            line,
        )];
    }
    let mut lines = Vec::new();
    let (mut row, mut used) = (Vec::new(), 0);
    for word in keep_names_whole(words(line, columns), columns) {
        let length = word.iter().map(|span| width(&span.content)).fold(0, u16::saturating_add);
        let tail = word.last().filter(|span| span.style.bg.is_none());
        let spaces =
            tail.map_or(0, |span| span.content.len() - span.content.trim_end_matches(' ').len());
        if used > 0 && usize::from(used) + usize::from(length) > usize::from(columns) + spaces {
            lines.push(finish(std::mem::take(&mut row), line));
            used = 0;
        }
        used = length.saturating_add(used);
        row.extend(word);
    }
    lines.push(finish(row, line));
    lines
}

fn finish(mut spans: Vec<Span<'static>>, original: &Line) -> Line<'static> {
    if let Some(last) = spans.last_mut().filter(|span| span.style.bg.is_none()) {
        last.content = last.content.trim_end_matches(' ').to_owned().into();
    }
    Line { spans, style: original.style, alignment: original.alignment }
}

/// The runs of spans that a break may come between, each with the spaces after it.
fn words(line: &Line, columns: u16) -> Vec<Vec<Span<'static>>> {
    let mut words = vec![Vec::new()];
    for span in &line.spans {
        let is_chip = span.style.bg.is_some() && width(&span.content) <= columns;
        let pieces = if is_chip {
            vec![&*span.content]
        } else {
            span.content.split_inclusive(' ').collect()
        };
        for piece in pieces {
            let is_long = width(piece.trim_end()) > columns;
            let parts = if is_long {
                let word = Word::from(piece);
                word.break_apart(columns.into())
                    .map(|part| format!("{}{}", part.word, part.whitespace))
                    .collect()
            } else {
                vec![piece.to_owned()]
            };
            for part in parts {
                let ends_word = is_long || (!is_chip && part.ends_with(' '));
                if let Some(word) = words.last_mut() {
                    word.push(Span::styled(part, span.style));
                }
                words.extend(ends_word.then(Vec::new));
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Joins the words that would read badly on two rows: `T. rex`, `Wolf 8`, `DV 2`, `1 Tank`.
fn keep_names_whole(mut words: Vec<Vec<Span<'static>>>, columns: u16) -> Vec<Vec<Span<'static>>> {
    let length =
        |word: &[Span]| word.iter().map(|span| usize::from(width(&span.content))).sum::<usize>();
    words.dedup_by(|next, last| {
        let (Some(before), Some(after)) = (last.last(), next.first()) else { return false };
        let (before, after) = (before.content.trim_end(), &after.content);
        let is_joined = match before.as_bytes() {
            [b'A'..=b'Z', b'.'] => after.starts_with(char::is_lowercase),
            [b'A'..=b'Z', .., b'a'..=b'z' | b'A'..=b'Z'] => after.starts_with(char::is_numeric),
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => after.starts_with(char::is_uppercase),
            _ => false,
        } && length(last) + length(next) <= usize::from(columns / 2);
        if is_joined {
            last.append(next);
        }
        is_joined
    });
    words
}

/// Wraps the game's own paragraphs, one to a line of the source, in which `*this*` is bold and
/// `` `this` `` is a key or a number to notice. Not for text that a user wrote.
pub fn markup(source: &str, theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let paragraph = |text: &str| {
        let mut line = Line::default();
        for (index, part) in text.split('`').enumerate() {
            if index % 2 == 1 {
                line.push_span(Span::styled(part.to_owned(), theme.accent.bold()));
                continue;
            }
            let styles =
                [Style::new(), Style::new().add_modifier(Modifier::BOLD)].into_iter().cycle();
            line.extend(
                part.split('*')
                    .zip(styles)
                    .map(|(part, style)| Span::styled(part.to_owned(), style)),
            );
        }
        wrap(&line, columns)
    };
    source.lines().flat_map(paragraph).collect()
}
