//! The built-in kinds and tables, against the printed rules.

use std::collections::BTreeSet;

use monster_hunt::content::{bestiary, surnames};
use monster_hunt::engine::grid::{BaseSize, Inches};
use monster_hunt::engine::model::Attribute::*;
use monster_hunt::engine::model::Subclass::*;
use monster_hunt::engine::model::{
    Delivery, Hp, Kind, Range, Response, Ruling, Span, Sweep, Test, name_key,
};

fn kind(name: &str) -> &'static Kind {
    bestiary().named(name).expect(name)
}

/// Each attack as the rules print it: its ranges or its number to hit, and its damage.
fn attacks(kind: &Kind) -> String {
    let printed = kind.attacks.iter().map(|attack| {
        let how = match attack.delivery {
            Delivery::Aimed { short, medium, long, .. } => {
                format!("{}/{}/{}", short.0, medium.0, long.0)
            }
            Delivery::Shell { least, most } => format!("{}-{}", least.0, most.0),
            Delivery::Strike { needs, range: Inches(1), .. } => format!("{needs}+"),
            Delivery::Strike { needs, range, .. } => format!("{needs}+ at {}", range.0),
            Delivery::Stomp { needs } => format!("stomp {needs}+"),
            Delivery::Envelop => "envelop".into(),
        };
        format!("{how} {}{}", attack.damage, if attack.poison { " poison" } else { "" })
    });
    printed.collect::<Vec<_>>().join(", ")
}

#[test]
fn the_army_is_as_printed() {
    let printed = [
        ("infantry", 6, "6/16/24 1d6", 0, 1, 0, 0),
        ("leader", 6, "6/16/24 1d6", 0, 1, 0, 0),
        ("law", 5, "5/12/20 3d6", 0, 1, 0, 0),
        ("machine gun", 4, "10/20/30 2d6", 0, 1, 0, 0),
        ("mortar", 4, "10-30 3d6", 0, 1, 0, 0),
        ("jeep", 12, "", 2, 1, 1, 3),
        ("armed jeep", 12, "10/20/30 2d6", 2, 1, 1, 3),
        ("apc", 10, "10/20/30 2d6", 4, 2, 2, 9),
        ("artillery", 0, "10/30/40 4d6", 0, 2, 3, 0),
        ("tank", 10, "10/30/40 3d6", 4, 2, 3, 0),
    ];
    assert_eq!(bestiary().units().count(), printed.len());
    for (name, pace, weapons, dv, base, crew, seats) in printed {
        let unit = kind(name);
        let numbers =
            (unit.pace.0, unit.fast_pace.0, unit.dv, unit.base.cells(), unit.crew, unit.seats);
        assert_eq!(numbers, (pace, pace, Span(dv, dv), base, crew, seats), "{name}");
        assert_eq!(attacks(unit), weapons, "{name}");
    }
}

#[test]
fn the_special_rules_fall_on_the_right_units() {
    let those = |test: fn(&Kind) -> bool| {
        let names = bestiary().units().filter(|unit| test(unit)).map(|unit| unit.name.as_str());
        names.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        those(|unit| unit.attacks.iter().any(|a| a.pierces)),
        "law, mortar, artillery, tank"
    );
    assert_eq!(those(|unit| unit.attacks.iter().any(|a| a.unwieldy)), "law, artillery, tank");
    assert_eq!(those(|unit| unit.attacks.iter().any(|a| a.one_shot)), "law");
    assert_eq!(
        those(|unit| unit
            .attacks
            .iter()
            .any(|a| matches!(a.delivery, Delivery::Aimed { point_blank: true, .. }))),
        "infantry, leader, machine gun, armed jeep, apc"
    );
    assert_eq!(those(|unit| unit.has(MovesOrFires) && unit.bulk == 2), "machine gun, mortar");
    assert_eq!(those(|unit| unit.bulk == 1), "infantry, leader, law");
    assert_eq!(those(|unit| unit.has(OwnLeader)), "artillery, tank");
    assert_eq!(
        those(|unit| unit.leaves.is_some_and(|id| bestiary().kind(id).name == "infantry")),
        "law, jeep, armed jeep, apc, artillery, tank"
    );
    let rams =
        ["jeep", "armed jeep", "apc", "tank"].map(|name| kind(name).ram.unwrap().to_string());
    assert_eq!(rams, ["1d6", "1d6", "2d6", "3d6"]);
}

