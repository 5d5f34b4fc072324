//! Sentences that fit their subject, their order and their ending.

use monster_hunt::content;
use monster_hunt::engine::model::{
    Aim, Battle, Body, Ending, Event, Fate, FigureId, Hp, ObjectiveId, Outcome, Scenario, SideId,
    SquadId, Stages, Turn,
};
use monster_hunt::narrate;

use crate::*;

/// The squads against the creatures, with fieldcraft and no fog. `army` has any more of its fields.
fn table(fields: &str, army: &str, creatures: &str) -> Table {
    Table::open(&format!(
        r#"fieldcraft: true, fog: false, {fields} sides: [
            (name: "Army", {army}), (name: "Monsters", wakes: 2, creatures: [{creatures}])]"#
    ))
}

fn squad(name: &str, units: &str) -> String {
    format!(r#"squads: [(name: "{name}", at: (2, 5), units: [{units}])]"#)
}

const THREE: &str = r#"(kind: "infantry", at: (2, 4)), (kind: "infantry", at: (2, 5)),
    (kind: "infantry", at: (2, 6))"#;
const SLEEPER: &str =
    r#"(kind: "dire wolf", name: "Tom", at: (16, 5), hp: 60, dv: 0, asleep: true)"#;

#[test]
fn a_plural_name_takes_plural_verbs() {
    for (name, fires, volley, has) in [
        ("Keepers", "Keepers fire at", "Keepers' volley", "Keepers have already"),
        ("Compass", "Compass fires at", "Compass's volley", "Compass has already"),
    ] {
        let table = table("", &squad(name, THREE), SLEEPER);
        let attack = format!("attack {name} Tom\n");
        assert_says(&table.plain(&format!("log story\n{attack}")), fires);
        let said = table.plain(&attack.repeat(2));
        assert_says(&said, volley);
        assert_says(&said, has);
    }
}

#[test]
fn a_sleeper_wakes_after_the_shot_and_nobody_falls_back_from_it() {
    let table = table("", &squad("Able", THREE), SLEEPER).with("--dice 1,1,1,1,1,1");
    assert_says(&table.plain("log story\nattack Able Tom\n"), "all 3 miss. Tom wakes!");
    assert_says(&table.plain("log story\nmove Able 0,5\n"), "Able moves west.");
}

#[test]
fn each_blast_has_its_own_line() {
    let sapper = |name, y| {
        format!(
            r#"(name: "{name}", at: (2, {y}), gear: [(kind: "dynamite")],
                units: [(kind: "infantry", at: (2, {y}))])"#
        )
    };
    let army = format!("squads: [{}, {}]", sapper("Able", 1), sapper("Baker", 9));
    let sleepers = r#"(kind: "dire wolf", name: "Tom", at: (6, 1), hp: 60, asleep: true),
        (kind: "dire wolf", name: "Tim", at: (6, 9), hp: 60, asleep: true)"#;
    let orders = "log story\nuse Able dynamite 6,1\nuse Baker dynamite 6,9\nend\n";
    let said = table("", &army, sleepers).plain(orders);
    assert_says(&said, "The blast catches Tom, for");
    assert_says(&said, "The blast catches Tim, for");
}

