//! Medals as their author writes them.

use serde::{Deserialize, Serialize};

use super::{ObjectiveSpec, form, is_default};
use crate::engine::model::{Means, Turn};

form! {
    #[serde(rename = "Medal")]
    MedalSpec {
        title: String,
        ;
        /// All that it needs besides the win.
        feats: Vec<FeatSpec>,
    }
}

/// Each name in `who` is that of a figure, an entry, a squad, a side or a kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Feat", deny_unknown_fields)]
pub enum FeatSpec {
    NoLoss,
    ByTurn(Turn),
    NoShot,
    Kill {
        #[serde(default, skip_serializing_if = "is_default")]
        who: Vec<String>,
        /// All of `who` by default, or one enemy if `who` is left out.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u16>,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<Means>,
    },
    OneBlast(u16),
    /// A kind of gear.
    Unused(String),
    Untouched {
        who: Vec<String>,
    },
    Spare {
        who: Vec<String>,
    },
    /// An objective that the side can win without.
    Achieve(ObjectiveSpec),
}
