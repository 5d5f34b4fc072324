//! Each figure's cell, for players who follow the log on a real table.

use std::collections::BTreeMap;

use super::voice::Voice;
use super::{Entry, Ink, Line, Span, say};
use crate::engine::model::{Event, Piece, Scenario};
use crate::engine::view::{Scene, Viewer};

/// Puts its cell after each figure that an entry names, and ends with where all who have moved now
/// stand. The entries tell of `events`, which follow `before`.
pub fn add_cells(
    entries: &mut Vec<Entry>,
    scenario: &Scenario,
    viewer: Viewer,
    before: &Scene,
    events: &[Event],
) {
    let Some(&Entry { turn, heading, .. }) = entries.last() else { return };
    let mut told = BTreeMap::from_iter(before.standing().map(|piece| (piece.id, piece.at)));
    let (mut scene, mut played) = (before.clone(), 0);
    let mut by_cue = Vec::from_iter(entries.iter_mut());
    by_cue.sort_by_key(|entry| entry.cue);
    for entry in by_cue {
        let due = events.len().min(entry.cue + 1);
        events[played..due].iter().for_each(|event| scene.apply(event));
        played = due;
        let (voice, mut named) = (Voice { scenario, viewer, scene: &scene }, Vec::new());
        let words = entry.line.to_string();
        for span in std::mem::take(&mut entry.line.spans) {
            let piece = if let Ink::Figure { id, .. } = span.ink { scene.piece(id) } else { None };
            let piece =
                piece.filter(|it| voice.title(it).text == span.text && !named.contains(&it.id));
            entry.line.push(span);
            if let Some(&Piece { id, at, .. }) = piece {
                named.push(id);
                told.insert(id, at);
                let says_so = words.contains(&format!(" {at}."));
                entry.line.push((!says_so).then(|| Span::quiet(format!(" ({at})"))));
            }
        }
    }
    events[played..].iter().for_each(|event| scene.apply(event));
    let voice = Voice { scenario, viewer, scene: &scene };
    let moved = scene.standing().filter(|piece| told.get(&piece.id) != Some(&piece.at));
    let places =
        Line::joined(moved.map(|it| say![voice.title(it), format!(" at {}", it.at)]), "; ");
    if !places.is_empty() {
        let line = say!["Now standing: ", places, "."];
        entries.push(Entry::new(turn, heading, line, events.len()));
    }
}
