//! What a figure looks like.

use ratatui::text::Span;
use unicode_width::UnicodeWidthChar;

use super::Dot;
use crate::engine::grid::{BaseSize, Direction};
use crate::engine::model::{Body, Kind, Piece, Scenario, SideId, SquadId, Stance};
use crate::tui::{Counter, Theme};

/// The colours and marks of a scenario's figures, as one side sees them.
///
/// Its own squads are numbered, each in its colour. A rival's are lettered, in a predator's.
#[derive(Clone, Copy)]
pub struct Livery<'a> {
    pub scenario: &'a Scenario,
    pub theme: &'a Theme,
    own: Option<SideId>,
}

/// A base's dots, row by row. Only as many as the base has are used.
pub(super) type Face = [[Dot; 6]; 3];

impl<'a> Livery<'a> {
    /// Without a side, or for one with no squads, the first army's squads are the numbered ones.
    pub fn new(scenario: &'a Scenario, theme: &'a Theme, side: Option<SideId>) -> Self {
        let first_army = scenario.squads.first().map(|squad| squad.side);
        Self { scenario, theme, own: side.filter(|&side| scenario.has_squads(side)).or(first_army) }
    }

    /// A squad's colours, and the number or letter on its counters.
    pub fn squad(self, squad: SquadId) -> (Counter, char) {
        let side = self.scenario.squad(squad).side;
        let place = self.scenario.squads_of(side).take_while(|&other| other != squad).count();
        if Some(side) == self.own {
            (self.theme.squad(place), char::from(b'0' + ((place + 1) % 10) as u8))
        } else {
            (self.theme.predator, char::from(b'A' + (place % 26) as u8))
        }
    }

    pub fn colours(self, piece: &Piece) -> Counter {
        let creature = || self.theme.counter_of(self.scenario.kind(piece.kind));
        piece.squad.map_or_else(creature, |squad| self.squad(squad).0)
    }

    /// The first letter on its counter.
    pub fn initial(self, piece: &Piece) -> char {
        letters(self.scenario.kind(piece.kind)).next().unwrap_or('?')
    }

    /// Two columns that stand for a figure in a list.
    pub fn chip(self, piece: &Piece) -> Span<'static> {
        let mut letters =
            letters(self.scenario.kind(piece.kind)).skip(1).filter(|it| it.is_alphanumeric());
        let second = match piece.squad {
            Some(squad) => self.squad(squad).1,
            None => stance_mark(piece.stance).or(letters.next()).unwrap_or(' '),
        };
        Span::styled(String::from_iter([self.initial(piece), second]), self.colours(piece))
    }

    pub(super) fn face(self, piece: &Piece, passengers: usize, is_panicking: bool) -> Face {
        let mut colours = self.colours(piece);
        // A faint chequer parts those who stand shoulder to shoulder.
        let side = piece.size.cells();
        if side < 3 && (piece.at.x / side + piece.at.y / side) % 2 == 1 && self.theme.shows_tints()
        {
            colours.face = colours.face.mix(self.theme.background, 13);
        }
        let mut face = [[Dot::on_counter(' ', colours); 6]; 3];
        let (columns, last_row) =
            (2 * piece.size.cells() as usize, piece.size.cells() as usize - 1);
        for (dot, letter) in face[0].iter_mut().zip(letters(self.scenario.kind(piece.kind))) {
            dot.glyph = letter;
        }
        let mark = if is_panicking { Some('!') } else { stance_mark(piece.stance) };
        let (number, facing) = (piece.squad.map(|squad| self.squad(squad).1), arrow(piece.facing));
        if piece.size == BaseSize::One {
            let wound = piece.body.filter(|body| body.hp < body.full_hp).map(gauge);
            face[0][1].glyph = mark.or(number).or(wound).unwrap_or(facing);
            return face;
        }
        if let Some(mark) = mark.or(number.map(|_| facing)) {
            face[0][columns - 1].glyph = mark;
        }
        if let Some(number) = number {
            face[last_row][0].glyph = number;
            if passengers > 0 {
                face[last_row][columns - 2].glyph = '▪';
                face[last_row][columns - 1].glyph =
                    char::from_digit(passengers as u32, 10).unwrap_or('+');
            }
            return face;
        }
        let bar_columns = if piece.size == BaseSize::Three { columns } else { columns - 1 };
        if let Some(body) = piece.body {
            self.bar(&mut face[last_row][..bar_columns], body, colours);
        }
        let westward = piece.facing.offset().0 < 0 && piece.size == BaseSize::Three;
        face[1][if westward { 0 } else { columns - 1 }].glyph = facing;
        face
    }

    fn bar(self, dots: &mut [Dot], body: Body, colours: Counter) {
        let left = (usize::from(body.hp.0) * dots.len()).div_ceil(body.full_hp.0.max(1).into());
        for (place, dot) in dots.iter_mut().enumerate() {
            (dot.glyph, dot.ink) = if place < left {
                ('━', colours.ink)
            } else {
                ('─', colours.face.mix(colours.ink, 30))
            };
        }
    }
}

/// The letters on a kind's counter. An author's wide or invisible ones would bend the columns.
pub(super) fn letters(kind: &Kind) -> impl Iterator<Item = char> {
    kind.counter.chars().map(|letter| if letter.width() == Some(1) { letter } else { '*' })
}

/// Hit points left, in one column.
fn gauge(body: Body) -> char {
    let levels = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    levels[usize::from(body.hp.0) * levels.len() / usize::from(body.full_hp.0)]
}

pub fn arrow(direction: Direction) -> char {
    ['▲', '◥', '►', '◢', '▼', '◣', '◄', '◤'][direction as usize]
}

/// The sign on the counter of a creature that is not following its habit.
pub fn stance_mark(stance: Stance) -> Option<char> {
    match stance {
        Stance::Calm => None,
        Stance::Charging => Some('!'),
        Stance::Hiding => Some('_'),
        Stance::Approaching => Some('+'),
        Stance::Scavenging | Stance::Feeding => Some('&'),
        Stance::Halted => Some('='),
        Stance::Retreating => Some('‹'),
        Stance::Fleeing => Some('«'),
    }
}
