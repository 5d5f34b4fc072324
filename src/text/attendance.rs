//! Line mode at a hosted game, where an answer that passes play on waits until play comes back.

use std::io::{self, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use super::console::{Typed, first_word, read_line, style_for, too_long, worded};
use super::{Answer, Rejection, Reply, Style, battle};
use crate::content::clean_line;
use crate::narrate::capitalised;
use crate::session::{Dismissal, Member, Seat, Waiting};

const COMMANDS: [&str; 2] = [
    "say WORDS: Tell the other players.",
    "rematch: Once the battle is over, ask for another with the sides changed.",
];

/// Plays a member's seat until the input ends, they quit, or they are sent away.
///
/// `output` has the opening, and then one answer for each line. In plain mode `asides` has the chat,
/// and says whom the game is waiting for.
pub fn attend(
    member: &Member,
    style: Style,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
    asides: &mut dyn Write,
) -> io::Result<()> {
    let (lines, this_thread) = (read_ahead(input)?, thread::current());
    member.on_change(move || this_thread.unpark());
    let mut table = Attendance { member, seat: member.seat(), style, owed: Some(Owed::Opening) };
    let (mut next, mut awaited) = (None, None);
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
            member.hear().iter().try_for_each(|remark| writeln!(asides, "{remark}"))?;
            let before = std::mem::replace(&mut awaited, table.awaited());
            match &awaited {
                _ if awaited == before => {}
                Some(whom) => writeln!(asides, "Waiting for {whom}.")?,
                None => asides.write_all(b"\x07")?,
            }
        }
        next = next.or_else(|| lines.try_recv().ok());
        match next.take_if(|line| table.takes(line)) {
            None => thread::park(),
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

/// Reads a line or two ahead on another thread, which wakes this one.
fn read_ahead(input: impl Read + Send + 'static) -> io::Result<mpsc::Receiver<Typed>> {
    let ((sender, lines), this_thread) = (mpsc::sync_channel(1), thread::current());
    thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let line = read_line(&mut input).unwrap_or(Typed::End);
            let is_last = matches!(line, Typed::End) | sender.send(line).is_err();
            this_thread.unpark();
            if is_last {
                return;
            }
        }
    })?;
    Ok(lines)
}

struct Attendance<'m> {
    member: &'m Member,
    seat: Seat,
    style: Style,
    owed: Option<Owed>,
}

/// An answer that waits for this player's turn.
enum Owed {
    Opening,
    /// With what there is of it so far.
    News(Answer),
    Rematch,
}

impl Attendance<'_> {
    /// Plays any phases of the computer's, and gives the answer that is owed if its time has come.
    fn due(&mut self) -> Option<Answer> {
        if let Owed::Rematch = self.owed.as_ref()? {
            let seat = self.member.seat();
            if seat.lineage().game() == self.seat.lineage().game() {
                return None;
            }
            (self.seat, self.owed) = (seat, Some(Owed::Opening));
        }
        self.seat.catch_up();
        self.seat.play_on();
        let is_waiting = matches!(self.seat.waiting(), Waiting::Other(_));
        Some(match self.owed.take_if(|_| !is_waiting)? {
            Owed::News(so_far) => so_far.then(battle::play_on(&mut self.seat, self.style, false)),
            Owed::Opening | Owed::Rematch => battle::open(&mut self.seat, self.style),
        })
    }

    fn awaited(&self) -> Option<String> {
        match (&self.owed, self.seat.waiting()) {
            (Some(Owed::Rematch), _) => Some("the others to ask for a rematch".to_owned()),
            (_, Waiting::Other(side)) => Some(self.seat.scenario().side(side).name.clone()),
            _ => None,
        }
    }

    /// Lines wait their turn, but a person can talk meanwhile.
    fn takes(&self, line: &Typed) -> bool {
        let is_talk = matches!(line, Typed::Text(line) if first_word(line.trim()).0 == "say");
        self.owed.is_none() || is_talk && self.style.is_plain()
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
            ("help" | "?" | "h", "") => {
                let more = Answer::lines(COMMANDS).with(json!({"commands": ["say", "rematch"]}));
                self.answer(line).map(|reply| reply.map(|help| help.then(more)))
            }
            ("log", detail) if let Some(style) = style_for(self.style, detail) => {
                self.style = style;
                self.answer("log")
            }
            _ => self.answer(line),
        })
    }

    fn answer(&mut self, line: &str) -> Option<Reply> {
        match (battle::answer(&mut self.seat, self.style, line), self.seat.waiting()) {
            (Ok(so_far), Waiting::Other(_)) => {
                self.owed = Some(Owed::News(so_far));
                None
            }
            (reply, _) => Some(reply),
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
