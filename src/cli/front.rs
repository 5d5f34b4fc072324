//! The choice between the full screen and line mode.

use crate::game::Game;
use crate::store::Autosaver;
use crate::store::folders::Folders;
use crate::text::{self, Style};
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
        match self.style() {
            Some(style) => Ok(text::replay(game, style)?),
            None => anyhow::bail!("{} cannot be replayed yet", game.scenario().name),
        }
    }

    pub fn play(self, game: Game) -> anyhow::Result<()> {
        match self.style() {
            Some(style) => Ok(text::play(game, Autosaver::new(&Folders::find()), style)?),
            None => title(),
        }
    }

    /// Nothing, for the full screen.
    fn style(self) -> Option<Style> {
        self.json.then_some(Style::Json).or(self.text.then_some(Style::Plain))
    }
}

pub fn title() -> anyhow::Result<()> {
    Ok(tui::run(Folders::find(), vec![Box::new(tui::Title::new())])?)
}
