//! The end of a winter, and the story of each wolf in it.

use super::journal::cause;
use super::{TALES, bad, wolves};
use crate::campaign::pack::{Deeds, MISHAPS, Pack, WINTER, Wolf};
use crate::campaign::words::Page;
use crate::narrate::{Line, Span, capitalised, counted, listed, say};

/// A name that one wolf can earn, by having most of something, and at least so many.
struct Honour {
    name: &'static str,
    count: fn(&Deeds) -> usize,
    least: usize,
    /// With `{}` for the count.
    deed: &'static str,
}

const fn honour(
    name: &'static str,
    count: fn(&Deeds) -> usize,
    least: usize,
    deed: &'static str,
) -> Honour {
    Honour { name, count, least, deed }
}

const HONOURS: [Honour; 7] = [
    honour(
        "Herd-Bane",
        |it| it.kills.into(),
        2,
        "Made {} kills, and brought each of them up often.",
    ),
    honour(
        "the Unlucky",
        |it| it.mishaps.len(),
        3,
        "Had to be rescued {} times, mostly from scenery.",
    ),
    honour(
        "Half-Ear",
        |it| it.wounds.into(),
        15,
        "Stopped {} points of hoof, horn and claw, largely with the face.",
    ),
    honour("the Nose", |it| it.finds.into(), 4, "Was first to the scent {} times, and said so."),
    honour(
        "the Dreadful",
        |it| it.ranks_broken.into(),
        2,
        "Broke {} ranks, one of them just by yawning.",
    ),
    honour(
        "Twice-Buried",
        |it| it.knock_outs.into(),
        2,
        "Was knocked out {} times, and remembers none of them.",
    ),
    honour(
        "the Hollow",
        |it| it.hungry_nights.into(),
        3,
        "Went hungry for {} nights, and could be heard doing it.",
    ),
];

pub(super) fn page(pack: &Pack, spring: bool) -> Page {
    let living = pack.wolves.iter().filter(|wolf| wolf.is_alive()).count();
    let kills = counted(pack.kills() as usize, "kill");
    let (title, opening) = if spring {
        let who = match pack.wolves.len() {
            all if all == living => format!("All {} hear it", wolves(all)),
            all => format!("{living} of the {} hear it", wolves(all)),
        };
        let days = WINTER.days();
        (
            "Spring",
            format!(
                "Something drips. Then the river clears its throat, and the geese come over, \
                 complaining. {who}, after {days} days and {kills}."
            ),
        )
    } else {
        let (day, season) = (pack.day, &pack.season().name);
        (
            "The pack breaks up",
            format!(
                "On the night of day {day}, in the {season}, too few can stand to make a pack. It \
                 had made {kills}. The snow fills in the tracks."
            ),
        )
    };
    let honours = honours(pack);
    let stories = pack.wolves.iter().zip(honours).enumerate();
    let stories = stories.map(|(place, (wolf, honour))| story(wolf, place, honour, spring));
    Page::new(title, [say![opening]].into_iter().chain(stories).collect(), Vec::new())
}

/// No two wolves have the same, and each goes only to a wolf that nobody outdid.
fn honours(pack: &Pack) -> Vec<Option<&'static Honour>> {
    let mut given = vec![None; pack.wolves.len()];
    for honour in &HONOURS {
        let counts = || pack.wolves.iter().map(|wolf| (honour.count)(&wolf.deeds));
        let most = counts().max().unwrap_or(0).max(honour.least);
        let worthy =
            given.iter_mut().zip(counts()).find(|(had, count)| had.is_none() && *count == most);
        if let Some((had, _)) = worthy {
            *had = Some(honour);
        }
    }
    given
}

fn story(wolf: &Wolf, place: usize, honour: Option<&Honour>, spring: bool) -> Line {
    let Some(life) = TALES.lives.iter().find(|life| life.id == wolf.nature) else {
        return Line::default();
    };
    let named = |text: &str| text.replace("{wolf}", &wolf.name);
    let deed = match honour {
        Some(honour) => honour.deed.replace("{}", &(honour.count)(&wolf.deeds).to_string()),
        None => format!(
            "Had {} and {}, and did not make a fuss.",
            counted(wolf.deeds.finds.into(), "find"),
            counted(wolf.deeds.kills.into(), "kill")
        ),
    };
    let mishaps = wolf.deeds.mishaps.iter().rev().take(3).rev().map(|&it| &MISHAPS[it].0);
    let mishaps = match (wolf.deeds.mishaps.len(), wolf.is_alive()) {
        (0, _) => "Never once fell into anything, which the others found cold.".into(),
        (_, false) => format!("They still tell of {}.", listed(mishaps)),
        (1, true) => format!("Would rather not discuss {}.", listed(mishaps)),
        (_, true) if place.is_multiple_of(2) => {
            format!("Has an explanation for {}.", listed(mishaps))
        }
        (_, true) => format!("Will never be allowed to forget {}.", listed(mishaps)),
    };
    let fate = match wolf.death {
        Some((day, harm)) => {
            say![bad(format!("Died on day {day}, {}.", cause(harm))), " ", named(&life.mourned)]
        }
        None if !spring => say![named(&TALES.partings[place % TALES.partings.len()])],
        None if wolf.is_fit() => say![named(&life.spring)],
        None => say![named("{wolf} slept through the thaw, and woke up to find it all arranged.")],
    };
    let title =
        honour.map_or(format!("the {}", capitalised(&wolf.nature.row().name)), |it| it.name.into());
    say![
        Span::number(format!("{} {title}.", wolf.name)),
        format!(" {} {deed} {mishaps} ", named(&life.was)),
        fate
    ]
}
