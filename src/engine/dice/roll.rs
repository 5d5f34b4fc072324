use std::fmt;

use serde::{Deserialize, Serialize};

use super::Pool;

/// What one die shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Face(pub u8);

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The faces of one throw, in the order thrown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Face>", into = "Vec<Face>")]
pub struct Roll {
    faces: [Face; Pool::MOST_DICE as usize],
    count: u8,
}

impl Roll {
    /// Takes each die of `pool` from `face`.
    pub fn of(pool: Pool, mut face: impl FnMut() -> Face) -> Self {
        let mut roll = Self { count: pool.count(), ..Self::default() };
        roll.faces[..usize::from(pool.count())].fill_with(&mut face);
        roll
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces[..usize::from(self.count)]
    }

    pub fn total(&self) -> u16 {
        self.faces.iter().map(|face| u16::from(face.0)).sum()
    }

    pub fn reaches(&self, needed: u8) -> bool {
        self.total() >= u16::from(needed)
    }

    /// How many dice show `face` or less.
    pub fn passes(&self, face: u8) -> u8 {
        self.faces().iter().map(|shown| u8::from(shown.0 <= face)).sum()
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.faces().iter().map(|face| face.0)).finish()
    }
}

impl TryFrom<Vec<Face>> for Roll {
    type Error = &'static str;

    fn try_from(faces: Vec<Face>) -> Result<Self, Self::Error> {
        let mut roll = Self::default();
        roll.faces
            .get_mut(..faces.len())
            .ok_or("too many dice in one throw")?
            .copy_from_slice(&faces);
        roll.count = faces.len() as u8;
        Ok(roll)
    }
}

impl From<Roll> for Vec<Face> {
    fn from(roll: Roll) -> Self {
        roll.faces().to_vec()
    }
}
