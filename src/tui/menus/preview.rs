//! A battle at a glance: its map, and a few facts under it.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::engine::model::{Battle, Scenario, SideId, Stages};
use crate::engine::view::Scene;
use crate::narrate;
use crate::tui::battle::map::{Layers, MapPainter, Minimap, Palette, Viewport};
use crate::tui::widgets::{Fact, fact, inked, lay_out, rule, take_rows, wrap};
use crate::tui::{Frame, Theme};

pub struct ScenarioPreview {
    pub scenario: Arc<Scenario>,
    /// The figures to show, or `None` if any might give a secret away.
    pub scene: Option<Scene>,
    pub side: Option<SideId>,
}

impl ScenarioPreview {
    /// The table as it is set out, with only what `side` would see of it.
    pub fn opening(scenario: Arc<Scenario>, side: Option<SideId>) -> Self {
        let scene = side.map(|side| Scene::of(Battle::new(Arc::clone(&scenario), 0).view(side)));
        Self { scenario, scene, side }
    }

    /// What a side has to do, what each side brings, and any fieldcraft.
    pub fn forces(&self, sides: impl IntoIterator<Item = SideId>, theme: &Theme) -> Vec<Fact> {
        let scenario = &self.scenario;
        let mission = narrate::mission(scenario, self.side.unwrap_or(SideId(0)), Stages::UNCHANGED);
        let goal = [fact("Goal", mission)];
        let force = |side: SideId| {
            let kinds = scenario.force(side).map(|it| it.kind);
            fact(&scenario.side(side).name, inked(&narrate::forces(scenario, kinds), theme))
        };
        let sides = Vec::from_iter(sides);
        let field = narrate::field_facts(scenario, &sides).into_iter();
        let field = field.map(|(label, text)| fact(label, text));
        goal.into_iter().chain(sides.into_iter().map(force)).chain(field).collect()
    }

    /// The map takes what room the facts leave, and the story goes under them, or `aside`
    /// if there is more room there. Returns whether all of the story is shown.
    pub fn draw(&self, frame: &mut Frame, area: Rect, aside: Rect, facts: &[Fact]) -> bool {
        let mut area = rule(frame, area, &self.scenario.name);
        let facts = lay_out(facts, frame.theme, area.width);
        let for_facts = (facts.len() as u16 + 1).min(2 * area.height / 3);
        let rows = self.draw_map(frame, Rect { height: area.height - for_facts, ..area });
        take_rows(&mut area, rows + 1);
        let mut area = frame.lines(area, facts);
        take_rows(&mut area, 1);
        let area = if aside.area() > area.area() { aside } else { area };
        let paragraphs =
            self.scenario.briefing.lines().map(|text| Line::styled(text, frame.theme.muted));
        let mut story: Vec<_> =
            paragraphs.flat_map(|text| wrap(&text, area.width.saturating_sub(2))).collect();
        let is_whole = story.len() <= area.height.into();
        if !is_whole {
            story.truncate(area.height.into());
            while story.pop_if(|line| line.width() == 0).is_some() {}
            story.last_mut().into_iter().for_each(|line| line.push_span(" …"));
        }
        frame.lines(area, story);
        is_whole
    }

    /// Draws the map, at full size if it fits. Returns the rows that it took.
    pub fn draw_map(&self, frame: &mut Frame, area: Rect) -> u16 {
        let (theme, map) = (frame.theme, &self.scenario.map);
        let palette = Palette::new(&self.scenario, theme, self.side);
        let full = Rect { width: 2 * map.width() as u16, height: map.height() as u16, ..area };
        if full.width > area.width || full.height > area.height {
            let minimap = Minimap::within(map, area.as_size());
            frame.lines(area, minimap.lines(palette, self.scene.as_ref(), map.bounds()));
            return minimap.size().height;
        }
        let mut viewport = Viewport::new(map.bounds());
        viewport.fit(full);
        let mut layers = Layers::of(map, viewport.cells());
        layers.add_objectives(&self.scenario, Stages::UNCHANGED);
        self.scene.iter().for_each(|scene| layers.add_scene(&self.scenario, self.side, scene));
        MapPainter::default().draw(frame, &viewport, map, layers);
        full.height
    }
}
