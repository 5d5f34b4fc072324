//! Choosing a campaign, and the terms on which it is played.

use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;

use super::{CampaignScreen, draw_picture};
use crate::campaign::{self, AnyCampaign, Blueprint, Difficulty};
use crate::session::{CampaignGame, Terms};
use crate::tui::menus::{Seed, ask_for_seed};
use crate::tui::widgets::{Form, Row, cycle, header, rule, take_rows, wrap};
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

pub struct CampaignMenu {
    shelf: Vec<Blueprint>,
    /// The one that was last pointed at.
    chosen: usize,
    terms: Terms,
    preview: AnyCampaign,
    form: Form,
}

impl CampaignMenu {
    pub fn new(seed: u64) -> Self {
        let (shelf, terms) = (campaign::shelf(), Terms { seed, ..Terms::default() });
        let preview = shelf[0].begin(seed, terms.difficulty);
        Self { shelf, chosen: 0, terms, preview, form: Form::default() }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let Terms { seed, difficulty, ironman, friend, real_dice } = self.terms;
        let (level, about_level) = difficulty.pick([
            ("Easy", "There is more to live on, and less to fear."),
            ("Normal", "Sound play comes through about half of the time."),
            ("Hard", "Little to spare, and no room for a second mistake."),
        ]);
        let begin = |(place, blueprint): (usize, &Blueprint)| {
            let about = "Begin it, on the terms below. It is saved as you go.";
            Row::button(Item::Begin(place), &blueprint.name, "", about)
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
                let game = CampaignGame::new(&self.shelf[place], *terms);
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
        self.preview = self.shelf[self.chosen].begin(terms.seed, terms.difficulty);
    }

    fn draw(&mut self, frame: &mut Frame) {
        let panes = Layout::horizontal([Constraint::Length(34), Constraint::Fill(1)]);
        let [left, right] = panes.spacing(1).areas(header(frame, "Campaigns", ""));
        self.form.draw(frame, left, &self.rows());
        let blueprint = &self.shelf[self.chosen];
        let right = rule(frame, right, &blueprint.name);
        let mut rest = frame.lines(right, wrap(&Line::raw(&blueprint.blurb), right.width));
        let gap = u16::from(rest.height > 17);
        take_rows(&mut rest, gap);
        if rest.height >= 13 {
            rest.height = rest.height.min(28);
            draw_picture(frame, rest, &self.preview, None);
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }

    fn help(&self) -> &'static str {
        "A campaign is a run of battles with the same people, and the decisions between them. \
         To carry on with one, choose Continue or Load on the title menu."
    }
}
