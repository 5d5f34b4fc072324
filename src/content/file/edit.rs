//! Changes values in the text of a file, and leaves the rest of it as it is.
//!
//! Three trees are walked together: the file as `written`, and its `old` and `new` values as `ron`
//! prints them. Only where the last two differ is the first touched. No comment is ever dropped.

use super::parser::{self, LINE_ENDS, length_of_trivia, trivia};
use super::tidy::{INDENT, WIDTH, laid_out};
use super::{Node, Shape};
use crate::engine::model::same_name;

/// `text`, which holds the value `old`, changed to hold `new`.
pub(super) fn edited(text: &str, old: &str, new: &str) -> Option<String> {
    let [written, old, new] = [text, old, new].map(|text| parser::parse(text).0);
    let newline = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let written = written?;
    let value = Editor { text, newline }.value(&written, Some(&old?), &new?);
    Some([&text[..written.start], &value, &text[written.end()..]].concat())
}

struct Editor<'a> {
    text: &'a str,
    newline: &'a str,
}

/// An item of a list or a struct as it is to be.
enum Item<'n> {
    /// The written item at this index, with the text of its value.
    Kept(usize, String),
    Added(&'n Node<'n>),
}

/// The spaces and comments that belong to a written item.
#[derive(Default)]
struct Margins<'a> {
    before: String,
    /// What lies between its value and its comma, if it has one.
    before_comma: Option<&'a str>,
    /// The rest of its line, if that holds no other item.
    after: &'a str,
}

impl<'a> Editor<'a> {
    /// The text that replaces `written.text`.
    fn value(&self, written: &Node, old: Option<&Node>, new: &Node) -> String {
        let inner = written.without_some();
        let is_alike =
            |old: &&Node| [inner.shape, old.shape] == [new.shape; 2] && old.name == new.name;
        let has_fields = new.items.first().is_some_and(|item| item.key.is_some());
        let value = match (old.filter(is_alike), new.shape) {
            _ if old.is_some_and(|old| old.text == new.text) => return written.text.to_owned(),
            (Some(old), Shape::Round) if has_fields => {
                self.join(inner, self.fields(inner, old, new))
            }
            (Some(old), Shape::Round | Shape::List) if old.items.len() == inner.items.len() => {
                let items = pair_up(&old.items, &new.items).into_iter().zip(&new.items);
                let items = items.map(|(index, new)| match index {
                    Some(at) => {
                        Item::Kept(at, self.value(&inner.items[at], old.items.get(at), new))
                    }
                    None => Item::Added(new),
                });
                self.join(inner, items.collect())
            }
            _ => {
                let indent = self.indent_at(written.item_start());
                let item = self.fresh(new, indent);
                let key_length = new.key.as_ref().map_or(0, |key| key.text.len() + 1);
                self.lines_of(self.comments_in(inner), indent) + item[key_length..].trim_start()
            }
        };
        [&self.text[written.start..inner.start], &value, &self.text[inner.end()..written.end()]]
            .concat()
    }

