//! Turns a scenario file's entries into one figure each, not yet named or placed.

use std::collections::BTreeMap;
use std::ops::Range;

use super::objective::side_named;
use super::zone::Zones;
use super::{DV, REP, checked_name, within};
use crate::content::spec::{Entry, EventSpec, SquadSpec, ThenSpec};
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile};
use crate::engine::dice::Audience;
use crate::engine::grid::Cell;
use crate::engine::model::{
    Action, Destination, FigureId, HerdId, Hp, Muster, Role, Scenario, SideId, SquadId, SquadPlan,
    Start, Turn,
};

#[derive(Default)]
pub(super) struct Roster<'a> {
    /// Every figure, with a kind id of the whole bestiary.
    pub figures: Vec<Muster>,
    pub squads: Vec<SquadPlan>,
    /// Where each squad is written.
    pub squad_specs: Vec<(FieldPath, &'a SquadSpec)>,
    pub groups: Vec<EntryFigures<'a>>,
    /// Whether an entry was left out for its faults, so that other names may be missing too.
    pub has_gaps: bool,
    /// What each `Spawn` comes to, by the places of its event and of itself.
    pub spawns: BTreeMap<(usize, usize), Vec<Action>>,
    /// In order, the figures of events that repeat.
    pub repeated: Vec<FigureId>,
    /// Each side with its allies.
    pub friends: Vec<Audience>,
}

/// The figures of one entry.
pub(super) struct EntryFigures<'a> {
    pub entry: &'a Entry,
    pub place: FieldPath,
    pub figures: Range<usize>,
}

/// What the figures of an entry take from their side and squad.
#[derive(Clone, Copy)]
struct Assignment {
    side: SideId,
    squad: Option<SquadId>,
    arrives: Turn,
    /// For figures that an event spawns, the most times that it does.
    waves: Option<u16>,
    role: Role,
}

struct Builder<'a, 'b> {
    roster: Roster<'a>,
    bestiary: &'b Bestiary,
    zones: &'b Zones,
    turns: Turn,
    faults: &'b mut Diagnostics,
}

impl<'a> Roster<'a> {
    pub(super) fn build(
        spec: &'a ScenarioFile,
        bestiary: &Bestiary,
        zones: &Zones,
        turns: Turn,
        faults: &mut Diagnostics,
    ) -> Self {
        let roster = Self { friends: super::allies::read(spec, faults), ..Self::default() };
        let mut builder = Builder { roster, bestiary, zones, turns, faults };
        let is_spawned = |id: SideId| {
            let mut actions = spec.events.iter().flat_map(|event| &event.then);
            actions.any(
                |it| matches!(it, ThenSpec::Spawn { side, .. } if side_named(spec, side) == Ok(id)),
            )
        };
        let sides = FieldPath::TOP.list("sides", &spec.sides);
        for (side, (place, spec)) in SideId::first(spec.sides.len()).zip(sides) {
            if spec.squads.is_empty() && spec.herd_entries().next().is_none() && !is_spawned(side) {
                let cause = format!("the side `{}` needs `squads` or `creatures`", spec.name);
                builder.faults.error(place.clone(), cause);
            }
            for (place, squad) in place.list("squads", &spec.squads) {
                builder.add_squad(squad, side, None, place);
            }
            for (field, role, entries) in spec.herds() {
                for (place, entry) in place.list(field, entries) {
                    let arrives = builder.arrival(entry.arrives, &place);
                    builder.add_entry(
                        entry,
                        Assignment { side, squad: None, arrives, role, waves: None },
                        place,
                    );
                }
            }
        }
        for (number, (place, event)) in FieldPath::TOP.list("events", &spec.events).enumerate() {
            builder.add_spawns(spec, number, event, &place);
        }
        builder.roster
    }

    /// The first side of this one's alliance, which holds the objectives of them all.
    pub(super) fn first_friend(&self, side: SideId) -> SideId {
        let mut sides = SideId::first(self.friends.len());
        sides.find(|&it| self.friends[side.index()].meets(it.into())).unwrap_or(side)
    }

