//! What a campaign puts to the player.

use std::sync::Arc;

use super::words::bad;
use super::{AnyOrder, Refused};
use crate::narrate::{Line, Part, say};

/// A decision, a briefing or an ending. Both front ends show it, so it is worded once.
#[derive(Clone, Default)]
pub struct Page {
    /// While it stays the same, the screen keeps the player's place among the choices.
    pub title: String,
    /// A paragraph to a line.
    pub prose: Vec<Line>,
    pub choices: Vec<Choice>,
    /// A screen puts the People's wall painting above it.
    pub shows_the_wall: bool,
}

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    /// A word or two beside the label: its cost, or its odds.
    pub note: Line,
    /// Its reasons, and its odds in their parts.
    pub about: Vec<Line>,
    pub then: Then,
    /// Why it cannot be taken.
    pub barred: Option<Refused>,
    /// Taking it closes the list that it is in.
    pub closes: bool,
    /// It is how things stand now, so its list opens at it.
    pub is_current: bool,
    /// It leads to a battle, whose chance and cost are worth working out.
    pub is_risky: bool,
    /// It cannot be undone and is often the first, so a stray Enter must not take it.
    pub is_guarded: bool,
    /// Its order leads to a battle, and says who is to fight it.
    pub commander: Option<Commander>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commander {
    Player,
    Sergeant,
}

/// Makes an order of what was typed, or says what is wrong with it.
type Reader = Arc<dyn Fn(&str) -> Result<AnyOrder, String> + Send + Sync>;

/// What taking a choice does.
#[derive(Clone)]
pub enum Then {
    Order(AnyOrder),
    /// Opens further choices, beside the sheet of this title if there is one.
    Menu {
        choices: Vec<Choice>,
        sheet: Option<&'static str>,
    },
    /// Asks for a name or a cell.
    Typed {
        question: String,
        read: Reader,
    },
    TakeCommand,
    Delegate,
}

/// Something to look up. The screen gives it a tab, and line mode a command.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// One word.
    pub title: &'static str,
    /// Goes above the lines on a screen, and is left out where it would be read aloud.
    pub chart: Vec<Line>,
    pub lines: Vec<Line>,
}

/// One entry of a campaign's journal.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub line: Line,
    /// Whether it begins a section, as a new day does.
    pub is_heading: bool,
}

impl Sheet {
    pub const fn new(title: &'static str, lines: Vec<Line>) -> Self {
        Self { title, chart: Vec::new(), lines }
    }
}

impl Page {
    /// Empty paragraphs are left out.
    pub fn new(
        title: impl ToString,
        prose: impl IntoIterator<Item = Line>,
        choices: Vec<Choice>,
    ) -> Self {
        let prose = prose.into_iter().filter(|line| !line.is_empty()).collect();
        Self { title: title.to_string(), prose, choices, shows_the_wall: false }
    }
}

impl Choice {
    pub(super) fn new(label: impl ToString, then: Then) -> Self {
        let (note, about, barred, commander) = Default::default();
        let [closes, is_current, is_risky, is_guarded] = [false; _];
        Self {
            label: label.to_string(),
            note,
            about,
            then,
            barred,
            closes,
            is_current,
            is_risky,
            is_guarded,
            commander,
        }
    }

    pub fn order(label: impl ToString, order: impl Into<AnyOrder>) -> Self {
        Self::new(label, Then::Order(order.into()))
    }

    pub(crate) fn menu(
        label: impl ToString,
        sheet: Option<&'static str>,
        choices: Vec<Self>,
    ) -> Self {
        Self::new(label, Then::Menu { choices, sheet })
    }

    pub(crate) fn typed<O: Into<AnyOrder>>(
        label: impl ToString,
        question: impl Into<String>,
        read: impl Fn(&str) -> Result<O, String> + Send + Sync + 'static,
    ) -> Self {
        let read = Arc::new(move |text: &str| read(text).map(O::into));
        Self::new(label, Then::Typed { question: question.into(), read })
    }

    pub(crate) fn note(self, note: impl Part) -> Self {
        Self { note: without_blanks(note), ..self }
    }

    /// Adds a paragraph, unless it is empty.
    pub(crate) fn about(mut self, paragraph: impl Part) -> Self {
        self.about.extend(Some(without_blanks(paragraph)).filter(|line| !line.is_empty()));
        self
    }

    /// Puts a warning, if there is one, at the head of the first paragraph, which is always shown.
    pub(crate) fn warning(mut self, warning: Option<String>) -> Self {
        if let Some((warning, first)) = warning.zip(self.about.first_mut()) {
            *first = say![bad(warning), " ", std::mem::take(first)];
        }
        self
    }

    pub(crate) fn closing(self) -> Self {
        Self { closes: true, ..self }
    }

    pub(crate) fn risky(self) -> Self {
        Self { is_risky: true, ..self }
    }

    pub(crate) fn guarded(self) -> Self {
        Self { is_guarded: true, ..self }
    }

    pub(crate) fn fought_by(self, commander: Commander) -> Self {
        Self { commander: Some(commander), ..self }
    }

    /// It leaves a battle to the sergeant.
    pub(crate) fn for_the_sergeant(self) -> Self {
        let about = "It is fought at once, by the same rules, and cannot be undone.";
        self.about(about).fought_by(Commander::Sergeant).risky()
    }

    pub(crate) fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// The choices that it opens, if any.
    pub fn opens(&self) -> Option<&[Self]> {
        if let Then::Menu { choices, .. } = &self.then { Some(choices) } else { None }
    }

    pub(crate) fn gives(&self) -> Option<&AnyOrder> {
        if let Then::Order(order) = &self.then { Some(order) } else { None }
    }
}

fn without_blanks(part: impl Part) -> Line {
    let mut line = say![part];
    line.spans.retain(|span| !span.text.is_empty());
    line
}
