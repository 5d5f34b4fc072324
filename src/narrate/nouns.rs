//! What things are called, and what they are like.

use std::fmt::Display;

use super::{Line, Span, say};
pub use crate::content::capitalised;
use crate::engine::grid::{Area, Aspect, Direction, Going, Inches, Mobility, Terrain};
use crate::engine::model::{
    Attack, Attribute, Delivery, FigureId, Frame, Kind, KindId, Objective, Piece, Role, Scenario,
    Size, Stance, Status, Subclass, Sweep,
};
use crate::engine::rules::civilians::FOUND_WITHIN;
use crate::engine::rules::harm::LAMED_BY;
use crate::engine::view::{Scene, View};

/// `1 turn`, `2 turns`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `A, B and C`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    Line::listed(items.into_iter().map(|item| say![item.to_string()])).to_string()
}

pub const fn direction(direction: Direction) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        [direction as usize]
}

pub const fn stance(stance: Stance) -> &'static str {
    match stance {
        Stance::Calm => "calm",
        Stance::Charging => "charging",
        Stance::Hiding => "hiding",
        Stance::Approaching => "approaching",
        Stance::Scavenging => "scavenging",
        Stance::Halted => "halted",
        Stance::Feeding => "feeding",
        Stance::BackingOff => "backing off",
        Stance::Retreating => "retreating",
        Stance::Fleeing => "fleeing",
        Stance::Asleep => "asleep",
    }
}

/// What a creature is doing: its stance, in a word that fits where it is and where it is going.
pub fn doing(scenario: &Scenario, scene: &Scene, piece: &Piece) -> &'static str {
    match (scenario.kind(piece.kind).role(), piece.stance) {
        (Role::Structure, _) if piece.body.is_some_and(|it| it.hp < it.full_hp) => return "damaged",
        (Role::Structure, _) => return "standing",
        (Role::Creature, _) if piece.status == Status::Dead => return "down",
        (Role::Creature, _) if scene.is_held(piece) => return "trapped",
        (Role::Civilian, Stance::Approaching) => return "following",
        (Role::Civilian, Stance::Hiding) => return "sheltering",
        (Role::Civilian, Stance::Calm) => return "waiting",
        (Role::Civilian, _) if scenario.kind(piece.kind).pace == Inches(0) => return "helpless",
        _ => {}
    }
    let is_in_cover = is_in_cover(scenario, scene, piece);
    let faces = |other: &Piece| {
        !scenario.are_friends(piece.side, other.side)
            && piece.facing.aspect(piece.base().vector_to(other.base())) == Aspect::Front
    };
    let besieges = |zone: Area, other: &Piece| {
        scenario.kind(other.kind).is_structure()
            && !scenario.are_friends(piece.side, other.side)
            && zone.overlaps(other.base())
            && piece.base().touches(other.base())
    };
    let own_goal = scenario.muster(piece.origin).goal.as_ref().map(|goal| &goal.zone);
    let side_goals = scene.objectives(scenario, piece.side).binding().filter_map(|it| match it {
        Objective::Hold { zone, .. } => Some(zone),
        Objective::Reach { zone, figures, .. } => {
            (figures.is_empty() || figures.contains(&piece.origin)).then_some(zone)
        }
        _ => None,
    });
    let goal = own_goal.into_iter().chain(side_goals).next().map(|zone| zone.area);
    match (piece.stance, goal, scenario.kind(piece.kind).subclass()) {
        (Stance::Hiding, ..) if !is_in_cover => "seeking cover",
        // A creature under orders takes this stance whichever way it went.
        (Stance::Approaching, ..) if !scene.standing().any(faces) => "moving",
        (Stance::Calm, Some(zone), _) if scene.standing().any(|it| besieges(zone, it)) => {
            "attacking"
        }
        (Stance::Calm, Some(zone), _) if zone.overlaps(piece.base()) => "calm",
        (Stance::Calm, ..) if scene.turn < scenario.side(piece.side).wakes => {
            if piece.body.is_some_and(|it| it.hp < it.full_hp) { "surprised" } else { "unaware" }
        }
        (Stance::Calm, Some(_), _) => "moving",
        (Stance::Calm, _, Some(Subclass::Stalker)) => "stalking",
        (Stance::Calm, _, Some(Subclass::Ambusher)) if is_in_cover => "waiting",
        (Stance::Calm, _, Some(Subclass::Ambusher)) => "prowling",
        (Stance::Calm, _, Some(Subclass::Scavenger)) => "foraging",
        (Stance::Calm, _, Some(Subclass::Jumbo | Subclass::Grazer)) => "grazing",
        (other, ..) => stance(other),
    }
}

