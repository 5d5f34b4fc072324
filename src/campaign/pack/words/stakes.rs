//! What a fight may cost, and the way out of it.

use super::hours;
use crate::campaign::pack::{ANIMALS, Pack, Phase};
use crate::campaign::words::meals;
use crate::engine::model::Stakes;

/// How many knock-outs would leave too few on their feet, and ` more` if some are down already.
fn too_many(pack: &Pack) -> (usize, &'static str) {
    let fit = pack.wolves.iter().filter(|wolf| wolf.is_fit()).count();
    let more = if fit < pack.living().count() { " more" } else { "" };
    ((fit + 1).saturating_sub(pack.style.fewest.into()), more)
}

pub(super) fn margin(pack: &Pack) -> String {
    match too_many(pack) {
        (0, _) => "Too few are on their feet already.".into(),
        (count, more) => format!("With {count}{more} down at dawn, the pack breaks up."),
    }
}

pub fn briefing(pack: &Pack) -> String {
    format!(
        "{} In a defeat, each wolf that is down is trampled for {}. You can call it off from the \
         menu before more fall: to concede loses only this fight.",
        margin(pack),
        ANIMALS.trampling
    )
}

pub fn of_the_fight(pack: &Pack) -> Stakes {
    let (label, cost) = match pack.phase {
        Phase::Standing { meals: meat, .. } => {
            ("Give up the kill", format!("The pack loses all {}.", meals(meat)))
        }
        _ => {
            let light = Some(pack.hours.min(Pack::HOURS_A_CHASE)).filter(|&it| it > 0);
            let light = light.map_or(String::new(), |it| format!(" and {} of light", hours(it)));
            let strife = pack.leader.map_or("", |_| ", and strife rises by 1");
            ("Call off the hunt", format!("The pack loses the quarry{light}{strife}."))
        }
    };
    let cost = format!("{cost} Any wolf that is down is trampled for {}.", ANIMALS.trampling);
    let (count, more) = too_many(pack);
    Stakes {
        too_many: count as u8,
        ruin: format!("{count}{more} {} down at dawn", if count == 1 { "is" } else { "are" }),
        way_out: (label.into(), cost),
    }
}
