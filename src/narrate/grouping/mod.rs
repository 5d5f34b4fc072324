//! What several figures do alike, told in one line: moving, appearing, climbing aboard.

mod moves;

use itertools::Itertools;

use super::voice::Voice;
use super::{Line, Span, counted, direction, noise, say};
use crate::engine::grid::{Area, Cell, Direction, Inches, Terrain};
use crate::engine::model::{
    Effect, Event, FigureId, Gait, HerdId, KindId, Phase, Piece, Role, SideId, SquadId, Stance,
    Status,
};
use crate::engine::view::Viewer;

/// More noises than this are counted, and not placed.
const MOST_NOISES: usize = 3;
/// A group is said to be near a cell only if all of it is this near.
const NEAR: Inches = Inches(6);

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Moves(Gait, Stance),
    Appears,
    Vanishes,
    Arrives,
    IsPlaced,
    Boards(FigureId),
    GetsOut(FigureId),
    Leaves {
        arrived: bool,
    },
    Feeds,
    /// A civilian begins to follow a squad.
    IsFound,
    Watches(Direction),
    IsHeard,
    CatchesFire,
    /// Ground that is no longer what it was.
    Falls(Terrain),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Actors {
    Squad(SquadId),
    Herd(HerdId),
    Alone(FigureId),
    /// All of a side's creatures of one kind.
    Kin(SideId, KindId),
    Unseen,
}

impl Actors {
    /// As the story groups them: it makes one pack of creatures that act alike.
    pub fn broadly(piece: &Piece) -> Self {
        piece.squad.map_or(Self::Kin(piece.side, piece.kind), Self::Squad)
    }

    fn of(voice: Voice, piece: &Piece) -> Self {
        let herd = voice.scenario.muster(piece.origin).herd.map(Self::Herd);
        piece.squad.map(Self::Squad).or(herd).unwrap_or(Self::Alone(piece.id))
    }
}

/// One deed, and all those of a squad or a herd who have done it.
pub(super) struct SharedDeed {
    deed: Deed,
    pub group: Actors,
    /// As they were before the deed.
    pub pieces: Vec<Piece>,
    /// Where each ended up, or was heard.
    cells: Vec<Cell>,
    /// The squad or creature that was nearest to where each of them moved to, if that is one enemy.
    nearest_enemy: Option<Span>,
}

impl SharedDeed {
    pub fn of(voice: Voice, event: Event) -> Option<Self> {
        let known = |who| voice.scene.piece(who).copied();
        let is_own = |piece: &Piece| voice.viewer != Viewer::Umpire && voice.is_ours(piece.side);
        let (deed, piece, at) = match event {
            Event::Heard { at } if voice.scene.outcome.is_none() => {
                return Some(Self::of_nobody(Deed::IsHeard, vec![at]));
            }
            Event::Ignited { area } => {
                return Some(Self::of_nobody(Deed::CatchesFire, area.cells().collect()));
            }
            Event::Changed { area, to } => {
                let was = |at| voice.scene.terrain(voice.scenario, at);
                let broken = area.cells().map(was).find(|it| it.broken() == Some(to))?;
                return Some(Self::of_nobody(Deed::Falls(broken), area.cells().collect()));
            }
            Event::TookStance { who, stance: Stance::Approaching } => {
                let is_civilian =
                    |it: &Piece| voice.scenario.kind(it.kind).role() == Role::Civilian;
                (Deed::IsFound, known(who).filter(is_civilian)?, None)
            }
            Event::Moved { who, path, gait } => {
                let piece = known(who)?;
                (Deed::Moves(gait, piece.stance), piece, Some(path.end()))
            }
            Event::Appeared(piece) if piece.status == Status::Active => {
                let is_new_part = piece.part > 0 && voice.scene.piece(piece.origin).is_some();
                let was_lost = voice.scene.traces.iter().any(|trace| trace.id == piece.id);
                if is_own(&piece) || is_new_part && !was_lost {
                    return None;
                }
                (Deed::Appears, piece, None)
            }
            Event::Vanished { who } => {
                (Deed::Vanishes, known(who).filter(|piece| piece.status == Status::Active)?, None)
            }
            Event::Arrived { who } => (Deed::Arrives, known(who)?, None),
            Event::Placed { who, at } => (Deed::IsPlaced, known(who)?, Some(at)),
            Event::Boarded { who, vehicle } => (Deed::Boards(vehicle), known(who)?, None),
            Event::GotOut { who, at } => {
                let piece = known(who)?;
                let Status::Aboard(vehicle) = piece.status else { return None };
                known(vehicle).filter(|vehicle| vehicle.status == Status::Active)?;
                (Deed::GetsOut(vehicle), piece, Some(at))
            }
            Event::Left { who, arrived } => (Deed::Leaves { arrived }, known(who)?, None),
            Event::TookStance { who, stance: Stance::Feeding } => {
                (Deed::Feeds, known(who).filter(|piece| has_food(voice, piece))?, None)
            }
            Event::OnWatch { who, direction } => (Deed::Watches(direction), known(who)?, None),
            _ => return None,
        };
        let group = Actors::of(voice, &piece);
        let nearest_enemy = at.and_then(|at| moves::nearest_enemy(voice, piece, at));
        let (pieces, cells) = (vec![piece], vec![at.unwrap_or(piece.at)]);
        Some(Self { deed, group, pieces, cells, nearest_enemy })
    }

