//! The player's place among a page's choices.

use crate::campaign::{AnyOrder, Choice, Page, Then};
use crate::tui::widgets::Menu;

pub(super) struct ChoiceList {
    pub page: Page,
    /// The place of each list that has been opened, in the one before it.
    path: Vec<usize>,
    pub menu: Menu,
    /// The selection fell where it is after an order, and the player has not touched it since.
    pub is_unaimed: bool,
}

impl ChoiceList {
    pub fn new(page: Page) -> Self {
        let mut menu = Menu::with_preview();
        menu.select(first_open(&page.choices));
        Self { page, path: Vec::new(), menu, is_unaimed: false }
    }

    /// The choices that have been opened, outermost first.
    pub fn opened(&self) -> impl Iterator<Item = &Choice> {
        self.path.iter().scan(self.page.choices.as_slice(), |choices, &place| {
            let choice = choices.get(place)?;
            *choices = choice.opens()?;
            Some(choice)
        })
    }

    pub fn choices(&self) -> &[Choice] {
        self.opened().last().and_then(Choice::opens).unwrap_or(&self.page.choices)
    }

    pub fn selected(&self) -> Option<&Choice> {
        self.choices().get(self.menu.selected())
    }

    /// The sheet that goes with the list that is open.
    pub fn sheet(&self) -> Option<&'static str> {
        let sheet = |choice: &Choice| match choice.then {
            Then::Menu { sheet, .. } => sheet,
            _ => None,
        };
        self.opened().filter_map(sheet).last()
    }

    pub fn open_selected(&mut self) {
        self.path.push(self.menu.selected());
        let current = self.choices().iter().position(|it| it.is_current);
        self.menu.select(current.unwrap_or(first_open(self.choices())));
    }

    /// False if no list was open.
    pub fn close(&mut self) -> bool {
        self.path.pop().map(|place| self.menu.select(place)).is_some()
    }

    /// Takes up the page that follows an order. If it is the same decision, the place is kept,
    /// unless it is on the page itself and can no longer be taken. In a list it stays even so, or
    /// one Enter too many at a shop would buy something else.
    pub fn turn_to(&mut self, page: Page) {
        self.keep_place_on(page);
        self.is_unaimed = true;
    }

    fn keep_place_on(&mut self, page: Page) {
        let labels: Vec<_> = self.opened().map(|choice| choice.label.clone()).collect();
        let (selected, row) = (self.selected().map(|it| it.label.clone()), self.menu.selected());
        if page.title != self.page.title {
            *self = Self::new(page);
            return;
        }
        (self.page, self.path) = (page, Vec::new());
        for label in labels {
            let is_it =
                |it: &Choice| it.label == label && it.opens().is_some_and(|it| !it.is_empty());
            let Some(place) = self.choices().iter().position(is_it) else {
                return self.menu.select(first_open(self.choices()));
            };
            self.path.push(place);
        }
        let same = self.choices().iter().position(|it| Some(&it.label) == selected.as_ref());
        self.menu.select(same.unwrap_or(row.min(self.choices().len().saturating_sub(1))));
        if self.path.is_empty() && !self.selected().is_some_and(is_open) {
            self.menu.select(first_open(self.choices()));
        }
    }

    /// Selects the choice that gives this order, however deep it lies. False if there is none.
    pub fn point_at(&mut self, order: &AnyOrder) -> bool {
        let Some(mut path) = path_to(&self.page.choices, order) else { return false };
        self.menu.select(path.pop().unwrap_or(0));
        (self.path, self.is_unaimed) = (path, false);
        true
    }
}

/// Whether it can be taken, or is a list of which something can.
fn is_open(choice: &Choice) -> bool {
    choice.barred.is_none() && choice.opens().is_none_or(|it| it.iter().any(is_open))
}

fn first_open(choices: &[Choice]) -> usize {
    choices.iter().position(is_open).unwrap_or(0)
}

fn path_to(choices: &[Choice], order: &AnyOrder) -> Option<Vec<usize>> {
    let within = |(place, choice): (usize, &Choice)| {
        Some([vec![place], path_to(choice.opens()?, order)?].concat())
    };
    let here = choices.iter().position(|choice| choice.gives() == Some(order));
    here.map(|place| vec![place]).or_else(|| choices.iter().enumerate().find_map(within))
}
