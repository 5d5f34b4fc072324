//! Verbs that agree with a name.

/// Whether a squad's or a side's name is a plural: `Keepers`, but not `Compass` or `Rufus`.
pub(super) fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_singular = ["ss", "us", "is"].iter().any(|end| name.ends_with(end));
    name.ends_with('s') && !is_singular || name.ends_with("men") || name.ends_with("people")
}

/// `goes to it` for one, and `go to it` for many. A space may come before the verb.
pub(super) fn agreeing(words: &str, is_one: bool) -> String {
    let (space, words) = words.split_at(words.len() - words.trim_start().len());
    let end = words.find(|it: char| !it.is_alphabetic()).unwrap_or(words.len());
    let (verb, rest) = words.split_at(end);
    let (stem, ending) = match verb {
        _ if is_one => (verb, ""),
        "is" => ("are", ""),
        "was" => ("were", ""),
        "has" => ("have", ""),
        _ if let Some(stem) = verb.strip_suffix("ies").filter(|it| it.len() > 1) => (stem, "y"),
        _ if ["oes", "ches", "shes", "sses", "xes"].iter().any(|end| verb.ends_with(end)) => {
            (&verb[..verb.len() - 2], "")
        }
        _ => (verb.strip_suffix('s').unwrap_or(verb), ""),
    };
    format!("{space}{stem}{ending}{rest}")
}

/// The words, as they follow this name.
pub(super) fn after(name: &str, words: &str) -> String {
    agreeing(words, !is_plural(name))
}

/// What follows a name to say that something is its own.
pub(super) fn possessive(name: &str) -> &'static str {
    if is_plural(name) && name.ends_with(['s', 'S']) { "'" } else { "'s" }
}

/// `a tank`, `an APC`.
pub(crate) fn one(noun: &str) -> String {
    let is_a_vowel = |letter: char| "aeiou".contains(letter.to_ascii_lowercase());
    format!("{} {noun}", if noun.starts_with(is_a_vowel) { "an" } else { "a" })
}
