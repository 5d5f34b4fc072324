//! What the store knows of a campaign.

use super::{Playable, Played, Progress};
use crate::campaign::{Stage, words};
use crate::session::{CampaignGame, Game, Lineage};

impl From<CampaignGame> for Played {
    fn from(game: CampaignGame) -> Self {
        Self::Campaign(game)
    }
}

impl Playable for CampaignGame {
    fn lineage(&self) -> &Lineage {
        self.lineage()
    }

    fn revision(&self) -> u64 {
        self.revision()
    }

    fn progress(&self) -> Progress {
        let campaign = self.campaign();
        Progress {
            title: campaign.title().to_owned(),
            status: words::status(campaign),
            finished: matches!(campaign.stage(), Stage::Over { .. }),
            ..Progress::default()
        }
    }

    fn forget_oldest(&mut self, _bytes: usize) -> bool {
        self.forget_oldest()
    }
}

impl Played {
    /// Whether the autosave is the only save that it may have.
    pub fn is_ironman(&self) -> bool {
        let campaign = match self {
            Self::Battle(game) => game.campaign(),
            Self::Campaign(game) => Some(game),
        };
        campaign.is_some_and(|game| game.terms().ironman)
    }
}

impl Progress {
    /// A campaign's battle is listed under the campaign, which goes on when the battle ends.
    pub(super) fn within_any_campaign(self, game: &Game) -> Self {
        let Some(campaign) = game.campaign() else { return self };
        let (title, status) =
            (campaign.progress().title, format!("{}: {}", self.title, self.status));
        Self { title, status, finished: false, ..self }
    }
}
