//! The take-down: where the herd stands, what the ground holds, and what may go wrong.

use super::{HEIGHT, MIDDLE, PACK, PREY_AT, SPRUNG_ON, Start, TURNS, complete, kinds};
use crate::campaign::PLAYER;
use crate::campaign::pack::country::Twist;
use crate::campaign::pack::words::stakes;
use crate::campaign::pack::{ANIMALS, Pack, Quarry};
use crate::content::ScenarioFile;
use crate::content::land::between;
use crate::content::spec::{
    ConditionSpec, Entry, EventSpec, GearSpec, SideSpec, ThenSpec, WhenSpec, ZoneSpec,
};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Direction};
use crate::engine::model::{Effect, FigureId, GearId, Objective, Scenario, Thing, Turn};

/// The most of a herd that are set out only to run away.
const MOST_BYSTANDERS: u16 = 4;
/// Drivers start too far off to bite in the first turn.
const DRIVERS_AT: i16 = 3;
/// The ambushers' cover is about one flight from the quarry.
const LAIR_AT: i16 = PREY_AT + 12;
/// The ground that a twist changes.
const AHEAD: Area =
    Area { from: Cell::new(PREY_AT + 17, 3), to: Cell::new(PREY_AT + 19, HEIGHT - 4) };
/// Where a twist brings on a guard or an intruder.
const LATECOMERS_AT: Cell = Cell::new(PREY_AT + 10, 1);
const TWIST_ON: Turn = Turn(2);
/// With this share of its hit points, in hundredths, a quarry cannot outlast the pack.
const FAILS_AT: u8 = 25;
const HERD: &str = "Herd";

pub fn scenario(
    pack: &Pack,
    quarry: Quarry,
    guards: u8,
    ambush: bool,
    seed: u64,
) -> Option<Scenario> {
    let dice = &mut Seeded::stream(seed, "chase");
    let is_ambush = ambush && !pack.ambushers().is_empty();
    let at = Cell::new(PREY_AT, MIDDLE + between(dice, -2, 2));
    // One to each side of its straightest way, so that it has to be driven there.
    let pitfalls = [-1, 1].map(|side| at.offset(between(dice, 2, 8), side * between(dice, 4, 6)));
    // The rest graze at the far side, and so are soon out of the way.
    let grazing =
        Cell::new(PREY_AT + between(dice, 1, 4), if at.y < MIDDLE { HEIGHT - 3 } else { 1 });
    let front = if is_ambush { DRIVERS_AT } else { PREY_AT - pack.rush_from().0 as i16 };
    let mut clearings = pitfalls.map(Thing::block).to_vec();
    let is_coming = !matches!(pack.place().twist.1, Twist::Ground(_));
    clearings.extend(is_coming.then(|| Thing::block(LATECOMERS_AT)));
    clearings.push(Area::from(grazing).grown(2));
    let start = Start {
        front: Cell::new(front, MIDDLE),
        lair: is_ambush.then(|| Cell::new(LAIR_AT, MIDDLE + between(dice, -4, 4))),
        clearings,
    };

    let kinds @ [target, guard, bystander] = &kinds::herd(quarry, pack.going());
    let mut herd = SideSpec::new(HERD);
    herd.creatures
        .push(Entry { facing: Some(Direction::East), ..Entry::new(&target.name, 1).at(at) });
    let mut posts = vec![(-3, -3), (-3, 3), (-1, -5), (-1, 5), (3, 0)];
    for _ in 0..guards {
        let (dx, dy) = posts.swap_remove(dice.below(posts.len()));
        herd.creatures.push(Entry::new(&guard.name, 1).at(at.offset(dx, dy)));
    }
    let others = quarry.herd.map_or(0, |herd| herd.heads.saturating_sub(1 + u16::from(guards)));
    let others = Entry::new(&bystander.name, others.min(MOST_BYSTANDERS).into());
    herd.creatures.extend((others.count() > 0).then(|| others.at(grazing)));

    let pitfall = GearSpec {
        name: pack.place().pitfall.clone(),
        description: "The pack knows where it is, and the herd does not.".into(),
        effects: vec![Effect::Snare { damage: ANIMALS.pitfall }],
        like: Some("trap".into()),
        range: None,
    };
    let mut draft = ScenarioFile {
        name: if is_ambush { "The ambush" } else { "The take-down" }.into(),
        briefing: briefing(pack, quarry, is_ambush),
        creature_kinds: kinds.into(),
        gear_kinds: vec![pitfall],
        sides: vec![herd],
        events: tiring(&target.name),
        ..ScenarioFile::default()
    };
    if dice.below(2) == 0 {
        add_twist(&mut draft, pack, &guard.name);
    }

    let mut scenario = complete(draft, pack, &start, seed)?;
    let fieldcraft = scenario.fieldcraft.as_mut()?;
    let gear = fieldcraft.gear.iter().position(|it| it.name == pack.place().pitfall)?;
    fieldcraft.traps = pitfalls.map(|at| (at, GearId(gear as _))).into();
    // Set by its place, since the player may have given a wolf any name that a draft could use.
    let quarry = FigureId(pack.runners().count() as u16);
    scenario.sides[PLAYER.index()].objectives = vec![Objective::Destroy(vec![quarry])];
    Some(scenario)
}

