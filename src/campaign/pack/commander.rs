//! The sergeant as a wolf.

use crate::campaign::Rules;
use crate::campaign::commander::Led;
use crate::campaign::pack::{Grade, Order, Pack, Quarry, Rival, Step, WINTER};

/// With fewer than this, a hunt is not worth the name.
const FEWEST_RUNNERS: usize = 3;

impl Led for Pack {
    fn advice(&self) -> Option<Order> {
        let wishes = match self.step {
            Step::Gathering => vec![Order::Begin],
            Step::Challenged { rival, meals } => {
                let is_needed =
                    self.larder.total() + self.share_on_giving_way(meals) < wanted(self);
                let stands = is_needed && strength(self) >= strength_to_face(rival);
                vec![if stands { Order::Stand } else { Order::GiveWay }]
            }
            Step::Ranging if self.larder.total() >= wanted(self) => vec![],
            Step::Ranging => posting(self).into_iter().chain([Order::Track]).collect(),
            Step::Morsel { .. } => vec![Order::Snatch],
            Step::Trail { .. } => vec![Order::Follow, Order::Track],
            Step::Watching { quarry, .. } => at_the_herd(self, quarry),
            Step::TakeDown { .. } | Step::Standing { .. } | Step::Over { .. } => return None,
        };
        wishes.into_iter().chain([Order::Sleep]).find(|order| self.check(order).is_ok())
    }
}

/// Meat for two nights, or for as many as are left.
fn wanted(pack: &Pack) -> u32 {
    pack.need() * u32::from(WINTER.days() - pack.day + 1).min(2)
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
