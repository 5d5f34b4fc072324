//! Input on Windows, whose console sends records and not bytes. It has no job control.

use std::io;
use std::sync::mpsc::Sender;

use super::event_loop::Event;
use crate::tui::Input;

pub fn block_signals() -> io::Result<()> {
    Ok(())
}

/// Starts the thread that sends input as events.
pub fn watch(events: &Sender<Event>) -> io::Result<()> {
    let events = events.clone();
    std::thread::Builder::new().name("input".into()).spawn(move || {
        while let Ok(read) = crossterm::event::read() {
            let event = match read {
                crossterm::event::Event::Resize(..) => Some(Event::Resize),
                other => Input::from_event(other).map(Event::Input),
            };
            event.map_or(Ok(()), |event| events.send(event))?;
        }
        events.send(Event::End)
    })?;
    Ok(())
}

pub fn is_in_background() -> bool {
    false
}

pub fn request_suspend() {}

pub fn suspend() -> io::Result<()> {
    Ok(())
}
