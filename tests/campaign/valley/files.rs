//! Campaign files, and saves.

use std::fs;
use std::path::{Path, PathBuf};

use monster_hunt::campaign::{self, Stage};
use monster_hunt::session::{CampaignGame, Terms};
use tempfile::TempDir;

use super::*;
use crate::{at_camp, read_save, save_text, step};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The manual's example: the campaign, and then its set piece.
fn examples() -> [String; 2] {
    let manual = fs::read_to_string(project("docs/campaigns.md")).unwrap().replace('\r', "");
    [1, 2].map(|it| manual.split("```ron\n").nth(it).unwrap().split("```").next().unwrap().into())
}

fn example() -> String {
    examples()[0].clone()
}

fn written(text: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("ford.ron"), &examples()[1]).unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, text).unwrap();
    (folder, path.display().to_string())
}

#[test]
fn the_built_in_files_are_sound_and_are_what_is_built_in() {
    let (book, warnings) = Book::open(&project("scenarios/lost-valley/campaign.ron")).unwrap();
    assert!(warnings.0.is_empty() && book == Book::built_in());
}

#[test]
fn an_authors_campaign_opens_the_rulebook_at_the_rules_that_it_shares() {
    let (_folder, path) = written(example());
    let mut driver = crate::drive(monster_hunt::tui::CampaignScreen::new(crate::begun(&path, 1)));
    assert!(driver.keys("r").shows("The Lost Valley ─"), "{}", driver.text());
}

#[test]
fn a_text_too_long_to_show_is_refused() {
    let long = "a".repeat(20_001);
    for text in [
        "The lorry has",
        "Smoke, thin",
        "The door is",
        "There is a map",
        "It falls in",
        "Home for tea",
    ] {
        let (_folder, path) = written(example().replace(text, &long));
        let faults = Book::open(Path::new(&path)).unwrap_err().to_string();
        assert!(faults.contains("the limit is 20000"), "{text}");
    }
}

#[test]
fn a_fault_is_refused_with_its_file_and_line() {
    let example = example();
    for (right, wrong, line_of, cause) in [
        (r#"["Hut", "Reeds"]"#, r#"["Hut", "Reeds", "Rode"]"#, "Rode", "there is no place `Rode`"),
        (r#"["Hut", "Reeds"]"#, r#"["Hut"]"#, r#"name: "Reeds""#, "`Reeds` cannot be reached"),
        ("ford.ron", "fjord.ron", "fjord.ron", "there is no scenario file"),
        (
            r#""Home", won: true"#,
            r#""Home", won: false"#,
            "endings:",
            "there is no ending with `won: true`",
        ),
        (r#"leads_to: ["Ford"]"#, r#"leads_to: ["Ford", "Hut"]"#, r#""Ford", "Hut""#, "back to it"),
        ("dire wolf", "dire wolff", "wolff", "did you mean `dire wolf`"),
        (r#"needs: ["the map"]"#, r#"needs: ["the mop"]"#, "mop", "`the mop`"),
        ("at: (9, 1)", "at: (90, 1)", "(90, 1)", "off the map"),
        ("label:", "days: 1, label:", "options:", "may be barred"),
        ("supply: 10", "suply: 10", "suply", "supply"),
    ] {
        assert!(example.contains(right), "{right}");
        let text = example.replace(right, wrong);
        let line = 1 + text.lines().position(|line| line.contains(line_of)).unwrap();
        let (_folder, path) = written(&text);
        let faults = campaign::open(&path).err().unwrap().to_string();
        let is_it = |it: &str| it.starts_with(&format!("{path}:{line}:")) && it.contains(cause);
        assert!(faults.lines().any(is_it), "line {line}, {cause}:\n{faults}");
    }
}

#[test]
fn a_file_saved_by_notepad_reads_like_a_clean_one() {
    let begin = |text: String| {
        let (_folder, path) = written(text);
        assert!(campaign::is_campaign(&path));
        campaign::open(&path).unwrap().begin(1, Difficulty::Normal)
    };
    assert!(begin(format!("\u{feff}\r\n{}", example().replace('\n', "\r\n"))) == begin(example()));
}

#[test]
fn a_save_plays_to_its_end_after_the_campaigns_files_have_gone() {
    let (folder, path) = written(example());
    let text = save_text(CampaignGame::new(&campaign::open(&path).unwrap(), Terms::default()));
    drop(folder);
    let mut played = read_save(&text).unwrap();
    while step(&mut played) {}
    assert!(matches!(at_camp(played).campaign().stage(), Stage::Over { .. }));
}

#[test]
fn a_save_that_could_not_have_come_from_play_is_refused() {
    let damages: [fn(&mut Valley); 6] = [
        |valley| valley.trail.push(99),
        |valley| valley.trail.clear(),
        |valley| valley.phase = Phase::Over(99),
        |valley| valley.phase = Phase::Honours(99),
        |valley| valley.phase = Phase::Battle,
        |valley| valley.soldiers[0].squad = 7,
    ];
    for damage in damages {
        let mut valley = camped();
        damage(&mut valley);
        assert!(valley.validate().is_err());
    }
    let text = save_text(CampaignGame::of(camped().into(), Terms::default()));
    let fault = read_save(&text.replacen("phase: Camp", "phase: Muster", 1).replacen(
        "phase:Camp",
        "phase:Muster",
        1,
    ));
    assert!(fault.err().unwrap().contains("does not fit"));
}
