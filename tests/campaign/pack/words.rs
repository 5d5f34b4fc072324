//! What the pack is told before a choice, and at the end.

use std::collections::BTreeSet;
use std::sync::Arc;

use monster_hunt::campaign::meals::Larder;
use monster_hunt::campaign::pack::{Beast, Grade, Place, Pup, Test, Weather};
use monster_hunt::campaign::story::{Setting, Stories};
use monster_hunt::session::{CampaignGame, Terms};

use super::*;
use crate::{at_camp, offer, prose, reloaded, told};

fn at_dusk(hp: [i16; 3], meals: u32) -> Winter {
    Winter::begun().with(|pack| {
        (pack.hours, pack.larder) = (0, Larder::of_fresh(meals));
        pack.wolves.iter_mut().zip(hp).for_each(|(wolf, hp)| wolf.hp = hp);
    })
}

#[test]
fn a_night_that_would_break_up_the_pack_says_so_though_all_are_fed() {
    // A fed wolf that did not run heals 4: from -4 to 0 is still down, and from -3 is up.
    let doomed = at_dusk([30, -4, -9], 12);
    let (note, about) = offer(&doomed.pack, "Sleep");
    assert_eq!(note, "ends in defeat");
    assert!(about.starts_with("Too few will be on their feet at dawn"), "{about}");
    assert_eq!(doomed.play(Order::Sleep, &[]).pack.phase, Phase::Over { spring: false });
    assert_eq!(offer(&at_dusk([30, -3, -9], 12).pack, "Sleep").0, "all fed");
}

#[test]
fn a_hungry_night_names_those_that_it_will_fell() {
    // The first hungry night costs 2.
    let (_, about) = offer(&at_dusk([2, -28, 3], 0).pack, "Sleep");
    assert!(about.starts_with("Ash will be knocked out. Birch will die. Too few"), "{about}");
}

#[test]
fn a_take_down_shows_the_hours_that_it_will_cost() {
    let cost = |hours| offer(&Winter::at_a_herd(10).with(|it| it.hours = hours).pack, "Break").1;
    assert!(cost(7).ends_with("A kill ends the day, and an escape costs 3 hours."));
    assert!(cost(1).ends_with("The take-down costs the rest of the day: 1 hour."));
    let stray = Winter::on_a_trail().play(Order::Follow, &[19]);
    assert!(offer(&stray.pack, "Go in").1.contains("an escape costs 3 hours"));
}

#[test]
fn tracking_shows_the_chance_of_a_mishap_and_what_is_given_up() {
    // 1 - 0.95 x 0.95 x 0.95 is 14%.
    let (_, about) = offer(&Winter::on_a_trail().pack, "Try for better");
    assert!(about.contains("14% a mishap") && about.ends_with("The trail is lost."), "{about}");
    let all_stuck = Winter::begun().play(Order::Track, &[1, 1, 1]);
    assert!(offer(&all_stuck.pack, "Track").1.starts_with("No wolf can throw: 0%"));
}

#[test]
fn meat_is_not_said_to_last_longer_than_it_keeps() {
    // Ten nights' worth at 12 a night, but fresh meat is eaten on five.
    assert!(prose(&at_dusk([30; 3], 120).pack).ends_with("\nThe den has meat for 5 nights.\n"));
}

#[test]
fn no_two_wolves_share_a_sentence_of_the_ending() {
    for (spring, hp) in [(true, 30), (true, -5), (false, -5)] {
        let mut pack = Winter::gathered().play(Order::Size(8), &[]).pack;
        pack.wolves.iter_mut().skip(2).for_each(|wolf| wolf.hp = hp);
        pack.phase = Phase::Over { spring };
        let text =
            pack.wolves.iter().fold(prose(&pack), |text, wolf| text.replace(&wolf.name, "X"));
        let all: Vec<_> = text.split_terminator('.').map(str::trim).collect();
        assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len(), "{text}");
        assert!(!text.contains(" 0 "), "{text}");
    }
}

#[test]
fn a_save_tells_its_own_mishaps_and_keeps_its_own_calendar() {
    let mut pack = Winter::gathered().pack;
    let winter = Arc::make_mut(&mut pack.winter);
    winter.mishaps = vec![("the puddle".into(), "{wolf} finds a puddle.".into())];
    winter.seasons[0].days = 20;
    let mut game = CampaignGame::of(pack.into(), Terms::default()).dice([1, 2, 2].map(Face));
    game.play(Order::Begin).and_then(|()| game.play(Order::Track)).unwrap();
    let game = at_camp(reloaded(game));
    assert!(told(&**game.campaign(), game.journal()).contains("Ash finds a puddle."));
    assert_eq!(game.campaign().state()["days"], 30);
}

#[test]
fn a_save_whose_winter_cannot_be_played_is_refused() {
    let faults: [fn(&mut monster_hunt::campaign::pack::Winter); 4] = [
        |winter| winter.seasons.clear(),
        |winter| winter.seasons[1].beasts.clear(),
        |winter| winter.seasons[2].scavengers.truncate(5),
        |winter| winter.carrion.clear(),
    ];
    for fault in faults {
        let mut pack = Winter::begun().pack;
        fault(Arc::make_mut(&mut pack.winter));
        assert_eq!(pack.validate(), Err("its winter cannot be played".into()));
    }
}

