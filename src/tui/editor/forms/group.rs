//! The fields of a squad or a herd.

use super::{Fields, Outcome, Page, stepped, zone_names};
use crate::content::editing::{EntryRef, GroupRef, Named, recount_gear};
use crate::content::spec::{Entry, GearEntry};
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::grid::Direction;
use crate::engine::model::{GearId, Hp, Kind, Role, Scenario, SideId, Turn};
use crate::narrate;
use crate::tui::widgets::cycle_or_none;

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile, group: GroupRef) {
    let entries = spec.entries(group).to_vec();
    if entries.is_empty() {
        return;
    }
    for (entry, listed) in entries.iter().enumerate() {
        let label = narrate::capitalised(&listed.kind);
        let is_the_last = entries.len() == 1 && listed.count() <= 1;
        match fields.choice(&label, listed.count(), "How many there are.") {
            Some(1..) => spec.entries_mut(group)[entry].recount(1),
            Some(_) if !is_the_last => spec.remove_figure(EntryRef { group, entry }),
            _ => {}
        }
    }
    let side = group.side().index();
    if let Some(by) = fields.choice("Side", &spec.sides[side].name, "Whose it is.") {
        let next = SideId(stepped(side, by, spec.sides.len()) as u8);
        let moved = spec.transfer(group, Some(next));
        return fields.outcome = Outcome::Open(Page::Group(moved.unwrap_or(group)));
    }
    let zones = zone_names(spec);
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    if let Some(squad) = spec.squad_mut(group) {
        let old_name = fields.name(&mut squad.name, "What orders and the log call it.");
        let about = "Whether it starts in its own vehicles.";
        squad.mounted ^= fields.switch("Mounted", squad.mounted, about);
        squad.arrives = arrival(fields, squad.arrives);
        let needs_fieldcraft = gear(fields, &mut squad.gear, &known) && !squad.gear.is_empty();
        let name = squad.name.clone();
        spec.fieldcraft |= needs_fieldcraft;
        fields.rename(spec, Named::Squad, &old_name, &name);
    } else if let [herd] = spec.entries_mut(group) {
        let role = known.called(&herd.kind).map_or(Role::Creature, Kind::role);
        let old_name = herd.name.clone().unwrap_or_default();
        herd_fields(fields, herd, role, &zones);
        let name = herd.name.clone().unwrap_or_default();
        let sort = if role == Role::Structure { Named::Structure } else { Named::Herd };
        fields.rename(spec, sort, &old_name, &name);
    }
}

/// A row for each kind of gear. True if one of them is used.
pub(super) fn gear(fields: &mut Fields, carried: &mut Vec<GearEntry>, known: &Bestiary) -> bool {
    let mut is_used = false;
    for (id, gear) in GearId::first(known.gear.len()).zip(&known.gear) {
        let entries = carried.iter().filter(|it| known.gear_called(&it.kind) == Some(id));
        let pieces: usize = entries.map(GearEntry::count).sum();
        if let Some(by) = fields.choice(&format!("Gear: {}", gear.name), pieces, &gear.description)
        {
            recount_gear(carried, id, by > 0, known);
            is_used = true;
        }
    }
    is_used
}

fn arrival(fields: &mut Fields, turn: Option<Turn>) -> Option<Turn> {
    let (turn, turns) = (turn.map(|turn| turn.0), 1..=Scenario::MOST_TURNS.0);
    let about = "The turn on which it comes on, as a reinforcement.";
    fields.number("Arrives", turn, "at the start", turns, about).map(Turn)
}

/// Only those that figures of its `role` can have.
fn herd_fields(fields: &mut Fields, herd: &mut Entry, role: Role, zones: &[String]) {
    let about = "What objectives and events call it. Several are numbered after it.";
    fields.optional_text("Name", &mut herd.name, "none", about);
    fields.optional_text("Title", &mut herd.title, "none", "What the log calls it.");
    if role == Role::Civilian {
        let about = "Where they run and stay. With none, they wait for a squad to follow.";
        herd.goal = fields.one_name("Shelter", herd.goal.take(), Some("none"), zones, about);
        return;
    }
    let (hp, about) = (herd.hp.map(|hp| hp.0), "Leave it empty for those of its kind.");
    herd.hp = fields.number("Hit points", hp, "its kind's", 1..=9_999, about).map(Hp);
    if role == Role::Structure {
        return;
    }
    let facing = herd.facing.map_or("the enemy", narrate::direction);
    if let Some(by) = fields.choice("Facing", facing, "The way that it faces at first.") {
        herd.facing = cycle_or_none(&Direction::ALL, herd.facing, by);
    }
    herd.arrives = arrival(fields, herd.arrives);
    let (had_goal, about) = (herd.goal.is_some(), "A zone that it makes for.");
    herd.goal = fields.one_name("Goal", herd.goal.take(), Some("its habit"), zones, about);
    if herd.goal.is_some() {
        let about = "Whether it goes there at its fast move.";
        herd.hurry ^= fields.switch("Hurries", herd.hurry, about);
    } else if had_goal {
        herd.hurry = false;
    }
    let about = "Whether it does nothing until it is attacked, or an event wakes it.";
    herd.asleep ^= fields.switch("Asleep", herd.asleep, about);
}
