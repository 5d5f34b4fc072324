use ratatui::style::{Modifier, Style};

use super::counter::letters;
use super::{Livery, Viewport};
use crate::engine::grid::{Area, Cell, Map};
use crate::engine::model::{Frame as Build, Objective, Piece, Scenario, Status};
use crate::engine::view::Scene;
use crate::narrate::capitalised;
use crate::tui::{Counter, Frame, Rgb, Theme};

/// One column of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub glyph: char,
    pub ink: Rgb,
    pub face: Rgb,
    pub bold: bool,
}

impl Dot {
    pub const fn on_counter(glyph: char, Counter { ink, face }: Counter) -> Self {
        Self { glyph, ink, face, bold: true }
    }

    fn style(self) -> Style {
        let (style, bold) = (self.ink.on(self.face), Modifier::BOLD);
        if self.bold { style.add_modifier(bold) } else { style.remove_modifier(bold) }
    }
}

/// A colour laid thinly over the ground, and the sign that stands for it where that cannot be seen.
#[derive(Clone, Copy, Debug)]
pub struct Wash {
    pub colour: Rgb,
    pub percent: u8,
    pub sign: Option<char>,
}

impl Wash {
    /// The colour of washed ground. See [`Theme::cover`].
    pub fn over(self, ground: Rgb, cover: Option<Rgb>) -> Rgb {
        match cover {
            None => ground.mix(self.colour, self.percent),
            Some(_) if self.percent < 15 => ground,
            Some(page) => page.mix(self.colour, self.percent + 30),
        }
    }
}

/// Some of a map's cells, ready to paint. Whatever is drawn outside them is clipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    area: Area,
    cells: Vec<[Dot; 2]>,
    shows_shades: bool,
    cover: Option<Rgb>,
}

impl Picture {
    /// The bare ground.
    pub fn of(map: &Map, area: Area, theme: &Theme) -> Self {
        let ground = |cell: Cell| {
            let (glyphs, Counter { ink, face }) =
                theme.ground(map.terrain(cell).symbol(), cell.x as u16, cell.y as u16);
            glyphs.map(|glyph| Dot { glyph, ink, face, bold: false })
        };
        let cells = area.cells().map(ground).collect();
        Self { area, cells, shows_shades: theme.shows_shades(), cover: theme.cover() }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        let (across, down) = (cell.x - self.area.from.x, cell.y - self.area.from.y);
        let place = || down as usize * self.area.width() as usize + across as usize;
        self.area.contains(cell).then(place)
    }

    pub fn cell(&mut self, cell: Cell) -> Option<&mut [Dot; 2]> {
        self.place(cell).map(|place| &mut self.cells[place])
    }

    /// As much of it as lies in an area.
    pub fn cropped(&self, area: Area) -> Self {
        let area = area.clipped(self.area);
        let cells = area.cells().filter_map(|cell| Some(self.cells[self.place(cell)?])).collect();
        Self { area, cells, ..*self }
    }

    pub fn wash(&mut self, cell: Cell, wash @ Wash { colour, percent, sign }: Wash) {
        let (shows_shades, cover) = (self.shows_shades, self.cover);
        let Some(dots) = self.cell(cell) else { return };
        if shows_shades {
            for dot in dots {
                (dot.face, dot.ink) =
                    (wash.over(dot.face, cover), dot.ink.mix(colour, percent / 2));
            }
        } else if let Some(glyph) = sign {
            dots[1] = Dot { glyph, ink: colour, ..dots[1] };
        }
    }

