use super::{Entry, GearEntry, form, prose};

form! {
    /// One of the forces that a player may choose from. It lists only changes.
    #[serde(rename = "Loadout")]
    LoadoutSpec {
        name: String,
        ;
        #[serde(deserialize_with = "prose")]
        description: String,
        squads: Vec<SquadChange>,
        /// Each takes the place of the entry that has its `name`.
        creatures: Vec<Entry>,
    }
}

form! {
    /// What a loadout changes in the squad of this name.
    SquadChange {
        name: String,
        ;
        gear: Option<Vec<GearEntry>>,
        units: Option<Vec<Entry>>,
        extra_units: Vec<Entry>,
    }
}

impl LoadoutSpec {
    pub const MOST: usize = 5;

    /// Every entry of units or creatures that it brings.
    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let units = self
            .squads
            .iter_mut()
            .flat_map(|change| change.units.iter_mut().flatten().chain(&mut change.extra_units));
        units.chain(&mut self.creatures)
    }
}
