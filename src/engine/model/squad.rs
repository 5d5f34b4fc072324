use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

/// A squad's morale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub panicking: bool,
    /// It bolted in this turn, so its first chance to rally is in the next.
    #[serde(default)]
    pub bolted: bool,
    /// What has happened to it since its last morale check.
    pub shaken_by: EnumSet<Cause>,
}

/// Why a squad checks its morale, with the weightiest first.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Cause {
    /// One of its units died, or a friend within 10".
    Death,
    Attacked,
    CreatureNear,
    PanicNear,
}