#[test]
fn the_monsters_are_as_printed() {
    let printed = [
        ("tyrannosaurus rex", 8, (2, 2), (50, 100), "4+ 4d6, stomp 6+ 4d6"),
        ("triceratops", 6, (4, 4), (35, 80), "6+ 4d6, 8+ 4d6"),
        ("giant spider", 10, (0, 2), (4, 20), "4+ 2d6"),
        ("giant ant", 10, (2, 2), (15, 30), "4+ 2d6"),
        ("giant scorpion", 8, (3, 3), (10, 25), "4+ 2d6, 6+ 2d6 poison"),
        ("giant poisonous spider", 10, (0, 0), (4, 15), "6+ 2d6, 8+ at 6 2d6 poison"),
        ("blob", 6, (0, 0), (100, 100), "envelop 4d6"),
    ];
    for (name, pace, dv, hp, blows) in printed {
        let monster = kind(name);
        let expected = (pace, pace, Span(dv.0, dv.1), Some(Span(Hp(hp.0), Hp(hp.1))));
        assert_eq!((monster.pace.0, monster.fast_pace.0, monster.dv, monster.hit_points), expected);
        assert_eq!(attacks(monster), blows);
    }
    let trike = kind("triceratops");
    assert!(matches!(trike.attacks[0].delivery, Delivery::Strike { sweep: Sweep::Front, .. }));
    assert!(matches!(trike.attacks[1].delivery, Delivery::Strike { sweep: Sweep::Rear, .. }));
    assert_eq!((trike.rear_weakness, kind("giant ant").point_blank_limit), (2, Some(2)));
    assert!(
        kind("giant scorpion").has(AllAttacks) && !kind("giant poisonous spider").has(AllAttacks)
    );
    let bases = [50, 49, 20, 19].map(|hp| kind("blob").base_at(Some(Hp(hp))));
    assert_eq!(bases, [BaseSize::Three, BaseSize::Two, BaseSize::Two, BaseSize::One]);
}

#[test]
fn the_sixteen_animals_have_their_printed_subclass_and_attributes() {
    let printed: [(_, _, &[_]); 16] = [
        ("cave lion", Stalker, &[]),
        ("smilodon", Ambusher, &[]),
        ("andrewsarchus", Scavenger, &[]),
        ("dire wolf", Stalker, &[]),
        ("cave bear", Scavenger, &[]),
        ("archaeotherium", Scavenger, &[HerdResponse]),
        ("daeodon", Scavenger, &[HerdResponse]),
        ("mammoth", Jumbo, &[BluffCharge]),
        ("elasmotherium", Jumbo, &[BluffCharge, PoorSight]),
        ("aurochs", Jumbo, &[Implacable]),
        ("megatherium", Jumbo, &[PoorSight]),
        ("diatryma", Ambusher, &[]),
        ("phorusrhacos", Stalker, &[]),
        ("megalania", Scavenger, &[Implacable, Poisonous]),
        ("megaloceros", Grazer, &[HerdResponse]),
        ("glyptodon", Grazer, &[Armoured, ClubTail]),
    ];
    for (name, subclass, attributes) in printed {
        let animal = kind(name);
        assert_eq!((animal.subclass(), animal.rear_weakness), (Some(subclass), 1), "{name}");
        assert_eq!(animal.attributes.iter().collect::<Vec<_>>(), attributes, "{name}");
    }
    assert!(kind("pteranodon").has(Flying));
}

#[test]
fn both_reaction_tables_are_as_printed() {
    use Response::*;
    let always = |otherwise| Ruling { within: None, otherwise };
    let pounce = |otherwise| Ruling { within: Some((Range::FastMove, Charge)), otherwise };
    let shy = Ruling { within: Some((Range::Inches(Inches(24)), Retreat)), otherwise: CarryOn };
    let [charge, calm, hide, flee] = [Charge, CarryOn, Hide, Flee].map(always);
    let [stalk, lurk, scavenge] = [Hide, MoveTowards, GoToCarcass].map(pounce);
    let printed = [
        (Test::InSight, 2, [stalk, lurk, scavenge, charge, calm]),
        (Test::InSight, 1, [stalk, lurk, scavenge, calm, shy]),
        (Test::InSight, 0, [always(Halt), hide, hide, shy, flee]),
        (Test::ReceivedFire, 2, [charge, charge, charge, charge, calm]),
        (Test::ReceivedFire, 1, [calm, calm, calm, calm, shy]),
        (Test::ReceivedFire, 0, [calm, calm, calm, shy, flee]),
    ];
    for (test, passed, row) in printed {
        let built = [Stalker, Ambusher, Scavenger, Jumbo, Grazer]
            .map(|subclass| bestiary().tables[0].ruling(test, passed, subclass));
        assert_eq!(built, row, "{test:?}, passing {passed}");
    }
}

#[test]
fn every_kind_can_be_told_from_every_other() {
    let kinds = &bestiary().kinds;
    let shown = |kind: &Kind| kind.counter.chars().take(2).collect::<String>();
    assert_eq!(kinds.iter().map(shown).collect::<BTreeSet<_>>().len(), kinds.len());
    let colours: BTreeSet<_> = bestiary().creatures().map(|kind| kind.colour.unwrap()).collect();
    assert_eq!(colours.len(), 7 + 16 + 5);
    for kind in kinds {
        // One column of the base is kept for the squad's number or the creature's stance.
        assert!(kind.counter.len() < 2 * kind.base.cells() as usize, "{}", kind.name);
        assert!(kind.description.len() > 30, "{}", kind.name);
    }
    let names: BTreeSet<String> = surnames().iter().map(|name| name_key(name)).collect();
    assert_eq!(names.len(), surnames().len());
}
