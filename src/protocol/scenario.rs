//! What a scenario sets: its kinds, its zones and its objectives.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{ToJson, json_enums, json_forms};
use crate::engine::model::{
    Attack, Attribute, Delivery, Kind, Objective, Role, Scenario, SideId, Size, Stage, Subclass,
    Zone,
};
use crate::engine::view::{Scene, View};
use crate::narrate::Goal;

json_enums! {
    Role { Unit as "unit", Creature as "creature", Structure as "structure", Civilian as "civilian" }
    Size { Small as "small", Man as "man", Large as "large", Huge as "huge" }
    Subclass {
        Stalker as "stalker", Ambusher as "ambusher", Scavenger as "scavenger", Jumbo as "jumbo",
        Grazer as "grazer",
    }
    Attribute {
        HerdResponse as "herd_response", BluffCharge as "bluff_charge", Implacable as "implacable",
        Poisonous as "poisonous", Armoured as "armoured", ClubTail as "club_tail",
        PoorSight as "poor_sight", Flying as "flying", AllAttacks as "all_attacks",
        Splits as "splits", Hamstrings as "hamstrings", Hardy as "hardy", Leader as "leader",
        OwnLeader as "own_leader", MovesOrFires as "moves_or_fires", Fearless as "fearless",
        SharesMeat as "shares_meat",
        Civilian as "civilian", Steadfast as "steadfast",
    }
}

json_forms! { it;
    Zone => {"name": it.name, "from": it.area.from.to_json(), "to": it.area.to.to_json()};
}

/// Those of the figures that the side knows of, by name. The rest would tell what is hidden.
pub(super) fn kinds(view: View) -> Value {
    let known = view.figures().map(|(_, figure)| figure.kind);
    let ids = known.chain(view.arrivals().into_iter().map(|it| it.kind)).unique();
    ids.map(|id| view.scenario().kind(id)).sorted_by_key(|it| &it.name).map(kind).collect()
}

fn kind(kind: &Kind) -> Value {
    json!({
        "name": kind.name,
        "role": kind.role().to_json(),
        "size": kind.size.to_json(),
        "base": kind.base.cells(),
        "move": kind.pace.0,
        "fast_move": kind.fast_pace.0,
        "dv": [kind.dv.0, kind.dv.1],
        "hp": kind.hit_points.map(|span| [span.0.0, span.1.0]),
        "rep": kind.rep.0,
        "subclass": kind.nature.map(|nature| nature.subclass).to_json(),
        "attributes": Vec::from_iter(kind.attributes).to_json(),
        "seats": kind.seats,
        "points": kind.points,
        "attacks": kind.attacks.iter().map(attack).collect::<Value>(),
    })
}

fn attack(attack: &Attack) -> Value {
    let (delivery, bands) = match attack.delivery {
        Delivery::Aimed { short, medium, long, .. } => ("aimed", Some([short.0, medium.0, long.0])),
        Delivery::Shell { .. } => ("shell", None),
        Delivery::Strike { .. } => ("strike", None),
        Delivery::Stomp { .. } => ("stomp", None),
        Delivery::Envelop => ("envelop", None),
    };
    json!({
        "name": attack.name,
        "delivery": delivery,
        "range": attack.delivery.longest_range().0,
        "bands": bands,
        "needs": attack.delivery.needs(),
        "damage": attack.damage.to_json(),
        "poison": attack.poison,
        "pierces": attack.pierces,
        "one_shot": attack.one_shot,
    })
}

/// Those that any side is now to reach or hold.
pub(super) fn zones(scenario: &Scenario, scene: &Scene) -> Value {
    scene.stages.zones(scenario).unique_by(|zone| &zone.name).map(Zone::to_json).collect()
}

pub(super) fn goal(scenario: &Scenario, side: SideId, scene: &Scene, goal: &Goal) -> Value {
    let (place, count) = goal.objective.unzip();
    let step = scene.objectives(scenario, side).steps().find(|step| Some(step.place) == place);
    let (sort, who) = match step.map(|step| step.objective) {
        None => ("beat", &[][..]),
        Some(Objective::Destroy(who)) => ("destroy", &who[..]),
        Some(Objective::Protect(who)) => ("protect", &who[..]),
        Some(Objective::HoldOut) => ("hold_out", &[][..]),
        Some(Objective::Hold { .. }) => ("hold", &[][..]),
        Some(Objective::Reach { figures, .. }) => ("reach", &figures[..]),
        Some(Objective::Trophies { .. }) => ("trophies", &[][..]),
    };
    json!({
        "task": goal.task,
        "progress": goal.progress,
        "type": sort,
        "stage": step.map_or(Stage::Open, |step| step.stage).to_json(),
        "who": who.iter().map(|&id| &*scenario.muster(id).name).collect::<Value>(),
        "zone": step.and_then(|step| step.objective.zone()).map(Zone::to_json),
        "done": count.map(|count| count.done),
        "needed": count.map(|count| count.needed),
    })
}
