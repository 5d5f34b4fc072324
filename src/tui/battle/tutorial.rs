//! The tutorial's lessons. They follow what the player does, and never stand in the way of it.

use enumset::{EnumSet, EnumSetType};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::PlayerState;
use super::keys::Battle;
use super::overlays::Overlay;
use crate::content;
use crate::engine::forecast::Outlook;
use crate::engine::grid::Direction;
use crate::engine::model::{
    Band, Effect, Event, FigureId, Gait, Order, SideId, SquadId, Thing, Turn, same_name,
};
use crate::engine::rules::morale::{CLOSE_ORDER, RANGE};
use crate::engine::view::View;
use crate::session::{Formation, Group, Preview, Seat, Setup, Waiting};
use crate::tui::widgets::{Reply, markup};
use crate::tui::{ActionRef, Keys, Nav, Theme};

pub const ID: &str = "tutorial";
/// With these dice, each lesson leads to the next.
pub const SEED: u64 = 1;
const ABLE: SquadId = SquadId(0);
const BAKER: SquadId = SquadId(1);
/// The turn on which the pack comes on.
const PACK_ARRIVES: Turn = Turn(3);

pub(super) fn game() -> Seat {
    let scenario = content::load(ID, SEED).expect("the built-in scenarios are sound");
    Seat::new(Setup::new(ID, scenario, SEED))
}

/// Whether a person plays the army in the tutorial's scenario.
pub(super) fn is_tutorial(seat: &Seat) -> bool {
    same_name(seat.source(), ID)
        && seat.scenario().squads.len() == 2
        && seat.scenario().has_fieldcraft()
        && !(seat.is_hot_seat() || seat.is_hosted())
        && seat.viewer() == SideId(0).into()
}

/// In the order in which they are taught.
#[derive(Debug, EnumSetType)]
enum Lesson {
    Pick,
    Move,
    Fire,
    Watch,
    End,
    Intent,
    PointBlank,
    Morale,
    Bait,
    Dynamite,
}

/// How far the player has got with the lessons.
pub(super) struct Tutorial {
    learnt: EnumSet<Lesson>,
    /// How many of the events that the player was shown have been looked at.
    read: usize,
    lesson: Option<Lesson>,
    situation: Situation,
}

/// What changes the words of a lesson.
#[derive(Default)]
struct Situation {
    has_picked_able: bool,
    is_aiming: bool,
    is_pack_yet_to_come: bool,
    is_panicking: bool,
    can_act: bool,
    is_over: bool,
}

impl Tutorial {
    pub fn of(seat: &Seat) -> Option<Self> {
        let lesson = Some(Lesson::Pick);
        is_tutorial(seat).then(|| Self {
            learnt: EnumSet::empty(),
            read: 0,
            lesson,
            situation: Situation::default(),
        })
    }

    pub fn watch(&mut self, seat: &Seat, player: &PlayerState) {
        let view = seat.view();
        self.situation.is_over = player.playback.scene.outcome.is_some();
        if player.playback.is_playing() || !matches!(seat.waiting(), Waiting::Person(_)) {
            return;
        }
        let is_own = |id| view.figure(id).is_some_and(|figure| figure.side == view.side());
        let (_, shown) = seat.recently_shown();
        for event in shown.iter().skip(self.read) {
            self.learnt |= match *event {
                Event::Moved { who, gait: Gait::Chosen, .. } if is_own(who) => {
                    Lesson::Pick | Lesson::Move
                }
                Event::Attacked { who, aim, .. } if is_own(who) => match aim.band {
                    Band::PointBlank => Lesson::Pick | Lesson::Fire | Lesson::PointBlank,
                    _ => Lesson::Pick | Lesson::Fire,
                },
                Event::OnWatch { .. } => Lesson::Watch.into(),
                Event::Laid(Thing { effect: Effect::Meat { .. }, .. }) => Lesson::Bait.into(),
                Event::Laid(Thing { effect: Effect::Blast { .. }, .. }) => Lesson::Dynamite.into(),
                // What was passed over is dropped, so that the lessons keep up with the battle.
                Event::TurnBegan { turn } if turn > PACK_ARRIVES => EnumSet::all(),
                Event::TurnBegan { turn: PACK_ARRIVES } => !(Lesson::Bait | Lesson::Dynamite),
                Event::TurnBegan { .. } => Lesson::Watch | Lesson::End,
                _ => EnumSet::empty(),
            };
        }
        self.read = shown.len();
        let preview = player.selection.plan.preview();
        self.situation = Situation {
            has_picked_able: player.selection.group == Some(ABLE.into()),
            is_aiming: preview.is_some_and(Preview::has_shots),
            is_pack_yet_to_come: view.turn() < PACK_ARRIVES,
            is_panicking: [ABLE, BAKER].into_iter().any(|squad| view.is_panicking(squad)),
            can_act: player.selection.entries.iter().any(|entry| entry.left.is_any()),
            is_over: false,
        };
        let done = match self.lesson {
            Some(Lesson::Pick) => self.situation.has_picked_able,
            Some(Lesson::Intent) => {
                let is_of_able = |id: FigureId| view[id].squad == Some(ABLE);
                let is_safe = |it: &Outlook| !it.at_risk.iter().any(|it| is_of_able(it.0));
                player.selection.plan.ghost().iter().any(|it| is_of_able(it.0))
                    && player.intent.after().is_some_and(is_safe)
            }
            Some(Lesson::Morale) => player.overlays.shown.contains(Overlay::Morale),
            _ => false,
        };
        self.learnt.extend(self.lesson.filter(|_| done));
        self.lesson = (!self.learnt).iter().find(|&lesson| is_possible(lesson, view, player));
    }

