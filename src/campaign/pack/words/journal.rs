//! Each event of a winter, with its dice.

use super::{TALES, bad, good, hours, meals, wolves};
use crate::campaign::pack::{
    Beast, Event, Harm, Health, Luck, MISHAPS, Pack, Pick, Quarry, Sign, TABLES, WINTER, Weather,
    with_bonus,
};
use crate::engine::dice::{Face, Roll};
use crate::narrate::{Ink, Line, Span, capitalised, listed, say};

/// An event that is worth the top of a page, without its dice.
pub(super) fn headline(event: &Event) -> Option<Line> {
    match event {
        Event::Buck { wolf, .. } => {
            Some(say![bad(format!("A buck goes for {wolf}, and the herd is gone."))])
        }
        Event::Rank { broken: false, .. } => {
            Some(say![bad("The rank holds, and the herd is lost.")])
        }
        Event::Killed { .. } | Event::Escaped { .. } | Event::Stood { .. } | Event::Fell { .. } => {
            Some(tell(event))
        }
        _ => None,
    }
}

pub(super) fn tell(event: &Event) -> Line {
    match event.clone() {
        Event::Dawn { day, weather } => {
            let sky = match weather {
                Weather::Clear => "",
                Weather::Crust => ": a crust on the snow",
                Weather::Blizzard => ": a blizzard",
            };
            say![format!("Day {day}, {}{sky}", WINTER.season(day).0.name)]
        }
        Event::Perception { throws, missed } => say!["Perception: ", each(throws, missed)],
        Event::Found { wolf, best, sign, beast, turn } => found(&wolf, best, sign, beast, turn),
        Event::Mishap { wolf, other, mishap } => {
            let tale = mishap.and_then(|place| MISHAPS.get(place)).map(|(_, tale)| tale.as_str());
            let tale = tale.unwrap_or("{wolf} is stuck again. Nobody even turns round.");
            say![die(Face(1)), " ", tale.replace("{wolf}", &wolf).replace("{other}", &other)]
        }
        Event::Luck { wolf, face } => {
            let ink = match TABLES.luck.read(face) {
                Luck::Buck | Luck::Strong => Ink::Bad,
                Luck::Healthy | Luck::Promising => Ink::Plain,
                Luck::Weak | Luck::LonePrey | Luck::Carrion => Ink::Good,
            };
            say!["Luck: ", wolf, " ", die(face), ", ", Span::new(ink, TABLES.luck.words(face)), "."]
        }
        Event::HerdSize { face } => {
            say!["Herd: ", die(face), ", a ", TABLES.head_count.words(face), " one."]
        }
        Event::Heads { roll, beast } => {
            let beast = if roll.total() == 1 { &beast.row().name } else { &beast.row().plural };
            say!["Head count: ", summed(roll), format!(" {beast}.")]
        }
        Event::Selection { wolf, face, bonus } => selection(wolf, face, bonus),
        Event::Buck { wolf, roll, needs } => say![
            format!("The buck lowers his head at {wolf}: "),
            roll,
            format!(" = {}, needs {needs}. ", roll.total()),
            if roll.reaches(needs) { bad("He hits.") } else { good("He misses.") },
            " The herd is gone."
        ],
        Event::Rank { throws, missed, broken } => say![
            "Break the rank: ",
            each(throws, missed),
            " ",
            match broken {
                true => good("The ring bursts, and they run!"),
                false => bad("The herd is not impressed. The pack remembers an errand."),
            }
        ],
        Event::Snatched { roll } => {
            say!["It comes to ", summed(roll), if roll.total() == 1 { " meal." } else { " meals." }]
        }
        Event::Hurt { wolf, roll, lost, hp } => {
            let roll = roll.map(|roll| say![roll, " = "]);
            say![wolf, " takes ", roll, bad(lost), format!(", and is at {hp}.")]
        }
        Event::LeftLying { wolf } => say![format!("{wolf} is left lying, and is trampled.")],
        Event::Fell { wolf, health: Health::Dead, harm } => {
            say![bad(format!("{wolf} is dead, {}.", cause(harm)))]
        }
        Event::Fell { wolf, .. } => say![bad(format!("{wolf} is knocked out."))],
        Event::Killed { wolf, beast, grade, meals: meat } => {
            let (wolf, prey) =
                (wolf.unwrap_or("The pack".into()), Quarry { beast, grade, herd: None });
            say![good(format!("{wolf} pulls down the {}", prey.name())), ": ", meals(meat), "."]
        }
        Event::Escaped { beast } => say![
            bad(format!("The {} gets away.", beast.row().name)),
            format!(" The chase has cost up to {}.", hours(Pack::HOURS_A_CHASE))
        ],
        Event::Scavengers { face, rival } => {
            let who = rival.map_or(good("only ravens"), |rival| bad(&rival.row().called));
            say!["Scavengers: ", die(face), ", ", who, "."]
        }
        Event::Kept { meals: kept, of } if kept == of => {
            say!["The pack keeps all ", meals(of), "."]
        }
        Event::Kept { meals: kept, of } => {
            say!["The pack keeps ", meals(kept), format!(" of {of}.")]
        }
        Event::Stood { rival, won: true } => {
            say![good(format!("The pack sees off {}.", rival.row().called))]
        }
        Event::Stood { rival, won: false } => {
            say![bad(format!("The pack loses its kill to {}.", rival.row().called))]
        }
        Event::Fed { meals: eaten, wolves: fed } => {
            say!["Night. ", meals(eaten), format!(" for {}.", wolves(fed))]
        }
        Event::Hungry { wolves } => {
            let losses = wolves.into_iter().map(|(wolf, lost)| say![wolf, " ", bad(-lost)]);
            say!["Hungry tonight: ", Line::listed(losses), "."]
        }
        Event::Woke { wolf } => say![good(format!("{wolf} gets up, and asks what happened."))],
        Event::Spoiled { meals: spoiled } => {
            say!["Too far gone even for a wolf: ", meals(spoiled), "."]
        }
        Event::Ended { spring } => say![if spring { "Spring" } else { "The pack breaks up" }],
    }
}

