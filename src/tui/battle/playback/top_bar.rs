//! The top line: the battle, the turn, the phase, and what is being fought for.

use ratatui::text::{Line, Span};

use super::Playback;
use crate::engine::grid::Direction;
use crate::engine::model::Phase;
use crate::engine::rules::turn::armies_in_order;
use crate::engine::view::Progress;
use crate::narrate::{self, Goal, Heading};
use crate::tui::Theme;
use crate::tui::widgets::{fit, line_width, spread, width};

/// In a narrow window the other phases go first, then the battle's name. The objective stays, and
/// so does the nearest way to lose, once it has begun. At the end the verdict takes their place.
pub(in crate::tui::battle) fn top_bar(
    playback: &Playback,
    goals: &[Goal],
    theme: &Theme,
    columns: u16,
) -> Line<'static> {
    let scenario = &playback.scenario;
    let verdict = playback.scene.outcome.map(|outcome| {
        let verdict = narrate::verdict(scenario, playback.viewer, outcome);
        let (brief, task) = (verdict.headline.text.clone(), verdict.line().to_string());
        [Goal { task, brief, progress: String::new(), objective: None }]
    });
    let goals = verdict.as_ref().map_or(goals, |it| it);
    let name = fit(&scenario.name, width(&scenario.name).min(28));
    let name = Span::styled(format!(" {name}  "), theme.accent.bold());
    let wind = scenario.fieldcraft.as_ref().map(|it| wind(it.wind)).unwrap_or_default();
    let turn = Span::raw(format!(" Turn {} of {}   {wind}", playback.scene.turn, scenario.turns));
    let now = Heading::of(&playback.scene);
    let label = |heading: Heading| {
        let label = heading.label(scenario);
        let label = fit(label, width(label).min(16));
        match heading == now {
            true => Span::styled(format!(" {} ", label.to_uppercase()), theme.badge),
            false => Span::styled(label, theme.muted),
        }
    };
    let sides = scenario.side_ids();
    let creatures = sides.filter(|&side| scenario.has_creatures(side)).map(Phase::Creatures);
    let armies = armies_in_order(scenario, playback.scene.turn).map(Phase::Squads);
    let morale = (!scenario.squads.is_empty()).then_some(Heading::Morale);
    let mut phases: Vec<_> =
        creatures.map(Heading::Phase).chain(morale).chain(armies.map(Heading::Phase)).collect();
    if !phases.contains(&now) {
        phases = vec![now];
    }
    let arrow = Span::styled(" ► ", theme.muted);
    let trail = |phases: &[Heading]| {
        Vec::from_iter(phases.iter().flat_map(|&phase| [arrow.clone(), label(phase)]).skip(1))
    };
    // Armies take turns to go first, so their order is worth more than the battle's name.
    let mut brief = phases.clone();
    brief.retain(|it| matches!(it, Heading::Phase(Phase::Squads(_))));
    if brief.len() < 2 || !brief.contains(&now) {
        brief = vec![now];
    }

    let counted =
        playback.ways_to_lose.iter().filter_map(|way| Some((way.count, way.brief.as_ref()?)));
    let nearest = counted.min_by_key(|(Progress { done, needed }, _)| {
        (1_000 * u64::from(needed.saturating_sub(*done)) / u64::from(*needed).max(1), *needed)
    });
    let has_begun = nearest.as_ref().is_some_and(|(count, _)| count.done > 0);
    let danger = nearest.map(|(_, words)| format!(" · {words}")).unwrap_or_default();
    let wanted = line_width(&objectives(goals, theme, columns)).saturating_add(4);
    let all_wanted = wanted.saturating_add(width(&danger));
    let least = Line::from(vec![turn.clone(), label(now)]);
    let fuller = [
        [name.clone(), turn.clone()].into_iter().chain(trail(&phases)).collect(),
        [name, turn.clone()].into_iter().chain(trail(&brief)).collect(),
        [turn].into_iter().chain(trail(&brief)).collect(),
    ];
    let fits = |left: &Line, wanted: u16| line_width(left).saturating_add(wanted) <= columns;
    let wanted = if has_begun { all_wanted } else { wanted };
    let left = fuller.into_iter().find(|left| fits(left, wanted)).unwrap_or(least);
    // The count of losses gives way, if the first goal would be cut for it.
    let first = goals.first().map_or(0, |it| width(&it.brief) + width(&it.progress) + 6);
    let has_room = fits(&left, first + width(&danger));
    let danger = match has_begun && has_room {
        true => Span::styled(danger, theme.bad),
        false if fits(&left, all_wanted) => Span::styled(danger, theme.muted),
        false => Span::default(),
    };
    let room = columns.saturating_sub(line_width(&left) + 3 + width(&danger.content));
    spread(left, objectives(goals, theme, room) + danger, columns.saturating_sub(1))
}

/// The way that it blows.
fn wind(way: Option<Direction>) -> String {
    let ways = ["↑N", "↗NE", "→E", "↘SE", "↓S", "↙SW", "←W", "↖NW"];
    way.map_or("No wind  ".to_owned(), |way| format!("Wind {}  ", ways[way as usize]))
}

/// As much as fits: the goals in full, then in brief, then with only the first one's progress, then
/// only the first of them. The rest are in the details. A task is cut short before its progress is.
fn objectives(goals: &[Goal], theme: &Theme, columns: u16) -> Line<'static> {
    let line = |shown: usize, in_full: usize, counted: usize| {
        let mut line = Line::default();
        for (place, goal) in goals.iter().take(shown).enumerate() {
            let gap = if place == 0 { "" } else { " · " };
            let task = if place < in_full { &goal.task } else { &goal.brief };
            line.extend([Span::styled(gap, theme.muted), task.clone().into()]);
            if place < counted && !goal.progress.is_empty() {
                line.push_span(Span::styled(format!(" ({})", goal.progress), theme.accent));
            }
        }
        line
    };
    let all = goals.len();
    let fewer = (1..=all).rev().flat_map(|shown| [line(shown, 0, all), line(shown, 0, 1)]);
    let mut choices = [line(all, all, all), line(all, 1, all)].into_iter().chain(fewer);
    choices.find(|it| line_width(it) <= columns).unwrap_or_else(|| {
        let mut line = line(1, 0, 1);
        let excess = line_width(&line).saturating_sub(columns);
        if let Some(task) = line.spans.get_mut(1) {
            task.content = fit(&task.content, width(&task.content).saturating_sub(excess)).into();
        }
        line
    })
}
