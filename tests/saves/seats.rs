use monster_hunt::engine::dice::Face;
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Event, FigureId, Order, Spent};
use monster_hunt::engine::view::{Scene, Viewer};
use monster_hunt::session::{Command, Host, Refused, Seat, Setup, Waiting, Weapons};
use monster_hunt::store::{Label, Summary, Thumbnail};

use crate::support::*;

/// The monsters' player has moved an ant in the open and one behind a wall, and ended the phase.
fn at_the_curtain() -> Seat {
    let army = r#"squads: [(name: "Able", at: (2, 10), units: [(kind: "infantry", count: 3)])]"#;
    let monsters = r#"creatures: [(kind: "giant ant", name: "seen", at: (20, 10)),
        (kind: "giant ant", name: "hidden", at: (35, 10))]"#;
    let mut game =
        begin(setup_with(&[('#', (30, 0), (30, 19))], army, monsters).seating(&[ARMY, MONSTERS]));
    assert_eq!(game.waiting(), Waiting::Person(MONSTERS));
    game.submit(move_to(&game, "seen", 18, 10)).unwrap();
    game.submit(move_to(&game, "hidden", 35, 12)).unwrap();
    game.submit(Order::End).unwrap();
    game
}

fn movers(game: &mut Seat) -> Vec<String> {
    let news = game.news();
    let mover = |event: &Event| match *event {
        Event::Moved { who, .. } => Some(truth(game).0.name(who).into_owned()),
        _ => None,
    };
    news.iter().filter_map(mover).collect()
}

#[test]
fn past_the_curtain_each_player_is_shown_what_their_own_side_saw() {
    let mut game = at_the_curtain();
    assert_eq!(game.waiting(), Waiting::Curtain(ARMY));
    assert_eq!(game.submit(Order::End), Err(Refused::NotNow));
    assert_eq!(movers(&mut game), ["seen", "hidden"]);
    game.lift_curtain();
    assert_eq!((game.waiting(), game.viewer()), (Waiting::Person(ARMY), ARMY.into()));
    assert_eq!(game.scene().piece(id(&game, "seen")).unwrap().at.x, 20, "as the army last saw it");
    assert_eq!(movers(&mut game), ["seen"]);
    assert_eq!(game.scene(), &Scene::of(game.view()));
}

#[test]
fn a_file_saved_at_the_curtain_opens_at_the_curtain_for_the_other_player() {
    let sent = at_the_curtain();
    let marks = [Thumbnail::FRIEND, Thumbnail::ENEMY];
    assert!(!Summary::of(&(&sent).into(), Label::Autosave).preview.rows.concat().contains(marks));
    let mut game = reloaded(&sent);
    assert_eq!((game.waiting(), game.viewer()), (Waiting::Curtain(ARMY), ARMY.into()));
    assert_eq!((game.news(), game.recently_shown().1.len()), (vec![], 0));
    game.lift_curtain();
    assert_eq!(movers(&mut game), ["seen"]);
    assert_eq!(reloaded(&game).waiting(), Waiting::Curtain(ARMY), "whoever opens it");
}

#[test]
fn with_nobody_seated_the_umpire_watches_the_whole_battle() {
    let mut game = Seat::new(built_in("first-contact", 3).seating(&[]));
    assert_eq!(game.viewer(), Viewer::Umpire);
    game.play_on();
    assert!(matches!(game.news().last(), Some(Event::Ended(_))));
}

#[test]
fn the_sergeant_plays_a_squad_a_phase_or_the_battle() {
    let mut game = begin(built_in("first-contact", 3));
    let squads = monster_hunt::session::Group::all(game.view());
    let has_acted = |game: &Seat, squad: usize| {
        let spent = |id: FigureId| {
            truth(game).0[id].has(Spent::Moved) || truth(game).0[id].has(Spent::Attacked)
        };
        squads[squad].members(game.view()).into_iter().any(spent)
    };
    game.submit(Command::AutoGroup(squads[0])).unwrap();
    assert_eq!((has_acted(&game, 0), has_acted(&game, 1)), (true, false));
    assert_eq!(game.waiting(), Waiting::Person(ARMY));

    game.submit(Command::AutoPhase).unwrap();
    assert_eq!(game.waiting(), Waiting::Computer(MONSTERS));
    game.play_on();
    game.submit(Command::AutoBattle).unwrap();
    assert_eq!(game.waiting(), Waiting::Computer(ARMY));
    game.take_back();
    assert_eq!(game.waiting(), Waiting::Person(ARMY));
    game.submit(Command::AutoBattle).unwrap();
    game.play_on();
    assert!(matches!(game.waiting(), Waiting::Over(_)));
    assert_eq!(game.viewer(), ARMY.into());
}

