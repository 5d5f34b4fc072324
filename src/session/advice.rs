//! The colonel's hint, in words that suit both front ends.

use itertools::Itertools;

use super::{Group, Seat, Trick};
use crate::ai::{self, Deed, Hint, Purpose, Reason};
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, Order, Verb};
use crate::engine::view::View;
use crate::narrate::{self, Line, named, say};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub words: Line,
    /// In the order in which to take them. None, if the advice is to wait.
    pub steps: Vec<Suggestion>,
}

/// One thing that the colonel would have the group do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suggestion {
    GoTo(Cell),
    Attack(FigureId),
    Board,
    GetOut,
    /// Send this one figure there.
    Send(FigureId, Cell),
    /// A trick for the group, aimed at a place.
    Aim(Trick, Cell),
    /// A shout or a roar by this figure.
    Call(Verb, FigureId),
}

impl Seat {
    /// What the colonel would do with a group now. It takes as long as the colonel's own turn.
    pub fn advice(&self, who: Group) -> Advice {
        let view = self.game.battle.view(self.viewer);
        match ai::hint(view, who.members(view), self.seed().unwrap_or_default()) {
            Some(hint) => Advice { words: words(view, &hint), steps: steps(&hint) },
            None => Advice { words: say!["They can take no orders now."], steps: Vec::new() },
        }
    }
}

fn steps(hint: &Hint) -> Vec<Suggestion> {
    let (go, attack) =
        (hint.goal.map(Suggestion::GoTo), hint.target.map(|(id, _)| Suggestion::Attack(id)));
    let steps = match hint.reason {
        Reason::Trick(trick) => {
            return trick_steps(hint, trick.deed).into_iter().chain(go).chain(attack).collect();
        }
        Reason::Board => [Some(Suggestion::Board), None],
        Reason::GetOut => [Some(Suggestion::GetOut), None],
        Reason::StandAndFire => [attack, None],
        Reason::FireAndFallBack => [attack, go],
        _ => [go, attack],
    };
    steps.into_iter().flatten().collect()
}

fn trick_steps(hint: &Hint, deed: Deed) -> Vec<Suggestion> {
    match deed {
        Deed::Watch(at) => vec![Suggestion::Aim(Trick::Verb(Verb::Watch), at)],
        Deed::Use(gear, at) => vec![Suggestion::Aim(Trick::Gear(gear), at)],
        Deed::Call(_) => {
            let step = |order: &Order| match *order {
                Order::Move { who, to } => Some(Suggestion::Send(who, to)),
                Order::Shout { who } => Some(Suggestion::Call(Verb::Shout, who)),
                Order::Roar { who } => Some(Suggestion::Call(Verb::Roar, who)),
                _ => None,
            };
            let steps = hint.orders.iter().map_while(step);
            steps.take_while_inclusive(|step| matches!(step, Suggestion::Send(..))).collect()
        }
    }
}

fn words(view: View, hint: &Hint) -> Line {
    let target = hint.target.map(|(id, _)| named(view, id));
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
            let objective = view.scenario().side(view.side()).objectives.get(place.index());
            say!["Press on. ", objective.map(|it| narrate::objective(view.scenario(), it)), "."]
        }
        Reason::Search => say!["Nothing is in sight, so go and look."],
        Reason::Regroup => say!["Keep with the others, and fight together."],
        Reason::GetOut => say!["Get out here: the ride is over."],
        Reason::Board => {
            say!["It is a long way and no enemy is near, so board."]
        }
        Reason::Trick(trick) => say![
            deed(view, trick),
            purpose(view, trick.purpose),
            then(hint),
            target.map(|it| say![" The rest attack ", it, "."])
        ],
        Reason::HoldFire(enemy) => {
            say!["Hold your fire: a shot would only bring ", named(view, enemy), " on.", then(hint)]
        }
        Reason::Wait => say!["Wait: they are well placed."],
    };
    let kill = hint.target.filter(|&(_, chance)| chance > 0.0);
    say![
        advice,
        kill.map(|(_, chance)| format!(" It dies about {} of the time.", narrate::percent(chance)))
    ]
}

fn deed(view: View, trick: ai::Trick) -> String {
    let call = if view.scenario().has_squads(view.side()) { "Shout" } else { "Roar" };
    match trick.deed {
        Deed::Watch(at) => format!("Watch towards {at}"),
        Deed::Call(Some(from)) => format!("{call} from {from}"),
        Deed::Call(None) => call.to_owned(),
        Deed::Use(gear, at) => format!("Use the {} at {at}", view.scenario().gear(gear).name),
    }
}

fn purpose(view: View, purpose: Purpose) -> Line {
    let aim = |before, id, after| say![", to ", before, named(view, id), after, "."];
    match purpose {
        Purpose::Meet(id) => aim("shoot ", id, " at short range as it comes in"),
        Purpose::Draw(id) => aim("draw ", id, " that way"),
        Purpose::DrawIntoHarm(id) => aim("draw ", id, " into harm's way"),
        Purpose::Fend(id) => aim("keep ", id, " off"),
        Purpose::Burn(id) => aim("burn ", id, " out"),
        Purpose::Snare(id) => aim("catch ", id, " on its way in"),
        Purpose::Blast(id) => aim("catch ", id, " where it will be after its move"),
        Purpose::Stampede(herd, mark) => {
            say![", to stampede ", named(view, herd), " over ", named(view, mark), "."]
        }
        Purpose::Breach => say![", to open a way through."],
        Purpose::Frighten => say![", to shake their nerve."],
    }
}

/// Where the rest go afterwards.
fn then(hint: &Hint) -> Option<String> {
    hint.goal.map(|at| format!(" Then move to about {at}."))
}
