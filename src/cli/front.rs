//! The choice between the full screen and line mode.

use crate::game::Game;
use crate::store::folders::Folders;
use crate::tui;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Front {
    /// Line mode in place of the full screen, for screen readers and scripts
    #[arg(long)]
    pub text: bool,
    /// Line mode that answers each line with one line of JSON
    #[arg(long)]
    pub json: bool,
}

impl Front {
    pub fn replay(self, game: &Game) -> anyhow::Result<()> {
        anyhow::bail!("{} cannot be replayed yet", game.scenario().name)
    }

    pub fn play(self, game: Game) -> anyhow::Result<()> {
        if self.text || self.json {
            anyhow::bail!("line mode cannot play {} yet", game.scenario().name)
        } else {
            title()
        }
    }
}

pub fn title() -> anyhow::Result<()> {
    Ok(tui::run(Folders::find(), vec![Box::new(tui::Title::new())])?)
}
