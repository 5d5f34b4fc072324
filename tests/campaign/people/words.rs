//! What the People are told before a choice, and at the end.

use monster_hunt::campaign::PLAYER;
use monster_hunt::campaign::people::tables::TRIBE;
use monster_hunt::campaign::people::{Ending, Fate, Nature};
use monster_hunt::campaign::story::Setting;
use monster_hunt::engine::model::{self, Outcome};

use super::*;
use crate::{offer, prose, told};

#[test]
fn the_list_of_grounds_claims_only_the_order_that_it_has() {
    for seed in 0..4 {
        let mut people = People::new(seed, Difficulty::Normal);
        people.phase = Phase::Free;
        assert!(offer(&people, "Set out").1.starts_with("Likeliest first."));
        let page = people.page();
        let chances = page.choices[0].opens().unwrap().iter().filter_map(|choice| {
            let note = choice.note.to_string();
            note.rsplit("find").next()?.trim_matches([' ', '%']).parse::<u8>().ok()
        });
        let chances: Vec<_> = chances.collect();
        assert!(chances.len() == 12 && chances.is_sorted_by(|one, next| one >= next));
    }
}

#[test]
fn a_night_that_would_end_the_tribe_is_warned_of() {
    let mut people = at_the_caves();
    // All 64 are home and 26 gather, so an empty store is 38 meals short.
    (people.store, people.hunger) = (Larder::default(), TRIBE.hunger.meals_a_death - 1);
    let dead = (38 + people.hunger) / TRIBE.hunger.meals_a_death;
    assert_eq!(prose(&people), format!("Tonight {dead} will starve.\n"));
    people.starved = TRIBE.hunger.deaths - 1;
    assert_eq!(prose(&people), "Tonight 1 will starve, and the tribe will break up.\n");
    play(&mut people, Order::Rest, &[]);
    assert_eq!(people.ending(), Some(Ending::Famine));
}

#[test]
fn the_store_is_not_said_to_last_longer_than_it_keeps() {
    let mut people = at_the_caves();
    people.store = Larder::of_fresh(38 * 30);
    // It is eaten fresh for five nights, and after that there is only what was smoked on them.
    assert_eq!(people.days_in_store(), 5 + 5 * TRIBE.smoking.caves / 38);
}

#[test]
fn counts_of_none_and_one_read_as_english() {
    let mut people = in_camp();
    let deer = herd("deer", 1);
    let events = [
        Event::Routed { herd: deer, dropped: 0 },
        Event::CameHome { meals: 0, won: 0, leader: 0, others: 0 },
        Event::Killed { herd: deer, rolls: Vec::new(), meals: 1, experience: 0 },
    ];
    let expected = "You flee a deer.\nThe party is home with no meals.\nYou kill a deer: 1 meal.\n";
    assert_eq!(told(&people, &events), expected);
    (people.phase, people.starved) = (Phase::Over(Ending::Spring), 1);
    people.store = Larder::default();
    assert!(prose(&people).ends_with("remember the name.\nNo party ever set out.\n"));
    (people.record.trips, people.record.found) = (1, 1);
    let tally = "In 1 trip, the hunters found prey once. They brought home no meals.\n";
    assert!(prose(&people).ends_with(tally));
}

#[test]
fn prey_that_gets_away_is_no_draw() {
    let fight = facing(herd("deer", 5), 8, 10).fight().unwrap();
    let outcome = Outcome { winner: None, ending: model::Ending::Trophies };
    let verdict = monster_hunt::narrate::verdict(&fight.scenario, PLAYER.into(), outcome);
    assert_eq!(verdict.line().to_string(), "No kill. The prey has got away.");
}

fn moments(people: &People, events: &[Event]) -> Vec<String> {
    let events: Vec<_> = events.iter().cloned().map(Into::into).collect();
    people.moments(&events).into_iter().map(|page| page.title).collect()
}

