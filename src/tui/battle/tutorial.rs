//! The tutorial's lessons. They follow what the player does, and never stand in the way of it.

use enumset::{EnumSet, EnumSetType};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::PlayerState;
use super::keys::Battle;
use super::overlays::Overlay;
use crate::content;
use crate::engine::model::{Aim, Band, Event, Gait, SideId, Spent, SquadId, same_name};
use crate::engine::rules::morale::{RALLIES_ON, RANGE};
use crate::engine::view::View;
use crate::session::{Command, Formation, Group, Preview, Seat, Setup, Waiting};
use crate::tui::widgets::{Reply, markup};
use crate::tui::{ActionRef, Keys, Nav, Theme};

pub const ID: &str = "tutorial";
/// With these dice, each lesson leads to the next.
pub const SEED: u64 = 1;
const RIFLES: SquadId = SquadId(0);
const RIDERS: SquadId = SquadId(1);

pub(super) fn game() -> Seat {
    let scenario = content::load(ID, SEED).expect("the built-in scenarios are sound");
    Seat::new(Setup::new(ID, scenario, SEED))
}

/// Whether a person plays the army in the tutorial's scenario.
pub(super) fn is_tutorial(seat: &Seat) -> bool {
    same_name(seat.source(), ID)
        && seat.scenario().squads.len() == 2
        && !seat.is_hot_seat()
        && seat.viewer() == SideId(0).into()
}

