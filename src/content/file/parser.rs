//! Builds the syntax tree of a text from the tokens of Rust's lexer, which are also those of RON.
//!
//! It reads on past a missing comma, a curly quote or a comment in another language's style. At any
//! other error it stops, and the tree holds what came before.

use rustc_lexer::{LiteralKind, TokenKind, first_token};

use super::{Diagnostics, Node, Shape};

pub(super) const LINE_ENDS: [char; 2] = ['\r', '\n'];
pub(super) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
/// What text pasted from a web page is indented with.
const NO_BREAK_SPACE: char = '\u{a0}';
const MAX_DEPTH: usize = 64;
const UNCLOSED: &str = "this text has no closing `\"`";

/// The errors in a text, each with its offset.
#[derive(Default)]
pub(super) struct SyntaxErrors {
    recovered: Vec<(usize, String)>,
    /// The first that could not be read past.
    fatal: Option<(usize, String)>,
}

impl SyntaxErrors {
    /// Notes an error that reading goes on past, unless there are too many.
    pub(super) fn recover(&mut self, offset: usize, cause: impl Into<String>) {
        match self.recovered.len() + 1 < Diagnostics::MOST {
            true => self.recovered.push((offset, cause.into())),
            false => self.stop(offset, cause),
        }
    }

    pub(super) fn stop(&mut self, offset: usize, cause: impl Into<String>) {
        if !self.has_stopped_by(offset) {
            self.fatal = Some((offset, cause.into()));
        }
    }

    pub(super) fn has_stopped_by(&self, offset: usize) -> bool {
        self.fatal.as_ref().is_some_and(|&(first, _)| first <= offset)
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.fatal.is_some()
    }

    /// Leaves out any that come after the fatal one, since they may only be its effects.
    pub(super) fn into_list(mut self) -> Vec<(usize, String)> {
        let last = self.fatal.as_ref().map_or(usize::MAX, |&(offset, _)| offset);
        self.recovered.retain(|&(offset, _)| offset <= last);
        self.recovered.extend(self.fatal);
        self.recovered
    }
}

/// The outermost value of a text, if it gets as far as one.
pub(super) fn parse(text: &str) -> (Option<Node<'_>>, SyntaxErrors) {
    let mut parser = Parser { text, at: 0, errors: SyntaxErrors::default() };
    if parser.skip().is_empty() {
        parser.errors.stop(text.trim_end().len(), "the file is empty, or all comments");
    }
    let root = parser.value(0);
    if !parser.skip().is_empty() {
        parser.errors.stop(parser.at, "this comes after the last closing bracket");
    }
    (root, parser.errors)
}

pub(super) fn first_word(text: &str) -> &str {
    leading_word(Parser { text, at: 0, errors: SyntaxErrors::default() }.skip())
}

/// The runs of spaces and the comments that a text starts with.
pub(super) fn trivia(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match text.chars().next()? {
            NO_BREAK_SPACE => NO_BREAK_SPACE.len_utf8(),
            // The lexer knows only one of the line endings.
            _ if text.starts_with("//") => text.find(LINE_ENDS).unwrap_or(text.len()),
            _ => match first_token(text) {
                token if token.kind == TokenKind::Whitespace => token.len,
                token if token.kind == TokenKind::BlockComment { terminated: true } => token.len,
                _ => return None,
            },
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some(piece)
    })
}

pub(super) fn length_of_trivia(text: &str) -> usize {
    trivia(text).map(str::len).sum()
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    errors: SyntaxErrors,
}