    pub fn lines(&self, theme: &Theme, keys: Keys, area: Rect) -> Vec<Line<'static>> {
        let key = |action: ActionRef| format!("`{}`", keys.name(action));
        let [enter, tab, close, watch, bait, dynamite, end, ring, hint, orders, one, two, yes] = [
            Nav::Select.into(),
            Battle::NextTarget.into(),
            Battle::Move.into(),
            Battle::Watch.into(),
            Battle::Meat.into(),
            Battle::Dynamite.into(),
            Battle::End.into(),
            Battle::Morale.into(),
            Battle::Hint.into(),
            Battle::Orders.into(),
            Battle::Squad1.into(),
            Battle::Squad2.into(),
            Reply::Yes.into(),
        ]
        .map(key);
        let [point_blank, medium] = [Band::PointBlank, Band::Medium].map(Band::number);
        let now = &self.situation;
        let (title, words) = match self.lesson {
            _ if now.is_over => {
                ("That is the game", "Play First Contact next, and then the hunts.".to_owned())
            }
            Some(Lesson::Pick) => (
                "Welcome",
                format!(
                    "A giant ant is loose, and you have two squads. You order a whole squad at \
                     once. Press {one}, or click a soldier by the flag marked 1, to pick Able."
                ),
            ),
            Some(lesson @ (Lesson::Move | Lesson::Fire)) if !now.has_picked_able => (
                if lesson == Lesson::Move { "Move" } else { "Fire" },
                format!("This step is for Able. Press {one} to pick it."),
            ),
            Some(Lesson::Move) => (
                "Move",
                format!(
                    "The marked ground is how far Able can go. Point a little way east, with the \
                     arrow keys or the mouse: the ghosts show where each will stand. {enter} or a \
                     click moves."
                ),
            ),
            Some(Lesson::Fire) if now.is_aiming => (
                "Fire",
                format!(
                    "Able is taking aim. The panel shows the total that each rifle needs \
                     on two dice: a number for the range, plus the target's defence value, or DV. \
                     Press {enter} to fire."
                ),
            ),
            Some(Lesson::Fire) => (
                "Fire",
                format!(
                    "A squad moves and fires, in either order. Press {tab} until Able aims at the \
                     ant."
                ),
            ),
            Some(Lesson::Watch) => (
                "Watch",
                format!(
                    "A red arrow shows where a beast will go, and whom it is after. A squad that stands \
                     and watches gets a close shot as it comes in. Press {two}, {watch}, then {enter}."
                ),
            ),
            Some(Lesson::End) => (
                "End the turn",
                format!(
                    "Next the creatures act, then your squads test their nerve, then it is you \
                     again. Press {end} to end the turn."
                ),
            ),
            Some(Lesson::Intent) => (
                "See it coming",
                format!(
                    "The arrows and the panel's losses answer to every order before you give it. \
                     Press {one} and point farther west until Able is not at risk. Do not move yet."
                ),
            ),
            Some(Lesson::PointBlank) => (
                "Point blank",
                format!(
                    "Or kill it first. At arm's length a rifle starts from {point_blank}, not {medium}, and two \
                     such hits kill an ant. Press {one}, {tab} to the ant, {close} to close in, \
                     then {enter} to move and {enter} to fire."
                ),
            ),
            Some(Lesson::Morale) => (
                "Morale",
                format!(
                    "A creature within {RANGE} makes a squad check its nerve. Within {CLOSE_ORDER} of its \
                     leader it stands firm. Strung out, it runs one time in six. Press {ring} \
                     to see that ring, and again to hide it."
                ),
            ),
            Some(Lesson::Bait) => (
                "Bait",
                format!(
                    "A whole pack is too much to shoot, but it would rather have meat. Press {two}, \
                     then {bait} for the bait, and see the arrows turn. {enter} throws it."
                ),
            ),
            Some(Lesson::Dynamite) => (
                "Dynamite",
                format!(
                    "Now you know where they will be. Dynamite goes off after they have moved. \
                     Press {one}, then {dynamite} to aim it at the meat, and {enter}."
                ),
            ),
            None if now.is_panicking => (
                "Panic",
                format!(
                    "A squad that panics runs, and takes no orders until its leader rallies it. That \
                     is easier with no creature near. {}",
                    match now.can_act {
                        true => format!("Fight on with the other, and {end} ends the turn."),
                        false => format!("No squad can act now, so {end} ends the turn."),
                    }
                ),
            ),
            None if now.is_pack_yet_to_come => (
                "Listen",
                format!("There is howling to the east. Press {end}, and {yes} if it asks."),
            ),
            None => (
                "Over to you",
                format!(
                    "Kill them all. {end} ends the turn, {orders} lists all that a squad can do, \
                     and {hint} asks the colonel for a hint."
                ),
            ),
        };
        let step = self
            .lesson
            .filter(|_| !now.is_over)
            .map(|lesson| format!("{}/{} ", lesson as u8 + 1, EnumSet::<Lesson>::all().len()));
        let mut lines = markup(
            &format!("`{}{title}.` {words}", step.unwrap_or_default()),
            theme,
            area.width - 2,
        );
        lines.iter_mut().for_each(|line| line.spans.insert(0, " ".into()));
        if lines.len() + 2 <= area.height.into() {
            lines.insert(0, Line::default());
        }
        lines
    }
}

