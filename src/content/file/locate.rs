//! Finds where a [`Place`] is written. Values carry no position, so the text is read again, and
//! only along the way to a flaw.

use std::fmt;

use ron::value::RawValue;
use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::flaw::{Place, Step};
use super::ron_options;

pub(super) struct Locator<'a> {
    text: &'a str,
    /// The parts of each value that has been opened, by its offset.
    opened: FxHashMap<usize, Parts<'a>>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, opened: FxHashMap::default() }
    }

    /// The offset of the value, or of the nearest one round it that is written.
    pub(super) fn offset(&mut self, place: &Place) -> usize {
        let mut value = without_preamble(self.text);
        for &step in &place.0 {
            let start = self.offset_of(value);
            if let Step::Letter(index) = step {
                let letters = value.char_indices().skip_while(|&(_, letter)| letter != '"').skip(1);
                let mut letters = letters.skip_while(|(_, letter)| letter.is_whitespace());
                return start + letters.nth(index).map_or(0, |(offset, _)| offset);
            }
            let parts = self
                .opened
                .entry(start)
                .or_insert_with(|| ron_options().from_str(value).unwrap_or_default());
            let part = match step {
                Step::Field(name) => parts.0.iter().find(|(field, _)| field == name),
                Step::Item(index) | Step::Letter(index) => parts.0.get(index),
            };
            let Some((_, part)) = part else { break };
            value = without_preamble(part.get_ron());
        }
        self.offset_of(value)
    }

    fn offset_of(&self, value: &str) -> usize {
        value.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// The text after any spaces and comments.
fn without_preamble(text: &str) -> &str {
    ron::Deserializer::from_str(text)
        .map_or(text, |reader| &text[text.len() - reader.remainder().len()..])
}

/// The fields or items of one value, as they are written. An item has no name.
#[derive(Default)]
struct Parts<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an entry")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push((String::new(), item));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
