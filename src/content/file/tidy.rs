//! Lays RON out as a person would: an entry on one line where it fits, and a map row by row.

use std::iter::Peekable;
use std::str::Chars;

use erased_serde::Serialize;

use super::ron_options;

const WIDTH: usize = 100;
const INDENT: &str = "    ";
/// The fields that hold paragraphs, in which an indented line carries on from the one before.
const PROSE: [&str; 2] = ["briefing: ", "description: "];

/// The text of a file that holds `value`, opening with `name` and a bracket.
pub fn tidy(name: &str, value: &dyn Serialize) -> Result<String, ron::Error> {
    let compact = format!("{name}{}", ron_options().to_string(value)?);
    let mut text = String::new();
    Node::read(&mut compact.chars().peekable()).write_spread(&mut text, 0);
    Ok(text + "\n")
}

/// A field or an item: what comes before its bracket, and what is inside.
struct Node {
    head: String,
    brackets: Option<(char, char)>,
    parts: Vec<Node>,
}

impl Node {
    fn read(text: &mut Peekable<Chars>) -> Self {
        let mut node = Self { head: String::new(), brackets: None, parts: Vec::new() };
        while let Some(letter) = text.next_if(|letter| !",)]}".contains(*letter)) {
            let close = match letter {
                '(' => ')',
                '[' => ']',
                '{' => '}',
                _ => {
                    node.head.push(letter);
                    match letter {
                        ':' => node.head.push(' '),
                        '"' => read_string(text, &mut node.head),
                        _ => {}
                    }
                    continue;
                }
            };
            node.brackets = Some((letter, close));
            while text.peek().is_some() && text.next_if_eq(&close).is_none() {
                node.parts.push(Self::read(text));
                text.next_if_eq(&',');
            }
        }
        node
    }

    fn on_one_line(&self) -> String {
        let Some((open, close)) = self.brackets else { return self.head.clone() };
        let parts: Vec<String> = self.parts.iter().map(Self::on_one_line).collect();
        format!("{}{open}{}{close}", self.head, parts.join(", "))
    }

    /// Whether it is a list that reads best with a line for each item, however short.
    fn is_table(&self) -> bool {
        let holds_lists = |part: &Self| part.parts.iter().any(Self::is_list);
        self.head == "map: " || self.is_list() && self.parts.iter().any(holds_lists)
    }

    fn is_list(&self) -> bool {
        self.brackets == Some(('[', ']'))
    }

    fn write(&self, text: &mut String, depth: usize) {
        let room = WIDTH.saturating_sub(depth * INDENT.len() + 1);
        let line = self.on_one_line();
        if PROSE.iter().any(|field| self.head.starts_with(field)) {
            write_prose(text, &line, depth);
        } else if self.parts.is_empty()
            || line.chars().count() <= room
                && !self.is_table()
                && !self.parts.iter().any(Self::is_table)
        {
            *text += &line;
        } else if let Some((opening, last)) =
            self.opening().filter(|(line, _)| line.chars().count() < room)
        {
            *text += &opening;
            last.write_parts(text, depth);
            text.push(')');
        } else {
            self.write_spread(text, depth);
        }
    }

    /// For an entry that ends with a list, all that comes before the list's bracket.
    fn opening(&self) -> Option<(String, &Self)> {
        let (last, others) = self.parts.split_last().filter(|(last, _)| last.is_list())?;
        let fields: String = others.iter().map(|part| part.on_one_line() + ", ").collect();
        (self.brackets == Some(('(', ')')))
            .then(|| (format!("{}({fields}{}", self.head, last.head), last))
    }

    fn write_spread(&self, text: &mut String, depth: usize) {
        *text += &self.head;
        self.write_parts(text, depth);
    }

    fn write_parts(&self, text: &mut String, depth: usize) {
        let Some((open, close)) = self.brackets else { return };
        text.push(open);
        for part in &self.parts {
            *text += &format!("\n{}", INDENT.repeat(depth + 1));
            part.write(text, depth + 1);
            text.push(',');
        }
        *text += &format!("\n{}{close}", INDENT.repeat(depth));
    }
}

/// Copies the rest of a string, with apostrophes as people write them.
fn read_string(text: &mut Peekable<Chars>, copy: &mut String) {
    while let Some(letter) = text.next() {
        match (letter, text.next_if(|_| letter == '\\')) {
            (_, Some('\'')) => copy.push('\''),
            (_, Some('n')) => copy.push('\n'),
            (_, escaped) => copy.extend([letter].into_iter().chain(escaped)),
        }
        if letter == '"' {
            return;
        }
    }
}

fn write_prose(text: &mut String, field: &str, depth: usize) {
    let indent = INDENT.repeat(depth + 1);
    let options = textwrap::Options::new(WIDTH - 1 - indent.len().min(WIDTH / 2))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrap = |line| textwrap::wrap(line, &options).join(&format!("\n{indent}"));
    let paragraphs = field.split("\n\n").map(|text| text.lines().map(wrap).collect::<Vec<_>>());
    let paragraphs: Vec<String> = paragraphs.map(|lines| lines.join("\\n")).collect();
    *text += &paragraphs.join(&format!("\n\n{indent}"));
}