    /// Washes one cell of a region. Where a sign has to stand for the wash, it marks only the edge.
    pub fn wash_region(&mut self, cell: Cell, wash: Wash, is_within: impl Fn(Cell) -> bool) {
        let beside = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| cell.offset(dx, dy));
        if self.shows_shades || !beside.into_iter().all(is_within) {
            self.wash(cell, wash);
        }
    }

    /// Ground that nobody sees: darker, or without tints, thinner.
    pub fn shade(&mut self, cell: Cell, theme: &Theme) {
        if self.shows_shades {
            return self.wash(cell, Wash { colour: theme.tints.fog, percent: 36, sign: None });
        }
        let dots = self.cell(cell).into_iter().flatten();
        dots.filter(|dot| dot.glyph == '.').for_each(|dot| dot.glyph = ' ');
    }

    /// Writes on the ground, from the left of a cell.
    pub fn write(&mut self, at: Cell, text: &str, ink: Rgb) {
        self.each_letter(at, text, |dot, glyph| *dot = Dot { glyph, ink, bold: true, ..*dot });
    }

    /// Writes on a solid face, from the left of a cell.
    pub fn label(&mut self, at: Cell, text: &str, colours: Counter) {
        self.each_letter(at, text, |dot, glyph| *dot = Dot::on_counter(glyph, colours));
    }

    fn each_letter(&mut self, at: Cell, text: &str, change: impl Fn(&mut Dot, char)) {
        use unicode_width::UnicodeWidthChar;
        for (column, glyph) in text.chars().filter(|glyph| glyph.width() == Some(1)).enumerate() {
            if let Some(dots) = self.cell(at.offset(column as i16 / 2, 0)) {
                change(&mut dots[column % 2], glyph);
            }
        }
    }

    /// Changes every dot of an area.
    pub fn retouch(&mut self, area: Area, change: impl Fn(&mut Dot)) {
        for cell in area.clipped(self.area).cells() {
            self.cell(cell).into_iter().flatten().for_each(&change);
        }
    }

    /// Sets brackets on either side of a base.
    pub fn bracket(&mut self, base: Area, ink: Rgb) {
        self.bracket_where(base, ink, |_| true);
    }

    /// The same, on only the cells that are free for them.
    pub fn bracket_where(&mut self, base: Area, ink: Rgb, is_free: impl Fn(Cell) -> bool) {
        for y in base.from.y..=base.to.y {
            let pair = match (y == base.from.y, y == base.to.y) {
                (true, true) => ['[', ']'],
                (true, _) => ['┏', '┓'],
                (_, true) => ['┗', '┛'],
                _ => ['┃', '┃'],
            };
            for (x, half, glyph) in [(base.from.x - 1, 1, pair[0]), (base.to.x + 1, 0, pair[1])] {
                if let Some(dots) = self.cell(Cell::new(x, y)).filter(|_| is_free(Cell::new(x, y)))
                {
                    dots[half] = Dot { glyph, ink, bold: true, ..dots[half] };
                }
            }
        }
    }

    /// Marks out a zone, with its name in the corner if there is room.
    pub fn zone(&mut self, area: Area, name: &str, colour: Rgb, theme: &Theme) {
        for cell in area.clipped(self.area).cells() {
            let is_rim = !area.grown(-1).contains(cell);
            let (percent, sign) = if is_rim { (22, Some('□')) } else { (10, None) };
            self.wash(cell, Wash { colour, percent, sign });
        }
        let shown = area.clipped(self.area);
        let name = &capitalised(name.strip_prefix("the ").unwrap_or(name));
        if shown.height() > 0
            && name.len() as i32 <= 2 * i32::from(area.width())
            && shown.width() > 0
        {
            self.write(shown.from, name, theme.accent);
        }
    }

    /// The zones that the scenario's objectives name.
    pub fn objectives(&mut self, scenario: &Scenario, theme: &Theme) {
        for objective in scenario.sides.iter().flat_map(|side| &side.objectives) {
            if let Objective::Hold { zone, .. } | Objective::Reach { zone, .. } = objective {
                self.zone(zone.area, &zone.name, theme.tints.zone, theme);
            }
        }
    }

    /// What lies on the ground: the dead, wrecks, where enemies were last seen, and what is heard.
    pub fn remains(&mut self, scene: &Scene, Livery { scenario, theme, .. }: Livery) {
        for piece in scene.pieces.iter().filter(|piece| piece.status == Status::Dead) {
            let kind = scenario.kind(piece.kind);
            let (area, marks, ink) = match kind.frame {
                Build::Flesh if !kind.is_creature() => (piece.at.into(), "† ", theme.text),
                Build::Flesh if piece.carcass => (piece.base(), "%%", theme.bad),
                Build::Flesh => (piece.base().centre().into(), "× ", theme.muted),
                _ => (piece.base(), "╳╳", theme.muted),
            };
            Area::cells(area).for_each(|cell| self.write(cell, marks, ink));
        }
        for trace in &scene.traces {
            let kind = scenario.kind(scenario.muster(trace.origin).kind);
            let marks = String::from_iter(letters(kind).take(1).chain(['?']));
            self.write(trace.seen.at, &marks, theme.muted);
        }
        for &at in &scene.heard {
            self.label(at, "? ", Counter { ink: theme.accent, face: theme.background });
        }
    }

    /// The figures that stand on the table.
    pub fn figures(&mut self, scene: &Scene, livery: Livery) {
        for piece in scene.pieces.iter().filter(|piece| piece.status == Status::Active) {
            self.figure(piece, scene, livery);
        }
    }

    pub fn figure(&mut self, piece: &Piece, scene: &Scene, livery: Livery) {
        if !piece.base().overlaps(self.area) {
            return;
        }
        let has_seats = livery.scenario.kind(piece.kind).seats > 0;
        let passengers = if has_seats { scene.passengers(piece.id).count() } else { 0 };
        let is_panicking = piece.squad.is_some_and(|squad| scene.panicking.contains(&squad));
        let face = livery.face(piece, passengers, is_panicking);
        for cell in piece.base().cells() {
            let (row, left) = ((cell.y - piece.at.y) as usize, 2 * (cell.x - piece.at.x) as usize);
            if let Some(dots) = self.cell(cell) {
                dots.copy_from_slice(&face[row][left..left + 2]);
            }
        }
    }

    /// Paints it, or only where it differs from the picture that is already there.
    pub fn paint(&self, frame: &mut Frame, viewport: &Viewport, over: Option<&Self>) {
        let old = over.filter(|old| old.area.width() == self.area.width());
        let columns = self.area.width().max(1) as usize;
        for (place, dots) in self.cells.iter().enumerate() {
            if old.and_then(|old| old.cells.get(place)) == Some(dots) {
                continue;
            }
            let cell = self.area.from.offset((place % columns) as i16, (place / columns) as i16);
            if let Some(at) = viewport.position(cell) {
                frame.put(at.x, at.y, dots[0].glyph, dots[0].style());
                frame.put(at.x + 1, at.y, dots[1].glyph, dots[1].style());
            }
        }
    }
}
