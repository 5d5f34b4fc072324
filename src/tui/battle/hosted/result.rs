//! The result of a hosted battle, where the players can talk and ask for a rematch.

use super::{PlayersRow, Request, rematch_hint};
use crate::tui::battle::keys::{Aftermath, Talk};
use crate::tui::battle::result::ResultScreen;
use crate::tui::{Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen};

pub(in crate::tui::battle) struct HostedResult {
    pub result: ResultScreen,
    pub row: PlayersRow,
}

impl Screen for HostedResult {
    fn update(&mut self, input: Input, cx: &mut Context) {
        match cx.action(&input) {
            Some(Aftermath::Again) => _ = self.row.member.ask_for_rematch(),
            Some(Aftermath::Leave) => cx.answer(Request::Leave),
            Some(Aftermath::Afresh | Aftermath::NextHunt | Aftermath::FirstBattle) => {}
            None if cx.action(&input) == Some(Talk::Chat) => self.row.open_chat(cx),
            Some(Aftermath::Replay) | None => self.result.update(input, cx),
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.row.draw_under(frame, |frame| self.result.draw(frame));
    }

    fn key_line(&self) -> Vec<Hint> {
        let back = Nav::Back.hint().label("See the field");
        vec![rematch_hint(), Aftermath::Leave.hint(), Aftermath::Replay.hint(), back]
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Aftermath::TABLE, Talk::TABLE]
    }

    fn footer_rows(&self) -> u16 {
        PlayersRow::HEIGHT
    }
}
