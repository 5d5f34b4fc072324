//! The pages of the opening, the trail and the fight.

use super::odds::{closing, spooking};
use super::terms::{beasts, chance, duration, herd, meat};
use crate::campaign::meals::Meals;
use crate::campaign::people::tables::{HUNT, TRIBE};
use crate::campaign::people::{Encounter, Herd, Order, People, Trail, Wait};
use crate::campaign::words::{Choice, Page, bad, good, meals};
use crate::narrate::{Line, Span, attack, capitalised, counted, say};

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
            "Everyone eats a meal a day, and a hunter who stays at home gathers only {}. Take a \
             party out, hunt, and carry the meat home before it spoils. If {} starve, the tribe \
             breaks up.",
            counted(TRIBE.gathers as usize, "meal"),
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
    let each = if count > 1 { "Each is " } else { "It is " };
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
        _ => ("Tracks", "Follow it", "Let it go"),
    };
    let favoured = people.region.ground(people.at).favoured.filter(|_| !trail.is_known);
    let prey = trail.known().filter(|_| !trail.is_monster);
    let worth = prey.map(|it| it.beast.mean_meals() * Meals::from(it.count));
    let close_in = Choice::order(go, Order::CloseIn)
        .note(say![
            worth.map(|worth| say![meals(worth), ", "]),
            "spook ",
            spooking(&searchers, trail.chance)
        ])
        .about(say![
            "Each throws ",
            chance(trail.chance),
            " to close in; a failed double spooks it. ",
            (turns > 0).then(|| format!("It costs {} more, with no search.", duration(turns))),
        ])
        .about(closing(&searchers, trail.chance))
        .about(say![
            format!("They start {nearest} to {farthest} yards off. The party has room for "),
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
    let title = if *is_prey { "The stalk" } else { "Attacked" };
    Page::new(title, prose.into_iter().flatten().collect(), Vec::new())
}
