//! The loadout, who sits where, fog, the seed and the dice, before a battle begins.

use std::sync::Arc;

use itertools::Itertools;

use super::preview::ScenarioPreview;
use super::{Seed, ask_for_seed, hosting, panes, under};
use crate::ai::Level;
use crate::content::{self, Checked, Diagnostics};
use crate::engine::model::SideId;
use crate::lab;
use crate::session::{Player, Seat, Setup, fresh_seed};
use crate::tui::battle::BattleScreen;
use crate::tui::widgets::{Form, Row, cycle, fit, header, width};
use crate::tui::{Context, Frame, Hint, Input, Nav, Screen};

/// The room kept under the form for what it says of the chosen row.
const ABOUT_ROWS: usize = 6;
/// A row's label with its margins and arrows, and the least room for its value.
const LABEL_COLUMNS: u16 = 21;
const VALUE_COLUMNS: u16 = 10;

#[derive(Debug, Clone, Copy)]
enum Item {
    Begin,
    Loadout,
    Advice,
    Seat(SideId),
    Fog,
    Dice,
    Seed,
    Host,
}

pub struct SetupScreen {
    checked: Checked,
    setup: Setup,
    preview: ScenarioPreview,
    form: Form,
    /// There was room for all of the briefing's story.
    shows_story: bool,
}

impl SetupScreen {
    /// `source` is the scenario's id or path, under which its best result is kept.
    pub fn new(source: &str, checked: Checked, seed: u64) -> Self {
        let people: Vec<_> = SideId::first(checked.players().into()).collect();
        let setup = Setup::new(source, checked.scenario(seed), seed).seating(&people);
        Self { preview: preview(&setup), checked, setup, form: Form::default(), shows_story: false }
    }

    /// The battle that comes after the tutorial.
    pub fn first_battle() -> Result<Self, Diagnostics> {
        const ID: &str = "first-contact";
        Ok(Self::new(ID, content::open(ID)?, fresh_seed()))
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let Setup { scenario, players, seed, real_dice, .. } = &self.setup;
        let seat = |(side, seat): (SideId, &Player)| {
            let (name, about) = match seat {
                Player::Person => (
                    "Person",
                    "A person gives the orders. A curtain hides the map between two who are enemies.",
                ),
                Player::Computer(Level::Habit(_)) => ("Habit", "The computer never thinks."),
                Player::Computer(Level::Random) => {
                    ("Random", "The computer gives any legal order at all.")
                }
                Player::Computer(Level::Instinct) => {
                    ("Instinct", "The creatures follow their natures and the dice.")
                }
                Player::Computer(Level::Sergeant) => {
                    ("Sergeant", "The computer plays by sound rules of thumb.")
                }
                Player::Computer(Level::Colonel) => {
                    ("Colonel", "The computer tries its plans out first. The hardest.")
                }
            };
            Row::choice(Item::Seat(side), fit(&scenario.side(side).name, 11), name, about)
        };
        let (fog, about_fog) = match scenario.fog {
            true => ("On", "Each side knows only what its own figures see."),
            false => ("Off", "Everyone sees the whole table."),
        };
        let (dice, about_dice) = match real_dice {
            true => ("Real", "You throw real dice and type them in. The game is your umpire."),
            false => ("Computer's", "The game throws the dice, and shows you every one."),
        };
        let about = match scenario.medals.is_empty() || self.setup.is_as_written(&self.checked) {
            true => "Start the battle.",
            false => "Start the battle. With these players, fog or dice, no medal is kept.",
        };
        let begin = Row::button(Item::Begin, "Begin", "", about);
        let about = self.checked.loadout_description();
        let about = if about.is_empty() { "What is taken into the battle." } else { about };
        let advice = "The sergeant tries each loadout, and takes the one that he does best with.";
        let loadout = scenario.loadout.iter().flat_map(|name| {
            [
                Row::choice(Item::Loadout, "Loadout", name, about),
                Row::button(Item::Advice, "Pick for me", "", advice),
            ]
        });
        let others = [
            Row::choice(Item::Fog, "Fog", fog, about_fog),
            Row::choice(Item::Dice, "Dice", dice, about_dice),
            Row::button(
                Item::Seed,
                "Seed",
                seed.to_string(),
                "The same seed and the same orders give the same battle.",
            ),
        ];
        let about = "Play a friend on another machine. They need only ssh.";
        let host = (players.len() > 1).then(|| Row::button(Item::Host, "Host", "", about));
        [begin]
            .into_iter()
            .chain(loadout)
            .chain(scenario.side_ids().zip(players).map(seat))
            .chain(others)
            .chain(host)
            .collect()
    }

