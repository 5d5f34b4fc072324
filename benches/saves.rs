//! Saving, loading, and what a game in progress adds to each order.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use monster_hunt::content::{self, Source};
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Order, Turn};
use monster_hunt::session::{Command, Group, Seat, Setup};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{self, Autosaver, Label, Overwrite};

/// At the army's orders in this turn, on the first seed whose battle lasts so long.
fn reference_at(turn: u16) -> Seat {
    let play = |seed| {
        let mut game =
            Seat::new(Setup::new("reference", content::load("reference", seed).ok()?, seed));
        game.play_on();
        while game.view().turn() < Turn(turn) {
            game.submit(Command::AutoPhase).ok()?;
            game.play_on();
            game.news();
        }
        game.view().outcome().is_none().then_some(game)
    };
    (1..).find_map(play).unwrap()
}

fn text_of(game: &Seat) -> String {
    store::encode(game.into(), Label::Autosave, store::MOST_BYTES).unwrap().text
}

fn decode(text: &str) -> Seat {
    let source = Source::decode("save", text.as_bytes(), store::MOST_BYTES).unwrap();
    store::decode(&source).unwrap().played.into_battle().unwrap()
}

fn saves(c: &mut Criterion) {
    let (game, home) = (reference_at(10), tempfile::tempdir().unwrap());
    let (text, folders) = (text_of(&game), Folders::under(home.path()));
    println!("reference at turn 10: {} KB", text.len() / 1000);
    let path = store::save_named(&folders, "bench", &game, Overwrite::Ask).unwrap().path;

    let mut group = c.benchmark_group("reference at turn 10");
    group.bench_function("first save, with nothing yet serialised, flushed to disk", |b| {
        let fresh = || (store::delete(&path), decode(&text)).1;
        b.iter_batched(
            fresh,
            |game| store::save_to(&path, game, Overwrite::Ask),
            BatchSize::PerIteration,
        );
    });
    group.bench_function("save again, flushed to disk", |b| {
        b.iter(|| store::save_to(&path, &game, Overwrite::Ask).unwrap());
    });
    group.bench_function("text of an autosave", |b| b.iter(|| text_of(&game)));
    store::save_to(&path, &game, Overwrite::Ask).unwrap();
    group.bench_function("load", |b| b.iter(|| store::load(&path).unwrap()));
    for number in 1..100 {
        store::save_named(&folders, &number.to_string(), &game, Overwrite::Ask).unwrap();
    }
    group.bench_function("list 100 saves", |b| b.iter(|| store::list(&folders)));
}

/// A squad marches up and down while a herd grazes beyond a wall, for as long as is asked.
fn long_game(turns: u16) -> Seat {
    let map = vec![format!("{0}#{0}", ".".repeat(30)); 30];
    let text = format!(
        r#"Scenario(name: "Long", turns: 300, fog: false, map: {map:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (5, 5), units: [(kind: "infantry", count: 10)])]),
            (name: "Herd", creatures: [(kind: "aurochs", count: 10, at: (45, 15))])])"#
    );
    let mut game = Seat::new(Setup::new("", content::parse("long", &text, 1).unwrap(), 1));
    game.play_on();
    while game.view().turn() < Turn(turns) {
        game.submit(march(&game)).unwrap();
        game.submit(Order::End).unwrap();
        game.play_on();
        game.news();
    }
    game
}

fn march(game: &Seat) -> Command {
    let y = if game.view().turn().0.is_multiple_of(2) { 5 } else { 10 };
    Command::Move { who: Group::all(game.view())[0], to: Cell::new(5, y) }
}

fn orders(c: &mut Criterion) {
    let home = tempfile::tempdir().unwrap();
    let mut group = c.benchmark_group("a squad's move and its undo");
    for (turn, autosaves) in [(2, false), (2, true), (200, true)] {
        let mut game = long_game(turn);
        let (order, mut saver) = (march(&game), Autosaver::new(&Folders::under(home.path())));
        let name = format!("turn {turn}, {} autosave", if autosaves { "with" } else { "without" });
        group.bench_function(name, |b| {
            b.iter(|| {
                game.submit(order).unwrap();
                black_box(game.news());
                if autosaves {
                    saver.offer(&game);
                }
                game.undo().unwrap();
            });
        });
    }
}

criterion_group!(benches, saves, orders);
criterion_main!(benches);
