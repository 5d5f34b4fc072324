//! The log: what happened, under the phase in which it did.

use std::ops::Range;

use ratatui::text::{Line, Span};

use crate::narrate::{self, Casualty, Entry, Ink, say};
use crate::tui::battle::map::Palette;
use crate::tui::widgets::{fit, line_width, width, wrap};

/// The least and the most that the margin gives to the name of a phase.
const LABEL_COLUMNS: (u16, u16) = (9, 14);

#[derive(Default)]
pub(in crate::tui::battle) struct BattleLog {
    entries: Vec<Entry>,
    /// The rest wait for their cue in the animation.
    shown: usize,
    /// While the next entry's dice are rolling, a number that changes from frame to frame.
    spin: Option<u32>,
    /// How many entries back from the last the player has scrolled.
    back: usize,
    /// The place of the first entry of the last run of events.
    latest: usize,
}

/// How far the log has got, and how far back it is scrolled.
#[derive(PartialEq)]
pub(in crate::tui::battle) struct Place {
    shown: usize,
    spin: Option<u32>,
    pub back: usize,
}

impl BattleLog {
    pub(super) fn add(&mut self, entries: Vec<Entry>) {
        self.latest = self.entries.len();
        self.entries.extend(entries);
        self.back = 0;
    }

    /// Lets the oldest entries of a vast battle go. They are still in its replay.
    pub fn trim(&mut self) {
        const KEPT: usize = 10_000;
        if self.shown > 2 * KEPT {
            self.entries.drain(..self.shown - KEPT);
            (self.shown, self.back, self.latest) = (KEPT, 0, KEPT);
        }
    }

    /// Shows the entries that tell only of the first `played` events of the run.
    pub(super) fn reveal(&mut self, played: usize) {
        let due = self.entries[self.shown..].iter().take_while(|entry| entry.cue < played).count();
        self.shown += due;
    }

    /// Shows the next entry with its dice rolling, if it is due once `played` events have been.
    pub(super) fn roll(&mut self, played: Option<usize>, spin: u32) {
        let next = self.entries.get(self.shown).filter(|entry| Some(entry.cue) < played);
        self.spin = next.and_then(|entry| tumbling(&entry.line, spin)).map(|_| spin);
    }

    pub fn len(&self) -> usize {
        self.shown
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.entries.truncate(length);
        (self.shown, self.back) = (self.entries.len(), 0);
    }

    pub fn scroll(&mut self, down: isize) {
        self.back = self.back.saturating_add_signed(-down).min(self.shown.saturating_sub(1));
    }

    pub fn place(&self) -> Place {
        Place { shown: self.shown, spin: self.spin, back: self.back }
    }

