//! The choices of the camp.

use std::cmp::Reverse;

use itertools::Itertools;

use super::effects;
use super::nouns;
use super::sheets::ROSTER;
use crate::campaign::Prose;
use crate::campaign::valley::route::chance_of_passing;
use crate::campaign::valley::script::Happening;
use crate::campaign::valley::{
    Ability, COMPANY, Condition, Goods, Order, SQUADS, Soldier, Valley, Weapon, battle,
};
use crate::campaign::words::*;

pub(super) fn camp(valley: &Valley) -> Page {
    let exits = valley.script().exits(valley.here());
    let mut choices: Vec<_> = exits.map(|to| march(valley, to)).collect();
    let (relief, give_up) = valley.is_gutted().then(|| last_resorts(valley)).unzip();
    choices.extend(relief.flatten());
    choices.extend([scouting(valley), requisition(valley)]);
    choices.extend(sick_bay(valley));
    let rest = Choice::order("Rest for a day", Order::Rest)
        .note(Span::quiet(format!("{} to spare", valley.spare_days)))
        .about("Everyone is fit again, and each recruit gains 1 experience. It uses a spare day.");
    choices.extend([rest, squads(valley)].into_iter().chain(give_up));
    let title = format!("Camp at {}", nouns::place(&valley.place().name));
    Page::new(title, fireside(valley), choices)
}

/// A moment from the evening, about whoever has just died if anyone has.
fn fireside(valley: &Valley) -> Option<Line> {
    let fallen = valley.mourned();
    let talk = valley.talk().map(|(_, talk)| talk);
    // The wounded may mourn, but they do not dance or stand watch.
    let is_up =
        |it: &Soldier| fallen.is_some() || talk.is_some() || it.condition != Condition::Wounded;
    let is_known = |it: &Soldier| it.battles > 0 || valley.battles == 0;
    let living: Vec<_> = valley.living().filter(|(_, it)| is_known(it) && is_up(it)).collect();
    let friend = |who| living.iter().find(|&&(it, _)| Some(it) == valley.friend_of(who));
    let dice = &mut valley.hidden_dice("fireside", valley.here());
    let &(who, one) = fallen.and_then(|(who, ..)| friend(who)).or(dice.pick(&living))?;
    let (_, other) = friend(who).or(living.iter().find(|&&(it, _)| it != who))?;
    let scenes = if fallen.is_some() { &COMPANY.mourning } else { &COMPANY.fireside };
    let place = valley.hidden_dice("scenes", 0).below(scenes.len()) + valley.trail.len();
    let scene = talk.map_or(scenes[place % scenes.len()].clone(), |it| Prose::from(&*it.text));
    let fallen = talk.and_then(|it| it.fallen.as_ref()).or(fallen.map(|(_, it)| &it.name));
    let scene = scene.casting("one", &one.name).casting("other", &other.name);
    paragraphs(&scene.casting("fallen", fallen.map_or("", |name| name))).next()
}

fn march(valley: &Valley, to: usize) -> Choice {
    let (stop, known) = (&valley.script().places[to], valley.known_at(to));
    let report = known.filter(|it| !it.hint.is_empty());
    let beast = valley.beast_due_at(to).filter(|_| valley.is_a_battle_at(to) != Some(false));
    let may_drive = valley.is_a_battle_at(to) != Some(false) && known.is_none_or(|it| !it.on_foot);
    let fuel = Valley::FUEL * valley.running().count() as u32;
    let is_unprepared = valley.battles == 0
        && valley.is_a_battle_at(to) == Some(true)
        && valley.supply >= fuel + valley.price(Goods::Recruit);
    let shortage =
        format!("Fuel for a battle takes {fuel} supply, and you have {}.", valley.supply);
    // The last battle is reckoned here, while there is time to buy for it.
    let is_foreseen = known.is_some() || stop.waits.len() == 1;
    let is_risky = stop.is_a_finale() && is_foreseen && valley.is_a_battle_at(to) == Some(true);
    let choice = Choice::order(format!("March to {}", nouns::place(&stop.name)), Order::March(to));
    Choice { is_risky, ..choice.guarded() }
        .note((!is_risky).then(|| nouns::outlook(valley, to)))
        .about(match report {
            Some(it) => say![good("Scouted: "), &it.hint, tracks(valley, it)],
            None => say![&stop.rumour],
        })
        .about(is_unprepared.then_some("Buy what you need before you march."))
        .about(passed_by(valley, to))
        .about(known.filter(|it| it.is_a_battle()).map(|it| effects::terms(valley, it)))
        .about(beast.map(|it| say![nouns::beast(it), " is on your trail."]))
        .about(nouns::onward(valley, to).map(|it| Span::quiet(format!("It leads on to {it}."))))
        .warning((may_drive && fuel > valley.supply).then_some(shortage))
}

