//! A phase in a sentence or two.

use super::voice::Voice;
use super::{Line, Span, counted, say};
use crate::engine::model::{Event, Piece, Response, Scenario, Status};
use crate::engine::view::{Scene, Viewer};

/// What came of a run of events: losses, wounds, kills, panic, charges and new sightings.
/// `before` is the scene at their start. It is empty if nothing of note happened.
pub fn digest(
    scenario: &Scenario,
    viewer: Viewer,
    before: &Scene,
    events: impl IntoIterator<Item = Event>,
) -> Line {
    let mut scene = before.clone();
    let [mut lost, mut killed, mut gone, mut charging, mut leaving] = [const { Vec::new() }; 5];
    let (mut nerves, mut misses, mut hurt) = (Vec::new(), 0, Vec::new());
    for event in events {
        let voice = Voice { scenario, viewer, scene: &scene };
        let is_ours = |who| scene.piece(who).is_some_and(|piece| voice.is_ours(piece.side));
        let note = |list: &mut Vec<Piece>, who| {
            list.retain(|piece| piece.id != who);
            list.extend(scene.piece(who));
        };
        let mut nerve = |squad, welcome, text| {
            let news = voice.news(scenario.squad(squad).side, welcome, text);
            nerves.push(say![voice.squad(squad), " ", news]);
        };
        match event {
            Event::Damaged { who, lost, .. } if is_ours(who) && lost.0 > 0 => note(&mut hurt, who),
            Event::Killed { who, .. } if is_ours(who) => note(&mut lost, who),
            Event::Killed { who, .. } => note(&mut killed, who),
            Event::Left { who, arrived: false } => note(&mut gone, who),
            Event::Reacted { who, response: Response::Charge, .. } => note(&mut charging, who),
            Event::Reacted {
                who,
                response: Response::Retreat | Response::Flee | Response::Scatter,
                ..
            } => note(&mut leaving, who),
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
    let is_new =
        |piece: &&Piece| piece.status == Status::Active && before.piece(piece.id).is_none();
    let sighted: Vec<_> = scene.pieces.iter().filter(is_new).copied().collect();
    let heading = |label: Span, pieces: &[Piece]| {
        (!pieces.is_empty()).then(|| say![label, " ", voice.several(pieces), "."])
    };
    let plain = |text| Span::new(super::Ink::Plain, text);
    hurt.retain(|piece| lost.iter().all(|dead| dead.id != piece.id));
    let losses = [
        heading(Span::new(super::Ink::Bad, "Lost:"), &lost),
        heading(Span::new(super::Ink::Bad, "Hurt:"), &hurt),
        heading(Span::new(super::Ink::Good, "Killed:"), &killed),
    ];
    let rest = [
        heading(plain("Charging:"), &charging),
        heading(plain("Making off:"), &leaving),
        heading(plain("Gone:"), &gone),
        heading(plain("Now in sight:"), &sighted),
        (misses > 0).then(|| say![Span::quiet(format!("{} missed.", counted(misses, "attack")))]),
    ];
    let sentences = losses.into_iter().flatten().chain(nerves).chain(rest.into_iter().flatten());
    Line::joined(sentences, " ")
}
