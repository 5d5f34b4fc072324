//! Whole seasons, and seasons in saves and line mode.

use monster_hunt::campaign::people::commander::Style;
use monster_hunt::campaign::people::{Haul, Stay, Time};
use monster_hunt::campaign::story::Stories;
use monster_hunt::campaign::{self, AnyCampaign};
use monster_hunt::session::{CampaignGame, Terms};
use serde_json::Value;

use super::*;
use crate::line_mode;

/// The meals that a way of hunting brings home in the first ten days.
fn takings(custom: Style, seed: u64) -> u32 {
    let terms = Terms { seed, ..Terms::default() };
    let mut game = CampaignGame::new(&campaign::open("the-people").unwrap(), terms);
    loop {
        let AnyCampaign::People(people) = game.campaign() else { unreachable!() };
        match custom.advice(people) {
            _ if people.time.day() > 10 || people.ending().is_some() => {
                return people.record.brought_home;
            }
            _ if people.is_telling() => game.play(game.campaign().advice().unwrap()).unwrap(),
            Some(order) => game.play(order).unwrap(),
            None => game.delegate().unwrap(),
        }
    }
}

#[test]
fn no_one_party_or_ground_is_always_best() {
    let usual = Style::default();
    let parties =
        [(10, 5), (16, 8), (24, 24)].map(|(party, searchers)| Style { party, searchers, ..usual });
    let grounds = [1, 5, 9].map(|ground| Style { ground: Some(ground), ..usual });
    for customs in [parties, grounds] {
        let best = |seed| customs.into_iter().max_by_key(|&custom| takings(custom, seed));
        let first = best(0);
        assert!((1..8).any(|seed| best(seed) != first), "{first:?} is always best");
    }
}

#[test]
fn a_tampered_season_is_refused() {
    let tamperings: [fn(&mut People); 15] = [
        |people| people.calendar.0.clear(),
        |people| people.calendar.0.reverse(),
        |people| people.region.tents = Some(Cell::new(-1, 0)),
        |people| people.made[1] = u32::MAX,
        |people| people.haul = Some(Haul { from: Cell::new(99, 0), ..people.plan_haul(CAMP).0 }),
        |people| {
            people.herds.push(Stay { ground: 12, ..People::new(1, Difficulty::Easy).herds[0] })
        },
        |people| people.at = Cell::new(99, 0),
        |people| people.region.lands.truncate(5),
        |people| people.region.grounds.clear(),
        |people| people.time = Time(u16::MAX),
        |people| people.rained = Some(9),
        |people| people.hunters[1].name = "\u{1b}[2J".into(),
        |people| people.hunters[1].knack = i16::MAX,
        |people| people.store = Larder::of_smoked(u32::MAX),
        |people| *people = facing(herd("deer", 200), 8, 10),
    ];
    assert_eq!(AnyCampaign::from(in_camp()).validate_save(), Ok(()));
    for (number, tamper) in tamperings.into_iter().enumerate() {
        let mut people = in_camp();
        tamper(&mut people);
        assert!(AnyCampaign::from(people).validate_save().is_err(), "tampering {number}");
    }
}

#[test]
fn refusals_in_line_mode_cost_no_time() {
    let input = "1\nstate\nparty 2\nparty 25\nmarch 40,3\nmarch -1,0\nmarch\nlead Nobody\nstate\n\
                 party 10\nsearch 4\nmarch 9,6\nstate\n";
    let answers = line_mode("campaign the-people --seed 3", input);
    assert!(answers[3..9].iter().all(|answer| answer["ok"] == false), "{answers:#?}");
    assert_eq!(answers[2], answers[9]);
    let camped = &answers[13];
    assert_eq!((&camped["day"], &camped["at"]), (&2.into(), &serde_json::json!([9, 6])));
    assert_eq!(camped["searchers"].as_array().unwrap().len(), 4);
}

#[test]
fn line_mode_makes_hauls_and_digs() {
    let input = "1\nmake canoes\ncache\ndrive\nhaul 99,0\nsettle\nmake Torches\n";
    let answers = line_mode("campaign the-people --seed 3", input);
    let taken: Vec<_> = answers[2..8].iter().map(|answer| answer["ok"] == true).collect();
    assert_eq!(taken, [false, false, false, false, false, true]);
    let people = in_camp();
    let typed = [("haul", ""), ("haul", "2,3"), ("settle", ""), ("dig", "")];
    let orders = [Order::Haul(CAMP), Order::Haul(Cell::new(2, 3)), Order::Settle(CAMP), Order::Dig];
    assert_eq!(
        typed.map(|(verb, rest)| people.read_command(verb, rest)),
        orders.map(|it| Some(Ok(it.into())))
    );
}

#[test]
fn line_mode_reads_out_no_chart() {
    let said = line_mode("campaign the-people --seed 3", "store\n").remove(1).to_string();
    assert!(said.contains("460 meals in store") && !said.contains('█'), "{said}");
}

#[test]
fn the_saved_season_plays_on() {
    let answers = line_mode("load saves/v1/the-people.ron", "state\nrest\nstate\n");
    let day = |answer: &Value| answer["day"].as_u64().unwrap();
    assert!(day(&answers[1]) > 5 && answers[1]["over"] == false);
    assert_eq!(day(&answers[3]), day(&answers[1]) + 1);
}