fn is_an_ant(view: View, id: FigureId) -> bool {
    view.kind(id).point_blank_limit.is_some()
}

/// Whether the player could do now what the lesson asks.
fn is_possible(lesson: Lesson, view: View, player: &PlayerState) -> bool {
    let left = |squad: SquadId| {
        player.selection.entries.get(squad.index()).map(|it| it.left).unwrap_or_default()
    };
    let is_later = view.turn().0 > 1;
    let has_an_ant = view.enemies().any(|(id, _)| is_an_ant(view, id));
    let has_gear_to_use = |squad| {
        let can_use = |gear| view.members(squad).any(|who| view.may_use(who, gear).is_ok());
        view.turn() >= PACK_ARRIVES && view.gear(squad).any(can_use)
    };
    match lesson {
        Lesson::Pick => left(ABLE).is_any(),
        Lesson::End => true,
        Lesson::Move => left(ABLE).moves,
        Lesson::Fire => left(ABLE).fires && has_an_ant,
        Lesson::Watch => {
            let direction = Direction::East;
            view.members(BAKER).any(|who| view.check(Order::Watch { who, direction }).is_ok())
        }
        Lesson::Intent => is_later && left(ABLE).moves && has_an_ant,
        Lesson::Morale => is_later,
        Lesson::Bait => has_gear_to_use(BAKER),
        Lesson::Dynamite => has_gear_to_use(ABLE),
        Lesson::PointBlank => {
            view.enemies().filter(|&(id, _)| is_an_ant(view, id)).any(|(ant, figure)| {
                let closing = Formation::closing(view, Group::Squad(ABLE), ant);
                let closed = closing.places.iter().map(|&(id, at)| view[id].base_at(at));
                let mut stands = view
                    .members(ABLE)
                    .filter(|&id| view[id].is_active())
                    .map(|id| view[id].base())
                    .chain(closed);
                left(ABLE).fires && stands.any(|base| base.touches(figure.base()))
            })
        }
    }
}
