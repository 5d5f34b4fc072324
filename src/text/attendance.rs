//! Line mode at a hosted game. In JSON, an answer that passes play on waits until play comes back.
//! A person is told the news as it happens, and can look round and talk meanwhile.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::thread;

use serde_json::{Value, json};

use super::answer::worded;
use super::inbox::{Inbox, Meanwhile};
use super::input::{Typed, first_word, too_long};
use super::{Answer, Rejection, Reply, Style, battle};
use crate::content::clean_line;
use crate::narrate::capitalised;
use crate::session::{Dismissal, Member, Presence, Seat, Waiting};

/// Plays a member's seat until the input ends, they quit, or they are sent away.
///
/// `output` has the opening, the answers and the news. In plain mode `asides` has the chat, who
/// comes and goes, and whom the game is waiting for. It is flushed whenever a line is wanted.
pub fn attend(
    member: &Member,
    style: Style,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
    asides: &mut dyn Write,
) -> io::Result<()> {
    let (mut inbox, this_thread) = (Inbox::of(input)?, thread::current());
    member.on_change(move || this_thread.unpark());
    let mut table = Attendance { member, seat: member.seat(), style, owed: Some(Owed::Opening) };
    let mut reported = Reported::default();
    loop {
        // One whose host has stopped is still told how the battle ended.
        let dismissal = member.dismissal();
        if dismissal.is_none_or(|why| why == Dismissal::Closed)
            && let Some(answer) = table.due()
        {
            table.tell(Ok(answer), output)?;
        }
        if dismissal.is_some() {
            return Ok(());
        }
        if style.is_plain() {
            reported.update(&table, asides)?;
        }
        let line = match table.owed {
            None => inbox.next(),
            Some(_) if !style.is_plain() => None,
            Some(_) => match inbox.meanwhile() {
                None => None,
                Some(Meanwhile::Now(line)) => Some(line),
                Some(Meanwhile::Held) => {
                    writeln!(asides, "That waits for your turn. Type undo to drop it.")?;
                    continue;
                }
                Some(Meanwhile::Dropped) => {
                    writeln!(asides, "Dropped. No order is waiting now.")?;
                    continue;
                }
            },
        };
        match line {
            None => asides.flush().map(|()| thread::park())?,
            Some(Typed::End) => return Ok(()),
            Some(Typed::TooLong) => table.tell(Err(too_long()), output)?,
            Some(Typed::Text(line)) => match table.obey(&clean_line(&line)) {
                ControlFlow::Continue(None) => {}
                ControlFlow::Continue(Some(reply)) => table.tell(reply, output)?,
                ControlFlow::Break(last) => return table.tell(Ok(last), output),
            },
        }
    }
}

/// The room, as a person's asides have left it.
#[derive(Default)]
struct Reported {
    others: Vec<Presence>,
    awaited: Option<String>,
    is_over: bool,
}

impl Reported {
    fn update(&mut self, table: &Attendance, asides: &mut dyn Write) -> io::Result<()> {
        let is_over = table.seat.view().outcome().is_some();
        let now = Self { others: table.member.others(), awaited: table.awaited(), is_over };
        let before = std::mem::replace(self, now);
        for other in self.others.iter().filter(|it| !before.others.contains(it)) {
            writeln!(asides, "{} {}.", table.seat.scenario().side(other.side).name, other.words())?;
        }
        table.member.hear().iter().try_for_each(|remark| writeln!(asides, "{remark}"))?;
        if is_over && !before.is_over {
            writeln!(asides, "Type rematch to play again with the sides changed.")?;
        }
        match &self.awaited {
            now if *now == before.awaited => Ok(()),
            Some(whom) => writeln!(asides, "Waiting for {whom}."),
            None => asides.write_all(b"\x07"),
        }
    }
}

struct Attendance<'m> {
    member: &'m Member,
    seat: Seat,
    style: Style,
    owed: Option<Owed>,
}

