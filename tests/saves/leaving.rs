//! No way of leaving a game, or of saving one, loses work unasked.

use std::fs;
use std::path::Path;

use monster_hunt::engine::model::Order;
use monster_hunt::session::{CampaignGame, Seat, Terms};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{self, Playable, Played};
use monster_hunt::tui::battle::BattleScreen;
use monster_hunt::tui::{CampaignScreen, Driver, LoadScreen, Title};
use monster_hunt::{campaign, tui};
use serde_json::Value;
use tempfile::TempDir;

use crate::files::{game, home};
use crate::program::{last_answer, program, run};
use crate::support::*;

const GAMES: [&str; 4] = [
    "play first-contact --seed 4",
    "play reference --human all --seed 4",
    "campaign lost-valley --seed 4",
    "campaign the-pack --seed 4 --ironman",
];

fn unwritable_home() -> (TempDir, Folders) {
    let (home, folders) = home();
    fs::write(folders.saves().unwrap(), "a file where the folder should be").unwrap();
    (home, folders)
}

fn oks(output: &str) -> Vec<bool> {
    let ok = |line| serde_json::from_str::<Value>(line).unwrap()["ok"] == true;
    output.lines().map(ok).collect()
}

/// Every file under the folder, with its bytes.
pub fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let read = |entry: fs::DirEntry| match entry.path() {
        path if path.is_dir() => files_in(&path),
        path => vec![(path.display().to_string(), fs::read(path).unwrap())],
    };
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().flatten().flat_map(read).collect();
    files.sort();
    files
}

#[test]
fn line_mode_does_not_quit_unsaved_and_fails_at_the_end_of_input() {
    for game in GAMES {
        let (home, _) = unwritable_home();
        let (status, output, errors) = run(home.path(), &format!("{game} --json"), "quit\nstate\n");
        assert_eq!((status, oks(&output)), (1, vec![true, false, true]), "{game}");
        assert!(output.contains("save FILE") && errors.contains("saves is not a folder"));
        for input in ["", "exit\n", "quit!\n"] {
            let (status, output, errors) = run(home.path(), &format!("{game} --text"), input);
            assert!(status == 1 && errors.contains("not saved"), "{game}: {errors}");
            assert!(!output.contains("Saved."), "{output}");
        }
    }
}

#[test]
fn line_mode_quits_once_the_game_as_it_stands_is_somewhere_else() {
    for game in GAMES.map(|game| format!("{game} --json")) {
        let (home, _) = unwritable_home();
        let (status, output, _) =
            run(home.path(), &game, "save x\nauto\nquit\nsave x\nquit\nstate\n");
        assert_eq!(
            (status, oks(&output)),
            (0, vec![true, true, true, false, true, true]),
            "{game}"
        );
        assert_eq!(run(home.path(), &game, "save y\n").0, 0);
        assert_eq!(run(home.path(), "load x --text", "quit\n").0, 0, "there is nothing new");
    }
}

#[test]
fn every_way_out_of_a_screen_stays_and_offers_another_place() {
    let hot_seat = Seat::new(built_in("reference", 1).seating(&[ARMY, MONSTERS]));
    let mut conceded = game();
    conceded.submit(Order::Concede).unwrap();
    conceded.news();
    let terms = Terms { ironman: true, ..Terms::default() };
    let camp = CampaignGame::new(&campaign::open("the-people").unwrap(), terms);
    let ways: [(Played, &str); 7] = [
        (game().into(), "q end enter"),
        (game().into(), "ctrl-c"),
        (hot_seat.into(), "q"),
        (conceded.clone().into(), "q"),
        (conceded.into(), "p"),
        (camp.clone().into(), "esc y"),
        (camp.into(), "ctrl-c"),
    ];
    for (played, keys) in ways {
        let ((home, folders), id) = (unwritable_home(), played.lineage().game());
        let mut driver = match played {
            Played::Battle(game) => Driver::with_folders(BattleScreen::new(game), folders),
            Played::Campaign(game) => Driver::with_folders(CampaignScreen::new(game), folders),
        };
        assert!(driver.keys(keys).shows("The game is not saved"), "{keys}\n{}", driver.text());
        let (taken, free) = (home.path().join("saves"), home.path().join("free.ron"));
        assert!(driver.type_text(taken.to_str().unwrap()).keys("enter").shows("Save over it?"));
        driver.keys("n ctrl-u").type_text(free.to_str().unwrap()).keys("enter");
        assert_eq!(driver.is_over(), keys != "p", "{keys}");
        assert_eq!(store::load(&free).unwrap().played.lineage().game(), id);
    }
}

#[test]
fn the_player_may_stay_or_insist_on_leaving() {
    let (_home, folders) = unwritable_home();
    let open = || Driver::with_folders(BattleScreen::new(game()), folders.clone());
    assert!(!open().keys("ctrl-c esc ctrl-c enter enter").is_over());
    assert!(open().keys("ctrl-c enter y").is_over());
    assert!(open().keys("ctrl-c ctrl-c").is_over());

    let mut driver = open();
    driver.keys("ctrl-c esc");
    fs::remove_file(folders.saves().unwrap()).unwrap();
    assert!(driver.keys("ctrl-c").is_over());
    assert_eq!(store::list(&folders).len(), 1);
}

