use std::fs;

use monster_hunt::engine::dice::Seeded;
use monster_hunt::narrate;
use monster_hunt::session::{Command, Seat};
use monster_hunt::store::{self, Label, Overwrite, Summary};

use crate::round_trip::any_game;
use crate::support::*;

fn sample() -> String {
    text_of(&played_to(built_in("first-contact", 1), 3))
}

/// Loads the bytes from a file, which must be refused and left as it was.
fn complaint(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.ron");
    fs::write(&path, bytes).unwrap();
    let complaint = store::load(&path).unwrap_err().to_string();
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert!(complaint.contains("bad.ron") && !complaint.contains('\x1b'), "{complaint}");
    complaint
}

/// Changes what lies between `before` and the next `until`, in the part that follows `section`.
fn changed(section: &str, before: &str, until: char, new: &str) -> Vec<u8> {
    let text = sample();
    let start = text.find(section).unwrap();
    let start = start + text[start..].find(before).unwrap() + before.len();
    let end = start + text[start..].find(until).unwrap();
    [&text[..start], new, &text[end..]].concat().into_bytes()
}

#[test]
fn each_kind_of_bad_save_is_refused_with_its_cause() {
    let text = sample();
    let cases: [(Vec<u8>, &str); 13] = [
        (vec![], "empty"),
        (text[..text.len() / 2].into(), "cut off"),
        (text[..60].into(), "cut off"),
        (vec![0x89, b'P', b'N', b'G', 0, 0], "not UTF-8"),
        (b"Scenario(name: \"x\")".into(), "`Scenario`"),
        (changed("Save", "version: ", ',', "2"), "newer version"),
        (text.replacen("seats:", "sats:", 1).into(), "`seats`"),
        (changed("state:", "at: (", ')', "300, 2"), "off the map"),
        (changed("state:", "kind: ", ',', "999"), "points nowhere"),
        (changed("played:", "viewer: Side(", ')', "5"), "no seat"),
        (changed("played:", "shown: [", ',', "99999"), "does not match its history"),
        (changed("finished_turns:", "Squads(", ')', "6"), "history points nowhere"),
        (changed("scenario:", "name:\"", '"', "\\u{1b}[2J"), "control code"),
    ];
    for (bytes, cause) in cases {
        let complaint = complaint(&bytes);
        assert!(complaint.contains(cause), "wanted {cause:?} in: {complaint}");
    }
}

#[test]
fn an_oversized_save_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(store::MOST_BYTES as u64 + 1).unwrap();
    assert!(store::load(file.path()).unwrap_err().to_string().contains("64 MB"));
}

#[test]
fn a_save_that_has_been_through_notepad_reads_like_a_clean_one() {
    let text = sample();
    let windows = format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &wide] {
        assert!(truth(&from_bytes(bytes).unwrap()) == truth(&from_bytes(text.as_bytes()).unwrap()));
    }
}

#[test]
fn the_previous_good_copy_is_offered_and_a_bad_file_never_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let mut game = begin(built_in("first-contact", 1));
    store::save_to(&path, &game, Overwrite::Ask).unwrap();
    let first = truth(&game);
    game.submit(Command::AutoPhase).unwrap();
    for _ in 0..2 {
        store::save_to(&path, &game, Overwrite::Yes).unwrap();
        let text = fs::read(&path).unwrap();
        fs::write(&path, &text[..text.len() - 100]).unwrap();
        let earlier = store::load(&path).unwrap_err().earlier.unwrap();
        assert!(truth(&store::load(&earlier).unwrap().played.into_battle().unwrap()) == first);
        assert!(store::save_to(&path, &game, Overwrite::Ask).is_err(), "it may be a later turn");
    }
}

