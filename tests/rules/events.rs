//! A scenario's events: when they fire, what they do, and what they must not give away.

use monster_hunt::engine::grid::{Cell, Terrain};
use monster_hunt::engine::model::{Ending, Event, Phase, Refusal, Stance, Status, TriggerId, Turn};
use monster_hunt::engine::view::Scene;
use monster_hunt::narrate;

use crate::table::{ABLE, ARMY, MONSTERS, Setup, Table, setup};

const ZONES: &str = r#"zones: [(name: "the hut", from: (4, 0), to: (5, 2))]"#;

/// Two men by the hut, a weak ant within their range, and a mammoth far away.
fn with(events: &str) -> Setup {
    setup("leader:a@1,1; infantry:b@1,2", "giant ant:ant@1,12 hp:4 dv:0; mammoth:far@55,35")
        .with(ZONES)
        .with(&format!("events: [{events}]"))
}

impl Table {
    /// What the umpire heard in the last order.
    pub fn said(&self) -> Vec<&str> {
        let script = self.battle.scenario().script();
        let text = |event| match event {
            Event::Said { speech, .. } => Some(&*script.speech(speech).text),
            _ => None,
        };
        self.events().filter_map(text).collect()
    }

    /// Ends the army's phase. The next creatures' phase begins, or else the army's.
    fn begin_turn(&mut self) -> &mut Self {
        let turn = self.battle.turn();
        while self.pass().battle.turn() == turn {}
        self
    }

    /// Hits with two sixes, for this much damage.
    pub fn shoot(&mut self, who: &str, target: &str, damage: u8) -> &mut Self {
        self.play(&format!("attack {who} {target}"), &[6, 6, damage])
    }

    fn on_table(&self, kind: &str) -> usize {
        self.battle.active().filter(|&(id, _)| self.battle.kind(id).name == kind).count()
    }
}

