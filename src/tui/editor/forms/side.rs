//! The fields of one side, and its objectives.

use std::mem::discriminant;

use super::{Fields, Outcome, Page, stepped, zone_names};
use crate::content::ScenarioFile;
use crate::content::editing::Named;
use crate::content::spec::ObjectiveSpec::{
    self, All, Destroy, Hold, HoldOut, InOrder, MostTrophies, Protect, Reach, Trophies,
};
use crate::engine::model::{Scenario, SideId, Turn, same_name};

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile, id: SideId) {
    let zones = zone_names(spec);
    let choices = objective_choices(spec, id, &zones[0]);
    let Some(side) = spec.sides.get_mut(id.index()) else { return };
    let old_name = fields.name(&mut side.name, "What the log and the menus call it.");
    // The row after the last objective adds one.
    for place in 0..=side.objectives.len() {
        let sort = side.objectives.get(place).map(discriminant);
        let now = choices.iter().position(|(_, it)| it.as_ref().map(discriminant) == sort);
        let (now, label) = (now.unwrap_or(0), if place == 0 { "Objective" } else { "Another" });
        let about = "With none, a side wins by beating the others. Any one task is enough to win.";
        if let Some(by) = fields.choice(label, choices[now].0, about) {
            let next = choices[stepped(now, by, choices.len())].1.clone();
            side.objectives.splice(place..side.objectives.len().min(place + 1), next);
        } else if let Some(objective) = side.objectives.get_mut(place) {
            objective_fields(fields, objective, &zones);
        }
    }
    if side.must_finish || !side.objectives.is_empty() {
        let about = "Whether it wins only by an objective, even with every enemy dead.";
        side.must_finish ^= fields.switch("Must finish", side.must_finish, about);
    }
    let about = "Where it may rearrange its figures before turn 1. Mark zones with the Zones tool.";
    side.deploy =
        fields.one_name("Deploys in", side.deploy.take(), Some("as placed"), &zones, about);
    let about = "Whether the computer, in command, gives up a battle that is going badly.";
    side.withdraws ^= fields.switch("Withdraws", side.withdraws, about);
    if side.wakes.is_some() || !side.creatures.is_empty() {
        let (now, turns) = (side.wakes.map(|turn| turn.0), 1..=Scenario::MOST_TURNS.0);
        let about = "Its creatures do nothing before this turn.";
        side.wakes = fields.number("Wakes on turn", now, "1", turns, about).map(Turn);
    }
    let name = side.name.clone();
    fields.rename(spec, Named::Side, &old_name, &name);
    allies(fields, spec, id);
    let about = "The first side is the one that a solo player takes.";
    if id.0 > 0 && fields.button("Make it first", "", about) {
        spec.sides[..=id.index()].rotate_right(1);
        fields.outcome = Outcome::Open(Page::Side(SideId(0)));
    }
    if fields.button("Remove it", "", "Takes away the side and all its figures.") {
        spec.sides.remove(id.index());
        spec.sides.iter_mut().for_each(|side| side.allies.retain(|it| !same_name(it, &name)));
        fields.outcome = Outcome::Open(Page::Scenario);
    }
}

/// A switch for each other side, if there are enough to leave an enemy.
fn allies(fields: &mut Fields, spec: &mut ScenarioFile, id: SideId) {
    let names: Vec<_> = spec.sides.iter().map(|side| side.name.clone()).collect();
    for other in (0..names.len()).filter(|&other| other != id.index() && names.len() > 2) {
        let pairs = [(id.index(), &names[other]), (other, &names[id.index()])];
        let is_ally = pairs
            .iter()
            .any(|(side, name)| spec.sides[*side].allies.iter().any(|it| same_name(it, name)));
        let about = "Allies share their sight, their objectives and their victory.";
        if fields.switch(&format!("Ally: {}", names[other]), is_ally, about) {
            for (side, name) in pairs {
                spec.sides[side].allies.retain(|it| !same_name(it, name));
            }
            spec.sides[id.index()].allies.extend((!is_ally).then(|| names[other].clone()));
        }
    }
}

/// Each sort of objective with its label, filled in so that it makes sense for this side.
fn objective_choices(
    spec: &ScenarioFile,
    id: SideId,
    zone: &str,
) -> [(&'static str, Option<ObjectiveSpec>); 10] {
    let first_kind = |own: bool| {
        let sides = spec.sides.iter().enumerate().filter(|(at, _)| (*at == id.index()) == own);
        sides.flat_map(|(_, side)| side.entries()).map(|entry| entry.kind.clone()).take(1).collect()
    };
    let reach = Reach { zone: zone.into(), who: Vec::new(), count: None, stay: None };
    let parts = vec![Destroy { who: first_kind(false) }, reach.clone()];
    [
        ("none", None),
        ("destroy", Some(Destroy { who: first_kind(false) })),
        ("protect", Some(Protect { who: first_kind(true) })),
        ("hold out", Some(HoldOut)),
        ("hold a zone", Some(Hold { zone: zone.into(), turns: 3 })),
        ("reach a zone", Some(reach)),
        ("score trophies", Some(Trophies { points: 30 })),
        ("most trophies", Some(MostTrophies)),
        ("all of", Some(All(parts.clone()))),
        ("one, then another", Some(InOrder(parts))),
    ]
}

fn objective_fields(fields: &mut Fields, objective: &mut ObjectiveSpec, zones: &[String]) {
    if let Hold { zone, .. } | Reach { zone, .. } = objective {
        let about = "Mark more zones with the Zones tool.";
        *zone =
            fields.one_name("  Zone", Some(zone.clone()), None, zones, about).unwrap_or_default();
    }
    let about = "Figures, squads, kinds or sides, with commas between them.";
    if let Destroy { who } | Protect { who } | Reach { who, .. } = objective {
        fields.names("  Who", who, about);
    }
    if let All(parts) | InOrder(parts) = objective {
        fields.written_list("  Parts", parts, "none", "Objectives as in the file, with commas.");
    }
    if let Reach { stay, .. } = objective {
        let about = "Whether they stay on the table, and must be in the zone together.";
        if fields.switch("  They stay", *stay == Some(true), about) {
            *stay = (*stay != Some(true)).then_some(true);
        }
    }
    let mut number = |label, value, most| {
        fields.number(label, value, "all named, or else one", 1..=most, "What it takes to win.")
    };
    match objective {
        Hold { turns, .. } => {
            let most = Scenario::MOST_TURNS.0;
            *turns = number("  Turns running", Some(*turns), most).unwrap_or(*turns);
        }
        Reach { count, .. } => *count = number("  How many", *count, Scenario::MOST_FIGURES as u16),
        Trophies { points } => {
            let now = u16::try_from(*points).ok();
            *points = number("  Points", now, u16::MAX).map_or(*points, u32::from);
        }
        _ => {}
    }
}
