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
fn in_256_colours_a_rex_an_ant_and_a_wolf_differ_in_each_theme() {
    use monster_hunt::store::settings::ThemeName::{ColourBlind, Dark, Light};
    let able = r#"(name: "Able", at: (1, 1), units: [(kind: "leader")])"#;
    let beasts = r#"(kind: "tyrannosaurus rex", name: "Aa", at: (20, 7)),
        (kind: "giant ant", name: "Bb", at: (10, 3)), (kind: "dire wolf", name: "Cc", at: (10, 9))"#;
    for theme in [Dark, Light, ColourBlind] {
        let mut driver = play(field(able, beasts));
        let mut terminal = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
        driver.configure(|it| (it.theme, it.colours) = (theme, Colours::Ansi256));
        terminal.process(driver.output());
        // Their counters in the panel.
        let [rex, ant, wolf] = ["Aa  ", "Bb  ", "Cc  "].map(|name| {
            let at = driver.find(name).unwrap();
            terminal.screen().cell(at.y, at.x - 3).unwrap().bgcolor()
        });
        assert!(rex != ant && ant != wolf && wolf != rex, "{theme:?}: {rex:?} {ant:?} {wolf:?}");
    }
}

#[test]
fn in_256_colours_grass_is_a_quiet_green_in_both_views_and_a_threat_reddens_it() {
    let able = r#"(name: "Able", at: (1, 1), units: [(kind: "leader")])"#;
    let seen = |keys, (x, y)| {
        let mut driver = play(field(able, r#"(kind: "giant ant", at: (25, 5))"#));
        let mut terminal = vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0);
        terminal.process(driver.keys(keys).configure(|it| it.colours = Colours::Ansi256).output());
        let at = driver.cursor().unwrap();
        let cell = terminal.screen().cell(at.y + y, at.x + x).unwrap();
        assert_eq!(cell.contents(), "░");
        // A quarter of the hue, on one of the darker greys.
        assert!(matches!(cell.bgcolor(), vt100::Color::Idx(233..=238)), "{cell:?}");
        let vt100::Color::Idx(index @ 16..232) = cell.fgcolor() else { panic!("{cell:?}") };
        [36, 6, 1].map(|step| (index - 16) / step % 6)
    };
    assert_eq!(seen("t", (8, 8)), [0, 1, 0]);
    assert_eq!(seen("+", (8, 8)), [0, 2, 0]);
    let [red, green, blue] = seen("t", (42, 7));
    assert!(red > green.max(blue));
}
