//! A campaign as a save holds it. Reading one checks all of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, CampaignGame, Terms};
use crate::campaign::{AnyCampaign, AnyEvent, AnyOrder};
use crate::engine::dice::{Face, Scripted};
use crate::engine::model::{Battle, InvalidState, Scenario, Snapshot};
use crate::session::Lineage;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CampaignGame", deny_unknown_fields)]
pub(super) struct Stored {
    lineage: Lineage,
    terms: Terms,
    dice: Scripted,
    /// A step that is held up for real dice, with the faces typed so far.
    pending: Option<(StoredStep, Vec<Face>)>,
    campaign: Arc<AnyCampaign>,
    latest: usize,
    journal: Arc<Vec<AnyEvent>>,
}

#[derive(Serialize, Deserialize)]
enum StoredStep {
    Order(AnyOrder),
    Aftermath(Arc<Scenario>, Box<Snapshot>),
}

impl From<CampaignGame> for Stored {
    fn from(game: CampaignGame) -> Self {
        let CampaignGame { lineage, terms, dice, campaign, journal, latest, pending, .. } = game;
        let stored = |step| match step {
            Action::Order(order) => StoredStep::Order(order),
            Action::Aftermath(battle) => {
                StoredStep::Aftermath(battle.scenario().clone(), battle.snapshot().clone().into())
            }
        };
        let pending = pending.map(|pending| (stored(pending.step), pending.typed));
        Self { lineage, terms, dice, pending, campaign, latest, journal }
    }
}

impl TryFrom<Stored> for CampaignGame {
    type Error = InvalidState;

    fn try_from(stored: Stored) -> Result<Self, InvalidState> {
        let Stored { mut lineage, terms, dice, pending, campaign, latest, journal } = stored;
        campaign.validate_save()?;
        let mut game = Self {
            lineage: lineage.clone(),
            terms,
            dice,
            campaign,
            journal,
            latest,
            pending: None,
            revision: 0,
        };
        if let Some((step, typed)) = pending {
            let step = match step {
                StoredStep::Order(order) => Action::Order(order),
                StoredStep::Aftermath(scenario, state) => {
                    Action::Aftermath(Battle::restore(scenario, *state)?.into())
                }
            };
            if game.attempt(step, typed).is_err() {
                lineage.rewind();
            }
        }
        Ok(Self { lineage, latest: latest.min(game.journal().len()), ..game })
    }
}
