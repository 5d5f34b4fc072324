//! Today's hunt and those of the days before, with the player's best score in each.

use std::collections::BTreeMap;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::preview::ScenarioPreview;
use super::{two_panes, under};
use crate::engine::model::Medal;
use crate::lab::daily;
use crate::narrate::{capitalised, counted};
use crate::session::{Day, Score, Seat, Setup};
use crate::store::{Best, BestResults};
use crate::tui::battle::BattleScreen;
use crate::tui::widgets::{Menu, MenuEvent, fact, wrap};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

const DAYS: u8 = 7;

pub struct DailyScreen {
    /// Today comes first.
    days: Vec<Day>,
    menu: Menu,
    results: BestResults,
    /// Each hunt that has been asked for, once the lab has made it.
    hunts: BTreeMap<Day, Option<(Setup, ScenarioPreview)>>,
    /// The player has chosen the day whose hunt is being made.
    is_waiting: bool,
}

impl DailyScreen {
    pub fn new(today: Day) -> Self {
        Self {
            days: (0..DAYS).map(|days| today.days_ago(days)).collect(),
            menu: Menu::with_preview(),
            results: BestResults::default(),
            hunts: BTreeMap::new(),
            is_waiting: false,
        }
    }

    fn day(&self) -> Day {
        self.days[self.menu.selected().min(self.days.len() - 1)]
    }

    fn best(&self, day: Day) -> Option<&Best> {
        self.results.of(&day.source())
    }
}

impl Screen for DailyScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if matches!(input, Input::Shown) {
            cx.run_io(BestResults::load);
        } else if let Some(results) = input.take() {
            self.results = results;
        } else if let Some((day, setup)) = input.take::<(Day, Setup)>() {
            let preview = ScenarioPreview::opening(Arc::clone(&setup.scenario), Some(Medal::SIDE));
            self.hunts.insert(day, Some((setup, preview)));
        } else if cx.action(&input) == Some(Nav::Back) {
            return cx.close();
        } else if let Some(event) = self.menu.update(&input, cx.keys, self.days.len()) {
            self.is_waiting = matches!(event, MenuEvent::Chosen(_));
        }
        let day = self.day();
        let hunt = self.hunts.entry(day).or_insert_with(|| {
            cx.spawn(move |_| (day, daily::setup(day)));
            None
        });
        if let Some((setup, _)) = hunt
            && std::mem::take(&mut self.is_waiting)
        {
            cx.open(BattleScreen::new(Seat::new(setup.clone())));
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (theme, day) = (frame.theme, self.day());
        let [left, right] = two_panes(frame, "The daily hunt", &day.in_full());
        let row = |&it: &Day| {
            let date = if it == self.days[0] { "Today".into() } else { it.in_brief() };
            let mission = format!("{:<8}", capitalised(daily::mission(it).label()));
            let score = self.best(it).and_then(|best| best.score).map(|it| format!("{it:>5}"));
            let score = Span::styled(score.unwrap_or_default(), theme.accent.bold());
            Line::from(vec![
                format!("{date:<12}").into(),
                Span::styled(mission, theme.muted),
                score,
            ])
        };
        let rows = Vec::from_iter(self.days.iter().map(row));
        self.menu.draw(frame, Rect { height: DAYS.into(), ..left }, rows);
        let aside = under(left, self.days.len() + 1);
        let about = format!("Everyone has the same hunt, and the same dice. {}", Score::rules());
        frame.lines(aside, wrap(&Line::styled(about, theme.muted), aside.width - 2));
        let Some(Some((setup, preview))) = self.hunts.get(&day) else {
            frame.line(right, Line::styled("The scouts are out…", theme.muted));
            return;
        };
        let mut facts = preview.forces(setup.scenario.side_ids(), theme);
        facts.push(fact("Time", counted(setup.scenario.turns.0.into(), "turn")));
        facts.splice(..0, self.best(day).map(|best| fact("Your best", best.to_string())));
        preview.draw(frame, right, Rect::ZERO, &facts);
    }

    fn key_line(&self) -> Vec<Hint> {
        let choose = Nav::Up.hint().through(Nav::Down).label("Day");
        vec![Nav::Select.hint().label("Play"), choose, Nav::Back.hint()]
    }

    fn help(&self) -> &'static str {
        "Each day has one hunt, which follows from the date alone, so there is no need of a \
         network. Play it as often as you like: your best score is kept, and the result gives a \
         line to share."
    }
}
