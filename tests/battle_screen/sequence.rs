//! Things appear in the order in which they happen, and no defeat comes unannounced.

use monster_hunt::tui::Input;

use crate::*;

/// Three men in a file, with Sarge far to the south, and one creature.
fn file(objectives: &str, wakes: u16, creature: &str) -> Setup {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(16);
    setup(&format!(
        r#"Scenario(name: "File", fog: false, turns: 9, map: [{rows}],
            creature_kinds: [(name: "roller", counter: "R", subclass: Stalker, rep: 6, size: Large,
                base: 1, move: 12, dv: 0, hp: 5,
                attacks: [(name: "crush", tramples: true, needs: 2, damage: "1d6")])],
            sides: [
                (name: "Army", objectives: [{objectives}], squads: [(name: "Able", units: [
                    (kind: "infantry", name: "Ash", at: (12, 5)),
                    (kind: "infantry", name: "Bell", at: (8, 5)),
                    (kind: "infantry", name: "Cole", at: (0, 0)),
                    (kind: "leader", name: "Sarge", at: (0, 15)),
                ])]),
                (name: "Monsters", wakes: {wakes}, creatures: [{creature}]),
            ])"#
    ))
}

/// Calls `look` on every frame until the screen is at rest.
fn each_frame(driver: &mut Driver, mut look: impl FnMut(&Driver)) {
    while !driver.is_idle() {
        look(driver);
        driver.input(Input::Tick(Duration::from_millis(20)));
    }
    look(driver);
}

fn animated(setup: Setup) -> Driver {
    let mut driver = play(setup);
    driver.configure(|settings| settings.animation = Animation::Normal);
    // A view that has been chosen is never cut away from.
    driver.keys("-");
    driver
}

#[test]
fn a_kill_is_counted_only_once_its_dice_have_settled() {
    let rollers = r#"(kind: "roller", at: (16, 5)), (kind: "roller", at: (29, 15))"#;
    let mut driver = animated(file(r#"Destroy(who: ["roller"])"#, 9, rollers).dice([6, 6, 6, 6]));
    driver.configure(|settings| settings.log = Detail::Dice);
    let mut rolling = 0;
    each_frame(driver.keys("1 tab enter"), |frame| {
        let is_told = frame.shows("is dead");
        assert_eq!(frame.shows("(1 of 2)"), is_told, "{}", frame.text());
        rolling += usize::from(frame.shows("fires at") && !is_told);
    });
    assert!(rolling > 0);
    assert_shows(&driver, "(1 of 2)");
}

#[test]
fn the_trampled_fall_as_they_are_reached() {
    let setup = file("", 1, r#"(kind: "roller", at: (16, 5))"#).seating(&[SideId(1)]);
    let mut driver = animated(setup);
    driver.configure(|settings| settings.log = Detail::Dice);
    let (left, row) = spot(&driver, (0, 5));
    let mut seen = Vec::new();
    each_frame(click(driver.keys("1"), (5, 5)), |frame| {
        let mark = |x: u16| frame.buffer()[(left + 2 * x, row)].symbol();
        let fallen = ["Ash is down", "Bell is down"].into_iter().filter(|it| frame.shows(it));
        seen.extend((0..30).find(|&x| mark(x) == "R").map(|x| (x, fallen.count())));
    });
    // Ash is at x = 12 and Bell at x = 8.
    for &(x, fallen) in &seen {
        let passed = [12, 8].into_iter().filter(|&man| man > x).count();
        assert!(fallen == passed || [12, 8].contains(&x) && fallen == passed + 1, "{seen:?}");
    }
    assert!(seen.contains(&(10, 1)) && seen.ends_with(&[(5, 2)]), "{seen:?}");
}

#[test]
fn a_figure_is_counted_through_only_when_it_has_walked_there() {
    let goal = r#"Reach(zone: "north edge", who: ["Ash", "Bell"])"#;
    let mut driver = animated(file(goal, 9, r#"(kind: "roller", at: (29, 15))"#));
    assert_shows(click(driver.keys("1 s"), (12, 0)), "(0 of 2)");
    assert_shows(driver.wait(A_WHILE), "(1 of 2)");
}

#[test]
fn the_ways_to_lose_fit_the_smallest_window() {
    let goals = r#"Protect(who: ["Ash"]), Destroy(who: ["roller"])"#;
    let mut driver = play(file(goals, 9, r#"(kind: "roller", at: (20, 5))"#));
    let rows = [
        "3 units are lost     none yet",
        "Ash is lost     enemy 8\" away",
        "Roller gets away  not leaving",
        "Turn 9 ends first     9 to go",
    ];
    driver.resize(80, 24);
    rows.iter().for_each(|row| assert_shows(&driver, row));
    assert_shows(driver.keys("1 s s s shift-w y"), "1 lost, beaten at 3");
    assert_shows(driver.keys("q").click_on("Briefing"), "Defeat if  3 units are lost (1 so far)");
}
