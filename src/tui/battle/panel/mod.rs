//! The panel beside the map: a list of rows, of which the least useful fold away when room is
//! short.

mod defeat;
mod figure;
mod intent;
mod legend;
mod medals;
mod odds;
mod orders;
mod roster;
mod sighted;
mod tricks;

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

pub(super) use sighted::Watcher;

use super::intent::Intent;
use super::keys::Battle;
use super::map::Palette;
use super::playback::Playback;
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, Kind};
use crate::engine::view::View;
use crate::narrate;
use crate::session::Group;
use crate::tui::widgets::{PortraitSize, line_width, markup, portrait, spread, width, wrap};
use crate::tui::{ActionRef, Keys, Theme};

/// How badly a row is needed. The last go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Always,
    Useful,
    Extra,
    Spacing,
    /// The farther figures in sight.
    Spare,
    /// Only in the details, which have no end of room.
    Reference,
}

/// What a click on a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Click {
    Pick(Group),
    Point(Cell),
    /// The folded roster, whose chips stand for the groups from this place on.
    Chips(usize),
    /// Does what Enter would.
    Enter,
    Key(Battle),
    Details,
}

#[derive(Clone)]
pub(super) struct Row {
    pub line: Line<'static>,
    pub click: Option<Click>,
    need: Need,
    /// It stays or goes with the row above.
    runs_on: bool,
    /// It is further down a list, and goes if the head of the list does.
    is_listed: bool,
}

pub(super) struct Panel<'a> {
    playback: &'a Playback,
    palette: Palette<'a>,
    theme: &'a Theme,
    keys: Keys<'a>,
    columns: u16,
    /// Nothing, in the details.
    height: Option<u16>,
    rows: Vec<Row>,
    /// The kind whose portrait goes before this row, if there turns out to be room.
    portrayed: Option<(usize, &'a Kind)>,
    /// What the enemy will do, for a player who is giving orders.
    pub intent: Option<(View<'a>, &'a Intent)>,
    /// The enemies whose forecast a trick's section has given.
    foretold: Vec<FigureId>,
    /// The picked squad's people are listed by name, as they are in a campaign.
    pub calls_the_roll: bool,
}

fn bold(text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), Modifier::BOLD)
}

impl<'a> Panel<'a> {
    /// The columns of one chip on the folded roster.
    pub const CHIP: u16 = 4;

    pub fn new(
        playback: &'a Playback,
        theme: &'a Theme,
        keys: Keys<'a>,
        columns: u16,
        height: Option<u16>,
    ) -> Self {
        let palette = playback.palette(theme);
        Self {
            playback,
            palette,
            theme,
            keys,
            columns,
            height,
            rows: Vec::new(),
            portrayed: None,
            intent: None,
            foretold: Vec::new(),
            calls_the_roll: false,
        }
    }

    /// The rows that fit. If any had to go, the last says where to find them.
    pub fn finish(mut self, details: Option<ActionRef>) -> Vec<Row> {
        self.add_portrait();
        let Some(height) = self.height.map(usize::from) else { return self.rows };
        self.rows.retain(|row| row.need < Need::Reference);
        if self.rows.len() <= height {
            return self.rows;
        }
        let mut room = height.saturating_sub(details.iter().count());
        let mut blocks: Vec<_> = self.rows.chunk_by_mut(|_, next| next.runs_on).collect();
        blocks.sort_by_key(|block| block[0].need);
        for block in blocks {
            match room.checked_sub(block.len()) {
                Some(left) => room = left,
                None => block.iter_mut().for_each(|row| row.need = Need::Reference),
            }
        }
        for list in self.rows.chunk_by_mut(|_, next| next.is_listed) {
            let head = list[0].need;
            list.iter_mut().for_each(|row| row.need = row.need.max(head));
        }
        self.rows.retain(|row| row.need < Need::Reference);
        if let Some(details) = details {
            let more = Line::from(vec![self.key(details), self.quiet(" More")]).right_aligned();
            self.add(Need::Always, more).click = Some(Click::Details);
        }
        self.rows
    }

    /// At the largest size that leaves room for every useful row.
    fn add_portrait(&mut self) {
        let Some(((place, kind), height)) = self.portrayed.zip(self.height) else { return };
        let needed = self.rows.iter().filter(|row| row.need < Need::Extra).count() + 1;
        let fits = |size: &PortraitSize| needed + size.rows() <= height.into();
        let Some(size) = [PortraitSize::Full, PortraitSize::Half].into_iter().find(fits) else {
            return;
        };
        let below = self.rows.split_off(place);
        self.block(Need::Useful, portrait(kind, size, self.columns, self.theme));
        self.rows.extend(below);
    }