pub(super) fn is_in_cover(scenario: &Scenario, scene: &Scene, piece: &Piece) -> bool {
    scenario.kind(piece.kind).mobility() != Mobility::Flying
        && Terrain::covers(piece.base(), |at| scene.terrain(scenario, at))
}

pub const fn subclass(subclass: Subclass) -> &'static str {
    ["Stalker", "Ambusher", "Scavenger", "Jumbo", "Grazer"][subclass as usize]
}

pub const fn attribute(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::HerdResponse => "herd response",
        Attribute::BluffCharge => "bluff charge",
        Attribute::Implacable => "implacable",
        Attribute::Poisonous => "poisonous",
        Attribute::Armoured => "armoured",
        Attribute::ClubTail => "club-tail",
        Attribute::PoorSight => "poor sight",
        Attribute::Flying => "flies",
        Attribute::AllAttacks => "makes all its attacks",
        Attribute::Splits => "splits on all sixes",
        Attribute::Hamstrings => "hamstrings",
        Attribute::Hardy => "hardy",
        Attribute::Leader => "rallies its squad",
        Attribute::OwnLeader => "rallies itself",
        Attribute::MovesOrFires => "moves or fires",
        Attribute::Fearless => "fearless",
        Attribute::SharesMeat => "shares meat",
        Attribute::Steadfast => "steadfast",
        Attribute::Civilian => "takes no orders",
    }
}

/// What the attribute does, in a sentence.
pub fn meaning(attribute: Attribute) -> Line {
    let words = match attribute {
        Attribute::HerdResponse => "Provoke one, and the whole herd reacts.",
        Attribute::BluffCharge => "Its charge may pull up short, unless you are running.",
        Attribute::Implacable => "Only fire turns it from a charge.",
        Attribute::Poisonous => "Its victims throw against poison after the battle.",
        Attribute::Armoured => "It takes one damage die fewer, so rifles only annoy it.",
        Attribute::ClubTail => "It strikes all round, and is no weaker from behind.",
        Attribute::PoorSight => "It charges only what is to its front.",
        Attribute::Flying => "It ignores the ground, and gets no cover.",
        Attribute::AllAttacks => "It makes each of its attacks every turn.",
        Attribute::Splits => "It tears in two when every damage die shows a 6.",
        Attribute::Hamstrings => {
            return say!["Each wound that it deals takes ", LAMED_BY, " off the victim's moves."];
        }
        Attribute::Hardy => "At no hit points it is knocked out, not killed.",
        Attribute::Leader => "Only he can rally the squad once it panics.",
        Attribute::OwnLeader => "It needs no leader to rally.",
        Attribute::MovesOrFires => "It moves or fires in a turn, not both.",
        Attribute::SharesMeat => "It never fights its own side for meat.",
        Attribute::Fearless => "With fieldcraft, neither flares nor burning ground turn it.",
        Attribute::Steadfast => "Its squad throws one more die for morale, and keeps the best.",
        Attribute::Civilian => {
            return say![
                "It follows a squad that comes within ",
                FOUND_WITHIN,
                ", and until then runs from danger."
            ];
        }
    };
    words.into()
}

pub const fn size(size: Size) -> &'static str {
    ["small", "man-size", "large", "huge"][size as usize]
}

/// `2 Leaders, 8 Infantry and 1 Tank`, in the order in which each label first comes.
pub fn forces(scenario: &Scenario, kinds: impl IntoIterator<Item = KindId>) -> Line {
    let mut counts: Vec<(&Kind, usize)> = Vec::new();
    for kind in kinds.into_iter().map(|kind| scenario.kind(kind)) {
        match counts.iter_mut().find(|(counted, _)| counted.label == kind.label) {
            Some((_, count)) => *count += 1,
            None => counts.push((kind, 1)),
        }
    }
    Line::listed(counts.into_iter().map(|(kind, count)| {
        Span::name(format!("{count} {}", if count == 1 { &kind.label } else { &kind.plural }))
    }))
}

pub const fn terrain(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Open => "open ground",
        Terrain::Road => "road",
        Terrain::Woods => "woods",
        Terrain::Grass => "tall grass",
        Terrain::Ruins => "ruins",
        Terrain::Hill => "hill",
        Terrain::River => "river",
        Terrain::Marsh => "marsh",
        Terrain::Lake => "lake",
        Terrain::Rock => "building or rock",
        Terrain::Fence => "fence",
        Terrain::Building => "building",
    }
}

