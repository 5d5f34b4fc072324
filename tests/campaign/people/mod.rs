//! The People. Each expected value is worked out from the printed rules.

mod fights;
mod hunts;
mod incidents;
mod larder;
mod screens;
mod seasons;
mod stories;
mod tables;
mod winter;
mod words;

use monster_hunt::campaign::meals::Larder;
use monster_hunt::campaign::people::{
    Beast, Encounter, Event, Herd, Land, Mutation, Order, People, Phase, Refusal, Trail, Wait,
};
use monster_hunt::campaign::{AnyEvent, Campaign, Difficulty, Umpire};
use monster_hunt::engine::dice::{Face, Scripted, Seeded};
use monster_hunt::engine::grid::Cell;

const CAVES: Cell = Cell::new(3, 6);
/// Five cells, or 15 miles, from the Caves.
const CAMP: Cell = Cell::new(8, 6);
/// A face for the weather, and for wandering monsters, that brings nothing.
const CALM: u8 = 6;

/// The first morning at the Caves, among lush hills, with a party of 8 who all search.
///
/// Nobody has a tracking modifier, or a mutation that matters outside a fight.
fn at_the_caves() -> People {
    let mut people = People::new(1, Difficulty::Normal);
    people.region.lands.fill(Land::LushHills);
    people.region.river.clear();
    people.herds.clear();
    people.made = [0; 3];
    people.region.grounds.iter_mut().for_each(|ground| ground.favoured = None);
    (people.region.caves, people.at, people.phase) = (CAVES, CAVES, Phase::Free);
    for (place, hunter) in people.hunters.iter_mut().enumerate() {
        (hunter.knack, hunter.mutation, hunter.in_party) = (0, mutation("long legs"), place < 8);
    }
    (people.led_by, people.searching) = (Some(people.hunters[0].name.clone()), 8);
    people.picked = people.party().map(|hunter| hunter.name.clone()).collect();
    people.store = Larder::of_smoked(1000);
    people
}

/// The same party in camp, where it finds prey on 20 + 5 + 8 = 33%.
fn in_camp() -> People {
    let mut people = at_the_caves();
    (people.at, people.load) = (CAMP, Larder::of_smoked(40));
    people
}

fn mutation(name: &str) -> Mutation {
    name.to_owned().try_into().unwrap()
}

fn herd(name: &str, count: u8) -> Herd {
    Herd { beast: Beast::named(name).unwrap(), count }
}

/// In camp, with the sign of five deer found at 30%.
fn on_the_trail(wait: Wait) -> People {
    let mut people = in_camp();
    let herd = herd("deer", 5);
    people.phase =
        Phase::Trail(Trail { herd, is_known: true, is_monster: false, chance: 30, wait });
    people
}

/// In camp, with `near` of the party in place, and the rest late.
fn facing(herd: Herd, near: usize, cells: u16) -> People {
    let mut people = in_camp();
    let mut near_names: Vec<_> = people.party().map(|hunter| hunter.name.clone()).collect();
    let late = near_names.split_off(near);
    people.phase = Phase::Fight(Encounter::stalk(herd, near_names, late, cells));
    people
}

/// Runs a step that must throw exactly these faces, and gives its events.
#[track_caller]
fn with_dice(faces: &[u8], step: impl FnOnce(&mut Umpire)) -> Vec<Event> {
    let mut dice = Scripted::new(faces.iter().copied().map(Face), Seeded::new(0));
    let mut umpire = Umpire::new(&mut dice);
    step(&mut umpire);
    let events = umpire.events.iter().filter_map(AnyEvent::try_as_people_ref).cloned().collect();
    assert_eq!(dice, Scripted::new([], Seeded::new(0)), "other dice were thrown: {events:#?}");
    events
}

#[track_caller]
fn play(people: &mut People, order: Order, faces: &[u8]) -> Vec<Event> {
    assert_eq!(people.check(&order), Ok::<_, Refusal>(()));
    with_dice(faces, |umpire| people.apply(&order, umpire))
}

#[track_caller]
fn trail(people: &People) -> Trail {
    let Phase::Trail(trail) = people.phase else { panic!("no trail: {:?}", people.phase) };
    trail
}

#[track_caller]
fn encounter(people: &People) -> &Encounter {
    let Phase::Fight(encounter) = &people.phase else { panic!("no fight: {:?}", people.phase) };
    encounter
}
