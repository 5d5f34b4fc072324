//! What `--json` says of the tribe and of its events.

use serde_json::{Value, json};

use super::tables::TRIBE;
use super::{Approach, Beast, Ending, Event, Herd, Hunter, Mutation, People, Time, Wait};
use crate::engine::dice::Roll;
use crate::engine::grid::Cell;
use crate::protocol::{ToJson, json_enums, json_forms};

pub fn state(people: &People) -> Value {
    let hunter = |it: &Hunter| {
        json!({
            "name": it.name, "weapon": it.weapon.draft().name, "mutation": it.mutation.to_json(),
            "tracking": it.tracking(), "level": it.level(), "experience": it.experience,
            "hp": it.hp(), "fit": it.is_fit(), "in_party": it.in_party,
        })
    };
    let ground = |camp: Cell| {
        let ground = people.region.ground(camp);
        json!({
            "name": ground.name, "camp": camp.to_json(),
            "land": people.region.land(camp).row().name,
            "known_for": ground.favoured.to_json(), "chance": people.chance_at(camp).total(),
        })
    };
    json!({
        "day": people.time.day(), "days": TRIBE.days, "hunt_turn": people.time.turn() + 1,
        "store": people.store.total(), "mouths": people.mouths(), "starved": people.starved,
        "at": people.at.to_json(), "caves": people.region.caves.to_json(),
        "load": people.load.total(), "capacity": people.capacity(),
        "leader": people.leader().map(|leader| &leader.name),
        "searchers": Value::from_iter(people.searchers().iter().map(|it| it.name.as_str())),
        "hunters": Value::from_iter(people.hunters.iter().map(hunter)),
        "grounds": Value::from_iter(people.region.camps().into_iter().map(ground)),
    })
}

json_enums! {
    Event {
        Dawn { day, roll, rain }, Spoiled { meals, at_the_caves },
        WentHungry { meals, at_the_caves }, Starved { hunter }, Thrived { hunter },
        Joined { who }, SetOut { hunters, leader, provisions }, Marched { ground, miles },
        CameHome { meals, won, leader, others }, Smoked { meals },
        Watched { roll, in_six, comes }, Stalked { roll, surprises },
        Looked { who, roll, chance, spotted }, BrokeOff, Attacked { herd },
        Searched { time, roll, chance, found }, ReadSign { who, roll, chance, herd },
        Located { roll, wait }, LetGo, ClosedIn { throws }, Spooked { by, herd },
        Measured { roll, cells }, Sprang { roll, needs, rounds },
        Killed { herd, rolls, meals, experience }, GotAway { herd }, Routed { herd, dropped },
        LeftBehind { meals }, Downed { who, roll, lives }, Died { who },
        Grew { who, level }, TookTheLead { who }, Ended(ending),
    }
    Approach { Close, Late, Spooked }
    Ending { Spring, Famine, NoHunters }
    Wait { Now, NextTurn, Tomorrow }
}

json_forms! { it;
    Beast => (it.kind().name);
    Herd => {"beast": it.beast.to_json(), "count": it.count};
    Mutation => (it.name);
    Time => (it.0);
    (String, Roll, Approach) => [it.0, it.1.to_json(), it.2.to_json()];
}
