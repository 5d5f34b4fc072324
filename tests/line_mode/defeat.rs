//! Every way to lose is told, with how near it is.

use monster_hunt::content;
use monster_hunt::engine::view::{Scene, Viewer};
use monster_hunt::narrate::ways_to_lose;
use monster_hunt::session::{Seat, Setup};
use serde_json::json;

use crate::*;

const ZONES: &str = r#"turns: 6, zones: [(name: "the mill", from: (10, 0), to: (12, 11))]"#;

/// Okafor and four more at the west edge, against Grey Tom and two hares.
fn sides(army: &str, monsters: &str, wakes: u16) -> String {
    format!(
        r#"{ZONES}, sides: [
            (name: "Army", objectives: [{army}], squads: [(name: "Able", at: (0, 1), units: [
                {OKAFOR}, (kind: "infantry", name: "Bell", at: (0, 9)), (kind: "infantry", count: 3),
            ])]),
            (name: "Wild", objectives: [{monsters}], wakes: {wakes}, creatures: [
                {WOLF}, (kind: "hare", count: 2, at: (30, 5)),
            ]),
        ]"#
    )
}

/// What `state` gives, each as `way: progress`.
fn ways(table: &Table, orders: &str) -> Vec<String> {
    let state = table.last(&format!("{orders}state"));
    let each = |it: &Value| [&it["way"], &it["progress"]].map(|it| it.as_str().unwrap()).join(": ");
    state["ways_to_lose"].as_array().unwrap().iter().map(each).collect()
}

#[test]
fn an_army_is_told_of_the_three_quarters_before_its_first_loss() {
    // Three quarters of 5 is 3.75.
    let table = Table::open(&sides("", "", 6));
    assert_says(&table.plain(""), "You lose if 4 units are lost (none yet).");
    let one_lost = json!([{
        "cause": "losses", "way": "4 units are lost", "progress": "1 so far", "done": 1, "needed": 4,
    }]);
    assert_eq!(table.last("withdraw Bell\nstate")["ways_to_lose"], one_lost);
}

#[test]
fn each_objective_has_its_ways() {
    let cases: [(&str, &str, &[&str]); 9] = [
        (r#"Protect(who: ["Okafor"])"#, "", &[r#"Okafor is lost: enemy 14" away"#]),
        // The same loss by two rules is told once.
        (
            r#"Protect(who: ["Okafor"])"#,
            r#"Destroy(who: ["Okafor"])"#,
            &[r#"Okafor is lost: enemy 14" away"#],
        ),
        (
            r#"Destroy(who: ["Grey Tom"])"#,
            "",
            &["Grey Tom gets away: not leaving", "turn 6 ends first: 6 to go"],
        ),
        // With a second task left, an escape is no defeat.
        (
            r#"Destroy(who: ["Grey Tom"]), Hold(zone: "the mill", turns: 2)"#,
            "",
            &["turn 6 ends first: 6 to go"],
        ),
        (
            r#"Reach(zone: "the mill", who: ["Able"], count: 3)"#,
            "",
            &["3 of Able are lost: none yet", "turn 6 ends first: 6 to go"],
        ),
        (
            "",
            r#"Reach(zone: "the mill", who: ["Grey Tom"])"#,
            &[r#"Grey Tom reaches the mill: 4" to go"#],
        ),
        ("", r#"Hold(zone: "the mill", turns: 2)"#, &["Wild holds the mill for 2 turns: none yet"]),
        ("", "HoldOut", &["turn 6 ends first: 6 to go"]),
        (
            "Trophies(points: 5)",
            "",
            &["turn 6 ends or the last creature goes before you have the points: 6 to go"],
        ),
    ];
    for (army, monsters, expected) in cases {
        let told = ways(&Table::open(&sides(army, monsters, 6)), "");
        assert_eq!(told[0], "4 units are lost: none yet");
        assert_eq!(told[1..], *expected, "{army} against {monsters}");
    }
}

#[test]
fn those_who_get_through_are_no_loss() {
    let table = Table::open(&sides(r#"Reach(zone: "west edge", who: ["Okafor", "Bell"])"#, "", 6));
    assert_eq!(ways(&table, "move Okafor 0,5\n")[0], "4 units are lost: none yet");
}

#[test]
fn creatures_lose_with_the_last_of_them() {
    let table = Table::open(&sides("", "", 1)).with("--human Wild");
    assert_eq!(ways(&table, ""), ["3 creatures are lost: none yet"]);
}

#[test]
fn nothing_is_told_of_a_runner_that_is_not_seen() {
    let walled = vec![format!("{}#{}", ".".repeat(14), ".".repeat(25)); 12];
    let fields = sides(r#"Destroy(who: ["Grey Tom"])"#, r#"Reach(zone: "east edge", count: 1)"#, 6);
    let told = ways(&Table::with_fields(&walled, &fields), "");
    let hidden = ["Grey Tom gets away", "Wild gets a figure to the east edge"];
    assert_eq!(told[1..], hidden.map(|way| format!("{way}: not in sight")));
}

#[test]
fn no_defeat_comes_by_a_way_that_was_not_listed() {
    let armies = [
        "",
        "HoldOut",
        r#"Protect(who: ["Bell"])"#,
        r#"Destroy(who: ["hare"])"#,
        r#"Reach(zone: "east edge", count: 4)"#,
        "Trophies(points: 200)",
    ];
    let monsters = ["", r#"Destroy(who: ["Okafor"])"#, r#"Hold(zone: "the mill", turns: 1)"#];
    let map = vec![".".repeat(40); 12];
    let mut defeats = 0;
    for (seed, (army, monsters)) in
        (0..).zip(armies.iter().flat_map(|it| monsters.map(|m| (it, m))))
    {
        let text = format!(r#"Scenario(name: "T", map: {map:?}, {})"#, sides(army, monsters, 1));
        let scenario = content::parse("t.ron", &text, seed).unwrap();
        let mut game = Seat::new(Setup::new("", scenario, seed).seating(&[]));
        let has_come_about = |game: &Seat, side| {
            let scene: &Scene = &game.replay_as(Viewer::Umpire).map(at_the_end).unwrap();
            let ways = ways_to_lose(game.scenario(), side, scene);
            ways.iter().any(|way| way.count.done >= way.count.needed)
        };
        game.play_on();
        let Some(winner) = game.view().outcome().unwrap().winner else { continue };
        for side in game.scenario().side_ids().filter(|&side| side != winner) {
            assert!(has_come_about(&game, side), "{army} against {monsters}");
            defeats += 1;
        }
    }
    assert!(defeats >= 12);
}

fn at_the_end(mut replay: monster_hunt::session::Replay) -> Scene {
    replay.seek(usize::MAX);
    replay.scene().clone()
}

#[test]
fn zones_that_share_a_count_are_one_way_to_lose() {
    let exits = ["the mill", "east edge"]
        .map(|it| format!(r#"Reach(zone: "{it}", who: ["hare"], count: 2)"#));
    let ways = ways(&Table::open(&sides("", &exits.join(", "), 6)), "");
    let [_, reach] = &ways[..] else { panic!("{ways:?}") };
    assert!(reach.starts_with("the 2 Hares reach the mill or the east edge"), "{reach}");
}
