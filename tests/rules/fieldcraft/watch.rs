use monster_hunt::engine::grid::Terrain;
use monster_hunt::engine::model::{Refusal, Response, Task, Test};

use crate::table::{Table, setup};

/// Two riflemen, and a wolf (DV 1, fast move 16) 14" to the east of the first.
fn wolf_coming() -> Table {
    setup("infantry:a@10,10; infantry:b@9,10", "dire wolf:wolf@24,10 hp:6")
        .fieldcraft()
        .army_to_play()
}

#[test]
fn each_watcher_fires_once_as_the_enemy_enters_his_short_range() {
    let mut table = wolf_coming();
    table.play("watch a East", &[]).play("watch b East", &[]).pass();
    // In Sight, two shots that need 6 + DV 1, and a bite that needs 6.
    table.play("instinct", &[1, 1, 3, 3, 3, 3, 1, 1]);
    assert_eq!((table.numbers_needed(), table.at("wolf")), (vec![7, 7, 6], (11, 10)));
    table.pass().play("attack a wolf", &[1, 1]);
}

#[test]
fn a_kill_ends_the_move() {
    let mut table = wolf_coming();
    table.play("watch a East", &[]).play("watch b East", &[]).pass();
    table.play("instinct", &[1, 1, 3, 4, 6]);
    assert_eq!((table.is_dead("wolf"), table.at("wolf")), (true, (16, 10)));
}

#[test]
fn a_shot_on_watch_is_received_fire_at_the_next_activation() {
    let mut table = wolf_coming();
    table.play("watch a East", &[]).pass().play("instinct", &[1, 1, 1, 1, 1, 1]);
    table.next_turn().play("instinct", &[6, 6, 1, 1]);
    assert_eq!(table.reactions(), [(Test::ReceivedFire, Response::CarryOn)]);
}

#[test]
fn nobody_fires_outside_his_arc_or_at_a_calm_grazer() {
    let mut table = wolf_coming();
    table.play("watch a North", &[]).pass().play("instinct", &[1, 1, 1, 1]);
    assert_eq!(table.numbers_needed(), [6]);

    let mut table = setup("infantry:a@10,10", "horse:horse@14,10").fieldcraft().army_to_play();
    for _ in 0..3 {
        table.play("watch a East", &[]).pass().play_then("instinct", &[], 1);
        assert!(table.numbers_needed().is_empty());
        table.pass();
    }
}

#[test]
fn a_squad_fires_or_watches_or_uses_one_piece_of_gear() {
    let mut table = wolf_coming();
    let start = table.clone();
    table.play("watch a East", &[]);
    assert_eq!(table.refused("attack b wolf"), Refusal::SquadBusy(Task::Watching));
    assert_eq!(table.refused("move a 11,11"), Refusal::Watching);
    table.play("move b 8,10", &[]);
    assert_eq!(table.refused("watch b East"), Refusal::WatchAfterMove);

    table = start.clone();
    table.play("use a bait 14,10", &[]);
    assert_eq!(table.refused("use b flare 14,10"), Refusal::SquadBusy(Task::UsingGear));
    assert_eq!(table.refused("attack a wolf"), Refusal::SquadBusy(Task::UsingGear));
    assert!(table.allows("move a 5,10") && table.allows("shout b"));

    table = start;
    table.play("attack a wolf", &[1, 1]);
    assert_eq!(table.refused("use b bait 14,10"), Refusal::SquadBusy(Task::Firing));
    assert!(table.next_turn().allows("use b bait 14,10"));
}

#[test]
fn the_printed_rules_have_none_of_these_orders() {
    let table = setup("infantry:a@10,10", "dire wolf:wolf@24,10").army_to_play();
    assert_eq!(table.refused("watch a East"), Refusal::NotInThisBattle);
    assert_eq!(table.refused("shout a"), Refusal::NotInThisBattle);
}

#[test]
fn a_hidden_squad_is_not_found_until_it_is_smelt_and_its_first_shot_is_easier() {
    let hiding = |wind| {
        let setup = setup("infantry:a@10,10", "dire wolf:wolf@24,10").fieldcraft().with(wind);
        setup.ground(Terrain::Grass, (10, 10), (10, 10)).army_to_play()
    };
    // Medium 8 and DV 1, less 2 unless the wolf is downwind.
    assert_eq!(hiding("wind: East").needs("a", "wolf"), 9);
    let mut table = hiding("wind: West");
    assert_eq!(table.needs("a", "wolf"), 7);
    table.pass().play("instinct", &[]);
    assert!(table.distance("a", "wolf") >= 11);

    let mut table = hiding("wind: West");
    table.play("attack a wolf", &[1, 1]).next_turn();
    assert_eq!(table.needs("a", "wolf"), 9);
    assert_eq!(table.next_turn().needs("a", "wolf"), 7);
}

#[test]
fn a_shot_on_watch_gives_a_hidden_man_away_for_the_next_turn() {
    let setup = setup("infantry:a@10,10 | infantry:b@8,10", "dire wolf:wolf@24,10").fieldcraft();
    let mut table = setup.ground(Terrain::Grass, (10, 10), (10, 10)).army_to_play();
    table.play("watch a East", &[]).pass().play("move wolf 15,10", &[1, 1]).pass().pass();
    assert!(table.figure("a").exposed);
    assert!(!table.next_turn().figure("a").exposed);
}

#[test]
fn cover_is_no_help_against_a_watcher() {
    let setup = setup("infantry:a@10,10", "dire wolf:wolf@24,10").fieldcraft();
    let mut table = setup.ground(Terrain::Grass, (16, 10), (16, 10)).army_to_play();
    table.play("watch a East", &[]).pass().play("move wolf 16,10", &[1, 1]);
    assert_eq!((table.numbers_needed(), table.pass().needs("a", "wolf")), (vec![7], 9));
}
