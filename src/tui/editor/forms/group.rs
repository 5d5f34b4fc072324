//! The fields of a squad or a herd.

use super::{Fields, Outcome, Page, stepped, turned, zone_names};
use crate::content::editing::{EntryRef, GroupRef};
use crate::content::spec::Entry;
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::model::{GearId, Hp, Scenario, SideId, Turn};
use crate::narrate;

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
    if let Some(squad) = spec.squad_mut(group) {
        fields.text("Name", &mut squad.name, "What orders and the log call it.");
        let about = "Whether it starts in its own vehicles.";
        squad.mounted ^= fields.switch("Mounted", squad.mounted, about);
        squad.arrives = arrival(fields, squad.arrives);
        gear(fields, spec, group);
    } else if let [herd] = spec.entries_mut(group) {
        herd_fields(fields, herd, &zones);
    }
}

fn gear(fields: &mut Fields, spec: &mut ScenarioFile, group: GroupRef) {
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    for (id, gear) in GearId::first(known.gear.len()).zip(&known.gear) {
        let pieces = spec.squad(group).map_or(0, |squad| squad.pieces_of(id, &known));
        if let Some(by) = fields.choice(&format!("Gear: {}", gear.name), pieces, &gear.description)
        {
            spec.recount_gear(group, id, by > 0, &known);
        }
    }
}

fn arrival(fields: &mut Fields, turn: Option<Turn>) -> Option<Turn> {
    let (turn, turns) = (turn.map(|turn| turn.0), 1..=Scenario::MOST_TURNS.0);
    let about = "The turn on which it comes on, as a reinforcement.";
    fields.number("Arrives", turn, "at the start", turns, about).map(Turn)
}

fn herd_fields(fields: &mut Fields, herd: &mut Entry, zones: &[String]) {
    let name = herd.name.as_deref().unwrap_or_default();
    if let Some(name) = fields.typed("Name", name, "none", "Several are numbered after it.") {
        herd.name = (!name.is_empty()).then(|| name.into());
    }
    let (hp, about) = (herd.hp.map(|hp| hp.0), "Leave it empty to have them thrown.");
    herd.hp = fields.number("Hit points", hp, "thrown", 1..=9_999, about).map(Hp);
    let facing = herd.facing.map_or("the enemy", narrate::direction);
    if let Some(by) = fields.choice("Facing", facing, "The way that it faces at first.") {
        herd.facing = turned(herd.facing, by);
    }
    herd.arrives = arrival(fields, herd.arrives);
    let (had_goal, about) = (herd.goal.is_some(), "A zone that it makes for.");
    herd.goal = fields.zone("Goal", herd.goal.take(), Some("its habit"), zones, about);
    if herd.goal.is_some() {
        let about = "Whether it goes there at its fast move.";
        herd.hurry ^= fields.switch("Hurries", herd.hurry, about);
    } else if had_goal {
        herd.hurry = false;
    }
    let about = "Whether it does nothing until it is attacked, or an event wakes it.";
    herd.asleep ^= fields.switch("Asleep", herd.asleep, about);
}
