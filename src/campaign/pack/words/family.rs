//! The wolves among themselves: their manners, their leader, their quarrels and their pups.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{hours, wolves};
use crate::campaign::pack::{ANIMALS, Gift, Order, Pack, Peace, Pup, Style, Trait, Wolf};
use crate::campaign::read_asset;
use crate::campaign::words::*;

static MANNERS: LazyLock<Vec<Manner>> =
    LazyLock::new(|| read_asset(include_str!("../../../../assets/pack/manners.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manner {
    id: Trait,
    fed: Vec<Name>,
    hungry: Vec<Name>,
    challenge: Name,
}

fn manner(wolf: &Wolf) -> &'static Manner {
    MANNERS.iter().find(|manner| manner.id == wolf.nature).expect("each trait has a manner")
}

/// What the wolf of the day is doing.
pub(super) fn remark(pack: &Pack) -> Line {
    let Some([wolf, other]) = pack.pair_of_the_day() else { return Line::default() };
    let (wolf, other) = (&pack.wolves[wolf], &pack.wolves[other]);
    let Manner { fed, hungry, .. } = manner(wolf);
    let ways = if pack.larder.total() < pack.need() { hungry } else { fed };
    let way = &ways[(usize::from(wolf.deeds.remarks) + pack.seed as u8 as usize) % ways.len()];
    say![&way.casting("wolf", &wolf.name).casting("other", &other.name)]
}

/// What a leader with this gift does, worded to follow "as leader, ".
pub fn gift(gift: Gift) -> String {
    match gift {
        Gift::Pace => "every move to another ground takes an hour less".into(),
        Gift::Order => format!("the pack bears {} more strife", Gift::PATIENCE),
        Gift::Guile => "every ground hides one more ambusher".into(),
        Gift::Eye => format!("target selection has +{}", Gift::SELECTION),
        Gift::Care => "every fed wolf heals 1 more".into(),
    }
}

fn under(wolf: &Wolf) -> String {
    format!("Under {}, {}.", wolf.name, gift(wolf.nature.row().gift))
}

/// How a pack of this size is best played, and its numbers.
pub fn style(size: usize) -> (&'static str, String) {
    let Style { fewest, stealth, friction, appetite, rivals, .. } = Style::of(size);
    let (name, way) = match size {
        ..=4 => ("stalkers", "Pick the weak, ambush them, and lie up on the meat."),
        5 | 6 => ("hunters", "Rush or ambush, as the ground allows."),
        _ => ("a host", "Rush the great beasts, hold every kill, and keep moving."),
    };
    let numbers = [
        (stealth > 0).then(|| format!("target selection has +{stealth}")),
        (appetite > 0).then(|| format!("each eats {appetite} more")),
        (friction > 0).then(|| format!("strife rises by {friction} a night")),
    ];
    let numbers =
        listed_if_any(numbers.into_iter().flatten()).map(|it| format!(" {}.", capitalised(&it)));
    let numbers = numbers.unwrap_or_default();
    (name, format!("{way}{numbers} Keep {fewest} on their feet, against {rivals} rival wolves."))
}

pub(super) fn leaders(pack: &Pack) -> Choice {
    let lead = |(place, wolf): (usize, &Wolf)| {
        let choice = Choice::order(&wolf.name, Order::Lead(place)).note(&*wolf.nature.row().name);
        choice.about(under(wolf)).closing().current(pack.leader == Some(place))
    };
    let leader = pack.leader.map(|place| &pack.wolves[place]);
    Choice::menu("The leader", None, pack.wolves.iter().enumerate().map(lead).collect())
        .note(leader.map(|wolf| &*wolf.name))
        .about(sentences([say![leader.map(under)], say![strife(pack)]]))
}

pub(super) fn strife(pack: &Pack) -> String {
    format!(
        "Hunger, {}lost chases and kills given up raise strife, and kills lower it. At {} the second \
         wolf challenges the leader. Rank goes by kills and ranks broken, and the second is the heir.",
        if pack.style.friction > 0 { "each night in a crowd, " } else { "" },
        pack.patience()
    )
}

pub(super) fn quarrel(pack: &Pack, rivals: [usize; 2]) -> Page {
    let [leader, challenger] = rivals.map(|place| &pack.wolves[place]);
    let (keeps, name) = (odds(pack.chance_to_keep_the_lead(rivals)), &leader.name);
    let settle = |label: &str, peace| Choice::order(label, Order::Settle(peace));
    let could_fall = [leader, challenger]
        .into_iter()
        .filter(|it| it.hp <= i16::from(ANIMALS.quarrel.count() * ANIMALS.quarrel.sides()));
    let could_fall = listed_if_any(could_fall.map(|wolf| &wolf.name));
    let is_dangerous = could_fall.is_some();
    let mut choices = vec![
        settle("Let them fight", Peace::Fight)
            .note(phrase!("{} {name} wins", keeps))
            .about(format!(
                "Each takes {}, and whichever has more hit points left leads. {}",
                ANIMALS.quarrel,
                under(challenger)
            ))
            .warning(could_fall.map(|names| format!("It could knock out {names}."))),
        settle("Gorge until it is forgotten", Peace::Feast)
            .note(say![bad(format!("-{} meals", pack.need()))])
            .about(format!("It takes a whole night's meat. {}", under(leader))),
        settle(&format!("Have {name} step down"), Peace::StepDown)
            .note(bad(format!("{}h", Pack::HOURS_TO_STEP_DOWN)))
            .about(format!(
                "Every place in the pack has to be gone into again, which takes {}. {}",
                hours(Pack::HOURS_TO_STEP_DOWN),
                under(challenger)
            )),
    ];
    // A fight that could fell a wolf is not the first thing offered.
    choices.rotate_left(is_dangerous.into());
    let challenge = manner(challenger).challenge.casting("wolf", &challenger.name);
    let prose = phrase!("{challenge} {name}'s hackles go up. However it ends, the strife is over.");
    Page::new(format!("A quarrel, day {}", pack.day), [prose], choices)
}

/// How a pup is doing, in a word or two.
pub fn progress(pup: &Pup) -> Span {
    match (pup.hunger, pup.to_grow) {
        (1.., _) => bad("starving"),
        (_, 0) => good("grown"),
        (_, nights) => Span::quiet(format!("{} to grow", counted(nights.into(), "night"))),
    }
}

pub(super) fn litter(pack: &Pack) -> Vec<Line> {
    let pup = |pup: &Pup| phrase!("{}, a pup: {}.", Span::number(&pup.name), progress(pup));
    let rules = format!(
        "A pup eats {} meals, after the wolves, and dies of {} hungry nights running. Once grown it \
         joins the hunt, in a pack of fewer than {}.",
        Pup::EATS,
        Pup::LASTS,
        wolves(*Pack::SIZES.end())
    );
    let rules = (!pack.pups.is_empty()).then(|| say![Span::quiet(rules)]);
    pack.pups.iter().map(pup).chain(rules).collect()
}

/// What the ending says of the pups and of the rival pack.
pub(super) fn last_word(pack: &Pack, spring: bool) -> Line {
    let kept = listed_if_any(pack.pups.iter().map(|pup| &pup.name)).map(|pups| match spring {
        true => format!("It is the first mud that {pups} ever saw, and none of it is wasted."),
        false => format!("Something has been seen carrying scraps to {pups}."),
    });
    let lost =
        listed_if_any(&pack.lost_pups).map(|pups| format!("Nobody lies where {pups} slept."));
    let rivals = match pack.country.rivals {
        None if pack.is_rid_of_rivals() => {
            Some("The Greys' marks have all washed off the trees.".into())
        }
        Some(it) if spring => {
            Some(format!("Across the valley {} Greys are counting you.", it.wolves))
        }
        Some(_) => Some("The Greys have the valley.".into()),
        None => None,
    };
    let litter = (spring && pack.winter.whelp > 0).then(|| match pack.spring_litter() {
        0 => "The den is down to bones, so there is no litter this year.".into(),
        1 => "The last of the meat raises one new pup, who gets all of the advice.".into(),
        pups => {
            format!("The last of the meat raises a litter of {pups}, blind and already biting.")
        }
    });
    sentences([kept, lost, litter, rivals].map(|it| say![it]))
}
