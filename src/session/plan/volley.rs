//! Who in a group fires at a target, and in what order.

use serde::{Deserialize, Serialize};

use super::command::most_useful;
use super::{Group, Refused};
use crate::engine::forecast::{self, Shot};
use crate::engine::model::{
    Aim, Attack, AttackId, Attribute, FigureId, KindId, Order, Refusal, same_name,
};
use crate::engine::rules::{harm, mortar};
use crate::engine::view::View;

/// Which weapons a volley uses. A figure that is ordered alone holds nothing back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapons {
    /// All but LAWs and mortars.
    #[default]
    Usual,
    /// LAWs too.
    WithOneShots,
    /// LAWs and mortars too.
    All,
    /// Only those with the same name as this attack.
    Like(KindId, AttackId),
}

impl Weapons {
    /// The weapon of this name, if anyone in the group has one.
    pub fn named(view: View, group: Group, name: &str) -> Option<Self> {
        group.members(view).into_iter().find_map(|id| {
            let kind = view.figure(id)?.kind;
            Some(Self::Like(kind, attack_named(view, id, name)?))
        })
    }
}

fn attack_named(view: View, who: FigureId, name: &str) -> Option<AttackId> {
    let mut attacks = view.kind(who).numbered_attacks();
    attacks.find(|(_, attack)| same_name(&attack.name, name)).map(|(id, _)| id)
}

/// Why a member of the group takes no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// It could fire, but its weapon has only one shot.
    OneShot,
    /// It could fire, but a shell may land anywhere.
    Shell,
    /// The target's armour would turn its hits, and not those of others who fire.
    Harmless,
    /// This figure makes their jeep's one attack.
    Jeep(FigureId),
    Refused(Refusal),
}

/// A volley before it is fired.
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub target: FigureId,
    /// In the order of firing, for [`forecast::volley`]: easiest first, and LAWs last, so that a
    /// kill leaves them unspent.
    pub shots: Vec<Shot>,
    /// The mortars that fire after the shots, if the target still stands.
    pub shells: Vec<FigureId>,
    pub held: Vec<(FigureId, Hold)>,
}

/// What one figure would add to a volley.
struct Part {
    who: FigureId,
    /// Empty for a mortar.
    shots: Vec<Shot>,
    one_shot: bool,
    worth: f64,
}

impl Volley {
    pub(super) const fn of(target: FigureId, shots: Vec<Shot>) -> Self {
        Self { target, shots, shells: Vec::new(), held: Vec::new() }
    }

    pub fn plan(view: View, group: Group, target: FigureId, weapons: Weapons) -> Self {
        let weapons = match weapons {
            Weapons::Usual | Weapons::WithOneShots if group.is_one_figure() => Weapons::All,
            chosen => chosen,
        };
        let (mut parts, mut held) = (Vec::new(), Vec::new());
        for who in group.members(view) {
            match part_of(view, who, target, weapons) {
                Ok(part) => parts.push(part),
                Err(hold) => held.push((who, hold)),
            }
        }
        let is_harmless = |part: &Part| {
            !part.shots.is_empty()
                && part.shots.iter().all(|it| only_annoys(view, it.who, &it.aim, target))
        };
        if !parts.iter().all(is_harmless) {
            let harmless = parts.extract_if(.., |it| is_harmless(it));
            held.extend(harmless.map(|it| (it.who, Hold::Harmless)));
        }
        held.extend(keep_one_to_a_jeep(view, &mut parts));
        held.sort_by_key(|&(who, _)| who);
        parts.sort_by_key(|part| (part.one_shot, part.shots.first().map(|shot| shot.aim.needs())));
        Self {
            target,
            shots: parts.iter().flat_map(|part| &part.shots).copied().collect(),
            shells: parts.iter().filter(|part| part.shots.is_empty()).map(|it| it.who).collect(),
            held,
        }
    }

    /// Whether any of its shots could hurt the target.
    pub fn can_hurt(&self, view: View) -> bool {
        self.shots.iter().any(|shot| !only_annoys(view, shot.who, &shot.aim, self.target))
    }

    /// Why nobody would fire, if nobody would.
    pub fn refusal(&self) -> Option<Refused> {
        if !self.shots.is_empty() || !self.shells.is_empty() {
            return None;
        }
        let mut refusals = Vec::new();
        for &(who, hold) in &self.held {
            match hold {
                Hold::Refused(refusal) => refusals.push((self.order(who, None), refusal)),
                Hold::OneShot | Hold::Shell | Hold::Harmless | Hold::Jeep(_) => {
                    return Some(Refused::HeldBack(who));
                }
            }
        }
        Some(most_useful(refusals))
    }

