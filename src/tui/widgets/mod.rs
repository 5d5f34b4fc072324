//! The parts that screens are made of.

mod dialog;
mod facts;
mod field;
mod form;
mod menu;
mod panel;
mod scroll;
mod text;

pub use dialog::{Prompt, Question, Reply, draw_prompt};
pub use facts::{Fact, fact, lay_out};
pub use field::TextField;
pub use form::{Form, Row, cycle};
pub use menu::{Menu, MenuEvent};
pub use panel::{bar, centred, dialog_box, dice, draw_faults, header, rule, take_rows};
pub use scroll::Scroll;
pub(super) use text::simple_length;
pub use text::{fit, line_width, markup, spread, width, wrap};
