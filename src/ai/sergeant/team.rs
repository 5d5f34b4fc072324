//! The groups that are given orders together.

use smallvec::SmallVec;

use super::brief::Brief;
use crate::ai::arms::stride;
use crate::ai::tricks::Trick;
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Attribute, FigureId, HerdId, SquadId};
use crate::engine::view::View;

/// A team's identity: what its members have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TeamId {
    Squad(SquadId),
    Herd(HerdId),
    Lone(FigureId),
    /// All who are on a forced march.
    Marching,
}

/// What a team is told to do. The sergeant works out each figure's part in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactic {
    /// As the sergeant sees fit.
    #[default]
    Usual,
    /// Go in now, whatever the risk, and wait for nobody.
    Press,
    /// Close with this enemy and kill it, whatever the risk.
    Assault(FigureId),
    /// Attack from where it stands.
    Hold,
    /// Keep out of harm's way, and attack only where that is safe.
    Wary,
    /// Make for this place, attacking on the way.
    GoTo(Cell),
}

/// What a team does with its attacks, in a battle with fieldcraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ploy {
    /// As the sergeant sees fit.
    #[default]
    Usual,
    /// Attack whatever is there, and play no trick.
    Fight,
    HoldFire,
    Play(Trick),
}

#[derive(Clone, Debug)]
pub struct Team {
    pub id: TeamId,
    pub tactic: Tactic,
    pub ploy: Ploy,
    /// The members still to act, the next one last.
    pub members: SmallVec<[FigureId; 12]>,
}

impl Team {
    pub fn new(id: TeamId, members: &[FigureId]) -> Self {
        Self { id, tactic: Tactic::Usual, ploy: Ploy::Usual, members: members.into() }
    }

    /// The teams of those that take orders now, the first to act last.
    ///
    /// A forced march goes first. Tricks are played and shells fall before anyone closes in, and then those nearest the
    /// enemy act. A figure that must not die waits to see where its escort stands.
    pub fn muster(view: View, brief: &Brief, figures: impl Iterator<Item = FigureId>) -> Vec<Self> {
        let mut teams: Vec<Self> = Vec::new();
        for id in figures.filter(|&id| view.takes_orders(id).is_ok()) {
            let herd = view.herd(id);
            let team_id = view[id].squad.map(TeamId::Squad).or(herd.map(TeamId::Herd));
            // A trick takes a whole squad's turn, so with fieldcraft squads march as squads.
            let marches_apart = !view.scenario().has_fieldcraft();
            let marching =
                brief.marching_order(id).filter(|_| marches_apart).map(|_| TeamId::Marching);
            let team_id = marching.or(team_id).unwrap_or(TeamId::Lone(id));
            match teams.iter_mut().rfind(|team| team.id == team_id) {
                Some(team) => team.members.push(id),
                None => teams.push(Self::new(team_id, &[id])),
            }
        }
        let enemies: SmallVec<[Area; 32]> = view.enemies().map(|(_, it)| it.base()).collect();
        teams.sort_by_cached_key(|team| {
            let centre = Area::from(team.centre(view));
            let shells = team.members.iter().any(|&id| view.kind(id).shell().is_some());
            let nearest = enemies.iter().map(|&enemy| stride(centre, enemy)).min();
            let lunge = brief.arms(view[team.members[0]].kind).lunge;
            let has_ward = team.members.iter().any(|&id| brief.is_key(view, id));
            let has_gear =
                matches!(team.id, TeamId::Squad(squad) if view.gear(squad).next().is_some());
            (
                team.id == TeamId::Marching,
                has_gear,
                !has_ward,
                shells,
                nearest.map(|gap| lunge - gap),
            )
        });
        teams
    }

    /// Where the member stands who is nearest the middle of those still to act.
    pub fn centre(&self, view: View) -> Cell {
        let places = self.members.iter().map(|&id| view[id].at);
        let middle = Area::from(middle(places.clone()).unwrap_or_default());
        places.min_by_key(|&at| stride(at.into(), middle)).unwrap_or_default()
    }

    /// Puts the members in order. Passengers get in and out before their vehicle moves, heavy
    /// weapons fire before rifles, those in front make room, and the leader acts last.
    pub fn line_up(&mut self, view: View, brief: &Brief, towards: Area) {
        self.members.sort_by_cached_key(|&id| {
            let (figure, kind) = (&view[id], view.kind(id));
            let awaits_passengers = kind.seats > 0
                && view.passengers(id).next().is_none()
                && (brief.post.map(|post| post.area) == Some(towards)
                    || brief.exit == Some(towards));
            (
                brief.marching_order(id).map(std::cmp::Reverse),
                !awaits_passengers,
                figure.carrier().is_some(),
                kind.shell().is_some(),
                !brief.is_key(view, id),
                !kind.has(Attribute::Leader),
                brief.arms(figure.kind).damage as u16,
                -stride(figure.base(), towards),
                id,
            )
        });
    }
}

/// The mean of some places.
pub fn middle(places: impl Iterator<Item = Cell>) -> Option<Cell> {
    let add = |(x, y, count), at: Cell| (x + i32::from(at.x), y + i32::from(at.y), count + 1);
    let (x, y, count) = places.fold((0, 0, 0), add);
    (count > 0).then(|| Cell::new((x / count) as i16, (y / count) as i16))
}