#[test]
fn a_turn_fires_as_it_begins_and_only_once() {
    let mut table = with(r#"(when: Turn(3), then: [Say("Now.")])"#).army_to_play();
    assert!(table.begin_turn().said().is_empty());
    assert_eq!(table.begin_turn().said(), ["Now."]);
    assert_eq!((table.battle.turn(), table.battle.phase()), (Turn(3), Phase::Creatures(MONSTERS)));
    assert!(table.begin_turn().said().is_empty());
}

#[test]
fn a_turn_repeats_at_its_interval_as_often_as_it_may() {
    let mut table = with(r#"(when: Turn(2), every: 3, times: 2, then: [Say("Now.")])"#).start();
    let fired: Vec<_> = (2..=9).filter(|_| !table.begin_turn().said().is_empty()).collect();
    assert_eq!(fired, [2, 5]);
}

#[test]
fn conditions_are_looked_at_when_the_turn_begins_and_do_not_use_the_event_up() {
    let events = r#"
        (when: Turn(2), every: 1, times: 1, if: [Dead(who: ["ant"])], then: [Say("Dead.")]),
        (when: Turn(2), repeat: true, if: [Alive(who: ["ant"]), UntilTurn(3)], then: [Say("Alive.")])"#;
    let mut table = with(events).army_to_play();
    assert_eq!(table.begin_turn().said(), ["Alive."]);
    assert!(table.pass().shoot("a", "ant", 4).said().is_empty());
    assert_eq!(table.begin_turn().said(), ["Dead."]);
    assert!(table.begin_turn().said().is_empty());
}

#[test]
fn a_zone_is_entered_even_on_the_way_through() {
    let events = r#"(when: Enters(who: ["Able"], zone: "hut"), repeat: true, then: [Say("In.")])"#;
    let mut table = with(events).army_to_play();
    assert_eq!(table.play("move a 7,1", &[]).said(), ["In."]);
    assert_eq!(table.play("move b 4,2", &[]).said(), ["In."]);
    assert!(table.next_turn().play("move b 5,1", &[]).said().is_empty());
}

#[test]
fn a_count_needs_that_many_in_the_zone_together() {
    let events = r#"(when: Enters(who: ["Able"], zone: "hut", count: 2), then: [Win("Army")])"#;
    let mut table = with(events).army_to_play();
    assert_eq!(table.play("move a 4,1", &[]).battle.outcome(), None);
    assert_eq!(table.play("move b 4,2", &[]).winner(), Some(ARMY));
    let outcome = table.battle.outcome().unwrap();
    assert_eq!(outcome.ending, Ending::Won(TriggerId(0)));
    let known = table.battle.view(ARMY).known_scenario();
    assert_eq!(narrate::verdict(&known, ARMY.into(), outcome).reason, "A and b got to the hut.");
}

#[test]
fn one_who_waits_in_a_zone_counts_once_the_conditions_hold() {
    let events =
        r#"(when: Enters(who: ["a"], zone: "hut"), if: [FromTurn(2)], then: [Say("In.")])"#;
    let mut table = with(events).army_to_play();
    assert!(table.play("move a 4,1", &[]).said().is_empty());
    assert_eq!(table.begin_turn().said(), ["In."]);
}

#[test]
fn deployment_sets_nothing_off_until_it_ends() {
    let events = r#"(when: Enters(who: ["a"], zone: "hut"), then: [Say("In.")])"#;
    let setup = with(events).side(ARMY, r#"deploy: "north edge""#);
    let mut table = setup.replace("at: (1,1)", "at: (1,0)").start();
    assert!(table.play("place a 4,0", &[]).said().is_empty());
    assert_eq!(table.pass().said(), ["In."]);
}

#[test]
fn a_death_spawns_before_victory_is_judged() {
    let spawn =
        r#"Spawn(side: "Monsters", creatures: [(kind: "giant ant", count: 3, at: (9, 2))])"#;
    let mut table = setup("leader:a@1,1", "giant ant:queen@1,12 hp:4 dv:0")
        .with(&format!(r#"events: [(when: Dies(who: ["queen"]), then: [{spawn}])]"#))
        .army_to_play();
    assert_eq!(table.on_table("giant ant"), 1);
    assert_eq!(table.shoot("a", "queen", 4).battle.outcome(), None);
    assert_eq!((table.on_table("giant ant"), table.at("ant1")), (3, (9, 2)));
}

#[test]
fn a_share_of_hit_points_fires_at_that_share() {
    let events = r#"(when: Hurt(who: ["ant"], percent: 50), then: [Say("Half.")])"#;
    let mut table = with(events).army_to_play();
    assert!(table.shoot("a", "ant", 1).said().is_empty());
    assert_eq!(table.shoot("b", "ant", 1).said(), ["Half."]);
}

#[test]
fn a_sighting_fires_when_the_side_first_sees() {
    let mut table = with(r#"(when: Sees(who: ["ant"]), then: [Say("There.")])"#)
        .ground(Terrain::Rock, (0, 4), (3, 4))
        .fog()
        .army_to_play();
    assert!(!table.army_sees("ant") && table.said().is_empty());
    assert_eq!(table.play("move b 5,5", &[]).said(), ["There."]);
}

#[test]
fn a_flag_sets_off_others_at_once_or_after_some_turns() {
    let events = r#"
        (when: After(flag: "alarm", turns: 2), then: [Say("Later.")]),
        (when: Flag("Alarm"), then: [Say("At once.")]),
        (when: Turn(2), then: [SetFlag("alarm")]),
        (when: Turn(3), if: [NoFlag("alarm")], then: [Say("Never.")])"#;
    let mut table = with(events).start();
    let said: Vec<_> = (2..=5).map(|_| table.begin_turn().said().concat()).collect();
    assert_eq!(said, ["At once.", "", "Later.", ""]);
}

#[test]
fn events_that_feed_each_other_are_stopped_after_twenty_rounds() {
    let events = r#"
        (when: Turn(2), then: [SetFlag("ping")]),
        (when: Flag("ping"), repeat: true, then: [Say("Ping."), SetFlag("pong")]),
        (when: Flag("pong"), repeat: true, then: [SetFlag("ping")])"#;
    let mut table = with(events).start();
    assert_eq!(table.begin_turn().said().len(), 20);
    assert_eq!(table.events().filter(|it| *it == Event::ChainStopped).count(), 1);
    assert!(table.begin_turn().said().is_empty());
}

#[test]
fn ants_come_from_a_burrow_until_it_is_destroyed() {
    let events = r#"events: [(when: Turn(2), every: 1, if: [Alive(who: ["burrow"])], then: [
        Spawn(side: "Monsters", creatures: [(kind: "dire wolf", count: 2, at: (50, 30))]),
    ])]"#;
    let mut table =
        setup("leader:a@1,1", "giant ant:burrow@1,12 hp:4 dv:0").with(events).army_to_play();
    assert_eq!(table.clone().shoot("a", "burrow", 4).winner(), Some(ARMY));
    assert_eq!(table.begin_turn().on_table("dire wolf"), 2);
    assert_eq!(table.begin_turn().on_table("dire wolf"), 4);
    table.pass().shoot("a", "burrow", 4);
    assert_eq!(table.begin_turn().on_table("dire wolf"), 4);
}

#[test]
fn a_side_is_not_beaten_while_a_wave_is_due() {
    let events = r#"events: [(when: Turn(3), then: [
        Spawn(side: "Monsters", creatures: [(kind: "giant ant", name: "late", hp: 4, dv: 0, at: (1, 14))]),
    ])]"#;
    let mut table =
        setup("leader:a@1,1", "giant ant:ant@1,12 hp:4 dv:0").with(events).army_to_play();
    assert_eq!(table.shoot("a", "ant", 4).battle.outcome(), None);
    table.begin_turn().begin_turn().pass();
    assert_eq!(table.shoot("a", "late", 4).winner(), Some(ARMY));
}

