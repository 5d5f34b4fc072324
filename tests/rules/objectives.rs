//! Objectives that are compound, optional, added or dropped, and how they are worded.

use monster_hunt::engine::model::{Ending, ObjectiveId, Status};
use monster_hunt::engine::rules::medals::{MedalJudge, MedalState};
use monster_hunt::engine::view::Scene;
use monster_hunt::narrate;

use crate::table::{ARMY, MONSTERS, Setup, Table, setup};

fn asked(objectives: &str) -> Setup {
    let ants = "giant ant:one@1,12 hp:4 dv:0; giant ant:two@3,12 hp:4 dv:0; mammoth:far@55,35";
    setup("leader:Ann@1,1; infantry:Bob@1,2", ants)
        .with(r#"zones: [(name: "the hut", from: (4, 0), to: (5, 2)), (name: "the well", from: (8, 0), to: (9, 2))]"#)
        .side(ARMY, &format!("objectives: [{objectives}]"))
}

impl Table {
    fn goals(&self) -> Vec<String> {
        let view = self.battle.view(ARMY);
        let goals = narrate::goals(view.scenario(), ARMY, &Scene::of(view));
        goals.iter().map(ToString::to_string).collect()
    }

    fn ways_to_lose(&self) -> Vec<String> {
        let view = self.battle.view(ARMY);
        let ways = narrate::ways_to_lose(view.scenario(), ARMY, &Scene::of(view));
        ways.into_iter().map(|it| it.way).collect()
    }
}

#[test]
fn all_of_takes_every_part_in_any_order() {
    let mut table = asked(r#"All([Destroy(who: ["one"]), Destroy(who: ["two"])])"#).army_to_play();
    assert_eq!(table.goals(), ["Kill one", "And kill two"]);
    assert_eq!(table.shoot("Ann", "two", 4).battle.outcome(), None);
    assert_eq!(table.goals(), ["Kill one"]);
    assert_eq!(table.shoot("Bob", "one", 4).winner(), Some(ARMY));
}

#[test]
fn all_of_fails_with_any_part() {
    let parts = r#"All([Destroy(who: ["one"]), Destroy(who: ["two"]), Protect(who: ["Bob"])])"#;
    let mut table = asked(parts).replace("(3,12)", "(0,14)").start();
    let ways =
        ["2 units are lost", "Bob is lost", "one gets away", "two gets away", "turn 20 ends first"];
    assert_eq!(table.ways_to_lose(), ways);
    assert_eq!(table.play("withdraw two", &[]).winner(), Some(MONSTERS));
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::Failed(ARMY, ObjectiveId(1)));
}

#[test]
fn a_later_step_counts_only_once_those_before_it_are_done() {
    let steps = r#"InOrder([Reach(zone: "well", who: ["Ann"]), Reach(zone: "hut", who: ["Ann"])])"#;
    let mut table = asked(steps).army_to_play();
    assert_eq!(table.goals(), ["Get Ann to the well", "Then get Ann to the hut"]);
    assert_eq!(table.play("move Ann 5,1", &[]).status("Ann"), Status::Active);
    assert_eq!(table.next_turn().play("move Ann 8,1", &[]).status("Ann"), Status::Active);
    assert_eq!(table.goals(), ["Get Ann to the hut"]);
    assert_eq!(table.next_turn().play("move Ann 5,1", &[]).status("Ann"), Status::Gone);
    assert_eq!(table.winner(), Some(ARMY));
}

#[test]
fn each_zone_in_turn_is_held_from_nothing() {
    let steps = r#"InOrder([Hold(zone: "hut", turns: 1), Hold(zone: "well", turns: 2)])"#;
    let mut table = asked(steps).army_to_play();
    table.play("move Ann 5,1", &[]).next_turn();
    assert_eq!(table.goals(), ["Hold the well for 2 turns (0 of 2)"]);
    assert_eq!(table.play("move Ann 8,1", &[]).next_turn().battle.outcome(), None);
    assert_eq!(table.pass().winner(), Some(ARMY));
}

#[test]
fn holding_out_as_a_part_wins_only_with_the_rest_done() {
    let table = asked(r#"All([HoldOut, Destroy(who: ["one"])])"#).with("turns: 1").army_to_play();
    assert_eq!(table.clone().pass().winner(), Some(MONSTERS));
    assert_eq!(table.clone().shoot("Ann", "one", 4).battle.outcome(), None);
    assert_eq!(table.clone().shoot("Ann", "one", 4).pass().winner(), Some(ARMY));
}

#[test]
fn a_side_that_must_finish_does_not_win_by_killing_everything() {
    let setup = setup("leader:Ann@1,1", "giant ant:ant@1,12 hp:4 dv:0")
        .with("turns: 2")
        .side(ARMY, r#"objectives: [Reach(zone: "north edge")]"#);
    assert_eq!(setup.army_to_play().shoot("Ann", "ant", 4).winner(), Some(ARMY));
    let mut table = setup.side(ARMY, "must_finish: true").army_to_play();
    assert_eq!(table.shoot("Ann", "ant", 4).pass().battle.outcome(), None);
    assert_eq!(table.clone().pass().winner(), Some(MONSTERS));
    assert_eq!(table.play("move Ann 1,0", &[]).winner(), Some(ARMY));
}

#[test]
fn an_event_can_swap_an_objective_at_the_moment_that_it_is_achieved() {
    let events = r#"events: [(when: Achieves(objective: Destroy(who: ["one"])), then: [
        DropObjective(),
        AddObjective(objective: Reach(zone: "hut", who: ["Bob"])),
    ])]"#;
    let mut table = asked(r#"Destroy(who: ["one"])"#).with(events).army_to_play();
    assert_eq!(table.goals(), ["Kill one"]);
    assert_eq!(table.clone().play("move Bob 4,2", &[]).status("Bob"), Status::Active);
    assert_eq!(table.shoot("Ann", "one", 4).battle.outcome(), None);
    assert_eq!(table.goals(), ["Get Bob to the hut"]);
    assert_eq!(table.play("move Bob 4,2", &[]).winner(), Some(ARMY));
}

#[test]
fn dropping_the_last_part_leaves_the_rest_to_win() {
    let events =
        r#"events: [(when: Turn(2), then: [DropObjective(objective: Destroy(who: ["two"]))])]"#;
    let mut table =
        asked(r#"All([Destroy(who: ["one"]), Destroy(who: ["two"])])"#).with(events).army_to_play();
    assert_eq!(table.shoot("Ann", "one", 4).pass().winner(), Some(ARMY));
}

#[test]
fn an_optional_objective_wins_a_medal_and_not_the_battle() {
    let medals = r#"medals: [(title: "Thirst", feats: [Achieve(Reach(zone: "hut"))])]"#;
    let table = asked(r#"Destroy(who: ["one"])"#).with(medals).army_to_play();
    let scenario = table.battle.scenario().clone();
    for (to, medal) in [("4,2", MedalState::Won), ("3,2", MedalState::Missed)] {
        let (mut table, mut judge) = (table.clone(), MedalJudge::new(&scenario));
        table.play(&format!("move Bob {to}"), &[]).events().for_each(|it| judge.note(&it));
        assert_eq!((table.status("Bob"), table.goals()), (Status::Active, vec!["Kill one".into()]));
        table.shoot("Ann", "one", 4).events().for_each(|it| judge.note(&it));
        assert_eq!(judge.states(), [medal]);
    }
    assert_eq!(narrate::medals(&scenario, [MedalState::Won])[0].task, "Win and also reach the hut");
}
