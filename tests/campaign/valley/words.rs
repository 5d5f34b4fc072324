//! What the expedition is told before a choice, after a battle and at the end.

use monster_hunt::campaign::valley::{COMPANY, Condition, Search, Weapon};

use super::*;
use crate::{offer, prose, told};

#[test]
fn a_choice_has_a_note_only_if_it_has_a_cost_or_odds_and_then_it_has_both() {
    let mut valley = at_the_ford();
    march(&mut valley, &["Spider Wood", "Tar Pits"]);
    let notes: Vec<_> = valley.page().choices.into_iter().map(|choice| choice.note).collect();
    // One pass of two dice is 75%, 89% or 97%, by REP.
    let odds = ["75%", "89%", "97%"]
        [usize::from(valley.soldiers[valley.volunteer().unwrap()].rep().0 - 3)];
    assert_eq!(notes[0].to_string(), format!("a day, {odds}"));
    assert!(notes[1].is_empty() && notes[2].is_empty());
}

#[test]
fn a_vehicle_that_there_is_no_fuel_for_is_not_left_behind_in_silence() {
    let mut valley = camped();
    let jeep = valley.vehicles[0].name.clone();
    valley.supply = 1;
    let (_, about) = offer(&valley, "March to Fern Flats");
    assert!(about.starts_with("Fuel for a battle takes 2 supply, and you have 1."), "{about}");
    march(&mut valley, &["Fern Flats"]);
    let said =
        format!("10 soldiers will go in. {jeep} must stay behind, for want of supply for fuel.");
    assert_eq!(offer(&valley, "Go in").1, said);
    play(&mut valley, Order::GoIn, []);
    assert!(prose(&valley).starts_with(&said));
}

#[test]
fn each_weapon_that_is_lost_is_told_once_with_its_owner() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    let owners = [3, LAW].map(|who| name(&valley, who));
    owners.iter().for_each(|owner| _ = field.fell(owner, "rex"));
    field.ends(&mut valley, ROUT, []);
    let events = play(&mut valley, Order::Search(Search::Never), []);
    for text in [prose(&valley), told(&valley, &events)] {
        assert_eq!(text.matches("LAW is lost too").count(), 2);
        assert!(
            owners.iter().all(|it| text.contains(&format!("{it}'s LAW is lost too."))),
            "{text}"
        );
    }
    let stored = Event::Issued { weapon: Weapon::Law, to: None };
    let said = told(&valley, &[stored.clone(), stored]);
    assert_eq!(said, "The stores gain a LAW.\nThe stores gain another LAW.\n");
}

#[test]
fn nothing_that_is_said_of_the_dead_needs_a_body() {
    for text in COMPANY.lives.iter().map(|life| &life.left).chain(&COMPANY.mourning) {
        assert!(["grave", "buri", "bury", "marker"].iter().all(|it| !text.contains(it)), "{text}");
    }
}

#[test]
fn an_ending_speaks_of_nothing_as_yet_to_come() {
    let mut valley = camped();
    valley.phase = Phase::Over(0);
    let sheets = valley.sheets(80).into_iter().filter(|sheet| sheet.title == "Memorial");
    let memorial: String = sheets.flat_map(|sheet| sheet.lines).map(|it| it.to_string()).collect();
    assert_eq!(memorial, "Nobody died.");
    assert_eq!(prose(&valley).matches("(never in a battle)").count(), 10);
    assert!(!prose(&valley).contains(" yet"));
}

#[test]
fn a_reward_that_there_is_no_room_for_is_said_to_be_left() {
    let mut valley = at_the_ford();
    (valley.phase, valley.supply) = (Phase::Camp, 500);
    for _ in 10..17 {
        play(&mut valley, Order::Buy(Goods::Recruit), []);
    }
    // Spider Wood gives two soldiers, and the roster has room for one.
    march(&mut valley, &["Spider Wood"]);
    let events = Field::of(&mut valley).ends(&mut valley, VICTORY, []);
    assert_eq!(events.iter().filter(|&it| *it == Event::NoRoomFor(Goods::Recruit)).count(), 1);
    assert!(prose(&valley).contains("The expedition is full, and has to leave a soldier behind."));
}

#[test]
fn one_whose_throw_has_failed_is_dead_on_the_roster_at_the_next_throw() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    for who in [GUNNER, REGULAR] {
        field.fell(&name(&valley, who), "rex");
    }
    let state = Snapshot { outcome: Some(VICTORY), ..field.state };
    let battle = Battle::restore(field.battle.scenario().clone(), state).unwrap();
    let mut is_dead = Vec::new();
    let watcher = &mut |campaign, _: &[AnyEvent]| {
        let AnyCampaign::Valley(now) = campaign else { panic!("it is another campaign") };
        is_dead.push(matches!(now.soldiers[GUNNER].condition, Condition::Dead(_)));
    };
    let mut dice = Scripted::new([6, 6, 1, 1].map(Face), Seeded::new(0));
    let mut umpire = Umpire::new(&mut dice);
    umpire.watcher = Some(watcher);
    valley.after_battle(&battle, &mut umpire);
    assert_eq!(is_dead, [false, true]);
}

