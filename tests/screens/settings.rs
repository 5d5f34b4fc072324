use std::fs;

use monster_hunt::tui::{Driver, SettingsScreen};

use crate::{Home, assert_shows, snapshot};

fn open(home: &Home) -> Driver {
    home.open(SettingsScreen::new())
}

#[test]
fn looks() {
    let mut driver = Driver::new(SettingsScreen::new());
    snapshot("settings", &mut driver);
    snapshot("keys", driver.keys("end enter"));
    snapshot("help", driver.keys("?"));
}

#[test]
fn a_change_by_key_or_by_mouse_outlives_the_program() {
    let home = Home::new();
    let mut driver = open(&home);
    driver.keys("l").click_on("◄ Normal").click_on("◄ Slow");
    let driver = open(&home);
    assert_shows(&driver, "◄ Light ►");
    assert_shows(&driver, "◄ Off ►");
}

#[test]
fn a_rebound_key_drives_input_the_key_line_and_help() {
    let home = Home::new();
    open(&home).keys("end enter down enter ctrl-n");
    let mut driver = open(&home);
    assert_shows(&driver, "Up/Ctrl-n Choose");
    assert_shows(driver.keys("j down"), "► Theme");
    assert_shows(driver.keys("ctrl-n"), "► Colours");
    assert!(
        driver
            .keys("?")
            .text()
            .lines()
            .any(|line| line.contains("Ctrl-n") && line.contains("Go down"))
    );
}

#[test]
fn a_key_that_is_taken_is_refused() {
    let home = Home::new();
    assert_shows(open(&home).keys("end enter down enter k"), "k is already the key for \"Up\"");
    assert!(!home.path("settings.ron").exists());
}

#[test]
fn a_trick_gives_up_a_key_that_the_file_has_given_to_another_action() {
    let file = r#"(keys: [(action: "Battle.Fire", keys: ["p"]), (action: "Nav.Up", keys: ["*"])])"#;
    let home = Home::new().with("settings.ron", file);
    let mut driver = open(&home);
    assert!(!driver.shows("settings.ron:"), "{}", driver.text());
    // The screen answers to the file: `*` goes up again.
    assert_eq!(driver.keys("down *").text(), open(&home).text());
}

#[test]
fn a_fault_is_reported_with_its_line_and_the_file_is_left_alone() {
    for (fault, line, cause) in [
        ("(\n theme: Light,\n animation: Quick,\n)", 3, "Quick"),
        ("(\n theme: Light,\n sound: true,\n)", 3, "sound"),
        ("(theme: Light, keys: [\n (action: \"Nav.Upp\", keys: [\"w\"]),\n])", 2, "mean"),
        ("(theme: Light, keys: [\n\n (action: \"Nav.Up\", keys: [\"esc\"]),\n])", 3, "already"),
        ("(theme: Light, keys: [\n (action: \"Nav.Up\", keys: [\"hyper-w\"]),\n])", 2, "hyper"),
        ("(theme: Light, keys: [\n (action: \"Nav.Up\", keys: []),\n])", 2, "needs"),
    ] {
        let home = Home::new().with("settings.ron", fault);
        let mut driver = open(&home);
        assert_shows(&driver, &format!("settings.ron:{line}:"));
        assert_shows(&driver, cause);
        assert_shows(driver.keys("enter"), "◄ Dark ►");
        assert_shows(driver.keys("right"), "not saved");
        assert_eq!(fs::read_to_string(home.path("settings.ron")).unwrap(), fault);
    }
}

#[test]
fn a_change_leaves_the_rest_of_the_file_as_it_is() {
    for (before, after) in [
        (
            "// mine\r\n(\r\n\tanimation: off, // slow ssh\r\n)\r\n",
            "// mine\r\n(\r\n\ttheme: Light,\r\n\tanimation: off, // slow ssh\r\n)\r\n",
        ),
        ("(theme: /* ! */ Dark , keys: [])", "(theme: /* ! */ Light , keys: [])"),
        ("() // none", "(theme: Light) // none"),
    ] {
        let home = Home::new().with("settings.ron", before);
        open(&home).keys("right");
        assert_eq!(fs::read_to_string(home.path("settings.ron")).unwrap(), after);
    }
    let home = Home::new().with("settings.ron", "// only this");
    open(&home).keys("right");
    let text = fs::read_to_string(home.path("settings.ron")).unwrap();
    assert!(text.starts_with("// only this\n(\n    theme: Light,"), "{text}");
}

