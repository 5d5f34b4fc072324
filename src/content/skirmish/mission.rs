//! What each mission asks of the army.

use itertools::Itertools;

use super::battlefield::{Battlefield, firm_ground, who};
use super::{ARMY, Mission};
use crate::content::spec::{
    Entry, FeatSpec, KindSpec, MedalSpec, ObjectiveSpec, SquadSpec, ThenSpec, WhenSpec,
};
use crate::content::{ScenarioFile, bestiary};
use crate::engine::grid::{Area, BaseSize, Inches};
use crate::engine::model::{Hp, Kind, Means, Turn};

const PRIZE: &str = "the crossing";
const QUARRY: &str = "quarry";
const LORRY: &str = "the lorry";
const HOSPITAL: &str = "hospital";
/// The squad of the one rider whom some missions cannot do without.
pub(super) const GUIDE: &str = "Guide";

fn kind_of(entry: &Entry) -> Option<&'static Kind> {
    bestiary().named(&entry.kind)
}

impl Mission {
    /// Gives the battlefield its objectives, its length and all else that does not turn on the monsters.
    pub(super) fn set_out(self, field: &mut Battlefield, is_north: bool) {
        let march = field.land.map.width() as u32 / 6;
        let (flank, down) = if is_north { ("north", 15) } else { ("south", 85) };
        let (objectives, turns, orders) = match self {
            Self::Sweep => {
                let nest = Entry { hp: Some(Hp(12)), ..Entry::new("nest", 1) };
                let nest = nest.at(field.claim(90, down));
                field.monsters().structures.push(nest);
                let orders = format!(
                    "Clear the district: kill or drive off every creature, and destroy their nest \
                     in the {flank}-east."
                );
                (Vec::new(), march + 7, orders)
            }
            Self::Hunt => {
                let orders = "One beast has done the killing, and is sleeping it off in the east. \
                              Destroy it, and never mind the rest.";
                let cry = ThenSpec::Say("It is awake, and it has your scent.".into());
                field.event(WhenSpec::Wakes { who: who(QUARRY) }, vec![cry]);
                (vec![ObjectiveSpec::Destroy { who: who(QUARRY) }], march + 5, orders.into())
            }
            Self::Defend => {
                let hospital = Entry { hp: Some(Hp(30)), ..Entry::new(HOSPITAL, 1) };
                let hospital = hospital.at(field.claim(12, 50));
                let nurses = Entry { name: Some("nurse".into()), ..Entry::new("civilian", 3) };
                let nurses = Entry { title: Some("Nurse".into()), ..nurses };
                let nurses = nurses.at(field.claim(40, down));
                field.army().structures.push(hospital);
                field.army().civilians.push(nurses);
                let orders = format!(
                    "They are coming for the hospital in waves, and its nurses are out in the \
                     {flank}. They follow a squad that comes within 3\": bring two of them in, and \
                     keep it standing until relief comes."
                );
                let tasks = vec![reach(HOSPITAL, who("nurse"), 2), ObjectiveSpec::HoldOut];
                let ward = ObjectiveSpec::Protect { who: who(HOSPITAL) };
                (vec![ObjectiveSpec::All(tasks), ward], march + 3, orders)
            }
            Self::Seize => {
                field.zone(PRIZE, Area::from(field.land.centre).grown(3));
                let orders =
                    "Take the crossing, and keep it clear of them for three turns running.";
                (
                    vec![ObjectiveSpec::Hold { zone: PRIZE.into(), turns: 3 }],
                    march + 4,
                    orders.into(),
                )
            }
            Self::Escape => {
                let can_move = |entry: &&Entry| kind_of(entry).is_some_and(|kind| kind.pace.0 > 0);
                let movers = field.army().entries().filter(can_move).map(Entry::count);
                let count = movers.sum::<u64>().div_ceil(2) as u16;
                let orders = format!("The only way home is east. Get {count} units off that edge.");
                (vec![reach("east edge", Vec::new(), count)], 2 * march + 2, orders)
            }
            Self::Rescue => {
                let at = field.claim(55, down);
                field.army().civilians.push(Entry::new("civilian", 5).at(at));
                // It is on the other flank, or they would get there just by running away.
                let lorry = field.claim(12, if is_north { 65 } else { 35 });
                field.zone(LORRY, Area::base(lorry, BaseSize::Three));
                let orders = format!(
                    "Five people are hiding out in the {flank}. They follow a squad that comes \
                     within 3\": bring three of them back to the lorry."
                );
                (vec![reach(LORRY, who("civilian"), 3)], march + 6, orders)
            }
            // Its score is set with its monsters.
            Self::Safari => (Vec::new(), march + 5, "The museum pays by the head.".into()),
        };
        field.army().objectives = objectives;
        field.army().must_finish =
            matches!(self, Self::Defend | Self::Seize | Self::Escape | Self::Rescue);
        field.file.turns = Some(turns);
        field.file.briefing = orders;
        if matches!(self, Self::Sweep | Self::Hunt | Self::Safari | Self::Rescue) {
            send_a_guide(field);
        }
    }

