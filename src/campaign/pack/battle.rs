//! Sets out the take-down, and the stand over the kill, as battles.
//!
//! The running wolves are the first figures, in the pack's order, and the quarry is the next.

use std::sync::Arc;

use super::{ANIMALS, Pack, Phase, Quarry, Rival, Wolf};
use crate::campaign::{Fight, PLAYER};
use crate::content::land::Land;
use crate::content::spec::{
    AttackSpec, Entry, EventSpec, KindSpec, ObjectiveSpec, SideSpec, Spread, ThenSpec, WhenSpec,
    ZoneSpec,
};
use crate::content::{ScenarioFile, capitalised};
use crate::engine::dice::Pool;
use crate::engine::grid::{Area, Cell, Direction, Inches};
use crate::engine::model::{Art, Attribute, FigureId, Hp, Objective, Rep, Subclass, Turn};

const WIDTH: usize = 50;
const HEIGHT: usize = 21;
const MIDDLE: i16 = HEIGHT as i16 / 2;
const TURNS: u32 = 8;
/// The most of a herd that are set out only to run away.
const MOST_BYSTANDERS: u16 = 5;
/// Where the wolves come on, as offsets from the foremost.
const FAN: [(i16, i16); 8] = [(0, 0), (0, -2), (0, 2), (-1, -1), (-1, 1), (0, -4), (0, 4), (-1, 3)];
const QUARRY_AT: i16 = 17;
/// In a rush the wolves can bite in the first turn. Drivers start too far off for that.
const RUSHERS_AT: i16 = 9;
const DRIVERS_AT: i16 = 2;
/// The cover from which the ambushers spring, about one flight from the quarry.
const THICKET: Area = Area { from: Cell::new(28, MIDDLE - 3), to: Cell::new(31, MIDDLE + 3) };
const LAIRS: [(i16, i16); 4] = [(29, -2), (29, 2), (30, -3), (30, 3)];
const SPRUNG_ON: Turn = Turn(2);
/// The ground that a place's hazard changes.
const HAZARD: Area = Area { from: Cell::new(39, MIDDLE - 4), to: Cell::new(40, MIDDLE + 4) };
const START: &str = "the start";

pub(super) fn set_up(pack: &Pack, seed: u64) -> Option<Fight> {
    let (mut draft, ambushers) = match pack.phase {
        Phase::TakeDown { quarry, guards, ambush } => {
            let ambushers = if ambush { pack.ambushers() } else { Vec::new() };
            (take_down(pack, quarry, guards, !ambushers.is_empty()), ambushers)
        }
        Phase::Standing { rival, .. } => (stand(rival, pack.number_of(rival)), Vec::new()),
        _ => return None,
    };
    let front = if ambushers.is_empty() { RUSHERS_AT } else { DRIVERS_AT };
    let mut fan = FAN.into_iter().map(|(dx, dy)| (front + dx, dy));
    let mut wolves =
        SideSpec { withdraws: true, deploy: Some(START.into()), ..SideSpec::new("Pack") };
    for (place, wolf) in pack.runners() {
        let lair = ambushers.iter().zip(LAIRS).find(|&(&it, _)| it == place).map(|it| it.1);
        let (kind, (x, dy)) =
            (kind_of_wolf(place, wolf, lair.is_some()), lair.or_else(|| fan.next())?);
        wolves.creatures.push(Entry {
            name: Some(wolf.name.clone()),
            hp: Some(Hp(Wolf::FULL_HP.unsigned_abs())),
            wounds: Some(Hp(Wolf::FULL_HP.abs_diff(wolf.hp))),
            arrives: lair.map(|_| SPRUNG_ON),
            ..Entry::new(&kind.name, 1).at(Cell::new(x, MIDDLE + dy))
        });
        draft.creature_kinds.push(kind);
    }
    let quarry = FigureId(wolves.creatures.len() as u16);
    draft.sides.insert(PLAYER.index(), wolves);
    let start = Area { from: Cell::new(0, 0), to: Cell::new(front, HEIGHT as i16 - 1) };
    draft.zones.push(ZoneSpec::new(START, start));
    let draft = ScenarioFile {
        map: map(pack, !ambushers.is_empty(), seed)?,
        reaction_tables: vec![ANIMALS.reactions.clone()],
        turns: Some(TURNS),
        fog: Some(false),
        fieldcraft: true,
        ..draft
    };
    let mut scenario = draft.resolve(seed).ok()?;
    // Set by its place, since the player may have given a wolf any name that a draft could use.
    if matches!(pack.phase, Phase::TakeDown { .. }) {
        scenario.sides[PLAYER.index()].objectives = vec![Objective::Destroy(vec![quarry])];
    }
    Some(Fight { scenario: Arc::new(scenario), seed })
}

