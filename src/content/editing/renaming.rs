//! Carries a change of name to every place in a scenario file that mentions it.

use crate::content::ScenarioFile;
use crate::content::spec::{
    ConditionSpec, Entry, FeatSpec, GearEntry, ObjectiveSpec, SquadSpec, ThenSpec, WhenSpec,
};
use crate::engine::model::same_name;

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Side,
    Squad,
    /// An entry of creatures or civilians.
    Herd,
    /// An entry that is a zone as well.
    Structure,
    Kind,
    Gear,
}

impl ScenarioFile {
    /// Whether two things of this sort have the name, so that nothing could tell which is meant.
    pub fn is_shared(&self, sort: Named, name: &str) -> bool {
        let names: Vec<_> = match sort {
            Named::Side => self.sides.iter().map(|it| &it.name).collect(),
            Named::Squad | Named::Herd | Named::Structure => {
                let squads = self.sides.iter().flat_map(|it| &it.squads).map(|it| &it.name);
                let entries = self.sides.iter().flat_map(|side| side.entries());
                squads.chain(entries.flat_map(|it| &it.name)).collect()
            }
            Named::Kind => {
                self.unit_kinds.iter().chain(&self.creature_kinds).map(|it| &it.name).collect()
            }
            Named::Gear => self.gear_kinds.iter().map(|it| &it.name).collect(),
        };
        names.iter().filter(|it| same_name(it, name)).count() > 1
    }

    /// After something has been renamed. A name that was empty, or now is, is left alone.
    pub fn follow_rename(&mut self, sort: Named, old: &str, new: &str) {
        if old == new || old.is_empty() || new.is_empty() {
            return;
        }
        let it = Renaming { sort, old, new };
        for side in &mut self.sides {
            side.allies.iter_mut().for_each(|name| it.of(Named::Side, name));
            side.objectives.iter_mut().for_each(|objective| it.objective(objective));
            side.deploy.iter_mut().for_each(|zone| it.zone(zone));
            it.squads(&mut side.squads);
            side.herds_mut().into_iter().for_each(|entries| it.entries(entries));
        }
        for event in &mut self.events {
            event.to.iter_mut().for_each(|name| it.of(Named::Side, name));
            it.when(&mut event.when);
            event.conditions.iter_mut().for_each(|condition| it.condition(condition));
            event.then.iter_mut().for_each(|action| it.action(action));
        }
        self.medals.iter_mut().flat_map(|medal| &mut medal.feats).for_each(|feat| it.feat(feat));
        for loadout in &mut self.loadouts {
            for change in &mut loadout.squads {
                it.of(Named::Squad, &mut change.name);
                change.gear.iter_mut().for_each(|gear| it.gear(gear));
                change.units.iter_mut().for_each(|units| it.entries(units));
                it.entries(&mut change.extra_units);
            }
            it.entries(&mut loadout.creatures);
            let replaced = loadout.creatures.iter_mut().flat_map(|entry| &mut entry.name);
            replaced.for_each(|name| it.of(Named::Herd, name));
        }
        let kinds = self.unit_kinds.iter_mut().chain(&mut self.creature_kinds);
        let bases = kinds.filter(|kind| kind.name != new);
        let bases = bases.flat_map(|kind| kind.like.iter_mut().chain(&mut kind.leaves));
        bases.for_each(|name| it.of(Named::Kind, name));
        let gear = self.gear_kinds.iter_mut().filter(|gear| gear.name != new);
        gear.flat_map(|gear| &mut gear.like).for_each(|name| it.of(Named::Gear, name));
    }
}

#[derive(Clone, Copy)]
struct Renaming<'a> {
    sort: Named,
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    fn of(self, sort: Named, name: &mut String) {
        if sort == self.sort && same_name(name, self.old) {
            *name = self.new.into();
        }
    }

    fn zone(self, name: &mut String) {
        self.of(Named::Structure, name);
    }

    /// A `who` can name anything but gear.
    fn who(self, names: &mut [String]) {
        if self.sort != Named::Gear {
            names.iter_mut().for_each(|name| self.of(self.sort, name));
        }
    }

    fn side(self, side: &mut Option<String>) {
        side.iter_mut().for_each(|name| self.of(Named::Side, name));
    }

    fn gear(self, gear: &mut [GearEntry]) {
        gear.iter_mut().for_each(|entry| self.of(Named::Gear, &mut entry.kind));
    }

    fn entries(self, entries: &mut [Entry]) {
        for entry in entries {
            self.of(Named::Kind, &mut entry.kind);
            entry.goal.iter_mut().for_each(|zone| self.zone(zone));
        }
    }

    fn squads(self, squads: &mut [SquadSpec]) {
        for squad in squads {
            self.gear(&mut squad.gear);
            self.entries(&mut squad.units);
        }
    }

    fn objective(self, objective: &mut ObjectiveSpec) {
        use ObjectiveSpec::*;
        match objective {
            Destroy { who } | Protect { who } => self.who(who),
            Hold { zone, .. } => self.zone(zone),
            Reach { zone, who, .. } => {
                self.zone(zone);
                self.who(who);
            }
            All(parts) | InOrder(parts) => parts.iter_mut().for_each(|it| self.objective(it)),
            HoldOut | Trophies { .. } | MostTrophies => {}
        }
    }

    fn feat(self, feat: &mut FeatSpec) {
        use FeatSpec::*;
        match feat {
            Kill { who, .. } | Untouched { who } | Spare { who } => self.who(who),
            Unused(gear) => self.of(Named::Gear, gear),
            Achieve(objective) => self.objective(objective),
            NoLoss | ByTurn(_) | NoShot | OneBlast(_) => {}
        }
    }

    fn when(self, when: &mut WhenSpec) {
        use WhenSpec::*;
        match when {
            Enters { who, zone, .. } => {
                self.who(who);
                self.zone(zone);
            }
            Dies { who, .. } | Hurt { who, .. } | Wakes { who } => self.who(who),
            Sees { who, side } => {
                self.who(who);
                self.side(side);
            }
            Achieves { side, objective } => {
                self.side(side);
                self.objective(objective);
            }
            Turn(_) | Flag(_) | After { .. } => {}
        }
    }

    fn condition(self, condition: &mut ConditionSpec) {
        use ConditionSpec::*;
        match condition {
            Alive { who } | Dead { who } => self.who(who),
            Inside { who, zone } | Outside { who, zone } => {
                self.who(who);
                self.zone(zone);
            }
            Flag(_) | NoFlag(_) | FromTurn(_) | UntilTurn(_) => {}
        }
    }

    fn action(self, action: &mut ThenSpec) {
        use ThenSpec::*;
        match action {
            Says { who, .. } => self.who(std::slice::from_mut(who)),
            SetGround { zone, .. } | StartFire { zone } => self.zone(zone),
            Spawn { side, squads, creatures } => {
                self.of(Named::Side, side);
                self.squads(squads);
                self.entries(creatures);
            }
            Wake { who } => self.who(who),
            SetGoal { who, zone, .. } => {
                self.who(who);
                self.zone(zone);
            }
            GiveGear { squad, kind, .. } => {
                self.of(Named::Squad, squad);
                self.of(Named::Gear, kind);
            }
            AddObjective { side, objective } => {
                self.side(side);
                self.objective(objective);
            }
            DropObjective { side, objective } => {
                self.side(side);
                objective.iter_mut().for_each(|it| self.objective(it));
            }
            Win(side) | Defeat(side) => self.of(Named::Side, side),
            Say(_) | SetFlag(_) | ClearFlag(_) | Find(_) => {}
        }
    }
}