    fn of_nobody(deed: Deed, cells: Vec<Cell>) -> Self {
        Self { deed, group: Actors::Unseen, pieces: Vec::new(), cells, nearest_enemy: None }
    }

    pub const fn is_a_move(&self) -> bool {
        matches!(self.deed, Deed::Moves(..))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.deed, self.group) == (other.deed, other.group)
    }

    /// A creature must come into sight before the line on which it moves, and move before it feeds.
    pub fn must_close_before(&self, later: &Self) -> bool {
        self.group == later.group
            && matches!(
                (self.deed, later.deed),
                (Deed::Moves(..), Deed::Appears) | (Deed::Feeds, Deed::Appears | Deed::Moves(..))
            )
    }

    /// It is the last that is seen of them, so its line comes after all else that they did.
    pub const fn is_an_exit(&self) -> bool {
        matches!(self.deed, Deed::Leaves { .. } | Deed::Vanishes)
    }

    pub fn is_an_appearance(&self) -> bool {
        self.deed == Deed::Appears
    }

    pub fn absorb(&mut self, other: Self) {
        self.nearest_enemy.take_if(|it| Some(&*it) != other.nearest_enemy.as_ref());
        match self.place_of(&other) {
            Some(place) => self.cells[place] = other.cells[0],
            None => {
                self.pieces.extend(other.pieces);
                self.cells.extend(other.cells);
            }
        }
    }

    /// Drops what the later deed makes stale: a creature that flickers out of sight and back as a
    /// squad walks by was never lost.
    pub fn amend(&mut self, later: &Self) {
        let is_stale = matches!(
            (self.deed, later.deed),
            (Deed::Vanishes, Deed::Appears)
                | (Deed::Appears, Deed::Arrives)
                | (Deed::Moves(..), Deed::Boards(_))
        );
        if is_stale && let Some(place) = self.place_of(later) {
            self.pieces.remove(place);
            self.cells.remove(place);
        }
    }

    fn place_of(&self, single: &Self) -> Option<usize> {
        let id = single.pieces.first()?.id;
        self.pieces.iter().position(|piece| piece.id == id)
    }

    /// With its cells and its inches.
    pub fn sentence(&self, voice: Voice) -> Option<Line> {
        let &at = self.cells.first()?;
        let is_near = |&cell: &Cell| Area::from(cell).is_within(NEAR, at.into());
        let near = match self.cells.len() {
            1 => format!("at {at}"),
            _ if self.cells.iter().all(is_near) => format!("near {at}"),
            _ => format!("at {at} and elsewhere"),
        };
        match self.deed {
            Deed::IsHeard => Some(self.noises(voice)),
            Deed::CatchesFire => {
                let cells = counted(self.cells.len(), "cell");
                Some(say![Span::quiet(format!("Fire spreads to {cells} {near}."))])
            }
            Deed::Falls(was) => Some(say![fall(was, self.cells.len()), format!(" {near}.")]),
            _ => self.told(voice, self.subject(voice), &format!(" {near}")),
        }
    }

    /// With names in place of cells and inches.
    pub fn in_brief(&self, voice: Voice) -> Option<Line> {
        let &at = self.cells.first()?;
        let subject = || match self.group {
            Actors::Squad(squad) if self.pieces.len() > 2 && self.is_a_move() => {
                (say![voice.squad(squad)], voice.is_one(squad))
            }
            Actors::Squad(_) => self.subject(voice),
            _ => (voice.herd(&self.pieces), self.pieces.len() == 1),
        };
        match self.deed {
            Deed::IsHeard if self.cells.len() > 1 => Some(say!["Things stir out of sight."]),
            Deed::IsHeard => Some(say!["Something stirs", whereabouts(voice, at), "."]),
            Deed::CatchesFire => Some(say![Span::quiet("The fire spreads.")]),
            Deed::Falls(was) => Some(say![fall(was, self.cells.len()), "."]),
            Deed::Moves(..) => {
                let (subject, is_one) = subject();
                Some(say![subject, " ", self.way_in_brief(voice, is_one, None), "."])
            }
            Deed::Appears => {
                let places = self.cells.iter().map(|&at| whereabouts(voice, at)).unique();
                let places = places.collect_vec();
                let told = if places.len() > 2 { String::new() } else { places.join(" and") };
                self.told(voice, subject(), &told)
            }
            _ => self.told(voice, subject(), ""),
        }
    }

    /// `near` says where, after a space.
    fn told(&self, voice: Voice, (subject, is_one): (Line, bool), near: &str) -> Option<Line> {
        let verb = |one: &'static str, many: &'static str| if is_one { one } else { many };
        let rest = match self.deed {
            Deed::Moves(gait, stance) => {
                let (one, many) = self.way_of_moving(voice, gait, stance);
                say![verb(one, many), self.journey()]
            }
            Deed::Appears => say![verb("comes", "come"), " into sight", near],
            Deed::Vanishes => {
                say![Span::quiet(format!("{} lost to sight{near}", verb("is", "are")))]
            }
            Deed::Arrives => say![verb("arrives", "arrive"), near],
            Deed::IsPlaced if matches!(voice.scene.phase, Phase::Deployment(_)) => {
                say![verb("takes", "take"), " position", near]
            }
            Deed::IsPlaced => say![verb("scrambles", "scramble"), " clear"],
            Deed::Boards(vehicle) => say![verb("boards ", "board "), voice.name(vehicle)],
            Deed::GetsOut(vehicle) => say![verb("gets", "get"), " out of ", voice.name(vehicle)],
            Deed::Leaves { arrived: true } => {
                voice.news(self.pieces[0].side, true, verb("gets through", "get through"))
            }
            Deed::Leaves { arrived: false } => {
                voice.news(self.pieces[0].side, false, verb("leaves the table", "leave the table"))
            }
            Deed::IsHeard | Deed::CatchesFire | Deed::Falls(_) => return None,
            Deed::IsFound => voice.news(self.pieces[0].side, true, verb("is found", "are found")),
            Deed::Feeds => say![verb("settles", "settle"), " down to feed"],
            Deed::Watches(way) => say![verb("watches", "watch"), " to the ", direction(way)],
        };
        Some(say![subject, " ", rest, "."])
    }

    /// Who did it, and whether that takes a singular verb.
    fn subject(&self, voice: Voice) -> (Line, bool) {
        let Actors::Squad(squad) = self.group else {
            return (voice.several(&self.pieces), self.pieces.len() == 1);
        };
        let took_part = |id| self.pieces.iter().any(|doer| doer.id == id);
        let is_about_riding = matches!(self.deed, Deed::Boards(_) | Deed::GetsOut(_));
        let is_left_out = |piece: &Piece| {
            piece.squad == Some(squad)
                && piece.is_in_play()
                && !took_part(piece.id)
                && !matches!(piece.status, Status::Aboard(vehicle) if took_part(vehicle))
                && !(is_about_riding && voice.scenario.kind(piece.kind).is_vehicle())
        };
        match self.pieces.len() {
            count @ (1 | 2) => (voice.several(&self.pieces), count == 1),
            _ if !voice.scene.pieces.iter().any(is_left_out) => {
                (say![voice.squad(squad)], voice.is_one(squad))
            }
            count => (say![format!("{count} of "), voice.squad(squad)], false),
        }
    }

    fn noises(&self, voice: Voice) -> Line {
        let (map, ground) = (&voice.scenario.map, |at| voice.scene.terrain(voice.scenario, at));
        let text = match self.cells[..] {
            [at] if map.contains(at) => format!("{} stirs at {at}.", noise(ground(at))),
            [at, ..] if self.cells.len() > MOST_NOISES => {
                format!("Things stir in {} places, one of them {at}.", self.cells.len())
            }
            _ => format!("Things stir at {}.", super::listed(&self.cells)),
        };
        say![text]
    }
}

