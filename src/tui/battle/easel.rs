//! The parts of a battle's screen: where each is, and what it was last drawn from.
//!
//! The frame is kept from one key to the next, so a part is drawn only when that has changed.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::Layout;
use super::map::{self, Layers, Miniature};
use super::memo::Memo;
use super::panel::{Click, Row};
use super::stage::{Place, Stage, top_bar};
use crate::engine::grid::{Area, Cell};
use crate::narrate::Goal;
use crate::tui::widgets::{take_rows, width};
use crate::tui::{Frame, Input};

/// The most rows that the minimap takes from the panel.
const MINIMAP_ROWS: u16 = 8;

/// `K` is whatever decides the panel's rows.
pub(super) struct Easel<K> {
    pub layout: Layout,
    /// The window that the layout is for, unless something has been drawn over the frame.
    window: Option<Rect>,
    map: Option<Layers>,
    minimap: Option<(Miniature, Rect)>,
    /// What a click does, on each row of the panel.
    panel: Memo<(K, u64), Vec<Option<Click>>>,
    top_drawn: Memo<(u64, Vec<Goal>), ()>,
    log_drawn: Memo<(Place, u64), ()>,
    minimap_drawn: Memo<(u64, Area), ()>,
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
            map: None,
            minimap: None,
            panel: Memo::default(),
            top_drawn: Memo::default(),
            log_drawn: Memo::default(),
            minimap_drawn: Memo::default(),
        }
    }
}

/// Clears an area to a style, and writes lines down it.
fn fill(
    frame: &mut Frame,
    area: Rect,
    style: Style,
    lines: impl IntoIterator<Item = Line<'static>>,
) {
    frame.fill(area, style);
    frame.lines(area, lines);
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
        let minimap = (is_large && layout.panel.height >= 3 * MINIMAP_ROWS).then(|| {
            let miniature = Miniature::within(map, (layout.panel.width, MINIMAP_ROWS).into());
            let size = miniature.size();
            layout.panel.height -= size.height;
            let x = layout.panel.x + (layout.panel.width - size.width) / 2;
            (miniature, Rect::new(x, layout.panel.bottom(), size.width, size.height))
        });
        if !frame.is_blank() {
            frame.repaint(frame.area());
        }
        *self = Self { layout, window: Some(frame.area()), minimap, ..Self::default() };
        is_resized
    }

    /// Something else has been painted over the frame.
    pub fn spoil(&mut self) {
        self.window = None;
    }

    pub fn top(&mut self, frame: &mut Frame, stage: &Stage, goals: &[Goal]) {
        let (theme, area) = (frame.theme, self.layout.top);
        self.top_drawn.get((stage.version, goals.to_vec()), || {
            fill(frame, area, theme.text.on(theme.bar), [top_bar(stage, goals, theme, area.width)]);
        });
    }

    pub fn map(&mut self, frame: &mut Frame, stage: &Stage, layers: Layers) {
        map::draw(frame, &stage.viewport, &layers, self.map.as_ref());
        if let Some((miniature, area)) = self.minimap {
            self.minimap_drawn.get((stage.version, layers.window), || {
                let lines =
                    miniature.lines(stage.livery(frame.theme), Some(&stage.scene), layers.window);
                fill(frame, area, Style::new(), lines);
            });
        }
        self.map = Some(layers);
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
            let (clicks, lines): (_, Vec<_>) =
                rows(area).into_iter().map(|it| (it.click, it.line)).unzip();
            fill(frame, area, Style::new(), lines);
            clicks
        });
    }

    pub fn status(&self, frame: &mut Frame, line: Line<'static>) {
        fill(frame, self.layout.status, frame.theme.text.on(frame.theme.bar), [line]);
    }

    pub fn coach(&self, frame: &mut Frame, lines: Vec<Line<'static>>) {
        fill(frame, self.layout.coach, frame.theme.text.on(frame.theme.selection), lines);
    }

    /// In a short window, the log goes without its heading.
    pub fn log(&mut self, frame: &mut Frame, stage: &Stage, note: &str) {
        let (theme, area) = (frame.theme, self.layout.log);
        self.log_drawn.get((stage.journal.place(), stage.version), || {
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
            fill(frame, area, Style::new(), lines);
        });
    }

    pub fn spot(&self, stage: &Stage, at: Position) -> Option<Spot> {
        let within =
            |area: Rect| area.contains(at).then(|| Position::new(at.x - area.x, at.y - area.y));
        let minimap = self.minimap.and_then(|(minimap, area)| Some(minimap.cell_at(within(area)?)));
        let row = within(self.layout.panel)
            .and_then(|at| Some(Spot::Panel((*self.panel.last()?.get(usize::from(at.y))?)?, at.x)));
        let log = within(self.layout.log).map(|_| Spot::Log);
        stage.viewport.cell_at(at).map(Spot::Map).or(minimap.map(Spot::Minimap)).or(row).or(log)
    }
}

/// Tells a click on the map from a drag of it.
#[derive(Default)]
pub(super) struct Grip {
    /// Where the mouse took hold of the map, and whether the map has moved since.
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
                let (from, was_dragged) = self.held.as_mut()?;
                *was_dragged |= stage.viewport.drag(from, to);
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
