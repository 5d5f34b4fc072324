//! Medals: as a star in a row of text, and as cards side by side.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::wrap;
use crate::narrate::Citation;
use crate::tui::{Frame, Rgb, Theme};

const PICTURE_COLUMNS: u16 = 5;
const PICTURE_ROWS: u16 = 4;

pub fn star(is_won: bool, theme: &Theme) -> Span<'static> {
    if is_won { Span::styled("★", theme.accent.bold()) } else { Span::styled("☆", theme.muted) }
}

/// A medal's picture with its words beside it.
pub struct MedalCard<'a> {
    pub citation: &'a Citation,
    /// The colour of its metal, if the player has it.
    pub metal: Option<Rgb>,
    /// What stands over its title.
    pub note: Span<'static>,
}

impl MedalCard<'_> {
    fn picture(&self, theme: &Theme) -> [Line<'static>; PICTURE_ROWS as usize] {
        match self.metal {
            Some(metal) if theme.has_blocks() => {
                let (rim, face) = (Style::from(metal), theme.background.on(metal).bold());
                [
                    Line::styled("▀█▄█▀", theme.bad),
                    Line::styled("▄███▄", rim),
                    vec![Span::styled("█", rim), Span::styled(" ★ ", face), Span::styled("█", rim)]
                        .into(),
                    Line::styled("▀███▀", rim),
                ]
            }
            Some(metal) => [" ╲ ╱ ", "╔═══╗", "║ ★ ║", "╚═══╝"].map(|it| Line::styled(it, metal)),
            None => ["", "╭───╮", "│ ☆ │", "╰───╯"].map(|it| Line::styled(it, theme.muted)),
        }
    }

    fn words(&self, theme: &Theme, room: Rect) -> Vec<Line<'static>> {
        let ink = if self.metal.is_some() { theme.accent } else { theme.text };
        let title = Line::styled(&self.citation.title, ink.bold());
        let task = Line::styled(&self.citation.task, theme.muted);
        let flaw = self.citation.flaw.as_ref().map(|it| Line::styled(it, theme.bad));
        let all = [title, task].into_iter().chain(flaw);
        let mut lines: Vec<_> = all.flat_map(|line| wrap(&line, room.width)).collect();
        if !self.note.content.is_empty() || lines.len() < room.height.into() {
            lines.insert(0, self.note.clone().into());
        }
        lines
    }
}

/// Draws cards side by side at the top of an area. Returns what is left of it.
pub fn draw_medals(frame: &mut Frame, mut area: Rect, cards: &[MedalCard]) -> Rect {
    let theme = frame.theme;
    let places = Layout::horizontal(cards.iter().map(|_| Constraint::Fill(1))).spacing(1);
    let mut rows = 0;
    for (card, &place) in cards.iter().zip(places.split(area).iter()) {
        let parts = [Constraint::Length(PICTURE_COLUMNS), Constraint::Fill(1)];
        let [picture, beside] = Layout::horizontal(parts).spacing(1).areas(place);
        let words = card.words(theme, beside);
        rows = rows.max(PICTURE_ROWS).max(words.len() as u16);
        frame.lines(picture, card.picture(theme));
        frame.lines(beside, words);
    }
    super::take_rows(&mut area, rows);
    area
}
