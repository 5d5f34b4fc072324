//! Turns a draft's entries into one figure each, not yet named or placed.

use std::ops::Range;

use super::zone::Zones;
use super::{DV, REP, checked_name, within};
use crate::content::bestiary::Role;
use crate::content::spec::{Entry, SquadSpec};
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile};
use crate::engine::grid::Cell;
use crate::engine::model::{
    Destination, FigureId, HerdId, Hp, Muster, SideId, SquadId, SquadPlan, Start, Turn,
};

#[derive(Default)]
pub(super) struct Roll<'a> {
    /// Their kinds are those of the whole bestiary.
    pub figures: Vec<Muster>,
    pub squads: Vec<SquadPlan>,
    /// Where each squad is written.
    pub squad_drafts: Vec<(FieldPath, &'a SquadSpec)>,
    pub groups: Vec<Group<'a>>,
    /// Whether an entry was left out for its flaws, so that other names may be missing too.
    pub has_gaps: bool,
}

/// The figures of one entry.
pub(super) struct Group<'a> {
    pub entry: &'a Entry,
    pub place: FieldPath,
    pub figures: Range<usize>,
}

/// What the figures of an entry take from their side and squad.
#[derive(Clone, Copy)]
struct Posting {
    side: SideId,
    squad: Option<SquadId>,
    arrives: Turn,
}

struct Caller<'a, 'b> {
    roll: Roll<'a>,
    bestiary: &'b Bestiary,
    zones: &'b Zones,
    turns: Turn,
    flaws: &'b mut Diagnostics,
}

impl<'a> Roll<'a> {
    pub(super) fn call(
        draft: &'a ScenarioFile,
        bestiary: &Bestiary,
        zones: &Zones,
        turns: Turn,
        flaws: &mut Diagnostics,
    ) -> Self {
        let mut caller = Caller { roll: Self::default(), bestiary, zones, turns, flaws };
        let sides = FieldPath::TOP.list("sides", &draft.sides);
        for (side, (place, draft)) in SideId::first(draft.sides.len()).zip(sides) {
            if draft.squads.is_empty() && draft.creatures.is_empty() {
                let cause = format!("the side `{}` needs `squads` or `creatures`", draft.name);
                caller.flaws.error(place.clone(), cause);
            }
            for (place, squad) in place.list("squads", &draft.squads) {
                caller.call_squad(squad, side, place);
            }
            for (place, entry) in place.list("creatures", &draft.creatures) {
                let arrives = caller.arrival(entry.arrives, &place);
                caller.call_entry(entry, Posting { side, squad: None, arrives }, place);
            }
        }
        caller.roll
    }
}

impl Group<'_> {
    pub(super) fn ids(&self) -> impl Iterator<Item = FigureId> + use<> {
        self.figures.clone().map(|index| FigureId(index as u16))
    }
}

impl<'a> Caller<'a, '_> {
    fn call_squad(&mut self, draft: &'a SquadSpec, side: SideId, place: FieldPath) {
        if draft.units.is_empty() {
            return self.flaws.error(place.field("units"), "a squad needs at least one unit");
        }
        let squad = Some(SquadId(self.roll.squads.len() as u16));
        let posting = Posting { side, squad, arrives: self.arrival(draft.arrives, &place) };
        let first = self.roll.figures.len();
        for (place, entry) in place.list("units", &draft.units) {
            let misplaced = [
                ("arrives", entry.arrives.is_some(), "a unit arrives with its squad; put it there"),
                ("goal", entry.goal.is_some(), "only a creature has a `goal`"),
            ];
            for (field, _, cause) in misplaced.into_iter().filter(|&(_, given, _)| given) {
                self.flaws.error(place.field(field), cause);
            }
            self.call_entry(entry, posting, place);
        }
        self.roll.squads.push(SquadPlan {
            name: checked_name(&draft.name, place.field("name"), self.flaws),
            side,
            members: FigureId::first(self.roll.figures.len()).skip(first).collect(),
        });
        self.roll.squad_drafts.push((place, draft));
    }

    fn call_entry(&mut self, entry: &'a Entry, posting: Posting, place: FieldPath) {
        let Posting { side, squad, arrives } = posting;
        let flaws = &mut *self.flaws;
        if flaws.is_full() {
            return;
        }
        let goal = entry.goal.as_ref();
        let goal = goal.and_then(|name| flaws.accept(place.field("goal"), self.zones.find(name)));
        if entry.hurry && entry.goal.is_none() {
            flaws.error(place.field("hurry"), "`hurry` needs a `goal` to hurry to");
        }
        let hp = within(&place, "hp", entry.hp, Hp(1)..=Hp(u16::MAX), flaws);
        let wounds = entry.wounds.filter(|&wounds| Some(wounds) < hp);
        if wounds != entry.wounds {
            flaws.error(place.field("wounds"), "`wounds` needs an `hp` that is greater");
        }
        let dv = within(&place, "dv", entry.dv, DV, flaws);
        let rep = within(&place, "rep", entry.rep, REP, flaws);
        if entry.count() == 0 {
            flaws.error(place.field("count"), "`count` is at least 1");
        }
        let role = if squad.is_some() { Role::Unit } else { Role::Creature };
        let kind = flaws.accept(place.field("kind"), self.bestiary.find(&entry.kind, role));
        let Some(kind) = kind.filter(|_| entry.count() > 0) else {
            self.roll.has_gaps = true;
            return;
        };
        if hp.is_some() && self.bestiary.kind(kind).hit_points.is_none() {
            let cause = format!("`{}` has no hit points: it falls to one hit", entry.kind);
            flaws.error(place.field("hp"), cause);
        }
        let muster = Muster {
            name: String::new(),
            title: String::new(),
            kind,
            side,
            squad,
            herd: squad.is_none().then_some(HerdId(self.roll.groups.len() as u16)),
            start: Start::At(Cell::default()),
            facing: entry.facing.unwrap_or_default(),
            arrives,
            hp,
            dv,
            rep,
            wounds,
            goal: goal.map(|zone| Destination { zone, hurry: entry.hurry }),
        };
        let first = self.roll.figures.len();
        self.roll.figures.extend(std::iter::repeat_n(muster, entry.count() as usize));
        self.roll.groups.push(Group { entry, place, figures: first..self.roll.figures.len() });
    }

    fn arrival(&mut self, turn: Option<Turn>, place: &FieldPath) -> Turn {
        within(place, "arrives", turn, Turn(1)..=self.turns, self.flaws).unwrap_or(Turn(1))
    }
}
