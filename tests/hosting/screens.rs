//! The host and guests on the full screen.

use vt100::Color;

use crate::pty::Terminal;
use crate::{PROGRAM, Server, home, ssh_words, terminal};

fn guest(server: &Server, side: &str) -> Terminal {
    terminal(server.home, &server.words("", server.code(side), ""), 80, 24)
}

fn click(player: &mut Terminal, words: &str) {
    let text = player.wait_for(words).emulator.screen().rows(0, 120).collect::<Vec<_>>();
    let (y, line) = text.iter().enumerate().find(|(_, line)| line.contains(words)).unwrap();
    let (x, y) = (line[..line.find(words).unwrap()].chars().count() + 1, y + 1);
    player.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
}

/// Leaves the rest of the battle to the sergeant.
fn hand_over(player: &mut Terminal) {
    player.wait_for("End turn").send("A").wait_for("The rest of the battle").send("k\r");
}

#[test]
fn the_host_and_a_guest_play_a_whole_game_on_their_own_screens() {
    let home = home();
    let duel = home.path().join("duel.ron");
    let words = [PROGRAM, "host", duel.to_str().unwrap(), "--seed", "1", "--listen", "127.0.0.1:0"];
    let mut host = Terminal::sized(home.path(), &words, 120, 40);
    let card = host.wait_for("To the battle").wait_for("SHA256:").text();
    let (_, line) = card.split_once("ssh -p").unwrap();
    let target = line.split_inclusive("@127.0.0.1").next().unwrap();
    let mut guest = terminal(&home, &ssh_words(&home, &format!("-p {target}")), 80, 24);

    host.wait_for("Monsters is here").wait_for("Monsters to play");
    guest.wait_for("You: Monsters").send("C").wait_for("Everyone in the game").send("grr\r");
    host.wait_for("Monsters: grr");
    guest.send("S").wait_for("saved by its host");
    guest.send("e").wait_for("End the turn?").send("y");
    hand_over(&mut host);
    hand_over(&mut guest);
    host.wait_for("Result after").send("p").wait_for("The rematch waits for Monsters");
    assert!(!guest.wait_for("Result after").text().contains("seed"));
    guest.send("p").wait_for("You play Army");
    host.wait_for("You play Monsters").send("\x03");
    assert_eq!(host.finish(), 0);
    assert_eq!(guest.finish(), 1);
    assert!(guest.text().contains("The host has stopped"));
}

#[test]
fn a_guest_whose_line_drops_gets_the_screen_back() {
    let home = home();
    let server = Server::refereeing(&home);
    let mut monsters = server.guest("Monsters");
    let mut army = guest(&server, "Army");
    monsters.next();
    monsters.ask("move Tom 24,5");
    army.wait_for("Monsters is here").wait_for("Tom prowls").child.kill().unwrap();
    army.child.wait().unwrap();

    let mut army = guest(&server, "Army");
    army.wait_for("Tom prowls");
    monsters.send("end");
    army.wait_for("End turn").send("\x03");
    assert_eq!(army.finish(), 0);
}

#[test]
fn a_guest_has_their_own_colours() {
    let home = home();
    let server = Server::refereeing(&home);
    let paper = |flags| {
        let mut army = terminal(&home, &server.words(flags, server.code("Army"), ""), 80, 24);
        army.wait_for("You: Army").emulator.screen().cell(0, 1).unwrap().bgcolor()
    };
    assert!(matches!(paper(""), Color::Idx(16..)));
    assert!(matches!(paper("-o SetEnv=COLORTERM=truecolor"), Color::Rgb(..)));
    assert_eq!(paper("-o SetEnv=NO_COLOR=1"), Color::Default);
}

#[test]
fn a_guests_settings_are_set_by_mouse_and_are_kept_for_them_alone() {
    fn settings(server: &Server, side: &str) -> Terminal {
        let mut player = guest(server, side);
        player.wait_for("You: ").send("q");
        click(&mut player, "Settings");
        player
    }
    let home = home();
    let server = Server::refereeing(&home);
    let mut army = settings(&server, "Army");
    click(&mut army, "Dark ►");
    army.wait_for("◄ Light").send("\x03").finish();
    settings(&server, "Army").wait_for("◄ Light");
    settings(&server, "Monsters").wait_for("◄ Dark");
    assert!(!home.path().join("settings.ron").exists());
}

#[test]
fn a_vast_window_and_a_flood_of_keys_harm_nobody() {
    let home = home();
    let server = Server::refereeing(&home);
    let mut army = terminal(&home, &server.words("", server.code("Army"), ""), 900, 300);
    let text = army.wait_for("You: Army").wait_for("Help").text();
    assert!(text.lines().count() <= 90 && text.lines().all(|line| line.chars().count() <= 320));
    army.send(&"hl\x1b[<35;9;9M\x1b[99;99~".repeat(100));
    assert_eq!(server.guest("Monsters").ask("state")["side"], "Monsters");
    army.send("\x03");
    assert_eq!(army.finish(), 0);
}

#[test]
fn the_set_up_screen_hosts() {
    let home = home();
    let mut host = Terminal::sized(home.path(), &[PROGRAM], 120, 40);
    click(&mut host, "First Contact");
    click(&mut host, "Host");
    host.wait_for("and invite").send("\r").wait_for("Where to listen").send("127.0.0.1:0\r");
    host.wait_for("@127.0.0.1").send("\x03");
    assert_eq!(host.finish(), 0);
}
