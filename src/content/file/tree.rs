//! A syntax tree of RON, in which each value knows where it is written.

use super::FieldPath;
use super::path::Segment;
use crate::engine::model::same_name;

/// One value in a file.
#[derive(Debug)]
pub struct Node<'a> {
    /// What stands before its `:`, in a struct or a map.
    pub key: Option<Box<Node<'a>>>,
    pub shape: Shape,
    /// The offset of `text` in the file.
    pub start: usize,
    /// The value as it is written, without its key.
    pub text: &'a str,
    /// The word that it is, or that comes before its bracket.
    pub name: &'a str,
    pub items: Box<[Node<'a>]>,
    /// False if the parser stopped inside it.
    pub(super) is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A number, a character, `true` or a bare name.
    Word,
    String,
    /// A struct, a tuple or a variant, in `()`.
    Round,
    /// In `[]`.
    List,
    /// In `{}`.
    Map,
}

impl Shape {
    pub(super) const fn brackets(self) -> Option<(char, char)> {
        match self {
            Self::Word | Self::String => None,
            Self::Round => Some(('(', ')')),
            Self::List => Some(('[', ']')),
            Self::Map => Some(('{', '}')),
        }
    }
}

impl<'a> Node<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The offset of its key, or else of its value.
    pub(crate) fn item_start(&self) -> usize {
        self.key.as_ref().map_or(self.start, |key| key.start)
    }

    /// The name of the field that it is the value of, or an empty one.
    pub(crate) fn field_name(&self) -> &'a str {
        self.key.as_ref().map_or("", |key| key.name)
    }

    /// The value of a field, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.items.iter().find(|item| same_name(item.field_name(), name))
    }

    /// The value inside `Some(..)`, or else itself.
    pub(super) fn without_some(&self) -> &Self {
        match &*self.items {
            [inner] if self.name == "Some" => inner,
            _ => self,
        }
    }

    /// The offset of the value at `place`, or of the nearest one round it that is written.
    pub(super) fn offset_of(&self, place: &FieldPath) -> usize {
        let mut node = self;
        for segment in &place.0 {
            let inner = match *segment {
                Segment::Field(name) => node.field(name),
                Segment::Item(index) => node.items.get(index),
                Segment::Letter(index) => {
                    let letters = node.text.char_indices().skip_while(|&(_, c)| c != '"');
                    let mut letters = letters.skip(1).skip_while(|(_, c)| c.is_whitespace());
                    return node.start + letters.nth(index).map_or(0, |(offset, _)| offset);
                }
            };
            let Some(inner) = inner else { break };
            node = inner.without_some();
        }
        node.start
    }
}
