//! Files as people save them, and as the game writes them.

use std::fs;
use std::path::Path;

use monster_hunt::content::{self, MOST_BYTES, ScenarioFile, Source};
use monster_hunt::store;
use monster_hunt::store::library::{Library, OwnFile};

use crate::{TWO_ANTS, changed, faults_of, load, with_fields};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn however_a_file_is_saved_it_gives_the_same_battle() {
    let clean = with_fields("briefing: \"Café first,\n        then ants.\" // note\n");
    let windows = clean.replace('\n', "\r\n");
    let saved = [
        format!("\u{feff}{clean}").into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
        windows.into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace("    ", "\t").into_bytes(),
        clean.replace("    ", "\u{a0}").into_bytes(),
        clean.replace('\n', "  \n").into_bytes(),
        format!("\n\n{}\n// the end", clean.replace("],\n", "],\n\n")).into_bytes(),
        clean.replace("giant ant", "Giant_ANT").replace("infantry", " Infantry").into_bytes(),
        clean.replace("TT..\"", "tt.. \"").replace("count", "Count").into_bytes(),
    ];
    for bytes in saved {
        let source = Source::decode("test.ron", &bytes, MOST_BYTES).unwrap();
        assert_eq!(content::check(&source).unwrap().0.scenario(1), load(&clean));
    }
    assert_eq!(load(&clean).briefing, "Café first, then ants.");
}

/// A name in another case is refused by `ron`, and so is read from the syntax tree.
#[test]
fn the_tree_gives_the_same_values_as_ron() {
    let recased = |source: &Source, name: &str| {
        let text = source.text().replacen(name, &name.to_uppercase(), 1);
        assert_ne!(text, source.text());
        Source::decode("recased", text.as_bytes(), MOST_BYTES).unwrap()
    };
    for source in content::built_in_ids().map(|id| content::find(&id).unwrap()) {
        let [plain, recased] =
            [&source, &recased(&source, "\n    map:")].map(Source::parse::<ScenarioFile>);
        assert_eq!(recased.unwrap(), plain.unwrap());
    }
    for path in content::ron_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/v1")) {
        let source = Source::read(&path, MOST_BYTES).unwrap();
        store::decode(&recased(&source, " played:")).unwrap();
    }
}

#[test]
fn text_in_another_encoding_is_refused_and_not_misread() {
    let latin: Vec<u8> =
        changed(&[("Two ants", "Café")]).chars().map(|letter| letter as u8).collect();
    assert!(faults_of(&latin).to_string().starts_with("test.ron:2:15: this is not UTF-8"));
    let unmarked = &utf16(TWO_ANTS, u16::to_le_bytes)[2..];
    assert!(faults_of(unmarked).to_string().contains("save it as UTF-8"));
}

#[test]
fn control_codes_never_reach_a_name() {
    let text = changed(&[
        ("Two ants", "Two\\u{1b}[2J\u{202e} ants"),
        ("Able", "Ab\u{7}le"),
        ("map:", "briefing: \"a\\u{9b}b\\nc\", map:"),
    ]);
    let scenario = load(&text);
    assert_eq!([&scenario.name, &scenario.squads[0].name], ["Two[2J ants", "Able"]);
    assert_eq!(scenario.briefing, "ab\nc");
}

#[test]
fn the_writer_lays_a_file_out_as_a_person_would() {
    let draft: ScenarioFile =
        Source::decode("x", TWO_ANTS.as_bytes(), MOST_BYTES).unwrap().parse().unwrap();
    let expected = r#"Scenario(
    name: "Two ants",
    map: [
        "..........TT..",
        "......~...TT..",
        "....W.~.#.....",
        "..............",
    ],
    sides: [
        (name: "Army", squads: [
            (name: "Able", at: (1, 1), units: [(kind: "leader"), (kind: "infantry", count: 2)]),
        ]),
        (name: "Monsters", creatures: [(kind: "giant ant", count: 2, at: (13, 1))]),
    ],
)
"#;
    assert_eq!(draft.to_ron(), expected);
}

#[test]
fn what_is_written_reads_back_the_same() {
    let awkward = ScenarioFile {
        name: r#"It's "odd": (a, b] \n"#.into(),
        briefing: format!("{}\nnext line\n\nA \"new\" paragraph.", ["word"; 60].join(" ")),
        ..ScenarioFile::default()
    };
    let shelf = content::built_in_ids().map(|id| content::find(&id).unwrap().parse().unwrap());
    for draft in shelf.chain([awkward]) {
        let text = draft.to_ron();
        // A line of talk is one string, and is not broken.
        let is_talk = |line: &str| {
            line.split('"').nth(2).is_some() && line.split('"').any(|it| it.len() > 60)
        };
        let mut lines = text.lines().filter(|line| !is_talk(line));
        assert!(lines.all(|line| line.chars().count() <= 100), "{text}");
        let source = Source::decode("x", text.as_bytes(), MOST_BYTES).unwrap();
        assert_eq!(source.parse::<ScenarioFile>().unwrap(), draft);
    }
}

#[test]
fn a_broken_file_in_a_folder_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("b.ron", "Scenario("), ("C.RON", TWO_ANTS), ("a.ron", TWO_ANTS), ("d.txt", "")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::create_dir(folder.path().join("e.ron")).unwrap();
    let listed =
        Vec::from_iter(Library::of_add_on(folder.path()).files().iter().map(OwnFile::listing));
    let sound: Vec<bool> = listed.iter().map(|listing| listing.scenario.is_ok()).collect();
    assert_eq!(sound, [true, false, true]);
    assert!(listed[1].scenario.as_ref().unwrap_err().to_string().contains("b.ron:1:10"));
    assert!(Library::of_add_on(&folder.path().join("missing")).files().is_empty());
}

#[test]
fn an_unknown_id_gets_the_nearest_built_in_one() {
    assert_eq!(content::load("First_Contact", 1).unwrap().name, "First Contact");
    let fault = content::load("frist-contact", 1).unwrap_err().to_string();
    assert!(fault.contains("did you mean `first-contact`?"), "{fault}");
    let fault = content::load("nowhere/x.ron", 1).unwrap_err().to_string();
    assert!(fault.starts_with("nowhere/x.ron: cannot be read"), "{fault}");
}
