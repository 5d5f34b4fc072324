//! The camp, the muster, events, and what a soldier brings to the table.

use monster_hunt::campaign::valley::{Ability, Condition, Refusal, Vehicle, Weapon};
use monster_hunt::engine::grid::Inches;
use monster_hunt::engine::model::{Attribute, Delivery, Turn};
use monster_hunt::session::{CampaignGame, Terms};

use super::*;

#[test]
fn a_purchase_that_breaks_the_rules_is_refused_with_the_reason() {
    let mut valley = camped();
    let price = valley.price(Goods::Tank);
    assert_eq!(valley.check(&Order::Buy(Goods::Tank)), Err(Refusal::TooDear { price, supply: 16 }));
    valley.supply = 1000;
    for goods in [[Goods::Tank; 2].as_slice(), &[Goods::Recruit; 8]].concat() {
        play(&mut valley, Order::Buy(goods), []);
    }
    assert_eq!(valley.check(&Order::Buy(Goods::Apc)), Err(Refusal::TooManyVehicles));
    assert_eq!(valley.check(&Order::Buy(Goods::Recruit)), Err(Refusal::RosterFull));
    assert_eq!([0, 1, 2].map(|squad| valley.squad(squad).count()), [8, 8, 2]);
    assert_eq!(valley.check(&Order::Transfer { who: 1, squad: 0 }), Err(Refusal::SquadFull(0)));
}

#[test]
fn a_refusal_changes_nothing() {
    let valley = camped();
    let mut game = CampaignGame::of(valley.clone().into(), Terms::default());
    let mortar = Order::Arm { who: REGULAR, weapon: Weapon::Mortar };
    for order in
        [Order::March(9), Order::March(999), Order::Scout(99), Order::GoIn, Order::Treat(0), mortar]
    {
        assert!(game.play(order).is_err(), "{order:?}");
    }
    assert!(game.campaign() == &valley.into() && game.revision() == 0);
}

#[test]
fn a_weapon_passes_through_the_stores_or_from_somebody_who_is_not_going() {
    let mut valley = camped();
    let gun = Order::Arm { who: REGULAR, weapon: Weapon::MachineGun };
    assert_eq!(valley.check(&gun), Err(Refusal::NoneSpare(Weapon::MachineGun)));
    valley.soldiers[GUNNER].condition = Condition::Wounded;
    play(&mut valley, gun, []);
    assert_eq!(valley.soldiers[GUNNER].weapon, Weapon::Rifle);
    play(&mut valley, Order::Arm { who: REGULAR, weapon: Weapon::Rifle }, []);
    assert_eq!(valley.armoury, [Weapon::MachineGun]);
}

#[test]
fn a_scout_brings_surprise_on_two_passes_news_on_one_and_a_wound_on_none() {
    for (faces, news, wakes, condition) in [
        ([4, 4], true, 2, Condition::Tired),
        ([4, 5], true, 1, Condition::Tired),
        ([5, 5], false, 1, Condition::Wounded),
    ] {
        let mut valley = camped();
        play(&mut valley, Order::Scout(REGULAR), faces);
        assert_eq!(valley.known_at(place(&valley, "Bone Gully")).is_some(), news);
        assert_eq!(valley.soldiers[REGULAR].condition, condition);
        assert_eq!(valley.check(&Order::Scout(LAW)), Err(Refusal::AlreadyScouted));
        march(&mut valley, &["Bone Gully"]);
        assert!(!valley.soldiers[REGULAR].goes);
        assert_eq!(Field::of(&mut valley).battle.scenario().sides[1].wakes, Turn(wakes));
    }
}

#[test]
fn a_rest_heals_and_drills_until_the_spare_days_are_gone() {
    let mut valley = camped();
    valley.soldiers[LAW].condition = Condition::Wounded;
    for _ in 0..3 {
        play(&mut valley, Order::Rest, []);
    }
    assert!(valley.soldiers[LAW].is_fit());
    assert_eq!([RECRUIT, REGULAR].map(|who| valley.soldiers[who].experience), [3, 3]);
    assert_eq!((valley.day, valley.check(&Order::Rest)), (4, Err(Refusal::NoTime)));
}

#[test]
fn a_force_that_breaks_the_rules_of_the_place_is_refused() {
    let mut valley = at_the_ford();
    (valley.phase, valley.supply) = (Phase::Camp, 1000);
    for _ in 0..3 {
        play(&mut valley, Order::Buy(Goods::Recruit), []);
    }
    march(&mut valley, &["Spider Wood"]);
    assert_eq!(valley.check(&Order::Drive { vehicle: 0, goes: true }), Err(Refusal::OnFoot));
    assert_eq!(valley.check(&Order::Send { who: 12, goes: true }), Err(Refusal::NoRoom(12)));
    for who in 0..12 {
        play(&mut valley, Order::Send { who, goes: false }, []);
    }
    assert_eq!(valley.check(&Order::GoIn), Err(Refusal::NobodyGoes));
}

#[test]
fn an_event_turns_on_the_volunteers_dice() {
    let mut valley = at_the_ford();
    march(&mut valley, &["Long Grass", "Salt Lick", "The Mound", "Black Lake", "The Eyrie"]);
    let (mut unlucky, who, supply) = (valley.clone(), valley.volunteer().unwrap(), valley.supply);
    play(&mut valley, Order::Choose(0), [3, 6]);
    assert!(valley.has_found("the egg") && valley.supply == supply + 24);
    play(&mut unlucky, Order::Choose(0), [6, 6]);
    assert!(!unlucky.soldiers[who].is_alive() && !unlucky.has_found("the egg"));
}

