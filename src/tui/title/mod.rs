//! The title menu.

mod picture;

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::battle::{self, BattleScreen};
use super::editor::Chooser;
use super::saves::{Opening, Purpose};
use super::widgets::{Menu, MenuEvent};
use super::{
    Actions, Browser, CampaignMenu, Context, DailyScreen, Frame, Hint, HuntsScreen, Input,
    LoadScreen, Nav, Rulebook, Screen, SettingsScreen, SetupScreen, SkirmishScreen,
};
use crate::session::{Day, fresh_seed};
use crate::store::folders::Folders;
use crate::store::{self, BestResults, Listed};

const MENU_COLUMNS: u16 = 24;

struct Entry {
    label: &'static str,
    caption: &'static str,
    choose: fn(&Title, &mut Context),
}

const TUTORIAL: Entry = Entry {
    label: "Tutorial",
    caption: "New here? Learn by doing, in five minutes.",
    choose: |_, cx| cx.open(BattleScreen::tutorial()),
};

const CONTINUE: Entry = Entry {
    label: "Continue",
    caption: "",
    choose: |title, cx| {
        if let Some((path, _)) = title.past.unfinished.clone() {
            Opening { path, purpose: Purpose::Play }.start(cx);
        }
    },
};

const GAMES: &[Entry] = &[
    Entry {
        label: "Hunts",
        caption: "Outwit the beasts: ten minutes each, and medals to win.",
        choose: |_, cx| cx.open(HuntsScreen::new()),
    },
    Entry {
        label: "First Contact",
        caption: "Two squads, one T. rex. Your first full battle.",
        choose: |_, cx| match SetupScreen::first_battle() {
            Ok(setup) => cx.open(setup),
            Err(faults) => cx.warn(faults.to_string()),
        },
    },
    Entry {
        label: "Battles",
        caption: "Set battles for one player or two, and any of your own.",
        choose: |_, cx| cx.open(Browser::new()),
    },
    Entry {
        label: "Campaigns",
        caption: "Many battles, the same people, and the choices between.",
        choose: |_, cx| cx.open(CampaignMenu::new(fresh_seed())),
    },
    Entry {
        label: "Skirmish",
        caption: "A new map and a fair fight, made to order.",
        choose: |_, cx| cx.open(SkirmishScreen::new(fresh_seed())),
    },
    Entry {
        label: "Daily hunt",
        caption: "The same hunt for everyone today, and a score to beat.",
        choose: |_, cx| cx.open(DailyScreen::new(Day::today())),
    },
    Entry {
        label: "Load",
        caption: "Play on from any save, or watch its replay.",
        choose: |_, cx| cx.open(LoadScreen::new()),
    },
];

const OTHERS: &[Entry] = &[
    Entry {
        label: "Editor",
        caption: "Draw a battle of your own, and see if it is fair.",
        choose: |_, cx| cx.open(Chooser::default()),
    },
    Entry {
        label: "Rulebook",
        caption: "Every rule and every beast. Know your enemy.",
        choose: |_, cx| cx.open(Rulebook::new()),
    },
    Entry {
        label: "Settings",
        caption: "Theme, colours, animation and keys.",
        choose: |_, cx| cx.open(SettingsScreen::new()),
    },
    Entry { label: "Quit", caption: "The monsters will wait.", choose: |_, cx| cx.quit() },
];

/// What the player has done before.
#[derive(Default)]
struct Past {
    /// The newest game that is not over, and a line about it.
    unfinished: Option<(PathBuf, String)>,
    has_finished_a_game: bool,
    can_save: bool,
}

impl Past {
    fn read(folders: &Folders) -> Self {
        let saves = store::list(folders);
        let captioned = |Listed { path, summary }: &Listed| {
            let caption = match summary {
                Ok(it) if it.turn.0 == 0 => format!("{}: {}", it.title, it.status),
                Ok(it) => format!("{}, turn {}: {}", it.title, it.turn, it.status),
                Err(_) => "The newest save is damaged, but may have a good copy.".into(),
            };
            (path.clone(), caption)
        };
        Self {
            unfinished: store::to_continue(&saves).map(captioned),
            has_finished_a_game: saves.iter().flat_map(|it| &it.summary).any(|it| it.finished)
                || BestResults::load(folders).of(battle::TUTORIAL).is_some(),
            can_save: folders.saves().is_some(),
        }
    }
}

#[derive(Default)]
pub struct Title {
    past: Past,
    menu: Menu,
}

impl Title {
    pub fn new() -> Self {
        Self::default()
    }

    /// What a player is likeliest to want comes first.
    fn entries(&self) -> Vec<&'static Entry> {
        let is_new = !self.past.has_finished_a_game;
        let first = self
            .past
            .unfinished
            .as_ref()
            .map(|_| &CONTINUE)
            .into_iter()
            .chain(is_new.then_some(&TUTORIAL));
        first.chain(GAMES).chain((!is_new).then_some(&TUTORIAL)).chain(OTHERS).collect()
    }
}

impl Screen for Title {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        Opening::carry_on(&mut input, cx);
        let entries = self.entries();
        if matches!(input, Input::Shown) {
            cx.run_io(Past::read);
        } else if let Some(past) = input.take::<Past>() {
            let has_played = past.unfinished != self.past.unfinished
                || past.has_finished_a_game != self.past.has_finished_a_game;
            if has_played {
                self.menu.select(0);
            }
            self.past = past;
        } else if cx.action(&input) == Some(Nav::Back) {
            self.menu.select(entries.len() - 1);
        } else if let Some(MenuEvent::Chosen(row)) =
            self.menu.update(&input, cx.keys, entries.len())
        {
            (entries[row].choose)(self, cx);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (theme, area, entries) = (frame.theme, frame.area(), self.entries());
        let caption = match (
            entries[self.menu.selected().min(entries.len() - 1)].caption,
            &self.past.unfinished,
        ) {
            ("", Some((_, caption))) => caption,
            (caption, _) => caption,
        };
        let top = picture::draw(frame, area, MENU_COLUMNS, caption);
        let menu = Rect::new(2, top + area.height / 12, MENU_COLUMNS - 4, entries.len() as u16);
        self.menu.draw(frame, menu, entries.iter().map(|entry| Line::raw(entry.label)));
        if !self.past.can_save {
            frame.line(
                area,
                Line::styled("Saving is off: set MONSTER_HUNT_HOME to a folder. ", theme.bad)
                    .right_aligned(),
            );
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Select.hint(), Nav::Up.hint().through(Nav::Down).label("Choose")]
    }

    fn help(&self) -> &'static str {
        "*Monster Hunt* is a tabletop wargame of squads, jeeps and tanks against giant monsters. \
         Start with the tutorial, or go straight to the hunts. Every game saves itself as you \
         play."
    }
}
