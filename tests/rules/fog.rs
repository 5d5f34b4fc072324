use monster_hunt::engine::grid::{Cell, Terrain};
use monster_hunt::engine::model::{Event, Refusal, Sighting, Turn};

use crate::table::{ARMY, Setup, Table, setup};

fn behind_a_wall(army: &str, monsters: &str) -> Setup {
    setup(army, monsters).fog().ground(Terrain::Rock, (10, 0), (10, 30))
}

fn heard(table: &Table) -> Vec<Cell> {
    table.battle.view(ARMY).heard()
}

#[test]
fn a_side_knows_only_what_its_figures_see() {
    let mut table = behind_a_wall("infantry:a@9,28", "giant ant:x@30,28").army_to_play();
    assert!(!table.army_sees("x"));
    assert_eq!(table.refused("attack a x"), Refusal::Unknown);
    assert!(table.play("move a 11,31", &[]).army_sees("x"));
}

#[test]
fn a_stalker_or_ambusher_in_cover_is_seen_only_within_six_inches() {
    let seen = |kind: &str, x: usize| {
        setup("infantry:a@5,20", &format!("{kind}:x@{x},20"))
            .fog()
            .ground(Terrain::Grass, (x, 20), (x + 1, 21))
            .start()
            .army_sees("x")
    };
    assert_eq!(
        [seen("dire wolf", 11), seen("dire wolf", 12), seen("smilodon", 12)],
        [true, false, false]
    );
    assert_eq!([seen("cave bear", 12), seen("aurochs", 12)], [true, true]);
}

#[test]
fn charging_or_attacking_gives_a_lurker_away() {
    let meadow = |army| {
        setup(army, "giant poisonous spider:x@20,20").fog().ground(
            Terrain::Grass,
            (20, 20),
            (20, 20),
        )
    };
    let mut table = meadow("infantry:a@14,20; infantry:b@5,20").start();
    assert!(table.play("attack x a", &[6, 6]).army_sees("x"), "though only the far man is left");
    assert!(!table.next_turn().pass().army_sees("x"));

    let mut table = setup("machine gun:a@5,20", "dire wolf:x@35,20")
        .fog()
        .ground(Terrain::Grass, (19, 0), (19, 39))
        .army_to_play();
    table.play("attack a x", &[1, 1]).pass().play("instinct", &[1, 1]);
    assert_eq!((table.at("x").0, table.army_sees("x")), (19, true));
}

#[test]
fn an_unseen_creature_within_ten_inches_is_heard_and_still_tests_morale() {
    let mut near = behind_a_wall("infantry:a@5,20", "giant ant:x@15,20").start();
    assert_eq!(heard(&near), [Cell::new(15, 20)]);
    assert_eq!(near.play("end", &[6]).refused("attack a x"), Refusal::Unknown);
    assert_eq!(heard(&behind_a_wall("infantry:a@5,20", "giant ant:x@16,20").start()), []);
}

#[test]
fn a_side_remembers_where_it_last_saw_a_creature_and_is_told_no_more_of_its_move() {
    let mut table = behind_a_wall("infantry:a@5,31", "giant ant:x@11,33").start();
    table.play("move x 11,25", &[]);
    let last_seen = Sighting { at: Cell::new(11, 31), turn: Turn(1) };
    assert_eq!(
        table.battle.view(ARMY).lost_sight().collect::<Vec<_>>(),
        [(table.id("x"), last_seen)]
    );
    let told = table.log.iter().filter(|record| record.0.meets(ARMY.into()));
    let ends: Vec<_> = told
        .filter_map(
            |record| if let Event::Moved { path, .. } = record.1 { Some(path.end()) } else { None },
        )
        .collect();
    assert_eq!(ends, [last_seen.at]);
}

#[test]
fn night_limits_sight_and_fire() {
    let night = |x: u16| setup("infantry:a@5,20", &format!("cave bear:x@{x},20")).with("sight: 8");
    assert_eq!([13, 14].map(|x| night(x).fog().start().army_sees("x")), [true, false]);
    assert_eq!(night(14).army_to_play().refused("attack a x"), Refusal::NoLineOfSight);
}

#[test]
fn from_turn_six_tracks_give_the_last_three_away() {
    let tracks_on = |turn: usize, count: u8| {
        let mut table =
            behind_a_wall("infantry:a@2,5", &format!("giant ant:x@50,5 count:{count}")).start();
        (1..turn).for_each(|_| _ = table.next_turn());
        heard(&table).len()
    };
    assert_eq!([tracks_on(5, 3), tracks_on(6, 3), tracks_on(6, 4)], [0, 3, 0]);
}

#[test]
fn a_move_that_runs_into_something_hidden_stops_there() {
    let mut table = setup("jeep:j@5,20", "dire wolf:x@14,20")
        .fog()
        .ground(Terrain::Grass, (14, 20), (14, 20))
        .army_to_play();
    assert!(table.allows("move j 14,20"), "a refusal would give it away");
    table.play("move j 17,20", &[]);
    assert_eq!((table.at("j"), table.army_sees("x")), ((13, 20), true));
    assert_eq!(table.refused("move j 13,21"), Refusal::AlreadyMoved);
}

#[test]
fn a_side_is_not_shown_throws_that_it_cannot_see() {
    let mut table = behind_a_wall("infantry:a@2,5", "cave lion:x@30,5; aurochs:y@35,5").start();
    table.play_then("instinct", &[], 4);
    assert!(table.events().any(|event| matches!(event, Event::Damaged { .. })));
    assert!(table.log.iter().all(|record| !record.0.meets(ARMY.into())));
}
