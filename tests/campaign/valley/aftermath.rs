//! What a battle does to the roster.

use monster_hunt::campaign::Stage;
use monster_hunt::campaign::valley::{Ability, Account, Cause, Condition, Search, Weapon};
use monster_hunt::engine::model::{Hp, Rep, Turn};

use super::*;

pub fn cause(valley: &Valley, who: usize) -> Option<Cause> {
    if let Condition::Dead(death) = &valley.soldiers[who].condition {
        Some(death.cause)
    } else {
        None
    }
}

pub fn paid(events: &[Event], account: &Account) -> i32 {
    let change = |event: &Event| match event {
        Event::Supply { change, why } if why == account => *change,
        _ => 0,
    };
    events.iter().map(change).sum()
}

#[test]
fn a_downed_soldier_is_fit_on_two_passes_wounded_on_one_and_dead_on_none() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    for who in [GUNNER, REGULAR, RECRUIT] {
        field.fell(&name(&valley, who), "rex");
    }
    field.ends(&mut valley, VICTORY, [4, 4, 4, 5, 4, 4]);
    assert_eq!(valley.soldiers[GUNNER].condition, Condition::Fit);
    assert_eq!(valley.soldiers[REGULAR].condition, Condition::Wounded);
    assert_eq!(valley.soldiers[REGULAR].wounds, 1);
    assert_eq!(cause(&valley, RECRUIT), Some(Cause::Wounds));
}

#[test]
fn the_poisoned_and_the_eaten_have_no_throw_and_only_a_body_gives_up_its_weapon() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    field.fell(&name(&valley, GUNNER), "rex").poisoned = true;
    field.fell(&name(&valley, LAW), "rex").meat = 0;
    field.ends(&mut valley, VICTORY, []);
    assert_eq!(
        [GUNNER, LAW].map(|who| cause(&valley, who)),
        [Cause::Poison, Cause::Eaten].map(Some)
    );
    assert_eq!(valley.armoury, [Weapon::MachineGun]);
}

#[test]
fn a_lost_field_costs_the_downed_and_a_third_of_the_supply_but_the_march_goes_on() {
    let mut valley = at_the_ford();
    valley.supply = 32;
    let mut field = Field::of(&mut valley);
    field.fell(&name(&valley, VETERAN_LEADER), "rex");
    let withdrew = field.id(&name(&valley, REGULAR));
    field.state[withdrew].status = Status::Gone;
    field.ends(&mut valley, ROUT, []);
    play(&mut valley, Order::Search(Search::Never), []);
    assert_eq!(cause(&valley, VETERAN_LEADER), Some(Cause::LeftBehind));
    assert_eq!(valley.soldiers[REGULAR].condition, Condition::Fit);
    assert_eq!(valley.supply, 32 - 2 - 10 + 12, "fuel, a third of the rest, and the parcel");
    play(&mut valley, Order::Continue, []);
    assert_eq!(valley.phase, Phase::Camp);
}

#[test]
fn a_medic_left_standing_adds_one_to_the_throw() {
    let mut valley = at_the_ford();
    valley.soldiers[REGULAR].abilities.push(Ability::Medic);
    let mut field = Field::of(&mut valley);
    field.fell(&name(&valley, RECRUIT), "rex");
    field.ends(&mut valley, VICTORY, [4, 4]);
    assert_eq!(valley.soldiers[RECRUIT].condition, Condition::Fit);
}

#[test]
fn the_most_seasoned_survivor_takes_over_from_a_dead_leader() {
    let mut valley = at_the_ford();
    valley.soldiers[REGULAR].experience = 5;
    let mut field = Field::of(&mut valley);
    field.fell(&name(&valley, VETERAN_LEADER), "rex");
    field.ends(&mut valley, VICTORY, [6, 6]);
    let leaders: Vec<_> = valley.squad(0).filter(|(_, it)| it.leads).map(|(who, _)| who).collect();
    assert_eq!(leaders, [REGULAR]);
}

#[test]
fn a_wreck_and_a_fired_law_stay_gone() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    field.fell(&format!("{}1", valley.vehicles[0].name), "rex");
    let fired = field.id(&name(&valley, LAW));
    field.state[fired].kind = field.battle.kind(fired).leaves.unwrap();
    field.ends(&mut valley, VICTORY, []);
    assert_eq!(valley.running().count(), 0);
    assert_eq!([LAW, 3].map(|who| valley.soldiers[who].weapon), [Weapon::Rifle, Weapon::Law]);
}

