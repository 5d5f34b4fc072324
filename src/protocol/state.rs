//! A battle as one side knows it. Figures go by name, since an id would count the unseen.

use serde_json::{Value, json};

use super::ToJson;
use super::scenario::{goal, kinds, zones};
use crate::engine::model::{
    Aim, Attribute, Band, Effect, Figure, FigureId, Phase, Piece, Role, Scenario, SideId, Status,
    Thing,
};
use crate::engine::rules::medals::MedalState;
use crate::engine::view::{Progress, Scene, View};
use crate::narrate::{self, Citation};

/// Whose turn it is, and whether the battle is over.
pub fn progress(view: View) -> Value {
    let name = |side: SideId| &view.scenario().side(side).name;
    json!({
        "turn": view.turn().0,
        "side": name(view.side()),
        "over": view.outcome().is_some(),
        "winner": view.outcome().and_then(|outcome| outcome.winner).map(name),
        "phase": phase(view.phase()),
    })
}

pub(super) const fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Deployment(_) => "deployment",
        Phase::Creatures(_) => "creatures",
        Phase::Squads(_) => "squads",
    }
}

/// What `state` adds to the [`progress`]. The scene is the table as the side was last shown it.
pub fn state(view: View, scene: &Scene, seed: Option<u64>) -> Value {
    let scenario = view.scenario();
    let squads = view.squads().map(|squad| {
        let plan = scenario.squad(squad);
        let side = &scenario.side(plan.side).name;
        let mut value =
            json!({"name": plan.name, "panicking": view.is_panicking(squad), "side": side});
        if scenario.has_fieldcraft() && plan.side == view.side() {
            value["gear"] = view.gear(squad).map(|it| &*scenario.gear(it).name).collect();
            value["morale_dice"] = view.morale_dice(squad).count().into();
            value["rallies_on"] = view.rallies_on(squad).into();
        }
        value
    });
    let figures = view.figures().filter(|(_, figure)| figure.status != Status::Waiting);
    let goals = narrate::goals(scenario, view.side(), scene).into_iter();
    let goals = goals.map(|it| goal(scenario, view.side(), scene, &it));
    let ways = narrate::ways_to_lose(scenario, view.side(), scene).into_iter().map(|it| {
        let (progress, Progress { done, needed }) = (it.nearness.to_string(), it.count);
        json!({"cause": it.cause, "way": it.way, "progress": progress, "done": done, "needed": needed})
    });
    let allies = scenario.alliance(view.side()).filter(|&it| it != view.side());
    let things = view.things().map(|(it, turns_left)| {
        let mut value = thing(scenario, &it);
        value["turns_left"] = turns_left.into();
        value
    });
    let arrivals = view.arrivals().into_iter().map(|it| {
        let kind = &scenario.kind(it.kind).name;
        json!({"kind": kind, "count": it.count, "turn": it.turn.0, "at": it.base.from.to_json()})
    });
    json!({
        "squads": squads.collect::<Value>(),
        "figures": figures.map(|(id, it)| figure(view, id, it)).collect::<Value>(),
        "heard": view.heard().to_json(),
        "objectives": goals.collect::<Value>(),
        "zones": zones(scenario, scene),
        "kinds": kinds(view),
        "ways_to_lose": ways.collect::<Value>(),
        "allies": allies.map(|it| &*scenario.side(it).name).collect::<Value>(),
        "turns": scenario.turns.0,
        "seed": seed,
        "loadout": scenario.loadout,
        "fires": Vec::from_iter(view.fires()).to_json(),
        "next_fires": view.next_to_catch().to_json(),
        "things": things.collect::<Value>(),
        "arrivals": arrivals.collect::<Value>(),
        "wind": scenario.wind().map(narrate::direction),
    })
}

/// How each medal stands.
pub fn medals(medals: &[Citation]) -> Value {
    let medal = |it: &Citation| {
        let state = match it.state {
            MedalState::Open(_) => "open",
            MedalState::Won => "won",
            MedalState::Missed => "missed",
        };
        json!({"title": it.title, "task": it.task, "state": state, "progress": it.progress()})
    };
    json!({"medals": medals.iter().map(medal).collect::<Value>()})
}

fn figure(view: View, id: FigureId, figure: &Figure) -> Value {
    let mut value = piece(view.scenario(), &Piece::of(id, figure));
    value["aboard"] = json!(figure.carrier().map(|vehicle| view.name(vehicle)));
    if view.kind(id).role() == Role::Civilian && !view.is_enemy(figure) {
        value["follows"] =
            json!(figure.mind.follows.map(|squad| &view.scenario().squad(squad).name));
    }
    if figure.side == view.side() {
        value["can_move"] = view.may_move(id).is_ok().into();
        value["can_attack"] = view.may_attack(id).is_ok().into();
    }
    if view.scenario().has_fieldcraft() {
        value["watch"] = figure.field.watch.map(narrate::direction).into();
        value["snared"] = view.is_held(id).into();
        for condition in ["hidden", "fed"] {
            value[condition] = narrate::conditions(view, id).any(|it| it == condition).into();
        }
    }
    value
}

pub(super) fn piece(scenario: &Scenario, piece: &Piece) -> Value {
    let kind = scenario.kind(piece.kind);
    let status = match piece.status {
        Status::Active => "active",
        Status::Aboard(_) => "aboard",
        Status::Dead if kind.has(Attribute::Hardy) => "down",
        Status::Dead => "dead",
        Status::Gone | Status::Waiting => "gone",
    };
    let on_table = piece.status == Status::Active;
    json!({
        "name": scenario.name_of(piece.origin, piece.part),
        "kind": kind.name,
        "side": scenario.side(piece.side).name,
        "status": status,
        "at": on_table.then_some(piece.at).to_json(),
        "hp": piece.body.map(|body| body.hp.0),
        "stance": (kind.is_creature() || kind.role() == Role::Civilian).then_some(piece.stance).to_json(),
        "squad": piece.squad.map(|squad| &scenario.squad(squad).name),
        "base": piece.size.cells(),
        "facing": (on_table && kind.is_creature()).then(|| narrate::direction(piece.facing)),
    })
}

/// The hit number, and the parts that add up to it.
pub fn aim(aim: &Aim) -> Value {
    let band = match aim.band {
        Band::PointBlank => "point_blank",
        Band::Short => "short",
        Band::Medium => "medium",
        Band::Long => "long",
        Band::Fixed(_) => "base",
    };
    let penalty = |applies: bool| Aim::PENALTY * u8::from(applies);
    let parts = [
        (band, aim.band.number()),
        ("dv", aim.dv),
        ("cover", penalty(aim.cover)),
        ("moving", penalty(aim.moving)),
        ("small_target", penalty(aim.small_target)),
    ];
    let parts = parts.into_iter().filter(|&(_, number)| number > 0);
    json!({"needs": aim.needs(), "parts": parts.collect::<Value>(), "range": aim.range.0})
}

/// Meat, a flare, a trap or a lit fuse.
pub fn thing(scenario: &Scenario, thing: &Thing) -> Value {
    let effect = match thing.effect {
        Effect::Meat { .. } => "meat",
        Effect::Flame { .. } => "flame",
        Effect::Snare { .. } => "snare",
        Effect::Blast { .. } => "blast",
    };
    json!({"name": narrate::thing(scenario, thing), "effect": effect, "at": thing.at.to_json()})
}
