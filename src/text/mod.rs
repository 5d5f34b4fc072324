//! Line mode: the whole game, one command a line, for screen readers, scripts and bots.
//!
//! [`play`] reads the lines and prints the answers. What a line means is up to [`answer`](answer()).

mod answer;
mod attendance;
mod battle;
mod campaign;
mod console;
mod inbox;
mod input;
mod played;
mod rejection;
mod replay;

pub use answer::{Answer, Reply, Style};
pub use attendance::attend;
pub use console::{LineModeError, is_interactive, play};
pub use played::{answer, open};
pub use rejection::Rejection;
pub use replay::replay;
