use super::roster::Roster;
use super::within;
use super::zone::Zones;
use crate::content::spec::ObjectiveSpec;
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile, clean_line, unknown};
use crate::engine::model::{FigureId, Muster, Objective, Scenario, SideId, same_name};

const MOST_OBJECTIVES: usize = 16;
const MOST_NAMES: usize = 100;

pub(super) fn read(
    spec: &ScenarioFile,
    side: SideId,
    roster: &Roster,
    bestiary: &Bestiary,
    zones: &Zones,
    faults: &mut Diagnostics,
) -> Vec<Objective> {
    let place = FieldPath::of("sides").item(side.index());
    let objectives = &spec.sides[side.index()].objectives;
    if objectives.len() > MOST_OBJECTIVES {
        let cause = format!("the limit is {MOST_OBJECTIVES} objectives for a side");
        faults.error(place.field("objectives"), cause);
        return Vec::new();
    }
    let mut reader = Reader { spec, side, roster, bestiary, zones, faults };
    let mut read = Vec::new();
    for (place, objective) in place.list("objectives", objectives) {
        let Some(objective) = reader.read(objective, &place) else { continue };
        if let Some(cause) = read.iter().find_map(|earlier| clash(earlier, &objective)) {
            reader.faults.error(place.field("zone"), cause);
        }
        read.push(objective);
    }
    read
}

/// A side has one count of turns held, and a figure that has arrived does not remember where, so
/// progress in one of these zones would be taken for progress in the other.
fn clash(one: &Objective, other: &Objective) -> Option<&'static str> {
    match (one, other) {
        (Objective::Hold { zone, .. }, Objective::Hold { zone: second, .. }) => {
            (zone.area != second.area).then_some("a side can be asked to hold only one zone")
        }
        (
            Objective::Reach { zone, figures, count },
            Objective::Reach { zone: second, figures: others, count: other_count },
        ) => {
            let overlap = figures.is_empty()
                || others.is_empty()
                || figures.iter().any(|id| others.binary_search(id).is_ok());
            (zone.area != second.area && overlap && (figures, count) != (others, other_count))
                .then_some("zones that one figure may reach need the same `who` and `count`")
        }
        _ => None,
    }
}

pub(super) struct Reader<'a> {
    pub spec: &'a ScenarioFile,
    pub side: SideId,
    pub roster: &'a Roster<'a>,
    pub bestiary: &'a Bestiary,
    pub zones: &'a Zones,
    pub faults: &'a mut Diagnostics,
}

/// Whose figures an objective is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whose {
    Own,
    Enemy,
    /// Its own, if it has any of that name.
    Any,
}

impl Reader<'_> {
    fn read(&mut self, objective: &ObjectiveSpec, place: &FieldPath) -> Option<Objective> {
        let mut find_zone = |name| self.faults.accept(place.field("zone"), self.zones.find(name));
        Some(match objective {
            ObjectiveSpec::Destroy { who } => {
                Objective::Destroy(self.figures(who, Whose::Enemy, place)?)
            }
            ObjectiveSpec::Protect { who } => {
                Objective::Protect(self.figures(who, Whose::Any, place)?)
            }
            ObjectiveSpec::HoldOut => Objective::HoldOut,
            ObjectiveSpec::Hold { zone, turns } => {
                let zone = find_zone(zone);
                let limits = 1..=Scenario::MOST_TURNS.0;
                let turns = within(place, "turns", Some(*turns), limits, self.faults)?;
                Objective::Hold { zone: zone?, turns }
            }
            ObjectiveSpec::Reach { zone, who, count } => {
                let zone = find_zone(zone);
                let figures =
                    if who.is_empty() { Vec::new() } else { self.figures(who, Whose::Own, place)? };
                let count = count.or(Some(figures.len().max(1) as u16));
                let count = within(place, "count", count, 1..=u16::MAX, self.faults)?;
                Objective::Reach { zone: zone?, figures, count }
            }
            ObjectiveSpec::Trophies { points } => {
                let points = within(place, "points", Some(*points), 1..=u32::MAX, self.faults)?;
                Objective::Trophies { points: Some(points) }
            }
            ObjectiveSpec::MostTrophies => Objective::Trophies { points: None },
        })
    }

    pub fn figures(
        &mut self,
        who: &[String],
        whose: Whose,
        place: &FieldPath,
    ) -> Option<Vec<FigureId>> {
        if !(1..=MOST_NAMES).contains(&who.len()) {
            let cause = format!("`who` lists 1 to {MOST_NAMES} figures, squads, sides or kinds");
            self.faults.error(place.field("who"), cause);
            return None;
        }
        let mut figures = Vec::new();
        for (place, name) in place.list("who", who) {
            if self.faults.is_full() {
                return None;
            }
            let named = self.named(&clean_line(name));
            let is_own = |id: &&FigureId| self.roster.figures[id.index()].side == self.side;
            let (own, enemy): (Vec<&FigureId>, Vec<_>) = named.iter().partition(is_own);
            match whose {
                // It may name an entry that has been reported already.
                _ if named.is_empty() && self.roster.has_gaps => {}
                _ if named.is_empty() => {
                    self.faults.error(place, unknown("figure, squad or kind", name, self.names()));
                }
                Whose::Enemy if enemy.is_empty() => {
                    self.faults.error(place, format!("`{name}` is on this side, not an enemy"));
                }
                Whose::Own if own.is_empty() => {
                    self.faults.error(place, format!("`{name}` is not on this side"));
                }
                Whose::Own | Whose::Any if !own.is_empty() => figures.extend(own),
                _ => figures.extend(enemy),
            }
        }
        figures.sort_unstable();
        figures.dedup();
        Some(figures)
    }

    /// The figure of that name, or else all those of that entry, squad, side or kind.
    fn named(&self, name: &str) -> Vec<FigureId> {
        let roster = self.roster;
        let all = |test: &dyn Fn(&Muster) -> bool| -> Vec<FigureId> {
            let ids = FigureId::first(roster.figures.len());
            ids.filter(|id| test(&roster.figures[id.index()])).collect()
        };
        let is_it = |other: &String| !other.is_empty() && same_name(other, name);
        let entries =
            roster.groups.iter().filter(|group| group.entry.name.as_ref().is_some_and(is_it));
        let squads = roster.squads.iter().filter(|squad| is_it(&squad.name));
        let side = self.spec.sides.iter().position(|side| is_it(&side.name));
        let is_present = |kind| roster.figures.iter().any(|muster| muster.kind == kind);
        let found = [
            all(&|muster| is_it(&muster.name)),
            entries.flat_map(|group| group.ids()).collect(),
            squads.flat_map(|squad| squad.members.clone()).collect(),
            all(&|muster| Some(muster.side.index()) == side),
        ];
        found.into_iter().find(|figures| !figures.is_empty()).unwrap_or_else(|| {
            let kinds = self.bestiary.matching(name, is_present);
            all(&|muster| kinds.contains(&muster.kind))
        })
    }

    fn names(&self) -> Vec<&str> {
        let roster = self.roster;
        let kinds = roster.figures.iter().map(|muster| &self.bestiary.kind(muster.kind).name);
        let names = (roster.figures.iter().map(|muster| &muster.name))
            .chain(roster.groups.iter().filter_map(|group| group.entry.name.as_ref()))
            .chain(roster.squads.iter().map(|squad| &squad.name))
            .chain(self.spec.sides.iter().map(|side| &side.name))
            .chain(kinds);
        let mut names: Vec<&str> =
            names.map(String::as_str).filter(|name| !name.is_empty()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
