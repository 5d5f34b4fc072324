//! The card at the foot of the map, which shows what is said and how the objectives change.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::BattleScreen;
use super::keys::Battle;
use super::map::Palette;
use crate::narrate::Announcement;
use crate::tui::widgets::wrap;
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav};

/// As many announcements, and letters in them, as fit on one card in the smallest window.
const MOST_ITEMS: usize = 3;
const MOST_LETTERS: usize = 300;
const WIDEST: u16 = 72;

/// The announcements that the player has yet to put away, the earliest first.
#[derive(Default)]
pub(super) struct Card {
    unread: Vec<Announcement>,
}

impl Card {
    /// A repeat of the last is left out.
    pub fn add(&mut self, announcement: Option<Announcement>) {
        let new = announcement.filter(|it| self.unread.last() != Some(it));
        self.unread.extend(new);
    }

    pub fn is_up(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn clear(&mut self) {
        self.unread.clear();
    }

    /// Those that are showing.
    fn page(&self) -> &[Announcement] {
        let totals = self.unread.iter().take(MOST_ITEMS).scan(0, |letters, it| {
            *letters += it.line.to_string().chars().count();
            Some(*letters)
        });
        let fitting = totals.take_while(|&letters| letters <= MOST_LETTERS).count();
        &self.unread[..fitting.max(1).min(self.unread.len())]
    }

    /// What Enter does to it.
    pub fn hint(&self) -> Hint {
        Nav::Select.hint().label(if self.has_more() { "Read on" } else { "Carry on" })
    }

    fn has_more(&self) -> bool {
        self.page().len() < self.unread.len()
    }

    pub fn draw(&self, frame: &mut Frame, map: Rect, palette: Palette) {
        let (theme, width) = (frame.theme, map.width.min(WIDEST));
        let mut lines = Vec::new();
        for Announcement { from, line } in self.page() {
            let mut line = palette.inked(line);
            if let Some(from) = from {
                let from = palette.inked_span(from);
                let style = from.style.bold();
                line.spans.splice(..0, [from.style(style), ": ".into()]);
            }
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.extend(wrap(&line, width.saturating_sub(4)));
        }
        let height = map.height.min(lines.len() as u16 + 2);
        let area = Rect::new(map.x + (map.width - width) / 2, map.bottom() - height, width, height);
        let mut border = Block::bordered().border_type(BorderType::Rounded);
        if self.has_more() {
            border = border.title_bottom(Line::from(Span::raw(" more… ")).right_aligned());
        }
        frame.fill(area, theme.text.on(theme.bar));
        frame.render(border.border_style(theme.accent), area);
        frame.lines(area.inner(Margin::new(2, 1)), lines);
    }
}

impl BattleScreen {
    /// Any key puts the card's page away. Returns whether it does no more, as a key that could give
    /// an order must not.
    pub(super) fn read_card(&mut self, input: &Input, cx: &Context) -> bool {
        let playback = &mut self.player.playback;
        if !playback.card.is_up() || !input.is_press() {
            return false;
        }
        let nav = cx.action(input);
        match nav {
            _ if playback.is_playing() => playback.skip(),
            Some(Nav::Back) => playback.card.clear(),
            _ => _ = playback.card.unread.drain(..playback.card.page().len()),
        }
        matches!(nav, Some(Nav::Select | Nav::Back))
            || matches!(input, Input::Click(_))
            || cx.action(input) == Some(Battle::End)
    }
}
