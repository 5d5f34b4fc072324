//! A Hunt Turn, step by step, and wandering monsters.

use monster_hunt::campaign::people::Time;

use super::*;

/// Closes in with these throws, and then those that follow.
fn close_in(people: &mut People, hunters: [u8; 8], then: &[u8]) -> Vec<Event> {
    play(people, Order::CloseIn, &[&hunters, then].concat())
}

#[test]
fn prey_is_found_at_or_under_the_chance() {
    let mut people = in_camp();
    play(&mut people, Order::Hunt(CAMP), &[CALM, 34]);
    assert_eq!((&people.phase, people.time), (&Phase::Free, Time(1)));
    play(&mut people, Order::Hunt(CAMP), &[33, 33, 1, 1]);
    assert_eq!((trail(&people).chance, trail(&people).is_known), (33, true));
}

#[test]
fn a_day_has_three_hunt_turns_and_one_throw_for_monsters() {
    let mut people = in_camp();
    play(&mut people, Order::HuntOn, &[CALM, 90, 90, 90, CALM]);
    assert_eq!((people.time.day(), people.time.turn()), (2, 0));
}

#[test]
fn hunting_on_passes_by_game_that_would_not_feed_the_party() {
    let finds_hares = |people: &People| {
        let mut people = people.clone();
        play(&mut people, Order::Hunt(CAMP), &[CALM, 1, 1, 1, 1]);
        trail(&people).herd.beast == herd("hare", 1).beast
    };
    let after = |fights| {
        let mut people = in_camp();
        people.record.fights = fights;
        people
    };
    let mut people = (0..).map(after).find(finds_hares).unwrap();
    let events = play(&mut people, Order::HuntOn, &[CALM, 1, 1, 1, 1, 90, 90, CALM]);
    assert!(events.contains(&Event::LetGo) && people.phase == Phase::Free);
}

#[test]
fn a_hunt_turn_moves_one_cell_and_a_days_march_six() {
    let mut people = in_camp();
    let far = CAMP.offset(2, 0);
    assert_eq!(people.check(&Order::Hunt(far)), Err(Refusal::TooFar(far)));
    play(&mut people, Order::Hunt(CAMP.offset(1, 1)), &[CALM, 90]);
    assert_eq!(people.at, CAMP.offset(1, 1));
    assert_eq!(Time::to_march(CAVES, CAVES.offset(6, 0)), Time::TURNS_A_DAY);
}

#[test]
fn the_two_best_other_trackers_try_when_the_leader_is_unsure() {
    let mut people = in_camp();
    (people.hunters[5].knack, people.hunters[3].knack) = (10, 5);
    let events = play(&mut people, Order::Hunt(CAMP), &[CALM, 1, 34, 34, 34, 1, 1]);
    let readers = events.iter().filter_map(|event| match event {
        Event::ReadSign { who, herd: None, chance: 33, .. } => Some(who),
        _ => None,
    });
    assert!(readers.eq([0, 5, 3].map(|place| &people.hunters[place].name)));
    assert_eq!(trail(&people).known(), None);

    let mut people = in_camp();
    play(&mut people, Order::Hunt(CAMP), &[CALM, 1, 34, 33, 1, 1]);
    assert!(trail(&people).is_known);
}

#[test]
fn the_time_to_locate_follows_its_table() {
    use Wait::{NextTurn, Now, Tomorrow};
    let printed =
        [Now, Now, Now, Now, Now, NextTurn, NextTurn, NextTurn, Tomorrow, Tomorrow, Tomorrow];
    for (total, wait) in (2..=12).zip(printed) {
        let mut people = in_camp();
        play(&mut people, Order::Hunt(CAMP), &[CALM, 1, 1, total / 2, total - total / 2]);
        assert_eq!(trail(&people).wait, wait, "{total}");
    }
}

#[test]
fn no_search_is_made_while_a_track_is_followed() {
    let mut people = on_the_trail(Wait::NextTurn);
    close_in(&mut people, [1; 8], &[1, 6]);
    assert_eq!(people.time, Time(1));

    let mut people = on_the_trail(Wait::Tomorrow);
    play(&mut people, Order::CloseIn, &[CALM, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6]);
    assert_eq!((people.time, encounter(&people).near.len()), (Time(3), 8));
}

#[test]
fn the_leader_may_let_it_go() {
    let mut people = on_the_trail(Wait::Tomorrow);
    play(&mut people, Order::LetGo, &[]);
    assert_eq!((people.phase, people.time), (Phase::Free, Time(1)));
}

#[test]
fn only_a_failed_double_spooks_the_prey() {
    for thrown in 1..=100 {
        let mut people = on_the_trail(Wait::Now);
        let spooks = [33, 44, 55, 66, 77, 88, 99, 100].contains(&thrown);
        close_in(&mut people, [1, 1, 1, 1, 1, 1, 1, thrown], if spooks { &[] } else { &[1, 6] });
        if spooks {
            assert_eq!((people.phase, people.time), (Phase::Free, Time(1)));
        } else {
            assert_eq!(encounter(&people).late.len(), usize::from(thrown > 30), "{thrown}");
        }
    }
}

