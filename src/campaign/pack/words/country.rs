//! The grounds: what each is like, and going to it.

use crate::campaign::pack::{ANIMALS, Country, Order, Pack, Place, Quarry, Wolf};
use crate::campaign::words::*;
use crate::engine::grid::Inches;

/// What a place does, in a few words each.
pub fn features(place: Place) -> Vec<String> {
    let row = place.row();
    let cover = match row.cover {
        0 => "no cover".into(),
        cover => format!("cover for {}", counted(cover, "ambusher")),
    };
    let going = (row.going > 0).then(|| format!("{} off hooves", Inches(row.going)));
    let shelter = (row.shelter > 0).then(|| format!("a night heals {} more", row.shelter));
    [Some(cover), going, shelter].into_iter().flatten().collect()
}

fn herd(country: &Country, at: usize) -> Span {
    country.grounds[at].herd.map_or(Span::quiet("no herd"), |beast| good(&beast.row().plural))
}

/// How near the rival pack is, if it could come to a kill there.
fn threat(country: &Country, at: usize) -> Option<Span> {
    let wolves = country.rivals?.wolves;
    match country.steps_to_rivals(at)? {
        0 => Some(bad(format!("{wolves} Greys are here, and will come to any kill."))),
        1 => Some(Span::number(format!("{wolves} Greys next door come to 1 kill in 3."))),
        _ => None,
    }
}

fn description(pack: &Pack, at: usize) -> Line {
    let ground = pack.country.grounds[at];
    let prey = match ground.herd.map(Quarry::healthy) {
        Some(it) => phrase!(
            "{}: {}, hits for {}.",
            capitalised(&it.beast.row().plural),
            meals(it.meals()),
            it.blow().damage.to_string()
        ),
        None => phrase!(
            "With no herd, tracking takes {} hours.",
            Span::number(Pack::HOURS_ON_BARE_GROUND)
        ),
    };
    let features = say![capitalised(&features(ground.place).join(", ")), "."];
    sentences([prey, features, say![threat(&pack.country, at)]])
}

/// Nothing if there is nowhere else to go.
pub(super) fn moves(pack: &Pack) -> Option<Choice> {
    let country = &pack.country;
    let mut others: Vec<_> = (0..country.grounds.len()).filter(|&at| at != country.here).collect();
    others.sort_by_key(|&at| (country.grounds[at].herd.is_none(), pack.hours_to_reach(at)));
    let is_mending = |wolf: &Wolf| wolf.is_fit() && wolf.hp < Wolf::FULL_HP && !wolf.ran_today;
    let walk = (!pack.has_moved && pack.wolves.iter().any(is_mending)).then(|| {
        let (walking, lying) = (ANIMALS.heals_on_the_move, ANIMALS.heals_at_rest);
        format!("After the walk, a day's rest heals {walking} and not {lying}.")
    });
    let go = |&at: &usize| {
        let row = country.grounds[at].place.row();
        Choice::order(&row.name, Order::Move(at))
            .note(say![herd(country, at), format!(", {}h", pack.hours_to_reach(at))])
            .about(sentences([description(pack, at), say![walk.clone()]]))
            .about(Span::quiet(&row.about))
            .closing()
    };
    let menu = Choice::menu("Move on", None, others.iter().map(go).collect());
    let here = phrase!("{}. {}", Span::number(&pack.place().name), description(pack, country.here));
    (!others.is_empty()).then(|| menu.note(say!["here: ", herd(country, country.here)]).about(here))
}

pub(super) fn sheet(pack: &Pack) -> Vec<Line> {
    let ground = |at: usize| {
        let row = pack.country.grounds[at].place.row();
        let way = match pack.hours_to_reach(at) {
            0 => "where the pack is".into(),
            hours => format!("{} away", super::hours(hours)),
        };
        let heading = phrase!("{}, {way}. {}", Span::number(&row.name), Span::quiet(&row.about));
        [heading, description(pack, at), Line::default()]
    };
    (0..pack.country.grounds.len()).flat_map(ground).collect()
}
