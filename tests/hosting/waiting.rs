//! A person in plain line mode, while it is somebody else's turn.

use crate::pty::Terminal;
use crate::{Server, Talk, assert_says, cell_of, home, terminal};

/// The Army, who waits, and the Monsters, who are to play.
fn players(server: &Server, flags: &str) -> (Terminal, Talk) {
    let words = server.words(flags, server.code("Army"), "text");
    let mut army = terminal(server.home, &words, 200, 150);
    army.wait_for("Duel.").wait_for("Monsters is away.").wait_for("Waiting for Monsters.");
    let mut monsters = server.guest("Monsters");
    monsters.next();
    army.wait_for("Monsters is here.");
    (army, monsters)
}

#[test]
fn they_see_each_order_and_can_ask_talk_and_quit() {
    let home = home();
    let server = Server::refereeing(&home);
    let (mut army, mut monsters) = players(&server, "");
    monsters.ask("move Tom 24,5");
    army.wait_for("Tom prowls");
    monsters.ask("undo");
    army.wait_for("An order was taken back.");
    army.send("look Tom\r").wait_for("40 hit points");
    let help = army.send("help\r").wait_for("say WORDS").wait_for("Closer is easier").text();
    assert!(!help.contains("save FILE") && !help.contains("Autosave"));
    army.send("help rematch\r").send("say hurry\r").wait_for("Said.");
    assert_eq!(monsters.ask("look")["chat"][0]["text"], "hurry");
    army.send("end\r").wait_for("That waits for your turn.").send("quit\r");
    assert_eq!(army.finish(), 0);
}

#[test]
fn ctrl_d_leaves_with_or_without_a_terminal() {
    let home = home();
    for flags in ["", "-t"] {
        let server = Server::refereeing(&home);
        assert_eq!(players(&server, flags).0.send("\x04").finish(), 0);
    }
}

#[test]
fn an_early_order_waits_for_their_turn_unless_it_is_dropped() {
    let home = home();
    let server = Server::refereeing(&home);
    let (mut army, mut monsters) = players(&server, "");
    army.send("concede\r").wait_for("That waits").send("undo\r").wait_for("Dropped.");
    army.send("move Ito 3,6\r");
    monsters.send("end");
    army.wait_for("Turn 1 of 3").send("end\r");
    assert_eq!(monsters.next()["over"], false);
    assert_eq!(cell_of(&monsters.ask("state"), "Ito"), serde_json::json!([3, 6]));
}

#[test]
fn a_scripts_lines_keep_their_order() {
    let home = home();
    let server = Server::refereeing(&home);
    let mut monsters = server.guest("Monsters");
    monsters.next();
    let mut script = Talk::to(server.ssh("", server.code("Army"), "text"));
    script.send("say ready\nmove Ito 3,6\nlook Ito\nquit");
    while script.lines.recv().unwrap() != "Said." {}
    monsters.send("end");
    let said = script.lines.iter().collect::<Vec<_>>().join("\n");
    assert_says(said.split_once("Ito advances").expect(&said).1, "3,6");
    assert!(said.ends_with("You have left the game."));
}

#[test]
fn news_does_not_land_inside_a_half_typed_line() {
    let home = home();
    let server = Server::refereeing(&home);
    let (mut army, mut monsters) = players(&server, "-t");
    army.send("look To").wait_for("> look To");
    monsters.ask("say grr");
    army.wait_for("\nMonsters: grr\n> look To");
    army.send("m\r").wait_for("40 hit points");
}

#[test]
fn the_end_offers_a_rematch_and_tells_who_wants_one() {
    let home = home();
    let server = Server::refereeing(&home);
    let (mut army, mut monsters) = players(&server, "");
    monsters.ask("concede");
    army.wait_for("Victory.").wait_for("Type rematch");
    monsters.send("rematch");
    army.wait_for("Monsters wants a rematch.").send("rematch\r").wait_for("Monsters to play");
}
