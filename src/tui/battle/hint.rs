//! The colonel's advice for the picked squad.

use super::BattleScreen;
use super::draw::Camera;
use super::keys::Battle;
use super::plan::Tool;
use crate::narrate::{Span, say};
use crate::session::{Advice, Group, Suggestion};
use crate::tui::{Context, Keys};

/// Advice, back from a thread, with what it was asked about.
pub(super) struct Advised {
    revision: u64,
    who: Group,
    advice: Advice,
}

impl BattleScreen {
    pub(super) fn ask_for_a_hint(&mut self, who: Group, cx: &mut Context) {
        let game = self.game.clone();
        self.seat.advice = Some((who, say![Span::quiet("The colonel is thinking…")]));
        cx.spawn(move |_| Advised { revision: game.revision(), who, advice: game.advice(who) });
    }

    /// Points at the first thing to do, or names its key, unless the player has moved on.
    pub(super) fn take_advice(&mut self, Advised { revision, who, advice }: Advised, keys: Keys) {
        if revision != self.game.revision() || self.seat.desk.selection != Some(who) {
            return self.seat.advice = None;
        }
        let mut words = advice.words;
        let mut press =
            |key: Battle| words.push(say![" Press ", Span::number(keys.name(key)), "."]);
        match advice.steps.first() {
            Some(&Suggestion::GoTo(cell)) => {
                self.seat.desk.tool = Tool::Move;
                if let Some(&Suggestion::Attack(target)) = advice.steps.get(1) {
                    self.seat.desk.aimed_at = Some(target);
                }
                self.point_at(cell, Camera::Frame);
            }
            Some(&Suggestion::Attack(target)) => {
                self.seat.desk.tool = Tool::Usual;
                self.point_at(self.game.view()[target].base().centre(), Camera::Frame);
            }
            Some(Suggestion::Board) => press(Battle::Board),
            Some(Suggestion::GetOut) => press(Battle::Leave),
            None => {}
        }
        self.seat.advice = Some((who, words));
    }
}
