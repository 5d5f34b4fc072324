//! The choices about meat that lies out, and about what to make.

use super::terms::duration;
use crate::campaign::people::tables::{TRIBE, WINTER};
use crate::campaign::people::{Cache, Order, People, Time, Work};
use crate::campaign::words::*;
use crate::engine::grid::Cell;

/// How long a cache will last: `It is frozen, and scavengers take 30% a night.`
pub fn keeping(people: &People, cache: &Cache) -> Line {
    let state = match cache.meat.next_to_spoil() {
        None => say!["It is smoked"],
        Some(_) if people.freezes(cache.at) => say!["It is frozen"],
        Some((_, days)) => say!["It turns in ", bad(counted(days, "day"))],
    };
    let share = WINTER.scavengers;
    let guard = match () {
        () if cache.is_covered => "lies under stones".into(),
        () if cache.at == people.at => "is safe while the party stays".into(),
        () => format!("scavengers take {share}% a night"),
    };
    phrase!("{}, and {guard}.", state)
}

/// What can be done with the meat in camp. Nothing, if the party has only its provisions.
pub fn in_camp(people: &People) -> Vec<Choice> {
    let cache = people.cache_at(people.at);
    let cover = cache.filter(|cache| !cache.is_covered).map(|cache| {
        Choice::order("Cache it", Order::Cache).note(meals(cache.meat.total())).about(format!(
            "Takes one turn. Under stones it is safe from scavengers, who would take {}% a night \
             once the party has gone. It keeps no longer for it.",
            WINTER.scavengers
        ))
    });
    let has_plenty = cache.is_some() || people.load.total() > 2 * TRIBE.provisions * people.away();
    let can_haul = has_plenty && people.check(&Order::Haul(people.at)).is_ok();
    let haul = can_haul.then(|| haul(people, "Send for haulers", people.at));
    let settle = cache.map(|_| settle(people, "Bring the tribe here", people.at));
    [haul, cover, settle].into_iter().flatten().collect()
}

fn haul(people: &People, label: &str, from: Cell) -> Choice {
    let (haul, _) = people.plan_haul(from);
    let (hands, time) =
        (counted(haul.hands.into(), "hunter"), duration(people.there_and_back(from)));
    let arrival = Span::number(format!("day {}", haul.day()));
    let arriving = people.haul_at_home(haul);
    let spoils = haul.meat.total() - arriving;
    Choice::order(label, Order::Haul(from))
        .closing()
        .note(meals(arriving))
        .about(phrase!(
            "{hands} from home will have it in the store on {}. For {time} they neither gather nor \
             work. It costs the party no time.",
            arrival
        ))
        .warning((spoils > 0).then(|| format!("Another {spoils} would spoil on the way.")))
}

pub fn settle(people: &People, label: &str, at: Cell) -> Choice {
    let time = duration(people.there_and_back(at));
    let meat = if at == people.at { people.meat_in_camp() } else { people.meat_at(at) }.total();
    let racks = (people.made(Work::Racks) > 0).then_some(", and the racks");
    let (caves, tents) = people.part().row().cold;
    let cold = tents - caves;
    let shelter = match at == people.region.caves {
        true => format!("The Caves save {cold} meals a night, but meat does not freeze in them."),
        false => format!("Tents cost {cold} more meals a night, but on snow the store keeps."),
    };
    let joins = (meat > 0).then(|| phrase!(" {} join the store at once.", meals(meat)));
    Choice::order(label, Order::Settle(at)).note((meat > 0).then(|| meals(meat))).about(phrase!(
        "The move costs {time}, {}{}.{} {shelter}",
        bad("1 heart"),
        racks,
        joins
    ))
}

/// The caches that lie elsewhere, if there are any.
pub fn fetch(people: &People) -> Option<Choice> {
    let caches = people.caches.iter().filter(|cache| cache.at != people.at);
    let ways = |cache: &Cache| {
        let (name, lying) = (&people.region.ground(cache.at).name, meals(cache.meat.total()));
        let state = phrase!("{} lie there. {}", lying.clone(), keeping(people, cache));
        let march = duration(Time::to_march(people.at, cache.at));
        let go = Choice::order(format!("March: {name}"), Order::March(cache.at)).closing();
        [
            haul(people, &format!("Haul: {name}"), cache.at).about(state.clone()),
            go.note(lying)
                .about(format!("A march of {march}. The party loads up there."))
                .about(state),
        ]
    };
    let all: Meals = caches.clone().map(|cache| cache.meat.total()).sum();
    let menu = Choice::menu("Fetch meat", None, caches.flat_map(ways).collect());
    (all > 0).then(|| menu.note(meals(all)).about("Send haulers for it, or go there."))
}

/// What one such work is good for.
pub fn use_of(work: Work) -> String {
    let (gives, drive) = (work.row().gives, WINTER.drive.torches);
    match work {
        Work::Torches => {
            format!("{gives} torches: throw them in every fight, until a drive uses up {drive}")
        }
        Work::Sledges => format!("each hunter and hauler carries {gives} more meals"),
        Work::Racks => format!("{gives} more meals are smoked at home each night"),
    }
}

pub fn make(people: &People) -> Choice {
    let hands = people.haulers();
    let time = |days: u32| counted(days.div_ceil(hands.max(1)) as usize, "day");
    let one = |work: Work| {
        let row = work.row();
        Choice::order(capitalised(&row.name), Order::Make(work))
            .closing()
            .note(say![meals(row.meals), ", ", time(row.days)])
            .about(format!("{}.", capitalised(&use_of(work))))
            .about(format!(
                "It is {} days' work, shared by {hands} when they are not hauling.",
                row.days
            ))
    };
    let now = match people.making {
        Some((work, left)) => say![Span::number(&work.row().name), ", ", time(left)],
        None => say![Span::quiet("nothing")],
    };
    Choice::menu("Make", None, Work::ALL.map(one).into()).note(now).about(
        "Hunters at home make torches, sledges and racks, from fat and hide in the store. They \
         gather nothing meanwhile. It costs the party no time.",
    )
}

pub fn dig(people: &People) -> Choice {
    let drive = &WINTER.drive;
    Choice::order("Dig a pit", Order::Dig).note(duration(people.turns_to_dig())).about(format!(
        "It serves this whole ground. In a drive with fire {} more beasts in 6 fall. Before a stalk \
         you place it on the table.",
        drive.pit
    ))
}
