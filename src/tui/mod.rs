//! The full screen: a stack of [`Screen`]s in one guarded terminal.
//!
//! A screen turns [`Input`] into changes of its own state, and paints that state on a [`Frame`].
//! It does no I/O in either: it asks its [`Context`] to open screens, touch files or run jobs, and
//! the results come back as input. [`run`] drives screens from a terminal, and [`Driver`] from a
//! test.
//!
//! ```
//! use monster_hunt::actions;
//! use monster_hunt::tui::{Actions, Context, Driver, Frame, Hint, Input, KeyTable, Nav, Screen};
//!
//! actions! {
//!     enum Tally("Counting") {
//!         Add = ["+", "a"], "Add", "Count one more";
//!     }
//! }
//!
//! struct Counter(u32);
//!
//! impl Screen for Counter {
//!     fn update(&mut self, input: Input, cx: &mut Context) {
//!         if cx.action(&input) == Some(Tally::Add) {
//!             self.0 += 1;
//!         } else if cx.action(&input) == Some(Nav::Back) {
//!             cx.close();
//!         }
//!     }
//!     fn draw(&mut self, frame: &mut Frame) {
//!         frame.text(1, 1, &format!("Seen: {}", self.0), frame.theme.accent);
//!     }
//!     fn key_line(&self) -> Vec<Hint> {
//!         vec![Tally::Add.hint(), Nav::Back.hint()]
//!     }
//!     fn key_tables(&self) -> Vec<&'static KeyTable> {
//!         vec![Tally::TABLE]
//!     }
//! }
//!
//! let mut driver = Driver::new(Counter(0));
//! driver.keys("a +");
//! assert!(driver.shows("Seen: 2"));
//! ```
//!
//! Screens paint in the [`Theme`]'s full colours and in Unicode. Both are reduced to what the
//! terminal can show in one place, as the changed cells are written out.

mod app;
pub mod battle;
mod campaign;
mod driver;
mod editor;
mod frame;
mod help;
mod hosting;
mod input;
mod key;
mod key_line;
mod keys;
mod menus;
mod parser;
mod rulebook;
mod saves;
mod screen;
mod settings;
mod terminal;
mod theme;
mod title;
pub mod widgets;

pub use campaign::{CampaignMenu, CampaignScreen};
pub use driver::Driver;
pub use editor::Editor;
pub use frame::Frame;
pub use hosting::{HostRequest, Hosting, Invitation, StartHosting, read_address};
pub use input::{Input, Message};
pub use key::Key;
pub use key_line::Hint;
pub use keys::{ActionRef, ActionSpec, Actions, KeyTable, Keys, Nav};
pub use menus::{Browser, DailyScreen, HuntsScreen, SetupScreen, SkirmishScreen};
pub use parser::InputParser;
pub use rulebook::Rulebook;
pub use saves::{LoadScreen, SaveScreen, resume};
pub use screen::{Context, Job, Screen};
pub use settings::SettingsScreen;
pub use terminal::{GuestTerminal, Received, SERVER_THREAD, TerminalError, prepare, run, serve};
pub use theme::{Counter, Rgb, Theme, Tints};
pub use title::Title;

/// Every screen's keys, for the settings screen to list and the settings file to name.
fn key_tables() -> Vec<&'static KeyTable> {
    vec![
        Nav::TABLE,
        battle::Battle::TABLE,
        widgets::Reply::TABLE,
        saves::Saves::TABLE,
        rulebook::Reading::TABLE,
        settings::Rebinding::TABLE,
        campaign::Camp::TABLE,
        editor::Editing::TABLE,
        battle::Curtain::TABLE,
        battle::Aftermath::TABLE,
        battle::Replaying::TABLE,
        battle::Talk::TABLE,
    ]
}
