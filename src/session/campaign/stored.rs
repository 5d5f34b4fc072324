//! A campaign as a save holds it. Reading one checks all of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CampaignGame, Step, Terms};
use crate::campaign::{Campaign, Event, Order};
use crate::engine::dice::{Face, Scripted};
use crate::engine::model::{Battle, Scenario, Snapshot, Unsound};
use crate::session::Lineage;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CampaignGame", deny_unknown_fields)]
pub(super) struct Stored {
    lineage: Lineage,
    terms: Terms,
    dice: Scripted,
    /// A step that is held up for real dice, with the faces typed so far.
    pending: Option<(StoredStep, Vec<Face>)>,
    campaign: Arc<Campaign>,
    latest: usize,
    journal: Arc<Vec<Event>>,
}

#[derive(Serialize, Deserialize)]
enum StoredStep {
    Order(Order),
    Aftermath(Arc<Scenario>, Box<Snapshot>),
}

impl From<CampaignGame> for Stored {
    fn from(game: CampaignGame) -> Self {
        let CampaignGame { lineage, terms, dice, campaign, journal, latest, pending, .. } = game;
        let stored = |step| match step {
            Step::Order(order) => StoredStep::Order(order),
            Step::Aftermath(battle) => {
                StoredStep::Aftermath(battle.scenario().clone(), battle.snapshot().clone().into())
            }
        };
        let pending = pending.map(|pending| (stored(pending.step), pending.typed));
        Self { lineage, terms, dice, pending, campaign, latest, journal }
    }
}

impl TryFrom<Stored> for CampaignGame {
    type Error = Unsound;

    fn try_from(stored: Stored) -> Result<Self, Unsound> {
        let Stored { mut lineage, terms, dice, pending, campaign, latest, journal } = stored;
        campaign.check_sound()?;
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
                StoredStep::Order(order) => Step::Order(order),
                StoredStep::Aftermath(scenario, state) => {
                    Step::Aftermath(Battle::restore(scenario, *state)?.into())
                }
            };
            if game.attempt(step, typed).is_err() {
                lineage.rewind();
            }
        }
        Ok(Self { lineage, latest: latest.min(game.journal().count()), ..game })
    }
}
