//! What a story does, in a few words.

use super::terms::duration;
use crate::campaign::people::tables::WINTER;
use crate::campaign::people::{Effect, Fate};
use crate::campaign::words::*;

pub fn effect(effect: Effect) -> Span {
    let signed = |by: i16, what: &str| if by < 0 { bad } else { good }(format!("{by:+}{what}"));
    match effect {
        Effect::Store(by) => signed(by, " meals in store"),
        Effect::Meat(by) => signed(by, " meals"),
        Effect::Raid(share) => bad(format!("the loss of {share}% of the meat that lies out")),
        Effect::Heart(by) => signed(by.into(), " heart"),
        Effect::Turns(turns) => bad(format!("{} lost", duration(turns.into()))),
        Effect::Luck(by) => signed(by.into(), &format!("% to find for {} days", WINTER.luck)),
        Effect::Gain(work) => good(format!("new {}", work.row().name)),
        Effect::Lose(work) => bad(format!("no more {}", work.row().name)),
        Effect::Pit => good("a pit on this ground"),
        Effect::Kin(by) => {
            let mouths = counted(by.unsigned_abs().into(), "mouth");
            Span::number(format!("{mouths} {}", if by < 0 { "fewer" } else { "more" }))
        }
        Effect::Recruit => good("one more hunter"),
    }
}

pub fn fate(who: &str, fate: Fate) -> Span {
    match fate {
        Fate::Hurt(by) => bad(format!("{by} damage to {who}")),
        Fate::Learns => good(format!("a level for {who}")),
        Fate::Lost => bad(format!("the loss of {who}")),
    }
}
