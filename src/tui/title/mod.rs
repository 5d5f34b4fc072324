//! The title menu.

mod picture;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::widgets::{Menu, MenuEvent};
use super::{Actions, Context, Frame, Hint, Input, Nav, Screen, SettingsScreen};

const MENU_COLUMNS: u16 = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    Rulebook,
    Settings,
    Quit,
}

impl Entry {
    fn label(self) -> &'static str {
        match self {
            Self::Rulebook => "Rulebook",
            Self::Settings => "Settings",
            Self::Quit => "Quit",
        }
    }

    fn blurb(self) -> &'static str {
        match self {
            Self::Rulebook => "Every rule.",
            Self::Settings => "Theme, colours, animation and keys.",
            Self::Quit => "The monsters will wait.",
        }
    }
}

#[derive(Default)]
pub struct Title {
    entries: Vec<Entry>,
    menu: Menu,
}

impl Title {
    pub fn new() -> Self {
        Self { entries: vec![Entry::Rulebook, Entry::Settings, Entry::Quit], ..Self::default() }
    }
}

impl Screen for Title {
    fn update(&mut self, input: Input, cx: &mut Context) {
        if let Some(MenuEvent::Chosen(row)) = self.menu.update(&input, cx.keys, self.entries.len())
        {
            match self.entries[row] {
                Entry::Settings => cx.open(SettingsScreen::new()),
                Entry::Rulebook => cx.open(super::Rulebook::new()),
                Entry::Quit => cx.quit(),
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let top =
            picture::draw(frame, area, MENU_COLUMNS, self.entries[self.menu.selected()].blurb());
        let menu = Rect::new(2, top + 2, MENU_COLUMNS - 4, self.entries.len() as u16);
        self.menu.draw(frame, menu, self.entries.iter().map(|entry| Line::raw(entry.label())));
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Select.hint(), Nav::Up.hint().through(Nav::Down).label("Choose")]
    }
}
