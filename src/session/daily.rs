//! The day that a daily hunt is for, and its score.

use std::str::FromStr;

use itertools::Itertools;
use jiff::civil::Date;
use jiff::{ToSpan, ZonedDateTime};

use super::Seat;
use crate::engine::model::{Figure, Medal, Status};
use crate::engine::rules::medals::MedalState;
use crate::narrate::counted;

const SOURCE: &str = "daily-";

const VICTORY: u32 = 500;
/// For all of them, and in proportion for fewer.
const BEASTS: u32 = 200;
const SURVIVORS: u32 = 200;
const SPARE_TURN: u32 = 25;
const MEDAL: u32 = 100;

/// A day of the calendar, written `2027-01-03`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub struct Day(Date);

impl Day {
    /// By the player's own clock.
    pub fn today() -> Self {
        Self(ZonedDateTime::now().date())
    }

    pub fn days_ago(self, days: u8) -> Self {
        Self(self.0.saturating_sub(i32::from(days).days()))
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> usize {
        self.0.weekday().to_monday_zero_offset().unsigned_abs().into()
    }

    /// `Sun 3 Jan`.
    pub fn in_brief(self) -> String {
        self.0.strftime("%a %-d %b").to_string()
    }

    /// `Sunday 3 January 2027`.
    pub fn in_full(self) -> String {
        self.0.strftime("%A %-d %B %Y").to_string()
    }

    /// Its digits, which settle both the battle and the dice.
    pub fn seed(self) -> u64 {
        let parts = [self.0.year(), self.0.month().into(), self.0.day().into()];
        parts.into_iter().fold(0, |seed, part| 100 * seed + u64::from(part.unsigned_abs()))
    }

    /// What its games and its best result are kept under.
    pub fn source(self) -> String {
        format!("{SOURCE}{self}")
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let date = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|it| it.year() >= 1000);
        date.map(Self).ok_or("write a day of the calendar as YYYY-MM-DD, such as 2027-03-14".into())
    }
}

/// How a daily hunt went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// What each thing that scored was worth.
    pub parts: Vec<(&'static str, u32)>,
    /// One line of plain text, to pass on.
    pub share: String,
}

impl Score {
    pub fn total(&self) -> u32 {
        self.parts.iter().map(|part| part.1).sum()
    }

    /// `620 points: victory 500, beasts 120.`
    pub fn reckoning(&self) -> String {
        let parts = self.parts.iter().map(|(name, points)| format!("{name} {points}")).join(", ");
        let colon = if parts.is_empty() { "" } else { ": " };
        format!("{}{colon}{parts}.", counted(self.total() as usize, "point"))
    }

    /// How it is reckoned, for the player.
    pub fn rules() -> String {
        format!(
            "You score up to {BEASTS} for the beasts that die. A win adds {VICTORY}, up to \
             {SURVIVORS} for those who live, {SPARE_TURN} for each turn to spare and {MEDAL} for \
             each medal."
        )
    }
}

impl Seat {
    /// The day whose hunt this is, if it is one and has that day's dice.
    pub fn day(&self) -> Option<Day> {
        let day: Day = self.source().strip_prefix(SOURCE)?.parse().ok()?;
        (Some(day.seed()) == self.seed()).then_some(day)
    }

    /// For a daily hunt that is over.
    pub fn score(&self) -> Option<Score> {
        let (day, view, scenario) = (self.day()?, self.view(), self.scenario());
        let is_won = scenario.has_won(Medal::SIDE, view.outcome()?);
        // What events bring on does not count, or a burrow could be farmed.
        let starters = || {
            let figures = view.figures().map(|(_, it)| it);
            figures.filter(|it| it.part == 0 && !scenario.muster(it.origin).in_reserve)
        };
        let own = starters().filter(|it| it.side == Medal::SIDE);
        let own = Vec::from_iter(own.filter(|it| !scenario.kind(it.kind).is_structure()));
        let (fielded, lost) = (own.len(), own.iter().filter(|it| it.is_lost()).count());
        let beasts = || {
            let is_beast = |it: &&Figure| scenario.kind(it.kind).is_creature();
            starters().filter(is_beast).filter(|it| !scenario.is_wildlife(it.side))
        };
        let worth = |it: &Figure| u32::from(scenario.kind(it.kind).points);
        let bag: u32 = beasts().filter(|it| it.status == Status::Dead).map(worth).sum();
        let medals = self.medals().iter().filter(|it| it.state == MedalState::Won).count();
        let spare = scenario.turns.0.saturating_sub(view.turn().0);

        let if_won = |points| if is_won { points } else { 0 };
        let mut parts = vec![
            ("victory", if_won(VICTORY)),
            ("beasts", BEASTS * bag / beasts().map(worth).sum::<u32>().max(1)),
            ("survivors", if_won(SURVIVORS * (fielded - lost) as u32 / fielded.max(1) as u32)),
            ("time", if_won(SPARE_TURN * u32::from(spare))),
            ("medals", MEDAL * medals as u32),
        ];
        parts.retain(|part| part.1 > 0);
        let mut score = Score { parts, share: String::new() };
        score.share = format!(
            "Monster Hunt {day}: {}. {} in {}, {lost} fell, {}{}.",
            counted(score.total() as usize, "point"),
            match view.outcome()?.winner {
                None => "Drawn",
                Some(_) if is_won => "Won",
                Some(_) => "Lost",
            },
            counted(view.turn().0.into(), "turn"),
            counted(medals, "medal"),
            if self.is_unaided() { "" } else { ", with help" },
        );
        Some(score)
    }
}
