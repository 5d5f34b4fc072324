//! `--loadout` and `--without`, which choose the form in which a battle is played.

use anyhow::ensure;
use enumset::EnumSet;
use itertools::Itertools;

use crate::content::{self, Checked};
use crate::engine::model::{Scenario, Verb, same_name};
use crate::lab;

#[derive(Clone, Debug, clap::Args)]
pub struct Variant {
    /// One of the scenario's loadouts (see `monster-hunt list`), or `auto` for the sergeant's
    /// choice [default: its first]
    #[arg(long, value_name = "NAME")]
    pub loadout: Option<String>,
    /// Leave out fieldcraft (for the printed rules alone), or one of its orders or kinds of gear:
    /// watch, shout, roar, feed, bait, flare, trap, dynamite
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    pub without: Vec<String>,
}

impl Variant {
    /// The seed picks the soldiers' names.
    pub fn of(&self, checked: Checked, seed: u64) -> anyhow::Result<Scenario> {
        let name = self.loadout.as_deref();
        let checked = match checked.clone().with_loadout(name) {
            Err(_) if name.is_some_and(|name| same_name(name, "auto")) => {
                lab::best_loadout(&checked)
            }
            named => named.map_err(anyhow::Error::msg)?,
        };
        let mut scenario = checked.scenario(seed);
        self.take_away(&mut scenario)?;
        Ok(scenario)
    }

    /// A name that the game knows is no fault, even if the scenario has no use for it.
    fn take_away(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        let mut known: Vec<&str> = EnumSet::all().iter().map(Verb::name).collect();
        known.insert(0, "fieldcraft");
        let gear = content::bestiary().gear.iter().chain(scenario.gear_kinds());
        known.extend(gear.map(|gear| gear.name.as_str()).unique());
        for name in &self.without {
            ensure!(
                known.iter().any(|known| same_name(known, name)),
                "--without cannot take away {name:?}; choose from {}",
                known.join(", ")
            );
        }
        self.without.iter().for_each(|name| scenario.take_away(name));
        Ok(())
    }
}
