//! Folders of scenarios, campaigns and shared kinds in the player's folder.

use std::fs;
use std::path::Path;

use monster_hunt::content;
use monster_hunt::engine::grid::Inches;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::commands::run;
use crate::{TWO_ANTS, kind, with_fields};

const FILES: [&str; 3] = ["kinds", "rock-pools", "campaign"];

fn write(home: &Path, file: &str, text: impl AsRef<[u8]>) {
    let path = home.join("scenarios").join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn example(file: &str) -> &'static str {
    let place = FILES.iter().position(|&it| it == file).unwrap();
    let block = include_str!("../../docs/add-ons.md").split("```ron\n").nth(place + 1);
    block.unwrap().split("```").next().unwrap()
}

/// A home with the manual's example in it.
fn home() -> TempDir {
    let home = TempDir::new().unwrap();
    for file in FILES {
        write(home.path(), &format!("low-tide/{file}.ron"), example(file));
    }
    home
}

/// The ids of the player's own scenarios and campaigns, and then of the broken files.
fn own_ids(home: &Path) -> Value {
    let list: Value = serde_json::from_str(&run(home, "list --json").1).unwrap();
    Value::from_iter(["scenarios", "campaigns", "broken"].map(|part| {
        let own = list[part].as_array().unwrap().iter().filter(|it| it["path"].is_string());
        Value::from_iter(own.map(|it| it["id"].clone()))
    }))
}

#[track_caller]
fn assert_says(home: &Path, command: &str, status: i32, part: &str) {
    let said = run(home, command);
    assert!(said.0 == status && said.1.contains(part), "{command}: no `{part}` in {said:?}");
}

/// The headlines of the faults of a scenario that includes these files.
fn faults(home: &Path, include: &str) -> Vec<String> {
    write(home, "low-tide/a.ron", with_fields(&format!("include: [{include}]")));
    let folder = home.join("scenarios").join("low-tide").join("");
    let faults = content::open(folder.join("a.ron").to_str().unwrap()).err().unwrap_or_default();
    let headline = |fault: &content::Diagnostic| {
        let (file, line) = (Path::new(&fault.file), fault.spot.as_ref().unwrap().line);
        format!("{}:{line}: {}", file.strip_prefix(&folder).unwrap().display(), fault.cause)
    };
    faults.0.iter().map(headline).collect()
}

#[test]
fn the_manuals_add_on_is_listed_and_starts_by_name() {
    let home = home();
    assert_eq!(own_ids(home.path()), json!([["rock-pools"], ["low-tide"], []]));
    let (status, said) = run(home.path(), "check low-tide");
    assert_eq!((status, said.matches(": ok").count(), said.lines().count()), (0, 3, 3), "{said}");
    for (command, status, part) in [
        ("play Rock_Pools --text", 0, "Rock Pools. Seed"),
        ("play low-tide --text", 0, "Rock Pools. Seed"),
        ("play low-tide/rock-pools --text", 0, "Rock Pools. Seed"),
        ("simulate rock-pools --games 1", 0, "shore crab"),
        ("campaign low-tide --text", 0, "Low Tide"),
        ("campaign scenarios/low-tide --text", 0, "Low Tide"),
        ("simulate low-tide/campaign --games 1", 0, "In an average campaign"),
        ("simulate low-tide --games 1", 0, "In an average campaign"),
        ("play rock-pool --text", 1, "did you mean `rock-pools`?"),
        ("campaign rock-pools --text", 1, "is a battle"),
        ("play scenarios/low-tide/kinds.ron --text", 1, "holds only kinds"),
    ] {
        assert_says(home.path(), command, status, part);
    }
}