/// What is said of so many cells of fence or building coming down.
const fn fall(was: Terrain, cells: usize) -> &'static str {
    match (was, cells) {
        (Terrain::Fence, _) => "The fence is torn down",
        (_, ..=6) => "A building falls in",
        _ => "Buildings come crashing down",
    }
}

/// Whether a carcass or a piece of meat lies against the creature.
fn has_food(voice: Voice, eater: &Piece) -> bool {
    let meat = voice.scene.things.iter().filter(|it| matches!(it.effect, Effect::Meat { .. }));
    let carcasses = voice.scene.pieces.iter().filter(|it| it.carcass).map(Piece::base);
    meat.map(|it| it.at.into()).chain(carcasses).any(|food| eater.base().touches(food))
}

/// ` to the north-east of Able`: from the nearest of the viewer's own.
fn whereabouts(voice: Voice, at: Cell) -> String {
    beside(voice, at, voice.scene.standing().filter(|it| voice.viewer == it.side.into()))
}

/// The same, from the nearest of these.
pub(super) fn beside<'p>(voice: Voice, at: Cell, marks: impl Iterator<Item = &'p Piece>) -> String {
    let from = marks.min_by_key(|it| it.base().gap_squared(at.into()));
    let way = from.and_then(|it| Some((it.base().bearing(at.into())?, voice.party(it.id).text)));
    way.map(|(way, from)| format!(" to the {} of {from}", direction(way))).unwrap_or_default()
}
