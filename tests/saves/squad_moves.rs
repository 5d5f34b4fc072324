use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{Area, Cell};
use monster_hunt::engine::model::{Event, Order, Refusal, Status};
use monster_hunt::session::{Command, Formation, Group, Refused, Seat, Waiting, Weapons};

use crate::support::*;

const SIX_MEN: &str = r#"(name: "Able", at: (5, 10), units: [(kind: "infantry", count: 6)])"#;
const FAR_ANT: &str = r#"(kind: "giant ant", at: (39, 0))"#;

fn places(game: &Seat, name: &str) -> Vec<Cell> {
    group(game, name).members(game.view()).iter().map(|&id| game.view()[id].at).collect()
}

#[test]
fn a_squad_gathers_round_a_spot_in_reach() {
    let mut game = begin(setup(&[], SIX_MEN, FAR_ANT));
    game.submit(move_to(&game, "Able", 9, 10)).unwrap();
    let (places, spot) = (places(&game, "Able"), Cell::new(9, 10));
    assert!(places.contains(&spot));
    assert!(places.iter().all(|&at| Area::from(at).touches(spot.into())), "{places:?}");
}

#[test]
fn a_squad_goes_as_far_as_it_can_towards_a_spot_beyond_reach() {
    let mut game = begin(setup(&[], SIX_MEN, FAR_ANT));
    let before: i16 = places(&game, "Able").iter().map(|at| at.x).sum();
    game.submit(move_to(&game, "Able", 35, 10)).unwrap();
    let after: i16 = places(&game, "Able").iter().map(|at| at.x).sum();
    assert_eq!(after - before, 6 * 6, "six men, six inches each");
}

#[test]
fn a_jeep_keeps_pace_with_the_men_on_foot() {
    let squad =
        r#"(name: "Able", at: (5, 10), units: [(kind: "infantry", count: 4), (kind: "jeep")])"#;
    let mut game = begin(setup(&[], squad, FAR_ANT));
    game.submit(move_to(&game, "Able", 35, 10)).unwrap();
    assert!((10..=13).contains(&at(&game, "jeep").0), "alone it would pass 16");
}

#[test]
fn a_squad_prefers_cover_and_a_lone_man_goes_where_he_is_told() {
    let squad = r#"(name: "Able", units: [(kind: "infantry", name: "a", at: (5, 10)),
        (kind: "infantry", name: "b", at: (5, 11))], at: (5, 10))"#;
    let game = begin(setup(&[(',', (9, 0), (9, 19))], squad, FAR_ANT));
    let spot = Cell::new(8, 10);
    let together = Formation::plan(game.view(), group(&game, "Able"), spot);
    assert_eq!(together.places.iter().map(|(_, at)| at.x).collect::<Vec<_>>(), [9, 9]);
    let alone = Formation::plan(game.view(), group(&game, "a"), spot);
    assert_eq!(alone.places, [(id(&game, "a"), spot)]);
}

#[test]
fn a_squad_finds_its_way_round_a_lake() {
    let mut game = begin(setup(&[('W', (8, 0), (10, 16))], SIX_MEN, FAR_ANT));
    let spot = Cell::new(14, 8);
    for _ in 0..5 {
        let _ = game.submit(Command::Move { who: group(&game, "Able"), to: spot });
        game.submit(Order::End).unwrap();
        game.play_on();
    }
    assert!(places(&game, "Able").iter().all(|&at| Area::from(spot).grown(2).contains(at)));
}

#[test]
fn a_spot_on_a_creature_puts_everyone_who_can_reach_in_contact() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (9, 9))"#;
    let mut game = begin(setup(&[], SIX_MEN, rex).dice([6]));
    let rex = id(&game, "rex");
    let ghost = Formation::plan(game.view(), group(&game, "Able"), Cell::new(10, 10));
    assert_eq!(monster_hunt::session::enemy_beside(game.view(), ghost.spot), Some(rex));
    game.submit(move_to(&game, "Able", 10, 10)).unwrap();
    assert!(places(&game, "Able").iter().all(|&at| game.view()[rex].base().touches(at.into())));
}

