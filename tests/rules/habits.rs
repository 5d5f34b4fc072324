use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Event, Response, Stance, Status, Test, Turn};

use crate::table::{MONSTERS, Setup, Table, setup};

/// Nobody sees farther than a cell, so that no test is taken.
fn in_the_dark(army: &str, monsters: &str) -> Setup {
    setup(army, monsters).with("sight: 1")
}

/// Plays the creatures' phase this many times, with every die showing `face`.
fn live(table: &mut Table, turns: usize, face: u8) -> &mut Table {
    for turn in 0..turns {
        if turn > 0 {
            table.next_turn();
        }
        table.play_then("instinct", &[], face);
    }
    table
}

#[test]
fn a_stalker_closes_by_scent_and_attacks_on_contact() {
    let mut table = in_the_dark("infantry:a@5,20", "dire wolf:x@22,20").start();
    assert_eq!(
        (table.play("instinct", &[]).at("x"), table.figure("x").stance),
        ((13, 20), Stance::Calm)
    );
    assert_eq!(table.next_turn().play("instinct", &[1, 1]).numbers_needed(), [6]);
}

#[test]
fn a_stalker_prefers_a_hidden_cell_that_takes_it_at_least_half_way() {
    let second_move = |grass_at: usize| {
        let mut table = setup("infantry:a@5,20", "giant ant:x@50,20")
            .ground(Terrain::Grass, (grass_at, 20), (grass_at, 20))
            .start();
        table.play("instinct", &[6, 6]).next_turn().play("instinct", &[]).at("x").0
    };
    assert_eq!([second_move(45), second_move(46)], [45, 40]);
}

#[test]
fn a_stalker_finds_its_way_round_a_wall() {
    let mut table = in_the_dark("infantry:a@20,5", "giant ant:x@24,5")
        .ground(Terrain::Rock, (22, 0), (22, 18))
        .start();
    assert_eq!(live(&mut table, 3, 1).distance("x", "a"), 1);
}

#[test]
fn an_ambusher_waits_in_cover_or_makes_for_the_cover_nearest_its_prey() {
    let two_woods = |at: &str| {
        in_the_dark("infantry:a@5,20", &format!("giant spider:x@{at}")).ground(
            Terrain::Woods,
            (40, 20),
            (40, 20),
        )
    };
    assert_eq!(
        live(&mut two_woods("40,20").ground(Terrain::Woods, (20, 20), (20, 20)).start(), 3, 1)
            .at("x"),
        (40, 20)
    );
    assert_eq!(
        live(&mut two_woods("38,20").ground(Terrain::Woods, (20, 20), (20, 20)).start(), 3, 1)
            .at("x"),
        (20, 20)
    );
}

#[test]
fn from_turn_six_the_last_ambushers_come_out_to_hunt() {
    let lair = |others: &str| {
        in_the_dark("infantry:a@2,2", &format!("giant spider:x@50,30{others}")).ground(
            Terrain::Grass,
            (50, 30),
            (50, 30),
        )
    };
    let mut table = lair("").start();
    assert_eq!(live(&mut table, 5, 1).at("x"), (50, 30));
    assert_ne!(table.next_turn().play("instinct", &[]).at("x"), (50, 30));
    let caged_stalker = lair("; dire wolf:w@59,39")
        .ground(Terrain::Rock, (58, 38), (59, 38))
        .ground(Terrain::Rock, (58, 39), (58, 39));
    assert_eq!(live(&mut caged_stalker.start(), 7, 1).at("x"), (50, 30));
}

#[test]
fn a_predator_hunts_a_herbivore_which_takes_it_for_a_humanoid_and_the_bite_for_fire() {
    let mut table = setup("", "cave lion:x@10,20; aurochs:y@20,20 hp:28").start();
    table.play("instinct", &[6, 6, 1, 1, 4, 5, 4, 5]);
    assert_eq!((table.figure("x").stance, table.hp("y")), (Stance::Charging, 26));
    assert_eq!(
        table.reactions(),
        [(Test::ReceivedFire, Response::CarryOn), (Test::InSight, Response::CarryOn)]
    );
}

#[test]
fn hunters_prefer_the_army_unless_the_scenario_says_otherwise() {
    let between = in_the_dark("infantry:a@2,20", "cave lion:x@30,20; glyptodon:y@50,20");
    assert!(between.start().play("instinct", &[]).at("x").0 < 30);
    assert!(
        between.with("hunters_prefer_army: false").start().play("instinct", &[]).at("x").0 > 30
    );
}

