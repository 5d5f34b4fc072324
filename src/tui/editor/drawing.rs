//! The editor's map, and its list of things to place.

use itertools::Itertools;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::tools::{Gesture, Paint, Tool};
use super::{Editing, Editor};
use crate::content::editing::GroupRef;
use crate::engine::grid::{Area, Terrain};
use crate::engine::model::{Kind, Zone};
use crate::narrate;
use crate::tui::battle::map::{Cursor, Layers, Thing};
use crate::tui::widgets::{fit, header, rule, take_rows, width, wrap};
use crate::tui::{Actions, Frame, Theme};

const PANEL_COLUMNS: u16 = 32;

impl Editor {
    pub(super) fn paint(&mut self, frame: &mut Frame) {
        let file = self.file.as_ref().map(|file| file.file_name()).unwrap_or_default();
        let note = format!("{file}{}", self.unsaved_work().map_or("", |_| " (not saved)"));
        let area =
            header(frame, &format!("Editor: {}", fit(&self.spec().name, 30).trim_end()), &note);
        let area = Rect { y: 1, height: area.bottom() - 1, ..frame.area() };
        let report_rows = if area.height > 30 { 6 } else { 4 };
        let [above, report] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(report_rows)]).areas(area);
        if !self.pages.is_empty() {
            self.draw_form(frame, above);
        } else {
            let [map, panel] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_COLUMNS)])
                    .spacing(1)
                    .areas(above);
            // The map comes last, so that the terminal's cursor is left on it.
            self.draw_panel(frame, panel);
            self.draw_map(frame, map);
        }
        self.draw_report(frame, report);
    }

    fn draw_map(&mut self, frame: &mut Frame, room: Rect) {
        self.viewport.choose_zoom(room.as_size(), frame.theme);
        if self.viewport.fit(room) {
            self.viewport.centre_on(self.cursor);
        }
        let (spec, mut layers) = (self.spec(), Layers::of(&self.map, self.viewport.cells()));
        let zones = spec.zones.iter().map(|it| (it.name.clone(), Area::between(it.from, it.to)));
        layers.ground.zones.extend(zones.map(|(name, area)| Zone { name, area }));
        let fires = spec.fires.iter().map(|&at| (Thing::Fire(2), at));
        let things = fires.chain(spec.meat.iter().map(|meat| (Thing::Meat, meat.at)));
        let things = things.filter(|&(_, at)| self.viewport.cells().contains(at));
        layers.things.extend(things.map(|(thing, at)| (thing, at.into())));
        match &self.review.value.table {
            Some((scenario, scene)) => layers.add_scene(scenario, None, scene),
            None => layers.things.extend(spec.groups().filter_map(|group| {
                let (name, is_squad) = (self.name_of(group), spec.squad(group).is_some());
                Some((Thing::Unplaced { name, is_squad }, spec.anchor(group)?.into()))
            })),
        }
        let area = match self.gesture {
            Gesture::Corner(corner) => Area::between(corner, self.cursor),
            _ => self.brush_area(),
        };
        let is_on_a_group = self.entry_at_cursor().is_some();
        layers.cursor = Some(Cursor::Brush { at: self.cursor, area, is_on_a_group });
        self.painter.forget_frame();
        self.painter.draw(frame, &self.viewport, &self.map, layers);
        if let Some(at) = self.viewport.position(self.cursor) {
            frame.set_cursor(at);
        }
    }

    pub(super) fn name_of(&self, group: GroupRef) -> String {
        let name = match (self.spec().squad(group), self.spec().entries(group)) {
            (Some(squad), _) => &squad.name,
            (None, [herd, ..]) => herd.name.as_ref().unwrap_or(&herd.kind),
            (None, []) => "",
        };
        name.to_owned()
    }

    fn draw_panel(&mut self, frame: &mut Frame, mut area: Rect) {
        let theme = frame.theme;
        let mut tabs = take_rows(&mut area, 1);
        for tool in Tool::ALL {
            let label = format!(" {tool} ");
            let tab = Rect { width: width(&label), ..tabs };
            let style =
                if tool == self.tool { theme.badge.into() } else { Style::from(theme.muted) };
            frame.line(tab, Span::styled(label, style));
            (self.tabs[tool as usize], tabs.x) = (tab, tab.right());
        }

        let here = self.lines_on_the_cursor(frame, area.width - 1);
        let rows = self.palette(theme);
        let for_list =
            (rows.len() as u16).max(3).min(area.height.saturating_sub(7.max(area.height / 3)));
        let gap = u16::from(area.height > 24);
        take_rows(&mut area, gap);
        let list = take_rows(&mut area, for_list);
        if rows.is_empty() {
            let text = "Mark two corners to make a zone, for an objective, a goal or deployment.";
            frame.lines(list, wrap(&Line::styled(text, theme.muted), list.width - 1));
        } else {
            self.palettes[self.tool as usize].draw(frame, list, rows);
        }
        take_rows(&mut area, gap);
        let area = rule(frame, area, &format!("At {}", self.cursor));
        let mut area = frame.lines(area, here);
        for action in self.actions_here() {
            let row = take_rows(&mut area, 1);
            let mut label = format!(" {}", Editing::TABLE.actions[action.index()].label);
            if action == Editing::Brush {
                label += &format!(" {0}x{0}", self.brush);
            }
            let key = Span::styled(frame.keys.name(action), theme.accent.bold());
            frame.line(row, vec![key, Span::styled(label, theme.muted)]);
            frame.hotspot(row, action);
        }
        self.draw_chosen_kind(frame, area);
    }

    /// What would be placed, as far as there is room to say.
    fn draw_chosen_kind(&self, frame: &mut Frame, mut area: Rect) {
        let is_placing = matches!(self.tool, Tool::Army | Tool::Creatures) && area.height > 2;
        let Some(kind) = self.kinds().nth(self.chosen()).filter(|_| is_placing) else { return };
        let gap = u16::from(area.height > 4);
        take_rows(&mut area, gap);
        let area = rule(frame, area, &kind.label);
        let text = format!("{}. Worth {} points.", narrate::profile(kind, None), kind.points);
        frame.lines(area, wrap(&Line::styled(text, frame.theme.muted), area.width - 1));
    }

    fn palette(&self, theme: &Theme) -> Vec<Line<'static>> {
        let ground = |terrain: Terrain| {
            let (glyphs, colours) = theme.ground(terrain.symbol(), 1, 1);
            let name = format!(" {}", narrate::terrain(terrain));
            Line::from(vec![Span::styled(String::from_iter(glyphs), colours), Span::raw(name)])
        };
        let paint = |paint| match paint {
            Paint::Terrain(terrain) => ground(terrain),
            Paint::Fire => Line::from(vec![
                Span::styled("▴▲", theme.fire),
                Span::raw(" fire, on grass or woods"),
            ]),
            Paint::Meat => Line::from(vec![Span::styled("%●", theme.bad), Span::raw(" meat")]),
        };
        let figure = |kind: &Kind| {
            let colours = theme.counter_of(kind);
            let chip: String = kind.counter.chars().chain([' ']).take(2).collect();
            Line::from(vec![Span::styled(chip, colours), Span::raw(format!(" {}", kind.name))])
        };
        match self.tool {
            Tool::Ground => Paint::all().map(paint).collect(),
            Tool::Army | Tool::Creatures => self.kinds().map(figure).collect(),
            Tool::Zones => {
                self.spec().zones.iter().map(|zone| Line::raw(zone.name.clone())).collect()
            }
        }
    }

    fn lines_on_the_cursor(&self, frame: &Frame, columns: u16) -> Vec<Line<'static>> {
        let (theme, spec) = (frame.theme, self.spec());
        let zone = spec.zone_at(self.cursor).map(|at| format!(", in {}", spec.zones[at].name));
        let ground = narrate::capitalised(narrate::terrain(self.map.terrain(self.cursor)));
        let fire = if spec.fires.contains(&self.cursor) { " on fire" } else { "" };
        let mut lines = vec![Line::raw(ground + fire + &zone.unwrap_or_default())];
        lines.extend(spec.meat_at(self.cursor).map(|meat| {
            let turns = narrate::counted(meat.turns().into(), "turn");
            Line::styled(format!("Meat for {turns}"), theme.accent)
        }));
        if let Gesture::Carrying(group) = self.gesture {
            lines.push(Line::styled(format!("Moving {}", self.name_of(group)), theme.accent));
        } else if let Some(group) = self.entry_at_cursor().map(|entry| entry.group) {
            let side = spec.sides.get(group.side().index()).map_or("", |side| &side.name);
            let squad =
                spec.squad(group).map(|squad| format!(", {}", squad.name)).unwrap_or_default();
            let entries = spec.entries(group).iter();
            let entries = entries.map(|it| format!("{} {}", it.count(), it.kind)).join(", ");
            lines.push(Line::styled(format!("{side}{squad}: {entries}"), theme.accent));
        }
        lines.iter().flat_map(|line| wrap(line, columns)).collect()
    }

    /// What can be done at the cursor, besides what the key line lists.
    fn actions_here(&self) -> Vec<Editing> {
        let (spec, at) = (self.spec(), self.cursor);
        match (self.tool, self.entry_at_cursor()) {
            _ if self.gesture != Gesture::None => Vec::new(),
            (Tool::Zones, _) => {
                self.spec().zone_at(self.cursor).map(|_| Editing::Remove).into_iter().collect()
            }
            (_, Some(_)) => vec![Editing::Details, Editing::Carry, Editing::Remove],
            _ if spec.meat_at(at).is_some() || spec.fires.contains(&at) => vec![Editing::Remove],
            (Tool::Ground, None) if self.paint_in_hand() == Some(Paint::Meat) => Vec::new(),
            (Tool::Ground, None) => vec![Editing::Pen, Editing::Brush, Editing::Fill],
            (Tool::Army | Tool::Creatures, None) => Vec::new(),
        }
    }
}
