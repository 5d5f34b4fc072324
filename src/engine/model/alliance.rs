//! Which sides are friends. A side with no allies is an alliance of one.

use super::{Battle, Figure, Outcome, Scenario, SideId};
use crate::engine::dice::Audience;

impl Scenario {
    /// The side and its allies.
    #[inline]
    pub fn friends(&self, side: SideId) -> Audience {
        self.side(side).allies | side.into()
    }

    /// Who is told the side's secrets: the side, its allies and the umpire.
    pub fn confidants(&self, side: SideId) -> Audience {
        Audience::UMPIRE | self.friends(side)
    }

    /// Whether they are one side, or allied.
    #[inline]
    pub fn are_friends(&self, one: SideId, other: SideId) -> bool {
        one == other || self.side(one).allies.meets(other.into())
    }

    /// The side and its allies, in order.
    pub fn alliance(&self, side: SideId) -> impl Iterator<Item = SideId> + Clone + use<> {
        let friends = self.friends(side);
        self.side_ids().filter(move |&other| friends.meets(other.into()))
    }

    /// The first side of each alliance, which stands for the rest.
    pub fn alliances(&self) -> impl Iterator<Item = SideId> + Clone {
        self.side_ids().filter(|&side| self.alliance(side).next() == Some(side))
    }

    /// Whether the side or an ally has squads.
    pub fn has_an_army(&self, side: SideId) -> bool {
        self.squads.iter().any(|squad| self.are_friends(side, squad.side))
    }

    /// Whether the side is the winner, or an ally of it.
    pub fn has_won(&self, side: SideId, outcome: Outcome) -> bool {
        outcome.winner.is_some_and(|winner| self.are_friends(side, winner))
    }

    pub fn has_lost(&self, side: SideId, outcome: Outcome) -> bool {
        outcome.winner.is_some_and(|winner| !self.are_friends(side, winner))
    }

    /// Whether each side's allies exist, and have just the same friends.
    pub(super) fn has_valid_alliances(&self) -> bool {
        self.side_ids().all(|side| {
            let members = self.alliance(side).fold(Audience::NOBODY, |all, it| all | it.into());
            members == self.friends(side)
                && self.alliance(side).all(|it| self.friends(it) == members)
        })
    }
}

impl Battle {
    #[inline]
    pub fn are_enemies(&self, one: &Figure, other: &Figure) -> bool {
        !self.scenario.are_friends(one.side, other.side)
    }

    /// Whether `other` is an enemy that a creature would notice: any but a structure.
    #[inline]
    pub fn is_live_enemy(&self, of: &Figure, other: &Figure) -> bool {
        self.are_enemies(of, other) && !self.scenario.kind(other.kind).is_structure()
    }
}
