use monster_hunt::engine::forecast;
use monster_hunt::engine::model::Event;

use crate::table::{ABLE, Table, setup};

fn near(beast: &str, second_man: i16) -> Table {
    let army = format!("leader:a@10,10; infantry:b@10,{second_man}");
    setup(&army, &format!("{beast}:beast@18,10")).fieldcraft().start()
}

#[test]
fn a_squad_in_close_order_keeps_the_better_of_two_dice() {
    let mut table = near("dire wolf", 13);
    table.play("move beast 11,10", &[]).play("attack beast a", &[1, 1]);
    assert!((forecast::panic(table.umpire(), ABLE) - 1.0 / 36.0).abs() < 1e-9);
    assert!(!table.clone().play("end", &[1, 2]).battle[ABLE].panicking);
    assert!(table.play("end", &[1, 1]).battle[ABLE].panicking);
}

#[test]
fn a_squad_in_close_order_does_not_check_for_a_creature_that_is_only_near() {
    assert!(!near("dire wolf", 13).play("end", &[]).battle[ABLE].panicking);
    assert!(near("dire wolf", 14).play("end", &[1]).battle[ABLE].panicking);
}

#[test]
fn a_loss_takes_the_second_die_away_for_one_check() {
    let army = "leader:a@10,10; infantry:b@11,10; infantry:c@11,11";
    let mut table = setup(army, "dire wolf:wolf@12,10").fieldcraft().start();
    table.play("attack wolf b", &[6, 6]).play("end", &[2]).pass();
    table.play("attack wolf c", &[1, 1]).play("end", &[1, 2]);
    assert!(!table.battle[ABLE].panicking);
}

#[test]
fn a_calm_grazer_is_no_cause_for_a_check() {
    assert!(!near("deer", 14).play("end", &[]).battle[ABLE].panicking);
}

#[test]
fn a_squad_rallies_on_three_in_safety_or_beside_another_leader() {
    // It is in a corner, and cannot run. The wolf snaps at it, and is then 1" or 30" away.
    let needs = |wolf: i16, other: i16| {
        let army = format!("leader:a@0,0 | leader:b@{other},0; infantry:c@{other},1");
        let mut table = setup(&army, "dire wolf:wolf@1,1").fieldcraft().start();
        table.play("attack wolf a", &[1, 1]).play_then("end", &[1, 1], 6).pass();
        for step in [15, 30].into_iter().filter(|_| wolf == 30) {
            table.play(&format!("move wolf {step},4"), &[]).play_then("end", &[1], 6).pass();
        }
        table.pass().events().find_map(|event| match event {
            Event::RallyTried { needs, .. } => Some(needs),
            _ => None,
        })
    };
    assert_eq!([needs(4, 5), needs(4, 4), needs(30, 5)], [Some(5), Some(3), Some(3)]);
}

#[test]
fn a_sleeper_is_no_cause_for_a_check() {
    let table = |beast| setup("leader:a@10,10", beast).start();
    assert!(
        !table("dire wolf:w@18,10 asleep:true").play_then("end", &[], 1).battle[ABLE].panicking
    );
    assert!(table("dire wolf:w@18,10").play_then("end", &[], 1).battle[ABLE].panicking);
}
