//! Lays a side's objectives out in one list, with the terms that tie them together.

use super::objective::Reader;
use crate::content::FieldPath;
use crate::content::spec::ObjectiveSpec;
use crate::engine::model::{Objective, ObjectiveId, Purpose, SideId, Stage, Terms};

/// The entries of a side's `objectives`.
const MOST_LISTED: usize = 16;
/// With their parts, and with those of medals and events.
const MOST_IN_ALL: usize = 100;

/// All that a side and its allies may be asked.
#[derive(Default)]
pub(super) struct Agenda {
    pub objectives: Vec<Objective>,
    pub terms: Vec<Terms>,
    /// Where each is written.
    pub places: Vec<FieldPath>,
    /// Whether any was written inside another.
    pub has_compounds: bool,
}

/// What an objective takes from those round it.
#[derive(Clone)]
struct Setting {
    terms: Terms,
    is_a_part: bool,
    /// Another comes after it.
    is_followed: bool,
    /// The event that adds it also drops others, so it need not fit with them.
    replaces: bool,
}

impl Agenda {
    /// The objectives that the reader's side and its allies begin with, if it is the first of them.
    pub fn read(reader: &mut Reader) -> Self {
        let (mut agenda, spec, roster, own) =
            (Self::default(), reader.spec, reader.roster, reader.side);
        let mut of_allies: Vec<&ObjectiveSpec> = Vec::new();
        for side in SideId::first(spec.sides.len()).filter(|&it| roster.first_friend(it) == own) {
            let place = FieldPath::of("sides").item(side.index());
            let objectives = &spec.sides[side.index()].objectives;
            if objectives.len() > MOST_LISTED {
                let cause = format!("the limit is {MOST_LISTED} objectives for a side");
                reader.faults.error(place.field("objectives"), cause);
                continue;
            }
            for (place, spec) in place.list("objectives", objectives) {
                if !of_allies.contains(&spec) {
                    agenda.add(reader, spec, &place, agenda.setting(Purpose::Victory, Stage::Open));
                }
            }
            of_allies.extend(objectives);
        }
        agenda
    }

    /// Adds a medal's objective, and returns its way.
    pub fn add_optional(
        &mut self,
        reader: &mut Reader,
        spec: &ObjectiveSpec,
        at: &FieldPath,
    ) -> ObjectiveId {
        let setting = self.setting(Purpose::Medal, Stage::Open);
        self.has_compounds = true;
        self.add(reader, spec, at, setting.clone());
        setting.terms.way
    }

    /// Adds the `objective` of an event's action, and returns the places of its parts.
    pub fn add_later(
        &mut self,
        reader: &mut Reader,
        spec: &ObjectiveSpec,
        action: &FieldPath,
        replaces: bool,
    ) -> Vec<ObjectiveId> {
        let setting = Setting { replaces, ..self.setting(Purpose::Victory, Stage::Hidden) };
        self.add(reader, spec, &action.field("objective"), setting)
    }

    /// Adds one that stands alone, if there is room.
    pub fn push(&mut self, objective: Objective, purpose: Purpose, place: FieldPath) {
        if self.objectives.len() < MOST_IN_ALL && !self.objectives.contains(&objective) {
            self.terms.push(self.setting(purpose, Stage::Open).terms);
            self.objectives.push(objective);
            self.places.push(place);
        }
    }

    fn ids(&self) -> impl Iterator<Item = ObjectiveId> + use<> {
        ObjectiveId::first(self.objectives.len())
    }

    fn setting(&self, purpose: Purpose, start: Stage) -> Setting {
        let terms = Terms {
            purpose,
            way: ObjectiveId(self.objectives.len() as u8),
            after: Vec::new(),
            start,
        };
        Setting { terms, is_a_part: false, is_followed: false, replaces: false }
    }

    /// Returns the places of its parts.
    fn add(
        &mut self,
        reader: &mut Reader,
        spec: &ObjectiveSpec,
        place: &FieldPath,
        mut setting: Setting,
    ) -> Vec<ObjectiveId> {
        let first = self.objectives.len();
        if let ObjectiveSpec::All(parts) | ObjectiveSpec::InOrder(parts) = spec {
            let (is_ordered, is_followed) =
                (matches!(spec, ObjectiveSpec::InOrder(_)), setting.is_followed);
            (self.has_compounds, setting.is_a_part) = (true, true);
            if parts.is_empty() {
                reader.faults.error(place.clone(), "this needs at least one objective");
            }
            let is_a_step = |part: &ObjectiveSpec| !matches!(part, ObjectiveSpec::Protect { .. });
            for (number, part) in parts.iter().enumerate().take(MOST_IN_ALL + 1) {
                setting.is_followed =
                    is_followed || is_ordered && parts[number + 1..].iter().any(is_a_step);
                let added = self.add(reader, part, &place.item(0).item(number), setting.clone());
                let is_a_step = |&it: &ObjectiveId| {
                    !matches!(self.objectives[it.index()], Objective::Protect(_))
                };
                setting
                    .terms
                    .after
                    .extend(added.into_iter().filter(is_a_step).filter(|_| is_ordered));
            }
        } else if self.objectives.len() == MOST_IN_ALL {
            let cause =
                format!("the limit is {MOST_IN_ALL} objectives for a side, with their parts");
            reader.faults.error(place.clone(), cause);
        } else if let Some(objective) = reader.objective(
            spec,
            setting.is_followed || setting.terms.purpose == Purpose::Medal,
            place,
        ) {
            if let Some(cause) = misfit(&objective, &setting) {
                reader.faults.error(place.clone(), cause);
            } else if let Some(cause) = self.clash(&objective, &setting) {
                reader.faults.error(place.field("zone"), cause);
            }
            if setting.terms.start == Stage::Open && !setting.terms.after.is_empty() {
                setting.terms.start = Stage::Later;
            }
            self.objectives.push(objective);
            self.terms.push(setting.terms);
            self.places.push(place.clone());
        }
        self.ids().skip(first).collect()
    }

