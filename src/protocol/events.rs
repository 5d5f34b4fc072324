//! A battle's events. Figures go by name, since an id would count the unseen.

use serde_json::{Value, json};

use super::state::{aim, phase, piece, thing};
use super::{ToJson, json_enums, variant};
use crate::engine::grid::Area;
use crate::engine::model::{
    Cause, Event, Fate, FigureId, Gait, Hazard, KindId, Response, Scenario, SideId, SquadId, Stage,
    Stance, Test,
};
use crate::engine::view::{Scene, Viewer};
use crate::narrate;

/// These events, which follow on from this scene.
pub fn events(scenario: &Scenario, before: &Scene, events: &[Event]) -> Value {
    let mut scene = before.clone();
    let each = events.iter().map(|event| {
        let (name, own) = name_and_fields(event, scenario, &scene);
        let mut object = serde_json::Map::from_iter([("event".to_owned(), name.into())]);
        for fields in own.into_iter().chain(derived_fields(event, scenario)) {
            object.extend(if let Value::Object(fields) = fields { fields } else { continue });
        }
        scene.apply(event);
        object
    });
    each.collect()
}

fn name_and_fields(
    event: &Event,
    scenario: &Scenario,
    scene: &Scene,
) -> (&'static str, Option<Value>) {
    let named = |field: &dyn Field| field.named(scenario, scene);
    variant!(event, named, Event {
        TurnBegan { turn } as "turn_began",
        PhaseBegan { turn } as "phase_began",
        MoraleBegan as "morale_began",
        Ended as "ended",
        Appeared as "appeared",
        Vanished { who } as "vanished",
        Heard { at } as "heard",
        Silent { at } as "silent",
        Arrived { who } as "arrived",
        Moved { who, path, gait } as "moved",
        Blundered { who } as "blundered",
        Placed { who, at } as "placed",
        Faced { who } as "faced",
        Boarded { who, vehicle } as "boarded",
        GotOut { who, at } as "got_out",
        Left { who, arrived } as "left",
        Attacked { who, kind, target, roll, hit } as "attacked",
        AttackedUnseen { target, hit } as "attacked_unseen",
        Enveloped { who, kind, target } as "enveloped",
        ShellFired { who, at, roll, needs, on_target } as "shell_fired",
        ShellScattered { direction, distance, to } as "shell_scattered",
        ShellBurst { at } as "shell_burst",
        Damaged { who, roll, lost } as "damaged",
        Lamed { who, fast_move } as "lamed",
        Split { who } as "split",
        JeepHit { who, roll, destroyed } as "jeep_hit",
        OccupantPicked { vehicle, roll, passenger } as "occupant_picked",
        CrewKilled { vehicle, crew_left } as "crew_killed",
        TookTheWheel { who, vehicle } as "took_the_wheel",
        Escaped { vehicle, passenger, roll, needs, survived } as "escaped",
        Killed { who, fate } as "killed",
        Became { who, kind } as "became",
        PoisonThrown { who, roll, rep, needs, survived } as "poison_thrown",
        MoraleChecked { squad, cause, roll, needs, held } as "morale_checked",
        RallyTried { squad, roll, needs, rallied } as "rally_tried",
        Bolted { squad } as "bolted",
        Reacted { who, test, cause, roll, rep, response, herd } as "reacted",
        TurnedAtBay { who, roll } as "turned_at_bay",
        Bluffed { who, roll, rep, pressed_home } as "bluffed",
        TurnedAbout { who } as "turned_about",
        Cornered { who } as "cornered",
        Challenged { who, rival, roll, rep, gave_way } as "challenged",
        Devoured { who } as "devoured",
        TookStance { who, stance } as "took_stance",
        OnWatch { who } as "on_watch",
        OffWatch { who } as "off_watch",
        Shouted { who } as "shouted",
        Roared { who } as "roared",
        Used { who, at } as "used",
        Laid as "laid",
        Cleared as "cleared",
        Exploded { at } as "exploded",
        Caught { who, hazard, roll, hit } as "caught",
        Ignited as "ignited",
        Changed as "ground_changed",
        Healed { who, roll } as "healed",
        Commanded { who, roll, rep, obeys } as "commanded",
        Held { side, turns } as "held",
        Scored { side, total } as "scored",
        Said { by: who } as "said",
        Woke { who } as "woke",
        Sent { who } as "goal_set",
        Given { squad } as "gear_given",
        Objective { side, stage } as "objective",
        Found as "found",
        ChainStopped as "chain_stopped",
    })
}

