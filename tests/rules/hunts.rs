//! What the campaigns' hunts add: the Reaction of Prey, hamstringing and knock-outs.

use std::sync::Arc;

use monster_hunt::engine::dice::Pool;
use monster_hunt::engine::forecast;
use monster_hunt::engine::grid::{Direction, Inches, Terrain};
use monster_hunt::engine::model::{Battle, Hp, Prey, Response, Scenario, Stance, Test};

use crate::table::{ARMY, Setup, Table, setup};

/// The creature `x` and its herd take alarm within 12", or 4" of a hunter in cover.
fn hunted(setup: &Setup) -> Table {
    let scenario = Scenario::clone(setup.start().battle.scenario());
    let herd = scenario.figures.iter().find_map(|muster| muster.herd).unwrap();
    let prey = Prey {
        herd,
        alarm: Inches(12),
        alarm_in_cover: Inches(4),
        flees_to: 6,
        scatters_to: 8,
        fights_for: Pool::new(1, 3),
    };
    Table {
        battle: Battle::new(Arc::new(Scenario { prey: Some(prey), ..scenario }), 0),
        log: Vec::new(),
    }
}

#[test]
fn prey_flees_on_two_to_six_scatters_on_seven_or_eight_and_fights_on_nine_or_more() {
    let table = hunted(&setup("infantry:a@18,20", "aurochs:x@30,20"));
    let responses = [[1, 1], [3, 3], [3, 4], [4, 4], [4, 5], [6, 6]]
        .map(|dice| table.clone().play_then("instinct", &dice, 1).reactions());
    let printed = [
        Response::Flee,
        Response::Flee,
        Response::Scatter,
        Response::Scatter,
        Response::Charge,
        Response::Charge,
    ];
    assert_eq!(responses, printed.map(|response| vec![(Test::Prey, response)]));
    let shown =
        forecast::if_shot(table.battle.view(ARMY), &[table.id("a")], table.id("x")).unwrap();
    let in_36: Vec<_> = shown
        .responses
        .iter()
        .map(|&(response, chance)| (response, (36.0 * chance).round()))
        .collect();
    assert_eq!(
        in_36,
        [(Response::Flee, 15.0), (Response::Scatter, 11.0), (Response::Charge, 10.0)]
    );
}

#[test]
fn prey_can_be_stalked_through_cover_until_it_is_attacked() {
    assert_eq!(
        hunted(&setup("infantry:a@17,20", "aurochs:x@30,20")).play("instinct", &[]).reactions(),
        []
    );
    let mut table = hunted(&setup("infantry:a@22,20", "aurochs:x@30,20").ground(
        Terrain::Grass,
        (22, 20),
        (22, 20),
    ));
    assert_eq!(table.clone().play("instinct", &[]).reactions(), []);
    table.pass().play("attack a x", &[1, 1]).pass();
    assert_eq!(table.play("instinct", &[1, 1]).figure("x").stance, Stance::Fleeing);
}

#[test]
fn a_herd_throws_once_and_flees_one_way_or_scatters_several() {
    let table = hunted(&setup("infantry:a@20,20", "deer:x@30,20 count:4"));
    let eastwards = |dice| {
        let mut after = table.clone();
        after.play("instinct", dice);
        ["x1", "x2", "x3", "x4"]
            .into_iter()
            .filter(|name| after.at(name).0 > table.at(name).0 + 5)
            .count()
    };
    assert_eq!(eastwards(&[1, 1]), 4);
    assert!(eastwards(&[3, 4]) <= 2);
}

#[test]
fn prey_fights_for_its_rounds_and_then_throws_again() {
    let mut table = hunted(&setup("infantry:a@28,20", "aurochs:x@30,20"));
    table.play("instinct", &[6, 6, 2, 1, 1]).next_turn();
    assert_eq!(table.play("instinct", &[1, 1]).numbers_needed(), [6]);
    assert_eq!(
        table.next_turn().play("instinct", &[1, 1]).reactions(),
        [(Test::Prey, Response::Flee)]
    );
}

fn pack_and_prey() -> Table {
    let wolf = r#"creature_kinds: [(name: "dire wolf", attributes: [Hamstrings, Hardy])]"#;
    setup("", "dire wolf:w@9,10 hp:3; dire wolf:v@50,30")
        .creatures("Herd", "aurochs:x@10,10 hp:28")
        .with(wolf)
        .start()
}

