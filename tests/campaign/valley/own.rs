//! An author's own soldiers, talk and kinds.

use std::fs;

use monster_hunt::campaign::valley::{Beast, Cause, Condition, Death};
use monster_hunt::engine::model::{Hp, Objective};
use tempfile::TempDir;

use super::*;

const SET_PIECE: &str = r#"Scenario(name: "Sands", include: ["quick.ron"], map: [
    "..............................", "..............................", "..............................",
    "..............................", "..............................", "..............................",
    "..............................", "..............................", "..............................",
], sides: [
    (name: "Army", squads: [(name: "Start", at: (3, 4), units: [(kind: "leader")])]),
    (name: "Crabs", creatures: [(kind: "shore crab", name: "Nipper", at: (26, 3))]),
])"#;
const TIDE: &str = r#"fieldcraft: true, events: [(when: Dies(who: ["Start"]), then: [
    GiveGear(squad: "Baker", kind: "flare"),
])], map:"#;
const BAKER: &str = r#"gear: [(kind: "trap")], units: [(kind: "leader")]),
    (name: "Baker", at: (3, 7), units:"#;
const FOUR_DIE: &str =
    r#"events: [(when: Dies(who: ["Start"], count: 4), then: [Say("Back!")])], map:"#;
const FOUR_CROSS: &str =
    r#""Army", objectives: [Reach(zone: "east edge", who: ["Start"], count: 4)],"#;
const QUICK: &str = r#"Kinds(creature_kinds: [(name: "shore crab", move: 11)])"#;
const FLATS: &str = r#"encounter: (landscape: Wetlands, creatures: ["shore crab"], points: 30)"#;

/// The manual's campaign, with one text changed.
fn book(old: &str, new: &str) -> Result<Book, String> {
    let blocks = include_str!("../../../docs/add-ons.md").split("```ron\n");
    let blocks = Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap()));
    assert!(blocks[3].contains(old), "{old}");
    let (folder, campaign) = (TempDir::new().unwrap(), blocks[3].replacen(old, new, 1));
    let files = [("kinds", blocks[1]), ("c", &campaign), ("sands", SET_PIECE), ("quick", QUICK)];
    let tide = SET_PIECE.replace("map:", TIDE).replace("units:", BAKER);
    let count = SET_PIECE.replace("map:", FOUR_DIE).replace(r#""Army","#, FOUR_CROSS);
    let count = count.replace(r#""leader""#, r#""infantry", count: 4"#);
    for (name, text) in files.into_iter().chain([("tide", &*tide), ("count", &*count)]) {
        fs::write(folder.path().join(format!("{name}.ron")), text).unwrap();
    }
    Book::open(&folder.path().join("c.ron")).map(|it| it.0).map_err(|it| it.to_string())
}

fn at_the_harbour(book: Result<Book, String>) -> Valley {
    Valley { phase: Phase::Camp, ..Valley::new(book.unwrap().into(), 1, Difficulty::Normal) }
}

fn marched(mut valley: Valley, phase: Phase) -> Valley {
    play(&mut valley, Order::March(1), []);
    Valley { phase, ..valley }
}

fn scene(valley: &Valley) -> String {
    valley.page().prose[0].to_string()
}

#[test]
fn named_soldiers_set_out_and_each_scene_is_told_once_where_it_fits() {
    let valley = at_the_harbour(book("", ""));
    assert_eq!([&*valley.soldiers[0].name, &*valley.soldiers[1].name], ["Marsh", "Pike"]);
    assert_eq!(&*valley.soldiers[0].life.home, "Lit the lamp again.");
    assert!(scene(&valley).starts_with("Marsh reads the tide table"));
    let mut later = marched(valley, Phase::Camp);
    assert!(scene(&later).contains("has found a claw") && !scene(&later).contains('{'));

    let death = Death { day: 2, place: "Flats".into(), cause: Cause::Eaten, by: None };
    later.soldiers[0].condition = Condition::Dead(death.clone());
    assert_eq!(scene(&later), "Nobody else can read the tide table.");
    later.soldiers[0].condition = Condition::Fit;
    later.soldiers[1].condition = Condition::Dead(death);
    assert!(scene(&later).contains("Pike"), "a built-in scene mourns him");

    let anywhere = at_the_harbour(book(r#"at: "Harbour", living"#, "living"));
    assert!(scene(&marched(anywhere, Phase::Camp)).contains("has found a claw"));
}

#[test]
fn encounters_set_pieces_and_great_beasts_are_of_the_campaigns_own_kinds() {
    let kinds = |book| {
        let mut valley = marched(at_the_harbour(book), Phase::Battle);
        valley.beasts.push(Beast {
            name: "Old Claw".into(),
            kind: "king crab".into(),
            hp: Hp(10),
            full_hp: Hp(40),
            met_at: "Harbour".into(),
            victims: Vec::new(),
            due: 0,
            slain_at: None,
        });
        let valley: Valley = ron::from_str(&ron::to_string(&valley).unwrap()).unwrap();
        assert_eq!(valley.validate(), Ok(()));
        let scenario = valley.fight().unwrap().scenario;
        let creatures = scenario.kinds.iter().filter(|kind| kind.is_creature());
        let names = Vec::from_iter(creatures.clone().map(|kind| kind.name.as_str()));
        assert_eq!(names, ["shore crab", "king crab"]);
        creatures.map(|kind| kind.pace.0).next()
    };
    assert_eq!(kinds(book("", "")), Some(6));
    let own = r#"creature_kinds: [(name: "shore crab", move: 3)], soldiers:"#;
    assert_eq!(kinds(book("soldiers:", own)), Some(3));
    assert_eq!(kinds(book(FLATS, r#"scenario: "sands.ron""#)), Some(11));
}

#[test]
fn a_faulty_soldier_or_scene_is_refused() {
    for (old, new, cause) in [
        (r#"name: "Pike""#, r#"name: "marsh""#, "c.ron:7:16: another figure or squad has the name"),
        (r#"name: "Pike""#, r#"name: "Motors""#, "has the name `Motors` already"),
        ("weapon: Law", "count: 2", "a `name` is for one soldier"),
        ("count: 6", r#"past: "None.""#, "a `past` needs a `name`"),
        (r#"fallen: "Marsh""#, r#"fallen: "March""#, "did you mean `Marsh`?"),
        (r#"at: "Harbour""#, r#"at: "Harbor""#, "did you mean `Harbour`?"),
        (r#"at: "Harbour""#, r#"needs: ["a boat"]"#, "no `Find` effect for `a boat`"),
        ("has found", &"very ".repeat(60), "1 to 300 letters"),
        ("soldiers:", r#"creature_kinds: [(name: "eel")], soldiers:"#, "c.ron:4:22: the new kind"),
    ] {
        let faults = book(old, new).unwrap_err();
        assert!(faults.contains(cause), "{cause}: {faults}");
    }
}

#[test]
fn a_set_piece_is_fought_with_its_gear_though_its_events_name_squads_that_are_not_there() {
    let mut valley = marched(at_the_harbour(book(FLATS, r#"scenario: "tide.ron""#)), Phase::Battle);
    valley.soldiers.iter_mut().for_each(|soldier| soldier.goes = soldier.squad == 0);
    let scenario = valley.fight().expect("the battle is not passed over").scenario;
    assert_eq!(Vec::from_iter(scenario.squads.iter().map(|it| &*it.name)), ["Able"]);
    assert_eq!(scenario.fieldcraft.as_ref().unwrap().kit.len(), 1);
}

#[test]
fn a_set_piece_asks_no_more_of_a_thinned_squad_than_it_has() {
    let book = book(FLATS, r#"scenario: "count.ron""#);
    let mut valley = marched(at_the_harbour(book), Phase::Battle);
    for (place, soldier) in valley.soldiers.iter_mut().enumerate() {
        (soldier.squad, soldier.goes) = (0, place < 2);
    }
    let scenario = valley.fight().expect("the battle is not passed over").scenario;
    assert!(matches!(scenario.sides[0].objectives[0], Objective::Reach { count: 2, .. }));
}