/// The fields that are worked out from the event's own, and follow them.
fn derived_fields(event: &Event, scenario: &Scenario) -> Option<Value> {
    let side = |side: SideId| &scenario.side(side).name;
    let cells = |area: Area| Value::from_iter(area.cells().map(|at| at.to_json()));
    let weapon = |kind: KindId, attack| scenario.kind(kind).attack(attack).map(|it| &it.name);
    Some(match *event {
        Event::Appeared(ref appeared) => json!({"figure": piece(scenario, appeared)}),
        Event::PhaseBegan { phase: now, .. } => {
            json!({"phase": phase(now), "side": side(now.side())})
        }
        Event::Ended(outcome) => {
            let reason = narrate::verdict(scenario, Viewer::Umpire, outcome).reason;
            json!({"winner": outcome.winner.map(side), "ending": reason})
        }
        Event::Moved { path, .. } => {
            json!({"from": path.start().to_json(), "to": path.end().to_json()})
        }
        Event::Attacked { kind, aim: ref used, .. } => {
            let mut fields = aim(used);
            fields["weapon"] =
                json!(used.attack.and_then(|it| weapon(kind, it)).map_or("ram", |it| it));
            fields
        }
        Event::Enveloped { kind, attack, .. } => json!({"weapon": weapon(kind, attack)}),
        Event::Damaged { body, .. } | Event::Split { body, .. } | Event::Healed { body, .. } => {
            json!({"hp": body.hp.0})
        }
        Event::Faced { direction, .. } | Event::OnWatch { direction, .. } => {
            json!({"direction": narrate::direction(direction)})
        }
        Event::Said { speech, .. } => json!({
            "speaker": narrate::speaker_unseen(scenario, speech),
            "text": scenario.script().speech(speech).text,
        }),
        Event::Objective { side, place, .. } => {
            json!({"task": narrate::objective(scenario, &scenario.side(side).objectives[place.index()])})
        }
        Event::Found { find } => json!({"find": scenario.script().finds[find.index()]}),
        Event::Used { gear, .. } | Event::Given { gear, .. } => {
            json!({"gear": scenario.gear(gear).name})
        }
        Event::Laid(ref it) | Event::Cleared(ref it) => thing(scenario, it),
        Event::Ignited { area } => json!({"cells": cells(area)}),
        Event::Changed { area, to } => json!({"cells": cells(area), "ground": to.symbol()}),
        _ => return None,
    })
}

json_enums! {
    Gait { Chosen as "chosen", Forced as "forced", Stampede as "stampede" }
    Hazard { Fire as "fire", Trap as "trap", Blast as "blast", Stampede as "stampede" }
    Test {
        InSight as "in_sight", ReceivedFire as "received_fire", Prey as "prey",
        MeetsFire as "meets_fire", SmellsMeat as "smells_meat", HearsNoise as "hears_noise",
    }
    Cause {
        Death as "death", Attacked as "attacked", CreatureNear as "creature_near",
        PanicNear as "panic_near", Roar as "roar",
    }
    Fate {
        Slain as "slain", ShotApart as "shot_apart", KnockedOut as "knocked_out",
        Swallowed as "swallowed", Wrecked as "wrecked", Abandoned as "abandoned",
        Trapped as "trapped",
    }
    Response {
        Charge as "charge", CarryOn as "carry_on", Hide as "hide", Halt as "halt",
        MoveTowards as "move_towards", GoToCarcass as "go_to_carcass", Retreat as "retreat",
        Flee as "flee", Scatter as "scatter", GoToMeat as "go_to_meat", KeepOff as "keep_off",
        BackAway as "back_away",
    }
    Stance {
        Calm as "calm", Charging as "charging", Hiding as "hiding", Approaching as "approaching",
        Scavenging as "scavenging", Halted as "halted", Feeding as "feeding",
        BackingOff as "retreating", Retreating as "retreating", Fleeing as "fleeing", Asleep as "asleep",
    }
    Stage { Hidden as "hidden", Later as "later", Open as "open", Done as "done", Dropped as "dropped" }
}

/// A field of an event, which may be an id that has to be looked up.
trait Field {
    fn named(&self, scenario: &Scenario, scene: &Scene) -> Value;
}

impl<T: ToJson> Field for T {
    fn named(&self, _: &Scenario, _: &Scene) -> Value {
        self.to_json()
    }
}

impl Field for Option<FigureId> {
    fn named(&self, scenario: &Scenario, scene: &Scene) -> Value {
        let piece = self.and_then(|id| scene.piece(id));
        json!(piece.map(|piece| scenario.name_of(piece.origin, piece.part)))
    }
}

impl Field for FigureId {
    fn named(&self, scenario: &Scenario, scene: &Scene) -> Value {
        Some(*self).named(scenario, scene)
    }
}

impl Field for SquadId {
    fn named(&self, scenario: &Scenario, _: &Scene) -> Value {
        json!(scenario.squad(*self).name)
    }
}

impl Field for SideId {
    fn named(&self, scenario: &Scenario, _: &Scene) -> Value {
        json!(scenario.side(*self).name)
    }
}

impl Field for KindId {
    fn named(&self, scenario: &Scenario, _: &Scene) -> Value {
        json!(scenario.kind(*self).name)
    }
}
