//! How the battle ended, and its story.

use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use super::ReplayScreen;
use super::awards::Awards;
use super::keys::Aftermath;
use super::map::{Minimap, Palette};
use super::menus::Choice;
use super::tutorial::is_tutorial;
use crate::content::catalogue;
use crate::engine::model::{Ending, Medal, Piece, SideId, Status};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Defeat, Ink, Story, Verdict};
use crate::session::{Seat, fresh_seed};
use crate::tui::widgets::{Scroll, fit, header, line_width, markup, take_rows, width, wrap};
use crate::tui::{Actions, Context, Frame, Hint, Input, KeyTable, Keys, Nav, Rgb, Screen};

/// The field is given this many rows even if it must then be scrolled to.
const LEAST_FIELD_ROWS: u16 = 10;

pub(super) struct ResultScreen {
    seat: Seat,
    verdict: Option<Verdict>,
    story: Story,
    awards: Awards,
    /// The id of the hunt that follows, if this was one.
    next_hunt: Option<String>,
    /// With nothing hidden.
    field: Scene,
    scroll: Scroll,
}

impl ResultScreen {
    pub fn new(seat: &Seat) -> Self {
        let (scenario, mut replay) = (seat.scenario(), seat.replay());
        // Both players read the result of a game between people.
        let viewer = if seat.is_hot_seat() { Viewer::Umpire } else { seat.viewer() };
        replay.seek(usize::MAX);
        let verdict = seat.view().outcome().map(|outcome| {
            let mut verdict = narrate::verdict(scenario, viewer, outcome);
            // A race that is lost by its losses says so.
            if let Ending::Failed(side, _) = outcome.ending {
                let ways = narrate::ways_to_lose(scenario, side, replay.scene());
                let met = ways
                    .iter()
                    .find(|it| it.cause == Defeat::Losses && it.count.done >= it.count.needed);
                verdict.reason.extend(met.map(|it| format!(" {}.", narrate::capitalised(&it.way))));
            }
            verdict
        });
        Self {
            verdict,
            story: replay.story(viewer),
            awards: Awards::new(seat),
            next_hunt: catalogue::hunt_after(seat.source()),
            field: replay.scene().clone(),
            seat: seat.clone(),
            scroll: Scroll::default(),
        }
    }

    /// What comes next, after the tutorial or the last of the hunts.
    fn onward(&self, keys: Keys) -> Option<String> {
        let (seat, key) = (&self.seat, keys.name(Aftermath::FirstBattle));
        let is_won = |outcome| seat.scenario().has_won(Medal::SIDE, outcome);
        let is_last = catalogue::is_hunt(seat.source()) && self.next_hunt.is_none();
        if is_tutorial(seat) {
            let battle = "*First Contact*, your first real battle";
            Some(format!(
                "That is the game. `{key}` takes you on to {battle}. Then try the *Hunts*."
            ))
        } else if is_last && seat.view().outcome().is_some_and(is_won) {
            Some("*That was the last of the hunts.* Their medals remain, and the campaigns.".into())
        } else {
            None
        }
    }

    fn charts(&self, page: &mut Page, rows: u16) {
        page.heading("Strength, turn by turn");
        let scenario = page.palette.scenario;
        for (side, strength) in scenario.side_ids().zip(&self.story.strength) {
            let (most, now) = (
                strength.iter().max().map_or(1, |&most| most.max(1)),
                strength.last().unwrap_or(&0),
            );
            let colour = side_colour(page.palette, side);
            // Those who got away count as lost, though they live.
            let has_fled =
                |it: &Piece| it.side == side && it.status == Status::Gone && self.field.is_lost(it);
            let here = if self.field.pieces.iter().any(has_fled) { " on the field" } else { "" };
            let left = format!("  {}% left{here}", 100 * u64::from(*now) / u64::from(most));
            page.text(vec![
                Span::styled(scenario.side(side).name.clone(), colour.bold()),
                page.quiet(left),
            ]);
            page.chart(strength, most, colour);
        }
        page.turn_axis(self.story.strength.first().map_or(0, Vec::len));
        page.heading("The field at the end");
        let rows = rows.saturating_sub(page.lines.len() as u16).max(LEAST_FIELD_ROWS);
        let minimap = Minimap::within(&scenario.map, (page.columns, rows).into());
        page.lines.extend(minimap.lines(page.palette, Some(&self.field), scenario.map.bounds()));
    }

