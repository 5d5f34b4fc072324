//! Reads a value from a syntax tree, for a text that `ron` has refused.
//!
//! It takes names in any letter case, reads on past a misspelt one, and words its errors for the
//! author of the file.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor};

use super::parser::{CURLY_QUOTES, SyntaxErrors};
use super::{Node, Shape, nearest, unknown};
use crate::engine::model::same_name;

/// Gives nothing if the text has an error that cannot be read past.
pub(super) fn read<T: DeserializeOwned>(root: &Node, errors: &mut SyntaxErrors) -> Option<T> {
    let shared = RefCell::new(std::mem::take(errors));
    let value = Reader { node: root, errors: &shared }.read(std::marker::PhantomData);
    *errors = shared.into_inner();
    let value = value.map_err(|error| errors.stop(error.offset.unwrap_or(usize::MAX), error.cause));
    value.ok().filter(|_| !errors.has_stopped())
}

/// The offset of the place at which `ron` refused a text. Its position can lie past the end.
pub(super) fn offset_of(text: &str, error: &ron::error::SpannedError) -> usize {
    let lines = text.split_inclusive('\n').take(error.span.end.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let letter = text[start..].char_indices().nth(error.span.end.col.saturating_sub(1));
    letter.map_or(text.len(), |(offset, _)| start + offset)
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct Error {
    cause: String,
    /// Its place in the text, once it has been passed up to the value that caused it.
    offset: Option<usize>,
    belongs_at_end: bool,
}

type Result<T> = std::result::Result<T, Error>;

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), offset: None, belongs_at_end: false }
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::custom(match found {
            Unexpected::Signed(number) => format!("{number} is out of range here"),
            Unexpected::Unsigned(number) => format!("{number} is out of range here"),
            _ => format!("expected {expected}, not {found}"),
        })
    }

    fn invalid_type(_: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::custom(format!("expected {expected}"))
    }

    fn missing_field(field: &'static str) -> Self {
        let cause = format!("the entry that ends here needs `{field}`");
        Self { belongs_at_end: true, ..Self::custom(cause) }
    }
}

#[derive(Clone, Copy)]
struct Reader<'t> {
    node: &'t Node<'t>,
    errors: &'t RefCell<SyntaxErrors>,
}

impl<'t> Reader<'t> {
    fn of(self, node: &'t Node) -> Self {
        Self { node, ..self }
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| self.placed(error))
    }

    /// A value that was cut short is not blamed for what it lacks.
    fn placed(self, error: Error) -> Error {
        let here = if error.belongs_at_end { self.node.end() - 1 } else { self.node.start };
        Error { offset: error.offset.or(self.node.is_whole.then_some(here)), ..error }
    }

    fn fail<T>(self, cause: impl Display) -> Result<T> {
        Err(Error { offset: Some(self.node.start), ..de::Error::custom(cause) })
    }

    fn expected<T>(self, what: impl Display) -> Result<T> {
        match self.node.shape {
            Shape::Word => self.fail(format!("expected {what}, not `{}`", self.node.text)),
            _ => self.fail(format!("expected {what}")),
        }
    }

    fn require(self, shape: Shape, what: &str) -> Result<()> {
        if self.node.shape == shape { Ok(()) } else { self.expected(what) }
    }

    fn string(self) -> Result<String> {
        self.require(Shape::String, "text in straight double quotes")?;
        let Node { text, start, .. } = *self.node;
        if text.starts_with(CURLY_QUOTES) || text.ends_with(CURLY_QUOTES) {
            return Ok(text.trim_matches(|c| c == '"' || CURLY_QUOTES.contains(&c)).to_owned());
        }
        ron::from_str(text).map_err(|error| {
            let backslash = text[..offset_of(text, &error)].rfind('\\').unwrap_or(0);
            let cause = "a `\\` in text must be written `\\\\`";
            Error { offset: Some(start + backslash), ..de::Error::custom(cause) }
        })
    }

    fn integer<'de, V: Visitor<'de>>(self, what: &str, visitor: V) -> Result<V::Value> {
        let text = self.node.name;
        let digits = text.trim_start_matches('-');
        match (ron::from_str(text), ron::from_str(text)) {
            _ if self.node.shape != Shape::Word => self.expected(what),
            (Ok(number), _) => visitor.visit_u64(number),
            (_, Ok(number)) => visitor.visit_i64(number),
            _ if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.fail(format!("{text} is out of range here"))
            }
            _ => self.expected(what),
        }
    }

    /// The items of a list or a tuple, up to any field that has strayed into it.
    fn values(self) -> Items<'t> {
        let items = &self.node.items;
        let count = items.iter().take_while(|item| item.key.is_none()).count();
        if let Some(field) = items.get(count) {
            self.errors.borrow_mut().stop(field.item_start(), "a bracket is missing before this");
        }
        Items::new(items[..count].iter().map(|item| ("", self.of(item))).collect())
    }

    fn tuple(self, length: usize) -> Result<Items<'t>> {
        let values = self.values();
        match self.node.shape == Shape::Round
            && (values.rest.len() == length || !self.node.is_whole)
        {
            true => Ok(values),
            false if length == 1 => self.expected("one value in round brackets"),
            false => self.expected(format!("{length} values in round brackets")),
        }
    }

    /// The one value in its brackets.
    fn content(self) -> Result<Self> {
        let value = self.tuple(1)?.rest.next();
        value.map(|(_, value)| value).ok_or_else(|| de::Error::custom("a value is missing"))
    }

    /// The fields of a struct, under their proper names.
    fn fields(self, known: &'static [&'static str]) -> Result<Items<'t>> {
        let example = known.first().unwrap_or(&"name");
        if self.node.shape == Shape::Map {
            let ron = format!("RON has round brackets and bare names, as in `({example}: ...)`");
            return self.fail(format!("curly brackets are for JSON; {ron}"));
        }
        self.require(Shape::Round, &format!("fields in round brackets, as in `({example}: ...)`"))?;
        let (mut errors, mut fields) = (self.errors.borrow_mut(), Vec::new());
        for item in &self.node.items {
            let (at, name) = (item.item_start(), item.field_name());
            let is_known = |name| known.iter().copied().find(|known| same_name(known, name));
            match (item.key.as_ref().map(|key| key.shape), is_known(name)) {
                _ if errors.has_stopped_by(at) => break,
                (None, _) if is_known(item.name).is_some() => {
                    errors.stop(at, format!("expected a `:` after `{}`", item.name));
                }
                (None, _) => {
                    let example = format!("a field's name, such as `{example}:`");
                    errors.stop(at, format!("expected {example}, or a closing bracket"));
                }
                (Some(Shape::String), _) => errors.stop(at, "a field's name has no quotes"),
                (_, Some(name)) if fields.iter().any(|&(earlier, _)| earlier == name) => {
                    errors.recover(at, format!("`{name}` is given twice"));
                }
                (_, Some(name)) => fields.push((name, self.of(item))),
                (_, None) => {
                    errors.recover(at, unknown("field", name, known));
                    let is_free = |meant: &&str| {
                        self.node.field(meant).is_none() && fields.iter().all(|it| it.0 != *meant)
                    };
                    let meant = nearest(name, known).copied().filter(is_free);
                    fields.extend(meant.map(|meant| (meant, self.of(item))));
                }
            }
        }
        Ok(Items::new(fields))
    }

    /// The proper name of the variant that it is, or is a misspelling of.
    fn variant(self, of: &str, known: &'static [&'static str]) -> Result<&'static str> {
        let name = self.node.name;
        if name.is_empty() {
            let example = known.first().unwrap_or(&"");
            return self.expected(format!("a word without quotes, such as `{example}`"));
        }
        if let Some(variant) = known.iter().find(|known| same_name(known, name)) {
            return Ok(variant);
        }
        let cause = unknown(&of.to_lowercase(), name, known);
        let mut errors = self.errors.borrow_mut();
        match nearest(name, known).filter(|_| !errors.has_stopped_by(self.node.start)) {
            Some(meant) => {
                errors.recover(self.node.start, cause);
                Ok(meant)
            }
            None => self.fail(cause),
        }
    }
}

