use monster_hunt::ai::Level;
use monster_hunt::content;
use monster_hunt::engine::model::Order;
use monster_hunt::engine::model::SideId;
use monster_hunt::session::{Player, Seat, Setup};
use monster_hunt::store::Autosaver;
use monster_hunt::tui::{Browser, CampaignMenu, Driver, SetupScreen, SkirmishScreen, Title};

use crate::{
    Home, TWO_ANTS, assert_shows, masked_snapshot, new_game, snapshot, two_ants, without_top_line,
};

#[test]
fn looks() {
    snapshot("title", &mut Home::new().open(Title::new()));
    snapshot("browser", Driver::new(Browser::new()).click_on("Reference"));
    snapshot("setup", &mut Driver::new(SetupScreen::new("", two_ants(), 7)));
    let mut skirmish = Driver::new(SkirmishScreen::new(7));
    snapshot("skirmish", &mut skirmish);
    snapshot("shop", skirmish.click_on("Force").keys("right right right down right"));
}

#[test]
fn the_tutorial_comes_first_until_there_is_a_game_to_continue() {
    let home = Home::new();
    assert_shows(&home.open(Title::new()), "► Tutorial");
    assert!(!home.open(Title::new()).shows("Continue"));
    Autosaver::new(&home.folders()).offer(&new_game());
    let mut driver = home.open(Title::new());
    assert_shows(&driver, "► Continue");
    assert_shows(&driver, "Two ants, turn 1");
    assert_shows(driver.keys("enter"), "Able");
}

#[test]
fn a_finished_game_is_not_continued_and_is_the_players_best() {
    let home = Home::new();
    let mut game =
        Seat::new(Setup::new("first-contact", content::load("first-contact", 1).unwrap(), 1));
    game.play_on();
    while game.submit(Order::End).is_ok() {
        game.play_on();
    }
    Autosaver::new(&home.folders()).offer(&game);
    assert_shows(&home.open(Title::new()), "► Hunts");
    let mut browser = home.open(Browser::new());
    browser.keys("end").click_on("First Contact");
    assert_shows(&browser, "Your best");
    assert_shows(&browser, &format!("in {} turns", game.view().turn()));
}

#[test]
fn without_a_home_the_title_says_that_saving_is_off() {
    assert_shows(&Driver::new(Title::new()), "Saving is off");
}

#[test]
fn a_broken_scenario_is_listed_with_its_fault_and_hides_no_other() {
    let broken = TWO_ANTS.replace("giant ant", "giant aunt");
    let home = Home::new().with("scenarios/a.ron", broken).with("scenarios/b.ron", TWO_ANTS);
    let mut driver = home.open(Browser::new());
    assert_shows(driver.keys("end"), "the sergeant wins");
    assert_shows(&driver, "2 Giant ants");
    assert_shows(driver.keys("up"), "Line 15, column");
    masked_snapshot("broken_scenario", &mut driver, without_top_line);
    std::fs::write(home.path("scenarios/a.ron"), TWO_ANTS.replace("Two ants", "Mended")).unwrap();
    assert_shows(driver.keys("enter"), "► Mended");
}

#[test]
fn the_battle_begins_as_it_was_set_up() {
    let home = Home::new();
    let mut driver = home.open(SetupScreen::new("", two_ants(), 7));
    driver.keys("down down right right down right down right down enter");
    assert_shows(
        driver.type_text("18446744073709551616").keys("enter"),
        "A seed is a whole number",
    );
    driver.keys("backspace 5 enter home enter ctrl-c");
    let game = home.latest_game();
    assert_eq!(
        [game.player(SideId(0)), game.player(SideId(1))],
        [Player::Person, Player::Computer(Level::Colonel)]
    );
    assert_eq!(
        (game.scenario().fog, game.uses_real_dice(), game.seed()),
        (false, true, Some(u64::MAX))
    );
}

#[test]
fn an_army_is_never_offered_instinct() {
    let mut driver = Driver::new(SetupScreen::new("", two_ants(), 7));
    driver.keys("down");
    for seat in ["Random", "Sergeant", "Colonel", "Person"] {
        assert_shows(driver.keys("right"), &format!("Army         ◄ {seat} ►"));
    }
}

#[test]
fn two_people_in_fog_are_shown_no_figures() {
    let mut driver = Driver::new(SetupScreen::new("", two_ants(), 7));
    assert_shows(&driver, "★ ");
    assert!(!driver.keys("down down left left").shows("★ "));
    assert_shows(driver.keys("down right"), "★ ");
}

