//! The odds of a preview are how often the command then does it.

use monster_hunt::engine::dice::{Dice, Seeded};
use monster_hunt::engine::model::{Event, Order};
use monster_hunt::session::{Seat, Setup, Waiting};

use crate::support::*;

const TRIALS: u32 = 150;
const SQUAD: &str = r#"(name: "Able", at: (8, 10), units: [(kind: "infantry", count: 3),
    (kind: "law"), (kind: "armed jeep", at: (9, 6)), (kind: "tank", at: (8, 13))])"#;
const BEASTS: &str = r#"creatures: [(kind: "tyrannosaurus rex", at: (15, 9), hp: 14),
    (kind: "giant scorpion", at: (12, 6), hp: 9), (kind: "dire wolf", count: 2, at: (14, 14)),
    (kind: "blob", at: (11, 9), hp: 21)]"#;

fn throw_until_done(game: &mut Seat, dice: &mut Seeded) {
    while let Waiting::Throw(throw) = game.waiting() {
        game.throw(dice.throw(throw).faces()).unwrap();
    }
}

#[test]
fn attacks_kill_as_often_as_their_previews_say() {
    let setup = setup_with(&[], &format!("squads: [{SQUAD}]"), BEASTS).seating(&[ARMY, MONSTERS]);
    let monsters = begin(Setup { real_dice: true, ..setup });
    let mut army = monsters.clone();
    army.submit(Order::End).unwrap();
    while let Waiting::Throw(_) = army.waiting() {
        army.throw(&[monster_hunt::engine::dice::Face(6)]).unwrap();
    }
    army.lift_curtain();
    army.news();
    let (mut rng, mut checked) = (Seeded::new(1), 0);
    for game in [&monsters, &army].repeat(60) {
        let command = random_command(game, &mut rng);
        let Ok(preview) = game.planner().preview(command) else { continue };
        let Some(attack) = preview.attack.filter(|_| preview.shells.is_none()) else { continue };
        let target = attack.volley.target;
        let kills = |_: &u32| {
            let mut trial = game.clone();
            _ = trial.submit(command);
            throw_until_done(&mut trial, &mut rng);
            trial.news().iter().any(|it| matches!(*it, Event::Killed { who, .. } if who == target))
        };
        let (shown, trials) = (attack.odds.kill, f64::from(TRIALS));
        let thrown = (0..TRIALS).filter(kills).count() as f64 / trials;
        let margin = 4.0 * (shown * (1.0 - shown) / trials).max(0.0).sqrt() + 1.0 / trials;
        assert!((shown - thrown).abs() <= margin, "{command:?}: shown {shown}, thrown {thrown}");
        checked += 1;
    }
    assert!(checked >= 15, "only {checked} attacks were tried");
}
