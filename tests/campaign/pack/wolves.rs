//! The pack, its hit points and its nights.

use monster_hunt::campaign::meals::Larder;
use monster_hunt::campaign::pack::{Harm, Health, Order, Pack, Phase, Refusal, Trait};
use monster_hunt::campaign::{Campaign, Difficulty, Stage};

use super::Winter;

/// Ash after a first hungry night, which costs 2.
fn starved(winter: Winter, hp: i16) -> Winter {
    winter.with(|pack| pack.wolves[0].hp = hp).play(Order::Sleep, &[])
}

#[test]
fn a_pack_is_three_to_eight_wolves_each_with_its_own_name_and_trait() {
    let winter = Winter::gathered();
    for size in [0, 2, 9] {
        assert_eq!(winter.refuses(Order::Size(size)), Refusal::Size(size));
    }
    let pack = winter.play(Order::Size(8), &[]).pack;
    let natures: std::collections::BTreeSet<_> = pack.wolves.iter().map(|it| it.nature).collect();
    assert_eq!((natures.len(), pack.validate()), (8, Ok(())));
    assert_eq!(Winter::begun().refuses(Order::Size(4)), Refusal::Begun);
}

#[test]
fn a_name_is_refused_if_it_is_taken_or_is_not_a_name() {
    let name = |name: &str| Winter::gathered().pack.check(&Order::Name(0, name.into()));
    assert_eq!(name("bIRCH"), Err(Refusal::NameTaken("Birch".into())));
    for bad in ["", " ", "a/b", "12", "Rex\u{1b}[2J", "{other}", "Bartholomew"] {
        assert_eq!(name(bad), Err(Refusal::BadName), "{bad:?}");
    }
    for good in ["ASH", "Old Tom", "Åsa", "狼"] {
        assert_eq!(name(good), Ok(()));
    }
}

#[test]
fn a_wolf_is_knocked_out_at_nothing_and_dead_at_thirty_below() {
    let health = |hp| starved(Winter::begun(), hp).pack.wolves[0].health();
    assert_eq!(
        [3, 2, -27, -28].map(health),
        [Health::Fit, Health::KnockedOut, Health::KnockedOut, Health::Dead]
    );
    let dead = starved(Winter::begun(), -28);
    assert_eq!((dead.pack.wolves[0].death, dead.pack.need()), (Some((1, Harm::Hunger)), 8));
    assert_eq!(dead.refuses(Order::Run(0)), Refusal::Dead("Ash".into()));
}

#[test]
fn without_death_a_wolf_stops_short_of_it() {
    let winter = Winter::gathered().play(Order::Death(false), &[]).play(Order::Begin, &[]);
    let winter = starved(winter.with(|pack| pack.larder = Larder::default()), -28);
    let ash = &winter.play(Order::Sleep, &[]).pack.wolves[0];
    assert_eq!((ash.hp, ash.health(), ash.death), (-29, Health::KnockedOut, None));
}

#[test]
fn a_wolf_that_is_knocked_out_takes_no_orders_and_throws_no_dice_until_it_has_healed() {
    let down = starved(Winter::begun(), 2);
    for order in [Order::Rest(0), Order::Run(0)] {
        assert_eq!(down.refuses(order), Refusal::KnockedOut("Ash".into()));
    }
    let fed = down.play(Order::Track, &[2, 2]).with(|pack| pack.larder = Larder::of_fresh(12));
    assert!(fed.play(Order::Sleep, &[]).told().contains("Ash gets up"));
}

#[test]
fn the_fed_heal_and_those_that_rested_all_day_heal_more() {
    let hurt = Winter::begun().with(|pack| {
        pack.larder = Larder::of_fresh(13);
        pack.wolves.iter_mut().for_each(|wolf| wolf.hp = 10);
    });
    let day = hurt.play(Order::Rest(0), &[]).play(Order::Track, &[2, 2]).play(Order::Rest(1), &[]);
    let morning = day.play(Order::Sleep, &[]);
    assert_eq!((morning.hp(), morning.pack.larder.total()), (vec![14, 11, 11], 1));
    let nursed = day.with(|pack| pack.wolves[2].nature = Trait::Gentle);
    assert_eq!(nursed.play(Order::Sleep, &[]).hp(), [15, 12, 12]);
}

#[test]
fn hunger_bites_harder_each_night_and_the_hungriest_eat_first() {
    let winter = Winter::begun().with(|pack| {
        (pack.wolves[1].nature, pack.wolves[2].nature) = (Trait::Shaggy, Trait::Lean);
    });
    assert_eq!(winter.pack.need(), 4 + 4 + 2);
    let second = winter.play(Order::Sleep, &[]).play(Order::Sleep, &[]);
    assert_eq!(second.hp(), [24, 27, 24]);
    let scraps =
        second.with(|pack| (pack.larder, pack.wolves[0].hunger) = (Larder::of_fresh(7), 0));
    assert_eq!(scraps.pack.supper(), (vec![2, 1], vec![0]));
}

#[test]
fn the_winter_gets_harder_and_ends_in_spring_with_a_story_for_each_wolf() {
    let (mut winter, mut needs) = (Winter::begun().play(Order::Track, &[1, 2, 2]), Vec::new());
    while winter.pack.stage() == Stage::Decision {
        needs.push(winter.pack.need());
        winter = winter.with(|pack| pack.larder = Larder::of_fresh(99)).play(Order::Sleep, &[]);
    }
    assert_eq!(needs, [[12; 5], [18; 5], [21; 5]].concat());
    assert_eq!(winter.pack.stage(), Stage::Over { won: true });
    let ending: Vec<_> = winter.pack.page().prose.iter().map(ToString::to_string).collect();
    assert!(ending[2].starts_with("Ash the Swift.") && ending[2].contains("rather not discuss"));
    assert!(ending[3].starts_with("Birch") && ending[4].starts_with("Cinder"));
}

#[test]
fn a_pack_with_one_wolf_on_its_feet_breaks_up() {
    let winter = starved(Winter::begun().with(|pack| pack.wolves[1].hp = 1), -29);
    assert_eq!(winter.pack.phase, Phase::Over { spring: false });
    assert!(winter.pack.page().prose[1].to_string().contains("Died on day 1, of hunger and cold."));
}

#[test]
fn a_save_that_no_winter_could_make_is_refused() {
    let faults: [fn(&mut Pack); _] = [
        |pack| pack.wolves.clear(),
        |pack| pack.wolves[0].hp = 31,
        |pack| pack.wolves[0].name = pack.wolves[1].name.clone(),
        |pack| pack.wolves[0].deeds.mishaps.push(9999),
        |pack| pack.hours = 9,
        |pack| pack.day = 0,
        |pack| pack.leader = Some(5),
        |pack| pack.country.here = 6,
        |pack| pack.country.rivals.as_mut().unwrap().at = 6,
        |pack| pack.pups[0].name = pack.wolves[0].name.clone(),
        |pack| pack.style.stealth = 255,
        |pack| pack.phase = Phase::Quarrel { leader: 0, challenger: 9 },
    ];
    for fault in faults {
        let mut pack = Pack::new(1, Difficulty::Normal);
        fault(&mut pack);
        assert!(pack.validate().is_err());
    }
}