    fn deeds(&self, page: &mut Page) {
        let (story, scenario) = (&self.story, page.palette.scenario);
        page.section("The turning point", story.turning_point.iter().cloned());
        page.section("Best blows", story.best_shots.iter().flatten().map(|shot| shot.line()));
        let luck = scenario.side_ids().zip(&story.luck).filter(|(_, luck)| luck.throws > 0);
        page.section(
            "The dice",
            luck.map(|(side, luck)| {
                narrate::say![scenario.side(side).name.as_str(), ": ", luck.line()]
            }),
        );
        for side in scenario.side_ids() {
            let title = format!("The fallen: {}", scenario.side(side).name);
            page.section(
                &title,
                story
                    .fallen
                    .iter()
                    .filter(|it| it.side == side)
                    .map(|it| it.line())
                    .chain(story.runaways(side)),
            );
        }
        page.section("Against the poison", story.poison.iter().cloned());
    }
}

fn side_colour(palette: Palette, side: SideId) -> Rgb {
    let scenario = palette.scenario;
    let armies_before =
        scenario.side_ids().take(side.index()).filter(|&it| scenario.has_squads(it)).count();
    match (scenario.has_squads(side), armies_before) {
        (false, _) if scenario.has_an_army(side) => palette.theme.accent,
        (false, _) => palette.theme.bad,
        (true, 0) => palette.theme.info,
        (true, _) => palette.theme.good,
    }
}

/// One column of the story.
struct Page<'a> {
    palette: Palette<'a>,
    columns: u16,
    chart_rows: u64,
    lines: Vec<Line<'static>>,
}

impl Page<'_> {
    fn quiet(&self, text: String) -> Span<'static> {
        Span::styled(text, self.palette.theme.muted)
    }

    fn heading(&mut self, title: &str) {
        let (theme, title) = (self.palette.theme, fit(title, width(title).min(self.columns - 1)));
        self.lines.extend((!self.lines.is_empty()).then(Line::default));
        let rule = Span::styled("─".repeat((self.columns - width(&title) - 1).into()), theme.line);
        self.lines.push(vec![Span::styled(title + " ", theme.accent.bold()), rule].into());
    }

    fn text(&mut self, line: impl Into<Line<'static>>) {
        self.lines.extend(wrap(&line.into(), self.columns));
    }

    /// Nothing, if there is nothing to tell.
    fn section(&mut self, title: &str, lines: impl Iterator<Item = narrate::Line>) {
        for (place, line) in lines.enumerate() {
            if place == 0 {
                self.heading(title);
            }
            self.text(self.palette.inked(&line));
        }
    }

    /// How many bars a chart of so many values has, and the columns from one to the next.
    fn bars(&self, values: usize) -> (usize, usize) {
        let bars = values.clamp(1, self.columns.into());
        (bars, (usize::from(self.columns) / bars).min(7))
    }

    fn chart(&mut self, values: &[u32], most: u32, colour: Rgb) {
        let ((bars, pitch), rows) = (self.bars(values.len()), self.chart_rows);
        let eighths = |bar: usize| {
            let value = values.get(bar * values.len().saturating_sub(1) / (bars - 1).max(1));
            (u64::from(*value.unwrap_or(&0)) * 8 * rows).div_ceil(most.into())
        };
        for row in (0..rows).rev() {
            let block = |bar| {
                let block = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                    [eighths(bar).saturating_sub(8 * row).min(8) as usize];
                format!("{:<pitch$}", block.repeat((pitch - 1).max(1)))
            };
            self.lines.push(Line::styled((0..bars).map(block).collect::<String>(), colour));
        }
    }

    fn turn_axis(&mut self, values: usize) {
        let (bars, pitch) = self.bars(values);
        let label = |turn: usize| {
            if turn == 0 && pitch > 5 { "start".to_owned() } else { turn.to_string() }
        };
        let axis = match pitch {
            3.. => (0..bars)
                .map(|turn| format!("{:^1$} ", label(turn), pitch - 1)[..pitch].to_owned())
                .collect(),
            _ => format!("0{:>1$}", values - 1, (bars * pitch).saturating_sub(pitch)),
        };
        self.lines.push(self.quiet(axis).into());
    }
}

/// The one word of a verdict, two rows tall.
fn banner(word: &str) -> Option<[&'static str; 2]> {
    match word {
        "Victory" => Some(["█ █ █ █▀▀ ▀█▀ █▀█ █▀█ █ █", "▀▄▀ █ █▄▄  █  █▄█ █▀▄  █ "]),
        "Defeat" => Some(["█▀▄ █▀▀ █▀▀ █▀▀ ▄▀█ ▀█▀", "█▄▀ ██▄ █▀  ██▄ █▀█  █ "]),
        "Draw" => Some(["█▀▄ █▀█ ▄▀█ █ █ █", "█▄▀ █▀▄ █▀█ ▀▄▀▄▀"]),
        _ => None,
    }
}

