use std::sync::Arc;

use monster_hunt::engine::grid::Inches;
use monster_hunt::engine::model::{Event, Refusal};
use monster_hunt::session::{Hold, Refused, Seat, Volley, Weapons};

use crate::support::*;

/// All 12" or more from a creature at 20,10, so nobody checks morale.
const MIXED: &str = r#"(name: "Able", at: (5, 10), units: [
    (kind: "law", name: "law", at: (8, 10)),
    (kind: "mortar", name: "mortar", at: (2, 10)),
    (kind: "infantry", name: "far", at: (1, 10)),
    (kind: "infantry", name: "near", at: (7, 10)),
])"#;
const REX: &str = r#"(kind: "tyrannosaurus rex", hp: 100, dv: 0, at: (20, 9))"#;

fn fired(game: &mut Seat, weapons: Weapons, target: &str) -> Vec<String> {
    game.submit(volley(game, "Able", target, weapons)).unwrap();
    let news = game.news();
    attackers(game, &news)
}

#[test]
fn laws_and_mortars_are_held_back_unless_asked_for() {
    let mut game = begin(setup(&[], MIXED, REX).dice([1; 12]));
    let (law, mortar) = (id(&game, "law"), id(&game, "mortar"));
    let plan = Volley::plan(game.view(), group(&game, "Able"), id(&game, "rex"), Weapons::Usual);
    assert_eq!(plan.held, [(law, Hold::OneShot), (mortar, Hold::Shell)]);
    assert_eq!(fired(&mut game, Weapons::Usual, "rex"), ["near", "far"], "the easier shot first");
    assert_eq!(
        game.submit(volley(&game, "Able", "rex", Weapons::Usual)),
        Err(Refused::HeldBack(law))
    );
    assert_eq!(fired(&mut game, Weapons::All, "rex"), ["law", "mortar"]);
}

#[test]
fn a_weapon_can_be_asked_for_by_name_or_by_its_bearer() {
    let mut game = begin(setup(&[], MIXED, REX).dice([1; 12]));
    let name = &game.view().kind(id(&game, "law")).attacks[0].name;
    let law = Weapons::named(game.view(), group(&game, "Able"), name).unwrap();
    assert_eq!(fired(&mut game, law, "rex"), ["law"]);
    game.submit(volley(&game, "mortar", "rex", Weapons::Usual)).unwrap();
    assert!(matches!(game.news()[0], Event::ShellFired { .. }));
}

#[test]
fn a_volley_stops_at_the_kill_and_the_rest_keep_their_shots() {
    let weak = r#"(kind: "tyrannosaurus rex", hp: 3, dv: 0, at: (20, 9)),
        (kind: "giant ant", at: (39, 0))"#;
    let mut game = begin(setup(&[], MIXED, weak).dice([6, 6, 3]));
    assert_eq!(fired(&mut game, Weapons::All, "rex"), ["near"]);
    for name in ["far", "law", "mortar"] {
        assert_eq!(game.view().may_attack(id(&game, name)), Ok(()));
    }
}

#[test]
fn a_volley_stops_when_the_blob_splits() {
    let mut game =
        begin(setup(&[], MIXED, r#"(kind: "blob", dv: 0, at: (20, 9))"#).dice([6, 6, 6]));
    assert_eq!(fired(&mut game, Weapons::Usual, "blob"), ["near"]);
}

#[test]
fn a_jeep_makes_one_attack_with_its_best_weapon() {
    let squad = r#"(name: "Able", at: (5, 10), mounted: true, units: [
        (kind: "infantry", name: "rider"), (kind: "armed jeep", name: "jeep")])"#;
    let mut game = begin(setup(&[], squad, REX).dice([1, 1]));
    let plan = Volley::plan(game.view(), group(&game, "Able"), id(&game, "rex"), Weapons::Usual);
    assert_eq!(plan.held, [(id(&game, "rider"), Hold::Jeep(id(&game, "jeep")))]);
    assert_eq!(fired(&mut game, Weapons::Usual, "rex"), ["jeep"]);
}

#[test]
fn a_volley_that_nobody_can_fire_names_the_man_who_came_nearest() {
    let squad = r#"(name: "Able", at: (1, 10), units: [(kind: "jeep", at: (9, 12)),
        (kind: "infantry", name: "far", at: (1, 10)),
            (kind: "infantry", name: "near", at: (4, 10))])"#;
    let mut game = begin(setup(&[], squad, r#"(kind: "giant ant", at: (30, 10))"#));
    let refused = game.submit(volley(&game, "Able", "ant", Weapons::Usual));
    let Err(Refused::Order(order, refusal)) = refused else { panic!("{refused:?}") };
    assert_eq!(order.who(), Some(id(&game, "near")));
    assert_eq!(refusal, Refusal::OutOfRange { range: Inches(26), longest: Inches(24) });
}

#[test]
fn a_volley_after_a_move_is_aimed_from_the_ghost_and_leaves_out_a_team_that_moved() {
    let squad = r#"(name: "Able", at: (1, 10), units: [
        (kind: "machine gun", at: (1, 11)), (kind: "infantry", name: "man", at: (1, 10))])"#;
    let game = begin(setup(&[], squad, REX));
    let moved = game.planner().preview(move_to(&game, "Able", 4, 10)).unwrap();
    let fired = moved.after(game.planner()).preview(volley(&game, "Able", "rex", Weapons::Usual));
    let plan = fired.unwrap().attack.unwrap().volley;
    assert_eq!(plan.held, [(id(&game, "mg"), Hold::Refused(Refusal::MovesOrFires))]);
    assert!(moved.moves.contains(&(id(&game, "man"), plan.shots[0].from.base.from)));
}

#[test]
fn a_shell_that_is_asked_for_is_fired_though_its_bearer_has_a_rifle_too() {
    let mut setup = setup(&[], MIXED, REX).dice([1; 12]);
    let kinds = &mut Arc::make_mut(&mut setup.scenario).kinds;
    let rifle = kinds.iter().find(|kind| kind.name == "infantry").unwrap().attacks[0].clone();
    kinds.iter_mut().find(|kind| kind.name == "mortar").unwrap().attacks.push(rifle);
    let mut game = begin(setup);
    let mortar = Weapons::named(game.view(), group(&game, "Able"), "mortar").unwrap();
    game.submit(volley(&game, "Able", "rex", mortar)).unwrap();
    assert!(matches!(game.news()[0], Event::ShellFired { .. }));
}
