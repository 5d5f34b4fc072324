//! Generated battles.

use monster_hunt::content::land::Landscape;
use monster_hunt::content::skirmish::{
    BadForce, Complication, Foes, Mission, Options, Purchase, Scale, SkirmishBuilder, cost,
    organise,
};

use crate::faults_of;

fn force(text: &str) -> Vec<Purchase> {
    text.split(',').map(|purchase| purchase.parse().unwrap()).collect()
}

#[test]
fn every_sketch_passes_check_at_every_strength() {
    for seed in 0..126 {
        let options = Options {
            scale: Scale::ALL[seed / 42],
            landscape: Some(Landscape::ALL[seed % 7]),
            mission: Some(Mission::ALL[seed / 6 % 7]),
            foes: Some(Foes::ALL[seed % 5]),
            ..Options::default()
        };
        let sketch = SkirmishBuilder::new(&options, seed as u64).unwrap();
        let (least, most) = sketch.strengths().into_inner();
        for points in [least, sketch.army_points() + 7, most] {
            let faults = faults_of(sketch.draft(points).to_ron().as_bytes());
            assert!(faults.0.is_empty(), "seed {seed}, {points} points: {faults}");
        }
    }
}

#[test]
fn a_bought_force_is_formed_into_led_squads() {
    let bought = force("tank,law=2,Infantry=7,machine gun");
    let squads = organise(&bought);
    let lists: Vec<Vec<(&str, u64)>> = (squads.iter())
        .map(|squad| squad.units.iter().map(|entry| (entry.kind.as_str(), entry.count())).collect())
        .collect();
    let expected = [
        vec![("leader", 1), ("infantry", 4), ("law", 1)],
        vec![("leader", 1), ("infantry", 3), ("law", 1), ("machine gun", 1)],
        vec![("tank", 1)],
    ];
    assert_eq!(lists, expected);
    assert_eq!(cost(&force("infantry=7")), 70);
}

#[test]
fn a_force_must_be_able_to_fight_and_be_paid_for() {
    let refusal = |text| {
        SkirmishBuilder::new(&Options { force: Some(force(text)), ..Options::default() }, 1).err()
    };
    assert_eq!(refusal("infantry=18"), None);
    assert_eq!(refusal("infantry=19"), Some(BadForce::OverBudget { cost: 190, budget: 180 }));
    assert_eq!(refusal("infantry=5"), Some(BadForce::TooSmall { cost: 50, least: 60 }));
    assert_eq!(refusal("infantry=9,leader"), Some(BadForce::Leader));
    assert_eq!(refusal("jeep=15"), Some(BadForce::Unarmed));
}

#[test]
fn a_force_of_any_one_kind_makes_a_sound_battle() {
    for kind in monster_hunt::content::skirmish::for_sale().filter(|kind| !kind.attacks.is_empty())
    {
        for (seed, mission) in (0..).zip(Mission::ALL) {
            let force = vec![Purchase::new(&kind.name, Scale::Small.budget() as u16 / kind.points)];
            let (mission, force) = (Some(mission), Some(force));
            let options = Options { scale: Scale::Small, mission, force, ..Options::default() };
            match SkirmishBuilder::new(&options, seed) {
                Ok(sketch) => drop(sketch.draft(100).resolve(1).unwrap()),
                Err(refusal) => assert_eq!((refusal, kind.pace.0), (BadForce::Rooted, 0)),
            }
        }
    }
}

#[test]
fn a_generated_battle_passes_check() {
    let options = Options { scale: Scale::Small, ..Options::default() };
    let draft = monster_hunt::lab::skirmish::generate(&options, 2).unwrap().draft;
    assert!(faults_of(draft.to_ron().as_bytes()).0.is_empty());
}

#[test]
fn every_complication_is_dealt_with_wind_and_gear() {
    let mut unseen = Vec::from(Complication::ALL);
    for seed in 0..60 {
        let sketch = SkirmishBuilder::new(&Options::default(), seed).unwrap();
        unseen.retain(|&it| it != sketch.complication());
        let draft = sketch.draft(100);
        assert!(draft.fieldcraft && draft.wind.is_some(), "seed {seed}");
        assert!(!draft.sides[0].squads[0].gear.is_empty(), "seed {seed}");
        assert_eq!(draft.briefing.lines().count(), 2, "seed {seed} tells of its complication");
    }
    assert_eq!(unseen, []);
}