#[test]
fn what_an_event_will_spawn_is_not_announced_as_a_reinforcement_is() {
    let events = r#"events: [(when: Turn(3), then: [
        Spawn(side: "Monsters", creatures: [(kind: "blob", at: (9, 9))]),
    ])]"#;
    let table = setup("leader:a@1,1", "mammoth:far@55,35; giant ant:late@30,30 arrives:3")
        .with("fieldcraft: true")
        .with(events)
        .start();
    let arrivals = table.battle.view(ARMY).arrivals();
    assert_eq!(Vec::from_iter(arrivals.iter().map(|it| it.first)), [table.id("late")]);
}

#[test]
fn a_squad_in_reserve_is_unknown_to_its_own_side_and_no_part_of_its_strength() {
    let squad = r#"(name: "Relief", at: (9, 9), units: [(kind: "infantry", name: "r", count: 6)])"#;
    let mut table =
        with(&format!(r#"(when: Turn(2), then: [Spawn(side: "Army", squads: [{squad}])])"#))
            .start();
    let beaten_at = |table: &Table| {
        let view = table.battle.view(ARMY);
        narrate::ways_to_lose(view.scenario(), ARMY, &Scene::of(view))[0].count.needed
    };
    assert!(!table.army_sees("r1"));
    assert_eq!((table.battle.view(ARMY).squads().count(), beaten_at(&table)), (1, 2));
    table.begin_turn();
    assert_eq!((table.battle.view(ARMY).squads().count(), beaten_at(&table)), (2, 6));
    assert!(table.pass().allows("move r1 9,5"));
}

#[test]
fn new_ground_replaces_only_what_is_asked_and_moves_aside_whoever_cannot_stand_on_it() {
    let events = r#"
        (when: Turn(2), then: [SetGround(zone: "hut", from: '#', to: '=')]),
        (when: Turn(3), then: [SetGround(zone: "hut", to: 'W')])"#;
    let mut table = with(events).ground(Terrain::Rock, (5, 0), (5, 9)).army_to_play();
    table.play("move a 4,1", &[]).begin_turn();
    let ground = [(4, 1), (5, 1), (5, 3)].map(|(x, y)| table.battle.map().terrain(Cell::new(x, y)));
    assert_eq!(ground, [Terrain::Open, Terrain::Road, Terrain::Rock]);
    assert_eq!(table.begin_turn().at("a"), (3, 1));
}

#[test]
fn fire_and_gear_come_with_fieldcraft_and_go_with_it() {
    let events = r#"(when: Turn(2), then: [
        StartFire(zone: "hut"), GiveGear(squad: "Able", kind: "flare", count: 2),
    ])"#;
    let mut table =
        with(events).with("fieldcraft: true").ground(Terrain::Grass, (5, 0), (5, 9)).start();
    let mut printed = (**table.battle.scenario()).clone();
    let view = table.begin_turn().battle.view(ARMY);
    assert_eq!(Vec::from_iter(view.fires()), [0, 1, 2].map(|y| Cell::new(5, y)));
    let flare = view.scenario().gear_named("flare").unwrap();
    assert_eq!(Vec::from_iter(view.gear(ABLE)), [flare, flare]);
    printed.take_away("fieldcraft");
    assert_eq!((printed.validate(), printed.script().actions().count()), (Ok(()), 0));
}

