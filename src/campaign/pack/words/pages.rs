//! What is put to the player at each phase of a day.

use super::{choices, country, ending, family, hours, stakes, wolves};
use crate::campaign::pack::{Pack, Phase, Quarry, Sign, Trail, Weather, Wind};
use crate::campaign::words::*;
use crate::engine::grid::Inches;

pub fn facts(pack: &Pack) -> Vec<Line> {
    if pack.phase == Phase::Gathering {
        return vec![say![wolves(pack.wolves.len())]];
    }
    let (days, need) = (pack.winter.days(), pack.need());
    let strife = pack
        .leader
        .map(|_| phrase!("Strife {}/{}", Span::number(pack.strife), pack.patience().to_string()));
    let facts = [
        phrase!("Day {} of {days}", Span::number(pack.day)),
        say![&pack.season().name],
        phrase!("Light {}", Span::number(format!("{}h", pack.hours))),
        phrase!("Meat {}, need {need}", Span::number(pack.larder.total())),
    ];
    facts.into_iter().chain(strife).collect()
}

pub fn page(pack: &Pack) -> Page {
    let is_ranging = pack.phase == Phase::Ranging;
    let nights = || {
        let others = choices::share(pack).or_else(|| choices::sleep_out(pack));
        [choices::sleep(pack)].into_iter().chain(others.filter(|_| is_ranging))
    };
    let or_else = |mut first: Vec<Choice>| {
        first.push(choices::track(pack));
        first.extend(country::moves(pack).filter(|_| is_ranging));
        first.extend(nights());
        first.push(choices::postings(pack));
        first
    };
    match pack.phase {
        Phase::Gathering => {
            let days = counted(pack.winter.days().into(), "day");
            let prose = phrase!(
                "The geese have gone. It is {days} to spring, and the pack must eat on every one."
            );
            Page::new("Before the snow", [prose], choices::gathering(pack))
        }
        Phase::Quarrel { leader, challenger } => family::quarrel(pack, [leader, challenger]),
        Phase::Ranging if pack.hours == 0 => {
            let remark = (!pack.is_idle).then(|| family::remark(pack));
            Page::new("Dusk", [say![remark], larder(pack)], nights().collect())
        }
        Phase::Ranging => {
            let is_idle = pack.is_idle && pack.hours == Pack::HOURS;
            let air = sentences([weather(pack), wind(pack)]);
            let prose =
                sentences([outlook(pack), if is_idle { family::remark(pack) } else { air }]);
            // A new title takes the player's place back to the first choice.
            Page::new(
                format!("{}, day {}", pack.place().name, pack.day),
                [prose],
                or_else(Vec::new()),
            )
        }
        Phase::Trail { finder, sign, beast } => {
            let title = match sign {
                Sign::Faint => "A faint scent",
                Sign::Herd => "A herd in sight",
                _ => "A fresh trail",
            };
            let trail = Trail { finder, sign, beast };
            Page::new(title, [found(pack, trail)], or_else(vec![choices::follow(pack, trail)]))
        }
        Phase::Morsel { sign, meals, trail } => {
            let title = if sign == Sign::Carrion { "Carrion" } else { "Lone prey" };
            let title = format!("{title}{}", if trail.is_some() { ", and a herd" } else { "" });
            let prose = [larder(pack), say![trail.map(|trail| found(pack, trail))]];
            let mut first = choices::morsel(pack, sign, meals);
            first.extend(trail.map(|trail| choices::follow(pack, trail)));
            Page::new(title, prose, or_else(first))
        }
        Phase::Watching { finder, quarry } => {
            let finder = &pack.wolves[finder].name;
            let mut first = vec![choices::go_in(pack, quarry)];
            first.extend(quarry.herd.map(|herd| choices::select(pack, finder, quarry, herd)));
            if pack.cover() > 0 {
                first.extend([choices::ambush(pack), choices::roles(pack)]);
            }
            // A new title takes the player's place off the search once it has succeeded.
            let at_the_herd = |_| format!("At the herd: {} prey", quarry.grade.name());
            let title = quarry.herd.map_or("A stray".into(), at_the_herd);
            Page::new(
                title,
                [sentences([company(quarry), wind(pack)]), profile(pack, quarry)],
                or_else(first),
            )
        }
        Phase::TakeDown { quarry, guards, ambush } => {
            let guards = match guards {
                0 => good("Nothing defends it, so far."),
                1 => bad("One of the herd turns to defend it."),
                _ => bad(format!("{guards} of the herd turn to defend it.")),
            };
            let costs = say![guards, " ", choices::take_down_cost(pack), " ", stakes::margin(pack)];
            Page::new(
                if ambush { "The ambush" } else { "The take-down" },
                [profile(pack, quarry), costs],
                Vec::new(),
            )
        }
        Phase::Challenged { rival, meals } => {
            let entrances = &rival.row().entrances;
            let prose =
                say![&*entrances[pack.kills() as usize % entrances.len()], " ", larder(pack)];
            Page::new("Scavengers", [prose], choices::at_the_kill(pack, rival, meals))
        }
        Phase::Standing { rival, meals: meat, .. } => {
            let prose =
                phrase!("The pack stands over {} against {}.", meals(meat), &*rival.row().called);
            Page::new("The stand at the kill", [prose, say![stakes::margin(pack)]], Vec::new())
        }
        Phase::Over { spring } => ending::page(pack, spring),
    }
}

