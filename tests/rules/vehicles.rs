use monster_hunt::engine::grid::{Inches, Terrain};
use monster_hunt::engine::model::{Refusal, Status};

use crate::table::{ABLE, Table, setup};

const FAR_ANT: &str = "giant ant:x@58,38";
/// Enough men, far from the action, that the army is not beaten.
const RESERVE: &str = "infantry:r@2,37 count:6";

fn bitten(squad: &str) -> Table {
    setup(&format!("{squad} | {RESERVE}"), "giant ant:x@9,10").start()
}

#[test]
fn a_shot_from_a_vehicle_that_has_moved_adds_two() {
    let mut table = setup("tank:t@5,5 | jeep:j@5,9; infantry:a", "blob:x@14,6").army_to_play();
    assert_eq!([table.needs("t", "x"), table.needs("a", "x")], [6, 8]);
    table.play("move t 4,5", &[]).play("move j 4,9", &[]);
    assert_eq!([table.needs("t", "x"), table.needs("a", "x")], [8, 10]);
    assert_eq!(table.at("a"), (4, 9));
}

#[test]
fn a_vehicle_fired_from_at_the_halt_cannot_then_move() {
    let mut table = setup("tank:t@5,5 | jeep:j@5,9; infantry:a", "blob:x@14,6").army_to_play();
    table.play("attack t x", &[1, 1]).play("attack a x", &[1, 1]);
    assert_eq!(
        [table.refused("move t 4,5"), table.refused("move j 4,9")],
        [Refusal::FiredAtTheHalt; 2]
    );
}

#[test]
fn a_jeep_makes_one_attack_in_all_and_nobody_fires_from_an_apc() {
    let table =
        setup("armed jeep:j@5,9; infantry:a; infantry:b | apc:v@5,3; infantry:c", "blob:x@14,6")
            .army_to_play();
    let one_attack = Refusal::VehicleHasFired(table.id("j"));
    let mut fired = table.clone();
    fired.play("attack a x", &[1, 1]);
    assert_eq!([fired.refused("attack b x"), fired.refused("attack j x")], [one_attack; 2]);
    assert_eq!(table.clone().play("attack j x", &[1, 1]).refused("attack a x"), one_attack);
    assert_eq!(table.refused("attack c x"), Refusal::CannotFireAboard(table.id("v")));
}

#[test]
fn a_soldier_walks_to_a_vehicle_gets_in_and_is_done() {
    let mut table =
        setup("jeep:j@12,5; infantry:a@5,5; infantry:b@4,5", "giant ant:x@20,5").army_to_play();
    assert_eq!(table.refused("board b j"), Refusal::CannotGetThere { range: Inches(8) });
    assert_eq!(table.play("board a j", &[]).status("a"), Status::Aboard(table.id("j")));
    assert_eq!([table.refused("attack a x"), table.refused("leave a")], [Refusal::Climbed; 2]);
    assert_eq!(table.refused("move j 13,5"), Refusal::Stopped);
}

#[test]
fn nobody_boards_after_attacking_or_climbs_on_the_move() {
    let mut table =
        setup("jeep:j@6,5; infantry:c | infantry:a@5,5; infantry:b@5,6", "giant ant:x@15,5")
            .army_to_play();
    assert_eq!(table.play("attack a x", &[1, 1]).refused("board a j"), Refusal::HasAttacked);
    table.play("move j 6,6", &[]);
    assert_eq!([table.refused("board b j"), table.refused("leave c")], [Refusal::VehicleMoved; 2]);
}

#[test]
fn those_who_get_out_stand_beside_it_and_are_done() {
    let mut table = setup("apc:v@5,5; infantry:a", "giant ant:x@15,5").army_to_play();
    table.play("leave a", &[]);
    assert_eq!((table.status("a"), table.distance("a", "v")), (Status::Active, 1));
    assert_eq!([table.refused("attack a x"), table.refused("move a 1,1")], [Refusal::Climbed; 2]);
    assert_eq!(table.refused("move v 4,5"), Refusal::Stopped);
}

#[test]
fn a_jeep_seats_three_an_apc_nine_and_a_tank_none() {
    let army = "jeep:j@5,5; infantry:p count:2 | apc:v@8,5; infantry:q count:9 | \
                machine gun:m@6,6; infantry:a@7,6; tank:t@6,8";
    let table = setup(army, FAR_ANT).army_to_play();
    assert_eq!(table.refused("board m j"), Refusal::NoSeat { free: 1, needed: 2 });
    assert!(table.allows("board a j"));
    assert_eq!(table.refused("board a v"), Refusal::NoSeat { free: 0, needed: 1 });
    assert_eq!(table.refused("board a t"), Refusal::NotATransport);
}

