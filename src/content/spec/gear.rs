use super::{form, prose};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::Effect;
use crate::engine::rules::fieldcraft::meat::MEAL;

form! {
    /// A kind of gear. Under a built-in name, or with `like`, it lists only changes.
    #[serde(rename = "Gear")]
    GearSpec {
        name: String,
        ;
        like: Option<String>,
        #[serde(deserialize_with = "prose")]
        description: String,
        range: Option<Inches>,
        effects: Vec<Effect>,
    }
}

form! {
    /// One or more pieces of gear that a squad carries.
    GearEntry {
        kind: String,
        ;
        count: Option<u8>,
    }
}

form! {
    /// Meat that lies out at the start.
    #[serde(rename = "Meat")]
    MeatSpec {
        at: Cell,
        ;
        /// The turns of feeding in it.
        turns: Option<u8>,
    }
}

impl GearEntry {
    pub fn count(&self) -> usize {
        self.count.map_or(1, usize::from)
    }
}

impl MeatSpec {
    pub fn turns(&self) -> u8 {
        self.turns.unwrap_or(MEAL)
    }
}
