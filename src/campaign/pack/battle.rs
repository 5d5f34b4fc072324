//! Sets out the take-down, and the stand over the kill, as battles.
//!
//! The running wolves are the first figures, in the pack's order, and the quarry is the next.

use std::sync::Arc;

use super::{ANIMALS, Pack, Phase, Quarry, Rival, Weather, Wolf};
use crate::campaign::{Fight, PLAYER};
use crate::content::land::{Land, Recipe};
use crate::content::spec::{AttackSpec, Entry, KindSpec, ObjectiveSpec, SideSpec, Spread};
use crate::content::{ScenarioFile, capitalised};
use crate::engine::grid::{Cell, Direction, Inches};
use crate::engine::model::{Art, Attribute, FigureId, Hp, Objective, Rep, Subclass};

const WIDTH: usize = 46;
const HEIGHT: usize = 21;
const MIDDLE: i16 = HEIGHT as i16 / 2;
const TURNS: u32 = 8;
/// The most of a herd that are set out only to run away.
const MOST_BYSTANDERS: u16 = 5;
/// Where the wolves come on, as offsets from the foremost.
const FAN: [(i16, i16); 8] = [(0, 0), (0, -2), (0, 2), (-1, -1), (-1, 1), (0, -4), (0, 4), (-1, 3)];
const WOLVES_AT: i16 = 5;
const QUARRY_AT: i16 = 13;

pub(super) fn set_up(pack: &Pack, seed: u64) -> Option<Fight> {
    let mut draft = match pack.phase {
        Phase::TakeDown { quarry, guards } => take_down(quarry, guards, pack.weather),
        Phase::Standing { rival, .. } => stand(rival),
        _ => return None,
    };
    let mut wolves = SideSpec::new("Pack");
    for ((place, wolf), (dx, dy)) in pack.runners().zip(FAN) {
        let kind = kind_of_wolf(place, wolf);
        wolves.creatures.push(Entry {
            name: Some(wolf.name.clone()),
            hp: Some(Hp(Wolf::FULL_HP.unsigned_abs())),
            wounds: Some(Hp(Wolf::FULL_HP.abs_diff(wolf.hp))),
            ..Entry::new(&kind.name, 1).at(Cell::new(WOLVES_AT + dx, MIDDLE + dy))
        });
        draft.creature_kinds.push(kind);
    }
    let quarry = FigureId(wolves.creatures.len() as u16);
    draft.sides.insert(PLAYER.index(), wolves);
    let recipe = Recipe { woods: 9, grass: 8, hills: 6, ..Recipe::default() };
    let map = Land::make(recipe, WIDTH, HEIGHT, seed).ok()?.map.rows();
    let reaction_tables = vec![ANIMALS.reactions.clone()];
    let draft =
        ScenarioFile { map, reaction_tables, turns: Some(TURNS), fog: Some(false), ..draft };
    let mut scenario = draft.resolve(seed).ok()?;
    // Set by its place, since the player may have given a wolf any name that a draft could use.
    if matches!(pack.phase, Phase::TakeDown { .. }) {
        scenario.sides[PLAYER.index()].objectives = vec![Objective::Destroy(vec![quarry])];
    }
    Some(Fight { scenario: Arc::new(scenario), seed })
}

/// Each wolf is a kind to itself, so that its counter bears its own letters.
fn kind_of_wolf(place: usize, wolf: &Wolf) -> KindSpec {
    let (mut kind, nature) = (ANIMALS.wolf.clone(), wolf.nature.row());
    let letters: String = wolf.name.chars().filter(char::is_ascii_alphanumeric).take(2).collect();
    kind.counter = Some(if letters.is_empty() { format!("W{}", place + 1) } else { letters });
    kind.name = format!("{} wolf", nature.name);
    kind.description.clone_from(&nature.does);
    kind.pace = nature.pace.or(kind.pace);
    kind.fast_pace = kind.pace;
    kind.dv = Some(Spread(wolf.dv().into(), wolf.dv().into()));
    for bite in &mut kind.attacks {
        bite.needs = nature.needs.or(bite.needs);
        bite.damage = nature.damage.clone().or(bite.damage.take());
    }
    kind
}

fn kind_of_beast(quarry: Quarry, weather: Weather) -> KindSpec {
    let (beast, grade, blow) = (quarry.beast.row(), quarry.grade.row(), quarry.blow());
    let fast_move = quarry.fast_move(weather);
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

fn take_down(quarry: Quarry, guards: u8, weather: Weather) -> ScenarioFile {
    let ordinary = kind_of_beast(Quarry::healthy(quarry.beast), weather);
    let about = format!("The {}. Bring it down before it leaves the table.", quarry.name());
    let target = cast_as("Quarry", "Q", &about, kind_of_beast(quarry, weather));
    let target = KindSpec { colour: Some((255, 214, 90)), ..target };
    let about = "It has turned to defend the herd. A bite may change its mind.";
    let guard = KindSpec {
        subclass: Some(Subclass::Jumbo),
        rep: Some(Rep(4)),
        colour: Some((220, 90, 60)),
        ..cast_as("Guard", "!", about, ordinary.clone())
    };
    let bystander =
        KindSpec { attributes: vec![Attribute::HerdResponse], rep: Some(Rep(1)), ..ordinary };

    let entry = |kind: &KindSpec, count: u16, dx: i16, dy: i16| {
        let entry = Entry::new(&kind.name, count.into());
        (count > 0).then(|| entry.at(Cell::new(QUARRY_AT + dx, MIDDLE + dy)))
    };
    let mut herd = SideSpec::new("Herd");
    let target_entry = entry(&target, 1, 0, 0);
    herd.creatures.extend(target_entry.map(|it| Entry { facing: Some(Direction::East), ..it }));
    for (dx, dy) in [(4, -4), (4, 4), (7, -7)].into_iter().take(guards.into()) {
        herd.creatures.extend(entry(&guard, 1, dx, dy));
    }
    let others = quarry.herd.map_or(0, |herd| herd.heads.saturating_sub(1 + u16::from(guards)));
    herd.creatures.extend(entry(&bystander, others.min(MOST_BYSTANDERS), 10, 2));
    ScenarioFile {
        name: "The take-down".into(),
        briefing: format!(
            "Bring down the {}, marked Q, before it leaves the table.\n\n\
             Each bite that lands takes 2 inches off its speed, and bites land more easily from behind. \
             Guards, marked !, charge until a bite puts them off. A wolf that is knocked out on a \
             lost field is trampled.",
            quarry.name()
        ),
        creature_kinds: vec![target, guard, bystander],
        sides: vec![herd],
        ..ScenarioFile::default()
    }
}

fn stand(rival: Rival) -> ScenarioFile {
    let row = rival.row();
    let entry = Entry::new(&row.kind.name, row.count).at(Cell::new(QUARRY_AT + 2, MIDDLE));
    ScenarioFile {
        name: "The stand at the kill".into(),
        briefing: format!(
            "{}\n\nKill them or drive them off within {TURNS} turns, or the meat is theirs.",
            row.entrance
        ),
        creature_kinds: vec![row.kind.clone()],
        sides: vec![SideSpec {
            objectives: vec![ObjectiveSpec::HoldOut],
            creatures: vec![entry],
            ..SideSpec::new("Scavengers")
        }],
        ..ScenarioFile::default()
    }
}
