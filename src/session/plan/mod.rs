//! What a player can order, and what would come of it. It needs only a `View`, never the game.

mod command;
mod formation;
mod group;
mod outlook;
mod preview;
mod targets;
mod trick;
mod volley;
mod words;

pub use command::{Aimed, Command, Refused, Special};
pub use formation::Formation;
pub use group::Group;
pub use preview::{AttackPreview, Planner, Preview, Risk, ShellPreview};
pub use targets::{
    Readiness, enemy_beside, first_in_reach, friends_in_blast, is_best_left_alone, is_quarry,
    is_threat, targets,
};
pub use trick::{Odds, Peril, Trick, TrickPreview, perils};
pub use volley::{Hold, Volley, Weapons};
pub use words::{roughly, tally, weapon_name};