#[test]
fn a_kill_earns_trophies_and_experience_and_those_who_stay_forage_and_mend() {
    let mut valley = at_the_ford();
    valley.soldiers[RECRUIT].experience = 1;
    for who in [LAW, REGULAR] {
        play(&mut valley, Order::Send { who, goes: false }, []);
    }
    valley.soldiers[LAW].condition = Condition::Wounded;
    let mut field = Field::of(&mut valley);
    field.fell("rex", &name(&valley, RECRUIT));
    let events = field.ends(&mut valley, VICTORY, []);
    assert_eq!(paid(&events, &Account::Trophies), 72 / 6);
    assert_eq!(paid(&events, &Account::Forage), 2);
    assert_eq!((valley.soldiers[RECRUIT].kills, valley.soldiers[RECRUIT].rep()), (1, Rep(4)));
    assert_eq!([GUNNER, REGULAR].map(|who| valley.soldiers[who].experience), [4, 3]);
    assert!(valley.soldiers[LAW].is_fit() && valley.beasts.is_empty());
}

#[test]
fn a_great_beast_that_gets_away_comes_back_named_and_scarred() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    let rex = field.id("rex");
    let body = field.state[rex].body.as_mut().unwrap();
    (body.full_hp, body.hp, field.state[rex].status) = (Hp(90), Hp(30), Status::Gone);
    field.ends(&mut valley, VICTORY, []);
    assert_eq!(valley.beasts[0].hp, Hp(50), "it heals a third of the 60 that it lost");

    march(&mut valley, &["Long Grass"]);
    assert!(valley.beast_due_at(valley.here()).is_none());
    valley.battles += 2;
    let mut field = Field::of(&mut valley);
    let beast = valley.beasts[0].name.to_string();
    let muster = field.battle.scenario().muster(field.id(&beast));
    assert_eq!((muster.hp, muster.wounds, muster.arrives), (Some(Hp(90)), Some(Hp(40)), Turn(3)));
    field.fell(&beast, &name(&valley, LAW));
    field.ends(&mut valley, VICTORY, []);
    assert!(valley.beasts[0].slain_at.is_some() && valley.beast_due_at(valley.here()).is_none());
}

#[test]
fn a_creature_that_split_is_one_trophy_once_all_of_it_is_dead() {
    // The Blob is worth 73 points.
    for (last_piece, supply) in [(Status::Dead, 73 / 6), (Status::Gone, 0)] {
        let mut valley = at_the_ford();
        let route = ["Long Grass", "Salt Lick", "The Mound", "Black Lake", "The Eyrie", "Old City"];
        march(&mut valley, &route);
        let mut field = Field::of(&mut valley);
        let is_blob = |&id: &FigureId| field.battle.kind(id).name == "blob";
        let blob = field.battle.name(field.battle.ids().find(is_blob).unwrap()).to_string();
        let mut piece = *field.fell(&blob, &name(&valley, LAW));
        (piece.part, piece.status) = (1, last_piece);
        field.state.figures.push(piece);
        field.state.lost_sight.extend([None; 2]);
        let events = field.ends(&mut valley, VICTORY, []);
        assert_eq!(paid(&events, &Account::Trophies), supply);
    }
}

#[test]
fn the_finale_settles_it_and_the_finds_choose_the_ending_and_the_foes() {
    let route = ["Long Grass", "Salt Lick", "The Mound", "Black Lake", "The Eyrie", "Old City"];
    for (find, outcome, ending, has_ants) in [
        ("the queen's head", VICTORY, "Wheels Up", false),
        ("Dr Quill", VICTORY, "Everyone", true),
        ("Dr Quill", ROUT, "Everything Is Still Here", true),
    ] {
        let mut valley = at_the_ford();
        valley.finds.push(find.into());
        march(&mut valley, &[&route[..], &["Last Fire", "The Airstrip"]].concat());
        let field = Field::of(&mut valley);
        let kinds = &field.battle.scenario().kinds;
        assert_eq!(kinds.iter().any(|kind| kind.name == "giant ant"), has_ants);
        field.ends(&mut valley, outcome, []);
        let won = outcome == VICTORY;
        assert_eq!(
            play(&mut valley, Order::Continue, []),
            [Event::Ended { name: ending.into(), won }]
        );
        assert_eq!(valley.stage(), Stage::Over { won });
    }
}
