//! Sends the terminal only the cells that changed, in as few bytes as will do.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{cursor, queue};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Position;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthChar;

use super::reduce::{self, CellStyle, Colour};
use crate::tui::frame::Canvas;
use crate::tui::theme::{Look, Theme};

/// Equal to no cell that a screen paints: the right half of a wide character, or a cell not yet
/// sent.
const UNKNOWN: Cell = Cell::new("\0");

const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// Up to so many changes are sent colour by colour, since a colour costs five times the bytes of a
/// move. More than that come in long runs anyway.
const MOST_GROUPED: usize = 160;

/// One cell to be sent.
#[derive(Clone, Copy)]
struct Change {
    at: Position,
    style: CellStyle,
    is_blank: bool,
    /// Whether it is two columns wide.
    is_wide: bool,
    /// Whether terminals agree on where it leaves the cursor.
    has_known_width: bool,
}

/// What the terminal is known to show, and the state that it was left in.
#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    changes: Vec<Change>,
    look: Option<Look>,
    style: Option<CellStyle>,
    at: Option<Position>,
    shows_caret: Option<bool>,
}

/// Whether it shows nothing but its background.
fn is_bare(cell: &Cell) -> bool {
    cell.symbol() == " " && cell.modifier.is_empty()
}

impl Painter {
    /// Appends nothing at all if nothing changed.
    pub fn paint(
        &mut self,
        canvas: &mut Canvas,
        theme: &Theme,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        if self.shown.area != canvas.buffer.area || self.look != Some(theme.look) {
            self.shown = Buffer::filled(canvas.buffer.area, UNKNOWN);
            (self.look, self.style) = (Some(theme.look), None);
            canvas.touched.fill(0..canvas.buffer.area.width);
        }
        let start = out.len();
        queue!(out, BeginSynchronizedUpdate)?;
        let empty = out.len();
        for y in 0..canvas.buffer.area.height {
            let touched = std::mem::take(&mut canvas.touched[usize::from(y)]);
            if !touched.is_empty() {
                self.compare_row(&canvas.buffer, y, touched, theme);
            }
        }
        self.send_changes(&canvas.buffer, theme, out)?;
        if let Some(cursor) = canvas.cursor.filter(|&cursor| canvas.buffer.area.contains(cursor)) {
            self.move_to(cursor, out)?;
        }
        if self.shows_caret.replace(canvas.shows_caret) != Some(canvas.shows_caret) {
            if canvas.shows_caret { queue!(out, cursor::Show)? } else { queue!(out, cursor::Hide)? }
        }
        if out.len() == empty {
            out.truncate(start);
            return Ok(());
        }
        queue!(out, EndSynchronizedUpdate)
    }

    /// Adds a change for each cell that differs from what is shown.
    fn compare_row(&mut self, buffer: &Buffer, y: u16, touched: Range<u16>, theme: &Theme) {
        let (mut x, end) = (usize::from(touched.start), usize::from(touched.end));
        let (first, columns) = (buffer.index_of(0, y), usize::from(buffer.area.width));
        let row = &buffer.content[first..first + columns];
        if x > 0 && self.shown.content[first + x] == UNKNOWN {
            x -= 1;
        }
        // A terminal that cannot join an emoji draws each of its parts, over the cells up to here.
        let mut overrun = 0;
        while x < end.max(overrun) || (x < columns && self.shown.content[first + x] == UNKNOWN) {
            let cell = &row[x];
            let is_wide = cell.symbol().len() > 2 && cell.cell_width() > 1;
            // A wide character whose right half has been painted over cannot be shown.
            let has_room = is_wide && row.get(x + 1).is_some_and(|next| next.symbol() == " ");
            let shown = &mut self.shown.content[first + x..first + columns];
            let is_same = shown[0] == *cell
                || shown[0].bg == cell.bg && [&shown[0], cell].into_iter().all(is_bare);
            if !is_same || x < overrun || (is_wide && has_room != (shown.get(1) == Some(&UNKNOWN)))
            {
                shown[0].clone_from(cell);
                if has_room {
                    shown[1] = UNKNOWN;
                    let parts: usize = cell.symbol().chars().filter_map(char::width).sum();
                    overrun = overrun.max(x + parts).min(columns);
                }
                let symbol = if is_wide && !has_room { " " } else { reduce::symbol(cell, theme) };
                self.changes.push(Change {
                    at: Position::new(x as u16, y),
                    style: reduce::style(cell, theme),
                    is_blank: symbol == " ",
                    is_wide: has_room,
                    has_known_width: !is_wide && symbol.chars().count() == 1 && x + 1 < columns,
                });
            }
            x += 1 + usize::from(has_room);
        }
    }

