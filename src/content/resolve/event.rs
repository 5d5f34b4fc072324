//! Checks a scenario's events, and finds all that they name.

use std::collections::BTreeMap;

use super::agenda::Agenda;
use super::fieldcraft::NEEDS_FIELDCRAFT;
use super::objective::{Reader, Whose, side_named};
use super::{checked_name, within};
use crate::content::spec::{ConditionSpec, EventSpec, ThenSpec, WhenSpec};
use crate::content::{Diagnostics, FieldPath, ScenarioFile, clean_line, unknown};
use crate::engine::dice::Audience;
use crate::engine::grid::Terrain;
use crate::engine::model::{
    Action, Condition, Destination, Fieldcraft, FigureId, FindId, FlagId, Muster, Objective,
    Purpose, Script, SideId, Speech, SpeechId, SquadId, Trigger, Turn, When, Zone, same_name,
};

/// As much as the screen shows at once.
const LONGEST_SPEECH: usize = 300;

/// False if there is too much to read.
pub(super) fn check_size(spec: &ScenarioFile, faults: &mut Diagnostics) -> bool {
    let before = faults.errors();
    let mut limit = |place: FieldPath, count: usize, most: usize, what: &str| {
        if count > most {
            faults.error(place, format!("the limit is {most} {what}"));
        }
    };
    limit(FieldPath::of("events"), spec.events.len(), Script::MOST_TRIGGERS, "events");
    for (place, event) in FieldPath::TOP.list("events", &spec.events).take(Script::MOST_TRIGGERS) {
        limit(place.field("then"), event.then.len(), Script::MOST_ACTIONS, "actions for an event");
        let conditions = event.conditions.len();
        limit(place.field("if"), conditions, Script::MOST_CONDITIONS, "conditions for an event");
    }
    faults.errors() == before
}

/// Each flag that an event sets, in the order of their ids.
pub(super) fn flags(spec: &ScenarioFile) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    for action in spec.events.iter().flat_map(|event| &event.then) {
        if let ThenSpec::SetFlag(name) = action
            && !flags.iter().any(|flag| same_name(flag, &clean_line(name)))
        {
            flags.push(clean_line(name));
        }
    }
    flags
}

/// The objectives that events add go on the ends of the sides' `agendas`.
pub(super) fn read(reader: &mut Reader, agendas: &mut [Agenda], turns: Turn) -> Script {
    let spec = reader.spec;
    let (script, added, flags) = (Script::default(), BTreeMap::new(), flags(spec));
    let mut events = EventReader { reader, agendas, turns, script, added, flags };
    let all = || FieldPath::TOP.list("events", &spec.events).enumerate();
    // An event may drop or wait for an objective that a later one adds.
    for (number, (place, event)) in all() {
        events.add_objectives(number, event, &place);
    }
    for (number, (place, event)) in all() {
        if events.reader.faults.is_full() {
            break;
        }
        let trigger = events.trigger(number, event, &place);
        trigger.iter().for_each(|trigger| events.give_notice(trigger, &place));
        events.script.triggers.extend(trigger);
    }
    events.script
}

struct EventReader<'a, 'r> {
    reader: &'a mut Reader<'r>,
    agendas: &'a mut [Agenda],
    turns: Turn,
    script: Script,
    /// What each `AddObjective` does, by the places of its event and of itself.
    added: BTreeMap<(usize, usize), Action>,
    flags: Vec<String>,
}

impl EventReader<'_, '_> {
    fn add_objectives(&mut self, number: usize, event: &EventSpec, place: &FieldPath) {
        let replaces = event.then.iter().any(|it| matches!(it, ThenSpec::DropObjective { .. }));
        for (step, (place, action)) in place.list("then", &event.then).enumerate() {
            if let ThenSpec::AddObjective { side, objective } = action
                && let Some(side) = self.speak_for(side.as_deref(), &place)
            {
                let agenda = &mut self.agendas[side.index()];
                let places = agenda.add_later(self.reader, objective, &place, replaces);
                self.added.insert((number, step), Action::AddObjectives(side, places));
            }
        }
    }

