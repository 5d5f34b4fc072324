//! The player's best results.

use std::fs;

use monster_hunt::content;
use monster_hunt::engine::model::{Order, Turn};
use monster_hunt::session::{Seat, Setup};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{Autosaver, BestResults, Finish};

use crate::files::home;
use crate::program::last_answer;
use crate::support::*;

/// The man wins by stepping into the zone. The ant sleeps through it.
const WALK: &str = r#"Scenario(name: "Walk", turns: 9, map: [
    "..............................", "..............................", "..............................",
], zones: [(name: "home", from: (3, 0), to: (5, 2))], sides: [
    (name: "Army", objectives: [Reach(zone: "home", count: 1)],
        squads: [(name: "Able", at: (1, 1), units: [(kind: "leader")])]),
    (name: "Monsters", wakes: 9, creatures: [(kind: "giant ant", at: (28, 1))]),
])"#;
const WIN: &str = "move Able 4,1\nend\n";

fn best(folders: &Folders) -> Option<(Finish, Turn)> {
    let file = folders.data().unwrap().join("walk.ron");
    BestResults::load(folders).of(file.to_str().unwrap()).map(|best| (best.finish, best.turns))
}

fn home_with_the_walk() -> (tempfile::TempDir, Folders) {
    let (home, folders) = home();
    fs::write(home.path().join("walk.ron"), WALK).unwrap();
    (home, folders)
}

#[test]
fn only_a_better_result_replaces_the_best() {
    let (home, folders) = home_with_the_walk();
    let finish = |orders: &str| {
        last_answer(home.path(), "play ./walk.ron", orders);
        best(&folders)
    };
    assert_eq!(finish("concede\n"), Some((Finish::Defeat, Turn(1))));
    assert_eq!(finish(&format!("end\nend\n{WIN}")), Some((Finish::Victory, Turn(3))));
    assert_eq!(finish("concede\n"), Some((Finish::Victory, Turn(3))));
    assert_eq!(finish(&format!("end\n{WIN}")), Some((Finish::Victory, Turn(2))));
}

#[test]
fn only_a_battle_on_its_own_terms_counts_even_across_a_save() {
    for (options, first_orders, counts) in [
        ("", "", true),
        ("--seed 5 --human Army --ai Monsters=instinct", "hint\nend\n", true),
        ("--dice 6", "", false),
        ("--dice ask", "", false),
        ("--ai Monsters=random", "", false),
        ("--ai Monsters=colonel", "", false),
        ("--human all", "", false),
        ("--human Monsters", "", false),
        ("", "auto Able\n", false),
        ("", "auto\n", false),
        ("", "auto battle\n", false),
    ] {
        let (home, folders) = home_with_the_walk();
        last_answer(home.path(), &format!("play walk.ron {options}"), first_orders);
        // From another folder, where the path that was typed means nothing.
        let mut load = crate::program::program(home.path(), "load --json");
        load.current_dir(folders.saves().unwrap());
        let output = assert_cmd::Command::from_std(load).write_stdin("concede\n").unwrap();
        assert!(
            monster_hunt::store::list(&folders)[0].summary.as_ref().unwrap().finished,
            "{output:?}"
        );
        assert_eq!(best(&folders).is_some(), counts, "{options} {first_orders}");
    }
}

#[test]
fn a_battle_with_the_fog_changed_does_not_count() {
    for is_changed in [true, false] {
        let ((_home, folders), mut scenario) = (home(), content::load("first-contact", 1).unwrap());
        scenario.fog ^= is_changed;
        let mut game: Seat = begin(Setup::new("First-Contact", scenario, 1));
        game.submit(Order::Concede).unwrap();
        Autosaver::new(&folders).offer(&game);
        assert_eq!(BestResults::load(&folders).of("first contact").is_none(), is_changed);
    }
}

#[test]
fn a_result_stands_only_for_the_file_as_it_was_played() {
    let (home, folders) = home_with_the_walk();
    let (file, easier) = (home.path().join("walk.ron"), WALK.replace("(3, 0)", "(2, 0)"));
    last_answer(home.path(), "play walk.ron", &format!("end\n{WIN}"));
    fs::write(&file, easier).unwrap();
    assert_eq!(best(&folders), None);
    last_answer(home.path(), "play walk.ron", &format!("save easier\n{WIN}"));
    assert_eq!(best(&folders), Some((Finish::Victory, Turn(1))));

    fs::write(&file, WALK.replace('\n', "\r\n")).unwrap();
    last_answer(home.path(), "load easier", WIN);
    assert_eq!(best(&folders), Some((Finish::Victory, Turn(2))));
}

