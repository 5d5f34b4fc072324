use serde::{Deserialize, Serialize};

use crate::engine::model::{FigureId, HerdId, SquadId, same_name};
use crate::engine::view::View;

/// Those to whom one command is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    Squad(SquadId),
    Herd(HerdId),
    Figure(FigureId),
    /// All of the viewer's creatures.
    Creatures,
}

impl Group {
    /// The squad or herd that a known figure belongs to, or else the figure alone.
    pub fn of(view: View, id: FigureId) -> Self {
        let herd = view.herd(id);
        view[id].squad.map(Self::Squad).or(herd.map(Self::Herd)).unwrap_or(Self::Figure(id))
    }

    /// The viewer's squads and herds that have anyone in play, in the scenario's order.
    pub fn all(view: View) -> Vec<Self> {
        let mut groups = Vec::new();
        for group in view.own().map(|(id, _)| Self::of(view, id)) {
            if !groups.iter().rev().any(|&listed| listed == group) {
                groups.push(group);
            }
        }
        groups
    }

    /// A known figure, or else a known squad.
    pub fn named(view: View, name: &str) -> Option<Self> {
        let is_named = |&squad: &SquadId| same_name(&view.scenario().squad(squad).name, name);
        let squad = || view.squads().find(is_named).map(Self::Squad);
        view.figure_named(name).map(Self::Figure).or_else(squad)
    }

    /// Its known members that are on the table or riding. A lone figure is listed whatever its
    /// state, so that the rules can say what is wrong with it.
    pub fn members(self, view: View) -> Vec<FigureId> {
        let in_play = view.figures().filter(|(_, figure)| figure.is_in_play());
        match self {
            Self::Figure(id) => vec![id],
            Self::Squad(squad) => in_play
                .filter(|(_, figure)| figure.squad == Some(squad))
                .map(|(id, _)| id)
                .collect(),
            Self::Herd(herd) => {
                in_play.filter(|&(id, _)| view.herd(id) == Some(herd)).map(|(id, _)| id).collect()
            }
            Self::Creatures => {
                view.own().map(|(id, _)| id).filter(|&id| view.kind(id).is_creature()).collect()
            }
        }
    }

    pub const fn is_one_figure(self) -> bool {
        matches!(self, Self::Figure(_))
    }
}

impl From<SquadId> for Group {
    fn from(squad: SquadId) -> Self {
        Self::Squad(squad)
    }
}

impl From<FigureId> for Group {
    fn from(id: FigureId) -> Self {
        Self::Figure(id)
    }
}
