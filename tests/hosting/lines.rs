//! Guests in line mode.

use serde_json::{Value, json};

use crate::{Server, Talk, assert_says, cell_of, home, program};

/// The sergeant plays for both. `first` has been told that it is to play. Gives their last answers.
fn play_out<'t>(mut first: &'t mut Talk, mut second: &'t mut Talk) -> [Value; 2] {
    for _ in 0..20 {
        first.send("auto");
        let answer = second.next();
        if answer["over"] == true {
            return [first.next(), answer];
        }
        (first, second) = (second, first);
    }
    panic!("three turns have not ended the battle");
}

#[test]
fn two_guests_play_a_whole_game_and_then_change_sides() {
    let home = home();
    let mut server = Server::refereeing(&home);
    let (mut army, mut monsters) = (server.guest("Army"), server.guest("Monsters"));
    let opening = monsters.next();
    assert_eq!((&opening["side"], &opening["seed"]), (&json!("Monsters"), &Value::Null));
    assert_eq!(monsters.ask("rematch")["code"], "not_now");
    let [one, other] = play_out(&mut monsters, &mut army);
    assert_eq!((&one["over"], &one["winner"]), (&json!(true), &other["winner"]));
    let told = std::iter::repeat_with(|| server.host.next()).find(|it| it["event"] == "over");
    assert_eq!(told.unwrap()["winner"], one["winner"]);

    monsters.send("rematch");
    let opening = army.ask("rematch");
    assert_eq!((&opening["side"], &opening["turn"]), (&json!("Monsters"), &json!(1)));
    army.send("end");
    assert_eq!(monsters.next()["side"], "Army");
}

#[test]
fn the_host_plays_a_guest_and_they_talk() {
    let home = home();
    let mut server = Server::start(&home, "duel.ron", 0);
    assert_eq!(server.opening["invitations"].as_object().unwrap().len(), 1);
    let mut monsters = server.guest("Monsters");
    monsters.next();
    assert_eq!(monsters.ask("\u{feff}STATE\r")["side"], "Monsters");
    assert_eq!(monsters.ask("say \x1b[2Jgood \x07luck")["ok"], true);
    assert_eq!(monsters.ask(&format!("say {}", "a".repeat(201)))["code"], "not_said");
    monsters.send("end");
    assert_eq!(server.host.next()["chat"], json!([{"side": "Monsters", "text": "[2Jgood luck"}]));
    assert_eq!(play_out(&mut server.host, &mut monsters)[0]["over"], true);
}

#[test]
fn allies_play_together_against_the_computer() {
    let home = home();
    let map = vec![".".repeat(30); 12];
    let scenario = format!(
        r#"Scenario(name: "Pair", players: 2, turns: 2, map: {map:?}, sides: [
            (name: "Army", allies: ["Village"], squads: [(name: "A", at: (2, 2), units: [(kind: "infantry")])]),
            (name: "Village", allies: ["Army"], squads: [(name: "B", at: (2, 9), units: [(kind: "infantry")])]),
            (name: "Monsters", wakes: 2, creatures: [(kind: "giant ant", at: (28, 5), hp: 90)]),
        ])"#
    );
    std::fs::write(home.path().join("pair.ron"), scenario).unwrap();
    let mut server = Server::start(&home, "pair.ron", 0);
    let mut village = server.guest("Village");
    assert_eq!(server.host.next()["side"], "Army");
    server.host.send("auto battle");
    assert_eq!(village.next()["side"], "Village");
    for last in [village.ask("auto battle"), server.host.next()] {
        assert_eq!((&last["over"], &last["turn"]), (&json!(true), &json!(2)));
    }
}

