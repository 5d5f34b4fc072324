//! The row under a hosted game's screens: who is here, and any fresh line of chat.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chat::ChatDialog;
use crate::engine::model::{Scenario, SideId};
use crate::session::{Member, Presence, Seat};
use crate::tui::battle::keys::Talk;
use crate::tui::widgets::{fit, line_width, spread, width};
use crate::tui::{Context, Frame, Theme};

const LONGEST_NAME: u16 = 12;

#[derive(Clone)]
pub(in crate::tui::battle) struct PlayersRow {
    pub member: Member,
    scenario: Arc<Scenario>,
    own: SideId,
}

impl PlayersRow {
    pub const HEIGHT: u16 = 1;

    pub fn new(member: Member, seat: &Seat) -> Self {
        Self { member, scenario: Arc::clone(seat.scenario()), own: seat.view().side() }
    }

    pub fn open_chat(&self, cx: &mut Context) {
        cx.open(ChatDialog::new(self.member.clone()));
    }

    /// `You: Army  Monsters: good luck        Monsters is here  C Chat  2 new`
    pub fn draw_under(&self, frame: &mut Frame, draw_screen: impl FnOnce(&mut Frame)) {
        let (theme, whole) = (frame.theme, frame.area);
        frame.area.height -= Self::HEIGHT;
        draw_screen(frame);
        frame.area = whole;

        let row = Rect { y: whole.bottom() - Self::HEIGHT, height: Self::HEIGHT, ..whole };
        let own = Span::styled(format!(" You: {} ", self.name(self.own)), theme.badge);
        let unread = self.member.unheard();
        let mut key = Line::from(vec![
            Span::styled(format!("  {}", frame.keys.name(Talk::Chat)), theme.accent.bold()),
            " Chat ".into(),
        ]);
        key.extend((unread > 0).then(|| Span::styled(format!(" {unread} new "), theme.badge)));
        let key_width = line_width(&key);
        let right = Line::from_iter([self.presence(theme)].into_iter().chain(key));
        let room = row.width.saturating_sub(line_width(&right) + width(&own.content) + 3);
        let said = match self.member.chat(1).pop().filter(|it| it.is_fresh) {
            Some(remark) if remark.is_own => format!("You said: {}", remark.text),
            remark => remark.map(|it| it.to_string()).unwrap_or_default(),
        };
        let said = Span::raw(format!(" {}", fit(&said, room)));
        let said = if unread > 0 { said.style(theme.accent.bold()) } else { said };
        frame.fill(row, theme.text.on(theme.selection));
        frame.line(row, spread(Line::from(vec![own, said]), right, row.width));
        frame.hotspot(Rect { x: row.right() - key_width, width: key_width, ..row }, Talk::Chat);
    }

    fn name(&self, side: SideId) -> String {
        let name = &self.scenario.side(side).name;
        fit(name, width(name).min(LONGEST_NAME))
    }

    fn presence(&self, theme: &Theme) -> Span<'static> {
        let others = self.member.others();
        let state = |it: &Presence| format!("{} {}", self.name(it.side), it.words());
        let away: Vec<_> = others.iter().filter(|it| !it.is_here).collect();
        let (keen, undecided): (Vec<_>, Vec<&Presence>) =
            others.iter().partition(|it| it.wants_rematch);
        match (&away[..], &keen[..], &undecided[..]) {
            ([one], ..) => Span::styled(state(one), theme.bad),
            ([_, ..], ..) => Span::styled(format!("{} are away", away.len()), theme.bad),
            (.., [one, ..]) if self.member.wants_rematch() => {
                Span::styled(format!("The rematch waits for {}", self.name(one.side)), theme.accent)
            }
            (_, [one, ..], _) => Span::styled(state(one), theme.accent),
            (.., []) => Span::default(),
            (.., [one]) => Span::styled(state(one), theme.good),
            _ => Span::styled("All are here", theme.good),
        }
    }
}
