//! Saving under a name, and choosing a save to play on, watch or delete.

mod load;
mod save;

use std::path::PathBuf;

pub use self::load::{LoadScreen, Saves};
pub use self::save::SaveScreen;
use super::battle::{BattleScreen, ReplayScreen};
use super::widgets::Question;
use super::{Context, Input, Screen};
use crate::content::Diagnostic;
use crate::store::{self, BadSave, Played, Save};

/// The screen on which a saved game goes on.
pub fn resume(played: Played) -> Box<dyn Screen> {
    match played {
        Played::Battle(game) => BattleScreen::new(game).into(),
        Played::Campaign(campaign) => super::CampaignScreen::new(campaign).into(),
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Purpose {
    Play,
    Replay,
}

/// A save on its way from the disk to the screen.
#[derive(Debug, Clone)]
pub(super) struct Opening {
    pub path: PathBuf,
    pub purpose: Purpose,
}

struct Read(Purpose, Result<Save, BadSave>);

impl Opening {
    pub fn start(self, cx: &mut Context) {
        cx.run_io(move |_| Read(self.purpose, store::load(&self.path)));
    }

    /// Answers the messages that [`start`](Self::start) brings, and offers a damaged save's earlier
    /// copy.
    pub fn carry_on(input: &mut Input, cx: &mut Context) {
        if let Some(earlier) = input.take::<Self>() {
            earlier.start(cx);
        }
        match input.take() {
            Some(Read(Purpose::Play, Ok(save))) => cx.open(resume(save.played)),
            Some(Read(Purpose::Replay, Ok(save))) => match save.played.into_battle() {
                Some(game) => cx.open(ReplayScreen::new(game)),
                None => cx
                    .warn("No battle is being fought in that save, so there is nothing to replay."),
            },
            Some(Read(purpose, Err(BadSave { faults, earlier }))) => {
                const TITLE: &str = "This save cannot be opened";
                let cause = faults.0.first().map(Diagnostic::headline).unwrap_or_default();
                let Some(path) = earlier else {
                    let text = format!("{cause}\n\nThe file has not been changed.");
                    return cx.open(Question::tell(TITLE, text));
                };
                let text = format!("{cause}\n\nThe copy from before its last write is whole.");
                let offer = Question::new(TITLE, text)
                    .choice("Open the earlier copy", Self { path, purpose });
                cx.open(offer.cancel("Cancel"));
            }
            None => {}
        }
    }
}
