//! The sergeant as a wolf.

use super::{Grade, Order, Pack, Phase, Quarry, Rival};

/// He rests no wolf that would leave fewer than this running.
const FEWEST_RUNNERS: usize = 3;

/// The orders that he would give, best first. If none can be given, he sleeps.
pub(super) fn preferences(pack: &Pack) -> Vec<Order> {
    match pack.phase {
        Phase::Gathering => vec![Order::Begin],
        Phase::Challenged { rival, meals } => {
            let is_needed = pack.larder.total() + pack.share_on_giving_way(meals) < wanted(pack);
            let stands = is_needed && strength(pack) >= strength_to_face(rival);
            vec![if stands { Order::Stand } else { Order::GiveWay }]
        }
        Phase::Ranging if pack.larder.total() >= wanted(pack) => vec![],
        Phase::Ranging => posting(pack).into_iter().chain([Order::Track]).collect(),
        Phase::Morsel { .. } => vec![Order::Snatch],
        Phase::Trail { .. } => vec![Order::Follow, Order::Track],
        Phase::Watching { quarry, .. } => at_the_herd(pack, quarry),
        Phase::TakeDown { .. } | Phase::Standing { .. } | Phase::Over { .. } => vec![],
    }
}

/// The meat that he wants in hand: enough for two nights, or for as many as are left.
fn wanted(pack: &Pack) -> u32 {
    pack.need() * u32::from(pack.winter.days() - pack.day + 1).min(2)
}

fn strength(pack: &Pack) -> i16 {
    pack.runners().map(|(_, wolf)| wolf.hp).sum()
}

const fn strength_to_face(rival: Rival) -> i16 {
    match rival {
        Rival::Wolverine => 30,
        Rival::Hyenas | Rival::Lion => 55,
        Rival::Bear => 85,
    }
}

/// Rests the frail, as long as enough are left to run.
fn posting(pack: &Pack) -> Option<Order> {
    let mut fit: Vec<_> = pack.wolves.iter().enumerate().filter(|(_, it)| it.is_fit()).collect();
    fit.sort_by_key(|(_, wolf)| -wolf.hp);
    fit.into_iter().enumerate().find_map(|(rank, (place, wolf))| {
        let should_rest = wolf.is_frail() && rank >= FEWEST_RUNNERS;
        let order = if should_rest { Order::Rest(place) } else { Order::Run(place) };
        (should_rest != wolf.resting && pack.hours > 0).then_some(order)
    })
}

/// Looks for weak prey while there is light, and takes on the strong only when it must.
fn at_the_herd(pack: &Pack, quarry: Quarry) -> Vec<Order> {
    let has_supper = pack.larder.total() >= pack.need();
    match quarry.grade {
        Grade::Weak | Grade::Easy => vec![Order::GoIn],
        Grade::Healthy => vec![Order::Select, Order::GoIn],
        Grade::Strong if has_supper => vec![Order::Select, Order::Track],
        Grade::Strong => vec![Order::Select, Order::Track, Order::GoIn],
    }
}