    /// Whether the figure is of this side, or an allied one.
    pub(super) fn is_friend(&self, side: SideId, muster: &Muster) -> bool {
        self.friends[side.index()].meets(muster.side.into())
    }
}

impl EntryFigures<'_> {
    pub(super) fn ids(&self) -> impl Iterator<Item = FigureId> + use<> {
        self.figures.clone().map(|index| FigureId(index as u16))
    }
}

impl<'a> Builder<'a, '_> {
    /// Every figure that the event could ever spawn is listed now, and kept in reserve.
    fn add_spawns(
        &mut self,
        spec: &ScenarioFile,
        number: usize,
        event: &'a EventSpec,
        at: &FieldPath,
    ) {
        for (step, (place, action)) in at.list("then", &event.then).enumerate() {
            let ThenSpec::Spawn { side, squads, creatures } = action else { continue };
            let side = self.faults.accept(place.field("side"), side_named(spec, side));
            let waves = self.faults.accept(place.clone(), self.waves(event, squads, creatures));
            let (Some(side), Some(waves)) = (side, waves) else {
                self.roster.has_gaps = true;
                continue;
            };
            let mut actions = Vec::new();
            let mut note = |roster: &mut Roster, first: usize| {
                let figures: Vec<_> = FigureId::first(roster.figures.len()).skip(first).collect();
                roster.repeated.extend(figures.iter().filter(|_| waves > 1));
                actions.push(Action::Spawn { count: figures.len() as u16 / waves, figures });
            };
            let squads =
                place.list("squads", squads).map(|(place, it)| (place, Ok(it), it.arrives));
            let herds =
                place.list("creatures", creatures).map(|(at, it)| (at, Err(it), it.arrives));
            for (place, group, arrives) in squads.chain(herds) {
                if arrives.is_some() {
                    self.faults.error(place.field("arrives"), "it arrives when its event fires");
                }
                let (first, waves) = (self.roster.figures.len(), Some(waves));
                match group {
                    Ok(squad) => self.add_squad(squad, side, waves, place),
                    Err(entry) => self.add_entry(
                        entry,
                        Assignment {
                            side,
                            squad: None,
                            arrives: Turn(1),
                            waves,
                            role: Role::Creature,
                        },
                        place,
                    ),
                }
                note(&mut self.roster, first);
            }
            self.roster.spawns.insert((number, step), actions);
        }
    }

    /// How many times the event may spawn these, if there is room for them all.
    fn waves(
        &self,
        event: &EventSpec,
        squads: &[SquadSpec],
        creatures: &[Entry],
    ) -> Result<u16, String> {
        let waves = event.most_times(self.turns);
        let waves =
            waves.ok_or("an event that repeats a `Spawn` needs a limit, such as `times: 5`")?;
        let entries = squads.iter().flat_map(|squad| &squad.units).chain(creatures);
        let each = entries.fold(0_u64, |sum, entry| sum.saturating_add(entry.count().max(1)));
        let all =
            each.saturating_mul(waves.into()).saturating_add(self.roster.figures.len() as u64);
        let most = Scenario::MOST_FIGURES;
        if squads.is_empty() && creatures.is_empty() {
            Err("a `Spawn` needs `creatures` or `squads`".into())
        } else if waves > 1 && !squads.is_empty() {
            Err("a squad can be spawned only once, and this event repeats".into())
        } else if all > most as u64 {
            Err(format!(
                "with all that this may spawn there are {all} figures, and the limit is {most}"
            ))
        } else {
            Ok(waves)
        }
    }

    fn add_squad(
        &mut self,
        spec: &'a SquadSpec,
        side: SideId,
        waves: Option<u16>,
        place: FieldPath,
    ) {
        if spec.units.is_empty() {
            return self.faults.error(place.field("units"), "a squad needs at least one unit");
        }
        let squad = Some(SquadId(self.roster.squads.len() as u16));
        let assignment = Assignment {
            side,
            squad,
            arrives: self.arrival(spec.arrives, &place),
            waves,
            role: Role::Unit,
        };
        let first = self.roster.figures.len();
        for (place, entry) in place.list("units", &spec.units) {
            let misplaced = [
                ("arrives", entry.arrives.is_some(), "a unit arrives with its squad; put it there"),
                ("goal", entry.goal.is_some(), "only a creature or a civilian has a `goal`"),
                ("asleep", entry.asleep, "only a creature can be `asleep`"),
            ];
            for (field, _, cause) in misplaced.into_iter().filter(|&(_, given, _)| given) {
                self.faults.error(place.field(field), cause);
            }
            self.add_entry(entry, assignment, place);
        }
        self.roster.squads.push(SquadPlan {
            name: checked_name(&spec.name, place.field("name"), self.faults),
            side,
            members: FigureId::first(self.roster.figures.len()).skip(first).collect(),
        });
        self.roster.squad_specs.push((place, spec));
    }

    fn add_entry(&mut self, entry: &'a Entry, assignment: Assignment, place: FieldPath) {
        let Assignment { side, squad, arrives, waves, role } = assignment;
        let faults = &mut *self.faults;
        if faults.is_full() {
            return;
        }
        let goal = entry.goal.as_ref();
        let goal = goal.and_then(|name| faults.accept(place.field("goal"), self.zones.find(name)));
        if entry.hurry && entry.goal.is_none() {
            faults.error(place.field("hurry"), "`hurry` needs a `goal` to hurry to");
        }
        let hp = within(&place, "hp", entry.hp, Hp(1)..=Hp(u16::MAX), faults);
        let wounds = entry.wounds.filter(|&wounds| Some(wounds) < hp);
        if wounds != entry.wounds {
            faults.error(place.field("wounds"), "`wounds` needs an `hp` that is greater");
        }
        let dv = within(&place, "dv", entry.dv, DV, faults);
        let rep = within(&place, "rep", entry.rep, REP, faults);
        if entry.count() == 0 {
            faults.error(place.field("count"), "`count` is at least 1");
        }
        let kind = match role {
            Role::Creature => self.bestiary.find_or_bystander(&entry.kind, role),
            _ => self.bestiary.find(&entry.kind, role),
        };
        let kind = faults.accept(place.field("kind"), kind);
        let Some(kind) = kind.filter(|_| entry.count() > 0) else {
            self.roster.has_gaps = true;
            return;
        };
        if hp.is_some() && self.bestiary.kind(kind).hit_points.is_none() {
            let cause = format!("`{}` has no hit points: it falls to one hit", entry.kind);
            faults.error(place.field("hp"), cause);
        }
        if entry.asleep && squad.is_none() && !self.bestiary.kind(kind).is_creature() {
            faults.error(place.field("asleep"), "only a creature can be `asleep`");
        }
        if goal.is_some() && self.bestiary.kind(kind).is_structure() {
            faults.error(place.field("goal"), "a structure cannot move, so it has no `goal`");
        }
        let muster = Muster {
            name: String::new(),
            title: String::new(),
            kind,
            side,
            squad,
            herd: squad.is_none().then_some(HerdId(self.roster.groups.len() as u16)),
            start: Start::At(Cell::default()),
            facing: entry.facing.unwrap_or_default(),
            arrives,
            hp,
            dv,
            rep,
            wounds,
            goal: goal.map(|zone| Destination { zone, hurry: entry.hurry }),
            asleep: entry.asleep,
            in_reserve: waves.is_some(),
        };
        let first = self.roster.figures.len();
        let count = entry.count() as usize * usize::from(waves.unwrap_or(1));
        self.roster.figures.extend(std::iter::repeat_n(muster, count));
        self.roster.groups.push(EntryFigures {
            entry,
            place,
            figures: first..self.roster.figures.len(),
        });
    }

    fn arrival(&mut self, turn: Option<Turn>, place: &FieldPath) -> Turn {
        within(place, "arrives", turn, Turn(1)..=self.turns, self.faults).unwrap_or(Turn(1))
    }
}
