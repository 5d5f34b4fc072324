//! One page for each kind of unit and creature, written from its numbers.

use std::fmt::Display;

use super::{Block, Chapter, Table};
use crate::content::bestiary;
use crate::dice::{Dice, Enumerating, Pool, Throw};
use crate::grid::Inches;
use crate::model::{
    Attack, Attribute, Delivery, Frame, Kind, Nature, Range, Response, Ruling, Span, Subclass,
    Sweep, Test,
};

pub fn entry(kind: &'static Kind) -> Chapter {
    let mut blocks = vec![Block::Text(kind.description.clone()), Block::Text(numbers(kind))];
    let traits = traits(kind);
    for (heading, points) in
        [("Attacks", kind.attacks.iter().map(attack).collect()), ("Traits", traits)]
    {
        blocks.extend((!points.is_empty()).then(|| Block::Heading(heading.into())));
        blocks.extend(points.into_iter().map(Block::Point));
    }
    if let Some(nature) = kind.nature {
        blocks.push(Block::Heading(format!("{:?}", nature.subclass)));
        blocks.push(Block::Text(habit(nature.subclass).into()));
        blocks.push(Block::Table(reactions(kind, nature)));
    }
    Chapter {
        title: kind.label.clone(),
        topics: vec![kind.name.clone(), kind.plural.clone()],
        kind: Some(kind),
        blocks,
    }
}

