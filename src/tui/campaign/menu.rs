//! Choosing a campaign, and the terms on which it is played.

use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;

use super::ink::wrapped;
use super::{CampaignScreen, draw_picture};
use crate::campaign::{self, AnyCampaign, Blueprint, Difficulty};
use crate::content::{Diagnostics, FileSort};
use crate::session::{CampaignGame, Terms};
use crate::store::folders::Folders;
use crate::store::library::Library;
use crate::store::{BestResults, Hall};
use crate::tui::menus::{Seed, ask_for_seed};
use crate::tui::widgets::{Form, Row, cycle, draw_faults, header, rule, take_rows, wrap};
use crate::tui::{Context, Frame, Hint, Input, Nav, Screen};

#[derive(Clone, Copy, Debug)]
enum Item {
    /// By its place on the shelf.
    Begin(usize),
    Difficulty,
    Ironman,
    Creatures,
    Dice,
    Seed,
}

/// A campaign, or the name of a broken one's file and its faults.
type Shelved = Result<Blueprint, (String, Diagnostics)>;

fn read_shelf(folders: &Folders) -> Vec<Shelved> {
    let library = Library::of(folders);
    let own = library.listed(FileSort::Campaign);
    let own = own.map(|file| file.campaign().map_err(|faults| (file.shown(), faults)));
    campaign::shelf().into_iter().map(Ok).chain(own).collect()
}

pub struct CampaignMenu {
    /// The built-in ones, and then the player's own.
    shelf: Vec<Shelved>,
    /// The one that was last pointed at.
    chosen: usize,
    terms: Terms,
    preview: Option<AnyCampaign>,
    hall: Hall,
    form: Form,
}

impl CampaignMenu {
    pub fn new(seed: u64) -> Self {
        let terms = Terms { seed, ..Terms::default() };
        let (shelf, hall, form) = Default::default();
        Self { shelf, chosen: 0, terms, preview: None, hall, form }
    }

    /// With the terms of a run that has ended, but for its seed.
    pub(super) fn after(self, game: &CampaignGame) -> Self {
        let terms = Terms { seed: self.terms.seed, ..game.terms() };
        Self { terms, preview: Some(game.campaign().clone()), ..self }
    }

    fn look_at_chosen(&mut self) {
        let blueprint = self.shelf.get(self.chosen).and_then(|it| it.as_ref().ok());
        self.preview = blueprint.map(|it| it.begin(self.terms.seed, self.terms.difficulty));
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let Terms { seed, difficulty, ironman, friend, real_dice } = self.terms;
        let (level, about_level) = difficulty.pick([
            ("Easy", "There is more to live on, and less to fear."),
            ("Normal", "Sound play comes through about half of the time."),
            ("Hard", "Little to spare, and no room for a second mistake."),
        ]);
        let begin = |(place, shelved): (usize, &Shelved)| {
            let (name, note, about) = match shelved {
                Ok(it) if campaign::is_built_in(&it.id) => {
                    (&it.name, "", "Begin it, on the terms below. It is saved as you go.")
                }
                Ok(it) => (&it.name, "", "One of your own. Begin it, on the terms below."),
                Err((file, _)) => {
                    (file, "broken", "Mend its file, and press this to read it again.")
                }
            };
            Row::button(Item::Begin(place), name, note, about)
        };
        let (mode, about_mode) = match ironman {
            false => ("Off", "Save whenever you like, and go back to it."),
            true => ("On", "The autosave is the only save. The dead stay dead."),
        };
        let (creatures, about_creatures) = match friend {
            false => ("Instinct", "They follow their natures and the dice."),
            true => ("A friend", "A second person commands them in each battle."),
        };
        let (dice, about_dice) = match real_dice {
            false => ("Thrown", "The game throws the dice, and shows you every one."),
            true => ("Real", "You throw real dice and type them in."),
        };
        let terms = [
            Row::choice(Item::Difficulty, "Difficulty", level, about_level),
            Row::choice(Item::Ironman, "Ironman", mode, about_mode),
            Row::choice(Item::Creatures, "Creatures", creatures, about_creatures),
            Row::choice(Item::Dice, "Dice", dice, about_dice),
            Row::button(Item::Seed, "Seed", seed, "It fixes the names and the dice."),
        ];
        self.shelf.iter().enumerate().map(begin).chain(terms).collect()
    }
}

