//! `monster-hunt load [FILE]` and `monster-hunt replay FILE`.

use std::path::PathBuf;

use anyhow::Context;

use super::front::Front;
use crate::store::folders::Folders;
use crate::store::{self, Played};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save's file, or the name that it was saved under [default: the newest save]
    file: Option<PathBuf>,
    #[command(flatten)]
    front: Front,
}

pub fn load(args: Args) -> anyhow::Result<()> {
    args.front.play(open(args.file)?)
}

pub fn replay(args: Args) -> anyhow::Result<()> {
    let battle = open(args.file)?.into_battle();
    args.front.replay(battle.context("this save holds no battle to replay")?)
}

fn open(file: Option<PathBuf>) -> anyhow::Result<Played> {
    let folders = Folders::find();
    let path = match file {
        Some(file) if file.exists() => file,
        Some(name) => {
            let named = store::path_for(&folders, &name.to_string_lossy()).ok();
            named.filter(|path| path.exists()).unwrap_or(name)
        }
        None => {
            let newest = store::list(&folders).into_iter().next();
            newest.context("there are no saves yet; try monster-hunt play first-contact")?.path
        }
    };
    Ok(store::load(&path)?.played)
}
