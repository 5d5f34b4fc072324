//! What the named hunters bring to a fight.

use monster_hunt::ai::Level;
use monster_hunt::campaign::PLAYER;
use monster_hunt::campaign::people::{Foe, INCIDENTS, Nature, Time};
use monster_hunt::engine::model::{Discard, Ending, Figure, Status};
use monster_hunt::lab::Trial;

use super::fights::{end, fell, set_out};
use super::*;

/// A party of eleven, of whom eight meet that sort of foe with this incident.
fn with(incident: &str, foe: Foe, cells: u16) -> People {
    let (beast, count) = match foe {
        Foe::Grazers => ("deer", 4),
        Foe::Giant => ("aurochs", 1),
        Foe::Killer | Foe::Attacker => ("cave lion", 1),
    };
    let mut people = facing(herd(beast, count), 6, cells);
    people.hunters[8..11].iter_mut().for_each(|hunter| hunter.in_party = true);
    let Phase::Fight(fight) = &mut people.phase else { unreachable!() };
    (fight.is_prey, fight.incident) = (foe != Foe::Attacker, Some(incident.into()));
    assert_eq!(fight.foe(), foe);
    people
}

#[test]
fn each_can_be_fought_out_against_each_of_its_foes() {
    let lands = monster_hunt::campaign::people::tables::HUNT.lands.iter().map(|row| row.land);
    let fights = INCIDENTS.iter().flat_map(|it| it.against.iter().map(move |&foe| (it, foe)));
    for (((incident, foe), land), cells) in fights.zip(lands.cycle()).zip((2..=24).cycle()) {
        let mut people = with(&incident.id, foe, cells);
        people.region.lands.fill(land);
        people.made[0] = 4;
        people.region.grounds.iter_mut().for_each(|ground| ground.has_pit = true);
        let fight = people.fight().unwrap_or_else(|| panic!("{} against {foe:?}", incident.id));
        assert!(people.page().prose.iter().all(|line| !line.to_string().contains('{')));
        for muster in &fight.scenario.figures {
            assert!(
                !muster.title.starts_with(char::is_lowercase),
                "{} begins sentences",
                muster.title
            );
        }
        let battle = Trial::new(fight.scenario).with(PLAYER, Level::Sergeant).play(1, &mut Discard);
        people.after_battle(&battle, &mut Umpire::new(&mut Seeded::new(1)));
        assert!(people.chronicle.remembers(&incident.id));
    }
}

#[test]
fn none_comes_twice_and_each_needs_its_hunter() {
    let mut people = on_the_trail(Wait::Now);
    let rival = people.living(Nature::Rival).unwrap().clone();
    people.folk = vec![rival];
    people.folk[0].name = people.hunters[0].name.as_str().into();
    let drawn = |people: &People, first: u8| {
        let mut people = people.clone();
        play(&mut people, Order::CloseIn, &[first, 1, 1, 1, 1, 1, 1, 1, 3, 6]);
        encounter(&people).incident.clone()
    };
    // Her other incident needs three who do not search.
    assert_eq!([1, 90].map(|first| drawn(&people, first)), [Some("own-fire".into()), None]);
    people.chronicle.remembered.push("own-fire".into());
    assert_eq!(drawn(&people, 1), None);
}

#[test]
fn each_wolf_left_at_a_kill_takes_30_meals_and_a_dead_one_is_meat() {
    let mut people = with("second-table", Foe::Grazers, 10);
    // Eight hunters, four deer of 40 meals, and two wolves of 28.
    let outcome = |figures: &mut [Figure]| {
        figures[8..10].iter_mut().for_each(fell);
        fell(&mut figures[12]);
        figures[13].status = Status::Active;
    };
    end(&mut people, 2, Ending::Trophies, outcome, &[]);
    assert_eq!((people.won, people.record.kills), (80 + 28 - 30, 3));
}

#[test]
fn a_child_who_strays_into_a_fight_can_be_lost() {
    for (faces, lives) in [([2, 6], true), ([3, 3], false)] {
        let mut people = with("tagalong", Foe::Attacker, 10);
        end(&mut people, 2, Ending::Trophies, |figures| fell(&mut figures[9]), &faces);
        assert_eq!(people.living(Nature::Child).is_some(), lives);
    }
}

#[test]
fn the_hunters_have_a_turn_before_a_stray_child_can_be_attacked() {
    let people = with("tagalong", Foe::Attacker, 10);
    assert_eq!(set_out(&people).scenario().sides[1].wakes.0, 2);
}

#[test]
fn the_table_has_snow_when_the_ground_has() {
    let has_snow = [0, 14].map(|days| {
        let mut people = facing(herd("deer", 1), 4, 6);
        people.time = Time(3 * days);
        set_out(&people).scenario().snow
    });
    assert_eq!(has_snow, [false, true]);
}
