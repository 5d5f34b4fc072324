//! The panel beside the map: a list of rows, of which the least useful fold away when room is short.

mod figure;
mod odds;
mod orders;
mod roster;
mod sighted;

use ratatui::text::{Line, Span};

pub(super) use sighted::Watcher;

use super::map::Livery;
use super::stage::Stage;
use crate::game::Group;
use crate::grid::Cell;
use crate::narrate;
use crate::tui::widgets::{markup, spread, width, wrap};
use crate::tui::{ActionRef, Keys, Theme};

/// How badly a row is needed. The last go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Always,
    Useful,
    Spacing,
    Extra,
    /// Only in the details, which have no end of room.
    Reference,
}

/// What a click on a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Click {
    Pick(Group),
    Point(Cell),
    /// The folded roster, whose chips stand for the companies from this place on.
    Chips(usize),
    /// Does what Enter would.
    Enter,
    Details,
}

#[derive(Clone)]
pub(super) struct Row {
    pub line: Line<'static>,
    pub click: Option<Click>,
    need: Need,
}

pub(super) struct Panel<'a> {
    stage: &'a Stage,
    livery: Livery<'a>,
    theme: &'a Theme,
    keys: Keys<'a>,
    columns: u16,
    /// Nothing, in the details.
    height: Option<u16>,
    rows: Vec<Row>,
    /// Where the list of figures in sight begins, which is cut short before anything is folded.
    tail: usize,
}

impl<'a> Panel<'a> {
    /// The columns of one chip on the folded roster.
    pub const CHIP: u16 = 4;

    pub fn new(
        stage: &'a Stage,
        theme: &'a Theme,
        keys: Keys<'a>,
        columns: u16,
        height: Option<u16>,
    ) -> Self {
        let livery = stage.livery(theme);
        Self { stage, livery, theme, keys, columns, height, rows: Vec::new(), tail: usize::MAX }
    }

    /// The rows that fit. If any had to go, the last says where to find them.
    pub fn finish(mut self, details: Option<ActionRef>) -> Vec<Row> {
        let Some(height) = self.height.map(usize::from) else { return self.rows };
        let core = &self.rows[..self.tail.saturating_add(3).min(self.rows.len())];
        let fits = |&need: &Need| core.iter().filter(|row| row.need <= need).count() <= height;
        let need = [Need::Extra, Need::Spacing, Need::Useful]
            .into_iter()
            .find(fits)
            .unwrap_or(Need::Always);
        let is_lost = |row: &Row| row.need > need && matches!(row.need, Need::Useful | Need::Extra);
        let has_lost = self.rows.iter().any(is_lost);
        self.rows.retain(|row| row.need <= need);
        if let Some(details) = details.filter(|_| has_lost || self.rows.len() > height) {
            self.rows.truncate(height.saturating_sub(1));
            let more = Line::from(vec![self.key(details), self.quiet(" More")]).right_aligned();
            self.add(Need::Always, more).click = Some(Click::Details);
        }
        self.rows
    }

    fn is_short(&self) -> bool {
        self.height.is_some_and(|height| height < 24)
    }

    fn add(&mut self, need: Need, line: impl Into<Line<'static>>) -> &mut Row {
        self.rows.push_mut(Row { line: line.into(), click: None, need })
    }

    fn heading(&mut self, title: &str) {
        if !self.rows.is_empty() {
            self.add(Need::Spacing, "");
        }
        let rule = "─".repeat(self.columns.saturating_sub(width(title) + 1).into());
        let title = Span::styled(format!("{title} "), self.theme.accent.bold());
        self.add(Need::Always, vec![title, Span::styled(rule, self.theme.line)]);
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
        for line in wrap(&line.into(), self.columns) {
            self.add(need, line);
        }
    }

    fn tell(&mut self, need: Need, line: &narrate::Line) {
        self.text(need, self.livery.inked(line));
    }

    /// Advice in the game's own words, with keys in backquotes.
    fn advise(&mut self, need: Need, text: &str) {
        for line in markup(text, self.theme, self.columns) {
            self.add(need, line.style(self.theme.muted));
        }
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