#[test]
fn at_the_throw_for_scavengers_the_hours_and_wounds_of_the_kill_are_shown() {
    let quarry = Quarry { beast: Beast::Deer, grade: Grade::Easy, herd: None };
    let pack = Winter::begun()
        .with(|pack| pack.phase = Phase::TakeDown { quarry, guards: 0, ambush: false })
        .pack;
    let mut game = CampaignGame::of(pack.into(), Terms { real_dice: true, ..Terms::default() });
    game.delegate().unwrap();
    assert_eq!(game.wanted().unwrap().purpose, "for scavengers");
    assert_eq!(
        (&game.campaign().state()["hours"], &game.shown().state()["hours"]),
        (&8.into(), &0.into())
    );
    assert!(crate::drive(monster_hunt::tui::CampaignScreen::new(game)).shows("Light 0h"));
}

#[test]
fn each_wolfs_story_has_its_own_words_for_a_mishap_and_a_knock_out() {
    let mut pack = Winter::gathered().play(Order::Size(8), &[]).pack;
    for wolf in &mut pack.wolves {
        (wolf.deeds.mishaps, wolf.deeds.knock_outs) = (vec![0], 1);
    }
    pack.phase = Phase::Over { spring: true };
    let text = prose(&pack);
    let with = |word: &str| BTreeSet::from_iter(text.split('.').filter(|it| it.contains(word)));
    assert_eq!(with(&pack.winter.mishaps[0].0).len(), 8, "{text}");
    assert!(text.lines().skip(2).all(|story| story.contains("once")), "{text}");
}

#[test]
fn a_days_remark_is_made_in_the_morning_or_at_dusk_but_not_at_both() {
    for meals in [12, 120] {
        let morning = at_dusk([30; 3], meals).play(Order::Sleep, &[]);
        let dusk = morning.clone().with(|pack| pack.hours = 0);
        let has_a_name =
            |it: &&Winter| it.pack.wolves.iter().any(|wolf| prose(&it.pack).contains(&wolf.name));
        assert_eq!([&morning, &dusk].iter().filter(|it| has_a_name(it)).count(), 1);
    }
}

#[test]
fn a_last_day_that_is_provided_for_has_no_story() {
    let has_a_story = |meals| {
        let pack = at_dusk([30; 3], meals).with(|pack| pack.day = 15).pack;
        let dawn = Event::Dawn { day: pack.day, weather: pack.weather };
        (pack.has_time_for_a_story(&[dawn.into()]), prose(&pack).contains("until spring"))
    };
    assert_eq!([0, 100].map(has_a_story), [(true, false), (false, true)]);
}

#[test]
fn a_story_on_the_last_day_promises_no_sequel() {
    let promises = |day| {
        let mut pack = Winter::begun().pack;
        pack.day = day;
        // Some stories have no sequel, so all that fit are looked through.
        let mut text = String::new();
        for _ in 0..12 {
            let mut dice = monster_hunt::engine::dice::Seeded::new(1);
            let mut umpire = Umpire::new(&mut dice);
            umpire.events.push(Event::Dawn { day, weather: pack.weather }.into());
            pack.follow_step(&mut umpire);
            let choices = pack.story_page().into_iter().flat_map(|page| page.choices);
            text.extend(choices.map(|choice| choice.about[0].to_string()));
        }
        text.contains("not be the end of it") || text.contains("of it yet")
    };
    assert_eq!([2, 15].map(promises), [true, false]);
}

#[test]
fn a_take_down_says_how_many_down_would_end_the_winter() {
    // Two of the three must be on their feet at dawn.
    let quarry = Quarry { beast: Beast::Deer, grade: Grade::Easy, herd: None };
    for (hp, margin) in [(30, "With 2 down at dawn"), (-9, "With 1 more down at dawn")] {
        let mut pack = at_dusk([30, 30, hp], 0).pack;
        pack.phase = Phase::TakeDown { quarry, guards: 0, ambush: false };
        let briefing = &pack.fight().unwrap().scenario.briefing;
        assert!(prose(&pack).contains(margin) && briefing.contains(margin), "{briefing}");
        assert!(briefing.contains("trampled for 4d6") && briefing.contains("concede"));
    }
}

#[test]
fn a_crust_promises_only_what_it_adds_to_the_ground() {
    // It takes 3", where the lake takes 3" already and the burn 1".
    for (place, promise) in [(Place::Lake, "as much without it"), (Place::Burn, "takes 2\" more")] {
        let mut pack = Winter::begun().pack;
        (pack.weather, pack.country.grounds[0].place, pack.is_idle) =
            (Weather::Crust, place, false);
        assert!(prose(&pack).contains(promise), "{}", prose(&pack));
    }
}

#[test]
fn the_night_accounts_for_what_the_pups_eat() {
    // Three wolves eat 12, which leaves enough for two of three pups.
    let pups = ["A", "B", "C"].map(|name| Pup { name: name.into(), to_grow: 8, hunger: 0 });
    let night = at_dusk([30; 3], 17).with(|pack| pack.pups = pups.into()).play(Order::Sleep, &[]);
    assert!(night.told().contains("4 meals for 2 pups."), "{}", night.told());
    assert_eq!(night.pack.larder.total(), 1);
}

#[test]
fn no_more_hit_points_are_counted_lost_than_the_wolves_had() {
    let toll = |hp| at_dusk(hp, 0).pack.toll();
    assert_eq!(toll([-20, 25, 5]).since(toll([10, 30, 5])).wounds, 15);
}

#[test]
fn the_table_of_a_broken_rank_keeps_the_odds_that_it_was_thrown_at() {
    let thrown = Winter::at_a_herd(10).play(Order::GoIn, &[13, 2, 2]);
    let after = thrown.clone().with(|pack| pack.wolves[0].hp = -5);
    assert_eq!(after.pack.bands(Test::Rank), thrown.pack.bands(Test::Rank));
}
