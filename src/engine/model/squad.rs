use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::Task;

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
    /// With fieldcraft: one of its own has fallen since that check.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub bloodied: bool,
    /// With fieldcraft: what it has done in this turn.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub task: Option<Task>,
}

/// Why a squad checks its morale, with the weightiest first.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Cause {
    Roar,
    /// One of its units died, or a friend within 10".
    Death,
    Attacked,
    CreatureNear,
    PanicNear,
}