    fn is_short(&self) -> bool {
        self.height.is_some_and(|height| height < 24)
    }

    fn add(&mut self, need: Need, line: impl Into<Line<'static>>) -> &mut Row {
        let mut line = line.into();
        // In ASCII the sign's stand-in is the one for deep water.
        for span in line.iter_mut().filter(|_| !self.theme.has_blocks()) {
            span.content = span.content.replace('≈', "~").into();
        }
        self.rows.push_mut(Row { line, click: None, need, runs_on: false, is_listed: false })
    }

    fn heading(&mut self, title: &str) {
        if !self.rows.is_empty() {
            self.add(Need::Spacing, "");
        }
        let rule = self.rule(title);
        self.add(Need::Always, rule);
    }

    fn rule(&self, title: &str) -> Line<'static> {
        let rule = "─".repeat(self.columns.saturating_sub(width(title) + 1).into());
        let title = Span::styled(format!("{title} "), self.theme.accent.bold());
        vec![title, Span::styled(rule, self.theme.line)].into()
    }

    /// One thing at each end of a row.
    fn pair(
        &mut self,
        need: Need,
        left: impl Into<Line<'static>>,
        right: impl Into<Line<'static>>,
    ) -> &mut Row {
        self.add(need, spread(left, right, self.columns))
    }

    fn text(&mut self, need: Need, line: impl Into<Line<'static>>) {
        self.block(need, wrap(&line.into(), self.columns));
    }

    fn block(&mut self, need: Need, lines: impl IntoIterator<Item = Line<'static>>) {
        for (place, line) in lines.into_iter().enumerate() {
            self.add(need, line).runs_on = place > 0;
        }
    }

    /// As [`text`](Self::text), but broken after a comma or a colon where it can be.
    fn clauses(&mut self, need: Need, line: impl Into<Line<'static>>) {
        let (mut lines, mut clause) = (vec![Line::default()], Line::default());
        let spans = line.into().spans;
        let words = spans.iter().flat_map(|span| {
            span.content.split_inclusive(' ').map(|word| Span::styled(word.to_owned(), span.style))
        });
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            let is_last = words.peek().is_none();
            let ends_clause =
                is_last || word.content.ends_with(", ") || word.content.ends_with(": ");
            clause.push_span(word);
            if let (true, Some(last)) = (ends_clause, lines.last_mut()) {
                match line_width(last) + line_width(&clause) <= self.columns + u16::from(!is_last)
                    || last.spans.is_empty()
                {
                    true => last.extend(std::mem::take(&mut clause)),
                    false => lines.push(std::mem::take(&mut clause)),
                }
            }
        }
        let columns = self.columns;
        self.block(need, lines.iter().flat_map(|line| wrap(line, columns)));
    }

    /// Sets in the rows that `fill` adds, which belong to the row above.
    fn indented(&mut self, fill: impl FnOnce(&mut Self)) {
        let first = self.rows.len();
        self.columns -= 2;
        fill(self);
        self.columns += 2;
        self.rows[first..].iter_mut().for_each(|row| row.line.spans.insert(0, "  ".into()));
    }

    fn tell(&mut self, need: Need, line: &narrate::Line) {
        self.text(need, self.palette.inked(line));
    }

    /// Advice in the game's own words, with keys in backquotes.
    fn advise(&mut self, need: Need, text: &str) {
        let muted = self.theme.muted;
        self.block(
            need,
            markup(text, self.theme, self.columns).into_iter().map(|line| line.style(muted)),
        );
    }

    fn quiet(&self, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.theme.muted)
    }

    fn key(&self, action: impl Into<ActionRef>) -> Span<'static> {
        Span::styled(self.keys.name(action), self.theme.accent.bold())
    }

    /// Makes each row that `fill` adds a button for the order in the making.
    pub fn button(&mut self, fill: impl FnOnce(&mut Self)) {
        let first = self.rows.len();
        fill(self);
        self.rows[first..].iter_mut().for_each(|row| row.click = Some(Click::Enter));
    }

    /// A heading and a few sentences.
    pub fn note(&mut self, title: &str, line: &narrate::Line) {
        self.heading(title);
        self.tell(Need::Always, line);
    }
}
