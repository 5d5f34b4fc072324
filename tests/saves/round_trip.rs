use monster_hunt::ai::Level;
use monster_hunt::content;
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::view::Scene;
use monster_hunt::session::{Player, Seat, Setup, Waiting};

use crate::support::*;

/// Every built-in battle in turn, with any seats and either kind of dice. From seed 1000, the park.
pub fn any_game(seed: u64) -> Seat {
    let (ids, dice) = (content::built_in_ids().collect::<Vec<_>>(), &mut Seeded::new(seed));
    let mut setup = built_in(&ids[seed as usize % ids.len()], dice.word());
    if seed >= 1000 {
        let park = content::parse("park.ron", include_str!("../support/park.ron"), 1).unwrap();
        setup = Setup::new("park", park, seed);
    }
    for seat in &mut setup.players {
        *seat = [*seat, *seat, Player::Person, Player::Computer(Level::Random)][dice.below(4)];
    }
    Seat::new(Setup { real_dice: dice.below(5) == 0, ..setup })
}

#[test]
fn saving_and_loading_at_any_point_gives_the_same_events_as_never_stopping() {
    for seed in (0..24).chain(1000..1006) {
        let (mut unbroken, dice) = (any_game(seed), &mut Seeded::new(seed));
        let mut broken = unbroken.clone();
        for _ in 0..160 {
            if dice.below(10) == 0 {
                broken = reloaded(&broken);
                let passes_to_an_ally = unbroken.next_ally().is_some();
                broken.lift_curtain();
                unbroken.lift_curtain();
                // One who is sent the file is told again what an ally at the keyboard has seen.
                if passes_to_an_ally {
                    _ = (broken.news(), unbroken.news());
                }
            }
            assert_eq!(broken.waiting(), unbroken.waiting(), "seed {seed}");
            let command = random_command(&unbroken, dice);
            advance(&mut broken, |_| command);
            advance(&mut unbroken, |_| command);
            if let Waiting::Throw(_) = unbroken.waiting() {
                continue;
            }
            assert_eq!(broken.news(), unbroken.news(), "seed {seed}");
            assert_eq!(broken.scene(), &Scene::of(unbroken.view()), "seed {seed}");
        }
        assert!(truth(&broken).0 == truth(&unbroken).0, "seed {seed}");
        assert_eq!(records(&broken), records(&unbroken), "seed {seed}");
    }
}

#[test]
fn undoing_whatever_can_be_undone_leaves_no_trace() {
    let mut undone = 0;
    for seed in (0..24).chain(1000..1006) {
        let (mut game, dice) = (any_game(seed), &mut Seeded::new(seed));
        for _ in 0..120 {
            let before = game.clone();
            advance(&mut game, |game| random_command(game, dice));
            if truth(&game).0 != truth(&before).0 && game.can_undo().is_ok() {
                let after = game.clone();
                game.undo().unwrap();
                assert!(truth(&game) == truth(&before));
                game.redo().unwrap();
                assert!(truth(&game) == truth(&after));
                undone += 1;
            }
        }
    }
    assert!(undone > 50, "only {undone} were tried");
}

#[test]
fn the_longest_seed_and_unthrown_faces_are_kept() {
    let mut game = reloaded(&Seat::new(built_in("first-contact", u64::MAX).dice([6, 1, 6, 1])));
    let mut fresh = Seat::new(built_in("first-contact", u64::MAX).dice([6, 1, 6, 1]));
    assert_eq!(game.seed(), Some(u64::MAX));
    game.play_on();
    fresh.play_on();
    assert_eq!(records(&game), records(&fresh));
}