    /// A side has one count of turns held, and a figure that has arrived does not remember where, so
    /// progress in one of two zones could be taken for progress in the other.
    fn clash(&self, new: &Objective, setting: &Setting) -> Option<&'static str> {
        let mut earlier = self.ids().zip(self.objectives.iter().zip(&self.terms));
        earlier.find_map(|(place, (old, terms))| match (old, new) {
            _ if setting.replaces
                && terms.purpose == Purpose::Victory
                && terms.way != setting.terms.way =>
            {
                None
            }
            _ if old.zone()?.area == new.zone()?.area => None,
            (Objective::Hold { .. }, Objective::Hold { .. }) => {
                (!setting.terms.after.contains(&place))
                    .then_some("a side can be asked to hold only one zone at a time")
            }
            (
                Objective::Reach { figures, count, stay: false, .. },
                Objective::Reach { figures: others, count: other_count, stay: false, .. },
            ) if figures.is_empty()
                || others.is_empty()
                || figures.iter().any(|id| others.binary_search(id).is_ok()) =>
            {
                match terms.way == setting.terms.way {
                    true => Some("a figure can leave by only one zone: write `stay: true`"),
                    false => ((figures, count) != (others, other_count)).then_some(
                        "zones that one figure may reach need the same `who` and `count`",
                    ),
                }
            }
            _ => None,
        })
    }

    /// For each part of the `objective` at this place, where the list has its like.
    fn find(
        &self,
        reader: &mut Reader,
        spec: &ObjectiveSpec,
        place: &FieldPath,
    ) -> Option<Vec<Vec<ObjectiveId>>> {
        let (mut wanted, place, errors) =
            (Self::default(), place.field("objective"), reader.faults.errors());
        wanted.add(reader, spec, &place, wanted.setting(Purpose::Victory, Stage::Open));
        let places_of = |wanted: &Objective| -> Vec<ObjectiveId> {
            let all = self.ids().zip(self.objectives.iter().zip(&self.terms));
            let like = all
                .filter(|(_, (it, terms))| terms.purpose != Purpose::Notice && is_like(it, wanted));
            like.map(|(place, _)| place).collect()
        };
        let found: Vec<_> = wanted.objectives.iter().map(places_of).collect();
        if reader.faults.errors() == errors && found.iter().any(Vec::is_empty) {
            let side = &reader.spec.sides[reader.side.index()].name;
            reader.faults.error(place, format!("`{side}` is never given this objective"));
        }
        (reader.faults.errors() == errors).then_some(found)
    }

    /// The places of the objective that an event waits for.
    pub fn tasks(
        &self,
        reader: &mut Reader,
        spec: &ObjectiveSpec,
        at: &FieldPath,
    ) -> Option<Vec<ObjectiveId>> {
        let places: Vec<ObjectiveId> =
            self.find(reader, spec, at)?.iter().map(|like| like[0]).collect();
        let parts = places.iter().map(|&place| &self.objectives[place.index()]);
        let tasks =
            parts.filter(|it| !matches!(it, Objective::Protect(_))).map(Objective::is_a_task);
        let cause = "this event can never fire: that objective is achieved only as the battle ends";
        let places = tasks.min().filter(|&all| all).map(|_| places.clone());
        reader.faults.accept(at.field("objective"), places.ok_or(cause))
    }

    /// The places of the objective that an event drops, or else of all that victory turns on.
    pub fn to_drop(
        &self,
        reader: &mut Reader,
        spec: Option<&ObjectiveSpec>,
        at: &FieldPath,
    ) -> Option<Vec<ObjectiveId>> {
        let mut places = match spec {
            Some(spec) => self.find(reader, spec, at)?.concat(),
            None => self.ids().collect(),
        };
        places.retain(|&place| self.terms[place.index()].purpose == Purpose::Victory);
        Some(places)
    }
}

/// The same, but for whether figures stay, which may have been left to its default.
fn is_like(one: &Objective, other: &Objective) -> bool {
    match (one, other) {
        (
            Objective::Reach { zone, figures, count, .. },
            Objective::Reach { zone: second, figures: others, count: other_count, .. },
        ) => (zone, figures, count) == (second, others, other_count),
        _ => one == other,
    }
}

/// Why the objective makes no sense where it is written.
fn misfit(objective: &Objective, setting: &Setting) -> Option<&'static str> {
    match objective {
        _ if setting.terms.purpose == Purpose::Medal && !objective.is_a_task() => {
            Some("a medal can ask for `Destroy`, `Reach`, `Hold` or `Trophies`; see also `Spare`")
        }
        Objective::HoldOut if setting.is_followed => {
            Some("nothing can come after `HoldOut`: add the next objective in a `Turn` event")
        }
        Objective::Trophies { points: None } if setting.is_a_part => {
            Some("`MostTrophies` cannot be part of another objective")
        }
        _ => None,
    }
}
