//! The colours and letters by which figures are told apart, on the map and in text.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::engine::grid::BaseSize;
use crate::engine::model::{Attribute, Frame, Kind, Piece, Scenario, SideId, SquadId, Stance};
use crate::narrate::{self, Ink};
use crate::tui::widgets::inked_span;
use crate::tui::{Counter, Rgb, Theme};

/// The colours and marks of a scenario's figures, as one side sees them.
///
/// Its own squads are numbered, and an ally's lettered, each in its colour. A rival's are lettered, in a predator's.
#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub scenario: &'a Scenario,
    pub theme: &'a Theme,
    /// The army that has the cool colours.
    own: Option<SideId>,
    /// The side whose squads answer to the number keys.
    numbered: Option<SideId>,
}

impl<'a> Palette<'a> {
    /// Without a side, the first army counts as its own. For one with no squads, that has the colours
    /// but not the numbers.
    pub fn new(scenario: &'a Scenario, theme: &'a Theme, side: Option<SideId>) -> Self {
        let first_army = scenario.squads.first().map(|squad| squad.side);
        let own = side.filter(|&side| scenario.has_squads(side)).or(first_army);
        Self { scenario, theme, own, numbered: side.or(first_army) }
    }

    /// A squad's colours, and the number or letter on its counters.
    pub fn squad(self, squad: SquadId) -> (Counter, char) {
        let side = self.scenario.squad(squad).side;
        let place = self.scenario.squads_of(side).take_while(|&other| other != squad).count();
        let mark = match Some(side) == self.numbered {
            true => b'0' + ((place + 1) % 10) as u8,
            false => b'A' + (place % 26) as u8,
        };
        // A squad keeps its colour as the seat passes between allies.
        let earlier =
            self.scenario.squads[..squad.index()].iter().filter(|it| self.is_friend(it.side));
        let colours = if self.is_friend(side) {
            self.theme.squad(earlier.count())
        } else {
            self.theme.predator
        };
        (colours, char::from(mark))
    }

    pub(super) fn is_friend(self, side: SideId) -> bool {
        self.own.is_some_and(|own| self.scenario.are_friends(own, side))
    }

    pub fn colours(self, piece: &Piece) -> Counter {
        let creature = || self.theme.counter_of(self.scenario.kind(piece.kind));
        piece.squad.map_or_else(creature, |squad| self.squad(squad).0)
    }

    /// The mark of a figure in a friendly squad, where those have marks in place of counters.
    pub fn mark(self, piece: &Piece) -> Option<char> {
        let kind = self.scenario.kind(piece.kind);
        let is_own = piece.squad.is_some() && self.is_friend(piece.side);
        (is_own && self.theme.shows_pictures()).then(|| match kind.attacks.first() {
            _ if kind.is_vehicle() || kind.base > BaseSize::One => '▬',
            _ if kind.has(Attribute::Leader) => '★',
            _ if kind.shell().is_some() => '▲',
            Some(attack) if attack.one_shot => '◆',
            Some(attack) if attack.damage.count() > 1 || kind.frame == Frame::Gun => '■',
            Some(_) => '●',
            None => '▪',
        })
    }

    /// The outline of a mark.
    pub(super) const fn hollow(mark: char) -> char {
        match mark {
            '▬' => '▭',
            '★' => '☆',
            '▲' => '△',
            '◆' => '◇',
            '■' => '□',
            _ => '○',
        }
    }

    /// The first letter on its counter.
    pub fn initial(self, piece: &Piece) -> char {
        initial(self.scenario.kind(piece.kind))
    }

    /// Two columns that stand for a figure in a list.
    pub fn chip(self, piece: &Piece) -> Span<'static> {
        if let Some(mark) = self.mark(piece) {
            return Span::styled(format!("{mark} "), self.colours(piece).face);
        }
        let mut letters =
            letters(self.scenario.kind(piece.kind)).skip(1).filter(|it| it.is_alphanumeric());
        let second = match piece.squad {
            Some(squad) => self.squad(squad).1,
            None => stance_mark(piece.stance).or(letters.next()).unwrap_or(' '),
        };
        Span::styled(String::from_iter([self.initial(piece), second]), self.colours(piece))
    }

    /// Narration in colour.
    pub fn inked(self, line: &narrate::Line) -> Line<'static> {
        line.spans.iter().map(|span| self.inked_span(span)).collect()
    }

    pub fn inked_span(self, span: &narrate::Span) -> Span<'static> {
        let (theme, usual) = (self.theme, inked_span(span, self.theme));
        let style = match span.ink {
            Ink::Squad(squad) => self.lettering(self.squad(squad).0).bold(),
            Ink::Figure { squad: Some(squad), .. } => self.lettering(self.squad(squad).0).into(),
            Ink::Figure { kind, .. } => match self.scenario.kinds.get(kind.index()) {
                Some(kind) if !kind.is_ferocious() || theme.shows_shades() => {
                    self.lettering(theme.counter_of(kind)).into()
                }
                _ => theme.bad.into(),
            },
            _ => usual.style,
        };
        usual.style(style)
    }

    /// A counter's colour, made fit to read on the page.
    pub fn lettering(self, counter: Counter) -> Rgb {
        let is_faint = counter.face.luma().abs_diff(self.theme.background.luma()) < 110;
        counter.face.mix(self.theme.text, if is_faint { 35 } else { 0 })
    }
}

/// The letters on a kind's counter. An author's wide or invisible ones would bend the columns.
pub(super) fn letters(kind: &Kind) -> impl Iterator<Item = char> {
    kind.counter.chars().map(|letter| if letter.width() == Some(1) { letter } else { '*' })
}

pub(super) fn initial(kind: &Kind) -> char {
    letters(kind).next().unwrap_or('?')
}

/// The sign on the counter of a creature that is not following its habit.
pub(super) fn stance_mark(stance: Stance) -> Option<char> {
    match stance {
        Stance::Calm => None,
        Stance::Charging => Some('!'),
        Stance::Hiding => Some('_'),
        Stance::Approaching => Some('+'),
        Stance::Scavenging | Stance::Feeding => Some('&'),
        Stance::Halted => Some('='),
        Stance::Asleep => Some('z'),
        Stance::BackingOff | Stance::Retreating => Some('‹'),
        Stance::Fleeing => Some('«'),
    }
}
