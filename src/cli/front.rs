//! The choice between the full screen and line mode.

use crate::session::Seat;
use crate::store::folders::Folders;
use crate::store::{Autosaver, Played};
use crate::text::{self, Style};
use crate::tui;
use crate::tui::battle::ReplayScreen;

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
    pub fn replay(self, game: Seat) -> anyhow::Result<()> {
        match self.style() {
            Some(style) => Ok(text::replay(&game, style)?),
            None => full_screen(vec![Box::new(ReplayScreen::new(game))]),
        }
    }

    pub fn play(self, played: impl Into<Played>) -> anyhow::Result<()> {
        match self.style() {
            Some(style) => Ok(text::play(played.into(), autosaver()?, style)?),
            None => full_screen(vec![Box::new(tui::Title::new()), tui::resume(played.into())]),
        }
    }

    /// Nothing, for the full screen.
    fn style(self) -> Option<Style> {
        self.json.then_some(Style::Json).or(self.text.then_some(Style::Plain))
    }
}

/// For line mode, which waits on its input and so cannot notice a signal itself.
fn autosaver() -> std::io::Result<Autosaver> {
    let autosaver = Autosaver::new(&Folders::find());
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP])?;
        let flush = autosaver.flusher();
        std::thread::spawn(move || {
            for signal in signals.forever() {
                if let Err(error) = flush() {
                    super::complain(&error.into());
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    Ok(autosaver)
}

pub fn title() -> anyhow::Result<()> {
    full_screen(vec![Box::new(tui::Title::new())])
}

fn full_screen(screens: Vec<Box<dyn tui::Screen>>) -> anyhow::Result<()> {
    Ok(tui::run(Folders::find(), screens)?)
}
