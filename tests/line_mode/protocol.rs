//! One answer for each line, whatever is on it.

use std::io::Write;
use std::process::Stdio;

use monster_hunt::engine::dice::Seeded;
use serde_json::json;

use crate::*;

fn table() -> Table {
    Table::asleep(&[OKAFOR], &[WOLF])
}

#[test]
fn it_opens_with_the_seed() {
    let opening = table().json("");
    assert_eq!(
        (opening.len(), &opening[0]["ok"], &opening[0]["seed"]),
        (1, &json!(true), &json!(7))
    );
    assert!(table().plain("").starts_with("Trial. Seed 7.\n"));
}

#[test]
fn every_bad_line_gets_one_refusal_and_changes_nothing() {
    let long = vec![b'x'; 1 << 20];
    let bad: [&[u8]; 12] = [
        b"",
        b" \t\r",
        b"\xff\xfe\x00",
        b"\x1b[2Jmove",
        &long,
        b"move",
        b"move Okafor",
        b"move Okafor 99999999999999999999,1",
        b"move Okafor -1,5",
        b"attack Okafor Grey Tom trebuchet",
        b"end of story",
        b"save",
    ];
    let answers = table().json([b"state\n", &bad.join(&b'\n')[..], b"\nstate"].concat());
    assert_eq!(answers.len(), bad.len() + 3);
    for refusal in &answers[2..bad.len() + 2] {
        assert_eq!(refusal["ok"], false, "{refusal}");
        assert!(!refusal["error"].as_str().unwrap().contains(char::is_control));
    }
    assert_eq!(answers[1], answers[bad.len() + 2]);
}

#[test]
fn random_words_never_break_the_protocol() {
    let verbs = "move attack charge shell ram board leave face withdraw place odds odds look map \
        log help rules auto undo redo instinct state end";
    let nouns = "Able Charlie Dog Easy tank apc mortar mg rex ants ant1 herd wolves all LAW ram \
        move shell north ne 3 0 65535 -4,2 12,20 24, 18 47,35 9999,9999 \" é squad";
    let [verbs, nouns] = [verbs, nouns].map(|words| words.split(' ').collect::<Vec<_>>());
    for (seed, seats) in [(1, "Army"), (2, "all"), (3, "Monsters")] {
        let mut random = Seeded::new(seed);
        let mut input = String::new();
        for _ in 0..300 {
            input += random.pick(&verbs).unwrap();
            for _ in 0..random.below(4) {
                input.extend([" ", random.pick(&nouns).unwrap()]);
            }
            input += "\n";
        }
        let (table, play) =
            (table(), format!("play reference --seed {seed} --human {seats} --text"));
        let answers = objects(&run(table.program(&format!("{play} --json")), &input));
        assert_eq!(answers.len(), 301);
        assert!(answers.iter().all(|answer| answer["ok"].is_boolean()));
        run(table.program(&play), &input);
    }
}

#[test]
fn a_script_saved_by_notepad_reads_like_a_clean_one() {
    assert_eq!(table().json("\u{feff}STATE\r\nEnd\r\n"), table().json("state\nend\n"));
}

#[test]
fn state_has_the_fixed_fields() {
    let state = table().last("state");
    let fixed =
        json!({"ok": true, "turn": 1, "side": "Army", "over": false, "winner": null, "heard": []});
    let wolf = json!({
        "kind": "dire wolf", "side": "Monsters", "status": "active", "at": [16, 5], "hp": 6,
        "stance": "calm",
    });
    let okafor = json!({"kind": "infantry", "side": "Army", "at": [2, 5], "hp": null});
    let squad = json!({"name": "Able", "panicking": false});
    let found = [&state, figure(&state, "Grey Tom"), figure(&state, "Okafor"), &state["squads"][0]];
    for (expected, found) in [fixed, wolf, okafor, squad].iter().zip(found) {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(found.get(key), Some(value), "{key} of {found}");
        }
    }
}

#[test]
fn questions_are_still_answered_once_the_battle_is_over() {
    let table = table().with("--dice 4,4,6");
    let answers =
        table.json("attack Okafor Grey Tom\nstate\nmap\nhelp\nlog\nsave won.ron\nend\nauto");
    assert_eq!((&answers[2]["over"], &answers[2]["winner"]), (&json!(true), &json!("Army")));
    let wolf = figure(&answers[2], "Grey Tom");
    assert_eq!((&wolf["status"], &wolf["at"]), (&json!("dead"), &json!(null)));
    let oks: Vec<_> = answers.iter().map(|answer| answer["ok"] == true).collect();
    assert_eq!(oks, [true, true, true, true, true, true, true, false, false]);
    assert_says(&run(table.program("replay won.ron --text"), ""), "[4] [4] = 8, needs 8");
}

#[test]
fn the_end_of_input_autosaves() {
    let table = table();
    table.json("move Okafor 4,5");
    let loaded = objects(&run(table.program("load --text --json"), "state"));
    assert_eq!(figure(&loaded[1], "Okafor")["at"], json!([4, 5]));
}

#[test]
fn quit_is_answered_and_nothing_after_it() {
    let answers = table().json("quit\nstate\n");
    assert_eq!((answers.len(), &answers[1]["ok"]), (2, &json!(true)));
}

#[test]
fn a_file_that_is_no_save_is_replaced_only_on_request() {
    let table = table();
    let notes = table.path("my notes.txt");
    std::fs::write(&notes, "keep").unwrap();
    assert_says(&table.refusal("save my notes.txt"), "save!");
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "keep");
    assert_eq!(table.last("save! my notes.txt")["ok"], true);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let table = table();
    let mut program = table.play("--text");
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    drop(child.stdout.take());
    // It may have ended already.
    _ = child.stdin.take().unwrap().write_all(b"map\nmap\n");
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn with_nobody_seated_the_opening_is_the_whole_battle() {
    let answers = Table::awake(&[OKAFOR], &[WOLF]).with("--human none").json("");
    assert_eq!(answers[0]["over"], true);
    assert_eq!(answers[0]["events"].as_array().unwrap().last().unwrap()["event"], "ended");
}

#[test]
fn the_tutorial_has_the_dice_that_its_lessons_were_written_for() {
    let table = Table::asleep(&[OKAFOR], &[WOLF]);
    for (seed, expected) in [("", 1), (" --seed 5", 5)] {
        let opening = run(table.program(&format!("play tutorial --json{seed}")), "");
        assert_eq!(objects(&opening)[0]["seed"], expected);
    }
}