/// Every kind of creature that may come to a battle, whatever its hint leaves out.
fn tracks(valley: &Valley, happening: &Happening) -> Option<Span> {
    let kinds =
        listed_if_any(battle::creatures(valley, happening).iter().map(|it| nouns::kind(it)))?;
    Some(Span::quiet(format!(" Signs of {kinds}.")))
}

/// The landmarks that a march would put out of reach, with the rumour of the furthest.
fn passed_by(valley: &Valley, to: usize) -> Option<Line> {
    let script = valley.script();
    let (now, then) = (script.beyond(valley.here()), script.beyond(to));
    let is_lost = |&it: &usize| script.places[it].landmark && now[it] && !then[it] && it != to;
    let lost = (0..now.len()).filter(is_lost);
    let rumour = &script.places[lost.clone().next_back()?].rumour;
    let warning = format!("From there, no path leads to {}.", nouns::any_of(valley, lost)?);
    Some(sentences([say![bad(warning)], Line::prose(rumour).in_ink(Ink::Quiet)]))
}

fn scouting(valley: &Valley) -> Choice {
    let mut fit: Vec<_> = valley.fit().collect();
    fit.sort_by_key(|(_, it)| Reverse((it.has(Ability::Pathfinder), it.rep(), !it.leads)));
    let scout = |&(who, soldier): &(usize, &Soldier)| {
        let rep = soldier.rep();
        let [news, surprise] = [1, 2].map(|needs| odds(chance_of_passing(needs, rep)));
        let cost = match soldier.has(Ability::Pathfinder) {
            true => "A Pathfinder comes back unhurt, and fit to fight.",
            false => "With no pass the scout is wounded, and otherwise sits out the next place.",
        };
        let odds = phrase!("{} for news, {} for surprise too", news.clone(), surprise);
        Choice::order(soldier.title(), Order::Scout(who))
            .note(armed(soldier, news.text))
            .about(phrase!("Two dice against REP {rep}: {}. {cost}", odds))
            .about(nouns::service(soldier))
            .closing()
    };
    let note = match (valley.has_surprise, valley.has_sent_a_scout) {
        (true, _) => Some(good("surprise")),
        (_, done) => done.then(|| Span::quiet("done")),
    };
    let news = match valley.script().exits(valley.here()).all(|it| valley.known_at(it).is_some()) {
        true => "You know what waits ahead, but a good scout may find",
        false => "Learn what waits ahead. A good scout also finds",
    };
    Choice::menu("Send a scout", Some(ROSTER), fit.iter().map(scout).collect())
        .note(note)
        .about(format!("{news} a way to surprise it, so that the creatures miss their first turn."))
}

fn requisition(valley: &Valley) -> Choice {
    let offer = |goods: Goods| {
        let about = COMPANY.goods.iter().find(|it| it.0 == goods).map(|it| &it.1);
        let upkeep =
            format!(" It burns {} supply a battle, and cannot go everywhere.", Valley::FUEL);
        let is_marked_up = valley.price(goods) > valley.script().list_price(goods);
        let have = Span::quiet(format!("have {:<2} ", valley.in_hand(goods)));
        let price = Span::number(format!("{:>2}", valley.price(goods)));
        Choice::order(capitalised(goods.name()), Order::Buy(goods))
            .note(say![(valley.in_hand(goods) > 0).then_some(have), price, " supply"])
            .about(say![about.map(|it| Line::prose(it)), goods.ride().map(|_| Span::quiet(upkeep))])
            .about(is_marked_up.then(|| Span::quiet("Each that you have makes the next dearer.")))
    };
    Choice::menu("Call for an airdrop", Some(ROSTER), valley.on_sale().map(offer).collect())
        .note(Span::quiet(format!("{} to spend", valley.supply)))
        .about("Spend supply on recruits, weapons and vehicles. Trophies and victories earn more.")
}

