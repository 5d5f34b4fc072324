use super::Source;
use crate::engine::model::same_name;

/// What an author's file holds, by the name before its first bracket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileSort {
    /// Also any file that does not say.
    #[default]
    Scenario,
    Campaign,
    Kinds,
    Stories,
}

impl FileSort {
    pub fn of(source: &Source) -> Self {
        match source.outer_name() {
            name if same_name(name, "campaign") => Self::Campaign,
            name if same_name(name, "kinds") => Self::Kinds,
            name if same_name(name, "stories") => Self::Stories,
            _ => Self::Scenario,
        }
    }
}
