//! The head of a save, which is all that a list of saves reads.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Playable, Played};
use crate::content::clean_line;
use crate::engine::grid::{Cell, Map};
use crate::engine::model::{Figure, Turn};
use crate::engine::view::Viewer;
use crate::narrate;
use crate::session::{CampaignGame, GameId, Seat};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summary {
    /// What the player called it. An autosave has its title.
    pub name: String,
    pub autosave: bool,
    pub saved: Timestamp,
    pub game: GameId,
    /// The scenario's or the campaign's name.
    pub title: String,
    /// The battle's turn and its last turn. Both are 0 when no battle is being fought.
    pub turn: Turn,
    pub turns: Turn,
    /// One line, such as `Army to play` or `Victory`.
    pub status: String,
    pub finished: bool,
    pub preview: Thumbnail,
}

/// Which sort of save is being written.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    Autosave,
    Named(&'a str),
}

/// A small picture of the table, in the characters of a scenario's map, with figures marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Thumbnail {
    pub rows: Vec<String>,
}

impl Summary {
    pub(crate) const LONGEST_NAME: usize = 60;
    const LONGEST_LINE: usize = 200;

    /// Anyone may read it, so it holds no player's secrets.
    pub fn of(played: &Played, label: Label) -> Self {
        let summary = match played {
            Played::Campaign(game) => Self::of_campaign(game),
            Played::Battle(game) => Self::of_battle(game),
        };
        let (name, autosave) = match label {
            Label::Autosave => (summary.title.clone(), true),
            Label::Named(name) => (name.to_owned(), false),
        };
        let (saved, game) = (Timestamp::now(), played.lineage().game());
        Self { name, autosave, saved, game, ..summary }.tidied()
    }

    /// Whatever a file held, it is now a few short lines of plain text.
    pub(super) fn tidied(mut self) -> Self {
        let tidy = |text: &mut String, most| *text = clean_line(text).chars().take(most).collect();
        tidy(&mut self.name, Self::LONGEST_NAME);
        tidy(&mut self.title, Self::LONGEST_LINE);
        tidy(&mut self.status, Self::LONGEST_LINE);
        self.preview.rows.truncate(Thumbnail::HEIGHT);
        for row in &mut self.preview.rows {
            let plain = |mark: char| if mark.is_ascii_graphic() { mark } else { ' ' };
            *row = row.chars().take(Thumbnail::WIDTH).map(plain).collect();
        }
        self
    }

    fn of_campaign(game: &CampaignGame) -> Self {
        let campaign = game.campaign();
        Self {
            title: campaign.title().to_owned(),
            status: game.shown().status(),
            finished: campaign.is_over(),
            ..Self::default()
        }
    }

    fn of_battle(game: &Seat) -> Self {
        let (view, scenario) = (game.view(), game.scenario());
        let is_public = !game.is_hot_seat() || !scenario.fog || view.outcome().is_some();
        let status = match view.outcome() {
            Some(outcome) => {
                let viewer = if game.is_hot_seat() { Viewer::Umpire } else { game.viewer() };
                narrate::verdict(scenario, viewer, outcome).headline.text.to_string()
            }
            None => format!("{} to play", scenario.side(view.phase().side()).name),
        };
        let mark = |(_, figure): (_, &Figure)| {
            let mark = if !view.is_enemy(figure) { Thumbnail::FRIEND } else { Thumbnail::ENEMY };
            (figure.base().centre(), mark)
        };
        let figures = view.figures().filter(|(_, figure)| is_public && figure.is_active());
        // A campaign's battle is listed under the campaign, which goes on when the battle ends.
        let (title, status) = match game.campaign() {
            Some((title, _)) => (title.into(), format!("{}: {status}", scenario.name)),
            None => (scenario.name.clone(), status),
        };
        Self {
            title,
            turn: view.turn(),
            turns: scenario.turns,
            status,
            finished: view.outcome().is_some() && game.campaign().is_none(),
            preview: Thumbnail::of(view.map(), figures.map(mark)),
            ..Self::default()
        }
    }
}

impl Thumbnail {
    pub(crate) const WIDTH: usize = 64;
    pub(crate) const HEIGHT: usize = 24;
    pub const FRIEND: char = '@';
    pub const ENEMY: char = '!';

    /// A large map is shrunk evenly until it fits.
    pub fn of(map: &Map, marks: impl IntoIterator<Item = (Cell, char)>) -> Self {
        let (width, height) = (map.width() as usize, map.height() as usize);
        let scale = width.div_ceil(Self::WIDTH).max(height.div_ceil(Self::HEIGHT));
        let row = |y: usize| -> Vec<char> {
            let symbol = |x: usize| map.terrain(Cell::new(x as i16, y as i16)).symbol();
            (0..width).step_by(scale).map(symbol).collect()
        };
        let mut rows: Vec<_> = (0..height).step_by(scale).map(row).collect();
        for (at, mark) in marks.into_iter().filter(|&(at, _)| map.contains(at)) {
            rows[at.y as usize / scale][at.x as usize / scale] = mark;
        }
        Self { rows: rows.into_iter().map(String::from_iter).collect() }
    }
}
