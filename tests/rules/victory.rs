use monster_hunt::engine::model::{Ending, ObjectiveId, Refusal, SideId, Status, Turn};
use monster_hunt::engine::rules::victory;

use crate::table::{ARMY, MONSTERS, Setup, Table, setup};

const FORD: &str = r#"zones: [(name: "ford", from: (10, 10), to: (12, 12))]"#;
const KILL: [u8; 3] = [6, 6, 6];

fn ending(table: &Table) -> Option<(Option<SideId>, Ending)> {
    table.battle.outcome().map(|outcome| (outcome.winner, outcome.ending))
}

/// Passes until the battle is over.
fn at_the_end(table: &mut Table) -> &mut Table {
    while table.battle.outcome().is_none() {
        table.pass();
    }
    table
}

fn hunt(objective: &str) -> Setup {
    let game = "mammoth:x@9,5 hp:1; dire wolf:y@9,8 hp:1; dire wolf:z@59,30";
    setup("infantry:a@5,5; infantry:b@5,8", game).side(ARMY, &format!("objectives: [{objective}]"))
}

#[test]
fn the_last_kill_ends_the_battle_at_once() {
    let mut table = setup("infantry:a@5,5; infantry:b@5,6", "giant ant:x@9,5 hp:1").army_to_play();
    assert_eq!(
        ending(table.play("attack a x", &KILL)),
        Some((Some(ARMY), Ending::Beaten(MONSTERS)))
    );
    assert_eq!([table.refused("move b 6,6"), table.refused("end")], [Refusal::BattleOver; 2]);
}

#[test]
fn creatures_that_are_gone_count_as_beaten() {
    assert_eq!(
        setup("infantry:a@5,5", "giant ant:x@59,5").start().play("withdraw x", &[]).winner(),
        Some(ARMY)
    );
}

#[test]
fn an_army_is_beaten_at_three_quarters() {
    let mut table = setup(
        "infantry:a@5,5; infantry:b@5,7; infantry:c@5,9; infantry:d@50,30",
        "giant ant:x@6,5; giant ant:y@6,7; giant ant:z@6,9",
    )
    .start();
    assert_eq!(ending(table.play("attack x a", &[6, 6]).play("attack y b", &[6, 6])), None);
    assert_eq!(
        ending(table.play("attack z c", &[6, 6])),
        Some((Some(MONSTERS), Ending::Beaten(ARMY)))
    );
}

#[test]
fn turn_twenty_ends_a_battle_as_a_draw() {
    let mut table = setup("infantry:a@5,5", "giant ant:x@50,5").start();
    assert_eq!(
        (ending(at_the_end(&mut table)), table.battle.turn()),
        (Some((None, Ending::TurnLimit)), Turn(20))
    );
}

#[test]
fn a_side_may_concede() {
    let mut table = setup("infantry:a@5,5", "giant ant:x@50,5").army_to_play();
    assert_eq!(ending(table.play("concede", &[])), Some((Some(MONSTERS), Ending::Conceded(ARMY))));
}

