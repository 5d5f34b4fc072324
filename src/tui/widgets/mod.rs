//! The parts that screens are made of.

mod dialog;
mod facts;
mod field;
mod form;
mod ink;
mod menu;
mod panel;
mod scroll;
mod text;

pub use dialog::{Prompt, Question, Reply, draw_prompt};
pub use facts::{Fact, fact, lay_out};
pub use field::TextField;
pub use form::{Form, Row, cycle};
pub use ink::{inked, inked_span, markup};
pub use menu::{Menu, MenuEvent};
pub use panel::{bar, centred, dialog_box, dice, draw_faults, header, rule, take_rows};
pub use scroll::Scroll;
pub(super) use text::{NO_BREAK, simple_length};
pub use text::{fit, line_width, spread, width, wrap};
