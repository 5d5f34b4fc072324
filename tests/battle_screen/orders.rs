//! Every order can be given, quickly, and none by accident.

use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::SquadId;
use monster_hunt::session::{Command, Group, Seat, Weapons};
use monster_hunt::store::{self, folders::Folders};
use monster_hunt::tui::battle::BattleScreen;
use monster_hunt::tui::{Driver, Input};

use crate::*;

const RIFLES: &str = r#"(name: "Able", at: (5, 5),
    units: [(kind: "leader", name: "Ames", at: (5, 5)),
    (kind: "infantry", name: "Bell", at: (5, 6))])"#;
const REX: &str = r#"(kind: "tyrannosaurus rex", at: (15, 4), hp: 50, facing: West)"#;

/// The first squad of `reference` that can move to a spot four inches off both ways, and fire from
/// it.
fn a_move_and_a_volley() -> (Seat, SquadId, Cell, Cell) {
    let mut game = Seat::new(built_in("reference", 2));
    loop {
        game.play_on();
        game.news();
        let view = game.view();
        assert!(view.outcome().is_none(), "no squad ever had a move and a shot");
        for squad in view.scenario().squads_of(view.side()).filter(|_| view.turn().0 >= 3) {
            let (who, mut screen) = (Group::Squad(squad), resume(game.clone()));
            let (x, y) = cursor(screen.type_text(&(squad.0 + 1).to_string()));
            // Two steps each way take as many keys as any spot within a soldier's move.
            let (from, to) = (Cell::new(x, y), Cell::new(x + 2, y + 2));
            let Ok(moved) = game.planner().preview(Command::Move { who, to }) else { continue };
            let fires = |(target, _)| {
                let volley = Command::Volley { who, target, weapons: Weapons::Usual };
                let attack =
                    moved.after(game.planner()).preview(volley).ok().and_then(|it| it.attack);
                attack.is_some_and(|attack| attack.volley.shots.len() > 3)
            };
            if view.occupant(to).is_none() && moved.moves.len() > 3 && view.enemies().any(fires) {
                return (game.clone(), squad, from, to);
            }
        }
        game.submit(Command::AutoPhase).unwrap();
    }
}

/// Checks that the inputs leave the battle as the squad's move and then its volley do.
fn assert_moves_and_fires(game: &Seat, squad: SquadId, to: Cell, inputs: impl FnOnce(&mut Driver)) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    inputs(&mut settle(Driver::with_folders(BattleScreen::new(game.clone()), folders.clone())));
    let saved = store::load(&store::list(&folders)[0].path).ok().unwrap();
    let played = saved.played.into_battle().unwrap();

    let (who, mut moved) = (squad.into(), game.clone());
    moved.submit(Command::Move { who, to }).unwrap();
    let gives_it = |(target, _)| {
        let mut fired = moved.clone();
        fired.submit(Command::Volley { who, target, weapons: Weapons::Usual }).is_ok()
            && truth::truth(&fired).0 == truth::truth(&played).0
    };
    assert!(moved.view().enemies().any(gives_it));
}

#[test]
fn a_squad_moves_and_fires_in_at_most_eight_keys_or_four_clicks() {
    let (game, squad, from, to) = a_move_and_a_volley();
    assert_eq!(to, from.offset(2, 2));
    let keys = format!("{} right right down down enter enter", squad.0 + 1);
    assert!(keys.split(' ').count() <= 8);
    assert_moves_and_fires(&game, squad, to, |driver| _ = driver.keys(&keys));
    assert_moves_and_fires(&game, squad, to, |driver| {
        driver.click_on(&game.scenario().squad(squad).name);
        click(driver, (to.x, to.y));
        let target = cursor(driver);
        click(driver, target);
    });
}

#[test]
fn the_far_keys_go_four_cells() {
    let mut driver = play(field(RIFLES, REX));
    assert_eq!(cursor(driver.keys("1 shift-right shift-j l")), (10, 9));
}

#[test]
fn aiming_shows_the_hit_number_in_its_parts_and_what_the_creature_may_do() {
    let mut driver = play(waking(field(RIFLES, REX)));
    driver.keys("1 tab");
    // 10" is medium range, and 10 or more is 6 throws in 36. Both dice pass REP 5 in 25 of 36.
    for text in ["2 rifles medium 8, DV 2", "10+  17%", "Damage 1.2", "Then ≈69% runs at"] {
        assert_shows(&driver, text);
    }
}

