//! The lines that a player at a hosted game has sent, and the order in which they are answered.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::battle::is_an_order;
use super::input::{Typed, first_word, read_line};

/// Past this, no more is read until it is the player's turn.
const MOST_HELD: usize = 100;

pub(super) struct Inbox {
    /// Each with whether it came in one piece with the line before, as a script's lines do.
    arriving: Receiver<(Typed, bool)>,
    /// The lines that wait for the player's turn.
    held: VecDeque<Typed>,
}

/// What a person who is waiting has asked for.
pub(super) enum Meanwhile {
    Now(Typed),
    /// An order, which waits for their turn.
    Held,
    /// `undo`, which has dropped the lines that waited.
    Dropped,
}

impl Inbox {
    /// Reads on another thread, which unparks this one for each line.
    pub fn of(input: impl Read + Send + 'static) -> io::Result<Self> {
        let ((sender, arriving), this_thread) = (mpsc::sync_channel(1), thread::current());
        thread::Builder::new().spawn(move || {
            let mut input = BufReader::new(input);
            loop {
                let follows = !input.buffer().is_empty();
                let line = read_line(&mut input).unwrap_or(Typed::End);
                let is_last = matches!(line, Typed::End) | sender.send((line, follows)).is_err();
                this_thread.unpark();
                if is_last {
                    return;
                }
            }
        })?;
        Ok(Self { arriving, held: VecDeque::new() })
    }

    /// The oldest line, for a player who is not waiting.
    pub fn next(&mut self) -> Option<Typed> {
        self.held.pop_front().or_else(|| Some(self.arriving.try_recv().ok()?.0))
    }

    /// Only orders wait, and whatever a script has put after one.
    pub fn meanwhile(&mut self) -> Option<Meanwhile> {
        while self.held.len() < MOST_HELD {
            let (line, follows) = self.arriving.try_recv().ok()?;
            let word = match &line {
                Typed::Text(text) => first_word(text).0,
                Typed::TooLong | Typed::End => String::new(),
            };
            let is_behind = !self.held.is_empty();
            if is_behind && (follows || matches!(line, Typed::End)) {
                self.held.push_back(line);
            } else if is_behind && word == "undo" {
                self.held.clear();
                return Some(Meanwhile::Dropped);
            } else if is_an_order(&word) && word != "undo" {
                self.held.push_back(line);
                return Some(Meanwhile::Held);
            } else {
                return Some(Meanwhile::Now(line));
            }
        }
        None
    }
}
