//! A scenario file that has passed its checks.

use std::sync::Arc;

use super::naming;
use crate::content::unknown;
use crate::engine::model::{FigureId, Scenario, same_name};

/// A valid scenario with one of its loadouts chosen, whose soldiers have yet to be named.
#[derive(Clone, Debug)]
pub struct Checked {
    /// One for each loadout, or just one if there are none.
    variants: Arc<[Variant]>,
    chosen: usize,
}

/// A scenario as one loadout sets it out.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub scenario: Scenario,
    /// The figures that are to be given a surname, each with its rank.
    pub nameless: Vec<(FigureId, String)>,
    pub description: String,
}

impl Checked {
    pub(super) fn first_of(variants: Vec<Variant>) -> Self {
        Self { variants: variants.into(), chosen: 0 }
    }

    /// The scenario to play. The seed picks the soldiers' names, and nothing else.
    pub fn scenario(&self, seed: u64) -> Scenario {
        let Variant { scenario, nameless, .. } = &self.variants[self.chosen];
        let mut scenario = scenario.clone();
        naming::give_surnames(&mut scenario, nameless, seed);
        scenario
    }

    /// The scenario with the names that its soldiers have in another, to compare the two.
    pub fn named_as(&self, other: &Scenario) -> Scenario {
        let mut scenario = self.outline().clone();
        for &(id, _) in &self.variants[self.chosen].nameless {
            if let Some(named) = other.figures.get(id.index()) {
                let muster = &mut scenario.figures[id.index()];
                (muster.name, muster.title) = (named.name.clone(), named.title.clone());
            }
        }
        scenario
    }

    /// The scenario before its soldiers are named, for a look at its map and its forces.
    pub fn outline(&self) -> &Scenario {
        &self.variants[self.chosen].scenario
    }

    /// How many people it is meant for. They take the first sides.
    pub fn players(&self) -> u8 {
        self.outline().players
    }

    /// The names of its loadouts, if it has any.
    pub fn loadouts(&self) -> impl Iterator<Item = &str> {
        self.variants.iter().filter_map(|it| it.scenario.loadout.as_deref())
    }

    /// What its author says of the chosen loadout.
    pub fn loadout_description(&self) -> &str {
        &self.variants[self.chosen].description
    }

    /// The scenario with each of its loadouts, or just itself if it has none.
    pub fn with_each_loadout(&self) -> impl Iterator<Item = Self> {
        (0..self.variants.len()).map(|chosen| Self { chosen, ..self.clone() })
    }

    /// With the loadout that is `by` places on, going round.
    pub(crate) fn with_next_loadout(&self, by: isize) -> Self {
        let chosen = (self.chosen as isize + by).rem_euclid(self.variants.len() as isize);
        Self { chosen: chosen as usize, ..self.clone() }
    }

    /// With the loadout of this name. With no name, it stays as it is.
    pub fn with_loadout(self, name: Option<&str>) -> Result<Self, String> {
        let Some(name) = name else { return Ok(self) };
        let chosen = self.loadouts().position(|known| same_name(known, name));
        match chosen {
            Some(chosen) => Ok(Self { chosen, ..self }),
            None if self.loadouts().next().is_none() => {
                Err(format!("{} has no loadouts to choose from", self.outline().name))
            }
            None => Err(unknown("loadout", name, self.loadouts())),
        }
    }
}