#[test]
fn a_copy_of_the_lost_valley_is_one_campaign_and_no_battles() {
    let home = TempDir::new().unwrap();
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/lost-valley");
    for path in content::ron_files(&original) {
        let name = path.file_name().unwrap().to_str().unwrap();
        write(home.path(), &format!("My Valley/{name}"), fs::read(&path).unwrap());
    }
    assert_eq!(own_ids(home.path()), json!([[], ["My Valley"], []]));
    assert_says(home.path(), "play my-valley --text", 1, "is a campaign");
}

#[test]
fn a_name_that_is_taken_gets_a_longer_id() {
    let home = TempDir::new().unwrap();
    for file in ["ants", "a/ants", "a/ford", "a/carrion", "b/ford", "b/mill", "b/._mill"] {
        write(home.path(), &format!("{file}.ron"), TWO_ANTS.replace("Two ants", file));
    }
    let ids = ["ants", "a/ants", "a/carrion", "a/ford", "b/ford", "mill"];
    assert_eq!(own_ids(home.path()), json!([ids, [], []]));
    assert_says(home.path(), "play ants --text --seed 1", 0, "ants. Seed 1");
    assert_says(home.path(), "play ford --text", 1, "could be any of these: a/ford, b/ford");
    assert_says(home.path(), "play b --text", 1, "could be any of these: b/ford, mill");
    assert_says(home.path(), "check carrion", 0, "\"Carrion\"");
}

#[test]
fn a_broken_add_on_hides_nothing_else() {
    let home = home();
    write(home.path(), "bad/campaign.ron", "Campaign(name: ");
    write(home.path(), "bad/junk.ron", [0xff, 0, 0x80]);
    write(home.path(), "bad/GOOD.RON", TWO_ANTS);
    write(home.path(), "bad/notes.txt", "");
    fs::create_dir(home.path().join("scenarios/bad/folder.ron")).unwrap();
    let ids = json!([["GOOD", "rock-pools"], ["low-tide"], ["junk", "bad"]]);
    assert_eq!(own_ids(home.path()), ids);
    assert_says(home.path(), "list", 0, "campaign.ron:1:15: ");
    assert_says(home.path(), "check bad", 1, "faulty files: 2 of 3");
}

#[test]
fn later_kinds_build_on_earlier_ones_and_each_file_is_read_once() {
    let home = home();
    let quick = r#"Kinds(include: ["kinds.ron"], creature_kinds: [(name: "shore crab", move: 9)])"#;
    write(home.path(), "low-tide/quick.ron", format!("\u{feff}{quick}\r\n"));
    write(home.path(), "low-tide/More/ants.ron", "Kinds()");
    let include = r#"include: ["QUICK.ron", "./kinds.ron", "more\\ants.ron"]"#;
    write(home.path(), "low-tide/a.ron", with_fields(include).replace("giant ant", "shore crab"));
    let pace = |file: &str| {
        let path = home.path().join("scenarios/low-tide").join(file);
        kind(&content::load(path.to_str().unwrap(), 1).unwrap(), "shore crab").pace
    };
    assert_eq!([pace("a.ron"), pace("rock-pools.ron")], [Inches(9), Inches(7)]);
}

