//! A game as a save holds it. Reading one checks all of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::history::{Bookmark, History, viewers};
use super::step::Step;
use super::undo::Trail;
use super::{CachedText, CampaignGame, Lineage, Player, Seat};
use crate::engine::dice::{Audience, Face, Scripted};
use crate::engine::model::{Battle, InvalidState, Scenario, Snapshot};
use crate::engine::view::Viewer;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(super) struct Stored {
    lineage: Lineage,
    source: String,
    seed: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    secret_dice: bool,
    seats: Vec<Player>,
    handed_over: Audience,
    viewer: Viewer,
    /// How far the umpire, and then each side, has been shown the history.
    shown: Vec<usize>,
    dice: Scripted,
    real_dice: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    assisted: bool,
    /// A step that is held up for real dice, with the faces typed so far.
    pending: Option<(Step, Vec<Face>)>,
    scenario: Arc<CachedText<Arc<Scenario>>>,
    state: Snapshot,
    history: History,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    campaign: Option<Arc<CachedText<CampaignGame>>>,
}

impl From<Seat> for Stored {
    fn from(seat: Seat) -> Self {
        let game = Game::clone(&seat.game);
        let end = game.history.end();
        Self {
            lineage: game.lineage,
            source: game.source,
            seed: game.seed,
            secret_dice: game.secret_dice,
            seats: game.players,
            handed_over: game.handed_over,
            viewer: seat.viewer,
            shown: game.bookmarks.iter().map(|bookmark| bookmark.place.min(end)).collect(),
            dice: game.dice,
            real_dice: game.real_dice,
            assisted: game.assisted,
            pending: game.pending.map(|pending| (pending.step, pending.typed)),
            scenario: game.scenario,
            state: game.battle.snapshot().clone(),
            history: game.history,
            campaign: game.campaign,
        }
    }
}

impl TryFrom<Stored> for Seat {
    type Error = InvalidState;

    fn try_from(stored: Stored) -> Result<Self, InvalidState> {
        let scenario: &Arc<Scenario> = &stored.scenario;
        let battle = Battle::restore(Arc::clone(scenario), stored.state)?;
        let history = stored.history.restore(scenario)?;
        let anyone_seated = stored.seats.contains(&Player::Person);
        let is_seated = match stored.viewer {
            Viewer::Side(side) => stored.seats.get(side.index()) == Some(&Player::Person),
            Viewer::Umpire => !anyone_seated,
        };
        let faults = [
            (stored.seats.len() != scenario.sides.len(), "the seats do not match the sides"),
            (
                stored.campaign.as_ref().is_some_and(|it| !it.awaits_a_battle()),
                "its campaign is not waiting for a battle",
            ),
            (!is_seated, "the player at the screen has no seat"),
            (stored.source.contains(char::is_control), "a name holds a control code"),
            (
                stored.shown.len() != viewers(scenario).count()
                    || stored.shown.iter().any(|&place| place > history.end()),
                "what the players have been shown does not match its history",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(is_faulty, _)| is_faulty) {
            return Err(InvalidState(fault.into()));
        }
        let bookmarks = viewers(scenario)
            .zip(stored.shown)
            .map(|(viewer, place)| Bookmark::at(&history, viewer, place))
            .collect();
        let mut game = Game {
            lineage: stored.lineage.clone(),
            source: stored.source,
            seed: stored.seed,
            secret_dice: stored.secret_dice,
            players: stored.seats,
            handed_over: stored.handed_over,
            bookmarks,
            dice: stored.dice,
            real_dice: stored.real_dice,
            assisted: stored.assisted,
            pending: None,
            before_throw: None,
            scenario: stored.scenario,
            battle: Arc::new(battle),
            history,
            campaign: stored.campaign,
            trail: Trail::default(),
            revision: 0,
        };
        if let Some((step, typed)) = stored.pending {
            let resumed = game.attempt(stored.viewer, step, typed);
            game.lineage = stored.lineage;
            if resumed.is_err() {
                game.lineage.rewind();
            }
        }
        Ok(Self::at_one_screen(game, stored.viewer))
    }
}
