//! The choices at the Caves and in camp.

use std::cmp::Reverse;

use super::line_mode::read_place;
use super::odds::{closing, parts, spooking};
use super::sheets::HUNTERS;
use super::terms::{chance, duration, meat, place, profile};
use crate::campaign::meals::Larder;
use crate::campaign::people::tables::{HUNT, TRIBE};
use crate::campaign::people::{Hunter, Order, PARTY, People, Time};
use crate::campaign::words::*;
use crate::engine::grid::{Area, Cell};
use crate::narrate::direction;

pub fn caves(people: &People) -> Page {
    let heals = TRIBE.healing.caves;
    let choices = vec![
        grounds(people, "Set out"),
        party_size(people),
        pick_hunters(people),
        leader(people),
        searchers(people),
        nearby(people),
        Choice::order("Rest until morning", Order::Rest).about(format!(
            "Everyone stays home. A fed hunter heals {heals} hit points a night here."
        )),
    ];
    let spring = say!["Spring is ", counted(people.days_to_spring().into(), "day"), " off."];
    Page::new("The Caves", [hunger(people).unwrap_or(spring)], choices)
}

pub fn camp(people: &People) -> Page {
    let finding = people.chance_at(people.at);
    let hunt_on =
        Choice::order("Hunt until sign or dusk", Order::HuntOn).note(chance(finding.total()));
    let choices = vec![
        with_odds(hunt_on, people, people.at),
        nearby(people),
        go_home(people),
        grounds(people, "Move camp"),
        smoke(people),
        searchers(people),
        leader(people),
        Choice::order("Rest until morning", Order::Rest).about("No search, and no monsters."),
    ];
    let title = format!("Camp at {}", people.region.ground(people.at).name);
    Page::new(title, hunger(people).or_else(|| warning(people)), choices)
}

/// What tonight will cost, if anyone at the Caves goes hungry or anyone at all starves.
fn hunger(people: &People) -> Option<Line> {
    let warning = match people.starving_tonight() {
        0 if people.days_in_store() > 0 => return None,
        0 => "The Caves go hungry tonight.".into(),
        dead if people.starved + dead < TRIBE.hunger.deaths => {
            format!("Tonight {dead} will starve.")
        }
        dead => format!("Tonight {dead} will starve, and the tribe will break up."),
    };
    Some(say![bad(warning)])
}

fn warning(people: &People) -> Option<Line> {
    let load = people.load.total();
    let spoiling =
        people.load.next_to_spoil().filter(|&(lot, days)| days < 3 && lot > people.away());
    Some(match spoiling {
        _ if people.days_in_store() <= people.nights_from_home() => {
            say![bad("The store will be gone by the time that the party can be home.")]
        }
        _ if load < people.away() => say![bad("The party has too little food for tonight.")],
        Some((lot, 1)) => say![bad(format!("{lot} meals will not keep past tonight."))],
        Some((lot, _)) => say![meals(lot), " will not keep past tomorrow."],
        None if 10 * load >= 9 * people.capacity() => say![good("The party is laden.")],
        None => return None,
    })
}

fn with_odds(choice: Choice, people: &People, cell: Cell) -> Choice {
    let (finding, land) = (people.chance_at(cell), people.region.land(cell).row());
    let known = people.region.ground(cell).favoured;
    let known =
        known.map(|beast| phrase!("{}: {} each. ", good(&beast.kind().plural), meat(beast)));
    choice
        .about(say![parts(&finding), " a turn."])
        .about(closing(&people.searchers(), finding.total()))
        .about(say![known, format!("Monsters: {} in 6 a day.", land.monsters)])
}

