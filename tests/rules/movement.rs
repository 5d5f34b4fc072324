use monster_hunt::engine::grid::{Cell, Cost, Direction, Inches, Terrain};
use monster_hunt::engine::model::{Phase, Refusal, Status, Turn};

use crate::table::{ARMY, MONSTERS, setup};

const FAR_ANT: &str = "giant ant:x@58,38";

#[test]
fn a_turn_is_creatures_then_squads() {
    let mut table = setup("infantry:a@5,5", FAR_ANT).start();
    assert_eq!((table.battle.turn(), table.battle.phase()), (Turn(1), Phase::Creatures(MONSTERS)));
    assert_eq!(table.refused("move a 6,5"), Refusal::NotItsPhase);
    table.play("end", &[]);
    assert_eq!((table.battle.turn(), table.battle.phase()), (Turn(1), Phase::Squads(ARMY)));
    assert_eq!(table.refused("move x 57,38"), Refusal::NotItsPhase);
    table.play("end", &[]);
    assert_eq!((table.battle.turn(), table.battle.phase()), (Turn(2), Phase::Creatures(MONSTERS)));
}

#[test]
fn two_armies_take_turns_to_go_first() {
    let mut table =
        setup("infantry:a@5,5", "").army("Rivals", "infantry:b@50,30", &["Zulu"]).start();
    let order = [(); 4].map(|()| (table.battle.phase().side().0, table.pass().battle.turn().0));
    assert_eq!(order, [(0, 1), (1, 2), (1, 2), (0, 3)]);
}

#[test]
fn a_straight_step_costs_one_inch_and_a_diagonal_one_and_a_half() {
    let table = setup("infantry:a@10,10", FAR_ANT).army_to_play();
    assert!(
        table.allows("move a 16,10")
            && table.allows("move a 14,14")
            && table.allows("move a 15,12")
    );
    assert_eq!(
        table.refused("move a 17,10"),
        Refusal::TooFar { cost: Cost(14), allowance: Inches(6) }
    );
    assert_eq!(
        table.refused("move a 16,11"),
        Refusal::TooFar { cost: Cost(13), allowance: Inches(6) }
    );
}

#[test]
fn each_ground_is_full_half_or_impassable() {
    for (symbol, soldier, creature) in [
        ('.', 6, 10),
        ('=', 6, 10),
        ('T', 3, 5),
        (',', 6, 10),
        (':', 3, 10),
        ('^', 3, 10),
        ('~', 3, 10),
        ('%', 3, 10),
        ('W', 0, 5),
        ('#', 0, 0),
    ] {
        let table = setup("infantry:a@0,5", "giant ant:x@0,30; pteranodon:p@0,20")
            .ground(Terrain::from_symbol(symbol).unwrap(), (1, 0), (40, 39))
            .start();
        let farthest =
            |name| table.umpire().reach(table.id(name)).cells().map(|cell| cell.x).max().unwrap();
        assert_eq!((farthest("a"), farthest("x")), (soldier, creature), "{symbol}");
        assert_eq!(
            farthest("p") as u16,
            table.umpire().allowance(table.id("p")).0,
            "a flyer ignores {symbol}"
        );
    }
}

#[test]
fn the_worst_cell_under_a_base_sets_the_cost() {
    let lane = setup("tank:t@0,1", FAR_ANT).ground(Terrain::Rock, (0, 3), (30, 3)).ground(
        Terrain::Rock,
        (0, 0),
        (30, 0),
    );
    let table = lane.ground(Terrain::Woods, (0, 2), (30, 2)).army_to_play();
    assert!(table.allows("move t 5,1") && !table.allows("move t 6,1"));
}

#[test]
fn a_figure_that_can_move_at_all_can_move_one_cell() {
    let slug = r#"creature_kinds: [(name: "giant ant", move: 1, fast_move: 1)]"#;
    let table = setup("infantry:a@50,5", "giant ant:x@5,5")
        .with(slug)
        .ground(Terrain::Woods, (0, 0), (9, 9))
        .start();
    assert!(table.allows("move x 6,6") && !table.allows("move x 7,5"));
    assert_eq!(table.umpire().reach(table.id("x")).cells().count(), 9);
    assert_eq!(
        setup("artillery:g@5,5", FAR_ANT).army_to_play().refused("move g 6,5"),
        Refusal::Immobile
    );
}

