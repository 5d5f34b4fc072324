//! The top line, and the pages of events, honours and the eve of a battle.

use super::camp::{about, armed, by_squad, camp, squads};
use super::effects::{self, effects};
use super::nouns;
use super::sheets::ROSTER;
use super::tale;
use crate::campaign::Commander;
use crate::campaign::offer::{Gamble, Way};
use crate::campaign::valley::route::chance_of_passing;
use crate::campaign::valley::script::{Course, Outcome};
use crate::campaign::valley::{Ability, Event, Order, Phase, Search, Soldier, Valley, Vehicle};
use crate::campaign::words::*;

pub fn facts(valley: &Valley) -> Vec<Line> {
    let fit = valley.fit().count();
    let spare = Span::quiet(format!(" ({} to spare)", valley.spare_days));
    let debt = (valley.debt > 0).then(|| bad(format!(" (owe {})", valley.debt)));
    let failures = valley.failures().filter(|&(failed, _)| failed > 0 && !valley.is_at_a_finale());
    let failures = failures.map(|(failed, limit)| phrase!("Failed {} of {limit}", bad(failed)));
    let always = [
        say!["Day ", Span::number(valley.day), spare],
        say!["Supply ", Span::number(valley.supply), debt],
        say!["Fit ", Span::number(fit), Span::quiet(format!(" of {}", valley.living().count()))],
    ];
    always.into_iter().chain(failures).collect()
}

pub fn page(valley: &Valley) -> Page {
    match &valley.phase {
        Phase::Tale { events, .. } => tale::tale(valley, events),
        Phase::Rescue(events) => rescue(valley, events),
        &Phase::Honours(who) => honours(valley, who),
        Phase::Camp => camp(valley),
        Phase::Dilemma => dilemma(valley),
        Phase::Muster => muster(valley),
        Phase::Battle => briefing(valley),
        &Phase::Over(ending) => tale::ending(valley, &valley.script().endings[ending]),
    }
}

fn rescue(valley: &Valley, events: &[Event]) -> Page {
    let names = listed(valley.missing().map(|(_, soldier)| soldier.title()));
    let dead = listed_if_any(events.iter().filter_map(|event| match event {
        Event::Died { who, .. } => Some(who),
        _ => None,
    }));
    let prose = [
        phrase!("The field is lost. Still out there, and perhaps alive: {}.", bad(names)),
        say![dead.map(|names| format!("Past help: {names}."))],
    ];
    let then = "Whoever is brought in throws as any soldier does who is down.";
    let by_night = valley.rescuer().map(|who| {
        let (name, rep) = (&valley.soldiers[who].name, valley.soldiers[who].rep());
        let [some, all] = [1, 2].map(|needs| chance_of_passing(needs, rep));
        let ways = phrase!(
            "{name} reaches them all ({}), or half of them ({}), or {} ({}).",
            odds(all),
            odds(some - all),
            bad("does not come back"),
            odds(1.0 - some)
        );
        Choice::order(format!("Send {name} tonight"), Order::Search(Search::ByNight))
            .note(odds(all))
            .about(ways)
            .about(then)
    });
    let by_day = Choice::order("Go back in force", Order::Search(Search::ByDay))
        .note(bad("a day"))
        .about(format!("It costs a day, and all are reached. {then}"));
    let never = Choice::order("March on", Order::Search(Search::Never))
        .about("They are dead, and their weapons lost.");
    let choices = [by_day].into_iter().chain(by_night).chain([never]).collect();
    Page::new(format!("{}: the roll call", valley.place().name), prose, choices)
}

fn honours(valley: &Valley, who: usize) -> Page {
    let soldier = &valley.soldiers[who];
    let prose = [
        phrase!("{} has lived through enough to have picked something up.", &soldier.title()),
        say![nouns::service(soldier)],
        say![Span::quiet(nouns::story(soldier, 2))],
    ];
    let learn = |it: Ability| {
        Choice::order(it, Order::Learn(it)).note(Span::quiet(it.gist())).about(it.meaning())
    };
    let title = format!("An old hand: {}", soldier.name);
    Page::new(title, prose, valley.abilities_open_to(who).map(learn).into())
}

fn dilemma(valley: &Valley) -> Page {
    let happening = valley.happening();
    let choices = happening.options.iter().enumerate().map(|(index, it)| option(valley, index, it));
    Page::new(&valley.place().name, paragraphs(&valley.cast(&happening.text)), choices.collect())
}

fn option(valley: &Valley, index: usize, option: &Course) -> Choice {
    let name = valley.volunteers_name();
    let days = (option.days > 0).then(|| effects::days(-i32::from(option.days)));
    let supply = (option.supply > 0).then(|| effects::supply(-i32::from(option.supply)));
    let way = |it: &Outcome| Way { upshots: effects(valley, &it.effects, name), lasts: false };
    let gamble = option.passes.zip(valley.volunteer()).map(|(needs, who)| {
        let rep = valley.soldiers[who].rep();
        Gamble {
            who: name.into(),
            needs: say![nouns::needs(needs, rep)],
            chance: chance_of_passing(needs, rep),
            otherwise: way(&option.otherwise),
        }
    });
    let choice = Choice::order(option.label.casting("name", name), Order::Choose(index));
    choice.offering(days.into_iter().chain(supply).collect(), way(&option.then), gamble)
}

