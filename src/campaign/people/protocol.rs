//! What `--json` says of the tribe and of its events.

use serde_json::{Value, json};

use super::{
    Approach, Beast, Cache, Effect, Ending, Event, Fate, Herd, Hunter, Mutation, Part, People,
    Person, Stay, Time, Wait, Work,
};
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
            "snow": people.is_under_snow(camp), "pit": ground.has_pit, "burnt": ground.is_burnt,
        })
    };
    let stay = |it: &Stay| {
        json!({
            "beast": it.beast.to_json(), "ground": people.region.grounds[it.ground].name,
            "from": it.from, "until": it.until,
        })
    };
    let cache = |it: &Cache| json!({"at": it.at.to_json(), "meals": it.meat.total(), "covered": it.is_covered});
    let person = |it: &Person| json!({"name": it.name, "lost": it.is_lost});
    json!({
        "day": people.time.day(), "days": people.calendar.days(), "hunt_turn": people.time.turn() + 1,
        "store": people.store.total(), "mouths": people.mouths(), "starved": people.starved,
        "at": people.at.to_json(), "caves": people.region.caves.to_json(),
        "load": people.load.total(), "capacity": people.capacity(),
        "leader": people.leader().map(|leader| &leader.name),
        "searchers": Value::from_iter(people.searchers().iter().map(|it| it.name.as_str())),
        "hunters": Value::from_iter(people.hunters.iter().map(hunter)),
        "grounds": Value::from_iter(people.region.camps().into_iter().map(ground)),
        "part": people.part().to_json(), "heart": people.heart(),
        "home": people.region.home().to_json(),
        "herds": Value::from_iter(people.known_herds().map(stay)),
        "caches": Value::from_iter(people.caches.iter().map(cache)),
        "haul": people.haul.map(|it| json!({"meals": it.meat.total(), "day": it.day()})),
        "made": Value::from_iter(Work::ALL.map(|it| (it.row().name.as_str(), people.made(it)))),
        "making": people.making.map(|(work, _)| &work.row().name),
        "folk": Value::from_iter(people.folk.iter().map(person)),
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
        Located { roll, wait }, LetGo, ClosedIn { throws, chances }, Spooked { by, herd },
        Measured { roll, cells }, Sprang { roll, needs, rounds },
        Killed { herd, rolls, meals, experience }, GotAway { herd }, Routed { herd, dropped },
        LeftBehind { meals }, Downed { who, roll, lives }, Died { who },
        Grew { who, level }, TookTheLead { who }, Ended(ending),
        PartBegan(part), HerdCame { beast, ground }, Cached { meals },
        Wasted { ground, eaten, spoiled }, SentFor { hands, meals }, Hauled { meals },
        Settled { ground, meals }, BeganWork(work), Made(work), Dug { ground },
        Drove { wind, roll, falls_on }, Burnt { who }, Escaped { herd }, Robbed { meals },
        Trailed { rolls, chances, found }, LaidUp { who },
        Changed(effect), Befell { who, fate },
    }
    Effect {
        Store(meals), Meat(meals), Raid(share), Heart(by), Turns(lost), Luck(by), Gain(work),
        Lose(work), Pit, Kin(by), Recruit,
    }
    Fate { Hurt(by), Learns, Lost, Leaves }
    Part { FirstSnow, DeepCold, Thaw }
    Work { Torches, Sledges, Racks }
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
