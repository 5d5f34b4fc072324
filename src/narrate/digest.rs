//! A phase in a sentence or two.

use super::voice::Voice;
use super::{Ink, Line, Span, counted, say};
use crate::engine::model::{Event, Fate, Piece, Response, Scenario, Stance};
use crate::engine::view::{Scene, Viewer};

/// What came of a run of events: losses, breaches, kills, panic, charges and new sightings.
/// `before` is the scene at their start. It is empty if nothing of note happened.
pub fn digest(
    scenario: &Scenario,
    viewer: Viewer,
    before: &Scene,
    events: impl IntoIterator<Item = Event>,
) -> Line {
    let mut scene = before.clone();
    let [mut lost, mut hurt, mut killed, mut stopped] = [const { Vec::new() }; 4];
    let [mut reacted, mut gone, mut arrived, mut home, mut through] = [const { Vec::new() }; 5];
    let (mut nerves, mut misses) = (Vec::new(), 0);
    for event in events {
        let voice = Voice { scenario, viewer, scene: &scene };
        let is_ours = |who| scene.piece(who).is_some_and(|piece| voice.is_ours(piece.side));
        let note = |list: &mut Vec<Piece>, who| {
            list.retain(|piece| piece.id != who);
            list.extend(scene.piece(who));
        };
        let mut nerve =
            |squad, welcome, text| nerves.push(voice.squad_does(squad, Some(welcome), text));
        match event {
            Event::Damaged { who, lost, .. } if is_ours(who) && lost.0 > 0 => note(&mut hurt, who),
            Event::Killed { who, .. } if is_ours(who) => note(&mut lost, who),
            Event::Killed { who, fate: Fate::KnockedOut | Fate::Wrecked | Fate::Abandoned } => {
                note(&mut stopped, who)
            }
            Event::Killed { who, .. } => note(&mut killed, who),
            Event::Arrived { who } => note(&mut arrived, who),
            Event::Left { who, arrived: false } => note(&mut gone, who),
            Event::Left { who, .. } if is_ours(who) => note(&mut home, who),
            Event::Left { who, .. } => note(&mut through, who),
            Event::Reacted {
                who,
                response: Response::Charge | Response::Retreat | Response::Flee | Response::Scatter,
                ..
            } => note(&mut reacted, who),
            Event::Attacked { target, hit: false, .. }
            | Event::AttackedUnseen { target, hit: false } => {
                misses += usize::from(is_ours(target))
            }
            Event::MoraleChecked { squad, held: false, .. } | Event::Bolted { squad } => {
                nerve(squad, false, "panics.")
            }
            Event::RallyTried { squad, rallied: true, .. } => nerve(squad, true, "rallies."),
            _ => {}
        }
        scene.apply(&event);
    }
    let voice = Voice { scenario, viewer, scene: &scene };
    let is_new = |piece: &&Piece| {
        viewer != piece.side.into()
            && viewer != Viewer::Umpire
            && before.piece(piece.id).is_none()
            && arrived.iter().all(|other| other.id != piece.id)
    };
    let sighted: Vec<_> = scene.standing().filter(is_new).copied().collect();
    // A creature may have died, or thought better of it, since it reacted.
    let still = |stances: &[Stance]| {
        let now = reacted.iter().filter_map(|piece| scene.piece(piece.id).copied());
        let is_so = |it: &Piece| stances.contains(&it.stance) && !scene.is_held(it);
        now.filter(|it| it.is_in_play() && is_so(it)).collect::<Vec<_>>()
    };
    let trapped: Vec<_> = scene.standing().filter(|it| scene.is_held(it)).copied().collect();
    let heading = |ink, label, pieces: &[Piece]| {
        (!pieces.is_empty()).then(|| say![Span::new(ink, label), " ", voice.several(pieces), "."])
    };
    hurt.retain(|piece| lost.iter().all(|dead| dead.id != piece.id));
    let losses = [
        heading(Ink::Bad, "Lost:", &lost),
        heading(Ink::Bad, "Got through:", &through),
        heading(Ink::Bad, "Hurt:", &hurt),
        heading(Ink::Good, "Safe:", &home),
        heading(Ink::Good, "Killed:", &killed),
        heading(Ink::Good, "Knocked out:", &stopped),
    ];
    let rest = [
        heading(Ink::Plain, "Trapped:", &trapped),
        heading(Ink::Plain, "Charging:", &still(&[Stance::Charging])),
        heading(Ink::Plain, "Making off:", &still(&[Stance::Retreating, Stance::Fleeing])),
        heading(Ink::Plain, "Gone:", &gone),
        heading(Ink::Plain, "Arrived:", &arrived),
        heading(Ink::Plain, "Now in sight:", &sighted),
        (misses > 0).then(|| say![Span::quiet(format!("{} missed.", counted(misses, "attack")))]),
    ];
    let sentences = losses.into_iter().flatten().chain(nerves).chain(rest.into_iter().flatten());
    Line::joined(sentences, " ")
}