#[test]
fn a_scavenger_comes_to_a_kill_and_drives_the_killer_off_or_fights_it() {
    let mut table =
        setup("", "cave bear:b@30,20; cave lion:x@17,20; glyptodon:y@19,20 hp:1").start();
    table.play("move b 29,20", &[]).play("instinct", &[6, 6, 6]);
    assert!(table.is_dead("y"));
    assert_eq!(
        table.next_turn().play_then("instinct", &[], 1).figure("b").stance,
        Stance::Scavenging
    );
    assert_eq!(table.figure("x").stance, Stance::Feeding);
    table.next_turn();
    let challenge = |table: &Table| {
        table.events().find_map(|event| {
            if let Event::Challenged { gave_way, .. } = event { Some(gave_way) } else { None }
        })
    };
    assert_eq!(challenge(table.clone().play_then("instinct", &[5, 5], 1)), Some(false));
    assert_eq!(challenge(table.play("instinct", &[5, 6])), Some(true));
    assert!(table.distance("x", "y") > 3);
    assert_eq!(table.next_turn().play("instinct", &[]).figure("b").stance, Stance::Feeding);
}

#[test]
fn a_scavenger_attacks_small_animals_within_its_fast_move() {
    let attacks = |other: &str| {
        setup("", &format!("cave bear:x@10,20; {other}"))
            .start()
            .play_then("instinct", &[], 1)
            .figure("x")
            .stance
    };
    assert_eq!(
        ["hare:y@23,20", "hare:y@24,20", "aurochs:y@15,20"].map(attacks),
        [Stance::Charging, Stance::Calm, Stance::Calm]
    );
}

#[test]
fn a_herd_drifts_together_and_with_no_army_the_battle_runs_to_its_limit() {
    let mut table = setup("", "megaloceros:x@30,20 count:4").with("turns: 12").start();
    let start = table.at("x1");
    live(&mut table, 12, 1);
    assert_ne!(table.at("x1"), start);
    assert!(["x2", "x3", "x4"].iter().all(|name| table.distance("x1", name) <= 10));
    assert_eq!((table.pass().winner(), table.battle.turn()), (None, Turn(12)));
}

#[test]
fn a_goal_takes_the_place_of_the_habit() {
    let village = r#"zones: [(name: "village", from: (50, 18), to: (55, 22))]"#;
    let mut table =
        in_the_dark("infantry:a@2,20", r#"giant ant:x@20,20 goal:"village""#).with(village).start();
    assert_eq!(live(&mut table, 3, 1).at("x").0, 50);
    assert!(table.next_turn().play("instinct", &[]).at("x").0 < 50, "and then it hunts");
}

#[test]
fn creatures_taken_by_surprise_do_nothing_until_they_wake() {
    let mut table =
        in_the_dark("infantry:a@2,20", "giant ant:x@50,20").side(MONSTERS, "wakes: 3").start();
    assert_eq!(live(&mut table, 2, 1).at("x"), (50, 20));
    assert_eq!(
        (table.next_turn().play("instinct", &[]).at("x"), table.status("x")),
        ((40, 20), Status::Active)
    );
}

/// A blind ant with a move of 6 or more, far from the army, on a side with these objectives.
fn sent_to(objectives: &str, ant: &str) -> Table {
    let zones = r#"zones: [(name: "near", from: (20, 5), to: (21, 6)),
        (name: "far", from: (55, 5), to: (56, 6)), (name: "nest", from: (5, 0), to: (5, 0))]"#;
    let ants = in_the_dark("infantry:a@0,39", &format!("giant ant:x@5,5 {ant}")).with(zones);
    ants.side(MONSTERS, &format!("objectives: [{objectives}]")).start()
}

fn ending(mut table: Table) -> Table {
    while table.play_then("instinct", &[], 1).battle.outcome().is_none()
        && table.pass().pass().battle.outcome().is_none()
    {}
    table
}

#[test]
fn instinct_makes_for_the_nearest_zone_that_its_side_must_reach() {
    let table = ending(sent_to(r#"Reach(zone: "far"), Reach(zone: "near")"#, ""));
    let moves = 15_u16.div_ceil(table.battle.pace(table.id("x")).0);
    assert_eq!((table.winner(), table.at("x").0), (Some(MONSTERS), 20));
    assert_eq!(table.battle.turn(), Turn(moves));
}

#[test]
fn instinct_stays_in_a_zone_that_its_side_must_hold() {
    for ant in ["", r#"goal:"near""#] {
        let table = ending(sent_to(r#"Hold(zone: "near", turns: 5)"#, ant));
        let moves = 15_u16.div_ceil(table.battle.pace(table.id("x")).0);
        assert_eq!((table.winner(), table.battle.turn()), (Some(MONSTERS), Turn(moves + 4)));
    }
}

#[test]
fn a_creature_with_a_goal_of_its_own_keeps_to_that() {
    let mut table = sent_to(r#"Reach(zone: "near")"#, r#"goal:"nest""#);
    assert_eq!(live(&mut table, 1, 1).at("x"), (5, 0));
    assert!(live(table.next_turn(), 1, 1).at("x").1 > 0, "then it stalks the man");
}
