//! A side's squads and herds, and what each has left to do.

use super::desk::is_quarry;
use crate::engine::model::{FigureId, Objective, Order, Phase, Piece, Scenario, SideId, Spent};
use crate::engine::view::View;
use crate::session::Group;

/// One line of the roster. Squads come first, so that each has the number on its counters.
#[derive(Clone, Debug)]
pub(super) struct Company {
    pub group: Group,
    /// The scenario's first figure in it.
    pub first: FigureId,
    pub left: Left,
}

/// What some figures can still do this phase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Left {
    /// Most of those that ever move can.
    pub moves: bool,
    /// Someone has a target that matters, leaving aside LAWs.
    pub fires: bool,
    pub has_acted: bool,
}

impl Left {
    pub fn of(view: View, members: &[FigureId]) -> Self {
        let members = members.iter().copied().filter(|&id| view.takes_orders(id).is_ok());
        if let Phase::Deployment(_) = view.phase() {
            return Self { moves: members.count() > 0, ..Self::default() };
        }
        let unmoved = members.clone().filter(|&id| view.may_move(id).is_ok()).count();
        let moved = members.clone().filter(|&id| view[id].has(Spent::Moved)).count();
        Self {
            moves: unmoved > moved,
            fires: members.clone().any(|id| has_a_target(view, id)),
            has_acted: members.into_iter().any(|id| !view[id].spent.is_empty()),
        }
    }

    pub fn is_any(self) -> bool {
        self.moves || self.fires
    }
}

fn has_a_target(view: View, who: FigureId) -> bool {
    let attacks = view.kind(who).attacks.iter().filter(|attack| !attack.one_shot);
    let objectives = &view.scenario().side(view.side()).objectives;
    let hunts_all = objectives.is_empty()
        || objectives.iter().any(|it| matches!(it, Objective::Trophies { .. }));
    let range = attacks.map(|attack| attack.delivery.longest_range()).max();
    range.filter(|_| view.may_attack(who).is_ok()).is_some_and(|range| {
        view.near(view[view.on_table(who)].base(), range).any(|(target, figure)| {
            figure.side != view.side()
                && (hunts_all || is_quarry(view, target))
                && view.check(Order::Attack { who, target, with: None }).is_ok()
        })
    })
}

/// The side's companies, or for nobody's side, everyone's.
pub(super) fn companies(scenario: &Scenario, side: Option<SideId>) -> Vec<Company> {
    let mut companies: Vec<Company> = Vec::new();
    for (first, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
        let group = group_of(scenario, first);
        if side.is_none_or(|side| side == muster.side)
            && !companies.iter().rev().any(|company| company.group == group)
        {
            companies.push(Company { group, first, left: Left::default() });
        }
    }
    companies.sort_by_key(|company| !matches!(company.group, Group::Squad(_)));
    companies
}

/// The company of one of the scenario's own figures, or of any figure's origin.
pub(super) fn group_of(scenario: &Scenario, origin: FigureId) -> Group {
    let muster = scenario.muster(origin);
    muster.squad.map(Group::Squad).or(muster.herd.map(Group::Herd)).unwrap_or(Group::Figure(origin))
}

impl Company {
    pub fn includes(&self, scenario: &Scenario, piece: &Piece) -> bool {
        group_of(scenario, piece.origin) == self.group
    }

    pub fn name(&self, scenario: &Scenario) -> String {
        let (muster, second) =
            (scenario.muster(self.first), scenario.figures.get(self.first.index() + 1));
        match self.group {
            Group::Squad(squad) => scenario.squad(squad).name.clone(),
            Group::Herd(herd) if second.is_some_and(|second| second.herd == Some(herd)) => {
                scenario.kind(muster.kind).plural.clone()
            }
            _ => muster.title.clone(),
        }
    }
}