    fn trigger(&mut self, number: usize, event: &EventSpec, place: &FieldPath) -> Option<Trigger> {
        let faults = &mut *self.reader.faults;
        within(place, "every", event.every, 1..=self.turns.0, faults);
        within(place, "times", event.times, 1..=u16::MAX, faults);
        if event.every.is_some() && !matches!(event.when, WhenSpec::Turn(_)) {
            let cause = "`every` goes with `when: Turn(..)`; for this, write `repeat: true`";
            faults.error(place.field("every"), cause);
        }
        if event.then.is_empty() {
            faults.error(place.field("then"), "an event needs something to do");
        }
        let listener = event.to.as_ref().and_then(|side| self.side(side, place.field("to")));
        let audience = listener.map_or(Audience::ALL, |side| {
            Audience::UMPIRE | self.reader.roster.friends[side.index()]
        });
        let when = self.when(event, &place.field("when"));
        let conditions = place.list("if", &event.conditions);
        let conditions = conditions.filter_map(|(place, it)| self.condition(it, &place)).collect();
        let mut then = Vec::new();
        for (step, (place, action)) in place.list("then", &event.then).enumerate() {
            let spawns = self.reader.roster.spawns.get(&(number, step));
            then.extend(spawns.into_iter().flatten().cloned());
            then.extend(self.added.remove(&(number, step)));
            then.extend(self.action(action, audience, &place));
        }
        let times = event.most_times(self.turns).unwrap_or(u16::MAX);
        Some(Trigger { when: when?, conditions, then, times })
    }

    fn when(&mut self, event: &EventSpec, place: &FieldPath) -> Option<When> {
        Some(match &event.when {
            WhenSpec::Turn(first) => {
                When::Turn { first: self.turn(*first, place)?, every: event.every.unwrap_or(1) }
            }
            WhenSpec::Enters { who, zone, count } => {
                let (figures, zone) = (self.figures(who, place), self.zone(zone, place));
                let count = self.count(count.unwrap_or(1), figures.as_ref()?, place)?;
                When::Enters { figures: figures?, zone: zone?, count }
            }
            WhenSpec::Dies { who, count } => {
                let count = count.or(event.repeats().then_some(1));
                let figures = match count {
                    Some(_) => self.figures(who, place)?,
                    None => self.reader.all_of(who, Whose::Anyone, place)?,
                };
                let count = self.count(count.unwrap_or(figures.len() as u16), &figures, place)?;
                When::Dies { figures, count }
            }
            WhenSpec::Hurt { who, percent } => {
                let bestiary = self.reader.bestiary;
                let has_hp = |it: &Muster| bestiary.kind(it.kind).hit_points.is_some();
                let figures = self.those(who, has_hp, "has hit points: use `Dies`", place);
                let percent = within(place, "percent", Some(*percent), 1..=99, self.reader.faults)?;
                When::Hurt { figures: figures?, percent }
            }
            WhenSpec::Sees { who, side } => {
                let side = self.speak_for(side.as_deref(), place)?;
                When::Sees { figures: self.reader.figures(who, Whose::Enemy, place)?, side }
            }
            WhenSpec::Wakes { who } => When::Wakes { figures: self.sleepers(who, place)? },
            WhenSpec::Flag(name) => When::Flag { flag: self.flag(name, place.item(0))?, turns: 0 },
            WhenSpec::After { flag, turns } => {
                let limits = 1..=self.turns.0 - 1;
                let turns = within(place, "turns", Some(*turns), limits, self.reader.faults);
                When::Flag { flag: self.flag(flag, place.field("flag"))?, turns: turns? }
            }
            WhenSpec::Achieves { side, objective } => {
                let side = self.speak_for(side.as_deref(), place)?;
                let places = self.agendas[side.index()].tasks(self.reader, objective, place)?;
                When::Achieves { side, places }
            }
        })
    }

    fn condition(&mut self, condition: &ConditionSpec, place: &FieldPath) -> Option<Condition> {
        Some(match condition {
            ConditionSpec::Flag(name) => Condition::Flag(self.flag(name, place.item(0))?),
            ConditionSpec::NoFlag(name) => Condition::NoFlag(self.flag(name, place.item(0))?),
            ConditionSpec::Alive { who } => Condition::Alive(self.figures(who, place)?),
            ConditionSpec::Dead { who } => {
                Condition::Dead(self.reader.all_of(who, Whose::Anyone, place)?)
            }
            ConditionSpec::Inside { who, zone } | ConditionSpec::Outside { who, zone } => {
                let (figures, zone) = (self.figures(who, place), self.zone(zone, place));
                match condition {
                    ConditionSpec::Inside { .. } => Condition::Inside(figures?, zone?.area),
                    _ => Condition::Outside(figures?, zone?.area),
                }
            }
            ConditionSpec::FromTurn(turn) => Condition::FromTurn(self.turn(*turn, place)?),
            ConditionSpec::UntilTurn(turn) => Condition::UntilTurn(*turn),
        })
    }

