//! Rough odds from a kind's own numbers, for weighing many choices at a glance.
//!
//! They ignore sight and facing. A commander asks the rules for the real hit number before it acts.

use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::engine::dice::Pool;
use crate::engine::forecast;
use crate::engine::grid::{Area, Inches, Map, Path};
use crate::engine::model::{Aim, Attack, Attribute, Band, Delivery, Figure, Frame, Kind, Size};
use crate::engine::rules::fire;

/// An aim with nothing against it.
const PLAIN: Aim = Aim::plain(Band::Short);

/// The chance of throwing this total or more on two dice.
#[inline]
pub fn chance(needs: u8) -> f32 {
    static CHANCES: LazyLock<[f32; Aim::HARDEST as usize + 1]> = LazyLock::new(|| {
        let needing = |total| Aim { band: Band::Fixed(total as u8), ..PLAIN };
        std::array::from_fn(|total| forecast::to_hit(&needing(total)) as f32)
    });
    CHANCES.get(usize::from(needs)).copied().unwrap_or(0.0)
}

/// The length of a walk over open ground between the nearest cells of two bases, in half inches.
#[inline]
pub fn stride(one: Area, other: Area) -> i16 {
    let dx = (other.from.x - one.to.x).max(one.from.x - other.to.x).max(0);
    let dy = (other.from.y - one.to.y).max(one.from.y - other.to.y).max(0);
    dx + dy + dx.max(dy)
}

/// A target, as far as hitting and hurting it goes.
#[derive(Clone, Copy, Debug)]
pub struct Defence {
    pub dv: u8,
    pub cover: bool,
    /// 0 for a figure that falls to one hit.
    pub hp: f32,
    pub weak_rear: bool,
    small: bool,
    plated: bool,
    thick_hide: bool,
    /// The share of its life that any point-blank hit takes.
    point_blank_share: f32,
}

impl Defence {
    pub fn of(figure: &Figure, kind: &Kind, cover: bool) -> Self {
        let hits_left = kind.point_blank_limit.zip(figure.body);
        Self {
            dv: figure.dv,
            cover,
            hp: figure.hp().map_or(0.0, |hp| hp.0.into()),
            weak_rear: kind.rear_weakness > 0,
            small: kind.size <= Size::Man,
            plated: kind.frame == Frame::ArmouredVehicle,
            thick_hide: kind.has(Attribute::Armoured),
            point_blank_share: hits_left.map_or(0.0, |(limit, body)| {
                1.0 / f32::from(limit.saturating_sub(body.point_blank_hits).max(1))
            }),
        }
    }

    /// The share of its remaining life that a hit takes, allowing for waste on the last one.
    #[inline]
    pub fn share(&self, blow: AverageBlow, band: Band) -> f32 {
        const WASTE: f32 = 0.35;
        let damage = if self.thick_hide { blow.damage - blow.die } else { blow.damage };
        let share = match self.hp {
            _ if self.plated && !blow.pierces => 0.0,
            0.0 => 1.0,
            hp => (damage / (hp + WASTE * damage)).min(1.0),
        };
        if band == Band::PointBlank { share.max(self.point_blank_share) } else { share }
    }
}

/// What a hit does on average.
#[derive(Clone, Copy, Debug)]
pub struct AverageBlow {
    pub damage: f32,
    die: f32,
    pierces: bool,
}

impl AverageBlow {
    pub fn of(kind: &Kind, attack: &Attack) -> Self {
        Self { pierces: fire::beats_armour(kind, attack), ..Self::plain(attack.damage) }
    }

    pub fn plain(dice: Pool) -> Self {
        let die = f32::from(dice.sides() + 1) / 2.0;
        Self { damage: die * f32::from(dice.count()), die, pierces: true }
    }
}

/// One range band of one attack.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub range: Inches,
    pub blow: AverageBlow,
    /// Cover counts against it.
    pub aimed: bool,
    band: Band,
    unwieldy: bool,
}

impl Ring {
    /// The share of the target's remaining life that one attack can be expected to take.
    #[inline]
    pub fn harm(&self, defence: &Defence, moving: bool) -> f32 {
        let aim = Aim {
            band: self.band,
            dv: defence.dv,
            cover: self.aimed && defence.cover,
            moving: self.aimed && moving,
            small_target: self.unwieldy && defence.small,
            ..PLAIN
        };
        chance(aim.needs()) * defence.share(self.blow, self.band)
    }
}

