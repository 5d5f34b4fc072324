//! Fixed rules for a campaign's decisions. One that needs thought is lost under them.

use crate::campaign::{AnyCampaign, AnyOrder, Choice, Stage, Umpire};
use crate::engine::dice::Seeded;

/// The order to give. Where it has none, or one that is refused, the sergeant decides.
pub type Policy = fn(&AnyCampaign) -> Option<AnyOrder>;

/// How many ways each order is let fall, to see how safe it is.
const SAMPLES: u64 = 4;

/// The first order on the page that can be given. A menu is opened only if there is none.
pub fn first_choice(campaign: &AnyCampaign) -> Option<AnyOrder> {
    fn first(choices: &[Choice]) -> Option<AnyOrder> {
        let mut open = choices.iter().filter(|it| it.barred.is_none() && !it.is_current);
        let order = open.clone().find_map(Choice::gives).cloned();
        order.or_else(|| open.find_map(|it| first(it.opens()?)))
    }
    first(&campaign.decision().choices)
}

/// The order that at once brings the fewest deaths, then injuries, then battles. Among equals it
/// is the sergeant's.
pub fn safest(campaign: &AnyCampaign) -> Option<AnyOrder> {
    let danger = |order: &AnyOrder| {
        (0..SAMPLES).fold((0, 0, 0), |(dead, laid_up, fights), seed| {
            let mut after = campaign.clone();
            _ = after.play(order, Umpire::new(&mut Seeded::stream(seed, "safest")));
            let (toll, is_fight) = (after.toll(), after.stage() == Stage::Fight);
            (dead + toll.dead, laid_up + toll.laid_up, fights + u32::from(is_fight))
        })
    };
    campaign.advice().into_iter().chain(campaign.orders()).min_by_key(danger)
}
