use monster_hunt::engine::dice::{Face, Pool};
use monster_hunt::engine::model::{Event, Hp, Record};
use monster_hunt::session::{BadFaces, NoUndo, Seat, Setup, Waiting, Weapons, read_faces};

use crate::support::*;

const TWO_MEN: &str = r#"(name: "Able", at: (5, 10), units: [
    (kind: "infantry", name: "a", at: (5, 10)), (kind: "infantry", name: "b", at: (5, 11))])"#;
const REX: &str = r#"(kind: "tyrannosaurus rex", hp: 50, dv: 0, at: (20, 9))"#;

fn wanted(game: &Seat) -> Option<Pool> {
    if let Waiting::Throw(throw) = game.waiting() { Some(throw.pool) } else { None }
}

#[test]
fn each_throw_is_asked_for_in_turn_and_what_came_before_it_is_shown_once() {
    let mut game = begin(Setup { real_dice: true, ..setup(&[], TWO_MEN, REX) });
    game.submit(volley(&game, "Able", "rex", Weapons::Usual)).unwrap();
    assert_eq!((wanted(&game), game.news()), (Some(Pool::d6(2)), vec![]));
    assert_eq!(game.throw(&[Face(7), Face(1)]), Err(BadFaces::Face(Pool::d6(2))));
    assert_eq!(game.throw(&[Face(4)]), Err(BadFaces::Count(Pool::d6(2))));

    game.throw(&[Face(4), Face(4)]).unwrap();
    assert!(matches!(game.news()[..], [Event::Attacked { hit: true, .. }]), "medium range needs 8");
    assert_eq!((wanted(&game), game.undo().err()), (Some(Pool::d6(1)), Some(NoUndo::Waiting)));

    let mut game = reloaded(&game);
    game.news();
    game.throw(&[Face(5)]).unwrap();
    assert!(matches!(game.news()[..], [Event::Damaged { lost: Hp(5), .. }]));
    game.throw(&[Face(4), Face(3)]).unwrap();
    assert!(matches!(game.news()[..], [Event::Attacked { hit: false, .. }]));
    assert_eq!(game.waiting(), Waiting::Person(ARMY));
    assert_eq!(truth(&game).0[id(&game, "rex")].hp(), Some(Hp(45)));
    assert_eq!(game.throw(&[Face(1)]), Err(BadFaces::Unasked));
}

#[test]
fn a_throw_that_the_player_cannot_see_comes_from_the_seed() {
    // The ant lurks in the grass 12" away, and tests In Sight.
    let monsters = r#"creatures: [(kind: "giant ant", at: (17, 10))]"#;
    let setup = setup_with(&[(',', (17, 0), (18, 19))], &format!("squads: [{TWO_MEN}]"), monsters);
    let mut game = Seat::new(Setup { real_dice: true, ..setup.clone() });
    let mut seeded = Seat::new(setup);
    game.play_phase();
    seeded.play_phase();
    let test = records(&seeded).into_iter().find(|it| matches!(it.1, Event::Reacted { .. }));
    let Some(test @ Record(audience, _)) = test else { panic!("the ant took no test") };
    assert!(!audience.meets(ARMY.into()));
    while wanted(&game).is_some() {
        game.throw_for_me().unwrap();
    }
    assert!(records(&game).contains(&test));
}

#[test]
fn faces_are_read_as_people_type_them() {
    for text in ["3 5", "3,5", " 3, 5 ", "35", "3+5"] {
        assert_eq!(read_faces(Pool::d6(2), text), Ok(vec![Face(3), Face(5)]));
    }
    for text in ["", "8", "3 5 1", "0 1", "three five", "3 ٥"] {
        assert!(read_faces(Pool::d6(2), text).is_err(), "{text}");
    }
    assert_eq!(read_faces(Pool::new(1, 20), "17"), Ok(vec![Face(17)]));
}