#[test]
fn a_sleeper_does_nothing_until_an_event_or_an_attack_wakes_it() {
    let events = r#"events: [
        (when: Turn(3), then: [Wake(who: ["one"])]),
        (when: Wakes(who: ["other"]), then: [Say("Awake.")]),
    ]"#;
    let ants = "giant ant:one@1,12 asleep:true; giant ant:other@9,1 asleep:true";
    let mut table = setup("leader:a@1,1", ants).with(events).start();
    assert_eq!(table.refused("move one 1,10"), Refusal::Activated);
    table.play("instinct", &[]).pass();
    assert_eq!((table.at("one"), table.figure("one").stance), ((1, 12), Stance::Asleep));
    assert_eq!(table.play("attack a other", &[1, 1]).said(), ["Awake."]);
    table.begin_turn();
    assert!(table.allows("move other 8,1") && !table.allows("move one 1,10"));
    assert!(table.begin_turn().allows("move one 1,10"));
}

#[test]
fn a_new_goal_turns_a_creature_from_its_habit() {
    let events = r#"events: [(when: Turn(1), then: [SetGoal(who: ["ant"], zone: "east edge")])]"#;
    let mut table = setup("leader:a@1,1", "giant ant:ant@30,20")
        .ground(Terrain::Rock, (3, 0), (3, 30))
        .with(events)
        .start();
    let pace = table.battle.pace(table.id("ant")).0 as i16;
    assert_eq!(table.play_then("instinct", &[], 6).at("ant").0, 30 + pace);
}

#[test]
fn a_defeat_is_told_beforehand_and_a_find_is_kept() {
    let events = r#"(when: Dies(who: ["ant"]), then: [Find("sting"), Defeat("Army")])"#;
    let mut table = with(events).army_to_play();
    let view = table.battle.view(ARMY);
    let ways = narrate::ways_to_lose(&view.known_scenario(), ARMY, &Scene::of(view));
    assert!(ways.iter().any(|it| it.way == "ant is lost"), "{ways:?}");
    assert_eq!(table.shoot("a", "ant", 4).winner(), Some(MONSTERS));
    assert_eq!(table.battle.outcome().unwrap().ending, Ending::Defeated(ARMY, TriggerId(0)));
    assert_eq!(Vec::from_iter(table.battle.finds()), ["sting"]);
}

#[test]
fn only_an_ending_that_is_told_comes_in_what_a_side_imagines() {
    for (condition, winner) in [("", Some(MONSTERS)), ("if: [UntilTurn(5)],", None)] {
        let then = r#"then: [Find("sting"), Defeat("Army")]"#;
        let table = with(&format!(r#"(when: Dies(who: ["ant"]), {condition} {then})"#));
        let table = table.army_to_play();
        let view = table.battle.view(ARMY);
        for battle in
            [view.imagine(), view.known_battle(&view.known_scenario()).view(ARMY).imagine()]
        {
            let mut imagined = Table { battle, log: Vec::new() };
            imagined.shoot("a", "ant", 4);
            assert_eq!(imagined.battle.outcome().and_then(|it| it.winner), winner, "{condition}");
            assert_eq!(imagined.battle.finds().count(), 0);
        }
    }
}

#[test]
fn no_secret_event_fires_in_what_a_side_imagines_and_its_scenario_holds_no_event() {
    let events = r#"(when: Enters(who: ["a"], zone: "hut"), to: "Monsters", then: [
        Say("Secret."), Spawn(side: "Monsters", creatures: [(kind: "blob", at: (41, 17))]),
    ])"#;
    let mut table = with(events).army_to_play();
    let known = table.battle.view(ARMY).known_scenario();
    let text = format!("{:?} {:?}", known.script, known.figures);
    assert!(["Secret", "Spawn", "Enters", "x: 41"].iter().all(|it| !text.contains(it)), "{text}");

    let mut imagined = Table { battle: table.battle.view(ARMY).imagine(), log: Vec::new() };
    assert!(imagined.play("move a 4,1", &[]).said().is_empty());
    assert_eq!(imagined.status("blob"), Status::Waiting);
    assert_eq!(table.play("move a 4,1", &[]).said(), ["Secret."]);
    let mut told = table.log.iter().filter(|record| record.0.meets(ARMY.into()));
    assert!(!told.any(|record| matches!(record.1, Event::Said { .. })));
}

#[test]
fn a_speaker_is_pointed_out_only_to_those_who_see_it() {
    let mut table = with(r#"(when: Turn(2), then: [Says(who: "ant", text: "Click.")])"#)
        .ground(Terrain::Rock, (0, 4), (30, 4))
        .fog()
        .start();
    table.begin_turn();
    let speakers = [ARMY, MONSTERS].map(|side| {
        table.log.iter().find_map(|record| match record.1 {
            Event::Said { by, .. } if record.0.meets(side.into()) => Some(by),
            _ => None,
        })
    });
    assert_eq!(speakers, [Some(None), Some(Some(table.id("ant")))]);
}
