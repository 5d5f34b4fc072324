//! The battle screen, the replay viewer and the result.
//!
//! What is drawn comes from a `Playback`, which is fed only the seat's news, and from the seat's
//! previews. A `Selection` holds the order in the making, and a `State` says what the screen is doing.

mod awards;
mod card;
mod controls;
mod curtain;
mod draw;
mod hint;
mod hosted;
mod intent;
mod keys;
mod layout;
pub mod map;
mod memo;
mod menus;
mod orders;
mod overlays;
mod panel;
mod panes;
mod plan;
mod playback;
mod pointing;
mod popup;
mod replay;
mod result;
mod roster;
mod scrollback;
mod selection;
mod state;
mod status;
mod trick_marks;
mod tricks;
mod tutorial;
mod unseen;

use std::time::Duration;

pub use hosted::HostedScreen;
pub(super) use keys::{Aftermath, Battle, Curtain, Replaying, Talk, can_do_without_a_key};
pub use replay::ReplayScreen;
pub use tutorial::{ID as TUTORIAL, SEED as TUTORIAL_SEED};

use self::draw::{Camera, PanelKey};
use self::hosted::{HostedResult, PlayersRow};
use self::intent::Intent;
use self::menus::Offer;
use self::overlays::Overlays;
use self::panes::{MapDrag, Panes};
use self::playback::Playback;
use self::popup::Popup;
use self::result::ResultScreen;
use self::selection::Selection;
use self::state::{LastUpdate, State};
use self::tutorial::Tutorial;
use self::unseen::Unseen;
use super::{Actions, Context, Frame, Hint, Input, KeyTable, Screen};
use crate::content::Checked;
use crate::narrate::{Citation, Line};
use crate::session::{Group, Seat, Setup, fresh_seed};
use crate::store::Playable;

/// Between one batch of figures being asked what they see, and the next.
const GLANCE: Duration = Duration::from_millis(10);

pub struct BattleScreen {
    seat: Seat,
    state: State,
    last_update: LastUpdate,
    player: PlayerState,
    tutorial: Option<Tutorial>,
    /// The colonel is working out a hint.
    is_advising: bool,
    /// At a hosted game, for the result to show too.
    room_row: Option<PlayersRow>,
}

/// All that belongs to the player at the screen. None of it outlasts the curtain.
struct PlayerState {
    playback: Playback,
    selection: Selection,
    overlays: Overlays,
    intent: Intent,
    panes: Panes<PanelKey>,
    unseen: Unseen,
    drag: MapDrag,
    camera: Camera,
    popup: Option<Popup>,
    /// What happened since the player's last phase, until they give an order.
    digest: Line,
    /// The colonel's advice, until the next order.
    advice: Option<(Group, Line)>,
    /// The special orders that apply, and the revision and the plan that they apply to.
    offers: ((u64, u64), Vec<Offer>),
    /// The medals as the last playback left them, and the revision that they are of.
    medals: (u64, Vec<Citation>),
    /// One for each order that might be undone.
    marks: Vec<playback::Mark>,
}

impl PlayerState {
    fn new(seat: &Seat) -> Self {
        let (scenario, viewer) = (seat.scenario(), seat.viewer());
        let (before, shown) = seat.recently_shown();
        let is_briefed =
            !shown.is_empty() || seat.view().turn().0 > 1 || scenario.briefing.is_empty();
        let mut selection = Selection::new(seat);
        selection.refresh(seat);
        Self {
            playback: Playback::new(
                scenario.clone(),
                viewer,
                &before,
                shown,
                seat.uses_real_dice(),
            ),
            selection,
            overlays: Overlays::default(),
            intent: Intent::default(),
            panes: Panes::default(),
            unseen: Unseen::default(),
            drag: MapDrag::default(),
            camera: Camera::Frame,
            popup: (!is_briefed).then(Popup::briefing),
            digest: Default::default(),
            advice: None,
            offers: Default::default(),
            medals: (seat.revision(), seat.medals()),
            marks: Vec::new(),
        }
    }
}

impl BattleScreen {
    /// For a new game or a loaded one. The tutorial's scenario comes with its lessons.
    pub fn new(seat: Seat) -> Self {
        let (mut player, tutorial) = (PlayerState::new(&seat), Tutorial::of(&seat));
        player.popup.take_if(|_| tutorial.is_some());
        let (state, last_update) = (State::of(&seat), LastUpdate::default());
        Self { player, tutorial, state, last_update, seat, is_advising: false, room_row: None }
    }

    /// Leaves the story out of the opening briefing, for a player who has just been shown it.
    pub(in crate::tui) fn without_story(mut self) -> Self {
        if let Some(Popup::Briefing(_, has_story)) = &mut self.player.popup {
            *has_story = false;
        }
        self
    }

    /// A hunt has nothing to set up.
    pub fn hunt(id: &str, checked: &Checked) -> Self {
        let seed = fresh_seed();
        Self::new(Seat::new(Setup::new(id, checked.scenario(seed), seed)))
    }

    pub fn tutorial() -> Self {
        Self::new(tutorial::game())
    }

    fn open_result(&self, cx: &mut Context) {
        let result = ResultScreen::new(&self.seat);
        match self.room_row.clone() {
            Some(row) => cx.open(HostedResult { result, row }),
            None => cx.open(result),
        }
    }
}

impl Screen for BattleScreen {
    fn update(&mut self, input: Input, cx: &mut Context) {
        self.answer(input, cx);
        self.player.playback.choose_log(cx.settings.log, self.seat.uses_real_dice());
        self.advance(cx);
        self.player.intent.refresh(&self.seat, &self.player.selection.plan, cx);
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.paint(frame);
    }

    fn key_line(&self) -> Vec<Hint> {
        self.hints()
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Battle::TABLE]
    }

    fn help(&self) -> &'static str {
        keys::HELP
    }

    fn is_typing(&self) -> bool {
        self.throw().is_some()
    }

    /// A notice takes the log's first row, so that its newest stay in view.
    fn footer_rows(&self) -> u16 {
        self.player.panes.layout.log.height.saturating_sub(1)
    }

    fn keeps_canvas(&self) -> bool {
        true
    }

    fn next_tick(&self) -> Option<Duration> {
        let frame = self.player.playback.is_playing().then_some(playback::FRAME);
        let is_unsure = self.player.unseen.is_unsure() || self.player.overlays.is_unfinished();
        let glance = is_unsure.then_some(GLANCE);
        frame.or(glance).or(self.state.rest())
    }

    fn game(&self) -> Option<&dyn Playable> {
        Some(&self.seat)
    }
}
