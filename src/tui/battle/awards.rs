//! The medals and any score on the result. A medal that is new glints for a moment.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::playback::FRAME;
use crate::engine::rules::medals::MedalState;
use crate::narrate::Citation;
use crate::session::{Score, Seat};
use crate::store::settings::Animation;
use crate::store::{BestResults, NotKept};
use crate::tui::widgets::{MedalCard, draw_medals, take_rows, wrap};
use crate::tui::{Context, Frame, Input};

/// How long each new medal glints, in turn.
const GLINT: Duration = Duration::from_millis(500);

/// What the player's other games have to do with this one.
struct Earlier {
    /// The medals that they won, or nothing if this game does not count.
    titles: Result<Vec<String>, NotKept>,
    /// How its score stands with theirs.
    rank: Option<String>,
}

pub(super) struct Awards {
    medals: Vec<Citation>,
    score: Option<Score>,
    /// Nothing until the player's results have been read.
    earlier: Option<Earlier>,
    /// The glinting still to come.
    glint: Duration,
}

impl Awards {
    pub fn new(seat: &Seat) -> Self {
        Self { medals: seat.medals(), score: seat.score(), earlier: None, glint: Duration::ZERO }
    }

    pub fn update(&mut self, input: &mut Input, seat: &Seat, cx: &mut Context) {
        if let Some(earlier) = input.take() {
            self.earlier = Some(earlier);
            if cx.settings.animation != Animation::Off {
                self.glint = GLINT * self.medals.iter().filter(|it| self.is_new(it)).count() as u32;
            }
        } else if let Input::Tick(time) = *input {
            self.glint = self.glint.saturating_sub(time);
        } else if matches!(input, Input::Shown) && self.earlier.is_none() && !self.medals.is_empty()
        {
            let seat = seat.clone();
            cx.run_io(move |folders| {
                let results = BestResults::load(folders);
                Earlier { titles: results.medals_before(&seat), rank: results.rank_of(&seat) }
            });
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        (!self.glint.is_zero()).then_some(FRAME)
    }

    /// Whether the player had the medal before. Nothing if this game does not count.
    fn had(&self, medal: &Citation) -> Option<bool> {
        Some(self.earlier.as_ref()?.titles.as_ref().ok()?.contains(&medal.title))
    }

    fn is_new(&self, medal: &Citation) -> bool {
        medal.state == MedalState::Won && self.had(medal) == Some(false)
    }

    /// Draws the medals at the top of an area. Returns what is left of it.
    pub fn draw(&self, frame: &mut Frame, area: Rect) -> Rect {
        if self.medals.is_empty() {
            return area;
        }
        let theme = frame.theme;
        let card = |(place, citation): (usize, _)| {
            let (is_won, had) = (self.medals[place].state == MedalState::Won, self.had(citation));
            let later = self.medals[place + 1..].iter().filter(|it| self.is_new(it)).count();
            let left = self.glint.saturating_sub(GLINT * later as u32);
            let dull = theme.accent.mix(theme.background, 35);
            let (metal, note) = match (is_won, had) {
                (true, Some(false)) => {
                    let metal = match (100 * left.as_millis() / GLINT.as_millis()) as u16 {
                        shine @ 0..=100 => theme.accent.mix(theme.text, shine as u8),
                        _ => theme.line,
                    };
                    (Some(metal), Span::styled(" NEW MEDAL ", theme.badge))
                }
                (true, Some(true)) => (Some(theme.accent), Span::styled("Won again", theme.good)),
                (true, None) => (Some(dull), Span::styled("Not kept", theme.muted)),
                (false, Some(true)) => (Some(dull), Span::styled("Won before", theme.muted)),
                (false, _) => (None, Span::default()),
            };
            MedalCard { citation, metal, note }
        };
        let cards: Vec<_> = self.medals.iter().enumerate().map(card).collect();
        let mut area = draw_medals(frame, area, &cards);
        if let Some(score) = &self.score {
            let rank = self.earlier.as_ref().and_then(|it| it.rank.as_deref()).unwrap_or_default();
            let lines = [
                Line::styled(score.share.clone(), theme.accent.bold()),
                Line::styled(format!("{} {rank}", score.reckoning()), theme.muted),
            ];
            let width = area.width;
            area =
                frame.lines(area, lines.iter().flat_map(|it| wrap(it, width)).map(Line::centered));
        } else if let Some(Earlier { titles: Err(why), .. }) = &self.earlier
            && self.medals.iter().any(|it| it.state == MedalState::Won)
        {
            let why = wrap(&Line::styled(why.to_string(), theme.muted), area.width);
            area = frame.lines(area, why.into_iter().map(Line::centered));
        }
        take_rows(&mut area, 1);
        area
    }
}
