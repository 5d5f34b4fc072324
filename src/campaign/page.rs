//! What a campaign puts to the player.

use std::sync::Arc;

use crate::campaign::Order;
use crate::narrate::{Line, Part, say};

#[derive(Clone, Default)]
pub struct Page {
    /// While it stays the same, the screen keeps the player's place among the choices.
    pub title: String,
    /// A paragraph to a line.
    pub prose: Vec<Line>,
    pub choices: Vec<Choice>,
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
    pub barred: Option<Line>,
    /// Taking it closes the list that it is in.
    pub closes: bool,
    /// It is how things stand now, so its list opens at it.
    pub is_current: bool,
}

/// Makes an order of what was typed, or says what is wrong with it.
pub type Reader = Arc<dyn Fn(&str) -> Result<Order, String> + Send + Sync>;

/// What taking a choice does.
#[derive(Clone)]
pub enum Then {
    Order(Order),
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

impl Sheet {
    pub const fn new(title: &'static str, lines: Vec<Line>) -> Self {
        Self { title, chart: Vec::new(), lines }
    }
}

impl Page {
    pub fn new(title: impl Into<String>, prose: Vec<Line>, choices: Vec<Choice>) -> Self {
        Self { title: title.into(), prose, choices }
    }
}

impl Choice {
    pub(super) fn new(label: impl Into<String>, then: Then) -> Self {
        let (note, about) = Default::default();
        Self {
            label: label.into(),
            note,
            about,
            then,
            barred: None,
            closes: false,
            is_current: false,
        }
    }

    pub fn order(label: impl Into<String>, order: impl Into<Order>) -> Self {
        Self::new(label, Then::Order(order.into()))
    }

    pub fn menu(label: impl Into<String>, sheet: Option<&'static str>, choices: Vec<Self>) -> Self {
        Self::new(label, Then::Menu { choices, sheet })
    }

    pub fn typed<O: Into<Order>>(
        label: impl Into<String>,
        question: impl Into<String>,
        read: impl Fn(&str) -> Result<O, String> + Send + Sync + 'static,
    ) -> Self {
        let read = Arc::new(move |text: &str| read(text).map(O::into));
        Self::new(label, Then::Typed { question: question.into(), read })
    }

    pub fn note(self, note: impl Part) -> Self {
        Self { note: say![note], ..self }
    }

    /// Adds a paragraph, unless it is empty.
    pub fn about(mut self, paragraph: impl Part) -> Self {
        self.about.extend(Some(say![paragraph]).filter(|line| !line.is_empty()));
        self
    }

    pub fn closing(self) -> Self {
        Self { closes: true, ..self }
    }

    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// The choices that it opens, if any.
    pub fn opens(&self) -> Option<&[Self]> {
        if let Then::Menu { choices, .. } = &self.then { Some(choices) } else { None }
    }

    pub fn gives(&self) -> Option<&Order> {
        if let Then::Order(order) = &self.then { Some(order) } else { None }
    }
}
