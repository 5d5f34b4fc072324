//! Each choice, with its cost and its odds.

use super::sheets::condition;
use super::{family, hours, wolves};
use crate::campaign::pack::tables::Best;
use crate::campaign::pack::{
    ANIMALS, Grade, Health, Herd, Luck, Order, Pack, Phase, Pick, Quarry, Rival, Rivals, Role,
    Sign, Trail, Wolf,
};
use crate::campaign::words::*;
use crate::content::clean_line;
use crate::engine::dice::Pool;

const DEFEAT: &str = "ends in defeat";

pub(super) fn gathering(pack: &Pack) -> Vec<Choice> {
    let name = |(place, wolf): (usize, &Wolf)| {
        let read = move |text: &str| Ok::<_, String>(Order::Name(place, clean_line(text)));
        Choice::typed(&wolf.name, "What is this wolf to be called?", read)
            .note(wolf.nature.row().name.as_str())
            .about(wolf.nature.row().does.as_str())
    };
    let size = |size: usize| {
        let (style, about) = family::style(size);
        Choice::order(wolves(size), Order::Size(size))
            .note(style)
            .about(about)
            .closing()
            .current(size == pack.wolves.len())
    };
    vec![
        Choice::order("Begin the winter", Order::Begin).about(format!(
            "Reach spring with at least {} on their feet. The pack eats {} meals a night, and more \
             as it gets colder.",
            wolves(pack.style.fewest.into()),
            pack.need()
        )),
        Choice::menu("Size of the pack", None, Pack::SIZES.map(size).collect())
            .note(pack.wolves.len().to_string())
            .about(
                "A few wolves live by stealth, and many by force. Neither has the easier winter.",
            ),
        family::leaders(pack),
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

/// `A d20 each for 5 wolves`.
fn throwers(pack: &Pack) -> String {
    match pack.throwers() {
        0 => "No wolf can throw".into(),
        1 => "Only one wolf throws a d20".into(),
        count => format!("A d20 each for {count} wolves"),
    }
}

/// What is lost by turning to something else.
fn abandoned(pack: &Pack) -> Option<&'static str> {
    match pack.phase {
        Phase::Trail { .. } => Some("The trail is lost."),
        Phase::Morsel { trail: Some(_), .. } => Some("Both finds are lost."),
        Phase::Morsel { .. } => Some("This find is lost."),
        Phase::Watching { .. } => Some("This prey is lost."),
        _ => None,
    }
}

pub(super) fn track(pack: &Pack) -> Choice {
    let chance = |signs: &[Sign]| odds(pack.chance_to_find(signs));
    let herd = chance(&[Sign::Faint, Sign::Trail, Sign::Herd]);
    let label = if pack.phase == Phase::Ranging { "Track" } else { "Try for better" };
    let about = phrase!(
        "{}: {} to find a herd. With it or without, {} a mouthful and {} a mishap.",
        throwers(pack),
        herd.clone(),
        chance(&[Sign::LonePrey, Sign::Carrion]),
        chance(&[Sign::Mishap]),
    );
    Choice::order(label, Order::Track)
        .note(say![duration(pack.hours_to_track()), ", ", herd])
        .about(sentences([about, say![abandoned(pack)]]))
        .warning(pack.country.ground().herd.is_none().then(|| "No herd is here.".into()))
}

pub(super) fn follow(pack: &Pack, Trail { finder, sign, beast }: Trail) -> Choice {
    let finder = &pack.wolves[finder].name;
    let label = match pack.phase {
        Phase::Trail { .. } => "Follow it".into(),
        _ => format!("Follow the {}", beast.row().plural),
    };
    let chance = |wanted: &[Luck]| odds(Pack::chance_of_luck(wanted));
    let choice = Choice::order(label, Order::Follow);
    choice.note(duration(pack.hours_to_follow(sign))).about(phrase!(
        "{finder} throws for luck: {} strong, {} healthy, {} weak or alone, {} dead already, \
         {} a buck.",
        chance(&[Luck::Strong]),
        chance(&[Luck::Healthy, Luck::Promising]),
        chance(&[Luck::Weak, Luck::LonePrey]),
        chance(&[Luck::Carrion]),
        chance(&[Luck::Buck]),
    ))
}

/// The ways to use lone prey or carrion. Neither loses a trail that was found with it.
pub(super) fn morsel(pack: &Pack, sign: Sign, meals: Pool) -> Vec<Choice> {
    let then = pack.phase.trail().map(|_| " The trail will keep.");
    let cost = (pack.hours > 0).then_some(", but it takes an hour");
    let take = Choice::order("Take it", Order::Snatch)
        .note(format!("{}, {meals} meals", duration(pack.hours.min(1))))
        .about(phrase!("It cannot fight back{}.{}", cost, then));
    let wallow = Choice::order("Roll in it", Order::Wallow).note("hides the scent").about(phrase!(
        "It is no use as food afterwards. In the next chase the wind is as good as it can be, for \
         a rush or an ambush.{}",
        then
    ));
    [take].into_iter().chain((sign == Sign::Carrion).then_some(wallow)).collect()
}

fn duration(hours: u8) -> String {
    if hours == 0 { "at once".into() } else { format!("{hours}h") }
}

pub(super) fn select(pack: &Pack, finder: &str, quarry: Quarry, herd: Herd) -> Choice {
    let bonus = pack.selection_bonus(quarry);
    let (sought, better): (_, &[_]) = match quarry.grade {
        Grade::Strong | Grade::Healthy => ("a weak one", &[Pick::Weak, Pick::Easy, Pick::Stray]),
        Grade::Weak => ("an easy one", &[Pick::Easy, Pick::Stray]),
        Grade::Easy => ("a stray", &[Pick::Stray]),
    };
    let look = Choice::order(format!("Look for {sought}"), Order::Select);
    look.note(say!["1h, ", odds(pack.chance_to_pick(better))]).about(phrase!(
        "{finder} throws a d20{}: {} to find one, {} a buck, and the herd is lost.{}",
        (bonus > 0).then(|| format!(" + {bonus}")),
        odds(pack.chance_to_pick(better)),
        odds(pack.chance_to_pick(&[Pick::Buck])),
        herd.allows_one_try().then_some(" One try only."),
    ))
}

pub(super) fn go_in(pack: &Pack, quarry: Quarry) -> Choice {
    let cost = take_down_cost(pack);
    let rush = |label, more: Line| {
        let about = phrase!("A rush, from {} off. {}", pack.rush_from(), more);
        Choice::order(label, Order::GoIn).about(about).warning(frailty(pack)).risky()
    };
    let Some(herd) = quarry.herd else {
        return rush("Go in", phrase!("Nothing stands in the way. {cost}"));
    };
    let breaks = odds(pack.chance(Best::breaks_the_rank));
    let guards = match pack.guards(herd, 1) {
        0 => "None will dare to defend it.".into(),
        1 => "One may turn to defend it.".into(),
        guards => format!("Up to {guards} may turn to defend it."),
    };
    let about = phrase!("One wolf must throw 13 or more: {}. {guards} {cost}", breaks);
    // A search that cannot be repeated leaves the selection here, under the next Enter.
    let is_guarded = herd.searched && pack.check(&Order::Select).is_err();
    Choice { is_guarded, ..rush("Break the rank", about) }
}

pub(super) fn ambush(pack: &Pack) -> Choice {
    let names = listed(pack.ambushers().into_iter().map(|place| &pack.wolves[place].name));
    let (easier, dice) = (ANIMALS.ambush.easier, ANIMALS.ambush.dice);
    let bites = match pack.is_ambush_smelt() {
        true => bad("who will be smelt, and bite no better"),
        false => good(format!("whose bites need {easier} less and do {dice}d6 more")),
    };
    Choice::order("Lay an ambush", Order::Ambush)
        .note(duration(Pack::HOURS_TO_LAY_AN_AMBUSH))
        .about(phrase!(
            "The rest break any rank, face the guards, and drive it to {names}, {}.",
            bites
        ))
        .warning(frailty(pack))
        .risky()
}

pub(super) fn roles(pack: &Pack) -> Choice {
    let hidden = pack.ambushers();
    let swap = |(place, wolf): (usize, &Wolf)| {
        let (role, note) = match wolf.role {
            Role::Driver => (Role::Ambusher, say!["driver"]),
            Role::Ambusher if hidden.contains(&place) => (Role::Driver, say![good("ambusher")]),
            Role::Ambusher => (Role::Driver, say![Span::quiet("ambusher, spare")]),
        };
        Choice::order(&wolf.name, Order::Post(place, role)).note(note).about(format!(
            "Make {} {}. {}",
            wolf.name,
            one(&role.to_string()),
            wolf.nature.row().does
        ))
    };
    Choice::menu("Who lies in wait", None, pack.runners().map(swap).collect())
        .note(format!("cover for {}", pack.cover()))
        .about("Choose the ambushers. Any that there is no cover for drive, and one always must.")
}

/// The hours that a take-down would cost now.
pub(super) fn take_down_cost(pack: &Pack) -> String {
    let chase = hours(pack.hours.min(Pack::HOURS_A_CHASE));
    match pack.hours {
        0 => "It is the last hunt of the day.".into(),
        1..=Pack::HOURS_A_CHASE => format!("The take-down costs the rest of the day: {chase}."),
        _ => format!("A kill ends the day, and an escape costs {chase}."),
    }
}

/// A warning before a fight.
fn frailty(pack: &Pack) -> Option<String> {
    let frail = pack.runners().filter(|(_, wolf)| wolf.is_frail());
    Some(format!("One blow could knock out {}.", listed_if_any(frail.map(|(_, it)| &it.name))?))
}

pub(super) fn postings(pack: &Pack) -> Choice {
    let posting = |(place, wolf): (usize, &Wolf)| {
        let choice = match wolf.resting {
            true => Choice::order(format!("Run {}", wolf.name), Order::Run(place))
                .about("Back to the hunt: one more nose, and one more bite."),
            false => Choice::order(format!("Rest {}", wolf.name), Order::Rest(place))
                .about("In the den it is safe, and a day with no hunting heals more."),
        };
        let note = say![condition(wolf), format!(" {:>3}", wolf.hp)];
        choice.note(note).about(Span::quiet(&wolf.nature.row().does))
    };
    let stuck = pack.runners().count() - pack.throwers();
    let stuck = if stuck > 0 { format!(", {stuck} stuck") } else { String::new() };
    let out = format!("{} of {} out{stuck}", pack.runners().count(), pack.living().count());
    Choice::menu("Rest or run", None, pack.living().map(posting).collect())
        .note(if frailty(pack).is_some() { bad(out) } else { Span::quiet(out) })
        .about("Leave the hurt in the den, or call them out. It takes no time.")
}

pub(super) fn sleep(pack: &Pack) -> Choice {
    let ((fed, hungry), dawn) = (pack.supper(), pack.after_tonight(false));
    let wolf = |&place: &usize| &pack.wolves[place];
    let losses = hungry.iter().map(wolf).map(|it| (it, bad(-pack.wasting(it))));
    let healed = fed.iter().map(wolf).filter(|it| pack.healing(it) > 0);
    let gains = healed.map(|it| (it, good(format!("+{}", pack.healing(it)))));
    let changes = Line::listed(losses.chain(gains).map(|(it, by)| say![&*it.name, " ", by]));
    let changes = (!changes.is_empty()).then(|| phrase!("Hit points: {}.", changes));
    let unused = (pack.hours > 0).then(|| format!("Gives up {} of light.", hours(pack.hours)));
    let (note, supper) = match hungry.len() {
        0 if pack.larder.total() < pack.need() => (bad("pups hungry"), "The pups go short."),
        0 => (good("all fed"), "Everybody eats."),
        count => (bad(format!("{count} hungry")), "There is not enough to go round."),
    };
    let (note, ending) = match dawn.phase {
        Phase::Over { spring: true } => (note, "Then it is spring."),
        Phase::Over { spring: false } => (bad(DEFEAT), ""),
        _ => (note, ""),
    };
    let strife = match dawn.phase {
        Phase::Quarrel { .. } => say![bad("Strife will come to a quarrel.")],
        Phase::Ranging if dawn.strife > pack.strife => {
            phrase!(
                "Strife will rise to {}, and {} is a quarrel.",
                bad(dawn.strife),
                dawn.patience().to_string()
            )
        }
        _ => say![ending],
    };
    let about = [say![unused], say![abandoned(pack)], say![supper], say![changes], strife];
    let choice =
        Choice::order(if pack.hours == 0 { "Sleep" } else { "Den up for the day" }, Order::Sleep);
    choice.note(note).about(sentences(about)).warning(toll_of_the_night(pack, &dawn))
}

/// Offered to a pack that is provided for, while there is more than one night to go.
pub(super) fn sleep_out(pack: &Pack) -> Option<Choice> {
    pack.at_the_thaw().filter(|_| !pack.is_the_last_day())?;
    let nights = counted((pack.winter.days() - pack.day + 1).into(), "night");
    let quarrel = pack.day_of_quarrel();
    let choice = Choice::order("Sleep until spring", Order::SleepOut)
        .note(quarrel.is_none().then(|| good("wins")))
        .about(format!(
            "Pass the last {nights} in the den, all fed, with no hunts and no stories."
        ));
    Some(choice.warning(quarrel.map(|day| format!("A quarrel will wake the pack on day {day}."))))
}

/// Offered only if it would feed a pup that would otherwise go short.
pub(super) fn share(pack: &Pack) -> Option<Choice> {
    let dawn = pack.would_share().then(|| pack.after_tonight(true))?;
    let pairs = pack.wolves.iter().zip(&dawn.wolves);
    let hungry: Vec<_> = pairs.filter(|(now, then)| then.hunger > now.hunger).collect();
    let names = listed(hungry.iter().map(|(wolf, _)| &wolf.name));
    let note = match dawn.phase {
        Phase::Over { spring: false } => DEFEAT.into(),
        _ => format!("{} hungry", hungry.len()),
    };
    let choice = Choice::order("Sleep, pups first", Order::Share)
        .note(bad(note))
        .about(format!("The pups eat before the wolves, which leaves nothing for {names}."));
    Some(choice.warning(toll_of_the_night(pack, &dawn)))
}

/// Who will have fallen by dawn, and whether the pack will hold together.
fn toll_of_the_night(pack: &Pack, dawn: &Pack) -> Option<String> {
    let toll = |(health, fate): (Health, &str)| {
        let falls = pack.wolves.iter().zip(&dawn.wolves);
        let falls = falls.filter(|(now, then)| now.health() != health && then.health() == health);
        Some(format!("{} will {fate}.", listed_if_any(falls.map(|(wolf, _)| &wolf.name))?))
    };
    let tolls = [(Health::KnockedOut, "be knocked out"), (Health::Dead, "die")].map(toll);
    let breaks_up = (dawn.phase == Phase::Over { spring: false })
        .then(|| "Too few will be on their feet at dawn, and the pack will break up.".into());
    let pups = listed_if_any(&dawn.lost_pups[pack.lost_pups.len()..]);
    let pups = pups.map(|pups| format!("Of the pups, {pups} will die."));
    tolls.into_iter().chain([pups, breaks_up]).flatten().reduce(|all, next| format!("{all} {next}"))
}

pub(super) fn at_the_kill(pack: &Pack, rival: Rival, meat: Meals) -> Vec<Choice> {
    let (called, kind) = (&rival.row().called, &rival.row().kind);
    let blows = listed(kind.attacks.iter().filter_map(|attack| attack.damage.as_ref()));
    let hp = kind.hp.map_or(0, |hp| hp.1);
    let each = match pack.number_of(rival) {
        1 => "It".into(),
        count => format!("Each of {count}"),
    };
    let (beaten, fed) = match rival {
        Rival::Wolves => {
            (format!(" Beaten, they lose {}.", Rivals::LOST_IN_A_ROUT), " The Greys gain a wolf.")
        }
        _ => (String::new(), ""),
    };
    let shame = pack.leader.map(|_| format!(" Strife rises by {}.", Pack::SHAME));
    let fight = format!(
        "All of it, or none. {each} has {hp} hit points, and hits for {blows}. {}{beaten}",
        breaking_point(pack, rival)
    );
    let bait = format!(
        "Throw a piece to {called}, and fight for the rest. The pack has a free turn, and a bite is \
         likelier to start a retreat, though it may still bring a charge."
    );
    let stand = |label, order, meat, about| {
        Choice::order(label, order).note(meals(meat)).about(about).warning(frailty(pack)).risky()
    };
    vec![
        stand("Stand", Order::Stand, meat, fight),
        Choice::order("Give way", Order::GiveWay)
            .note(meals(pack.share_on_giving_way(meat)))
            .about(say!["Snatch what you can and go, with no more wounds.", shame, fed]),
        stand("Use bait", Order::Bait, Pack::less_bait(meat), bait),
        postings(pack),
    ]
}

/// What it takes to see them off.
pub fn breaking_point(pack: &Pack, rival: Rival) -> String {
    match pack.losses_borne(rival) {
        None => "It goes once it has lost half of its hit points.".into(),
        Some(1) => "They go once one of them is dead.".into(),
        Some(deaths) => format!("They go once {deaths} of them are dead."),
    }
}
