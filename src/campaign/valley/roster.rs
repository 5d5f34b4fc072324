//! Soldiers, vehicles and great beasts.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::campaign::words::one;
use crate::campaign::{Name, Prose, read_asset};
use crate::engine::model::{Hp, Rep};

/// The squads that soldiers can be in.
pub const SQUADS: [&str; 3] = ["Able", "Baker", "Charlie"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soldier {
    pub name: Name,
    pub life: Life,
    pub squad: usize,
    pub leads: bool,
    pub weapon: Weapon,
    pub condition: Condition,
    /// Chosen for the battle at hand.
    pub goes: bool,
    pub experience: u8,
    pub abilities: Vec<Ability>,
    pub battles: u16,
    pub kills: u16,
    pub wounds: u16,
    /// Oldest first, each with the place where it happened.
    pub history: Vec<(Deed, Name)>,
}

/// A soldier's background, and the two ends to their story.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    pub past: Prose,
    /// What is said if the soldier gets home, and what is said if not.
    pub home: Prose,
    pub left: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Fit,
    /// Back from scouting, and too tired for the next place.
    Tired,
    /// Misses the next battle.
    Wounded,
    /// Lies on a lost field, felled by this.
    Missing(Option<Name>),
    Dead(Death),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub day: u16,
    pub place: Name,
    pub cause: Cause,
    /// What struck the blow, as it would be written in a sentence: `a giant ant`, `Ironjaw`.
    pub by: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Wounds,
    Poison,
    Eaten,
    LeftBehind,
    Mishap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Joined,
    Slew(Name),
    Survived(Option<Name>),
    TookOver(Name),
    Buried(Name),
    WentBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weapon {
    Rifle,
    Law,
    MachineGun,
    Mortar,
}

impl Weapon {
    pub(crate) const ALL: [Self; 4] = [Self::Rifle, Self::Law, Self::MachineGun, Self::Mortar];

    pub const fn name(self) -> &'static str {
        ["rifle", "LAW", "machine gun", "mortar"][self as usize]
    }

    /// The kind of unit that carries it.
    pub const fn kind(self) -> &'static str {
        ["infantry", "law", "machine gun", "mortar"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
// Its name is shown as it is written here.
#[derive(Display, VariantArray)]
pub enum Ability {
    Marksman,
    Hunter,
    Fleet,
    Wary,
    Steady,
    Medic,
    Pathfinder,
    Trapper,
    Sapper,
}

impl Ability {
    /// What it does, in a sentence.
    pub(crate) const fn meaning(self) -> &'static str {
        match self {
            Self::Marksman => "Every range band is 4 inches longer.",
            Self::Hunter => "Throws d8s for damage, in place of d6s.",
            Self::Fleet => "Moves 3 inches further, and can fire any weapon on the move.",
            Self::Wary => "Has 2 more DV, so is harder to hit.",
            Self::Steady => {
                "Has 1 more DV, steadies the squad as a veteran does, and can rally it."
            }
            Self::Medic => "If left standing, gives the downed +1 REP for their throw, up to 5.",
            Self::Pathfinder => "Comes back from scouting unhurt, and fit to fight.",
            Self::Trapper => "Brings bait and a trap to every battle.",
            Self::Sapper => "Brings a stick of dynamite to every battle.",
        }
    }

    /// What a soldier who has it has learnt to do.
    pub(crate) const fn gist(self) -> &'static str {
        match self {
            Self::Marksman => "shoot further",
            Self::Hunter => "hit harder",
            Self::Fleet => "move fast",
            Self::Wary => "keep low",
            Self::Steady => "steady the squad",
            Self::Medic => "tend the downed",
            Self::Pathfinder => "scout safely",
            Self::Trapper => "lay traps",
            Self::Sapper => "make dynamite",
        }
    }

    /// Whether a second soldier with it would add nothing much.
    pub(super) const fn is_for_one(self) -> bool {
        matches!(self, Self::Medic | Self::Pathfinder)
    }

    /// What it brings to a battle that has fieldcraft.
    pub(super) const fn gear(self) -> &'static [Goods] {
        match self {
            Self::Trapper => &[Goods::Bait, Goods::Trap],
            Self::Sapper => &[Goods::Dynamite],
            _ => &[],
        }
    }
}

impl Soldier {
    pub(crate) const REPS: RangeInclusive<Rep> = Rep(3)..=Rep(5);
    /// The experience at which REP becomes 4, and then 5.
    pub(crate) const REP_AT: [u8; 2] = [3, 8];
    /// The experience at which each ability is earned.
    pub(crate) const ABILITY_AT: [u8; 3] = [6, 11, 16];

