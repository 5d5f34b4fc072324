//! What can be done just now, on the key line and in the menus.

use std::borrow::Cow;

use super::hosted::Request;
use super::keys::{Battle, Curtain};
use super::map::Zoom;
use super::overlays::Overlay;
use super::plan::{Plan, Tool};
use super::state::State;
use super::{BattleScreen, ReplayScreen, tricks};
use crate::engine::model::{Order, Phase, Verb};
use crate::narrate;
use crate::rulebook::Book;
use crate::session::{Command, Group, Trick, Waiting, Weapons};
use crate::tui::menus::SetupScreen;
use crate::tui::widgets::{Question, fit};
use crate::tui::{
    ActionRef, Actions, CampaignScreen, Context, Hint, Nav, Rulebook, SettingsScreen,
};

/// A key that works now, and what it would do.
pub(super) type Offer = (Battle, Cow<'static, str>);

/// The answer to a menu or a question.
pub(super) enum Choice {
    Enter,
    Key(Battle),
    Give(Vec<Command>),
    Rules,
    Settings,
    Replay,
    Concede,
    /// After being asked whether to concede.
    GiveUp,
    Again(u64),
    /// From the tutorial's result.
    FirstBattle,
    /// From the result of the hunt before this one.
    Hunt(String),
    /// From the result: back to the campaign, or else to the menus.
    GoOn,
    Leave,
}

fn usual(key: Battle) -> Offer {
    (key, ActionRef::from(key).spec().label.into())
}

impl BattleScreen {
    /// The orders that apply to the selection as things stand.
    fn special_orders(&self) -> Vec<Offer> {
        let (view, selection) = (self.seat.view(), &self.player.selection);
        let Some(who) = selection.group else { return Vec::new() };
        let can = |command: Command| command.check(view).is_ok();
        let choices = selection.weapon_choices(view);
        let weapon = match (choices.contains(&Weapons::WithOneShots), selection.weapons) {
            (true, Weapons::Usual) => "Add LAWs",
            (true, Weapons::WithOneShots) => "Hold LAWs",
            _ => "Weapon",
        };
        let is_aiming = selection.plan.target().is_some();
        let specials = Battle::SPECIALS.map(|(key, special)| {
            let mut targets = selection.targets.iter().take(4);
            let applies = selection.tool != Tool::Special(special)
                && special.is_ready(view, &selection.members)
                && (!Tool::Special(special).picks_figures()
                    || targets.any(|&target| can(special.against(view, who, target))));
            (applies, usual(key))
        });
        let is_wild = matches!(view.phase(), Phase::Creatures(_));
        let offers = [
            (
                (selection.tool == Tool::Usual && is_aiming
                    || selection.tool == Tool::Trick(Trick::Verb(Verb::Watch)))
                    && selection.plan.preview().is_some()
                    && choices.len() > 1,
                (Battle::Weapon, weapon.into()),
            ),
            (
                is_aiming && !is_wild && can(Command::Move { who, to: selection.cursor }),
                (Battle::Move, "Close in".into()),
            ),
        ];
        let climbs = [
            (selection.boarding(view).is_some_and(can), usual(Battle::Board)),
            (can(Command::Leave { who }), usual(Battle::Leave)),
        ];
        let tricks = tricks::offers(view, who).into_iter().map(|it| {
            (it.is_ready && selection.tool != Tool::Trick(it.trick), (it.key, it.label.into()))
        });
        let offers = tricks.chain(offers).chain(specials).chain(climbs);
        offers.filter(|(applies, _)| *applies).map(|(_, offer)| offer).collect()
    }

    pub(super) fn note_offers(&mut self) {
        let key = (self.seat.revision(), self.player.selection.version);
        if self.player.offers.0 != key {
            self.player.offers = (key, self.special_orders());
        }
    }

    pub(super) fn enter_label(&self) -> Option<String> {
        let (selection, phase) = (&self.player.selection, self.seat.view().phase());
        Some(narrate::capitalised(match (&selection.plan, selection.tool, phase) {
            (Plan::Refused(..), ..) => return None,
            (Plan::Pick(Group::Figure(_)), ..) => "this one",
            (Plan::Look | Plan::Pick(_), ..) => "pick",
            (_, Tool::Special(special), _) => special.words().2,
            (_, Tool::Trick(trick), _) => {
                return Some(trick.label(self.seat.view(), selection.group?));
            }
            (.., Phase::Deployment(_)) => "place",
            (plan, ..) if plan.target().is_none() => "move",
            (.., Phase::Creatures(_)) => "attack",
            (.., Phase::Squads(_)) => "fire",
        }))
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let (enter, back) =
            (|label| Nav::Select.hint().label(label), |label| Nav::Back.hint().label(label));
        let looking = [Battle::Log.hint(), Battle::Threats.hint(), Battle::Menu.hint()];
        // The key line has no letters while faces are being typed.
        let key = if self.throw().is_some() { Battle::LastTarget } else { Battle::Undo };
        let correct = self.can_correct().then(|| key.hint().label("Correct throw"));
        let first = match (&self.state, &self.player.popup) {
            (State::Curtain(_), _) => {
                let save = Battle::Save.hint().label("Save to send");
                return vec![Curtain::Lift.hint(), save, Battle::Menu.hint().label("Leave")];
            }
            (_, Some(popup)) => return popup.hints(),
            _ if self.player.playback.card.is_up() && !self.player.playback.is_playing() => {
                vec![self.player.playback.card.hint()]
            }
            (State::Throwing(..), _) => {
                let for_me = Battle::NextTarget.hint().label("Throw for me");
                return [enter("Throw"), for_me]
                    .into_iter()
                    .chain(correct)
                    .chain([back("Menu")])
                    .collect();
            }
            _ if self.is_watching() => {
                let pause = if self.state.is_paused() { "Play" } else { "Pause" };
                let take_back = self.player.playback.side().map(|_| back("Take command"));
                let keys = [Battle::NextSquad.hint().label(pause), enter("Skip")];
                keys.into_iter().chain(take_back).collect()
            }
            (State::Interlude, _) => vec![enter("Skip")],
            (State::Over, _) => vec![enter("Result")],
            (State::HandingOver, _) => vec![enter("Hand over")],
            (State::Commanding, _) => {
                return correct.into_iter().chain(self.commanding_hints()).collect();
            }
            (State::Thinking(_) | State::Behind | State::Watching(_), _) => Vec::new(),
        };
        first.into_iter().chain(correct).chain(looking).collect()
    }

    fn commanding_hints(&self) -> Vec<Hint> {
        let (selection, phase) = (&self.player.selection, self.seat.view().phase());
        let is_wild = matches!(phase, Phase::Creatures(_));
        let last = Battle::SQUADS[selection.entries.len().clamp(1, Battle::SQUADS.len()) - 1];
        let end = if matches!(phase, Phase::Deployment(_)) { "Begin" } else { "End turn" };
        let held = match selection.tool {
            _ if self.player.overlays.ruler.is_some() => Some("Drop ruler"),
            Tool::Special(_) | Tool::Trick(_) => Some("Cancel"),
            Tool::Usual | Tool::Move => None,
        };
        let aims = match selection.tool {
            Tool::Trick(trick) if trick.is_aimed() => "Next place",
            Tool::Trick(_) => "Who",
            _ => "Target",
        };
        let (tricks, special): (Vec<_>, Vec<_>) =
            self.player.offers.1.iter().partition(|(key, _)| Battle::TRICKS.contains(key));
        let hint = |(key, label): &Offer| key.hint().label(label.clone());
        // Where not all fit, the tricks are worth more than the key for the next squad.
        let (next, has_tricks) = (Battle::NextSquad.hint().label("Next"), !tricks.is_empty());
        let first = [
            self.enter_label().map(|label| Nav::Select.hint().label(label)),
            held.map(|label| Nav::Back.hint().label(label)),
            Some(Battle::NextTarget.hint().label(aims)),
            (!has_tricks).then(|| next.clone()),
            Some(Battle::End.hint().label(end)),
        ];
        let first = first.into_iter().flatten().chain(tricks.into_iter().map(hint));
        let second = [
            has_tricks.then_some(next),
            is_wild.then(|| Battle::Instinct.hint()),
            Some(Battle::Orders.hint()),
            self.can_pick_everyone().then(|| Battle::Everyone.hint()),
        ];
        let second = second.into_iter().flatten().chain(special.into_iter().map(hint));
        let rest = [
            self.seat.can_undo().is_ok().then(|| Battle::Undo.hint()),
            self.seat.can_redo().is_ok().then(|| Battle::Redo.hint()),
            Some(Battle::Squad1.hint().through(last).label(if is_wild {
                "Creature"
            } else {
                "Squad"
            })),
            Some(Battle::Intent.hint()),
            Some(Battle::Threats.hint()),
            Some(Battle::Menu.hint()),
            Some(self.other_zoom().hint()),
        ];
        first.chain(second).chain(rest.into_iter().flatten()).collect()
    }

    /// The key for the view that is not on the screen.
    const fn other_zoom(&self) -> Battle {
        match self.player.playback.viewport.zoom() {
            Zoom::Far => Battle::ZoomIn,
            Zoom::Close => Battle::ZoomOut,
        }
    }

    /// Everything that the keys can do here, for the mouse and for those who do not know the keys.
    pub(super) fn open_orders(&mut self, cx: &mut Context) {
        let (view, selection) = (self.seat.view(), &self.player.selection);
        let (mut menu, mut offers) = (Question::new("Orders", ""), Vec::new());
        let row = |key: String, label: &str| format!("{} {label}", fit(&key, 6));
        if self.is_commanding() {
            if let Some(label) =
                self.enter_label().filter(|_| !matches!(selection.plan, Plan::Look))
            {
                menu = menu.choice(row(cx.keys.name(Nav::Select), &label), Choice::Enter);
            }
            let is_wild = matches!(view.phase(), Phase::Creatures(_));
            let can = |command: fn(Group) -> Command| {
                selection.group.is_some_and(|who| command(who).check(view).is_ok())
            };
            offers = self.special_orders();
            let more = [
                (selection.group.is_some(), (Battle::Single, "Order one figure alone".into())),
                (self.can_pick_everyone(), (Battle::Everyone, "Order all together".into())),
                (is_wild && selection.group.is_some(), (Battle::Face, "Face this way".into())),
                (can(|who| Command::Withdraw { who }), usual(Battle::Withdraw)),
                (selection.group.is_some(), (Battle::Hint, "Ask for a hint".into())),
                (
                    can(Command::AutoGroup),
                    (Battle::AutoSquad, "Let the sergeant play these".into()),
                ),
                (true, (Battle::AutoTurn, "Let the sergeant play on".into())),
                (is_wild, (Battle::Instinct, "Leave the rest to instinct".into())),
                (self.seat.can_undo().is_ok(), usual(Battle::Undo)),
                (self.seat.can_redo().is_ok(), usual(Battle::Redo)),
                (true, usual(Battle::End)),
            ];
            offers.extend(more.into_iter().filter(|(applies, _)| *applies).map(|(_, offer)| offer));
        }
        let toggle = |overlay, key, name: &str| {
            let verb = if self.player.overlays.shown.contains(overlay) { "Hide" } else { "Show" };
            (key, format!("{verb} {name}").into())
        };
        let paths = if self.player.intent.hides_arrows { "Show" } else { "Hide" };
        offers.extend([
            (Battle::Intent, format!("{paths} enemies' likely paths").into()),
            toggle(Overlay::Threats, Battle::Threats, "what enemies can reach"),
            toggle(Overlay::Sight, Battle::Sight, "sight from the cursor"),
            toggle(Overlay::Morale, Battle::Morale, "the morale ring"),
        ]);
        let zoom = self.other_zoom();
        offers.extend(
            [Battle::Ruler, Battle::Details, Battle::Overview, zoom, Battle::Menu].map(usual),
        );
        for (key, label) in offers {
            menu = menu.choice(row(cx.keys.name(key), &label), Choice::Key(key)).on_key(key);
        }
        cx.open(menu);
    }

    pub(super) fn open_menu(&mut self, cx: &mut Context) {
        let title = format!("{}{}", self.seat.scenario().name, self.seat.seed_after(", seed "));
        let note = match self.seat.is_hosted() {
            true => "The host saves after every order. That save holds both sides' secrets.",
            false => "",
        };
        let mut menu = Question::new(title, note).cancel("Back to the battle");
        menu = match self.seat.is_hosted() {
            true => menu.choice("Chat", Request::Chat).choice("The players", Request::Players),
            false if self.seat.is_ironman() => menu,
            false => menu.choice("Save", Choice::Key(Battle::Save)),
        };
        menu = menu
            .choice("Briefing", Choice::Key(Battle::Briefing))
            .choice("The whole log", Choice::Key(Battle::Log))
            .choice("Replay", Choice::Replay)
            .choice("Rulebook", Choice::Rules)
            .choice("Settings", Choice::Settings);
        if self.is_commanding() || self.waits_for_another() {
            menu = menu.choice(self.way_to_concede().0, Choice::Concede);
        }
        if self.seat.is_hosted() {
            return cx.open(menu.choice("Leave", Request::Leave));
        }
        let leave = if cx.autosaves { "Save and leave" } else { "Leave without saving" };
        cx.open(menu.choice(leave, Choice::Leave));
    }

    fn waits_for_another(&self) -> bool {
        self.seat.is_hosted() && matches!(self.seat.waiting(), Waiting::Other(_))
    }

    /// What conceding is called, and what comes of it. In a stalk it is no defeat.
    fn way_to_concede(&self) -> (&str, &str) {
        let (scenario, side) = (self.seat.scenario(), self.seat.view().side());
        match &scenario.side(side).stakes {
            Some(stakes) => (&stakes.way_out.0, &stakes.way_out.1),
            None if scenario.prey.is_some() && side.index() == 0 => {
                ("Call off the hunt", "You keep your kills, unless a beast is charging.")
            }
            None => ("Concede", "Your side gives up the battle."),
        }
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) {
        match choice {
            Choice::Enter => self.enter(cx),
            Choice::Key(key) => self.press(key, cx),
            Choice::Give(commands) => commands.into_iter().for_each(|it| self.give(it, cx)),
            Choice::Rules => {
                let (playback, at) = (&self.player.playback, self.player.selection.cursor);
                let kind =
                    playback.scene.occupant(at).map(|piece| playback.scenario.kind(piece.kind));
                let book = Rulebook::of(Book::of(&playback.scenario));
                cx.open(match kind.filter(|kind| kind.is_creature()) {
                    Some(creature) => book.turned_to(&creature.name),
                    None => book,
                });
            }
            Choice::Settings => cx.open(SettingsScreen::new()),
            Choice::Replay => cx.open(ReplayScreen::new(self.seat.clone())),
            Choice::Concede => {
                let (label, upshot) = self.way_to_concede();
                cx.open(Question::confirm(format!("{label}?"), upshot, label, Choice::GiveUp));
            }
            Choice::GiveUp if self.seat.is_hosted() => _ = self.seat.submit(Order::Concede),
            Choice::GiveUp => self.give(Order::Concede.into(), cx),
            Choice::Again(seed) => cx.replace(Self::new(self.seat.again(seed))),
            Choice::FirstBattle => match SetupScreen::first_battle() {
                Ok(setup) => cx.replace(setup),
                Err(faults) => cx.warn(faults.to_string()),
            },
            Choice::Hunt(id) => match crate::content::open(&id) {
                Ok(checked) => cx.replace(Self::hunt(&id, &checked)),
                Err(faults) => cx.warn(faults.to_string()),
            },
            Choice::GoOn => match self.seat.back_to_campaign() {
                Some(campaign) => cx.replace(CampaignScreen::after_a_battle(campaign)),
                None => cx.close(),
            },
            Choice::Leave => cx.close(),
        }
    }
}
