//! The top line, and the pages of the opening, the trail and the fight.

use super::odds::{closing, spooking};
use super::terms::{beasts, chance, duration, herd, meat, portrait, stay, time_of_day};
use super::{camp, ending};
use crate::campaign::people::tables::{HUNT, WINTER};
use crate::campaign::people::{
    Encounter, Foe, Herd, Order, Part, People, Phase, Trail, Wait, Work,
};
use crate::campaign::words::*;
use crate::engine::model::{Prey, Size};
use crate::narrate::attack;

pub fn facts(people: &People) -> Vec<Line> {
    let day = say!["Day ", Span::number(people.time.day()), format!("/{}", people.calendar.days())];
    let rain = (people.rained == Some(people.time.day())).then_some(", rain");
    let ink = if people.is_running_low() { bad } else { Span::number };
    let days = match people.is_provided_for() {
        true => "enough".into(),
        false => counted(people.days_in_store() as usize, "day"),
    };
    let hauled = people.haul.map(|haul| good(format!(" +{}", people.haul_at_home(haul))));
    let lasts = people.ending().is_none().then(|| say![" (", ink(days), ")", hauled]);
    let load = say!["Load ", Span::number(people.load.total()), format!("/{}", people.capacity())];
    let heart = say!["Heart ", if people.heart() < 4 { bad } else { Span::number }(people.heart())];
    let facts = [
        Some(say![day, " ", time_of_day(people.time), rain]),
        Some(say!["Store ", ink(people.store.total().to_string()), lasts]),
        (!people.is_home()).then_some(load),
        Some(heart),
    ];
    facts.into_iter().flatten().collect()
}

pub fn page(people: &People) -> Page {
    match &people.phase {
        Phase::Opening => opening(people),
        Phase::Free if people.is_home() => camp::at_home(people),
        Phase::Free => camp::camp(people),
        Phase::Trail(found) => trail(people, found),
        Phase::Fight(encounter) => briefing(people, encounter),
        &Phase::Over(ending) => ending::page(people, ending),
    }
}

fn opening(people: &People) -> Page {
    let number = Span::number;
    let cold = Part::DeepCold.row().cold.0;
    let named = people.folk.iter().step_by(4).map(portrait);
    let prose = [
        phrase!(
            "Snow has shut the passes. There are {} of the People in the Caves, {} in the store, \
             and {} days until spring.",
            number(people.mouths()),
            meals(people.store.total()),
            number(people.calendar.days().into()),
        ),
        phrase!(
            "Everyone eats a meal a day. Each who starves costs the tribe 1 of its {} heart, and \
             with none it breaks up. Lay in meat early: from the Deep Cold until spring, the \
             cold burns {cold} more meals a night. What is left at spring makes a feast.",
            number(people.heart().into())
        ),
        sentences(named),
        say![people.known_herds().next().map(|herd| say![stay(people, herd), "."])],
    ];
    let begin = Choice::order("Begin", Order::Begin).about("A party is ready to set out.");
    Page::new("Winter", prose, vec![begin])
}

/// What a beast is worth, and what it can do.
fn appraisal(Herd { beast, count }: Herd) -> Line {
    let kind = beast.kind();
    let hp = kind.hit_points.map(|hp| format!(" {}-{} hit points", hp.0, hp.1));
    let blow = kind.attacks.first().map(|blow| say!["; ", attack(blow)]);
    let each = if count > 1 { "Each is " } else { "It is " };
    let madness = (kind.size == Size::Huge).then(|| {
        bad(format!(" A third spear wound maddens it: it charges its full {}.", kind.fast_pace))
    });
    say![each, meat(beast), ".", hp, blow, ".", madness]
}

fn trail(people: &People, trail: &Trail) -> Page {
    let (title, go, leave, when) = match trail.wait {
        _ if trail.is_monster => {
            ("A wandering monster", "Turn the tables", "Break off", "You have not been seen.")
        }
        Wait::Now => ("Prey", "Close in", "Let it go", "The sign is fresh."),
        Wait::NextTurn => ("Tracks", "Follow it", "Let it go", "The sign is a turn old."),
        Wait::Tomorrow => ("Tracks", "Follow it", "Let it go", "You would catch up tomorrow."),
    };
    let what = match trail.known() {
        Some(known) if trail.is_monster => say![bad(capitalised(&herd(known))), ", on your trail."],
        Some(known) => say![good(capitalised(&herd(known))), "."],
        None => say!["Nobody can say what made these tracks."],
    };
    let favoured = people.known_for(people.at, people.time.day()).filter(|_| !trail.is_known);
    let hint = favoured.map(|beast| phrase!("Half of the sign here is of {}.", beasts(beast)));
    let prose = [say![what, " ", when], say![trail.known().map(appraisal)], say![hint]];
    let close_in = close_in(go, people, trail);
    let let_go = Choice::order(leave, Order::LetGo).about("That is the end of this Hunt Turn.");
    Page::new(
        title,
        prose,
        if trail.is_monster {
            vec![let_go, close_in]
        } else {
            vec![close_in, let_go, drive(people, trail)]
        },
    )
}

