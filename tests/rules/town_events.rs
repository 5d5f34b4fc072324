//! Events that turn on structures, civilians and allies.

use monster_hunt::engine::grid::{Cell, Terrain};
use monster_hunt::engine::model::{Ending, Event, ObjectiveId, SideId, Stance};
use monster_hunt::engine::view::Scene;
use monster_hunt::narrate;

use crate::table::*;

const RANGERS: SideId = SideId(2);

fn with_rangers(events: &str) -> Setup {
    setup("infantry:a@0,0", "deer:x@58,38")
        .army("Rangers", "infantry:b@56,5", &["Dog"])
        .side(RANGERS, r#"allies: ["Army"]"#)
        .with(&format!("events: [{events}]"))
}

#[test]
fn the_fences_fail_with_the_generator() {
    let events = r#"zones: [(name: "park", from: (40, 0), to: (59, 39))], events: [
        (when: Dies(who: ["generator"]), then: [SetGround(zone: "park", from: '|', to: '.'), Wake(who: ["rex"])])]"#;
    let mut table = setup("infantry:a@0,0", "giant ant:x@22,20; T. rex:rex@50,20 asleep:true")
        .list(ARMY, "structures", "generator:g@20,20 hp:2")
        .ground(Terrain::Fence, (45, 0), (45, 39))
        .with(events)
        .start();
    table.play("attack x g", &[6, 6, 1, 1]);
    assert_eq!(table.battle.map().terrain(Cell::new(45, 9)), Terrain::Open);
    assert_eq!(table.figure("rex").stance, Stance::Calm);
}

#[test]
fn a_burrow_breeds_until_it_is_destroyed() {
    let events = r#"events: [(when: Turn(2), every: 1, if: [Alive(who: ["burrow"])],
        then: [Spawn(side: "Monsters", creatures: [(kind: "deer", at: (50, 30))])])]"#;
    let mut table = setup("law:a@5,5", "deer:x@58,38")
        .list(MONSTERS, "structures", "burrow:hole@7,5 hp:2")
        .with(events)
        .army_to_play();
    let on_table = |table: &Table| table.battle.active().count();
    assert_eq!(on_table(table.next_turn()), 4);
    table.play("attack a hole", &[6, 6, 1, 1]);
    assert_eq!(on_table(table.next_turn().next_turn()), 3);
}

#[test]
fn so_many_dead_civilians_lose_the_battle_and_the_player_is_told_so() {
    let mut table = setup("infantry:a@0,0", "giant ant:x@21,10; giant ant:y@21,12")
        .list(ARMY, "civilians", "civilian:c@20,10; civilian:d@20,12; civilian:e@5,5")
        .with(r#"events: [(when: Dies(who: ["civilian"], count: 2), then: [Defeat("Army")])]"#)
        .start();
    assert_eq!(table.play("attack x c", &[6, 6]).battle.outcome(), None);
    let view = table.battle.view(ARMY);
    let ways = narrate::ways_to_lose(&view.known_scenario(), ARMY, &Scene::of(view));
    let counts: Vec<_> = ways.iter().map(|it| (it.count.done, it.count.needed)).collect();
    assert!(counts.contains(&(1, 2)), "{ways:?}");
    assert_eq!(table.play("attack y d", &[6, 6]).winner(), Some(MONSTERS));
}

#[test]
fn spawned_civilians_run_to_the_shelter_that_an_event_gives_them() {
    let events = r#"events: [(when: Turn(2), then: [
        Spawn(side: "Army", creatures: [(kind: "civilian", name: "c", at: (20, 10))]),
        SetGoal(who: ["c"], zone: "west edge")])]"#;
    let mut table = setup("infantry:a@0,0", "deer:x@58,38").with(events).army_to_play();
    assert_eq!(table.next_turn().next_turn().at("c"), (14, 10));
}

#[test]
fn an_objective_that_is_added_for_one_ally_is_for_both_and_is_told_once() {
    let added = r#"(when: Turn(2), then: [AddObjective(side: "Army", objective: Reach(zone: "east edge"))])"#;
    let mut table = with_rangers(added).army_to_play();
    table.pass().pass();
    let (scenario, scene) = (table.battle.scenario(), Scene::of(table.battle.view(RANGERS)));
    let is_told =
        |&event: &Event| narrate::announcement(scenario, RANGERS.into(), &scene, event).is_some();
    assert_eq!(table.events().filter(is_told).count(), 1);
    let outcome = table.pass().play("move b 59,5", &[]).battle.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.ending), (Some(ARMY), Ending::Achieved(ObjectiveId(0))));
}

#[test]
fn an_events_victory_or_defeat_is_that_of_the_alliance() {
    for (end, winner) in [("Win", ARMY), ("Defeat", MONSTERS)] {
        let event = format!(r#"(when: Turn(2), then: [{end}("Rangers")])"#);
        assert_eq!(with_rangers(&event).army_to_play().pass().pass().winner(), Some(winner));
    }
}

#[test]
fn allies_take_the_steps_of_an_objective_between_them() {
    let steps = r#"must_finish: true, objectives: [InOrder([Reach(zone: "south edge"), Reach(zone: "east edge")])]"#;
    let mut table = setup("infantry:a@0,37", "deer:x@57,5 hp:1 dv:0")
        .army("Rangers", "infantry:b@56,5", &["Dog"])
        .side(RANGERS, &format!(r#"allies: ["Army"], {steps}"#))
        .army_to_play();
    table.play("move a 0,39", &[]).pass().play("attack b x", &[6, 6, 1]);
    assert_eq!(table.battle.outcome(), None);
    assert_eq!(table.play("move b 59,6", &[]).winner(), Some(ARMY));
}
