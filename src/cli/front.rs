//! The choice between the full screen and line mode.

use crate::game::Game;
use crate::store::folders::Folders;
use crate::store::{Autosaver, Played};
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

    pub fn play(self, played: impl Into<Played>) -> anyhow::Result<()> {
        match (self.style(), played.into()) {
            (Some(style), played) => {
                Ok(text::play(played, Autosaver::new(&Folders::find()), style)?)
            }
            (None, Played::Campaign(game)) => {
                let screen = tui::CampaignScreen::new(game);
                Ok(tui::run(Folders::find(), vec![Box::new(tui::Title::new()), Box::new(screen)])?)
            }
            (None, Played::Battle(_)) => title(),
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
