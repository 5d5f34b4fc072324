//! What moves a pack or a squad, and what it then does, in one sentence.

use super::add_new;
use crate::engine::model::{
    Cause, Effect, Event, FigureId, Piece, Response, SquadId, Stance, Test,
};
use crate::narrate::grammar::agreeing;
use crate::narrate::grouping::{Actors, SharedDeed};
use crate::narrate::nouns::is_in_cover;
use crate::narrate::voice::Voice;
use crate::narrate::{Line, Span, response, say, thing};

/// `The wolves smell the bait, and go to it.`
pub(super) struct Prompting {
    pub group: Actors,
    /// The creatures that it tells of.
    pieces: Vec<Piece>,
    /// The rest of the herd, who take the same throw if they come to be tested.
    fellows: Vec<FigureId>,
    /// For one of them: `smells the bait`, or `sees ` before its cause.
    why: String,
    cause: Option<Span>,
    /// What they mean to do, which is told unless they are all seen to move.
    resolve: Option<(Response, &'static str)>,
    moved: Option<SharedDeed>,
}

impl Prompting {
    pub fn of(voice: Voice, event: Event) -> Option<Self> {
        let shaken = |squad: SquadId, why: &str| Self {
            group: Actors::Squad(squad),
            pieces: Vec::new(),
            fellows: Vec::new(),
            why: why.to_owned(),
            cause: None,
            resolve: None,
            moved: None,
        };
        Some(match event {
            Event::MoraleChecked { squad, cause, held: false, .. } => {
                let why = match cause {
                    Cause::Roar => &format!("panics at the {}", voice.roar_at(squad)),
                    Cause::Death => "panics at a comrade's fall",
                    Cause::Attacked => "panics under attack",
                    Cause::CreatureNear => "panics with a creature so near",
                    Cause::PanicNear => "panics as others run",
                };
                shaken(squad, why)
            }
            Event::RallyTried { squad, rallied: false, .. } => shaken(squad, "fails to rally"),
            Event::Bolted { squad } => shaken(squad, "panics at the loss of the gun"),
            Event::Reacted { who, test, cause, response, herd, .. } => {
                Self::reaction(voice, voice.scene.piece(who)?, test, cause, response, herd)
            }
            _ => return None,
        })
    }

    fn reaction(
        voice: Voice,
        tester: &Piece,
        test: Test,
        cause: Option<FigureId>,
        result: Response,
        is_shared: bool,
    ) -> Self {
        let herd = |piece: &Piece| voice.scenario.muster(piece.origin).herd;
        let is_fellow = |it: &&Piece| is_shared && it.id != tester.id && herd(it) == herd(tester);
        let fellows = voice.scene.standing().filter(is_fellow);
        let (pieces, fellows) = match Test::FIELDCRAFT.into_iter().any(|it| it == test) {
            true => (vec![*tester], fellows.map(|it| it.id).collect()),
            false => (fellows.chain([tester]).copied().collect(), Vec::new()),
        };
        // Whoever is blamed for an attack need not have made it.
        let cause = cause.filter(|_| matches!(test, Test::InSight | Test::Prey | Test::HearsNoise));
        let why = match (test, cause) {
            (Test::InSight, Some(_)) => "sees ",
            (Test::InSight, None) => "sees something",
            (Test::ReceivedFire, _) => "comes under attack",
            (Test::Prey, Some(_)) => "takes alarm at ",
            (Test::Prey, None) => "takes alarm",
            (Test::MeetsFire, _) => "meets fire",
            (Test::SmellsMeat, _) => &format!("smells the {}", meat(voice)),
            (Test::HearsNoise, Some(_)) => "hears ",
            (Test::HearsNoise, None) => "hears a noise",
        };
        let is_held = pieces.iter().all(|it| voice.scene.is_held(it));
        let resolve = match result {
            Response::CarryOn | Response::Halt | Response::KeepOff if is_held => {
                "stays in the trap"
            }
            _ if is_held => "strains at the trap",
            Response::GoToMeat if test == Test::SmellsMeat => "goes to it",
            Response::KeepOff | Response::BackAway if test == Test::MeetsFire => "shies from it",
            Response::Hide if !is_in_cover(voice.scenario, voice.scene, tester) => {
                "looks for cover"
            }
            _ => response(result),
        };
        Self {
            group: Actors::broadly(tester),
            pieces,
            fellows,
            why: why.to_owned(),
            cause: cause.map(|id| voice.party(id)),
            resolve: Some((result, resolve)),
            moved: None,
        }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn tells_of(&self, piece: &Piece) -> bool {
        match self.group {
            Actors::Squad(squad) => piece.squad == Some(squad),
            _ => self.pieces.iter().any(|it| it.id == piece.id),
        }
    }

    /// Whether it changed nothing, and the same creatures now have more to react to.
    pub fn yields_to(&self, later: &Self) -> bool {
        matches!(self.resolve, Some((Response::CarryOn, _)))
            && self.moved.is_none()
            && self.pieces.iter().all(|it| later.tells_of(it))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.group, &self.why, &self.cause, self.resolve)
            == (other.group, &other.why, &other.cause, other.resolve)
    }

