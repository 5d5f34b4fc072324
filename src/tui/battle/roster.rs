//! A side's squads and herds, and what each has left to do.

use crate::engine::model::{FigureId, Piece, Scenario, SideId};
use crate::session::{Group, Readiness};

/// One line of the roster. Squads come first, so that each has the number on its counters.
#[derive(Clone, Debug)]
pub(super) struct Company {
    pub group: Group,
    /// The scenario's first figure in it.
    pub first: FigureId,
    pub left: Readiness,
}

/// The side's companies, or for nobody's side, everyone's.
pub(super) fn companies(scenario: &Scenario, side: Option<SideId>) -> Vec<Company> {
    let mut companies: Vec<Company> = Vec::new();
    for (first, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
        let group = group_of(scenario, first);
        if side.is_none_or(|side| side == muster.side)
            && !companies.iter().rev().any(|company| company.group == group)
        {
            companies.push(Company { group, first, left: Readiness::default() });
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
