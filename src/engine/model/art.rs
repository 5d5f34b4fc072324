use serde::{Deserialize, Serialize};

/// Rows of pixels from the top, a letter to each. `docs/custom-kinds.md` lists the letters.
pub type Picture = Vec<String>;

/// The pictures of a kind. No rule reads them. Any may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Art {
    /// The built-in kind that these pictures show, or from which the missing ones are borrowed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// Further letters, with their red, green and blue.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<(char, (u8, u8, u8))>,
    /// From the side, facing east, as are the next three.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub standing: Picture,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub charging: Picture,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub feeding: Picture,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub firing: Picture,
    /// Small enough to leave a gap, for a base of 1 that touches another figure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub crowded: Picture,
    /// From behind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub north: Picture,
    /// From the front.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub south: Picture,
    /// Its carcass, body or wreck.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fallen: Picture,
    /// For the far view, at two pixels to the inch, facing east.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub far: Picture,
    /// A silhouette, facing west.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub portrait: Picture,
}

impl Art {
    /// No pictures but those of a built-in kind.
    pub fn borrowed_from(kind: &str) -> Box<Self> {
        Box::new(Self { kind: kind.to_owned(), ..Self::default() })
    }
}
