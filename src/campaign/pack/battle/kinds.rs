//! Wolves and beasts as kinds of creature.

use crate::campaign::pack::{ANIMALS, Quarry, Wolf};
use crate::content::capitalised;
use crate::content::spec::{AttackSpec, KindSpec, Spread};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;
use crate::engine::model::{Art, Attribute, Rep, Subclass};

/// Each wolf is a kind to itself, so that its counter bears its own letters.
pub fn wolf(place: usize, wolf: &Wolf, has_surprise: bool) -> KindSpec {
    let (mut kind, nature) = (ANIMALS.wolf.clone(), wolf.nature.row());
    let letters: String = wolf.name.chars().filter(char::is_ascii_alphanumeric).take(2).collect();
    kind.counter = Some(if letters.is_empty() { format!("W{}", place + 1) } else { letters });
    kind.name = format!("{} wolf", nature.name);
    kind.description.clone_from(&nature.does);
    kind.pace = nature.pace.or(kind.pace);
    kind.fast_pace = kind.pace;
    kind.points = if wolf.is_frail() { Some(ANIMALS.points_if_frail) } else { kind.points };
    kind.dv = Some(Spread(wolf.dv().into(), wolf.dv().into()));
    let (easier, dice) =
        if has_surprise { (ANIMALS.ambush.easier, ANIMALS.ambush.dice) } else { (0, 0) };
    let damage = Pool::d6(nature.damage.unwrap_or(ANIMALS.bite.damage).count() + dice);
    for bite in &mut kind.attacks {
        bite.needs = Some(nature.needs.unwrap_or(ANIMALS.bite.needs) - easier);
        bite.damage = Some(damage.to_string());
    }
    kind
}

/// The quarry, a guard, and one of those that only run.
pub fn herd(quarry: Quarry, going: Inches) -> [KindSpec; 3] {
    let ordinary = beast(Quarry::healthy(quarry.beast), going);
    let about = format!("The {}. Bring it down before it leaves the table.", quarry.name());
    let target = cast_as("Quarry", "Q", &about, beast(quarry, going));
    let about = "It has turned to defend the herd. A bite may change its mind.";
    let guard = cast_as("Guard", "!", about, ordinary.clone());
    [
        // Events find it by the name of its kind, which is longer than any wolf's can be.
        KindSpec {
            name: format!("hunted {}", quarry.beast.row().name),
            colour: Some((255, 214, 90)),
            ..target
        },
        KindSpec {
            subclass: Some(Subclass::Jumbo),
            rep: Some(Rep(4)),
            colour: Some((220, 90, 60)),
            ..guard
        },
        KindSpec { attributes: vec![Attribute::HerdResponse], rep: Some(Rep(1)), ..ordinary },
    ]
}

fn beast(quarry: Quarry, going: Inches) -> KindSpec {
    let (beast, grade, blow) = (quarry.beast.row(), quarry.grade.row(), quarry.blow());
    let fast_move = quarry.fast_move(going);
    KindSpec {
        name: format!("herd {}", beast.name),
        called: Some(capitalised(&beast.name)),
        label: Some(capitalised(&beast.name)),
        plural: Some(capitalised(&beast.plural)),
        description: "It only wants to be somewhere else. Let it go.".into(),
        counter: Some(beast.counter.clone()),
        colour: Some(beast.colour),
        art: Some(Art::borrowed_from(&beast.name)),
        size: Some(beast.size),
        pace: Some(Inches(fast_move.0 / 2)),
        fast_pace: Some(fast_move),
        dv: Some(Spread(grade.dv, grade.dv)),
        rear_weakness: Some(grade.dv.min(2) as u8),
        hp: Some(Spread(quarry.hp(), quarry.hp())),
        rep: Some(grade.rep),
        subclass: Some(Subclass::Grazer),
        reactions: Some(ANIMALS.reactions.name.clone()),
        attacks: vec![AttackSpec {
            name: beast.blow.clone(),
            verb: Some(beast.verb.clone()),
            needs: Some(blow.needs),
            damage: Some(blow.damage.to_string()),
            ..AttackSpec::default()
        }],
        ..KindSpec::default()
    }
}

/// A kind renamed for its part in the battle, as the quarry or a guard.
fn cast_as(part: &str, counter: &str, description: &str, kind: KindSpec) -> KindSpec {
    KindSpec {
        name: part.to_lowercase(),
        called: Some(part.into()),
        label: Some(part.into()),
        plural: None,
        counter: Some(counter.into()),
        description: description.into(),
        ..kind
    }
}
