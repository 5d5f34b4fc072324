//! Real dice, for a battle or a campaign.
//!
//! A step is played on a clone with the faces typed so far. If they run out, the clone is thrown
//! away, the player is asked for the throw that was wanted, and the step is played again.

use std::cell::Cell;

use crate::engine::dice::{Audience, Dice, Face, Pool, Roll, Throw};

/// Dice that give the typed faces for every throw that the player can see.
pub struct Asking<'a> {
    typed: &'a [Face],
    player: Audience,
    unseen: &'a mut dyn Dice,
    wanted: &'a Cell<Option<Throw>>,
}

impl<'a> Asking<'a> {
    /// `wanted` is set to the first throw for which there are no faces. Nothing that happens after
    /// that is to be kept or shown.
    pub fn new(
        typed: &'a [Face],
        player: Audience,
        unseen: &'a mut dyn Dice,
        wanted: &'a Cell<Option<Throw>>,
    ) -> Self {
        Self { typed, player, unseen, wanted }
    }
}

impl Dice for Asking<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        if throw.audience.meets(self.player) && self.wanted.get().is_none() {
            if let Some(faces) = self.typed.split_off(..usize::from(throw.pool.count())) {
                let mut faces = faces.iter().map(|&it| it.clamp(Face(1), Face(throw.pool.sides())));
                return Roll::of(throw.pool, || faces.next().unwrap_or(Face(1)));
            }
            self.wanted.set(Some(throw));
        }
        self.unseen.throw(throw)
    }
}

/// What is wrong with the faces that were typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadFaces {
    #[error("no throw is wanted now")]
    Unasked,
    #[error("type one number for each die of {0}")]
    Count(Pool),
    #[error("each die of {0} shows a number from 1 to {sides}", sides = .0.sides())]
    Face(Pool),
}

/// Reads `3 5`, `3,5` or, for dice of up to nine sides, `35`.
///
/// ```
/// # use monster_hunt::{engine::dice::{Face, Pool}, session::read_faces};
/// assert_eq!(read_faces(Pool::d6(2), "35"), Ok(vec![Face(3), Face(5)]));
/// assert!(read_faces(Pool::d6(2), "3 7").is_err());
/// ```
pub fn read_faces(pool: Pool, text: &str) -> Result<Vec<Face>, BadFaces> {
    let words = text.split([' ', '\t', ',', '+']).filter(|word| !word.is_empty());
    let numbers: Vec<_> = match pool.sides() {
        ..10 => words.flat_map(|word| word.split_inclusive(|_| true)).collect(),
        _ => words.collect(),
    };
    let faces: Vec<_> = numbers.iter().map(|number| Face(number.parse().unwrap_or(0))).collect();
    check_faces(pool, &faces).map(|()| faces)
}

/// Whether the dice could have fallen so.
pub fn check_faces(pool: Pool, faces: &[Face]) -> Result<(), BadFaces> {
    if faces.iter().any(|face| !(1..=pool.sides()).contains(&face.0)) {
        Err(BadFaces::Face(pool))
    } else if faces.len() != usize::from(pool.count()) {
        Err(BadFaces::Count(pool))
    } else {
        Ok(())
    }
}
