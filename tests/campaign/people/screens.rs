//! Every screen of a season, at both sizes.

use monster_hunt::campaign::Stage;
use monster_hunt::campaign::people::tables::TRIBE;
use monster_hunt::campaign::people::{Cache, Work};
use monster_hunt::session::{CampaignGame, Terms};
use monster_hunt::tui::{CampaignScreen, Driver};

use super::*;
use crate::{on_screen, snapshot};

/// In camp on the second morning, with a change made.
fn screen_of(change: impl FnOnce(&mut People)) -> Driver {
    let mut people = People::new(3, Difficulty::Normal);
    play(&mut people, Order::Begin, &[CALM]);
    play(&mut people, Order::March(Cell::new(9, 6)), &[CALM]);
    change(&mut people);
    on_screen(people, 3)
}

#[test]
fn at_the_start() {
    let driver = &mut on_screen(People::new(3, Difficulty::Normal), 3);
    snapshot!("opening", driver);
    snapshot!("caves", driver.keys("enter"));
    snapshot!("grounds", driver.keys("enter"));
    snapshot!("party", driver.keys("esc down enter"));
    snapshot!("hunters", driver.keys("esc down enter"));
    snapshot!("searchers", driver.keys("esc down down enter"));
}

#[test]
fn in_the_field() {
    snapshot!("camp", &mut screen_of(|_| {}));
    let kill = |people: &mut People| {
        let meat = Larder::of_fresh(600);
        people.caches.push(Cache { at: people.at, meat, is_covered: false });
    };
    snapshot!("kill", &mut screen_of(kill));
    snapshot!("trail", &mut screen_of(|people| people.phase = on_the_trail(Wait::NextTurn).phase),);
    let stalk = |people: &mut People| {
        people.phase = on_the_trail(Wait::Now).phase;
        people.region.lands.fill(Land::LushHills);
        play(people, Order::CloseIn, &[1, 1, 1, 1, 90, 90, 90, 3, 2]);
    };
    snapshot!("stalk", &mut screen_of(stalk));
}

#[test]
fn at_the_end() {
    let driver = &mut screen_of(|people| {
        while people.stage() == Stage::Decision {
            people.apply(&Order::Rest, &mut Umpire::new(&mut Seeded::new(1)));
        }
    });
    snapshot!("famine", driver);
    snapshot!("store", driver.click_on("Store  "));
}

#[test]
fn two_clicks_on_the_map_march_there() {
    let driver = &mut screen_of(|_| {});
    let caves = driver.resize(120, 40).find("Cave").unwrap();
    assert!(driver.click(caves.x, caves.y).shows("will reach the store"));
    assert!(driver.click(caves.x, caves.y).shows("The party is home"), "{}", driver.text());
}

#[test]
fn unknown_tracks_give_nothing_away() {
    let mut people = on_the_trail(Wait::Now);
    people.phase =
        Phase::Trail(Trail { herd: herd("mammoth", 2), is_known: false, ..trail(&people) });
    let page = people.page();
    let about = page.choices.iter().flat_map(|choice| &choice.about);
    let words: String = page.prose.iter().chain(about).map(ToString::to_string).collect();
    assert!(words.contains("Nobody can say"));
    assert!(!(words + &people.state().to_string()).contains("mammoth"));
}

#[test]
fn a_list_opens_at_what_is_chosen_now() {
    let driver = &mut on_screen(People::new(3, Difficulty::Normal), 3);
    assert!(driver.keys("enter down enter").shows("► 14 (now)"));
    assert!(driver.keys("down enter").shows("15, carry"));
}

#[test]
fn the_journal_has_the_weather_die() {
    let mut people = People::new(3, Difficulty::Normal);
    let dawn = play(&mut people, Order::Begin, &[1]).remove(0);
    assert_eq!(crate::told(&people, &[dawn]), "Day 1. Weather: [1] Rain.\n");
}

