//! The sergeant as a wolf.

use super::{Country, Grade, Order, Pack, Peace, Phase, Quarry, Rival, Wind, Wolf};

/// He rests no wolf that would leave fewer than this running.
const FEWEST_RUNNERS: usize = 3;

/// The orders that he would give, best first. If none can be given, he sleeps.
pub(super) fn preferences(pack: &Pack) -> Vec<Order> {
    match pack.phase {
        Phase::Gathering => vec![Order::Begin],
        Phase::Quarrel { leader, challenger } => {
            let is_safe = [leader, challenger].iter().all(|&it| !pack.wolves[it].is_hurt());
            let peace = match suppers(pack) {
                0 if is_safe => Peace::Fight,
                0..=3 => Peace::StepDown,
                _ => Peace::Feast,
            };
            vec![Order::Settle(peace), Order::Settle(Peace::Fight)]
        }
        Phase::Challenged { rival, meals } => {
            let is_needed = pack.larder.total() + pack.share_on_giving_way(meals) < wanted(pack);
            let order = match 2 * strength(pack) / strength_to_face(pack, rival) {
                3.. if is_needed => Order::Stand,
                2 if is_needed => Order::Bait,
                _ => return vec![Order::GiveWay],
            };
            posting(pack).into_iter().chain([order]).collect()
        }
        Phase::Ranging if pack.larder.total() >= wanted(pack) => vec![],
        Phase::Ranging if pack.hours == 0 => supper(pack).into_iter().collect(),
        Phase::Ranging => {
            let orders = posting(pack).into_iter().chain(better_ground(pack));
            orders.chain([Order::Track]).chain(supper(pack)).collect()
        }
        Phase::Morsel { trail: Some(_), .. } if pack.hours < Pack::HOURS / 2 => {
            vec![Order::Wallow, Order::Follow, Order::Snatch]
        }
        Phase::Morsel { .. } => vec![Order::Snatch],
        Phase::Trail { .. } => vec![Order::Follow, Order::Track],
        Phase::Watching { quarry, .. } => at_the_herd(pack, quarry),
        Phase::TakeDown { .. } | Phase::Standing { .. } | Phase::Over { .. } => vec![],
    }
}

fn suppers(pack: &Pack) -> u32 {
    pack.larder.total() / pack.need().max(1)
}

/// The meat that he wants in hand: enough for two nights, or for as many as are left.
fn wanted(pack: &Pack) -> u32 {
    pack.need() * u32::from(pack.winter.days() - pack.day + 1).min(2)
}

fn strength(pack: &Pack) -> i16 {
    pack.runners().map(|(_, wolf)| wolf.hp).sum()
}

fn strength_to_face(pack: &Pack, rival: Rival) -> i16 {
    match rival {
        Rival::Wolverine => 30,
        Rival::Hyenas | Rival::Lion => 55,
        Rival::Bear => 85,
        Rival::Wolves => 18 * i16::from(pack.number_of(rival)),
    }
}

/// Puts first any pup that the night would otherwise kill.
fn supper(pack: &Pack) -> Option<Order> {
    pack.pups.iter().any(|pup| pup.hunger > 0).then_some(Order::Share)
}

/// Rests the frail, as long as enough are left to run.
fn posting(pack: &Pack) -> Option<Order> {
    let mut fit: Vec<_> = pack.wolves.iter().enumerate().filter(|(_, it)| it.is_fit()).collect();
    fit.sort_by_key(|(_, wolf)| -wolf.hp);
    fit.into_iter().enumerate().find_map(|(rank, (place, wolf))| {
        let should_rest = wolf.is_frail() && rank >= FEWEST_RUNNERS;
        let order = if should_rest { Order::Rest(place) } else { Order::Run(place) };
        (should_rest != wolf.resting).then_some(order)
    })
}

/// A step towards the best herd, counting in hours what each is worth.
fn better_ground(pack: &Pack) -> Option<Order> {
    let country = &pack.country;
    let is_outmatched = strength(pack) < strength_to_face(pack, Rival::Wolves);
    let worth = |at: usize| {
        let (ground, hours) = (country.grounds[at], f64::from(pack.hours_to_reach(at)));
        let prey = ground.herd.map_or(-8.0, |beast| {
            let prey = Quarry::healthy(beast);
            let nights = f64::from(prey.meals()) / f64::from(pack.need().max(1));
            let danger = f64::from(prey.hp() * u16::from(prey.blow().damage.count()));
            1.5 * nights.min(3.0) - 2.0 * danger / f64::from(strength(pack).max(Wolf::FULL_HP))
        });
        let rivals = match country.steps_to_rivals(at) {
            Some(0) if is_outmatched => 5.0,
            Some(0) => 2.0,
            _ => 0.0,
        };
        let row = ground.place.row();
        prey + 0.3 * (row.cover as f64 + f64::from(row.going)) - hours - rivals
    };
    let all = 0..country.grounds.len();
    let goal = all.clone().max_by(|&one, &other| worth(one).total_cmp(&worth(other)))?;
    let steps = |from| Country::steps(from, goal);
    let ways = all.filter(|&at| steps(at) < steps(country.here) && pack.check_move(at).is_ok());
    ways.min_by_key(|&at| steps(at)).map(Order::Move)
}

/// Looks for weak prey while there is light, and takes on the strong only when it must.
fn at_the_herd(pack: &Pack, quarry: Quarry) -> Vec<Order> {
    let has_supper = suppers(pack) > 0;
    let lurkers = pack.ambushers().len();
    let is_worth_an_ambush = match pack.wind {
        _ if pack.is_masked => 2 * lurkers >= pack.runners().count(),
        Wind::Ahead => false,
        Wind::Across => 2 * lurkers >= pack.runners().count(),
        Wind::Behind => 3 * lurkers >= pack.runners().count(),
    };
    let mut orders = match quarry.grade {
        Grade::Weak | Grade::Easy => vec![],
        Grade::Healthy => vec![Order::Select],
        Grade::Strong if has_supper => return vec![Order::Select, Order::Track],
        Grade::Strong => vec![Order::Select, Order::Track],
    };
    orders.extend(is_worth_an_ambush.then_some(Order::Ambush));
    orders.push(Order::GoIn);
    orders
}