/// The pack's own ground, with no rock or water where anyone starts.
fn map(pack: &Pack, has_thicket: bool, seed: u64) -> Option<Vec<String>> {
    let rows = Land::make(pack.place().land, WIDTH, HEIGHT, seed).ok()?.map.rows();
    let ground = |at: Cell, symbol| match symbol {
        _ if has_thicket && THICKET.encloses(at.into()) => ',',
        '#' | 'W' if at.x <= THICKET.to.x && (2..HEIGHT as i16 - 2).contains(&at.y) => '.',
        _ => symbol,
    };
    let row = |(y, row): (i16, String)| {
        (0..).zip(row.chars()).map(|(x, symbol)| ground(Cell::new(x, y), symbol)).collect()
    };
    Some((0..).zip(rows).map(row).collect())
}

/// Each wolf is a kind to itself, so that its counter bears its own letters.
fn kind_of_wolf(place: usize, wolf: &Wolf, is_ambusher: bool) -> KindSpec {
    let (mut kind, nature) = (ANIMALS.wolf.clone(), wolf.nature.row());
    let letters: String = wolf.name.chars().filter(char::is_ascii_alphanumeric).take(2).collect();
    kind.counter = Some(if letters.is_empty() { format!("W{}", place + 1) } else { letters });
    kind.name = format!("{} wolf", nature.name);
    kind.description.clone_from(&nature.does);
    kind.pace = nature.pace.or(kind.pace);
    kind.fast_pace = kind.pace;
    kind.dv = Some(Spread(wolf.dv().into(), wolf.dv().into()));
    let (easier, dice) =
        if is_ambusher { (ANIMALS.ambush.easier, ANIMALS.ambush.dice) } else { (0, 0) };
    let damage = Pool::d6(nature.damage.unwrap_or(ANIMALS.bite.damage).count() + dice);
    for bite in &mut kind.attacks {
        bite.needs = Some(nature.needs.unwrap_or(ANIMALS.bite.needs) - easier);
        bite.damage = Some(damage.to_string());
    }
    kind
}

fn kind_of_beast(quarry: Quarry, going: Inches) -> KindSpec {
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

fn take_down(pack: &Pack, quarry: Quarry, guards: u8, is_ambush: bool) -> ScenarioFile {
    let ordinary = kind_of_beast(Quarry::healthy(quarry.beast), pack.going());
    let about = format!("The {}. Bring it down before it leaves the table.", quarry.name());
    let target = cast_as("Quarry", "Q", &about, kind_of_beast(quarry, pack.going()));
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
    // Guards that face drivers stand on their side of the quarry.
    let posts = if is_ambush { [(-2, -4), (-2, 4), (0, -7)] } else { [(4, -4), (4, 4), (7, -7)] };
    for (dx, dy) in posts.into_iter().take(guards.into()) {
        herd.creatures.extend(entry(&guard, 1, dx, dy));
    }
    let others = quarry.herd.map_or(0, |herd| herd.heads.saturating_sub(1 + u16::from(guards)));
    herd.creatures.extend(entry(&bystander, others.min(MOST_BYSTANDERS), 6, 5));
    let hazard = pack.place().hazard.iter().map(|(words, to)| {
        let change = ThenSpec::SetGround { zone: "ahead".into(), from: None, to: *to };
        EventSpec::new(WhenSpec::Turn(Turn(2)), vec![ThenSpec::Say(words.clone()), change])
    });
    let plan = match is_ambush {
        true => format!(
            "Drive it east to the tall grass, where the ambushers spring on turn {SPRUNG_ON}. It \
             runs straight away from a wolf within 12 inches, or from a roar."
        ),
        false => "A roar sends it straight away from you, and may draw a guard.".into(),
    };
    ScenarioFile {
        name: "The take-down".into(),
        briefing: format!(
            "Bring down the {}, marked Q, before it leaves the table. {plan}\n\n\
             Each bite that lands takes 2 inches off its speed, and bites land more easily from behind. \
             Guards, marked !, charge until a bite puts them off. A wolf that is knocked out on a \
             lost field is trampled.",
            quarry.name()
        ),
        creature_kinds: vec![target, guard, bystander],
        zones: vec![ZoneSpec::new("ahead", HAZARD)],
        events: hazard.collect(),
        sides: vec![herd],
        ..ScenarioFile::default()
    }
}

fn stand(rival: Rival, count: u8) -> ScenarioFile {
    let row = rival.row();
    let entry = Entry::new(&row.kind.name, count.into()).at(Cell::new(QUARRY_AT + 2, MIDDLE));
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
