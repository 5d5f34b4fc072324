//! Rows of options, each changed with Left and Right, and rows that do something.

use std::fmt::Display;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Menu, MenuEvent, fit, markup, width};
use crate::tui::{Actions, Frame, Hint, Input, Keys, Nav};

/// One row of a [`Form`], known to its screen as `id`.
pub struct Row<Id> {
    id: Id,
    label: String,
    value: String,
    /// Whether its value is one of several. If not, the row is a button.
    is_choice: bool,
    about: String,
}

impl<Id> Row<Id> {
    pub fn choice(id: Id, label: impl Display, value: impl Display, about: impl Display) -> Self {
        Self { is_choice: true, ..Self::button(id, label, value, about) }
    }

    /// A row that is pressed, with a `note` where a choice would be.
    pub fn button(id: Id, label: impl Display, note: impl Display, about: impl Display) -> Self {
        let (label, value, about) = (label.to_string(), note.to_string(), about.to_string());
        Self { id, label, value, is_choice: false, about }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Form {
    menu: Menu,
    /// The column of the arrow that points back.
    back_arrow: u16,
    is_on_choice: bool,
}

impl Form {
    /// The row that the player used, and which way: 1 for the next choice or a press, -1 for the
    /// one before.
    pub fn update<Id: Copy>(
        &mut self,
        input: &Input,
        keys: Keys,
        rows: &[Row<Id>],
    ) -> Option<(Id, isize)> {
        let chosen =
            matches!(self.menu.update(input, keys, rows.len()), Some(MenuEvent::Chosen(_)));
        let &Row { id, is_choice, .. } = rows.get(self.menu.selected())?;
        let step = match (input, keys.action(input)) {
            (Input::Click(at), _) if chosen && is_choice && at.x.abs_diff(self.back_arrow) <= 1 => {
                -1
            }
            (_, Some(Nav::Left)) if is_choice => -1,
            (_, Some(Nav::Right)) if is_choice => 1,
            _ if chosen => 1,
            _ => return None,
        };
        Some((id, step))
    }

    pub(crate) fn select(&mut self, row: usize) {
        self.menu.select(row);
    }

    pub fn selected(&self) -> usize {
        self.menu.selected()
    }

    /// Draws the rows, and under them what the selected one means.
    pub fn draw<Id>(&mut self, frame: &mut Frame, area: Rect, rows: &[Row<Id>]) {
        let theme = frame.theme;
        let widest = rows.iter().map(|row| width(&row.label)).max().unwrap_or(0);
        let labels = widest.min(area.width / 2 - 2) + 2;
        self.back_arrow = area.x + 2 + labels;
        let lines = rows.iter().map(|row| {
            let label = Span::raw(fit(&row.label, labels - 1) + " ");
            let value = Span::styled(row.value.as_str(), theme.info);
            let arrow = |arrow| Span::styled(arrow, theme.muted);
            match row.is_choice {
                true => Line::from(vec![label, arrow("◄ "), value, arrow(" ►")]),
                false if row.value.is_empty() => Line::styled(row.label.as_str(), theme.accent),
                false => Line::from(vec![label, "  ".into(), value]),
            }
        });
        let height = (rows.len() as u16).min(area.height.saturating_sub(4));
        self.menu.draw(frame, Rect { height, ..area }, lines);
        let Some(row) = rows.get(self.menu.selected()) else { return };
        self.is_on_choice = row.is_choice;
        let below =
            Rect::new(area.x + 2, area.y + height + 1, area.width - 3, area.height - height - 1);
        let about = markup(&row.about, theme, below.width);
        frame.lines(below, about.into_iter().map(|line| line.style(theme.muted)));
    }

    pub fn key_line(&self) -> Vec<Hint> {
        let change = Nav::Left.hint().through(Nav::Right).label("Change");
        let first = if self.is_on_choice { change } else { Nav::Select.hint() };
        vec![first, Nav::Up.hint().through(Nav::Down).label("Choose"), Nav::Back.hint()]
    }
}

/// The choice `by` places on from `current`, going round.
pub fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, by: isize) -> T {
    let place = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(place as isize + by).rem_euclid(choices.len() as isize) as usize]
}

/// As [`cycle`], with no choice at all before the first.
pub fn cycle_or_none<T: Copy + PartialEq>(all: &[T], current: Option<T>, by: isize) -> Option<T> {
    cycle(&Vec::from_iter([None].into_iter().chain(all.iter().copied().map(Some))), current, by)
}
