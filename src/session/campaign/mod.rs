//! A campaign in progress: its dice, its journal and its battles.
//!
//! Between battles it is a [`CampaignGame`]. In a battle it is an ordinary [`Seat`] that carries
//! the campaign, frozen, and gives it back once the battle is over. A save holds one or the other,
//! so wherever play stops, a result is applied exactly once.

mod stored;

use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::{Asking, BadFaces, CachedText, Command, Lineage, Seat, Setup, Waiting, check_faces};
use crate::campaign::{
    AnyCampaign, AnyEvent, AnyOrder, Blueprint, Difficulty, Fight, PLAYER, Page, Refused, Score,
    Stage, Umpire,
};
use crate::engine::dice::{Audience, Dice, Face, Scripted, Seeded, Throw};
use crate::engine::model::{Battle, SideId};

/// All that is chosen before a campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub seed: u64,
    pub difficulty: Difficulty,
    /// There is only the autosave, so nothing can be played again.
    pub ironman: bool,
    /// A second person takes the other side of each battle.
    pub friend: bool,
    /// The player is asked for each throw that they can see.
    pub real_dice: bool,
}

/// A campaign between its battles. It is cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub struct CampaignGame {
    lineage: Lineage,
    terms: Terms,
    dice: Scripted,
    campaign: Arc<AnyCampaign>,
    journal: Arc<Vec<AnyEvent>>,
    /// Where the last step's events begin.
    latest: usize,
    pending: Option<Pending>,
    revision: u64,
}

/// What is played in one step.
#[derive(Clone, Debug)]
enum Action {
    Order(AnyOrder),
    Aftermath(Arc<Battle>),
}

/// A step that is held up for real dice.
#[derive(Clone, Debug)]
struct Pending {
    step: Action,
    typed: Vec<Face>,
    wanted: Throw,
    /// The journal up to that throw, and the campaign as it agrees with that.
    journal: Vec<AnyEvent>,
    campaign: Arc<AnyCampaign>,
}

impl CampaignGame {
    pub fn new(blueprint: &Blueprint, terms: Terms) -> Self {
        Self::of(blueprint.begin(terms.seed, terms.difficulty), terms)
    }

    /// Takes up a campaign wherever it stands.
    pub fn of(campaign: AnyCampaign, terms: Terms) -> Self {
        Self {
            lineage: Lineage::fresh(),
            terms,
            dice: Scripted::new([], super::play_dice(terms.seed)),
            campaign: Arc::new(campaign),
            journal: Arc::default(),
            latest: 0,
            pending: None,
            revision: 0,
        }
    }

    /// These faces first, in camp or in battle, and then seeded dice.
    pub fn dice(mut self, faces: impl IntoIterator<Item = Face>) -> Self {
        self.dice.faces.extend(faces);
        self
    }

