//! The last days: sleeping them out, and the litter that is still to hunt for.

use std::sync::Arc;

use monster_hunt::campaign::meals::Larder;

use super::*;
use crate::{offer, prose};

/// Three nights are left, at 7 meals a wolf: 63 in all.
fn on_day_13(meals: u32) -> Winter {
    Winter::begun().with(|pack| (pack.day, pack.larder) = (13, Larder::of_fresh(meals)))
}

#[test]
fn a_pack_that_is_provided_for_can_sleep_until_spring_in_one_order() {
    assert_eq!(on_day_13(62).refuses(Order::SleepOut), Refusal::NotProvidedFor);
    let fed = on_day_13(63);
    assert_eq!(offer(&fed.pack, "Sleep until spring").0, "wins");
    let one_by_one = (0..3).fold(fed.clone(), |it, _| it.play(Order::Sleep, &[]));
    assert_eq!(one_by_one.pack.phase, Phase::Over { spring: true });
    assert_eq!(fed.play(Order::SleepOut, &[]).pack, one_by_one.pack);
}

#[test]
fn meat_is_not_enough_if_too_few_would_be_on_their_feet() {
    let down = on_day_13(63).with(|pack| (pack.wolves[0].hp, pack.wolves[1].hp) = (-9, -9));
    assert_eq!(down.refuses(Order::SleepOut), Refusal::NotProvidedFor);
}

#[test]
fn a_quarrel_wakes_the_pack_and_is_warned_of() {
    let sour = on_day_13(63)
        .with(|pack| (pack.leader, pack.strife, pack.style.friction) = (Some(0), 6, 1));
    let (note, about) = offer(&sour.pack, "Sleep until spring");
    assert!(note.is_empty() && about.starts_with("A quarrel will wake the pack on day 15."));
    let woken = sour.play(Order::SleepOut, &[]).pack;
    assert!(woken.day == 15 && matches!(woken.phase, Phase::Quarrel { .. }));
}

#[test]
fn each_fifteen_meals_left_at_the_thaw_raise_a_pup_up_to_six() {
    let spring = |over: u32| on_day_13(63 + over).play(Order::SleepOut, &[]).pack;
    assert_eq!([14, 15, 44, 200].map(|over| spring(over).spring_litter()), [0, 1, 2, 6]);
    assert!(spring(44).merits().contains(&(2, "the spring litter", 60)));
    assert!(prose(&spring(44)).contains("a litter of 2"));
    assert!(prose(&on_day_13(63 + 44).pack).contains("litter will be 2 of 6"));
}

#[test]
fn a_winter_that_was_saved_without_a_litter_has_none() {
    let old = on_day_13(200).with(|pack| Arc::make_mut(&mut pack.winter).whelp = 0);
    let spring = old.play(Order::SleepOut, &[]).pack;
    assert!(
        spring.spring_litter() == 0 && !(prose(&old.pack) + &prose(&spring)).contains("litter")
    );
}