#[test]
fn a_hit_destroys_infantry_and_teams() {
    for kind in ["infantry", "machine gun", "mortar"] {
        let table = bitten(&format!("{kind}:a@10,10"));
        assert!(!table.clone().play("attack x a", &[1, 2]).is_dead("a"));
        assert!(table.clone().play("attack x a", &[2, 2]).is_dead("a"));
    }
}

#[test]
fn a_jeep_is_destroyed_on_one_to_three_and_everyone_throws_to_live() {
    let mut table = bitten("jeep:j@10,10; infantry:a; infantry:b");
    table.play("attack x j", &[3, 3, 3, 2, 3, 3]);
    assert_eq!(table.numbers_needed(), [4 + 2]);
    assert_eq!(
        ["j", "a", "b", "j/1"].map(|name| table.status(name)),
        [Status::Dead, Status::Dead, Status::Active, Status::Active]
    );
    assert_eq!(
        (table.kind("j/1"), table.figure("j/1").squad, table.distance("j/1", "j")),
        ("infantry", Some(ABLE), 1)
    );
}

#[test]
fn on_four_to_six_someone_in_the_jeep_is_killed() {
    let mut table = bitten("jeep:j@10,10; infantry:a; infantry:b");
    table.play("attack x j", &[3, 3, 4, 3]);
    assert_eq!(["j", "a", "b"].map(|name| table.is_dead(name)), [false, false, true]);
}

#[test]
fn a_passenger_replaces_a_dead_driver_and_an_empty_jeep_is_lost() {
    let mut table = bitten("jeep:j@10,10; infantry:a");
    table.play("attack x j", &[3, 3, 6, 1]).pass();
    assert!(table.allows("move j 15,10"));
    assert_eq!(
        [table.refused("leave a"), table.refused("attack a x")],
        [Refusal::Driving(table.id("j")); 2]
    );
    table.pass().play("attack x j", &[3, 3, 6]);
    assert!(table.is_dead("a") && table.is_dead("j"));
}

#[test]
fn a_hit_destroys_an_apc_or_a_tank_and_those_inside_live_on_three() {
    let mut apc = bitten("apc:v@10,10; infantry:a; infantry:b");
    assert!(!apc.clone().play("attack x v", &[3, 4]).is_dead("v"));
    apc.play("attack x v", &[4, 4, 3, 2, 2, 6]);
    assert_eq!(["v", "a", "b", "v/1"].map(|name| apc.is_dead(name)), [true, false, true, false]);
    let mut tank = bitten("tank:t@10,10");
    let before = tank.battle.ids().count();
    assert_eq!(tank.play("attack x t", &[4, 4, 3, 1, 5]).battle.ids().count(), before + 2);
}

#[test]
fn without_surviving_crews_only_passengers_throw() {
    let mut table = setup(&format!("apc:v@10,10; infantry:a | {RESERVE}"), "giant ant:x@9,10")
        .with("crews_survive: false")
        .start();
    let before = table.battle.ids().count();
    table.play("attack x v", &[4, 4, 3]);
    assert_eq!((table.status("a"), table.battle.ids().count()), (Status::Active, before));
}

#[test]
fn survivors_are_lost_when_there_is_no_ground_within_three_inches() {
    let island =
        setup(&format!("jeep:j@10,10; infantry:a; infantry:b | {RESERVE}"), "giant ant:x@9,10")
            .with("crews_survive: false");
    let mut table = island
        .ground(Terrain::Lake, (5, 5), (15, 15))
        .ground(Terrain::Open, (10, 10), (10, 10))
        .start();
    table.play("attack x j", &[3, 3, 1, 6, 6]);
    assert_eq!(
        (table.at("a"), table.status("a"), table.status("b")),
        ((10, 10), Status::Active, Status::Dead)
    );
}

#[test]
fn a_guns_crew_appears_as_panicking_infantry_and_runs() {
    let mut table = bitten("artillery:g@10,10");
    table.play("attack x g", &[2, 2]);
    assert!(table.is_dead("g") && table.battle[ABLE].panicking);
    for name in ["g/1", "g/2", "g/3"] {
        assert!(table.kind(name) == "infantry" && table.distance(name, "x") >= 6, "{name}");
    }
}

#[test]
fn a_ram_needs_four_and_the_dv_and_a_miss_harms_nobody() {
    let mut table = setup("jeep:j@5,5", "giant ant:x@15,5 hp:20").army_to_play();
    table.play("ram j x", &[2, 3]);
    assert_eq!(
        (table.numbers_needed(), table.hp("x"), table.at("j"), table.status("j")),
        (vec![6], 20, (14, 5), Status::Active)
    );
    assert_eq!(table.refused("ram j x"), Refusal::AlreadyAttacked);
}

