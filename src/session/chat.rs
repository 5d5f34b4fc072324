//! What the people in a room have said to each other.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::content::clean_line;
use crate::engine::model::SideId;

/// In characters.
pub const LONGEST_REMARK: usize = 200;
const REMARKS_KEPT: usize = 100;
/// One person may say so many things in so long.
const RATE: (usize, Duration) = (10, Duration::from_secs(10));
/// A remark that has been heard stays fresh for this long.
const FRESH_FOR: Duration = Duration::from_secs(20);

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{side}: {text}")]
pub struct Remark {
    /// The name of the side that its speaker has now.
    pub side: String,
    pub text: String,
    /// It is the reader's own.
    pub is_own: bool,
    /// It is worth keeping in view: it has just been said, or the reader has yet to hear it.
    pub is_fresh: bool,
}

/// Why a remark was not passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRemark {
    #[error("there is nothing to say")]
    Empty,
    #[error("a remark is at most {LONGEST_REMARK} characters long")]
    TooLong,
    #[error("that is too much talk at once, so wait a few seconds")]
    TooMany,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Said {
    pub speaker: SideId,
    pub text: String,
    /// The speaker, and those who have heard it.
    known_to: Vec<SideId>,
    /// Nothing, if it was said before the host last stopped.
    #[serde(skip)]
    time: Option<Instant>,
}

impl Said {
    /// As the person who has this side reads it. `names` are the sides'.
    pub fn to(&self, reader: SideId, names: &[String]) -> Remark {
        Remark {
            side: names[self.speaker.index()].clone(),
            text: self.text.clone(),
            is_own: self.speaker == reader,
            is_fresh: !self.known_to.contains(&reader)
                || self.time.is_some_and(|it| it.elapsed() < FRESH_FOR),
        }
    }
}

impl Remark {
    /// `You`, which stays true when a rematch changes the sides, or else the side's name.
    pub fn speaker(&self) -> &str {
        if self.is_own { "You" } else { &self.side }
    }
}

/// The latest remarks, oldest first. People are known by the sides that they have now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Chat(VecDeque<Said>);

impl Chat {
    pub(super) fn add(&mut self, speaker: SideId, text: &str) -> Result<(), BadRemark> {
        let (text, (most, span)) = (clean_line(text), RATE);
        let is_recent =
            |it: &&Said| it.speaker == speaker && it.time.is_some_and(|it| it.elapsed() < span);
        match text.chars().count() {
            0 => return Err(BadRemark::Empty),
            length if length > LONGEST_REMARK => return Err(BadRemark::TooLong),
            _ if self.all().filter(is_recent).count() >= most => return Err(BadRemark::TooMany),
            _ => {}
        }
        let time = Some(Instant::now());
        self.0.push_back(Said { speaker, text, known_to: vec![speaker], time });
        if self.0.len() > REMARKS_KEPT {
            self.0.pop_front();
        }
        Ok(())
    }

    /// What was read from a file, as plain text and without anyone who is not among these people.
    pub(super) fn among(mut self, people: &[SideId]) -> Self {
        self.0.retain(|it| people.contains(&it.speaker));
        self.0.iter_mut().for_each(|it| it.text = clean_line(&it.text));
        self
    }

    pub(super) fn change_sides(&mut self, next: impl Fn(SideId) -> SideId) {
        let sides =
            self.0.iter_mut().flat_map(|it| it.known_to.iter_mut().chain([&mut it.speaker]));
        sides.for_each(|side| *side = next(*side));
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &Said> {
        self.0.iter()
    }

    pub(super) fn unheard_by(&self, side: SideId) -> impl Iterator<Item = &Said> {
        self.all().filter(move |it| !it.known_to.contains(&side))
    }

    pub(super) fn mark_heard_by(&mut self, side: SideId) {
        let unheard = self.0.iter_mut().filter(|it| !it.known_to.contains(&side));
        unheard.for_each(|it| it.known_to.push(side));
    }
}
