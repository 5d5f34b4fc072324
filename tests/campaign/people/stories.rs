//! The People's stories, and what they can do.

use monster_hunt::campaign::people::{Cache, Effect, Fate, INCIDENTS, Nature, Test};
use monster_hunt::campaign::story::{self, Setting};
use monster_hunt::campaign::{AnyCampaign, Name};

use super::*;

fn named(people: &People, nature: Nature) -> Name {
    people.folk.iter().find(|person| person.nature == nature).unwrap().name.clone()
}

#[test]
fn there_are_forty_and_more_with_no_faults() {
    let mut library = in_camp().library().to_vec();
    // An incident leaves a memory too.
    library[0].options[0].then.remember.extend(INCIDENTS.iter().map(|it| it.id.clone()));
    assert_eq!(story::faults(&library), []);
    assert!(library.len() >= 40);
}

#[test]
fn only_hunters_are_hurt_or_learn_or_throw_for_skill() {
    for story in in_camp().library() {
        let hunts = |role: &Name| {
            story.cast.iter().any(|it| it.role == *role && it.is.iter().any(|it| it.hunts()))
        };
        for option in &story.options {
            let fates =
                [&option.then].into_iter().chain(&option.otherwise).flat_map(|it| &it.fates);
            let fated = fates.filter(|it| it.1 != Fate::Lost).map(|it| &it.0);
            let tested = option.test.iter().filter(|it| !matches!(it.1, Test::Luck(_)));
            assert!(fated.chain(tested.map(|it| &it.0)).all(hunts), "{}", story.id);
        }
    }
}

#[test]
fn a_dozen_have_names_and_the_hunters_among_them_are_first_to_search() {
    let mut people = People::new(7, Difficulty::Normal);
    play(&mut people, Order::Begin, &[CALM]);
    play(&mut people, Order::Muster(8), &[]);
    let goes = |name: &Name| people.party().any(|hunter| name.is(&hunter.name));
    assert_eq!(people.folk.len(), 12);
    assert!(people.folk.iter().all(|it| goes(&it.name) == it.nature.hunts()));
}

#[test]
fn the_lost_leave_the_tribe_and_can_be_mourned() {
    let mut people = in_camp();
    let lost = [Nature::Veteran, Nature::Eldest].map(|nature| named(&people, nature));
    for who in lost.iter().chain(&lost) {
        with_dice(&[], |umpire| people.apply_fate(who, &Fate::Lost, umpire));
    }
    assert_eq!((people.hunters.len(), people.kin, people.people(false)), (25, 37, lost.into()));
    assert_eq!(AnyCampaign::from(people).validate_save(), Ok(()));
}

#[test]
fn meat_that_is_found_is_carried_or_lies_and_a_raid_takes_its_share() {
    let mut people = in_camp();
    with_dice(&[], |umpire| people.apply_effect(&Effect::Meat(220), umpire));
    with_dice(&[], |umpire| people.apply_effect(&Effect::Raid(20), umpire));
    let cache = Cache { at: CAMP, meat: Larder::of_fresh(80), is_covered: false };
    assert_eq!((people.load.total(), &people.caches), (160, &vec![cache]));
    let refusal = Refusal::TooLittleMeat { needs: 241, has: 240 };
    assert_eq!(people.check_cost(&Effect::Meat(-241)), Err(refusal.into()));
}

#[test]
fn luck_lasts_four_days() {
    let mut people = in_camp();
    with_dice(&[], |umpire| people.apply_effect(&Effect::Luck(10), umpire));
    let chances = [(); 5].map(|()| {
        let chance = people.chance_at(CAMP).total();
        play(&mut people, Order::Rest, &[CALM]);
        chance
    });
    assert_eq!(chances, [43, 43, 43, 43, 33]);
}

#[test]
fn heart_is_the_deaths_that_the_tribe_can_bear() {
    let mut people = at_the_caves();
    people.store = Larder::default();
    with_dice(&[], |umpire| people.apply_effect(&Effect::Heart(2), umpire));
    while people.ending().is_none() {
        people.apply(&Order::Rest, &mut Umpire::new(&mut Seeded::new(1)));
    }
    // Every third has a name.
    assert_eq!((people.starved, people.people(false).len()), (10, 3));
}

#[test]
fn one_who_is_hurt_at_home_is_replaced_in_the_party() {
    let mut people = People::new(7, Difficulty::Normal);
    let who = named(&people, Nature::Boaster);
    with_dice(&[], |umpire| people.apply_fate(&who, &Fate::Hurt(30), umpire));
    assert_eq!((people.party().count(), people.fit_party().count()), (14, 14));
}

#[test]
fn no_legend_tells_of_the_dead_as_living() {
    let mut people = in_camp();
    let [old, child] = [Nature::Veteran, Nature::Child].map(|nature| named(&people, nature));
    let legend = |who: &Name| Name::from(format!("{who}'s luck still holds.").as_str());
    people.chronicle.legends = vec![legend(&old), legend(&child)];
    with_dice(&[], |umpire| people.apply_fate(&old, &Fate::Lost, umpire));
    assert_eq!(people.chronicle.legends, [legend(&child)]);
}

#[test]
fn a_winter_that_is_provided_for_passes_on_one_key_but_for_its_stories() {
    let mut people = at_the_caves();
    assert_eq!(people.check(&Order::Stay), Err(Refusal::NoCauseToStay));
    people.store = Larder::of_smoked(4000);
    // Twelve stories in 30 days are one in two and a half, so a fifth is due on day 11.
    people.chronicle.met = ["a", "b", "c", "d"].map(Name::from).into();
    play(&mut people, Order::Stay, &[CALM; 10]);
    assert_eq!(people.time.day(), 11);
}

#[test]
fn the_luck_of_two_stories_adds_up_and_each_lasts_its_own_four_days() {
    let mut people = in_camp();
    let chances = [10, 5, 0, 0, 0, 0].map(|luck| {
        if luck > 0 {
            with_dice(&[], |umpire| people.apply_effect(&Effect::Luck(luck), umpire));
        }
        let chance = people.chance_at(CAMP).total();
        play(&mut people, Order::Rest, &[CALM]);
        chance
    });
    assert_eq!(chances, [43, 48, 48, 48, 38, 33]);
}
