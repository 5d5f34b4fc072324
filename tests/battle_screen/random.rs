//! Whatever is pressed, clicked or resized, nothing panics and nothing stale stays on the screen.

use monster_hunt::session::Command;
use monster_hunt::store::settings::ThemeName;
use monster_hunt::tui::Input;
use monster_hunt::tui::battle::ReplayScreen;
use proptest::prelude::*;
use proptest::sample::select;

use crate::*;

#[derive(Clone, Debug)]
pub enum Deed {
    Keys(&'static str),
    Mouse(u8, u16, u16),
    Resize(u16, u16),
    Wait(u64),
    Theme(ThemeName),
}

const KEYS: &[&str] = &[
    "up",
    "down",
    "left",
    "right",
    "shift-up",
    "shift-down",
    "shift-left",
    "shift-right",
    "enter",
    "enter",
    "esc",
    "tab",
    "backtab",
    "space",
    "1",
    "2",
    "3",
    "9",
    "f",
    "m",
    "s",
    "w",
    "b",
    "d",
    "r",
    "x",
    "shift-f",
    "shift-w",
    "o",
    "e",
    "y",
    "u",
    "shift-u",
    "g",
    "a",
    "shift-a",
    "i",
    "t",
    "v",
    "c",
    "shift-r",
    "shift-i",
    "z",
    "+",
    "+",
    "-",
    "shift-o",
    "shift-b",
    "q",
    "?",
    "home",
    "end",
    "pagedown",
    "e y",
    "space shift-right enter",
    "f f",
    "tab m enter enter",
    "x enter y",
    "r enter y",
    "w enter y",
    "p",
    "shift-m",
    "*",
    "shift-m enter",
    "* tab enter y",
    "shift-t enter",
    "shift-d enter y",
    "y enter",
    "! enter",
];

pub fn deeds(most: usize) -> impl Strategy<Value = Vec<Deed>> {
    let deed = prop_oneof![
        14 => select(KEYS).prop_map(Deed::Keys),
        5 => (0..7_u8, 0..125_u16, 0..42_u16).prop_map(|(how, x, y)| Deed::Mouse(how, x, y)),
        1 => select(&[(80, 24), (120, 40), (81, 33), (111, 25), (150, 50), (200, 56), (20, 5)][..])
            .prop_map(|(width, height)| Deed::Resize(width, height)),
        2 => (0..700_u64).prop_map(Deed::Wait),
        1 => select(&[ThemeName::Dark, ThemeName::Mono][..]).prop_map(Deed::Theme),
    ];
    prop::collection::vec(deed, most / 2..most)
}

pub fn perform(driver: &mut Driver, deed: &Deed) {
    match *deed {
        Deed::Keys(keys) => driver.keys(keys),
        Deed::Mouse(0 | 1, x, y) => driver.click(x, y),
        Deed::Mouse(2, x, y) => driver.input(Input::RightClick((x, y).into())),
        Deed::Mouse(3, x, y) => {
            driver.input(Input::Click((30, 9).into())).input(Input::Drag((x, y).into()))
        }
        Deed::Mouse(4, x, y) => {
            driver.input(Input::Wheel { at: (x, y).into(), by: 1 - 2 * (x as isize % 2) })
        }
        Deed::Mouse(_, x, y) => driver.hover(x, y),
        Deed::Resize(width, height) => driver.resize(width, height),
        Deed::Wait(time) => driver.wait(Duration::from_millis(time)),
        Deed::Theme(theme) => driver.configure(|settings| settings.theme = theme),
    };
}

fn opening(which: usize, seed: u64) -> Driver {
    let battle = |setup| Driver::new(BattleScreen::new(Seat::new(setup)));
    match which {
        0 => battle(built_in("reference", seed)),
        1 => battle(built_in("reference", seed).seating(&[SideId(1)])),
        2 => battle(everyone(built_in("the-bridge", seed))),
        3 => battle(built_in("first-contact", seed).seating(&[])),
        4 => battle(Setup { real_dice: true, ..built_in("the-blob", seed) }),
        5 => Driver::new(BattleScreen::tutorial()),
        8 => battle(built_in("night-shift", seed)),
        9 => battle(everyone(built_in("tall-grass", seed))),
        _ => {
            let mut game = Seat::new(built_in("tutorial", seed));
            game.play_on();
            game.submit(Command::AutoBattle).unwrap();
            game.play_on();
            if which == 6 { Driver::new(ReplayScreen::new(game)) } else { resume(game) }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn what_is_repainted_in_part_is_as_if_painted_afresh(
        seed in 0..1_000_u64,
        deeds in deeds(120),
    ) {
        for which in 0..10 {
            let mut driver = opening(which, seed);
            for (count, deed) in deeds.iter().enumerate() {
                perform(&mut driver, deed);
                if count % 3 == 0 && !driver.is_over() {
                    // The threat overlay takes a few frames to finish.
                    for _ in 0..12 {
                        driver.catch_up();
                    }
                    let (painted, text) = (driver.buffer().clone(), driver.text());
                    driver.resize(painted.area.width, painted.area.height);
                    let (is_same, afresh) = (*driver.buffer() == painted, driver.text());
                    prop_assert!(is_same, "opening {which}:\n{text}\nafresh:\n{afresh}");
                }
            }
        }
    }
}