    pub(in crate::session) fn orders(&self, view: View) -> Result<Vec<Order>, Refused> {
        let shots = self.shots.iter().map(|shot| self.order(shot.who, shot.aim.attack));
        let shell_of = |who| view.kind(who).shell().map(|(id, _)| id);
        let shells = self.shells.iter().map(|&who| self.order(who, shell_of(who)));
        self.refusal().map_or_else(|| Ok(shots.chain(shells).collect()), Err)
    }

    const fn order(&self, who: FigureId, with: Option<AttackId>) -> Order {
        Order::Attack { who, target: self.target, with }
    }
}

/// Whether the target's armour would turn this shot.
pub(super) fn only_annoys(view: View, who: FigureId, aim: &Aim, target: FigureId) -> bool {
    let attack = aim.attack.and_then(|id| view.kind(who).attack(id));
    attack.is_some_and(|attack| harm::is_turned(attack, view.kind(target)))
}

fn part_of(view: View, who: FigureId, target: FigureId, weapons: Weapons) -> Result<Part, Hold> {
    view.takes_orders(who)
        .and_then(|()| view.can_be_opposed(who, target))
        .and_then(|()| view.may_attack(who))
        .map_err(Hold::Refused)?;
    let kind = view.kind(who);
    let with = match weapons {
        Weapons::Like(like, attack) => {
            let like = view.scenario().kinds.get(like.index()).and_then(|kind| kind.attack(attack));
            let own = like.and_then(|like| attack_named(view, who, &like.name));
            Some(own.ok_or(Hold::Refused(Refusal::NoSuchAttack))?)
        }
        _ => None,
    };
    if mortar::is_chosen(kind, with) {
        view.check(Order::Attack { who, target, with }).map_err(Hold::Refused)?;
        return match weapons {
            Weapons::Usual | Weapons::WithOneShots => Err(Hold::Shell),
            _ => Ok(Part { who, shots: Vec::new(), one_shot: false, worth: 0.0 }),
        };
    }

    let from = view.stand(who);
    let easiest = view.aim_from(who, from, target, with).map_err(Hold::Refused)?;
    let is_held = |attack: &Attack| attack.one_shot && weapons == Weapons::Usual;
    let mut aims: Vec<_> = (kind.numbered_attacks())
        .filter(|&(id, attack)| {
            with.is_none_or(|with| with == id) && !view[who].has_made(id) && !is_held(attack)
        })
        .filter_map(|(id, attack)| Some((view.aim_from(who, from, target, Some(id)).ok()?, attack)))
        .collect();
    aims.sort_by_key(|(aim, _)| aim.needs());
    if !kind.has(Attribute::AllAttacks) {
        aims.truncate(1);
    }
    let Some(&(aim, attack)) = aims.first() else {
        let held = easiest.attack.and_then(|id| kind.attack(id)).is_some_and(is_held);
        return Err(if held { Hold::OneShot } else { Hold::Refused(Refusal::AlreadyAttacked) });
    };
    let shares_a_jeep = kind.seats > 0 || view[who].carrier().is_some();
    let worth = || forecast::to_hit(&aim) * f64::from(attack.damage.highest_total());
    Ok(Part {
        who,
        shots: aims.iter().map(|&(aim, _)| Shot { who, aim, from }).collect(),
        one_shot: attack.one_shot,
        worth: if shares_a_jeep { worth() } else { 0.0 },
    })
}

/// Leaves each jeep's attack to whoever would do most harm with it, and returns the others.
fn keep_one_to_a_jeep(view: View, parts: &mut Vec<Part>) -> Vec<(FigureId, Hold)> {
    let mut held = Vec::new();
    for jeep in parts.iter().filter_map(|part| view[part.who].carrier()).collect::<Vec<_>>() {
        let is_in_it = |part: &Part| view.on_table(part.who) == jeep;
        let crew = parts.iter().filter(|part| is_in_it(part));
        let Some(best) = crew.min_by(|one, other| other.worth.total_cmp(&one.worth)) else {
            continue;
        };
        let best = best.who;
        let others = parts.extract_if(.., |part| is_in_it(part) && part.who != best);
        held.extend(others.map(|part| (part.who, Hold::Jeep(best))));
    }
    held
}