/// An answer that is not whole until this player's turn.
enum Owed {
    Opening,
    /// With what there is of it that has not been sent.
    News(Answer),
    Rematch,
}

impl Attendance<'_> {
    /// Plays any phases of the computer's, and gives as much as may be sent of what is owed.
    fn due(&mut self) -> Option<Answer> {
        if let Owed::Rematch = self.owed.as_ref()? {
            if self.member.game() == self.seat.lineage().game() {
                return None;
            }
            (self.seat, self.owed) = (self.member.seat(), Some(Owed::Opening));
        }
        self.seat.catch_up();
        self.seat.play_on();
        let may_speak = self.style.is_plain() || !self.is_waiting();
        let answer = match self.owed.take_if(|_| may_speak)? {
            Owed::News(mut so_far) => {
                let news = battle::play_on(&mut self.seat, self.style, false);
                so_far.say_all(self.seat.take_rewind().then_some("An order was taken back."));
                so_far.then(news)
            }
            Owed::Opening | Owed::Rematch => battle::open(&mut self.seat, self.style),
        };
        self.owed = self.is_waiting().then(|| Owed::News(Answer::default()));
        (self.owed.is_none() || !answer.text.is_empty()).then_some(answer)
    }

    fn is_waiting(&self) -> bool {
        matches!(self.seat.waiting(), Waiting::Other(_) | Waiting::Computer(_))
    }

    fn awaited(&self) -> Option<String> {
        match (&self.owed, self.seat.waiting()) {
            (Some(Owed::Rematch), _) => Some("the others to ask for a rematch".to_owned()),
            (_, Waiting::Other(side) | Waiting::Computer(side)) => {
                Some(self.seat.scenario().side(side).name.clone())
            }
            _ => None,
        }
    }

    /// There is no reply if it is owed.
    fn obey(&mut self, line: &str) -> ControlFlow<Answer, Option<Reply>> {
        let (verb, rest) = first_word(line);
        ControlFlow::Continue(match (verb.as_str(), rest) {
            ("quit" | "quit!" | "exit" | "exit!", "") => {
                return ControlFlow::Break(Answer::saying("You have left the game."));
            }
            ("save" | "save!", _) => Some(Err(Rejection::new(
                "not_allowed",
                "A hosted game is saved by its host, after every order.",
            ))),
            ("say", words) => Some(match self.member.say(words) {
                Ok(()) => Ok(Answer::saying("Said.")),
                Err(why) => Err(Rejection::new("not_said", capitalised(&format!("{why}.")))),
            }),
            ("rematch", "") if self.member.ask_for_rematch() => {
                self.owed = Some(Owed::Rematch);
                None
            }
            ("rematch", "") => Some(Err(Rejection::new("not_now", "The battle is not over."))),
            ("log", detail) if let Some(style) = self.style.with_detail(detail) => {
                self.style = style;
                self.answer("log")
            }
            _ => self.answer(line),
        })
    }

    fn answer(&mut self, line: &str) -> Option<Reply> {
        match battle::answer(&mut self.seat, self.style, line) {
            Ok(so_far) if self.owed.is_none() && self.is_waiting() => {
                self.owed = Some(Owed::News(so_far));
                None
            }
            reply => Some(reply),
        }
    }

    /// In JSON the chat comes with the next answer.
    fn tell(&self, reply: Reply, output: &mut dyn Write) -> io::Result<()> {
        let with_chat = |answer: Answer| {
            let heard = if self.style.is_plain() { Vec::new() } else { self.member.hear() };
            let chat = heard.iter().map(|it| json!({"side": it.side, "text": it.text}));
            answer.with(json!((!heard.is_empty()).then(|| json!({"chat": Value::from_iter(chat)}))))
        };
        output.write_all(worded(self.style, reply.map(with_chat)).as_bytes())?;
        output.flush()
    }
}
