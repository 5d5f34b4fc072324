use ratatui::layout::{Position, Rect, Size};

use super::{close, glyphs};
use crate::engine::grid::{Area, Cell};
use crate::tui::Theme;
use crate::tui::widgets::centred;

/// Which of the two views draws a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    Far,
    Close,
}

impl Zoom {
    /// The columns and rows that a cell takes.
    pub const fn cell(self) -> Size {
        match self {
            Self::Far => glyphs::CELL,
            Self::Close => close::CELL,
        }
    }
}

/// The part of a map that is on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    bounds: Area,
    /// Exactly the columns and rows that show cells.
    window: Rect,
    origin: Cell,
    zoom: Zoom,
    /// The view that the player has asked for, if any.
    pub wanted: Option<Zoom>,
}

impl Viewport {
    /// How many cells [`follow`](Self::follow) keeps between a cell and the window's edge.
    const MARGIN: i16 = 2;
    /// The close view is the usual one in a room that holds this many of its cells.
    const ROOM_FOR_CLOSE: Size = Size::new(30, 19);

    /// For a map with these bounds. It shows nothing until it is [fitted](Self::fit).
    pub fn new(bounds: Area) -> Self {
        Self { bounds, window: Rect::ZERO, origin: bounds.from, zoom: Zoom::Far, wanted: None }
    }

    pub const fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// Settles on the view for a room of this size. It must then be [fitted](Self::fit).
    pub fn choose_zoom(&mut self, room: Size, theme: &Theme) {
        let fits = room.width / close::CELL.width >= Self::ROOM_FOR_CLOSE.width
            && room.height / close::CELL.height >= Self::ROOM_FOR_CLOSE.height;
        let zoom = self.wanted.unwrap_or(if fits { Zoom::Close } else { Zoom::Far });
        let zoom = if theme.shows_pictures() { zoom } else { Zoom::Far };
        if zoom != self.zoom {
            // An empty window is unlike any that is fitted.
            (self.zoom, self.window) = (zoom, Rect::ZERO);
        }
    }

    /// Takes as much of `room` as the map can fill. Returns whether that is a change.
    pub fn fit(&mut self, room: Rect) -> bool {
        let size = self.zoom.cell();
        let columns = (room.width / size.width).min(self.bounds.width() as u16) * size.width;
        let rows = (room.height / size.height).min(self.bounds.height() as u16) * size.height;
        let window = centred(room, columns, rows);
        let changed = std::mem::replace(&mut self.window, window) != window;
        self.scroll(0, 0);
        changed
    }

    pub fn window(&self) -> Rect {
        self.window
    }

    /// The cells on the screen.
    pub fn cells(&self) -> Area {
        let (across, down) = self.in_cells(self.window.width.into(), self.window.height.into());
        Area { from: self.origin, to: self.origin.offset(across - 1, down - 1) }
    }

    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        self.window.contains(at).then(|| {
            let (across, down) =
                self.in_cells((at.x - self.window.x).into(), (at.y - self.window.y).into());
            self.origin.offset(across, down)
        })
    }

    /// Where the cell's top left is, if it is on the screen.
    pub fn position(&self, cell: Cell) -> Option<Position> {
        self.cells().contains(cell).then(|| {
            let size = self.zoom.cell();
            let (across, down) = ((cell.x - self.origin.x) as u16, (cell.y - self.origin.y) as u16);
            Position::new(self.window.x + size.width * across, self.window.y + size.height * down)
        })
    }

    pub fn scroll(&mut self, dx: i16, dy: i16) {
        let (shown, wanted) = (self.cells(), self.origin.offset(dx, dy));
        let last = self.bounds.to.offset(1 - shown.width(), 1 - shown.height());
        self.origin = Cell::new(
            wanted.x.min(last.x).max(self.bounds.from.x),
            wanted.y.min(last.y).max(self.bounds.from.y),
        );
    }

    /// Scrolls by the whole cells that the mouse has gone, and moves `from` on by as much. Returns
    /// whether that was any.
    pub fn drag(&mut self, from: &mut Position, to: Position) -> bool {
        let (dx, dy) =
            self.in_cells(i32::from(from.x) - i32::from(to.x), i32::from(from.y) - i32::from(to.y));
        self.scroll(dx, dy);
        let size = self.zoom.cell();
        from.x = from.x.wrapping_add_signed(-dx * size.width as i16);
        from.y = from.y.wrapping_add_signed(-dy * size.height as i16);
        (dx, dy) != (0, 0)
    }

    pub fn centre_on(&mut self, cell: Cell) {
        let middle = self.cells().centre();
        self.scroll(cell.x - middle.x, cell.y - middle.y);
    }

    /// Scrolls no farther than it must to show an area. Of one too large, it shows the middle.
    pub fn reveal(&mut self, area: Area) {
        let shown = self.cells();
        let shift = |before: i16, after: i16| match (before < 0, after > 0) {
            _ if after > before => (before + after) / 2,
            (true, _) => before,
            (_, true) => after,
            _ => 0,
        };
        self.scroll(
            shift(area.from.x - shown.from.x, area.to.x - shown.to.x),
            shift(area.from.y - shown.from.y, area.to.y - shown.to.y),
        );
    }

    /// Keeps a cursor in view. It scrolls in strides, since every scroll redraws the whole map.
    pub fn follow(&mut self, cell: Cell) {
        let (near, shown) =
            (Area::from(cell).grown(Self::MARGIN).clipped(self.bounds), self.cells());
        let stride = |is_shown: bool, length: i16| if is_shown { 0 } else { length / 3 };
        let dx = stride(shown.from.x <= near.from.x && near.to.x <= shown.to.x, shown.width());
        let dy = stride(shown.from.y <= near.from.y && near.to.y <= shown.to.y, shown.height());
        self.reveal(Area { from: cell.offset(-dx, -dy), to: cell.offset(dx, dy) });
    }

    /// The whole cells in so many columns and rows.
    fn in_cells(&self, columns: i32, rows: i32) -> (i16, i16) {
        let size = self.zoom.cell();
        ((columns / i32::from(size.width)) as i16, (rows / i32::from(size.height)) as i16)
    }
}
