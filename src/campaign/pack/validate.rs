//! Whether a winter read from a save could have come from real play.

use super::{MISHAPS, Pack, Step, WINTER, Wolf};
use crate::engine::model::Unsound;

pub(super) fn check(pack: &Pack) -> Result<(), Unsound> {
    let wolves = || pack.wolves.iter().enumerate();
    let is_possible = |wolf: &Wolf| {
        (pack.lowest_hp()..=Wolf::FULL_HP).contains(&wolf.hp)
            && wolf.hunger <= pack.day
            && wolf.death.is_none() == wolf.is_alive()
            && wolf.deeds.mishaps.iter().all(|&mishap| mishap < MISHAPS.len())
    };
    let is_led = match pack.step {
        Step::Trail { finder, .. } | Step::Watching { finder, .. } => {
            pack.wolves.get(finder).is_some_and(Wolf::runs)
        }
        Step::TakeDown { .. } | Step::Challenged { .. } | Step::Standing { .. } => {
            pack.runners().next().is_some()
        }
        _ => true,
    };
    let rules = [
        (Pack::SIZES.contains(&pack.wolves.len()), "its pack is not of 3 to 8 wolves"),
        (
            wolves().all(|(place, wolf)| pack.check_name(place, &wolf.name).is_ok()),
            "a wolf's name is not one that it could have",
        ),
        (pack.wolves.iter().all(is_possible), "a wolf is in a state that no winter leads to"),
        (
            (1..=WINTER.days()).contains(&pack.day) && pack.hours <= Pack::HOURS,
            "its day or its hour is not in the winter",
        ),
        (is_led, "no wolf is running in its hunt"),
    ];
    rules.iter().find(|(holds, _)| !holds).map_or(Ok(()), |&(_, fault)| Err(Unsound(fault.into())))
}
