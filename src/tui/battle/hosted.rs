//! A battle against people at other screens: the usual screen, over a row for who is here and the
//! chat.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::BattleScreen;
use super::invitations::InvitationCard;
use super::keys::{Battle, Talk};
use super::orders::sentence;
use crate::engine::model::SideId;
use crate::narrate;
use crate::session::{LONGEST_REMARK, Member, Presence};
use crate::store::folders::Folders;
use crate::tui::widgets::{Prompt, Question, TextField, fit, line_width, spread, width};
use crate::tui::{
    Actions, Context, Frame, Hint, Hosting, Input, KeyTable, SaveScreen, Screen, Theme,
};

/// How much of the chat its dialog shows.
const REMARKS_SHOWN: usize = 5;

/// What the battle's menus ask of the room.
pub(super) enum Request {
    Chat,
    /// Who is here, and for the host, their invitations.
    Players,
    Rematch,
    Leave,
}

/// Something has changed in the room.
struct Woken;
struct Say(String);
enum Leaving {
    Go,
    SaveFirst,
}

pub struct HostedScreen {
    battle: BattleScreen,
    member: Member,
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
        let (battle, others) = (BattleScreen::new(member.seat()), member.others());
        let is_to_play = member.is_to_play();
        Self { battle, member, server: None, card: None, is_woken: None, others, is_to_play }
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
            (self.member.clone(), self.is_woken.insert(Arc::default()).clone());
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
        let is_to_play = self.member.is_to_play();
        if is_to_play && !self.is_to_play && !self.others.is_empty() {
            cx.ring_bell();
        }
        let before = std::mem::replace(&mut self.others, self.member.others());
        self.is_to_play = is_to_play;
        let is_full = |others: &[Presence]| others.iter().all(|it| it.is_here);
        if is_full(&self.others) && !is_full(&before) && self.card.is_some() {
            cx.ring_bell();
            self.close_card();
        }
        for (was, now) in before.iter().zip(&self.others) {
            if now.wants_rematch && !was.wants_rematch {
                cx.notify(format!("{} asks for a rematch.", self.name(now.side)));
            }
        }
        // A notice, or another screen, may be hiding the row.
        if let Some(remark) = self.member.hear().last() {
            cx.notify(remark.to_string());
        }
        self.server.iter().filter_map(|server| server.trouble()).for_each(|it| cx.warn(it));
    }

    fn close_card(&mut self) {
        self.card = None;
        self.battle.player.panes.invalidate();
    }

    fn grant(&mut self, request: Request, cx: &mut Context) {
        match request {
            Request::Chat => {
                let said = self.member.chat(REMARKS_SHOWN).into_iter().map(|it| it.to_string());
                let said = said.reduce(|all, next| all + "\n" + &next);
                let text = said.unwrap_or_else(|| "Everyone in the game will read it.".into());
                let field = TextField::new("", LONGEST_REMARK);
                cx.open(Prompt::new("Chat", text, field, |typed| Ok(Say(typed.to_owned()))));
            }
            Request::Players if let Some(server) = &self.server => {
                self.card = Some(InvitationCard::of(&**server))
            }
            Request::Players => {
                let state = |it: &Presence| if it.is_here { "here" } else { "away" };
                let line = |it: &Presence| format!("{} is {}.", self.name(it.side), state(it));
                let others: Vec<_> = self.others.iter().map(line).collect();
                cx.open(Question::tell("The other players", others.join("\n")));
            }
            Request::Rematch if self.member.ask_for_rematch() => {
                let undecided = self.member.others().into_iter().filter(|it| !it.wants_rematch);
                let names = narrate::listed(undecided.map(|it| self.name(it.side)));
                cx.notify(format!("You have asked for a rematch. It waits for {names}."));
            }
            Request::Rematch => {}
            Request::Leave => {
                let Some(server) = &self.server else { return cx.close() };
                let question = match server.save() {
                    Ok(()) => {
                        let text = "Your guests are sent away, and the game is saved.\n\
                                    To go on with the same invitations, run: monster-hunt host";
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
        } else if let Some(Say(text)) = input.take() {
            let said = if text.is_empty() { Ok(()) } else { self.member.say(&text) };
            said.unwrap_or_else(|why| cx.warn(sentence(why)));
        } else if let Some(leaving) = input.take() {
            match leaving {
                Leaving::Go => cx.close(),
                Leaving::SaveFirst => cx.open(SaveScreen::to_send(&self.battle.seat)),
            }
        } else if let Some(card) = &mut self.card
            && !matches!(input, Input::Message(_))
        {
            if card.update(input, cx).is_break() {
                self.close_card();
                self.battle.update(Input::Shown, cx);
            }
        } else if cx.action(input) == Some(Talk::Chat) && cx.action::<Battle>(input).is_none() {
            self.grant(Request::Chat, cx);
        } else {
            return false;
        }
        true
    }

    /// `Army  Monsters: good luck        Monsters is here  C Chat`
    fn draw_row(&self, frame: &mut Frame, row: Rect) {
        let theme = frame.theme;
        let own = self.name(self.battle.seat.view().side());
        let own = Span::styled(format!(" You: {} ", fit(own, width(own).min(12))), theme.badge);
        let key = Line::from(vec![
            Span::styled(format!("  {}", frame.keys.name(Talk::Chat)), theme.accent.bold()),
            " Chat ".into(),
        ]);
        let key_width = line_width(&key);
        let right = Line::from_iter([self.presence(theme)].into_iter().chain(key));
        let room = row.width.saturating_sub(line_width(&right) + width(&own.content) + 3);
        let said = self.member.chat(1).pop().map(|it| it.to_string()).unwrap_or_default();
        let left = Line::from(vec![own, format!(" {}", fit(&said, room)).into()]);
        frame.fill(row, theme.text.on(theme.selection));
        frame.line(row, spread(left, right, row.width));
        let key = Rect { x: row.right() - key_width, width: key_width, ..row };
        frame.hotspot(key, Talk::Chat);
    }

    fn presence(&self, theme: &Theme) -> Span<'static> {
        let is = |it: &Presence, state| {
            let name = self.name(it.side);
            format!("{} {state}", fit(name, width(name).min(12)))
        };
        let away: Vec<_> = self.others.iter().filter(|it| !it.is_here).collect();
        match (&away[..], &self.others[..]) {
            ([one], _) => Span::styled(is(one, "is away"), theme.bad),
            ([_, ..], _) => Span::styled(format!("{} are away", away.len()), theme.bad),
            _ if let Some(one) = self.others.iter().find(|it| it.wants_rematch) => {
                Span::styled(is(one, "wants a rematch"), theme.accent)
            }
            (_, []) => Span::default(),
            (_, [one]) => Span::styled(is(one, "is here"), theme.good),
            _ => Span::styled("All are here", theme.good),
        }
    }
}

impl Screen for HostedScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if self.member.dismissal().is_some() {
            return cx.close();
        } else if self.is_woken.is_none() {
            self.listen(cx);
        }
        if input.take::<Woken>().is_some() {
            if self.member.game() != self.battle.seat.lineage().game() {
                let next =
                    Self { server: self.server.take(), ..Self::for_a_guest(self.member.clone()) };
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
        if let Some(card) = &mut self.card {
            return card.draw(frame, self.battle.seat.scenario(), &self.others);
        }
        let whole = frame.area;
        frame.area.height -= 1;
        self.battle.draw(frame);
        frame.area = whole;
        self.draw_row(frame, Rect { y: whole.bottom() - 1, height: 1, ..whole });
    }

    fn key_line(&self) -> Vec<Hint> {
        self.card.as_ref().map_or_else(|| self.battle.key_line(), InvitationCard::key_line)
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
