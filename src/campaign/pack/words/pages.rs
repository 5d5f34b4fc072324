//! What is put to the player at each step of a day.

use super::{bad, choices, ending, good, hours, meals};
use crate::campaign::pack::{Order, Pack, Quarry, Sign, Step, TABLES, WINTER, Weather};
use crate::campaign::words::{Choice, Page};
use crate::narrate::{Line, Span, capitalised, counted, say};

pub(super) fn page(pack: &Pack) -> Page {
    let or_else = |mut first: Vec<Choice>| {
        first.extend([choices::track(pack), choices::postings(pack), choices::sleep(pack)]);
        first
    };
    match pack.step {
        Step::Gathering => {
            let prose = say![format!(
                "The geese have gone. It is {} days to spring, and the pack must eat on every one.",
                WINTER.days()
            )];
            Page::new("Before the snow", vec![prose], choices::gathering(pack))
        }
        Step::Ranging if pack.hours == 0 => {
            Page::new("Dusk", vec![larder(pack)], vec![choices::sleep(pack)])
        }
        Step::Ranging => {
            let prose = [outlook(pack)].into_iter().chain(weather(pack.weather)).collect();
            Page::new(format!("Tracking, day {}", pack.day), prose, or_else(Vec::new()))
        }
        Step::Trail { finder, sign, beast } => {
            let title = ["A faint scent", "A fresh trail", "A herd in sight"]
                [usize::from(sign != Sign::Faint) + usize::from(sign == Sign::Herd)];
            let prose = say![
                format!(
                    "{} has found {}. A healthy one is ",
                    pack.wolves[finder].name,
                    beast.row().plural
                ),
                meals(Quarry::healthy(beast).meals()),
                "."
            ];
            Page::new(title, vec![prose], or_else(vec![choices::follow(pack, finder, sign)]))
        }
        Step::Morsel { sign, meals } => {
            let title = if sign == Sign::Carrion { "Carrion" } else { "Lone prey" };
            let take = Choice::order("Take it", Order::Snatch)
                .note(format!("1h, {meals} meals"))
                .about("It cannot fight back, but it takes an hour that might have found a herd.");
            Page::new(title, vec![larder(pack)], or_else(vec![take]))
        }
        Step::Watching { finder, quarry } => {
            let mut first = vec![choices::go_in(pack, quarry)];
            first.extend(quarry.herd.map(|herd| choices::select(pack, finder, quarry.grade, herd)));
            // A new title takes the player's place off the search once it has succeeded.
            let at_the_herd = |_| format!("At the herd: {} prey", quarry.grade.name());
            let title = quarry.herd.map_or("A stray".into(), at_the_herd);
            Page::new(title, vec![company(quarry), profile(pack, quarry)], or_else(first))
        }
        Step::TakeDown { quarry, guards } => {
            let guards = match guards {
                0 => say![good("Nothing turns to defend it.")],
                1 => say![bad("One of the herd turns to defend it.")],
                _ => say![bad(format!("{guards} of the herd turn to defend it."))],
            };
            Page::new("The take-down", vec![profile(pack, quarry), guards], Vec::new())
        }
        Step::Challenged { rival, meals } => {
            let prose = vec![say![rival.row().entrance.as_str(), " ", larder(pack)]];
            Page::new("Scavengers", prose, choices::at_the_kill(pack, rival, meals))
        }
        Step::Standing { rival, meals: meat } => {
            let prose = say![
                "The pack stands over ",
                meals(meat),
                " against ",
                rival.row().called.as_str(),
                "."
            ];
            Page::new("The stand at the kill", vec![prose], Vec::new())
        }
        Step::Over { spring } => ending::page(pack, spring),
    }
}

/// The season on its first morning, and after that the meat.
fn outlook(pack: &Pack) -> Line {
    match WINTER.season(pack.day) {
        (season, 0) if pack.last.is_none() => say![season.opening.as_str()],
        _ => larder(pack),
    }
}

fn weather(weather: Weather) -> Option<Line> {
    match weather {
        Weather::Blizzard => Some(say![
            bad("A blizzard"),
            format!(" has taken {}.", hours(Pack::LOST_TO_A_BLIZZARD))
        ]),
        Weather::Crust => Some(say![
            good("A crust on the snow"),
            format!(" bears a wolf, but takes {} off anything with hooves.", Quarry::CRUST)
        ]),
        Weather::Clear => None,
    }
}

fn larder(pack: &Pack) -> Line {
    let (meat, need) = (pack.larder.total(), pack.need());
    match meat.checked_div(need).unwrap_or(0) {
        0 => say![
            "The pack is ",
            bad(counted((need - meat) as usize, "meal")),
            " short for tonight."
        ],
        nights => say!["The den has meat for ", good(counted(nights as usize, "night")), "."],
    }
}

fn company(quarry: Quarry) -> Line {
    let Some(herd) = quarry.herd else { return say!["It is alone, with no rank to break."] };
    let row = TABLES.head_count.0.iter().find(|row| row.2.size == herd.size);
    say!["A ", row.map(|row| row.3.as_str()), " herd of ", Span::number(herd.heads), "."]
}

fn profile(pack: &Pack, quarry: Quarry) -> Line {
    say![
        Span::number(capitalised(&quarry.name())),
        format!(
            ": {} hit points, runs {}, hits for {}. ",
            quarry.hp(),
            quarry.fast_move(pack.weather),
            quarry.blow().damage
        ),
        meals(quarry.meals()),
        "."
    ]
}
