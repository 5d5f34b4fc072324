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
    /// Write no autosave and no result: nothing is saved unless you save it
    #[arg(long)]
    pub no_save: bool,
}

impl Front {
    pub fn replay(self, game: Seat) -> anyhow::Result<()> {
        match self.style() {
            Some(style) => Ok(text::replay(&game, style)?),
            None => full_screen(self.folders(), vec![Box::new(ReplayScreen::new(game))]),
        }
    }

    pub fn play(self, played: impl Into<Played>) -> anyhow::Result<()> {
        match self.style() {
            Some(style) => Ok(text::play(played.into(), autosaver(&self.folders())?, style)?),
            None => full_screen(
                self.folders(),
                vec![Box::new(tui::Title::new()), tui::resume(played.into())],
            ),
        }
    }

    fn folders(self) -> Folders {
        let mut folders = Folders::find();
        folders.no_autosave = self.no_save;
        folders
    }

    /// Nothing, for the full screen.
    pub fn style(self) -> Option<Style> {
        self.json.then_some(Style::Json).or(self.text.then_some(Style::Plain))
    }
}

/// For line mode, which waits on its input and so cannot notice a signal itself.
fn autosaver(folders: &Folders) -> std::io::Result<Autosaver> {
    let autosaver = Autosaver::new(folders);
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
    full_screen(Folders::find(), vec![Box::new(tui::Title::new())])
}

fn full_screen(folders: Folders, screens: Vec<Box<dyn tui::Screen>>) -> anyhow::Result<()> {
    Ok(tui::run(folders, screens, Some(crate::host::from_the_menus))?)
}