    /// Gives one band of the monsters its part. The first band is their chief.
    pub(super) fn direct(self, band: u16, entry: &mut Entry) {
        match self {
            Self::Hunt if band == 0 => {
                let label = kind_of(entry).map_or("beast", |kind| &kind.label);
                (entry.name, entry.title) = (Some(QUARRY.into()), Some(format!("Rogue {label}")));
                entry.asleep = true;
            }
            Self::Defend => {
                entry.goal = Some(HOSPITAL.into());
                entry.arrives =
                    Some(Turn([2, 1, 3, 4][usize::from(band % 4)])).filter(|it| it.0 > 1);
            }
            Self::Seize => entry.goal = Some(PRIZE.into()),
            _ => {}
        }
    }

    /// Three medals, for a battle of so many turns.
    pub(crate) fn medals(self, turns: u32) -> Vec<MedalSpec> {
        let own = match self {
            Self::Defend => ("Do Not Disturb", FeatSpec::Untouched { who: who(HOSPITAL) }),
            Self::Rescue => ("All Aboard", FeatSpec::Spare { who: who("civilian") }),
            _ => ("Home for Tea", FeatSpec::ByTurn(Turn((turns * 2 / 3) as u16))),
        };
        let blast = FeatSpec::Kill { who: Vec::new(), count: None, by: Some(Means::Blast) };
        let medals = [own, ("Short Fuse", blast), ("Not a Scratch", FeatSpec::NoLoss)];
        medals.map(|(title, feat)| MedalSpec { title: title.into(), feats: vec![feat] }).into()
    }

    /// Completes the objectives and the briefing, once the monsters are known.
    pub(super) fn brief(self, file: &mut ScenarioFile) {
        let [army, monsters, ..] = &mut file.sides[..] else { return };
        if self == Self::Safari {
            let worth = |it: &Entry| Some(it.count() as u32 * u32::from(kind_of(it)?.points));
            let points = (monsters.entries().filter_map(worth).sum::<u32>() * 7).div_ceil(8);
            army.objectives.push(ObjectiveSpec::Trophies { points });
        }
        file.briefing = format!("{} {}", sightings(&monsters.creatures), file.briefing);
    }
}

/// A rider who is good for scouting, luring and fetching, and whom a headlong rush gets killed.
fn send_a_guide(field: &mut Battlefield) {
    field.file.unit_kinds.push(KindSpec {
        name: "rider".into(),
        like: Some("leader".into()),
        rank: Some("Guide".into()),
        description: "Knows every path, and has the only horse.".into(),
        pace: Some(Inches(10)),
        ..KindSpec::default()
    });
    let (camp, wanted) = (field.camp, field.camp.centre().offset(-3, 0));
    let at = firm_ground(&field.land, wanted, |at| !camp.contains(at));
    field.army().squads.push(SquadSpec::new(GUIDE, at, vec![Entry::new("rider", 1)]));
    let dies = WhenSpec::Dies { who: who(GUIDE), count: None };
    field.event(dies, vec![ThenSpec::Defeat(ARMY.into())]);
    field.file.briefing += " Your guide rides fast, and must live.";
}

fn reach(zone: &str, who: Vec<String>, count: u16) -> ObjectiveSpec {
    ObjectiveSpec::Reach { zone: zone.into(), who, count: Some(count), stay: None }
}

fn sightings(creatures: &[Entry]) -> String {
    let mut kinds = creatures.iter().filter_map(kind_of).map(|it| &*it.name).unique().collect_vec();
    let last = kinds.pop().unwrap_or_default();
    let and = if kinds.is_empty() { "" } else { " and " };
    format!("Scouts have found the tracks of {}{and}{last}.", kinds.join(", "))
}