/// What a kind can do in a turn.
#[derive(Clone, Debug)]
pub struct Arms {
    /// Its attacks on one target, nearest first.
    pub rings: SmallVec<[Ring; 4]>,
    /// How far it goes under orders, in half inches.
    pub pace: i16,
    /// How far it goes and still attacks.
    pub lunge: i16,
    /// The enemies that it attacks in a turn, on average.
    pub blows: f32,
    /// The unarmoured men that it would kill in a turn, if it had them in reach.
    pub threat: f32,
    /// The damage that it does in a turn at its best range, if it hits.
    pub damage: f32,
    /// The longest range at which it is at all likely to hit.
    pub fair_range: Inches,
    pub tramples: bool,
    pub has_cone: bool,
    /// It has nothing but weapons with one shot.
    pub is_one_shot: bool,
}

impl Arms {
    pub fn of(kind: &Kind) -> Self {
        const TRAMPLED: f32 = 1.2;
        const FAIR_NUMBER: u8 = 7;
        const FARTHEST: Inches = Inches(2 * Map::LONGEST_SIDE as u16);
        let mut rings = SmallVec::<[Ring; 4]>::new();
        for attack in &kind.attacks {
            let aimed = matches!(attack.delivery, Delivery::Aimed { .. });
            let (blow, unwieldy) = (AverageBlow::of(kind, attack), attack.unwieldy);
            let mut add = |range: Inches, band| {
                rings.push(Ring { range: range.min(FARTHEST), blow, aimed, band, unwieldy })
            };
            match attack.delivery {
                Delivery::Aimed { short, medium, long, point_blank } => {
                    if point_blank {
                        add(Inches::CONTACT, Band::PointBlank);
                    }
                    add(short, Band::Short);
                    add(medium, Band::Medium);
                    add(long, Band::Long);
                }
                Delivery::Strike { needs, range, .. } => add(range, Band::Fixed(needs)),
                Delivery::Envelop => add(Inches(0), Band::Fixed(0)),
                Delivery::Stomp { needs } if kind.attacks.len() == 1 => {
                    add(Inches(0), Band::Fixed(needs));
                }
                Delivery::Stomp { .. } | Delivery::Shell { .. } => {}
            }
        }
        rings.sort_unstable_by_key(|ring| (ring.range, ring.band.number()));
        let tramples = kind.trample().is_some();
        let attacks = if kind.has(Attribute::AllAttacks) { kind.attacks.len() } else { 1 };
        let blows = attacks as f32 + if tramples { TRAMPLED } else { 0.0 };
        let hit = rings.first().map_or(0.0, |ring| chance(ring.band.number()));
        let pace = 2 * kind.pace.max(kind.fast_pace).min(Path::LONGEST).0 as i16;
        let fair = rings.iter().rfind(|ring| ring.band.number() <= FAIR_NUMBER).or(rings.first());
        let shell = kind.shell().map(|(_, attack)| attack);
        Self {
            pace,
            lunge: if kind.has(Attribute::MovesOrFires) { 0 } else { pace },
            blows,
            threat: shell.map_or(blows * hit, |_| 1.0),
            damage: rings.first().map_or(0.0, |ring| ring.blow.damage),
            fair_range: match shell {
                Some(shell) => Inches(shell.delivery.longest_range().min(FARTHEST).0 * 2 / 3),
                None => fair.map_or(Inches(0), |ring| ring.range),
            },
            tramples,
            has_cone: kind.attacks.iter().any(|it| it.cone),
            is_one_shot: kind.attacks.iter().all(|it| it.one_shot),
            rings,
        }
    }

    /// The harm that it can expect to do across this gap, which is `dx² + dy²`.
    #[inline]
    pub fn harm(&self, defence: &Defence, gap_squared: u32, moving: bool) -> f32 {
        let ring = self.rings.iter().find(|ring| gap_squared <= ring.range.squared_limit());
        ring.map_or(0.0, |ring| ring.harm(defence, moving))
    }
}
