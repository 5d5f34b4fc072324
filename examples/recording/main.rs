//! Plays a turn on the real screen, and prints it as the README's animated GIF.

mod camera;

use std::time::Duration;

use monster_hunt::content;
use monster_hunt::session::{Seat, Setup};
use monster_hunt::tui::Driver;
use monster_hunt::tui::battle::BattleScreen;
use ratatui::layout::Size;

use self::camera::Camera;

const SEED: u64 = 1;
const WINDOW: Size = Size::new(160, 48);
/// Keys to press, and the milliseconds to watch for after them.
const SCRIPT: [(&str, u64); 8] = [
    ("1 tab w", 2_000),
    ("enter y", 2_400),
    ("3 tab", 900),
    ("enter", 1_400),
    ("2 y", 1_300),
    ("enter", 500),
    ("e", 3_200),
    ("", 2_000),
];
const FRAME: Duration = Duration::from_millis(40);

fn main() -> anyhow::Result<()> {
    let scenario = content::parse("battle.ron", include_str!("battle.ron"), SEED)?;
    let mut driver = Driver::new(BattleScreen::new(Seat::new(Setup::new("", scenario, SEED))));
    driver.resize(WINDOW.width, WINDOW.height).wait(Duration::from_secs(10));
    let mut camera = Camera::new(WINDOW, std::io::stdout().lock())?;
    for (keys, millis) in SCRIPT {
        driver.keys(keys);
        for _ in 0..u128::from(millis) / FRAME.as_millis() {
            camera.film(driver.buffer(), FRAME)?;
            driver.wait(FRAME);
        }
    }
    camera.finish()
}
