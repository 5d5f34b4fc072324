//! Each choice, with its cost and its odds.

use super::sheets::condition;
use super::{bad, good, hours, meals, wolves};
use crate::campaign::meals::Meals;
use crate::campaign::pack::{
    Grade, Herd, Luck, Order, Pack, Pick, Quarry, Rival, Sign, Step, TABLES, Test, Wolf,
};
use crate::campaign::words::Choice;
use crate::content::clean_line;
use crate::narrate::{Line, Span, listed, percent, say};

fn odds(chance: f64) -> Span {
    Span::number(percent(chance))
}

pub(super) fn gathering(pack: &Pack) -> Vec<Choice> {
    let name = |(place, wolf): (usize, &Wolf)| {
        let read = move |text: &str| Ok::<_, String>(Order::Name(place, clean_line(text)));
        Choice::typed(&wolf.name, "What is this wolf to be called?", read)
            .note(wolf.nature.row().name.as_str())
            .about(wolf.nature.row().does.as_str())
    };
    let size = |size: usize| {
        Choice::order(wolves(size), Order::Size(size)).closing().current(size == pack.wolves.len())
    };
    vec![
        Choice::order("Begin the winter", Order::Begin).about(format!(
            "Reach spring with at least {} on their feet. The pack eats {} meals a night, and more \
             as it gets colder.",
            wolves(Pack::FEWEST_FIT),
            pack.need()
        )),
        Choice::menu("Size of the pack", None, Pack::SIZES.map(size).collect())
            .note(pack.wolves.len().to_string())
            .about("More wolves eat more, but find more and bite more. A small pack has a hard winter."),
        Choice::menu("Name the wolves", None, pack.wolves.iter().enumerate().map(name).collect())
            .about("Each has a trait, and by spring each will have a story."),
        Choice::order("Wolves can die", Order::Death(!pack.can_die))
            .note(if pack.can_die { "yes" } else { "no" })
            .about(
                "A wolf is knocked out at 0 hit points, and dead at -30. Without death it \
                 stops at -29.",
            ),
    ]
}

pub(super) fn track(pack: &Pack) -> Choice {
    let herd = pack.chance_to_find(&[Sign::Faint, Sign::Trail, Sign::Herd]);
    let morsel = pack.chance_to_find(&[Sign::LonePrey, Sign::Carrion]);
    let label = if pack.step == Step::Ranging { "Track" } else { "Try for better" };
    Choice::order(label, Order::Track).note(say!["1h, ", odds(herd)]).about(say![
        format!("A d20 each for {}, and the best decides: ", wolves(pack.throwers())),
        odds(herd),
        " a herd to follow, ",
        odds(morsel),
        " a mouthful. A faint scent needs a second nose."
    ])
}

pub(super) fn follow(pack: &Pack, finder: usize, sign: Sign) -> Choice {
    let chance =
        |wanted: &[Luck]| odds(pack.chance(Test::Luck, &TABLES.luck, |it| wanted.contains(&it)));
    Choice::order("Follow it", Order::Follow)
        .note(match pack.hours_to_follow(sign) {
            0 => "at once".into(),
            hours => format!("{hours}h"),
        })
        .about(say![
            format!("{} throws for luck: ", pack.wolves[finder].name),
            chance(&[Luck::Strong]),
            " strong, ",
            chance(&[Luck::Healthy, Luck::Promising]),
            " healthy, ",
            chance(&[Luck::Weak, Luck::LonePrey]),
            " weak or alone, ",
            chance(&[Luck::Carrion]),
            " dead already, ",
            chance(&[Luck::Buck]),
            " a buck."
        ])
}

pub(super) fn select(pack: &Pack, finder: usize, grade: Grade, herd: Herd) -> Choice {
    let chance = |wanted: &[Pick]| {
        pack.chance(Test::Selection, &TABLES.selection, |it| wanted.contains(&it))
    };
    let (sought, better) = match grade {
        Grade::Strong | Grade::Healthy => {
            ("a weak one", chance(&[Pick::Weak, Pick::Easy, Pick::Stray]))
        }
        Grade::Weak => ("an easy one", chance(&[Pick::Easy, Pick::Stray])),
        Grade::Easy => ("a stray", chance(&[Pick::Stray])),
    };
    let bonus = (herd.bonus > 0).then(|| format!(" + {}", herd.bonus));
    let look = Choice::order(format!("Look for {sought}"), Order::Select);
    look.note(say!["1h, ", odds(better)]).about(say![
        format!("{} throws a d20", pack.wolves[finder].name),
        bonus,
        ": ",
        odds(better),
        " to find one, ",
        odds(chance(&[Pick::Buck])),
        " a buck, and the herd is lost.",
        herd.allows_one_try().then_some(" One try only.")
    ])
}

