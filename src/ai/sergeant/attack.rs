//! What a figure's attacks are worth.

use smallvec::SmallVec;

use super::Soldier;
use super::brief::points;
use super::survey::Foe;
use crate::ai::arms::{AverageBlow, chance};
use crate::engine::grid::{Area, Cell, Inches, Path};
use crate::engine::model::{Aim, Band, Delivery, Order};
use crate::engine::rules::mortar;
use crate::engine::view::Stand;

/// An order, and the points that it can be expected to gain.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub gain: f32,
    pub order: Order,
}

pub fn best(choices: impl IntoIterator<Item = Choice>) -> Option<Choice> {
    let better = |best: Choice, next: Choice| if next.gain > best.gain { next } else { best };
    choices.into_iter().filter(|choice| choice.gain > 0.0).reduce(better)
}

impl Soldier<'_> {
    /// Whether a weapon with one shot may be used on this foe. It waits for the enemy's best
    /// target, unless an objective turns on this one, or it might never get another chance.
    fn deserves_one_shot(&self, foe: &Foe) -> bool {
        let (view, brief) = (self.view, self.brief);
        2.0 * points(view.kind(foe.id)) > brief.big_game
            || brief.is_key(view, foe.id)
            || foe.matters && foe.base.touches(self.figure.base())
            || view.turns_left() == 1
    }

    /// Whether this is the target that a single shot is kept for, and at the weapon's best range.
    fn is_best_chance(&self, foe: &Foe, harm: f32) -> bool {
        points(self.view.kind(foe.id)) == self.brief.big_game
            && harm >= self.arms.harm(&foe.defence, 0, false)
    }

    /// What doing this much harm to a foe gains, or nothing if the shot is better kept.
    #[inline]
    fn gain(&self, foe: &Foe, harm: f32, damage: f32, is_one_shot: bool) -> f32 {
        // A long shot at a grazing animal only stirs it up.
        const SPORTING: f32 = 0.25;
        let thrift = match is_one_shot {
            false if !foe.is_grazing => return harm * foe.worth,
            false => 0.0,
            true if !self.deserves_one_shot(foe) => return 0.0,
            true if self.is_best_chance(foe, harm) => 0.0,
            true if self.brief.big_game > 0.0 => self.brief.doctrine.thrift,
            true => self.brief.doctrine.thrift / 4.0,
        };
        let least = thrift.max(if foe.is_grazing { SPORTING } else { 0.0 }) / self.brief.boldness;
        let hits_to_kill = match foe.defence.hp {
            0.0 if foe.base.width() > 1 || !is_one_shot => 1.0,
            0.0 => 0.5,
            hp if !is_one_shot => (hp / damage).max(1.0),
            hp => hp / damage,
        };
        if harm * hits_to_kill >= least { harm * foe.worth } else { 0.0 }
    }

    /// The rough gain of attacking across this gap, which is `dx² + dy²`.
    #[inline]
    pub fn guess(&self, foe: &Foe, gap_squared: u32, moving: bool) -> f32 {
        self.gain(
            foe,
            self.arms.harm(&foe.defence, gap_squared, moving),
            self.arms.damage,
            self.arms.is_one_shot,
        )
    }

    /// The most that the attack is likely to gain. A guess misses a weak rear, another weapon than
    /// the usual one, and the others in a cone.
    #[inline]
    pub fn hope(&self, foe: &Foe, gap_squared: u32, moving: bool) -> f32 {
        let guess = self.guess(foe, gap_squared, moving);
        match self.kind.attacks.len() > 1 || foe.defence.weak_rear {
            _ if self.arms.has_cone => f32::INFINITY,
            true => 2.0 * guess,
            false => guess,
        }
    }

    /// [`Self::guess`] for any gap, with the sums done once for each range band.
    pub fn guesses(&self, foe: &Foe, moving: bool) -> impl Fn(u32) -> f32 + use<> {
        let limits = self.arms.rings.iter().map(|ring| ring.range.squared_limit());
        let bands: SmallVec<[_; 4]> =
            limits.map(|limit| (limit, self.guess(foe, limit, moving))).collect();
        move |gap| bands.iter().find(|&&(limit, _)| gap <= limit).map_or(0.0, |&(_, gain)| gain)
    }

    /// Its best attack on one foe, by the rules. A creature is free to turn first.
    pub fn attack_on(&self, foe: &Foe, stand: Stand) -> Option<Choice> {
        let (who, target) = (self.who, foe.id);
        let facing = self.turns.then(|| stand.base.bearing(foe.base)).flatten();
        let stand = Stand { facing: facing.unwrap_or(stand.facing), ..stand };
        let unspent = self.kind.numbered_attacks().filter(|&(id, _)| !self.figure.has_made(id));
        best(unspent.filter_map(|(id, attack)| {
            let aim = self.view.aim_from(who, stand, target, Some(id)).ok()?;
            let blow = AverageBlow::of(self.kind, attack);
            let gain_on = |foe: &Foe, aim: Aim| {
                let harm = chance(aim.needs()) * foe.defence.share(blow, aim.band);
                self.gain(foe, harm, blow.damage, attack.one_shot)
            };
            let others = self.view.also_caught(who, stand, target, id).into_iter();
            let others = others.filter_map(|(other, aim)| {
                Some(gain_on(self.survey.foes.iter().find(|it| it.id == other)?, aim))
            });
            let gain = gain_on(foe, aim) + others.sum::<f32>();
            Some(Choice { gain, order: Order::Attack { who, target, with: Some(id) } })
        }))
    }

    /// Its best attack from where it stands.
    pub fn attack_from_here(&self) -> Option<Choice> {
        let stand = self.view.stand(self.who);
        let mut chosen = self.shell();
        for foe in &self.survey.foes {
            let hope = self.hope(foe, stand.base.gap_squared(foe.base), stand.moving_vehicle);
            if hope > chosen.map_or(0.0, |choice| choice.gain) {
                chosen = best(chosen.into_iter().chain(self.attack_on(foe, stand)));
            }
        }
        chosen
    }

    /// Its best shell: never on or beside a friend, and allowing for those that a stray could hit.
    fn shell(&self) -> Option<Choice> {
        const ON_TARGET: f32 = 1.0 / 3.0;
        const STRAYS_ONTO_ONE: f32 = 0.03;
        const STRAYS_WITHIN: Inches = Inches(9);
        let (id, attack) = self.kind.shell()?;
        let (from, blow) = (self.figure.base(), AverageBlow::of(self.kind, attack));
        let in_range = |&at: &Cell| mortar::check_range(self.kind, from, at).is_ok();
        let weigh = |at: Cell| {
            let chance_on = |base: Area| match base {
                _ if base.overlaps(mortar::blast(at)) => ON_TARGET,
                _ if base.is_within(STRAYS_WITHIN, at.into()) => STRAYS_ONTO_ONE,
                _ => 0.0,
            };
            let mut gain = 0.0;
            for friend in &self.survey.friends {
                if friend.base.overlaps(mortar::blast(at).grown(1)) {
                    return None;
                }
                let worth = points(self.view.scenario().kind(friend.kind));
                gain -= self.brief.doctrine.shell_risk * worth * chance_on(friend.base);
            }
            for foe in &self.survey.foes {
                gain += chance_on(foe.base) * foe.worth * foe.defence.share(blow, Band::Long);
            }
            Some(Choice { gain, order: Order::Shell { who: self.who, at } })
        };
        let foes =
            self.survey.foes.iter().filter(|foe| !attack.one_shot || self.deserves_one_shot(foe));
        let spots = foes.map(|foe| foe.base.centre()).filter(in_range);
        best(spots.filter(|_| !self.figure.has_made(id)).filter_map(weigh))
            .filter(|choice| self.view.check(choice.order).is_ok())
    }

    /// What a trampler gains from those that it would pass over on this path.
    pub fn trampling(&self, path: &Path) -> f32 {
        let Some((_, attack)) = self.kind.trample() else { return 0.0 };
        let blow = AverageBlow::of(self.kind, attack);
        let victims = self.view.underfoot(self.who, path);
        let foes = victims.filter_map(|id| self.survey.foes.iter().find(|foe| foe.id == id));
        foes.map(|foe| {
            let hit = match attack.delivery {
                Delivery::Stomp { needs } => chance(needs.saturating_add(foe.defence.dv)),
                _ => 1.0,
            };
            hit * foe.worth * foe.defence.share(blow, Band::Long)
        })
        .sum()
    }
}
