//! `monster-hunt daily`.

use super::front::Front;
use crate::lab;
use crate::session::{Day, Score, Seat};

#[derive(Debug, clap::Args)]
#[command(after_help = Score::rules())]
pub struct Args {
    /// Another day's hunt [default: today, by your clock]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Day>,
    #[command(flatten)]
    front: Front,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.front.play(Seat::new(lab::daily::setup(args.date.unwrap_or_else(Day::today))))
}
