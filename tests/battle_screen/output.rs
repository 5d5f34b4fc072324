//! What a battle sends to the terminal.

use monster_hunt::store::settings::Colours;

use crate::*;

#[test]
fn a_step_of_a_squads_ghost_takes_under_250_bytes() {
    let able = r#"(name: "Able", at: (4, 5), units: [
        (kind: "leader"), (kind: "infantry", count: 7), (kind: "law", count: 2),
    ])"#;
    let mut driver = play(field(able, r#"(kind: "mammoth", at: (28, 0))"#));
    driver.keys("1 shift-right");
    let keys = ["up", "left", "down", "down", "right", "up", "left", "right"];
    let bytes: usize = keys.iter().map(|key| driver.keys(key).output().len()).sum();
    assert!(bytes / keys.len() < 250, "{} bytes a key", bytes / keys.len());
}

#[test]
fn in_256_colours_grass_is_quiet_and_a_threat_dots_it_with_red() {
    let able = r#"(name: "Able", at: (1, 1), units: [(kind: "leader")])"#;
    let mut driver = play(field(able, r#"(kind: "giant ant", at: (25, 5))"#));
    let mut terminal = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
    terminal.process(driver.keys("t").configure(|it| it.colours = Colours::Ansi256).output());
    let halves = |cell| {
        let (x, y) = spot(&driver, cell);
        [x, x + 1].map(|x| terminal.screen().cell(y, x).unwrap())
    };
    // The grey 0x262626.
    assert_eq!(halves((5, 9))[0].bgcolor(), vt100::Color::Idx(235));
    let dot = halves((22, 8)).into_iter().find(|it| it.contents() == "·").unwrap();
    assert!(matches!(dot.bgcolor(), vt100::Color::Idx(236..=238)), "{dot:?}");
    let vt100::Color::Idx(index @ 16..232) = dot.fgcolor() else { panic!("{dot:?}") };
    let [red, green, blue] = [36, 6, 1].map(|step| (index - 16) / step % 6);
    assert!(red > green.max(blue));
}
