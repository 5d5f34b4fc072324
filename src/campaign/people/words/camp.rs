//! The choices at home and in camp.

use std::cmp::Reverse;

use super::line_mode::read_place;
use super::meat::{self, dig, fetch, keeping, make, settle};
use super::odds::{closing, parts, spooking};
use super::sheets::HUNTERS;
use super::terms::{chance, duration, home, meat, place, profile, stay};
use crate::campaign::meals::Larder;
use crate::campaign::people::tables::{HUNT, TRIBE, WINTER};
use crate::campaign::people::{Hunter, Order, PARTY, People, Time, Work};
use crate::campaign::words::*;
use crate::engine::grid::{Area, Cell};
use crate::narrate::direction;

pub fn at_home(people: &People) -> Page {
    let heals = TRIBE.healing.caves;
    let rest = Choice::order("Rest until morning", Order::Rest)
        .about(format!("Everyone stays home. A fed hunter heals {heals} hit points a night here."));
    let mut choices = vec![
        grounds(people, "Set out"),
        party_size(people),
        pick_hunters(people),
        leader(people),
        searchers(people),
        nearby(people),
        rest,
    ];
    let spoils = people.will_spoil();
    let spring = if people.is_provided_for() {
        let stay = Choice::order("Sit out the winter", Order::Stay);
        let stay =
            stay.about("The days go by until spring, a story or a great herd.").about(format!(
                "Or hunt on for the feast, at some risk: every {} meals in store at spring feed one more \
             guest, and each guest adds to the score.",
                WINTER.a_guest
            ));
        choices.insert(0, stay);
        plenty(people)
    } else if spoils > 0 && people.smokes() > 0 {
        let all = Choice::order("Smoke all that would spoil", Order::Stay)
            .about("Everyone stays home and smokes meat, for as many turns as it pays.");
        let all = people.has_cause_to_stay().then_some(all);
        choices.splice(0..0, all.into_iter().chain([smoke(people)]));
        say![bad(format!("{} will spoil unless they are smoked.", meals(spoils)))]
    } else {
        let (part, _, last) = people.calendar.part_of(people.time.day());
        let part = (last < people.calendar.days())
            .then(|| format!("{} until day {last}. ", part.row().name));
        say![part, "Spring is ", counted(people.days_to_spring().into(), "day"), " off."]
    };
    choices.push(make(people));
    choices.extend(fetch(people));
    let caves = people.region.caves;
    choices.extend(people.region.tents.map(|_| settle(people, "Move back to the Caves", caves)));
    Page::new(home(people), [hunger(people).unwrap_or(spring), haulers(people)], choices)
}

/// Meat that cannot be carried comes before all else.
pub fn camp(people: &People) -> Page {
    let (finding, cache) = (people.chance_at(people.at), people.cache_at(people.at));
    let hunt_on =
        Choice::order("Hunt until sign or dusk", Order::HuntOn).note(chance(finding.total()));
    let hunt_on = if people.starving_tonight() > 0 { hunt_on.guarded() } else { hunt_on };
    let mut choices = vec![with_odds(hunt_on, people, people.at), nearby(people), go_home(people)];
    let place = if cache.is_some() { 0 } else { choices.len() };
    choices.splice(place..place, meat::in_camp(people));
    choices.push(grounds(people, "Move camp"));
    choices.extend((people.smokes() > 0).then(|| smoke(people)));
    choices.extend(fetch(people));
    choices.extend((!people.region.ground(people.at).has_pit).then(|| dig(people)));
    choices.extend([make(people), searchers(people), leader(people)]);
    choices.push(
        Choice::order("Rest until morning", Order::Rest).about("No search, and no monsters."),
    );
    let lying =
        cache.map(|it| phrase!("{} lie here. {}", meals(it.meat.total()), keeping(people, it)));
    let title = if cache.is_some() { "The kill" } else { "Camp" };
    let title = format!("{title} at {}", people.region.ground(people.at).name);
    let state = hunger(people).or_else(|| warning(people).filter(|_| cache.is_none()));
    Page::new(title, [say![state], say![lying], haulers(people)], choices)
}

/// For a store that will last.
fn plenty(people: &People) -> Line {
    let guests = match people.guests() {
        0 => say!["with nothing over for the feast"],
        guests => phrase!("and feast {}", Span::number(counted(guests as usize, "guest"))),
    };
    phrase!("{}, {}.", good("The store will last until spring"), guests)
}

fn haulers(people: &People) -> Line {
    say![people.haul.map(|haul| {
        phrase!(
            "Haulers bring {} home on day {}.",
            meals(people.haul_at_home(haul)),
            haul.day().to_string()
        )
    })]
}

/// What tonight will cost, if anyone at the Caves goes hungry or anyone at all starves.
fn hunger(people: &People) -> Option<Line> {
    let is_hauled_tonight = people.haul.is_some_and(|haul| haul.day() == people.time.day());
    let warning = match people.starving_tonight() {
        0 if people.days_in_store() > 0 || is_hauled_tonight => return None,
        0 => "Those at home go hungry tonight.".into(),
        dead if dead < people.heart() => {
            format!("Tonight {dead} will starve.")
        }
        dead => format!("Tonight {dead} will starve, and the tribe will break up."),
    };
    Some(say![bad(warning)])
}

