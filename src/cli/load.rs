//! `monster-hunt load [FILE]` and `monster-hunt replay FILE`.

use std::path::PathBuf;

use anyhow::Context;

use super::front::Front;
use crate::store::folders::Folders;
use crate::store::{self, Listed, Played};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save's file, or the name that it was saved under [default: for load the newest unfinished
    /// game, and for replay the newest save]
    file: Option<PathBuf>,
    #[command(flatten)]
    front: Front,
}

pub fn load(args: Args) -> anyhow::Result<()> {
    args.front.play(open(args.file, |saves| store::to_continue(saves).or(saves.first()))?)
}

pub fn replay(args: Args) -> anyhow::Result<()> {
    let battle = open(args.file, <[_]>::first)?.into_battle();
    args.front.replay(battle.context("this save holds no battle to replay")?)
}

/// `usual` picks the save when no file is named.
fn open(file: Option<PathBuf>, usual: fn(&[Listed]) -> Option<&Listed>) -> anyhow::Result<Played> {
    let folders = Folders::find();
    let path = match file {
        Some(file) => path_of(&folders, file),
        None => {
            let path = usual(&store::list(&folders)).map(|save| save.path.clone());
            path.context("there are no saves yet; try monster-hunt play first-contact")?
        }
    };
    Ok(store::load(&path)?.played)
}

/// A file, or else the save that has this name or this file name.
pub(super) fn path_of(folders: &Folders, name: PathBuf) -> PathBuf {
    if name.exists() {
        return name;
    }
    let named = store::path_for(folders, &name.to_string_lossy()).ok();
    let filed = folders.saves().map(|saves| saves.join(&name));
    named.into_iter().chain(filed).find(|path| path.is_file()).unwrap_or(name)
}
