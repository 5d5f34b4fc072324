//! What `--json` says of the pack and of its events.

use serde_json::{Value, json};

use super::{
    Beast, Event, Grade, Ground, Harm, Health, Herd, HerdSize, Mood, Pack, Phase, Place, Pup,
    Quarry, Rival, Rivals, Sign, Trail, Trait, Weather, Wind, Wolf,
};
use crate::protocol::{ToJson, json_enums, json_forms};

pub fn state(pack: &Pack) -> Value {
    let wolf = |wolf: &Wolf| {
        let status = ["active", "down", "dead"][wolf.health() as usize];
        json!({
            "name": wolf.name, "trait": wolf.nature.row().name, "hp": wolf.hp, "status": status,
            "hunger": wolf.hunger, "resting": wolf.resting, "stuck": wolf.stuck,
            "role": wolf.role.to_string(), "standing": wolf.standing(),
        })
    };
    json!({
        "day": pack.day,
        "days": pack.winter.days(),
        "season": pack.season().name,
        "weather": pack.weather.to_json(),
        "wind": pack.wind.to_json(),
        "masked": pack.is_masked,
        "hours": pack.hours,
        "meals": pack.larder.total(),
        "need": pack.need(),
        "death": pack.can_die,
        "grounds": Value::from_iter(pack.country.grounds.iter().map(ToJson::to_json)),
        "here": pack.country.here,
        "rivals": pack.country.rivals.to_json(),
        "leader": pack.leader.map(|place| &pack.wolves[place].name),
        "strife": pack.strife,
        "pups": Value::from_iter(pack.pups.iter().map(ToJson::to_json)),
        "step": pack.phase.to_json(),
        "wolves": Value::from_iter(pack.wolves.iter().map(wolf)),
    })
}

json_enums! {
    Event {
        Dawn { day, weather }, Perception { throws, missed },
        Found { wolf, best, sign, beast, turn }, Mishap { wolf, other, mishap },
        Luck { wolf, face }, HerdSize { face }, Heads { roll, beast },
        Selection { wolf, face, bonus }, Buck { wolf, roll, needs },
        Rank { throws, missed, broken }, Snatched { roll }, Wallowed,
        Hurt { wolf, roll, lost, hp }, LeftLying { wolf }, Fell { wolf, health, harm },
        Killed { wolf, beast, grade, meals }, Escaped { beast, outlasted },
        Scavengers { face, rival }, Kept { meals, of }, Stood { rival, won },
        Fed { meals, wolves }, Hungry { wolves }, Woke { wolf }, Spoiled { meals },
        Meat { change }, Delayed { hours }, Healed { wolf, hp }, Ended { spring },
        Moved { place }, HerdCame { place, beast }, RivalsMoved { place },
        RivalsFed { place, beast }, Rivals { wolves }, Strife { now, why },
        Quarrel { leader, challenger }, Leads { wolf }, PupCame { pup }, PupHungry { pup },
        PupsFed { meals, pups }, PupDied { pup }, Grown { wolf, nature },
    }
    Phase {
        Gathering, Ranging, Trail { finder, sign, beast }, Morsel { sign, meals, trail },
        Watching { finder, quarry }, TakeDown { quarry, guards, ambush },
        Quarrel { leader, challenger },
        Challenged { rival, meals }, Standing { rival, meals, bait }, Over { spring },
    }
    Beast { Deer, Ibex, Reindeer, Horse, Elk, Bison }
    Grade { Strong, Healthy, Weak, Easy }
    Harm { Hunger, Buck, Misadventure, Quarrel, Prey(beast), Rival(rival) }
    Health { Fit, KnockedOut, Dead }
    HerdSize { Small, Medium, Large }
    Rival { Wolverine, Hyenas, Lion, Bear, Wolves }
    Place { Range, Birches, Firs, Lake, Reeds, Burn, Moor, Gorge, Spring, Drifts, Lick }
    Trait { Swift, Mighty, Nimble, Cunning, Keen, Grim, Lean, Shaggy, Gentle, Sly }
    Sign { Mishap, Nothing, Faint, Trail, Herd, LonePrey, Carrion }
    Weather { Clear, Crust, Blizzard }
    Wind { Ahead, Across, Behind }
    Mood { Crowded, Hungry, Grieving, Escaped, GaveWay, Killed, Stood }
}

json_forms! { it;
    Ground => {"place": it.place.to_json(), "herd": it.herd.to_json()};
    Trail => {"finder": it.finder, "sign": it.sign.to_json(), "beast": it.beast.to_json()};
    Rivals => {"at": it.at, "wolves": it.wolves};
    Pup => {"name": it.name, "to_grow": it.to_grow, "hunger": it.hunger};
    Quarry => {"beast": it.beast.to_json(), "grade": it.grade.to_json(), "herd": it.herd.to_json()};
    Herd => {
        "size": it.size.to_json(), "heads": it.heads, "bonus": it.bonus, "searched": it.searched,
    };
}
