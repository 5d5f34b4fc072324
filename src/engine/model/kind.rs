use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Art, AttackId, Hp, KindId, Rep, TableId};
use crate::engine::dice::Pool;
use crate::engine::grid::{BaseSize, Inches, Mobility};

/// All that is fixed about a sort of unit or creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// Its name in scenarios: `tyrannosaurus rex`.
    pub name: String,
    /// Its name in the log and panels: `T. rex`.
    pub label: String,
    pub plural: String,
    /// The letters on its counter: `T.REX`, `APC`, `i`.
    pub counter: String,
    /// A creature's counter, as red, green and blue. Units take their squad's colour.
    pub colour: Option<(u8, u8, u8)>,
    /// Its own pictures, or whose it borrows. Without this they go by its name and its size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub art: Option<Box<Art>>,
    pub description: String,
    /// What the log says of its shout or its roar, if it has a word of its own: `howls`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cry: Option<String>,
    pub frame: Frame,
    pub size: Size,
    pub base: BaseSize,
    /// The base is at most 2 below the first of these hit points, and 1 below the second.
    pub shrinks_below: Option<(Hp, Hp)>,
    pub pace: Inches,
    pub fast_pace: Inches,
    pub dv: Span<u8>,
    /// How much less its DV is from behind.
    pub rear_weakness: u8,
    /// Its hit points. A figure with none falls to one hit.
    pub hit_points: Option<Span<Hp>>,
    /// This many point-blank hits kill it outright.
    pub point_blank_limit: Option<u8>,
    pub attacks: Vec<Attack>,
    /// The damage that it does by ramming, if it can.
    pub ram: Option<Pool>,
    pub attributes: EnumSet<Attribute>,
    pub rep: Rep,
    /// A creature's subclass and reaction table. A unit has none.
    pub nature: Option<Nature>,
    pub crew: u8,
    /// Room for passengers.
    pub seats: u8,
    /// The seats that it takes up; 0 if it cannot ride.
    pub bulk: u8,
    /// What it turns into once its one shot is spent, and what its surviving crew fight on as.
    pub leaves: Option<KindId>,
    /// Its worth in a force, and as a trophy.
    pub points: u16,
    pub pounds: Option<u32>,
}

/// How a figure takes a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frame {
    Flesh,
    /// A crewed gun.
    Gun,
    /// A jeep: a hit may strike someone inside, and those inside may fire.
    OpenVehicle,
    /// An APC or a tank: proof against poison and small arms.
    ArmouredVehicle,
    /// A generator or a nest: it stands where it is put, and has only hit points.
    Structure,
}

/// The part that a kind's figures play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It fights in a squad.
    Unit,
    Creature,
    Structure,
    Civilian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    Small,
    Man,
    Large,
    Huge,
}

/// A printed range, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span<T>(pub T, pub T);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nature {
    pub subclass: Subclass,
    pub table: TableId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subclass {
    Stalker,
    Ambusher,
    Scavenger,
    Jumbo,
    Grazer,
}

impl Subclass {
    pub const ALL: [Self; 5] =
        [Self::Stalker, Self::Ambusher, Self::Scavenger, Self::Jumbo, Self::Grazer];

    /// Whether it eats meat. Those that do not are feeders.
    pub const fn is_ferocious(self) -> bool {
        matches!(self, Self::Stalker | Self::Ambusher | Self::Scavenger)
    }
}

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Attribute {
    HerdResponse,
    BluffCharge,
    Implacable,
    Poisonous,
    /// Takes one damage die fewer.
    Armoured,
    ClubTail,
    PoorSight,
    Flying,
    /// Makes each of its attacks every turn, where others choose one.
    AllAttacks,
    /// Splits in two when every damage die shows its highest face.
    Splits,
    /// Each hit of its that does damage slows the target for the rest of the battle.
    Hamstrings,
    /// At no hit points it is knocked out, and leaves no carcass.
    Hardy,
    /// Can rally its squad.
    Leader,
    /// Rallies a squad that never had a leader.
    OwnLeader,
    /// Moves or attacks in a turn, never both.
    MovesOrFires,
    /// With fieldcraft, it walks through fire.
    Fearless,
    /// While it is in play, its squad throws one more die for morale.
    Steadfast,
    /// It belongs to no squad, and moves by itself.
    Civilian,
    /// It does not fight its own side for meat, nor they it.
    SharesMeat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// Its name in an order: `rifle`, `head butt`.
    pub name: String,
    /// Its verb in the log: `fires at`, `bites`.
    pub verb: String,
    pub delivery: Delivery,
    pub damage: Pool,
    pub poison: bool,
    /// A weapon of the army that can harm an APC or a tank. A creature's attacks always can.
    pub pierces: bool,
    /// Takes +2 against small and man-size targets.
    pub unwieldy: bool,
    pub one_shot: bool,
    /// It is also made on every other enemy in a cone through the target.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub cone: bool,
    /// With fieldcraft, it sets alight the ground that it covers.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub ignites: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    /// Direct fire, by range bands.
    Aimed { short: Inches, medium: Inches, long: Inches, point_blank: bool },
    /// Lobbed at a cell.
    Shell { least: Inches, most: Inches },
    /// Its own number to hit, out to `range`.
    Strike { needs: u8, range: Inches, sweep: Sweep },
    /// One throw at each enemy that its base passes over.
    Stomp { needs: u8 },
    /// Hits each enemy that its base passes over, with no throw.
    Envelop,
}

