//! The parts of the winter, its snow and herds, and what is done about meat that cannot be carried.

use monster_hunt::campaign::people::{Cache, Calendar, Ending, Part, Stay, Time, Work};

use super::*;

/// In camp on the first morning of this day.
fn on_day(day: u16) -> People {
    let mut people = in_camp();
    people.time = Time((day - 1) * Time::TURNS_A_DAY);
    people.chart.resize(day.into(), 0);
    people
}

fn with_cache(mut people: People, at: Cell, meals: u32) -> People {
    people.caches.push(Cache { at, meat: Larder::of_fresh(meals), is_covered: false });
    people
}

fn rest(people: &mut People, nights: usize) {
    (0..nights).for_each(|_| drop(play(people, Order::Rest, &[CALM])));
}

#[test]
fn the_winter_has_three_parts_and_each_is_told_of() {
    use Part::{DeepCold, FirstSnow, Thaw};
    let parts = [1, 10, 11, 20, 21, 30].map(|day| on_day(day).part());
    assert_eq!(parts, [FirstSnow, FirstSnow, DeepCold, DeepCold, Thaw, Thaw]);
    let mut people = on_day(10);
    assert!(play(&mut people, Order::Rest, &[CALM]).contains(&Event::PartBegan(DeepCold)));
    // Game is 10% scarcer, and the 57 at home, with last night's child, gather nothing and eat 60 more.
    assert_eq!(people.chance_at(CAMP).total(), 33 - 10);
    let before = people.store.total();
    rest(&mut people, 1);
    assert_eq!(before - people.store.total(), 57 + 60);
}

#[test]
fn snow_comes_down_from_the_heights_and_goes_back() {
    let covered = |day| {
        [Land::Mountains, Land::LushHills, Land::Marsh].map(|land| {
            let mut people = on_day(day);
            people.region.lands.fill(land);
            people.is_under_snow(CAMP)
        })
    };
    assert_eq!([1, 10, 15].map(covered), [[true, false, false], [true, true, false], [true; 3]]);
    assert_eq!([25, 30].map(covered), [[true, true, false], [true, false, false]]);
}

#[test]
fn a_great_herd_adds_10_percent_while_it_stays() {
    let mut people = in_camp();
    let (beast, ground) = (herd("horse", 1).beast, people.region.ground_of(CAMP));
    people.herds = vec![Stay { beast, ground, from: 2, until: 2 }];
    assert_eq!((people.chance_at(CAMP).total(), people.known_for(CAMP, 2)), (33, Some(beast)));
    rest(&mut people, 1);
    assert_eq!(people.chance_at(CAMP).total(), 33 + 10);
    rest(&mut people, 1);
    assert_eq!(people.chance_at(CAMP).total(), 33);
}

#[test]
fn herds_keep_moving_and_never_share_a_ground() {
    for seed in 0..40 {
        let herds = People::new(seed, Difficulty::Normal).herds;
        assert_eq!(herds.len(), 8, "{seed}");
        for (place, one) in herds.iter().enumerate() {
            let meets = |it: &Stay| it.ground == one.ground && it.from <= one.until;
            assert!(!herds[place + 1..].iter().any(meets), "{seed}");
        }
    }
}

#[test]
fn scavengers_take_30_percent_a_night_unless_it_is_guarded_or_cached() {
    let mut people = with_cache(with_cache(in_camp(), CAMP, 1000), Cell::new(12, 2), 100);
    people.load = Larder::of_smoked(160);
    rest(&mut people, 1);
    // The eight eat, and fill their packs again.
    assert_eq!([CAMP, Cell::new(12, 2)].map(|at| people.meat_at(at).total()), [992, 70]);
    let mut careful = people.clone();
    play(&mut careful, Order::Cache, &[]);
    for (mut people, left) in [(people, 992 - 298), (careful, 992)] {
        play(&mut people, Order::March(CAVES), &[CALM]);
        assert_eq!(people.meat_at(CAMP).total(), left);
    }
}

