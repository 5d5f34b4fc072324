//! The parts that screens are made of.

mod dialog;
mod facts;
mod field;
mod form;
mod ink;
mod medal;
mod menu;
mod panel;
mod portrait;
mod scroll;
mod text;

pub use dialog::{Prompt, Question};
pub(super) use dialog::{Reply, draw_prompt};
pub(super) use facts::{Fact, fact, lay_out};
pub use field::TextField;
pub(super) use form::{Form, Row, cycle, cycle_or_none};
pub use ink::{inked, inked_span, markup};
pub use medal::{MedalCard, draw_medals, star};
pub use menu::{Menu, MenuEvent};
pub(super) use panel::{bar, centred, dialog_box, dice, draw_faults, header, rule, take_rows};
pub(super) use portrait::{PortraitSize, portrait};
pub(super) use scroll::Scroll;
pub(super) use text::{NO_BREAK, line_width, simple_length};
pub use text::{fit, spread, width, wrap};