fn two_seats(real_dice: bool) -> (Seat, Seat) {
    let man = r#"(name: "Able", at: (7, 10), units: [(kind: "infantry", name: "man")])"#;
    let ant = r#"(kind: "giant ant", name: "ant", dv: 0, at: (22, 10))"#;
    let host = Host::new(Setup { real_dice, ..setup(&[], man, ant).seating(&[ARMY, MONSTERS]) });
    let (mut army, mut monsters) = (host.seat(ARMY), host.seat(MONSTERS));
    if army.waiting() == Waiting::Other(MONSTERS) {
        assert_eq!(army.submit(Order::End), Err(Refused::NotNow));
        monsters.submit(Order::End).unwrap();
    }
    army.news();
    monsters.news();
    (army, monsters)
}

#[test]
fn two_seats_are_open_at_once_and_each_is_told_its_own_news() {
    let (mut army, mut monsters) = two_seats(false);
    assert_eq!((army.waiting(), monsters.waiting()), (Waiting::Person(ARMY), Waiting::Other(ARMY)));
    assert_eq!(monsters.submit(move_to(&monsters, "ant", 20, 10)), Err(Refused::NotNow));
    army.submit(move_to(&army, "man", 9, 10)).unwrap();
    assert_eq!(army.can_undo(), Ok(()));

    assert!(matches!(monsters.news()[..], [Event::Moved { .. }]));
    assert_eq!(monsters.view()[id(&army, "man")].at, Cell::new(9, 10));
    assert!(matches!(army.news()[..], [Event::Moved { .. }]));
}

#[test]
fn whoever_watched_an_order_sees_it_taken_back() {
    let (mut army, mut monsters) = two_seats(false);
    let man = id(&army, "man");
    army.submit(move_to(&army, "man", 9, 10)).unwrap();
    monsters.news();
    assert!(!monsters.take_rewind());
    army.undo().unwrap();
    assert_eq!((monsters.news(), monsters.take_rewind()), (vec![], true));
    assert_eq!(monsters.scene().piece(man).unwrap().at, Cell::new(7, 10));

    army.submit(move_to(&army, "man", 8, 10)).unwrap();
    assert!(matches!(monsters.news()[..], [Event::Moved { .. }]));
    assert_eq!(monsters.scene(), &Scene::of(monsters.view()));
    assert!(!monsters.take_rewind() && !army.take_rewind());
}

#[test]
fn real_dice_are_asked_only_of_the_seat_that_gave_the_order() {
    let (mut army, mut monsters) = two_seats(true);
    army.submit(volley(&army, "man", "ant", Weapons::Usual)).unwrap();
    monsters.news();
    assert_eq!(monsters.waiting(), Waiting::Other(ARMY));
    assert!(monsters.throw(&[Face(1), Face(1)]).is_err());
    army.throw(&[Face(1), Face(1)]).unwrap();
    assert!(matches!(monsters.news()[..], [Event::Attacked { hit: false, .. }]));
}

#[test]
fn a_seat_holds_nothing_of_a_figure_that_it_has_not_seen() {
    let man = r#"(name: "Able", at: (7, 10), units: [(kind: "infantry", name: "man")])"#;
    let known = |ant: &str| {
        let game = begin(setup(&[('#', (20, 0), (20, 19))], man, ant));
        let imagined = game.view().imagine();
        (game.scenario().figures.clone(), imagined.snapshot().clone(), game.view().heard())
    };
    let one = known(r#"(kind: "giant ant", at: (30, 3), hp: 9, facing: North)"#);
    assert_eq!(one, known(r#"(kind: "giant ant", at: (38, 17), hp: 40, facing: South)"#));
}
