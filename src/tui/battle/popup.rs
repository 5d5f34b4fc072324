//! What is read over the map: the briefing, the details, the whole log and the overview.

use std::borrow::Cow;

use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Line;

use super::map::Minimap;
use super::playback::Playback;
use super::scrollback::Scrollback;
use crate::engine::grid::Cell;
use crate::engine::model::{Medal, SideId};
use crate::engine::rules::medals::MedalState;
use crate::narrate;
use crate::tui::widgets::{Scroll, dialog_box, fact, lay_out, star, wrap};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Theme};

pub(super) enum Popup {
    /// With whether it tells the story, or only the facts.
    Briefing(Scroll, bool),
    Details(Scroll),
    Log(Scrollback),
    /// With the cell that is pointed at, and where the map was drawn.
    Overview(Cell, Option<(Minimap, Rect)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    Open,
    Closed,
    /// Closed by an input that the map should have too.
    Passed,
    GoTo(Cell),
}

impl Popup {
    pub fn briefing() -> Self {
        Self::Briefing(Scroll::default(), true)
    }

    pub fn details() -> Self {
        Self::Details(Scroll::default())
    }

    pub fn log() -> Self {
        Self::Log(Scrollback::new())
    }

    pub fn overview(at: Cell) -> Self {
        Self::Overview(at, None)
    }

    /// `step` is the way that the input would move a cursor.
    pub fn update(&mut self, input: &Input, step: Option<(i16, i16)>, cx: &Context) -> Reading {
        match self {
            Self::Briefing(..) if step.is_some() => return Reading::Passed,
            Self::Briefing(scroll, _)
            | Self::Details(scroll)
            | Self::Log(Scrollback { scroll, .. }) => {
                if scroll.update(input, cx.keys) {
                    return Reading::Open;
                }
            }
            Self::Overview(cell, Some((minimap, area))) => {
                let now = minimap.position(*cell);
                match (input, step) {
                    (_, Some((dx, dy))) => {
                        let to = Position::new(
                            now.x.saturating_add_signed(2 * dx),
                            now.y.saturating_add_signed(dy),
                        );
                        let last = Position::new(
                            area.width.saturating_sub(1),
                            area.height.saturating_sub(1),
                        );
                        *cell = minimap.cell_at(Position::new(to.x.min(last.x), to.y.min(last.y)));
                        return Reading::Open;
                    }
                    (&Input::Click(at), _) if area.contains(at) => {
                        return Reading::GoTo(
                            minimap.cell_at(Position::new(at.x - area.x, at.y - area.y)),
                        );
                    }
                    _ if cx.action(input) == Some(Nav::Select) => return Reading::GoTo(*cell),
                    _ => {}
                }
            }
            Self::Overview(..) => {}
        }
        if input.is_press() { Reading::Closed } else { Reading::Open }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let scroll = Nav::Up.hint().through(Nav::Down).label("Scroll");
        match self {
            Self::Briefing(scroll, _) => {
                let more = (!scroll.is_at_end()).then(|| Nav::PageDown.hint().label("Read on"));
                [Nav::Select.hint().label("To battle")].into_iter().chain(more).collect()
            }
            Self::Details(_) | Self::Log(_) => vec![scroll, Nav::Back.hint()],
            Self::Overview(..) => vec![Nav::Select.hint().label("Go there"), Nav::Back.hint()],
        }
    }

