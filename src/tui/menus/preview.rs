//! A battle at a glance: its map, and a few facts under it.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::model::{Battle, Scenario, SideId};
use crate::narrate;
use crate::tui::battle::map::{Livery, Miniature, Picture, Viewport};
use crate::tui::widgets::{fit, rule, take_rows, wrap};
use crate::tui::{Frame, Theme};
use crate::view::Scene;

const LABEL_COLUMNS: u16 = 11;

pub struct Preview {
    pub scenario: Arc<Scenario>,
    /// Nothing, where any figure might give a secret away.
    pub scene: Option<Scene>,
    pub side: Option<SideId>,
}

/// A label, and what it says.
pub type Fact = (String, Line<'static>);

pub fn fact(label: &str, text: impl Into<Line<'static>>) -> Fact {
    (label.into(), text.into())
}

impl Preview {
    /// The table as it is set out, with only what `side` would see of it.
    pub fn opening(scenario: Arc<Scenario>, side: Option<SideId>) -> Self {
        let scene = side.map(|side| Scene::of(Battle::new(Arc::clone(&scenario), 0).view(side)));
        Self { scenario, scene, side }
    }

    /// What a side has to do, and what each side brings.
    pub fn forces(&self, sides: impl IntoIterator<Item = SideId>) -> Vec<Fact> {
        let scenario = &self.scenario;
        let objectives = scenario.side(self.side.unwrap_or(SideId(0))).objectives.iter();
        let tasks: Vec<_> =
            objectives.map(|objective| narrate::objective(scenario, objective)).collect();
        let goal = (!tasks.is_empty()).then(|| fact("Goal", tasks.join("; ")));
        let force = |side: SideId| {
            let kinds = scenario.figures.iter().filter(|it| it.side == side).map(|it| it.kind);
            fact(&scenario.side(side).name, narrate::forces(scenario, kinds))
        };
        goal.into_iter().chain(sides.into_iter().map(force)).collect()
    }

    /// The map takes what room the facts leave, and the story whatever is left after that.
    pub fn draw(&self, frame: &mut Frame, area: Rect, facts: &[Fact], story: &str) {
        let mut area = rule(frame, area, &self.scenario.name);
        let facts = lay_out(facts, frame.theme, area.width);
        let for_facts = (facts.len() as u16 + 1).min(area.height / 2 + 1);
        let rows = self.draw_map(frame, Rect { height: area.height - for_facts, ..area });
        take_rows(&mut area, rows + 1);
        let mut area = frame.lines(area, facts);
        take_rows(&mut area, 1);
        let paragraphs = story.lines().map(|text| Line::styled(text, frame.theme.muted));
        let mut story: Vec<_> =
            paragraphs.flat_map(|text| wrap(&text, area.width.saturating_sub(2))).collect();
        if story.len() > area.height.into() {
            story.truncate(area.height.into());
            while story.pop_if(|line| line.width() == 0).is_some() {}
            story.last_mut().into_iter().for_each(|line| line.push_span(" …"));
        }
        frame.lines(area, story);
    }

    /// At full size if it fits. Returns the rows that it took.
    fn draw_map(&self, frame: &mut Frame, area: Rect) -> u16 {
        let (theme, map) = (frame.theme, &self.scenario.map);
        let livery = Livery::new(&self.scenario, theme, self.side);
        let full = Rect { width: 2 * map.width() as u16, height: map.height() as u16, ..area };
        if full.width > area.width || full.height > area.height {
            let miniature = Miniature::within(map, area.as_size());
            frame.lines(area, miniature.lines(livery, self.scene.as_ref(), map.bounds()));
            return miniature.size().height;
        }
        let mut viewport = Viewport::new(map.bounds());
        viewport.fit(full);
        let mut picture = Picture::of(map, viewport.cells(), theme);
        picture.objectives(&self.scenario, theme);
        if let Some(scene) = &self.scene {
            picture.remains(scene, livery);
            picture.figures(scene, livery);
        }
        picture.paint(frame, &viewport, None);
        full.height
    }
}

pub fn lay_out(facts: &[Fact], theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let lines = |(label, text): &Fact| {
        let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
        let rows = wrap(text, columns.saturating_sub(LABEL_COLUMNS)).into_iter().zip(labels);
        let row = |(row, label): (Line<'static>, &str)| {
            let label = Span::styled(fit(label, LABEL_COLUMNS - 1) + " ", theme.muted);
            Line::from_iter([label].into_iter().chain(row.spans)).style(row.style)
        };
        rows.map(row).collect::<Vec<_>>()
    };
    facts.iter().flat_map(lines).collect()
}