#[test]
fn a_bought_force_keeps_to_its_budget_and_is_the_one_that_fights() {
    let home = Home::new();
    let mut driver = home.open(SkirmishScreen::new(7));
    driver.click_on("◄ Medium").click_on("Force");
    assert_shows(driver.click_on("Take this force"), "spend at least");
    // A small battle has 110 points, and a rifleman costs 10.
    assert_shows(driver.keys("home").keys(&"right ".repeat(12)), "not enough points");
    assert_shows(&driver, " 0 of 110 left");
    driver.click_on("Take this force").click_on("Keep");
    assert_shows(&driver, "Kept as");
    assert_shows(home.open(Browser::new()).keys("end"), "2 Leaders, 11 Infantry, 1 Rider");
    assert_shows(driver.keys("home enter"), "Set up the battle");
    assert_shows(&driver, "2 Leaders, 11 Infantry, 1 Rider");
}

#[test]
fn the_browser_finds_room_for_the_briefing_beside_a_full_size_map() {
    assert_shows(Driver::new(Browser::new()).keys("down down"), "Every evening the old bull");
}

#[test]
fn a_loadout_is_chosen_before_the_battle_and_kept_in_its_save() {
    let loadouts = r#"fieldcraft: true, loadouts: [
        (name: "Rifles"),
        (name: "Butchers and bombers", description: "Meat, and then a bang.", squads: [
            (name: "Able", gear: [(kind: "bait", count: 2)], extra_units: [(kind: "law")]),
        ]),
    ], map:"#;
    let home = Home::new().with("scenarios/ants.ron", TWO_ANTS.replace("map:", loadouts));
    let mut driver = home.open(Browser::new());
    assert_shows(driver.resize(80, 24).keys("end enter down"), "◄ Rifles ►");
    assert!(!driver.shows("bait"));
    driver.keys("down down down down right up up up up left");
    for text in ["◄ Butchers and bombers ►", "Meat, and then a bang.", "Able: bait ×2", "◄ Off ►"]
    {
        assert_shows(&driver, text);
    }
    driver.keys("home enter ctrl-c");
    let game = home.latest_game();
    for game in [game.again(5), game] {
        let scenario = game.scenario();
        assert_eq!(scenario.loadout.as_deref(), Some("Butchers and bombers"));
        assert_eq!((scenario.squads[0].members.len(), scenario.fog), (7, false));
    }
}

#[test]
fn the_sergeant_picks_a_loadout_when_asked() {
    let loadouts = r#"loadouts: [
        (name: "One man", squads: [(name: "Able", units: [(kind: "leader")])]),
        (name: "A company", squads: [(name: "Able", extra_units: [(kind: "infantry", count: 7)])]),
    ], map:"#;
    let home = Home::new().with("scenarios/ants.ron", TWO_ANTS.replace("map:", loadouts));
    let mut driver = home.open(Browser::new());
    driver.keys("end enter down down enter");
    assert_shows(&driver, "The sergeant takes A company.");
    assert_shows(&driver, "◄ A company ►");
}

#[test]
fn an_add_on_is_in_the_menus_and_its_broken_files_show_their_faults() {
    let blocks = include_str!("../../docs/add-ons.md").split("```ron\n");
    let blocks = Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap()));
    let home = Home::new()
        .with("scenarios/tide/kinds.ron", blocks[1].replace("giant ant", "giant aunt"))
        .with("scenarios/tide/pools.ron", blocks[2])
        .with("scenarios/tide/campaign.ron", blocks[3]);
    let (mut battles, mut campaigns) = (home.open(Browser::new()), home.open(CampaignMenu::new(1)));
    assert_shows(battles.keys("end"), "Line 3, column 36 of kinds.ron");
    assert_shows(campaigns.keys("down down down"), "Line 3, column 36 of kinds.ron");
    std::fs::write(home.path("scenarios/tide/kinds.ron"), blocks[1]).unwrap();
    assert_shows(battles.keys("enter"), "tide/pools.ron");
    assert_shows(battles.keys("enter"), "2 Shore crabs");
    assert_shows(campaigns.keys("enter"), "► Low Tide");
    assert_shows(campaigns.keys("enter enter"), "Marsh reads the tide table");

    let mut editor = home.open(Title::new());
    assert!(!editor.click_on("Editor").shows("kinds.ron"));
    assert_shows(editor.click_on("pools.ron"), "Ready to play");
}

#[test]
fn with_no_autosave_the_menu_says_so_and_nothing_is_written() {
    let home = Home::new();
    let mut folders = home.folders();
    folders.no_autosave = true;
    let mut driver = Driver::with_folders(SetupScreen::new("", two_ants(), 7), folders);
    driver.keys("enter enter").wait(std::time::Duration::from_secs(5));
    assert_shows(driver.keys("q"), "Leave without saving");
    driver.click_on("Leave without saving");
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}
