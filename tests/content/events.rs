//! What `check` says of events and compound objectives.

use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Action, Objective};

use crate::{assert_faults, changed, load, with_fields};

#[track_caller]
fn assert_events(events: &str, causes: &[&str]) {
    assert_faults(&with_fields(&format!("events: [{events}]")), causes);
}

fn asking(objectives: &str) -> String {
    changed(&[("squads:", &format!("objectives: [{objectives}], squads:"))])
}

#[test]
fn a_name_that_names_nothing_is_pointed_out() {
    assert_events(
        r#"(when: Enters(who: [§"Abel"], zone: §"hut"), to: §"Navy", then: [Win(§"Armie")]),
           (when: Flag(§"alram"), then: [SetFlag("alarm"), SetGround(zone: "east edge", to: §'?')]),
           (when: Turn(2), then: [
               Spawn(side: "Monsters", creatures: [(kind: "giant ant", at: §(1, 9))]),
               DropObjective(objective: §HoldOut),
           ])"#,
        &[
            "`Able`?",
            "no zone `hut`",
            "no side `Navy`",
            "`Army`?",
            "`alarm`?",
            "no ground `?`",
            "off the map",
            "never given",
        ],
    );
}

#[test]
fn an_event_that_can_never_fire_is_an_error() {
    let say = r#"then: [Say("Hello.")]"#;
    assert_events(
        &format!("(when: Turn(§21), {say})"),
        &["never fire: the battle has turns 1 to 20"],
    );
    assert_events(&format!("(when: §Turn(3), if: [UntilTurn(2)], {say})"), &["every turn"]);
    assert_events(&format!(r#"(when: Wakes(who: §["ant1"]), {say})"#), &["`asleep: true`"]);
    assert_events(&format!(r#"(when: Hurt(who: §["Able"], percent: 50), {say})"#), &["use `Dies`"]);
    assert_events(&format!(r#"(when: Sees(who: [§"Able"]), {say})"#), &["not an enemy"]);
    assert_events(&format!(r#"(when: Dies(who: ["Able"], count: §4), {say})"#), &["1 to 3"]);
    assert_events(
        &format!(r#"(when: §Dies(who: ["ant1"]), if: [Alive(who: ["ant1"])], {say})"#),
        &["both alive and dead"],
    );
    assert_events(
        r#"(when: §Flag("a"), then: [SetFlag("b")]), (when: §Flag("b"), then: [SetFlag("a")])"#,
        &["before it sets `a`", "before it sets `b`"],
    );
    assert_events(
        r#"(when: §Dies(who: ["egg"]), then: [
            Spawn(side: "Monsters", creatures: [(kind: "blob", name: "egg", at: (9, 0))]),
        ])"#,
        &["before it spawns `egg`"],
    );
}

#[test]
fn what_is_only_suspect_is_a_warning() {
    let text = with_fields(
        r#"zones: [(name: "rock", from: (8, 2), to: (8, 2))], events: [
            (when: §Enters(who: ["Able"], zone: "rock"), then: [SetFlag("a"), §StartFire(zone: "rock")]),
            (when: §Flag("a"), repeat: true, then: [SetFlag("a")]),
        ]"#,
    );
    assert_faults(&text, &["no way to rock", "without `fieldcraft: true`", "after 20 rounds"]);
    load(&text.replace('§', ""));
}

#[test]
fn all_that_could_be_spawned_counts_towards_the_limit() {
    let spawn =
        r#"Spawn(side: "Monsters", creatures: [(kind: "giant ant", count: 100, at: (9, 0))])"#;
    assert_events(&format!("(when: Turn(2), every: 1, then: [{spawn}])"), &[]);
    assert_events(&format!("(when: Turn(1), every: 1, then: [§{spawn}])"), &["2005 figures"]);
    assert_events(
        &format!(r#"(when: Dies(who: ["giant ant"]), repeat: true, then: [§{spawn}])"#),
        &["`times: 5`"],
    );
}

#[test]
fn an_objective_names_the_spawned_but_does_not_wait_for_endless_waves() {
    let spawn = |name| {
        format!(
            r#"Spawn(side: "Monsters", creatures: [(kind: "giant ant", name: "{name}", at: (9, 0))])"#
        )
    };
    let events = format!(
        "events: [(when: Turn(2), then: [{}]), (when: Turn(2), every: 5, then: [{}])], map:",
        spawn("queen"),
        spawn("drone"),
    );
    let scenario = load(&asking(r#"Destroy(who: ["giant ant"])"#).replace("map:", &events));
    let Objective::Destroy(figures) = &scenario.sides[0].objectives[0] else { panic!() };
    let names = Vec::from_iter(figures.iter().map(|&id| &*scenario.muster(id).name));
    assert_eq!(names, ["ant1", "ant2", "queen"]);
    assert_eq!(scenario.figures.last().unwrap().name, "drone4");
}

#[test]
fn speech_is_clean_text_and_a_symbol_takes_either_quotes() {
    let scenario = load(&with_fields(
        r#"events: [(when: turn(2), then: [
            says(who: "Ra\u{1b}dio", text: "Get\u{1b}[2J
                out!"),
            set_ground(zone: "east edge", from: '.', to: "t"),
        ])]"#,
    ));
    let speech = &scenario.script().speeches[0];
    assert_eq!((speech.speaker.as_deref(), &*speech.text), (Some("Radio"), "Get[2J out!"));
    let action = &scenario.script().triggers[0].then[1];
    assert!(matches!(
        action,
        Action::SetGround { from: Some(Terrain::Open), to: Terrain::Woods, .. }
    ));
}

#[test]
fn compound_objectives_that_make_no_sense_are_refused() {
    let (east, west) = (r#"zone: "east edge""#, r#"zone: §"west edge""#);
    for (objectives, cause) in [
        ("§All([])".to_owned(), "at least one"),
        (format!("InOrder([§HoldOut, Reach({east})])"), "after `HoldOut`"),
        ("All([HoldOut, §MostTrophies])".to_owned(), "cannot be part"),
        (format!("All([Hold({east}, turns: 1), Hold({west}, turns: 1)])"), "one zone at a time"),
        (format!("All([Reach({east}), Reach({west})])"), "`stay: true`"),
    ] {
        assert_faults(&asking(&objectives), &[cause]);
    }
}
