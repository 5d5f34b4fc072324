//! Reduces a cell to the colours and characters that this terminal and theme allow.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use termprofile::TermProfile;

use crate::tui::theme::{Rgb, Theme};

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const GREY: u8 = 7;
const BRIGHT: u8 = 8;
const DARK_GREY: u8 = BLACK + BRIGHT;
const WHITE: u8 = GREY + BRIGHT;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    #[default]
    Default,
    /// One of the first sixteen.
    Basic(u8),
    Indexed(u8),
    Exact(Rgb),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct CellStyle {
    pub fg: Colour,
    pub bg: Colour,
    pub modifier: Modifier,
}

pub fn symbol<'a>(cell: &'a Cell, theme: &'a Theme) -> &'a str {
    let symbol = cell.symbol();
    if symbol.is_empty() || symbol.contains(char::is_control) || is_merged(cell, theme) {
        " "
    } else if is_stippled(cell, theme) {
        "░"
    } else {
        theme.stand_in(symbol)
    }
}

fn is_stippled(cell: &Cell, theme: &Theme) -> bool {
    theme.stipples() && cell.symbol() == " " && theme.colours_of(cell).1.is_dull()
}

/// The hue and the grey that come to this colour, when the hue covers a quarter of the grey.
fn stipple(Rgb(red, green, blue): Rgb) -> (Rgb, Rgb) {
    let least = red.min(green).min(blue);
    let [red, green, blue] = [red, green, blue].map(|it| 4 * (it - least));
    let grey = least + least / 3;
    (Rgb(red, green, blue), Rgb(grey, grey, grey))
}

/// Whether a cell holds two pixels that, without half blocks, become one blank.
fn is_merged(cell: &Cell, theme: &Theme) -> bool {
    cell.symbol() == "▀"
        && !theme.has_blocks()
        && ![theme.background, theme.bar].contains(&theme.colours_of(cell).1)
}

pub fn style(cell: &Cell, theme: &Theme) -> CellStyle {
    let (fg, bg) = theme.colours_of(cell);
    let bg = if is_merged(cell, theme) && theme.stands_out(fg) { fg } else { bg };
    let modifier = cell.modifier - Modifier::SLOW_BLINK - Modifier::RAPID_BLINK - Modifier::HIDDEN;
    match theme.look.profile {
        TermProfile::TrueColor => {
            CellStyle { fg: Colour::Exact(fg), bg: Colour::Exact(bg), modifier }
        }
        TermProfile::Ansi256 if is_stippled(cell, theme) => {
            let (hue, grey) = stipple(bg);
            CellStyle {
                fg: indexed(theme.solid(hue)),
                bg: indexed(grey),
                modifier: Modifier::empty(),
            }
        }
        TermProfile::Ansi256 => CellStyle { fg: indexed(fg), bg: indexed(bg), modifier },
        TermProfile::Ansi16 => {
            let (ink, paper) = sixteen(fg, bg, theme);
            CellStyle { fg: Colour::Basic(ink), bg: Colour::Basic(paper), modifier }
        }
        TermProfile::NoColor | TermProfile::NoTty => {
            let mut modifier = modifier;
            if theme.stands_out(bg) {
                modifier.toggle(Modifier::REVERSED);
            } else if fg.luma().abs_diff(theme.background.luma()) < 100 {
                modifier.insert(Modifier::DIM);
            }
            CellStyle { modifier, ..CellStyle::default() }
        }
    }
}

/// Text and background colours that can be read in any usual palette of sixteen. Faint backgrounds
/// all become black, or white in a light theme.
fn sixteen(fg: Rgb, bg: Rgb, theme: &Theme) -> (u8, u8) {
    if theme.stands_out(bg) {
        let paper = basic(bg);
        let is_dark = matches!(paper, BLACK | RED | BLUE | MAGENTA | DARK_GREY);
        return (if is_dark { WHITE } else { BLACK }, paper);
    }
    if !theme.is_light() {
        let ink = match basic(fg) {
            BLACK => DARK_GREY,
            BLUE => BLUE + BRIGHT,
            ink => ink,
        };
        return (ink, BLACK);
    }
    let ink = match basic(fg) % BRIGHT {
        YELLOW if fg == theme.accent => MAGENTA,
        BLACK if fg.luma() < 50 => BLACK,
        BLACK | YELLOW | GREY => DARK_GREY,
        CYAN => BLUE,
        ink => ink,
    };
    (ink, WHITE)
}

/// Grass that cannot be stippled has only its grey, since the nearest green is lurid.
fn indexed(rgb: Rgb) -> Colour {
    let rgb = if rgb.is_dull() && rgb.1 >= rgb.0.max(rgb.2) { stipple(rgb).1 } else { rgb };
    match TermProfile::Ansi256.adapt_color(Color::from(rgb)) {
        Some(Color::Indexed(index)) => Colour::Indexed(index),
        _ => Colour::Default,
    }
}

/// The basic colour of the same hue. The nearest by distance would make every quiet colour grey.
fn basic(rgb @ Rgb(red, green, blue): Rgb) -> u8 {
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    if high - low < 32 {
        return match rgb.luma() {
            ..50 => BLACK,
            50..125 => DARK_GREY,
            125..210 => GREY,
            _ => WHITE,
        };
    }
    let is_lit = |channel: u8| u8::from(channel - low > (high - low) / 2);
    RED * is_lit(red)
        + GREEN * is_lit(green)
        + BLUE * is_lit(blue)
        + if high > 200 { BRIGHT } else { 0 }
}