#[test]
fn an_option_is_told_in_sentences_with_like_things_counted_and_idle_ones_left_out() {
    let mut valley = camped();
    march(&mut valley, &["Fern Flats", "Hot Springs"]);
    let option = r#"(label: "Dig", days: 1, supply: 2, then: (effects: [
        Gain(Dynamite), Gain(Dynamite), Wound, Supply(5), Heal, Drill(1),
    ]))"#;
    let here = valley.here();
    for happening in &mut Arc::make_mut(&mut valley.book).script.places[here].waits {
        happening.options = vec![ron::from_str(option).unwrap()];
    }
    let who = name(&valley, valley.volunteer().unwrap());
    let said = format!(
        "It costs a day and 2 supply. You gain 2 sticks of dynamite and 5 supply, {who} is \
         wounded, and everyone gains 1 experience."
    );
    assert_eq!(offer(&valley, "Dig").1, said);
}

#[test]
fn a_scout_reports_every_kind_that_will_come() {
    let mut valley = camped();
    march(&mut valley, &["Fern Flats", "Hot Springs"]);
    (valley.phase, valley.scouted) = (Phase::Camp, vec![place(&valley, "The Ford")]);
    let (_, about) = offer(&valley, "March to the Ford");
    assert!(about.ends_with("Signs of T. rex and pteranodon."), "{about}");
}

#[test]
fn a_report_tells_of_the_allies_who_fell_and_of_those_who_got_up_or_ran() {
    let mut valley = at_the_ford();
    march(&mut valley, &["Long Grass", "Painted Caves", "Stilt Village"]);
    let (mut field, hit) = (Field::of(&mut valley), name(&valley, REGULAR));
    for who in ["Heron", "Reed", &hit] {
        field.fell(who, "Otter");
    }
    let runaway = field.id(&name(&valley, RECRUIT));
    field.state[runaway].status = Status::Gone;
    field.ends(&mut valley, VICTORY, [1, 1]);
    let report = prose(&valley);
    assert!(report.contains("Heron and Reed fell fighting beside you."), "{report}");
    assert!(report.contains(&format!("Hit, and only shaken: Pte {hit}.")), "{report}");
    assert!(report.contains(&format!("of it: Pte {}.", name(&valley, RECRUIT))), "{report}");
}

#[test]
fn the_eve_of_the_last_battle_says_what_dr_quill_was_for() {
    let mut valley = Valley::new(Book::built_in().into(), 1, Difficulty::Normal);
    valley.trail.push(place(&valley, "The Airstrip"));
    valley.phase = Phase::Muster;
    assert!(prose(&valley).contains("Dr Quill would have known what to do."));
    valley.finds.push("Dr Quill".into());
    assert!(prose(&valley).contains("with the salt") && !prose(&valley).contains("would have"));
}

#[test]
fn dispatches_name_whoever_killed_the_greatest_creature_unless_they_ran() {
    let report = |status| {
        let mut valley = at_the_ford();
        let (mut field, killer) = (Field::of(&mut valley), name(&valley, RECRUIT));
        field.fell("rex", &killer);
        let id = field.id(&killer);
        field.state[id].status = status;
        field.ends(&mut valley, VICTORY, []);
        prose(&valley).replace(&killer, "X")
    };
    let mention = "Mentioned in dispatches: Pte X, who killed a T. rex.";
    assert!(report(Status::Active).contains(mention), "{}", report(Status::Active));
    assert!(!report(Status::Gone).contains("dispatches"));
}

#[test]
fn nothing_is_paid_or_learnt_after_the_last_battle() {
    let mut valley = camped();
    valley.trail.push(place(&valley, "Last Fire"));
    march(&mut valley, &["The Airstrip"]);
    valley.soldiers[RECRUIT].experience = 2;
    let mut field = Field::of(&mut valley);
    let (supply, killer) = (valley.supply, field.id(&name(&valley, RECRUIT)));
    let beast = field.battle.active().find(|(_, it)| it.side != PLAYER).unwrap().0;
    (field.state[beast].status, field.state[beast].felled_by) = (Status::Dead, Some(killer));
    field.ends(&mut valley, VICTORY, []);
    assert_eq!((valley.supply, valley.soldiers[RECRUIT].experience), (supply, 2));
    assert!(!prose(&valley).contains("Supply") && !prose(&valley).contains("REP"));
}

#[test]
fn the_roster_counts_like_stores_together() {
    let mut valley = camped();
    valley.gear = vec![Goods::Bait, Goods::Flare, Goods::Bait];
    let stores = valley.sheets(80)[0].lines.last().unwrap().to_string();
    assert_eq!(stores, "You have a flare and 2 pieces of bait.");
}

#[test]
fn the_wounded_take_no_part_in_the_fun_at_the_fire() {
    let mut valley = camped();
    valley.soldiers.iter_mut().skip(2).for_each(|it| it.condition = Condition::Wounded);
    let text = prose(&valley);
    assert!(!text.is_empty());
    assert!(valley.soldiers.iter().skip(2).all(|it| !text.contains(&*it.name)), "{text}");
}
