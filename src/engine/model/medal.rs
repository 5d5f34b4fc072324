use serde::{Deserialize, Serialize};

use super::validate::is_plain;
use super::{FigureId, ObjectiveId, Scenario, SideId, Turn};

/// A prize for winning a battle in a certain way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medal {
    /// The author's name for it, which no other medal of the scenario has.
    pub title: String,
    /// All that it needs besides the win.
    pub feats: Vec<Feat>,
}

/// One condition of a medal. A list of figures is in order, and covers their pieces too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Feat {
    /// None of the side's figures dies or runs off.
    NoLoss,
    /// The battle ends in this turn at the latest.
    ByTurn(Turn),
    /// None of the side's figures attacks.
    NoShot,
    /// At least `count` of these enemies, or of any if there are none, die in this way.
    Kill { figures: Vec<FigureId>, count: u16, by: Option<Means> },
    /// At least this many enemies die of one explosion.
    OneBlast(u16),
    /// The side never uses the gear of this name.
    Unused(String),
    /// None of these is attacked or hurt.
    Untouched(Vec<FigureId>),
    /// None of these dies.
    Spare(Vec<FigureId>),
    /// The side does the way that begins at this place among its objectives.
    Achieve(ObjectiveId),
}

/// A way of being killed that a medal can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Means {
    /// By a creature's attack.
    Creature,
    Stampede,
    Fire,
    Trap,
    /// By dynamite, or any other gear that explodes.
    Blast,
}

impl Medal {
    /// The side that can win medals.
    pub const SIDE: SideId = SideId(0);
    /// As many as a screen has room for.
    pub const MOST: usize = 3;
    pub const MOST_FEATS: usize = 8;

    /// Whether its words are only text, and every figure that it names exists.
    fn fits(&self, scenario: &Scenario) -> bool {
        let fits = |feat: &Feat| match feat {
            Feat::Kill { figures, .. } | Feat::Untouched(figures) | Feat::Spare(figures) => {
                scenario.has_figures(figures)
            }
            Feat::Achieve(way) => scenario.has_objectives(Self::SIDE, &[*way]),
            Feat::Unused(gear) => is_plain(gear),
            Feat::NoLoss | Feat::ByTurn(_) | Feat::NoShot | Feat::OneBlast(_) => true,
        };
        is_plain(&self.title) && self.feats.len() <= Self::MOST_FEATS && self.feats.iter().all(fits)
    }
}

impl Scenario {
    pub(super) fn has_valid_medals(&self) -> bool {
        self.medals.len() <= Medal::MOST && self.medals.iter().all(|medal| medal.fits(self))
    }
}