/// The season on its first morning, and after that the meat.
fn outlook(pack: &Pack) -> Line {
    match pack.winter.season(pack.day) {
        (season, 0) if pack.last.is_none() => say![&season.opening],
        _ => larder(pack),
    }
}

fn found(pack: &Pack, Trail { finder, beast, .. }: Trail) -> Line {
    let (finder, beasts) = (&pack.wolves[finder].name, &beast.row().plural);
    phrase!(
        "{finder} has found {beasts}. A healthy one is {}.",
        meals(Quarry::healthy(beast).meals())
    )
}

fn wind(pack: &Pack) -> Line {
    let (how, suits) = match pack.wind {
        _ if pack.is_masked => {
            return phrase!("The pack {}, so any wind suits.", good("does not smell of wolf"));
        }
        Wind::Ahead => ("in your faces", "a rush"),
        _ if pack.cover() == 0 && matches!(pack.phase, Phase::Watching { .. }) => {
            return say!["There is no cover for an ambush."];
        }
        Wind::Across => ("across", "rush or ambush"),
        Wind::Behind => ("behind you", "an ambush"),
    };
    phrase!("The wind, {how}, suits {}.", Span::number(suits))
}

fn weather(pack: &Pack) -> Line {
    let (lost, ground) = (hours(Pack::LOST_TO_A_BLIZZARD), pack.place().going);
    let (slowed, more) = (Inches(pack.going().0 - ground), (ground > 0).then_some(" more"));
    match pack.weather {
        Weather::Blizzard => phrase!("{} has taken {lost}.", bad("A blizzard")),
        Weather::Crust if slowed.0 == 0 => {
            say!["There is a crust on the snow, but this ground slows hooves as much without it."]
        }
        Weather::Crust => phrase!(
            "{} bears a wolf, but takes {slowed}{} off anything with hooves.",
            good("A crust on the snow"),
            more
        ),
        Weather::Clear => Line::default(),
    }
}

fn larder(pack: &Pack) -> Line {
    let short = pack.need().saturating_sub(pack.larder.total());
    match pack.nights_of_meat() {
        0 => phrase!("The pack is {} short.", bad(counted(short as usize, "meal"))),
        _ if let Some(thaw) = pack.at_the_thaw() => {
            sentences([phrase!("The den has meat {}.", good("until spring")), litter(&thaw)])
        }
        nights => phrase!("The den has meat for {}.", good(counted(nights, "night"))),
    }
}

/// What is still to hunt for, given the pack as it would be in spring.
fn litter(thaw: &Pack) -> Line {
    let (each, points) = (thaw.winter.whelp, Pack::SCORE_A_WHELP);
    match thaw.spring_litter() {
        _ if each == 0 => Line::default(),
        Pack::LARGEST_LITTER => phrase!("What is over will raise {}.", good("a full litter")),
        pups => phrase!(
            "The spring litter will be {} of {}: a pup, and {points} points, for each {each} meals over.",
            Span::number(pups),
            Pack::LARGEST_LITTER.to_string()
        ),
    }
}

fn company(quarry: Quarry) -> Line {
    let Some(herd) = quarry.herd else { return say!["It is alone, with no rank to break."] };
    match herd.heads {
        1 => say!["Only this one is in sight, and it stands at bay."],
        heads => phrase!("A herd of {}.", Span::number(heads)),
    }
}

fn profile(pack: &Pack, quarry: Quarry) -> Line {
    let (hp, pace, damage) = (quarry.hp(), quarry.fast_move(pack.going()), quarry.blow().damage);
    let name = Span::number(capitalised(&quarry.name()));
    phrase!(
        "{}: {hp} hit points, runs {}, hits for {damage}. {}.",
        name,
        pace,
        meals(quarry.meals())
    )
}