fn muster(valley: &Valley) -> Page {
    let going = |goes: bool| if goes { good("goes") } else { Span::quiet("stays") };
    let soldier = |(who, soldier): (usize, &Soldier)| {
        let order = Order::Send { who, goes: !soldier.goes };
        let state = if soldier.is_fit() { going(soldier.goes) } else { nouns::condition(soldier) };
        about(Choice::order(soldier.title(), order), soldier).note(armed(soldier, state))
    };
    let vehicle = |(vehicle, it): (usize, &Vehicle)| {
        Choice::order(&it.name, Order::Drive { vehicle, goes: !it.goes })
            .note(say![Span::quiet(format!("{}  ", it.ride.name())), going(it.goes)])
            .about(format!("It burns {} supply if it goes.", Valley::FUEL))
    };
    let roll = by_squad(valley).into_iter().map(soldier).chain(valley.running().map(vehicle));
    let forage = format!(
        "Each fit soldier who stays is safe, and forages {} supply unless the field is lost, but \
         learns nothing.",
        Valley::FORAGE
    );
    let fuel = (valley.fuel() > 0).then(|| format!("Fuel costs {} supply.", valley.fuel()));
    let unfit = valley.living().filter(|(_, soldier)| !soldier.is_fit());
    let unfit = Line::listed(unfit.map(|(_, it)| say![&it.name, " is ", nouns::condition(it)]));
    let unfit = (!unfit.is_empty()).then(|| say![unfit, "."]);
    let choices = vec![
        Choice::order("Go in", Order::GoIn)
            .about(sentences([force(valley, valley.fuel()), say![unfit], say![fuel]]))
            .about(effects::terms(valley, valley.happening()))
            .about(way_out(valley))
            .fought_by(Commander::Player),
        Choice::menu("Choose who goes", Some(ROSTER), roll.collect())
            .note(Span::quiet(format!("{} of {}", valley.going(), valley.living().count())))
            .about(forage),
        squads(valley),
        Choice::order("Leave it to the computer", Order::GoIn).for_the_sergeant(),
    ];
    let text = valley.cast(&valley.happening().text);
    Page::new(
        &valley.place().name,
        paragraphs(&text).chain([parts(valley)]).chain(warnings(valley)),
        choices,
    )
}

/// Who has come to this battle, and who has stayed away, because of what was found.
fn parts(valley: &Valley) -> Line {
    let parts = valley.happening().parts.iter();
    sentences(
        parts.map(|it| {
            Line::prose(if it.is_there(&valley.finds) { &it.present } else { &it.absent })
        }),
    )
}

fn way_out(valley: &Valley) -> Span {
    if valley.is_at_a_finale() {
        return Span::quiet("This is the last battle. Only a victory gets anyone home.");
    } else if valley.is_on_its_last_chance() {
        return bad("Anything but a victory ends the expedition.");
    }
    let limit = valley
        .failures()
        .map(|(_, limit)| format!(" Fail {}, and it is over.", times(limit.into())));
    Span::quiet(format!(
        "If it goes badly, get clear and concede. That costs the reward and a third of the \
         supply.{}",
        limit.unwrap_or_default()
    ))
}

fn briefing(valley: &Valley) -> Page {
    let prose = [force(valley, 0)].into_iter().chain(warnings(valley));
    let title = format!("{}: contact", valley.place().name);
    Page::new(title, prose.chain([say![way_out(valley)]]), Vec::new())
}

/// Who goes in, and who and what stays behind, with `unpaid` supply yet to be spent on fuel.
fn force(valley: &Valley, unpaid: u32) -> Line {
    let vehicles = |goes: bool| {
        listed_if_any(valley.running().filter(|(_, it)| it.goes == goes).map(|(_, it)| &it.name))
    };
    let parked = vehicles(false).map(|names| match valley.happening().on_foot {
        true => say![format!(" There is no way in for {names}.")],
        false if valley.supply >= unpaid + Valley::FUEL => phrase!(" {names} will stay behind."),
        false => say![" ", bad(format!("{names} must stay behind, for want of supply for fuel."))],
    });
    let foragers =
        (valley.foragers() > 0).then(|| format!(" {} will stay and forage.", valley.foragers()));
    let (soldiers, with) = (counted(valley.going(), "soldier"), vehicles(true));
    phrase!("{soldiers} will go in{}.{}{}", with.map(|it| format!(", with {it}")), parked, foragers)
}

fn warnings(valley: &Valley) -> [Line; 2] {
    let beast = valley.beast_due_at(valley.here()).map(nouns::beast);
    let beast =
        beast.map(|it| say![it, " has followed you, and will come at the sound of firing."]);
    let surprise = good("They are napping, and will miss their first turn.");
    [say![beast], say![valley.has_surprise.then_some(surprise)]]
}