    /// The last rows, or those that have been scrolled to. Once a death of this turn has left
    /// them, the top row names the fallen.
    pub fn tail(&self, palette: Palette, columns: u16, rows: u16) -> Vec<Line<'static>> {
        // A narrow window has no room for the margin.
        let gutter = if columns < 100 { 1 } else { gutter(palette) };
        let (top, lines) = self.last_rows(palette, columns, gutter, rows);
        if self.back > 0 || rows < 2 || self.fallen_before(top).is_empty() {
            return lines;
        }
        let (top, mut lines) = self.last_rows(palette, columns, gutter, rows - 1);
        let mut toll = palette.inked(&toll(&self.fallen_before(top), columns - gutter));
        toll.spans.insert(0, " ".repeat(gutter.into()).into());
        lines.insert(0, toll);
        lines
    }

    /// Those who fell in this turn or in the last run of events, above an entry.
    fn fallen_before(&self, top: usize) -> Vec<&Casualty> {
        let turn = self.entries[..self.shown].last().map(|entry| entry.turn);
        let earlier = self.entries[..top].iter().enumerate().rev();
        let recent =
            earlier.take_while(|(place, it)| Some(it.turn) == turn || *place >= self.latest);
        let mut fallen: Vec<_> = recent.flat_map(|(_, entry)| entry.fallen.iter().rev()).collect();
        fallen.reverse();
        fallen
    }

    /// With the place of the first entry among them.
    fn last_rows(
        &self,
        palette: Palette,
        columns: u16,
        gutter: u16,
        rows: u16,
    ) -> (usize, Vec<Line<'static>>) {
        let (mut entries, mut room) = (Vec::new(), usize::from(rows));
        for place in (0..self.shown + usize::from(self.spin.is_some()) - self.back).rev() {
            if room == 0 {
                break;
            }
            let mut entry = self.wrapped(place, palette, columns - gutter);
            // The tail of a sentence tells nothing, so only the newest is ever cut.
            if entry.len() > room && !entries.is_empty() {
                break;
            }
            entry.drain(..entry.len().saturating_sub(room));
            room -= entry.len();
            entries.push((place, entry));
        }
        let (top, mut lines) = (entries.last().map_or(0, |&(place, _)| place), Vec::new());
        for (place, mut entry) in entries.into_iter().rev() {
            self.label(place, lines.is_empty(), &mut entry, palette, gutter);
            lines.extend(entry);
        }
        (top, lines)
    }

    /// Some of the entries, with a heading for each turn.
    pub fn rows(&self, places: Range<usize>, palette: Palette, columns: u16) -> Vec<Line<'static>> {
        let (mut lines, gutter) = (Vec::new(), gutter(palette));
        for (place, entry) in places.clone().zip(&self.entries[places]) {
            if place == 0 || self.entries[place - 1].turn != entry.turn {
                lines.extend((place > 0).then(Line::default));
                lines.push(Line::styled(
                    format!(" Turn {}", entry.turn),
                    palette.theme.accent.bold(),
                ));
            }
            let mut entry = self.wrapped(place, palette, columns - gutter);
            self.label(place, false, &mut entry, palette, gutter);
            lines.extend(entry);
        }
        lines
    }

    /// Adds the margin, which names the phase where that changes and at the top of the window.
    fn label(
        &self,
        place: usize,
        is_top: bool,
        lines: &mut [Line<'static>],
        palette: Palette,
        gutter: u16,
    ) {
        let entry = &self.entries[place];
        let before = place.checked_sub(1).map(|place| &self.entries[place]);
        let goes_on = before.is_some_and(|it| (it.turn, it.heading) == (entry.turn, entry.heading));
        let mut label = if goes_on && !is_top { "" } else { entry.heading.label(palette.scenario) };
        for line in lines {
            let margin = format!(" {}", fit(std::mem::take(&mut label), gutter.saturating_sub(2)));
            line.spans.insert(0, Span::styled(fit(&margin, gutter), palette.theme.muted));
        }
    }

    fn wrapped(&self, place: usize, palette: Palette, columns: u16) -> Vec<Line<'static>> {
        let line = &self.entries[place].line;
        let rolling =
            self.spin.filter(|_| place == self.shown).and_then(|spin| tumbling(line, spin));
        let mut line = palette.inked(rolling.as_ref().unwrap_or(line));
        // An aside, such as the name of a test, is not worth a second row.
        let excess = line_width(&line).saturating_sub(columns);
        line.spans.pop_if(|Span { content, .. }| {
            content.starts_with(" (")
                && content.ends_with(')')
                && (1..=width(content)).contains(&excess)
        });
        wrap(&line, columns)
    }
}

/// `Lost: Pte Okafor and Tank. Felled: Wolf 2.`, with as many of the names as fit.
fn toll(fallen: &[&Casualty], columns: u16) -> narrate::Line {
    const MOST_NAMED: usize = 12;
    let with = |most: usize| {
        let list = |(is_ours, ink, label)| {
            let all = fallen.iter().filter(|it| it.is_ours == is_ours);
            let more = all.clone().count().saturating_sub(most);
            let names = all.take(most).map(|it| say![it.who.clone()]);
            let names = names.chain((more > 0).then(|| say![format!("{more} more")]));
            let names = narrate::Line::listed(names);
            (!names.is_empty()).then(|| say![narrate::Span::new(ink, label), names, "."])
        };
        let lists = [(true, Ink::Bad, "Lost: "), (false, Ink::Good, "Felled: ")];
        narrate::Line::joined(lists.into_iter().filter_map(list), " ")
    };
    let fits = |line: &narrate::Line| width(&line.to_string()) <= columns;
    (2..=MOST_NAMED).rev().map(with).find(fits).unwrap_or_else(|| with(1))
}

/// The columns of the margin, which has room for the sides' names.
fn gutter(palette: Palette) -> u16 {
    let widest = palette.scenario.sides.iter().map(|side| width(&side.name)).max();
    widest.unwrap_or(0).clamp(LABEL_COLUMNS.0, LABEL_COLUMNS.1) + 2
}

/// The line up to its last dice, which show any face, and without what came of them.
fn tumbling(line: &narrate::Line, spin: u32) -> Option<narrate::Line> {
    let last = line.spans.iter().rposition(|span| span.ink == Ink::Die)?;
    let mut spans = line.spans[..=last].to_vec();
    let throw = spans.iter_mut().rev().take_while(|span| span.ink == Ink::Die || span.text == " ");
    for (die, salt) in throw.filter(|span| span.ink == Ink::Die).zip(3_u32..) {
        die.text = (1 + (spin.wrapping_mul(0x9e37_79b1).wrapping_mul(salt) >> 16) % 6).to_string();
    }
    Some(narrate::Line { spans })
}