pub(super) fn go_in(pack: &Pack, quarry: Quarry) -> Choice {
    let Some(herd) = quarry.herd else {
        return Choice::order("Go in", Order::GoIn)
            .about("Straight to the take-down.")
            .about(frailty(pack));
    };
    let breaks = pack.chance(Test::Rank, &TABLES.rank, |breaks| breaks);
    let guards = match pack.guards(herd, 1) {
        0 => "None will dare to defend it.".into(),
        guards => format!("Up to {guards} will turn to defend it."),
    };
    Choice::order("Break the rank", Order::GoIn)
        .note(odds(breaks))
        .about(say![
            format!("A d20 each for {}. One 13 is enough: ", wolves(pack.throwers())),
            odds(breaks),
            ". Otherwise the herd is lost. ",
            guards
        ])
        .about(frailty(pack))
}

/// A warning before a fight.
fn frailty(pack: &Pack) -> Option<Span> {
    let frail = pack.runners().filter(|(_, wolf)| wolf.is_frail());
    let frail = listed(frail.map(|(_, wolf)| &wolf.name));
    (!frail.is_empty()).then(|| bad(format!("One blow could knock out {frail}.")))
}

pub(super) fn postings(pack: &Pack) -> Choice {
    let posting = |(place, wolf): (usize, &Wolf)| {
        let (verb, order, about) = match wolf.resting {
            true => {
                ("Run", Order::Run(place), "Back to the hunt: one more nose, and one more bite.")
            }
            false => (
                "Rest",
                Order::Rest(place),
                "In the den it is safe, and a whole day there heals more.",
            ),
        };
        Choice::order(format!("{verb} {}", wolf.name), order)
            .note(say![condition(wolf), format!(" {:>3}", wolf.hp)])
            .about(about)
            .about(Span::quiet(&wolf.nature.row().does))
    };
    let living = pack.wolves.iter().enumerate().filter(|(_, wolf)| wolf.is_alive());
    let out = format!("{} of {} out", pack.runners().count(), living.clone().count());
    Choice::menu("Rest or run", None, living.map(posting).collect())
        .note(if frailty(pack).is_some() { bad(out) } else { Span::quiet(out) })
        .about("Leave the hurt in the den, or call them out. It takes no time.")
}

pub(super) fn sleep(pack: &Pack) -> Choice {
    let (fed, hungry): (Vec<_>, Vec<_>) = pack.supper().into_iter().partition(|&(_, fed)| fed);
    let wolf = |&(place, _): &(usize, bool)| &pack.wolves[place];
    let losses =
        hungry.iter().map(wolf).map(|it| say![it.name.as_str(), " ", bad(-pack.wasting(it))]);
    let healed = fed.iter().map(wolf).filter(|it| pack.healing(it) > 0);
    let gains =
        healed.map(|it| say![it.name.as_str(), " ", good(format!("+{}", pack.healing(it)))]);
    let changes = Line::listed(losses.chain(gains));
    let (note, supper) = match hungry.len() {
        0 => (good("all fed"), "Everybody eats."),
        count => (bad(format!("{count} hungry")), "There is not enough to go round."),
    };
    let label = if pack.hours == 0 { "Sleep" } else { "Den up for the day" };
    let unused = (pack.hours > 0).then(|| format!("Gives up {} of light. ", hours(pack.hours)));
    let changes = (!changes.is_empty()).then(|| say![" Hit points: ", changes, "."]);
    Choice::order(label, Order::Sleep).note(note).about(say![unused, supper, changes])
}

pub(super) fn at_the_kill(pack: &Pack, rival: Rival, meat: Meals) -> Vec<Choice> {
    let row = rival.row();
    let blows = listed(row.kind.attacks.iter().filter_map(|attack| attack.damage.as_ref()));
    let hp = row.kind.hp.map_or(0, |hp| hp.1);
    let each = if row.count > 1 { "Each" } else { "It" };
    vec![
        Choice::order("Stand", Order::Stand).note(meals(meat)).about(format!(
            "Fight {} for all of it, or none. {each} has {hp} hit points, and hits for {blows}.",
            row.called
        )).about(frailty(pack)),
        Choice::order("Give way", Order::GiveWay)
            .note(meals(pack.share_on_giving_way(meat)))
            .about("Snatch what you can and go, with no more wounds."),
    ]
}
