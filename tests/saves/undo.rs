use monster_hunt::engine::model::{FigureId, Order};
use monster_hunt::engine::view::Scene;
use monster_hunt::session::{NoUndo, Seat, Setup, Weapons};

use crate::support::*;

const TWO_SQUADS: &str = r#"
    (name: "Able", at: (5, 10), units: [(kind: "infantry", count: 4)]),
    (name: "Baker", at: (5, 3), units: [(kind: "infantry", count: 4)])"#;
const ANT: &str = r#"(kind: "giant ant", dv: 0, at: (22, 10))"#;
const WALL: Patch = ('#', (8, 0), (8, 12));
const ONE_MAN: &str = r#"(name: "Able", at: (7, 10), units: [(kind: "infantry", name: "man")])"#;

#[test]
fn a_whole_squad_order_is_one_step_back_and_one_forward() {
    let mut game = begin(setup(&[], TWO_SQUADS, ANT));
    let mut states = vec![truth(&game)];
    for (squad, y) in [("Able", 10), ("Baker", 3)] {
        game.submit(move_to(&game, squad, 9, y)).unwrap();
        game.news();
        states.push(truth(&game));
    }
    for state in states[..2].iter().rev() {
        assert_eq!(game.undo().map(|orders| orders.len()), Ok(4));
        assert_eq!(&truth(&game), state);
        assert_eq!((game.news(), game.scene()), (vec![], &Scene::of(game.view())));
    }
    assert_eq!(game.undo().err(), Some(NoUndo::NothingDone));
    for state in &states[1..] {
        game.redo().unwrap();
        assert_eq!(&truth(&game), state);
        assert_eq!(game.news().len(), 4);
    }
    assert_eq!(game.redo(), Err(NoUndo::NothingUndone));
}

#[test]
fn a_new_order_leaves_nothing_to_redo() {
    let mut game = begin(setup(&[], TWO_SQUADS, ANT));
    game.submit(move_to(&game, "Able", 9, 10)).unwrap();
    game.undo().unwrap();
    game.submit(move_to(&game, "Able", 2, 10)).unwrap();
    assert_eq!(game.redo(), Err(NoUndo::NothingUndone));
}

#[test]
fn undo_goes_back_to_the_last_throw_and_no_further() {
    let mut game = begin(setup(&[], TWO_SQUADS, ANT).dice([1; 8]));
    game.submit(move_to(&game, "Baker", 9, 3)).unwrap();
    game.submit(volley(&game, "Able", "ant", Weapons::Usual)).unwrap();
    game.submit(move_to(&game, "Able", 2, 10)).unwrap();
    game.undo().unwrap();
    assert_eq!(game.undo().err(), Some(NoUndo::Thrown));
}

#[test]
fn the_end_of_a_phase_stands() {
    let mut game = begin(setup(&[], TWO_SQUADS, ANT));
    game.submit(move_to(&game, "Able", 9, 10)).unwrap();
    game.submit(Order::End).unwrap();
    game.play_on();
    assert_eq!(game.undo().err(), Some(NoUndo::NothingDone));
}

fn undo_after_walking(setup: Setup, x: i16, y: i16) -> Option<NoUndo> {
    let mut game = Seat::new(setup);
    while game.view().takes_orders(id(&game, "man")).is_err() {
        advance(&mut game, |_| Order::End.into());
    }
    game.lift_curtain();
    game.submit(move_to(&game, "man", x, y)).unwrap();
    game.undo().err()
}

#[test]
fn seeing_or_hearing_something_new_cannot_be_undone() {
    let seen = setup(&[WALL], ONE_MAN, r#"(kind: "giant ant", at: (30, 14))"#);
    assert_eq!(undo_after_walking(seen, 7, 14), Some(NoUndo::Discovered));
    let heard = setup(&[WALL], ONE_MAN, r#"(kind: "giant ant", at: (15, 1))"#);
    assert_eq!(undo_after_walking(heard, 7, 5), Some(NoUndo::Discovered), "from 12\" to 9\"");
}

#[test]
fn against_another_person_new_ground_is_a_discovery() {
    let hidden =
        || setup(&[WALL, ('#', (30, 0), (30, 19))], ONE_MAN, r#"(kind: "giant ant", at: (35, 1))"#);
    assert_eq!(undo_after_walking(hidden(), 7, 14), None);
    assert_eq!(
        undo_after_walking(hidden().seating(&[ARMY, MONSTERS]), 7, 14),
        Some(NoUndo::Scouted)
    );
    let open = setup(&[], ONE_MAN, ANT).seating(&[ARMY, MONSTERS]);
    assert_eq!(undo_after_walking(open, 7, 14), None, "all of it was in sight already");
}

#[test]
fn neither_undo_nor_reloading_gives_a_fresh_throw() {
    let start = begin(setup(&[], TWO_SQUADS, ANT));
    let (mut straight, mut undone, mut loaded) = (start.clone(), start.clone(), reloaded(&start));
    undone.submit(move_to(&undone, "Able", 9, 10)).unwrap();
    undone.undo().unwrap();
    for game in [&mut straight, &mut undone, &mut loaded] {
        game.submit(volley(game, "Able", "ant", Weapons::Usual)).unwrap();
    }
    let news = straight.news();
    assert!(!news.is_empty());
    assert_eq!((undone.news(), loaded.news()), (news.clone(), news));
}

#[test]
fn against_a_person_so_is_listening_at_cover_that_turns_out_to_be_empty() {
    let grass = |x| setup(&[(',', (x, 10), (x, 10))], ONE_MAN, ANT).seating(&[ARMY, MONSTERS]);
    // From 7,10 to 11,10: he comes within 10" of column 20, and of nothing near column 30.
    assert_eq!(undo_after_walking(grass(20), 11, 10), Some(NoUndo::Scouted));
    assert_eq!(undo_after_walking(grass(30), 11, 10), None);
    assert_eq!(undo_after_walking(grass(20).seating(&[ARMY]), 11, 10), None);
}

#[test]
fn nothing_is_heard_until_deployment_ends() {
    let army = format!(r#"deploy: "north edge", squads: [{}]"#, ONE_MAN.replace("7, 10", "0, 0"));
    let spider = r#"wakes: 20, creatures: [(kind: "giant spider", at: (20, 8))]"#;
    let mut game = begin(setup_with(&[(',', (20, 8), (20, 8))], &army, spider));
    game.submit(move_to(&game, "man", 20, 0)).unwrap();
    assert_eq!(game.view().heard(), []);
    game.submit(Order::End).unwrap();
    assert_eq!(game.view().heard().len(), 1);
}

#[test]
fn against_a_person_a_squads_move_on_a_vast_map_is_final_without_a_search() {
    let rows = vec![".".repeat(256); 256];
    let text = format!(
        r#"Scenario(name: "Vast", map: {rows:?}, sides: [(name: "Army", squads: [{TWO_SQUADS}]),
            (name: "Monsters", wakes: 20, creatures: [{ANT}])])"#
    );
    let scenario = monster_hunt::content::parse("vast.ron", &text, 1).unwrap();
    let mut game = begin(Setup::new("", scenario, 1).seating(&[ARMY, MONSTERS]));
    while game.view().takes_orders(FigureId(0)).is_err() {
        advance(&mut game, |_| Order::End.into());
    }
    game.lift_curtain();
    game.submit(move_to(&game, "Able", 9, 10)).unwrap();
    assert_eq!(game.undo().err(), Some(NoUndo::Scouted));
}