#[test]
fn a_move_shows_its_ghost_and_the_odds_from_there_and_can_be_undone() {
    let mut driver = play(waking(field(RIFLES, REX)));
    driver.keys("1 s");
    hover(&mut driver, (10, 5));
    assert_eq!([marks(&driver, (5, 5)), marks(&driver, (10, 5))], ["★ ", "☆×"]);
    assert_shows(&driver, "short 6, DV 2");
    // Within its fast move, it charges unless both dice fail REP 5.
    assert_shows(&driver, "≈97% attacks");
    driver.keys("enter");
    assert_ne!(marks(&driver, (5, 5)), "★ ");
    assert_eq!(marks(&driver, (5, 6)), "● ");
    let moved = driver.text();
    assert_eq!(marks(driver.keys("u"), (5, 5)), "★ ");
    assert_hides(&driver, "east");
    assert_eq!(driver.keys("shift-u").text(), moved);
}

#[test]
fn a_throw_cannot_be_undone() {
    let mut driver = play(field(RIFLES, REX));
    assert_shows(driver.keys("1 f f u"), "cannot be taken back");
}

#[test]
fn closing_in_brings_a_squad_to_point_blank() {
    let mut driver = play(
        field(RIFLES, r#"(kind: "giant ant", at: (10, 5), hp: 30)"#).dice([6, 3, 3, 1, 3, 3, 1]),
    );
    assert_shows(driver.keys("1 tab m"), "point blank 4, DV 2");
    assert_shows(driver.keys("enter enter"), "Victory");
}

#[test]
fn closing_in_from_point_blank_leaves_the_shot_on_offer() {
    let mut driver = play(field(RIFLES, r#"(kind: "giant ant", at: (6, 5), hp: 30)"#).dice([6]));
    assert_shows(driver.keys("1 tab m"), "Enter Fire");
}

#[test]
fn a_law_is_held_back_and_then_needs_a_yes() {
    let squad =
        r#"(name: "Able", at: (5, 5), units: [(kind: "leader"), (kind: "law", at: (5, 7))])"#;
    let mut driver = play(field(squad, REX));
    assert_shows(driver.keys("1 tab"), "held, w to fire");
    assert_shows(driver.keys("w enter"), "This spends 1 LAW");
    assert_eq!(marks(driver.keys("enter"), (5, 7)), "◆ ");
    assert_eq!(marks(driver.keys("enter y"), (5, 7)), "● ");
}

#[test]
fn a_shot_that_may_split_the_blob_needs_a_yes() {
    let mut driver = play(field(RIFLES, r#"(kind: "blob", at: (15, 4))"#));
    assert_shows(driver.keys("1 tab enter"), "may split in two");
}

#[test]
fn a_shell_shows_its_risk_and_needs_a_yes_only_near_friends() {
    let mortar = r#"(name: "Dog", at: (1, 5), units: [(kind: "mortar")])"#;
    let mut driver = play(field(mortar, REX).dice([6]));
    assert_shows(driver.keys("1 x"), "5+  33%");
    assert_hides(driver.keys("enter"), "Fire?");
    assert_hides(&driver, "50/50");

    let scout = r#"(name: "Fox", at: (15, 5), units: [(kind: "leader")])"#;
    let mut driver =
        play(field(&format!("{mortar}, {scout}"), r#"(kind: "giant ant", at: (16, 5))"#));
    assert_shows(driver.keys("1 x enter"), "Friends are hit: 33%");
}

#[test]
fn the_odds_of_a_squads_shells_count_them_all() {
    let mortars = r#"(name: "Dog", at: (1, 5), units: [(kind: "mortar", count: 2)])"#;
    // Both go wide 4 times in 9.
    assert_shows(play(field(mortars, REX)).keys("1 x"), "5+  56%");
}

#[test]
fn only_the_vehicle_whose_odds_were_shown_rams() {
    let jeeps = r#"(name: "Fox", at: (9, 5), units: [(kind: "jeep", count: 2)])"#;
    let mut driver = play(field(jeeps, REX).dice([6, 1, 1, 1, 1]));
    assert_eq!(driver.keys("1 r enter y").text().matches(" rams ").count(), 1, "{}", driver.text());
}

#[test]
fn a_squad_boards_and_gets_out() {
    let squad = r#"(name: "Able", at: (5, 5), units: [(kind: "apc", at: (7, 5)),
        (kind: "infantry", count: 3)])"#;
    let mut driver = play(field(squad, REX));
    assert_shows(driver.keys("1"), "b Board");
    assert_shows(driver.keys("b"), "▪3");
    assert_shows(driver.keys("e y"), "d Get out");
    assert_hides(driver.keys("d"), "▪3");
}

#[test]
fn a_ram_shows_its_odds_and_asks() {
    let jeep = r#"(name: "Jay", at: (8, 5), units: [(kind: "jeep")])"#;
    let mut driver = play(field(jeep, REX).dice([6, 6, 6, 5]));
    // 4 and DV 2 make 6, which is 26 throws in 36. A hit wrecks a jeep.
    assert_shows(driver.keys("1 r"), "6+  72%");
    assert_shows(driver.keys("enter"), "may be wrecked: 72%");
    assert_shows(driver.keys("y esc"), "45 left");
}

#[test]
fn a_squad_withdraws_only_from_the_edge() {
    let squads = format!(r#"{RIFLES}, (name: "Edge", at: (0, 5), units: [(kind: "leader")])"#);
    let mut driver = play(field(&squads, REX));
    assert_hides(driver.keys("1 shift-w"), "Withdraw?");
    assert_shows(driver.keys("2 shift-w y"), "gone");
}

#[test]
fn a_refusal_gives_the_numbers_and_spends_nothing() {
    let tough = r#"(kind: "triceratops", at: (25, 5), facing: West)"#;
    let mut driver = play(field(RIFLES, tough));
    assert_shows(driver.keys("1 tab enter"), "needs 14: long 10, DV 4");
    assert_shows(&driver, "ready");
}

#[test]
fn ending_the_turn_asks_once_and_no_stray_key_answers() {
    let mut driver = play(field(RIFLES, REX));
    assert_shows(driver.keys("e"), "Able can still attack");
    assert_shows(driver.keys("e e space enter"), "Turn 1");
    assert_shows(driver.input(Input::Paste("ey\ney\n".into())), "Turn 1");
    assert_shows(driver.keys("e y"), "Turn 2");
    assert_shows(driver.keys("left left left enter enter e"), "Turn 3");
}

#[test]
fn the_first_click_on_a_squad_picks_it_and_the_second_one_figure() {
    let mut driver = play(field(RIFLES, REX));
    click(driver.keys("e y"), (5, 6));
    assert_shows(hover(&mut driver, (8, 6)), "2 of 2 move");
    click(&mut driver, (5, 6));
    assert_shows(hover(&mut driver, (8, 6)), "1 of 1 move");
}

#[test]
fn a_right_click_lists_the_orders() {
    let mut driver = play(field(RIFLES, REX).dice([6, 1, 1, 1, 1]));
    let at = spot(driver.keys("1"), (16, 5));
    driver.input(Input::RightClick(at.into())).click_on("Enter  Fire");
    assert_shows(&driver, "can move");
}

#[test]
fn deployment_keeps_to_its_zone() {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Camp", map: [{rows}],
            zones: [(name: "camp", from: (0, 0), to: (6, 11))], sides: [
            (name: "Army", deploy: "camp", squads: [(name: "Able", at: (2, 2),
                units: [(kind: "leader")])]),
            (name: "Monsters", wakes: 9, creatures: [{REX}])])"#
    )));
    assert_shows(&driver, "DEPLOY");
    click(driver.keys("1"), (12, 9));
    assert_eq!(marks(&driver, (6, 9)), "★ ", "{}", driver.text());
    assert_shows(driver.keys("e y"), "ARMY");
}

#[test]
fn the_sergeant_plays_a_squad_a_turn_or_the_battle() {
    let mut driver = play(field(RIFLES, REX));
    assert_hides(driver.keys("1 a"), "ready");
    assert_shows(&driver, "Turn 1");
    assert_shows(driver.keys("shift-a").click_on("rest of this turn"), "Turn 2");
    assert_shows(driver.keys("shift-a").click_on("rest of the battle"), "Play again");
}

#[test]
fn conceding_asks_and_then_offers_the_same_seed_or_another() {
    let mut driver = play(field(RIFLES, REX));
    let start = driver.text();
    assert_shows(driver.keys("q").click_on("Concede").keys("y"), "You conceded");
    assert_eq!(driver.keys("p").text(), start);
    driver.keys("q").click_on("Concede").keys("y n");
    assert_shows(&driver, "Turn 1");
    assert_hides(&driver, "seed 1 ");
}

#[test]
fn overlays_have_signs_where_there_is_no_colour() {
    let mut driver = play(field(RIFLES, REX));
    driver.configure(|settings| settings.theme = store::settings::ThemeName::Mono);
    // The T. rex's left edge is at 15. It moves 8" and bites at 1".
    driver.keys("t");
    assert_eq!([(5, 3), (6, 4), (7, 4)].map(|cell| marks(&driver, cell)), [". ", ".×", ". "]);
    assert_eq!(marks(driver.keys("t c"), (5, 0)), ". ");
    assert_eq!(marks(&driver, (15, 9)), ".°");
    assert_shows(&driver, "2+ holds  17%");
    // Short range begins 6" from it.
    driver.keys("c 1");
    assert_eq!([(8, 4), (9, 4)].map(|cell| marks(&driver, cell)), [". ", ".6"]);
    assert_shows(driver.keys("esc shift-r shift-down right right right"), "5\" from 5,5");
}

#[test]
fn a_hint_gives_its_reason_and_points_at_the_order_without_giving_it() {
    let mut driver = play(field(RIFLES, r#"(kind: "giant ant", at: (10, 5), hp: 30)"#).dice([6]));
    assert_shows(driver.keys("g"), "Close in on Ant");
    assert_shows(&driver, "Enter Move");
    assert_shows(&driver, "ready");
}