#[test]
fn rifles_are_held_if_only_the_heavier_weapons_can_hurt() {
    let units = format!(r#"{THREE}, (kind: "machine gun", name: "Gunner", at: (3, 5))"#);
    let table = table("", &squad("Able", &units), r#"(kind: "glyptodon", at: (8, 5))"#);
    let said = table.plain("attack Able Glyptodon\n");
    assert_says(&said, "Gunner fires at Glyptodon");
    assert_eq!(said.matches(" fires at ").count(), 1, "{said}");
}

#[test]
fn a_hold_out_counts_the_turns_in_which_there_are_orders_to_give() {
    let army = format!("objectives: [HoldOut], {}", squad("Able", THREE));
    let table = table("turns: 3,", &army, SLEEPER);
    assert_says(&table.plain(""), "turn 3 (2 turns to go)");
    assert_says(&table.plain("end\nstate\n"), "turn 3 (last orders)");
    assert_says(&table.plain("end\nend\n"), "You held on through turn 3's attack");
}

#[test]
fn a_race_that_cannot_be_won_ends_if_there_is_no_other_way_to_win() {
    // Three moves of 8" would take them 24" of the 37".
    let race = |must_finish| {
        let objectives = r#"objectives: [Reach(zone: "east edge")]"#;
        let army = format!("must_finish: {must_finish}, {objectives}, {}", squad("Able", THREE));
        table("turns: 5,", &army, SLEEPER).plain("end\nend\nstate\n")
    };
    assert_says(&race(true), "You could no longer reach the east edge by the end of turn 5.");
    assert!(!race(true).contains("urning point"));
    assert_says(&race(false), "Reach the east edge (too far now)");
}

#[test]
fn ways_to_win_read_as_alternatives() {
    let mission = |objectives: &str| {
        let army = format!("objectives: [{objectives}], {}", squad("Able", OKAFOR));
        let table = table("", &army, SLEEPER);
        let scenario = content::load(table.path("trial.ron").to_str().unwrap(), 7).unwrap();
        narrate::mission(&scenario, SideId(0), Stages::UNCHANGED)
    };
    let (kill, protect) = (r#"Destroy(who: ["Tom"])"#, r#"Protect(who: ["Okafor"])"#);
    assert_eq!(mission(&format!("{kill}, {protect}")), "Kill Tom, and protect Okafor");
    assert_eq!(
        mission(&format!(r#"Reach(zone: "east edge"), {protect}, {kill}"#)),
        "Reach the east edge, or kill Tom. Either way, protect Okafor"
    );
    let exits = r#"Reach(zone: "east edge"), Reach(zone: "north edge")"#;
    assert_eq!(mission(exits), "Reach the east edge or the north edge");
}

#[test]
fn what_an_event_sets_loose_attacks_only_from_the_next_turn() {
    let near = r#"(kind: "dire wolf", name: "Tom", at: (3, 5), rep: 6"#;
    let spawn = format!(r#"Spawn(side: "Monsters", creatures: [{near})])"#);
    let far = r#"(kind: "horse", at: (37, 9), asleep: true)"#;
    let sleeper = format!("{near}, asleep: true)");
    for (action, creatures) in [(&*spawn, far), (r#"Wake(who: ["Tom"])"#, &sleeper)] {
        let events = format!("events: [(when: Turn(2), then: [{action}])],");
        let table = table(&events, &squad("Able", r#"(kind: "tank", at: (1, 5))"#), creatures);
        assert!(!table.plain("end\n").contains("Tom bites"));
        assert_says(&table.plain("end\nend\n"), "Tom bites");
    }
}

#[test]
fn the_story_leaves_out_a_sighting_that_changes_nothing() {
    let blind = r#"creature_kinds: [(name: "mole", like: "dire wolf", reactions: "blind")],
        reaction_tables: [(name: "blind", like: "lost lands",
            in_sight: [(passed: [2, 1, 0], who: [Stalker], does: CarryOn)])],"#;
    let table = table(blind, &squad("Able", THREE), r#"(kind: "mole", at: (30, 4))"#);
    assert_says(&table.plain("end\n"), "It carries on. (In Sight test)");
    assert!(!table.plain("log story\nend\n").contains(" sees Able"));
}

#[test]
fn a_wreck_s_crew_share_a_sentence() {
    let table = Table::awake(&[r#"(kind: "tank", at: (1, 5))"#], &[SLEEPER]);
    let (scenario, scene) = crate::truth::opening(&table);
    let tank = scene.pieces[0].id;
    let jumps = |survived| Event::Escaped {
        vehicle: tank,
        passenger: None,
        roll: Default::default(),
        needs: 4,
        survived,
    };
    let events = [
        Event::AttackedUnseen { target: tank, hit: true },
        Event::Killed { who: tank, fate: Fate::Wrecked },
        jumps(false),
        jumps(true),
        jumps(false),
    ];
    let told = narrate::Detail::Story.tell(&scenario, SideId(0).into(), &scene, &events);
    assert_says(&told[0].line.to_string(), "Tank is wrecked. Of the crew, 1 of 3 gets out alive.");
}

#[test]
fn hit_points_left_fall_down_the_page_when_two_squads_fire_by_turns() {
    let army = r#"squads: [(name: "Able", at: (2, 2), units: [(kind: "infantry", count: 2)]),
        (name: "Baker", at: (2, 8), units: [(kind: "infantry", count: 2)])]"#;
    let (scenario, scene) = crate::truth::opening(&table("", army, SLEEPER));
    let wolf = scene.pieces[4];
    let shot = |who: usize, hit| Event::Attacked {
        who: scene.pieces[who].id,
        kind: scene.pieces[who].kind,
        target: wolf.id,
        aim: aim_of(&scenario),
        roll: Default::default(),
        hit,
    };
    let hurt = |lost, left| Event::Damaged {
        who: wolf.id,
        roll: Default::default(),
        lost: Hp(lost),
        body: Body { hp: Hp(left), ..Body::unhurt(Hp(60)) },
        size: wolf.size,
    };
    let events = [shot(0, true), hurt(6, 54), shot(2, true), hurt(4, 50), shot(1, false)];
    let told = narrate::Detail::Story.tell(&scenario, SideId(0).into(), &scene, &events);
    let [first, second] = [0, 1].map(|place| told[place].line.to_string());
    assert!(first.ends_with("for 4.") && second.ends_with("for 6. 50 left."), "{first} {second}");
}

/// Any shot's hit number.
fn aim_of(scenario: &Scenario) -> Aim {
    let battle = Battle::new(scenario.clone().into(), 1);
    battle.view(SideId(0)).aim(FigureId(0), FigureId(4), None).unwrap()
}

#[test]
fn a_side_that_runs_out_of_time_is_told_so() {
    let army = format!(r#"objectives: [Destroy(who: ["Tom"])], {}"#, squad("Able", THREE));
    let said = table("turns: 2,", &army, SLEEPER).plain("end\nend\n");
    assert_says(&said, "Defeat. Turn 2 ended with your task unfinished.");
}

#[test]
fn a_hunt_for_trophies_turns_on_its_kills_and_not_on_what_ran_off() {
    let army = format!("objectives: [Trophies(points: 1)], {}", squad("Able", OKAFOR));
    let herd = format!(r#"{WOLF}, (kind: "mammoth", at: (30, 5))"#);
    let (scenario, scene) = crate::truth::opening(&table("", &army, &herd));
    let events = [
        Event::Left { who: FigureId(2), arrived: false },
        Event::TurnBegan { turn: Turn(2) },
        Event::Killed { who: FigureId(1), fate: Fate::Slain },
        Event::Ended(Outcome { winner: Some(SideId(0)), ending: Ending::Achieved(ObjectiveId(0)) }),
    ];
    let story = narrate::Story::of(&scenario, SideId(0).into(), &scene, events);
    assert_eq!(story.turning_point.unwrap().to_string(), "Turn 2, when Grey Tom fell.");
}

#[test]
fn a_pack_that_comes_into_sight_on_two_sides_is_placed_on_both() {
    let okafor = r#"(kind: "infantry", at: (20, 5))"#;
    let wolves = r#"(kind: "dire wolf", at: (9, 5)), (kind: "dire wolf", at: (30, 5))"#;
    let (scenario, mut scene) = crate::truth::opening(&table("", &squad("Able", okafor), wolves));
    let events: Vec<_> = scene.pieces.drain(1..).map(Event::Appeared).collect();
    let told = narrate::Detail::Story.tell(&scenario, SideId(0).into(), &scene, &events);
    assert_says(&told[0].line.to_string(), "to the west of Able and to the east of Able.");
}

#[test]
fn all_of_a_kind_are_called_by_it_and_a_vehicle_has_a_crew_to_feel_things() {
    let pack = r#"(kind: "dire wolf", count: 3, at: (30, 2)), (kind: "aurochs", at: (30, 8))"#;
    let monsters =
        r#"objectives: [Reach(zone: "west edge", who: ["dire wolf", "aurochs"], count: 1)]"#;
    let raid = Table::open(&format!(
        r#"sides: [(name: "Army", {}), (name: "Monsters", wakes: 9, {monsters}, creatures: [{pack}])]"#,
        squad("Doris", r#"(kind: "jeep")"#)
    ));
    let (scenario, scene) = truth::opening(&raid);
    let ways = narrate::ways_to_lose(&scenario, SideId(0), &scene);
    assert!(ways.iter().any(|it| it.way == "a dire wolf or aurochs reaches the west edge"));
    let digest =
        narrate::digest(&scenario, SideId(0).into(), &scene, [Event::Bolted { squad: SquadId(0) }]);
    assert_eq!(digest.to_string(), "The crew of Doris panics.");
    assert_eq!(scenario.title_of(FigureId(0), 1), "Crewman 1 of Jeep");
}

#[test]
fn a_score_is_told_once_and_after_the_blast_that_earned_it() {
    let army = r#"objectives: [Trophies(points: 500)], squads: [(name: "Able", at: (2, 5),
        gear: [(kind: "dynamite")], units: [(kind: "leader", at: (2, 5))])]"#;
    let ants =
        [4, 5, 6].map(|y| format!(r#"(kind: "giant ant", at: (8, {y}), hp: 1, asleep: true)"#));
    let table = table("", army, &format!("{}, {SLEEPER}", ants.join(", ")));
    let said = table.plain("log story\nuse able dynamite 8,5\nend\n");
    assert_eq!(said.matches("Trophies for Army").count(), 1, "{said}");
    assert!(said.find("The blast catches").is_some_and(|at| said[at..].contains("Trophies for")));
}
