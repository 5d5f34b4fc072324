use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::content::land::Landscape;
use crate::content::skirmish::{self, Difficulty, Foes, Mission, Options, Purchase, Scale};
use crate::{lab, session};

#[derive(Debug, clap::Args)]
#[command(after_help = price_list())]
pub struct Args {
    /// Settles the map, the forces and whatever is not chosen; random by default
    #[arg(long)]
    seed: Option<u64>,
    #[arg(long, ignore_case = true, default_value = Scale::default().label())]
    #[arg(value_parser = one_of(&Scale::ALL, Scale::label))]
    size: Scale,
    #[arg(long, ignore_case = true, value_parser = one_of(&Landscape::ALL, Landscape::label))]
    landscape: Option<Landscape>,
    #[arg(long, ignore_case = true, value_parser = one_of(&Foes::ALL, Foes::label))]
    foes: Option<Foes>,
    #[arg(long, ignore_case = true, value_parser = one_of(&Mission::ALL, Mission::label))]
    objective: Option<Mission>,
    #[arg(long, ignore_case = true, default_value = Difficulty::default().label())]
    #[arg(value_parser = one_of(&Difficulty::ALL, Difficulty::label))]
    difficulty: Difficulty,
    /// Buy your own army, as in infantry=9,law=2,tank
    #[arg(long, value_delimiter = ',', value_name = "KIND=COUNT")]
    force: Option<Vec<Purchase>>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { seed, size: scale, landscape, foes, objective: mission, difficulty, force } = args;
    let seed = seed.unwrap_or_else(session::fresh_seed);
    let options =
        Options { scale, landscape, foes, mission, difficulty, force, without_fog: false };
    let skirmish = lab::skirmish::generate(&options, seed)?;
    let out = &mut io::stdout().lock();
    writeln!(
        out,
        "// Seed {seed}. In the lab, the sergeant won {}% with the army.",
        skirmish.wins
    )?;
    Ok(write!(out, "{}", skirmish.draft.to_ron())?)
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    label: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(label)).try_map(move |word: String| {
        let choice = all.iter().copied().find(|&choice| label(choice).eq_ignore_ascii_case(&word));
        choice.ok_or("not one of the choices")
    })
}

fn price_list() -> String {
    let budgets = Scale::ALL.map(|scale| format!("{} {}", scale.label(), scale.budget()));
    let prices = skirmish::for_sale().map(|kind| format!("{} {}", kind.name, kind.points));
    format!("Budgets: {}\nPrices: {}", budgets.join(", "), prices.collect::<Vec<_>>().join(", "))
}
