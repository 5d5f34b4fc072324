//! A scenario's events, through undo, saves and replays.

use monster_hunt::content;
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::model::{Event, Order};
use monster_hunt::engine::view::Scene;
use monster_hunt::session::{NoUndo, Seat, Setup};

use crate::support::*;

/// One man west of a hut, and an ant that sleeps far away.
fn with(events: &str) -> Setup {
    let map = vec![".".repeat(40); 9];
    let text = format!(
        r#"Scenario(name: "Test", map: {map:?}, events: [{events}],
            zones: [(name: "the hut", from: (4, 0), to: (5, 8))],
            sides: [
                (name: "Army", squads: [(name: "Able", at: (1, 1), units: [(kind: "leader")])]),
                (name: "Monsters", creatures: [(kind: "giant ant", at: (38, 7), asleep: true)]),
            ])"#
    );
    Setup::new("test", content::parse("test.ron", &text, 1).unwrap(), 1)
}

fn speeches(news: &[Event]) -> usize {
    news.iter().filter(|it| matches!(it, Event::Said { .. })).count()
}

#[test]
fn an_order_that_sets_off_something_to_notice_stands() {
    for action in [
        r#"Say("A click.")"#,
        r#"SetGround(zone: "east edge", to: 'T')"#,
        r#"Spawn(side: "Monsters", creatures: [(kind: "blob", at: (20, 1))])"#,
        r#"Spawn(side: "Army", squads: [(name: "B", at: (1, 7), units: [(kind: "leader")])])"#,
        r#"Wake(who: ["ant"])"#,
        "AddObjective(objective: HoldOut)",
    ] {
        let event = format!(r#"(when: Enters(who: ["Able"], zone: "hut"), then: [{action}])"#);
        let mut game = begin(with(&event));
        game.submit(move_to(&game, "Able", 4, 1)).unwrap();
        assert_eq!(game.undo().err(), Some(NoUndo::Discovered), "{action}");
    }
}

#[test]
fn an_event_that_shows_nothing_is_taken_back_with_its_order() {
    let events = r#"(when: Enters(who: ["Able"], zone: "hut"), then: [SetFlag("wire")]),
        (when: After(flag: "wire", turns: 1), then: [Say("An alarm.")])"#;
    let mut tripped = begin(with(events));
    tripped.submit(move_to(&tripped, "Able", 4, 1)).unwrap();
    let mut undone = tripped.clone();
    undone.undo().unwrap();
    let heard = [tripped, undone].map(|mut game| {
        game.submit(Order::End).unwrap();
        game.play_on();
        speeches(&game.news())
    });
    assert_eq!(heard, [1, 0]);
}

#[test]
fn what_is_said_as_the_battle_opens_is_told_once() {
    let mut game = Seat::new(with(r#"(when: Turn(1), then: [Say("Dusk.")])"#));
    game.play_on();
    assert_eq!(speeches(&game.news()), 1);
    let mut loaded = reloaded(&game);
    assert_eq!((speeches(&loaded.news()), speeches(&loaded.recently_shown().1)), (0, 1));
}

#[test]
fn the_manuals_battles_are_the_same_after_any_save_and_in_the_replay() {
    let blocks = include_str!("../../docs/events.md").split("```ron\n").skip(1);
    for (example, seed) in blocks.filter_map(|block| block.split("```").next()).zip(0..) {
        let scenario = content::parse("test.ron", example, seed).unwrap();
        let (mut unbroken, dice) =
            (Seat::new(Setup::new("test", scenario, seed)), &mut Seeded::new(seed));
        let (mut broken, mut seen) = (unbroken.clone(), Vec::new());
        for step in 0..60 {
            if step % 4 == 0 {
                broken = reloaded(&broken);
            }
            let command = random_command(&unbroken, dice);
            advance(&mut broken, |_| command);
            advance(&mut unbroken, |_| command);
            assert_eq!(broken.news(), unbroken.news());
            seen.push((unbroken.recently_shown().1.len(), Scene::of(unbroken.view())));
        }
        assert!(truth(&broken) == truth(&unbroken));
        assert!(truth(&broken).0.snapshot().script.triggers.iter().any(|it| it.fired > 0));
        let mut replay = reloaded(&broken).replay_as(ARMY.into()).unwrap();
        for (position, scene) in seen.iter().rev() {
            replay.seek(*position);
            assert_eq!(replay.scene(), scene);
        }
    }
}