macro_rules! forward {
    ($($method:ident)* => $target:ident) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        })*
    };
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    forward!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => deserialize_i64);
    forward!(deserialize_i8 deserialize_i16 deserialize_i32 => deserialize_i64);
    forward!(deserialize_str deserialize_identifier => deserialize_string);
    serde::forward_to_deserialize_any!(f32 f64 bytes byte_buf unit unit_struct);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.shape {
            Shape::Word => self.integer(&(&visitor as &dyn de::Expected).to_string(), visitor),
            Shape::String => self.deserialize_string(visitor),
            Shape::Round | Shape::List => self.values().visit_all(visitor),
            Shape::Map => self.deserialize_map(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let value = self.node.text.to_lowercase().parse();
        visitor.visit_bool(value.or_else(|_| self.expected("`true` or `false`"))?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.integer("a whole number", visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let letter =
            ron::from_str(self.node.text).ok().or_else(|| self.string().ok()?.parse().ok());
        visitor.visit_char(
            letter.map_or_else(|| self.expected("one symbol in quotes, such as `'.'`"), Ok)?,
        )
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.text {
            "None" => visitor.visit_none(),
            _ => visitor.visit_some(self.of(self.node.without_some())),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.require(Shape::List, "a list in square brackets")?;
        self.values().visit_all(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.require(Shape::Map, "a map in curly brackets")?;
        visitor.visit_map(Items::new(self.node.items.iter().map(|it| ("", self.of(it))).collect()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.tuple(length)?.visit_all(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.content()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let found = self.node.name;
        if self.node.shape == Shape::Round && !found.is_empty() && !same_name(found, name) {
            return self.fail(format!("expected `{name}(` here, not `{found}`"));
        }
        visitor.visit_map(self.fields(fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(Variant(self.variant(name, variants)?, self))
    }
}

/// The items in a pair of brackets, each with its field's name if it has one.
struct Items<'t> {
    rest: std::vec::IntoIter<(&'static str, Reader<'t>)>,
}

impl<'t> Items<'t> {
    fn new(items: Vec<(&'static str, Reader<'t>)>) -> Self {
        Self { rest: items.into_iter() }
    }

    fn visit_all<'de, V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_seq(&mut self)?;
        self.rest.next().map_or(Ok(value), |(_, extra)| extra.fail("this is one value too many"))
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.rest.next().map(|(_, value)| value.read(seed)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(&(name, value)) = self.rest.as_slice().first() else { return Ok(None) };
        match &value.node.key {
            Some(key) if name.is_empty() => value.of(key).read(seed).map(Some),
            Some(_) => seed.deserialize(StrDeserializer::new(name)).map(Some),
            None => value.fail("expected a `:` after this key"),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.rest.next().expect("serde asks for a value only after its key").1.read(seed)
    }
}

/// A variant of an enum, under its proper name.
struct Variant<'t>(&'static str, Reader<'t>);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.0))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        let Self(name, Reader { node, errors }) = self;
        if node.shape != Shape::Word {
            errors.borrow_mut().recover(node.start, format!("`{name}` takes no brackets"));
        }
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.1.content()?.read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.1.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(self.1.fields(fields)?)
    }
}
