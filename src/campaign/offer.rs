//! What an option costs, its odds and what comes of it, as sentences.

use itertools::Itertools;

use super::words::*;

/// One thing that an option does.
#[derive(Clone, PartialEq)]
pub struct Upshot {
    subject: Subject,
    words: Span,
}

#[derive(Clone, PartialEq)]
enum Subject {
    Gain,
    Loss,
    Person(String),
    /// The words have their own.
    Own,
}

impl Upshot {
    /// `you gain` a thing: `12 meals`, `a trap`.
    pub fn gain(thing: impl ToString) -> Self {
        Self { subject: Subject::Gain, words: good(thing) }
    }

    /// `you lose` a thing; or, as a price, `it costs` it.
    pub fn loss(thing: impl ToString) -> Self {
        Self { subject: Subject::Loss, words: bad(thing) }
    }

    /// A gain or a loss, by its sign. `amount` words its size.
    pub fn change(by: impl Into<i32>, amount: impl Fn(usize) -> String) -> Self {
        let by = by.into();
        let amount = amount(by.unsigned_abs() as usize);
        if by < 0 { Self::loss(amount) } else { Self::gain(amount) }
    }

    /// What befalls somebody: `is wounded`.
    pub fn of(who: &str, words: Span) -> Self {
        Self { subject: Subject::Person(who.into()), words }
    }

    /// A whole clause, with no capital or full stop: `the herd leaves`.
    pub fn clause(words: Span) -> Self {
        Self { subject: Subject::Own, words }
    }

    /// On its own: `You gain 12 meals.`
    pub(super) fn sentence(self) -> Line {
        say![told(vec![self]).capitalised(), "."]
    }
}

/// One way that an option can turn out.
#[derive(Default)]
pub(super) struct Way {
    pub upshots: Vec<Upshot>,
    /// Something may follow from it on another day.
    pub lasts: bool,
}

/// The throw on which an option turns.
pub(super) struct Gamble {
    pub who: Name,
    pub needs: Line,
    pub chance: f64,
    pub otherwise: Way,
}

impl Choice {
    /// Says what it costs and how it may turn out, and puts its price and chance beside its label.
    pub(super) fn offering(self, costs: Vec<Upshot>, then: Way, gamble: Option<Gamble>) -> Self {
        let (price, certain): (Vec<_>, Vec<_>) =
            costs.into_iter().partition(|it| it.subject == Subject::Loss);
        let price = gathered(price.into_iter().map(|it| it.words));
        let chance = gamble.as_ref().map(|it| odds(it.chance));
        let note = Line::joined(price.iter().cloned().chain(chance), ", ");
        let price = (!price.is_empty()).then(|| phrase!("It costs {}.", Line::listed(price)));
        let outcome =
            |Way { upshots, lasts }| match (told([certain.clone(), upshots].concat()), lasts) {
                (now, true) if now.is_empty() => say!["nothing comes of it yet."],
                (now, false) if now.is_empty() => say!["nothing comes of it."],
                (now, lasts) => say![now, ".", lasts.then_some(" That may not be the end of it.")],
            };
        let Some(Gamble { who, needs, chance, otherwise }) = gamble else {
            return self.note(note).about(sentences([say![price], outcome(then).capitalised()]));
        };
        let ways = phrase!(
            "If it goes well ({}), {} If not, {}",
            odds(chance),
            outcome(then),
            outcome(otherwise)
        );
        let throw = Span::quiet(format!("{who} needs {needs}."));
        self.note(note).about(sentences([say![price], ways])).about(throw)
    }
}

/// How a [`Gamble`] fell.
pub(super) fn thrown(who: &str, needs: &str, roll: Roll, passed: bool) -> Line {
    let result = if passed { good("It goes well.") } else { bad("It goes badly.") };
    phrase!("{who} needs {needs}, and throws {}. {}", roll, result)
}

/// A clause for each subject: `you gain 8 supply and two traps, and Pike is wounded`.
pub(super) fn told(upshots: Vec<Upshot>) -> Line {
    let mut groups: Vec<(Subject, Vec<Span>)> = Vec::new();
    for Upshot { subject, words } in upshots {
        let is_said = |(its, all): &(_, Vec<_>)| *its == Subject::Own && all.contains(&words);
        match groups
            .iter_mut()
            .find(|it| it.0 == subject && (subject != Subject::Own || is_said(it)))
        {
            Some((Subject::Own, _)) => {}
            Some((_, all)) => all.push(words),
            None => groups.push((subject, vec![words])),
        }
    }
    let clause = |(place, (subject, all)): (usize, &(Subject, Vec<Span>))| {
        let words = Line::listed(gathered(all.iter().cloned()));
        let is_an_echo = all.len() == 1 && groups[..place].last().is_some_and(|it| it.1 == *all);
        match subject {
            Subject::Gain => say!["you gain ", words],
            Subject::Loss => say!["you lose ", words],
            Subject::Person(who) if is_an_echo => {
                let so = if all[0].text.starts_with("is ") { "so is " } else { "so does " };
                say![so, Span::name(who)]
            }
            Subject::Person(who) => say![Span::name(who), " ", words],
            Subject::Own => words,
        }
    };
    let mut clauses = groups.iter().enumerate().map(clause).collect_vec();
    let last = clauses.pop();
    let and = (!clauses.is_empty()).then_some(", and ");
    say![Line::joined(clauses, ", "), and, last]
}

/// Counts each run of one thing: `a stick of dynamite`, twice, is `2 sticks of dynamite`.
pub(super) fn gathered(things: impl Iterator<Item = Span>) -> Vec<Span> {
    let gather = |(count, thing): (usize, Span)| match thing
        .text
        .strip_prefix("a ")
        .or(thing.text.strip_prefix("an "))
    {
        Some(noun) if count > 1 => {
            let (head, tail) = noun.split_at(noun.find(" of ").unwrap_or(noun.len()));
            vec![Span::new(thing.ink, counted(count, head) + tail)]
        }
        _ => vec![thing; count],
    };
    things.dedup_with_count().flat_map(gather).collect()
}