    fn action(&mut self, then: &ThenSpec, audience: Audience, place: &FieldPath) -> Option<Action> {
        Some(match then {
            // These have been read with the figures, and with the objectives.
            ThenSpec::Spawn { .. } | ThenSpec::AddObjective { .. } => return None,
            ThenSpec::Say(text) => self.speech(None, text, audience, place.item(0)),
            ThenSpec::Says { who, text } => {
                let speaker = checked_name(who, place.field("who"), self.reader.faults);
                self.speech(Some(speaker), text, audience, place.field("text"))
            }
            ThenSpec::SetGround { zone, from, to } => {
                let from = from.and_then(|symbol| self.ground(symbol, place.field("from")));
                let (to, zone) = (self.ground(*to, place.field("to")), self.zone(zone, place));
                Action::SetGround { area: zone?.area, from, to: to? }
            }
            ThenSpec::StartFire { zone } => {
                let area = self.zone(zone, place)?.area;
                self.with_fieldcraft(Action::StartFire(area), place)?
            }
            ThenSpec::Wake { who } => Action::Wake(self.sleepers(who, place)?),
            ThenSpec::SetGoal { who, zone, hurry } => {
                let bestiary = self.reader.bestiary;
                let goes =
                    |it: &Muster| it.squad.is_none() && !bestiary.kind(it.kind).is_structure();
                let figures = self.those(who, goes, "is a creature or a civilian", place);
                let zone = self.zone(zone, place)?;
                Action::SetGoal(figures?, Destination { zone, hurry: *hurry })
            }
            ThenSpec::GiveGear { squad, kind, count } => {
                let squad = self.squad(squad, place.field("squad"));
                let Reader { bestiary, faults, .. } = &mut *self.reader;
                let gear = faults.accept(place.field("kind"), bestiary.find_gear(kind));
                let limits = 1..=Fieldcraft::MOST_CARRIED as u8;
                let count = within(place, "count", count.or(Some(1)), limits, faults)?;
                self.with_fieldcraft(Action::GiveGear { squad: squad?, gear: gear?, count }, place)?
            }
            ThenSpec::DropObjective { side, objective } => {
                let side = self.speak_for(side.as_deref(), place)?;
                let agenda = &self.agendas[side.index()];
                Action::DropObjectives(
                    side,
                    agenda.to_drop(self.reader, objective.as_ref(), place)?,
                )
            }
            ThenSpec::SetFlag(name) => {
                checked_name(name, place.item(0), self.reader.faults);
                Action::SetFlag(self.flag(name, place.item(0))?)
            }
            ThenSpec::ClearFlag(name) => Action::ClearFlag(self.flag(name, place.item(0))?),
            ThenSpec::Find(name) => {
                let name = checked_name(name, place.item(0), self.reader.faults);
                let finds = &mut self.script.finds;
                let known = finds.iter().position(|find| same_name(find, &name));
                let id = FindId(known.unwrap_or(finds.len()) as u16);
                finds.extend(known.is_none().then_some(name));
                Action::Find(id)
            }
            ThenSpec::Win(side) => Action::Win(self.side(side, place.item(0))?),
            ThenSpec::Defeat(side) => Action::Defeat(self.side(side, place.item(0))?),
        })
    }

    /// An event that is sure to end the battle is shown as the objective that it comes to.
    fn give_notice(&mut self, trigger: &Trigger, place: &FieldPath) {
        let roster = self.reader.roster;
        let side_of = |id: &FigureId| roster.first_friend(roster.figures[id.index()].side);
        for action in trigger.then.iter().filter(|_| trigger.conditions.is_empty()) {
            let (&(Action::Win(side) | Action::Defeat(side)), is_win) =
                (action, matches!(action, Action::Win(_)))
            else {
                continue;
            };
            let (When::Enters { figures, count, .. } | When::Dies { figures, count }) =
                &trigger.when
            else {
                continue;
            };
            let Some(owner) = figures.first().map(side_of) else { continue };
            let is_of_one_side = figures.iter().all(|id| side_of(id) == owner);
            let (figures, count) = (figures.clone(), *count);
            let notice = match &trigger.when {
                When::Enters { zone, .. } if is_of_one_side && is_win == (owner == side) => {
                    (owner, Objective::Reach { zone: zone.clone(), figures, count, stay: true })
                }
                When::Enters { .. } => continue,
                _ if is_win && owner != side && usize::from(count) == figures.len() => {
                    (side, Objective::Destroy(figures))
                }
                _ if !is_win => (side, Objective::Protect(figures)),
                _ => continue,
            };
            self.agendas[notice.0.index()].push(notice.1, Purpose::Notice, place.clone());
        }
    }