fn numbers(kind: &Kind) -> String {
    let fast = (kind.fast_pace > kind.pace).then(|| format!("fast `{}`", kind.fast_pace));
    let behind = kind.dv.0.saturating_sub(kind.rear_weakness);
    let facts = [
        Some(format!("Move `{}`", kind.pace)),
        fast,
        Some(format!("DV `{}`", span(kind.dv))),
        (behind < kind.dv.0 && !kind.has(Attribute::ClubTail))
            .then(|| format!("`{behind}` from behind")),
        kind.hit_points.map(|hit_points| format!("hit points `{}`", span(hit_points))),
        kind.is_creature().then(|| {
            format!("REP `{}`, size {}", kind.rep, format!("{:?}", kind.size).to_lowercase())
        }),
        (kind.crew > 0).then(|| format!("crew `{}`", kind.crew)),
        (kind.seats > 0).then(|| format!("seats `{}`", kind.seats)),
        Some(format!("worth `{}` points.", kind.points)),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn attack(attack: &Attack) -> String {
    let how = match attack.delivery {
        Delivery::Aimed { short, medium, long, .. } => {
            format!("short to `{short}`, medium to `{medium}`, long to `{long}`")
        }
        Delivery::Shell { least, most } => format!("lobbed from `{least}` to `{most}`"),
        Delivery::Strike { needs, range, sweep } => {
            let reach =
                if range > Inches::CONTACT { format!(" out to `{range}`") } else { String::new() };
            let side = match sweep {
                Sweep::Turning => "",
                Sweep::Front => " to its front",
                Sweep::Rear => " anywhere but to its front",
            };
            format!("hits on `{needs}+`{reach}{side}")
        }
        Delivery::Stomp { needs } => format!("hits on `{needs}+` each enemy that it walks over"),
        Delivery::Envelop => "hits each enemy that it flows over, with no throw".into(),
    };
    let notes = [
        (attack.poison, " Poison."),
        (attack.one_shot, " One shot."),
        (attack.unwieldy, " Harder to aim at man-size targets."),
        (attack.pierces, " Pierces armour."),
    ];
    let notes: String =
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    format!("*{}*: {how}, for `{}`.{notes}", attack.name, attack.damage)
}

fn traits(kind: &Kind) -> Vec<String> {
    let attributes =
        kind.attributes.iter().map(attribute).map(|[name, effect]| format!("*{name}.* {effect}"));
    let others = [
        kind.point_blank_limit
            .map(|hits| format!("`{hits}` hits at point blank kill it, over the whole battle.")),
        kind.shrinks_below.map(|(first, second)| {
            format!("Its base shrinks below `{first}` hit points, and again below `{second}`.")
        }),
        kind.ram.map(|damage| format!("It can ram, for `{damage}`.")),
        (kind.frame == Frame::ArmouredVehicle)
            .then(|| "Poison and small arms cannot harm it.".into()),
    ];
    attributes.chain(others.into_iter().flatten()).collect()
}

fn reactions(kind: &Kind, nature: Nature) -> Table {
    let mut chances = [0.0; 3];
    let test = Throw::new(Pool::d6(2), "to react").passing_on(kind.rep.0);
    Enumerating::default().each(
        |dice| dice.throw(test).passes(kind.rep.0),
        |passed, chance| chances[usize::from(passed)] += chance,
    );
    let table = &bestiary().tables[nature.table.index()];
    let row = |passed: u8| {
        let [sees, shot] = [Test::InSight, Test::ReceivedFire]
            .map(|test| ruling(table.ruling(test, passed, nature.subclass)));
        [passed.to_string(), percent(chances[usize::from(passed)]), sees, shot]
    };
    Table::new(["Passes", "Chance", "If it sees you", "If it is shot at"], [2, 1, 0].map(row))
}

pub fn ruling(ruling: Ruling) -> String {
    let response = |response| match response {
        Response::Charge => "charge",
        Response::CarryOn => "carry on",
        Response::Hide => "hide",
        Response::Halt => "halt",
        Response::MoveTowards => "move up",
        Response::GoToCarcass => "go to a carcass",
        Response::Retreat => "retreat",
        Response::Flee => "flee",
    };
    let otherwise = response(ruling.otherwise);
    match ruling.within {
        Some((Range::FastMove, near)) => {
            format!("{} within its fast move, else {otherwise}", response(near))
        }
        Some((Range::Inches(range), near)) => {
            format!("{} within {range}, else {otherwise}", response(near))
        }
        None => otherwise.into(),
    }
}

pub fn habit(subclass: Subclass) -> &'static str {
    match subclass {
        Subclass::Stalker => {
            "Follows the nearest prey by scent, keeping out of sight where it can, and attacks on contact."
        }
        Subclass::Ambusher => {
            "Waits in cover. Caught in the open, it makes for the cover nearest to its prey."
        }
        Subclass::Scavenger => {
            "Goes to the nearest carcass and feeds. It attacks small or badly hurt animals within its fast move."
        }
        Subclass::Jumbo => {
            "Grazes and drifts with its herd, and may answer a threat with a charge."
        }
        Subclass::Grazer => "Grazes and drifts with its herd, and runs from danger.",
    }
}

/// Its name, and what it does.
pub fn attribute(attribute: Attribute) -> [&'static str; 2] {
    match attribute {
        Attribute::HerdResponse => {
            ["Herd response", "The herd takes one test, and all do the same."]
        }
        Attribute::BluffCharge => [
            "Bluff charge",
            "If its target stands, it throws one die. Over its REP, it pulls up and retreats.",
        ],
        Attribute::Implacable => {
            ["Implacable", "Once charging it takes no tests, and fights whatever blocks it."]
        }
        Attribute::Poisonous => ["Poisonous", "Whatever it hurts may die after the battle."],
        Attribute::Armoured => {
            ["Armoured", "Hits on it throw one damage die fewer, so a rifle only annoys it."]
        }
        Attribute::ClubTail => {
            ["Club tail", "It is no weaker from behind, and strikes all round without turning."]
        }
        Attribute::PoorSight => [
            "Poor sight",
            "It charges only to its front. With nobody there it turns about, and charges next time.",
        ],
        Attribute::Flying => ["Flying", "It ignores the ground, and gets no cover."],
        Attribute::AllAttacks => ["All attacks", "It makes each of its attacks every turn."],
        Attribute::Splits => {
            ["Splits", "When every damage die shows a 6 it splits in two, sharing its hit points."]
        }
        Attribute::Leader => ["Leader", "Rallies his squad."],
        Attribute::OwnLeader => ["Own leader", "Rallies a squad that never had a leader."],
        Attribute::MovesOrFires => ["Moves or fires", "It never does both in one turn."],
    }
}

pub fn span<T: Display + PartialEq>(Span(least, most): Span<T>) -> String {
    if least == most { least.to_string() } else { format!("{least}-{most}") }
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}