/// Mostly changes that still parse, since those reach furthest.
fn damage(text: &str, dice: &mut Seeded) -> Vec<u8> {
    const NUMBERS: [&str; 12] =
        ["0", "1", "2", "3", "7", "19", "60", "255", "1000", "9999", "65535", "-1"];
    const WORDS: [[&str; 2]; 8] = [
        ["true", "false"],
        ["false", "true"],
        ["Active", "Dead"],
        ["Dead", "Active"],
        ["Active", "Aboard(1)"],
        ["Active", "Waiting"],
        ["Squads", "Creatures"],
        ["None", "Some(1)"],
    ];
    // The history is most of the text, but the state is what gets played.
    let end = if dice.below(3) == 0 { text.len() } else { text.find("history:").unwrap() };
    let at = text.floor_char_boundary(dice.below(end));
    let (head, tail) = text.split_at(at);
    match dice.below(12) {
        0 => head.into(),
        1 => [head.as_bytes(), &[dice.below(256) as u8], &tail.as_bytes()[1..]].concat(),
        2 => {
            let mut lines: Vec<_> = text.lines().collect();
            let (one, other) = (dice.below(lines.len()), dice.below(lines.len()));
            if one < other {
                lines.swap(one, other)
            } else {
                _ = lines.remove(one)
            }
            lines.join("\n").into()
        }
        3..6 => {
            let [old, new] = dice.pick(&WORDS).unwrap();
            [head, &tail.replacen(old, new, 1)].concat().into()
        }
        _ => {
            let (gap, number) = tail.split_at(tail.find(char::is_numeric).unwrap_or(0));
            let rest = number.trim_start_matches(char::is_numeric);
            [head, gap, dice.pick(&NUMBERS).unwrap(), rest].concat().into()
        }
    }
}

/// All that a front end would do with a loaded game.
fn exercise(mut game: Seat, dice: &mut Seeded) {
    let scenario = game.scenario().clone();
    let mut replay = game.replay();
    narrate::Story::of(&scenario, replay.viewer(), replay.scene(), replay.events().iter().copied());
    narrate::log(
        &scenario,
        replay.viewer(),
        &mut replay.scene().clone(),
        replay.events().iter().copied(),
    );
    replay.seek(usize::MAX);
    replay.back();
    Summary::of(&(&game).into(), Label::Autosave);
    for _ in 0..12 {
        let mut scene = game.scene().clone();
        narrate::log(&scenario, game.viewer(), &mut scene, game.news());
        narrate::goals(game.scenario(), game.view().side(), game.scene());
        narrate::ways_to_lose(game.scenario(), game.view().side(), game.scene());
        advance(&mut game, |game| {
            if dice.below(2) == 0 { Command::AutoPhase } else { random_command(game, dice) }
        });
    }
    reloaded(&game);
}

/// `DAMAGED_SAVES=100000` makes a longer search.
#[test]
fn a_save_damaged_at_random_plays_on_or_is_refused_cleanly() {
    let trials = std::env::var("DAMAGED_SAVES").map_or(600, |count| count.parse().unwrap());
    let (mut played, mut refused) = (0, 0);
    for seed in 0..trials / 50 {
        let (mut game, dice) = (any_game(seed), &mut Seeded::new(seed));
        for _ in 0..dice.below(60) {
            advance(&mut game, |game| random_command(game, dice));
        }
        // Ids and dates differ from run to run, and would move the damage.
        let text = text_of(&game);
        let (head, body) = text.split_at(text.find("source:").unwrap());
        for trial in 0..50 {
            let bytes = [head.as_bytes(), &damage(body, dice)].concat();
            let Ok(game) = from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            played += 1;
            let survived =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| exercise(game, dice)));
            let place =
                bytes.iter().zip(text.as_bytes()).position(|(new, old)| new != old).unwrap_or(0);
            let near = String::from_utf8_lossy(
                &bytes[place.saturating_sub(150)..bytes.len().min(place + 12)],
            );
            assert!(survived.is_ok(), "seed {seed}, trial {trial}, at the end of: {near}");
        }
    }
    assert!(played > trials / 10 && refused > trials / 10, "{played} played, {refused} refused");
}