fn grounds(people: &People, label: &str) -> Choice {
    let mut camps = people.region.camps();
    camps.retain(|&camp| camp != people.at);
    camps.sort_by_cached_key(|&camp| {
        (Reverse(people.chance_at(camp).total()), Time::to_march(people.at, camp))
    });
    let march = |camp: Cell| {
        let (ground, turns) = (people.region.ground(camp), Time::to_march(people.at, camp));
        let miles = Span::quiet(format!("{:>2} mi, find", people.region.miles_out(camp)));
        let percent = Span::number(format!("{:>3}%", people.chance_at(camp).total()));
        let note = say![ground.favoured.map(|_| good("* ")), miles, percent];
        let food = people.is_home().then(|| say![", with ", meals(people.provisions(camp))]);
        let choice = Choice::order(&ground.name, Order::March(camp)).note(note).closing();
        with_odds(choice, people, camp).about(say!["A march of ", duration(turns), food, "."])
    };
    let region = people.region.clone();
    let anywhere = Choice::typed("Somewhere else", "Which cell, as X,Y?", move |text| {
        read_place(&region, text).map(Order::March)
    });
    let anywhere = anywhere.about("Any cell will do. On the map, click it twice.");
    Choice::menu(label, None, camps.into_iter().map(march).chain([anywhere]).collect()).about(
        "Likeliest first. From a far ground the party eats, and its meat ages, all the way home. \
         A ground with a * is known for its prey.",
    )
}

fn nearby(people: &People) -> Choice {
    let mut cells: Vec<_> = people.within_reach().collect();
    cells.sort_by_cached_key(|&cell| (Reverse(people.chance_at(cell).total()), cell != people.at));
    let best = cells.first().map(|&cell| chance(people.chance_at(cell).total()));
    let hunt = |cell: Cell| {
        let way = Area::from(people.at).bearing(cell.into()).map_or("here", direction);
        let label = format!("{}: {}", capitalised(way), people.region.land(cell).row().name);
        let choice = Choice::order(label, Order::Hunt(cell)).closing();
        let (ground, place) = (&people.region.ground(cell).name, place(&people.region, cell));
        let food = people
            .is_home()
            .then(|| phrase!(" The party takes {}.", meals(people.provisions(cell))));
        with_odds(choice.note(chance(people.chance_at(cell).total())), people, cell)
            .about(phrase!("{ground}: {place}.{}", food))
    };
    Choice::menu("Hunt one turn nearby", None, cells.into_iter().map(hunt).collect())
        .note(best)
        .about("A Hunt Turn may move the camp one cell. Each ground counts its own days of hunt.")
}

fn go_home(people: &People) -> Choice {
    let march = duration(Time::to_march(people.at, people.region.caves));
    let (load, left) = (people.load.total(), people.load_at_home());
    let arriving = (load > 0)
        .then(|| phrase!(" Of the {load} carried, {} will reach the Caves.", meals(left)));
    let store = match people.days_in_store() {
        0 => say![bad("The Caves go hungry tonight.")],
        days => phrase!("The store lasts {}.", Span::number(counted(days as usize, "day"))),
    };
    let (won, rates) = (left.min(people.won), &HUNT.experience);
    let (leader, others) = (won * rates.leader_a_meal, won * rates.hunter_a_meal);
    let earned =
        format!("That earns the leader {leader} experience, and each of the others {others}.");
    Choice::order("Go home", Order::March(people.region.caves))
        .note(say!["with ", meals(left)])
        .about(phrase!("The march takes {march}.{} {}", arriving, store))
        .about((won > 0).then_some(earned))
}

fn smoke(people: &People) -> Choice {
    let (fresh, keeps) = (people.load.fresh(), Larder::KEEPS_DAYS);
    let oldest = people.load.next_to_spoil().map(|(lot, days)| {
        phrase!(" The oldest, {}, will keep for {}.", meals(lot), counted(days, "more supper"))
    });
    let keeping = format!("Takes one turn. Smoked meat keeps all winter, and fresh {keeps} days.");
    Choice::order("Smoke meat", Order::Smoke)
        .note((fresh > 0).then(|| format!("{} of {fresh}", people.smokes())))
        .about(say![keeping, oldest])
        .about(format!("The Caves smoke only {} meals a day.", TRIBE.smoking.caves))
}

/// Where the odds of a party are shown: its camp, or else the likeliest ground.
fn likely_camp(people: &People) -> Cell {
    let camps = people.region.camps().into_iter().filter(|_| people.is_home());
    camps.max_by_key(|&camp| people.chance_at(camp).total()).unwrap_or(people.at)
}

/// The chances to find and to spook with these searching.
fn find_and_spook(people: &People, cell: Cell, who: &[&Hunter]) -> Line {
    let found = people.finding(cell, who.len()).total();
    phrase!("find {}, spook {}", chance(found), spooking(who, found))
}

