//! The close view, and switching to it and from it.

use monster_hunt::store::settings::{Binding, ThemeName};
use monster_hunt::tui::Input;
use ratatui::style::Color;

use crate::pixels::{Canvas, WOLF};
use crate::*;

const SQUAD: &str = r#"(name: "Able", at: (3, 5), units: [(kind: "leader")])"#;

/// The columns and rows that a cell takes, found by moving the cursor one cell each way.
fn cell_size(driver: &mut Driver) -> (u16, u16) {
    let (from, to) = (driver.cursor().unwrap(), driver.keys("right down").cursor().unwrap());
    driver.keys("left up");
    (to.x - from.x, to.y - from.y)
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
        let canvas = Canvas::of(driver.keys("p"));
        let is_red = |x: u16, y: u16| matches!(canvas.pixel(&driver, (48 + x, 16 + y)), Color::Rgb(red, green, _) if red / 3 > green / 2);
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

#[test]
fn wolves_that_touch_have_ground_between_them() {
    let wolves =
        [20, 21, 22].map(|x| format!(r#"(kind: "dire wolf", at: ({x}, 5), facing: West)"#));
    let mut driver = play(field(SQUAD, &wolves.join(",")));
    let canvas = Canvas::of(&mut driver);
    let mut columns =
        Vec::from_iter(canvas.find(&driver, WOLF, [19..24, 5..6]).iter().map(|at| at.0));
    columns.sort_unstable();
    columns.dedup();
    assert_eq!(columns, [80, 81, 82, 84, 85, 86, 88, 89, 90]);
}

#[test]
fn a_pack_has_one_arrow_and_only_its_victim_stands_on_red() {
    const RED: u32 = 0xa41420;
    let squads = r#"(name: "Able", at: (12, 5), units: [(kind: "tank")]),
        (name: "Baker", at: (1, 5), units: [(kind: "tank")])"#;
    let wolves = r#"(kind: "dire wolf", count: 3, at: (23, 5), facing: West)"#;
    let mut driver = play(waking(field(squads, wolves)));
    let canvas = Canvas::of(&mut driver);
    assert!(!canvas.find(&driver, RED, [12..14, 5..7]).is_empty());
    assert_eq!(canvas.find(&driver, RED, [0..11, 0..12]), []);
    let map = String::from_iter(driver.text().lines().take(30).flat_map(|it| it.chars().take(160)));
    assert_eq!((map.matches('%').count(), map.matches("% attacks Able").count()), (1, 1), "{map}");
}

#[test]
fn a_wolf_between_two_others_makes_one_pack_of_them() {
    let wolves =
        ["12, 3", "20, 3", "16, 4"].map(|at| format!(r#"(kind: "dire wolf", at: ({at}))"#));
    let mut driver = play(field(SQUAD, &wolves.join(",")));
    // On the map, and in the panel.
    assert_eq!(driver.resize(200, 56).text().matches("3 Dire wolves").count(), 2);
}

#[test]
fn a_beast_has_one_name_in_both_views_and_beyond_the_edge() {
    let king = r#"(kind: "tyrannosaurus rex", name: "rex", title: "The Old King", at: (20, 5))"#;
    let mut driver = play(field(SQUAD, king));
    // On the map, and in the panel.
    for view in ["-", "+"] {
        let text = driver.resize(200, 56).keys(view).text();
        assert_eq!((text.matches("The Old King").count(), text.matches("T. rex").count()), (2, 0));
    }
    assert_shows(driver.resize(80, 24), "The Old King ►");
}

#[test]
fn night_is_dark_and_a_flare_and_a_fire_glow() {
    let brightness = |sight: &str, keys| {
        let rows = format!("\"{}\",", ".".repeat(30)).repeat(11);
        let mut driver = play(setup(&format!(
            r#"Scenario(name: "Night", fog: false, fieldcraft: true, {sight} fires: [(25, 0)],
                map: ["{}", {rows}], sides: [
                (name: "Army", squads: [(name: "Able", at: (3, 5), gear: [(kind: "flare")], units: [(kind: "leader")])]),
                (name: "Monsters", wakes: 9, creatures: [(kind: "hare", at: (29, 11))]),
            ])"#,
            "T".repeat(30)
        )));
        let canvas = Canvas::of(driver.keys(keys));
        // Beside the leader, far from any flame, and just south of the fire.
        [(14, 29), (70, 44), (101, 9)].map(|at| match canvas.pixel(&driver, at) {
            Color::Rgb(red, green, _) => u16::from(red) + u16::from(green),
            other => panic!("{other}"),
        })
    };
    let (day, night) = (brightness("", ""), brightness("sight: 10,", ""));
    let lit = brightness("sight: 10,", "1 * enter");
    assert!(3 * night[1] < 2 * day[1] && night[2] > night[1] + 20, "{day:?} {night:?}");
    assert!(lit[0] > night[0] + 20 && lit[1] == night[1], "{night:?} {lit:?}");
}

#[test]
fn a_replay_has_the_close_view_and_the_mouse_points_in_it() {
    let mut driver = play(field(SQUAD, r#"(kind: "mammoth", at: (20, 5), facing: West)"#));
    driver.resize(200, 56).keys("e y q").click_on("Concede").keys("y r");
    let (x, y) = cursor(driver.hover(60, 10));
    driver.hover((60 + 4 * (20 - x)) as u16, (10 + 2 * (5 - y)) as u16);
    assert_eq!(cursor(&driver), (20, 5));
    assert_shows(&driver, "Under the mouse");
    assert_hides(&driver, "Mammoth ◄");
    assert_shows(driver.keys("-"), "Mammoth ◄");
}

#[test]
fn help_explains_both_views() {
    let mut driver = play(field(SQUAD, r#"(kind: "mammoth", at: (20, 5))"#));
    assert_shows(driver.keys("?"), "Close view: whoever stands on red");
    assert_shows(&driver, "Far view: ★ leader");
}
