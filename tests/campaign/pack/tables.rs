//! Every face of every printed table.

use std::collections::BTreeSet;

use monster_hunt::campaign::pack::{
    Event, Grade, HerdSize, Order, Phase, Refusal, Sign, TABLES, Test, Trait, WINTER,
};

use super::Winter;

fn sign(winter: &Winter) -> Option<Sign> {
    match winter.pack.phase {
        Phase::Trail { sign, .. } | Phase::Morsel { sign, .. } => Some(sign),
        _ => None,
    }
}

#[test]
fn every_face_of_perception() {
    for face in 1..=20 {
        let winter = Winter::begun().play(Order::Track, &[face; 3]);
        let printed = match face {
            1..=11 => None,
            12 | 13 => Some(Sign::Faint),
            14 | 15 => Some(Sign::Trail),
            16..=18 => Some(Sign::Herd),
            19 => Some(Sign::LonePrey),
            _ => Some(Sign::Carrion),
        };
        assert_eq!(sign(&winter), printed, "{face}");
        assert_eq!((winter.pack.hours, winter.pack.wolves[0].stuck), (7, face == 1));
    }
}

#[test]
fn a_faint_scent_needs_a_second_wolf_and_the_best_throw_leads() {
    let track = |faces: [u8; 3]| Winter::begun().play(Order::Track, &faces);
    assert_eq!(sign(&track([13, 11, 11])), None);
    assert!(track([13, 11, 11]).told().contains("Ash smells something, but nobody else does."));
    assert!(matches!(
        track([12, 2, 13]).pack.phase,
        Phase::Trail { finder: 2, sign: Sign::Faint, .. }
    ));
    assert!(matches!(
        track([2, 14, 2]).pack.phase,
        Phase::Trail { finder: 1, sign: Sign::Trail, .. }
    ));
}

#[test]
fn a_trail_takes_longer_the_fainter_it_is_and_less_with_a_keen_wolf() {
    let left = |face, nature| {
        let winter = Winter::begun().with(|pack| pack.wolves[2].nature = nature);
        winter.play(Order::Track, &[face; 3]).play(Order::Follow, &[19]).pack.hours
    };
    assert_eq!([12, 14, 16].map(|face| left(face, Trait::Cunning)), [5, 6, 7]);
    assert_eq!([12, 14, 16].map(|face| left(face, Trait::Keen)), [6, 7, 7]);
    let late = Winter::begun().with(|pack| pack.hours = 2).play(Order::Track, &[12; 3]);
    assert_eq!(late.refuses(Order::Follow), Refusal::TooLate { needs: 2, left: 1 });
}

#[test]
fn a_day_has_eight_throws() {
    let dusk = (0..8).fold(Winter::begun(), |winter, _| winter.play(Order::Track, &[2; 3]));
    assert_eq!(dusk.refuses(Order::Track), Refusal::Dark);
}

#[test]
fn lone_prey_and_carrion_need_no_luck_or_rank() {
    for face in [19, 20] {
        let found = Winter::begun().play(Order::Track, &[13, face, 2]);
        assert_eq!(found.refuses(Order::Follow), Refusal::NotNow);
        let taken = found.play(Order::Snatch, &[3]).pack;
        assert_eq!((taken.larder.total(), taken.hours, taken.phase), (3, 6, Phase::Ranging));
    }
}

#[test]
fn a_high_throw_does_not_hide_the_herd_that_another_wolf_has_found() {
    let both = Winter::begun().play(Order::Track, &[14, 20, 17]);
    assert!(both.told().contains("Birch finds carrion") && both.told().contains("Cinder sights"));
    assert_eq!(both.refuses(Order::Rest(2)), Refusal::Leading("Cinder".into()));
    assert!(both.play(Order::Follow, &[19]).told().starts_with("Luck: Cinder"));
    let taken = both.play(Order::Snatch, &[3]).pack;
    assert_eq!((taken.larder.total(), taken.hours), (3, 6));
    assert!(matches!(taken.phase, Phase::Trail { finder: 2, sign: Sign::Herd, .. }));
}

#[test]
fn a_wolf_that_has_a_mishap_misses_one_throw() {
    let stuck = Winter::begun().play(Order::Track, &[1, 16, 2]);
    assert!(stuck.told().lines().last().unwrap().contains("Ash"));
    let freed = stuck.play(Order::Track, &[2, 2]);
    assert!(freed.told().contains("no throw for Ash"));
    freed.play(Order::Track, &[2, 2, 2]);
    stuck.play(Order::Follow, &[10, 3, 5]).play(Order::GoIn, &[2, 2]);
    let all = Winter::begun().play(Order::Track, &[1; 3]);
    assert_eq!(all.play(Order::Track, &[]).pack.throwers(), 3);
}

#[test]
fn no_mishap_comes_twice_in_a_winter_and_each_names_its_wolf() {
    assert!(WINTER.mishaps.len() >= 40);
    let (mut winter, mut tales) = (Winter::begun(), BTreeSet::new());
    for _ in 0..=WINTER.mishaps.len() {
        winter = winter.with(|pack| (pack.hours, pack.wolves[0].stuck) = (8, false));
        winter = winter.play(Order::Track, &[1, 2, 2]);
        let tale = winter.told().lines().last().unwrap().to_owned();
        assert!(tale.contains("Ash") && !tale.contains('{'), "{tale}");
        assert!(tales.insert(tale));
    }
    assert!(matches!(winter.events.last(), Some(Event::Mishap { mishap: None, .. })));
}

