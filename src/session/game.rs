//! The whole truth of a game in progress. Nothing outside `session` can name it.

use std::sync::Arc;

use super::history::{Bookmark, History, slot, viewers};
use super::step::Pending;
use super::undo::Trail;
use super::{CachedText, CampaignGame, Lineage, Player, Setup, Waiting, play_dice};
use crate::engine::dice::{Audience, Scripted, Seeded};
use crate::engine::model::{Battle, Event, Record, Scenario, SideId};
use crate::engine::view::Viewer;

/// A battle with its dice, its players and its history. It is cheap to clone.
#[derive(Clone, Debug)]
pub(super) struct Game {
    pub lineage: Lineage,
    pub source: String,
    pub seed: u64,
    /// The dice come from the system, so the seed does not give this game.
    pub secret_dice: bool,
    /// One for each side.
    pub players: Vec<Player>,
    /// The people who have left the rest of the battle to the sergeant.
    pub handed_over: Audience,
    /// One for each viewer.
    pub bookmarks: Vec<Bookmark>,
    pub dice: Scripted,
    pub real_dice: bool,
    /// Dice were chosen in advance, or the sergeant has given orders for a person.
    pub assisted: bool,
    pub pending: Option<Pending>,
    /// The game as it asked for the last typed throw, until another order is given.
    pub before_throw: Option<Arc<Self>>,
    pub scenario: Arc<CachedText<Arc<Scenario>>>,
    pub battle: Arc<Battle>,
    pub history: History,
    pub campaign: Option<Arc<CachedText<CampaignGame>>>,
    pub trail: Trail,
    /// It grows whenever there is something new to save.
    pub revision: u64,
}

impl Game {
    /// Sets the battle out. Nothing is played yet, not even the computer's first phase.
    pub fn new(setup: Setup) -> Self {
        let Setup { source, scenario, seed, players, faces, real_dice } = setup;
        let chosen = |side: SideId| players.get(side.index()).copied();
        let players = (scenario.side_ids())
            .map(|side| chosen(side).unwrap_or_else(|| Player::computer(&scenario, side)))
            .collect();
        let mut opening: Vec<Record> = Vec::new();
        let battle = Battle::open(Arc::clone(&scenario), seed, &mut opening);
        let mut history = History::opening_on(&battle);
        // All else that has happened so far shows on the table.
        opening.retain(|it| {
            matches!(it.1, Event::Said { .. } | Event::Found { .. } | Event::ChainStopped)
        });
        history.extend(&opening);
        Self {
            lineage: Lineage::fresh(),
            source: source.replace(char::is_control, " "),
            seed,
            secret_dice: false,
            players,
            handed_over: Audience::NOBODY,
            bookmarks: viewers(&scenario).map(|it| Bookmark::at(&history, it, 0)).collect(),
            assisted: !faces.is_empty(),
            dice: Scripted::new(faces, play_dice(seed)),
            real_dice,
            pending: None,
            before_throw: None,
            scenario: Arc::new(CachedText::new(scenario)),
            battle: Arc::new(battle),
            history,
            campaign: None,
            trail: Trail::default(),
            revision: 0,
        }
    }

    /// For a new game with the same players.
    pub fn setup(&self, seed: u64) -> Setup {
        let setup = Setup::new(&self.source, Arc::clone(self.battle.scenario()), seed);
        Setup { players: self.players.clone(), real_dice: self.real_dice, ..setup }
    }

    /// From here on the dice come from the system, and the commanders have a seed that nobody saw.
    pub fn forget_seed(&mut self) {
        (self.seed, self.secret_dice) = (rand::random(), true);
    }

    /// The dice for one step. The generator is not cryptographic, so secret dice are filled afresh
    /// each time: neither the throws so far nor a save tells anything of the next order's.
    pub fn next_dice(&self) -> Scripted {
        match self.secret_dice {
            true => Scripted::new([], Seeded::from_the_system()),
            false => self.dice.clone(),
        }
    }

    pub fn player(&self, side: SideId) -> Player {
        self.players[side.index()]
    }

    /// The sides that people play.
    pub fn people(&self) -> impl Iterator<Item = SideId> {
        self.scenario.side_ids().filter(|&side| self.player(side) == Player::Person)
    }

    /// Whether people play who are not allies, and so have something to hide.
    pub fn is_between_people(&self) -> bool {
        let mut people = self.people();
        people.next().is_some_and(|first| people.any(|it| !self.scenario.are_friends(first, it)))
    }

    /// The battle as the log has left it, which may be part of the way through an order.
    pub fn as_told(&self) -> &Arc<Battle> {
        self.pending.as_ref().map_or(&self.battle, |pending| &pending.battle)
    }

    pub fn waiting(&self, viewer: Viewer) -> Waiting {
        let side = self.battle.phase().side();
        match (self.battle.outcome(), &self.pending) {
            (Some(outcome), _) => Waiting::Over(outcome),
            (_, Some(pending)) => match pending.thrower {
                Viewer::Side(other) if pending.thrower != viewer => Waiting::Other(other),
                _ => Waiting::Throw(pending.wanted),
            },
            _ if self.player(side) != Player::Person || self.handed_over.meets(side.into()) => {
                Waiting::Computer(side)
            }
            _ if viewer == Viewer::Side(side) => Waiting::Person(side),
            _ => Waiting::Other(side),
        }
    }

    /// The records of an order that is waiting for dice.
    pub fn so_far(&self) -> &[Record] {
        self.pending.as_ref().map_or(&[], |pending| &pending.so_far)
    }

    pub fn has_news(&self, viewer: Viewer) -> bool {
        self.bookmarks[slot(viewer)].place != self.history.end() + self.so_far().len()
    }

    /// What the viewer has been told and not yet shown. It now counts as shown.
    pub fn news(&mut self, viewer: Viewer) -> Vec<Event> {
        let (shown, end) = (self.bookmarks[slot(viewer)].place, self.history.end());
        let so_far = self.so_far();
        let unshown = self.history.records(shown).chain(so_far.iter().skip(shown.max(end) - end));
        let news: Vec<_> = unshown.filter(|it| it.0.meets(viewer.into())).map(|it| it.1).collect();
        let place = end + so_far.len();
        let bookmark = &mut self.bookmarks[slot(viewer)];
        bookmark.place = place;
        news.iter().for_each(|event| Arc::make_mut(&mut bookmark.scene).apply(event));
        news
    }

    pub fn note_step(&mut self) {
        self.lineage.step();
        self.revision += 1;
    }

    pub fn forget_oldest(&mut self, bytes: usize) -> bool {
        let lost = self.history.forget(self.battle.scenario(), bytes);
        for (viewer, bookmark) in viewers(self.battle.scenario()).zip(&mut self.bookmarks) {
            match bookmark.place.checked_sub(lost) {
                Some(place) => bookmark.place = place,
                None => *bookmark = Bookmark::at(&self.history, viewer, 0),
            }
        }
        self.trail = Trail::default();
        lost > 0
    }
}
