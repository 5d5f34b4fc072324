//! What a guest is sent, before it is encrypted, and when.

use std::time::Duration;

use monster_hunt::content;
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Order, SideId};
use monster_hunt::session::{Command, Host, Member, Room, Seat, Setup};
use monster_hunt::text::{self, Style};
use monster_hunt::tui::battle::HostedScreen;
use monster_hunt::tui::{Driver, Input};

use crate::{Server, home};

const A_WHILE: Duration = Duration::from_secs(10);

/// The Army sees Tom. A wall hides an ant, whose place and hit points follow from `secret`, as do
/// the dice after the first few.
pub fn room(secret: u8) -> [Member; 2] {
    let scenario = content::parse("wall.ron", &wall(secret), 1).unwrap();
    let setup = Setup::new("", scenario, secret.into()).dice([5; 12]);
    let room = Room::new(Host::new(setup.seating(&[SideId(0), SideId(1)])));
    [0, 1].map(|place| room.join(room.places()[place].0))
}

fn wall(secret: u8) -> String {
    let map = vec![format!("{}#{}", ".".repeat(24), ".".repeat(15)); 12];
    format!(
        r#"Scenario(name: "Wall", map: {map:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), units: [(kind: "infantry", name: "Okafor")])]),
            (name: "Monsters", creatures: [
                (kind: "dire wolf", name: "Tom", at: (20, 5), hp: 40, dv: 0),
                (kind: "giant ant", name: "Anne", at: (36, {secret}))]),
        ])"#
    )
}

fn move_to(monsters: &Member, name: &str, x: i16, y: i16) {
    let mut seat = monsters.seat();
    let (who, _) = seat.view().figures().find(|&(id, _)| seat.view().name(id) == name).unwrap();
    seat.submit(Order::Move { who, to: Cell::new(x, y) }).unwrap();
}

/// The Monsters' phase. `look` is called after each order, of which only some games have three.
fn prowl(monsters: &Member, secret: u8, mut look: impl FnMut()) {
    if secret > 2 {
        move_to(monsters, "Anne", 34, secret.into());
        look();
    }
    move_to(monsters, "Tom", 18, 5);
    look();
    monsters.seat().submit(Order::End).unwrap();
    look();
}

/// Lets any animation play, and keeps all that is sent.
fn watch(screen: &mut Driver, sent: &mut Vec<u8>) {
    sent.extend(screen.catch_up().output());
    for _ in 0..1_000 {
        if screen.is_idle() {
            return;
        }
        sent.extend(screen.input(Input::Tick(Duration::from_millis(100))).output());
    }
}

#[test]
fn what_a_guest_cannot_know_changes_no_byte_of_their_screen() {
    let sent = |secret| {
        let [army, monsters] = room(secret);
        let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(army));
        let mut sent = screen.output().to_vec();
        prowl(&monsters, secret, || watch(&mut screen, &mut sent));
        for key in "1 t g tab shift-i esc enter shift-o esc q esc".split(' ') {
            sent.extend(screen.keys(key).output());
            watch(&mut screen, &mut sent);
        }
        assert!(screen.shows("Okafor fires"), "{}", screen.text());
        sent
    };
    assert!(sent(2) == sent(9));
}

#[test]
fn what_a_guest_cannot_know_changes_no_byte_of_line_mode() {
    const SCRIPT: &str = "state\nmap\nintent\nhint\nlegal Able\nlook Anne\nlook 36,2\nodds Able Tom\n\
                          attack Able Tom\nlog\nrules giant ant\n";
    for style in [Style::Plain, Style::Json] {
        let sent = |secret| {
            let ([army, monsters], mut sent) = (room(secret), Vec::new());
            prowl(&monsters, secret, || ());
            text::attend(&army, style, SCRIPT.as_bytes(), &mut sent, &mut Vec::new()).unwrap();
            String::from_utf8(sent).unwrap()
        };
        crate::assert_says(sent(2), "Okafor fires");
        assert_eq!(sent(2), sent(9));
    }
}

#[test]
fn nor_any_byte_that_comes_out_of_ssh() {
    const SCRIPT: &str = "state\nmap\nintent\nhint\nlegal Able\nattack Able Tom\nlog\nquit\n";
    let sent = |secret| {
        let home = home();
        std::fs::write(home.path().join("wall.ron"), wall(secret)).unwrap();
        let server = Server::start(&home, "wall.ron --guests all --seed 1", 0);
        let mut monsters = server.guest("Monsters");
        monsters.next();
        if secret > 2 {
            assert_eq!(monsters.ask("move Anne 34,9")["ok"], true);
        }
        monsters.send("move Tom 18,5\nend");
        let output = server.visit("", server.code("Army"), "json", SCRIPT);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let one = sent(2);
    crate::assert_says(&one, "Okafor fires");
    assert_eq!(one, sent(9));
}

#[test]
fn whoever_waits_learns_nothing_by_asking() {
    const SCRIPT: &str =
        "undo\nstate\nlook\nmap\nintent\nhint\nlegal Able\nodds Able Tom\nlog\nquit\n";
    let sent = |secret| {
        let ([army, monsters], mut sent) = (room(secret), Vec::new());
        if secret > 2 {
            move_to(&monsters, "Anne", 34, secret.into());
        }
        text::attend(&army, Style::Plain, SCRIPT.as_bytes(), &mut sent, &mut Vec::new()).unwrap();
        String::from_utf8(sent).unwrap()
    };
    crate::assert_says(sent(2), "There is nothing to undo.");
    assert_eq!(sent(2), sent(9));
}

#[test]
fn whoever_waits_sees_an_order_and_its_undoing_and_then_hears_a_bell() {
    let [army, monsters] = room(2);
    let mut screen = Driver::for_a_guest(HostedScreen::for_a_guest(army));
    move_to(&monsters, "Tom", 18, 5);
    assert!(screen.catch_up().wait(A_WHILE).shows("Tom prowls"), "{}", screen.text());
    monsters.seat().undo().unwrap();
    assert!(!screen.catch_up().shows("Tom prowls") && !screen.output().contains(&7));
    monsters.seat().submit(Order::End).unwrap();
    assert!(screen.catch_up().output().contains(&7));
}

#[test]
fn not_even_the_whole_save_foretells_secret_dice() {
    let setup = Setup::new("", content::load("first-contact", 1).unwrap(), 1);
    let plays_alike_twice = |host: Host| {
        let save = ron::to_string(&host.seat(SideId(0))).unwrap();
        let play_out = || {
            let mut seat: Seat = ron::from_str(&save).unwrap();
            seat.play_on();
            seat.submit(Command::AutoBattle).unwrap();
            seat.play_on();
            seat.news()
        };
        play_out() == play_out()
    };
    assert_eq!(Host::secret(setup.clone()).seat(SideId(0)).seed(), None);
    assert!(plays_alike_twice(Host::new(setup.clone())));
    assert!(!plays_alike_twice(Host::secret(setup)));
}
