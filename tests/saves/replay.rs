use monster_hunt::engine::model::{Event, Turn};
use monster_hunt::engine::view::{Scene, Viewer};
use monster_hunt::session::{Command, Seat};
use monster_hunt::store::{self, Label};

use crate::support::*;

#[test]
fn a_replay_passes_through_every_table_that_the_player_saw() {
    let mut game = Seat::new(built_in("reference", 5));
    let mut seen = Vec::new();
    while game.view().turn() < Turn(6) && advance(&mut game, |_| Command::AutoPhase) {
        game.news();
        seen.push((game.recently_shown().1.len(), Scene::of(game.view())));
    }
    let mut replay = reloaded(&game).replay();
    for (position, scene) in seen.iter().chain(seen.iter().rev()) {
        replay.seek(*position);
        assert_eq!(replay.scene(), scene);
    }
}

#[test]
fn a_replay_steps_goes_back_and_jumps() {
    let mut replay = played_to(built_in("first-contact", 2), 4).replay();
    assert_eq!(replay.turns(), (Turn(1), Turn(4)));
    let mut stops = Vec::new();
    while !replay.is_at_end() {
        stops.push((replay.position(), replay.scene().clone()));
        assert!(!replay.step().is_empty());
    }
    for (position, scene) in stops.iter().rev() {
        replay.back();
        assert_eq!((replay.position(), replay.scene()), (*position, scene));
    }
    replay.jump_to(Turn(3));
    assert_eq!(replay.events()[replay.position() - 1], Event::TurnBegan { turn: Turn(3) });
    replay.jump_to(Turn(900));
    assert_eq!(replay.scene().turn, Turn(4));
    replay.jump_to(Turn(0));
    assert_eq!(replay.position(), 0);
}

#[test]
fn an_unfinished_game_replays_no_more_than_its_player_knows() {
    let game = played_to(built_in("reference", 5), 3);
    assert!(game.replay_as(Viewer::Umpire).is_none() && game.replay_as(MONSTERS.into()).is_none());
    let mut replay = game.replay();
    replay.seek(usize::MAX);
    assert_eq!(replay.scene(), &Scene::of(game.view()));
    assert!(replay.scene().pieces.len() < truth(&game).0.figures().count());

    let finished = played_to(built_in("reference", 5), u16::MAX);
    assert_eq!(finished.replay().viewer(), Viewer::Umpire);
}

#[test]
fn over_the_limit_the_oldest_turns_give_way_and_the_game_plays_on_the_same() {
    let mut whole = played_to(built_in("reference", 5), 7);
    let limit = text_of(&whole).len() - 30_000;
    let encoded = store::encode((&whole).into(), Label::Autosave, limit).unwrap();
    assert!(encoded.trimmed && encoded.text.len() <= limit);

    let mut trimmed = from_bytes(encoded.text.as_bytes()).unwrap();
    let mut replay = trimmed.replay();
    assert!((Turn(2)..Turn(7)).contains(&replay.turns().0), "{:?}", replay.turns());
    replay.seek(usize::MAX);
    assert_eq!(replay.scene(), &Scene::of(whole.view()));
    for game in [&mut whole, &mut trimmed] {
        game.play_on();
    }
    assert_eq!(trimmed.news(), whole.news());

    let hopeless = store::encode(whole.into(), Label::Autosave, 1_000);
    assert!(matches!(hopeless, Err(store::SaveError::TooLarge)));
}