impl Screen for ResultScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        self.awards.update(&mut input, &self.seat, cx);
        let is_campaign = self.seat.campaign().is_some();
        match (cx.action(&input), cx.action(&input)) {
            (Some(Aftermath::Again | Aftermath::Afresh), _) if is_campaign => {}
            (Some(Aftermath::Afresh), _) if self.seat.day().is_some() => {}
            (Some(Aftermath::Again), _) => {
                cx.answer(Choice::Again(self.seat.seed().unwrap_or_else(fresh_seed)))
            }
            (Some(Aftermath::Afresh), _) => cx.answer(Choice::Again(fresh_seed())),
            (Some(Aftermath::FirstBattle), _) if is_tutorial(&self.seat) => {
                cx.answer(Choice::FirstBattle)
            }
            (Some(Aftermath::NextHunt), _) if let Some(id) = &self.next_hunt => {
                cx.answer(Choice::Hunt(id.clone()))
            }
            (Some(Aftermath::Replay), _) => cx.open(ReplayScreen::new(self.seat.clone())),
            (Some(Aftermath::Leave), _) => cx.answer(Choice::GoOn),
            (_, Some(Nav::Select)) if is_campaign => cx.answer(Choice::GoOn),
            (_, Some(Nav::Back)) => cx.close(),
            _ => _ = self.scroll.update(&input, cx.keys),
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (theme, seat) = (frame.theme, &self.seat);
        let side = if let Viewer::Side(side) = seat.viewer() { Some(side) } else { None };
        let palette = Palette::new(seat.scenario(), theme, side);
        let note = format!(
            "Result after {}{}",
            narrate::counted(seat.view().turn().0.into(), "turn"),
            seat.seed_after(", seed ")
        );
        let area = header(frame, &seat.scenario().name, &note);
        let mut area: Rect = area.centered_horizontally(Constraint::Length(112));
        if let Some(Verdict { headline, reason }) = &self.verdict {
            let colour = match headline.ink {
                Ink::Good => theme.good,
                Ink::Bad => theme.bad,
                _ => theme.accent,
            };
            let large = banner(headline.text.split(' ').next().unwrap_or(""));
            let large = large.filter(|_| theme.has_blocks());
            let gap = large.map(|_| Line::default());
            let large = large.into_iter().flatten().map(|row| Line::styled(row, colour));
            let words = vec![
                Span::styled(format!("{}. ", headline.text), colour.bold()),
                reason.clone().into(),
            ];
            let onward = self.onward(frame.keys).map(|text| markup(&text, theme, area.width));
            let lines = large
                .chain(gap)
                .chain(wrap(&words.into(), area.width))
                .chain(onward.into_iter().flatten());
            area = frame.lines(area, lines.map(Line::centered));
            take_rows(&mut area, 1);
        }
        let area = self.awards.draw(frame, area);
        let columns = (area.width - 5) / 2;
        let chart_rows = if area.height < 24 { 3 } else { 5 };
        let [mut left, mut right] =
            [(); 2].map(|()| Page { palette, columns, chart_rows, lines: Vec::new() });
        self.charts(&mut left, area.height);
        self.deeds(&mut right);
        let rows = left.lines.len().max(right.lines.len());
        let row = |row: usize| {
            let [left, right] =
                [&left, &right].map(|page| page.lines.get(row).cloned().unwrap_or_default());
            let gap = Span::raw(" ".repeat((columns + 4).saturating_sub(line_width(&left)).into()));
            let styled = |line: Line<'static>| {
                line.spans
                    .into_iter()
                    .map(move |span| Span { style: line.style.patch(span.style), ..span })
            };
            styled(left).chain([gap]).chain(styled(right)).collect()
        };
        let lines: Vec<Line> = (0..rows).map(row).collect();
        self.scroll.draw(frame, area, &lines);
    }

    fn key_line(&self) -> Vec<Hint> {
        let onward = match self.seat.campaign() {
            Some(_) => vec![Aftermath::Leave.hint().label("Continue")],
            None if is_tutorial(&self.seat) => {
                [Aftermath::FirstBattle, Aftermath::Leave, Aftermath::Again]
                    .map(Actions::hint)
                    .into()
            }
            None if self.seat.day().is_some() => {
                vec![Aftermath::Again.hint().label("Retry"), Aftermath::Leave.hint()]
            }
            None if catalogue::is_hunt(self.seat.source()) => {
                let next = self.next_hunt.as_ref().map(|_| Aftermath::NextHunt.hint());
                let again = [Aftermath::Again.hint().label("Retry"), Aftermath::Afresh.hint()];
                next.into_iter().chain(again).chain([Aftermath::Leave.hint()]).collect()
            }
            None => {
                [Aftermath::Leave, Aftermath::Again, Aftermath::Afresh].map(Actions::hint).into()
            }
        };
        [onward, vec![Aftermath::Replay.hint(), Nav::Back.hint().label("See the field")]].concat()
    }

    fn next_tick(&self) -> Option<Duration> {
        self.awards.next_tick()
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Aftermath::TABLE]
    }
}
