//! The parts of a battle's screen: where each is, and what it was last drawn from.
//!
//! The frame is kept from one key to the next, so a part is drawn only when that has changed.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::layout::Layout;
use super::map::{Layers, MapPainter, Minimap, Zoom};
use super::memo::Memo;
use super::panel::{Click, Row};
use super::playback::{Place, Playback, top_bar};
use crate::engine::grid::{Area, Cell};
use crate::narrate::{Goal, Moment};
use crate::tui::widgets::{take_rows, width};
use crate::tui::{Frame, Input};

/// The most rows that the minimap takes from the panel.
const MINIMAP_ROWS: u16 = 8;

/// The layout of a battle or a replay. `K` is whatever decides the panel's rows.
#[derive(Default)]
pub(super) struct Panes<K> {
    pub layout: Layout,
    /// The window that the layout is for, unless something has been drawn over the frame.
    window: Option<Rect>,
    /// Where the view has cut to, while it is close for a moment.
    cut: Option<Cell>,
    map: MapPainter,
    minimap: Option<(Minimap, Rect)>,
    panel: Vec<Row>,
    status: Line<'static>,
    panel_drawn: Memo<(K, u64), ()>,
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

/// Clears an area to a style, and writes lines down it.
fn fill(frame: &mut Frame, area: Rect, style: Style, lines: Vec<Line>) {
    frame.fill(area, style);
    frame.lines(area, lines);
}

impl<K: Default + PartialEq> Panes<K> {
    /// Lays the frame out. Returns whether the map's window has changed its size.
    pub fn begin(
        &mut self,
        frame: &mut Frame,
        playback: &mut Playback,
        has_tutorial: bool,
    ) -> bool {
        // The far view cuts to the close one for a great moment, unless the player chose it.
        let may_cut = playback.viewport.wanted.is_none()
            && frame.theme.shows_pictures()
            && (self.cut.is_some() || playback.viewport.zoom() == Zoom::Far);
        let moment = playback.headline().filter(|it| may_cut && it.moment != Moment::Charge);
        let cut = moment.map(|it| it.area.centre());
        if !frame.is_blank() && self.window == Some(frame.area()) && self.cut == cut {
            return false;
        }
        let map = &playback.scenario.map;
        let layout = |zoom| Layout::new(frame.area(), &playback.scenario, has_tutorial, zoom);
        let wanted = playback.viewport.wanted;
        playback.viewport.wanted = wanted.or(cut.map(|_| Zoom::Close));
        playback.viewport.choose_zoom(layout(Zoom::Close).room, frame.theme);
        playback.viewport.wanted = wanted;
        let mut layout = layout(playback.viewport.zoom());
        let is_resized = playback.viewport.fit(layout.map);
        let focus = cut.or(self.cut);
        focus.into_iter().for_each(|at| playback.viewport.centre_on(at));
        let shown = playback.viewport.cells();
        let is_large = map.cell_count() > 2 * shown.width() as usize * shown.height() as usize;
        let minimap = (is_large && layout.panel.height >= 3 * MINIMAP_ROWS).then(|| {
            let minimap = Minimap::within(map, (layout.panel.width, MINIMAP_ROWS).into());
            let size = minimap.size();
            layout.panel.height -= size.height;
            let x = layout.panel.x + (layout.panel.width - size.width) / 2;
            (minimap, Rect::new(x, layout.panel.bottom(), size.width, size.height))
        });
        if !frame.is_blank() {
            frame.repaint(frame.area());
        }
        let mut map = std::mem::take(&mut self.map);
        map.forget_frame();
        *self = Self { layout, window: Some(frame.area()), cut, map, minimap, ..Self::default() };
        is_resized && focus.is_none()
    }

    /// Makes the next frame start afresh, because something has been drawn over this one.
    pub fn invalidate(&mut self) {
        self.window = None;
    }

    /// Takes effect in the next frame, where the terminal can show that view.
    pub fn zoom(&mut self, playback: &mut Playback, zoom: Zoom) {
        playback.viewport.wanted = Some(zoom);
        self.invalidate();
    }

    pub fn top(&mut self, frame: &mut Frame, playback: &Playback, goals: &[Goal]) {
        let (theme, area) = (frame.theme, self.layout.top);
        self.top_drawn.get((playback.version, goals.to_vec()), || {
            let line = top_bar(playback, goals, theme, area.width);
            fill(frame, area, theme.text.on(theme.bar), vec![line]);
        });
    }

    pub fn map(&mut self, frame: &mut Frame, playback: &Playback, layers: Layers) {
        if let Some((minimap, area)) = self.minimap {
            self.minimap_drawn.get((playback.version, layers.window), || {
                let palette = playback.palette(frame.theme);
                let lines = minimap.lines(palette, Some(&playback.scene), layers.window);
                fill(frame, area, Style::new(), lines);
            });
        }
        self.map.draw(frame, &playback.viewport, &playback.scenario.map, layers);
    }