#[test]
fn medals_add_up_over_the_games_that_count() {
    let (home, folders) = home();
    let file = home.path().join("walk.ron");
    let medals = r#"medals: [(title: "Home"), (title: "Quick", feats: [ByTurn(1)])], turns"#;
    fs::write(&file, WALK.replace("turns", medals)).unwrap();
    let held = || BestResults::load(&folders).medals(file.to_str().unwrap());
    let end = last_answer(home.path(), "play walk.ron --without fieldcraft", "move Able 4,1\n");
    assert!(end["winner"] == "Army" && end["medals"].is_null() && held().is_empty());
    for (options, orders, states, new, kept) in [
        ("--dice 6", "", ["won", "won"], &[][..], &[][..]),
        ("--no-save", "", ["won", "won"], &[], &[]),
        ("", "end\n", ["won", "missed"], &["Home"], &["Home"]),
        ("", "", ["won", "won"], &["Quick"], &["Home", "Quick"]),
        ("", "end\n", ["won", "missed"], &[], &["Home", "Quick"]),
    ] {
        let (command, orders) =
            (format!("play walk.ron {options}"), format!("{orders}move Able 4,1\n"));
        let end = last_answer(home.path(), &command, &orders);
        assert_eq!([&end["medals"][0]["state"], &end["medals"][1]["state"]], states);
        assert_eq!(end["new_medals"], serde_json::json!(new));
        assert_eq!(held(), kept);
    }
    fs::write(&file, WALK.replace("turns: 9", &format!("{medals}: 10"))).unwrap();
    assert!(held().is_empty(), "they belong to the text that was played");
}

#[test]
fn a_battle_counts_with_any_of_its_loadouts() {
    let (home, folders) = home();
    let loadouts = r#"loadouts: [
        (name: "Alone"), (name: "Pair", squads: [(name: "Able", extra_units: [(kind: "law")])]),
    ], turns"#;
    fs::write(home.path().join("walk.ron"), WALK.replace("turns", loadouts)).unwrap();
    last_answer(home.path(), "play walk.ron --loadout pair", "concede\n");
    assert_eq!(best(&folders), Some((Finish::Defeat, Turn(1))));
}

#[test]
fn a_result_stands_only_for_the_kinds_that_were_included() {
    let (home, folders) = home();
    let kinds = |text: &str| fs::write(home.path().join("kinds.ron"), text).unwrap();
    let walk = WALK.replace("turns", r#"include: ["kinds.ron"], turns"#);
    fs::write(home.path().join("walk.ron"), walk).unwrap();
    kinds("Kinds()");
    last_answer(home.path(), "play walk.ron", WIN);
    assert_eq!(best(&folders), Some((Finish::Victory, Turn(1))));
    kinds(r#"Kinds(unit_kinds: [(name: "leader", move: 1)])"#);
    assert_eq!(best(&folders), None);
}

#[test]
fn no_save_writes_nothing_unless_told_to() {
    let (home, _) = home_with_the_walk();
    let files = || fs::read_dir(home.path()).unwrap().count();
    let win = format!("{WIN}state\n");
    assert_eq!(last_answer(home.path(), "play walk.ron --no-save", &win)["winner"], "Army");
    let farewell = last_answer(home.path(), "campaign the-pack --no-save", "auto\nquit\n");
    assert_eq!((files(), &farewell["text"][0]), (1, &"Left without saving.".into()));
    last_answer(home.path(), "play walk.ron --no-save", "end\nsave kept.ron\n");
    let kept = fs::read(home.path().join("kept.ron")).unwrap();
    assert_eq!(last_answer(home.path(), "load kept.ron --no-save", &win)["winner"], "Army");
    assert_eq!((files(), fs::read(home.path().join("kept.ron")).unwrap()), (2, kept));
}

#[test]
fn a_game_played_again_on_a_new_seed_counts() {
    let setup = Setup::new("the-toll", content::open("the-toll").unwrap().scenario(1), 1);
    let again = Seat::new(setup).again(2);
    assert_eq!(BestResults::default().medals_before(&again), Ok(Vec::new()));
}
