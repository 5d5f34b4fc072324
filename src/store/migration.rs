//! Bringing an older save up to date, by changing its syntax tree before any type reads it.

use std::ops::Range;

use super::MOST_BYTES;
use crate::content::{Diagnostics, Node, Source};

/// Notes the edits that turn a save of one version into one of the next. It gives nothing if the
/// save lacks a part that it needs.
pub type Migration = fn(save: &Node, edits: &mut Edits) -> Option<()>;

/// One for each version that has been left, starting with version 1.
pub(super) const MIGRATIONS: &[Migration] = &[];

/// Changes to the nodes of one tree. No two may overlap.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// Puts this RON in place of a value, or of a field's key.
    pub fn replace(&mut self, node: &Node, ron: impl ToString) {
        self.0.push((node.start..node.end(), ron.to_string()));
    }

    /// Adds a field, or an item of a list, before this one.
    pub fn insert_before(&mut self, item: &Node, ron: &str) {
        self.0.push((item.item_start()..item.item_start(), format!("{ron}, ")));
    }

    /// Takes a field out of a struct, and gives the text of its value.
    pub fn remove<'a>(&mut self, parent: &Node<'a>, field: &str) -> Option<&'a str> {
        let mut items = parent.items.iter();
        let item = items.find(|item| item.field_name() == field)?;
        let end = items.next().map_or(parent.end() - 1, Node::item_start);
        self.0.push((item.item_start()..end, String::new()));
        Some(item.text)
    }

    fn applied_to(mut self, text: &str) -> Option<String> {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (span, new) in &self.0 {
            edited.extend([text.get(done..span.start)?, new]);
            done = span.end;
        }
        Some(edited + &text[done..])
    }
}

/// The text of a save of this version, as the next version has it. The file is not touched.
pub(super) fn migrate(
    save: &Source,
    version: u32,
    migration: Migration,
) -> Result<Source, Diagnostics> {
    let text = save.tree().and_then(|root| {
        let mut edits = Edits::default();
        edits.replace(root.field("version")?, version + 1);
        migration(&root, &mut edits)?;
        edits.applied_to(save.text())
    });
    let damaged =
        || Diagnostics::of_file(save.name(), format!("this format {version} save is damaged"));
    // A migration may make it longer than any file could be.
    Source::decode(save.name(), text.ok_or_else(damaged)?.as_bytes(), 2 * MOST_BYTES)
}
