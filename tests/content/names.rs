//! A kind answers to every name that the game shows for it.

use monster_hunt::campaign;
use monster_hunt::content::bestiary;
use monster_hunt::content::skirmish::{self, Purchase};
use monster_hunt::engine::model::{FigureId, Hp, Objective, Span};

use crate::{assert_faults, changed, kind, load, with_fields};

#[test]
fn every_built_in_kind_answers_to_its_label_and_its_plural() {
    for kind in &bestiary().kinds {
        for name in [&kind.label, &kind.plural] {
            assert_eq!(bestiary().called(name).map(|it| &it.name), Some(&kind.name), "{name}");
        }
    }
}

#[test]
fn an_entry_takes_any_name() {
    for (written, meant) in [
        ("T. rex", "tyrannosaurus rex"),
        ("t-rex", "tyrannosaurus rex"),
        ("rex", "tyrannosaurus rex"),
        ("T. rexes", "tyrannosaurus rex"),
        ("Trike", "triceratops"),
        ("wolves", "dire wolf"),
        ("Terror bird", "phorusrhacos"),
        ("spider", "giant spider"),
        ("Hogs", "archaeotherium"),
    ] {
        let entry = format!("{written}\", at: (10, 0)");
        let scenario = load(&changed(&[("giant ant\", count: 2, at: (13, 1)", &entry)]));
        assert_eq!(scenario.kind(scenario.figures[3].kind).name, meant);
    }
    assert_faults(&changed(&[(r#""leader""#, r#"§"T. rex""#)]), &["is a creature"]);
}

#[test]
fn so_do_like_leaves_changes_objectives_and_a_bought_force() {
    let text = changed(&[
        (r#""infantry""#, r#""gunner""#),
        ("squads:", r#"objectives: [Destroy(who: ["Giant ants"])], squads:"#),
        (
            "map:",
            r#"unit_kinds: [(name: "gunner", like: "LAWs", leaves: "MG")],
            creature_kinds: [(name: "Ant", hp: 7)], map:"#,
        ),
    ]);
    let scenario = load(&text);
    assert_eq!(scenario.kind(kind(&scenario, "gunner").leaves.unwrap()).name, "machine gun");
    assert_eq!(kind(&scenario, "giant ant").hit_points, Some(Span(Hp(7), Hp(7))));
    assert_eq!(scenario.sides[0].objectives, [Objective::Destroy(vec![FigureId(3), FigureId(4)])]);
    let squads = skirmish::organise(&[Purchase::new("MG", 1), Purchase::new("Field guns", 1)]);
    assert_eq!([&squads[0].units[1].kind, &squads[1].units[0].kind], ["machine gun", "artillery"]);
}

#[test]
fn a_kinds_own_name_wins_and_a_shared_one_is_refused() {
    let own = r#"creature_kinds: [(name: "ant", subclass: Grazer, move: 1, hp: 2)]"#;
    let scenario = load(&with_fields(own).replace("giant ant", "ant"));
    assert_eq!(scenario.kind(scenario.figures[3].kind).name, "ant");
    let shared = with_fields(r#"creature_kinds: [(name: "red", like: "hare", called: "Ant")]"#);
    let shared = shared.replace(r#""giant ant""#, r#"§"ant""#);
    assert_faults(&shared, &["could be `giant ant` or `red`"]);
}

#[test]
fn a_campaign_takes_any_name_too() {
    let manual = include_str!("../../docs/campaigns.md").replace('\r', "");
    let example =
        |number| manual.split("```ron\n").nth(number).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ford.ron"), example(2)).unwrap();
    let path = folder.path().join("mine.ron").display().to_string();
    assert!(example(1).contains("dire wolf"));
    std::fs::write(&path, example(1).replace("dire wolf", "Wolves")).unwrap();
    assert!(campaign::open(&path).is_ok());

    std::fs::write(&path, format!("# mine\n{}", example(1))).unwrap();
    assert!(campaign::is_campaign(&path), "a fault above its first line does not disguise it");
}
