//! What the panel promises is what the confirming keys then do.

use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::model::{Event, Objective};
use monster_hunt::session::{Command, Waiting, weapon_name};
use monster_hunt::store::{self, folders::Folders};

use crate::*;

/// The rows of the panel's section whose heading starts with one of these, and that heading.
fn section(driver: &Driver, headings: &[&str]) -> Option<(String, Vec<String>)> {
    let found = headings.iter().flat_map(|heading| driver.find(heading));
    let at = found.into_iter().find(|at| driver.buffer()[(198, at.y)].symbol() == "─")?;
    let row = |y| (at.x..200).map(|x| driver.buffer()[(x, y)].symbol()).collect::<String>();
    let rows = (at.y + 1..56).map(row).take_while(|row| !row.contains("──"));
    let heading = row(at.y).trim_end_matches(['─', ' ']).to_owned();
    Some((heading, rows.map(|row| row.trim().to_owned()).collect()))
}

/// The weapon and the hit number of each attack in rows such as `7 rifles short 6  6+ 72%`.
fn attacks(rows: &[String]) -> Vec<(String, u8)> {
    let each = |row: &String| {
        let words: Vec<_> = row.split_whitespace().collect();
        let needs = words.iter().find_map(|word| word.strip_suffix('+')?.parse().ok())?;
        let weapon = words[1].trim_end_matches('s').to_owned();
        Some(vec![(weapon, needs); words[0].parse().ok()?])
    };
    rows.iter().filter_map(each).flatten().collect()
}

fn harm(rows: &[String]) -> Option<&String> {
    rows.iter().find(|row| row.contains(", kill "))
}

/// The game after these inputs, by way of its autosave.
fn after(game: &Seat, inputs: impl FnOnce(&mut Driver)) -> Seat {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let screen = BattleScreen::new(game.clone());
    inputs(settle(Driver::with_folders(screen, folders.clone())).resize(200, 56));
    let save = store::list(&folders).pop().map(|it| store::load(&it.path).ok().unwrap());
    save.map_or(game.clone(), |save| save.played.into_battle().unwrap())
}

#[derive(Default)]
struct Promise {
    movers: Option<usize>,
    target: Option<(i16, i16)>,
    attacks: Vec<(String, u8)>,
}

/// Confirms a move and then an attack, as far as the panel offers them.
fn confirm(driver: &mut Driver) -> Promise {
    let mut promise = Promise::default();
    let then = section(driver, &["Then at "]);
    if let Some((_, rows)) = section(driver, &["Move ─"]) {
        promise.movers = rows[0].split(' ').next().unwrap().parse().ok();
        driver.keys("enter");
        if then.is_none() {
            return promise;
        }
    }
    let offered = section(driver, &["Volley ─", "Attack ─", "Ram ─"]);
    if let Some((heading, promised)) = then {
        let (_, rows) = offered.as_ref().unwrap_or_else(|| panic!("{heading}:\n{}", driver.text()));
        assert_eq!((attacks(rows), harm(rows)), (attacks(&promised), harm(&promised)));
        let (x, y) = cursor(driver);
        let title: String = heading["Then at ".len()..].chars().take(14).collect();
        assert_shows(driver, &format!(" {:<7} {title}", format!("{x},{y}")));
    }
    if let Some((_, rows)) = offered {
        (promise.target, promise.attacks) = (Some(cursor(driver)), attacks(&rows));
        driver.keys("enter y");
    }
    promise
}

/// Returns whether an attack was checked.
fn keeps_its_promise(game: &Seat, keys: &str) -> bool {
    let mut promise = Promise::default();
    let played = after(game, |driver| promise = confirm(driver.keys(keys)));
    let view = game.view();
    let told = played.recently_shown().1.split_off(game.recently_shown().1.len());
    let events: Vec<_> = told.iter().collect();
    let did = |happens: fn(&Event) -> bool| events.iter().filter(|it| happens(it)).count();
    if did(|it| matches!(it, Event::Blundered { .. } | Event::Commanded { obeys: false, .. })) > 0 {
        return false;
    }
    let moved = did(|it| matches!(it, Event::Moved { .. }));
    assert!(promise.movers.is_none_or(|movers| movers <= moved), "{keys}: {events:?}");
    let Some((x, y)) = promise.target.filter(|_| !promise.attacks.is_empty()) else { return false };

    let cell = monster_hunt::engine::grid::Cell::new(x, y);
    let mut scene = game.scene().clone();
    let (mut made, mut aimed_at) = (Vec::new(), scene.occupant(cell).map(|it| it.id));
    for event in &events {
        if let Event::Attacked { who, kind, target, aim, .. } = **event
            && view.figure(who).is_some_and(|it| it.side == view.side())
        {
            let attack = aim.attack.map(|id| &view.scenario().kind(kind).attacks[id.index()]);
            let is_underfoot = attack.is_some_and(|it| it.delivery.tramples());
            if is_underfoot && (promise.movers.is_some() || Some(target) != aimed_at) {
                continue;
            }
            if promise.movers.is_some() && made.is_empty() {
                aimed_at = scene.occupant(cell).map(|it| it.id);
            }
            assert_eq!(Some(target), aimed_at, "{keys}");
            let shot = monster_hunt::engine::forecast::Shot { who, aim, from: view.stand(who) };
            let name = weapon_name(view, &shot).split(' ').next().unwrap();
            made.push((name.trim_end_matches('s').to_owned(), aim.needs()));
        }
        scene.apply(event);
    }
    let mut left = promise.attacks;
    for attack in &made {
        let place = left.iter().position(|it| it == attack);
        left.remove(place.unwrap_or_else(|| panic!("{keys}: {attack:?} was not promised")));
    }
    let is_cut_short = did(|it| matches!(it, Event::Killed { .. } | Event::Split { .. })) > 0;
    assert!(!made.is_empty() && (left.is_empty() || is_cut_short), "{keys}: {left:?} not made");
    true
}

