//! What hides the table until the right player is at the screen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::engine::model::SideId;
use crate::session::Seat;
use crate::tui::widgets::centred;
use crate::tui::{ActionRef, Frame};

/// Nothing of the table shows, and nothing that only one side knows.
pub(super) fn draw(frame: &mut Frame, seat: &Seat, side: SideId, lift: ActionRef) {
    let (theme, window, scenario) = (frame.theme, frame.area(), seat.scenario());
    frame.repaint(window);
    for at in window.positions() {
        let fold = ['░', '▒', '░', ' ', ' ', ' '][usize::from(at.x % 6)];
        frame.put(at.x, at.y, fold, theme.background.mix(theme.monster.face, 40));
    }
    let (name, key) = (&scenario.side(side).name, frame.keys.name(lift));
    let lines = [
        Line::styled(format!("{}, turn {}", scenario.name, seat.view().turn()), theme.muted),
        Line::default(),
        Line::styled(format!("{name} to play"), theme.accent.bold()),
        Line::default(),
        Line::raw("Everyone else, look away now."),
        Line::default(),
        Line::styled(format!(" {key}  Lift the curtain "), theme.badge),
    ];
    let card = centred(window, 52, lines.len() as u16 + 4);
    frame.fill(card, theme.text.on(theme.bar));
    let inside = centred(card, 48, lines.len() as u16);
    frame.lines(inside, lines.map(Line::centered));
    frame.hotspot(Rect { y: inside.bottom() - 1, height: 1, ..inside }, lift);
    frame.set_cursor((inside.x, inside.y + 2));
}
