//! Two battles that differ only in what the army cannot know look the same to it.

use proptest::prelude::*;
use proptest::sample::select;

use crate::random::{Deed, deeds, perform};
use crate::*;

/// The hidden creatures wait in a wood behind a wall, too far behind it to be heard.
fn with_hidden(hidden: &str, fieldcraft: bool) -> Driver {
    let row = |y| {
        format!(
            "\"{}#{}{}\",",
            if y % 5 == 0 { "......TTT..........." } else { "...................." },
            ".".repeat(11),
            "T".repeat(8)
        )
    };
    let rows: String = (0..14).map(row).collect();
    let setup = setup(&format!(
        r#"Scenario(name: "Wall", fieldcraft: {fieldcraft}, map: [{rows}], sides: [
            (name: "Army", squads: [
                (name: "Able", at: (3, 4), gear: [(kind: "flare"), (kind: "trap")], units: [(kind: "leader"),
                    (kind: "infantry", count: 4), (kind: "law")]),
                (name: "Dog", at: (2, 10), units: [(kind: "leader"), (kind: "jeep")]),
            ]),
            (name: "Monsters", creatures: [(kind: "triceratops", at: (16, 6), hp: 80), {hidden}]),
        ])"#
    ));
    Driver::new(BattleScreen::new(Seat::new(setup)))
}

fn hidden() -> impl Strategy<Value = String> {
    let kinds = select(&["giant spider", "giant scorpion", "giant poisonous spider"][..]);
    (kinds, 1..4, 34..38, 2..12, 5..20).prop_map(|(kind, count, x, y, hp)| {
        format!(r#"(kind: "{kind}", count: {count}, at: ({x}, {y}), hp: {hp}, dv: 1)"#)
    })
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn every_frame_is_the_same(one in hidden(), other in hidden(), fieldcraft: bool, deeds in deeds(100)) {
        let mut drivers = [&one, &other].map(|hidden| with_hidden(hidden, fieldcraft));
        // No hint is asked for: the colonel knows what the enemy brought, which differs here.
        for deed in deeds.iter().filter(|deed| !matches!(deed, Deed::Keys("g"))) {
            drivers.iter_mut().for_each(|driver| perform(driver, deed));
            let [one, other] = &drivers;
            // The result tells all, and from turn 6 tracks give the last creatures away.
            let tells_all = ["Result", "Turn 5", "Take command"].iter().any(|it| one.shows(it));
            if one.is_over() || tells_all {
                break;
            }
            prop_assert!(one.buffer() == other.buffer(), "{}\n{}", one.text(), other.text());
        }
    }
}

#[test]
fn ground_is_lit_by_the_farthest_of_a_vast_army() {
    // A wall at x = 25 has 120 men on its west. East of it, far to the south, is one.
    let rows = format!("\"{}#{}\",", ".".repeat(25), ".".repeat(14)).repeat(70);
    let army = |scout: &str| {
        let mut driver = play(setup(&format!(
            r#"Scenario(name: "Host", map: [{rows}], sides: [
                (name: "Army", squads: [
                    (name: "Able", at: (15, 12), units: [(kind: "infantry", count: 120)]), {scout}
                ]),
                (name: "Monsters", wakes: 9, creatures: [(kind: "hare", at: (1, 69))]),
            ])"#
        )));
        let at = spot(driver.wait(A_WHILE), (30, 12));
        assert!(driver.is_idle());
        let ratatui::style::Color::Rgb(_, green, _) = driver.buffer()[at].bg else { panic!() };
        green
    };
    assert!(army(r#"(name: "Scout", at: (30, 69), units: [(kind: "infantry")])"#) > army(""));
}
