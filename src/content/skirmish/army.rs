//! Buying a force, and forming it into squads.

use std::str::FromStr;

use super::{Foes, Mission};
use crate::content::bestiary;
use crate::content::resolve::squad_names;
use crate::content::spec::{Entry, GearEntry, SquadSpec};
use crate::engine::dice::Seeded;
use crate::engine::model::Role;
use crate::engine::model::{Attribute, Kind};

const LARGEST_SQUAD: usize = 7;

/// So many of a built-in kind of unit. It is written `law=2`, or `tank` for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purchase {
    pub kind: String,
    pub count: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadForce {
    #[error("{0}")]
    UnknownKind(String),
    #[error("a count is a whole number, as in `law=2`")]
    Count,
    #[error("leaders are not bought: each squad comes with one")]
    Leader,
    #[error("the force costs {cost} points, and the budget is {budget}")]
    OverBudget { cost: u32, budget: u32 },
    #[error("the force costs {cost} points; spend at least {least}")]
    TooSmall { cost: u32, least: u32 },
    #[error("the force has nobody with a weapon")]
    Unarmed,
    #[error("the force has nobody who can move")]
    Rooted,
}

impl Purchase {
    pub fn new(kind: &str, count: u16) -> Self {
        Self { kind: kind.to_owned(), count }
    }
}

impl FromStr for Purchase {
    type Err = BadForce;

    fn from_str(text: &str) -> Result<Self, BadForce> {
        let (kind, count) = text.split_once('=').unwrap_or((text, "1"));
        Ok(Self::new(kind.trim(), count.trim().parse().map_err(|_| BadForce::Count)?))
    }
}

/// The kinds that a force can be bought from, at their `points`.
pub fn for_sale() -> impl Iterator<Item = &'static Kind> + Clone {
    bestiary().units().filter(|kind| !kind.has(Attribute::Leader))
}

fn units(force: &[Purchase]) -> impl Iterator<Item = &'static Kind> + Clone {
    force.iter().flat_map(|bought| {
        let kind = bestiary().find(&bought.kind, Role::Unit).map(|id| bestiary().kind(id));
        std::iter::repeat_n(kind.ok(), bought.count.into()).flatten()
    })
}

pub fn cost(force: &[Purchase]) -> u32 {
    units(force).fold(0, |total, kind| total.saturating_add(kind.points.into()))
}

pub(super) fn checked(force: &[Purchase], budget: u32) -> Result<Vec<Purchase>, BadForce> {
    for bought in force {
        let id = bestiary().find(&bought.kind, Role::Unit).map_err(BadForce::UnknownKind)?;
        if bought.count > 0 && bestiary().kind(id).has(Attribute::Leader) {
            return Err(BadForce::Leader);
        }
    }
    let (cost, least) = (cost(force), budget / 3);
    if cost > budget {
        Err(BadForce::OverBudget { cost, budget })
    } else if cost < least {
        Err(BadForce::TooSmall { cost, least })
    } else if units(force).all(|kind| kind.attacks.is_empty()) {
        Err(BadForce::Unarmed)
    } else if units(force).all(|kind| kind.pace.0 == 0) {
        Err(BadForce::Rooted)
    } else {
        Ok(force.to_vec())
    }
}

/// Support weapons and vehicles for up to half of the budget, and riflemen for the rest.
pub(super) fn recruit(budget: u32, mission: Mission, dice: &mut Seeded) -> Vec<Purchase> {
    let mut support = vec!["law", "law", "machine gun", "machine gun", "mortar", "tank"];
    support.extend(match mission {
        Mission::Defend => ["artillery", "machine gun"],
        _ => ["armed jeep", "apc"],
    });
    let mut force = vec![Purchase::new("law", 1)];
    while cost(&force) < budget * 2 / 5 && !support.is_empty() {
        force.push(Purchase::new(support.swap_remove(dice.below(support.len())), 1));
    }
    let rifleman = cost(&[Purchase::new("infantry", 1)]);
    force.push(Purchase::new("infantry", (budget.saturating_sub(cost(&force)) / rifleman) as u16));
    force
}

/// Deals each squad that has a leader a different kit of three pieces.
pub(super) fn equip(squads: &mut [SquadSpec], foes: Foes, dice: &mut Seeded) {
    const KITS: [[&str; 3]; 5] = [
        ["dynamite", "dynamite", "bait"],
        ["dynamite", "trap", "trap"],
        ["dynamite", "bait", "trap"],
        ["dynamite", "flare", "bait"],
        ["dynamite", "flare", "flare"],
    ];
    // Ants and the Blob walk into fire.
    let kits = if matches!(foes, Foes::Bugs | Foes::Blob) { &KITS[..3] } else { &KITS };
    let dealt = kits.iter().cycle().skip(dice.below(kits.len()));
    let led = squads.iter_mut().filter(|squad| squad.units[0].kind == "leader");
    for (squad, kit) in led.zip(dealt) {
        kit.iter().for_each(|kind| give(squad, kind));
    }
}

pub(super) fn give(squad: &mut SquadSpec, kind: &str) {
    match squad.gear.iter_mut().find(|it| it.kind == kind) {
        Some(held) => held.count = Some(held.count() as u8 + 1),
        None => squad.gear.push(GearEntry { kind: kind.into(), count: None }),
    }
}

/// Squads that have yet to be given a place: those on foot dealt out evenly under free leaders,
/// each with a share of the transport, and then each tank or gun on its own.
pub fn organise(force: &[Purchase]) -> Vec<SquadSpec> {
    let all = for_sale().flat_map(|kind| units(force).filter(move |unit| unit.name == kind.name));
    let (loners, others): (Vec<_>, Vec<_>) = all.partition(|kind| kind.has(Attribute::OwnLeader));
    let mut squads = vec![Vec::new(); others.len().div_ceil(LARGEST_SQUAD)];
    let count = squads.len();
    for (number, kind) in others.into_iter().enumerate() {
        squads[number % count].push(kind);
    }
    let led = squads.into_iter().map(|units| (Some(Entry::new("leader", 1)), units));
    let squads = led.chain(loners.into_iter().map(|kind| (None, vec![kind])));
    let form = |(name, (leader, units)): (String, (Option<Entry>, Vec<&Kind>))| {
        let alike = units.chunk_by(|one, other| one.name == other.name);
        let entries = alike.map(|alike| Entry::new(&alike[0].name, alike.len() as u64));
        SquadSpec { name, units: leader.into_iter().chain(entries).collect(), ..Default::default() }
    };
    squad_names().zip(squads).map(form).collect()
}
