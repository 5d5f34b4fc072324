//! Cells, bases, distance, paths and sight. One cell is one inch.

mod area;
mod bits;
mod cell;
mod crowd;
mod direction;
mod field;
mod flood;
mod ground;
mod horizon;
mod map;
mod path;
mod sight;
mod sweep;
mod terrain;
mod walker;

pub use area::Area;
pub use bits::BitGrid;
pub use cell::{Cell, Cost, Inches};
pub use crowd::Crowd;
pub use direction::{Aspect, Direction};
pub use field::{Field, Goal};
pub use ground::{BaseSize, Footing, Ground};
pub use map::{BadMap, Map};
pub use path::Path;
pub use terrain::{Going, Mobility, Terrain};
pub use walker::{Reach, Walker};
