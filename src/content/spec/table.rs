use serde::{Deserialize, Serialize};

use super::{form, is_default};
use crate::engine::model::{Range, Response, Subclass};

form! {
    /// The reaction tests. Under a built-in name, or with `like`, it lists only changes.
    #[serde(rename = "Table")]
    TableSpec {
        name: String,
        ;
        like: Option<String>,
        in_sight: Vec<Row>,
        received_fire: Vec<Row>,
        /// Each of fieldcraft's three starts from the built-in one.
        meets_fire: Vec<Row>,
        smells_meat: Vec<Row>,
        hears_noise: Vec<Row>,
    }
}

/// What each of `who` does on passing any of these numbers of dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub passed: Vec<u8>,
    pub who: Vec<Subclass>,
    pub does: Response,
    /// How near the cause must be for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<Range>,
    /// What it does if the cause is farther off; it carries on by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub otherwise: Option<Response>,
}