fn drive(people: &People, trail: &Trail) -> Choice {
    let (drive, known) = (&WINTER.drive, trail.known());
    let (torches, turns_on, burnt) = (drive.torches, drive.turns_on, -drive.burnt);
    let falls_on = Span::number(people.falls_on(known.map(|herd| herd.beast)));
    let choice = Choice::order("Drive it with fire", Order::Drive);
    if people.check(&Order::Drive).is_err() {
        return choice;
    }
    choice
        .note(known.map(|herd| say!["about ", meals(people.mean_drive(herd))]))
        .about(phrase!(
            "No stalk and no fight: each beast falls on {} in 6. But on {turns_on} in 6 the wind \
             turns, the herd escapes and a hunter is burnt.",
            falls_on
        ))
        .about(format!(
            "It uses {torches} of your {} torches. The ground is {burnt}% worse until spring, and \
             great herds shun it.",
            people.made(Work::Torches)
        ))
}

fn close_in(label: &str, people: &People, trail: &Trail) -> Choice {
    let (searchers, turns) = (people.searchers(), trail.wait.turns(people.time));
    let spook = || say!["spook ", spooking(&searchers, trail.chance)];
    let wait = (turns > 0).then(|| format!(" It costs {} more, with no search.", duration(turns)));
    let [nearest, farthest] = people.region.land(people.at).yards();
    let room = meals(people.capacity().saturating_sub(people.load.total()));
    // Playing out the hunt of unknown tracks would give away what made them.
    Choice { is_risky: trail.is_known, ..Choice::order(label, Order::CloseIn) }
        .note((!trail.is_known).then(spook))
        .about(phrase!(
            "Each throws {} to close in{}; a failed double spooks it.{}",
            chance(trail.chance),
            searchers.iter().any(|it| it.mutation.stealth > 0).then_some(", or more with stealth"),
            wait
        ))
        .about(closing(&searchers, trail.chance))
        .about(phrase!(
            "They start {nearest} to {farthest} yards off. The party has room for {}.",
            room
        ))
}

fn briefing(people: &People, encounter: &Encounter) -> Page {
    let Encounter { near, late, free_rounds, is_prey, .. } = encounter;
    let name = if *is_prey { good } else { bad }(capitalised(&herd(encounter.herd)));
    let yards = Span::number(encounter.cells * Encounter::YARDS_A_CELL);
    let hunters = match (near.len(), late.len()) {
        (0, _) => format!("Nobody is in place until round {}.", HUNT.latecomers),
        (1, 0) => "The one hunter is in place.".into(),
        (all, 0) => format!("All {all} hunters are in place."),
        (near, late) => {
            let place = if *is_prey { " beyond it" } else { "" };
            format!("{near} in place, and {late} more{place} in round {}.", HUNT.latecomers)
        }
    };
    let free = counted((*free_rounds).into(), "free round");
    let surprise = (*free_rounds > 0).then(|| good(format!(" You have {free}.")));
    let scene = phrase!("{} at {} yards. {hunters}{}", name, yards, surprise);
    let incident = encounter.incident().map(|it| say![&people.incident_text(it)]);
    let title = if *is_prey { "The stalk" } else { "Attacked" };
    let prose = [scene, say![incident], appraisal(encounter.herd), say![advice(encounter)]];
    Page::new(title, prose, Vec::new())
}

fn advice(encounter: &Encounter) -> Option<String> {
    let Prey { alarm, alarm_in_cover: hidden, .. } = HUNT.reaction;
    let shout = match encounter.foe() {
        Foe::Attacker => return None,
        Foe::Grazers => " A shout drives it off.",
        Foe::Giant => " It may charge a shout.",
        Foe::Killer => "",
    };
    Some(format!(
        "Prey sees you at {alarm} ({hidden} in cover), and smells you if you are upwind.{shout} \
         If it runs off half dead, you may track it down."
    ))
}
