//! Measuring, cutting and wrapping text by the columns that it takes.

use std::ops::{Range, RangeInclusive};

use ratatui::buffer::CellWidth;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use textwrap::core::{Word, break_words};
use textwrap::wrap_algorithms::wrap_first_fit;

/// A space at which a line is not wrapped. It is painted as any other.
pub(in crate::tui) const NO_BREAK: char = '\u{a0}';

/// Punctuation; arrows and mathematics; lines, blocks and shapes; card suits.
const SIMPLE: [RangeInclusive<u32>; 4] =
    [0x2010..=0x2027, 0x2190..=0x22ff, 0x2500..=0x25fc, 0x2660..=0x2667];

/// The length of text whose every character takes one column, as nearly all of the game's does.
/// Such text needs no search for graphemes.
pub(in crate::tui) fn simple_length(text: &str) -> Option<usize> {
    let is_simple = |glyph: char| {
        matches!(glyph, ' '..='~' | NO_BREAK | '·')
            || SIMPLE.iter().any(|block| block.contains(&glyph.into()))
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
    let styled = |span: Span<'a>| Span::styled(span.content, right.style.patch(span.style));
    line.extend(right.spans.into_iter().map(styled));
    line
}

pub(super) fn unbroken(text: &str) -> String {
    text.replace(' ', &NO_BREAK.to_string())
}

/// Breaks a line between words, keeping its styles. A span with a background, such as a die, stays
/// whole.
pub fn wrap(line: &Line, columns: u16) -> Vec<Line<'static>> {
    let text_of = |span: &Span| match span.style.bg {
        Some(_) => unbroken(&span.content),
        None => span.content.to_string(),
    };
    let texts: Vec<_> = line.spans.iter().map(text_of).collect();
    let slice = |bytes: Range<usize>| {
        let mut start = 0;
        let spans = texts.iter().zip(&line.spans).filter_map(|(text, span)| {
            let from = bytes.start.saturating_sub(start);
            let to = bytes.end.saturating_sub(start).min(text.len());
            start += text.len();
            (from < to).then(|| Span::styled(text[from..to].to_owned(), span.style))
        });
        Line { spans: spans.collect(), style: line.style, alignment: line.alignment }
    };
    rows(&texts.concat(), columns.max(1)).into_iter().map(slice).collect()
}

/// The bytes of each row of wrapped text.
fn rows(text: &str, columns: u16) -> Vec<Range<usize>> {
    let words = text.split_inclusive(' ').flat_map(|word| {
        // A name that no row could hold is broken between its words after all.
        let is_too_long = width(word.trim_end()) > columns;
        word.split_inclusive(move |it| is_too_long && it == NO_BREAK)
    });
    let measured = words.map(Word::from).map(|word| Word { width: width(&word).into(), ..word });
    let (words, mut end) = (break_words(measured, columns.into()), 0);
    let rows = wrap_first_fit(&words, &[columns.into()]).into_iter().map(|row| {
        let start = end;
        end += row.iter().map(|word| word.len() + word.whitespace.len()).sum::<usize>();
        start..start + text[start..end].trim_end_matches(' ').len()
    });
    rows.collect()
}