#[test]
fn a_death_and_a_great_kill_each_have_a_page_and_are_left_out_of_the_news() {
    let people = in_camp();
    let kill = |beast, meals| Event::Killed {
        herd: herd(beast, 1),
        rolls: Vec::new(),
        meals,
        experience: 0,
    };
    let events = [Event::Died { who: people.hunters[1].name.clone() }, kill("mammoth", 2400)];
    let death = format!("{} the Veteran is dead", people.hunters[1].name);
    assert_eq!(moments(&people, &events), [&death, "A great kill: a mammoth"]);
    assert!(people.news(&events.map(Into::into)).is_empty());
    assert!(moments(&people, &[kill("deer", 40)]).is_empty());
}

#[test]
fn one_who_has_left_is_not_counted_among_the_dead() {
    let mut people = in_camp();
    let [gone, dead] =
        [Nature::Rival, Nature::Child].map(|it| people.living(it).unwrap().name.clone());
    with_dice(&[], |umpire| people.apply_fate(&gone, &Fate::Leaves, umpire));
    with_dice(&[], |umpire| people.apply_fate(&dead, &Fate::Lost, umpire));
    people.phase = Phase::Over(Ending::Spring);
    assert!(prose(&people).contains(&format!("Dead: {dead}. ")), "{}", prose(&people));
    assert_eq!(people.people(false), [dead]);
}

#[test]
fn the_stores_days_follow_from_its_stated_fall() {
    // All 64 are home. 26 gather until day 10, and then nobody does and the cold costs 60, so
    // 1000 meals are 10 nights of 38 and 5 of 124.
    let sheets = at_the_caves().sheets(80);
    let said = sheets.iter().find(|it| it.title == "Store").unwrap().lines[0].to_string();
    assert!(said.contains("It falls by 38 a night and 124 from day 11."), "{said}");
    assert!(said.ends_with("So it lasts 15 days."), "{said}");
}

#[test]
fn a_morning_with_no_news_has_a_word_about_somebody_that_is_not_said_twice() {
    let mut people = at_the_caves();
    people.store = Larder::of_smoked(4000);
    let mut said = Vec::new();
    for _ in 0..8 {
        let events = play(&mut people, Order::Rest, &[CALM]);
        let dawn = events.into_iter().filter(|it| matches!(it, Event::Dawn { .. }));
        let news = people.news(&Vec::from_iter(dawn.map(Into::into))).to_string();
        assert!(people.folk.iter().any(|it| it.is_named_in(&news)) && !said.contains(&news));
        said.push(news);
    }
}

#[test]
fn a_stalk_that_is_called_off_is_no_defeat() {
    let fight = facing(herd("deer", 5), 8, 10).fight().unwrap();
    let outcome =
        Outcome { winner: Some(model::SideId(1)), ending: model::Ending::Conceded(PLAYER) };
    let verdict = monster_hunt::narrate::verdict(&fight.scenario, PLAYER.into(), outcome);
    assert_eq!(verdict.headline.text, "Called off");
}

#[test]
fn the_log_gives_what_each_stalker_had_to_throw() {
    let mut people = on_the_trail(Wait::Now);
    (people.searching, people.hunters[0].mutation) = (3, mutation("dappled skin"));
    let events = play(&mut people, Order::CloseIn, &[60, 31, 30, 3, 6]);
    let said = told(&people, &events[..1]);
    for throw in ["[60] against 60%,", "[31] against 30% late,", "[30] against 30%."] {
        assert!(said.contains(throw), "{said}");
    }
}

#[test]
fn the_meals_promised_for_a_stalk_are_those_of_its_wins_and_only_for_known_prey() {
    let note = |is_known| {
        let mut people = on_the_trail(Wait::Now);
        let elk = herd("megaloceros", 1);
        people.phase = Phase::Trail(Trail { herd: elk, chance: 60, is_known, ..trail(&people) });
        people.folk.clear();
        let mut page = people.page();
        monster_hunt::lab::add_risks(&people.into(), &mut page);
        page.choices[0].note.to_string()
    };
    let known = note(true);
    let numbers = known.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let [meals, wins] = numbers.collect::<Vec<i32>>()[..] else { panic!("{known}") };
    // An elk is 240 meals. One that got away may yet be tracked down.
    assert!((wins - 10..=wins + 35).contains(&(100 * meals / 240)), "{known}");
    assert!(note(false).starts_with("spook") && !note(false).contains("win"));
}
