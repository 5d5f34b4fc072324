//! The great beasts that get away, and come back.

use super::aftermath::{GREAT_POINTS, figure_named};
use super::{Beast, COMPANY, Event, Umpire, Valley};
use crate::campaign::{Name, PLAYER};
use crate::content::Bestiary;
use crate::engine::model::{Battle, FigureId, Hp, Kind, Size, Span, Status};

/// The battles that a great beast stays away for.
const BATTLES_AWAY: u16 = 2;

impl Valley {
    /// Follows up any beast that came back, and names the greatest new one that got away.
    /// One that the expedition `gave_up` to is not shaken off. Gives the figures that have names.
    pub(super) fn track_beasts(
        &mut self,
        battle: &Battle,
        gave_up: bool,
        umpire: &mut Umpire,
    ) -> Vec<(FigureId, Name)> {
        let place = self.place().name.clone();
        let due = if gave_up { 0 } else { self.battles + BATTLES_AWAY };
        let (is_last, mut named) = (self.goes_no_further(), Vec::new());
        for index in 0..self.beasts.len() {
            let beast = &mut self.beasts[index];
            let Some(id) = figure_named(battle, &beast.name) else { continue };
            let (name, kind) = (beast.name.clone(), beast.kind.clone());
            named.push((id, name.clone()));
            if let Some(left) = hp_left(battle, id) {
                (beast.hp, beast.due) = (scarred(left, beast.hp), due);
                if !is_last {
                    umpire.note(Event::GotAway { name, kind, hp: beast.hp, is_new: false });
                }
                continue;
            }
            beast.slain_at = Some(place.clone());
            let by = battle[id].felled_by.map(|by| battle.scenario().muster(battle[by].origin));
            let by = by.map(|muster| muster.title.as_str().into());
            umpire.note(Event::Avenged { name, by });
        }

        let is_new = |id: FigureId| named.iter().all(|&(known, _)| known != id);
        let known = self.book.bestiary();
        let escaped = (battle.figures())
            .filter(|&(id, figure)| figure.part == 0 && is_new(id) && is_great(battle, id, &known))
            .filter(|(_, it)| it.status != Status::Waiting || gave_up && !it.is_in_reserve())
            .filter_map(|(id, figure)| Some((id, hp_left(battle, id)?, figure.body?.full_hp)));
        let greatest = escaped.max_by_key(|&(id, left, _)| (battle.kind(id).points, left));
        if let Some((id, left, full_hp)) = greatest.filter(|_| !is_last) {
            let (kind, full_hp) = (Name::from(battle.kind(id).name.as_str()), full_hp.max(left));
            let health = (scarred(left, full_hp), full_hp);
            named.push((id, self.name_beast(kind, health, due, umpire)));
        }
        named
    }

    fn name_beast(
        &mut self,
        kind: Name,
        (hp, full_hp): (Hp, Hp),
        due: u16,
        umpire: &mut Umpire,
    ) -> Name {
        let name = self.unused_name(&COMPANY.beasts, "beast");
        umpire.note(Event::GotAway { name: name.clone(), kind: kind.clone(), hp, is_new: true });
        let met_at = self.place().name.clone();
        let (victims, slain_at) = Default::default();
        self.beasts.push(Beast {
            name: name.clone(),
            kind,
            hp,
            full_hp,
            met_at,
            victims,
            due,
            slain_at,
        });
        name
    }

    /// Puts the largest of a kind on the expedition's trail.
    pub(super) fn rouse(&mut self, kind: &Name, umpire: &mut Umpire) {
        let known = self.book.bestiary();
        if let Some((kind, Span(_, hp))) =
            known.called(kind).and_then(|it| Some((it, it.hit_points?)))
        {
            self.name_beast(
                kind.name.as_str().into(),
                (hp, hp),
                self.battles + BATTLES_AWAY,
                umpire,
            );
        }
    }

    pub(super) fn maim(&mut self, umpire: &mut Umpire) {
        let at_large = self.beasts.iter_mut().filter(|beast| beast.slain_at.is_none());
        if let Some(beast) = at_large.max_by_key(|beast| beast.hp) {
            beast.hp = Hp(beast.hp.0.div_ceil(2));
            umpire.note(Event::Maimed { name: beast.name.clone(), hp: beast.hp });
        }
    }
}

/// Whether a figure can earn a name: it is of a huge or dangerous kind that the whole campaign
/// knows, and hunts or has killed.
fn is_great(battle: &Battle, id: FigureId, known: &Bestiary) -> bool {
    let kind: &Kind = battle.kind(id);
    let has_killed = battle.figures().any(|(_, it)| it.side == PLAYER && it.felled_by == Some(id));
    battle[id].side != PLAYER
        && known.named(&kind.name).is_some_and(Kind::is_creature)
        && (kind.size == Size::Huge || kind.points >= GREAT_POINTS)
        && (kind.is_ferocious() || has_killed)
}

/// Its hit points, with those of any pieces that split from it; nothing if it is dead.
fn hp_left(battle: &Battle, id: FigureId) -> Option<Hp> {
    let pieces = battle.figures().filter(|(_, it)| it.origin == id && it.status != Status::Dead);
    let left =
        pieces.filter_map(|(_, it)| it.hp()).fold(0, |sum: u16, hp| sum.saturating_add(hp.0));
    (left > 0).then_some(Hp(left))
}

/// The hit points that a beast comes back with: it heals a third of what it lost.
fn scarred(left: Hp, before: Hp) -> Hp {
    Hp(left.0 + before.0.saturating_sub(left.0) / 3)
}
