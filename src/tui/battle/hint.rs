//! The colonel's advice for the picked squad.

use super::BattleScreen;
use super::draw::Camera;
use super::keys::Battle;
use super::plan::Tool;
use crate::ai::{self, Hint, Reason};
use crate::game::Group;
use crate::narrate::{self, Line, Span, named, say};
use crate::tui::{Context, Keys};
use crate::view::View;

/// A hint, back from a thread, with what it was asked about.
pub(super) struct Advice {
    revision: u64,
    who: Group,
    hint: Option<Hint>,
}

impl BattleScreen {
    pub(super) fn ask_for_a_hint(&mut self, who: Group, cx: &mut Context) {
        let game = self.game.clone();
        self.seat.advice = Some((who, say![Span::quiet("The colonel is thinking…")]));
        cx.spawn(move |_| {
            let hint = ai::hint(game.view(), who.members(game.view()), game.seed());
            Advice { revision: game.revision(), who, hint }
        });
    }

    /// Points at the first thing to do, unless the player has moved on.
    pub(super) fn take_advice(&mut self, Advice { revision, who, hint }: Advice, keys: Keys) {
        if revision != self.game.revision() || self.seat.desk.selection != Some(who) {
            return self.seat.advice = None;
        }
        let view = self.game.view();
        let Some(hint) = hint else {
            return self.seat.advice = Some((who, say!["They can take no orders now."]));
        };
        self.seat.advice = Some((who, words(view, &hint, keys)));
        let target = hint.target.map(|(id, _)| (view[id].base().centre(), Tool::Usual));
        let goal = hint.goal.map(|goal| (goal, Tool::Move));
        let fires_first = matches!(hint.reason, Reason::StandAndFire | Reason::FireAndFallBack);
        if let Some((cell, tool)) = if fires_first { target } else { goal.or(target) } {
            self.seat.desk.tool = tool;
            self.point_at(cell, Camera::Frame);
        }
    }
}

fn words(view: View, hint: &Hint, keys: Keys) -> Line {
    let target = hint.target.map(|(id, _)| named(view, id));
    let key = |key: Battle| Span::number(keys.name(key));
    let advice = match hint.reason {
        Reason::CloseIn => say!["Close in on ", target, " for the easier hit."],
        Reason::StandAndFire => {
            say!["Attack ", target, " from here: going nearer costs more than it gains."]
        }
        Reason::FireAndFallBack => say!["Attack ", target, ", then fall back."],
        Reason::FallBack(enemy) => {
            say!["Fall back: no attack is worth the risk from ", named(view, enemy), "."]
        }
        Reason::Advance(enemy) => {
            say!["Nothing is in range, so advance on ", named(view, enemy), "."]
        }
        Reason::Objective(place) => {
            let objective = view.scenario().side(view.side()).objectives.get(usize::from(place));
            say!["Press on. ", objective.map(|it| narrate::objective(view.scenario(), it)), "."]
        }
        Reason::Search => say!["Nothing is in sight, so go and look."],
        Reason::Regroup => say!["Keep with the others, and fight together."],
        Reason::GetOut => say!["Get out here, with ", key(Battle::Leave), ": the ride is over."],
        Reason::Board => {
            say!["It is a long way and no enemy is near, so board, with ", key(Battle::Board), "."]
        }
        Reason::Wait => say!["Wait: they are well placed."],
    };
    let kill = hint.target.filter(|&(_, chance)| chance > 0.0);
    say![
        advice,
        kill.map(|(_, chance)| format!(" It dies about {} of the time.", narrate::percent(chance)))
    ]
}
