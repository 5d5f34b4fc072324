use super::form;
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::Effect;

form! {
    /// A kind of gear. Under a built-in name, or with `like`, it lists only changes.
    #[serde(rename = "Gear")]
    GearSpec {
        name: String,
        ;
        like: Option<String>,
        description: Option<String>,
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
