//! Reduces a cell to the colours and characters that this terminal and theme allow.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use termprofile::TermProfile;

use crate::tui::theme::{Rgb, Theme};

const BLACK: u8 = 0;
const GREY: u8 = 7;
const DARK_GREY: u8 = 8;
const WHITE: u8 = 15;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Ink {
    #[default]
    Default,
    /// One of the first sixteen.
    Basic(u8),
    Indexed(u8),
    Exact(Rgb),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pen {
    pub fg: Ink,
    pub bg: Ink,
    pub modifier: Modifier,
}

pub fn symbol<'a>(symbol: &'a str, theme: &'a Theme) -> &'a str {
    if symbol.is_empty() || symbol.contains(char::is_control) { " " } else { theme.spell(symbol) }
}

pub fn pen(cell: &Cell, theme: &Theme) -> Pen {
    let (fg, bg) = theme.colours_of(cell);
    let modifier = cell.modifier - Modifier::SLOW_BLINK - Modifier::RAPID_BLINK - Modifier::HIDDEN;
    match theme.look.profile {
        TermProfile::TrueColor => Pen { fg: Ink::Exact(fg), bg: Ink::Exact(bg), modifier },
        TermProfile::Ansi256 => Pen { fg: indexed(fg), bg: indexed(bg), modifier },
        TermProfile::Ansi16 => {
            let is_light = theme.background.luma() > 128;
            let page = if is_light { WHITE } else { BLACK };
            let paper = if theme.stands_out(bg) { basic(bg) } else { page };
            let ink = match basic(fg) {
                _ if paper != page
                    && (fg.luma() < bg.luma() || paper == WHITE)
                    && paper != BLACK =>
                {
                    BLACK
                }
                _ if paper != page => WHITE,
                ink if ink == page => DARK_GREY,
                GREY if is_light => DARK_GREY,
                ink @ 9..WHITE if is_light => ink - 8,
                ink => ink,
            };
            Pen { fg: Ink::Basic(ink), bg: Ink::Basic(paper), modifier }
        }
        TermProfile::NoColor | TermProfile::NoTty => {
            let mut modifier = modifier;
            if theme.stands_out(bg) {
                modifier.toggle(Modifier::REVERSED);
            } else if fg.luma().abs_diff(theme.background.luma()) < 100 {
                modifier.insert(Modifier::DIM);
            }
            Pen { modifier, ..Pen::default() }
        }
    }
}

fn indexed(rgb: Rgb) -> Ink {
    match TermProfile::Ansi256.adapt_color(Color::from(rgb)) {
        Some(Color::Indexed(index)) => Ink::Indexed(index),
        _ => Ink::Default,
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
    is_lit(red) + 2 * is_lit(green) + 4 * is_lit(blue) + if high > 200 { 8 } else { 0 }
}