#[test]
fn a_dropped_guest_comes_back_and_a_new_connection_replaces_the_old() {
    let home = home();
    let server = Server::refereeing(&home);
    let mut dropped = server.guest("Monsters");
    dropped.next();
    assert_eq!(dropped.ask("move Tom 24,5")["ok"], true);
    drop(dropped);

    let mut old = server.guest("Monsters");
    old.next();
    let mut new = server.guest("Monsters");
    new.next();
    assert_eq!(old.finish(), Some(1));
    assert_eq!(cell_of(&new.ask("state"), "Tom"), json!([24, 5]));
}

#[test]
fn a_killed_host_goes_on_with_the_same_invitations_key_and_chat() {
    let home = home();
    let server = Server::refereeing(&home);
    let (opening, port, mut monsters) =
        (server.opening.clone(), server.port(), server.guest("Monsters"));
    monsters.next();
    monsters.ask("move Tom 24,5");
    monsters.ask("say back at six");
    drop(server);
    assert_eq!(monsters.finish(), Some(255));

    let saves = std::fs::read_dir(home.path().join("saves")).unwrap().map(|it| it.unwrap().path());
    let saves: Vec<_> = saves.filter(|it| it.extension().is_some_and(|it| it == "ron")).collect();
    let server = Server::start(&home, saves[0].to_str().unwrap(), port);
    assert_eq!(server.opening, opening);
    assert_says(server.visit("", server.code("Army"), "text", "").stderr, "back at six");
    let (mut army, mut monsters) = (server.guest("Army"), server.guest("Monsters"));
    monsters.next();
    assert_eq!(cell_of(&monsters.ask("state"), "Tom"), json!([24, 5]));
    assert_eq!(play_out(&mut monsters, &mut army)[0]["over"], true);
}

#[test]
fn a_host_who_stops_is_told_how_to_go_on_with_that_very_game() {
    let home = home();
    let stop = |game: &str, input: &str| {
        let args = format!("host {game} --text --listen 127.0.0.1:0");
        let mut host = assert_cmd::Command::from_std(program(&home, &args));
        String::from_utf8(host.write_stdin(input).output().unwrap().stdout).unwrap()
    };
    let older = stop("duel.ron --human Monsters", "move Tom 24,5\nquit\n");
    stop("duel.ron --human Monsters", "move Tom 25,5\nquit\n");
    let (_, save) = older.rsplit_once("monster-hunt host ").unwrap();
    let resumed = stop(save, "look Tom\nconcede\nquit\n");
    assert_says(&resumed, "24,5");
    assert!(resumed.ends_with("The battle is over.\n"));
}

#[test]
fn the_chat_outlasts_the_host_and_is_in_no_save() {
    let home = home();
    let mut server = Server::start(&home, "duel.ron --human Monsters", 0);
    server.host.next();
    server.host.ask("say back at six");
    server.host.send("quit").finish();
    for save in std::fs::read_dir(home.path().join("saves")).unwrap() {
        assert!(!std::fs::read_to_string(save.unwrap().path()).unwrap().contains("back at six"));
    }
    let server = Server::start(&home, "", 0);
    let visit = || server.visit("", server.code("Army"), "text", "").stderr;
    assert_says(visit(), "Monsters: back at six");
    assert!(!String::from_utf8_lossy(&visit()).contains("back at six"));
}

#[test]
fn plain_line_mode_works_with_and_without_a_terminal() {
    let home = home();
    let server = Server::refereeing(&home);
    let piped = server.visit("", server.code("Monsters"), "text", "look Tom\r\nquit\n");
    assert_says(&piped.stdout, "Duel.\n");
    assert_says(&piped.stdout, "40 hit points");
    assert!(piped.status.success());
    let typed = server.visit("-tt", server.code("Monsters"), "text", "quix\x7ft\r");
    assert_says(&typed.stdout, "You have left the game.\r\n");
}

#[test]
fn a_long_script_gets_every_answer() {
    let home = home();
    let server = Server::refereeing(&home);
    let script = format!("legal Tom{}\n", " ".repeat(150)).repeat(600);
    let output = server.visit("", server.code("Monsters"), "json", script);
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 601);
}
