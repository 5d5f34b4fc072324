//! Routes that are dealt, and the companies that set out on them.

use std::collections::BTreeSet;

use monster_hunt::campaign::Choice;
use monster_hunt::campaign::valley::Refusal;

use super::*;

fn dealt(book: &Arc<Book>, seed: u64) -> Valley {
    Valley::new(Arc::clone(book), seed, Difficulty::Normal)
}

#[test]
fn every_deal_is_a_sound_route_of_eleven_marches_with_dr_quill_in_one_place() {
    let book = Arc::new(Book::built_in());
    let (mut seen, mut routes, mut homes) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..40 {
        let valley = dealt(&book, seed);
        let script = valley.script();
        assert_eq!(valley.validate(), Ok(()), "seed {seed}");
        let onward = |&place: &usize| script.exits(place).last();
        assert_eq!(std::iter::successors(Some(0), onward).count(), 12);
        let hers = script.places.iter().filter(|it| it.rumour.contains("It is Dr Quill"));
        let [home] = Vec::from_iter(hers)[..] else { panic!("seed {seed}") };
        homes.insert(home.name.to_string());
        let names = Vec::from_iter(script.places.iter().map(|it| it.name.to_string()));
        seen.extend(names.clone());
        routes.insert(names);
    }
    assert_eq!((seen.len(), routes.len(), homes.len()), (43, 40, 3));
    assert!(dealt(&book, 7) == dealt(&book, 7));
}

#[test]
fn every_place_on_offer_is_named_on_the_smallest_map() {
    let book = Arc::new(Book::built_in());
    for seed in 0..3 {
        let mut valley = Valley { phase: Phase::Camp, ..dealt(&book, seed) };
        // The last camp works out its odds, and so few lose quickly.
        valley.soldiers.truncate(1);
        valley.vehicles.clear();
        while !valley.place().leads_to.is_empty() {
            let text = crate::on_screen(valley.clone(), 1).resize(80, 24).text();
            let map = String::from_iter(text.lines().flat_map(|line| line.chars().take(39)));
            assert!(valley.place().leads_to.iter().all(|it| map.contains(&**it)), "{text}");
            let next = valley.script().exits(valley.here()).last().unwrap();
            valley.trail.push(next);
        }
    }
}

#[test]
fn a_march_says_which_landmarks_it_would_put_out_of_reach() {
    let mut valley = at_the_ford();
    let pits = place(&valley, "Tar Pits");
    Arc::make_mut(&mut valley.book).script.places[pits].landmark = true;
    valley.phase = Phase::Camp;
    let warns = |choice: &Choice| {
        choice.about.iter().any(|it| it.to_string().contains("no path leads to Tar Pits"))
    };
    // Of Long Grass, the Wreck and Spider Wood, only the last leads there.
    assert_eq!(Vec::from_iter(valley.page().choices[..3].iter().map(warns)), [true, true, false]);
}

#[test]
fn a_company_is_chosen_once_on_the_opening_page() {
    let mut valley = dealt(&Book::built_in().into(), 1);
    assert_eq!(valley.check(&Order::SetOut(3)), Err(Refusal::NoSuchThing));
    play(&mut valley, Order::SetOut(1), []);
    assert_eq!([0, 1, 2].map(|squad| valley.squad(squad).count()), [4, 4, 0]);
    assert_eq!(valley.soldiers[0].abilities, [Ability::Trapper]);
    assert_eq!(
        (valley.running().count(), &*valley.gear),
        (0, &[Goods::Flare, Goods::Dynamite][..])
    );
    assert_eq!(valley.check(&Order::SetOut(0)), Err(Refusal::NotNow));
}

#[test]
fn gear_goes_to_the_table_and_only_the_expeditions_own_is_used_up() {
    let mut valley = dealt(&Book::built_in().into(), 1);
    play(&mut valley, Order::SetOut(1), []);
    valley.gear = vec![Goods::Flare, Goods::Trap];
    valley.soldiers[1].abilities = vec![Ability::Sapper];
    play(&mut valley, Order::March(1), []);
    let mut field = Field::of(&mut valley);
    let scenario = Arc::clone(field.battle.scenario());
    let kit = &scenario.fieldcraft.as_ref().unwrap().kit;
    let mut names = Vec::from_iter(kit.iter().map(|&(_, gear)| &*scenario.gear(gear).name));
    names.sort_unstable();
    // The stores' flare and trap, the Trapper's bait and trap, and the Sapper's dynamite.
    assert_eq!(names, ["bait", "dynamite", "flare", "trap", "trap"]);
    let trap = kit.iter().find(|&&(_, gear)| scenario.gear(gear).name == "trap");
    field.state.land.kit = Vec::from_iter(trap.copied());
    let events = field.ends(&mut valley, VICTORY, []);
    assert_eq!(events.iter().filter(|it| matches!(it, Event::Used(_))).count(), 1);
    assert!(events.contains(&Event::Used(Goods::Flare)) && valley.gear[0] == Goods::Trap);
}

#[test]
fn gear_is_sold_only_with_fieldcraft_and_six_pieces_are_all_that_can_be_carried() {
    assert_eq!(camped().check(&Order::Buy(Goods::Bait)), Err(Refusal::NoSuchThing));
    let mut valley = dealt(&Book::built_in().into(), 1);
    play(&mut valley, Order::SetOut(2), []);
    // That company sets out with one.
    (1..6).for_each(|_| _ = play(&mut valley, Order::Buy(Goods::Bait), []));
    assert_eq!(valley.check(&Order::Buy(Goods::Bait)), Err(Refusal::TooMuchGear));
}
