//! The twist that each skirmish is dealt, besides its mission.

use super::army::give;
use super::battlefield::{Battlefield, who};
use super::mission::GUIDE;
use super::{ARMY, Foes, MONSTERS, Mission};
use crate::content::land::Recipe;
use crate::content::spec::{
    ConditionSpec, Entry, EventSpec, KindSpec, SideSpec, ThenSpec, WhenSpec,
};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Direction, Inches};
use crate::engine::model::{Hp, Turn};
use crate::engine::rules::fieldcraft::wildfire::can_burn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complication {
    /// Nobody sees far.
    Night,
    /// Ants come out of a hole until it is closed.
    Burrow,
    /// The grass catches, upwind of the middle of the map.
    Wildfire,
    /// A bear that is best left asleep.
    Sleeper,
    /// Elk that can be driven.
    Herd,
    /// More beasts come round the flank.
    Pincer,
    /// The dynamite has to be fetched.
    Depot,
    /// A squad is late.
    Stragglers,
}

impl Complication {
    pub const ALL: [Self; 8] = [
        Self::Night,
        Self::Burrow,
        Self::Wildfire,
        Self::Sleeper,
        Self::Herd,
        Self::Pincer,
        Self::Depot,
        Self::Stragglers,
    ];

    pub(super) fn deal(mission: Mission, squads: usize, dice: &mut Seeded) -> Self {
        let suits = |it: &Self| match it {
            // These two missions count every creature on the table.
            Self::Burrow | Self::Sleeper | Self::Herd => {
                !matches!(mission, Mission::Sweep | Mission::Safari)
            }
            Self::Stragglers => squads > 1,
            _ => true,
        };
        let pack = Vec::from_iter(Self::ALL.into_iter().filter(suits));
        pack[dice.below(pack.len())]
    }

    /// The recipe, with the ground that it needs.
    pub(super) fn adapt(self, recipe: Recipe) -> Recipe {
        let least = if self == Self::Wildfire { 28 } else { 0 };
        Recipe { grass: recipe.grass.max(least), ..recipe }
    }