#[test]
fn a_figure_passes_through_friends_but_not_enemies() {
    let corridor = |army, monsters| {
        setup(army, monsters).ground(Terrain::Rock, (0, 1), (59, 1)).army_to_play()
    };
    let friend = corridor("infantry:a@0,0; infantry:b@2,0", FAR_ANT);
    assert!(friend.allows("move a 4,0"));
    assert_eq!(friend.refused("move a 2,0"), Refusal::Occupied(friend.id("b")));
    assert_eq!(
        corridor("infantry:a@0,0", "giant ant:x@2,0").refused("move a 4,0"),
        Refusal::NoPath
    );
}

#[test]
fn nobody_squeezes_between_two_corners() {
    let one_corner = setup("infantry:a@0,0", FAR_ANT).ground(Terrain::Rock, (1, 0), (1, 0));
    assert!(one_corner.army_to_play().allows("move a 1,1"));
    assert_eq!(
        one_corner.ground(Terrain::Lake, (0, 1), (0, 1)).army_to_play().refused("move a 1,1"),
        Refusal::NoPath
    );
}

#[test]
fn a_refused_move_names_the_ground_or_the_edge() {
    let table = setup("tank:t@56,5", "giant ant:x@5,5")
        .ground(Terrain::Lake, (54, 7), (54, 7))
        .army_to_play();
    assert_eq!(table.refused("move t 53,6"), Refusal::Impassable(Terrain::Lake));
    assert_eq!(table.refused("move t 59,5"), Refusal::OffTheMap(Cell::new(59, 5)));
}

#[test]
fn a_rifleman_moves_once_and_fires_once_in_either_order() {
    let mut table = setup("infantry:a@5,5; infantry:b@5,7", "giant ant:x@18,5").army_to_play();
    table
        .play("move a 6,5", &[])
        .play("attack a x", &[1, 1])
        .play("attack b x", &[1, 1])
        .play("move b 6,7", &[]);
    assert_eq!(table.refused("move a 7,5"), Refusal::AlreadyMoved);
    assert_eq!(table.refused("attack b x"), Refusal::AlreadyAttacked);
    assert!(table.next_turn().allows("move a 7,5") && table.allows("attack b x"));
}

#[test]
fn a_team_moves_or_fires() {
    for team in ["machine gun", "mortar"] {
        let table = setup(&format!("{team}:a@5,5"), "giant ant:x@20,5").army_to_play();
        assert_eq!(
            table.clone().play("move a 6,5", &[]).refused("attack a x"),
            Refusal::MovesOrFires
        );
        assert_eq!(
            table.clone().play_then("attack a x", &[], 1).refused("move a 6,5"),
            Refusal::MovesOrFires
        );
    }
}

#[test]
fn a_creature_faces_the_way_it_last_moved_or_attacked_and_attacks_after_its_move() {
    let mut table =
        setup("infantry:a@10,6; infantry:b@50,30", "giant ant:x@5,5 facing:West").start();
    assert_eq!(table.play("move x 10,5", &[]).figure("x").facing, Direction::East);
    assert_eq!(table.play("attack x a", &[1, 1]).figure("x").facing, Direction::South);
    table.next_turn().play("attack x a", &[1, 1]);
    assert_eq!(table.refused("move x 9,5"), Refusal::MoveComesFirst);
    assert_eq!(table.refused("face x North"), Refusal::MoveComesFirst);
}

#[test]
fn a_figure_withdraws_only_from_the_edge() {
    let mut table = setup("infantry:a@3,5; infantry:b@3,7", FAR_ANT).army_to_play();
    assert_eq!(table.refused("withdraw a"), Refusal::NotAtTheEdge);
    assert_eq!(table.play("move a 0,5", &[]).play("withdraw a", &[]).status("a"), Status::Gone);
}

#[test]
fn deployment_rearranges_figures_inside_the_zone_and_scouts_nothing() {
    let zoned = setup("infantry:a@2,2", "giant ant:x@20,2")
        .fog()
        .with(r#"zones: [(name: "camp", from: (0, 0), to: (5, 20))]"#);
    let mut table =
        zoned.side(ARMY, r#"deploy: "camp""#).ground(Terrain::Rock, (6, 0), (6, 6)).start();
    assert_eq!(table.battle.phase(), Phase::Deployment(ARMY));
    assert_eq!(table.refused("place a 6,10"), Refusal::OutsideDeployment);
    assert_eq!(table.refused("move a 3,2"), Refusal::Deploying);
    assert!(!table.play("place a 5,20", &[]).army_sees("x"));
    assert!(table.play("end", &[]).army_sees("x"));
    assert_eq!((table.at("a"), table.battle.turn()), ((5, 20), Turn(1)));
    assert_eq!(table.pass().refused("place a 2,2"), Refusal::NotDeploying);
}
