use super::Purchase;
use crate::content::land::Landscape;

/// What the player asks of a skirmish. The seed settles whatever is left open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub scale: Scale,
    pub landscape: Option<Landscape>,
    pub foes: Option<Foes>,
    pub mission: Option<Mission>,
    pub difficulty: Difficulty,
    /// The player's own force, within the budget of the scale.
    pub force: Option<Vec<Purchase>>,
    /// Every figure is shown, as in the hunts.
    pub without_fog: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    Small,
    #[default]
    Medium,
    Large,
}

impl Scale {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub(crate) const fn label(self) -> &'static str {
        ["small", "medium", "large"][self as usize]
    }

    /// The width and height of the map.
    pub const fn cells(self) -> (usize, usize) {
        [(36, 22), (42, 30), (60, 42)][self as usize]
    }

    /// The points that the army has to spend.
    pub const fn budget(self) -> u32 {
        [110, 180, 340][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foes {
    Dinosaurs,
    Bugs,
    Predators,
    Blob,
    Mixed,
}

impl Foes {
    pub const ALL: [Self; 5] =
        [Self::Dinosaurs, Self::Bugs, Self::Predators, Self::Blob, Self::Mixed];

    pub(crate) const fn label(self) -> &'static str {
        ["dinosaurs", "bugs", "predators", "blob", "mixed"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mission {
    /// Kill or drive off every creature.
    Sweep,
    /// Kill one named beast.
    Hunt,
    /// Bring in the nurses, and keep the hospital standing until relieved.
    Defend,
    /// Take and hold the middle of the map.
    Seize,
    /// Get half of the force off the far edge.
    Escape,
    /// Score trophy points.
    Safari,
    /// Fetch civilians, and bring them home.
    Rescue,
}

impl Mission {
    pub const ALL: [Self; 7] = [
        Self::Sweep,
        Self::Hunt,
        Self::Defend,
        Self::Seize,
        Self::Escape,
        Self::Safari,
        Self::Rescue,
    ];

    pub const fn label(self) -> &'static str {
        ["sweep", "hunt", "defend", "seize", "escape", "safari", "rescue"][self as usize]
    }

    pub(crate) const fn summary(self) -> &'static str {
        match self {
            Self::Sweep => "Kill or drive off every creature, and destroy the nest",
            Self::Hunt => "Kill one named beast",
            Self::Defend => "Bring in the nurses, and hold the hospital",
            Self::Seize => "Take the middle of the map, and hold it",
            Self::Escape => "Get half of the force off the far edge",
            Self::Safari => "Bag enough trophies before dark",
            Self::Rescue => "Fetch the people who are hiding, and bring them home",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Even,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Even, Self::Hard];

    pub(crate) const fn label(self) -> &'static str {
        ["easy", "even", "hard"][self as usize]
    }

    /// The games in a hundred that the sergeant should win with the army.
    pub(crate) const fn wins(self) -> u32 {
        [78, 50, 25][self as usize]
    }
}
