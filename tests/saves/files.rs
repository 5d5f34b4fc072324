use std::fs;

use monster_hunt::engine::model::Turn;
use monster_hunt::session::{Command, Seat};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{self, Overwrite, SaveError, Thumbnail};

use crate::support::*;

pub fn home() -> (tempfile::TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    (home, folders)
}

pub fn game() -> Seat {
    begin(built_in("first-contact", 1))
}

fn names(folders: &Folders) -> Vec<String> {
    store::list(folders).into_iter().map(|save| save.summary.unwrap().name).collect()
}

#[test]
fn any_name_stays_a_name() {
    let ((_home, folders), game) = (home(), game());
    let typed =
        ["../x", "CON", "a/b", "a\\b", "a b", "/tmp/x", ".", "..", "nul.txt", "日本語", "\"),"];
    for name in typed {
        let path = store::save_named(&folders, name, &game, Overwrite::Ask).unwrap().path;
        assert_eq!(path.parent(), folders.saves().as_deref());
        let stem = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            stem.starts_with("save-") && stem.chars().all(|it| it == '-' || it.is_alphanumeric())
        );
        assert_eq!(store::load(&path).unwrap().name, name);
    }
    assert_eq!(names(&folders), typed.into_iter().rev().collect::<Vec<_>>(), "newest first");

    store::save_named(&folders, &format!("\x1b[2J{}", "𝔸".repeat(500)), &game, Overwrite::Ask)
        .unwrap();
    assert!(!names(&folders)[0].contains('\x1b'));
    assert!(matches!(
        store::save_named(&folders, " \t", &game, Overwrite::Ask),
        Err(SaveError::NoName)
    ));
}

#[test]
fn saving_over_another_game_asks_first() {
    let ((_home, folders), mut first, second) = (home(), game(), game());
    store::save_named(&folders, "Mine", &first, Overwrite::Ask).unwrap();
    first.submit(Command::AutoPhase).unwrap();
    let path = store::save_named(&folders, "Mine", &first, Overwrite::Ask).unwrap().path;
    let text = fs::read(&path).unwrap();

    let taken = store::save_named(&folders, "mine", &second, Overwrite::Ask);
    assert!(matches!(taken, Err(SaveError::Taken { holds, .. }) if holds.contains("Mine")));
    assert_eq!(fs::read(&path).unwrap(), text);
    store::save_named(&folders, "mine", &second, Overwrite::Yes).unwrap();
    assert_eq!(names(&folders), ["mine"]);
}

#[test]
fn a_file_that_is_not_a_save_is_not_overwritten_unasked() {
    let (home, _) = home();
    let notes = home.path().join("notes.txt");
    fs::write(&notes, "my notes").unwrap();
    let taken = store::save_to(&notes, game(), Overwrite::Ask);
    assert!(matches!(taken, Err(SaveError::Taken { holds, .. }) if holds.contains("not open")));
    assert_eq!(fs::read_to_string(&notes).unwrap(), "my notes");
}

#[test]
fn a_failed_write_names_the_place_and_leaves_the_old_save_whole() {
    let ((home, _), game) = (home(), game());
    let path = home.path().join("game.ron");
    store::save_to(&path, &game, Overwrite::Ask).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let text = fs::read(&path).unwrap();
    for place in [path.clone(), home.path().join("no/such/folder.ron"), home.path().to_owned()] {
        let error = store::save_to(&place, &game, Overwrite::Yes).unwrap_err().to_string();
        assert!(error.contains(place.to_str().unwrap()), "{error}");
    }
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(home.path()).unwrap().count()), (text, 1));
}

#[test]
fn the_list_gives_each_turn_and_preview_and_says_what_is_wrong_with_a_bad_file() {
    let ((_home, folders), game) = (home(), played_to(built_in("first-contact", 1), 2));
    let path = store::save_named(&folders, "Good", &game, Overwrite::Ask).unwrap().path;
    store::save_named(&folders, "Good", &game, Overwrite::Ask).unwrap();
    fs::write(path.with_file_name("empty.ron"), "").unwrap();

    let (good, bad): (Vec<_>, Vec<_>) =
        store::list(&folders).into_iter().partition(|it| it.summary.is_ok());
    assert!(bad[0].summary.as_ref().unwrap_err().to_string().contains("empty"));
    let [good] = &good[..] else { panic!("{good:?}") };
    let summary = good.summary.as_ref().unwrap();
    assert_eq!(
        (summary.turn, summary.finished, &summary.title),
        (Turn(2), false, &game.scenario().name)
    );
    assert!(summary.preview.rows.concat().contains(Thumbnail::FRIEND));

    store::delete(&path).unwrap();
    assert_eq!(fs::read_dir(folders.saves().unwrap()).unwrap().count(), 1, "its earlier copy too");
}
