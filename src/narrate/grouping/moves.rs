//! The words for a shared move: its verb, its way, and the enemy that it is about.

use super::{Deed, SharedDeed};
use crate::engine::grid::{Area, Cell, Direction, Inches, Mobility};
use crate::engine::model::{Delivery, Gait, Objective, Piece, Size, Stance};
use crate::engine::rules::civilians::is_menacing;
use crate::narrate::grammar::agreeing;
use crate::narrate::voice::Voice;
use crate::narrate::{Line, Span, direction, say};

/// Only from an enemy this near does a squad fall back.
const THREAT: Inches = Inches(16);
const SCATTERED: &str = " in different directions";

impl SharedDeed {
    /// Of a move: `charges at Able`, `prowl towards Baker`, `falls back` or `runs west`.
    /// The sentence has `named` this enemy already.
    pub fn way_in_brief(&self, voice: Voice, is_one: bool, named: Option<&Span>) -> Line {
        let (Deed::Moves(gait, stance), Some(first)) = (self.deed, self.pieces.first()) else {
            return Line::default();
        };
        let (one, many) = self.way_of_moving(voice, gait, stance);
        let verb = if is_one { one } else { many };
        let closes = self.closes_on_the_enemy(voice).filter(|_| gait == Gait::Chosen);
        let has_an_errand = stance == Stance::Scavenging
            || stance == Stance::Calm && voice.scenario.muster(first.origin).goal.is_some();
        let goal = self.nearest_enemy.clone().filter(|_| closes == Some(true) && !has_an_errand);
        let is_named = goal.as_ref() == named;
        match (one, goal) {
            ("charges", Some(_)) if is_named => voice.news(first.side, true, verb),
            ("charges", None) => voice.news(first.side, true, verb),
            ("moves", _) if self.way() == SCATTERED => say![agreeing("shifts position", is_one)],
            ("follows", _) if self.way() == SCATTERED => say![verb],
            ("charges", Some(goal)) => voice.news(first.side, true, say![verb, " at ", goal]),
            ("advances", Some(goal)) => say![verb, " on ", goal],
            ("retreats" | "flees", _) | (_, None) => say![verb, self.way().replace(" roughly", "")],
            (_, Some(_)) if is_named => say![verb, " closer"],
            (_, Some(goal)) => say![verb, " towards ", goal],
        }
    }

    pub(super) fn way_of_moving(
        &self,
        voice: Voice,
        gait: Gait,
        stance: Stance,
    ) -> (&'static str, &'static str) {
        let kind = voice.scenario.kind(self.pieces[0].kind);
        let closes = self.closes_on_the_enemy(voice);
        let (least, most) = self.distances();
        // The stance of a creature under orders is that of its last turn, and may not fit this one.
        let backs_away = closes == Some(false);
        match (gait, stance) {
            (Gait::Forced, _) if kind.is_creature() => ("backs off", "back off"),
            (Gait::Forced, _) => ("runs", "run"),
            (Gait::Stampede, _) => ("stampedes", "stampede"),
            (_, Stance::Approaching) if !kind.fights() => ("follows", "follow"),
            _ if !kind.fights() => ("runs", "run"),
            _ if !kind.is_creature() => match closes {
                Some(true) => ("advances", "advance"),
                Some(false) if self.gives_ground(voice) => ("falls back", "fall back"),
                _ => ("moves", "move"),
            },
            (_, Stance::Charging) if !backs_away => ("charges", "charge"),
            (_, Stance::Hiding) if most <= kind.pace => ("slinks", "slink"),
            (_, Stance::Approaching) if most <= kind.pace && !backs_away => ("creeps", "creep"),
            (_, Stance::Scavenging) if voice.scenario.has_fieldcraft() => {
                ("follows its nose", "follow their noses")
            }
            (_, Stance::BackingOff) => ("backs off", "back off"),
            (_, Stance::Retreating) => ("retreats", "retreat"),
            (_, Stance::Fleeing) if kind.is_feeder() => ("flees", "stampede"),
            (_, Stance::Fleeing) => ("flees", "flee"),
            _ if least > kind.pace => ("rushes", "rush"),
            _ if most > kind.pace => ("moves", "move"),
            // What has no legs neither prowls nor ambles.
            _ if kind.attacks.iter().any(|it| it.delivery == Delivery::Envelop) => {
                ("rolls", "roll")
            }
            _ if kind.mobility() == Mobility::Flying => ("flies", "fly"),
            _ if kind.size == Size::Huge && kind.is_feeder() => ("lumbers", "lumber"),
            _ if kind.is_feeder() => ("ambles", "amble"),
            _ => ("prowls", "prowl"),
        }
    }