    fn speech(
        &mut self,
        speaker: Option<String>,
        text: &str,
        audience: Audience,
        place: FieldPath,
    ) -> Action {
        let text = clean_line(text);
        if !(1..=LONGEST_SPEECH).contains(&text.chars().count()) {
            let cause = format!("what is said at one time has 1 to {LONGEST_SPEECH} letters");
            self.reader.faults.error(place, cause);
        }
        let figures = speaker.as_ref().map(|name| self.reader.named(name)).unwrap_or_default();
        self.script.speeches.push(Speech { speaker, figures, text, audience });
        Action::Say(SpeechId(self.script.speeches.len() as u16 - 1))
    }

    fn with_fieldcraft(&mut self, action: Action, place: &FieldPath) -> Option<Action> {
        if !self.reader.spec.fieldcraft {
            self.reader.faults.warn(place.clone(), NEEDS_FIELDCRAFT);
        }
        self.reader.spec.fieldcraft.then_some(action)
    }

    fn figures(&mut self, who: &[String], place: &FieldPath) -> Option<Vec<FigureId>> {
        self.reader.figures(who, Whose::Anyone, place)
    }

    /// Those of `who` that suit. If none does, the fault is that none `is_so`.
    fn those(
        &mut self,
        who: &[String],
        suits: impl Fn(&Muster) -> bool,
        is_so: &str,
        place: &FieldPath,
    ) -> Option<Vec<FigureId>> {
        let mut figures = self.figures(who, place).filter(|named| !named.is_empty())?;
        figures.retain(|id| suits(&self.reader.roster.figures[id.index()]));
        let found = (!figures.is_empty()).then_some(figures);
        let fault = || format!("none of these {is_so}");
        self.reader.faults.accept(place.field("who"), found.ok_or_else(fault))
    }

    fn sleepers(&mut self, who: &[String], place: &FieldPath) -> Option<Vec<FigureId>> {
        self.those(who, |muster| muster.asleep, "has `asleep: true`", place)
    }

    fn count(&mut self, count: u16, figures: &[FigureId], place: &FieldPath) -> Option<u16> {
        // With no figures, their names have been reported already.
        let most = Some(figures.len() as u16).filter(|&most| most > 0)?;
        let count = self.reader.no_more_than(figures.len(), count);
        within(place, "count", Some(count), 1..=most, self.reader.faults)
    }

    fn turn(&mut self, turn: Turn, place: &FieldPath) -> Option<Turn> {
        let last = self.turns;
        let fault = format!("this event can never fire: the battle has turns 1 to {last}");
        let turn = (Turn(1)..=last).contains(&turn).then_some(turn);
        self.reader.faults.accept(place.item(0), turn.ok_or(fault))
    }

    fn zone(&mut self, name: &str, place: &FieldPath) -> Option<Zone> {
        self.reader.faults.accept(place.field("zone"), self.reader.zones.find(name))
    }

    fn ground(&mut self, symbol: char, place: FieldPath) -> Option<Terrain> {
        let known = Terrain::ALL.map(|ground| ground.symbol().to_string());
        let fault = || unknown("ground", &symbol.to_string(), known);
        self.reader.faults.accept(place, Terrain::from_symbol(symbol).ok_or_else(fault))
    }

    fn flag(&mut self, name: &str, place: FieldPath) -> Option<FlagId> {
        let found = self.flags.iter().position(|flag| same_name(flag, &clean_line(name)));
        let fault = || unknown("`SetFlag` for", name, &self.flags);
        self.reader.faults.accept(place, found.map(|id| FlagId(id as u16)).ok_or_else(fault))
    }

    fn squad(&mut self, name: &str, place: FieldPath) -> Option<SquadId> {
        let names = || self.reader.roster.squads.iter().map(|squad| &squad.name);
        let found = names().position(|squad| same_name(squad, &clean_line(name)));
        let found = found.ok_or_else(|| unknown("squad", name, names()));
        self.reader.faults.accept(place, found.map(|id| SquadId(id as u16)))
    }

    /// The side, or the ally that stands for it.
    fn side(&mut self, name: &str, place: FieldPath) -> Option<SideId> {
        let named = self.reader.faults.accept(place, side_named(self.reader.spec, name))?;
        Some(self.reader.roster.first_friend(named))
    }

    /// The side in a `side` field, for which names are then read.
    fn speak_for(&mut self, name: Option<&str>, place: &FieldPath) -> Option<SideId> {
        self.reader.side = name.map_or(Some(SideId(0)), |it| self.side(it, place.field("side")))?;
        Some(self.reader.side)
    }
}
