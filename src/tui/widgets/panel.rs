//! Rules, boxes, bars and dice.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::wrap;
use crate::content::Diagnostics;
use crate::narrate::capitalised;
use crate::tui::frame::Frame;
use crate::tui::theme::{Rgb, Theme};

/// Cuts rows off the top of an area.
pub fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    area.y += taken.height;
    area.height -= taken.height;
    taken
}

/// A rectangle of at most this size in the middle of an area.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// The top line of a screen. Returns the rest of the screen, inside a margin.
pub fn header(frame: &mut Frame, title: &str, note: &str) -> Rect {
    let (theme, mut area) = (frame.theme, frame.area());
    let row = take_rows(&mut area, 1);
    frame.fill(row, theme.text.on(theme.bar));
    let row = row.inner(Margin::new(1, 0));
    let end = frame.line(row, Span::styled(title, theme.accent.bold())) + 3;
    let rest = Rect { x: end, width: row.right().saturating_sub(end), ..row };
    frame.line(rest, Line::styled(note, theme.muted).right_aligned());
    take_rows(&mut area, 1);
    area.inner(Margin::new(2, 0))
}

/// A panel's heading, `Title ─────`, in the top row of an area. Returns the rest of the area.
pub fn rule(frame: &mut Frame, mut area: Rect, title: &str) -> Rect {
    let (theme, row) = (frame.theme, take_rows(&mut area, 1));
    let end =
        frame.line(row, Span::styled(title, theme.accent.bold())) + u16::from(!title.is_empty());
    frame.each_cell(Rect { x: end, width: row.right().saturating_sub(end), ..row }, |cell| {
        cell.set_symbol("─").set_style(theme.line);
    });
    area
}

/// A titled box in the middle of the screen, with this much room inside if it fits. Returns the
/// inside.
pub fn dialog_box(frame: &mut Frame, title: &str, width: u16, height: u16) -> Rect {
    let theme = frame.theme;
    let area = centred(frame.area(), width.saturating_add(6), height.saturating_add(4));
    frame.fill(area, theme.text.on(theme.bar));
    frame
        .render(Block::bordered().border_type(BorderType::Rounded).border_style(theme.muted), area);
    let title = Span::styled(format!(" {title} "), theme.accent.bold());
    frame.line(area.inner(Margin::new(2, 0)), title);
    area.inner(Margin::new(3, 2))
}

/// A thin bar that is `value` out of `full`. Anything above nothing shows.
pub fn bar(value: u32, full: u32, columns: u16, colour: Rgb, theme: &Theme) -> [Span<'static>; 2] {
    let filled =
        (u64::from(value.min(full)) * u64::from(columns)).div_ceil(full.max(1).into()) as usize;
    let empty = usize::from(columns) - filled;
    [Span::styled("━".repeat(filled), colour), Span::styled("─".repeat(empty), theme.line)]
}

/// Dice as chips, with a space between each two.
pub fn dice(
    faces: impl IntoIterator<Item = impl std::fmt::Display>,
    theme: &Theme,
) -> Vec<Span<'static>> {
    let chips = faces.into_iter().map(|face| Span::styled(format!(" {face} "), theme.die));
    chips.flat_map(|chip| [Span::raw(" "), chip]).skip(1).collect()
}

/// What is wrong with a file, under its name.
pub fn draw_faults(frame: &mut Frame, area: Rect, name: &str, faults: &Diagnostics) {
    let (theme, area) = (frame.theme, rule(frame, area, name));
    let mut lines = vec![Line::styled("This file cannot be opened as it is.", theme.muted)];
    for fault in faults.0.iter().take(area.height.into()) {
        lines.push(Line::default());
        if let Some(spot) = &fault.spot {
            let mut place = format!("Line {}, column {}", spot.line, spot.column);
            if fault.file != faults.0[0].file {
                place += &format!(" of {}", crate::content::name_of(fault.file.as_ref()));
            }
            lines.push(Line::styled(place, theme.bad.bold()));
            lines.push(Line::styled(spot.text.trim(), theme.muted));
        }
        lines.extend(wrap(&Line::raw(capitalised(&fault.cause)), area.width));
    }
    frame.lines(area, lines);
}
