//! The close view at 200x56 on `reference`: a cursor key, a scroll, and the frames of an animation.

use std::time::Duration;

use monster_hunt::content;
use monster_hunt::session::{Command, Seat, Setup};
use monster_hunt::tui::battle::BattleScreen;
use monster_hunt::tui::{Driver, Input};

use super::table::timed;

const FRAME: Duration = Duration::from_millis(33);

/// The work from an input to its bytes, and how many of those there are.
type Cost = (Duration, usize);

/// At the army's orders on a turn.
fn battle(seed: u64, turn: usize) -> Driver {
    let mut seat = Seat::new(Setup::new("", content::load("reference", seed).unwrap(), seed));
    seat.play_on();
    for _ in 1..turn {
        seat.submit(Command::AutoPhase).unwrap();
        seat.play_on();
    }
    let mut driver = Driver::new(BattleScreen::new(seat));
    driver.resize(200, 56).wait(Duration::from_secs(10));
    driver
}

fn cost(driver: &mut Driver, act: impl FnOnce(&mut Driver) -> &mut Driver) -> Cost {
    timed(|| act(driver).output().len())
}

fn print(name: &str, costs: &[Cost]) {
    let (mut times, mut bytes): (Vec<_>, Vec<_>) = costs.iter().copied().unzip();
    times.sort_unstable();
    bytes.sort_unstable();
    let [median, high, most] = [50, 95, 100].map(|percent| (costs.len() - 1) * percent / 100);
    println!(
        "{name}, {} times: median {:.2?} and {} bytes; 95% within {:.2?}; most {} bytes",
        costs.len(),
        times[median],
        bytes[median],
        times[high],
        bytes[most]
    );
}

pub fn report() {
    let (mut keys, mut scrolls, mut frames, mut busiest) = (vec![], vec![], vec![], 0);
    for (seed, turn) in (1..=4).flat_map(|seed| [1, 3, 5].map(|turn| (seed, turn))) {
        let driver = &mut battle(seed, turn);
        keys.extend(
            ["right", "left"].repeat(10).into_iter().map(|key| cost(driver, |it| it.keys(key))),
        );
        let wheel = |by| Input::Wheel { at: (80, 20).into(), by };
        let turns = [1, -1].repeat(10).into_iter().map(|by| cost(driver, |it| it.input(wheel(by))));
        scrolls.extend(turns.filter(|&(_, bytes)| bytes > 0));

        let first = frames.len();
        driver.keys("e y");
        while !driver.is_idle() {
            frames.push(cost(driver, |it| it.input(Input::Tick(FRAME))));
        }
        let seconds = frames[first..].windows(30).map(|it| it.iter().map(|it| it.1).sum());
        busiest = seconds.fold(busiest, usize::max);
    }
    print("the close view, a cursor key", &keys);
    print("the close view, a scroll", &scrolls);
    print("the close view, a frame of the creatures' phase", &frames);
    println!("the close view, the busiest second of animation: {busiest} bytes");
}
