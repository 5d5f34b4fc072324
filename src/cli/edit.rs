//! `monster-hunt edit`.

use std::path::PathBuf;

use crate::store::documents::Opened;
use crate::store::folders::Folders;
use crate::tui;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario file, which need not exist yet
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let editor = tui::Editor::new(Opened::file(&file)?);
    Ok(tui::run(Folders::find(), vec![Box::new(editor)], None)?)
}
