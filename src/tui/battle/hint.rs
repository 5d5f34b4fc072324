//! The colonel's advice for the picked squad.

use super::BattleScreen;
use super::draw::Camera;
use super::keys::Battle;
use super::plan::Tool;
use crate::engine::model::Verb;
use crate::narrate::{Span, named, say};
use crate::session::{Advice, Group, Suggestion, Trick};
use crate::tui::{Context, Keys};

/// Advice, back from a thread, with what it was asked about.
pub(super) struct Advised {
    revision: u64,
    who: Group,
    advice: Advice,
}

impl BattleScreen {
    pub(super) fn ask_for_a_hint(&mut self, who: Group, cx: &mut Context) {
        if std::mem::replace(&mut self.is_advising, true) {
            return;
        }
        let seat = self.seat.clone();
        self.player.advice = Some((who, say![Span::quiet("The colonel is thinking…")]));
        cx.spawn(move |_| Advised { revision: seat.revision(), who, advice: seat.advice(who) });
    }

    /// Points at the first thing to do, or names its key, unless the player has moved on.
    pub(super) fn take_advice(&mut self, Advised { revision, who, advice }: Advised, keys: Keys) {
        self.is_advising = false;
        if revision != self.seat.revision() || self.player.selection.group != Some(who) {
            return self.player.advice = None;
        }
        let (mut words, mut who) = (advice.words, who);
        let mut press =
            |key: Battle| words.push(say![" Press ", Span::number(keys.name(key)), "."]);
        match advice.steps.first() {
            Some(&Suggestion::GoTo(cell)) => {
                self.player.selection.tool = Tool::Move;
                if let Some(&Suggestion::Attack(target)) = advice.steps.get(1) {
                    self.player.selection.aimed_at = Some(target);
                }
                self.point_at(cell, Camera::Frame);
            }
            Some(&Suggestion::Attack(target)) => {
                self.player.selection.tool = Tool::Usual;
                self.point_at(self.seat.view()[target].base().centre(), Camera::Frame);
            }
            Some(Suggestion::Board) => press(Battle::Board),
            Some(Suggestion::GetOut) => press(Battle::Leave),
            Some(&Suggestion::Aim(trick, cell)) => {
                self.player.selection.tool = Tool::Trick(trick);
                self.point_at(cell, Camera::Frame);
            }
            Some(&Suggestion::Call(verb, who)) => {
                self.player.selection.tool = Tool::Trick(Trick::Verb(verb));
                self.point_at(self.seat.view()[who].base().centre(), Camera::Frame);
            }
            Some(&Suggestion::Send(alone, cell)) => {
                words.push(say![" ", named(self.seat.view(), alone), " goes alone."]);
                who = Group::Figure(alone);
                self.player.selection.select(Some(who), true);
                self.player.selection.tool = match advice.steps.get(1) {
                    Some(Suggestion::Call(Verb::Shout, _)) => Tool::Trick(Trick::Verb(Verb::Shout)),
                    _ => Tool::Move,
                };
                self.point_at(cell, Camera::Frame);
            }
            None => {}
        }
        self.player.advice = Some((who, words));
    }
}