#[test]
fn save_replaces_only_an_earlier_point_of_the_same_game() {
    for game in &GAMES[..3] {
        for style in ["--json", "--text"] {
            let (home, _) = home();
            let (home, late) = (home.path(), home.path().join("late"));
            last_answer(home, game, "save early\nsave late\nauto\nauto\nsave late\n");
            let kept = fs::read(&late).unwrap();
            for (arguments, input, holds) in [
                ("load early", "save late\n", "a later point"),
                ("load early", "auto\nauto\nauto\nsave late\n", "played another way"),
                (game, "save late\nsave late\n", "another game"),
            ] {
                let (_, output, _) = run(home, &format!("{arguments} {style}"), input);
                assert!(output.contains(holds) && output.contains("save!"), "{output}");
                assert!(fs::read(&late).unwrap() == kept, "{arguments}");
            }
            assert_eq!(last_answer(home, "load late", "auto\nsave late\n")["ok"], true);
            let kept = fs::read(&late).unwrap();
            assert_eq!(last_answer(home, "load early", "save! late\n")["ok"], true);
            assert!(fs::read(home.join("late.bak")).unwrap() == kept);
        }
    }
}

#[test]
fn the_save_screen_asks_before_an_earlier_turn_replaces_a_later() {
    let ((_home, folders), early) = (home(), game());
    let mut late = early.clone();
    late.submit(Order::End).unwrap();
    let save = |game| Driver::with_folders(tui::SaveScreen::new(game), folders.clone());
    assert!(save(&early).keys("x enter").is_over() && save(&late).keys("x enter").is_over());
    assert!(save(&early).keys("x enter").shows("a later point of this game"));
}

#[test]
fn looking_at_any_released_save_changes_no_file() {
    let (home, folders) = home();
    last_answer(home.path(), GAMES[0], "auto\n");
    let before = files_in(home.path());
    for save in crate::fixtures::released_saves() {
        let arguments = format!("load {} --text", save.display());
        assert_eq!(run(home.path(), &arguments, "\nlook\nlog\nquit\n").0, 0);
        let mut driver = match store::load(&save).unwrap().played {
            Played::Battle(game) => Driver::with_folders(BattleScreen::new(game), folders.clone()),
            Played::Campaign(it) => Driver::with_folders(CampaignScreen::new(it), folders.clone()),
        };
        assert!(driver.keys("down ctrl-c").is_over());
        assert!(files_in(home.path()) == before, "{save:?}");
    }
}

#[test]
fn a_save_at_the_enemys_phase_is_only_looked_at_until_an_order_is_given() {
    let ((home, folders), mut game) = (home(), Seat::new(built_in("reference", 1)));
    assert!(matches!(game.waiting(), monster_hunt::session::Waiting::Computer(_)));
    game.news();
    store::save_named(&folders, "early", &game, store::Overwrite::Ask).unwrap();
    let before = files_in(home.path());
    last_answer(home.path(), "load early", "state\n");
    Driver::with_folders(LoadScreen::new(), folders.clone()).keys("enter ctrl-c");
    assert!(files_in(home.path()) == before);
    last_answer(home.path(), "load early", "end\n");
    assert_eq!(store::list(&folders).len(), 2);
}

#[test]
fn continue_and_load_pick_the_newest_unfinished_game() {
    let (home, folders) = home();
    std::fs::create_dir_all(home.path().join("saves")).unwrap();
    last_answer(home.path(), "play carrion --seed 1", "save saves/early.ron\nconcede\n");
    assert_eq!(last_answer(home.path(), "load", "")["over"], true, "there is no other");
    last_answer(home.path(), "play first-contact --seed 4", "auto\n");
    last_answer(home.path(), "play stampede --seed 1", "save saves/start.ron\nconcede\n");
    last_answer(home.path(), "load early", "look\n");
    let opening = last_answer(home.path(), "load", "");
    assert_eq!((&opening["scenario"], &opening["turn"]), (&"First Contact".into(), &2.into()));
    assert!(Driver::with_folders(Title::new(), folders).shows("First Contact, turn 2"));
    assert!(run(home.path(), "replay --text", "").1.contains("Stampede"));
}

#[cfg(unix)]
#[test]
fn a_tilde_in_a_typed_path_is_the_home_folder() {
    let ((home, _), user) = (home(), TempDir::new().unwrap());
    let mut program = assert_cmd::Command::from_std(program(home.path(), "play carrion --text"));
    let input = "save ~/x.ron\nsave! \"~/y z.ron\"\nsave ~x.ron\n";
    program.env("HOME", user.path()).write_stdin(input).assert().success();
    for file in [user.path().join("x.ron"), user.path().join("y z.ron"), home.path().join("~x.ron")]
    {
        store::load(&file).unwrap();
    }
}

#[test]
fn a_save_whose_waiting_order_is_refused_opens_just_before_it_and_says_so() {
    for (save, order, refused, waits_for) in [
        ("real-dice-volley", "   target: 13,\n   weapons", "   target: 0,\n   weapons", "side"),
        ("real-dice-volley", "   target: 13,\n   weapons", "   target: 999,\n   weapons", "side"),
        ("pack-real-dice-order", "Order(Pack(Track))", "Order(Pack(Begin))", "choices"),
    ] {
        let (home, folders) = home();
        let text = fs::read_to_string(crate::fixtures::folder().join(save).with_extension("ron"));
        fs::create_dir(folders.saves().unwrap()).unwrap();
        let path = folders.saves().unwrap().join("x.ron");
        fs::write(path, text.unwrap().replacen(order, refused, 1)).unwrap();
        let before = files_in(home.path());

        let opening = last_answer(home.path(), "load", "");
        assert!(opening["warning"].as_str().unwrap().contains("just before"), "{opening}");
        assert!(opening["throw"].is_null() && !opening[waits_for].is_null(), "{opening}");
        assert!(run(home.path(), "load --text", "").1.contains("just before"));
        assert!(Driver::with_folders(Title::new(), folders).keys("enter").shows("taken back"));
        assert!(files_in(home.path()) == before);
        assert_eq!(last_answer(home.path(), "load", "auto\n")["ok"], true);
        assert!(last_answer(home.path(), "load", "")["warning"].is_null());
    }
}