#[test]
fn each_hamstringing_wound_takes_two_inches_off_both_moves() {
    let mut table = pack_and_prey();
    let moves = |table: &Table| {
        (table.battle.pace(table.id("x")).0, table.battle.fast_pace(table.id("x")).0)
    };
    assert_eq!(moves(table.play("attack w x", &[1, 1])), (7, 14));
    assert_eq!(moves(table.next_turn().play("attack w x", &[6, 6, 1])), (5, 12));
    for _ in 0..3 {
        table.next_turn().play("attack w x", &[6, 6, 1]);
    }
    assert_eq!(moves(&table), (1, 6));
}

#[test]
fn a_hardy_creature_is_knocked_out_below_nothing_and_leaves_no_carcass() {
    let mut table = pack_and_prey();
    let wolf = *table.pass().play("attack x w", &[6, 6, 5, 5]).figure("w");
    assert_eq!((wolf.is_in_play(), wolf.meat, wolf.body.unwrap().deficit), (false, 0, Hp(7)));
}

/// The way that each of four deer goes when its herd flees.
fn flight(setup: &Setup) -> [Option<Direction>; 4] {
    let before = hunted(setup);
    let mut after = before.clone();
    after.play("instinct", &[1, 1]);
    ["x1", "x2", "x3", "x4"].map(|it| before.figure(it).base().bearing(after.figure(it).base()))
}

#[test]
fn a_herd_between_two_hunters_flees_one_way_and_past_neither() {
    let ways = flight(&setup("infantry:a@25,20; infantry:b@37,20", "deer:x@30,20 count:4"));
    assert!([[Some(Direction::North); 4], [Some(Direction::South); 4]].contains(&ways), "{ways:?}");
}

#[test]
fn a_herd_flees_over_open_ground_and_downhill_where_it_has_the_choice() {
    let herd = setup("infantry:a@20,20", "deer:x@30,20 count:4");
    assert_eq!(flight(&herd), [Some(Direction::East); 4]);
    for terrain in [Terrain::Woods, Terrain::Hill] {
        let open_to_the_north_east = herd.clone().ground(terrain, (28, 18), (59, 39));
        assert_eq!(flight(&open_to_the_north_east), [Some(Direction::NorthEast); 4]);
    }
}

#[test]
fn prey_smells_a_hunter_within_twenty_inches_upwind() {
    let is_alarmed = |hunter: &str, wind: &str| {
        let field = setup(hunter, "deer:x@30,20").fieldcraft().with(&format!("wind: {wind}"));
        !hunted(&field).play_then("instinct", &[], 1).reactions().is_empty()
    };
    assert!(is_alarmed("infantry:a@10,20", "East"));
    assert!(!is_alarmed("infantry:a@9,20", "East"));
    assert!(!is_alarmed("infantry:a@10,20", "North"));
}

#[test]
fn a_shout_drives_prey_unless_it_has_just_been_attacked() {
    let mut table =
        hunted(&setup("infantry:a@16,20; infantry:b@16,21", "deer:x@30,20").fieldcraft());
    table.play("instinct", &[]).pass().play("shout a", &[]);
    let answer = |table: &mut Table| table.pass().play_then("instinct", &[6, 6], 1).reactions();
    assert_eq!(answer(&mut table.clone()), [(Test::HearsNoise, Response::Flee)]);
    assert_eq!(answer(table.play("attack b x", &[1, 1])), [(Test::Prey, Response::Charge)]);
}

#[test]
fn a_third_laming_wound_maddens_huge_prey_which_turns_and_charges_its_full_move() {
    let spear = r#"unit_kinds: [(name: "infantry", attributes: [Hamstrings])]"#;
    let wounded_thrice = |beast: &str| {
        let hunters = "infantry:a@22,20; infantry:b@22,21; infantry:c@22,22";
        let mut table = hunted(&setup(hunters, beast).fieldcraft().with(spear));
        table.play("instinct", &[1, 1]).pass();
        let moves = ["a", "b", "c"].map(|it| {
            table.play_then(&format!("attack {it} x"), &[], 6);
            table.battle.fast_pace(table.id("x")).0
        });
        (moves, table.pass().play_then("instinct", &[], 1).figure("x").stance)
    };
    assert_eq!(wounded_thrice("megatherium:x@24,20 hp:60"), ([4, 2, 6], Stance::Charging));
    assert_eq!(wounded_thrice("cave bear:x@24,20 hp:60"), ([10, 8, 6], Stance::Fleeing));
}
