//! A battle as it might really be: what is seen, and a guess at what is not.

use std::sync::Arc;

use crate::ai::arms::stride;
use crate::ai::sergeant::{Bearings, middle};
use crate::engine::dice::{Audience, Seeded};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Battle, FigureId, Status};
use crate::engine::rules::fog;
use crate::engine::view::View;

/// The battle that the side knows of, with each enemy that is unaccounted for put somewhere out
/// of its sight.
pub fn battle(view: View, rng: &mut Seeded) -> Battle {
    let known = view.imagine();
    if !view.scenario().fog {
        return known;
    }
    let mut guess = known.clone();
    let mut sounds = view.heard();
    let is_abroad = |id: FigureId| {
        known[id].status == Status::Waiting
            && view.is_enemy(&known[id])
            && view.scenario().muster(known[id].origin).arrives <= view.turn()
    };
    let last_seen = |id| view.lost_sight().find(|&(lost, _)| lost == id).map(|(_, seen)| seen);
    let has_come = |id: FigureId| {
        !view.scenario().muster(known[id].origin).in_reserve || last_seen(id).is_some()
    };
    let mut missing: Vec<_> = known.ids().filter(|&id| is_abroad(id) && has_come(id)).collect();
    missing.sort_by_cached_key(|&id| std::cmp::Reverse(last_seen(id).map(|seen| seen.turn)));
    let across = Bearings::of(view).across;
    for id in missing {
        let seen_at = last_seen(id).map(|seen| seen.at);
        let heard = (known.kind(id).is_creature() && !sounds.is_empty()).then(|| {
            let remoteness = |at: Cell| seen_at.map(|seen| Area::from(at).gap_squared(seen.into()));
            let nearest = (0..sounds.len()).min_by_key(|&place| remoteness(sounds[place]));
            sounds.swap_remove(nearest.unwrap_or(0))
        });
        let at = heard.filter(|&at| fits(&guess, id, at)).or_else(|| {
            let leads = Leads::to(view, &guess, id, seen_at, across);
            leads.hiding_place(view, &mut guess, id, rng)
        });
        if let Some(at) = at {
            let figure = &mut guess.state[id];
            (figure.status, figure.at, figure.arrived) = (Status::Active, at, false);
            let base = figure.base();
            guess.board.put(id, base);
        }
    }
    work_out_sight(view, &mut guess);
    Battle::restore(Arc::clone(view.scenario()), guess.state).unwrap_or(known)
}

fn fits(guess: &Battle, id: FigureId, at: Cell) -> bool {
    guess.ground(id).can_stand(at) && guess.board.is_free(guess[id].base_at(at))
}

/// What makes one hiding place likelier than another. It was fitted to where figures really stood.
struct Leads {
    /// The odds fall with the distance from each of these places, to this power.
    places: Vec<(Cell, usize)>,
    /// What cover multiplies them by.
    cover: f32,
}

impl Leads {
    fn to(view: View, guess: &Battle, id: FigureId, seen_at: Option<Cell>, across: Cell) -> Self {
        let group =
            |id: FigureId| (guess[id].squad, guess.scenario().muster(guess[id].origin).herd);
        let allies = || guess.active().filter(|(_, other)| other.side == guess[id].side);
        let kin = allies().filter(|&(other, _)| group(other) == group(id));
        let is_creature = guess[id].squad.is_none();
        let prey = middle(view.own().map(|(_, it)| it.at)).filter(|_| is_creature);
        let places = [
            (seen_at, 3),
            (middle(kin.map(|(_, it)| it.at)), if is_creature { 2 } else { 3 }),
            (middle(allies().map(|(_, it)| it.at)), 1),
            (Some(across), usize::from(view.turn().0 <= 3)),
            (prey, 2),
        ];
        let places = places.into_iter().filter_map(|(at, power)| Some((at?, power))).collect();
        Self { places, cover: if is_creature { 16.0 } else { 0.5 } }
    }

    fn odds(&self, at: Cell, is_in_cover: bool) -> f32 {
        let falls = self.places.iter().flat_map(|&(place, power)| {
            std::iter::repeat_n(16.0 / f32::from(4 + stride(place.into(), at.into())), power)
        });
        falls.product::<f32>() * if is_in_cover { self.cover } else { 1.0 }
    }

    /// A Metropolis walk over the places where the figure would be neither seen nor heard.
    fn hiding_place(
        &self,
        view: View,
        guess: &mut Battle,
        id: FigureId,
        rng: &mut Seeded,
    ) -> Option<Cell> {
        const STEPS: usize = 90;
        const LEAPS: [usize; 3] = [2, 6, 20];
        let blank = guess[id];
        let (mut here, mut odds) = (self.places.first()?.0, 0.0);
        guess.state[id].status = Status::Active;
        for leap in LEAPS.into_iter().cycle().take(STEPS) {
            let mut shift = || rng.below(2 * leap + 1) as i16 - leap as i16;
            let at = here.offset(shift(), shift());
            let rival = self.odds(at, guess.ground(id).cover().contains(at));
            guess.state[id].at = at;
            let notices = |eyes: Area| {
                blank.squad.is_none() && eyes.is_within(fog::HEARD_WITHIN, blank.base_at(at))
                    || fog::perceives(guess, eyes, id)
            };
            if 256.0 * rival > odds * (1 + rng.below(256)) as f32
                && fits(guess, id, at)
                && !view.own().any(|(_, eyes)| eyes.is_active() && notices(eyes.base()))
            {
                (here, odds) = (at, rival);
            }
        }
        guess.state[id] = blank;
        (odds > 0.0).then_some(here)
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
        for (_, eyes) in guess.active().filter(|(_, eyes)| view.is_enemy(eyes)) {
            if !seen_by.meets(eyes.side.into()) && fog::perceives(guess, eyes.base(), mount) {
                seen_by = seen_by | eyes.side.into();
            }
        }
        guess.state[id].seen_by = seen_by;
    }
}