/// Where a strike can land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sweep {
    /// It turns to face the target.
    #[default]
    Turning,
    Front,
    /// Anywhere but its front, without turning.
    Rear,
}

impl Delivery {
    /// Whether it is made by walking over the enemy, and not by an order.
    pub const fn tramples(self) -> bool {
        matches!(self, Self::Stomp { .. } | Self::Envelop)
    }

    /// The number to hit, if it has one of its own.
    pub const fn needs(self) -> Option<u8> {
        if let Self::Strike { needs, .. } | Self::Stomp { needs } = self {
            Some(needs)
        } else {
            None
        }
    }

    pub const fn longest_range(self) -> Inches {
        match self {
            Self::Aimed { long: range, .. }
            | Self::Shell { most: range, .. }
            | Self::Strike { range, .. } => range,
            Self::Stomp { .. } | Self::Envelop => Inches(0),
        }
    }
}

impl Kind {
    pub const MOST_ATTACKS: usize = 8;

    #[inline]
    pub fn has(&self, attribute: Attribute) -> bool {
        self.attributes.contains(attribute)
    }

    pub const fn is_creature(&self) -> bool {
        self.nature.is_some()
    }

    #[inline]
    pub const fn is_structure(&self) -> bool {
        matches!(self.frame, Frame::Structure)
    }

    pub fn role(&self) -> Role {
        match self {
            _ if self.is_creature() => Role::Creature,
            _ if self.is_structure() => Role::Structure,
            _ if self.has(Attribute::Civilian) => Role::Civilian,
            _ => Role::Unit,
        }
    }

    /// Whether it is a unit or a creature. Structures and civilians take no orders.
    #[inline]
    pub fn fights(&self) -> bool {
        matches!(self.role(), Role::Unit | Role::Creature)
    }

    pub const fn is_vehicle(&self) -> bool {
        matches!(self.frame, Frame::OpenVehicle | Frame::ArmouredVehicle)
    }

    pub fn subclass(&self) -> Option<Subclass> {
        self.nature.map(|nature| nature.subclass)
    }

    pub fn is_ferocious(&self) -> bool {
        self.subclass().is_some_and(Subclass::is_ferocious)
    }

    pub fn is_feeder(&self) -> bool {
        self.is_creature() && !self.is_ferocious()
    }

    #[inline]
    pub fn mobility(&self) -> Mobility {
        if self.has(Attribute::Flying) {
            Mobility::Flying
        } else if self.is_creature() {
            if self.size == Size::Huge { Mobility::Giant } else { Mobility::Creature }
        } else {
            Mobility::Army
        }
    }

    /// Its base with these hit points left.
    pub fn base_at(&self, hp: Option<Hp>) -> BaseSize {
        match (self.shrinks_below, hp) {
            (Some((_, least)), Some(hp)) if hp < least => BaseSize::One,
            (Some((most, _)), Some(hp)) if hp < most => self.base.min(BaseSize::Two),
            _ => self.base,
        }
    }

    pub fn attack(&self, id: AttackId) -> Option<&Attack> {
        self.attacks.get(id.index())
    }

    pub fn numbered_attacks(&self) -> impl Iterator<Item = (AttackId, &Attack)> + Clone {
        AttackId::first(self.attacks.len()).zip(&self.attacks)
    }

    /// How far the longest of its attacks reaches; 0" if it has none.
    pub fn longest_range(&self) -> Inches {
        self.attacks.iter().map(|attack| attack.delivery.longest_range()).max().unwrap_or_default()
    }

    /// Its stomp or envelop, with which it walks through enemies.
    pub fn trample(&self) -> Option<(AttackId, &Attack)> {
        self.numbered_attacks().find(|(_, attack)| attack.delivery.tramples())
    }

    pub fn shell(&self) -> Option<(AttackId, &Attack)> {
        self.numbered_attacks()
            .find(|(_, attack)| matches!(attack.delivery, Delivery::Shell { .. }))
    }
}