fn searchers(people: &People) -> Choice {
    let (cell, fit, now) = (likely_camp(people), people.fit_party().count(), people.searchers());
    let size = |size: usize| {
        let who = people.first_searchers(size);
        let finding = people.finding(cell, who.len());
        Choice::order(format!("{size:>2}"), Order::Search(size))
            .closing()
            .current(size == now.len())
            .note(find_and_spook(people, cell, &who))
            .about(phrase!("At {}: {}.", &*people.region.ground(cell).name, parts(&finding)))
            .about(closing(&who, finding.total()))
    };
    let spook = spooking(&now, people.chance_at(cell).total());
    Choice::menu("Searchers", None, (*PARTY.start()..=fit).map(size).collect())
        .note(phrase!("{}, spook {}", Span::number(now.len()), spook))
        .about(
            "Each who searches adds 1% to find prey, but must close in, and may spook it. The rest \
             stay in camp, and help to carry.",
        )
}

fn party_size(people: &People) -> Choice {
    let (cell, now) = (likely_camp(people), people.fit_party().count());
    let size = |size: usize| {
        let going = people.mustered(size);
        let carries: Meals = going.iter().map(|hunter| hunter.carries()).sum();
        let (ground, searching) = (&people.region.ground(cell).name, people.searching);
        let odds = |searchers: usize| find_and_spook(people, cell, &going[..searchers]);
        let fewer =
            (searching < going.len()).then(|| phrase!(" With {searching}: {}.", odds(searching)));
        Choice::order(format!("{size:>2}"), Order::Muster(size))
            .closing()
            .current(size == now)
            .note(say!["carry ", Span::number(carries)])
            .about(say!["Those who stay gather ", meals(people.gathered(size)), " a day."])
            .about(phrase!("At {ground}, if all search: {}.{}", odds(going.len()), fewer))
    };
    Choice::menu("Party", None, PARTY.map(size).collect())
        .note(say![Span::number(now), ", carry ", Span::number(people.capacity())])
        .about(format!(
            "Each hunter carries {} meals. Each who stays at home gathers {} a day. Others stand in \
             for any who are laid up.",
            TRIBE.carries, TRIBE.gathers
        ))
}

fn pick_hunters(people: &People) -> Choice {
    let toggle = |hunter: &Hunter| {
        let (order, note) = match hunter.in_party {
            true => (Order::Leave(hunter.name.clone()), good("goes")),
            false => (Order::Take(hunter.name.clone()), Span::quiet("stays")),
        };
        let label =
            format!("{:<7}{:>+3}  {}", hunter.name, hunter.tracking(), hunter.mutation.name);
        Choice::order(label, order).note(note).about(profile(hunter))
    };
    let mut choices: Vec<_> = people.hunters.iter().map(toggle).collect();
    choices.sort_by(|one, other| one.label.cmp(&other.label));
    Choice::menu("Pick hunters", Some(HUNTERS), choices).about("Take or leave them one by one.")
}

fn leader(people: &People) -> Choice {
    let mut party: Vec<_> = people.fit_party().collect();
    party.sort_by_key(|hunter| Reverse(hunter.tracking()));
    let tracking = |hunter: &Hunter| Span::number(format!("{:+}", hunter.tracking()));
    let lead = |hunter: &Hunter| {
        let choice = Choice::order(&hunter.name, Order::Lead(hunter.name.clone())).closing();
        let choice = choice.current(people.leader() == Some(hunter));
        choice.note(say!["tracking ", tracking(hunter)]).about(profile(hunter))
    };
    let now = people.leader().map(|leader| say![&*leader.name, " ", tracking(leader)]);
    let better = people
        .best_tracker()
        .filter(|best| people.leader().is_some_and(|leader| leader.tracking() < best.tracking()));
    Choice::menu("Leader", Some(HUNTERS), party.into_iter().map(lead).collect())
        .note(now.unwrap_or_else(|| say![bad("nobody")]))
        .about(format!(
            "The leader's tracking counts in every search, and each meal brought home earns the \
             leader {} experience.",
            HUNT.experience.leader_a_meal
        ))
        .about(better.map(|best| good(format!("{} tracks better.", best.name))))
}