    /// Written fields keep their order, and a new one follows the field that `ron` puts before it.
    fn fields<'n>(&self, written: &Node, old: &Node, new: &'n Node) -> Vec<Item<'n>> {
        let kept = written.items.iter().enumerate().filter_map(|(index, field)| {
            match (old.field(field.field_name()), new.field(field.field_name())) {
                (old, Some(new)) => Some(Item::Kept(index, self.value(field, old, new))),
                (None, None) => Some(Item::Kept(index, field.text.to_owned())),
                (Some(_), None) => None,
            }
        });
        let (mut items, mut next): (Vec<_>, _) = (kept.collect(), 0);
        for field in &new.items {
            let name = field.field_name();
            let is_it = |item: &Item| matches!(item, Item::Kept(at, _) if same_name(written.items[*at].field_name(), name));
            if let Some(place) = items.iter().position(is_it) {
                next = place + 1;
            } else if old.field(name).is_none_or(|old| old.text != field.text) {
                items.insert(next, Item::Added(field));
                next += 1;
            }
        }
        items
    }

    /// The brackets of `written` with these items in them.
    fn join(&self, written: &Node, items: Vec<Item>) -> String {
        let (opening, mut margins) = self.margins(written);
        self.pass_on_comments(written, &items, &mut margins);
        let closing = margins.pop().unwrap_or_default().before;
        let starts_line = |before: &str| before.contains(LINE_ENDS);
        let ends_with_comma =
            margins.last().map_or(starts_line(&closing), |last| last.before_comma.is_some());
        let deeper = format!("{}{INDENT}", self.indent_at(written.start));
        let (mut text, count) = (opening.to_owned(), items.len());
        let (mut neighbour, mut follows_comment) = (0, opening.contains("//"));
        for (place, item) in items.into_iter().enumerate() {
            if let Item::Kept(index, _) = item {
                neighbour = index;
            }
            let own_line = margins.get(neighbour).map(|margins| starts_line(&margins.before));
            let indent = match own_line {
                Some(true) => self.indent_at(written.items[neighbour].item_start()),
                _ => &deeper,
            };
            let space = if place == 0 { "" } else { " " };
            let (before, body, margins) = match item {
                Item::Kept(index, value) => {
                    let (field, margins) = (&written.items[index], &margins[index]);
                    let has_moved = (place == 0) != (index == 0);
                    let is_bare = margins.before.trim_matches(' ').is_empty();
                    let before = if has_moved && is_bare { space } else { &margins.before };
                    let key = &self.text[field.item_start()..field.start];
                    (before.to_owned(), key.to_owned() + &value, margins)
                }
                Item::Added(node) => {
                    let body = self.fresh(node, indent);
                    let fits = self.column_after(written, &text) + body.len() + 3 < WIDTH;
                    let before = match own_line.unwrap_or(ends_with_comma) || !fits {
                        true => [self.newline, indent].concat(),
                        false => space.to_owned(),
                    };
                    (before, body, &Margins::default())
                }
            };
            text += &self.off_comment(follows_comment, &before, indent);
            text += &body;
            let gap = margins.before_comma.unwrap_or_default();
            if place + 1 < count || ends_with_comma || !gap.is_empty() {
                text.extend([gap, ","]);
            }
            text += margins.after;
            follows_comment = margins.after.contains("//");
        }
        let closing = self.off_comment(follows_comment, &closing, self.indent_at(written.start));
        text + &closing + &self.text[written.end() - 1..written.end()]
    }

    /// The text up to the first item's margin, the margins of each item, and last those of the
    /// closing bracket.
    fn margins(&self, written: &Node) -> (&'a str, Vec<Margins<'a>>) {
        let name_end = written.start + written.name.len();
        let inside = name_end + length_of_trivia(&self.text[name_end..]) + 1;
        let starts = written.items.iter().map(Node::item_start).chain([written.end() - 1]);
        let ends = [inside].into_iter().chain(written.items.iter().map(Node::end));
        let mut margins = vec![Margins::default()];
        for (end, next) in ends.zip(starts) {
            let between = &self.text[end..next];
            let (gap, rest) = between.split_at(length_of_trivia(between));
            let past_comma = rest.strip_prefix(',');
            let (after, before) = split_at_line_end(past_comma.unwrap_or(between));
            let last = margins.len() - 1;
            (margins[last].before_comma, margins[last].after) = (past_comma.map(|_| gap), after);
            margins.push(Margins { before: before.to_owned(), ..Margins::default() });
        }
        (&self.text[written.start..inside + margins.remove(0).after.len()], margins)
    }

    /// Hands the comments of each item that is not kept, and its place on its line, to the next.
    fn pass_on_comments(&self, written: &Node, items: &[Item], margins: &mut [Margins]) {
        let is_kept =
            |index| items.iter().any(|it| matches!(it, Item::Kept(at, _) if *at == index));
        for (index, item) in written.items.iter().enumerate().filter(|&(index, _)| !is_kept(index))
        {
            let Margins { before, before_comma, after } = &margins[index];
            let mut comments = self.comments_of(item);
            comments.extend(comments_among(before_comma.unwrap_or_default()));
            comments.extend(comments_among(after));
            let left = before.clone() + &self.lines_of(comments, self.indent_at(item.item_start()));
            let is_last = index + 1 == written.items.len();
            let next = &mut margins[index + 1].before;
            if next.starts_with(LINE_ENDS) || is_last && left.trim().is_empty() {
                next.insert_str(0, left.trim_end());
            } else {
                *next = left + next.trim_start();
            }
        }
    }

    /// The comments in a field or an item.
    fn comments_of(&self, item: &Node) -> Vec<&'a str> {
        let key_end = item.key.as_ref().map_or(item.start, |key| key.end());
        let mut comments = comments_among(&self.text[key_end..item.start]);
        comments.extend(self.comments_in(item));
        comments
    }

    /// The comments in a value.
    fn comments_in(&self, value: &Node) -> Vec<&'a str> {
        let (mut comments, mut at) = (Vec::new(), value.start);
        for item in &value.items {
            comments.extend(comments_among(&self.text[at..item.item_start()]));
            comments.extend(self.comments_of(item));
            at = item.end();
        }
        if value.shape.brackets().is_some() {
            comments.extend(comments_among(&self.text[at..value.end()]));
        }
        comments
    }

    fn lines_of(&self, comments: Vec<&str>, indent: &str) -> String {
        comments.into_iter().flat_map(|comment| [comment, self.newline, indent]).collect()
    }

    /// A margin, moved to a new line if it would otherwise become part of a comment.
    fn off_comment(&self, follows_comment: bool, margin: &str, indent: &str) -> String {
        match follows_comment && !margin.starts_with(LINE_ENDS) {
            true => [self.newline, indent, margin.trim_start()].concat(),
            false => margin.to_owned(),
        }
    }

    fn fresh(&self, node: &Node, indent: &str) -> String {
        laid_out(node, indent).replace('\n', self.newline)
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = last_line(&self.text[..offset]);
        &line[..line.len() - line.trim_start().len()]
    }

    /// How long the last line is, once `text` stands where `written` begins.
    fn column_after(&self, written: &Node, text: &str) -> usize {
        let before = if text.contains(LINE_ENDS) { "" } else { &self.text[..written.start] };
        last_line(before).len() + last_line(text).len()
    }
}