    /// After a change of seed or loadout.
    fn set_out_again(&mut self) {
        let mut scenario = self.checked.scenario(self.setup.seed);
        scenario.fog = self.setup.scenario.fog;
        self.setup.scenario = scenario.into();
    }

    fn change_seat(&mut self, side: SideId, by: isize) {
        let levels =
            Level::ALL.into_iter().filter(|level| level.suits(&self.setup.scenario, side).is_ok());
        let choices: Vec<_> =
            [Player::Person].into_iter().chain(levels.map(Player::Computer)).collect();
        let seat = &mut self.setup.players[side.index()];
        *seat = cycle(&choices, *seat, by);
    }
}

/// Shows no more than every person at the table would know.
fn preview(setup: &Setup) -> ScenarioPreview {
    let mut people =
        setup.scenario.side_ids().filter(|side| setup.players[side.index()] == Player::Person);
    let (first, is_shared) = (people.next().unwrap_or(SideId(0)), people.next().is_some());
    ScenarioPreview::opening(
        Arc::clone(&setup.scenario),
        (!(is_shared && setup.scenario.fog)).then_some(first),
    )
}

impl Screen for SetupScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        hosting::carry_on(&self.setup, &mut input, cx);
        if let Some(Seed(seed)) = input.take() {
            self.setup.seed = seed;
            self.set_out_again();
        } else if let Some(advised) = input.take::<Checked>() {
            cx.notify(format!("The sergeant takes {}.", advised.outline().loadout.iter().join("")));
            self.checked = advised;
            self.set_out_again();
            self.preview = preview(&self.setup);
        } else if cx.action(&input) == Some(Nav::Back) {
            return cx.close();
        }
        let Some((item, by)) = self.form.update(&input, cx.keys, &self.rows()) else { return };
        match item {
            Item::Begin => {
                let battle = BattleScreen::new(Seat::new(self.setup.clone()));
                return cx.replace(if self.shows_story { battle.without_story() } else { battle });
            }
            Item::Loadout => {
                self.checked = self.checked.with_next_loadout(by);
                self.set_out_again();
            }
            Item::Advice => {
                let checked = self.checked.clone();
                cx.spawn(move |_| lab::best_loadout(&checked));
            }
            Item::Seat(side) => self.change_seat(side, by),
            Item::Fog => Arc::make_mut(&mut self.setup.scenario).fog ^= true,
            Item::Dice => self.setup.real_dice ^= true,
            Item::Host => hosting::ask(&self.setup, cx),
            Item::Seed => cx.open(ask_for_seed("The seed fixes the dice and the soldiers' names.")),
        }
        self.preview = preview(&self.setup);
    }

    fn draw(&mut self, frame: &mut Frame) {
        let widest = self.checked.loadouts().map(width).fold(VALUE_COLUMNS, u16::max);
        let [left, right] = panes(header(frame, "Set up the battle", ""), LABEL_COLUMNS + widest);
        let rows = self.rows();
        self.form.draw(frame, left, &rows);
        let facts = self.preview.forces(self.setup.scenario.side_ids(), frame.theme);
        self.shows_story =
            self.preview.draw(frame, right, under(left, rows.len() + ABOUT_ROWS), &facts);
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }

    fn help(&self) -> &'static str {
        "Seat a person or the computer on each side. Seat two people to play a friend at one \
         keyboard, or nobody to watch the computer play itself. *Host* is for a friend who is somewhere else.\n\n\
         Some battles offer a choice of *loadout*: what is taken into the fight. Medals can be won \
         with any of them."
    }
}
