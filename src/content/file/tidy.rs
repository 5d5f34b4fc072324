//! Lays RON out as a person would: an entry on one line where it fits, and a map row by row.

use erased_serde::Serialize;
use itertools::Itertools;

use super::{Node, Shape, parser, ron_options};

pub(super) const WIDTH: usize = 100;
pub(super) const INDENT: &str = "    ";
/// The fields that hold paragraphs, in which an indented line carries on from the one before.
const PROSE: [&str; 2] = ["briefing", "description"];

/// The text of a file that holds `value`, opening with `name` and a bracket.
pub fn tidy(name: &str, value: &dyn Serialize) -> Result<String, ron::Error> {
    let compact = ron_options().to_string(value)?;
    let root = parser::parse(&compact).0.ok_or(ron::Error::Eof)?;
    Ok(format!("{name}{}\n", spread(&root, "")))
}

/// A value as it would be written on one line of a file.
pub fn one_line<T: serde::Serialize>(value: &T) -> String {
    let compact = ron_options().to_string(value as &dyn Serialize).unwrap_or_default();
    parser::parse(&compact).0.map(|root| on_one_line(&root)).unwrap_or_default()
}

/// A field or an item, for a line with this indent.
pub(super) fn laid_out(node: &Node, indent: &str) -> String {
    let room = WIDTH.saturating_sub(indent.len() + 1);
    let line = on_one_line(node);
    let has_table = is_table(node) || node.items.iter().any(is_table);
    if PROSE.contains(&node.field_name()) {
        return wrapped(&line, indent);
    } else if node.items.is_empty() || line.chars().count() <= room && !has_table {
        return line;
    }
    // An entry that ends with a list keeps its other fields on the first line.
    if let (Shape::Round, [others @ .., list]) = (node.shape, &*node.items) {
        let fields: String = others.iter().map(|item| on_one_line(item) + ", ").collect();
        let opening = format!("{}({fields}{}", head(node), head(list));
        if list.shape == Shape::List && opening.chars().count() < room {
            return format!("{opening}{})", spread(list, indent));
        }
    }
    head(node) + &spread(node, indent)
}

/// All that comes before its bracket.
fn head(node: &Node) -> String {
    let key = node.key.as_ref().map(|key| on_one_line(key) + ": ").unwrap_or_default();
    // Apostrophes and new lines are written as people write them.
    let unescaped = |part: &str| part.replace("\\'", "'").replace("\\n", "\n");
    match node.shape {
        Shape::String => key + &node.text.split("\\\\").map(unescaped).join("\\\\"),
        Shape::Word => key + node.text,
        Shape::Round | Shape::List | Shape::Map => key + node.name,
    }
}

fn on_one_line(node: &Node) -> String {
    let Some((open, close)) = node.shape.brackets() else { return head(node) };
    format!("{}{open}{}{close}", head(node), node.items.iter().map(on_one_line).join(", "))
}

/// Its brackets, with a line for each item.
fn spread(node: &Node, indent: &str) -> String {
    let Some((open, close)) = node.shape.brackets() else { return String::new() };
    let inner = format!("{indent}{INDENT}");
    let lines = node.items.iter().map(|item| format!("\n{inner}{},", laid_out(item, &inner)));
    format!("{open}{}\n{indent}{close}", lines.collect::<String>())
}

/// Whether it is a list that reads best with a line for each item, however short.
fn is_table(node: &Node) -> bool {
    let holds_lists = |item: &Node| item.items.iter().any(|inner| inner.shape == Shape::List);
    node.field_name() == "map" || node.shape == Shape::List && node.items.iter().any(holds_lists)
}

fn wrapped(field: &str, indent: &str) -> String {
    let indent = format!("{indent}{INDENT}");
    let options = textwrap::Options::new(WIDTH - 1 - indent.len().min(WIDTH / 2))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrap = |line| textwrap::wrap(line, &options).join(&format!("\n{indent}"));
    let mut paragraphs = field.split("\n\n").map(|text| text.lines().map(wrap).join("\\n"));
    paragraphs.join(&format!("\n\n{indent}"))
}
