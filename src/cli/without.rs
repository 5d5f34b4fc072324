//! `--without`, which takes fieldcraft or a part of it out of a battle.

use anyhow::ensure;
use enumset::EnumSet;
use itertools::Itertools;

use crate::content;
use crate::engine::model::{Scenario, Verb, same_name};

#[derive(Clone, Debug, clap::Args)]
pub struct Without {
    /// Leave out fieldcraft (for the printed rules alone), or one of its orders or kinds of gear:
    /// watch, shout, roar, feed, bait, flare, trap, dynamite
    #[arg(long = "without", value_name = "NAME[,NAME]", value_delimiter = ',')]
    pub names: Vec<String>,
}

impl Without {
    /// A name that the game knows is no fault, even if the scenario has no use for it.
    pub fn apply(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        let mut known: Vec<&str> = EnumSet::all().iter().map(Verb::name).collect();
        known.insert(0, "fieldcraft");
        let gear = content::bestiary().gear.iter().chain(scenario.gear_kinds());
        known.extend(gear.map(|gear| gear.name.as_str()).unique());
        for name in &self.names {
            ensure!(
                known.iter().any(|known| same_name(known, name)),
                "--without cannot take away {name:?}; choose from {}",
                known.join(", ")
            );
        }
        self.names.iter().for_each(|name| _ = scenario.take_away(name));
        Ok(())
    }
}
