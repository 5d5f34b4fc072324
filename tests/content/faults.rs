//! Each mistake is reported where it was made. A `§` marks the place.

use monster_hunt::content::{self, Diagnostics, Severity};

use crate::{TWO_ANTS, assert_faults, changed, faults_of, with_fields};

#[track_caller]
fn assert_fault(old: &str, new: &str, cause: &str) {
    assert_faults(&changed(&[(old, new)]), &[cause]);
}

#[test]
fn a_fault_shows_the_file_the_place_the_cause_and_the_line() {
    let text = changed(&[("giant ant", "gaint ant")]);
    let shown = content::parse("ants.ron", &text, 1).unwrap_err().to_string();
    let expected = [
        "ants.ron:14:20: there is no kind of creature `gaint ant`; did you mean `giant ant`?",
        r#"14 |             (kind: "gaint ant", count: 2, at: (13, 1)),"#,
        "   |                    ^",
    ];
    assert_eq!(shown.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn misspelt_names_get_the_nearest_known_one() {
    assert_fault(r#""leader""#, r#"§"laeder""#, "did you mean `leader`?");
    assert_fault(r#""giant ant""#, r#"§"giant an""#, "did you mean `giant ant`?");
    assert_fault("count: 2, at", "§cuont: 2, at", "did you mean `count`?");
    assert_fault("(13, 1)", "(13, 1), facing: §Wset", "did you mean `West`?");
    assert_fault("(13, 1)", r#"(13, 1), goal: §"west egde""#, "did you mean `the west edge`?");
}

#[test]
fn comments_and_strings_do_not_throw_a_fault_off_its_place() {
    let text = changed(&[
        ("Scenario(", "// (a [note\n#![enable(implicit_some)] Scenario /* ( */ ("),
        ("Two ants", r#"a \"(, [ // \\"#),
        (r#"kind: "giant ant""#, "kind /* , */ : // ]\n §\"?\""),
    ]);
    assert_faults(&text, &["no kind of creature"]);
}

#[test]
fn nor_do_raw_strings_and_nested_comments() {
    for name in [r###"r##"6" ("# ["##"###, r#"r"C:\""#, r#"/* a /* ( */ " [ */ "x""#] {
        let text = changed(&[(r#""Two ants""#, name), (r#""giant ant""#, r#"§r"gaint ant""#)]);
        assert_faults(&text, &["no kind of creature"]);
    }
    assert_fault("count: 2, at", "count: Some(§0), at", "at least 1");
}

#[test]
fn habits_from_other_languages_are_named() {
    assert_fault("Scenario(", "§# mine\nScenario(", "`#` does not start a comment");
    assert_fault("map: [", "map: [ §-- rows", "`--` does not start a comment");
    assert_fault("name: ", "§name = ", "expected a `:` after `name`");
    assert_fault("name: ", "§\"name\": ", "no quotes");
    assert_fault(r#""Able""#, "§'Able'", "straight double quotes");
    assert_fault("(1, 1)", "§[1, 1]", "2 values in round brackets");
    assert_fault("(1, 1)", "§1, 1", "2 values in round brackets");
    assert_fault("(13, 1)", r#"(13, 1), facing: §"East""#, "without quotes");
    assert_fault("squads:", "objectives: [§HoldOut()], squads:", "`HoldOut` takes no brackets");
    assert_fault("squads:", r#"objectives: [Destroy(§"ant1")], squads:"#, "such as `who:`");
    assert_faults(r#"§{"name": "x", "map": [".."], "fog": null}"#, &["JSON"]);
    assert_faults("§name: x\nmap:\n  - ..", &["fields in round brackets"]);
    let own = |fields: &str| with_fields(&format!(r#"creature_kinds: [(name: "hare", {fields})]"#));
    for range in ["5..9", "5-9", "2d6"] {
        assert_faults(&own(&format!("hp: §{range}")), &["a range such as `(15, 30)`"]);
    }
    assert_faults(&own("move: 6§\""), &["inches are a plain number"]);
    assert_faults(&own("colour: §#ff0000"), &["3 values in round brackets"]);
}

#[test]
fn a_quote_inside_text_is_named() {
    for text in [r#"He said §"run" and ran."#, r#"He said, §"run"."#, r#"A 6§" gun"#, r#"A 6§""#]
    {
        assert_faults(&with_fields(&format!(r#"briefing: "{text}""#)), &["write `\\\"`"]);
    }
    assert_faults(&with_fields(r#"briefing: "In C:§\maps""#), &["must be written"]);
}

#[test]
fn a_missing_bracket_is_named() {
    assert_fault("    ],\n    sides", "    §sides", "a bracket is missing");
    assert_fault("count: 2)])", "count: 2)§)", "expected `]` here, to close the `[` on line 11");
    assert_fault(r#""leader"), "#, r#""leader", §"#, "or a closing bracket");
    assert_fault("map:", "§/* map:", "has no `*/`");
}

#[test]
fn a_map_that_is_not_a_list_of_rows_is_named() {
    let rows = "map: [§r\"\n....\n..T.\n\", ";
    assert_fault("map: [", rows, "give each row its own quotes");
    for bare in ["....\n.TT.\n", "####\n#..#", "[\n \"..~\",\n \"...\",\n]"] {
        assert!(faults_of(bare.as_bytes()).to_string().contains("this is only a map"), "{bare}");
    }
}

#[test]
fn a_unit_and_a_creature_cannot_change_places() {
    assert_fault(r#""leader""#, r#"§"blob""#, "is a creature");
    assert_fault(r#""giant ant""#, r#"§"tank""#, "is a unit");
}

#[test]
fn slips_of_syntax_are_named() {
    assert_fault(r#""Two ants","#, r#""Two ants"§"#, "a comma is missing");
    assert_fault(r#""Two ants","#, r#""Two ants"§ // title"#, "a comma is missing");
    assert_fault(r#"TT..","#, r#"TT.."§"#, "a comma is missing");
    assert_fault("(13, 1)", "(13§ 1)", "a comma is missing");
    assert_fault(r#""Two ants""#, r#"§"Two ants"#, "no closing `\"`");
    assert_fault(r#""Two ants""#, "§Two", "text in straight double quotes");
    assert_fault("count: 2, at", r#"count: §"2", at"#, "a whole number");
    assert_fault("count: 2, at", "count: §-2, at", "-2 is out of range");
    assert_fault("(13, 1)", "(13, 1), dv: §300", "300 is out of range");
    assert_fault("(13, 1)", "(13, 1), §count: 3", "`count` is given twice");
    assert_fault(r#"kind: "leader""#, "count: 1§", "needs `kind`");
    assert_fault("Scenario", "§Campaign", "expected `Scenario(`");
    assert_fault("name:", "name:§\u{200b}", "U+200B");
    assert_fault("    ],\n)", "    ],§", "ends too soon");
    assert_faults("§", &["empty"]);
}

#[test]
fn curly_quotes_are_named() {
    assert_faults(&changed(&[(r#""Able""#, "§“Able§”")]), &["curly quote", "curly quote"]);
    assert_fault(r#""Able""#, "\"Able§”", "curly quote");
    assert_fault(r#""giant ant""#, "\"giant ant§”", "curly quote");
    assert!(faults_of(with_fields(r#"briefing: "“Run,” she said.""#).as_bytes()).0.is_empty());
}

#[test]
fn map_rows_are_checked_one_by_one() {
    assert_fault(r#""......~...TT..""#, r#"§"......~...TT.""#, "13 cells, but the others have 14");
    assert_fault(r#""..........TT..""#, r#"§"..........TT...""#, "15 cells");
    assert_fault("......~", "......§x", "'x' is not a kind of ground");
    assert_faults(r#"(name: "x", map: §[], sides: §[])"#, &["no cells", "1 to 7 sides"]);
}

#[test]
fn figures_need_somewhere_to_stand() {
    assert_fault("(13, 1)", "§(14, 1)", "(14, 1) is off the map");
    assert_fault("(13, 1)", "§(-1, 1)", "off the map");
    assert_fault("(13, 1)", "§(8, 2)", "a wall");
    assert_fault("(1, 1)", "§(4, 2)", "a lake");
    let ant = r#"(kind: "giant ant", count: 2, at: (13, 1))"#;
    assert_fault(ant, r#"(kind: "mammoth", at: §(13, 1))"#, "2x2 base of `mammoth` would hang off");
    assert_fault(ant, r#"(kind: "mammoth", at: §(7, 1))"#, "at (8, 2)");
    let two = r#"(kind: "mammoth", at: (11, 1)), (kind: "hare", at: §(12, 2))"#;
    assert_fault(ant, two, "another figure: the `mammoth` at (11, 1)");
    assert_fault(ant, r#"(kind: "giant ant", count: 60, at: §(13, 1))"#, "no room");
    assert_fault(ant, r#"§(kind: "giant ant")"#, "needs an `at`");
}

#[test]
fn passengers_need_seats() {
    let squad = |units: &str| changed(&[("units: [", &format!("mounted: §true, units: [{units}"))]);
    assert_faults(&squad(""), &["no vehicle"]);
    assert_faults(&squad(r#"(kind: "tank"), "#), &["no vehicle"]);
    assert_faults(
        &squad(r#"(kind: "jeep"), (kind: "law"), "#),
        &["need 4 seats, and its vehicles have 3"],
    );
}

#[test]
fn names_are_unique_and_usable() {
    let named = |leader: &str, ant: &str| {
        changed(&[
            (r#""leader""#, &format!(r#""leader", name: {leader}"#)),
            ("count: 2, at", &format!("name: {ant}, at")),
        ])
    };
    assert_faults(&named(r#""Big Al""#, r#"§"big_al""#), &["has the name `big_al` already"]);
    assert_faults(&named(r#"§"able""#, r#""x""#), &["already"]);
    assert_faults(&named(r#"§"a/b""#, r#"§" ""#), &["`/`", "blank"]);
    assert_fault(r#""Monsters""#, r#"§"ARMY""#, "two sides");
    assert_fault(r#""Monsters""#, r#"§"None""#, "`--human`");
}

#[test]
fn a_briefing_has_a_limit() {
    let briefing = |letters, mark| format!("briefing: {mark}\"{}\"", "a".repeat(letters));
    assert!(content::parse("long.ron", &with_fields(&briefing(20_000, "")), 1).is_ok());
    assert_faults(&with_fields(&briefing(20_001, "§")), &["20001 letters, and the limit is 20000"]);
}

#[test]
fn numbers_have_limits() {
    assert_faults(&with_fields("turns: §1001"), &["1 to 1000"]);
    assert_faults(&with_fields("turns: §0"), &["1 to 1000"]);
    assert_faults(&with_fields("players: §3"), &["1 to 2"]);
    assert_fault("count: 2, at", "count: §0, at", "at least 1");
    assert_fault("count: 2, at", "count: §4000000000, at", "the limit is 2000");
    assert_fault("count: 2, at", "count: §1998, at", "2001 figures");
    assert_fault("(13, 1)", "(13, 1), hp: §0", "`hp` is 0");
    assert_fault("(13, 1)", "(13, 1), hp: 5, wounds: §5", "needs an `hp` that is greater");
    assert_fault("(13, 1)", "(13, 1), rep: §7", "1 to 6");
    assert_fault("(13, 1)", "(13, 1), arrives: §21", "1 to 20");
    assert_fault(r#""leader""#, r#""leader", hp: §5"#, "no hit points");
    let wide = format!(r#"(name: "x", map: §["{}"], sides: [(name: "x")])"#, ".".repeat(257));
    assert_faults(&wide, &["257x1, and the limit is 256x256"]);
}

#[test]
fn objectives_name_things_that_exist() {
    let objective = |text: &str| changed(&[("squads:", &format!("objectives: [{text}], squads:"))]);
    assert_faults(&objective(r#"Destroy(who: ["ant1", §"antt2"])"#), &["did you mean `ant2`?"]);
    assert_faults(&objective(r#"Destroy(who: [§"Able"])"#), &["on this side"]);
    assert_faults(&objective(r#"Reach(zone: "east edge", who: [§"ant1"])"#), &["not on this side"]);
    assert_faults(
        &objective(r#"Hold(zone: §"fort", turns: §0)"#),
        &["no zone `fort`", "`turns` is 0"],
    );
    assert_faults(
        &with_fields(r#"zones: [(name: "a", from: (0, 0), to: §(3, 9))]"#),
        &["off the map"],
    );
}

#[test]
fn all_faults_come_at_once_in_the_order_of_their_lines() {
    let text = changed(&[
        (r#""Two ants","#, r#""Two ants"§ §turn: 5,"#),
        ("......~", "......§?"),
        (r#""leader""#, r#"§"general""#),
        ("count: 2, at: (13, 1)", "§cont: 2, at: §(30, 1)"),
    ]);
    assert_faults(&text, &["comma", "`turns`", "'?'", "`general`", "`count`", "off the map"]);
}

#[test]
fn progress_in_one_zone_cannot_be_taken_for_progress_in_another() {
    let both = |one: &str, other: &str| {
        changed(&[("squads:", &format!("objectives: [{one}, {other}], squads:"))])
    };
    let (hold, reach) = (r#"Hold(zone: "west edge", turns: 5)"#, r#"Reach(zone: "west edge")"#);
    assert_faults(&both(hold, r#"Hold(zone: §"north edge", turns: 2)"#), &["only one zone"]);
    assert_faults(&both(reach, r#"Reach(zone: §"north edge", count: 2)"#), &["the same `who`"]);
    assert_faults(&both(reach, r#"Reach(zone: "north edge")"#), &[]);
}

#[test]
fn an_objective_that_cannot_be_reached_is_a_warning() {
    let walled = |objective: &str, fields: &str| {
        let mut text = changed(&[
            ("squads:", &format!("objectives: [{objective}], squads:")),
            ("map:", &format!("{fields} map:")),
        ]);
        for row in ["..........TT..", "......~...TT..", "....W.~.#.....", ".............."] {
            text = text.replace(row, ".......##.....");
        }
        text
    };
    let cut_off = walled(r#"§Reach(zone: "east edge")"#, "");
    assert_faults(&cut_off, &["1 must get to the east edge by turn 20, and 0 can"]);
    assert_eq!(faults_of(cut_off.replace('§', "").as_bytes()).0[0].severity, Severity::Warning);
    assert_faults(&walled(r#"§Destroy(who: ["ant1"])"#, ""), &["nobody can get at the giant ant"]);
    assert_faults(&walled(r#"§Reach(zone: "west edge", count: 4)"#, ""), &["and 3 can"]);
    let two_exits = r#"Reach(zone: "east edge", count: 3), Reach(zone: "west edge", count: 3)"#;
    assert_faults(&walled(two_exits, ""), &[]);
    assert_faults(&walled(r#"§Hold(zone: "west edge", turns: 5)"#, "turns: 4,"), &["lasts 4"]);
    // Two ants are worth 18 each.
    assert_faults(&walled("§Trophies(points: 37)", ""), &["worth 36 points"]);
    assert_faults(&walled("Trophies(points: 36)", ""), &[]);

    // Twelve inches is more than one move of six, and no more than three even with a river to wade.
    let hurried = |mark, turns| {
        let objective = format!(r#"objectives: [{mark}Reach(zone: "east edge")], squads:"#);
        changed(&[("squads:", &objective), ("map:", &format!("turns: {turns}, map:"))])
    };
    assert_faults(&hurried("§", 1), &["by turn 1"]);
    assert_faults(&hurried("", 3), &[]);
}

#[test]
fn monstrous_files_are_refused_with_a_short_answer() {
    let nested = |field: &str| with_fields(&format!("{field}{}", "[".repeat(1 << 20)));
    let unknown_kinds =
        changed(&[("creatures: [", &format!("creatures: [{}", r#"(kind: "?"),"#.repeat(1900)))]);
    let one_line = changed(&[("Two ants", &"x".repeat(3 << 20))]);
    let too_big = format!("{TWO_ANTS}{}", " ".repeat(4 << 20));
    for text in
        [nested("zones: "), nested(r#"unit_kinds: [(name: "x", hp: "#), unknown_kinds, one_line]
    {
        let faults = faults_of(text.as_bytes());
        assert!(faults.has_errors() && faults.0.len() <= Diagnostics::MOST);
        assert!(faults.to_string().len() < 500 * faults.0.len(), "{faults}");
    }
    assert!(faults_of(too_big.as_bytes()).to_string().contains("limit of 4 MB"));
}

#[test]
fn no_change_of_one_character_makes_the_reader_panic() {
    let fields = r#"zones: [(name: "z", from: (0, 0), to: (2, 2))],
        creature_kinds: [(name: "x", like: "blob", hp: (3, 9),
            attacks: [(name: "b", needs: 4, damage: "2d6")])]"#;
    let text = with_fields(fields).replace("    ", "");
    for at in 0..text.len() {
        for put in ["", "\"", "9", "”", "(", "]", "\u{1b}", "/*", "-"] {
            let mutant = format!("{}{put}{}", &text[..at], &text[at + 1..]);
            match content::parse("test.ron", &mutant, 1) {
                Ok(scenario) => scenario.validate().unwrap(),
                Err(faults) => {
                    assert!(faults.has_errors() && !faults.to_string().contains('\u{1b}'))
                }
            }
        }
    }
}

#[test]
fn a_creature_that_only_a_commander_could_attack_with_is_a_warning() {
    let lobber = |fields: &str, mark: &str| {
        let kind = format!(
            r#"creature_kinds: [(name: "lobber", like: "pteranodon", {fields}
                attacks: [(name: "stone", shell: (2, 9), damage: "1d6")])], map:"#
        );
        let creatures = format!("creatures: {mark}[");
        changed(&[("giant ant", "lobber"), ("map:", &kind), ("creatures: [", &creatures)])
    };
    assert_faults(&lobber(r#"without: ["beak"],"#, "§"), &["the lobber never attacks"]);
    assert_faults(&lobber("", ""), &[]);
}
