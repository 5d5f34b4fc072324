//! All that can happen to a screen.

use std::any::Any;
use std::time::Duration;

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::key::{self, Key};

#[derive(Debug)]
pub enum Input {
    /// The screen has come to the top: it is new, or the one above it has closed.
    Shown,
    /// A key, or a click on the key line or a hotspot. [`Context::action`](super::Context::action)
    /// names it.
    Key(Key),
    /// Pasted text, for a screen that [is typing](super::Screen::is_typing).
    Paste(String),
    Click(Position),
    RightClick(Position),
    /// The mouse moved with a button held.
    Drag(Position),
    Release(Position),
    Hover(Position),
    /// One notch of the wheel: `by` is 1 down and -1 up.
    Wheel {
        at: Position,
        by: isize,
    },
    /// The time since the last tick, or since the screen began to
    /// [want them](super::Screen::next_tick).
    Tick(Duration),
    /// What a piece of I/O or a job returned, or a dialog answered.
    Message(Message),
}

impl Input {
    /// Takes out a message of this type, if that is what the input is.
    pub fn take<T: Any>(&mut self) -> Option<T> {
        match self {
            Self::Message(message) => message.take(),
            _ => None,
        }
    }

    /// Whether the player did this on purpose, as opposed to moving the mouse or letting time pass.
    pub fn is_press(&self) -> bool {
        matches!(self, Self::Key(_) | Self::Click(_) | Self::RightClick(_))
    }

    pub(super) fn from_event(event: Event) -> Option<Self> {
        match event {
            Event::Key(event) if event.kind != KeyEventKind::Release => {
                Some(Self::Key(key::pressed(event)))
            }
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::Down(MouseButton::Right) => Some(Self::RightClick(at)),
                    MouseEventKind::Drag(_) => Some(Self::Drag(at)),
                    MouseEventKind::Up(_) => Some(Self::Release(at)),
                    MouseEventKind::Moved => Some(Self::Hover(at)),
                    MouseEventKind::ScrollDown => Some(Self::Wheel { at, by: 1 }),
                    MouseEventKind::ScrollUp => Some(Self::Wheel { at, by: -1 }),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// A value of any type, on its way to the screen that asked for it.
#[derive(Debug)]
pub struct Message(Option<Box<dyn Any + Send>>);

impl Message {
    pub(super) fn new(value: impl Any + Send) -> Self {
        Self(Some(Box::new(value)))
    }

    fn take<T: Any>(&mut self) -> Option<T> {
        self.0.take_if(|value| value.is::<T>())?.downcast().ok().map(|value| *value)
    }
}
