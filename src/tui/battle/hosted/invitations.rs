//! The host's card of the lines that the guests must run.

use std::ops::ControlFlow;

use ratatui::layout::Constraint;
use ratatui::text::{Line, Span};

use crate::session::{Presence, Seat};
use crate::tui::widgets::{Menu, MenuEvent, fit, header, markup, rule, spread, take_rows, width};
use crate::tui::{Actions, Context, Frame, Hint, Hosting, Input, Invitation, Nav};

const COLUMNS: u16 = 96;
const HOW: &str = "\
Send each guest one line, to run in a terminal. They need only `ssh`. *Enter* or a click copies \
it; if your terminal ignores that, hold *Shift* and select it.";
const MORE: &str = "\
Whoever has a line can take that seat. From outside this network, a guest needs the port \
forwarded to this machine, or a private network such as WireGuard.";

pub(super) struct InvitationCard {
    invitations: Vec<Invitation>,
    fingerprint: String,
    menu: Menu,
}

impl InvitationCard {
    pub fn of(server: &dyn Hosting) -> Self {
        let (invitations, fingerprint) = (server.invitations(), server.fingerprint().to_owned());
        Self { invitations, fingerprint, menu: Menu::default() }
    }

    fn lines(&self) -> impl Iterator<Item = (&Invitation, &String)> {
        self.invitations.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)))
    }

    /// Breaks when the host is done with it.
    pub fn update(&mut self, input: &Input, cx: &mut Context) -> ControlFlow<()> {
        match self.menu.update(input, cx.keys, self.lines().count() + 1) {
            Some(MenuEvent::Chosen(row)) if let Some((_, line)) = self.lines().nth(row) => {
                cx.copy(line);
                cx.notify("The line has been sent to the clipboard.");
            }
            Some(MenuEvent::Chosen(_)) => return ControlFlow::Break(()),
            _ if cx.action(input) == Some(Nav::Back) => return ControlFlow::Break(()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    pub fn draw(&mut self, frame: &mut Frame, seat: &Seat, guests: &[Presence]) {
        let (theme, scenario) = (frame.theme, seat.scenario());
        let note = format!("{}, turn {} of {}", scenario.name, seat.view().turn(), scenario.turns);
        let area = header(frame, "Invite your guests", &note);
        let mut area = area.centered_horizontally(Constraint::Length(COLUMNS));
        let spare = area.height.saturating_sub(24) / 3;
        take_rows(&mut area, spare);
        area = frame.lines(area, markup(HOW, theme, area.width));
        take_rows(&mut area, 1);

        let name = |it: &Invitation| &scenario.side(it.side).name;
        let widest = self.invitations.iter().map(|it| width(name(it))).max().unwrap_or(0).min(10);
        let row = |(invitation, line): (&Invitation, &String)| {
            let side = Span::styled(fit(name(invitation), widest) + "  ", theme.accent.bold());
            let left = Line::from(vec![side, line.clone().into()]);
            let state = match guests.iter().any(|it| it.side == invitation.side && it.is_here) {
                true => Span::styled("here", theme.good),
                false => Span::styled("awaited", theme.muted),
            };
            let columns = area.width - Menu::MARGINS;
            let has_room = widest + width(line) + 10 <= columns;
            if has_room { spread(left, state, columns) } else { left }
        };
        let rows: Vec<_> = self.lines().map(row).chain([Line::raw("To the battle")]).collect();
        let height = (rows.len() as u16).min(area.height - 10);
        self.menu.draw(frame, take_rows(&mut area, height), rows);
        take_rows(&mut area, 1);

        area = rule(frame, area, "This machine's key");
        let fingerprint = Line::styled(self.fingerprint.as_str(), theme.text.bold());
        let check = "The first time, ssh shows this and asks whether to go on.";
        area = frame.lines(area, [fingerprint, Line::styled(check, theme.muted), Line::default()]);
        frame.lines(area, markup(MORE, theme, area.width));
    }

    pub fn key_line(&self) -> Vec<Hint> {
        let copy = (self.menu.selected() < self.lines().count()).then_some("Copy the line");
        let enter = Nav::Select.hint().label(copy.unwrap_or("To the battle"));
        vec![enter, Nav::Back.hint().label("To the battle")]
    }
}