#[test]
fn the_confirming_keys_do_what_the_panel_promised() {
    let (mut rng, mut checked) = (Seeded::new(1), 0);
    let battles =
        ["carrion", "stampede", "first-contact", "the-blob", "safari", "tyrant-king", "the-nest"];
    for (seed, id) in (1..).zip(battles) {
        let mut game = Seat::new(built_in(id, seed));
        game.play_on();
        while matches!(game.waiting(), Waiting::Person(_)) && game.view().turn().0 <= 4 {
            game.news();
            for _ in 0..if game.view().enemies().next().is_some() { 5 } else { 0 } {
                let steps: [&[&str]; 4] = [
                    &["1", "1", "2", "3", "1 s"],
                    &["tab", "tab tab", "backtab", "tab w", ""],
                    &["m", "m", "m shift-left", "m up up", "", "r"],
                    &["", "", "right right", "down"],
                ];
                let keys = steps.map(|choices| *rng.pick(choices).unwrap()).join(" ");
                checked += usize::from(keeps_its_promise(&game, &keys));
            }
            game.submit(Command::AutoPhase).unwrap();
            game.play_on();
        }
    }
    assert!(checked >= 25, "only {checked} attacks were tried");
}

const LAW_TEAM: &str = r#"(name: "Able", at: (5, 5), units: [
    (kind: "leader", name: "Ames", at: (5, 5)), (kind: "law", name: "Bell", at: (5, 6))])"#;

#[test]
fn laws_that_were_previewed_before_a_move_fire_after_it() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (16, 4), hp: 100)"#;
    let mut driver = play(field(LAW_TEAM, rex));
    assert_hides(driver.keys("1 tab w m enter"), "held");
    assert_shows(driver.keys("enter"), "This spends 1 LAW");
}

#[test]
fn the_aim_after_a_move_is_on_the_enemy_that_was_named_though_it_is_peaceful_or_not_the_nearest() {
    let herd =
        r#"(kind: "horse", name: "near", at: (13, 2)), (kind: "horse", name: "far", at: (17, 9))"#;
    let mut driver = play(field(LAW_TEAM, herd));
    assert_shows(driver.keys("1 tab tab m"), "Then at far");
    assert_eq!(cursor(driver.keys("enter")), (17, 9));
    // Unasked, no shot at a peaceful animal is promised.
    assert_hides(play(field(LAW_TEAM, herd)).keys("1 right right"), "Then at");
}

#[test]
fn a_ghost_stands_where_its_figure_then_does() {
    let mut driver = play(field(LAW_TEAM, r#"(kind: "hare", at: (29, 11))"#));
    let squad = |driver: &Driver| -> Vec<_> {
        let cells = (0..12).flat_map(|y| (7..20).map(move |x| (x, y)));
        cells.filter(|&cell| marks(driver, cell).starts_with(['★', '☆', '◆', '◇'])).collect()
    };
    let ghosts = squad(driver.keys("1 shift-right down"));
    assert_eq!((ghosts.len(), &ghosts), (2, &squad(driver.keys("enter"))));
}

#[test]
fn a_promised_volley_at_a_peaceful_animal_is_not_forgotten() {
    let mut setup = field(LAW_TEAM, r#"(kind: "horse", at: (17, 9))"#);
    std::sync::Arc::make_mut(&mut setup.scenario).sides[0].objectives = vec![Objective::HoldOut];
    let mut driver = play(setup);
    assert_shows(driver.keys("1 tab m enter"), "can fire");
    assert_hides(driver.keys("space 1"), "Nothing left to do");
    assert_shows(driver.keys("e"), "Able can still attack");
}

#[test]
fn a_squads_ram_names_the_vehicle_that_goes_which_is_the_one_that_hits_hardest() {
    let squad = r#"(name: "Able", at: (5, 5), units: [
        (kind: "jeep", name: "Betty", at: (7, 2)), (kind: "tank", name: "Brute", at: (7, 6))])"#;
    let mut driver = play(field(squad, r#"(kind: "glyptodon", at: (15, 5))"#));
    assert_shows(driver.keys("1 r"), "Brute is lost");
    assert_shows(driver.keys("enter y"), "Brute rams");
}

#[test]
fn a_mortar_is_aimed_clear_of_friends_and_names_those_that_it_is_then_aimed_at() {
    let squads = r#"(name: "Able", at: (1, 5), units: [(kind: "mortar", at: (1, 5))]),
        (name: "Baker", at: (15, 2), units: [(kind: "leader", name: "Ames", at: (15, 2))])"#;
    let ants = r#"(kind: "giant ant", at: (16, 2)), (kind: "giant ant", at: (26, 10))"#;
    let mut driver = play(field(squads, ants).dice([6]));
    assert_eq!(cursor(driver.keys("1 x")), (26, 10));
    assert_shows(driver.keys("backtab enter"), "The blast covers Ames.");
}

#[test]
fn a_shot_at_a_sleeper_asks_first() {
    let mut driver =
        play(field(LAW_TEAM, r#"(kind: "dire wolf", name: "Tom", at: (12, 5), asleep: true)"#));
    assert_shows(driver.keys("1 tab enter"), "Tom is asleep, and this will wake it.");
}
