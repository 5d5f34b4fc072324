//! What a story does, in a few words.

use super::terms::duration;
use crate::campaign::people::tables::WINTER;
use crate::campaign::people::{Effect, Fate};
use crate::campaign::words::*;

pub fn effect(effect: Effect) -> Upshot {
    match effect {
        Effect::Store(by) => Upshot::change(by, |it| counted(it, "meal") + " in store"),
        Effect::Meat(by) => Upshot::change(by, |it| counted(it, "meal")),
        Effect::Raid(share) => Upshot::loss(format!("{share}% of the meat that lies out")),
        Effect::Heart(by) => Upshot::change(by, |it| format!("{it} heart")),
        Effect::Turns(turns) => Upshot::loss(duration(turns.into())),
        Effect::Luck(by) => {
            let (ink, how) = if by < 0 { (Ink::Bad, "harder") } else { (Ink::Good, "easier") };
            let (by, days) = (by.unsigned_abs(), WINTER.luck);
            Upshot::clause(Span::new(ink, format!("prey is {by}% {how} to find for {days} days")))
        }
        Effect::Gain(work) => Upshot::gain(format!("new {}", work.row().name)),
        Effect::Lose(work) => Upshot::loss(format!("the {}", work.row().name)),
        Effect::Pit => Upshot::gain("a pit on this ground"),
        Effect::Kin(by) => {
            let mouths = counted(by.unsigned_abs().into(), "mouth");
            let than_now = if by < 0 { "fewer" } else { "more" };
            Upshot::clause(Span::number(format!("you have {mouths} {than_now} to feed")))
        }
        Effect::Recruit => Upshot::gain("a hunter"),
    }
}

pub fn fate(who: &str, fate: Fate) -> Upshot {
    let words = match fate {
        Fate::Hurt(by) => bad(format!("takes {by} damage")),
        Fate::Learns => good("gains a level"),
        Fate::Lost => bad("dies"),
        Fate::Leaves => bad("leaves for good"),
    };
    Upshot::of(who, words)
}