/// The relief party if it can still be had, and giving up.
fn last_resorts(valley: &Valley) -> (Option<Choice>, Choice) {
    let (soldiers, debt) = (valley.shortfall(), valley.shortfall() * Valley::RELIEF);
    let relief = Choice::order("Call for relief", Order::CallForRelief)
        .note(bad(format!("owe {debt}")))
        .about(format!(
            "{} at REP 4 will drop in, with a machine gun and a LAW. Half of what each battle \
             brings goes to the debt. There will be no second relief.",
            counted(soldiers as usize, "soldier")
        ));
    let end =
        Choice::order("End the campaign in defeat", Order::GiveUp).about("There is no undoing it.");
    let give_up =
        Choice::menu("Give up", None, vec![end]).about("Stay here, and wait for the end.");
    ((!valley.has_had_relief).then_some(relief), give_up)
}

fn sick_bay(valley: &Valley) -> Option<Choice> {
    let treat = |(who, soldier): (usize, &Soldier)| {
        about(Choice::order(soldier.title(), Order::Treat(who)), soldier)
            .note(say![Span::number(Valley::TREATMENT), " supply"])
    };
    let choices: Vec<_> = valley.wounded().map(treat).collect();
    let count = choices.len();
    let about = "Left alone, they miss the next battle and then mend. Treated, they are fit now.";
    let menu = Choice::menu("Treat the wounded", Some(ROSTER), choices).about(about);
    (count > 0).then(|| menu.note(bad(format!("{count} wounded"))))
}

/// Adds what there is to know of a soldier to a choice that is about them.
pub(super) fn about(choice: Choice, soldier: &Soldier) -> Choice {
    choice.about(nouns::service(soldier)).about(Span::quiet(nouns::story(soldier, 1)))
}

/// A note that begins with the soldier's weapon.
pub(super) fn armed(soldier: &Soldier, rest: impl Part) -> Line {
    say![Span::quiet(format!("{}  ", soldier.weapon.name())), rest]
}

pub(super) fn by_squad(valley: &Valley) -> Vec<(usize, &Soldier)> {
    valley.living().sorted_by_key(|(_, soldier)| (soldier.squad, !soldier.leads)).collect()
}

pub(super) fn squads(valley: &Valley) -> Choice {
    let soldier = |(who, soldier): (usize, &Soldier)| {
        let others = (0..SQUADS.len()).filter(|&squad| squad != soldier.squad);
        let transfers = others.map(|squad| {
            let size = valley.squad(squad).count();
            let size = if size == 0 { "empty".into() } else { format!("{size} strong") };
            Choice::order(format!("Move to {}", SQUADS[squad]), Order::Transfer { who, squad })
                .note(Span::quiet(size))
                .about("A big squad is slow to lose half of its number. Small ones can be in more places.")
        });
        let promotion = (!soldier.leads).then(|| {
            Choice::order(format!("Lead {}", SQUADS[soldier.squad]), Order::Promote(who))
                .about("Only a leader can rally a squad that runs.")
        });
        let arms = Weapon::ALL.into_iter().filter(|&it| it != soldier.weapon).map(|weapon| {
            let source = "It comes from the stores, or from somebody who is not going.";
            let stored = format!("The {} goes into the stores.", soldier.weapon.name());
            Choice::order(format!("Carry {}", one(weapon.name())), Order::Arm { who, weapon })
                .about((weapon != Weapon::Rifle).then_some(source))
                .about((soldier.weapon != Weapon::Rifle).then_some(stored))
        });
        let friend = valley.living_friend_of(who);
        let choices = transfers.chain(promotion).chain(arms).map(Choice::closing).collect();
        about(Choice::menu(&soldier.name, None, choices), soldier)
            .about(
                friend
                    .map(|it| phrase!("{}'s friend. In one squad, each has 1 more DV.", &it.name)),
            )
            .note(armed(soldier, nouns::squad(soldier.squad)))
    };
    let soldiers = by_squad(valley).into_iter().map(soldier).collect();
    Choice::menu("Arrange the squads", Some(ROSTER), soldiers)
        .about("Who is in which squad, who leads it, and who carries what.")
}
