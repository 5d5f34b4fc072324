//! A table of text, laid out to fit a width.

use unicode_width::UnicodeWidthStr;

const GAP: usize = 2;
/// A column is not wrapped narrower than this.
const NARROWEST: usize = 10;

/// One row for a [`Table`], from values of any types that can be displayed.
macro_rules! cells {
    ($($cell:expr),+ $(,)?) => { [$($cell.to_string()),+] };
}
pub(crate) use cells;

#[derive(Debug, PartialEq)]
pub struct Table {
    /// The first is the heading.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<const N: usize>(
        heading: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { rows: [heading.map(String::from)].into_iter().chain(rows).map(Vec::from).collect() }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flatten().map(String::as_str)
    }

    /// The lines of the heading, and then of each row. A table too wide to wrap becomes sentences.
    pub fn lay_out(&self, columns: usize) -> Vec<Vec<String>> {
        let widest =
            |column: usize| self.rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let mut widths: Vec<_> = (0..self.rows[0].len()).map(widest).collect();
        while widths.iter().map(|width| width + GAP).sum::<usize>() > columns + GAP {
            match widths.iter_mut().max().filter(|width| **width > NARROWEST) {
                Some(width) => *width -= 1,
                None => return self.as_sentences(columns),
            }
        }
        let lines_of = |row: &Vec<String>| {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(cell, &width)| textwrap::wrap(cell, width)).collect();
            let line = |number: usize| {
                let parts = cells.iter().map(|cell| cell.get(number).map_or("", |part| part));
                let padded = parts
                    .zip(&widths)
                    .map(|(part, width)| part.to_owned() + &" ".repeat(width + GAP - part.width()));
                padded.collect::<String>().trim_end().to_owned()
            };
            (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
        };
        self.rows.iter().map(lines_of).collect()
    }

    fn as_sentences(&self, columns: usize) -> Vec<Vec<String>> {
        let sentence = |row: &Vec<String>| {
            let facts = self.rows[0].iter().zip(row).skip(1).filter(|(_, cell)| !cell.is_empty());
            let facts: Vec<_> = facts.map(|(heading, cell)| format!("{heading} {cell}")).collect();
            let text = format!("{}: {}", row[0], facts.join(", "));
            let lines =
                textwrap::wrap(&text, textwrap::Options::new(columns).subsequent_indent("  "));
            lines.into_iter().map(String::from).collect()
        };
        [Vec::new()].into_iter().chain(self.rows[1..].iter().map(sentence)).collect()
    }
}
