//! Batches, and what they add up to.

use std::num::NonZeroUsize;

use monster_hunt::ai::Level;
use monster_hunt::engine::model::Discard;
use monster_hunt::engine::view::Scene;
use monster_hunt::lab::{Batch, Rate, Tally, Trial, Watch};
use monster_hunt::session::{Player, Seat, Setup};

use crate::{ARMY, MONSTERS, battle_on, sides, skirmish};

fn on_threads(jobs: usize, games: u64) -> Batch {
    Batch { jobs: NonZeroUsize::new(jobs), ..Batch::new(7, games) }
}

#[test]
fn threads_never_change_the_answer() {
    for (level, games) in [(Level::Sergeant, 40), (Level::Colonel, 1)] {
        let trial = Trial::new(skirmish()).with(ARMY, level);
        assert_eq!(trial.run(&on_threads(1, games)), trial.run(&on_threads(5, games)));
    }
}

#[test]
fn a_run_can_be_split_by_range() {
    let trial = Trial::new(skirmish());
    let mut halves = trial.run(&Batch { first: 13, ..Batch::new(7, 17) });
    halves.merge(trial.run(&Batch::new(7, 13)));
    assert_eq!(halves, trial.run(&Batch::new(7, 30)));
}

#[test]
fn a_stopped_batch_is_a_shorter_one() {
    let watch = Watch::default();
    let played = on_threads(3, u64::MAX).run(&watch, vec![0_u64; 1000], |game, played| {
        played.resize(played.len().max(game.number as usize + 1), 0);
        played[game.number as usize] += 1;
        if game.number == 20 {
            watch.stop();
        }
    });
    let (finished, rest) = played.split_at(watch.played() as usize);
    assert!(finished.len() > 20);
    assert!(finished.iter().all(|&times| times == 1) && rest.iter().all(|&times| times == 0));
}

#[test]
fn any_game_of_a_batch_can_be_watched() {
    for levels in [[Level::Sergeant, Level::Instinct], [Level::Random, Level::Sergeant]] {
        let seed = Batch::new(7, 10).game(4).seed;
        let trial = Trial::new(skirmish()).with(ARMY, levels[0]).with(MONSTERS, levels[1]);
        let mut setup = Setup::new("test", (*skirmish()).clone(), seed);
        setup.players = levels.map(Player::Computer).to_vec();
        let mut game = Seat::new(setup);
        game.play_on();
        let battle = trial.play(seed, &mut Discard);
        assert_eq!(Scene::of(game.view()), Scene::of(battle.view(game.viewer())));
    }
}

#[test]
fn a_report_counts_what_happened() {
    // The gun cannot move, and its 4d6 always kill the sleeping ant's one hit point.
    let army = r#"squads: [(name: "Able", units: [(kind: "artillery", at: (0, 0))])]"#;
    let ant = r#"wakes: 200, creatures: [(kind: "giant ant", at: (14, 1), hp: 1, dv: 0)]"#;
    let medals = r#"medals: [(title: "Won"), (title: "Silent", feats: [NoShot])]"#;
    let fields = format!("turns: 200, {medals}, {}", sides(army, ant));
    let scenario = battle_on(&["..............."; 2], &fields);
    let report = Trial::new(scenario).run(&Batch::new(1, 50));
    let turns: u64 = (0..).zip(&report.results.lengths).map(|(turn, games)| turn * games).sum();
    assert_eq!((&report.results.wins[..], report.results.draws), (&[50, 0][..], 0));
    assert_eq!(report.results.orders, turns, "one shot a turn");
    let sums: Vec<_> =
        report.kinds.iter().map(|it| [it.fielded, it.killed, it.damage, it.kills]).collect();
    assert_eq!(sums, [[1, 0, 50, 50], [1, 50, 0, 0]]);
    assert_eq!((report.fallen[15 + 14], report.fallen.iter().sum()), (50, 50));
    assert_eq!(report.medals, [50, 0]);
    let ending = "Every creature is dead or has left the field.".to_owned();
    assert_eq!(report.endings, [(ending, 50)].into());
}

#[test]
fn intervals_are_wilsons() {
    let interval = |count, of| {
        let (low, high) = Rate { count, of }.interval();
        format!("{low:.3} {high:.3}")
    };
    // With no wins, the upper end is z² / (n + z²) = 3.8416 / 13.8416.
    assert_eq!(interval(0, 10), "0.000 0.278");
    assert_eq!(interval(10, 10), "0.722 1.000");
    assert_eq!(interval(0, 0), "0.000 1.000");
}

#[test]
fn a_habit_is_credited_with_its_alliances_win() {
    let ally = |name, other, x| {
        format!(
            r#"(name: "{name}", allies: ["{other}"], objectives: [HoldOut],
                squads: [(name: "{name} Squad", units: [(kind: "infantry", at: ({x}, 0))])])"#
        )
    };
    let (one, other) = (ally("Army", "Navy", 1), ally("Navy", "Army", 3));
    let fields = format!(
        r#"players: 2, turns: 1, sides: [{one}, {other},
            (name: "Ants", creatures: [(kind: "giant ant", at: (50, 0))])]"#
    );
    let trial = Trial::new(battle_on(&crate::open_ground(60, 1), &fields));
    let found = trial.winning_habits(&on_threads(1, 4), &Watch::default());
    // The ant is too far off to matter, so every habit wins every game.
    assert_eq!(
        found.iter().filter(|it| it.side.0 == 1).count(),
        monster_hunt::ai::Habit::ALL.len()
    );
}