fn warning(people: &People) -> Option<Line> {
    let load = people.load.total();
    let is_spoiling = |&(lot, days): &(Meals, usize)| days < 3 && lot > people.away();
    let spoiling =
        people.load.next_to_spoil().filter(is_spoiling).filter(|_| !people.freezes(people.at));
    Some(match spoiling {
        _ if people.is_provided_for() => plenty(people),
        _ if people.haul.is_none() && people.days_in_store() <= people.nights_from_home() => {
            say![bad("The store will be gone by the time that the party can be home.")]
        }
        _ if load < people.away() => say![bad("The party has too little food for tonight.")],
        Some((lot, 1)) => say![bad(format!("{lot} meals will not keep past tonight."))],
        Some((lot, _)) => say![meals(lot), " will not keep past tomorrow."],
        None if people.will_spoil() > 0 => {
            phrase!("At home, {} will spoil for want of racks.", meals(people.will_spoil()))
        }
        None if 10 * load >= 9 * people.capacity() => say![good("The party is laden.")],
        None => return None,
    })
}

fn with_odds(choice: Choice, people: &People, cell: Cell) -> Choice {
    let (finding, land) = (people.chance_at(cell), people.region.land(cell).row());
    let known = people.known_for(cell, people.arrival(cell).day());
    let known =
        known.map(|beast| phrase!("{}: each is {}. ", good(&beast.kind().plural), meat(beast)));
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
        let place = people.region.ground_of(camp);
        let herds = || people.known_herds().filter(|stay| stay.ground == place);
        let mark = herds().next().map(|_| "& ").or(ground.favoured.map(|_| "* "));
        let note = say![mark.map(good), miles, percent];
        let food = people.is_home().then(|| say![", with ", meals(people.provisions(camp))]);
        let choice = Choice::order(&ground.name, Order::March(camp)).note(note).closing();
        let choice = herds().fold(choice, |it, herd| it.about(say![stay(people, herd), "."]));
        with_odds(choice, people, camp).about(say!["A march of ", duration(turns), food, "."])
    };
    let region = people.region.clone();
    let anywhere = Choice::typed("Somewhere else", "Which cell, as X,Y?", move |text| {
        read_place(&region, text).map(Order::March)
    });
    let anywhere = anywhere.about("Any cell will do. On the map, click it twice.");
    Choice::menu(label, None, camps.into_iter().map(march).chain([anywhere]).collect()).about(
        "Likeliest first. From a far ground the party eats, and its meat ages, all the way home. \
         A * is known for its prey, and an & has a great herd, or soon will.",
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
        let (ground, place) = (&people.region.ground(cell).name, place(people, cell));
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
    let march = duration(Time::to_march(people.at, people.region.home()));
    let (load, left) = (people.load.total(), people.load_at_home());
    let arriving = (load > 0)
        .then(|| phrase!(" Of the {load} carried, {} will reach the store.", meals(left)));
    let store = match people.days_in_store() {
        0 => say![bad("Those at home go hungry tonight.")],
        days => phrase!("The store lasts {}.", Span::number(counted(days as usize, "day"))),
    };
    let (won, rates) = (left.min(people.won), &HUNT.experience);
    let (leader, others) = (won * rates.leader_a_meal, won * rates.hunter_a_meal);
    let earned =
        format!("That earns the leader {leader} experience, and each of the others {others}.");
    Choice::order("Go home", Order::March(people.region.home()))
        .note(say!["with ", meals(left)])
        .about(phrase!("The march takes {march}.{} {}", arriving, store))
        .about((won > 0).then_some(earned))
}

fn smoke(people: &People) -> Choice {
    let (fresh, keeps) = (people.meat_at_hand().fresh(), Larder::KEEPS_DAYS);
    let oldest = people.meat_at_hand().next_to_spoil().filter(|_| !people.freezes(people.at)).map(
        |(lot, days)| {
            phrase!(" The oldest, {}, will keep for {}.", meals(lot), counted(days, "more supper"))
        },
    );
    let keeping = format!(
        "Takes one turn. Smoked meat keeps all winter, and fresh {keeps} days off the snow."
    );
    Choice::order("Smoke meat", Order::Smoke)
        .note((fresh > 0).then(|| format!("{} of {fresh}", people.smokes())))
        .about(say![keeping, oldest])
        .about(format!("At home {} meals are smoked a night.", people.smoking_at_home()))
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
        let carries = people.carried_by(going.iter().copied());
        let (ground, searching) = (&people.region.ground(cell).name, people.searching);
        let odds = |searchers: usize| find_and_spook(people, cell, &going[..searchers]);
        let fewer =
            (searching < going.len()).then(|| phrase!(" With {searching}: {}.", odds(searching)));
        Choice::order(format!("{size:>2}"), Order::Muster(size))
            .closing()
            .current(size == now)
            .note(say!["carry ", Span::number(carries)])
            .about(match people.gathered(size, people.time.day()) {
                0 => say!["Nothing is gathered at home."],
                gathered => phrase!("Those who stay gather {} a day.", meals(gathered)),
            })
            .about(phrase!("At {ground}, if all search: {}.{}", odds(going.len()), fewer))
    };
    Choice::menu("Party", None, PARTY.map(size).collect())
        .note(say![Span::number(now), ", carry ", Span::number(people.capacity())])
        .about(format!(
            "Most hunters carry {} meals. Those who stay at home gather, haul or make things. \
             Others stand in for any who are laid up.",
            TRIBE.carries + people.made(Work::Sledges)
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
        Choice::order(label, order).note(note).about(profile(people, hunter))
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
        choice.note(say!["tracking ", tracking(hunter)]).about(profile(people, hunter))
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
