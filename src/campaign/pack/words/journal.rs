//! Each event of a winter, with its dice.

use super::{hours, wolves};
use crate::campaign::pack::tables::with_bonus;
use crate::campaign::pack::{
    Beast, Event, Harm, Health, Luck, Mood, Pack, Pick, Quarry, Sign, TABLES, Weather,
};
use crate::campaign::words::*;
use crate::engine::dice::Face;

/// An event that is worth the top of a page, without its dice.
pub fn headline(pack: &Pack, event: &Event) -> Option<Line> {
    Some(match event {
        Event::Buck { wolf, .. } => {
            say![bad(format!("A buck goes for {wolf}, and the herd is gone."))]
        }
        Event::Rank { broken: false, .. } => say![bad("The rank holds, and the herd is lost.")],
        Event::Killed { .. }
        | Event::Escaped { .. }
        | Event::Stood { .. }
        | Event::Fell { .. }
        | Event::PupDied { .. }
        | Event::Grown { .. }
        | Event::Leads { .. }
        | Event::Rivals { wolves: 0 } => tell(pack, event),
        _ => return None,
    })
}

pub fn tell(pack: &Pack, event: &Event) -> Line {
    match event.clone() {
        Event::Dawn { day, weather } => {
            let sky = match weather {
                Weather::Clear => "",
                Weather::Crust => ": a crust on the snow",
                Weather::Blizzard => ": a blizzard",
            };
            phrase!("Day {day}, {}{sky}", &pack.winter.season(day).0.name)
        }
        Event::Perception { throws, missed } => say!["Perception: ", each(throws, missed)],
        Event::Found { wolf, best, sign, beast, turn } => {
            found(pack, &wolf, best, sign, beast, turn)
        }
        Event::Mishap { wolf, other, mishap } => {
            let tale = mishap.and_then(|place| pack.winter.mishaps.get(place)).map(|it| &*it.1);
            let tale = tale.unwrap_or("{wolf} is stuck again. Nobody even turns round.");
            say![die(Face(1)), " ", tale.replace("{wolf}", &wolf).replace("{other}", &other)]
        }
        Event::Luck { wolf, face } => {
            let ink = match TABLES.luck.read(face) {
                Luck::Buck | Luck::Strong => Ink::Bad,
                Luck::Healthy | Luck::Promising => Ink::Plain,
                Luck::Weak | Luck::LonePrey | Luck::Carrion => Ink::Good,
            };
            phrase!("Luck: {wolf} {}, {}.", die(face), Span::new(ink, TABLES.luck.words(face)))
        }
        Event::HerdSize { face } => {
            phrase!(
                "Herd: {}, so {} head.",
                die(face),
                TABLES.head_count.read(face).heads.to_string()
            )
        }
        Event::Heads { roll, beast } => {
            let beast = if roll.total() == 1 { &beast.row().name } else { &beast.row().plural };
            phrase!("Head count: {} {beast}.", summed(roll))
        }
        Event::Selection { wolf, face, bonus } => selection(&wolf, face, bonus),
        Event::Buck { wolf, roll, needs } => phrase!(
            "The buck lowers his head at {wolf}: {} = {}, needs {needs}. {} The herd is gone.",
            roll,
            roll.total().to_string(),
            if roll.reaches(needs) { bad("He hits.") } else { good("He misses.") },
        ),
        Event::Rank { throws, missed, broken } => {
            let result = match broken {
                true => good("It breaks, and the chase is on!"),
                false => bad("The herd is not impressed. The pack remembers an errand."),
            };
            phrase!("Break the rank: {} {}", each(throws, missed), result)
        }
        Event::Snatched { roll } if roll.total() == 1 => phrase!("It comes to {} meal.", roll),
        Event::Snatched { roll } => phrase!("It comes to {} meals.", summed(roll)),
        Event::Hurt { wolf, roll, lost, hp } => {
            phrase!("{wolf} takes {}{}, and is at {hp}.", roll.map(|it| say![it, " = "]), bad(lost))
        }
        Event::Meat { change } => {
            let verb = if change < 0 { "is down by" } else { "gains" };
            phrase!("The pack {verb} {}.", meals(change.unsigned_abs().into()))
        }
        Event::Delayed { hours: lost } => phrase!("It has taken {} of the light.", hours(lost)),
        Event::Healed { wolf, hp } => phrase!("{wolf} is the better for it, and is at {hp}."),
        Event::LeftLying { wolf } => phrase!("{wolf} is left lying, and is trampled."),
        Event::Fell { wolf, health: Health::Dead, harm } => {
            say![bad(format!("{wolf} is dead, {}.", cause(harm)))]
        }
        Event::Fell { wolf, .. } => say![bad(format!("{wolf} is knocked out."))],
        Event::Killed { wolf, beast, grade, meals: meat } => {
            let (wolf, prey) =
                (wolf.unwrap_or("The pack".into()), Quarry { beast, grade, herd: None });
            let kill = good(format!("{wolf} pulls down the {}", prey.name()));
            phrase!("{}: {}. That ends the day's hunting.", kill, meals(meat))
        }
        Event::Escaped { beast, outlasted: false } => {
            say![bad(format!("The {} gets away.", beast.row().name))]
        }
        Event::Escaped { beast, outlasted: true } => {
            let beast = &beast.row().name;
            say![bad(format!("The wolves run out of breath first, and the {beast} walks away."))]
        }
        Event::Scavengers { face, rival } => {
            let who = rival.map_or(good("only ravens"), |rival| bad(&rival.row().called));
            phrase!("Scavengers: {}, {}.", die(face), who)
        }
        Event::Kept { meals: 0, of } => phrase!("The pack loses all {}.", meals(of)),
        Event::Kept { meals: kept, of } if kept == of => {
            phrase!("The pack keeps all {}.", meals(of))
        }
        Event::Kept { meals: kept, of } => phrase!("The pack keeps {} of {of}.", meals(kept)),
        Event::Stood { rival, won } => match won {
            true => say![good(format!("The pack sees off {}.", rival.row().called))],
            false => say![bad(format!("The pack loses its kill to {}.", rival.row().called))],
        },
        Event::Fed { meals: eaten, wolves: fed } => {
            phrase!("Night. {} for {}.", meals(eaten), wolves(fed))
        }
        Event::PupsFed { meals: eaten, pups } => {
            phrase!("{} for {}.", meals(eaten), counted(pups, "pup"))
        }
        Event::Hungry { wolves } => {
            let losses = wolves.into_iter().map(|(wolf, lost)| say![wolf, " ", bad(-lost)]);
            phrase!("Hungry tonight: {}.", Line::listed(losses))
        }
        Event::Woke { wolf } => say![good(format!("{wolf} gets up, and asks what happened."))],
        Event::Spoiled { meals: lost } => phrase!("Too far gone even for a wolf: {}.", meals(lost)),
        Event::Moved { place } => phrase!("The pack moves to {}.", &*place.row().name),
        Event::HerdCame { place, beast } => {
            phrase!("A herd of {} has just come to {}.", &*beast.row().plural, &*place.row().name)
        }
        Event::RivalsMoved { place } => phrase!("The Greys howl from {}.", &*place.row().name),
        Event::RivalsFed { place, beast } => {
            phrase!(
                "The Greys have run off the {} that were at {}.",
                &*beast.row().plural,
                &*place.row().name
            )
        }
        Event::Rivals { wolves: 0 } => say![good("The last of the Greys leave the valley.")],
        Event::Rivals { wolves } => phrase!("The Greys are now {}.", Span::number(wolves)),
        Event::Strife { now, why } => {
            phrase!("{}Strife is at {}.", why.map(|why| say![mood(why), " "]), Span::number(now))
        }
        Event::Wallowed => {
            say!["They go in one after another, shoulder first. Nobody smells of wolf."]
        }
        Event::Quarrel { leader, challenger } => {
            say![bad(format!("{challenger} challenges {leader}."))]
        }
        Event::Leads { wolf } => phrase!("{wolf} leads the pack."),
        Event::PupCame { pup } => phrase!("The new pup answers to {pup}."),
        Event::PupHungry { pup } => say![bad(format!("There is nothing left for the pup {pup}."))],
        Event::PupDied { pup } => say![bad(format!("The pup {pup} does not wake."))],
        Event::Grown { wolf, nature } => {
            say![good(format!("{wolf} joins the hunt, and turns out to be {}.", nature.row().name))]
        }
        Event::Ended { spring } => say![if spring { "Spring" } else { "The pack breaks up" }],
    }
}

