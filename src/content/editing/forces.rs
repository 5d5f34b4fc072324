//! Changes to a scenario file's squads and creatures.

use crate::content::resolve::squad_names;
use crate::content::spec::{Entry, SideSpec, SquadSpec};
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::grid::Cell;
use crate::engine::model::{Attribute, Kind, Role, SideId, same_name};

/// Figures that are placed and moved together, by their places in the scenario file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupRef {
    Squad { side: SideId, squad: usize },
    Herd { side: SideId, entry: usize },
}

/// The entry that a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryRef {
    pub group: GroupRef,
    /// Its place among the group's entries.
    pub entry: usize,
}

impl GroupRef {
    pub(crate) const fn side(self) -> SideId {
        let (Self::Squad { side, .. } | Self::Herd { side, .. }) = self;
        side
    }
}

impl ScenarioFile {
    /// In the order of the scenario's figures.
    pub fn groups(&self) -> impl Iterator<Item = GroupRef> {
        SideId::first(self.sides.len()).zip(&self.sides).flat_map(|(side, spec)| {
            let squads = (0..spec.squads.len()).map(move |squad| GroupRef::Squad { side, squad });
            squads.chain(
                (0..spec.herd_entries().count()).map(move |entry| GroupRef::Herd { side, entry }),
            )
        })
    }

    pub(crate) fn squad(&self, group: GroupRef) -> Option<&SquadSpec> {
        let GroupRef::Squad { side, squad } = group else { return None };
        self.sides.get(side.index())?.squads.get(squad)
    }

    pub(crate) fn squad_mut(&mut self, group: GroupRef) -> Option<&mut SquadSpec> {
        let GroupRef::Squad { side, squad } = group else { return None };
        self.sides.get_mut(side.index())?.squads.get_mut(squad)
    }

    /// A squad's units, or a herd's one entry.
    pub(crate) fn entries(&self, group: GroupRef) -> &[Entry] {
        let entries = self.sides.get(group.side().index()).and_then(|side| match group {
            GroupRef::Squad { squad, .. } => side.squads.get(squad).map(|squad| &squad.units[..]),
            GroupRef::Herd { entry, .. } => {
                side.herd_entries().nth(entry).map(std::slice::from_ref)
            }
        });
        entries.unwrap_or_default()
    }

    pub(crate) fn entries_mut(&mut self, group: GroupRef) -> &mut [Entry] {
        let entries = self.sides.get_mut(group.side().index()).and_then(|side| match group {
            GroupRef::Squad { squad, .. } => side.squads.get_mut(squad).map(|it| &mut it.units[..]),
            GroupRef::Herd { entry, .. } => {
                side.herds_mut().into_iter().flatten().nth(entry).map(std::slice::from_mut)
            }
        });
        entries.unwrap_or_default()
    }

    /// The cell that the group gathers round.
    pub(crate) fn anchor(&self, group: GroupRef) -> Option<Cell> {
        self.squad(group)
            .and_then(|squad| squad.at)
            .or_else(|| self.entries(group).iter().find_map(|entry| entry.at))
    }

    /// Adds one figure: to the group that it is put `on` if it can join that, or else as a new
    /// group at `at`. A new squad of foot soldiers gets a leader.
    pub fn add_figure(&mut self, kind: &Kind, at: Cell, on: Option<GroupRef>) {
        let bestiary = Bestiary::of(self, &mut Diagnostics::default());
        let is_like =
            |entry: &Entry| bestiary.called(&entry.kind).is_some_and(|it| it.name == kind.name);
        let one = Entry::new(&kind.name, 1);
        if kind.role() != Role::Unit {
            match (on.map(|group| self.entries_mut(group)), kind.role()) {
                (Some([herd]), _) if is_like(herd) => herd.recount(1),
                (_, Role::Structure) => self.side_for(Role::Structure).structures.push(one.at(at)),
                (_, Role::Civilian) => self.side_for(Role::Civilian).civilians.push(one.at(at)),
                _ => self.side_for(Role::Creature).creatures.push(one.at(at)),
            }
        } else if let Some(squad) = on.and_then(|group| self.squad_mut(group)) {
            match squad.units.iter_mut().find(|entry| is_like(entry) && entry.name.is_none()) {
                Some(entry) => entry.recount(1),
                None => squad.units.push(one),
            }
        } else {
            let needs_leader = kind.bulk > 0 && !kind.has(Attribute::Leader);
            let units = if needs_leader { vec![Entry::new("leader", 1), one] } else { vec![one] };
            let squad = SquadSpec::new(&self.free_squad_name(), at, units);
            self.side_for(Role::Unit).squads.push(squad);
        }
    }