    pub(crate) const fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// It grows whenever there is something new to save.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) const fn terms(&self) -> Terms {
        self.terms
    }

    /// While a throw is [wanted](Self::wanted), this is as it stood before the order.
    pub fn campaign(&self) -> &AnyCampaign {
        &self.campaign
    }

    /// The campaign as the journal has it, which while a throw is wanted is in the middle of a
    /// step. It is only for showing.
    pub fn shown(&self) -> &AnyCampaign {
        self.pending.as_ref().map_or(&self.campaign, |pending| &pending.campaign)
    }

    /// Once it is over.
    pub fn score(&self) -> Option<Score> {
        let Stage::Over { won } = self.campaign.stage() else { return None };
        Some(Score { won, merits: self.campaign.merits(), difficulty: self.terms.difficulty })
    }

    /// The campaign's decision, or its ending with the score.
    pub fn page(&self) -> Page {
        let mut page = self.campaign.decision();
        page.prose.extend(self.score().map(|score| score.in_words()));
        page
    }

    /// All that has happened, up to any throw that is wanted.
    pub fn journal(&self) -> &[AnyEvent] {
        self.pending.as_ref().map_or(&self.journal, |pending| &pending.journal)
    }

    /// How many of the journal's events came before the last order, battle or throw.
    pub(crate) const fn latest(&self) -> usize {
        self.latest
    }

    /// The events since then.
    pub(crate) fn last_step(&self) -> &[AnyEvent] {
        &self.journal()[self.latest..]
    }

    /// The throw of real dice that has to be made before anything else.
    pub fn wanted(&self) -> Option<Throw> {
        self.pending.as_ref().map(|pending| pending.wanted)
    }

    /// If it is refused, nothing is spent and no die is thrown.
    pub fn play(&mut self, order: impl Into<AnyOrder>) -> Result<(), Refused> {
        if self.pending.is_some() {
            return Err(Refused::NotNow);
        }
        self.attempt(Action::Order(order.into()), Vec::new())
    }

    /// Has the sergeant take the next decision.
    pub fn take_advice(&mut self) -> Result<(), Refused> {
        self.play(self.campaign.advice().ok_or(Refused::NotNow)?)
    }

    /// Gives the faces of the throw that is wanted, and goes on with the step.
    pub fn throw(&mut self, faces: &[Face]) -> Result<(), BadFaces> {
        let pending = self.pending.as_ref().ok_or(BadFaces::Unasked)?;
        check_faces(pending.wanted.pool, faces)?;
        let (step, typed) = (pending.step.clone(), [&pending.typed, faces].concat());
        self.attempt(step, typed).map_err(|_| BadFaces::Unasked)
    }

    /// Has the game make the throw that is wanted.
    pub fn throw_for_me(&mut self) -> Result<(), BadFaces> {
        let pending = self.pending.as_ref().ok_or(BadFaces::Unasked)?;
        let purpose = format!("face {} after entry {}", pending.typed.len(), self.journal.len());
        let roll = Seeded::stream(self.terms.seed, &purpose).throw(pending.wanted);
        self.throw(roll.faces())
    }

    /// The battle that has to be fought now. Play on with that, and let this go.
    pub fn take_command(&self) -> Option<Seat> {
        self.battle(self.terms.friend, self.terms.real_dice)
    }

    /// Has the computer fight the battle out.
    pub fn delegate(&mut self) -> Result<(), Refused> {
        let mut game = self.battle(false, false).ok_or(Refused::NotNow)?;
        game.play_on();
        if matches!(game.waiting(), Waiting::Person(_)) {
            game.submit(Command::AutoBattle).map_err(|_| Refused::NotNow)?;
            game.play_on();
        }
        *self = game.back_to_campaign().ok_or(Refused::NotNow)?;
        Ok(())
    }

    fn battle(&self, with_a_friend: bool, real_dice: bool) -> Option<Seat> {
        let Fight { scenario, seed } = self.campaign.fight().filter(|_| self.pending.is_none())?;
        let people: &[SideId] = if with_a_friend { &[PLAYER, SideId(1)] } else { &[PLAYER] };
        let (setup, mut frozen) = (Setup::new("", scenario, seed).seating(people), self.clone());
        let faces = frozen.dice.faces.drain(..).collect();
        let mut game = Game::new(Setup { faces, real_dice, ..setup });
        (game.lineage, game.revision) = (self.lineage.clone(), self.revision);
        game.campaign = Some(Arc::new(CachedText::new(frozen)));
        game.note_step();
        Some(Seat::first_at_one_screen(game))
    }

    fn attempt(&mut self, step: Action, typed: Vec<Face>) -> Result<(), Refused> {
        let (mut campaign, mut dice) = (AnyCampaign::clone(&self.campaign), self.dice.clone());
        let (wanted, mut paused) = (Cell::new(None), (Arc::clone(&self.campaign), Vec::new()));
        let player = if self.terms.real_dice { PLAYER.into() } else { Audience::NOBODY };
        let asking = &mut Asking::new(&typed, player, &mut dice, &wanted);
        let watcher = &mut |campaign, events: &[AnyEvent]| {
            if wanted.get().is_none() && !events.is_empty() {
                paused = (Arc::new(campaign), events.to_vec());
            }
        };
        let mut umpire = Umpire::new(asking);
        umpire.watcher = self.terms.real_dice.then_some(watcher);
        let events = match &step {
            Action::Order(order) => campaign.play(order, umpire)?,
            Action::Aftermath(battle) => campaign.conclude(battle, umpire)?,
        };
        self.latest = self.journal().len();
        self.revision += 1;
        // Reckoning up a loaded battle takes no order, so it is only looking.
        let is_automatic = matches!(step, Action::Aftermath(_)) && typed.is_empty();
        if !is_automatic || self.lineage.has_been_played() || campaign.is_over() {
            self.lineage.step();
        }
        self.pending = None;
        match wanted.get() {
            Some(wanted) => {
                let (campaign, journal) = (paused.0, [&self.journal[..], &paused.1].concat());
                self.pending = Some(Pending { step, typed, wanted, journal, campaign });
            }
            None => {
                (self.campaign, self.dice) = (Arc::new(campaign), dice);
                Arc::make_mut(&mut self.journal).extend(events);
            }
        }
        Ok(())
    }

    /// Lets the older half of the journal go. False if there was none left.
    pub(crate) fn forget_oldest(&mut self) -> bool {
        let lost = self.journal.len().div_ceil(2);
        Arc::make_mut(&mut self.journal).drain(..lost);
        self.latest = self.latest.saturating_sub(lost);
        lost > 0
    }

    /// Whether a battle is all that it is waiting for.
    pub(super) fn awaits_a_battle(&self) -> bool {
        self.campaign.stage() == Stage::Fight && self.pending.is_none()
    }
}

impl Seat {
    /// The title and the terms of the campaign that this battle is part of.
    pub fn campaign(&self) -> Option<(&str, Terms)> {
        self.game.campaign.as_ref().map(|it| (it.campaign().title(), it.terms))
    }

    /// Whether it is part of a campaign whose autosave is its only save.
    pub fn is_ironman(&self) -> bool {
        self.campaign().is_some_and(|(_, terms)| terms.ironman)
    }

    /// That campaign with this battle reckoned up, once it is over. Play on with that.
    pub fn back_to_campaign(&self) -> Option<CampaignGame> {
        let Game { campaign, lineage, revision, dice, battle, .. } = &*self.game;
        let mut game = CampaignGame::clone(campaign.as_ref()?);
        (game.lineage, game.revision) = (lineage.clone(), *revision);
        game.dice.faces.clone_from(&dice.faces);
        game.attempt(Action::Aftermath(Arc::clone(battle)), Vec::new()).ok()?;
        Some(game)
    }
}
