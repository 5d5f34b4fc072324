//! Whatever a guest sends, for the random tests and the fuzzer. Nothing panics or hangs, the seed
//! is never told, and no control code reaches a person.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use monster_hunt::content;
use monster_hunt::engine::model::{Order, SideId};
use monster_hunt::host::LineEditor;
use monster_hunt::session::{Host, Member, Room, Setup};
use monster_hunt::text::{self, Style};
use monster_hunt::tui::battle::HostedScreen;
use monster_hunt::tui::{Driver, InputParser};

/// The screen and three line modes, each for a guest who waits, is to play, or has won.
pub const WAYS: u8 = 12;
/// It stands for a pause, in which the other player acts. No text has it.
pub const PAUSE: u8 = 0xff;
/// The guest's 7s are dropped, so this cannot be an echo.
const SEED: u64 = 777_777_777;

pub fn visit(way: u8, bytes: &[u8]) {
    let [guest, other] = room();
    let opening = [None, Some(Order::End), Some(Order::Concede)][usize::from(way % 3)];
    opening.into_iter().for_each(|order| other.seat().submit(order).unwrap());
    let bytes: Vec<_> = bytes.iter().copied().filter(|&byte| byte != b'7').collect();
    let typed = || LineEditor::new(io::sink(), "> ").press(&bytes).unwrap();
    match way % WAYS / 3 {
        0 => on_the_screen(guest, &other, &bytes),
        1 => in_lines(&guest, &other, Style::Plain, typed()),
        2 => in_lines(&guest, &other, Style::Plain, bytes),
        _ => in_lines(&guest, &other, Style::Json, bytes),
    }
    other.hear().iter().for_each(|remark| check(&remark.text));
}

fn room() -> [Member; 2] {
    let map = vec![".".repeat(24); 12];
    let scenario = format!(
        r#"Scenario(name: "Duel", turns: 3, fieldcraft: true, map: {map:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), gear: [(kind: "bait")],
                units: [(kind: "leader"), (kind: "infantry")])]),
            (name: "Monsters", creatures: [(kind: "dire wolf", name: "Tom", at: (16, 5))]),
        ])"#
    );
    let setup = Setup::new("", content::parse("duel.ron", &scenario, 1).unwrap(), SEED);
    let room = Room::new(Host::new(setup.seating(&[SideId(0), SideId(1)])));
    [0, 1].map(|place| room.join(room.places()[place].0))
}

fn check(shown: &str) {
    let is_code = |letter: char| letter.is_control() && letter != '\n';
    assert!(!shown.contains(is_code) && !shown.contains(&SEED.to_string()), "{shown:?}");
}

/// The other player never keeps the guest waiting.
fn oblige(other: &Member) {
    if other.is_to_play() {
        other.seat().submit(Order::End).unwrap();
    } else if !other.wants_rematch() {
        other.ask_for_rematch();
    }
}

fn on_the_screen(guest: Member, other: &Member, bytes: &[u8]) {
    let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(guest));
    screen.resize(80, 24);
    let mut parser = InputParser::default();
    for burst in bytes.split(|&byte| byte == PAUSE) {
        for input in parser.feed(burst).into_iter().chain(parser.take_esc()) {
            check(&screen.input(input).text());
        }
        oblige(other);
        screen.catch_up().wait(Duration::from_millis(100));
    }
}

fn in_lines(guest: &Member, other: &Member, style: Style, bytes: Vec<u8>) {
    let mut sent = Vec::new();
    text::attend(guest, style, Cursor::new(bytes), &mut sent, &mut Waited(other)).unwrap();
    let sent = String::from_utf8(sent).unwrap();
    check(&sent);
    let is_answer = |line: &str| line.starts_with("{\"ok\":") && line.ends_with('}');
    assert!(style != Style::Json || sent.lines().all(is_answer), "{sent}");
}

/// Asides, which are flushed whenever the guest is about to wait.
struct Waited<'m>(&'m Member);

impl Write for Waited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        oblige(self.0);
        Ok(())
    }
}
