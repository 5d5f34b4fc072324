//! Text from an author's file or a save, cleaned of control codes as it is read.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::content::{clean_line, clean_prose};
use crate::engine::model::same_name;
use crate::narrate::{Line, Part};

macro_rules! text {
    ($(#[$doc:meta])* $name:ident, $clean:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            /// With `{role}` replaced by whoever has that part.
            pub fn casting(&self, role: &str, name: &str) -> Self {
                Self(self.0.replace(&format!("{{{role}}}"), name))
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self($clean(text))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                String::deserialize(reader).map(|text| text.as_str().into())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Part for &$name {
            fn add_to(self, line: &mut Line) {
                line.push(&**self);
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

text!(
    /// One line of plain text.
    Name,
    clean_line
);
text!(
    /// Paragraphs of plain text.
    Prose,
    clean_prose
);

impl Name {
    /// Whatever its letter case, spaces, hyphens or underscores.
    pub fn is(&self, other: &str) -> bool {
        same_name(self, other)
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}
