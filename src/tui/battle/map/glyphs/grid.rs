//! Some cells of the map as coloured characters, two to a cell.

use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthChar;

use crate::engine::grid::{Area, Cell};
use crate::tui::battle::map::layers::place_in;
use crate::tui::{Counter, Rgb};

/// One column of a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Glyph {
    pub symbol: char,
    pub ink: Rgb,
    pub face: Rgb,
    pub bold: bool,
}

impl Glyph {
    pub const fn on_counter(symbol: char, Counter { ink, face }: Counter) -> Self {
        Self { symbol, ink, face, bold: true }
    }

    /// Whether it is part of a name, a chance or a sign. A line of fire is none.
    pub const fn is_writing(self) -> bool {
        self.bold && self.symbol != '•'
    }

    pub fn style(self) -> Style {
        let (style, bold) = (self.ink.on(self.face), Modifier::BOLD);
        if self.bold { style.add_modifier(bold) } else { style.remove_modifier(bold) }
    }
}

/// Whatever is drawn outside its area is clipped.
#[derive(Clone)]
pub(super) struct Grid {
    pub area: Area,
    /// Row by row.
    pub cells: Vec<[Glyph; 2]>,
}

impl Grid {
    pub fn cell(&mut self, at: Cell) -> Option<&mut [Glyph; 2]> {
        self.area.contains(at).then(|| &mut self.cells[place_in(self.area, at)])
    }

    /// A copy of those of its cells that lie in an area.
    pub fn part(&self, area: Area) -> Self {
        let area = area.clipped(self.area);
        Self { area, cells: area.cells().map(|at| self.cells[place_in(self.area, at)]).collect() }
    }

    pub fn paste(&mut self, part: &Self) {
        for (at, &glyphs) in part.area.cells().zip(&part.cells) {
            self.cell(at).into_iter().for_each(|cell| *cell = glyphs);
        }
    }

    /// Writes on the ground, from the left of a cell.
    pub fn write(&mut self, at: Cell, text: &str, ink: Rgb) {
        self.each_letter(at, text, |old, symbol| Glyph { symbol, ink, bold: true, ..old });
    }

    /// Writes on a solid face, from the left of a cell.
    pub fn label(&mut self, at: Cell, text: &str, colours: Counter) {
        self.each_letter(at, text, |_, symbol| Glyph::on_counter(symbol, colours));
    }

    fn each_letter(&mut self, at: Cell, text: &str, change: impl Fn(Glyph, char) -> Glyph) {
        for (column, symbol) in text.chars().filter(|it| it.width() == Some(1)).enumerate() {
            if let Some(cell) = self.cell(at.offset(column as i16 / 2, 0)) {
                cell[column % 2] = change(cell[column % 2], symbol);
            }
        }
    }

    /// Changes every glyph of an area.
    pub fn retouch(&mut self, area: Area, change: impl Fn(&mut Glyph)) {
        for at in area.clipped(self.area).cells() {
            self.cell(at).into_iter().flatten().for_each(&change);
        }
    }

    /// Sets brackets on either side of a base, over those glyphs that are free for them.
    pub fn bracket(&mut self, base: Area, ink: Rgb, is_free: impl Fn(Cell, Glyph) -> bool) {
        for y in base.from.y..=base.to.y {
            let pair = match (y == base.from.y, y == base.to.y) {
                (true, true) => ['[', ']'],
                (true, _) => ['┏', '┓'],
                (_, true) => ['┗', '┛'],
                _ => ['┃', '┃'],
            };
            for (x, half, symbol) in [(base.from.x - 1, 1, pair[0]), (base.to.x + 1, 0, pair[1])] {
                let at = Cell::new(x, y);
                if let Some(cell) = self.cell(at).filter(|it| is_free(at, it[half])) {
                    cell[half] = Glyph { symbol, ink, bold: true, ..cell[half] };
                }
            }
        }
    }
}
