//! A change to a file touches only what changed.

use monster_hunt::content::spec::{Entry, ObjectiveSpec, SquadSpec};
use monster_hunt::content::{self, MOST_BYTES, ScenarioFile, Source, bestiary};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{Area, Cell, Terrain};
use monster_hunt::engine::model::SideId;

const BY_HAND: &str = r##"// My battle. /* not nested
#![enable(implicit_some)]
Scenario (
  Name : r#"The 6" gun"#,   /* a /* nested */ note */
  turns: Some(0x10), // long enough
  map: [
    "..tt.. ", // the wood
    "......", // the road
    "......"
  ],

  sides: [
    // The player.
    (name: "Army", squads: [
      // Veterans.
      (name: "Able", at: (0,0), units: [(kind: "leader"), (kind: "MG" /* old */)]), // north
      // Recruits.
      (name: "Baker", at: (0,2), mounted: false, units: [(kind: "infantry")]),
    ]),
    (name: "Monsters", creatures: [(kind: "ant", count: 2, at: (5, 2))]), // them
  ]
) // the end"##;

fn source(text: &str) -> Source {
    Source::decode("test.ron", text.as_bytes(), MOST_BYTES).unwrap()
}

fn edited(text: &str, change: impl FnOnce(&mut ScenarioFile)) -> String {
    let old: ScenarioFile = source(text).parse().unwrap();
    let mut new = old.clone();
    change(&mut new);
    source(text).edited(&old, &new).unwrap_or_else(|faults| panic!("{faults}\n{text}\n{new:?}"))
}

#[track_caller]
fn assert_edit(change: impl Fn(&mut ScenarioFile), old: &str, new: &str) {
    assert!(BY_HAND.contains(old));
    let expected = BY_HAND.replacen(old, new, 1);
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(edited(&BY_HAND.replace('\n', ending), &change), expected.replace('\n', ending));
    }
}

#[test]
fn a_changed_value_is_all_that_is_written() {
    assert_edit(|_| {}, "", "");
    assert_edit(|it| it.turns = Some(9), "0x10", "9");
    assert_edit(|it| it.name = "It's".into(), r##"r#"The 6" gun"#"##, r#""It's""#);
    assert_edit(|it| it.sides[0].squads[1].mounted = true, "false", "true");
    assert_edit(|it| it.sides[0].squads[1].at = Some(Cell::new(2, 2)), "(0,2)", "(2,2)");
    let paint = |it: &mut ScenarioFile| it.paint(Terrain::Rock, |cell| cell == Cell::new(1, 1));
    assert_edit(paint, r#""......", // the road"#, r#"".#....", // the road"#);
}

#[test]
fn mixed_line_endings_stay_mixed() {
    let mixed = BY_HAND.replacen('\n', "\r\n", 5);
    assert_eq!(edited(&mixed, |it| it.turns = Some(9)), mixed.replace("0x10", "9"));
}

#[test]
fn what_is_added_is_laid_out_like_its_neighbours() {
    assert_edit(|it| it.fog = Some(false), "enough\n", "enough\n  fog: false,\n");
    assert_edit(|it| it.resize(6, 4), "\"......\"\n", "\"......\",\n    \"......\"\n");
    let law = |it: &mut ScenarioFile| it.sides[0].squads[1].units.push(Entry::new("law", 1));
    assert_edit(law, r#""infantry")"#, r#""infantry"), (kind: "law")"#);
    let tank = SquadSpec::new("Dog", Cell::new(3, 1), vec![Entry::new("tank", 1)]);
    let line = "      (name: \"Dog\", at: (3, 1), units: [(kind: \"tank\")]),\n    ]),";
    assert_edit(|it| it.sides[0].squads.push(tank.clone()), "    ]),", line);
}

#[test]
fn what_is_removed_leaves_its_comments() {
    assert_edit(|it| it.sides[1].creatures[0].count = None, "count: 2, ", "");
    assert_edit(|it| _ = it.sides[0].squads[0].units.remove(0), r#"(kind: "leader"), "#, "");
    assert_edit(|it| it.turns = None, "turns: Some(0x10), ", "");
    let able = r#"(name: "Able", at: (0,0), units: [(kind: "leader"), (kind: "MG" /* old */)]), "#;
    assert_edit(|it| _ = it.sides[0].squads.remove(0), able, "/* old */\n      ");
}

#[test]
fn an_entry_that_moves_takes_its_comments_along() {
    let (able, baker) =
        (BY_HAND.find("      // Vet").unwrap(), BY_HAND.find("      // Rec").unwrap());
    let (able, baker) = (&BY_HAND[able..baker], &BY_HAND[baker..BY_HAND.find("    ]),").unwrap()]);
    let swap = |it: &mut ScenarioFile| {
        it.sides[0].squads.swap(0, 1);
        it.sides[0].squads[1].at = Some(Cell::new(3, 0));
    };
    assert_edit(swap, &[able, baker].concat(), &[baker, &able.replace("(0,0)", "(3,0)")].concat());
}

fn change_at_random(spec: &mut ScenarioFile, dice: &mut Seeded) {
    let at = Cell::new(dice.below(6) as i16, dice.below(3) as i16);
    let group = dice.pick(&spec.groups().collect::<Vec<_>>()).copied();
    let side = dice.below(spec.sides.len());
    match (dice.below(10), group) {
        (0, _) => spec.resize(3 + dice.below(9), 1 + dice.below(6)),
        (1, _) => spec.mark_zone(["a", "b"][dice.below(2)], Area::from(at)),
        (2, _) => spec.sides.rotate_left(1),
        (3, _) => spec.briefing = "Some words. ".repeat(dice.below(20)).trim().into(),
        (4, _) => spec.sides[side].objectives = vec![ObjectiveSpec::HoldOut; dice.below(2)],
        (5, Some(group)) => _ = spec.transfer(group, Some(SideId(side as u8))),
        (6, Some(group)) => _ = spec.transfer(group, None),
        (7, Some(group)) => spec.move_group(group, at),
        _ => spec.add_figure(dice.pick(&bestiary().kinds).unwrap(), at, group),
    }
}

#[test]
fn any_changes_read_back_and_lose_no_comment() {
    let dense = BY_HAND.replace(", ", " /* c */ , // d\n").replace(": ", ": /* e */ ");
    let shelf = ["carrion", "the-nest"].map(|id| content::find(id).unwrap().text().to_owned());
    let mut dice = Seeded::stream(1, "edits");
    for text in [BY_HAND, &dense, &shelf[0], &shelf[1]] {
        for _ in 0..60 {
            let mut wanted = None;
            let after = edited(text, |spec| {
                (0..=dice.below(6)).for_each(|_| change_at_random(spec, &mut dice));
                wanted = Some(spec.clone());
            });
            assert_eq!(source(&after).parse().ok(), wanted, "{after}");
            for mark in ["//", "/*"] {
                assert_eq!(after.matches(mark).count(), text.matches(mark).count(), "{after}");
            }
        }
    }
}
