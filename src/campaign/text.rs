//! Text from an author's file or a save, cleaned of control codes as it is read.

use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};

use crate::content::{clean_line, clean_prose};
use crate::engine::model::same_name;
use crate::narrate::{Line, Part};

/// Plain text, of paragraphs or of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deref, Display)]
#[deref(forward)]
#[serde(transparent)]
pub struct Text<const HAS_PARAGRAPHS: bool>(String);

pub type Name = Text<false>;
pub type Prose = Text<true>;

impl<const P: bool> Text<P> {
    /// With `{role}` replaced by whoever has that part.
    pub(crate) fn casting(&self, role: &str, name: &str) -> Self {
        Self(self.0.replace(&format!("{{{role}}}"), name))
    }

    /// Whether it is this name, whatever its letter case, spaces, hyphens or underscores.
    pub fn is(&self, other: &str) -> bool {
        same_name(self, other)
    }
}

impl<const P: bool> From<&str> for Text<P> {
    fn from(text: &str) -> Self {
        Self(if P { clean_prose(text) } else { clean_line(text) })
    }
}

impl<'de, const P: bool> Deserialize<'de> for Text<P> {
    fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        String::deserialize(reader).map(|text| text.as_str().into())
    }
}

impl<const P: bool> Part for &Text<P> {
    fn add_to(self, line: &mut Line) {
        line.push(&**self);
    }
}
