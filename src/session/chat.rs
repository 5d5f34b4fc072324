//! What the people in a room have said to each other.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::PlaceId;
use crate::content::clean_line;

/// In characters.
pub const LONGEST_REMARK: usize = 200;
const REMARKS_KEPT: usize = 100;
/// One person may say so many things in so long.
const RATE: (usize, Duration) = (10, Duration::from_secs(10));

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{side}: {text}")]
pub struct Remark {
    /// The name of the side that its speaker has now.
    pub side: String,
    pub text: String,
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

pub(super) struct Said {
    pub speaker: PlaceId,
    pub text: String,
    time: Instant,
    /// The speaker, and those who have heard it.
    known_to: Vec<PlaceId>,
}

/// The latest remarks, oldest first.
#[derive(Default)]
pub(super) struct Chat(VecDeque<Said>);

impl Chat {
    pub fn add(&mut self, speaker: PlaceId, text: &str) -> Result<(), BadRemark> {
        let (text, (most, span)) = (clean_line(text), RATE);
        let is_recent = |it: &&Said| it.speaker == speaker && it.time.elapsed() < span;
        match text.chars().count() {
            0 => return Err(BadRemark::Empty),
            length if length > LONGEST_REMARK => return Err(BadRemark::TooLong),
            _ if self.all().filter(is_recent).count() >= most => return Err(BadRemark::TooMany),
            _ => {}
        }
        self.0.push_back(Said { speaker, text, time: Instant::now(), known_to: vec![speaker] });
        if self.0.len() > REMARKS_KEPT {
            self.0.pop_front();
        }
        Ok(())
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Said> {
        self.0.iter()
    }

    pub fn unheard_by(&self, place: PlaceId) -> impl Iterator<Item = &Said> {
        self.all().filter(move |it| !it.known_to.contains(&place))
    }

    pub fn mark_heard_by(&mut self, place: PlaceId) {
        let unheard = self.0.iter_mut().filter(|it| !it.known_to.contains(&place));
        unheard.for_each(|it| it.known_to.push(place));
    }
}
