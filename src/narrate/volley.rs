//! What a squad's volley came to, for a log that has room for only its last few shots.

use super::grammar::possessive;
use super::voice::Voice;
use super::{Line, Span, counted, say};
use crate::engine::model::{Event, FigureId, Hp, SquadId, Status};

/// Fewer shots than this need no total.
const FEWEST_SHOTS: usize = 3;

/// The shots of one squad at one target, counted as they come.
pub(super) struct VolleyTotal {
    squad: SquadId,
    target: FigureId,
    shots: usize,
    hits: usize,
    lost: Hp,
}

impl VolleyTotal {
    /// An empty one, if the event is a soldier's shot.
    pub fn begun_by(voice: Voice, event: Event) -> Option<Self> {
        let Event::Attacked { who, target, .. } = event else { return None };
        let squad = voice.scene.piece(who)?.squad?;
        Some(Self { squad, target, shots: 0, hits: 0, lost: Hp(0) })
    }

    /// Counts the event, and returns whether it was part of this volley.
    pub fn count(&mut self, voice: Voice, event: Event) -> bool {
        let is_alike = |it: Self| (it.squad, it.target) == (self.squad, self.target);
        match event {
            Event::Attacked { hit, .. } if Self::begun_by(voice, event).is_some_and(is_alike) => {
                self.shots += 1;
                self.hits += usize::from(hit);
            }
            Event::Damaged { who, lost, .. } if who == self.target => {
                self.lost.0 = self.lost.0.saturating_add(lost.0);
            }
            Event::Woke { who } if who == self.target => {}
            _ => return false,
        }
        true
    }

    /// `Able's volley: 2 hits in 7 shots, for 9.` A kill is left to speak for itself.
    pub fn line(&self, voice: Voice) -> Option<Line> {
        let target = voice.scene.piece(self.target)?;
        if self.shots < FEWEST_SHOTS || target.status != Status::Active {
            return None;
        }
        let result = match (self.hits, target.body) {
            (0, _) => say![format!("all {} shots miss.", self.shots)],
            (hits, body) => say![
                format!("{} in {} shots", counted(hits, "hit"), self.shots),
                body.map(|_| say![", for ", Span::number(self.lost)]),
                ".",
                body.map(|body| say![" ", voice.title(target), format!(" has {} left.", body.hp)]),
            ],
        };
        let squad = voice.squad(self.squad);
        Some(say![squad.clone(), possessive(&squad.text), " volley: ", result])
    }
}