/// Completes "is dead, ...".
pub(super) fn cause(harm: Harm) -> String {
    match harm {
        Harm::Hunger => "of hunger and cold".into(),
        Harm::Buck => "on the antlers of a buck".into(),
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
    let anyone = !throws.is_empty();
    let throws = throws.into_iter().map(|(wolf, face)| say![wolf, " ", die(face)]);
    let missed = (!missed.is_empty()).then(|| format!("no throw for {}", listed(missed)));
    let gap = (anyone && missed.is_some()).then_some("; ");
    say![Line::joined(throws, ", "), gap, missed.map(Span::quiet), "."]
}

fn found(wolf: &str, best: Face, sign: Sign, beast: Beast, turn: u8) -> Line {
    let one_of = |ways: &'static [String]| ways[usize::from(turn) % ways.len()].as_str();
    let beasts = &beast.row().plural;
    match sign {
        Sign::Nothing if TABLES.perception.read(best) == Sign::Faint => {
            say![format!("{wolf} smells something, but nobody else does.")]
        }
        Sign::Mishap | Sign::Nothing => say![Span::quiet(one_of(&TALES.nothing))],
        Sign::Faint => {
            say![
                wolf,
                " has ",
                good("a faint scent"),
                " of ",
                beasts.as_str(),
                ", and another agrees."
            ]
        }
        Sign::Trail => say![wolf, " strikes ", good("a fresh trail"), format!(" of {beasts}.")],
        Sign::Herd => say![wolf, " sights ", good("a herd"), format!(" of {beasts}.")],
        Sign::LonePrey => {
            say![wolf, " finds ", good("lone prey"), ": ", one_of(&TALES.lone_prey), "."]
        }
        Sign::Carrion => say![wolf, " finds ", good("carrion"), ": ", one_of(&TALES.carrion), "."],
    }
}

fn selection(wolf: String, face: Face, bonus: u8) -> Line {
    let total = with_bonus(face, bonus);
    let ink = match TABLES.selection.read(total) {
        Pick::Buck => Ink::Bad,
        Pick::Nothing => Ink::Plain,
        Pick::Weak | Pick::Easy | Pick::Stray => Ink::Good,
    };
    let sum = (total != face).then(|| format!(" + {bonus} makes {total}"));
    let result = Span::new(ink, capitalised(TABLES.selection.words(total)));
    say!["Target selection: ", wolf, " ", die(face), sum, ". ", result, "."]
}
