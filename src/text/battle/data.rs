//! The state and the events as JSON. Figures go by name, since an id would count the unseen.

use serde_json::{Map, Value, json};

use super::Told;
use crate::engine::model::{
    Aim, Attribute, Band, Event, Figure, FigureId, KindId, Phase, Piece, Scenario, SideId, Status,
};
use crate::engine::view::{Progress, Scene, View};
use crate::narrate;
use crate::session::Game;
use crate::text::Answer;

/// Whose turn it is, and whether the battle is over.
pub fn progress(view: View) -> Value {
    let name = |side: SideId| &view.scenario().side(side).name;
    json!({
        "turn": view.turn(),
        "side": name(view.side()),
        "over": view.outcome().is_some(),
        "winner": view.outcome().and_then(|outcome| outcome.winner).map(name),
        "phase": phase(view.phase()),
    })
}

const fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Deployment(_) => "deployment",
        Phase::Creatures(_) => "creatures",
        Phase::Squads(_) => "squads",
    }
}

pub fn state(game: &Game) -> Answer {
    let (view, scenario) = (game.view(), game.scenario());
    let squads = view.squads().map(|squad| {
        let plan = scenario.squad(squad);
        let side = &scenario.side(plan.side).name;
        json!({"name": plan.name, "panicking": view.is_panicking(squad), "side": side})
    });
    let figures = view.figures().filter(|(_, figure)| figure.status != Status::Waiting);
    let goals = narrate::goals(scenario, view.side(), game.scene()).into_iter();
    let goals = goals.map(|goal| json!({"task": goal.task, "progress": goal.progress}));
    let ways = narrate::ways_to_lose(scenario, view.side(), game.scene()).into_iter().map(|it| {
        let (progress, Progress { done, needed }) = (it.nearness.to_string(), it.count);
        json!({"cause": it.cause, "way": it.way, "progress": progress, "done": done, "needed": needed})
    });
    Answer::default().with(progress(view)).with(json!({
        "squads": squads.collect::<Value>(),
        "figures": figures.map(|(id, it)| figure(view, id, it)).collect::<Value>(),
        "heard": view.heard(),
        "objectives": goals.collect::<Value>(),
        "ways_to_lose": ways.collect::<Value>(),
        "turns": scenario.turns,
        "seed": game.seed(),
    }))
}

fn figure(view: View, id: FigureId, figure: &Figure) -> Value {
    let mut value = piece(view.scenario(), &Piece::of(id, figure));
    value["aboard"] = json!(figure.carrier().map(|vehicle| view.name(vehicle)));
    if figure.side == view.side() {
        value["can_move"] = view.may_move(id).is_ok().into();
        value["can_attack"] = view.may_attack(id).is_ok().into();
    }
    value
}

fn piece(scenario: &Scenario, piece: &Piece) -> Value {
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
        "at": on_table.then_some(piece.at),
        "hp": piece.body.map(|body| body.hp),
        "stance": kind.is_creature().then(|| narrate::stance(piece.stance)),
        "squad": piece.squad.map(|squad| &scenario.squad(squad).name),
        "base": piece.size.cells(),
        "facing": (on_table && kind.is_creature()).then(|| narrate::direction(piece.facing)),
    })
}

/// The hit number, and the parts that add up to it.
pub fn aim(aim: &Aim) -> Value {
    let band = match aim.band {
        Band::Fixed(_) => "base".to_owned(),
        band => snake_case(&format!("{band:?}")),
    };
    let penalty = |applies: bool| Aim::PENALTY * u8::from(applies);
    let parts = [
        (band.as_str(), aim.band.number()),
        ("dv", aim.dv),
        ("cover", penalty(aim.cover)),
        ("moving", penalty(aim.moving)),
        ("small_target", penalty(aim.small_target)),
    ];
    let parts = parts.into_iter().filter(|&(_, number)| number > 0);
    json!({"needs": aim.needs(), "parts": parts.collect::<Value>(), "range": aim.range})
}

pub fn events(told: &Told) -> Vec<Value> {
    let mut scene = told.before.clone();
    let each = told.events.iter().map(|happened| {
        let value = event(told.scenario, &scene, happened);
        scene.apply(happened);
        value
    });
    each.collect()
}

/// The event's own fields under `"event": "its_name"`, with names in place of ids.
fn event(scenario: &Scenario, scene: &Scene, event: &Event) -> Value {
    let (name, mut fields) = match json!(event as &dyn erased_serde::Serialize) {
        Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
        bare => (bare.as_str().unwrap_or_default().to_owned(), Value::Null),
    };
    let side = |side: SideId| &scenario.side(side).name;
    let weapon = |kind: KindId, attack| scenario.kind(kind).attack(attack).map(|it| &it.name);
    let mut object = Map::from_iter([("event".to_owned(), snake_case(&name).into())]);
    for (key, value) in fields.as_object_mut().map(std::mem::take).unwrap_or_default() {
        let value = readable(scenario, scene, &key, value);
        object.extend(value.map(|value| (key, value)));
    }
    let more = match *event {
        Event::Appeared(ref appeared) => {
            return json!({"event": "appeared", "figure": piece(scenario, appeared)});
        }
        Event::PhaseBegan { phase: now, .. } => {
            json!({"phase": phase(now), "side": side(now.side())})
        }
        Event::Ended(outcome) => {
            let reason =
                narrate::verdict(scenario, crate::engine::view::Viewer::Umpire, outcome).reason;
            json!({"winner": outcome.winner.map(side), "ending": reason})
        }
        Event::Moved { path, .. } => {
            let cells: Vec<_> = path.cells().collect();
            json!({"from": path.start(), "to": path.end(), "path": cells})
        }
        Event::Attacked { kind, aim: ref used, .. } => {
            let mut more = aim(used);
            more["weapon"] =
                json!(used.attack.and_then(|it| weapon(kind, it)).map_or("ram", |it| it));
            more
        }
        Event::Enveloped { kind, attack, .. } => json!({"weapon": weapon(kind, attack)}),
        Event::Damaged { body, .. } | Event::Split { body, .. } => json!({"hp": body.hp}),
        Event::Faced { direction, .. } => json!({"direction": narrate::direction(direction)}),
        _ => Value::Null,
    };
    Answer { fields: object, ..Answer::default() }.with(more).fields.into()
}

/// Nothing for a field that is given in another form.
fn readable(scenario: &Scenario, scene: &Scene, key: &str, value: Value) -> Option<Value> {
    Some(match (key, value.as_u64().map(|id| id as usize)) {
        ("aim" | "body" | "size" | "attack", _) => return None,
        ("who" | "target" | "vehicle" | "passenger" | "rival" | "cause", Some(id)) => {
            let piece = scene.piece(FigureId(id as u16));
            json!(piece.map(|piece| scenario.name_of(piece.origin, piece.part)))
        }
        ("squad", Some(id)) => json!(scenario.squads[id].name),
        ("side", Some(id)) => json!(scenario.sides[id].name),
        ("kind", Some(id)) => json!(scenario.kinds[id].name),
        _ => value.as_str().map(snake_case).map_or(value, Value::String),
    })
}

pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend((letter.is_uppercase() && !snake.is_empty()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
