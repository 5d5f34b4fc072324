//! Checks one objective, and finds the figures that a `who` names.

use super::roster::Roster;
use super::within;
use super::zone::Zones;
use crate::content::spec::ObjectiveSpec;
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile, clean_line, unknown};
use crate::engine::model::{FigureId, Muster, Objective, Scenario, SideId, same_name};

const MOST_NAMES: usize = 100;

pub(super) fn side_named(spec: &ScenarioFile, name: &str) -> Result<SideId, String> {
    let names = || spec.sides.iter().map(|side| &side.name);
    let found = names().position(|side| same_name(&clean_line(side), &clean_line(name)));
    found.map(|place| SideId(place as u8)).ok_or_else(|| unknown("side", name, names()))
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
    OwnFirst,
    /// Every one of that name, on any side.
    Anyone,
}

impl Reader<'_> {
    /// A `count` as it is written, unless a campaign's force has too few figures for it.
    pub fn no_more_than(&self, present: usize, count: u16) -> u16 {
        if self.spec.has_borrowed_force { count.min(present.max(1) as u16) } else { count }
    }

    /// One that has no parts. `stays` is the default for a `Reach`.
    pub fn objective(
        &mut self,
        objective: &ObjectiveSpec,
        stays: bool,
        place: &FieldPath,
    ) -> Option<Objective> {
        let mut find_zone = |name| self.faults.accept(place.field("zone"), self.zones.find(name));
        Some(match objective {
            ObjectiveSpec::Destroy { who } => {
                Objective::Destroy(self.all_of(who, Whose::Enemy, place)?)
            }
            ObjectiveSpec::Protect { who } => {
                Objective::Protect(self.all_of(who, Whose::OwnFirst, place)?)
            }
            ObjectiveSpec::HoldOut => Objective::HoldOut,
            ObjectiveSpec::Hold { zone, turns } => {
                let zone = find_zone(zone);
                let limits = 1..=Scenario::MOST_TURNS.0;
                let turns = within(place, "turns", Some(*turns), limits, self.faults)?;
                Objective::Hold { zone: zone?, turns }
            }
            ObjectiveSpec::Reach { zone, who, count, stay } => {
                let zone = find_zone(zone);
                let figures = match count {
                    _ if who.is_empty() => Vec::new(),
                    Some(_) => self.figures(who, Whose::Own, place)?,
                    None => self.all_of(who, Whose::Own, place)?,
                };
                let own = self.roster.figures.iter().filter(|it| it.side == self.side).count();
                let present = if who.is_empty() { own } else { figures.len() };
                let count = count.map(|count| self.no_more_than(present, count));
                let count = count.or(Some(figures.len().max(1) as u16));
                let count = within(place, "count", count, 1..=u16::MAX, self.faults)?;
                Objective::Reach { zone: zone?, figures, count, stay: stay.unwrap_or(stays) }
            }
            ObjectiveSpec::Trophies { points } => {
                let points = within(place, "points", Some(*points), 1..=u32::MAX, self.faults)?;
                Objective::Trophies { points: Some(points) }
            }
            ObjectiveSpec::MostTrophies => Objective::Trophies { points: None },
            ObjectiveSpec::All(_) | ObjectiveSpec::InOrder(_) => return None,
        })
    }

    pub fn figures(
        &mut self,
        who: &[String],
        whose: Whose,
        place: &FieldPath,
    ) -> Option<Vec<FigureId>> {
        self.gather(who, whose, place, |_| false)
    }

    /// As [`Self::figures`], for when every one is needed. Those of a repeating event may never all
    /// come, so a name covers them only if it covers nobody else.
    pub fn all_of(
        &mut self,
        who: &[String],
        whose: Whose,
        place: &FieldPath,
    ) -> Option<Vec<FigureId>> {
        let roster = self.roster;
        self.gather(who, whose, place, |id| roster.repeated.binary_search(id).is_ok())
    }

    fn gather(
        &mut self,
        who: &[String],
        whose: Whose,
        place: &FieldPath,
        is_doubtful: impl Fn(&FigureId) -> bool,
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
            let mut named = self.named(&clean_line(name));
            if !named.iter().all(&is_doubtful) {
                named.retain(|id| !is_doubtful(id));
            }
            let is_own =
                |id: &&FigureId| self.roster.is_friend(self.side, &self.roster.figures[id.index()]);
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
                Whose::Anyone => figures.extend(&named),
                Whose::Own | Whose::OwnFirst if !own.is_empty() => figures.extend(own),
                _ => figures.extend(enemy),
            }
        }
        figures.sort_unstable();
        figures.dedup();
        Some(figures)
    }

    /// The figure of that name, or else all those of that entry, squad, side or kind.
    pub fn named(&self, name: &str) -> Vec<FigureId> {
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