#[test]
fn a_cache_turns_in_five_days_except_on_snow() {
    for (day, left) in [(1, 0), (11, 100)] {
        let mut people = with_cache(on_day(day), Cell::new(12, 2), 100);
        people.caches[0].is_covered = true;
        rest(&mut people, 5);
        assert_eq!(people.meat_at(Cell::new(12, 2)).total(), left);
    }
}

#[test]
fn haulers_fetch_20_meals_each_while_the_party_hunts_on() {
    let mut people = with_cache(in_camp(), CAMP, 500);
    assert_eq!(
        play(&mut people, Order::Haul(CAMP), &[]),
        [Event::SentFor { hands: 18, meals: 360 }]
    );
    assert_eq!((people.time, people.meat_in_camp().total()), (Time(0), 540 - 360));
    assert_eq!(people.check(&Order::Haul(CAMP)), Err(Refusal::HaulersAreOut));
    // Five cells are a day each way. They gather nothing on the first, and are home for the second.
    rest(&mut people, 1);
    assert_eq!(people.store.total(), 1000 - 56);
    rest(&mut people, 1);
    assert_eq!((people.store.total(), people.haul), (1000 - 56 + 360 - 38, None));
}

#[test]
fn haulers_promise_only_what_will_not_spoil_on_the_way() {
    let mut people = in_camp();
    people.load = Larder::of_fresh(100);
    rest(&mut people, 4);
    people.load.add(Larder::of_smoked(3 * 8 + 10));
    // The fresh meat has one supper left in it, and the haul takes two days.
    let (haul, _) = people.plan_haul(CAMP);
    assert_eq!((haul.meat.total(), people.haul_at_home(haul)), (100 - 4 * 8 + 10, 10));
}

#[test]
fn haulers_leave_the_party_three_days_of_food() {
    let mut people = in_camp();
    play(&mut people, Order::Haul(CAMP), &[]);
    assert_eq!(people.load.total(), 3 * 8);
    assert_eq!(in_camp().check(&Order::Haul(CAVES)), Err(Refusal::NothingToHaul(CAVES)));
}

#[test]
fn a_starving_tribe_can_move_to_its_mammoth() {
    let mut people = with_cache(on_day(15), CAMP, 2400);
    (people.store, people.starved, people.made) = (Larder::default(), 6, [0, 0, 60]);
    play(&mut people, Order::Settle(CAMP), &[CALM, CALM]);
    // Two nights, of 64 mouths and 76 meals for the cold.
    assert_eq!((people.region.home(), people.store.total()), (CAMP, 2440 - 2 * 140));
    assert_eq!((people.starved, people.heart(), people.made(Work::Racks)), (6, 1, 0));
    assert_eq!(people.check(&Order::Settle(CAMP)), Err(Refusal::NowhereToSettle));
    // Only hunger takes the last of the heart.
    play(&mut people, Order::Settle(CAVES), &[CALM, CALM]);
    assert_eq!((people.region.tents, people.at, people.heart()), (None, CAVES, 1));
}

#[test]
fn those_at_home_make_one_thing_at_a_time_and_gather_nothing() {
    let mut people = in_camp();
    play(&mut people, Order::Make(Work::Sledges), &[]);
    assert_eq!(people.check(&Order::Make(Work::Racks)), Err(Refusal::WorkInHand(Work::Sledges)));
    // 30 days' work for 18.
    rest(&mut people, 1);
    assert_eq!(people.capacity(), 8 * 20);
    rest(&mut people, 1);
    assert_eq!((people.capacity(), people.store.total()), (8 * 35, 1000 - 40 - 2 * 56));
    assert_eq!(people.check(&Order::Make(Work::Sledges)), Err(Refusal::HasEnough(Work::Sledges)));
}

#[test]
fn racks_smoke_60_more_a_night() {
    let mut people = in_camp();
    (people.store, people.made) = (Larder::of_fresh(500), [0, 0, 60]);
    rest(&mut people, 1);
    assert_eq!(people.store.smoked(), 20 + 60);
}

#[test]
fn at_home_every_hunter_can_smoke_what_would_spoil() {
    let mut people = at_the_caves();
    people.store = Larder::of_fresh(1000);
    // In five nights 5 x 38 are eaten, and 5 x 20 smoked.
    assert_eq!(people.will_spoil(), 1000 - 190 - 100);
    play(&mut people, Order::Smoke, &[]);
    assert_eq!((people.store.smoked(), people.will_spoil()), (26 * 10, 710 - 260));
}

