//! The Pack's own commands in line mode.

use crate::campaign::pack::{Order, Pack, Role};
use crate::content::clean_line;
use crate::engine::model::same_name;
use crate::narrate::listed;

pub const COMMANDS: &[(&str, &str)] = &[
    ("size N", "Before the winter: have 3 to 8 wolves."),
    ("name WOLF NAME", "Before the winter: rename a wolf, given by its name or number."),
    ("death on|off", "Before the winter: whether wolves can die."),
    ("lead WOLF", "Before the winter: choose the leader."),
    ("begin", "Begin the winter."),
    ("move GROUND", "Go to another ground, given by its name."),
    ("track", "Throw for perception."),
    ("follow", "Follow the trail, and throw for luck."),
    ("take", "Take lone prey or carrion."),
    ("wallow", "Roll in carrion, so that the next herd does not smell wolf."),
    ("select", "Spend an hour on target selection."),
    ("go", "Break the rank and go in."),
    ("ambush", "The same, after two hours to hide the ambushers."),
    ("hide WOLF", "Make a wolf an ambusher."),
    ("drive WOLF", "Make it a driver."),
    ("rest WOLF", "Leave a wolf in the den."),
    ("run WOLF", "Call it out again."),
    ("stand", "Fight the scavengers for the kill."),
    ("bait", "The same, with a piece of it thrown to them."),
    ("yield", "Give way to them."),
    ("sleep", "End the day."),
    ("share", "The same, with the pups fed first."),
    ("spring", "Sleep until spring, if the meat will last."),
];

pub fn read(pack: &Pack, verb: &str, rest: &str) -> Option<Result<Order, String>> {
    Some(match (verb, rest.trim().to_lowercase().as_str()) {
        ("size", size) => {
            size.parse().map(Order::Size).or(Err("Give the number of wolves, from 3 to 8.".into()))
        }
        ("name", _) if !same_name(rest, "the wolves") => {
            let (wolf, name) = rest.trim().split_once(' ').unwrap_or((rest, ""));
            find(pack, wolf).map(|wolf| Order::Name(wolf, clean_line(name)))
        }
        ("rest", wolf) if wolf != "or run" => find(pack, wolf).map(Order::Rest),
        ("run", wolf) => find(pack, wolf).map(Order::Run),
        ("lead", wolf) => find(pack, wolf).map(Order::Lead),
        ("hide", wolf) => find(pack, wolf).map(|wolf| Order::Post(wolf, Role::Ambusher)),
        ("drive", wolf) => find(pack, wolf).map(|wolf| Order::Post(wolf, Role::Driver)),
        ("move", ground) if ground != "on" => find_ground(pack, ground).map(Order::Move),
        ("ambush", "") => Ok(Order::Ambush),
        ("share", "") => Ok(Order::Share),
        ("spring", "") => Ok(Order::SleepOut),
        ("death", "on") => Ok(Order::Death(true)),
        ("death", "off") => Ok(Order::Death(false)),
        ("death", _) => Err("Type death on, or death off.".into()),
        ("begin", "") => Ok(Order::Begin),
        ("track", "") => Ok(Order::Track),
        ("follow", "") => Ok(Order::Follow),
        ("take", "") => Ok(Order::Snatch),
        ("wallow", "") => Ok(Order::Wallow),
        ("bait", "") => Ok(Order::Bait),
        ("select", "") => Ok(Order::Select),
        ("go", "" | "in") => Ok(Order::GoIn),
        ("stand", "") => Ok(Order::Stand),
        ("yield", "") => Ok(Order::GiveWay),
        ("sleep", "") => Ok(Order::Sleep),
        _ => return None,
    })
}

/// A wolf by its name, or by its number in the pack.
fn find(pack: &Pack, name: &str) -> Result<usize, String> {
    let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
    let named = pack.wolves.iter().position(|wolf| same_name(&wolf.name, name));
    named.or_else(numbered).ok_or_else(|| {
        format!("Name one of the pack: {}.", listed(pack.wolves.iter().map(|wolf| &wolf.name)))
    })
}

/// A ground by its whole name, or by the last word of it.
fn find_ground(pack: &Pack, name: &str) -> Result<usize, String> {
    let names = || pack.country.grounds.iter().map(|ground| &ground.place.row().name);
    let is_it = |it: &String| it.rsplit(' ').take(1).chain([&**it]).any(|it| same_name(it, name));
    names().position(is_it).ok_or_else(|| format!("Name a ground: {}.", listed(names())))
}
