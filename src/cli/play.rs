//! `monster-hunt play SCENARIO`.

use std::str::FromStr;

use anyhow::{anyhow, ensure};

use super::front::Front;
use super::named;
use super::variant::Variant;
use crate::ai::Level;
use crate::content::{self, FileSort};
use crate::engine::dice::{Face, Pool};
use crate::engine::model::{Scenario, SideId, same_name};
use crate::session::{self, Player, Seat, Setup};
use crate::tui::battle::{TUTORIAL, TUTORIAL_SEED};

const EXAMPLES: &str = "\
Examples:
  monster-hunt play first-contact
  monster-hunt play reference --human Monsters --ai Army=colonel
  monster-hunt play reference --human none        watch the computer play both sides
  monster-hunt play my-battle.ron --dice ask      referee a game on a real table";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An id (see `monster-hunt list`) or the path of a .ron file
    scenario: String,
    /// Any whole number up to 2^64 - 1; one seed gives one game [default: random, but 1 for
    /// the tutorial]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who is seated: all, none, or the names of sides [default: the first side]
    #[arg(long, value_name = "all|none|SIDE[,SIDE]", value_delimiter = ',')]
    human: Vec<String>,
    /// The computer's level for a side: random, instinct (creatures), sergeant or colonel
    #[arg(long, value_name = "SIDE=LEVEL", value_parser = appointment)]
    ai: Vec<(String, Level)>,
    /// Faces to throw first, such as 6,6,1; or `ask`, to throw real dice
    #[arg(long, value_name = "FACES|ask")]
    dice: Option<DiceChoice>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    front: Front,
}

#[derive(Clone, Debug)]
pub enum DiceChoice {
    Faces(Vec<Face>),
    Ask,
}

impl FromStr for DiceChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if same_name(text, "ask") {
            return Ok(Self::Ask);
        }
        let face = |word: &str| match word.trim().parse() {
            Ok(number @ 1..=Pool::MOST_SIDES) => Ok(Face(number)),
            _ => Err(format!("{word:?} is not a face of a die; give faces such as 6,6,1, or ask")),
        };
        text.split(',').map(face).collect::<Result<_, _>>().map(Self::Faces)
    }
}

pub(super) fn appointment(text: &str) -> anyhow::Result<(String, Level)> {
    let (side, level) =
        text.rsplit_once('=').ok_or(anyhow!("write SIDE=LEVEL, such as Monsters=colonel"))?;
    Ok((side.to_owned(), level.parse()?))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let usual = same_name(&args.scenario, TUTORIAL).then_some(TUTORIAL_SEED);
    let seed = args.seed.or(usual).unwrap_or_else(session::fresh_seed);
    let mut setup = setup_for(&args.scenario, &args.variant, seed)?;
    let scenario = setup.scenario.clone();
    if !args.human.is_empty() {
        setup = setup.seating(&people(&scenario, &args.human)?);
    }
    for (name, level) in &args.ai {
        let side = side_named(&scenario, name)?;
        level.suits(&scenario, side)?;
        let seat = &mut setup.players[side.index()];
        ensure!(
            args.human.is_empty() || *seat != Player::Person,
            "--human and --ai both name {}; give each side to one of them",
            scenario.side(side).name
        );
        *seat = Player::Computer(*level);
    }
    match args.dice {
        Some(DiceChoice::Faces(faces)) => setup.faces = faces,
        Some(DiceChoice::Ask) => setup.real_dice = true,
        None => {}
    }
    args.front.play(Seat::new(setup))
}

/// The battle that an argument names, with a person on the first side.
pub(super) fn setup_for(name: &str, variant: &Variant, seed: u64) -> anyhow::Result<Setup> {
    let source = named::find(name, &[FileSort::Scenario])?;
    let mut scenario = variant.of(content::open(&source)?, seed)?;
    if !variant.without.is_empty() {
        scenario.medals.clear();
    }
    Ok(Setup::new(source_of(&source), scenario, seed))
}

/// A file is known by its full path, since its game may be loaded from another folder.
fn source_of(id_or_path: &str) -> String {
    let is_file = !content::is_built_in(id_or_path);
    let path = std::path::absolute(id_or_path).ok().filter(|_| is_file);
    path.map_or(id_or_path.into(), |path| path.display().to_string())
}

pub(super) fn people(scenario: &Scenario, names: &[String]) -> anyhow::Result<Vec<SideId>> {
    match names {
        [name] if same_name(name, "all") => Ok(scenario.side_ids().collect()),
        [name] if same_name(name, "none") => Ok(Vec::new()),
        _ => names.iter().map(|name| side_named(scenario, name)).collect(),
    }
}

pub(super) fn side_named(scenario: &Scenario, name: &str) -> anyhow::Result<SideId> {
    scenario.side_named(name).ok_or_else(|| {
        let sides: Vec<_> = scenario.sides.iter().map(|side| side.name.as_str()).collect();
        anyhow!("there is no side called {name:?}; this battle has {}", sides.join(", "))
    })
}
