//! The grounds, their herds, and the rival pack.

use std::collections::BTreeSet;

use monster_hunt::campaign::meals::Larder;
use monster_hunt::campaign::pack::{Beast, Country, Grade, Ground, Place, Rival, Rivals};

use super::fights::fought;
use super::*;

/// The pack is at the top left with the deer, and four Greys at the bottom right.
/// ```text
/// Birches Firs Lake
/// Reeds   Burn Moor
/// ```
pub fn in_the_valley() -> Winter {
    use Place::*;
    let mut grounds =
        [Birches, Firs, Lake, Reeds, Burn, Moor].map(|place| Ground { place, herd: None });
    grounds[0].herd = Some(Beast::Deer);
    let rivals = Some(Rivals { at: 5, wolves: 4 });
    Winter::begun().with(|pack| pack.country = Country { grounds: grounds.into(), here: 0, rivals })
}

fn with_greys_at(at: usize) -> Winter {
    in_the_valley().with(|pack| pack.country.rivals = Some(Rivals { at, wolves: 4 }))
}

fn after_a_chase(winter: Winter, won: bool, faces: &[u8]) -> Winter {
    let quarry = Quarry { beast: Beast::Deer, grade: Grade::Healthy, herd: None };
    let winter =
        winter.with(|pack| pack.phase = Phase::TakeDown { quarry, guards: 0, ambush: false });
    winter.conclude(&fought(&winter, won), faces)
}

fn herds(pack: &Pack) -> Vec<usize> {
    (0..6).filter(|&at| pack.country.grounds[at].herd.is_some()).collect()
}

#[test]
fn each_winter_has_six_different_grounds_and_starts_on_a_herd() {
    let deal = |seed| {
        let pack = Pack::new(seed, Difficulty::Normal);
        assert_eq!((herds(&pack).len(), herds(&pack)[0]), (4, pack.country.here));
        BTreeSet::from_iter(pack.country.grounds.iter().map(|ground| ground.place))
    };
    let countries: BTreeSet<_> = (0..10).map(deal).collect();
    assert!(countries.len() > 5);
    assert!(countries.iter().all(|it| it.len() == 6 && !it.contains(&Place::Range)));
}

#[test]
fn a_move_takes_an_hour_a_step_and_one_more_unless_the_leader_is_swift() {
    let left = |winter: &Winter| [1, 4, 5].map(|to| winter.play(Order::Move(to), &[]).pack.hours);
    let winter = in_the_valley();
    assert_eq!(left(&winter), [6, 5, 4]);
    assert_eq!(left(&winter.clone().with(|pack| pack.leader = Some(0))), [7, 6, 5]);
    assert_eq!(winter.refuses(Order::Move(0)), Refusal::ThereAlready);
    assert_eq!(winter.refuses(Order::Move(6)), Refusal::NotNow);
    let late = winter.with(|pack| pack.hours = 2);
    assert_eq!(late.refuses(Order::Move(2)), Refusal::TooLate { needs: 3, left: 2 });
}

#[test]
fn tracking_finds_the_grounds_own_herd_and_takes_four_hours_without_one() {
    let found = in_the_valley().play(Order::Track, &[2, 16, 2]).pack;
    assert!(found.hours == 7 && matches!(found.phase, Phase::Trail { beast: Beast::Deer, .. }));
    assert_eq!(in_the_valley().play(Order::Move(1), &[]).play(Order::Track, &[2; 3]).pack.hours, 2);
}

#[test]
fn a_herd_that_loses_one_is_gone_and_one_that_escapes_is_next_door() {
    assert_eq!(herds(&after_a_chase(in_the_valley(), true, &[6]).pack), [0_usize; 0]);
    let escaped = herds(&after_a_chase(in_the_valley(), false, &[1; 4]).pack);
    assert!(escaped == [1] || escaped == [3]);
}

#[test]
fn the_greys_come_to_any_kill_on_their_ground_and_on_five_or_six_from_next_door() {
    let comes = |at, face| {
        let phase = after_a_chase(with_greys_at(at), true, &[face]).pack.phase;
        matches!(phase, Phase::Challenged { rival: Rival::Wolves, .. })
    };
    assert_eq!([comes(0, 1), comes(1, 4), comes(1, 5), comes(2, 6)], [true, false, true, false]);
}

#[test]
fn the_greys_grow_on_what_is_given_up_and_leave_once_they_are_beaten_twice() {
    let challenge = |pack: &mut Pack| {
        pack.phase = Phase::Challenged { rival: Rival::Wolves, meals: 40 };
        pack.wolves.iter_mut().for_each(|wolf| wolf.hp = 30);
    };
    let fed = with_greys_at(0).with(challenge).play(Order::GiveWay, &[]);
    assert_eq!(fed.pack.country.rivals, Some(Rivals { at: 0, wolves: 5 }));
    let beat = |winter: Winter| {
        let winter = winter.with(challenge).play(Order::Stand, &[]);
        winter.conclude(&fought(&winter, true), &[])
    };
    let once = beat(with_greys_at(0));
    assert_eq!(once.pack.country.rivals, Some(Rivals { at: 5, wolves: 2 }));
    assert!(beat(once).told().contains("The last of the Greys leave"));
}

#[test]
fn by_night_the_greys_make_for_a_herd_or_eat_it_and_one_more_herd_comes() {
    let walked = with_greys_at(2).play(Order::Sleep, &[]).pack;
    assert_eq!((walked.country.rivals.unwrap().at, herds(&walked).len()), (1, 2));
    let fed = with_greys_at(0).play(Order::Sleep, &[]);
    assert!(fed.events.contains(&Event::RivalsFed { place: Place::Birches, beast: Beast::Deer }));
}

#[test]
fn the_firs_add_two_to_a_nights_healing() {
    let hurt = in_the_valley().with(|pack| {
        (pack.wolves[0].hp, pack.country.here) = (10, 1);
        pack.larder = monster_hunt::campaign::meals::Larder::of_fresh(12);
    });
    assert_eq!(hurt.play(Order::Sleep, &[]).hp()[0], 10 + 4 + 2);
}

#[test]
fn a_ground_is_named_in_line_mode_in_whole_or_by_its_last_word() {
    let read = |name| in_the_valley().pack.read_command("move", name).unwrap();
    assert_eq!([read("LONG lake"), read("lake")], [(); 2].map(|()| Ok(Order::Move(2).into())));
    assert!(read("sea").unwrap_err().starts_with("Name a ground: Birchwood, Black Firs"));
}

#[test]
fn a_walk_to_another_ground_halves_a_days_rest_for_all_on_their_feet() {
    let hurt = in_the_valley().with(|pack| {
        pack.larder = Larder::of_fresh(24);
        pack.wolves.iter_mut().zip([10, 10, -10]).for_each(|(wolf, hp)| wolf.hp = hp);
    });
    assert_eq!(hurt.play(Order::Sleep, &[]).hp(), [14, 14, -6]);
    // Being left to rest does not spare Ash the walk. The Reeds give no shelter.
    let walked = hurt.play(Order::Rest(0), &[]).play(Order::Move(3), &[]).play(Order::Sleep, &[]);
    assert_eq!(walked.hp(), [12, 12, -6]);
    assert_eq!(walked.play(Order::Sleep, &[]).hp(), [16, 16, -2]);
}