#[test]
fn the_news_has_all_that_a_fight_and_a_night_cost() {
    let people = in_camp();
    let events = [
        Event::Died { who: "Ash".into() },
        Event::LaidUp { who: vec![people.hunters[1].name.clone()] },
        Event::Killed { herd: herd("deer", 5), rolls: Vec::new(), meals: 200, experience: 0 },
        Event::LeftBehind { meals: 100 },
        Event::Starved { hunter: None },
        Event::Starved { hunter: Some("Yew".into()) },
        Event::Starved { hunter: None },
    ];
    let expected = format!(
        "You kill 5 deer: 200 meals. The party cannot carry 100 meals. Laid up: {} the \
         Veteran. Yew and 2 others die of hunger.",
        people.hunters[1].name
    );
    assert_eq!(people.news(&events.map(Into::into)).to_string(), expected);
}

#[test]
fn the_camp_warns_when_the_store_will_not_outlast_the_march_home() {
    // 64 mouths, less 8 away and 18 who gather, is 38 a night. From midday, home is one night off.
    let warns = |store| {
        let mut people = in_camp();
        (people.time, people.store) = (people.time.after(1), Larder::of_smoked(store));
        people.page().prose.iter().any(|line| line.to_string().contains("store will be gone"))
    };
    assert_eq!([75, 76].map(warns), [true, false]);
}

#[test]
fn the_smallest_map_names_every_ground_on_offer() {
    for seed in 0..30 {
        let people = People::new(seed, Difficulty::Normal);
        let grounds = people.region.grounds.clone();
        let text = on_screen(people, seed).resize(80, 24).keys("enter enter").text();
        let rows = text.lines().skip(2).take(13);
        let map: String = rows.flat_map(|row| row.chars().take(38)).collect();
        for word in grounds.iter().flat_map(|ground| ground.name.split(' ')) {
            assert!(map.contains(word), "{word} on\n{text}");
        }
    }
}

#[test]
fn a_death_is_read_under_the_wall_before_the_next_decision() {
    let mut people = at_the_caves();
    // With none of the old and young left, the next to starve is a hunter.
    (people.store, people.kin, people.making) = (Larder::default(), 0, Some((Work::Racks, 1)));
    people.hunger = TRIBE.hunger.meals_a_death - 1;
    let mut game = CampaignGame::of(people.into(), Terms::default());
    game.play(Order::Rest).unwrap();
    let mut driver = crate::drive(CampaignScreen::new(game));
    assert!(driver.shows("has starved") && driver.shows("white the dead"), "{}", driver.text());
    assert!(!driver.shows("Store  ") && driver.keys("enter").shows("Journal"));
}

#[test]
fn the_wall_shows_what_was_killed() {
    let wall = |kills: bool| {
        let mut people = on_the_trail(Wait::Now);
        (people.made, people.calendar.0[0].1) = ([2, 0, 0], 1);
        people.calendar.0.truncate(1);
        // The wind holds, and then all five deer fall, or none.
        let faces = [6].into_iter().chain([if kills { 1 } else { 6 }; 5]).map(Face);
        let mut game = CampaignGame::of(people.into(), Terms::default()).dice(faces);
        game.play(Order::Drive).and_then(|()| game.play(Order::Rest)).unwrap();
        let driver = crate::drive(CampaignScreen::new(game));
        let key = driver.find("Red hands are the living").unwrap();
        driver.buffer().content[2 * 120..120 * usize::from(key.y)].to_vec()
    };
    assert_ne!(wall(true), wall(false));
}

#[test]
fn a_large_window_has_a_larger_map_that_takes_clicks_beside_its_key_and_the_store() {
    let driver = &mut screen_of(|_| {});
    let caves = driver.resize(200, 56).find("Cave").unwrap();
    assert!(driver.shows("Known for one prey") && driver.shows("It falls by"), "{}", driver.text());
    // The Caves are at 3,7 and the party at 9,6, and a cell is 6 columns by 3 rows.
    let party = driver.find("@14").unwrap();
    assert_eq!((party.x - caves.x, caves.y - party.y), (6 * 6, 3));
    assert!(driver.click(caves.x, caves.y).shows("The march takes"));
}
