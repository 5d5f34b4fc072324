use monster_hunt::engine::grid::{Cell, Inches, Terrain};
use monster_hunt::engine::model::{Event, Refusal, Response, Test};
use monster_hunt::engine::view::Threat;

use crate::table::{ARMY, Table, setup};

fn burst(table: &Table) -> Option<(i16, i16)> {
    table
        .events()
        .find_map(|event| if let Event::ShellBurst { at } = event { Some(at.into()) } else { None })
}

#[test]
fn it_reaches_from_ten_to_thirty_inches() {
    let table = setup("mortar:m@5,20", "giant ant:x@58,38").army_to_play();
    assert!(table.allows("shell m 15,20") && table.allows("shell m 35,20"));
    assert_eq!(
        table.refused("shell m 14,20"),
        Refusal::TooClose { range: Inches(9), least: Inches(10) }
    );
    assert_eq!(
        table.refused("shell m 36,20"),
        Refusal::OutOfRange { range: Inches(31), longest: Inches(30) }
    );
    assert_eq!(table.refused("shell m 5,40"), Refusal::OffTheMap(Cell::new(5, 40)));
}

#[test]
fn any_friend_can_spot_for_it() {
    let walled = |army| {
        setup(army, "giant ant:x@58,38").ground(Terrain::Rock, (8, 0), (8, 39)).army_to_play()
    };
    assert_eq!(walled("mortar:m@5,20").refused("shell m 25,20"), Refusal::Unobserved);
    assert!(walled("mortar:m@5,20; infantry:a@10,20").allows("shell m 25,20"));
}

#[test]
fn it_hits_on_five_and_throws_damage_for_each_creature_in_the_block() {
    let mut table = setup(
        "mortar:m@5,20",
        "giant ant:x@24,19 hp:20; triceratops:y@26,21 hp:50; giant ant:z@27,19 hp:20",
    )
    .army_to_play();
    table.play("shell m 25,20", &[5, 1, 2, 3, 6, 6, 5]);
    assert_eq!([table.hp("x"), table.hp("y"), table.hp("z")], [14, 33, 20]);
}

#[test]
fn a_miss_goes_one_die_and_two_in_one_of_six_directions() {
    let table = setup("mortar:m@5,20", "giant ant:x@58,38").army_to_play();
    // 8" at 60° is 4 along and 6.93 across.
    let landings = [1, 2, 3, 4, 5, 6]
        .map(|way| burst(table.clone().play("shell m 25,20", &[4, way, 6])).unwrap());
    assert_eq!(landings, [(33, 20), (29, 27), (21, 27), (17, 20), (21, 13), (29, 13)]);
    assert_eq!(burst(table.clone().play("shell m 25,20", &[1, 1, 1])), Some((28, 20)));
    // Straight on, along a 3-4-5 triangle.
    assert_eq!(burst(table.clone().play("shell m 17,29", &[1, 1, 3])), Some((21, 32)));
}

#[test]
fn a_shell_that_leaves_the_table_is_lost() {
    let mut table = setup("mortar:m@40,20", "giant ant:x@59,20 hp:20").army_to_play();
    assert_eq!((burst(table.play("shell m 57,20", &[1, 1, 1])), table.hp("x")), (None, 20));
}

#[test]
fn a_friend_under_the_blast_suffers_a_hit() {
    let mut table = setup(
        "mortar:m@5,20; infantry:c@5,22 | infantry:a@28,20; apc:v@29,21",
        "giant ant:x@58,38",
    )
    .army_to_play();
    table.play("shell m 25,20", &[1, 1, 1, 6, 6]);
    assert!(table.is_dead("a") && table.is_dead("v"));
}

#[test]
fn a_creature_under_the_aimed_blast_has_received_fire() {
    let mut table = setup("mortar:m@5,20", "giant ant:x@25,20").army_to_play();
    table.play("attack m x", &[1, 1, 6]).pass().play("instinct", &[1, 1]);
    assert_eq!(table.reactions(), [(Test::ReceivedFire, Response::Charge)]);
}

#[test]
fn a_shell_that_does_not_pierce_spares_a_tank() {
    let light = r#"unit_kinds: [(name: "mortar", attacks: [(name: "mortar", pierces: false)])]"#;
    let army = "mortar:m@5,20 | tank:t@25,20 | infantry:a@24,20; infantry:r@2,37 count:6";
    let mut table = setup(army, "giant ant:x@58,38").with(light).army_to_play();
    table.play("shell m 25,20", &[5]);
    assert_eq!([table.is_dead("t"), table.is_dead("a")], [false, true]);
}

#[test]
fn a_team_threatens_only_what_it_can_fire_on_without_moving() {
    let targets = "infantry:close@14,20; infantry:edge@35,20; infantry:beyond@36,20";
    let table = setup(targets, "")
        .army("Rebels", "mortar:m@5,20; machine gun:g@5,21", &["Dog"])
        .army_to_play();
    let threatened = |by| Threat::new(table.battle.view(ARMY), table.id(by), false).victims();
    assert_eq!(threatened("m"), [table.id("edge")]);
    assert_eq!(threatened("g"), [table.id("close"), table.id("edge")]);
}
