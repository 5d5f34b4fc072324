//! The saves under `saves/`: one folder for each version of the format.

use std::fs;
use std::path::{Path, PathBuf};

use monster_hunt::game::{Command, Game, Waiting};
use monster_hunt::store::{self, Label};
use monster_hunt::view::Scene;

use crate::support::*;

fn folder(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saves/v{version}"))
}

fn battle(version: u32, file: &str) -> Game {
    store::load(&folder(version).join(file)).unwrap().played.into_battle().unwrap()
}

#[test]
fn every_kept_save_loads_replays_and_plays_to_its_end() {
    for entry in (1..=store::VERSION).flat_map(|version| fs::read_dir(folder(version)).unwrap()) {
        let save = store::load(&entry.unwrap().path()).unwrap();
        let Some(mut game) = save.played.into_battle() else { continue };
        let mut replay = game.replay();
        replay.seek(usize::MAX);
        assert_eq!(replay.scene(), &Scene::of(game.view()));
        while advance(&mut game, |_| Command::AutoPhase) {}
        assert!(game.battle().outcome().is_some());
    }
}

#[test]
fn the_solo_save_opens_at_the_armys_orders_and_the_hot_seat_save_at_the_curtain() {
    for version in 1..=store::VERSION {
        assert_eq!(battle(version, "solo.ron").waiting(), Waiting::Person(ARMY));
        assert_eq!(battle(version, "hot-seat.ron").waiting(), Waiting::Curtain(MONSTERS));
    }
}

#[test]
#[ignore = "writes the saves of the current version, which must not change once it is released"]
fn remake() {
    let mut solo = played_to(built_in("first-contact", 1), 3);
    solo.play_on();
    let hot_seat = played_to(built_in("reference", 1).seating(&[ARMY, MONSTERS]), 3);
    for (name, game) in [("solo", solo), ("hot-seat", hot_seat)] {
        let text = store::encode(game.into(), Label::Named(name), store::MOST_BYTES).unwrap().text;
        fs::write(folder(store::VERSION).join(name).with_extension("ron"), text).unwrap();
    }
}