#[test]
fn a_jeep_that_rams_does_one_die_and_is_destroyed() {
    let mut table =
        setup(&format!("jeep:j@5,5 | {RESERVE}"), "giant ant:x@15,5 hp:20").army_to_play();
    table.play("ram j x", &[3, 3, 5, 1]);
    assert_eq!((table.hp("x"), table.is_dead("j")), (15, true));
}

#[test]
fn a_creature_rammed_by_armour_strikes_back_dead_or_alive() {
    let against = |kind: &str, hp| {
        setup(
            &format!("{kind}:v@5,5 | {RESERVE}"),
            &format!("giant ant:x@15,5 hp:{hp}; giant ant:y@58,5"),
        )
        .army_to_play()
    };
    let mut apc = against("apc", 20);
    apc.play("ram v x", &[3, 3, 4, 5, 3, 4]);
    assert_eq!((apc.hp("x"), apc.numbers_needed(), apc.is_dead("v")), (11, vec![6, 8], false));
    let mut tank = against("tank", 15);
    tank.play("ram v x", &[3, 3, 5, 5, 5, 4, 4, 1, 1, 1]);
    assert!(tank.is_dead("x") && tank.is_dead("v"));
}

#[test]
fn only_vehicles_ram_and_only_what_they_can_reach() {
    let table = setup("infantry:a@14,6; tank:t@1,5", "giant ant:x@15,5").army_to_play();
    assert_eq!(table.refused("ram a x"), Refusal::CannotRam);
    assert_eq!(table.refused("ram t x"), Refusal::CannotGetThere { range: Inches(13) });
}

#[test]
fn a_vehicle_with_no_crew_of_its_own_lasts_until_its_last_passenger_is_dead() {
    let cart = r#"unit_kinds: [(name: "cart", frame: OpenVehicle, move: 4, seats: 4)]"#;
    let army = format!("cart:c@10,10; infantry:a; infantry:b | {RESERVE}");
    let mut table = setup(&army, "giant ant:x@9,10").with(cart).start();
    // The bite hits, the cart holds on a 4, and the first of the two inside is struck.
    table.play("attack x c", &[6, 6, 4, 1]);
    assert!(table.is_dead("a"));
    assert_eq!(table.status("c"), Status::Active);
    assert_eq!(table.status("b"), Status::Aboard(table.id("c")));
    table.next_turn().play("attack x c", &[6, 6, 4]);
    assert!(table.is_dead("b") && table.is_dead("c"));
}

#[test]
fn armour_stops_a_poison_that_is_trodden_in() {
    let slime = r#"creature_kinds: [(name: "slime", move: 6, hp: 9, subclass: Stalker,
        attacks: [(name: "ooze", tramples: true, poison: true, damage: "1d6")])]"#;
    let army = format!("tank:t@10,10 | infantry:a@12,10 | {RESERVE}");
    let mut table = setup(&army, "slime:x@9,10").with(slime).start();
    table.play("move x 13,10", &[]);
    assert_eq!([table.status("t"), table.status("a")], [Status::Active, Status::Dead]);
}

#[test]
fn a_guns_crew_runs_once_in_the_turn_that_it_bolts_and_first_rallies_in_the_next() {
    let mut table = setup("artillery:g@30,20; leader:r@30,30", "giant ant:x@32,20").start();
    table.play("attack x g", &[6, 6]);
    let places = |table: &Table| ["g/1", "g/2", "g/3", "r"].map(|name| table.at(name));
    let after_one_run = places(&table);
    assert_eq!(places(table.play("end", &[])), after_one_run);
    assert!(table.battle[ABLE].panicking);
    assert!(!table.play("end", &[]).play("end", &[5]).battle[ABLE].panicking);
}

#[test]
fn a_second_gun_lost_in_one_turn_sends_only_its_own_crew_running() {
    let guns = "artillery:g@30,10; artillery:h@30,30";
    let mut table = setup(guns, "giant ant:x@32,10; giant ant:y@32,30").start();
    let first_crew = table.play("attack x g", &[6, 6]).at("g/1");
    assert_eq!(table.play("attack y h", &[6, 6]).at("g/1"), first_crew);
    assert!(table.distance("h/1", "y") >= 4);
}

#[test]
fn nobody_gets_out_between_two_impassable_corners() {
    let table = setup("jeep:j@10,10 facing:NorthEast; infantry:a", "giant ant:x@50,30")
        .ground(Terrain::Rock, (10, 8), (12, 10))
        .ground(Terrain::Open, (10, 10), (10, 10))
        .ground(Terrain::Open, (11, 9), (11, 9));
    assert_ne!(table.army_to_play().play("leave a", &[]).at("a"), (11, 9));
}
