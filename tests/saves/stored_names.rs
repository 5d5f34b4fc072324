//! Pins the name of every field and variant that a save can hold. RON stores no type's name.
//!
//! Each line of `stored_names.txt` is a place in a save, and the names that are read there. The test
//! finds today's names by asking the saved types themselves, so it needs no save that uses them.

use std::any::type_name;
use std::collections::{HashSet, VecDeque};

use monster_hunt::store::{Played, Summary};
use serde::Deserialize;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde_json::json;

/// What a type asks for at the end of a path. It travels as an error, which ends the reading.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Found {
    /// A Rust type, and its fields or variants.
    Names(&'static str, &'static [&'static str]),
    /// Those of a variant, which has no type of its own.
    Fields(&'static [&'static str]),
    Tuple(usize),
    Nothing,
}

impl de::Error for Found {
    fn custom<T>(_: T) -> Self {
        Self::Nothing
    }
}

/// Stands in for a save that holds only the fields, variants and tuple places of this path.
#[derive(Clone, Copy)]
struct Probe<'a>(&'a [&'a str]);

impl Probe<'_> {
    fn name<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Found> {
        seed.deserialize(StrDeserializer::new(self.0[0]))
    }

    fn rest(self) -> Self {
        Self(&self.0[1..])
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Found;

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Found> {
        Err(Found::Nothing)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Found> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        visitor.visit_seq(After(0, self))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Found> {
        let place = self.0.first().ok_or(Found::Tuple(length))?;
        visitor.visit_seq(After(place.parse().map_err(|_| Found::Nothing)?, self.rest()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Found> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Found> {
        self.0.first().ok_or(Found::Names(type_name::<V::Value>(), fields))?;
        visitor.visit_map(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Found> {
        self.0.first().ok_or(Found::Names(type_name::<V::Value>(), variants))?;
        visitor.visit_enum(self)
    }
}

impl<'de> de::MapAccess<'de> for Probe<'_> {
    type Error = Found;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Found> {
        self.name(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Found> {
        seed.deserialize(self.rest())
    }
}

impl<'de> de::EnumAccess<'de> for Probe<'_> {
    type Error = Found;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Found> {
        Ok((self.name(seed)?, self.rest()))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Found;

    fn unit_variant(self) -> Result<(), Found> {
        Err(Found::Nothing)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Found> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Found> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Found> {
        self.0.first().ok_or(Found::Fields(fields))?;
        visitor.visit_map(self)
    }
}

/// A list with this many plain values before the probe. What follows any other value in a tuple is
/// pinned only where its type is also used elsewhere.
struct After<'a>(usize, Probe<'a>);

impl<'de> de::SeqAccess<'de> for After<'_> {
    type Error = Found;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Found> {
        let Some(fewer) = self.0.checked_sub(1) else { return seed.deserialize(self.1).map(Some) };
        self.0 = fewer;
        let plain = match type_name::<S::Value>().rsplit("::").next() {
            Some("String" | "Text<false>") => json!("a"),
            Some("Roll" | "Cell") => json!([1, 1]),
            _ => json!(1),
        };
        seed.deserialize(plain).map(Some).map_err(|_| Found::Nothing)
    }
}

fn found_at(place: &str) -> Found {
    let path: Vec<_> = place.split('.').collect();
    match path[0] {
        "summary" => Summary::deserialize(Probe(&path[1..])).unwrap_err(),
        _ => Played::deserialize(Probe(&path[1..])).unwrap_err(),
    }
}

/// The names at a place, and what owns them: a type, or else the place itself.
fn names_at(place: &str) -> (&str, &'static [&'static str]) {
    match found_at(place) {
        Found::Names(owner, names) => (owner, names),
        Found::Fields(names) => (place, names),
        Found::Tuple(_) | Found::Nothing => (place, &[]),
    }
}

/// Each name with its place.
fn pinned() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("stored_names.txt").lines().map(|it| it.split_once(": ").unwrap());
    lines.flat_map(|(place, names)| names.split(' ').map(move |name| (place, name)))
}

#[test]
fn every_name_that_was_ever_stored_is_still_read() {
    for (place, name) in pinned() {
        assert!(names_at(place).1.contains(&name), "saves hold {place}.{name}; see docs/saves.md");
    }
}

#[test]
fn every_name_that_is_stored_today_is_pinned() {
    let known: HashSet<_> = pinned().map(|(place, name)| (names_at(place).0, name)).collect();
    let (mut seen, mut missing) = (HashSet::new(), String::new());
    let mut places = VecDeque::from(["summary".to_owned(), "played".to_owned()]);
    while let Some(place) = places.pop_front() {
        let (owner, names) = names_at(&place);
        if let Found::Tuple(length) = found_at(&place) {
            places.extend((0..length).map(|at| format!("{place}.{at}")));
        } else if seen.insert(owner.to_owned()) {
            places.extend(names.iter().map(|name| format!("{place}.{name}")));
            let new: Vec<_> =
                names.iter().copied().filter(|&it| !known.contains(&(owner, it))).collect();
            missing.extend((!new.is_empty()).then(|| format!("{place}: {}\n", new.join(" "))));
        }
    }
    assert!(
        missing.is_empty(),
        "give each new field a default, and add to stored_names.txt:\n{missing}"
    );
}
