//! The leader, quarrels, pups, and what the size of a pack changes.

use monster_hunt::campaign::meals::Larder;
use monster_hunt::campaign::pack::{Grade, Peace, Pup, Rival};

use super::*;
use crate::{offer, prose};

/// Ash leads, and Cinder is second for having made a kill.
fn led(meals: u32) -> Winter {
    Winter::begun().with(|pack| {
        (pack.leader, pack.wolves[2].deeds.kills) = (Some(0), 1);
        pack.larder = Larder::of_fresh(meals);
    })
}

fn quarrelling() -> Winter {
    led(30).with(|pack| pack.strife = 8).play(Order::Sleep, &[])
}

fn with_a_pup(meals: u32, to_grow: u8, hunger: u8) -> Winter {
    led(meals).with(|pack| pack.pups = vec![Pup { name: "Dusk".into(), to_grow, hunger }])
}

#[test]
fn strife_rises_by_one_for_each_hungry_wolf_and_by_three_for_giving_way() {
    assert_eq!([12, 4].map(|meals| led(meals).play(Order::Sleep, &[]).pack.strife), [0, 2]);
    let bear = led(0).with(|pack| pack.phase = Phase::Challenged { rival: Rival::Bear, meals: 8 });
    assert_eq!(bear.play(Order::GiveWay, &[]).pack.strife, 3);
}

#[test]
fn each_change_of_strife_is_told_and_none_takes_it_past_a_quarrel() {
    let hungry = led(0).with(|pack| pack.strife = 7);
    assert!(offer(&hungry.pack, "Den up").1.ends_with("Strife will come to a quarrel."));
    assert!(hungry.play(Order::Sleep, &[]).told().contains("tempers. Strife is at 8."));
    let crowded = led(30).with(|pack| pack.style.friction = 1);
    assert!(crowded.play(Order::Sleep, &[]).told().contains("each other. Strife is at 1."));
    assert!(!led(30).play(Order::Sleep, &[]).told().contains("Strife"));
}

#[test]
fn a_fight_that_could_fell_a_wolf_says_so_and_is_not_the_first_choice() {
    let at = |hp| quarrelling().with(|pack| pack.wolves[0].hp = hp).pack;
    assert_eq!(at(13).page().choices[0].label, "Let them fight");
    assert_eq!(at(12).page().choices[2].label, "Let them fight");
    assert!(offer(&at(12), "Let them fight").1.starts_with("It could knock out Ash."));
}

#[test]
fn at_eight_strife_the_second_wolf_challenges_unless_the_leader_keeps_order() {
    let winter = quarrelling();
    assert_eq!(winter.pack.phase, Phase::Quarrel { leader: 0, challenger: 2 });
    assert_eq!(
        (winter.refuses(Order::Track), winter.pack.validate()),
        (Refusal::QuarrelFirst, Ok(()))
    );
    let under_birch = led(30).with(|pack| (pack.leader, pack.strife) = (Some(1), 11));
    assert_eq!(under_birch.play(Order::Sleep, &[]).pack.phase, Phase::Ranging);
}

#[test]
fn a_quarrel_costs_blood_meat_or_light() {
    let settled = |peace, faces: &[u8]| {
        let winter = quarrelling().play(Order::Settle(peace), faces);
        assert_eq!((winter.pack.strife, winter.pack.phase), (0, Phase::Ranging));
        (winter.pack.leader.unwrap(), winter.hp(), winter.pack.larder.total(), winter.pack.hours)
    };
    assert_eq!(settled(Peace::Fight, &[3, 3, 2, 4]), (0, vec![24, 30, 24], 18, 8));
    assert_eq!(settled(Peace::Fight, &[3, 4, 2, 4]), (2, vec![23, 30, 24], 18, 8));
    assert_eq!(settled(Peace::Feast, &[]), (0, vec![30; 3], 6, 8));
    assert_eq!(settled(Peace::StepDown, &[]), (2, vec![30; 3], 18, 4));
    // Two throws of 2d6 tie 146 times in 1,296, and the leader has those and half of the rest.
    assert_eq!(offer(&quarrelling().pack, "Let them fight").0, "56% Ash wins");
}