    /// The first side that has such figures, or else one that has none of the other sort.
    fn side_for(&mut self, role: Role) -> &mut SideSpec {
        let creatures = role == Role::Creature;
        let has = |side: &SideSpec, creatures: bool| {
            if creatures { !side.creatures.is_empty() } else { !side.squads.is_empty() }
        };
        let mut free = (0..self.sides.len()).filter(|&side| !has(&self.sides[side], !creatures));
        let free = if creatures { free.next_back() } else { free.next() };
        let side =
            self.sides.iter().position(|side| has(side, creatures)).or(free).unwrap_or_else(|| {
                self.sides.push(SideSpec::new(if creatures { "Monsters" } else { "Army" }));
                self.sides.len() - 1
            });
        &mut self.sides[side]
    }

    fn free_squad_name(&self) -> String {
        let squads = || self.sides.iter().flat_map(|side| &side.squads);
        let is_free = |name: &String| squads().all(|squad| !same_name(&squad.name, name));
        squad_names().find(is_free).unwrap_or_default()
    }

    /// Takes away one figure, and with the last of them its entry and its group.
    pub(crate) fn remove_figure(&mut self, EntryRef { group, entry }: EntryRef) {
        let Some(listed) = self.entries_mut(group).get_mut(entry) else { return };
        if listed.count() > 1 {
            listed.recount(-1);
        } else if let Some(squad) = self.squad_mut(group).filter(|squad| squad.units.len() > 1) {
            squad.units.remove(entry);
        } else {
            self.transfer(group, None);
        }
    }

    /// Hands a group to another side, or with none takes it off the table. Returns its new place.
    pub fn transfer(&mut self, group: GroupRef, to: Option<SideId>) -> Option<GroupRef> {
        let from = self.sides.get_mut(group.side().index())?;
        match group {
            GroupRef::Squad { squad, .. } => {
                let moved = (squad < from.squads.len()).then(|| from.squads.remove(squad))?;
                let squads = &mut self.sides.get_mut(to?.index())?.squads;
                squads.push(moved);
                Some(GroupRef::Squad { side: to?, squad: squads.len() - 1 })
            }
            GroupRef::Herd { entry, .. } => {
                let places = |side: &SideSpec| {
                    let lists =
                        side.herds().map(|(.., entries)| entries.len()).into_iter().enumerate();
                    lists.flat_map(|(list, length)| (0..length).map(move |place| (list, place)))
                };
                let (list, place) = places(from).nth(entry)?;
                let moved = from.herds_mut()[list].remove(place);
                let side = self.sides.get_mut(to?.index())?;
                side.herds_mut()[list].push(moved);
                Some(GroupRef::Herd {
                    side: to?,
                    entry: places(side).filter(|it| it.0 <= list).count() - 1,
                })
            }
        }
    }

    /// Moves the group's anchor to `to`, and any figures with places of their own by as much.
    pub fn move_group(&mut self, group: GroupRef, to: Cell) {
        let Some(from) = self.anchor(group) else { return };
        let shift =
            |at: &mut Option<Cell>| *at = at.map(|at| at.offset(to.x - from.x, to.y - from.y));
        self.entries_mut(group).iter_mut().for_each(|entry| shift(&mut entry.at));
        if let Some(squad) = self.squad_mut(group) {
            shift(&mut squad.at);
        }
    }
}

impl Entry {
    /// Changes the count, which never goes below one.
    pub(crate) fn recount(&mut self, by: i64) {
        self.count = Some(self.count().saturating_add_signed(by)).filter(|&count| count > 1);
    }
}
