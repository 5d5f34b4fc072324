//! Events, refusals and odds into English, for both front ends.
//!
//! Whatever needs colour is a [`Line`] of typed spans, which `to_string` flattens.

mod account;
mod briefing;
mod cells;
mod defeat;
mod digest;
mod fieldcraft;
mod goals;
mod grammar;
mod grouping;
mod headline;
mod intent;
mod line;
mod log;
mod medals;
mod nouns;
mod odds;
mod refusal;
mod script;
mod story;
mod table;
mod throws;
mod turning_point;
mod verdict;
mod voice;
mod volley;

pub use account::Detail;
pub use briefing::field_facts;
pub use cells::add_cells;
pub use defeat::{Defeat, WayToLose, ways_to_lose};
pub use digest::digest;
pub use fieldcraft::{conditions, cry, effect, morale_check, on_the_ground, rally, thing, uses};
pub use goals::{Goal, goals, mission, objective, trophy};
pub(crate) use grammar::one;
pub use headline::{Headline, Moment, headline};
pub use intent::{
    arriving, caught, cause_of_defeat, deed, ends_up_dead, fled, getting_through,
    keep_the_likeliest, losses, mean_losses, out_of_sight, playing_later, sampled, short_name,
    tendencies, tendency,
};
pub(crate) use line::say;
pub use line::{Form, Ink, Line, Part, Span};
pub use log::{Casualty, Entry, Heading, log};
pub use medals::{Citation, medals, medals_at_risk, medals_judged};
pub use nouns::{
    attack, attribute, capitalised, counted, direction, doing, forces, ground, listed, meaning,
    noise, profile, size, stance, subclass, terrain, traits,
};
pub use odds::{
    aim, aim_parts, chances, damage_bands, percent, reactions, response, responses, test, throw,
    throw_in,
};
pub use refusal::refusal;
pub use script::{Announcement, announcement, speaker_unseen};
pub use story::{BestShot, Fallen, Luck, Means, Story};
pub use table::Table;
pub(crate) use table::cells;
pub use verdict::{Verdict, verdict};
pub use voice::{named, some};