#[test]
fn what_is_written_by_hand_while_the_game_is_open_is_kept() {
    let by_hand = r#"(animation: Slow, keys: [(action: "nav.up", keys: ["ctrl-p"])])"#;
    let home = Home::new();
    let mut driver = open(&home);
    let on_disk = || fs::read_to_string(home.path("settings.ron")).unwrap();
    fs::write(home.path("settings.ron"), by_hand).unwrap();
    assert_shows(driver.keys("end enter down enter ctrl-p"), "not saved");
    assert_eq!(on_disk(), by_hand, "two actions would have shared a key");
    driver.keys("enter ctrl-n");
    assert!(on_disk().starts_with(by_hand.trim_end_matches("])")), "{}", on_disk());
    assert_shows(&open(&home), "Ctrl-p/Ctrl-n Choose");

    fs::write(home.path("settings.ron"), "(animation: ").unwrap();
    assert_shows(driver.keys("esc home right"), "not saved");
    assert_eq!(on_disk(), "(animation: ");
}

#[test]
fn a_file_saved_by_notepad_reads_like_a_clean_one() {
    let text = "\u{feff}(\r\n\ttheme: Light,\r\n\r\n)\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_shows(&open(&Home::new().with("settings.ron", bytes)), "◄ Light ►");
    }
}

#[test]
fn the_manuals_example_loads() {
    let example = include_str!("../../docs/settings.md").split("```").nth(1).unwrap();
    let mut driver = open(&Home::new().with("settings.ron", example.trim_start_matches("ron")));
    assert_shows(&driver, "◄ Fast ►");
    assert_shows(driver.keys("end ctrl-o"), "* Enter Ctrl-o");
}

#[test]
fn no_binding_can_trap_the_player_in_a_text_field() {
    let mut driver = open(&Home::new());
    driver.keys("end enter").click_on("Cancel or go back");
    assert_shows(driver.keys("enter ;"), "Nav.Back needs a key");
}

fn with_help_on(key: &str) -> Home {
    Home::new().with("settings.ron", format!("(keys: [(action: \"Nav.Help\", keys: [{key:?}])])"))
}

#[test]
fn a_binding_answers_to_what_the_terminal_sends_for_it() {
    for (key, sent, other) in [
        ("Y", "Y", "y"),
        ("shift-y", "Y", "y"),
        ("alt-Y", "\x1bY", "\x1by"),
        ("Ctrl-O", "\x0f", "O"),
        ("у", "у", "У"),
        ("У", "У", "у"),
        ("shift-у", "У", "у"),
        ("alt-é", "\x1bé", "é"),
        ("ß", "ß", "S"),
        ("世", "世", "界"),
        ("alt--", "\x1b-", "-"),
        ("alt-enter", "\x1b\r", "\x1b[15~"),
        ("ctrl-space", "\0", " "),
        ("ctrl-pageup", "\x1b[5;5~", "\x1b[5~"),
        ("shift-f2", "\x1b[1;2Q", "\x1bOQ"),
        ("ctrl-f12", "\x1b[24;5~", "\x1b[24~"),
        ("f13", "\x1b[25~", "\x1b[24~"),
    ] {
        let home = with_help_on(key);
        let mut driver = open(&home);
        assert!(!driver.shows("A fault"), "{key}:\n{}", driver.text());
        for (bytes, opens) in [(other, false), (sent, true)] {
            for input in monster_hunt::tui::InputParser::default().feed(bytes.as_bytes()) {
                driver.input(input);
            }
            assert_eq!(driver.shows("Everywhere"), opens, "{key} and {bytes:?}");
        }
    }
}

#[test]
fn a_key_that_cannot_arrive_is_refused() {
    let keys = "ctrl-m ctrl-i ctrl-[ ctrl-1 ctrl-ÿ ctrl-ж ctrl-shift-x ctrl-alt-x shift-enter \
                ctrl-enter ctrl-tab shift-space shift-1 shift-esc alt-[ alt-O cmd-x f24";
    for key in keys.split_whitespace() {
        let home = with_help_on(key);
        assert!(open(&home).shows("is not a key that a"), "{key}:\n{}", open(&home).text());
    }
    assert_shows(&open(&with_help_on("a-b")), "\"a-b\" is not the name of one key");
}

#[test]
fn a_capital_or_any_character_bound_on_the_screen_is_read_back() {
    for key in ["Y", "ж", "Ж"] {
        let home = Home::new();
        open(&home).keys("end enter down enter").type_text(key);
        assert_shows(open(&home).type_text(key), "► Colours");
    }
}