#[test]
fn a_drive_takes_each_beast_on_4_in_6_and_burns_the_ground() {
    let mut people = on_the_trail(Wait::Now);
    assert_eq!(people.check(&Order::Drive), Err(Refusal::NoTorches));
    people.made = [4, 0, 0];
    play(&mut people, Order::Drive, &[2, 1, 4, 5, 6, 3]);
    assert_eq!((people.won, people.made(Work::Torches)), (3 * 40, 2));
    assert_eq!(people.chance_at(CAMP).total(), 33 - 15);
    people.phase = on_the_trail(Wait::Now).phase;
    assert_eq!(people.check(&Order::Drive), Err(Refusal::Burnt));
}

#[test]
fn a_fire_that_turns_lays_a_hunter_up() {
    let mut people = on_the_trail(Wait::Now);
    people.made = [2, 0, 0];
    play(&mut people, Order::Drive, &[1]);
    assert_eq!((people.won, people.fit_party().count()), (0, 7));
}

#[test]
fn a_pit_takes_a_turn_or_two_in_snow_and_makes_a_drive_surer() {
    for (day, turns) in [(1, 1), (11, 2)] {
        let mut people = on_day(day);
        let falls = |it: &People| ["deer", "mammoth"].map(|name| it.falls_on(Beast::named(name)));
        let (start, before) = (people.time, falls(&people));
        play(&mut people, Order::Dig, &[]);
        assert_eq!((people.time, before, falls(&people)), (start.after(turns), [4, 1], [6, 3]));
    }
}

#[test]
fn people_score_only_if_they_see_the_spring() {
    let points = |ending| {
        let mut people = on_day(13);
        people.phase = Phase::Over(ending);
        people.merits().iter().map(|&(count, _, each)| count * each).sum::<u32>()
    };
    assert_eq!(points(Ending::Famine), 13 * 10);
    assert_eq!(points(Ending::Spring), 13 * 10 + 64 * 5 + 12 * 15 + 8 * 15 + 1000 / 20 * 10);
}

#[test]
fn a_save_with_no_calendar_has_sixty_mild_days() {
    let mut people = on_day(45);
    people.calendar = Calendar::default();
    assert_eq!((people.validate(), people.chance_at(CAMP).total()), (Ok(()), 33));
    assert_eq!(people.state()["days"], 60);
}

#[test]
fn what_is_left_at_spring_feeds_the_guests_that_were_promised() {
    let mut people = on_day(29);
    let eaten = 2 * (64 + Part::Thaw.row().cold.0);
    (people.at, people.store) = (CAVES, Larder::of_smoked(eaten + 219));
    people.folk.clear();
    assert!(crate::prose(&people).contains("until spring, and feast 10 guests."));
    play(&mut people, Order::Stay, &[CALM]);
    assert!(crate::prose(&people).contains("a feast for 10 guests"));
}

#[test]
fn sitting_out_the_winter_stops_for_a_great_herd() {
    let mut people = on_day(21);
    (people.at, people.store) = (CAVES, Larder::of_smoked(2000));
    people.folk.clear();
    people.herds = vec![Stay { beast: herd("mammoth", 1).beast, ground: 0, from: 23, until: 26 }];
    play(&mut people, Order::Stay, &[CALM; 2]);
    play(&mut people, Order::Stay, &[CALM; 7]);
    assert_eq!(people.ending(), Some(Ending::Spring));
}

#[test]
fn haulers_do_not_stand_in_for_the_laid_up_until_they_are_back() {
    let mut people = with_cache(at_the_caves(), CAMP, 500);
    play(&mut people, Order::Haul(CAMP), &[]);
    // All 18 outside the party are hauling, for two days.
    people.hunters[1].wounds = people.hunters[1].hp();
    rest(&mut people, 1);
    assert_eq!(people.fit_party().count(), 7);
    assert_eq!(people.check(&Order::Muster(7)), Ok(()));
    rest(&mut people, 1);
    assert_eq!(people.fit_party().count(), 8);
}
