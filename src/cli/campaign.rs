//! `monster-hunt campaign ID`.

use super::front::Front;
use super::named;
use super::play::DiceChoice;
use crate::campaign::{self, Difficulty};
use crate::content::FileSort;
use crate::session::{self, CampaignGame, Terms};

const EXAMPLES: &str = "\
Examples:
  monster-hunt campaign lost-valley
  monster-hunt campaign lost-valley --difficulty hard --ironman
  monster-hunt campaign my-valley/campaign.ron --text";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An id (see `monster-hunt list`) or the path of a .ron file
    campaign: String,
    /// Any whole number up to 2^64 - 1; one seed gives one campaign [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How hard it is
    #[arg(long, value_name = "easy|normal|hard", default_value_t)]
    difficulty: Difficulty,
    /// Keep only the autosave, so that nothing can be played again
    #[arg(long)]
    ironman: bool,
    /// A second person takes the creatures' seat in each battle
    #[arg(long)]
    friend: bool,
    /// Faces to throw first, such as 6,6,1; or `ask`, to throw real dice
    #[arg(long, value_name = "FACES|ask")]
    dice: Option<DiceChoice>,
    #[command(flatten)]
    front: Front,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { campaign, seed, difficulty, ironman, friend, dice, front } = args;
    let (faces, real_dice) = match dice {
        Some(DiceChoice::Faces(faces)) => (faces, false),
        Some(DiceChoice::Ask) => (Vec::new(), true),
        None => (Vec::new(), false),
    };
    let seed = seed.unwrap_or_else(session::fresh_seed);
    let terms = Terms { seed, difficulty, ironman, friend, real_dice };
    let campaign = named::find(&campaign, &[FileSort::Campaign])?;
    front.play(CampaignGame::new(&campaign::open(&campaign)?, terms).dice(faces))
}
