//! What reaches the terminal, as an emulator reads it.

use monster_hunt::store::settings::{Colours, ThemeName};
use monster_hunt::tui::{Context, Driver, Frame, Hint, Input, Rgb, Screen, SettingsScreen, Title};
use proptest::prelude::*;
use ratatui::style::Style;

use crate::{assert_shows, seeded};

type Stroke = (u16, u16, &'static str, u8);

/// Adds one stroke to its picture at each key.
struct Scribbler {
    strokes: Vec<Stroke>,
    is_due: bool,
}

impl Screen for Scribbler {
    fn update(&mut self, input: Input, _: &mut Context) {
        self.is_due = input.is_press();
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Some((x, y, text, shade)) = self.strokes.pop_if(|_| self.is_due) {
            let style: Style =
                if shade % 2 == 0 { Rgb(shade, 0, 0).bold() } else { Rgb(shade, 0, 0).into() };
            frame.text(x, y, text, style.bg(Rgb(0, 0, shade).into()));
        }
    }

    fn key_line(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn keeps_canvas(&self) -> bool {
        true
    }
}

fn scribble(strokes: &[Stroke]) -> (Driver, vt100::Parser) {
    let mut driver =
        Driver::new(Scribbler { strokes: strokes.iter().rev().copied().collect(), is_due: false });
    let mut terminal = crate::emulator();
    terminal.process(driver.output());
    for _ in strokes {
        let sent = String::from_utf8_lossy(driver.keys("x").output()).replace('\u{fe0f}', "");
        terminal.process(sent.as_bytes());
    }
    (driver, terminal)
}

const TEXTS: [&str; 6] = ["a", "word", "  ", "世界", "é♣", "x世"];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_terminal_ends_up_showing_the_canvas(strokes in prop::collection::vec(
        (108..122u16, 0..2u16, prop::sample::select(&TEXTS[..]), 0..4u8), 1..30,
    )) {
        let (driver, terminal) = scribble(&strokes);
        for y in 0..2 {
            let mut x = 100;
            while x < 120 {
                let painted = &driver.buffer()[(x, y)];
                let shown = terminal.screen().cell(y, x).unwrap();
                let is_wide = ["世", "界"].contains(&painted.symbol());
                let is_whole = !is_wide || driver.buffer()[(x + 1, y)].symbol() == " ";
                let expected = if is_whole { painted.symbol().trim() } else { "" };
                prop_assert_eq!(shown.contents().trim(), expected, "at {},{}", x, y);
                if let ratatui::style::Color::Rgb(red, green, blue) = painted.bg {
                    prop_assert_eq!(shown.bgcolor(), vt100::Color::Rgb(red, green, blue));
                }
                if !expected.is_empty() {
                    let is_bold = painted.modifier.contains(ratatui::style::Modifier::BOLD);
                    prop_assert_eq!(shown.bold(), is_bold);
                }
                x += 1 + u16::from(is_wide && is_whole);
            }
        }
    }
}

#[test]
fn control_codes_in_a_name_never_reach_the_terminal() {
    let (_, terminal) = scribble(&[(0, 0, "a\x1b[31mb\x07\r\nc\u{9b}d", 1)]);
    assert_eq!(terminal.screen().contents().lines().next().unwrap().trim(), "a[31mbcd");
}

#[test]
fn a_frame_that_changes_nothing_sends_nothing() {
    let mut driver = Driver::new(Title::new());
    assert_eq!(driver.keys("f9").output(), b"");
    assert!(driver.is_idle());
}

/// The parameters of every style that the settings screen is drawn with.
fn styles(theme: ThemeName, colours: Colours) -> Vec<String> {
    let mut driver = Driver::new(SettingsScreen::new());
    driver.configure(|settings| (settings.theme, settings.colours) = (theme, colours));
    let output = String::from_utf8(driver.output().to_vec()).unwrap();
    let parameters = |code: &str| {
        let (parameters, rest) = code.split_at(code.find(char::is_alphabetic)?);
        rest.starts_with('m').then(|| parameters.to_owned())
    };
    output.split("\x1b[").filter_map(parameters).collect()
}

#[test]
fn each_depth_of_colour_uses_only_its_own_codes() {
    let indexed = styles(ThemeName::Dark, Colours::Ansi256).join(" ");
    assert!(indexed.contains("38;5;") && !indexed.contains("8;2;"));
    let basic = styles(ThemeName::Light, Colours::Ansi16).join(" ");
    assert!(basic.contains("107") && !basic.contains("8;5;") && !basic.contains("8;2;"));
    let mono = styles(ThemeName::Mono, Colours::TrueColour).join(";");
    assert!(mono.split(';').all(|code| code.len() == 1) && mono.contains('7'), "{mono}");
}

#[test]
fn the_ascii_theme_sends_only_ascii() {
    for mut driver in [Driver::new(Title::new()), Driver::new(SettingsScreen::new())] {
        driver.configure(|settings| settings.theme = ThemeName::Ascii);
        assert!(driver.output().len() > 4_000 && driver.output().is_ascii());
    }
}

#[test]
fn a_small_window_says_so_and_takes_no_keys() {
    let mut driver = Driver::new(SettingsScreen::new());
    assert_shows(driver.resize(79, 24), "This window is 79x24");
    assert_shows(driver.keys("esc").resize(80, 24), "How it looks");
    assert!(driver.resize(1, 1).keys("ctrl-c").is_over());
}

/// Shows one line, and at each key the next.
struct Lines(Vec<&'static str>);

impl Screen for Lines {
    fn update(&mut self, input: Input, _: &mut Context) {
        if input.is_press() {
            self.0.remove(0);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        frame.text(0, 0, self.0[0], frame.theme.text);
    }

    fn key_line(&self) -> Vec<Hint> {
        Vec::new()
    }
}

/// Some terminals ignore U+FE0F, and so give `❤️` one column. Some give `👍🏽` four.
#[test]
fn an_emoji_of_uncertain_width_leaves_its_neighbours_clean() {
    for (after, neighbours) in [("❤️cdef", " cdef"), ("👍🏽cdef", "cdef")] {
        let (mut driver, mut terminal) =
            (Driver::new(Lines(vec!["abcdef", after])), crate::emulator());
        terminal.process(driver.output());
        let sent = String::from_utf8_lossy(driver.keys("x").output()).replace('\u{fe0f}', "");
        terminal.process(sent.as_bytes());
        let row = terminal.screen().rows(0, 6).next().unwrap();
        assert!(row.ends_with(neighbours), "{row:?}");
    }
}