#[test]
fn rep_and_abilities_count_on_the_table() {
    let mut valley = at_the_ford();
    valley.soldiers[VETERAN_LEADER].abilities = vec![Ability::Marksman, Ability::Hunter];
    valley.soldiers[LAW].abilities = vec![Ability::Fleet, Ability::Wary];
    valley.soldiers[GUNNER].abilities = vec![Ability::Steady];
    let field = Field::of(&mut valley);
    let id = |who| field.id(&name(&valley, who));
    let kind = |who| field.battle.kind(id(who));
    let bands = |who| match kind(who).attacks[0].delivery {
        Delivery::Aimed { short, medium, long, .. } => [short.0, medium.0, long.0],
        _ => panic!("it is a rifle"),
    };
    assert_eq!(
        [RECRUIT, REGULAR, VETERAN_LEADER].map(bands),
        [[4, 14, 22], [6, 16, 24], [12, 22, 30]]
    );
    assert_eq!(kind(VETERAN_LEADER).attacks[0].damage.to_string(), "1d8");
    assert_eq!((kind(LAW).pace, field.battle[id(LAW)].dv), (Inches(8), 2));
    assert_eq!(field.battle.scenario().kind(kind(LAW).leaves.unwrap()).pace, Inches(9));
    assert!(kind(GUNNER).has(Attribute::Leader) && !kind(REGULAR).has(Attribute::Leader));
    assert_eq!(field.battle[id(RECRUIT)].rep.0, 3);
}

#[test]
fn a_veteran_steadies_a_squad_friends_guard_each_other_and_each_vehicle_is_a_squad() {
    let mut valley = at_the_ford();
    valley.vehicles.push(Vehicle { name: "Spare".into(), ..valley.vehicles[0].clone() });
    valley.soldiers[GUNNER].abilities = vec![Ability::Fleet];
    play(&mut valley, Order::Transfer { who: REGULAR + 1, squad: 0 }, []);
    let field = Field::of(&mut valley);
    let figure = |name: &str| &field.battle[field.id(name)];
    assert_eq!(
        [REGULAR, REGULAR + 1, RECRUIT].map(|who| figure(&name(&valley, who)).dv),
        [1, 1, 0]
    );
    let view = field.battle.view(PLAYER);
    let dice = |who| view.morale_dice(figure(&name(&valley, who)).squad.unwrap()).count();
    assert_eq!([dice(RECRUIT), dice(RECRUIT + 1)], [2, 1], "only Able has a veteran");
    assert!(!field.battle.kind(field.id(&name(&valley, GUNNER))).has(Attribute::MovesOrFires));
    let squads = Vec::from_iter(field.battle.scenario().squads.iter().map(|it| &*it.name));
    assert_eq!(squads, ["Able", "Baker", &valley.vehicles[0].name, "Spare"]);
}

#[test]
fn a_soldier_who_has_earned_an_ability_chooses_one_of_two() {
    let mut valley = at_the_ford();
    valley.soldiers[REGULAR].experience = 5;
    Field::of(&mut valley).ends(&mut valley, VICTORY, []);
    play(&mut valley, Order::Continue, []);
    assert_eq!(valley.phase, Phase::Honours(REGULAR));
    let [one, other] = valley.abilities_open_to(REGULAR);
    assert_ne!(one, other);
    play(&mut valley, Order::Learn(other), []);
    assert_eq!((&valley.soldiers[REGULAR].abilities, &valley.phase), (&vec![other], &Phase::Camp));
}

#[test]
fn one_soldier_is_honoured_after_a_battle_and_is_not_offered_a_second_medic_or_pathfinder() {
    let mut valley = at_the_ford();
    valley.soldiers[LAW].abilities = vec![Ability::Medic, Ability::Pathfinder];
    for who in [GUNNER, REGULAR] {
        valley.soldiers[who].experience = 5;
    }
    valley.soldiers[REGULAR].kills = 1;
    let offers = (0..10).flat_map(|who| valley.abilities_open_to(who));
    assert_eq!(offers.filter(|it| valley.soldiers[LAW].has(*it)).count(), 0);
    Field::of(&mut valley).ends(&mut valley, VICTORY, []);
    play(&mut valley, Order::Continue, []);
    let learn = Order::Learn(valley.abilities_open_to(REGULAR)[0]);
    play(&mut valley, learn, []);
    assert_eq!((valley.soldiers[REGULAR].abilities.len(), valley.phase), (1, Phase::Camp));
}

#[test]
fn each_weapon_in_hand_makes_the_next_dearer_by_the_markup() {
    let mut valley = Valley { supply: 100, ..camped() };
    Arc::make_mut(&mut valley.book).script.markup = 50;
    for goods in [Goods::MachineGun, Goods::MachineGun, Goods::Recruit] {
        play(&mut valley, Order::Buy(goods), []);
    }
    // It set out with one gun, whose list price is 7. Recruits are never marked up.
    assert_eq!(valley.supply, 100 - 10 - 14 - 6);
}
