//! Rockets, blasts, lunges and falls, frame by frame in the close view.

use monster_hunt::tui::Input;

use crate::pixels::{Canvas, REX, WOLF};
use crate::*;

const TANK: &str = r#"(name: "Able", at: (2, 5), units: [(kind: "tank")])"#;
/// The heart of a flame, from `assets/art/things.ron`.
const FLAME: u32 = 0xffe488;

/// What is seen in each frame, from some keys to the end of their animation.
fn film<T>(driver: &mut Driver, keys: &str, see: impl Fn(&Driver) -> T) -> Vec<T> {
    driver.configure(|settings| settings.animation = Animation::Normal).keys(keys);
    let mut frames = Vec::new();
    while !driver.is_idle() && frames.len() < 200 {
        frames.push(see(driver.input(Input::Tick(Duration::from_millis(33)))));
    }
    frames
}

/// The T. rex is on the cells from 20,4 to 22,6. An ant keeps the battle from ending.
fn tank_and_rex(hit_points: u8, faces: [u8; 5]) -> (Driver, Canvas) {
    let beasts = format!(
        r#"(kind: "tyrannosaurus rex", at: (20, 4), hp: {hit_points}), (kind: "giant ant", at: (29, 11))"#
    );
    let mut driver = play(field(TANK, &beasts).dice(faces));
    let canvas = Canvas::of(&mut driver);
    (driver, canvas)
}

#[test]
fn a_rocket_flies_to_its_target_bursts_on_it_and_then_shows_its_number() {
    let (mut driver, canvas) = tank_and_rex(90, [6, 6, 4, 4, 4]);
    let frames = film(&mut driver, "1 tab enter", |it| {
        let head = canvas.find(it, FLAME, [5..20, 3..8]).iter().map(|at| at.0).max();
        (head, canvas.find(it, FLAME, [20..23, 4..7]).len(), it.shows(" -12 "))
    });
    let burst = frames.iter().position(|it| it.1 > 12).expect("a burst");
    let heads = Vec::from_iter(frames[..burst].iter().filter_map(|it| it.0));
    assert!(heads.len() >= 8 && heads[..8].is_sorted_by(|a, b| a < b), "{heads:?}");
    assert!(frames.iter().position(|it| it.2).expect("a number") > burst);
    assert_eq!(frames.last().unwrap().1, 0);
}

#[test]
fn a_rocket_that_misses_does_not_burst() {
    let (mut driver, canvas) = tank_and_rex(90, [1; 5]);
    let flames =
        film(&mut driver, "1 tab enter", |it| canvas.find(it, FLAME, [20..23, 4..7]).len());
    assert!(flames.iter().all(|&it| it <= 12), "{flames:?}");
    assert_shows(&driver, "miss");
}

#[test]
fn a_beast_sinks_as_it_falls_and_stays_fallen() {
    let (mut driver, canvas) = tank_and_rex(5, [6; 5]);
    let tops = film(&mut driver, "1 tab enter", |it| {
        canvas.find(it, REX, [19..24, 3..7]).first().map(|at| at.1).filter(|_| it.shows("► T. rex"))
    });
    let mut tops = Vec::from_iter(tops.into_iter().flatten());
    tops.dedup();
    assert!(tops.len() >= 4 && tops[..4].is_sorted() && tops[3] >= tops[0] + 3, "{tops:?}");
    let is_reddish = |&at: &(u16, u16)| matches!(canvas.pixel(&driver, at), ratatui::style::Color::Rgb(red, green, _) if red > green);
    let reddish = |y| (80..92).map(|x| (x, y)).filter(is_reddish).count();
    // Where its head was, and along the ground.
    assert_eq!((reddish(16), reddish(25)), (0, 12));
}

#[test]
fn a_wolf_lunges_over_its_victim_and_comes_back() {
    let man = r#"(name: "Able", at: (9, 5), units: [(kind: "infantry")])"#;
    let setup = field(man, r#"(kind: "dire wolf", at: (10, 5), facing: West)"#);
    // Low dice pass its test, so it charges, and then miss.
    let mut driver = play(waking(setup).dice([2, 1, 1, 1, 1, 2, 2]));
    let canvas = Canvas::of(&mut driver);
    let snouts = film(&mut driver, "e y", |it| {
        canvas.find(it, WOLF, [8..12, 5..6]).iter().map(|at| at.0).min().unwrap()
    });
    // Its base begins at pixel 40, and his at 36.
    assert_eq!(snouts.iter().min(), Some(&36), "{snouts:?}");
    assert_eq!(snouts.last(), Some(&40));
}

#[test]
fn a_shell_bursts_over_its_blast_and_clears() {
    let mortar = r#"(name: "Able", at: (2, 5), units: [(kind: "mortar")])"#;
    let rex = r#"(kind: "tyrannosaurus rex", at: (20, 4), hp: 90)"#;
    let mut driver = play(field(mortar, rex).dice([6, 6, 1, 1, 1, 1]));
    let canvas = Canvas::of(&mut driver);
    let frames = film(&mut driver, "1 x enter", |it| {
        (canvas.find(it, FLAME, [17..26, 1..10]).len(), it.shows("► The shell bursts! ◄"))
    });
    assert_eq!((frames[0], *frames.last().unwrap()), ((0, false), (0, false)));
    assert!(frames.iter().any(|&(flames, banner)| flames > 12 && banner), "{frames:?}");
}

#[test]
fn a_busy_phase_scrolls_five_times_a_second_at_most_and_is_over_in_three() {
    // Each wolf is beside a man, and each pair is a window away from the last.
    let places = (0..24).map(|number| (3 + number % 2 * 70, 2 + number / 2 * 3));
    let pair = |(x, y)| {
        let squad = format!(r#"(name: "S{x}x{y}", at: ({x}, {y}), units: [(kind: "tank")]),"#);
        (squad, format!(r#"(kind: "dire wolf", at: ({}, {y}), facing: West),"#, x + 2))
    };
    let (squads, wolves): (String, String) = places.map(pair).unzip();
    let rows = format!("\"{}\",", ".".repeat(80)).repeat(40);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Far apart", fog: false, map: [{rows}], sides: [
            (name: "Army", squads: [{squads}]), (name: "Monsters", wakes: 2, creatures: [{wolves}]),
        ])"#
    )));
    let bytes = film(driver.resize(200, 56), "e y", |it| it.output().len());
    assert!(bytes.len() <= 3_000 / 33, "{}", bytes.len());
    let scrolls = |second: &[usize]| second.iter().filter(|&&it| it > 20_000).count();
    // The last frame turns back to the player's squad.
    let most = bytes[..bytes.len() - 1].windows(30).map(scrolls).max().unwrap();
    assert!((2..=5).contains(&most), "{bytes:?}");
    assert!(bytes.windows(30).all(|second| second.iter().sum::<usize>() < 1_000_000));
}
