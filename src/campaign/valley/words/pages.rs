//! Events, honours, and the eve of a battle.

use super::camp::{about, by_squad, squads};
use super::nouns::{self, effects, paragraphs};
use super::sheets::ROSTER;
use crate::campaign::valley::script::Course;
use crate::campaign::valley::{Ability, Order, Soldier, Valley, Vehicle};
use crate::campaign::words::{Choice, Page, bad, good};
use crate::narrate::{Line, Span, counted, listed, say};

pub(super) fn honours(valley: &Valley, who: usize) -> Page {
    let soldier = &valley.soldiers[who];
    let deeds = soldier.history.iter().rev().take(2).rev().map(nouns::deed);
    let prose = vec![
        say![format!("{} has lasted long enough to be known for something.", soldier.title())],
        say![nouns::service(soldier)],
        say![Span::quiet(Line::joined(
            [soldier.life.past.to_string()].into_iter().chain(deeds),
            " "
        ))],
    ];
    let learn = |ability: Ability| {
        Choice::order(ability.name(), Order::Learn(ability)).about(ability.meaning())
    };
    Page::new(soldier.title().to_string(), prose, valley.abilities_open_to(who).map(learn).into())
}

pub(super) fn dilemma(valley: &Valley) -> Page {
    let volunteer = valley.volunteer().map(|who| &valley.soldiers[who]);
    let name = valley.volunteers_name();
    let option = |(index, option): (usize, &Course)| {
        let days = (option.days > 0).then(|| counted(option.days.into(), "day"));
        let supply = (option.supply > 0).then(|| format!("{} supply", option.supply));
        let costs: Vec<_> = days.into_iter().chain(supply).collect();
        let cost = (!costs.is_empty()).then(|| say!["It costs ", bad(listed(&costs)), ". "]);
        let choice =
            Choice::order(option.label.casting("name", name).to_string(), Order::Choose(index));
        let then = effects(&option.then.effects, name);
        match option.passes.zip(volunteer) {
            Some((needs, soldier)) => {
                let (odds, rep) = (nouns::odds(needs, soldier.rep()), soldier.rep());
                let test = format!(
                    "{} has to pass {needs} of 2 dice against REP {rep}. ",
                    soldier.title()
                );
                let otherwise = effects(&option.otherwise.effects, name);
                let ways = say![Span::number(&odds), ": ", then, ". Otherwise: ", otherwise, "."];
                choice.note(Span::number(odds)).about(say![cost, test, ways])
            }
            None => choice.note(Span::quiet(costs.join(", "))).about(say![
                cost,
                "It brings ",
                then,
                "."
            ]),
        }
    };
    let happening = valley.happening();
    let prose = paragraphs(&valley.cast(&happening.text)).collect();
    let choices = happening.options.iter().enumerate().map(option).collect();
    Page::new(valley.place().name.to_string(), prose, choices)
}

pub(super) fn muster(valley: &Valley) -> Page {
    let happening = valley.happening();
    let going = |goes: bool| if goes { good("goes") } else { Span::quiet("stays") };
    let soldier = |(who, soldier): (usize, &Soldier)| {
        let order = Order::Send { who, goes: !soldier.goes };
        let state = if soldier.is_fit() { going(soldier.goes) } else { nouns::condition(soldier) };
        about(Choice::order(soldier.title().to_string(), order), soldier)
            .note(say![Span::quiet(format!("{}  ", nouns::weapon(soldier.weapon))), state])
    };
    let vehicle = |(vehicle, it): (usize, &Vehicle)| {
        Choice::order(it.name.to_string(), Order::Drive { vehicle, goes: !it.goes })
            .note(say![Span::quiet(format!("{}  ", nouns::ride(it.ride))), going(it.goes)])
            .about(format!("It burns {} supply if it goes.", Valley::FUEL))
    };
    let roll = by_squad(valley).into_iter().map(soldier).chain(valley.running().map(vehicle));
    let forage = format!(
        "Each fit soldier who stays is safe, and forages {} supply unless the field is lost, but \
         learns nothing.",
        Valley::FORAGE
    );
    let fuel = (valley.fuel() > 0).then(|| format!(" Fuel costs {} supply.", valley.fuel()));
    let unfit = valley.living().filter(|(_, soldier)| !soldier.is_fit());
    let unfit =
        Line::listed(unfit.map(|(_, it)| say![it.name.to_string(), " is ", nouns::condition(it)]));
    let unfit = (!unfit.is_empty()).then(|| say![" ", unfit, "."]);
    let choices = vec![
        Choice::order("Go in", Order::GoIn)
            .about(say![force(valley), unfit, fuel])
            .about(nouns::terms(happening)),
        Choice::menu("Choose who goes", Some(ROSTER), roll.collect())
            .note(Span::quiet(format!("{} of {}", valley.going(), valley.living().count())))
            .about(forage),
        squads(valley),
    ];
    let prose = paragraphs(&valley.cast(&happening.text)).chain(omens(valley)).collect();
    Page::new(valley.place().name.to_string(), prose, choices)
}

pub(super) fn briefing(valley: &Valley) -> Page {
    let way_out = match valley.is_at_a_finale() {
        true => "This is the last battle. Only a victory gets anyone home.",
        false => {
            "If it goes badly, withdraw by the table's edge. The march goes on, less a third of \
             the supply and anyone left lying there."
        }
    };
    let prose =
        [say![force(valley)]].into_iter().chain(omens(valley)).chain([say![Span::quiet(way_out)]]);
    Page::new(format!("{}: contact", valley.place().name), prose.collect(), Vec::new())
}

/// `9 soldiers go in, with Doris.`
fn force(valley: &Valley) -> String {
    let vehicles: Vec<_> =
        valley.running().filter(|(_, it)| it.goes).map(|(_, it)| &it.name).collect();
    let with =
        if vehicles.is_empty() { String::new() } else { format!(", with {}", listed(vehicles)) };
    format!("{} will go in{with}.", counted(valley.going(), "soldier"))
}

fn omens(valley: &Valley) -> impl Iterator<Item = Line> {
    let beast = valley.beast_due_at(valley.here());
    let beast = beast.map(|it| {
        say![nouns::beast(it), " has followed you, and will come at the sound of firing."]
    });
    let surprise = valley.has_surprise.then(|| say![good("They do not know that you are here.")]);
    beast.into_iter().chain(surprise)
}