impl<'a> Parser<'a> {
    /// Passes spaces, comments and attributes, and gives the rest of the text.
    fn skip(&mut self) -> &'a str {
        loop {
            self.at += length_of_trivia(&self.text[self.at..]);
            let (before, rest) = self.text.split_at(self.at);
            let marker = ["#", "--"].into_iter().find(|marker| rest.starts_with(marker));
            match marker.filter(|_| !before.trim_end().ends_with(':')) {
                Some(_) if rest.starts_with("#!") => {
                    self.at += rest.find(']').map_or(rest.len(), |end| end + 1);
                }
                Some(marker) => {
                    let cause = format!("`{marker}` does not start a comment; write `//`");
                    self.errors.recover(self.at, cause);
                    self.at += rest.find(LINE_ENDS).unwrap_or(rest.len());
                }
                None => return rest,
            }
        }
    }

    /// Passes the mark if it comes next.
    fn eat(&mut self, mark: char) -> bool {
        let is_next = self.skip().starts_with(mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn value(&mut self, depth: usize) -> Option<Node<'a>> {
        let (rest, start) = (self.skip(), self.at);
        let (mut shape, mut name) = (Shape::String, "");
        match (!rest.is_empty()).then(|| first_token(rest).kind) {
            Some(TokenKind::Literal {
                kind: LiteralKind::Str { terminated } | LiteralKind::RawStr { terminated, .. },
                suffix_start,
            }) => self.string(suffix_start, terminated)?,
            _ if rest.starts_with(CURLY_QUOTES) => self.curly_string()?,
            Some(TokenKind::Literal {
                kind: LiteralKind::Char { terminated: true },
                suffix_start,
            }) => (shape, self.at) = (Shape::Word, start + suffix_start),
            _ => {
                let word = leading_word(rest);
                (name, self.at) = (word.trim_start_matches("r#"), start + word.len());
                let after = length_of_trivia(&rest[word.len()..]);
                let can_open = word.is_empty() || word.starts_with(char::is_alphabetic);
                shape = match rest[word.len() + after..].chars().next() {
                    Some('(') if can_open => Shape::Round,
                    Some('{') if can_open => Shape::Map,
                    Some('[') if word.is_empty() => Shape::List,
                    _ if word.is_empty() => {
                        self.expected("a value");
                        return None;
                    }
                    _ => Shape::Word,
                };
            }
        }
        let items = shape.brackets().map(|pair| self.items(pair, depth)).unwrap_or_default();
        let (text, is_whole) = (&self.text[start..self.at], !self.errors.has_stopped());
        Some(Node { key: None, shape, start, text, name, items: items.into(), is_whole })
    }

    fn items(&mut self, (open, close): (char, char), depth: usize) -> Vec<Node<'a>> {
        const COMMA: &str = "a comma, or the bracket that closes this list or entry";
        let mut items: Vec<Node> = Vec::new();
        self.eat(open);
        let opened_at = self.at;
        if depth >= MAX_DEPTH {
            self.errors.stop(opened_at, "the brackets are nested too deeply");
        }
        while !self.errors.has_stopped() {
            let without_comma = items.last().filter(|_| !self.eat(','));
            if self.eat(close) {
                break;
            }
            let rest = self.skip();
            if rest.starts_with([')', ']', '}']) {
                let line = 1 + self.text[..opened_at].matches('\n').count();
                self.expected(&format!("`{close}` here, to close the `{open}` on line {line}"));
                break;
            }
            if let Some(last) = without_comma {
                let is_inch_mark = self.at == last.end() && rest.starts_with('"');
                if is_inch_mark && last.name.ends_with(|c: char| c.is_ascii_digit()) {
                    self.errors.stop(self.at, "inches are a plain number, with no `\"`");
                } else if starts_field(rest) || last.key.is_none() && starts_value(rest) {
                    self.errors.recover(last.end(), "a comma is missing here");
                } else {
                    self.expected(COMMA);
                    break;
                }
            }
            items.extend(self.item(depth + 1));
        }
        items
    }

    fn item(&mut self, depth: usize) -> Option<Node<'a>> {
        let first = self.value(depth)?;
        if self.errors.has_stopped() || !self.eat(':') {
            return Some(first);
        }
        Some(Node { key: Some(Box::new(first)), ..self.value(depth)? })
    }

    /// Passes a string that the lexer gives this length. If text runs straight on after it, the
    /// quote that ended it was not meant to.
    fn string(&mut self, length: usize, is_closed: bool) -> Option<()> {
        let (string, after) = self.text[self.at..].split_at(length);
        let is_followed = !leading_word(after).is_empty() || after.starts_with('"');
        let first_line = string.lines().next().filter(|_| is_followed || !is_closed);
        if let Some(end) = first_line.and_then(|line| closing_quote(line, &CURLY_QUOTES)) {
            self.at += end;
            self.pass_quote();
            return Some(());
        }
        let ends_where_one_opens =
            || string.trim_end_matches('"').trim_end().ends_with([':', ',', '[', '(']);
        let next = after.trim_start_matches(' ');
        if !is_closed || is_followed && ends_where_one_opens() && has_odd_quotes(after) {
            self.errors.stop(self.at, UNCLOSED);
        } else if after.starts_with('"')
            || next.starts_with(char::is_alphanumeric) && !starts_field(next) && !is_raw(next)
        {
            let cause = "this `\"` ends the text too soon; inside text, write `\\\"`";
            self.errors.stop(self.at + length - 1, cause);
        }
        self.at += length;
        (!self.errors.has_stopped()).then_some(())
    }

    fn curly_string(&mut self) -> Option<()> {
        let is_single = self.text[self.at..].starts_with(['‘', '’']);
        let quotes: &[char] = if is_single { &['’', '‘', '"'] } else { &['”', '“', '"'] };
        self.pass_quote();
        let Some(end) = closing_quote(&self.text[self.at..], quotes) else {
            self.errors.stop(self.at, UNCLOSED);
            return None;
        };
        self.at += end;
        self.pass_quote();
        Some(())
    }

    fn pass_quote(&mut self) {
        let quote = self.text[self.at..].chars().next().unwrap_or('"');
        if quote != '"' {
            let cause = format!("{quote} is a curly quote; use the straight one, \"");
            self.errors.recover(self.at, cause);
        }
        self.at += quote.len_utf8();
    }

    /// Stops at what comes next.
    fn expected(&mut self, what: &str) {
        let rest = &self.text[self.at..];
        let cause = match rest.chars().next() {
            None => "the file ends too soon: a `)` or `]` is missing".into(),
            _ if rest.starts_with("/*") => "this `/*` comment has no `*/`".into(),
            Some(odd) if !odd.is_ascii_graphic() && !odd.is_alphanumeric() => {
                format!("the character U+{:04X} cannot be used here", u32::from(odd))
            }
            _ => format!("expected {what}"),
        };
        self.errors.stop(self.at.min(self.text.trim_end().len()), cause);
    }
}

/// A name or a number, with any signs that touch it, so that `5..9` is one wrong value.
fn leading_word(text: &str) -> &str {
    let is_part = |c: char| c.is_alphanumeric() || c.is_ascii_graphic() && !is_punctuation(c);
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}

fn is_punctuation(letter: char) -> bool {
    "()[]{},:;=\"/".contains(letter)
}

fn starts_field(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text[leading_word(text).len()..].trim_start().starts_with(':')
}

fn starts_value(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || "\"([-“„‘".contains(c))
}

fn is_raw(text: &str) -> bool {
    text.starts_with("r\"") || text.starts_with("r#")
}

fn has_odd_quotes(text: &str) -> bool {
    (text.matches('"').count() - text.matches("\\\"").count()) % 2 == 1
}

/// The offset of the first of these quotes that has the end of a value after it.
fn closing_quote(text: &str, quotes: &[char]) -> Option<usize> {
    let ends_value = |rest: &str| rest.is_empty() || rest.starts_with([',', ')', ']', '\n']);
    let mut found = text.match_indices(quotes);
    found
        .find(|(at, quote)| ends_value(text[at + quote.len()..].trim_start_matches(' ')))
        .map(|it| it.0)
}