/// For each new item, the index of the old one that it is a version of.
fn pair_up(old: &[Node], new: &[Node]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let is_same = |at: usize, place: usize| old[at].text == new[place].text;
    // An entry's first field is its name or its kind, and so counts for most.
    let shared_fields = |at: usize, place: usize| {
        let is_shared = |field: &Node| {
            old[at].field(field.field_name()).is_some_and(|other| other.text == field.text)
        };
        let shared = new[place].items.iter().enumerate().filter(|(_, field)| is_shared(field));
        shared.map(|(index, _)| if index == 0 { 3 } else { 1 }).sum()
    };
    // Numbers and the rows of a map stay in their places, however alike they are.
    let likenesses: [&dyn Fn(usize, usize) -> usize; 4] = [
        &|at, place| usize::from(at == place && (is_same(at, place) || old[at].items.is_empty())),
        &|at, place| usize::from(is_same(at, place)),
        &shared_fields,
        &|at, place| usize::from(at == place),
    ];
    for likeness in likenesses {
        for (place, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
            let free = (0..old.len()).rev().filter(|&at| !is_taken[at]);
            *pair =
                free.max_by_key(|&at| likeness(at, place)).filter(|&at| likeness(at, place) > 0);
            pair.inspect(|&at| is_taken[at] = true);
        }
    }
    pairs
}

fn last_line(text: &str) -> &str {
    text.rsplit(LINE_ENDS).next().unwrap_or_default()
}

/// Splits spaces and comments at the first end of a line that is not inside a comment.
fn split_at_line_end(margin: &str) -> (&str, &str) {
    let mut at = 0;
    for piece in trivia(margin) {
        match piece.find(LINE_ENDS).filter(|_| !piece.starts_with('/')) {
            Some(end) => return margin.split_at(at + end),
            None => at += piece.len(),
        }
    }
    ("", margin)
}

/// The comments in a text that holds no strings.
fn comments_among(mut text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    while let Some(at) = text.find('/')
        && let Some(comment) = trivia(&text[at..]).next()
    {
        comments.push(comment);
        text = &text[at + comment.len()..];
    }
    comments
}
