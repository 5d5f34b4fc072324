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
fn in_256_colours_the_ground_is_green_and_a_threat_is_red() {
    let able = r#"(name: "Able", at: (1, 1), units: [(kind: "leader")])"#;
    let mut driver = play(field(able, r#"(kind: "giant ant", at: (25, 5))"#));
    let mut terminal = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
    terminal.process(driver.keys("t").configure(|it| it.colours = Colours::Ansi256).output());
    // The levels of red, green and blue in the palette's cube.
    let levels = |cell| {
        let (x, y) = spot(&driver, cell);
        match terminal.screen().cell(y, x).unwrap().bgcolor() {
            vt100::Color::Idx(index @ 16..232) => [36, 6, 1].map(|step| (index - 16) / step % 6),
            other => panic!("{other:?} is no colour of the cube"),
        }
    };
    let ([red, green, blue], threatened) = (levels((5, 9)), levels((22, 5)));
    assert!(green > red && green > blue);
    assert!(threatened[0] > threatened[1].max(threatened[2]));
}
