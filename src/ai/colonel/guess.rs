//! A battle as it might really be: what is seen, and a guess at what is not.

use std::sync::Arc;

use crate::dice::{Audience, Seeded};
use crate::grid::{Area, Cell, Inches};
use crate::model::{Battle, FigureId, Status};
use crate::rules::fog;
use crate::view::View;

/// The battle that the side knows of, with each enemy that is unaccounted for put somewhere out
/// of its sight.
pub fn battle(view: View, whim: &mut Seeded) -> Battle {
    let known = view.imagine();
    if !view.scenario().fog {
        return known;
    }
    let mut guess = known.clone();
    let mut sounds = view.heard();
    let is_abroad = |id: FigureId| {
        known[id].status == Status::Waiting
            && known[id].side != view.side()
            && view.scenario().muster(known[id].origin).arrives <= view.turn()
    };
    let mut missing: Vec<_> = known.ids().filter(|&id| is_abroad(id)).collect();
    let last_seen = |id| view.lost_sight().find(|&(lost, _)| lost == id).map(|(_, seen)| seen);
    missing.sort_by_cached_key(|&id| std::cmp::Reverse(last_seen(id).map(|seen| seen.turn)));
    for id in missing {
        let pace = known.kind(id).pace.0;
        let lead = last_seen(id)
            .map(|seen| (seen.at, (2 + pace / 2 * (view.turn().0 - seen.turn.0).min(4)) as i16));
        let heard = (known[id].squad.is_none() && !sounds.is_empty()).then(|| {
            let remoteness = |at: Cell| lead.map(|lead| Area::from(at).gap_squared(lead.0.into()));
            let nearest = (0..sounds.len()).min_by_key(|&place| remoteness(sounds[place]));
            sounds.swap_remove(nearest.unwrap_or(0))
        });
        let lead = lead.or_else(|| beside_its_kin(&guess, id));
        match heard.filter(|&at| fits(&guess, id, at)) {
            Some(at) => put(&mut guess, id, at),
            None => hide(view, &mut guess, id, lead, whim),
        }
    }
    work_out_sight(view, &mut guess);
    Battle::restore(Arc::clone(view.scenario()), guess.state).unwrap_or(known)
}

/// Round a member of its own squad or herd that is already on the table, or else of its side.
fn beside_its_kin(guess: &Battle, id: FigureId) -> Option<(Cell, i16)> {
    let group = |id: FigureId| (guess[id].squad, guess.scenario().muster(guess[id].origin).herd);
    let kin = guess.active().find(|&(other, _)| group(other) == group(id));
    let ally = || guess.active().find(|(_, other)| other.side == guess[id].side);
    kin.map(|(_, kin)| (kin.at, 3)).or_else(|| ally().map(|(_, ally)| (ally.at, 10)))
}

fn fits(guess: &Battle, id: FigureId, at: Cell) -> bool {
    guess.ground(id).can_stand(at) && guess.board.is_free(guess[id].base_at(at))
}

fn put(guess: &mut Battle, id: FigureId, at: Cell) {
    let figure = &mut guess.state[id];
    (figure.status, figure.at, figure.arrived) = (Status::Active, at, false);
    let base = figure.base();
    guess.board.put(id, base);
}

/// Tries ever farther from the `lead`, a place and a spread, and leaves it out if nowhere will do.
fn hide(
    view: View,
    guess: &mut Battle,
    id: FigureId,
    lead: Option<(Cell, i16)>,
    whim: &mut Seeded,
) {
    const TRIES: i16 = 48;
    const NEVER_SEEN_WITHIN: Inches = Inches(16);
    let (bounds, blank) = (view.map().bounds(), guess[id]);
    for tried in 0..TRIES {
        let area = lead.map_or(bounds, |(at, spread)| Area::from(at).grown(spread + tried / 3));
        let area = area.clipped(bounds);
        let (x, y) = (whim.below(area.width() as usize), whim.below(area.height() as usize));
        let at = area.from.offset(x as i16, y as i16);
        let quiet = match lead {
            None => NEVER_SEEN_WITHIN,
            Some(_) if blank.squad.is_none() => fog::HEARD_WITHIN,
            Some(_) => Inches(0),
        };
        let is_near = view.near(blank.base_at(at), quiet).any(|(_, it)| it.side == view.side());
        if is_near || !fits(guess, id, at) {
            continue;
        }
        put(guess, id, at);
        if !view.own().any(|(_, eyes)| eyes.is_active() && fog::perceives(guess, eyes.base(), id)) {
            return;
        }
        guess.board.lift(id, blank.base_at(at));
        guess.state[id] = blank;
    }
}

/// Which of the other sides would see each figure, if all stood as guessed.
fn work_out_sight(view: View, guess: &mut Battle) {
    for id in guess.ids() {
        let mount = guess.on_table(id);
        if !guess[mount].is_active() {
            continue;
        }
        let mut seen_by = Audience::from(guess[id].side);
        if view.figure(id).is_some() {
            seen_by = seen_by | view.side().into();
        }
        for (_, eyes) in guess.active().filter(|(_, eyes)| eyes.side != view.side()) {
            if !seen_by.meets(eyes.side.into()) && fog::perceives(guess, eyes.base(), mount) {
                seen_by = seen_by | eyes.side.into();
            }
        }
        guess.state[id].seen_by = seen_by;
    }
}
