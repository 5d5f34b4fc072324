//! The close view, and switching to it and from it.

use monster_hunt::store::settings::{Binding, ThemeName};
use monster_hunt::tui::Input;
use ratatui::style::Color;

use crate::*;

const SQUAD: &str = r#"(name: "Able", at: (3, 5), units: [(kind: "leader")])"#;

/// The columns and rows that a cell takes, found by moving the cursor one cell each way.
fn cell_size(driver: &mut Driver) -> (u16, u16) {
    let (from, to) = (driver.cursor().unwrap(), driver.keys("right down").cursor().unwrap());
    driver.keys("left up");
    (to.x - from.x, to.y - from.y)
}

/// The colour of a pixel, counting from the top left of the cell that the cursor is on.
fn pixel(driver: &Driver, (x, y): (u16, u16)) -> Color {
    let from = driver.cursor().unwrap();
    let cell = &driver.buffer()[(from.x + x, from.y + y / 2)];
    if cell.symbol() == ["▀", "▄"][usize::from(y % 2)] { cell.fg } else { cell.bg }
}

#[test]
fn a_large_window_opens_close_and_the_keys_switch_at_any_size() {
    let mut driver = play(field(SQUAD, r#"(kind: "giant ant", at: (20, 5))"#));
    assert_eq!(cell_size(driver.resize(156, 48)), (4, 2));
    assert_eq!(cell_size(driver.resize(155, 48)), (2, 1));
    assert_eq!(cell_size(driver.resize(156, 47)), (2, 1));
    assert_eq!(cell_size(driver.resize(80, 24).keys("+")), (4, 2));
    assert_eq!(cell_size(driver.resize(200, 56).keys("-")), (2, 1));
    assert_eq!(cell_size(driver.keys("=")), (4, 2));
    for theme in [ThemeName::Mono, ThemeName::Ascii] {
        assert_eq!(cell_size(driver.configure(|it| it.theme = theme).keys("+")), (2, 1));
    }
}

#[test]
fn a_players_own_binding_takes_the_key() {
    let mut driver = play(field(SQUAD, r#"(kind: "giant ant", at: (20, 5))"#));
    let binding = Binding { action: "Battle.Ruler".into(), keys: vec!["-".into()] };
    driver.configure(|it| it.keys.push(binding)).resize(200, 56).keys("-");
    assert_shows(&driver, "Drop ruler");
    assert_eq!(cell_size(&mut driver), (4, 2));
}

#[test]
fn the_mouse_hits_the_right_cell_in_both_views() {
    let mut driver = play(field(SQUAD, r#"(kind: "giant ant", at: (20, 5))"#));
    for (key, (columns, rows)) in [("+", (4, 2)), ("-", (2, 1))] {
        let (home, corner) = (cursor(driver.keys(key)), driver.cursor().unwrap());
        for (dx, dy) in (0..3 * columns).flat_map(|dx| (0..2 * rows).map(move |dy| (dx, dy))) {
            driver.hover(corner.x + dx, corner.y + dy);
            assert_eq!(
                cursor(&driver),
                (home.0 + (dx / columns) as i16, home.1 + (dy / rows) as i16)
            );
        }
    }
}

#[test]
fn a_drag_of_four_columns_scrolls_one_inch() {
    let mut driver = play(field(SQUAD, r#"(kind: "giant ant", at: (20, 5))"#));
    let before = driver.resize(80, 24).keys("+").cursor().unwrap();
    driver.input(Input::Click((30, 9).into())).input(Input::Drag((26, 9).into()));
    assert_eq!(driver.cursor().unwrap(), (before.x - 4, before.y).into());
}

#[test]
fn switching_keeps_the_cursor_in_view() {
    let mut driver = play(built_in("reference", 1));
    driver.resize(80, 24).keys("esc");
    for way in ["shift-right", "shift-down", "shift-left", "shift-up"] {
        let at = cursor(driver.keys(&[way; 9].join(" ")));
        for key in ["+", "-"] {
            let spot = driver.keys(key).cursor().expect("the cursor is on the screen");
            assert_eq!(cursor(driver.hover(spot.x, spot.y)), at);
        }
    }
}

#[test]
fn a_sprite_faces_the_way_its_figure_does() {
    // The pixels of its base that are of its own reds, and not of the green ground.
    let shape = |facing| {
        let rex = format!(r#"(kind: "tyrannosaurus rex", at: (12, 4), facing: {facing})"#);
        let mut driver = play(field(SQUAD, &rex));
        // It stands nine inches east of the leader, and one north.
        assert_eq!(cursor(driver.keys("1 esc p + up")), (3, 4));
        let is_red = |x: u16, y: u16| matches!(pixel(&driver, (36 + x, y)), Color::Rgb(red, green, _) if red / 3 > green / 2);
        Vec::from_iter((1..11).map(|y| Vec::from_iter((0..12).map(|x| is_red(x, y)))))
    };
    let (east, mut west) = (shape("East"), shape("West"));
    assert_ne!(east, west);
    west.iter_mut().for_each(|row| row.reverse());
    assert_eq!(east, west);
}

#[test]
fn the_picture() {
    let mut driver = play(setup(include_str!("ford.ron")));
    driver.resize(100, 30).keys("enter + 1 shift-right");
    insta::assert_snapshot!("close_100x30", driver.text(), "");
}

#[test]
fn a_squad_has_one_flag_and_a_pack_one_label() {
    let wolves = r#"(kind: "dire wolf", count: 3, at: (20, 5))"#;
    let mut driver = play(field(SQUAD, wolves));
    driver.resize(200, 56);
    let map =
        driver.text().lines().take(30).flat_map(|it| it.chars().take(160)).collect::<String>();
    assert_eq!((map.matches(" 1 Able ").count(), map.matches(" 3 Dire wolves ").count()), (1, 1));
}

#[test]
fn a_cursor_key_and_an_animation_send_few_bytes() {
    let mut driver = play(built_in("reference", 1));
    driver.resize(200, 56).keys("shift-right shift-right shift-right shift-right");
    assert!(driver.keys("right").output().len() < 2_000, "{}", driver.output().len());
    driver.configure(|it| it.animation = Animation::Normal).keys("e y");
    let frame = |_| driver.input(Input::Tick(Duration::from_millis(33))).output().len();
    let frames = Vec::from_iter((0..90).map(frame));
    let busiest = frames.windows(30).map(|second| second.iter().sum::<usize>()).max().unwrap();
    assert!((1_000..1_000_000).contains(&busiest), "{frames:?}");
}