impl Screen for CampaignMenu {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if cx.action(&input) == Some(Nav::Back) {
            return cx.close();
        } else if matches!(input, Input::Shown) {
            cx.run_io(|folders| BestResults::load(folders).runs);
            return cx.run_io(read_shelf);
        } else if let Some(hall) = input.take() {
            self.hall = hall;
            return;
        } else if let Some(shelf) = input.take::<Vec<Shelved>>() {
            let title = self.preview.as_ref().map(|it| it.title());
            let is_it = |it: &Shelved| it.as_ref().is_ok_and(|it| Some(&*it.name) == title);
            if self.shelf.is_empty() {
                self.chosen = shelf.iter().position(is_it).unwrap_or(0);
                self.form.select(self.chosen);
            }
            (self.chosen, self.shelf) = (self.chosen.min(shelf.len() - 1), shelf);
            return self.look_at_chosen();
        }
        let used = self.form.update(&input, cx.keys, &self.rows());
        let pointed_at = Some(self.form.selected()).filter(|&row| row < self.shelf.len());
        let terms = &mut self.terms;
        match (input.take(), used) {
            (Some(Seed(seed)), _) => terms.seed = seed,
            (_, None) => match pointed_at {
                Some(place) if place != self.chosen => self.chosen = place,
                _ => return,
            },
            (_, Some((Item::Begin(place), _))) => {
                let Ok(blueprint) = &self.shelf[place] else { return cx.run_io(read_shelf) };
                let game = CampaignGame::new(blueprint, *terms);
                return cx.replace(CampaignScreen::new(game));
            }
            (_, Some((Item::Difficulty, by))) => {
                terms.difficulty = cycle(&Difficulty::ALL, terms.difficulty, by);
            }
            (_, Some((Item::Ironman, _))) => terms.ironman ^= true,
            (_, Some((Item::Creatures, _))) => terms.friend ^= true,
            (_, Some((Item::Dice, _))) => terms.real_dice ^= true,
            (_, Some((Item::Seed, _))) => cx.open(ask_for_seed("It fixes the names and the dice.")),
        }
        self.look_at_chosen();
    }

    fn draw(&mut self, frame: &mut Frame) {
        let panes = Layout::horizontal([Constraint::Length(34), Constraint::Fill(1)]);
        let [left, right] = panes.spacing(1).areas(header(frame, "Campaigns", ""));
        self.form.draw(frame, left, &self.rows());
        let (blueprint, preview) = match (self.shelf.get(self.chosen), &self.preview) {
            (Some(Ok(blueprint)), Some(preview)) => (blueprint, preview),
            (Some(Err((file, faults))), _) => return draw_faults(frame, right, file, faults),
            _ => return,
        };
        let right = rule(frame, right, &blueprint.name);
        let mut rest = frame.lines(right, wrap(&Line::raw(&blueprint.blurb), right.width));
        let best = self.hall.best_of(preview.title());
        take_rows(&mut rest, u16::from(!best.is_empty()));
        rest = frame.lines(rest, wrapped(&best, frame.theme, rest.width));
        let gap = u16::from(rest.height > 17);
        take_rows(&mut rest, gap);
        if rest.height >= 13 {
            rest.height = rest.height.min(28);
            draw_picture(frame, rest, preview, None);
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }

    fn help(&self) -> &'static str {
        "A campaign is a run of battles with the same people, and the decisions between them. \
         To carry on with one, choose Continue or Load on the title menu.\n\n\
         The campaigns of your add-ons are listed after the built-in ones."
    }
}
