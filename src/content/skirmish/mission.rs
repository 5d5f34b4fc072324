//! What each mission asks of the army.

use itertools::Itertools;

use super::Mission;
use crate::content::land::Land;
use crate::content::spec::{Entry, ObjectiveSpec, ZoneSpec};
use crate::content::{ScenarioFile, bestiary};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::Kind;

const PRIZE: &str = "the crossing";
const QUARRY: &str = "quarry";

fn kind_of(entry: &Entry) -> Option<&'static Kind> {
    bestiary().named(&entry.kind)
}

impl Mission {
    pub(super) fn camp(self, land: &Land) -> Area {
        let bounds = land.map.bounds();
        let west = if self == Self::Defend { bounds.width() / 10 } else { 0 };
        let on_trail = land.trail.iter().find(|cell| cell.x >= west + 4).unwrap_or(&land.centre);
        let half = bounds.height() / 3;
        Area::between(Cell::new(west, on_trail.y - half), Cell::new(west + 8, on_trail.y + half))
            .clipped(bounds)
    }

    /// Gives a scenario file its objective, its length and its briefing.
    pub(super) fn brief(self, spec: &mut ScenarioFile, land: &Land) {
        let [army, monsters] = &mut spec.sides[..] else { return };
        let march = land.map.width() as u32 / 6;
        let (objective, turns, orders) = match self {
            Self::Sweep => {
                (None, 20, "Clear the district: kill or drive off every creature.".into())
            }
            Self::Hunt => {
                let chief = &mut monsters.creatures[0];
                let label = kind_of(chief).map_or("beast", |kind| &kind.label);
                (chief.name, chief.title) = (Some(QUARRY.into()), Some(format!("Rogue {label}")));
                let orders = "One beast has done the killing. Destroy it, and never mind the rest.";
                let objective = ObjectiveSpec::Destroy { who: vec![QUARRY.into()] };
                (Some(objective), march + 8, orders.into())
            }
            Self::Defend => {
                let orders = "They are coming in waves, and relief is nine turns away. Hold out.";
                (Some(ObjectiveSpec::HoldOut), 9, orders.into())
            }
            Self::Seize => {
                let zone = Area::from(land.centre).grown(3).clipped(land.map.bounds());
                spec.zones.push(ZoneSpec::new(PRIZE, zone));
                monsters.creatures.iter_mut().for_each(|entry| entry.goal = Some(PRIZE.into()));
                let orders =
                    "Take the crossing, and keep it clear of them for three turns running.";
                let objective = ObjectiveSpec::Hold { zone: PRIZE.into(), turns: 3 };
                (Some(objective), march + 7, orders.into())
            }
            Self::Escape => {
                let can_move = |entry: &&Entry| kind_of(entry).is_some_and(|kind| kind.pace.0 > 0);
                let count =
                    army.entries().filter(can_move).map(Entry::count).sum::<u64>().div_ceil(2);
                let (zone, who) = ("east edge".into(), Vec::new());
                let objective =
                    ObjectiveSpec::Reach { zone, who, count: Some(count as u16), stay: None };
                let orders = format!("The only way home is east. Get {count} units off that edge.");
                (Some(objective), 2 * march + 3, orders)
            }
            Self::Safari => {
                let worth =
                    |entry: &Entry| Some(entry.count() as u32 * u32::from(kind_of(entry)?.points));
                let points = (monsters.entries().filter_map(worth).sum::<u32>() * 3).div_ceil(4);
                let orders =
                    format!("The museum pays by the head. Bag {points} points before dark.");
                (Some(ObjectiveSpec::Trophies { points }), march + 8, orders)
            }
        };
        army.objectives.extend(objective);
        spec.turns = Some(turns);
        spec.briefing = format!("{} {orders}", sightings(&monsters.creatures));
    }
}

fn sightings(creatures: &[Entry]) -> String {
    let mut kinds = creatures.iter().filter_map(kind_of).map(|it| &*it.name).unique().collect_vec();
    let last = kinds.pop().unwrap_or_default();
    let and = if kinds.is_empty() { "" } else { " and " };
    format!("Scouts have found the tracks of {}{and}{last}.", kinds.join(", "))
}