    pub fn panel(
        &mut self,
        frame: &mut Frame,
        playback: &Playback,
        key: K,
        rows: impl FnOnce(Rect) -> Vec<Row>,
    ) {
        let area = self.layout.panel;
        self.panel_drawn.get((key, playback.version), || {
            let old = std::mem::replace(&mut self.panel, rows(area));
            // Most rows stay as they are while a cursor moves.
            for (place, row) in area.rows().enumerate() {
                let [old, new] = [&old, &self.panel].map(|rows| rows.get(place).map(|it| &it.line));
                if old != new {
                    fill(frame, row, Style::new(), new.into_iter().cloned().collect());
                }
            }
        });
    }

    /// As a cursor moves, often only the first span changes, which says where it is.
    pub fn status(&mut self, frame: &mut Frame, line: Line<'static>) {
        let mut area = self.layout.status;
        let shown = match (&self.status.spans[..], &line.spans[..]) {
            ([old, old_rest @ ..], [new, rest @ ..])
                if !rest.is_empty() && old_rest == rest && old.width() == new.width() =>
            {
                area.width = area.width.min(new.width() as u16);
                new.clone().into()
            }
            _ => line.clone(),
        };
        fill(frame, area, frame.theme.text.on(frame.theme.bar), vec![shown]);
        self.status = line;
    }

    /// In place of the status line, from a great moment of the animation until the next.
    pub fn banner(&mut self, frame: &mut Frame, playback: &Playback) {
        if let Some(banner) = &playback.banner {
            self.status = Line::default();
            let line = Line::from(format!("► {banner} ◄")).centered();
            fill(frame, self.layout.status, frame.theme.badge.into(), vec![line]);
        }
    }

    pub fn tutorial(&self, frame: &mut Frame, lines: Vec<Line<'static>>) {
        fill(frame, self.layout.tutorial, frame.theme.text.on(frame.theme.selection), lines);
    }

    /// In a short window, the log goes without its heading.
    pub fn log(&mut self, frame: &mut Frame, playback: &Playback, note: &str) {
        let (theme, area) = (frame.theme, self.layout.log);
        self.log_drawn.get((playback.log.place(), playback.version), || {
            let (mut rest, mut lines) = (area, Vec::new());
            if area.height > 4 {
                let rule = |length: u16| Span::styled("─".repeat(length.into()), theme.line);
                let note = if playback.log.place().back > 0 { "scrolled back" } else { note };
                let length = take_rows(&mut rest, 1).width.saturating_sub(width(note) + 11);
                let title = Span::styled(" Log ", theme.accent.bold());
                let note = Span::styled(format!(" {note} "), theme.muted);
                lines.push(Line::from(vec![rule(2), title, rule(length), note, rule(2)]));
            }
            lines.extend(playback.log.tail(playback.palette(theme), rest.width, rest.height));
            fill(frame, area, Style::new(), lines);
        });
    }

    pub fn spot(&self, playback: &Playback, at: Position) -> Option<Spot> {
        let within =
            |area: Rect| area.contains(at).then(|| Position::new(at.x - area.x, at.y - area.y));
        let minimap = self.minimap.and_then(|(minimap, area)| Some(minimap.cell_at(within(area)?)));
        let row = within(self.layout.panel)
            .and_then(|at| Some(Spot::Panel(self.panel.get(usize::from(at.y))?.click?, at.x)));
        let log = within(self.layout.log).map(|_| Spot::Log);
        playback.viewport.cell_at(at).map(Spot::Map).or(minimap.map(Spot::Minimap)).or(row).or(log)
    }
}

/// Tells a click on the map from a drag of it.
#[derive(Default)]
pub(super) struct MapDrag {
    /// Where the mouse took hold of the map, and whether the map has moved since.
    held: Option<(Position, bool)>,
}

impl MapDrag {
    /// Scrolls the map or the log if the input asks for that. Returns a cell that has been clicked.
    pub fn update<K: Default + PartialEq>(
        &mut self,
        input: &Input,
        panes: &Panes<K>,
        playback: &mut Playback,
    ) -> Option<Cell> {
        match *input {
            Input::Click(at) | Input::Drag(at)
                if self.held.is_none() || matches!(input, Input::Click(_)) =>
            {
                self.held = None;
                match panes.spot(playback, at)? {
                    Spot::Map(_) if matches!(input, Input::Click(_)) => {
                        self.held = Some((at, false))
                    }
                    Spot::Minimap(cell) => playback.viewport.centre_on(cell),
                    _ => {}
                }
            }
            Input::Drag(to) => {
                let (from, was_dragged) = self.held.as_mut()?;
                *was_dragged |= playback.viewport.drag(from, to);
            }
            Input::Release(_) => {
                let (at, _) = self.held.take().filter(|&(_, was_dragged)| !was_dragged)?;
                return playback.viewport.cell_at(at);
            }
            Input::Wheel { at, by } => match panes.spot(playback, at)? {
                Spot::Log => playback.log.scroll(by),
                Spot::Map(_) | Spot::Minimap(_) => playback.viewport.scroll(0, 3 * by as i16),
                Spot::Panel(..) => {}
            },
            _ => {}
        }
        None
    }
}
