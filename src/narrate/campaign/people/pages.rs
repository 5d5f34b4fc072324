//! The pages of the opening, the trail, the fight and the ending.

use super::odds::{closing, spooking};
use super::terms::{bad, beasts, chance, duration, good, herd, meals, meat};
use crate::campaign::people::tables::{HUNT, TRIBE};
use crate::campaign::people::{Encounter, Ending, Herd, Order, People, Trail, Wait};
use crate::narrate::campaign::{Choice, Page};
use crate::narrate::{Line, Span, attack, capitalised, counted, listed, say};

pub fn opening(people: &People) -> Page {
    let prose = vec![
        say![
            "Snow has shut the passes. There are ",
            Span::number(people.mouths()),
            " of the People in the Caves, ",
            meals(people.store.total()),
            " in the store, and ",
            Span::number(TRIBE.days),
            " days until spring.",
        ],
        say![format!(
            "Everyone eats a meal a day. Take a party out, hunt, and carry the meat home before \
             it spoils. If {} starve, the tribe breaks up.",
            TRIBE.hunger.deaths
        )],
    ];
    let begin = Choice::order("Begin", Order::Begin).about("A party is ready to set out.");
    Page::new("Winter", prose, vec![begin])
}

/// What a beast is worth, and what it can do.
fn appraisal(Herd { beast, count }: Herd) -> Line {
    let kind = beast.kind();
    let hp = kind.hit_points.map(|hp| format!(" {}-{} hit points", hp.0, hp.1));
    let blow = kind.attacks.first().map(|blow| format!("; {}", attack(blow)));
    let each = if count > 1 { "Each: " } else { "" };
    say![each, meat(beast), ".", hp, blow, "."]
}

pub fn trail(people: &People, trail: &Trail) -> Page {
    let searchers = people.searchers();
    let (dice, plus) = HUNT.distance(people.region.land(people.at));
    let yards = |cells: u16| (cells + plus) * Encounter::YARDS_A_CELL;
    let (nearest, farthest) = (yards(dice.count().into()), yards(dice.highest_total()));
    let what = match trail.known() {
        Some(known) if trail.is_monster => say![bad(capitalised(&herd(known))), ", on your trail."],
        Some(known) => say![good(capitalised(&herd(known))), "."],
        None => say!["Nobody can say what made these tracks."],
    };
    let when = match trail.wait {
        _ if trail.is_monster => " You have seen it first.",
        Wait::Now => " The sign is fresh.",
        Wait::NextTurn => " It is a turn ahead.",
        Wait::Tomorrow => " You would come up with it tomorrow.",
    };
    let turns = trail.wait.turns(people.time);
    let (title, go, stay) = match trail.wait {
        _ if trail.is_monster => ("A wandering monster", "Turn the tables", "Break off"),
        Wait::Now => ("Prey", "Close in", "Let it go"),
        _ => ("Tracks", "Follow the tracks", "Let it go"),
    };
    let favoured = people.region.ground(people.at).favoured.filter(|_| !trail.is_known);
    let close_in = Choice::order(go, Order::CloseIn)
        .note(say!["spook ", spooking(&searchers, trail.chance)])
        .about(say![
            "Each throws ",
            chance(trail.chance),
            " to close in; a failed double spooks it. ",
            (turns > 0).then(|| format!("It costs {} more, with no search.", duration(turns))),
        ])
        .about(closing(&searchers, trail.chance))
        .about(say![
            format!("They start {nearest} to {farthest} yards off, and have room for "),
            meals(people.capacity().saturating_sub(people.load.total())),
            "."
        ]);
    let let_go = Choice::order(stay, Order::LetGo).about("That is the end of this Hunt Turn.");
    let hint = favoured.map(|beast| say!["Half of the sign here is of ", beasts(beast), "."]);
    let prose = [Some(say![what, when]), trail.known().map(appraisal), hint];
    let choices = if trail.is_monster { vec![let_go, close_in] } else { vec![close_in, let_go] };
    Page::new(title, prose.into_iter().flatten().collect(), choices)
}

pub fn briefing(encounter: &Encounter) -> Page {
    let Encounter { near, late, free_rounds, is_prey, .. } = encounter;
    let (beasts, yards) = (herd(encounter.herd), encounter.cells * Encounter::YARDS_A_CELL);
    let name = if *is_prey { good } else { bad };
    let scene = say![name(capitalised(&beasts)), " at ", Span::number(yards), " yards. "];
    let hunters = match (near.len(), late.len()) {
        (0, _) => format!("Nobody is in place until round {}.", HUNT.latecomers),
        (all, 0) => format!("All {all} hunters are in place."),
        (near, late) => format!("{near} in place, and {late} more on round {}.", HUNT.latecomers),
    };
    let free = counted((*free_rounds).into(), "free round");
    let surprise = (*free_rounds > 0).then(|| good(format!(" You have {free}.")));
    let reaction = HUNT.reaction;
    let advice = is_prey.then(|| {
        say![format!(
            "It bolts or turns when attacked, or on seeing a hunter within {} ({} in cover).",
            reaction.alarm, reaction.alarm_in_cover
        )]
    });
    let prose = [Some(say![scene, hunters, surprise]), Some(appraisal(encounter.herd)), advice];
    let title = if *is_prey { "The spring" } else { "Attacked" };
    Page::new(title, prose.into_iter().flatten().collect(), Vec::new())
}

pub fn ending(people: &People, ending: Ending) -> Page {
    let (record, day) = (people.record, people.time.day());
    let (title, story) = match ending {
        Ending::Spring if people.starved == 0 => (
            "Spring",
            "Water runs under the ice, and the geese come over. Every child that went into the \
             Caves comes out of them. This winter will be painted on the wall."
                .to_owned(),
        ),
        Ending::Spring => (
            "Spring",
            format!(
                "The thaw comes, and the People crawl out into it, thin as sticks. Hunger took {} \
                 of them, but there is still a tribe to remember their names.",
                people.starved
            ),
        ),
        Ending::Famine => (
            "Famine",
            format!(
                "On day {day} the last hides have been boiled, and the fire is let die. Those who \
                 can walk go off in twos and threes, to beg a place at other hearths."
            ),
        ),
        Ending::NoHunters => (
            "The last hunt",
            format!(
                "By day {day} too few are left to make a party. The old ones watch the path until \
                 the snow has filled it."
            ),
        ),
    };
    let tally = say![
        format!("In {}, ", counted(record.trips as usize, "trip")),
        format!("the hunters found prey {}, ", counted(record.found as usize, "time")),
        format!("spooked it {}, ", counted(record.spooked as usize, "time")),
        format!("and killed {}. They brought home ", counted(record.kills as usize, "beast")),
        meals(record.brought_home),
        format!(", and {} spoiled.", record.spoiled),
    ];
    let best = people.hunters.iter().max_by_key(|hunter| hunter.experience);
    let best = best.filter(|best| best.experience > 0).map(|best| {
        let (gift, experience) = (&best.mutation.name, best.experience);
        say![good(&best.name), format!(" of the {gift} did most, with {experience} experience.")]
    });
    let fallen = (!people.fallen.is_empty())
        .then(|| say!["Hunters lost: ", bad(listed(&people.fallen)), "."]);
    let born = (record.born > 0).then(|| say![format!("The tribe grew by {}.", record.born)]);
    let prose = [Some(say![story]), Some(tally), best, born, fallen];
    Page::new(title, prose.into_iter().flatten().collect(), Vec::new())
}