const fn mood(why: Mood) -> &'static str {
    match why {
        Mood::Crowded => "So many wolves tread on each other.",
        Mood::Hungry => "Hunger shortens tempers.",
        Mood::Grieving => "The leader is blamed.",
        Mood::Escaped => "Everybody knows whose fault it was.",
        Mood::GaveWay => "Nobody likes to slink.",
        Mood::Killed => "Much is forgiven over a kill.",
        Mood::Stood => "The pack is pleased with itself.",
    }
}

/// What a wolf died of, worded to follow "is dead, ".
pub(super) fn cause(harm: Harm) -> String {
    match harm {
        Harm::Hunger => "of hunger and cold".into(),
        Harm::Buck => "on the antlers of a buck".into(),
        Harm::Misadventure => "by misadventure".into(),
        Harm::Quarrel => "in a fight for the lead".into(),
        Harm::Prey(beast) => format!("under the hooves of the {}", beast.row().plural),
        Harm::Rival(rival) => format!("guarding a kill from {}", rival.row().called),
    }
}

fn die(face: Face) -> Span {
    Span::new(Ink::Die, face)
}

/// `[4] [6] = 10`, or `[4]`.
fn summed(roll: Roll) -> Line {
    say![roll, (roll.faces().len() > 1).then(|| say![" = ", Span::number(roll.total())])]
}

