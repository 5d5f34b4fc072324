//! The daily hunt: its day, its score, and the best that is kept.

use monster_hunt::content;
use monster_hunt::engine::model::Order;
use monster_hunt::session::{Day, Seat, Setup};
use monster_hunt::store::{Autosaver, BestResults};

use crate::files::home;
use crate::program::last_answer;

const DAY: &str = "2027-03-14";

/// The army wins by ending two of its six turns, while the beasts sleep.
const VIGIL: &str = r#"Scenario(name: "Vigil", turns: 6, fog: false,
    map: [".............................."],
    medals: [(title: "Quiet", feats: [NoShot]), (title: "Trophy", feats: [Kill()])],
    zones: [(name: "home", from: (0, 0), to: (4, 0))],
    sides: [
        (name: "Army", objectives: [Hold(zone: "home", turns: 2)],
            squads: [(name: "Able", at: (1, 0), units: [(kind: "leader"), (kind: "infantry")])]),
        (name: "Monsters", wakes: 6, creatures: [(kind: "hare", at: (27, 0))]),
    ])"#;

fn played(seed: u64, order: Order) -> Seat {
    let day: Day = DAY.parse().unwrap();
    let mut game = Seat::new(Setup::new(day.source(), content::parse("", VIGIL, 1).unwrap(), seed));
    game.play_on();
    while game.submit(order).is_ok() {
        game.play_on();
    }
    game
}

#[test]
fn a_win_scores_for_the_living_the_time_and_the_medals() {
    let score = played(20_270_314, Order::End).score().unwrap();
    assert_eq!(score.parts, [("victory", 500), ("survivors", 200), ("time", 100), ("medals", 100)]);
    assert_eq!(
        score.share,
        "Monster Hunt 2027-03-14: 900 points. Won in 2 turns, 0 fell, 1 medal."
    );
    assert_eq!(played(20_270_314, Order::Concede).score().unwrap().total(), 0);
    assert_eq!(played(7, Order::End).score(), None, "those are not the day's dice");
}

#[test]
fn the_best_score_of_the_day_is_kept() {
    let (_home, folders) = home();
    let after = |order| {
        let game = played(20_270_314, order);
        let mut autosaver = Autosaver::new(&folders);
        autosaver.offer(&game);
        autosaver.flush().unwrap();
        let results = BestResults::load(&folders);
        (results.of("daily-2027-03-14").unwrap().score, results.rank_of(&game).unwrap())
    };
    assert_eq!(after(Order::Concede).0, Some(0));
    assert_eq!(after(Order::End), (Some(900), "That is your best for the day.".into()));
    assert_eq!(after(Order::Concede), (Some(900), "Your best for the day is 900.".into()));
}

#[test]
fn a_day_gives_one_hunt_and_a_line_to_share() {
    let answer = |orders| last_answer(home().0.path(), &format!("daily --date {DAY}"), orders);
    assert_eq!(answer("end\nend\nstate\n"), answer("end\nend\nstate\n"));
    let over = answer("concede\n");
    assert_eq!((&over["date"], &over["score"]), (&DAY.into(), &0.into()));
    assert!(over["share"].as_str().unwrap().starts_with("Monster Hunt 2027-03-14: 0 points. Lost"));
}

#[test]
fn only_a_day_of_the_calendar_is_a_day() {
    for text in ["2027-02-29", "14/03/2027", "27-03-14", "2027-03-14T10:00", "today", ""] {
        assert!(text.parse::<Day>().is_err(), "{text}");
    }
    assert_eq!("2028-02-29".parse::<Day>().unwrap().in_full(), "Tuesday 29 February 2028");
}