/// What the ground does to movement and sight, in a sentence or two.
pub fn ground(terrain: Terrain) -> String {
    let going = |mobility| match terrain.going(mobility) {
        Going::Full => "full move",
        Going::Half => "half move",
        Going::Impassable => "impassable",
    };
    let moving = match (going(Mobility::Army), going(Mobility::Creature)) {
        (army, creatures) if army == creatures => army.to_owned(),
        (army, creatures) => format!("{army} for the army, {creatures} for creatures"),
    };
    let sight = match terrain {
        Terrain::Fence => {
            return "Impassable, until a huge beast, a shell or dynamite breaks it.".to_owned();
        }
        Terrain::Building => {
            return "Blocks moves and sight, until a huge beast, a shell or dynamite levels it."
                .to_owned();
        }
        _ if terrain.is_cover() => " Gives cover; sight goes through two cells of it.",
        Terrain::Hill => " Blocks sight, unless one end is on a hill.",
        Terrain::Rock => " Blocks sight.",
        Terrain::Open | Terrain::Road => return "Easy going, and no cover.".to_owned(),
        _ => "",
    };
    format!("{}.{sight}", capitalised(&moving))
}

/// `Something in the woods`, for a creature that is only heard.
pub fn noise(ground: Terrain) -> String {
    match ground {
        Terrain::Open | Terrain::Road | Terrain::Rock | Terrain::Fence | Terrain::Building => {
            "Something unseen".to_owned()
        }
        Terrain::Hill => "Something on the hill".to_owned(),
        other => format!("Something in the {}", terrain(other)),
    }
}

/// `Stalker, REP 5, DV 2, move 8"`. For a figure in view, it has its own DV and its moves as they now are.
pub fn profile(kind: &Kind, figure: Option<(View, FigureId)>) -> Line {
    let nature = kind
        .subclass()
        .map(|it| say![subclass(it), ", ", Span::name(format!("REP {}", kind.rep)), ", "]);
    let dv = match (figure.map(|(view, id)| view[id].dv), kind.dv) {
        (Some(dv), _) => dv.to_string(),
        (None, span) if span.0 == span.1 => span.0.to_string(),
        (None, span) => format!("{} to {}", span.0, span.1),
    };
    let (pace, fast) = figure.map_or((kind.pace, kind.fast_pace), |(view, id)| view.paces(id));
    let fast = (fast > pace).then(|| say![", fast ", fast]);
    let pace = if kind.is_structure() { say![", fixed"] } else { say![", move ", pace, fast] };
    say![nature, Span::name(format!("DV {dv}")), pace]
}

/// Its attributes and special rules, each in a few words.
pub fn traits(kind: &Kind) -> Vec<String> {
    let weak_behind = kind.rear_weakness > 0 && !kind.has(Attribute::ClubTail);
    let special = [
        weak_behind.then(|| format!("{} less DV from behind", kind.rear_weakness)),
        kind.point_blank_limit
            .map(|hits| format!("dies of {}", counted(hits.into(), "point-blank hit"))),
        (kind.frame == Frame::ArmouredVehicle).then(|| "proof against poison and bullets".into()),
        kind.is_structure().then(|| "proof against poison".into()),
        (kind.seats > 0).then(|| counted(kind.seats.into(), "seat")),
        kind.ram.map(|damage| format!("rams for {damage}")),
    ];
    let attributes = kind.attributes.iter().map(|it| attribute(it).to_owned());
    attributes.chain(special.into_iter().flatten()).collect()
}

/// `rifle: short 6", medium 16", long 24", damage 1d6`.
pub fn attack(attack: &Attack) -> Line {
    let how = match attack.delivery {
        Delivery::Aimed { short, medium, long, .. } => {
            say!["short ", short, ", medium ", medium, ", long ", long]
        }
        Delivery::Shell { least, most } => say!["shells from ", least, " to ", most],
        Delivery::Strike { needs, range, sweep } => {
            let reach = match sweep {
                _ if range > Inches::CONTACT => say!["out to ", range],
                Sweep::Turning => say!["in contact"],
                Sweep::Front => say!["to its front"],
                Sweep::Rear => say!["to its flanks and rear"],
            };
            say![format!("needs {needs} "), reach]
        }
        Delivery::Stomp { needs } => say![format!("needs {needs} on each that it walks over")],
        Delivery::Envelop => say!["hits all that it passes over"],
    };
    let (poison, once) =
        (attack.poison.then_some(", poison"), attack.one_shot.then_some(", one shot"));
    let (cone, fire) =
        (attack.cone.then_some(", in a cone"), attack.ignites.then_some(", sets fire"));
    let damage = format!(", damage {}", attack.damage);
    say![attack.name.as_str(), ": ", how, cone, damage, poison, fire, once]
}
