//! No key, click, paste or size breaks a screen.

use std::time::Duration;

use monster_hunt::store::{self, Overwrite};
use monster_hunt::tui::{
    Browser, Driver, HuntsScreen, Input, LoadScreen, Rulebook, SaveScreen, SettingsScreen,
    SetupScreen, SkirmishScreen, Title,
};
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::layout::Position;

use crate::{Home, TWO_ANTS, new_game, seeded, two_ants};

const AWKWARD: &str =
    "世界 Zoë\u{301} \u{202e}\x1b[2J\r\n\t🦖 a-very-long-word-that-goes-on-and-on-past-any-column";
const SCREENS: [fn(&Home) -> Driver; 13] = [
    |home| crate::editor::editing(home, TWO_ANTS),
    |home| after(crate::editor::editing(home, TWO_ANTS), "tab space i"),
    |home| home.open(Title::new()),
    |home| home.open(HuntsScreen::new()),
    |home| home.open(Browser::new()),
    |home| home.open(SetupScreen::new("", two_ants(), 1)),
    |home| home.open(SkirmishScreen::new(1)),
    |home| home.open(LoadScreen::new()),
    |home| home.open(SaveScreen::new(new_game())),
    |home| home.open(Rulebook::new()),
    |home| home.open(SettingsScreen::new()),
    |home| after(home.open(SettingsScreen::new()), "end enter"),
    |home| after(home.open(SkirmishScreen::new(1)), "end up up enter"),
];

fn after(mut driver: Driver, keys: &str) -> Driver {
    driver.keys(keys);
    driver
}

#[derive(Debug, Clone)]
enum Step {
    Key(&'static str),
    Type(char),
    Paste,
    Mouse(u8, u16, u16),
    Resize(u16, u16),
}

fn step() -> impl Strategy<Value = Step> {
    let keys = "up down down left right enter enter esc pageup pagedown home end space tab \
                backspace delete f1 / a d r y b f i m o u x ]";
    prop_oneof![
        12 => select(keys.split(' ').collect::<Vec<_>>()).prop_map(Step::Key),
        2 => any::<char>().prop_map(Step::Type),
        1 => Just(Step::Paste),
        3 => (0..7u8, 0..130u16, 0..45u16).prop_map(|(kind, x, y)| Step::Mouse(kind, x, y)),
        3 => (0..7u8, 0..35u16, 0..14u16).prop_map(|(kind, x, y)| Step::Mouse(kind, x, y)),
        2 => (80..140u16, 24..50u16).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => select(vec![(0, 0), (1, 1), (79, 23), (80, 24), (80, 150), (300, 24)])
            .prop_map(|(width, height)| Step::Resize(width, height)),
    ]
}

fn take(step: &Step, driver: &mut Driver) {
    match *step {
        Step::Key(key) => driver.keys(key),
        Step::Type(character) => driver.type_text(&character.to_string()),
        Step::Paste => driver.input(Input::Paste(AWKWARD.into())),
        Step::Resize(width, height) => driver.resize(width, height),
        Step::Mouse(kind, x, y) => {
            let at = Position::new(x, y);
            driver.input(match kind {
                0 => Input::RightClick(at),
                1 => Input::Drag(at),
                2 => Input::Hover(at),
                3 => Input::Wheel { at, by: 1 },
                4 => Input::Wheel { at, by: -1 },
                _ => Input::Click(at),
            })
        }
    }
    .wait(Duration::from_millis(20));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_input_leaves_a_whole_screen(
        screen in 0..SCREENS.len(),
        steps in prop::collection::vec(step(), 20..70),
    ) {
        let home = Home::new()
            .with("scenarios/odd.ron", TWO_ANTS.replace("\"Two ants\"", &format!("{AWKWARD:?}")))
            .with("scenarios/broken.ron", AWKWARD)
            .with("saves/broken.ron", AWKWARD);
        store::save_named(&home.folders(), AWKWARD, new_game(), Overwrite::Ask).unwrap();
        let mut driver = SCREENS[screen](&home);
        for step in &steps {
            take(step, &mut driver);
            let mut cells = driver.buffer().content.iter();
            prop_assert!(cells.all(|cell| !cell.symbol().contains(char::is_control)));
        }
        if !driver.is_over() {
            let text = driver.resize(80, 24).text();
            let key_line = text.lines().last().unwrap();
            prop_assert!(!key_line.is_empty(), "no keys are offered:\n{}", text);
        }
    }
}