    fn send_changes(
        &mut self,
        buffer: &Buffer,
        theme: &Theme,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut changes = std::mem::take(&mut self.changes);
        if changes.len() <= MOST_GROUPED {
            // Wide characters go first, and in order, since they may overrun.
            changes.sort_by_key(|Change { style, is_wide, .. }| {
                (!is_wide).then_some((style.modifier.bits(), style.fg, style.bg))
            });
        }
        for Change { at, style, is_blank, is_wide, has_known_width } in changes.drain(..) {
            self.move_to(at, out)?;
            self.change_style(style, is_blank, out)?;
            if is_wide {
                // Some terminals give `❤️` one column, and would leave what was in the second.
                queue!(out, Print("  "), cursor::MoveToColumn(at.x))?;
            }
            out.extend(if is_blank { " " } else { reduce::symbol(&buffer[at], theme) }.as_bytes());
            self.at = has_known_width.then(|| Position::new(at.x + 1, at.y));
        }
        self.changes = changes;
        Ok(())
    }

    fn move_to(&mut self, to: Position, out: &mut Vec<u8>) -> io::Result<()> {
        match self.at.replace(to) {
            Some(at) if at == to => Ok(()),
            Some(at) if at.y == to.y && at.x + 1 == to.x => out.write_all(b"\x1b[C"),
            Some(at) if at.y == to.y && at.x < to.x => queue!(out, cursor::MoveRight(to.x - at.x)),
            Some(at) if at.y == to.y => queue!(out, cursor::MoveLeft(at.x - to.x)),
            _ => queue!(out, cursor::MoveTo(to.x, to.y)),
        }
    }

    fn change_style(
        &mut self,
        mut style: CellStyle,
        is_blank: bool,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        // A blank shows only its background, so the rest can stay as it is.
        let hides = |style: CellStyle| {
            (Modifier::BOLD | Modifier::DIM | Modifier::ITALIC).contains(style.modifier)
        };
        if let Some(old) = self.style.filter(|&old| is_blank && hides(old) && hides(style)) {
            style = CellStyle { bg: style.bg, ..old };
        }
        let old = self.style.replace(style);
        if old == Some(style) {
            return Ok(());
        }
        out.extend(b"\x1b[");
        let old = old.filter(|old| style.modifier.contains(old.modifier)).unwrap_or_else(|| {
            out.extend(b"0;");
            CellStyle::default()
        });
        for (_, code) in
            ATTRIBUTES.iter().filter(|(flag, _)| (style.modifier - old.modifier).contains(*flag))
        {
            write!(out, "{code};")?;
        }
        for (ink, was, base) in [(style.fg, old.fg, 30), (style.bg, old.bg, 40)] {
            match ink {
                _ if ink == was => {}
                Colour::Default => write!(out, "{};", base + 9)?,
                Colour::Basic(index @ ..8) => write!(out, "{};", base + index)?,
                Colour::Basic(index) => write!(out, "{};", base + 52 + index)?,
                Colour::Indexed(index) => write!(out, "{};5;{index};", base + 8)?,
                Colour::Exact(rgb) => write!(out, "{};2;{};{};{};", base + 8, rgb.0, rgb.1, rgb.2)?,
            }
        }
        out.pop();
        out.push(b'm');
        Ok(())
    }
}
