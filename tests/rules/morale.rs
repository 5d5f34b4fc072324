use monster_hunt::engine::model::{Cause, Event, Refusal, SquadId, Status};

use crate::table::{ABLE, BAKER, CHARLIE, Table, setup};

fn checks(table: &Table) -> Vec<(SquadId, Cause, u8)> {
    let check = |event| {
        if let Event::MoraleChecked { squad, cause, needs, .. } = event {
            Some((squad, cause, needs))
        } else {
            None
        }
    };
    table.events().filter_map(check).collect()
}

#[test]
fn a_creature_within_ten_inches_forces_a_check_that_fails_only_on_a_one() {
    let near = setup("leader:a@20,20", "giant ant:x@30,20").start();
    assert!(!near.clone().play("end", &[2]).battle[ABLE].panicking);
    assert!(near.clone().play("end", &[1]).battle[ABLE].panicking);
    assert_eq!(checks(setup("leader:a@20,20", "giant ant:x@31,20").start().play("end", &[])), []);
}

#[test]
fn a_squad_that_was_attacked_checks_hit_or_miss_and_only_once() {
    let mut table =
        setup("infantry:a@5,5", "").army("Rivals", "infantry:b@20,5", &["Zulu"]).start();
    table.play("attack a b", &[1, 1]).play("end", &[]).play("end", &[4]);
    assert_eq!(checks(&table), [(BAKER, Cause::Attacked, 2)]);
    assert_eq!(checks(table.play("end", &[]).play("end", &[])), []);
}

#[test]
fn a_death_shakes_friends_within_ten_inches_and_a_squad_throws_one_die_however_many_causes() {
    let army = "infantry:a@30,20; infantry:b@30,22 count:2 | infantry:c@20,20 | infantry:d@30,9";
    let mut table = setup(army, "giant ant:x@31,20").start();
    table.play("attack x a", &[6, 6]).play("end", &[3, 3]);
    assert_eq!(checks(&table), [(ABLE, Cause::Death, 2), (BAKER, Cause::Death, 2)]);
}

#[test]
fn at_half_strength_a_squad_holds_only_on_a_six_at_every_later_check() {
    let mut table =
        setup("leader:a@28,20; infantry:b@30,20 | infantry:r@2,2 count:4", "giant ant:x@31,20")
            .start();
    table.play("attack x b", &[6, 6]);
    assert!(table.clone().play("end", &[5]).battle[ABLE].panicking);
    assert!(!table.play("end", &[6]).battle[ABLE].panicking);
    assert_eq!(checks(table.pass().play("end", &[6])), [(ABLE, Cause::CreatureNear, 6)]);
}

#[test]
fn a_vehicle_is_one_unit_and_its_bailed_out_crew_does_not_count() {
    let mut table =
        setup("leader:a@20,20; tank:t@29,20 | infantry:r@2,2 count:4", "giant ant:x@31,20").start();
    table.play("attack x t", &[6, 6, 6, 6, 6]);
    assert_eq!(checks(table.play("end", &[6])), [(ABLE, Cause::Death, 6)]);
}

#[test]
fn panic_spreads_from_squad_to_squad_whatever_their_order() {
    let table =
        setup("leader:a@20,20 | leader:b@30,20 | leader:c@40,20", "giant ant:x@50,20").start();
    let expected = [
        (CHARLIE, Cause::CreatureNear, 2),
        (BAKER, Cause::PanicNear, 2),
        (ABLE, Cause::PanicNear, 2),
    ];
    assert_eq!(checks(table.clone().play("end", &[1, 1, 2])), expected);
    assert_eq!(checks(table.clone().play("end", &[1, 2])), expected[..2]);
}

#[test]
fn a_panicking_squad_runs_at_once_at_its_full_move_and_does_nothing_else() {
    let mut table = setup("leader:a@20,20", "giant ant:x@25,20").start();
    assert_eq!(table.play("end", &[1]).at("a"), (14, 20));
    assert_eq!(
        [table.refused("attack a x"), table.refused("move a 13,20")],
        [Refusal::Panicking; 2]
    );
}

#[test]
fn a_leader_rallies_on_five_and_the_squad_acts_with_no_further_check() {
    let mut table = setup("leader:a@20,20", "giant ant:x@22,20").start();
    table.play("end", &[1]).play("end", &[]);
    assert_eq!(table.clone().play("end", &[4]).at("a"), (8, 20));
    assert!(table.play("end", &[5]).allows("attack a x"));
}

#[test]
fn a_tank_or_gun_carries_its_own_leader_and_a_gun_stays_put() {
    let mut table = setup("artillery:g@20,20", "giant ant:x@25,20").start();
    assert_eq!(
        (table.play("end", &[1]).at("g"), table.refused("attack g x")),
        ((20, 20), Refusal::Panicking)
    );
    assert!(table.play("end", &[]).play("end", &[5]).allows("attack g x"));
    let mut tank = setup("tank:t@20,20", "giant ant:x@25,20").start();
    assert!(!tank.play("end", &[1]).play("end", &[]).play("end", &[5]).battle[ABLE].panicking);
}

#[test]
fn a_squad_with_a_leader_halts_at_the_edge_and_one_without_leaves() {
    let mut led = setup("leader:a@3,20", "giant ant:x@8,20").start();
    let halted_at = led.play("end", &[1]).at("a");
    led.play("end", &[]).play("end", &[1]);
    assert_eq!((halted_at.0, led.at("a"), led.status("a")), (0, halted_at, Status::Active));
    let mut leaderless = setup("infantry:a@3,20 | leader:r@50,2", "giant ant:x@8,20").start();
    assert_eq!(leaderless.play("end", &[1]).status("a"), Status::Gone);
}

#[test]
fn a_squad_at_half_strength_leaves_only_once_it_has_failed_to_rally() {
    let mut table =
        setup("leader:a@3,20; infantry:b@7,20 | leader:r@50,2 count:3", "giant ant:x@8,20").start();
    assert_eq!(table.play("attack x b", &[6, 6]).play("end", &[5]).status("a"), Status::Active);
    assert_eq!(table.play("end", &[]).play("end", &[4]).status("a"), Status::Gone);
}

#[test]
fn a_dead_leader_rallies_nobody() {
    let mut table = setup("leader:a@40,20; infantry:b@38,20 count:2", "giant ant:x@41,20").start();
    table.play("attack x a", &[6, 6]).play("end", &[1]).play("end", &[]).play("end", &[]);
    assert!(table.battle[ABLE].panicking);
}
