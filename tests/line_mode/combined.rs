//! Where two features meet: fire and vehicles, traps and undo, medals and crews.

use serde_json::json;

use crate::Table;

const SLEEPER: &str = r#"(name: "M", creatures: [(kind: "giant ant", at: (29, 0), asleep: true)])"#;
const BLUE: &str = r#"(name: "Blue", squads: [(name: "Baker", at: (28, 3), units: [
    (kind: "leader", name: "Bo"), (kind: "infantry", count: 2),
])])"#;

/// Twelve rows, with tall grass in these columns.
fn grass_in(columns: std::ops::Range<usize>) -> Vec<String> {
    vec![(0..30).map(|x| if columns.contains(&x) { ',' } else { '.' }).collect(); 12]
}

fn rivals(map: &[String], fields: &str, gear: &str, blue: &str) -> Table {
    let red = format!(
        r#"(name: "Red", squads: [(name: "Able", at: (15, 3), gear: [(kind: "{gear}")],
            units: [(kind: "leader", name: "Al"), (kind: "infantry", count: 2)])])"#
    );
    let fields = format!("players: 2, fieldcraft: true, {fields} sides: [{red}, {blue}]");
    Table::with_fields(map, &fields).with("--human all")
}

#[test]
fn nobody_gets_out_or_comes_on_in_a_fire() {
    let army = r#"(name: "Army", squads: [
        (name: "Able", at: (5, 3), mounted: true, units: [
            (kind: "apc", at: (5, 3), facing: East), (kind: "leader"), (kind: "infantry", count: 3),
        ]),
        (name: "Baker", at: (7, 9), arrives: 2, units: [(kind: "leader", name: "Bo")]),
    ])"#;
    let fires = "fires: [(7, 2), (7, 3), (7, 4), (7, 5), (7, 9)]";
    let fields = format!("fieldcraft: true, {fires}, sides: [{army}, {SLEEPER}]");
    let state = Table::with_fields(&grass_in(7..8), &fields).last("leave apc\nend\nstate\n");
    let men = state["figures"].as_array().unwrap().iter().filter(|it| it["side"] == "Army");
    assert_eq!(men.filter(|it| it["status"] == "active" && it["x"] != 7).count(), 6, "{state}");
}

#[test]
fn a_death_in_a_hidden_trap_cannot_be_undone() {
    let table = rivals(&grass_in(0..0), "", "trap", &BLUE.replace("(28, 3)", "(20, 3)"));
    let refusal = table.refusal("use Able trap 16,3\nend\nmove Bo 17,3\nundo\n");
    assert!(refusal.contains("order found something hidden"), "{refusal}");
}

#[test]
fn a_flare_at_night_and_a_search_of_cover_are_scouting() {
    let night = rivals(&grass_in(0..0), "sight: 4,", "flare", BLUE);
    assert!(night.refusal("use Able flare 5,3\nundo\n").contains("could have found"));
    let grass = rivals(&grass_in(5..6), "", "flare", BLUE);
    assert!(grass.refusal("move Al 10,3\nundo\n").contains("could have found"));
}

#[test]
fn a_blob_springs_a_trap_that_a_man_stands_on() {
    let table = Table::open(
        r#"fieldcraft: true, fog: false, zones: [(name: "z", from: (0, 0), to: (12, 7))], sides: [
        (name: "Army", deploy: "z", squads: [(name: "Able", at: (1, 3), gear: [(kind: "trap")], units: [
            (kind: "leader"), (kind: "infantry", count: 5), (kind: "infantry", at: (11, 3)),
        ])]),
        (name: "M", creatures: [(kind: "blob", at: (15, 2))]),
    ]"#,
    );
    let answers = table.json("use Able trap 10,3\nstate\nend\nend\nstate\n");
    let traps = |answer: usize| answers[answer]["things"].as_array().unwrap().len();
    assert_eq!((traps(2), traps(5)), (1, 0));
}

#[test]
fn a_sleeper_that_is_woken_before_it_comes_arrives_awake() {
    let table = Table::open(&format!(
        r#"fog: false, events: [(when: Turn(2), then: [Wake(who: ["giant ant"])])], sides: [
        (name: "Army", squads: [(name: "Able", at: (1, 3), units: [(kind: "leader")])]), {}]"#,
        SLEEPER.replace("asleep: true", "asleep: true, arrives: 3")
    ));
    let told = table.plain("end\nend\nlook\n");
    assert!(told.contains("ant, ") && !told.contains("asleep"), "{told}");
}

#[test]
fn a_crew_that_has_bailed_out_spoils_a_medal_by_shooting() {
    let table = Table::open(
        r#"fog: false, fieldcraft: true, medals: [(title: "Quiet", feats: [NoShot])], sides: [
        (name: "Army", squads: [(name: "Able", at: (1, 3), gear: [(kind: "dynamite")], units: [
            (kind: "leader"), (kind: "infantry", count: 3), (kind: "jeep", at: (5, 3)),
        ])]),
        (name: "M", creatures: [(kind: "deer", at: (12, 3), asleep: true, hp: 1)]),
    ]"#,
    );
    let orders = "use Able dynamite 5,3\nend\nattack jeep/1 deer\n";
    let end = table.with("--dice 1,6,6,6,6,6,6,6,6").last(orders);
    assert_eq!((&end["winner"], &end["medals"][0]["state"]), (&json!("Army"), &json!("missed")));
}

#[test]
fn an_ally_who_lands_the_last_blow_is_shown_the_medals() {
    let table = Table::open(
        r#"players: 2, medals: [(title: "Win")], sides: [
        (name: "Army", allies: ["K"], squads: [(name: "Able", at: (1, 3), units: [(kind: "leader")])]),
        (name: "K", squads: [(name: "Baker", at: (10, 3), units: [(kind: "infantry", count: 7)])]),
        (name: "M", creatures: [(kind: "deer", at: (13, 3), asleep: true, hp: 1)]),
    ]"#,
    );
    let end = table.with("--human Army,K").last("end\nattack Baker deer\n");
    assert_eq!(end["medals"][0]["state"], "won");
}
