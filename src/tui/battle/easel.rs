//! Puts a stage on the screen. Each part is worked out, and painted, only when it has changed.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::Layout;
use super::map::{Miniature, Picture, Viewport};
use super::memo::Memo;
use super::panel::{Click, Row};
use super::sheet::Sheet;
use super::stage::{Place, Stage, top_bar};
use crate::engine::grid::{Area, Cell};
use crate::narrate::Goal;
use crate::tui::widgets::{take_rows, width};
use crate::tui::{Frame, Input};

/// The most rows that the map in miniature takes from the panel.
const MINIMAP_ROWS: u16 = 8;

/// `K` is whatever decides the panel's rows.
pub(super) struct Easel<K> {
    pub layout: Layout,
    /// The window that the layout is for, unless the frame has been spoilt.
    window: Option<Rect>,
    ground: Memo<(u64, Area), Picture>,
    /// The map without its cursor.
    painted: Option<Picture>,
    /// The ground round the cursor, without it and with it, and the window that it was painted in.
    patch: Option<(Picture, Picture, Viewport)>,
    top: Memo<(u64, Vec<Goal>), ()>,
    log: Memo<(Place, u64), ()>,
    panel: Memo<(K, u64), ()>,
    clicks: Vec<Option<Click>>,
    miniature: Option<(Miniature, Rect)>,
    minimap: Memo<(u64, Area), ()>,
    sheets: [Sheet; 5],
}

#[derive(Clone, Copy)]
enum Part {
    Top,
    Coach,
    Status,
    Panel,
    Log,
}

/// Where the mouse is.
pub(super) enum Spot {
    Map(Cell),
    Minimap(Cell),
    /// With the column, counting from the panel's left.
    Panel(Click, u16),
    Log,
}

impl<K> Default for Easel<K> {
    fn default() -> Self {
        Self {
            layout: Layout::default(),
            window: None,
            ground: Memo::default(),
            painted: None,
            patch: None,
            top: Memo::default(),
            log: Memo::default(),
            panel: Memo::default(),
            clicks: Vec::new(),
            miniature: None,
            minimap: Memo::default(),
            sheets: Default::default(),
        }
    }
}

impl<K: PartialEq> Easel<K> {
    /// Lays the frame out. Returns whether the map's window has changed its size.
    pub fn begin(&mut self, frame: &mut Frame, stage: &mut Stage, has_coach: bool) -> bool {
        if !frame.is_blank() && self.window == Some(frame.area()) {
            return false;
        }
        let (map, mut layout) =
            (&stage.scenario.map, Layout::new(frame.area(), &stage.scenario.map, has_coach));
        let is_resized = stage.viewport.fit(layout.map);
        let shown = stage.viewport.cells();
        let is_large = map.cell_count() > 2 * shown.width() as usize * shown.height() as usize;
        let miniature = (is_large && layout.panel.height >= 3 * MINIMAP_ROWS).then(|| {
            let miniature = Miniature::within(map, (layout.panel.width, MINIMAP_ROWS).into());
            let size = miniature.size();
            layout.panel.height -= size.height;
            let x = layout.panel.x + (layout.panel.width - size.width) / 2;
            (miniature, Rect::new(x, layout.panel.bottom(), size.width, size.height))
        });
        if !frame.is_blank() {
            frame.repaint(frame.area());
        }
        *self = Self { layout, window: Some(frame.area()), miniature, ..Self::default() };
        is_resized
    }

    /// Something else has been painted over the frame.
    pub fn spoil(&mut self) {
        self.window = None;
    }

    pub fn top(&mut self, frame: &mut Frame, stage: &Stage, goals: &[Goal]) {
        let (theme, area) = (frame.theme, self.layout.top);
        self.top.get((stage.version, goals.to_vec()), || {
            let line = top_bar(stage, goals, theme, area.width);
            self.sheets[Part::Top as usize].show(frame, area, theme.text.on(theme.bar), [&line]);
        });
    }

    /// The ground as `make` last drew it for this version and this window.
    pub fn ground(
        &mut self,
        version: u64,
        stage: &Stage,
        make: impl FnOnce() -> Picture,
    ) -> Picture {
        self.ground.get((version, stage.viewport.cells()), make).clone()
    }

    pub fn has_a_map(&self) -> bool {
        self.painted.is_some()
    }

    /// Without a picture, the last one stands.
    pub fn map(&mut self, frame: &mut Frame, stage: &Stage, picture: Option<Picture>) {
        if let Some((bare, marked, viewport)) = self.patch.take() {
            bare.paint(frame, &viewport, Some(&marked));
        }
        let Some(picture) = picture else { return };
        picture.paint(frame, &stage.viewport, self.painted.as_ref());
        if let Some((miniature, area)) = self.miniature {
            self.minimap.get((stage.version, picture.area()), || {
                let livery = stage.livery(frame.theme);
                frame.repaint(area);
                frame.lines(area, miniature.lines(livery, Some(&stage.scene), picture.area()));
            });
        }
        self.painted = Some(picture);
    }