    /// Whether a move away from the enemy is a retreat: one that means harm is near, and they are
    /// not making for a zone of their own.
    fn gives_ground(&self, voice: Voice) -> bool {
        let (Voice { scenario, scene, .. }, side) = (voice, self.pieces[0].side);
        let threatens = |it: &Piece| {
            !scenario.are_friends(side, it.side)
                && is_menacing(scenario.kind(it.kind), it.stance)
                && self.legs().any(|(from, _)| from.is_within(THREAT, it.base()))
        };
        let mut zones = scene.objectives(scenario, side).pursued().filter_map(Objective::zone);
        let nears = |zone: Area| {
            self.legs().all(|(from, to)| to.gap_squared(zone) < from.gap_squared(zone))
        };
        scene.standing().any(threatens) && !zones.any(|zone| nears(zone.area))
    }

    /// Whether they all go towards the nearest enemy, or all away. Nothing if they differ, if the
    /// move is mostly sideways, or if no enemy is in sight.
    fn closes_on_the_enemy(&self, voice: Voice) -> Option<bool> {
        let side = self.pieces[0].side;
        let is_enemy = |it: &Piece| {
            !voice.scenario.are_friends(side, it.side) && is_heeded(voice, &self.pieces[0], it)
        };
        let nearest = |to: Area| voice.scene.nearest(to, is_enemy).map(Piece::base);
        let (start, end) = self.legs().next()?;
        let [one, other] = [nearest(start)?, nearest(end)?];
        let range = |base: Area| base.distance(one).min(base.distance(other)).0;
        let mut each = self.legs().map(|(from, to)| {
            let (before, after) = (range(from), range(to));
            (2 * before.abs_diff(after) >= from.distance(to).0).then_some(after < before)
        });
        let first = each.next()?;
        first.filter(|_| each.all(|other| other == first))
    }

    /// Where each base began and ended.
    fn legs(&self) -> impl Iterator<Item = (Area, Area)> + Clone {
        let ends = self.pieces.iter().zip(&self.cells);
        ends.map(|(piece, &end)| (piece.base(), Area::base(end, piece.size)))
    }

    /// The shortest and the longest of their moves.
    fn distances(&self) -> (Inches, Inches) {
        let all = self.legs().map(|(from, to)| Area::from(from.from).distance(to.from.into()));
        (all.clone().min().unwrap_or_default(), all.max().unwrap_or_default())
    }

    /// ` east`, or ` in different directions`: only what is true of them all.
    fn way(&self) -> String {
        let vectors = self.legs().map(|(from, to)| from.vector_to(to));
        let sum = vectors.clone().fold((0, 0), |(x, y), (dx, dy)| (x + dx, y + dy));
        let ways = vectors.filter_map(Direction::nearest);
        let all_go = |ways_meant: &[Direction]| ways.clone().all(|way| ways_meant.contains(&way));
        match Direction::nearest(sum) {
            Some(way) if all_go(&[way]) => format!(" {}", direction(way)),
            Some(way) if all_go(&way.fan()[..3]) => format!(" roughly {}", direction(way)),
            _ if all_go(&[]) => String::new(),
            _ => SCATTERED.to_owned(),
        }
    }

    /// ` 6" east to 12,4`, or ` up to 6" in different directions`.
    pub(super) fn journey(&self) -> Line {
        let (least, most) = self.distances();
        let end = if let [at] = self.cells[..] { Some(format!(" to {at}")) } else { None };
        say![if least < most { " up to " } else { " " }, most, self.way(), end]
    }
}

/// The enemy's squad or creature that is nearest to where a figure has moved, unless that is in doubt.
pub(super) fn nearest_enemy(voice: Voice, piece: Piece, at: Cell) -> Option<Span> {
    // A creature may be after prey of its own side.
    let is_prey = |it: &Piece| {
        piece.squad.is_none()
            && it.kind != piece.kind
            && !voice.scenario.kind(it.kind).is_structure()
    };
    let is_enemy = |it: &&Piece| !voice.scenario.are_friends(piece.side, it.side);
    let matters = |it: &Piece| (is_enemy(&it) || is_prey(it)) && is_heeded(voice, &piece, it);
    let base = Area::base(at, piece.size);
    // A charge that ends as near to two parties may be meant for either.
    let is_in_doubt = |one: &Piece| {
        let party = |it: &Piece| it.squad.ok_or(it.id);
        let other = voice.scene.nearest(base, |it| party(it) != party(one) && matters(it));
        other.is_some_and(|it| {
            base.distance(it.base()) <= base.distance(one.base()).max(Inches::CONTACT)
        })
    };
    (voice.scene.nearest(base, matters))
        .filter(is_enemy)
        .filter(|it| piece.stance != Stance::Charging || !is_in_doubt(it))
        .filter(|_| voice.scenario.kind(piece.kind).fights())
        .map(|it| voice.party(it.id))
}

/// Whether a move could be about the other: not if it sleeps, or to a squad is harmless wildlife.
fn is_heeded(Voice { scenario, .. }: Voice, mover: &Piece, other: &Piece) -> bool {
    let is_a_bystander = mover.squad.is_some()
        && scenario.is_wildlife(other.side)
        && !is_menacing(scenario.kind(other.kind), other.stance);
    other.stance != Stance::Asleep && !is_a_bystander
}
