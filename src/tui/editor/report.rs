//! The report below the editor's map: the scenario's faults, and how it fared in the lab.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::{Editing, Editor, Lab};
use crate::content::Severity;
use crate::lab::Results;
use crate::narrate::{capitalised, counted, listed, percent};
use crate::tui::Frame;
use crate::tui::widgets::{rule, wrap};

impl Editor {
    pub(super) fn draw_report(&self, frame: &mut Frame, area: Rect) {
        let (theme, faults) = (frame.theme, &self.review.value.faults);
        let sides = self.spec().sides.iter();
        let empty =
            sides.filter(|side| side.squads.is_empty() && side.herd_entries().next().is_none());
        let empty: Vec<_> = empty.map(|side| &side.name).collect();
        let mut lines = Vec::from_iter(self.lab_line(frame));
        if let Some(Lab::Done((_, Some(hole)))) = &self.lab
            && let Some(side) = self.spec().sides.get(hole.side.index())
        {
            let (wins, habit) = (percent(hole.wins.share()), hole.habit.description());
            let warning = format!("Warning: {} wins {wins} just by {habit}.", side.name);
            lines.push(Line::styled(warning, theme.accent));
        }
        lines.extend(faults.0.iter().take(area.height.into()).map(|fault| match fault.severity {
            Severity::Error => Line::styled(capitalised(&fault.cause), theme.bad),
            Severity::Warning => Line::styled(format!("Warning: {}", fault.cause), theme.accent),
        }));
        let title = match faults.errors() {
            0 => "Ready to play".to_owned(),
            // A scenario that is only begun has done nothing wrong.
            errors if errors == empty.len() => {
                let (sides, key) = (listed(empty), frame.keys.name(Editing::NextTool));
                let how = format!("{key} changes to the Army or Creatures tool.");
                lines = vec![Line::raw(format!("Place some figures for {sides}. {how}"))];
                "Next".to_owned()
            }
            errors => counted(errors, "fault"),
        };
        let area = rule(frame, area.inner(Margin::new(1, 0)), &title);
        frame.lines(area, lines.iter().flat_map(|line| wrap(line, area.width)));
    }

    fn lab_line(&self, frame: &Frame) -> Option<Line<'static>> {
        let (theme, games, key) = (frame.theme, Self::LAB_GAMES, frame.keys.name(Editing::Lab));
        let (text, colour) = match &self.lab {
            Some(Lab::Running(_)) => (format!("The lab is playing {games} games..."), theme.info),
            Some(Lab::Done((results, _))) => (self.summary(results), theme.good),
            None if !self.review.value.faults.0.is_empty() => return None,
            None => {
                (format!("Is it fair? Press {key} and the computer will find out."), theme.muted)
            }
        };
        Some(Line::styled(text, colour))
    }

    fn summary(&self, results: &Results) -> String {
        let sides = self.spec().sides.iter().enumerate();
        let wins =
            sides.map(|(at, it)| format!("{} {}", it.name, percent(results.win_rate(at).share())));
        let (wins, draws) = (Vec::from_iter(wins).join(", "), percent(results.draw_rate().share()));
        let (games, turns) = (results.games, results.mean_turns());
        format!("In {games} games: {wins}, draws {draws}; {turns:.1} turns on average.")
    }
}