fn briefing(pack: &Pack, quarry: Quarry, is_ambush: bool) -> String {
    let plan = match is_ambush {
        true => format!(
            "Drive it east: on turn {SPRUNG_ON} the ambushers spring, {} inches beyond it.",
            LAIR_AT - PREY_AT
        ),
        false => "Each bite that lands slows it.".into(),
    };
    format!(
        "Bring down the {}, marked Q, before it leaves the table. The wolves have breath for \
         {TURNS} turns, and in the last it drops if it is down to a quarter of its hit points. {plan} \
         It runs straight away from a wolf or a roar, and either {} will hold it fast.\n\n{}",
        quarry.name(),
        pack.place().pitfall,
        stakes::briefing(pack)
    )
}

/// Warns that the pack is tiring, and in the last turn gives it a quarry that is failing too.
fn tiring(quarry: &str) -> Vec<EventSpec> {
    let (who, last) = (vec![quarry.to_owned()], Turn(TURNS as u16));
    let [failing, tiring] = ["failing", "tiring"].map(String::from);
    let warning = "The wolves have two turns of breath left. If it is down to a quarter of its hit \
                   points by then, it will drop first.";
    let drop = "The quarry has less breath left than the wolves, and its legs fold.";
    let drops = vec![ThenSpec::Say(drop.into()), ThenSpec::Win(PACK.into())];
    let only_if = |condition, when, then| EventSpec {
        conditions: vec![condition],
        ..EventSpec::new(when, then)
    };
    vec![
        only_if(
            ConditionSpec::Alive { who: who.clone() },
            WhenSpec::Hurt { who, percent: FAILS_AT },
            vec![ThenSpec::SetFlag(failing.clone())],
        ),
        EventSpec::new(
            WhenSpec::Turn(Turn(last.0 - 1)),
            vec![ThenSpec::Say(warning.into()), ThenSpec::SetFlag(tiring.clone())],
        ),
        only_if(ConditionSpec::FromTurn(last), WhenSpec::Flag(failing.clone()), drops.clone()),
        only_if(ConditionSpec::Flag(failing), WhenSpec::After { flag: tiring, turns: 1 }, drops),
    ]
}

fn add_twist(draft: &mut ScenarioFile, pack: &Pack, guard: &str) {
    let (tellings, twist) = &pack.place().twist;
    let memory = pack.place().memory();
    let told = pack.chronicle.remembered.iter().filter(|&it| *it == memory).count();
    let words = &tellings[told % tellings.len()];
    let spawn = |kind: &str| {
        let creatures = vec![Entry::new(kind, 1).at(LATECOMERS_AT)];
        ThenSpec::Spawn { side: HERD.into(), squads: Vec::new(), creatures }
    };
    let change = match *twist {
        Twist::Ground(to) => {
            draft.zones.push(ZoneSpec::new("ahead", AHEAD));
            ThenSpec::SetGround { zone: "ahead".into(), from: None, to }
        }
        Twist::Guard => spawn(guard),
        Twist::Intruder(rival) => {
            draft.creature_kinds.push(rival.row().kind.clone());
            spawn(&rival.row().kind.name)
        }
    };
    let then = vec![ThenSpec::Say(words.clone()), change];
    draft.events.push(EventSpec::new(WhenSpec::Turn(TWIST_ON), then));
}
