//! Users' text, made safe to show.

use crate::engine::model::name_key;

/// A control code, or a mark that reorders or breaks the text round it.
pub(super) fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of plain text, with single spaces.
///
/// ```
/// assert_eq!(monster_hunt::content::clean_line(" Big\t\u{7}Bertha "), "Big Bertha");
/// ```
pub fn clean_line(text: &str) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_unprintable, ""));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Plain text in paragraphs. An indented line carries on from the one before it.
pub fn clean_prose(text: &str) -> String {
    let mut prose = String::new();
    let mut after_blank = false;
    for line in text.lines() {
        let words = clean_line(line);
        if !words.is_empty() && !prose.is_empty() {
            let indented = line.starts_with(char::is_whitespace);
            prose += match (after_blank, indented) {
                (true, _) => "\n\n",
                (false, true) => " ",
                (false, false) => "\n",
            };
        }
        after_blank = words.is_empty();
        prose += &words;
    }
    prose
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The known name that `name` is most likely a misspelling or a part of.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    const LONGEST_COMPARED: usize = 64;
    let key = |name: &str| name_key(&name.chars().take(LONGEST_COMPARED).collect::<String>());
    let wanted = key(name);
    let likeness = |other: &str| {
        let other = key(other);
        let spelling = strsim::normalized_damerau_levenshtein(&wanted, &other);
        let shares = wanted.len().min(other.len()) >= 3
            && (other.contains(&wanted) || wanted.contains(&other));
        if shares { 0.5 + spelling / 2.0 } else { spelling }
    };
    let scored = known.into_iter().map(|other| (likeness(other.as_ref()), other));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(likeness, _)| likeness >= 0.5).map(|(_, other)| other)
}

/// Says that there is no such `thing`, and what may have been meant.
pub fn unknown<S: AsRef<str>>(
    thing: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let hint = match nearest(name, &known) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if known.len() == 1 => format!("; there is only `{}`", known[0]),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("; use one of `{}`", known.join("`, `"))
        }
        None => String::new(),
    };
    format!("there is no {thing} `{}`{hint}", shortened(name, 60))
}

pub(super) fn shortened(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
