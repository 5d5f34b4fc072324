//! What `--json` says of an expedition and of its events.

use serde_json::{Value, json};

use super::{
    Ability, Account, Cause, Condition, Death, Event, Goods, Ride, SQUADS, Valley, Verdict, Weapon,
};
use crate::campaign::{Name, Prose};
use crate::protocol::{ToJson, json_enums, json_forms};

pub fn state(valley: &Valley) -> Value {
    let soldiers = valley.soldiers.iter().map(|soldier| {
        json!({
            "name": soldier.name,
            "squad": SQUADS[soldier.squad],
            "leader": soldier.leads && soldier.is_alive(),
            "status": soldier.condition.to_json(),
            "goes": soldier.goes,
            "rep": soldier.rep(),
            "weapon": soldier.weapon.name(),
            "abilities": soldier.abilities.to_json(),
            "battles": soldier.battles,
            "kills": soldier.kills,
            "wounds": soldier.wounds,
        })
    });
    let vehicles = valley.vehicles.iter().map(
        |it| json!({"name": it.name, "kind": it.ride.kind(), "wrecked": it.wrecked_at.is_some()}),
    );
    let beasts = valley.beasts.iter().map(
        |it| json!({"name": it.name, "kind": it.kind, "hp": it.hp, "slain": it.slain_at.is_some()}),
    );
    json!({
        "day": valley.day,
        "spare_days": valley.spare_days,
        "supply": valley.supply,
        "place": valley.place().name,
        "battles": valley.battles,
        "victories": valley.victories,
        "failures_left": valley.failures().map(|(failed, limit)| limit.saturating_sub(failed)),
        "soldiers": Value::from_iter(soldiers),
        "vehicles": Value::from_iter(vehicles),
        "gear": valley.gear.to_json(),
        "debt": valley.debt,
        "finds": valley.finds,
        "beasts": Value::from_iter(beasts),
    })
}

json_enums! {
    Event {
        Arrived { day, place }, Rested { day }, Told(passage), Chose(option),
        Tested { who, roll, rep, needs }, Scouted { who, roll, rep },
        Supply { change, why }, Days(change), Joined { who, rep }, Issued { weapon, to },
        Delivered { name, ride }, NoRoomFor(goods), Found(find), Lost(find),
        Surprise, Charted, Drilled(count), Hurt(who), Recovered(who), AllHands,
        Fought { result, turns, killed }, Tended { who, roll, rep },
        Died { who, death, left }, Mourned { who, friend }, TookOver { who, squad },
        Seasoned { who, rep }, Learnt { who, ability }, Spent { who }, Dropped(weapon),
        Wrecked { name, ride }, GotAway { name, kind, hp, is_new }, Avenged { name, by },
        Ended { name, won }, Camped, Stocked(goods), Used(goods), Forfeited, Missing(who),
        Searched { who, roll, rep }, BroughtIn(who), Merged { from, into }, Borrowed(supply),
        Broken, Tired(who), Practised { who, gain }, Maimed { name, hp }, AlliesFell(who), Ran(who),
        Mentioned { who, killed, others },
    }
    Ability { Marksman, Hunter, Fleet, Wary, Steady, Medic, Pathfinder, Trapper, Sapper }
    Account {
        Trophies, Bounty(beast), Forage, Baggage, Fuel, Bought(goods), Treated(who), Reward,
        Fortune, Debt,
    }
    Cause { Wounds, Poison, Eaten, LeftBehind, Mishap }
    Condition {
        Fit as "fit", Tired as "tired", Wounded as "wounded", Missing as "missing", Dead as "dead",
    }
    Goods { Recruit, Law, MachineGun, Mortar, ArmedJeep, Apc, Tank, Bait, Flare, Trap, Dynamite }
    Ride { ArmedJeep, Apc, Tank }
    Verdict { Victory, Stalemate, Defeat }
    Weapon { Rifle, Law, MachineGun, Mortar }
}

json_forms! { it;
    Name, Prose => (**it);
    Death => {"day": it.day, "place": it.place, "cause": it.cause.to_json(), "by": it.by};
}