    /// Over the map, until that is next painted.
    pub fn cursor(
        &mut self,
        frame: &mut Frame,
        stage: &Stage,
        at: Cell,
        mark: impl FnOnce(&mut Picture),
    ) {
        /// From any cell of the largest base to a bracket beside it.
        const REACH: i16 = 3;
        stage.viewport.position(at).into_iter().for_each(|at| frame.set_cursor(at));
        let Some(painted) = &self.painted else { return };
        let bare = painted.cropped(Area::from(at).grown(REACH));
        let mut marked = bare.clone();
        mark(&mut marked);
        marked.paint(frame, &stage.viewport, Some(&bare));
        self.patch = Some((bare, marked, stage.viewport));
    }

    pub fn panel(
        &mut self,
        frame: &mut Frame,
        stage: &Stage,
        key: K,
        rows: impl FnOnce(Rect) -> Vec<Row>,
    ) {
        let area = self.layout.panel;
        self.panel.get((key, stage.version), || {
            let rows = rows(area);
            self.clicks = rows.iter().map(|row| row.click).collect();
            let lines = rows.iter().map(|row| &row.line);
            self.sheets[Part::Panel as usize].show(frame, area, Style::new(), lines);
        });
    }

    pub fn status(&mut self, frame: &mut Frame, line: &Line<'static>) {
        let paper = frame.theme.text.on(frame.theme.bar);
        self.sheets[Part::Status as usize].show(frame, self.layout.status, paper, [line]);
    }

    pub fn coach(&mut self, frame: &mut Frame, lines: &[Line<'static>]) {
        let paper = frame.theme.text.on(frame.theme.selection);
        self.sheets[Part::Coach as usize].show(frame, self.layout.coach, paper, lines);
    }

    /// In a short window, the log goes without its heading.
    pub fn log(&mut self, frame: &mut Frame, stage: &Stage, note: &str) {
        let (theme, area) = (frame.theme, self.layout.log);
        self.log.get((stage.journal.place(), stage.version), || {
            let (mut rest, mut lines) = (area, Vec::new());
            if area.height > 4 {
                let rule = |length: u16| Span::styled("─".repeat(length.into()), theme.line);
                let note = if stage.journal.place().back > 0 { "scrolled back" } else { note };
                let length = take_rows(&mut rest, 1).width.saturating_sub(width(note) + 11);
                let title = Span::styled(" Log ", theme.accent.bold());
                let note = Span::styled(format!(" {note} "), theme.muted);
                lines.push(Line::from(vec![rule(2), title, rule(length), note, rule(2)]));
            }
            lines.extend(stage.journal.tail(stage.livery(theme), rest.width, rest.height));
            self.sheets[Part::Log as usize].show(frame, area, Style::new(), &lines);
        });
    }

    pub fn spot(&self, stage: &Stage, at: Position) -> Option<Spot> {
        let minimap =
            self.miniature.filter(|(_, area)| area.contains(at)).map(|(miniature, area)| {
                Spot::Minimap(miniature.cell_at(Position::new(at.x - area.x, at.y - area.y)))
            });
        let row = self.sheets[Part::Panel as usize]
            .within(at)
            .and_then(|at| Some(Spot::Panel((*self.clicks.get(usize::from(at.y))?)?, at.x)));
        let log = self.layout.log.contains(at).then_some(Spot::Log);
        stage.viewport.cell_at(at).map(Spot::Map).or(minimap).or(row).or(log)
    }
}

/// Tells a click on the map from a drag of it.
#[derive(Default)]
pub(super) struct Grip {
    /// The cell under the mouse when its button went down, and whether the map has moved since.
    held: Option<(Position, bool)>,
}

impl Grip {
    /// Scrolls the map or the log if the input asks for that. Returns a cell that has been clicked.
    pub fn update<K: PartialEq>(
        &mut self,
        input: &Input,
        easel: &Easel<K>,
        stage: &mut Stage,
    ) -> Option<Cell> {
        match *input {
            Input::Click(at) | Input::Drag(at)
                if self.held.is_none() || matches!(input, Input::Click(_)) =>
            {
                self.held = None;
                match easel.spot(stage, at)? {
                    Spot::Map(_) if matches!(input, Input::Click(_)) => {
                        self.held = Some((at, false))
                    }
                    Spot::Minimap(cell) => stage.viewport.centre_on(cell),
                    _ => {}
                }
            }
            Input::Drag(to) => {
                let (from, _) = self.held?;
                let (dx, dy) = ((from.x as i32 - to.x as i32) / 2, from.y as i32 - to.y as i32);
                if (dx, dy) != (0, 0) {
                    stage.viewport.scroll(dx as i16, dy as i16);
                    self.held = Some((Position::new((from.x as i32 - 2 * dx) as u16, to.y), true));
                }
            }
            Input::Release(_) => {
                let (at, _) = self.held.take().filter(|&(_, was_dragged)| !was_dragged)?;
                return stage.viewport.cell_at(at);
            }
            Input::Wheel { at, by } => match easel.spot(stage, at)? {
                Spot::Log => stage.journal.scroll(by),
                Spot::Map(_) | Spot::Minimap(_) => stage.viewport.scroll(0, 3 * by as i16),
                Spot::Panel(..) => {}
            },
            _ => {}
        }
        None
    }
}
