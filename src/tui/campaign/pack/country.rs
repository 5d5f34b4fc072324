//! The map of the pack's country: each ground, its herd, and who is on it.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::campaign::pack::{Country, Pack};
use crate::tui::widgets::{rule, take_rows};
use crate::tui::{Frame, Rgb};

/// Where each ground is drawn, under the heading.
pub fn tiles(mut area: Rect) -> impl Iterator<Item = Rect> {
    take_rows(&mut area, 1);
    let rows = Layout::vertical([Constraint::Length(3); 2]).flex(Flex::SpaceBetween);
    let across = Layout::horizontal([Constraint::Fill(1); Country::ACROSS]).spacing(1);
    rows.areas::<2>(area).into_iter().flat_map(move |row| across.split(row).to_vec())
}

/// `goal` is the ground that the player is thinking of going to.
pub fn draw(frame: &mut Frame, area: Rect, pack: &Pack, goal: Option<usize>) {
    let (theme, country) = (frame.theme, &pack.country);
    rule(frame, area, "The country");
    for ((at, ground), tile) in country.grounds.iter().enumerate().zip(tiles(area)) {
        let row = ground.place.row();
        if theme.shows_shades() {
            let share = if at == country.here { 38 } else { 18 };
            frame.fill(tile, theme.text.on(theme.background.mix(Rgb::from(row.colour), share)));
        }
        let name: Style = if goal == Some(at) { theme.badge.into() } else { theme.text.bold() };
        let herd = match ground.herd {
            Some(beast) => Span::styled(&beast.row().plural, theme.good),
            None => Span::styled("no herd", theme.muted),
        };
        let mut foot = Line::from(match pack.hours_to_reach(at) {
            0 => Span::styled("You ", theme.accent.bold()),
            hours => Span::styled(format!("{hours}h "), theme.muted),
        });
        let rivals = country.rivals.filter(|rivals| rivals.at == at);
        foot.extend(
            rivals.map(|it| Span::styled(format!("{} Greys", it.wolves), theme.bad.bold())),
        );
        frame.lines(tile, [Span::styled(&row.name, name).into(), herd.into(), foot]);
    }
}
