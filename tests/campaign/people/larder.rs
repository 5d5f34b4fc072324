//! Meals, experience, spoiling, hunger and growth.

use monster_hunt::campaign::Stage;
use monster_hunt::campaign::meals::{by_size, by_weight};
use monster_hunt::campaign::people::{Ending, Time, Yield};
use monster_hunt::engine::dice::Pool;
use monster_hunt::engine::model::Size;

use super::*;

#[test]
fn a_600_lb_beast_gives_120_meals() {
    assert_eq!(by_weight(600), 120);
    assert_eq!(herd("cave lion", 1).beast.meat(), Yield::Weighed(120));
}

#[test]
fn a_beast_of_unknown_weight_goes_by_size_and_hit_dice() {
    assert_eq!(
        [1, 3, 4, 6, 7].map(|hd| by_size(Size::Small, hd)),
        [1, 1, 2, 2, 3].map(|dice| (Pool::d6(dice), 0))
    );
    assert_eq!(by_size(Size::Man, 5), (Pool::d6(2), 5));
    assert_eq!(by_size(Size::Large, 5), (Pool::d6(4), 10));
    assert_eq!(by_size(Size::Huge, 5), (Pool::d6(6), 20));
    assert_eq!(herd("mire ox", 1).beast.meat(), Yield::Thrown(Pool::d6(6), 32));
    assert_eq!(herd("giant ant", 1).beast.meat(), Yield::Thrown(Pool::d6(2), 4));
}

#[test]
fn forty_meals_home_give_the_leader_120_experience_and_the_others_40() {
    let mut people = in_camp();
    (people.at, people.load, people.won) = (CAVES.offset(2, 0), Larder::of_fresh(40), 40);
    play(&mut people, Order::March(CAVES), &[]);
    let earned: Vec<_> = people.hunters[..9].iter().map(|hunter| hunter.experience).collect();
    assert_eq!(earned, [120, 40, 40, 40, 40, 40, 40, 40, 0]);
    assert_eq!((people.store.total(), people.load.total()), (1040, 0));
}

#[test]
fn provisions_that_come_back_earn_nothing() {
    let mut people = at_the_caves();
    play(&mut people, Order::March(CAVES.offset(2, 0)), &[]);
    assert!(people.load.total() > 0);
    play(&mut people, Order::March(CAVES), &[]);
    assert_eq!((people.store.total(), people.hunters[0].experience), (1000, 0));
}

#[test]
fn a_far_camp_carries_less_home() {
    // Twelve cells are two days, so the eight eat one supper on the way.
    let mut people = in_camp();
    (people.at, people.load, people.won) = (Cell::new(15, 6), Larder::of_fresh(100), 100);
    assert_eq!(people.load_at_home(), 92);
    play(&mut people, Order::March(CAVES), &[CALM, CALM]);
    assert_eq!(people.record.brought_home, 92);
}

#[test]
fn everyone_eats_a_meal_a_day() {
    // 56 are at the Caves, where 18 hunters gather a meal each.
    let mut people = in_camp();
    play(&mut people, Order::Rest, &[CALM]);
    assert_eq!((people.store.total(), people.load.total()), (1000 - 56 + 18, 40 - 8));
    assert_eq!(people.chart.last(), Some(&962));
}

#[test]
fn meat_keeps_five_days_unless_it_is_smoked() {
    let mut larder = Larder::of_fresh(30);
    assert_eq!(larder.smoke(10), 10);
    assert_eq!([(); 5].map(|()| larder.age()), [0, 0, 0, 0, 20]);
    assert_eq!((larder.fresh(), larder.smoked()), (0, 10));
}

#[test]
fn the_oldest_meat_is_eaten_first_and_the_best_kept_is_packed() {
    let mut larder = Larder::of_fresh(5);
    larder.age();
    larder.add(Larder::of_fresh(7));
    larder.add(Larder::of_smoked(4));
    assert_eq!(larder.next_to_spoil(), Some((5, 4)));
    assert_eq!((larder.eat(6), larder.next_to_spoil()), (6, Some((6, 5))));
    let packed = larder.pack(5);
    assert_eq!((packed.smoked(), packed.fresh(), larder.eat(99)), (4, 1, 5));
}

#[test]
fn smoking_takes_a_hunt_turn() {
    let mut people = in_camp();
    assert_eq!(people.check(&Order::Smoke), Err(Refusal::NothingToSmoke));
    people.load = Larder::of_fresh(100);
    play(&mut people, Order::Smoke, &[]);
    assert_eq!((people.load.smoked(), people.load.fresh(), people.time), (80, 20, Time(1)));
}

#[test]
fn experience_improves_tracking_up_to_15() {
    let mut hunter = in_camp().hunters.swap_remove(0);
    let tracking = [499, 500, 1500, 3500, 9999].map(|experience| {
        hunter.experience = experience;
        hunter.tracking()
    });
    assert_eq!(tracking, [0, 5, 10, 15, 15]);
}

#[test]
fn a_tribe_that_never_hunts_starves() {
    let mut people = at_the_caves();
    people.store = Larder::default();
    play(&mut people, Order::Rest, &[CALM]);
    // 64 mouths, less 26 meals gathered, miss 38: one death, with 13 over.
    assert_eq!((people.starved, people.hunger), (1, 13));
    while people.stage() == Stage::Decision {
        people.apply(&Order::Rest, &mut Umpire::new(&mut Seeded::new(1)));
    }
    assert_eq!((people.ending(), people.starved), (Some(Ending::Famine), 8));
    assert_eq!(people.stage(), Stage::Over { won: false });
}

#[test]
fn a_tribe_with_plenty_grows_and_sees_spring() {
    let mut people = at_the_caves();
    people.store = Larder::of_smoked(9000);
    for _ in 1..30 {
        play(&mut people, Order::Rest, &[CALM]);
    }
    assert_eq!(play(&mut people, Order::Rest, &[]).last(), Some(&Event::Ended(Ending::Spring)));
    assert_eq!((people.stage(), people.mouths()), (Stage::Over { won: true }, 67));
    assert_eq!(people.validate(), Ok(()));
}

#[test]
fn others_stand_in_for_the_dead_and_for_the_laid_up_until_they_mend() {
    let mut people = in_camp();
    let (dead, hurt) = (people.hunters.remove(2).name, people.hunters[1].name.clone());
    people.fallen.push(dead);
    // 0 of 7 hit points. The march home takes one night, and each night there heals 3.
    people.hunters[1].wounds = 7;
    let events = play(&mut people, Order::March(CAVES), &[CALM]);
    assert!(matches!(events.last(), Some(Event::Joined { who }) if who.len() == 2), "{events:?}");
    assert_eq!((people.fit_party().count(), people.hunters[1].in_party), (8, false));

    let events = play(&mut people, Order::Rest, &[CALM]);
    assert_eq!(events.last(), Some(&Event::Joined { who: vec![hurt] }));
    assert_eq!((people.party().count(), people.capacity()), (8, 160));
}
