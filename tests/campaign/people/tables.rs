//! Every row of the chance to find prey.

use monster_hunt::campaign::people::words::odds::parts;
use monster_hunt::campaign::people::{Closing, Region, Time};
use monster_hunt::narrate::percent;

use super::*;

/// What the other tables add for the party in camp: 5 for 15 miles, and 8 for its hunters.
const OTHERS: i16 = 13;

fn chance(people: &People) -> i16 {
    people.chance_at(people.at).total()
}

#[test]
fn each_terrain_has_its_printed_chance() {
    let printed = [
        (Land::ForestedHills, 10),
        (Land::LushHills, 20),
        (Land::ScrubHills, 15),
        (Land::BarrenHills, -5),
        (Land::LowlandForest, 15),
        (Land::ForestedSwamp, 10),
        (Land::Marsh, 7),
        (Land::UplandPasture, 10),
        (Land::LowlandPasture, 15),
        (Land::Mountains, -10),
        (Land::Wasteland, -20),
    ];
    let mut people = in_camp();
    people.hunters[0].knack = 15;
    for (land, base) in printed {
        people.region.lands.fill(land);
        assert_eq!((land.row().land, chance(&people)), (land, base + OTHERS + 15));
    }
}

#[test]
fn waterside_is_added_to_the_land_under_it() {
    let mut people = in_camp();
    people.region.river = vec![CAMP];
    assert_eq!(chance(&people), 20 + 10 + OTHERS);
}

#[test]
fn far_grounds_hunt_better() {
    let mut people = in_camp();
    for (miles, modifier) in [(3, -10), (6, -10), (9, 0), (12, 0), (15, 5), (42, 5)] {
        people.at = CAVES.offset(miles / 3, 0);
        assert_eq!(chance(&people), 20 + 8 + modifier, "{miles} miles");
    }
}

#[test]
fn the_days_of_a_hunt_rise_to_the_fourth_and_then_fall() {
    let mut people = in_camp();
    people.load = Larder::of_smoked(160);
    for modifier in [0, 5, 10, 20, 15, 10, 5, 0, -5, -10] {
        assert_eq!(chance(&people), 20 + OTHERS + modifier, "day {}", people.time.day());
        play(&mut people, Order::HuntOn, &[CALM, 100, 100, 100, CALM]);
    }
}

#[test]
fn the_march_out_is_not_a_day_of_the_hunt() {
    let mut people = at_the_caves();
    play(&mut people, Order::March(Cell::new(15, 6)), &[CALM, CALM]);
    assert_eq!((people.time, chance(&people)), (Time(6), 20 + OTHERS));
}

#[test]
fn a_ground_keeps_its_count_and_recovers_when_left_alone() {
    let mut ground = in_camp().region.grounds.swap_remove(0);
    ground.hunted = Some((10, 6));
    let days = [10, 11, 12, 13, 15, 23, 40].map(|today| ground.day_of_hunt(today));
    assert_eq!(days, [6, 7, 7, 6, 5, 1, 1]);
}

#[test]
fn only_the_latest_rain_counts() {
    let mut people = in_camp();
    let weather = [(1, -10), (2, 5), (1, -10), (6, 5), (6, 15), (6, 0)];
    for (face, modifier) in weather {
        play(&mut people, Order::Rest, &[face]);
        assert_eq!(chance(&people), 20 + OTHERS + modifier, "day {}", people.time.day());
    }
}

#[test]
fn each_searcher_adds_one_and_those_in_camp_nothing() {
    let mut people = in_camp();
    play(&mut people, Order::Search(3), &[]);
    assert_eq!((chance(&people), people.capacity()), (20 + 5 + 3, 8 * 20));
}

#[test]
fn only_the_leaders_tracking_counts() {
    let mut people = in_camp();
    (people.hunters[0].knack, people.hunters[1].knack) = (-15, 10);
    assert_eq!(chance(&people), 20 + OTHERS - 15);
    let better = people.hunters[1].name.to_uppercase();
    play(&mut people, Order::Lead(better), &[]);
    assert_eq!(chance(&people), 20 + OTHERS + 10);
}

#[test]
fn the_chance_is_held_between_0_and_95() {
    let mut people = in_camp();
    people.region.lands.fill(Land::Wasteland);
    assert_eq!(chance(&people), 0);

    // 20 + 10 + 5 + 20 + 15 + 24 + 15 = 109.
    let mut people = in_camp();
    let ground = people.region.ground_of(CAMP);
    people.region.grounds[ground].hunted = Some((3, 3));
    (people.time, people.rained, people.region.river) = (Time(9), Some(2), vec![CAMP]);
    people.hunters[0].knack = 15;
    assert_eq!(people.finding(CAMP, 24).total(), 95);
}

#[test]
fn the_chance_is_shown_in_its_parts() {
    let mut people = in_camp();
    let ground = people.region.ground_of(CAMP);
    (people.time, people.region.grounds[ground].hunted) = (Time(6), Some((2, 2)));
    people.hunters[0].knack = 5;
    assert_eq!(
        parts(&people.chance_at(CAMP)).to_string(),
        "Lush hills 20, 13+ miles 5, third day 10, 8 hunters 8, tracking 5: 48%"
    );
}

#[test]
fn twenty_four_hunters_at_30_percent_spook_the_prey_86_times_in_100() {
    // 33, 44 ... 99 and 00 are the eight failed doubles.
    let closing = Closing::of(&in_camp().hunters[..24], 30);
    assert!((closing.spooked - (1.0 - 0.92_f64.powi(24))).abs() < 1e-12);
    assert_eq!(percent(closing.spooked), "86%");
}

#[test]
fn every_region_has_all_the_lands_a_river_and_favoured_grounds() {
    for seed in 0..20 {
        let region = Region::make(seed);
        assert!(
            monster_hunt::campaign::people::tables::HUNT
                .lands
                .iter()
                .all(|row| region.lands.contains(&row.land)),
            "seed {seed}"
        );
        assert!(region.river.len() > 12 && !region.is_waterside(region.caves), "seed {seed}");
        assert!(region.grounds.iter().filter(|it| it.favoured.is_some()).count() >= 3);
        assert_eq!(region.camps().len(), region.grounds.len());
        assert_eq!(region, Region::make(seed));
        assert_ne!(region, Region::make(seed + 1));
    }
}
