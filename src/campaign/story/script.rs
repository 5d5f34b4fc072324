//! A story as its author writes it. `docs/stories.md` describes every field.

use serde::{Deserialize, Serialize};

use super::Setting;
use crate::campaign::{Name, Prose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Story<S: Setting> {
    pub id: Name,
    pub title: Name,
    /// It is told only when another story calls for it.
    #[serde(default)]
    pub sequel: bool,
    #[serde(default)]
    pub when: Vec<S::Fact>,
    #[serde(default)]
    pub unless: Vec<S::Fact>,
    /// What earlier stories must have had the run remember.
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub cast: Vec<Role<S>>,
    pub text: Prose,
    pub options: Vec<Course<S>>,
}

/// A part, for which `{role}` stands in the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Role<S: Setting> {
    pub role: Name,
    #[serde(default)]
    pub is: Vec<S::Quality>,
    #[serde(default)]
    pub is_not: Vec<S::Quality>,
    /// A mark that an earlier story must have left on them.
    #[serde(default)]
    pub marked: Option<Name>,
    #[serde(default)]
    pub dead: bool,
}

/// One way to meet a story. It is offered only if its `when`, `after` and `cast` can be met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Option", bound = "", deny_unknown_fields)]
pub struct Course<S: Setting> {
    pub label: Name,
    #[serde(default)]
    pub when: Vec<S::Fact>,
    #[serde(default)]
    pub after: Vec<Name>,
    #[serde(default)]
    pub cast: Option<Role<S>>,
    /// Paid first, however it turns out.
    #[serde(default)]
    pub costs: Vec<S::Effect>,
    /// The role that throws, and for what.
    #[serde(default)]
    pub test: Option<(Name, S::Test)>,
    pub then: Outcome<S>,
    /// If the test is failed.
    #[serde(default)]
    pub otherwise: Option<Outcome<S>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Outcome<S: Setting> {
    pub text: Prose,
    #[serde(default)]
    pub effects: Vec<S::Effect>,
    /// Each after the role that it befalls.
    #[serde(default)]
    pub fates: Vec<(Name, S::Fate)>,
    #[serde(default)]
    pub remember: Vec<Name>,
    /// Each after the role that bears it.
    #[serde(default)]
    pub marks: Vec<(Name, Name)>,
    /// A sequel, and the fewest days before it.
    #[serde(default)]
    pub later: Option<(Name, u8)>,
    /// A sentence for the ending.
    #[serde(default)]
    pub legend: Option<Name>,
}

impl<S: Setting> Course<S> {
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome<S>> + Clone {
        [&self.then].into_iter().chain(&self.otherwise)
    }

    pub(super) fn is_always_offered(&self) -> bool {
        self.when.is_empty() && self.after.is_empty() && self.cast.is_none()
    }
}
