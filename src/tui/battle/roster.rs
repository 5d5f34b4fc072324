//! A side's squads and herds, and what each has left to do.

use crate::engine::model::{FigureId, Piece, Scenario, SideId};
use crate::engine::view::Scene;
use crate::session::{Command, Group, Readiness};

/// One line of the roster. Squads come first, so that each has the number on its counters.
#[derive(Clone, Debug)]
pub(super) struct RosterEntry {
    pub group: Group,
    /// The scenario's first figure in it.
    pub first: FigureId,
    pub left: Readiness,
    /// The attack that was shown to follow its last move this phase.
    pub promised: Option<Command>,
}

/// Adds the side's groups that are not listed yet, with its allies' structures and civilians, or for
/// nobody's side, everyone's. Those that an event spawns join once they have come.
pub(super) fn enrol(
    entries: &mut Vec<RosterEntry>,
    scenario: &Scenario,
    side: Option<SideId>,
    scene: &Scene,
) {
    if !entries.is_empty() && scenario.script.is_none() {
        return;
    }
    for (first, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
        let group = group_of(scenario, first);
        let is_a_charge =
            |side| scenario.are_friends(side, muster.side) && !scenario.kind(muster.kind).fights();
        if side.is_none_or(|side| side == muster.side || is_a_charge(side))
            && scene.counts(scenario, first)
            && !entries.iter().rev().any(|entry| entry.group == group)
        {
            entries.push(RosterEntry { group, first, left: Readiness::default(), promised: None });
        }
    }
    entries.sort_by_key(|entry| {
        (
            !matches!(entry.group, Group::Squad(_)),
            !scenario.kind(scenario.muster(entry.first).kind).fights(),
        )
    });
}

/// The group of one of the scenario's own figures, or of any figure's origin.
pub(super) fn group_of(scenario: &Scenario, origin: FigureId) -> Group {
    let muster = scenario.muster(origin);
    muster.squad.map(Group::Squad).or(muster.herd.map(Group::Herd)).unwrap_or(Group::Figure(origin))
}

impl RosterEntry {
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