    /// `details` gives the panel's rows at any width.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        playback: &Playback,
        is_hot_seat: bool,
        details: impl FnOnce(u16) -> Vec<Line<'static>>,
    ) {
        let (theme, window) = (frame.theme, frame.area());
        frame.fade();
        let most_rows = usize::from(window.height - 6);
        let (scroll, title, columns, lines) = match self {
            Self::Briefing(scroll, has_story) => {
                let story = has_story.then(|| story(playback, is_hot_seat, theme, 62));
                let lines = [story.unwrap_or_default(), facts(playback, theme, 62)].concat();
                (scroll, playback.scenario.name.as_str(), 62, lines.into())
            }
            Self::Details(scroll) => (scroll, "Details", 63, details(62).into()),
            Self::Log(log) => {
                let columns = (window.width - 8).min(120);
                let (scroll, rows) = log.lay_out(
                    playback.log_in(narrate::Detail::Dice),
                    playback.palette(theme),
                    columns,
                );
                (scroll, "Log, with every die", columns, Cow::Borrowed(rows))
            }
            Self::Overview(cell, drawn) => {
                let room = Size::new(window.width - 6, window.height - 4);
                let minimap = Minimap::within(&playback.scenario.map, room);
                let size = minimap.size();
                let area = dialog_box(frame, "Overview", size.width.max(10), size.height);
                frame.lines(
                    area,
                    minimap.lines(
                        playback.palette(theme),
                        Some(&playback.scene),
                        playback.viewport.cells(),
                    ),
                );
                let at = minimap.position(*cell);
                frame.put(area.x + at.x, area.y + at.y, '+', theme.cursor);
                frame.set_cursor((area.x + at.x, area.y + at.y));
                return *drawn = Some((minimap, Rect { width: size.width, ..area }));
            }
        };
        let height = lines.len().min(most_rows) as u16;
        let inside = dialog_box(frame, title, columns + 1, height);
        scroll.draw(frame, inside, &lines);
    }
}

fn story(
    playback: &Playback,
    is_hot_seat: bool,
    theme: &Theme,
    columns: u16,
) -> Vec<Line<'static>> {
    let (scenario, first) = (&playback.scenario, SideId(0));
    // A solo battle's briefing speaks to its first side.
    let is_overheard = !is_hot_seat
        && scenario.players < 2
        && playback.side().is_some_and(|side| !scenario.are_friends(first, side));
    let lead = (is_overheard && !scenario.briefing.is_empty()).then(|| {
        let name = &scenario.side(first).name;
        Line::styled(format!("The other side, {name}, has been told this:"), theme.muted)
    });
    let story = lead.into_iter().chain(scenario.briefing.lines().map(Line::raw));
    let mut lines: Vec<_> = story.flat_map(|line| wrap(&line, columns)).collect();
    lines.extend((!lines.is_empty()).then(Line::default));
    lines
}

fn facts(playback: &Playback, theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let (scenario, mut facts) = (&playback.scenario, Vec::new());
    if let Some(side) = playback.side() {
        let tasks = |side| narrate::mission(scenario, side, &playback.scene.stages);
        facts.push(fact("Your goal", Line::styled(tasks(side), theme.accent.bold())));
        let has_a_goal = |&other: &SideId| {
            !scenario.are_friends(side, other)
                && playback.scene.objectives(scenario, other).pursued().next().is_some()
        };
        facts.extend(
            scenario.alliances().filter(has_a_goal).map(|it| fact("Their goal", tasks(it))),
        );
        let labels = ["Defeat if"].into_iter().chain(std::iter::repeat("or if"));
        let ways = playback.ways_to_lose.iter().map(|way| way.line().to_string());
        facts.extend(labels.zip(ways).map(|(label, way)| fact(label, way)));
        let own = scenario.force(side).map(|it| it.kind);
        facts.push(fact(
            "Your force",
            playback.palette(theme).inked(&narrate::forces(scenario, own)),
        ));
        for ally in scenario.alliance(side).filter(|&it| it != side) {
            let theirs = scenario.figures.iter().filter(|it| it.side == ally).map(|it| it.kind);
            let force = narrate::forces(scenario, theirs);
            facts.push(fact("Your ally", format!("{}: {force}", scenario.side(ally).name)));
        }
    }
    let field = narrate::field_facts(scenario, playback.side().as_slice());
    facts.extend(field.into_iter().map(|(label, text)| fact(label, text)));
    let medals = scenario
        .medals
        .iter()
        .filter(|_| playback.side().is_some_and(|it| scenario.are_friends(Medal::SIDE, it)));
    let medals = narrate::medals(scenario, medals.map(|_| MedalState::Open(None)));
    let labels = ["Medals"].into_iter().chain(std::iter::repeat(""));
    facts.extend(labels.zip(medals).map(|(label, medal)| {
        let words = format!(" {}: {}", medal.title, medal.task);
        fact(label, vec![star(false, theme), words.into()])
    }));
    facts.push(fact("Time", narrate::counted(scenario.turns.0.into(), "turn")));
    facts.extend(scenario.sight.map(|limit| fact("Sight", format!("Nobody sees beyond {limit}"))));
    lay_out(&facts, theme, columns)
}
