//! A battle against people at other screens: the usual screen, over a row for who is here and the
//! chat.

mod chat;
mod invitations;
mod result;
mod row;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;

use self::invitations::InvitationCard;
pub(super) use self::result::HostedResult;
pub(super) use self::row::PlayersRow;
use super::BattleScreen;
use super::keys::{Aftermath, Battle, Talk};
use super::state::State;
use crate::engine::model::SideId;
use crate::session::{Member, Presence};
use crate::store::folders::Folders;
use crate::tui::widgets::Question;
use crate::tui::{Actions, Context, Frame, Hint, Hosting, Input, KeyTable, SaveScreen, Screen};

/// What the battle's menus ask of the room.
pub(super) enum Request {
    Chat,
    /// Who is here, and for the host, their invitations.
    Players,
    Leave,
}

/// Something has changed in the room.
struct Woken;
enum Leaving {
    Go,
    SaveFirst,
}

pub struct HostedScreen {
    battle: BattleScreen,
    row: PlayersRow,
    /// Only the host's own screen has it.
    server: Option<Box<dyn Hosting>>,
    /// While it is up, it takes the place of the battle.
    card: Option<InvitationCard>,
    /// Whether a [`Woken`] is on its way. Nothing until the room has been asked for them.
    is_woken: Option<Arc<AtomicBool>>,
    /// As things stood at the last look.
    others: Vec<Presence>,
    is_to_play: bool,
}

impl HostedScreen {
    pub fn for_a_guest(member: Member) -> Self {
        let (seat, others, is_to_play) = (member.seat(), member.others(), member.is_to_play());
        let row = PlayersRow::new(member, &seat);
        let battle = BattleScreen { room_row: Some(row.clone()), ..BattleScreen::new(seat) };
        Self { battle, row, server: None, card: None, is_woken: None, others, is_to_play }
    }

    /// It opens on the lines that the guests need.
    pub fn for_the_host(member: Member, server: Box<dyn Hosting>) -> Self {
        let card = Some(InvitationCard::of(&*server));
        Self { server: Some(server), card, ..Self::for_a_guest(member) }
    }

    fn name(&self, side: SideId) -> &str {
        &self.battle.seat.scenario().side(side).name
    }

    /// However much happens while the screen is busy, it is woken once.
    fn listen(&mut self, cx: &mut Context) {
        let (member, is_woken) =
            (self.row.member.clone(), self.is_woken.insert(Arc::default()).clone());
        cx.spawn(move |job| {
            let send = job.messenger();
            member.on_change(move || {
                if !is_woken.swap(true, Ordering::AcqRel) {
                    send(Woken);
                }
            });
            Woken
        });
    }

    fn look_round(&mut self, cx: &mut Context) {
        self.is_woken.iter().for_each(|it| _ = it.swap(false, Ordering::AcqRel));
        let is_to_play = self.row.member.is_to_play();
        if is_to_play && !self.is_to_play && !self.others.is_empty() {
            cx.ring_bell();
        }
        let before = std::mem::replace(&mut self.others, self.row.member.others());
        self.is_to_play = is_to_play;
        let is_full = |others: &[Presence]| others.iter().all(|it| it.is_here);
        if is_full(&self.others) && !is_full(&before) && self.card.is_some() {
            cx.ring_bell();
            self.close_card();
        }
        self.server.iter().filter_map(|server| server.trouble()).for_each(|it| cx.warn(it));
    }

    fn close_card(&mut self) {
        self.card = None;
        self.battle.player.panes.invalidate();
    }

    fn grant(&mut self, request: Request, cx: &mut Context) {
        match request {
            Request::Chat => self.row.open_chat(cx),
            Request::Players if let Some(server) = &self.server => {
                self.card = Some(InvitationCard::of(&**server))
            }
            Request::Players => {
                let line = |it: &Presence| format!("{} {}.", self.name(it.side), it.words());
                cx.open(Question::tell(
                    "The other players",
                    self.others.iter().map(line).join("\n"),
                ));
            }
            Request::Leave => {
                let Some(server) = &self.server else { return cx.close() };
                let question = match server.save() {
                    Ok(()) => {
                        let text = format!("Your guests are sent away.\n{}", server.advice());
                        Question::confirm("Stop hosting?", text, "Stop", Leaving::Go)
                    }
                    Err(fault) => Question::new("Stop hosting?", fault)
                        .choice("Save it to a file first", Leaving::SaveFirst)
                        .choice("Stop all the same", Leaving::Go)
                        .cancel("Cancel"),
                };
                cx.open(question);
            }
        }
    }

    /// Returns whether the input was for the room, and not for the battle.
    fn answer(&mut self, input: &mut Input, cx: &mut Context) -> bool {
        if let Some(request) = input.take() {
            self.grant(request, cx);
        } else if let Some(leaving) = input.take() {
            match leaving {
                Leaving::Go => cx.close(),
                Leaving::SaveFirst => cx.open(SaveScreen::to_send(&self.battle.seat)),
            }
        } else if cx.action(input) == Some(Talk::Chat) && cx.action::<Battle>(input).is_none() {
            self.row.open_chat(cx);
        } else if let Some(card) = &mut self.card
            && !matches!(input, Input::Message(_))
        {
            if card.update(input, cx).is_break() {
                self.close_card();
                self.battle.update(Input::Shown, cx);
            }
        } else if self.is_on_the_field_at_the_end() && cx.action(input) == Some(Aftermath::Again) {
            self.row.member.ask_for_rematch();
        } else {
            return false;
        }
        true
    }

    fn is_on_the_field_at_the_end(&self) -> bool {
        matches!(self.battle.state, State::Over)
    }
}

fn rematch_hint() -> Hint {
    Aftermath::Again.hint().label("Rematch")
}

impl Screen for HostedScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if self.row.member.dismissal().is_some() {
            return cx.close();
        } else if self.is_woken.is_none() {
            self.listen(cx);
        }
        if input.take::<Woken>().is_some() {
            if self.row.member.game() != self.battle.seat.lineage().game() {
                let next = Self {
                    server: self.server.take(),
                    ..Self::for_a_guest(self.row.member.clone())
                };
                let side = next.name(next.battle.seat.view().side());
                cx.notify(format!("The rematch has begun. You play {side}."));
                return cx.replace(next);
            }
            self.look_round(cx);
        }
        if !self.answer(&mut input, cx) {
            cx.is_on_top &= self.card.is_none();
            self.battle.update(input, cx);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.row.draw_under(frame, |frame| match &mut self.card {
            Some(card) => card.draw(frame, &self.battle.seat, &self.others),
            None => self.battle.draw(frame),
        });
    }

    fn key_line(&self) -> Vec<Hint> {
        let rematch = self.is_on_the_field_at_the_end().then(rematch_hint);
        match &self.card {
            Some(card) => card.key_line(),
            None => rematch.into_iter().chain(self.battle.key_line()).collect(),
        }
    }

    fn footer_rows(&self) -> u16 {
        self.battle.footer_rows() + PlayersRow::HEIGHT
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        [self.battle.key_tables(), vec![Talk::TABLE]].concat()
    }

    fn help(&self) -> &'static str {
        self.battle.help()
    }

    fn keeps_canvas(&self) -> bool {
        self.card.is_none()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.battle.next_tick().filter(|_| self.card.is_none())
    }

    fn on_close(&mut self, _: &Folders) -> Result<(), String> {
        let Some(mut server) = self.server.take() else { return Ok(()) };
        server.stop();
        server.save()
    }
}
