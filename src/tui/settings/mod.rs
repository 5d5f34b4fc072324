//! The settings screen. Each change takes effect, and is saved, at once.

mod rebind;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use self::rebind::KeysScreen;
pub(super) use self::rebind::Rebinding;
use super::widgets::{Form, Row, bar, cycle, dice, header, rule, take_rows};
use super::{Context, Frame, Hint, Input, Nav, Screen};
use crate::narrate::Detail;
use crate::store::folders::Folders;
use crate::store::settings::{Animation, Colours, Settings, ThemeName};

const SAMPLE_MAP: [&str; 7] = [
    "..^^^....TTTT...~....,,,",
    ".^^^^...TTTTTT..~~..,,,,",
    "..^^.....TTT.....~...,,.",
    "========================",
    ".##..::.........~~..%%..",
    ".##..:::.......~~.%%WWW.",
    "...............~..%WWWW.",
];

#[derive(Debug, Clone, Copy)]
enum Item {
    Theme,
    Colours,
    Animation,
    Log,
    Keys,
}

#[derive(Default)]
pub struct SettingsScreen {
    settings: Settings,
    form: Form,
    file: String,
}

struct FileName(String);

impl FileName {
    fn find(folders: &Folders) -> Self {
        let kept = folders.settings_file().map(|path| format!("Kept in {}", path.display()));
        Self(kept.unwrap_or("Not saved: there is no home folder".into()))
    }
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self::default()
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let (theme, about_theme) = match self.settings.theme {
            ThemeName::Dark => ("Dark", "Bright counters on quiet ground."),
            ThemeName::Light => ("Light", "Ink on paper."),
            ThemeName::ColourBlind => {
                ("Colour-blind", "Blue against orange, never red against green.")
            }
            ThemeName::Mono => ("Mono", "No colour at all, on the terminal's own background."),
            ThemeName::Ascii => {
                ("ASCII", "Plain characters, for fonts that lack symbols or draw them wide.")
            }
        };
        let (colours, about_colours) = match self.settings.colours {
            Colours::Auto => {
                ("Automatic", "As many as the terminal says it has, and none if NO_COLOR is set.")
            }
            Colours::TrueColour => ("24-bit", "The full picture, whatever the terminal says."),
            Colours::Ansi256 => ("256", "For terminals without 24-bit colour."),
            Colours::Ansi16 => ("16", "The terminal's own palette."),
        };
        let animation = self.settings.animation.to_string();
        let about_animation = "How moves and shots play out. Any key skips them.";
        let (log, about_log) = match self.settings.log {
            Detail::Story => ("The story", "A line for each volley. The whole log has every die."),
            Detail::Dice => ("Every die", "A line for each throw, as with real dice."),
        };
        let keys = match self.settings.keys.len() {
            0 => "the usual".into(),
            changed => format!("{changed} changed"),
        };
        vec![
            Row::choice(Item::Theme, "Theme", theme, about_theme),
            Row::choice(Item::Colours, "Colours", colours, about_colours),
            Row::choice(Item::Animation, "Animation", animation, about_animation),
            Row::choice(Item::Log, "Log", log, about_log),
            Row::button(Item::Keys, "Keys", keys, "See every key, and change any of them."),
        ]
    }
}

impl Screen for SettingsScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        self.settings.clone_from(cx.settings);
        if let Some(FileName(file)) = input.take() {
            self.file = file;
        } else if matches!(input, Input::Shown) {
            cx.run_io(FileName::find);
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        }
        let Some((item, by)) = self.form.update(&input, cx.keys, &self.rows()) else { return };
        let Settings { theme, colours, animation, log, .. } = &mut self.settings;
        match item {
            Item::Theme => *theme = cycle(&ThemeName::ALL, *theme, by),
            Item::Colours => *colours = cycle(&Colours::ALL, *colours, by),
            Item::Animation => *animation = cycle(&Animation::ALL, *animation, by),
            Item::Log => *log = cycle(&Detail::ALL, *log, by),
            Item::Keys => return cx.open(KeysScreen::default()),
        }
        cx.change_settings(self.settings.clone());
    }

    fn draw(&mut self, frame: &mut Frame) {
        let area = header(frame, "Settings", &self.file);
        let [form, sample] = Layout::vertical([Constraint::Length(9), Constraint::Fill(1)])
            .areas(Rect { width: area.width.min(76), ..area });
        self.form.draw(frame, form, &self.rows());
        let sample = rule(frame, sample, "How it looks");
        draw_sample(frame, sample);
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }
}

fn draw_sample(frame: &mut Frame, mut area: Rect) {
    let theme = frame.theme;
    take_rows(&mut area, 1);
    let map = take_rows(&mut area, SAMPLE_MAP.len() as u16 + 1);
    for (row, y) in SAMPLE_MAP.iter().zip(0..) {
        for (terrain, x) in row.chars().zip(0..) {
            let (glyphs, ground) = theme.ground(terrain, x, y);
            frame.text(map.x + 2 * x, map.y + y, &String::from_iter(glyphs), ground.plain());
        }
    }
    let counters = [
        (3, 1, "L1", theme.squad(0)),
        (4, 2, "i1", theme.squad(0)),
        (8, 5, "M2", theme.squad(1)),
        (7, 3, "J3", theme.squad(2)),
        (13, 4, "a!", theme.predator),
        (19, 2, "Rx", theme.monster),
        (22, 4, "Ma", theme.grazer),
    ];
    for (x, y, letters, counter) in counters {
        frame.text(map.x + 2 * x, map.y + y, letters, counter);
    }
    let panel = [
        Line::styled("Tyrannosaurus rex", theme.bad.bold()),
        bar(48, 70, 16, theme.bad, theme).into_iter().chain([" 48/70".into()]).collect(),
        Line::styled("Stalker  REP 5  DV 2", theme.muted),
        Line::default(),
        Line::from(vec!["Able   ".into(), Span::styled("aiming", theme.accent)]),
        Line::from(vec!["Baker  ".into(), Span::styled("ready", theme.good)]),
    ];
    frame.lines(Rect { x: map.x + 51, width: map.width - 51, ..map }, panel);
    let mut log = Line::from("Able fires at T. rex: ");
    log.extend(dice([6, 3], theme));
    log.extend([" = 9, needs 8. ".into(), Span::styled("A hit.", theme.good)]);
    frame.line(area, log);
}