    /// Any creatures that it brings are in proportion to the army's `points`.
    pub(super) fn set_out(
        self,
        field: &mut Battlefield,
        foes: Foes,
        points: u32,
        dice: &mut Seeded,
    ) {
        let (flank, down) = [("north", 10), ("south", 90)][dice.below(2)];
        let count = u64::from(points / 130 + 1);
        let wildlife = |entry| SideSpec { creatures: vec![entry], ..SideSpec::new("Wildlife") };
        let spawn = |entry| ThenSpec::Spawn {
            side: MONSTERS.into(),
            squads: Vec::new(),
            creatures: vec![entry],
        };
        match self {
            Self::Night => {
                field.file.sight = Some(Inches(10));
                issue(field, "flare");
                field.tell("It is night, and nobody sees beyond 10\". A flare lights more.");
            }
            Self::Burrow => {
                let at = field.claim(50, down);
                field.monsters().structures.push(Entry::new("burrow", 1).at(at));
                let ants = Entry { hp: Some(Hp(6)), ..Entry::new("giant ant", count).at(at) };
                field.file.events.push(EventSpec {
                    every: Some(2),
                    conditions: vec![ConditionSpec::Alive { who: who("burrow") }],
                    ..EventSpec::new(WhenSpec::Turn(Turn(3)), vec![spawn(ants)])
                });
                let closed = WhenSpec::Dies { who: who("burrow"), count: None };
                field.event(closed, vec![ThenSpec::Say("The burrow falls in.".into())]);
                issue(field, "dynamite");
                field.tell(&format!(
                    "From turn 3, young ants come out of a burrow in the {flank} on every other \
                     turn. Rifles will not close it, but a rocket or dynamite will."
                ));
            }
            Self::Wildfire => {
                let wind = if flank == "north" { Direction::South } else { Direction::North };
                let (wanted, map) = (Area::from(field.claim(50, down)), &field.land.map);
                let is_dry = |area: &Area| {
                    map.bounds().encloses(*area) && area.cells().all(|at| can_burn(map.terrain(at)))
                };
                let patches = map.bounds().cells().map(|at| Area::from(at).grown(1)).filter(is_dry);
                let Some(tinder) = patches.min_by_key(|it| it.gap_squared(wanted)) else { return };
                field.file.wind = Some(wind);
                field.zone("the tinder", tinder);
                let strike = ThenSpec::Say("Lightning strikes, and the grass catches.".into());
                let fire = ThenSpec::StartFire { zone: "the tinder".into() };
                field.event(WhenSpec::Turn(Turn(2)), vec![strike, fire]);
                field.tell(&format!(
                    "The country is as dry as tinder, and there is lightning in the {flank}."
                ));
            }
            Self::Sleeper => {
                let at = field.claim(42, 50);
                let bear = Entry { asleep: true, ..Entry::new("cave bear", 1).at(at) };
                let named = Entry { name: Some("sleeper".into()), ..bear };
                field.file.sides.push(wildlife(Entry { title: Some("Old Bear".into()), ..named }));
                field.zone("the den", Area::between(at, at.offset(1, 1)).grown(3));
                let (who, sleeper) = (who(ARMY), who("sleeper"));
                let near = WhenSpec::Enters { who, zone: "the den".into(), count: None };
                field.file.events.push(EventSpec {
                    conditions: vec![ConditionSpec::Alive { who: sleeper.clone() }],
                    ..EventSpec::new(near, vec![ThenSpec::Wake { who: sleeper }])
                });
                field.tell("An old bear is asleep by the trail. Keep more than 3\" from it.");
            }
            Self::Herd => {
                let elk =
                    Entry::new("megaloceros", 2 + count).at(field.claim(50, down.midpoint(50)));
                field.file.sides.push(wildlife(elk));
                field
                    .tell(&format!("Elk are grazing in the {flank}. Shout from behind them, and they will stampede."));
            }
            Self::Pincer => {
                let kind = match foes {
                    Foes::Dinosaurs => "phorusrhacos",
                    Foes::Bugs | Foes::Blob => "giant ant",
                    Foes::Predators | Foes::Mixed => "dire wolf",
                };
                let at = field.claim(25, if flank == "north" { 0 } else { 100 });
                let band = Entry { hp: Some(Hp(8)), ..Entry::new(kind, count).at(at) };
                let warning = format!("Something has got round to the {flank} of you. One turn!");
                let radio = ThenSpec::Says { who: "Radio".into(), text: warning };
                field.event(WhenSpec::Turn(Turn(2)), vec![radio]);
                field.event(WhenSpec::Turn(Turn(3)), vec![spawn(band)]);
                field.tell("Some of the tracks lead round your flank. Listen for the radio.");
            }
            Self::Depot => {
                depot(field, down);
                field.tell(&format!(
                    "There are three sticks of dynamite at the depot in the {flank}, for the first \
                     squad to touch it."
                ));
            }
            Self::Stragglers => {
                let Some(late) = field.army().squads.iter_mut().rfind(|it| it.name != GUIDE) else {
                    return;
                };
                late.arrives = Some(Turn(3));
                let words = format!("{} has been held up, and comes on in turn 3.", late.name);
                field.tell(&words);
            }
        }
    }
}

/// The first squad trades its last kind of gear for this.
fn issue(field: &mut Battlefield, kind: &str) {
    if let Some(squad) = field.army().squads.first_mut() {
        squad.gear.pop();
        give(squad, kind);
    }
}

fn depot(field: &mut Battlefield, down: i16) {
    const DEPOT: &str = "depot";
    let at = field.claim(35, down);
    field.file.unit_kinds.push(KindSpec {
        name: DEPOT.into(),
        like: Some("generator".into()),
        counter: Some("DEP".into()),
        description: "A quarryman's store, with the key under the mat.".into(),
        ..KindSpec::default()
    });
    field.army().structures.push(Entry::new(DEPOT, 1).at(at));
    let mut events = Vec::new();
    for squad in &mut field.army().squads {
        squad.gear.retain(|it| it.kind != "dynamite");
        let name = &squad.name;
        let then = vec![
            ThenSpec::Says { who: name.clone(), text: "Three sticks, and dry.".into() },
            ThenSpec::GiveGear { squad: name.clone(), kind: "dynamite".into(), count: Some(3) },
            ThenSpec::SetFlag("emptied".into()),
        ];
        let when = WhenSpec::Enters { who: who(name), zone: DEPOT.into(), count: None };
        let conditions = vec![ConditionSpec::NoFlag("emptied".into())];
        events.push(EventSpec { conditions, ..EventSpec::new(when, then) });
    }
    field.file.events.extend(events);
}