#[test]
fn every_face_of_luck() {
    for face in 2..=18 {
        let quarry = Winter::at_a_herd(face).quarry();
        let printed = match face {
            2..=9 => (Grade::Strong, 0),
            10..=13 => (Grade::Healthy, 0),
            14 | 15 => (Grade::Healthy, 2),
            _ => (Grade::Weak, 0),
        };
        assert_eq!((quarry.grade, quarry.herd.unwrap().bonus), printed, "{face}");
    }
    let trail = Winter::on_a_trail();
    let stray = trail.play(Order::Follow, &[19]);
    assert_eq!((stray.quarry().grade, stray.quarry().herd), (Grade::Easy, None));
    assert!(matches!(stray.play(Order::GoIn, &[]).pack.phase, Phase::TakeDown { guards: 0, .. }));
    assert_eq!(sign(&trail.play(Order::Follow, &[20])), Some(Sign::Carrion));
}

#[test]
fn on_a_one_the_buck_attacks_the_wolf_that_threw_and_the_herd_is_lost() {
    for (winter, order) in
        [(Winter::on_a_trail(), Order::Follow), (Winter::at_a_herd(14), Order::Select)]
    {
        let (miss, hit) =
            (winter.play(order.clone(), &[1, 3, 3]), winter.play(order, &[1, 3, 4, 5, 6]));
        assert_eq!((miss.hp(), miss.pack.phase), (vec![30, 30, 30], Phase::Ranging));
        assert_eq!((hit.hp(), hit.pack.phase), (vec![30, 19, 30], Phase::Ranging));
    }
}

#[test]
fn every_face_of_the_head_count() {
    let count = |faces: &[u8]| {
        let herd = Winter::on_a_trail().play(Order::Follow, faces).quarry().herd.unwrap();
        (herd.size, herd.heads)
    };
    assert_eq!(count(&[10, 1, 40, 39]), (HerdSize::Large, 79));
    assert_eq!(count(&[10, 2, 20, 19]), (HerdSize::Medium, 39));
    assert_eq!(count(&[10, 3, 10]), (HerdSize::Small, 10));
    let dice: Vec<_> = TABLES.head_count.0.iter().map(|row| row.2.heads.to_string()).collect();
    assert_eq!(dice, ["2d40", "2d20", "1d10"]);
}

#[test]
fn every_face_of_target_selection() {
    for face in 2..=20 {
        let winter = Winter::at_a_herd(2).play(Order::Select, &[face]);
        let printed = match face {
            2..=13 => (Grade::Strong, true),
            14..=18 => (Grade::Weak, true),
            19 => (Grade::Easy, true),
            _ => (Grade::Easy, false),
        };
        assert_eq!((winter.quarry().grade, winter.quarry().herd.is_some()), printed, "{face}");
        assert_eq!(winter.pack.hours, 6);
    }
}

#[test]
fn a_promising_herd_adds_two_and_a_small_herd_allows_one_try() {
    let grade = |face| Winter::at_a_herd(15).play(Order::Select, &[face]).quarry().grade;
    assert_eq!(
        [11, 12, 17, 20].map(grade),
        [Grade::Healthy, Grade::Weak, Grade::Easy, Grade::Easy]
    );
    let small = Winter::on_a_trail().play(Order::Follow, &[10, 3, 6]).play(Order::Select, &[5]);
    assert_eq!(small.refuses(Order::Select), Refusal::HerdSearched);
    let again = Winter::at_a_herd(2).play(Order::Select, &[19]).play(Order::Select, &[14]);
    assert_eq!(again.quarry().grade, Grade::Easy);
}

#[test]
fn every_face_of_breaking_the_rank() {
    for face in 1..=20 {
        let step = Winter::at_a_herd(10).play(Order::GoIn, &[1, face, 1]).pack.phase;
        match face {
            ..13 => assert_eq!(step, Phase::Ranging),
            _ => assert!(matches!(step, Phase::TakeDown { guards: 1, .. })),
        }
    }
    let rout = Winter::at_a_herd(10).play(Order::GoIn, &[13; 3]).pack.phase;
    assert!(matches!(rout, Phase::TakeDown { guards: 0, .. }));
}

#[test]
fn the_odds_shown_are_those_of_the_dice() {
    let is_near =
        |chance: f64, ways: u32, of: u32| (chance - f64::from(ways) / f64::from(of)).abs() < 1e-9;
    let pack = Winter::at_a_herd(14).pack;
    // Of 20 x 20 x 20 throws, 18 x 18 x 18 have no 19 or 20, and 12 x 12 x 12 have no 13.
    assert!(is_near(pack.chance_to_find(&[Sign::LonePrey, Sign::Carrion]), 8000 - 5832, 8000));
    assert!(is_near(pack.bands(Test::Rank)[1].chance, 8000 - 1728, 8000));
    // Two wolves on 12 or 13 and the third with no scent, 3 x 2 x 2 x 13, or all three, 2 x 2 x 2.
    assert!(is_near(pack.chance_to_find(&[Sign::Faint]), 156 + 8, 8000));
    assert!(is_near(pack.chance_to_find(&[Sign::Mishap]), 8000 - 19 * 19 * 19, 8000));
    let mut perception = pack.bands(Test::Perception).into_iter().zip([1, 10, 2, 2, 3, 1, 1]);
    assert!(perception.all(|(band, ways)| is_near(band.chance, ways, 20)));
    let selection = pack.bands(Test::Selection);
    assert!(selection.iter().zip([1, 10, 5, 1, 3]).all(|(band, ways)| is_near(
        band.chance,
        ways,
        20
    )));
}
