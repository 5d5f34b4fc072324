use std::fs;

use monster_hunt::session::{Command, Seat};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{self, Autosaver, Notice, SaveError};

use crate::files::{game, home};
use crate::support::*;

fn turns_saved(folders: &Folders) -> Vec<u16> {
    let mut turns: Vec<_> =
        store::list(folders).into_iter().map(|it| it.summary.unwrap().turn.0).collect();
    turns.sort_unstable();
    turns
}

fn a_turn_later(game: &Seat) -> Seat {
    let mut game = reloaded(game);
    game.submit(Command::AutoPhase).unwrap();
    game.play_on();
    game
}

/// As a whole run of the program would.
fn autosave(folders: &Folders, game: &Seat) {
    Autosaver::new(folders).offer(game);
}

#[test]
fn each_game_has_its_own_autosave_even_on_the_same_seed() {
    let (_home, folders) = home();
    autosave(&folders, &a_turn_later(&game()));
    autosave(&folders, &game());
    assert_eq!(turns_saved(&folders), [1, 2]);
}

#[test]
fn carrying_on_keeps_to_one_autosave_and_going_back_loses_nothing() {
    let ((_home, folders), start) = (home(), game());
    let second = a_turn_later(&start);
    for game in [&start, &second, &a_turn_later(&second)] {
        autosave(&folders, game);
    }
    assert_eq!(turns_saved(&folders), [3]);
    autosave(&folders, &a_turn_later(&start));
    assert_eq!(turns_saved(&folders), [2, 3]);
}

#[test]
fn one_save_played_in_two_programs_at_once_overwrites_nothing() {
    let ((_home, folders), start) = (home(), game());
    let mut savers = [Autosaver::new(&folders), Autosaver::new(&folders)];
    for (saver, game) in savers.iter_mut().zip([start.clone(), a_turn_later(&start)]) {
        saver.offer(&game);
        saver.flush().unwrap();
    }
    assert_eq!(turns_saved(&folders), [1, 2]);
}

#[test]
fn a_damaged_autosave_is_left_as_it_is() {
    let ((_home, folders), start) = (home(), game());
    autosave(&folders, &start);
    let path = store::list(&folders).remove(0).path;
    let damaged = fs::read_to_string(&path).unwrap().replace("seats", "sats");
    fs::write(&path, &damaged).unwrap();
    autosave(&folders, &a_turn_later(&start));
    assert_eq!((fs::read_to_string(&path).unwrap(), turns_saved(&folders)), (damaged, vec![1, 2]));
}

#[test]
fn a_failed_write_is_reported_once_and_made_good_when_it_can_be() {
    let (_home, folders) = home();
    fs::write(folders.saves().unwrap(), "a file where the folder should be").unwrap();
    let mut saver = Autosaver::new(&folders);
    saver.offer(&game());
    assert!(saver.flush().is_err());
    assert!(matches!(saver.notice(), Some(Notice::Failed(cause)) if cause.contains("saves")));
    assert!(saver.flush().is_err());
    assert_eq!(saver.notice(), None);

    fs::remove_file(folders.saves().unwrap()).unwrap();
    saver.flush().unwrap();
    assert_eq!(turns_saved(&folders), [1]);
}

#[test]
fn with_no_home_folder_saving_is_off() {
    let mut saver = Autosaver::new(&Folders::none());
    saver.offer(&game());
    assert!(matches!(saver.flush(), Err(SaveError::NoFolder)));
}

#[test]
fn a_panic_saves_first() {
    let (_home, folders) = home();
    let panicked = std::panic::catch_unwind(|| {
        let mut saver = Autosaver::new(&folders);
        let start = game();
        saver.offer(&start);
        let mut later = start.clone();
        later.submit(Command::AutoPhase).unwrap();
        saver.offer(&later);
        std::panic::resume_unwind(Box::new(()));
    });
    assert!(panicked.is_err());
    assert_eq!(turns_saved(&folders), [2]);
}

#[test]
fn an_autosave_that_someone_replaces_during_play_is_left_to_them() {
    let ((_home, folders), start) = (home(), game());
    let mut saver = Autosaver::new(&folders);
    saver.offer(&start);
    saver.flush().unwrap();
    let (path, theirs) = (store::list(&folders).remove(0).path, text_of(&game()));
    fs::write(&path, &theirs).unwrap();
    let mut later = start.clone();
    later.submit(Command::AutoPhase).unwrap();
    later.play_on();
    saver.offer(&later);
    saver.flush().unwrap();
    assert_eq!((fs::read_to_string(&path).unwrap(), turns_saved(&folders)), (theirs, vec![1, 2]));
}
