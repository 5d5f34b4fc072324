//! Sets out the `chase`, and the `stand` over the kill, as battles.
//!
//! The running wolves are the first figures, in the pack's order, and the quarry is the next.

mod chase;
mod field;
mod kinds;
mod stand;

use std::sync::Arc;

use super::words::stakes;
use super::{ANIMALS, Pack, Phase, Wolf};
use crate::campaign::{Fight, PLAYER};
use crate::content::ScenarioFile;
use crate::content::spec::{Entry, SideSpec, ZoneSpec};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Hp, Scenario, Turn};

const WIDTH: i16 = 50;
const HEIGHT: i16 = 21;
const MIDDLE: i16 = HEIGHT / 2;
const TURNS: u32 = 8;
/// The column of the quarry, or of the kill.
const PREY_AT: i16 = 17;
/// Where the wolves come on, as offsets from the foremost.
const FAN: [(i16, i16); 8] = [(0, 0), (0, -2), (0, 2), (-1, -1), (-1, 1), (0, -4), (0, 4), (-1, 3)];
/// Where the ambushers lie, as offsets from the middle of their cover.
const LAIRS: [(i16, i16); 4] = [(0, -2), (0, 2), (1, -3), (1, 3)];
const SPRUNG_ON: Turn = Turn(2);
const PACK: &str = "Pack";
const START: &str = "the start";

/// Where the pack begins a battle.
struct Start {
    /// The foremost wolf. The pack may deploy anywhere behind it.
    front: Cell,
    /// The middle of the ambushers' cover, if there is an ambush.
    lair: Option<Cell>,
    /// Ground that must be open, beside that between the pack and its prey.
    clearings: Vec<Area>,
}

pub(super) fn set_up(pack: &Pack, seed: u64) -> Option<Fight> {
    let scenario = match pack.phase {
        Phase::TakeDown { quarry, guards, ambush } => {
            chase::scenario(pack, quarry, guards, ambush, seed)
        }
        Phase::Standing { rival, bait, .. } => stand::scenario(pack, rival, bait, seed),
        _ => None,
    };
    Some(Fight { scenario: Arc::new(scenario?), seed })
}

/// Adds the pack, its ground and its weather to the draft of a battle.
fn complete(mut draft: ScenarioFile, pack: &Pack, start: &Start, seed: u64) -> Option<Scenario> {
    let mut lairs = start.lair.map_or(Vec::new(), |middle| {
        let lairs = LAIRS.map(|(dx, dy)| middle.offset(dx, dy));
        pack.ambushers().into_iter().zip(lairs).collect()
    });
    let mut fan = FAN.into_iter().map(|(dx, dy)| start.front.offset(dx, dy));
    let mut wolves =
        SideSpec { withdraws: true, deploy: Some(START.into()), ..SideSpec::new(PACK) };
    for (place, wolf) in pack.runners() {
        let lair = lairs.extract_if(.., |it| it.0 == place).next().map(|it| it.1);
        let kind = kinds::wolf(place, wolf, lair.is_some() && !pack.is_ambush_smelt());
        wolves.creatures.push(Entry {
            name: Some(wolf.name.clone()),
            hp: Some(Hp(Wolf::FULL_HP.unsigned_abs())),
            wounds: Some(Hp(Wolf::FULL_HP.abs_diff(wolf.hp))),
            arrives: lair.map(|_| SPRUNG_ON),
            ..Entry::new(&kind.name, 1).at(lair.or_else(|| fan.next())?)
        });
        draft.creature_kinds.push(kind);
    }
    draft.sides.insert(PLAYER.index(), wolves);
    let zone = Area { from: Cell::new(0, 0), to: Cell::new(start.front.x, HEIGHT - 1) };
    draft.zones.push(ZoneSpec::new(START, zone));
    let draft = ScenarioFile {
        map: field::map(pack, start, seed)?,
        reaction_tables: vec![ANIMALS.reactions.clone()],
        turns: Some(TURNS),
        fog: Some(false),
        fieldcraft: true,
        snow: true,
        wind: Some(pack.wind.blows()),
        ..draft
    };
    let mut scenario = draft.resolve(seed).ok()?;
    scenario.sides[PLAYER.index()].stakes = Some(stakes::of_the_fight(pack));
    Some(scenario)
}