#[test]
fn a_team_that_has_fired_stays_and_passengers_ride() {
    let squads = r#"
        (name: "Able", at: (5, 10), units: [(kind: "machine gun"), (kind: "infantry", name: "a")]),
        (name: "Baker", at: (5, 15), mounted: true, units: [(kind: "jeep"),
            (kind: "infantry", name: "b")])"#;
    let mut game = begin(setup(&[], squads, r#"(kind: "giant ant", at: (25, 10))"#).dice([1, 1]));
    let (gun, jeep) = (id(&game, "mg"), id(&game, "jeep"));
    game.submit(volley(&game, "mg", "ant", Weapons::Usual)).unwrap();
    let ghost = Formation::plan(game.view(), group(&game, "Able"), Cell::new(2, 5));
    assert_eq!((ghost.staying, ghost.places.len()), (vec![(gun, Refusal::MovesOrFires)], 1));

    game.submit(move_to(&game, "Baker", 15, 15)).unwrap();
    assert_eq!(at(&game, "jeep"), (15, 15));
    assert_eq!(game.view()[id(&game, "b")].status, Status::Aboard(jeep));
    let again = game.submit(move_to(&game, "Baker", 20, 15));
    assert!(matches!(again, Err(Refused::Order(_, Refusal::AlreadyMoved))), "{again:?}");
}

#[test]
fn a_squad_boards_while_there_are_seats_and_leaves_next_turn() {
    let squad =
        r#"(name: "Able", at: (5, 10), units: [(kind: "jeep"), (kind: "infantry", count: 8)])"#;
    let mut game = begin(setup(&[], squad, FAR_ANT));
    let (who, jeep) = (group(&game, "Able"), id(&game, "jeep"));
    let seats = usize::from(game.view().free_seats(jeep));
    game.submit(Command::Board { who, vehicle: None }).unwrap();
    assert_eq!(game.view().passengers(jeep).count(), seats);
    let full = game.submit(Command::Board { who, vehicle: None });
    assert!(
        matches!(full, Err(Refused::Order(_, Refusal::NoSeat { free: 0, needed: 1 }))),
        "{full:?}"
    );
    assert!(matches!(
        game.submit(Command::Leave { who }),
        Err(Refused::Order(_, Refusal::Climbed))
    ));

    game.submit(Order::End).unwrap();
    game.play_on();
    game.submit(Command::Leave { who: jeep.into() }).unwrap();
    assert_eq!(game.view().passengers(jeep).count(), 0);
}

#[test]
fn in_deployment_a_move_sets_the_squad_down_inside_its_zone() {
    let mut setup = setup(&[], SIX_MEN, FAR_ANT);
    let zone = Area::between(Cell::new(0, 0), Cell::new(9, 19));
    std::sync::Arc::make_mut(&mut setup.scenario).sides[0].deployment = Some(zone);
    let mut game = begin(setup);
    game.submit(move_to(&game, "Able", 30, 2)).unwrap();
    let corner = Area::between(Cell::new(7, 0), Cell::new(9, 7));
    assert!(places(&game, "Able").iter().all(|&at| corner.contains(at)));
}

#[test]
fn a_commanded_scorpion_closes_and_makes_both_its_attacks() {
    let army = r#"squads: [(name: "Able", at: (5, 10), units: [(kind: "infantry", name: "a")])]"#;
    let monsters = r#"creatures: [(kind: "giant scorpion", name: "sting", at: (9, 10))]"#;
    let mut game = begin(setup_with(&[], army, monsters).seating(&[MONSTERS]).dice([1; 4]));
    let (who, target) = (group(&game, "sting"), id(&game, "a"));
    game.submit(Command::Close { who, target, weapons: Weapons::Usual }).unwrap();
    let news = game.news();
    assert_eq!((at(&game, "sting"), attackers(&game, &news).len()), ((6, 10), 2));
}

#[test]
fn a_commanded_blob_closes_by_rolling_over_its_target() {
    let army = format!("squads: [{SIX_MEN}]");
    let mut game = begin(
        setup_with(&[], &army, r#"creatures: [(kind: "blob", at: (8, 9))]"#).seating(&[MONSTERS]),
    );
    let target = game.view().occupant(Cell::new(6, 10)).unwrap();
    game.submit(Command::Close { who: group(&game, "blob"), target, weapons: Weapons::Usual })
        .unwrap();
    assert!(
        game.news()
            .iter()
            .any(|it| matches!(*it, Event::Enveloped { target: hit, .. } if hit == target))
    );
}

#[test]
fn every_figure_ends_where_its_ghost_stood() {
    let mut moves = 0;
    for seed in 0..12 {
        let mut setup = built_in("reference", seed).seating(&[ARMY, MONSTERS]);
        // With fog, a move may stop short at something hidden.
        std::sync::Arc::make_mut(&mut setup.scenario).fog = false;
        let (mut game, dice) = (Seat::new(setup), &mut Seeded::new(seed));
        for _ in 0..150 {
            let command = random_command(&game, dice);
            if let (Waiting::Person(_), Command::Move { who, to }) = (game.waiting(), command) {
                let ghost = Formation::plan(game.view(), who, to);
                let members = Group::members(who, game.view()).len();
                assert_eq!(ghost.places.len() + ghost.staying.len(), members);
                assert_eq!(game.submit(command).err(), ghost.refusal());
                let is_over = game.view().outcome().is_some();
                assert!(is_over || ghost.places.iter().all(|&(id, at)| game.view()[id].at == at));
                moves += ghost.places.len();
            } else {
                advance(&mut game, |_| command);
            }
        }
    }
    assert!(moves > 300, "only {moves} moves were tried");
}