    pub(super) fn new(name: Name, life: Life, rep: Rep, squad: usize) -> Self {
        let experience = match rep.0 {
            5.. => Self::REP_AT[1],
            4 => Self::REP_AT[0],
            _ => 0,
        };
        Self {
            name,
            life,
            squad,
            leads: false,
            weapon: Weapon::Rifle,
            condition: Condition::Fit,
            goes: false,
            experience,
            abilities: Vec::new(),
            battles: 0,
            kills: 0,
            wounds: 0,
            history: Vec::new(),
        }
    }

    pub fn rep(&self) -> Rep {
        Rep(3 + Self::REP_AT.iter().filter(|&&at| self.experience >= at).count() as u8)
    }

    pub(crate) fn is_owed_an_ability(&self) -> bool {
        let next = Self::ABILITY_AT.get(self.abilities.len());
        self.is_alive() && next.is_some_and(|&at| self.experience >= at)
    }

    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub const fn is_alive(&self) -> bool {
        !matches!(self.condition, Condition::Dead(_))
    }

    pub fn is_a_veteran(&self) -> bool {
        self.rep() == Rep(5)
    }

    pub fn is_a_newcomer(&self) -> bool {
        self.history.iter().any(|(deed, _)| *deed == Deed::Joined)
    }

    pub fn is_fit(&self) -> bool {
        self.condition == Condition::Fit
    }

    /// `Cpl Okafor`.
    pub(crate) fn title(&self) -> Name {
        let rank = match self.rep().0 {
            _ if self.leads => "Sgt",
            5.. => "Cpl",
            _ => "Pte",
        };
        format!("{rank} {}", self.name).as_str().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ride {
    ArmedJeep,
    Apc,
    Tank,
}

impl Ride {
    pub const fn name(self) -> &'static str {
        ["armed jeep", "APC", "tank"][self as usize]
    }

    pub const fn kind(self) -> &'static str {
        ["armed jeep", "apc", "tank"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vehicle {
    pub name: Name,
    pub ride: Ride,
    pub goes: bool,
    pub kills: u16,
    pub wrecked_at: Option<Name>,
}

/// What supply buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Goods {
    Recruit,
    Law,
    MachineGun,
    Mortar,
    ArmedJeep,
    Apc,
    Tank,
    Bait,
    Flare,
    Trap,
    Dynamite,
}

impl Goods {
    pub fn name(self) -> &'static str {
        let arms = self.weapon().map(Weapon::name).or(self.ride().map(Ride::name));
        arms.or(self.gear()).unwrap_or("recruit")
    }

    /// `a LAW`, `a piece of bait`.
    pub(crate) fn one(self) -> String {
        match self {
            Self::Bait => "a piece of bait".into(),
            Self::Dynamite => "a stick of dynamite".into(),
            _ => one(self.name()),
        }
    }

    /// The kind of gear that it is.
    pub(crate) const fn gear(self) -> Option<&'static str> {
        match self {
            Self::Bait => Some("bait"),
            Self::Flare => Some("flare"),
            Self::Trap => Some("trap"),
            Self::Dynamite => Some("dynamite"),
            _ => None,
        }
    }

    pub(super) const fn usual_price(self) -> u16 {
        [6, 3, 7, 18, 14, 24, 28, 2, 2, 3, 5][self as usize]
    }

    pub(crate) const fn weapon(self) -> Option<Weapon> {
        match self {
            Self::Law => Some(Weapon::Law),
            Self::MachineGun => Some(Weapon::MachineGun),
            Self::Mortar => Some(Weapon::Mortar),
            _ => None,
        }
    }

    pub(crate) const fn ride(self) -> Option<Ride> {
        match self {
            Self::ArmedJeep => Some(Ride::ArmedJeep),
            Self::Apc => Some(Ride::Apc),
            Self::Tank => Some(Ride::Tank),
            _ => None,
        }
    }
}

/// A great beast that got away, and has been given a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beast {
    pub name: Name,
    pub kind: Name,
    /// What it will come back with, and what it had when it was first met.
    pub hp: Hp,
    pub full_hp: Hp,
    pub met_at: Name,
    pub victims: Vec<Name>,
    /// It comes back once this many battles have been fought, or else at the finale.
    pub due: u16,
    pub slain_at: Option<Name>,
}

/// The names and the small talk that every campaign of this sort draws on.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    pub lives: Vec<Life>,
    /// `{one}` and `{other}` are two of the living.
    pub fireside: Vec<Prose>,
    /// `{fallen}` has just died.
    pub mourning: Vec<Prose>,
    pub goods: Vec<(Goods, Prose)>,
    pub vehicles: Vec<Name>,
    pub beasts: Vec<Name>,
}

pub static COMPANY: LazyLock<Company> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/company.ron")));
