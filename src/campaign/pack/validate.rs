//! Whether a winter read from a save could have come from real play.

use itertools::Itertools;

use super::{Country, Pack, Phase, Pup, Rivals, Season, Style, Winter, Wolf};
use crate::campaign::require;
use crate::engine::model::same_name;

pub(super) fn check(pack: &Pack) -> Result<(), &'static str> {
    require(is_playable(&pack.winter), "its winter cannot be played")?;
    let is_possible = |wolf: &Wolf| {
        (pack.lowest_hp()..=Wolf::FULL_HP).contains(&wolf.hp)
            && wolf.hunger <= pack.day
            && wolf.death.is_none() == wolf.is_alive()
            && wolf.deeds.mishaps.iter().all(|&mishap| mishap < pack.winter.mishaps.len())
    };
    let is_led = match pack.phase {
        Phase::Quarrel { leader, challenger } => {
            pack.leader == Some(leader)
                && leader < pack.wolves.len()
                && pack.second() == Some(challenger)
        }
        Phase::TakeDown { .. } | Phase::Challenged { .. } | Phase::Standing { .. } => {
            pack.runners().next().is_some()
        }
        Phase::Watching { finder, .. } => pack.wolves.get(finder).is_some_and(Wolf::is_fit),
        phase => phase.trail().is_none_or(|it| pack.wolves.get(it.finder).is_some_and(Wolf::runs)),
    };
    let is_named = |(place, wolf): (usize, &Wolf)| pack.check_name(place, &wolf.name).is_ok();
    let is_in_winter = (1..=pack.winter.days()).contains(&pack.day) && pack.hours <= Pack::HOURS;
    require(Pack::SIZES.contains(&pack.wolves.len()), "its pack is not of 3 to 8 wolves")?;
    require(
        pack.wolves.iter().enumerate().all(is_named),
        "a wolf's name is not one that it could have",
    )?;
    require(pack.wolves.iter().all(is_possible), "a wolf is in a state that no winter leads to")?;
    require(pack.leader < Some(pack.wolves.len()), "its leader is not one of its wolves")?;
    require(is_a_country(&pack.country), "its country has no such ground or rivals")?;
    require(is_a_style(pack.style), "no size of pack has its numbers")?;
    require(has_a_litter(pack), "its pups are not any that a winter leads to")?;
    require(is_in_winter, "its day or its hour is not in the winter")?;
    require(is_led, "no wolf is running in its hunt")
}

fn is_a_country(Country { grounds, here, rivals }: &Country) -> bool {
    let is_a_pack = |it: Rivals| (Rivals::FEWEST..=Rivals::MOST).contains(&it.wolves);
    (here.saturating_add(1)..=Country::GROUNDS).contains(&grounds.len())
        && rivals.is_none_or(|it| it.at < grounds.len() && is_a_pack(it))
}

fn is_a_style(style: Style) -> bool {
    (1..=8).contains(&style.fewest)
        && (-8..=8).contains(&style.friction)
        && style.stealth.max(style.pups) <= 20
        && style.appetite <= 20
}

fn has_a_litter(pack: &Pack) -> bool {
    pack.pups.len() <= Pup::MOST
        && pack.lost_pups.len() <= 2 * Pup::MOST
        && pack.pups.iter().all(|pup| pup.hunger <= Pup::LASTS)
        && pack.names().all(|name| Wolf::is_a_name(name))
        && pack.names().tuple_combinations().all(|(one, other)| !same_name(one, other))
}

fn is_playable(winter: &Winter) -> bool {
    let is_a_season = |season: &Season| {
        (1..=20).contains(&season.days)
            && (2..=100).contains(&season.appetite)
            && (0..=Wolf::FULL_HP).contains(&season.cold)
            && !season.beasts.is_empty()
            && season.scavengers.len() == 6
    };
    (1..=12).contains(&winter.seasons.len())
        && winter.seasons.iter().all(is_a_season)
        && [&winter.nothing, &winter.lone_prey, &winter.carrion].iter().all(|it| !it.is_empty())
}