fn each(throws: Vec<(String, Face)>, missed: Vec<String>) -> Line {
    let throws = throws.into_iter().map(|(wolf, face)| say![wolf, " ", die(face)]);
    let missed = listed_if_any(missed).map(|names| Span::quiet(format!("no throw for {names}")));
    let parts = [Line::joined(throws, ", "), say![missed]];
    say![Line::joined(parts.into_iter().filter(|part| !part.is_empty()), "; "), "."]
}

fn found(pack: &Pack, wolf: &str, best: Face, sign: Sign, beast: Beast, turn: u8) -> Line {
    let one_of = |ways: &[Name]| ways[usize::from(turn) % ways.len()].to_string();
    let (beasts, winter) = (&beast.row().plural, &pack.winter);
    match sign {
        Sign::Nothing if TABLES.perception.read(best) == Sign::Faint => {
            phrase!("{wolf} smells something, but nobody else does.")
        }
        Sign::Mishap | Sign::Nothing => say![Span::quiet(one_of(&winter.nothing))],
        Sign::Faint => {
            phrase!("{wolf} has {} of {beasts}, and another agrees.", good("a faint scent"))
        }
        Sign::Trail => phrase!("{wolf} strikes {} of {beasts}.", good("a fresh trail")),
        Sign::Herd => phrase!("{wolf} sights {} of {beasts}.", good("a herd")),
        Sign::LonePrey => {
            phrase!("{wolf} finds {}: {}.", good("lone prey"), one_of(&winter.lone_prey))
        }
        Sign::Carrion => phrase!("{wolf} finds {}: {}.", good("carrion"), one_of(&winter.carrion)),
    }
}

fn selection(wolf: &str, face: Face, bonus: u8) -> Line {
    let total = with_bonus(face, bonus);
    let ink = match TABLES.selection.read(total) {
        Pick::Buck => Ink::Bad,
        Pick::Nothing => Ink::Plain,
        Pick::Weak | Pick::Easy | Pick::Stray => Ink::Good,
    };
    let sum = (total != face).then(|| match total.0 - face.0 == bonus {
        true => format!(" + {bonus} makes {total}"),
        false => format!(" + {bonus} counts as {total}"),
    });
    let result = Span::new(ink, capitalised(TABLES.selection.words(total)));
    phrase!("Target selection: {wolf} {}{}. {}.", die(face), sum, result)
}