#[test]
fn the_second_wolf_takes_over_from_a_leader_that_is_down_at_dawn() {
    let winter = led(12).with(|pack| pack.wolves[0].hp = -9).play(Order::Sleep, &[]);
    assert!(winter.told().contains("Cinder leads the pack."));
}

#[test]
fn stealth_and_a_keen_leader_add_to_target_selection() {
    let herd = Winter::at_a_herd(2).with(|pack| {
        (pack.style.stealth, pack.leader, pack.wolves[0].nature) = (3, Some(0), Trait::Keen);
    });
    // Weak prey is 14.
    let grades = [8, 9].map(|face| herd.play(Order::Select, &[face]).quarry().grade);
    assert_eq!(grades, [Grade::Strong, Grade::Weak]);
}

#[test]
fn pups_eat_last_unless_they_are_put_first() {
    let short = with_a_pup(12, 5, 0);
    let hunger = |order| {
        let pack = short.play(order, &[]).pack;
        (pack.wolves.iter().map(|wolf| wolf.hunger).sum::<u8>(), pack.pups[0].hunger)
    };
    assert_eq!([hunger(Order::Sleep), hunger(Order::Share)], [(0, 1), (1, 0)]);
    assert_eq!(with_a_pup(14, 5, 0).refuses(Order::Share), Refusal::NothingToShare);
}

#[test]
fn a_second_hungry_night_kills_a_pup_after_a_warning_unless_nobody_dies() {
    let starving = with_a_pup(12, 5, 1);
    assert!(offer(&starving.pack, "Den up").1.starts_with("Of the pups, Dusk will die."));
    let morning = starving.play(Order::Sleep, &[]).pack;
    assert_eq!(
        (morning.pups.len(), morning.lost_pups, morning.strife),
        (0, vec!["Dusk".into()], 4)
    );
    let spared = starving.with(|pack| pack.can_die = false).play(Order::Sleep, &[]);
    assert_eq!(spared.pack.pups.len(), 1);
}

#[test]
fn a_grown_pup_joins_the_hunt_at_half_strength_if_there_is_room() {
    assert_eq!(with_a_pup(14, 1, 0).play(Order::Sleep, &[]).hp(), [30, 30, 30, 15]);
    let full = Winter::gathered().play(Order::Size(8), &[]).play(Order::Begin, &[]);
    let full = full.with(|pack| (pack.pups[0].to_grow, pack.larder) = (1, Larder::of_fresh(99)));
    assert_eq!(full.play(Order::Sleep, &[]).pack.wolves.len(), 8);
}

#[test]
fn every_trait_shows_at_dusk_fed_or_hungry() {
    let mut said = std::collections::BTreeSet::new();
    for (row, meals) in itertools::iproduct!(&monster_hunt::campaign::pack::ANIMALS.traits, [0, 30])
    {
        let dusk = led(meals).with(|pack| (pack.hours, pack.wolves[1].nature) = (0, row.id));
        let remark = prose(&dusk.pack).lines().next().unwrap().to_owned();
        assert!(remark.contains("Birch") && !remark.contains('{') && said.insert(remark));
    }
}

#[test]
fn remarks_do_not_repeat_when_a_wolf_falls_and_gets_up() {
    let (mut winter, mut said) = (led(0), std::collections::BTreeSet::new());
    for day in 0..6 {
        winter = winter.with(|pack| {
            (pack.hours, pack.larder) = (0, Larder::of_fresh(30));
            pack.wolves[2].hp = if day % 2 == 0 { 30 } else { -20 };
        });
        assert!(said.insert(prose(&winter.pack).lines().next().unwrap().to_owned()));
        winter = winter.play(Order::Sleep, &[]);
    }
}