/// In the order in which they are taught.
#[derive(Debug, EnumSetType)]
enum Lesson {
    Pick,
    Move,
    Fire,
    Board,
    End,
    Reaction,
    Morale,
    PointBlank,
    Drive,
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
    is_aiming_at_an_ant: bool,
    has_able_fired: bool,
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
        let is_ant = |id| view.kind(id).is_ferocious();
        let (_, shown) = seat.recently_shown();
        for event in shown.iter().skip(self.read) {
            self.learnt |= match *event {
                Event::Moved { who, gait: Gait::Chosen, .. } if is_own(who) => {
                    match view.kind(who).is_vehicle() {
                        true => Lesson::Drive.into(),
                        false => Lesson::Pick | Lesson::Move,
                    }
                }
                Event::Attacked { who, target, aim, .. } if is_own(who) && is_ant(target) => {
                    match aim.band {
                        Band::PointBlank => Lesson::Pick | Lesson::Fire | Lesson::PointBlank,
                        _ => Lesson::Pick | Lesson::Fire,
                    }
                }
                Event::Boarded { .. } => Lesson::Board.into(),
                Event::TurnBegan { turn } if turn.0 > 3 => {
                    Lesson::End | Lesson::Reaction | Lesson::Morale | Lesson::Board | Lesson::Drive
                }
                Event::TurnBegan { .. } => Lesson::End.into(),
                _ => EnumSet::empty(),
            };
        }
        self.read = shown.len();
        let looked_at = view.occupant(player.selection.cursor);
        let plan = &player.selection.plan;
        let attacked = plan.target().filter(|_| plan.preview().is_some_and(Preview::has_shots));
        self.situation = Situation {
            has_picked_able: player.selection.group == Some(RIFLES.into()),
            is_aiming_at_an_ant: attacked.is_some_and(is_ant),
            has_able_fired: has_fired(view, RIFLES),
            is_panicking: [RIFLES, RIDERS].into_iter().any(|squad| view.is_panicking(squad)),
            can_act: player.selection.entries.iter().any(|entry| entry.left.is_any()),
            is_over: false,
        };
        let done = match self.lesson {
            Some(Lesson::Pick) => self.situation.has_picked_able,
            Some(Lesson::Reaction) => looked_at.is_some_and(|id| view.kind(id).is_feeder()),
            Some(Lesson::Morale) => player.overlays.shown.contains(Overlay::Morale),
            _ => false,
        };
        self.learnt.extend(self.lesson.filter(|_| done));
        self.lesson = (!self.learnt).iter().find(|&lesson| is_possible(lesson, view, player));
    }

    pub fn lines(&self, theme: &Theme, keys: Keys, area: Rect) -> Vec<Line<'static>> {
        let key = |action: ActionRef| format!("`{}`", keys.name(action));
        let [enter, tab, close, board, end, ring, threats, orders, one, two, yes] = [
            Nav::Select.into(),
            Battle::NextTarget.into(),
            Battle::Move.into(),
            Battle::Board.into(),
            Battle::End.into(),
            Battle::Morale.into(),
            Battle::Threats.into(),
            Battle::Orders.into(),
            Battle::Squad1.into(),
            Battle::Squad2.into(),
            Reply::Yes.into(),
        ]
        .map(key);
        let [point_blank, medium] = [Band::PointBlank, Band::Medium].map(Band::number);
        let penalty = Aim::PENALTY;
        let now = &self.situation;
        let (title, words) = match self.lesson {
            _ if now.is_over => {
                ("That is the game", "Play First Contact next, from the title menu.".to_owned())
            }
            Some(Lesson::Pick) => (
                "Welcome",
                format!(
                    "Giant ants are loose, and you have two squads. You order a whole squad at \
                     once. Press {one}, or click one of the counters marked 1, to pick Able."
                ),
            ),
            Some(Lesson::Fire) if now.has_able_fired => (
                "Fire",
                format!(
                    "Able fired at an animal that was doing no harm, and has no shot left for the \
                     ant. Press {end} to end the turn, and then aim at the ant."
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
            Some(Lesson::Fire) if now.is_aiming_at_an_ant => (
                "Fire",
                format!(
                    "Able is aiming at the ant. The panel shows the total that each rifle needs \
                     on two dice: a number for the range, plus the ant's defence value, or DV. \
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
            Some(Lesson::Board) => (
                "A vehicle",
                format!(
                    "Every die is in the log below. Now for Baker, which has a jeep with a \
                     machine gun. Press {two} to pick it, and {board} to climb in. Getting in \
                     takes the whole turn."
                ),
            ),
            Some(Lesson::End) => (
                "End the turn",
                format!(
                    "Next the creatures act, then your squads test their nerve, then it is you \
                     again. Press {end} to end the turn. If a squad is yet to act it asks first, \
                     and {yes} says yes."
                ),
            ),
            Some(Lesson::Reaction) => (
                "Reactions",
                format!(
                    "Creatures throw dice to decide what to do, and you can see the odds before \
                     you provoke one. Press {tab} until you aim at the glyptodon, and read \"If \
                     attacked\" in the panel. Do not fire."
                ),
            ),
            Some(Lesson::Morale) => (
                "Morale",
                format!(
                    "Soldiers react too. A creature within {RANGE} makes a squad throw a die: it \
                     runs on a 1, or once half is lost, on all but a 6. Press {ring} to see that \
                     ring, and again to hide it."
                ),
            ),
            Some(Lesson::PointBlank) => (
                "Point blank",
                format!(
                    "At arm's length a rifle starts from {point_blank}, not {medium}, and two \
                     such hits kill an ant. If it lives, it bites. Press {one}, {tab} to the ant, \
                     {close} to close in, then {enter} to move and {enter} to fire."
                ),
            ),
            Some(Lesson::Drive) => (
                "Drive",
                format!(
                    "A jeep goes 12\", twice as far as a soldier, but its gun needs {penalty} \
                     more after a move. Press {two}, point somewhere, and press {enter}."
                ),
            ),
            None if now.is_panicking => (
                "Panic",
                format!(
                    "A squad that panics runs, and takes no orders until its leader rallies it on \
                     {RALLIES_ON} or more. {}",
                    match now.can_act {
                        true => format!("Fight on with the other, and {end} ends the turn."),
                        false => format!("No squad can act now, so {end} ends the turn."),
                    }
                ),
            ),
            None => (
                "Over to you",
                format!(
                    "Kill the ants. {threats} shows how far they can reach next turn, {orders} \
                     lists all that a squad can do, and {end} ends the turn."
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

/// Whether the player could do now what the lesson asks.
/// Whether all of the squad have used this turn's attack.
fn has_fired(view: View, squad: SquadId) -> bool {
    let members = Group::Squad(squad).members(view);
    !members.is_empty() && members.iter().all(|&id| view[id].has(Spent::Attacked))
}

fn is_possible(lesson: Lesson, view: View, player: &PlayerState) -> bool {
    let left = |squad: SquadId| {
        player.selection.entries.get(squad.index()).map(|it| it.left).unwrap_or_default()
    };
    let is_later = view.turn().0 > 1;
    match lesson {
        Lesson::Pick => left(RIFLES).is_any(),
        Lesson::End => true,
        Lesson::Move => left(RIFLES).moves,
        Lesson::Fire => left(RIFLES).fires || has_fired(view, RIFLES),
        Lesson::Board => (Command::Board { who: RIDERS.into(), vehicle: None }).check(view).is_ok(),
        Lesson::Reaction => is_later && view.enemies().any(|(id, _)| view.kind(id).is_feeder()),
        Lesson::Morale => is_later,
        Lesson::PointBlank => {
            view.enemies().filter(|&(id, _)| view.kind(id).is_ferocious()).any(|(ant, figure)| {
                let closing = Formation::closing(view, Group::Squad(RIFLES), ant);
                let closed = closing.places.iter().map(|&(id, at)| view[id].base_at(at));
                let mut stands = view
                    .members(RIFLES)
                    .filter(|&id| view[id].is_active())
                    .map(|id| view[id].base())
                    .chain(closed);
                left(RIFLES).fires && stands.any(|base| base.touches(figure.base()))
            })
        }
        Lesson::Drive => {
            view.members(RIDERS).any(|id| view.kind(id).is_vehicle() && view.may_move(id).is_ok())
        }
    }
}