#[test]
fn a_file_includes_only_from_its_own_folder() {
    let home = home();
    write(home.path(), "outside.ron", "Kinds()");
    write(home.path(), "low-tide/under/up.ron", r#"Kinds(include: ["../kinds.ron"])"#);
    let outside = home.path().join("scenarios/outside.ron");
    let mut refused = vec![
        (r#""../outside.ron""#.to_owned(), "has `..` in it"),
        (r#""under\\..\\..\\outside.ron""#.to_owned(), "has `..` in it"),
        (format!("{outside:?}"), "is a full path"),
        (r#""C:kinds.ron""#.to_owned(), "is a full path"),
        (r#""under/up.ron""#.to_owned(), "under/up.ron:1: `../kinds.ron` has `..` in it"),
        (r#""under""#.to_owned(), "is not a file"),
        (r#""kind.ron""#.to_owned(), "did you mean `kinds.ron`?"),
        (r#""rock-pools.ron""#.to_owned(), "must begin with `Kinds(`"),
    ];
    #[cfg(unix)]
    {
        let link = |to: &Path, name: &str| {
            std::os::unix::fs::symlink(to, home.path().join("scenarios/low-tide").join(name))
                .unwrap();
        };
        link(&outside, "link.ron");
        link(outside.parent().unwrap(), "door");
        link("kinds.ron".as_ref(), "alias.ron");
        refused.extend(["\"link.ron\"", "\"door/outside.ron\""].map(|it| (it.into(), "leads out")));
        assert_eq!(faults(home.path(), "\"alias.ron\""), [""; 0]);
        assert_says(home.path(), "play link --text", 1, "leads out");
    }
    for (include, cause) in refused {
        let faults = faults(home.path(), &include).join("\n").replace("under\\up", "under/up");
        assert!(faults.starts_with("a.ron:3: ") && faults.contains(cause), "{include}: {faults}");
    }
    let encounter = r#"encounter: (landscape: Wetlands, creatures: ["shore crab"], points: 30)"#;
    let campaign = example("campaign").replace(encounter, r#"scenario: "../outside.ron""#);
    write(home.path(), "low-tide/campaign.ron", campaign);
    assert_says(
        home.path(),
        "campaign low-tide --text",
        1,
        "campaign.ron:19:24: `../outside.ron` has",
    );
}

#[test]
fn a_fault_of_an_included_file_has_that_files_name_and_line() {
    let home = home();
    write(home.path(), "low-tide/kinds.ron", example("kinds").replace("giant scorpion", "scorpio"));
    let faults = faults(home.path(), r#""kinds.ron""#);
    assert_eq!(faults[0], "a.ron:3: `kinds.ron` has faults of its own");
    assert!(faults[1].starts_with("kinds.ron:4: there is no kind of creature `scorpio`"));
    assert_says(home.path(), "campaign low-tide --text", 1, "kinds.ron:4:35: ");
}

#[test]
fn circles_and_excess_are_refused() {
    let home = home();
    let chain = |name: &str, next: &str, padding: usize| {
        let text = format!("Kinds(include: [{next}]){}", " ".repeat(padding));
        write(home.path(), &format!("low-tide/{name}.ron"), text);
    };
    let last = |include| faults(home.path(), include).pop().unwrap_or_default();
    chain("hen", r#""egg.ron""#, 0);
    chain("egg", r#""hen.ron""#, 0);
    assert_eq!(last(r#""hen.ron""#), "egg.ron:1: `hen.ron` includes itself, by way of this line");

    (1..=16).for_each(|link| chain(&link.to_string(), &format!("\"{}.ron\"", link + 1), 0));
    chain("17", "", 0);
    assert_eq!(last(r#""2.ron""#), "");
    assert_eq!(last(r#""1.ron""#), "16.ron:1: the limit is 16 included files");

    chain("hen", "", 3 << 20);
    chain("egg", "", 1 << 20);
    assert_eq!(
        last(r#""hen.ron", "egg.ron""#),
        "a.ron:3: the limit is 4 MB for all included files"
    );
}

#[test]
fn saves_play_on_after_the_add_on_has_gone() {
    let home = home();
    let play = |arguments: &str, input: &str| {
        let mut program = assert_cmd::cargo::cargo_bin_cmd!("monster-hunt");
        let program = program.current_dir(&home).env("MONSTER_HUNT_HOME", home.path());
        let output = program.args(arguments.split(' ')).write_stdin(input).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    play("play rock-pools --text --seed 1", "save battle.ron\n");
    play("campaign low-tide --text --seed 1", "save camp.ron\n");
    fs::remove_dir_all(home.path().join("scenarios")).unwrap();
    assert!(play("load battle.ron --json", "state\n").contains("fish heads"));
    assert!(play("load camp.ron --json", &"auto\n".repeat(8)).contains("shore crab"));
}