#[test]
fn padded_feet_never_spook_and_dappled_skin_gets_closer() {
    let mut people = on_the_trail(Wait::Now);
    people.hunters[0].mutation = mutation("padded feet");
    people.hunters[1].mutation = mutation("dappled skin");
    close_in(&mut people, [44, 55, 1, 1, 1, 1, 1, 1], &[1, 6]);
    assert_eq!(encounter(&people).late, [people.hunters[0].name.clone()]);
}

#[test]
fn each_country_gives_its_printed_yards() {
    let printed: [(&[Land], usize, u16, u16); 5] = [
        (&[Land::Mountains], 3, 30, 180),
        (&[Land::LushHills, Land::ScrubHills, Land::BarrenHills], 1, 70, 120),
        (&[Land::LowlandForest, Land::ForestedHills], 2, 20, 120),
        (&[Land::ForestedSwamp, Land::Marsh], 2, 20, 80),
        (&[Land::UplandPasture, Land::LowlandPasture, Land::Wasteland], 2, 140, 240),
    ];
    for (lands, dice, least, most) in printed {
        for (&land, (face, yards)) in
            lands.iter().flat_map(|it| [it; 2]).zip([(1, least), (6, most)].into_iter().cycle())
        {
            let mut people = on_the_trail(Wait::Now);
            people.region.lands.fill(land);
            close_in(&mut people, [1; 8], &[vec![face; dice], vec![6]].concat());
            assert_eq!(10 * encounter(&people).cells, yards, "{land:?}");
        }
    }
}

#[test]
fn the_surprise_die_is_the_number_of_free_rounds() {
    for (last, rounds) in [(1, [1, 2, 3, 0, 0, 0]), (31, [1, 2, 0, 0, 0, 0])] {
        for (face, rounds) in (1..=6).zip(rounds) {
            let mut people = on_the_trail(Wait::Now);
            close_in(&mut people, [1, 1, 1, 1, 1, 1, 1, last], &[1, face]);
            assert_eq!(encounter(&people).free_rounds, rounds);
        }
    }
}

#[test]
fn with_nobody_in_place_there_is_no_surprise() {
    let mut people = on_the_trail(Wait::Now);
    close_in(&mut people, [90; 8], &[1]);
    assert_eq!((encounter(&people).late.len(), encounter(&people).free_rounds), (8, 0));
}

#[test]
fn a_monster_is_spotted_on_10_percent_and_tracking() {
    let mut people = in_camp();
    (people.hunters[4].knack, people.hunters[2].knack) = (15, 5);
    let events = play(&mut people, Order::Hunt(CAMP), &[2, 3, 26, 16, 10]);
    let chances = events.iter().filter_map(|event| match event {
        Event::Looked { chance, .. } => Some(*chance),
        _ => None,
    });
    assert!(chances.eq([25, 15, 10]));
    assert!(trail(&people).is_monster);
}

#[test]
fn only_the_first_throw_can_spot_a_monster_that_would_surprise() {
    let mut people = in_camp();
    people.searching = 5;
    play(&mut people, Order::Hunt(CAMP), &[1, 2, 11]);
    let Encounter { is_prey, near, late, .. } = encounter(&people);
    assert_eq!((is_prey, near.len(), late.len()), (&false, 5, 3));
}

#[test]
fn a_party_that_spots_a_monster_may_break_off_or_turn_the_tables() {
    let mut people = in_camp();
    play(&mut people, Order::Hunt(CAMP), &[1, 2, 10]);
    let mut bold = people.clone();
    assert_eq!(play(&mut people, Order::LetGo, &[]), [Event::BrokeOff]);
    assert_eq!(people.time, Time(1));
    close_in(&mut bold, [1; 8], &[1, 2]);
    assert!(encounter(&bold).is_prey);
}

#[test]
fn a_bad_party_or_a_march_off_the_map_is_refused_with_the_reason() {
    let mut people = at_the_caves();
    let why = |people: &People, order| people.check(&order).unwrap_err().to_string();
    assert_eq!(why(&people, Order::Muster(2)), "A party needs at least 3 fit hunters, not 2.");
    assert_eq!(why(&people, Order::Search(0)), "A party needs at least 3 fit hunters, not 0.");
    assert_eq!(why(&people, Order::Muster(25)), "A party has at most 24 hunters, not 25.");
    assert_eq!(
        why(&people, Order::March(Cell::new(18, 0))),
        "18,0 is off the map, which runs from 0,0 to 17,12."
    );
    play(&mut people, Order::Muster(24), &[]);
    let spare = people.hunters.iter().find(|it| !it.in_party).unwrap().name.clone();
    assert_eq!(people.check(&Order::Take(spare)), Err(Refusal::TooMany(25)));
    let leader = people.led_by.clone().unwrap();
    play(&mut people, Order::Leave(leader), &[]);
    assert_eq!(why(&people, Order::March(CAMP)), "The party has no leader. Choose one first.");
    assert_eq!(people.check(&Order::Hunt(CAVES.offset(1, 0))), Err(Refusal::NoLeader));
    assert_eq!(people.time, Time(0));
}
