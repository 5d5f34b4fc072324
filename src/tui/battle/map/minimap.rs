use ratatui::layout::{Position, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Palette;
use crate::engine::grid::{Area, Cell, Map, Terrain};
use crate::engine::model::{Piece, Stages, Status};
use crate::engine::view::Scene;
use crate::tui::Rgb;

/// A whole map in a few rows, at two square patches to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minimap {
    bounds: Area,
    /// The cells along the side of a patch.
    scale: i16,
}

#[derive(Clone, Copy)]
struct Patch {
    colour: Rgb,
    /// For terminals with no tints.
    sign: char,
    has_figure: bool,
}

impl Minimap {
    /// As large as fits.
    pub fn within(map: &Map, room: Size) -> Self {
        let across = (map.width() as u16).div_ceil(room.width.max(1));
        let down = (map.height() as u16).div_ceil(2 * room.height.max(1));
        Self { bounds: map.bounds(), scale: across.max(down) as i16 }
    }

    pub fn size(self) -> Size {
        let patches = |cells: i16| (cells as u16).div_ceil(self.scale as u16);
        Size::new(patches(self.bounds.width()), patches(self.bounds.height()).div_ceil(2))
    }

    /// The cell that a character shows, counting from the minimap's top left.
    pub fn cell_at(self, at: Position) -> Cell {
        let (x, y) =
            (at.x as i16 * self.scale + self.scale / 2, (2 * at.y as i16 + 1) * self.scale);
        Cell::new(x.min(self.bounds.to.x), y.min(self.bounds.to.y))
    }

    /// The character that shows a cell.
    pub fn position(self, cell: Cell) -> Position {
        Position::new((cell.x / self.scale) as u16, (cell.y / self.scale / 2) as u16)
    }

    /// The ground, with the scene's figures if there is one. What lies outside `window` is darker.
    pub fn lines(
        self,
        palette: Palette,
        scene: Option<&Scene>,
        window: Area,
    ) -> Vec<Line<'static>> {
        let (theme, Size { width, height }) = (palette.theme, self.size());
        let grid =
            Area::between(Cell::new(0, 0), Cell::new(width as i16 - 1, 2 * height as i16 - 1));
        let mut patches: Vec<_> =
            grid.cells().map(|at| self.ground(at, palette, scene, window)).collect();
        let mut paint = |area: Area, patch: Patch| {
            for cell in area.clipped(self.bounds).cells() {
                let (x, y) = ((cell.x / self.scale) as usize, (cell.y / self.scale) as usize);
                patches[y * usize::from(width) + x] = patch;
            }
        };
        // An objective's zone is outlined.
        for zone in scene.map_or(Stages::UNCHANGED, |it| &it.stages).zones(palette.scenario) {
            let patch = Patch { colour: theme.tints.zone, sign: '□', has_figure: false };
            let rim = zone.area.cells().filter(|&at| !zone.area.grown(-1).contains(at));
            rim.for_each(|at| paint(at.into(), patch));
        }
        let pieces = scene.into_iter().flat_map(|scene| &scene.pieces);
        let standing = pieces.filter(|piece| piece.status == Status::Active);
        // Where several share a patch, a squad shows.
        let (units, creatures): (Vec<&Piece>, Vec<&Piece>) =
            standing.partition(|piece| piece.squad.is_some());
        for piece in creatures.into_iter().chain(units) {
            let sign = piece.squad.map_or('*', |squad| palette.squad(squad).1);
            let is_hunter = palette.scenario.kind(piece.kind).is_ferocious();
            let colour = if is_hunter { theme.bad } else { palette.colours(piece).face };
            let is_lit = window.overlaps(piece.base()) || !theme.shows_shades();
            let colour = colour.mix(theme.background, if is_lit { 0 } else { 35 });
            paint(piece.base(), Patch { colour, sign, has_figure: true });
        }
        let character = |(upper, lower): (&Patch, &Patch)| {
            let is_marked = lower.has_figure || lower.sign == '□' && !upper.has_figure;
            let shown = if is_marked { lower } else { upper };
            match theme.shows_shades() {
                true => Span::styled("▀", upper.colour.on(lower.colour)),
                false if shown.has_figure => {
                    Span::styled(shown.sign.to_string(), shown.colour.bold())
                }
                false => Span::styled(shown.sign.to_string(), Style::from(shown.colour)),
            }
        };
        let row = |pair: &[Patch]| {
            let (upper, lower) = pair.split_at(width.into());
            upper.iter().zip(lower).map(character).collect()
        };
        patches.chunks(2 * usize::from(width)).map(row).collect()
    }

    fn ground(self, patch: Cell, palette: Palette, scene: Option<&Scene>, window: Area) -> Patch {
        let theme = palette.theme;
        let corner = Cell::new(patch.x * self.scale, patch.y * self.scale);
        if !self.bounds.contains(corner) {
            return Patch { colour: theme.background, sign: ' ', has_figure: false };
        }
        let cells = Area::between(corner, corner.offset(self.scale - 1, self.scale - 1));
        let cell = cells.clipped(self.bounds).centre();
        if scene.is_some_and(|it| it.fires.contains(&cell)) {
            return Patch { colour: theme.fire.face, sign: '&', has_figure: false };
        }
        let first = palette.scenario.map.terrain(cell);
        let terrain = scene.map_or(first, |it| it.terrain(palette.scenario, cell));
        let (colours, is_lit) = (theme.terrain(terrain.symbol()), window.contains(cell));
        let lit = colours.face.mix(colours.ink, if terrain == Terrain::Open { 15 } else { 40 });
        let colour = match theme.shows_shades() {
            true if theme.shows_tints() => lit.mix(theme.tints.fog, if is_lit { 0 } else { 45 }),
            true if terrain == Terrain::Open => [theme.bar, theme.line][usize::from(is_lit)],
            true if colours.face.is_grey() => colours.ink,
            true => colours.face,
            false => colours.ink,
        };
        let sign = if terrain == Terrain::Open && !is_lit { ' ' } else { terrain.symbol() };
        Patch { colour, sign, has_figure: false }
    }
}