    pub fn join(&mut self, other: Self) {
        add_new(&mut self.pieces, other.pieces);
        self.fellows.extend(other.fellows);
    }

    pub fn leads_to(&self, deed: &SharedDeed) -> bool {
        let stays = matches!(self.resolve, Some((Response::Halt | Response::KeepOff, _)));
        let Some(doer) = deed.pieces.first().filter(|_| !stays) else { return false };
        match &self.moved {
            Some(moved) => {
                moved.is_like(deed) && (self.tells_of(doer) || self.fellows.contains(&doer.id))
            }
            None => deed.is_a_move() && self.tells_of(doer),
        }
    }

    pub fn absorb(&mut self, deed: SharedDeed) {
        add_new(&mut self.pieces, deed.pieces.iter().copied());
        match &mut self.moved {
            Some(moved) => moved.absorb(deed),
            None => self.moved = Some(deed),
        }
    }

    pub fn line(&self, voice: Voice) -> Line {
        let (opening, is_one) = match self.group {
            Actors::Squad(id) => (voice.squad_does(id, Some(false), &self.why), voice.is_one(id)),
            _ => {
                let is_one = self.pieces.len() == 1;
                let why = say![agreeing(&self.why, is_one), self.cause.clone()];
                (say![voice.herd(&self.pieces), " ", why], is_one)
            }
        };
        let result = self.resolve.map(|(result, _)| result);
        // Some moves are no more than the response in other words.
        let is_said =
            matches!(result, Some(Response::GoToMeat | Response::GoToCarcass | Response::BackAway));
        let moved =
            self.moved.as_ref().filter(|it| !is_said && it.pieces.len() == self.pieces.len());
        let then =
            moved.map(|it| it.way_in_brief(voice, is_one, self.cause.as_ref())).or_else(|| {
                let ((result, words), first) = self.resolve.zip(self.pieces.first())?;
                Some(voice.news_of_response(first.id, result, agreeing(words, is_one)))
            });
        let charges =
            moved.is_some_and(|it| it.pieces.iter().all(|it| it.stance == Stance::Charging));
        let link = if result == Some(Response::CarryOn) && !charges { ", but " } else { ", and " };
        say![opening, then.map(|then| say![link, then]), "."]
    }
}

/// What the meat on the table is called, if it all has one name.
fn meat<'a>(voice: Voice<'a>) -> &'a str {
    let all = voice.scene.things.iter().filter(|it| matches!(it.effect, Effect::Meat { .. }));
    let mut names = all.map(|it| thing(voice.scenario, it));
    names.next().filter(|&first| names.all(|name| name == first)).unwrap_or("meat")
}
