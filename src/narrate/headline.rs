//! The moments that an animation holds on, each in a few words.

use super::voice::Voice;
use super::{Line, say};
use crate::engine::grid::Area;
use crate::engine::model::{Event, Fate, Gait, Piece, Scenario, Size, Stance, Thing};
use crate::engine::rules::mortar;
use crate::engine::view::{Scene, Viewer};

/// The kinds of moment, with the greatest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    Charge,
    Death,
    Blast,
    Waking,
    Stampede,
    Panic,
    /// A wreck, or the death of a huge beast.
    Downfall,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub moment: Moment,
    pub line: Line,
    /// Where it happens.
    pub area: Area,
}

/// `scene` is the table before the event.
pub fn headline(
    scenario: &Scenario,
    viewer: Viewer,
    scene: &Scene,
    event: Event,
) -> Option<Headline> {
    let voice = Voice { scenario, viewer, scene };
    let (moment, line, area) = match event {
        Event::Killed { who, fate } => {
            let piece = scene.piece(who)?;
            let is_great = fate == Fate::Wrecked || scenario.kind(piece.kind).size == Size::Huge;
            let moment = if is_great { Moment::Downfall } else { Moment::Death };
            (moment, voice.death(who, fate)?, piece.base())
        }
        Event::Moved { who, gait: Gait::Stampede, .. } => {
            (Moment::Stampede, say!["Stampede!"], scene.piece(who)?.base())
        }
        Event::Moved { who, gait: Gait::Chosen, .. } => {
            let piece = scene.piece(who).filter(|it| it.stance == Stance::Charging)?;
            // The stance of a creature under orders may be left over from its last turn.
            if viewer == piece.side.into() {
                return None;
            }
            (Moment::Charge, say![voice.name(who), " charges!"], piece.base())
        }
        Event::MoraleChecked { squad, held: false, .. } | Event::Bolted { squad } => {
            let first = scene.standing().find(|it| it.squad == Some(squad)).map(Piece::base)?;
            (Moment::Panic, voice.squad_does(squad, Some(false), "panics!"), first)
        }
        Event::Woke { who } => {
            (Moment::Waking, say![voice.name(who), " wakes!"], scene.piece(who)?.base())
        }
        Event::Exploded { at } => (Moment::Blast, say!["The charge goes off!"], Thing::block(at)),
        Event::ShellBurst { at } => (Moment::Blast, say!["The shell bursts!"], mortar::blast(at)),
        _ => return None,
    };
    Some(Headline { moment, line: line.capitalised(), area })
}
