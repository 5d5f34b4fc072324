use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::Response::{self, *};
use monster_hunt::engine::model::Test::{InSight, ReceivedFire};
use monster_hunt::engine::model::{Intent, Stance, Status};

use crate::table::{Setup, Table, setup};

/// Against REP 4: two dice passed, one, and none.
const PASSING: [[u8; 2]; 3] = [[4, 1], [4, 5], [5, 6]];

/// A creature with REP 4 and a fast move of 12, this far east of a gun that reaches it.
fn facing_a_gun(subclass: &str, range: u16) -> Setup {
    let kind = format!(
        r#"creature_kinds: [(name: "beast", like: "giant spider", subclass: {subclass},
            rep: 4, move: 5, fast_move: 12, dv: 0)]"#
    );
    setup("machine gun:a@5,20", &format!("beast:x@{},20", 5 + range)).with(&kind)
}

/// The army shoots and misses, and then it is the creatures' phase.
fn shot_at(setup: &Setup) -> Table {
    let mut table = setup.army_to_play();
    table.play("attack a x", &[1, 1]).pass();
    table
}

#[test]
fn all_thirty_cells_of_the_tables_are_as_printed() {
    // For each number of dice passed: at the very edge of "within", and an inch beyond it.
    type Column = [(Response, Response); 3];
    let ferocious_under_fire: Column = [(Charge, Charge), (CarryOn, CarryOn), (CarryOn, CarryOn)];
    let jumbo: Column = [(Charge, Charge), (CarryOn, CarryOn), (Retreat, CarryOn)];
    let grazer: Column = [(CarryOn, CarryOn), (Retreat, CarryOn), (Flee, Flee)];
    let printed: [(&str, u16, Column, Column); 5] = [
        ("Stalker", 12, [(Charge, Hide), (Charge, Hide), (Halt, Halt)], ferocious_under_fire),
        (
            "Ambusher",
            12,
            [(Charge, MoveTowards), (Charge, MoveTowards), (Hide, Hide)],
            ferocious_under_fire,
        ),
        (
            "Scavenger",
            12,
            [(Charge, GoToCarcass), (Charge, GoToCarcass), (Hide, Hide)],
            ferocious_under_fire,
        ),
        ("Jumbo", 24, jumbo, jumbo),
        ("Grazer", 24, grazer, grazer),
    ];
    for (subclass, within, in_sight, received_fire) in printed {
        for (row, dice) in PASSING.iter().enumerate() {
            for (range, seen, shot) in [
                (within, in_sight[row].0, received_fire[row].0),
                (within + 1, in_sight[row].1, received_fire[row].1),
            ] {
                let setup = facing_a_gun(subclass, range);
                let case = format!("{subclass} at {range} with {dice:?}");
                assert_eq!(
                    setup.start().play_then("instinct", dice, 1).reactions()[0],
                    (InSight, seen),
                    "{case}"
                );
                assert_eq!(
                    shot_at(&setup).play_then("instinct", dice, 1).reactions()[0],
                    (ReceivedFire, shot),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn received_fire_comes_first_once_and_a_charge_skips_in_sight() {
    let mut table =
        setup("machine gun:a@5,20; machine gun:b@5,22", "cave lion:x@30,20").army_to_play();
    table.play("attack a x", &[1, 1]).play("attack b x", &[1, 1]).pass();
    assert_eq!(table.clone().play("instinct", &[1, 1]).reactions(), [(ReceivedFire, Charge)]);
    assert_eq!(
        table.play("instinct", &[6, 6, 6, 6]).reactions(),
        [(ReceivedFire, CarryOn), (InSight, Halt)]
    );
}

#[test]
fn in_sight_is_tested_at_first_sight_first_within_24_and_within_the_fast_move() {
    let mut table = setup("jeep:a@2,20", "giant spider:x@40,20")
        .ground(Terrain::Grass, (40, 20), (40, 20))
        .start();
    let mut tests_at = |x: i16, dice: &[u8]| {
        table.pass().play(&format!("move a {x},20"), &[]).pass();
        assert_eq!(table.play("instinct", dice).reactions().len(), dice.len() / 2, "at {x}");
    };
    tests_at(3, &[6, 6]);
    tests_at(15, &[]);
    tests_at(16, &[6, 6]);
    tests_at(28, &[]);
}

#[test]
fn in_sight_is_tested_every_turn_within_the_fast_move_and_never_without_sight() {
    let near = facing_a_gun("Stalker", 12);
    let mut table = near.start();
    assert_eq!(
        table.play("instinct", &[6, 6]).next_turn().play("instinct", &[6, 6]).reactions(),
        [(InSight, Halt)]
    );
    assert_eq!(
        near.ground(Terrain::Rock, (10, 15), (10, 25)).start().play("instinct", &[]).reactions(),
        []
    );
}

#[test]
fn a_charge_is_at_fast_move_and_lasts_with_no_more_tests() {
    let mut table = shot_at(&facing_a_gun("Stalker", 30));
    assert_eq!(
        (table.play("instinct", &[1, 1]).at("x"), table.figure("x").stance),
        ((23, 20), Stance::Charging)
    );
    assert_eq!(table.next_turn().play("instinct", &[]).at("x"), (11, 20));
    assert_eq!(table.next_turn().play("instinct", &[1, 1]).numbers_needed(), [4]);
}

#[test]
fn a_charger_turns_only_to_a_nearer_shooter() {
    let charging = |b_at: &str| {
        let mut table = shot_at(&setup(
            &format!("machine gun:a@5,20; tank:b@{b_at}"),
            "tyrannosaurus rex:x@35,20",
        ));
        table
            .play("instinct", &[1, 1])
            .pass()
            .play("attack b x", &[1, 1])
            .pass()
            .play("instinct", &[1, 1]);
        ["a", "b"]
            .into_iter()
            .find(|name| table.figure("x").mind.intent == Intent::charge(table.id(name)))
    };
    assert_eq!([charging("57,20"), charging("27,2")], [Some("a"), Some("b")]);
}

#[test]
fn a_charger_that_cannot_reach_its_target_takes_the_nearest_that_it_can() {
    let bites_b = |kind: &str| {
        let mut table = shot_at(&setup(
            "machine gun:a@5,20; infantry:b@30,26",
            &format!("{kind}:x@30,20 dv:0"),
        ));
        !table.play_then("instinct", &[], 1).numbers_needed().is_empty()
    };
    assert_eq!(["giant ant", "tyrannosaurus rex", "aurochs"].map(bites_b), [true, false, false]);
}

#[test]
fn a_charger_drops_a_target_that_no_path_reaches_and_hides_if_there_is_no_other() {
    // The mortar is walled in, and shells what its friend, walled in or not, can see.
    let walled = |army| {
        setup(army, "giant ant:x@25,20").ground(Terrain::Rock, (4, 19), (6, 21)).ground(
            Terrain::Open,
            (5, 20),
            (5, 20),
        )
    };
    let mut table = walled("mortar:a@5,20; infantry:b@55,38").army_to_play();
    table.play("attack a x", &[1, 1, 6]).pass().play("instinct", &[1, 1]);
    assert_eq!(table.figure("x").mind.intent, Intent::charge(table.id("b")));

    let slit = (0..40).fold(setup("machine gun:a@5,20", "cave bear:x@25,20"), |setup, y| {
        setup.ground(Terrain::Rock, (8, y), (8, y))
    });
    let mut table = shot_at(&slit.ground(Terrain::Open, (8, 20), (8, 20)));
    assert_eq!(table.play("instinct", &[1, 1]).figure("x").stance, Stance::Hiding);
    let (hiding_place, gun) = (table.figure("x").base(), table.figure("a").base());
    assert!(!table.umpire().in_sight(gun, hiding_place));
    for _ in 0..12 {
        assert_eq!(table.next_turn().play("instinct", &[]).figure("x").base(), hiding_place);
    }
}

/// A man at the end of an alley one cell wide, which a T. rex faces from 7" away.
fn alley(rex: &str) -> Setup {
    let walls = setup("leader:a@15,38", &format!("tyrannosaurus rex:x@14,29 {rex}"));
    walls.ground(Terrain::Rock, (14, 36), (16, 39)).ground(Terrain::Open, (15, 36), (15, 39))
}

#[test]
fn a_charger_that_can_reach_nobody_never_leaves_the_table_for_that() {
    let mut table = alley("").start();
    while table.battle.outcome().is_none() {
        table.play_then("instinct", &[], 1).pass().pass();
    }
    assert_eq!((table.status("x"), table.winner()), (Status::Active, None));
    assert!(!table.umpire().in_sight(table.figure("a").base(), table.figure("x").base()));
}

#[test]
fn a_charger_that_can_reach_nobody_goes_on_to_its_goal() {
    let mut table = alley(r#"goal:"east""#)
        .with(r#"zones: [(name: "east", from: (50, 29), to: (50, 29))]"#)
        .start();
    let pace = table.battle.pace(table.id("x")).0 as i16;
    assert_eq!(table.play("instinct", &[1, 1]).reactions(), [(InSight, Charge)]);
    assert_eq!(table.at("x").0, 14 + pace);
}

#[test]
fn a_waiting_charger_comes_out_for_whoever_it_can_reach() {
    let mut table = alley("").start();
    table.play("instinct", &[1, 1]).pass().play("move a 15,33", &[]).pass();
    assert!(!table.play_then("instinct", &[], 1).numbers_needed().is_empty());
}

#[test]
fn with_nowhere_to_hide_a_charger_that_can_reach_nobody_stays_put() {
    let mut table = setup("leader:a@3,20", "cave bear:x@12,20")
        .ground(Terrain::Rock, (0, 0), (59, 39))
        .ground(Terrain::Open, (3, 20), (13, 20))
        .ground(Terrain::Open, (12, 21), (13, 21))
        .start();
    table.play("instinct", &[1, 1]);
    assert_eq!((table.at("x"), table.figure("x").stance), ((12, 20), Stance::Halted));
}

#[test]
fn a_retreat_is_at_normal_move_and_flight_at_fast_until_it_leaves_the_table() {
    let mut retreating = facing_a_gun("Grazer", 20).start();
    assert_eq!(
        (retreating.play("instinct", &PASSING[1]).at("x").0, retreating.figure("x").stance),
        (30, Stance::Retreating)
    );
    assert_eq!(retreating.next_turn().play("instinct", &[]).at("x").0, 35);
    let mut fleeing = facing_a_gun("Grazer", 20).start();
    assert_eq!(
        (fleeing.play("instinct", &PASSING[2]).at("x").0, fleeing.figure("x").stance),
        (37, Stance::Fleeing)
    );
    assert_eq!(
        fleeing.next_turn().play("instinct", &[]).next_turn().play("instinct", &[]).status("x"),
        Status::Gone
    );
}

#[test]
fn a_retreat_ends_when_a_test_makes_it_charge() {
    let mut table = facing_a_gun("Jumbo", 20).start();
    table.play("instinct", &PASSING[2]).pass().play("attack a x", &[1, 1]).pass();
    assert_eq!(table.play("instinct", &PASSING[0]).figure("x").stance, Stance::Charging);
}

#[test]
fn a_cornered_creature_fights() {
    let dead_end = facing_a_gun("Grazer", 6).ground(Terrain::Rock, (5, 19), (12, 21)).ground(
        Terrain::Open,
        (5, 20),
        (11, 20),
    );
    let mut table = dead_end.start();
    table.play("instinct", &[6, 6, 1, 1]);
    assert_eq!((table.figure("x").stance, table.numbers_needed()), (Stance::Charging, vec![4]));
}

#[test]
fn to_hide_is_a_normal_move_to_the_nearest_cover_in_any_direction() {
    let open = facing_a_gun("Stalker", 20);
    assert_eq!(open.start().play("instinct", &PASSING[0]).at("x"), (25, 20), "there is none");
    let wooded =
        open.ground(Terrain::Grass, (33, 20), (33, 20)).ground(Terrain::Grass, (15, 25), (15, 25));
    let mut table = wooded.start();
    assert_eq!(
        (table.play("instinct", &PASSING[0]).at("x"), table.figure("x").stance),
        ((30, 20), Stance::Hiding)
    );
    assert_eq!(
        wooded
            .ground(Terrain::Grass, (25, 20), (25, 20))
            .start()
            .play("instinct", &PASSING[0])
            .at("x"),
        (25, 20)
    );
}

#[test]
fn a_halt_lasts_one_activation() {
    let mut table = facing_a_gun("Stalker", 20).start();
    assert_eq!(
        (table.play("instinct", &PASSING[2]).at("x"), table.figure("x").stance),
        ((25, 20), Stance::Halted)
    );
    assert_eq!(
        (table.next_turn().play("instinct", &[]).at("x"), table.figure("x").stance),
        ((20, 20), Stance::Calm)
    );
}

#[test]
fn an_ambusher_moves_towards_its_target_by_cover() {
    let mut table = facing_a_gun("Ambusher", 20).ground(Terrain::Grass, (21, 22), (21, 22)).start();
    assert_eq!(
        (table.play("instinct", &PASSING[0]).at("x"), table.figure("x").stance),
        ((21, 22), Stance::Approaching)
    );
}

#[test]
fn after_a_kill_it_tests_again_and_feeds_for_two_activations_unless_it_charges() {
    let mut table = setup("infantry:a@20,20; infantry:b@50,20", "giant ant:x@21,20").start();
    table.play("instinct", &[1, 1, 6, 6]).next_turn();
    assert_eq!(
        table.play("instinct", &[1, 1]).reactions(),
        [(InSight, CarryOn)],
        "it would have hidden"
    );
    assert_eq!(table.figure("x").stance, Stance::Feeding);
    assert_eq!(table.next_turn().clone().play("instinct", &[]).figure("x").stance, Stance::Feeding);
    assert_eq!(
        table.play("instinct", &[]).next_turn().play("instinct", &[]).figure("x").stance,
        Stance::Calm
    );

    let mut table = setup("infantry:a@20,20; infantry:b@26,20", "giant ant:x@21,20").start();
    table.play("instinct", &[1, 1, 6, 6]).next_turn().play("instinct", &[1, 1, 1, 1]);
    assert_eq!((table.figure("x").stance, table.distance("x", "b")), (Stance::Charging, 1));
}

#[test]
fn instinct_leaves_alone_a_creature_that_has_taken_an_order() {
    let mut table = setup("infantry:a@5,20", "dire wolf:x@40,20; dire wolf:y@40,22").start();
    table.play("move x 41,20", &[]).play("instinct", &[6, 6]);
    assert_eq!((table.at("x"), table.reactions().len()), ((41, 20), 1));
    assert!(!table.allows("move y 41,22"));
}
