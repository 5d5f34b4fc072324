//! Names, and whose news is good.

use super::{Ink, Line, Part, Span, counted, say};
use crate::engine::grid::BaseSize;
use crate::engine::model::{Fate, FigureId, Frame, Kind, Piece, Scenario, SideId, Size, SquadId};
use crate::engine::view::{Scene, View, Viewer};

/// More figures than this are counted, and not named.
const MOST_NAMED: usize = 4;

/// The title of a figure that the view knows.
pub fn named(view: View, id: FigureId) -> Span {
    let title = |figure| title(view.scenario(), &Piece::of(id, figure));
    view.figure(id).map_or_else(something, title)
}

fn title(scenario: &Scenario, &Piece { id, origin, part, kind, squad, .. }: &Piece) -> Span {
    Span::new(Ink::Figure { id, kind, squad }, scenario.title_of(origin, part))
}

fn something() -> Span {
    Span::new(Ink::Plain, "Something")
}

/// The scenario, the viewer and the moment, from which a sentence takes its names and its colours.
#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    pub scenario: &'a Scenario,
    pub viewer: Viewer,
    pub scene: &'a Scene,
}

impl<'a> Voice<'a> {
    pub fn is_watching(self, who: FigureId) -> bool {
        self.scene.piece(who).is_some_and(|piece| piece.watch.is_some())
    }

    pub fn name(self, id: FigureId) -> Span {
        self.scene.piece(id).map_or_else(something, |piece| self.title(piece))
    }

    pub fn title(self, piece: &Piece) -> Span {
        title(self.scenario, piece)
    }

    pub fn squad(self, id: SquadId) -> Span {
        Span::new(Ink::Squad(id), &self.scenario.squad(id).name)
    }

    pub fn kind(self, id: FigureId) -> Option<&'a Kind> {
        self.scene.piece(id).map(|piece| self.scenario.kind(piece.kind))
    }

    /// `Ant 1 and Ant 2`, or `7 giant ants`.
    pub fn several(self, pieces: &[Piece]) -> Line {
        match pieces {
            [first @ Piece { id, kind, squad, .. }, ..] if pieces.len() > MOST_NAMED => {
                let text = if pieces.iter().all(|piece| piece.kind == first.kind) {
                    format!("{} {}", pieces.len(), self.scenario.kind(*kind).plural)
                } else {
                    counted(pieces.len(), "figure")
                };
                say![Span::new(Ink::Figure { id: *id, kind: *kind, squad: *squad }, text)]
            }
            _ => {
                let mut pieces = pieces.to_vec();
                pieces.sort_by_key(|piece| piece.id);
                Line::listed(pieces.iter().map(|piece| self.title(piece)))
            }
        }
    }

    /// The umpire's sympathies lie with whoever has squads.
    pub fn is_ours(self, side: SideId) -> bool {
        match self.viewer {
            Viewer::Side(own) => side == own,
            Viewer::Umpire => self.scenario.has_squads(side),
        }
    }

    /// News that the side would welcome, or would not.
    pub fn news(self, side: SideId, welcome: bool, text: impl Part) -> Line {
        say![text].in_ink(if self.is_ours(side) == welcome { Ink::Good } else { Ink::Bad })
    }

    pub fn news_of(self, id: FigureId, welcome: bool, text: impl Part) -> Line {
        match self.scene.piece(id) {
            Some(piece) => self.news(piece.side, welcome, text),
            None => say![text],
        }
    }

    /// `Okafor is down.`
    pub fn death(self, id: FigureId, fate: Fate) -> Option<Line> {
        let piece = self.scene.piece(id)?;
        let kind = self.scenario.kind(piece.kind);
        let is_soldier = kind.frame == Frame::Flesh && !kind.is_creature();
        let (title, name) =
            (self.title(piece).text, self.scenario.name_of(piece.origin, piece.part));
        let name = if is_soldier && title.ends_with(&name) { name } else { title };
        let end = match fate {
            Fate::Slain if is_soldier => "is down",
            Fate::Slain if kind.size == Size::Huge && piece.size > BaseSize::One => {
                "crashes down, dead"
            }
            Fate::Slain => "is dead",
            Fate::ShotApart => "is shot apart at point blank",
            Fate::KnockedOut => "is knocked out",
            // Any attack that needs no throw leaves no body, whether it swallows or crushes.
            Fate::Swallowed => "is gone without a trace",
            Fate::Wrecked => "is wrecked",
            Fate::Abandoned => "is lost, with nobody left to drive",
            Fate::Trapped => "is lost, with nowhere to stand",
        };
        Some(self.news(piece.side, false, say![Span::name(name), " ", end, "."]))
    }
}
