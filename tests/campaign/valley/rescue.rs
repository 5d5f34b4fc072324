//! Lost battles, and the ways back from them.

use monster_hunt::campaign::Stage;
use monster_hunt::campaign::valley::{Account, Cause, Condition, Refusal, Search};

use super::aftermath::{cause, paid};
use super::*;

const CONCEDED: Outcome = Outcome { ending: Ending::Conceded(PLAYER), ..ROUT };

/// At the roll call, with these left lying.
fn routed(fallen: &[usize]) -> Valley {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    fallen.iter().for_each(|&who| _ = field.fell(&name(&valley, who), "rex"));
    field.ends(&mut valley, ROUT, []);
    assert_eq!(valley.validate(), Ok(()));
    valley
}

/// In camp, with these dead.
fn bereaved(dead: &[usize]) -> Valley {
    let mut valley = routed(dead);
    play(&mut valley, Order::Search(Search::Never), []);
    Valley { phase: Phase::Camp, ..valley }
}

#[test]
fn a_day_reaches_all_of_the_fallen_and_each_throws_as_if_down() {
    let mut valley = routed(&[GUNNER, LAW, REGULAR]);
    let hurried = Valley { spare_days: 0, ..valley.clone() };
    assert_eq!(hurried.check(&Order::Search(Search::ByDay)), Err(Refusal::NoTime));
    play(&mut valley, Order::Search(Search::ByDay), [4, 4, 4, 5, 5, 5]);
    let conditions = [GUNNER, LAW].map(|who| valley.soldiers[who].condition.clone());
    assert_eq!(conditions, [Condition::Fit, Condition::Wounded]);
    assert_eq!((cause(&valley, REGULAR), valley.spare_days), (Some(Cause::Wounds), 2));
}

#[test]
fn by_night_two_passes_reach_all_one_reaches_half_and_none_loses_the_rescuer() {
    let (start, night) = (routed(&[GUNNER, LAW, REGULAR]), Order::Search(Search::ByNight));
    assert_eq!(start.rescuer(), Some(VETERAN_LEADER));
    let [mut all, mut half, mut none] = [(); 3].map(|()| start.clone());
    play(&mut all, night, [5, 5, 1, 1, 1, 1, 1, 1]);
    play(&mut half, night, [5, 6, 1, 1, 1, 1]);
    play(&mut none, night, [6, 6]);
    assert_eq!([&all, &half, &none].map(|it| it.living().count()), [10, 9, 6]);
    assert_eq!(cause(&half, REGULAR), Some(Cause::LeftBehind));
    assert_eq!(cause(&none, VETERAN_LEADER), Some(Cause::LeftBehind));
}

#[test]
fn a_squad_that_is_cut_to_two_joins_another() {
    assert_eq!([0, 1].map(|it| bereaved(&[2, 4]).squad(it).count()), [3, 5]);
    let valley = bereaved(&[2, 4, 6]);
    assert_eq!([0, 1].map(|it| valley.squad(it).count()), [0, 7]);
    assert_eq!(valley.living().filter(|(_, it)| it.leads).count(), 1);
}

#[test]
fn a_gutted_party_gets_relief_once_and_pays_for_it_with_half_of_what_it_wins() {
    assert_eq!(bereaved(&[2, 3, 4, 5]).check(&Order::CallForRelief), Err(Refusal::NoRelief));
    let mut valley = bereaved(&[2, 3, 4, 5, 6]);
    play(&mut valley, Order::CallForRelief, []);
    assert_eq!((valley.living().count(), valley.debt), (10, 5 * 6));
    march(&mut valley, &["Long Grass"]);
    let events = Field::of(&mut valley).ends(&mut valley, VICTORY, []);
    assert_eq!((paid(&events, &Account::Debt), valley.debt), (-18 / 2, 30 - 9));
}

#[test]
fn the_last_failure_that_a_campaign_allows_ends_it_there_and_is_foretold() {
    for (failed, goes_on) in [(1, true), (2, false)] {
        let mut valley = Valley { battles: failed, ..at_the_ford() };
        Arc::make_mut(&mut valley.book).script.failures = 3.try_into().ok();
        let terms =
            String::from_iter(valley.page().choices[0].about.iter().map(ToString::to_string));
        assert_eq!(terms.contains("Anything but a victory ends"), !goes_on, "{terms}");
        Field::of(&mut valley).ends(&mut valley, ROUT, []);
        assert_eq!(crate::prose(&valley).contains("One more failure"), goes_on);
        play(&mut valley, Order::Continue, []);
        assert_eq!(valley.stage() != Stage::Over { won: false }, goes_on);
    }
}

#[test]
fn conceding_collects_nothing_and_shakes_no_great_beast_off() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    field.fell("pteranodon", &name(&valley, LAW));
    let events = field.ends(&mut valley, CONCEDED, []);
    assert_eq!([Account::Trophies, Account::Fortune].map(|it| paid(&events, &it)), [0, 0]);
    assert_eq!(&*valley.beasts[0].kind, "tyrannosaurus rex", "though it had yet to come on");
    assert!(valley.beast_due_at(place(&valley, "Long Grass")).is_some());

    march(&mut valley, &["Long Grass"]);
    Field::of(&mut valley).ends(&mut valley, CONCEDED, []);
    assert!(valley.beast_due_at(place(&valley, "Salt Lick")).is_some());
}

#[test]
fn only_those_with_a_creature_near_throw_when_the_field_is_conceded() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    let (flyer, caught) = (field.id("pteranodon"), field.id(&name(&valley, REGULAR)));
    field.state[caught].at = field.state[flyer].at.offset(-10, 0);
    field.ends(&mut valley, CONCEDED, [6, 6]);
    assert_eq!((cause(&valley, REGULAR), valley.living().count()), (Some(Cause::Wounds), 9));
}
