//! Names, and whose news is good.

use itertools::Itertools;

use super::{Ink, Line, Part, Span, forces, grammar, say};
use crate::engine::grid::BaseSize;
use crate::engine::model::{
    Fate, FigureId, Frame, Kind, Piece, Response, Scenario, SideId, Size, SquadId,
};
use crate::engine::view::{Scene, View, Viewer};

/// More figures than this are counted, and not named.
const MOST_NAMED: usize = 4;

/// The title of a figure that the view knows.
pub fn named(view: View, id: FigureId) -> Span {
    let title = |figure| title(view.scenario(), &Piece::of(id, figure));
    match view.figure(id) {
        Some(figure) => title(figure),
        None if view.scenario().announces(id, view.turn()) => Span::name(view.title(id)),
        None => something(),
    }
}

/// One or two by name, and more by their squad or their kinds. They are in view or announced.
pub fn some(view: View, figures: &[FigureId]) -> Line {
    let squad = figures.iter().map(|&id| view.muster(id).squad).all_equal_value().ok().flatten();
    match figures {
        [_] | [_, _] => Line::listed(figures.iter().map(|&id| named(view, id))),
        _ if let Some(squad) = squad => {
            let name = Span::new(Ink::Squad(squad), &view.scenario().squad(squad).name);
            let all = view.members(squad).filter(|&id| view[id].is_in_play()).count();
            say![(figures.len() < all).then(|| format!("{} of ", figures.len())), name]
        }
        _ => {
            let kind = |&id| view.figure(id).map_or(view.muster(id).kind, |it| it.kind);
            forces(view.scenario(), figures.iter().map(kind))
        }
    }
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

    /// Whether the squad's name takes a singular verb.
    pub fn is_one(self, id: SquadId) -> bool {
        !grammar::is_plural(&self.scenario.squad(id).name)
    }

    /// `Able panics.`, `Keepers panic.` or `The crew of Doris panics.`, in the colour of news that is
    /// `welcome` to it, if any.
    pub fn squad_does(self, id: SquadId, welcome: Option<bool>, words: &str) -> Line {
        let (side, words) =
            (self.scenario.squad(id).side, grammar::agreeing(words, self.is_one(id)));
        let words = welcome.map_or(say![words.as_str()], |it| self.news(side, it, words.as_str()));
        let is_vehicle = |&it| self.scenario.kind(self.scenario.muster(it).kind).is_vehicle();
        let crew = if self.is_one(id) { "The crew of " } else { "The crews of " };
        let crew = self.scenario.squad(id).members.iter().all(is_vehicle).then_some(crew);
        say![crew, self.squad(id), " ", words]
    }

    /// What the squad's enemies do in place of a roar, if they all have one word for it.
    pub fn roar_at(self, squad: SquadId) -> String {
        let side = self.scenario.squad(squad).side;
        let enemies = self.scene.standing().filter(|it| !self.scenario.are_friends(side, it.side));
        let hunters = enemies.map(|it| self.scenario.kind(it.kind)).filter(|it| it.is_ferocious());
        hunters.map(super::cry).all_equal_value().ok().flatten().unwrap_or("roar".into())
    }

    pub fn kind(self, id: FigureId) -> Option<&'a Kind> {
        self.scene.piece(id).map(|piece| self.scenario.kind(piece.kind))
    }

    /// A soldier's squad, or a creature itself.
    pub fn party(self, id: FigureId) -> Span {
        let squad = self.scene.piece(id).and_then(|piece| piece.squad);
        squad.map_or_else(|| self.name(id), |squad| self.squad(squad))
    }

    /// To begin a sentence: `The dire wolves` if these are all that are in sight, or else their names.
    pub fn herd(self, pieces: &[Piece]) -> Line {
        let &[Piece { id, kind, squad: None, .. }, _, ..] = pieces else {
            return self.several(pieces);
        };
        let mut kin = self.scene.standing().filter(|it| it.kind == kind);
        if pieces.iter().any(|it| it.kind != kind)
            || !kin.all(|one| pieces.iter().any(|it| it.id == one.id))
        {
            return self.several(pieces);
        }
        let kind_of = self.scenario.kind(kind);
        // `T. rexes` keeps its capital.
        let is_common = kind_of.plural.chars().nth(1).is_some_and(char::is_lowercase);
        let plural = if is_common { kind_of.plural.to_lowercase() } else { kind_of.plural.clone() };
        say![Span::new(Ink::Figure { id, kind, squad: None }, format!("The {plural}"))]
    }

    /// `Ant 1 and Ant 2`, `7 Giant ants`, or `5 of Able and Tank`.
    pub fn several(self, pieces: &[Piece]) -> Line {
        if pieces.len() <= MOST_NAMED {
            return Line::listed(pieces.iter().sorted_by_key(|it| it.id).map(|it| self.title(it)));
        }
        let party = |piece: &Piece| piece.squad.ok_or(piece.kind);
        let firsts = pieces.iter().unique_by(|it| party(it));
        Line::listed(firsts.map(|first @ &Piece { id, kind, squad, .. }| {
            let text = match (pieces.iter().filter(|it| party(it) == party(first)).count(), squad) {
                (1, _) => return self.title(first),
                (count, Some(squad)) => format!("{count} of {}", self.scenario.squad(squad).name),
                (count, None) => format!("{count} {}", self.scenario.kind(kind).plural),
            };
            Span::new(Ink::Figure { id, kind, squad }, text)
        }))
    }

    /// The umpire's sympathies lie with whoever has squads.
    pub fn is_ours(self, side: SideId) -> bool {
        match self.viewer {
            Viewer::Side(own) => self.scenario.are_friends(own, side),
            Viewer::Umpire => self.scenario.has_an_army(side),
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

    /// A charge is welcome to a creature's side, and flight is not.
    pub fn news_of_response(self, id: FigureId, response: Response, text: impl Part) -> Line {
        match response {
            Response::Charge => self.news_of(id, true, text),
            Response::Retreat | Response::Flee | Response::Scatter => self.news_of(id, false, text),
            _ => say![text],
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
            Fate::Wrecked if kind.is_structure() => "is destroyed",
            Fate::Wrecked => "is wrecked",
            Fate::Abandoned => "is lost, with nobody left to drive",
            Fate::Trapped => "is lost, with nowhere to stand",
        };
        Some(self.news(piece.side, false, say![Span::name(name), " ", end, "."].capitalised()))
    }
}