#[test]
fn destroy_is_won_by_the_kill_and_lost_if_the_quarry_gets_away_or_time_runs_out() {
    let mut table = hunt(r#"Destroy(who: ["x"])"#).army_to_play();
    assert_eq!(ending(table.play("attack b y", &KILL)), None);
    assert_eq!(at_the_end(&mut table.clone()).winner(), Some(MONSTERS));
    assert_eq!(
        ending(table.play("attack a x", &KILL)),
        Some((Some(ARMY), Ending::Achieved(ObjectiveId(0))))
    );
    let mut escaped = hunt(r#"Destroy(who: ["z"])"#).start();
    assert_eq!(
        ending(escaped.play("withdraw z", &[])),
        Some((Some(MONSTERS), Ending::Failed(ARMY, ObjectiveId(0))))
    );
}

#[test]
fn destroying_a_blob_takes_all_its_pieces() {
    let setup = setup(
        "infantry:a@5,5; infantry:b@5,6; infantry:c@5,7",
        "blob:x@8,6 hp:8; dire wolf:z@59,30",
    );
    let mut table = setup.side(ARMY, r#"objectives: [Destroy(who: ["x"])]"#).army_to_play();
    assert_eq!(ending(table.play("attack a x", &KILL).play("attack b x", &KILL)), None);
    assert_eq!(table.play("attack c x/1", &KILL).winner(), Some(ARMY));
}

#[test]
fn protect_is_lost_with_the_charge_and_won_at_the_turn_limit() {
    let escort = setup("infantry:a@5,5; infantry:b@5,7 count:3", "giant ant:x@6,5")
        .side(ARMY, r#"objectives: [Protect(who: ["a"])]"#);
    assert_eq!(
        ending(escort.start().play("attack x a", &[6, 6])),
        Some((Some(MONSTERS), Ending::Failed(ARMY, ObjectiveId(0))))
    );
    assert_eq!(at_the_end(&mut escort.start()).winner(), Some(ARMY));
}

#[test]
fn holding_out_wins_at_the_turn_limit() {
    let mut table = hunt("HoldOut").with("turns: 3").start();
    assert_eq!(
        (ending(at_the_end(&mut table)), table.battle.turn()),
        (Some((Some(ARMY), Ending::TurnLimit)), Turn(3))
    );
}

#[test]
fn with_fieldcraft_holding_out_wins_once_the_creatures_have_had_their_last_turn() {
    let last_turn = hunt("HoldOut").with("turns: 1");
    assert_eq!(last_turn.start().pass().battle.outcome(), None);
    let won = Some((Some(ARMY), Ending::TurnLimit));
    assert_eq!(ending(last_turn.fieldcraft().start().pass()), won);
    // With something left to do, it has its last orders.
    let busy = hunt("Trophies(points: 40)").with("turns: 1").fieldcraft();
    assert_eq!(busy.start().pass().battle.outcome(), None);
}

#[test]
fn a_zone_must_be_held_alone_for_turns_running() {
    let held = setup("infantry:a@10,10", "giant ant:x@20,12")
        .with(FORD)
        .side(ARMY, r#"objectives: [Hold(zone: "ford", turns: 2)]"#);
    let mut table = held.start();
    assert_eq!(
        (ending(at_the_end(&mut table)), table.battle.turn()),
        (Some((Some(ARMY), Ending::Achieved(ObjectiveId(0)))), Turn(2))
    );
    let mut table = held.start();
    table.next_turn().play("move x 12,12", &[]).next_turn().play("move x 20,12", &[]);
    assert_eq!(at_the_end(&mut table).battle.turn(), Turn(4));
}

#[test]
fn figures_that_reach_the_zone_leave_the_table_and_are_not_losses() {
    let convoy = setup("infantry:a@5,10 | jeep:j@2,12; infantry:b", "giant ant:x@50,30").with(FORD);
    let mut table =
        convoy.side(ARMY, r#"objectives: [Reach(zone: "ford", who: ["a", "b"])]"#).army_to_play();
    table.play("move j 10,12", &[]);
    assert_eq!(
        (table.status("b"), ending(&table), victory::losses(&table.battle, ARMY).done),
        (Status::Gone, None, 0)
    );
    assert_eq!(
        ending(table.play("move a 10,10", &[])),
        Some((Some(ARMY), Ending::Achieved(ObjectiveId(0))))
    );
}

#[test]
fn reach_fails_once_too_few_are_left_and_creatures_can_be_sent_to_an_edge() {
    let race =
        setup("infantry:a@5,5; infantry:b@5,20 count:3", "giant ant:x@6,5; giant ant:y@55,30")
            .with(FORD);
    let doomed = race.clone().side(ARMY, r#"objectives: [Reach(zone: "ford", count: 4)]"#);
    assert_eq!(
        ending(doomed.start().play("attack x a", &[6, 6])),
        Some((Some(MONSTERS), Ending::Failed(ARMY, ObjectiveId(0))))
    );
    let mut table = race.side(MONSTERS, r#"objectives: [Reach(zone: "east edge")]"#).start();
    assert_eq!(table.play("move y 59,30", &[]).winner(), Some(MONSTERS));
}

#[test]
fn trophies_are_the_points_of_creatures_killed() {
    let mut table = hunt("Trophies(points: 40)").army_to_play();
    assert_eq!(table.play("attack a x", &KILL).battle[ARMY].trophies, 30);
    assert_eq!(at_the_end(&mut table.clone()).winner(), Some(MONSTERS));
    assert_eq!(table.play("attack b y", &KILL).winner(), Some(ARMY), "30 and 14");
}

#[test]
fn a_hunter_that_is_short_of_its_score_still_wins_by_holding_out() {
    let mut table = hunt("Trophies(points: 40), HoldOut").army_to_play();
    assert_eq!(ending(at_the_end(&mut table)), Some((Some(ARMY), Ending::TurnLimit)));
}

#[test]
fn of_rival_armies_the_one_with_most_trophies_wins() {
    let rivals = hunt("MostTrophies")
        .army("Rivals", "infantry:r@14,5", &["Zulu"])
        .side(SideId(2), "objectives: [MostTrophies]");
    assert_eq!(at_the_end(&mut rivals.start()).winner(), None);
    let mut table = rivals.army_to_play();
    table.play("attack b y", &KILL).pass().play("attack r x", &KILL);
    assert_eq!(ending(at_the_end(&mut table)), Some((Some(SideId(2)), Ending::Trophies)));
}

#[test]
fn reinforcements_come_on_their_turn_as_near_as_they_can_and_keep_their_side_in_the_battle() {
    let waves = setup(
        "infantry:a@5,5 | jeep:j@30,30; infantry:b",
        "giant ant:x@9,5 hp:1; giant ant:y@6,5 arrives:3",
    );
    let mut table =
        waves.replace(r#"name: "Baker","#, r#"name: "Baker", arrives: 2,"#).army_to_play();
    table.play("attack a x", &KILL).play("move a 6,5", &[]);
    assert_eq!(
        (ending(&table), table.status("j"), table.status("b")),
        (None, Status::Waiting, Status::Waiting)
    );
    table.pass();
    assert_eq!(
        (table.at("j"), table.status("b"), table.status("y")),
        ((30, 30), Status::Aboard(table.id("j")), Status::Waiting)
    );
    assert_eq!(
        (table.pass().battle.turn(), table.status("y"), table.distance("a", "y")),
        (Turn(3), Status::Active, 1)
    );
}

#[test]
fn the_fall_of_an_army_ends_a_battle_and_not_that_of_a_herd_before_it() {
    let beasts = setup("", "dire wolf:wolf@10,10").creatures("Herd", "hare:hare@11,10 hp:1");
    let mut table = beasts.army("Army", "leader:a@9,10", &["Able"]).start();
    table.play("attack wolf hare", &[6, 6, 1]).next_turn().play("attack wolf a", &[6, 6]);
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::Beaten(SideId(2)));
}

#[test]
fn with_fieldcraft_a_herd_does_not_keep_a_lost_battle_going() {
    let beasts = setup("", "dire wolf:cub@10,10 hp:1 dv:0; dire wolf:wolf@40,30")
        .side(SideId(0), r#"objectives: [Protect(who: ["cub"])]"#)
        .creatures("Herd", "hare:hare@55,2")
        .army("Army", "leader:a@9,10", &["Able"]);
    let mut table = beasts.fieldcraft().army_to_play();
    assert_eq!(table.pass().play("attack a cub", &[6, 6, 1]).winner(), Some(SideId(2)));
}
