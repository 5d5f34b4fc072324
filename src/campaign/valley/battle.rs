//! Sets a battle out: the author's ground and creatures, with the expedition for its army.

use std::cmp::Reverse;

use itertools::Itertools;

use super::encounter::{self, Ground};
use super::kinds::Post;
use super::script::Happening;
use super::{Beast, Book, Goods, Life, Ride, SQUADS, Soldier, Valley, Vehicle, kinds};
use crate::campaign::{Fight, Name};
use crate::content::editing::Named;
use crate::content::spec::{
    Entry, EventSpec, GearEntry, ObjectiveSpec, SquadSpec, ThenSpec, WhenSpec,
};
use crate::content::{Bestiary, Diagnostics, ScenarioFile, bestiary};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Cell, Map};
use crate::engine::model::{Fieldcraft, Hp, Rep, Scenario, Script, Span, Turn, same_name};

pub(super) const MOTORS: &str = "Motors";
/// A great beast that comes back hears the first shots, and arrives on this turn.
const BEAST_ARRIVES: Turn = Turn(3);
/// Unless its campaign says otherwise, an encounter is never worth more than this share of the
/// whole expedition, so that a weakened one has the chance to recover.
const BOLDEST_PERCENT: u32 = 50;

/// All that a battle takes from the campaign.
struct Force<'a> {
    /// Each with its place on the roster.
    soldiers: Vec<(usize, &'a Soldier)>,
    gear: &'a [Goods],
    vehicles: Vec<&'a Vehicle>,
    finds: &'a [Name],
}

pub(super) fn set_up(valley: &Valley) -> Option<Fight> {
    let (happening, beast) = (valley.happening(), valley.beast_due_at(valley.here()));
    let force = Force {
        soldiers: valley.living().filter(|(_, it)| it.goes).collect(),
        gear: &valley.gear,
        vehicles: valley.running().map(|(_, it)| it).filter(|it| it.goes).collect(),
        finds: &valley.finds,
    };
    let dice = &mut valley.hidden_dice("battle", valley.here());
    // Lesser creatures keep clear of a great one.
    let scared_off = beast.map_or(0, |beast| worth(beast, &valley.book));
    let most = strength(valley) * valley.script().boldest.map_or(BOLDEST_PERCENT, u32::from) / 100;
    let sized = |points: u32| points.min(most).saturating_sub(scared_off).max(1);
    let mut draft = ground(&valley.book, happening, sized, dice)?;
    draft.name = valley.place().name.to_string();
    if draft.briefing.is_empty() {
        // The muster has just shown the text.
        let told = if happening.hint.is_empty() { &happening.text } else { &happening.hint };
        draft.briefing = valley.cast(told).to_string();
    }
    place_force(&mut draft, happening, &force)?;
    draft.sides[0].withdraws = !valley.is_at_a_finale() && !valley.is_on_its_last_chance();
    if valley.has_surprise && draft.turns != Some(1) {
        catch_napping(&mut draft);
    }
    let seed = dice.word();
    let with_the_beast =
        beast.and_then(|beast| bring_back(draft.clone(), beast)?.resolve(seed).ok());
    let mut scenario = with_the_beast.or_else(|| draft.resolve(seed).ok())?;
    toughen(&mut scenario, valley.difficulty.pick([80, 100, 120]), beast);
    Some(Fight { scenario: scenario.into(), seed })
}

/// The creatures miss their first turn. They are often out of sight, so the battle says so.
fn catch_napping(draft: &mut ScenarioFile) {
    draft.sides[1..].iter_mut().for_each(|side| side.wakes = side.wakes.max(Some(Turn(2))));
    if draft.events.len() < Script::MOST_TRIGGERS {
        let words = "You have caught them napping. Nothing out there will stir until turn 2.";
        draft
            .events
            .push(EventSpec::new(WhenSpec::Turn(Turn(1)), vec![ThenSpec::Say(words.into())]));
    }
}

/// Sets a battle out for the largest force and for the smallest, with every find and with none.
pub(super) fn try_out(book: &Book, happening: &Happening) -> Result<(), String> {
    let named = |stem: &str, number: usize| Name::from(format!("{stem} {number}").as_str());
    let soldier = |it| Soldier::new(named("stand-in", it), Life::default(), Rep(4), it % 3);
    let soldiers: Vec<_> = (0..Valley::MOST_SOLDIERS).map(soldier).collect();
    let tank = |number| {
        let (name, ride) = (named("mock-up", number), Ride::Tank);
        Vehicle { name, ride, goes: true, kills: 0, wrecked_at: None }
    };
    let tanks: Vec<_> =
        (0..Valley::MOST_VEHICLES).filter(|_| !happening.on_foot).map(tank).collect();
    let trials = if happening.parts.is_empty() { 1 } else { 2 };
    let all_finds: Vec<_> = book.finds().collect();
    let finds = [&[], all_finds.as_slice()].into_iter().take(trials);
    for (finds, (men, vehicles)) in finds.cartesian_product([(soldiers.len(), tanks.len()), (1, 0)])
    {
        let soldiers = soldiers[..men].iter().enumerate().collect();
        let vehicles = tanks[..vehicles].iter().collect();
        let force = Force { soldiers, gear: &[], vehicles, finds };
        let mut draft =
            ground(book, happening, |points| points, &mut Seeded::new(0)).ok_or("it is missing")?;
        draft.name = "Rehearsal".into();
        place_force(&mut draft, happening, &force).ok_or(
            "its first side needs a squad with an `at`, to mark where the expedition starts, \
             and there must be a second side",
        )?;
        let first = |faults: Diagnostics| faults.0.into_iter().next();
        if let Some(fault) = draft.resolve(0).err().and_then(first) {
            return Err(format!("the expedition cannot fight this battle: {}", fault.cause));
        }
    }
    Ok(())
}

fn ground(
    book: &Book,
    happening: &Happening,
    sized: impl Fn(u32) -> u32,
    dice: &mut Seeded,
) -> Option<ScenarioFile> {
    match (&happening.scenario, &happening.encounter) {
        (Some(file), _) => book.set_piece(file),
        (_, Some(encounter)) => {
            encounter::draft(book, encounter, sized(encounter.points.into()), dice)
        }
        (None, None) => None,
    }
}

fn is_part(entry: &Entry, name: &Name, kinds: &Bestiary) -> bool {
    let [its_kind, meant] = [&entry.kind, &**name].map(|it| kinds.called(it).map(|it| &it.name));
    name.is(&entry.kind)
        || meant.is_some() && meant == its_kind
        || entry.name.as_ref().is_some_and(|its| name.is(its))
}

pub(super) fn has_part(draft: &ScenarioFile, name: &Name) -> bool {
    let kinds = Bestiary::of(draft, &mut Diagnostics::default());
    let mut creatures = draft.sides.iter().flat_map(|side| &side.creatures);
    draft.sides.first().is_some_and(|army| army.squads.iter().any(|squad| name.is(&squad.name)))
        || creatures.any(|entry| is_part(entry, name, &kinds))
}

fn leave_out_absent_creatures(draft: &mut ScenarioFile, happening: &Happening, finds: &[Name]) {
    let kinds = Bestiary::of(draft, &mut Diagnostics::default());
    let absent = happening.parts.iter().filter(|part| !part.is_there(finds));
    for side in &mut draft.sides {
        side.creatures.retain(|it| !absent.clone().any(|part| is_part(it, &part.name, &kinds)));
    }
}

/// The kinds of creature that a battle may have, as things stand.
pub(super) fn creatures(valley: &Valley, happening: &Happening) -> Vec<String> {
    let set_piece = happening.scenario.as_ref().and_then(|file| valley.book.set_piece(file));
    let (mut draft, mut kinds) = (set_piece.unwrap_or_default(), Vec::new());
    if let Some(encounter) = &happening.encounter {
        kinds.extend(encounter.creatures.iter().map(Name::to_string));
        draft.events.clone_from(&encounter.events);
    } else if !happening.parts.is_empty() {
        leave_out_absent_creatures(&mut draft, happening, &valley.finds);
    }
    let sides = draft.sides.iter().cloned().chain(draft.spawns());
    kinds.extend(sides.flat_map(|side| side.creatures).map(|entry| entry.kind));
    kinds.into_iter().unique().collect()
}

/// Puts the force where the first side's own squads stood, but for those that have a part.
fn place_force(draft: &mut ScenarioFile, happening: &Happening, force: &Force) -> Option<()> {
    leave_out_absent_creatures(draft, happening, force.finds);
    let [army, _, ..] = &mut draft.sides[..] else { return None };
    let part_of = |squad: &SquadSpec| happening.parts.iter().find(|it| it.name.is(&squad.name));
    let stand_ins = army.squads.iter().filter(|it| part_of(it).is_none() && it.at.is_some());
    let stand_ins = Vec::from_iter(stand_ins.cloned());
    let posts: Vec<Cell> = stand_ins.iter().filter_map(|squad| squad.at).collect();
    let last_post = *posts.last()?;

    let kinds = &mut draft.unit_kinds;
    let mut squads = Vec::new();
    for (squad, name) in SQUADS.iter().enumerate() {
        let mut members: Vec<_> =
            force.soldiers.iter().filter(|(_, it)| it.squad == squad).collect();
        // If its leader stays behind, the most seasoned stands in.
        members.sort_by_key(|(_, soldier)| Reverse((soldier.leads, soldier.experience)));
        let standing = |place, who| Post {
            leads: place == 0,
            has_a_friend: members.iter().any(|&&(other, _)| other == Valley::friend(who)),
        };
        let units = members.iter().enumerate().map(|(place, &&(who, soldier))| Entry {
            name: Some(soldier.name.to_string()),
            title: Some(soldier.title().to_string()),
            rep: Some(soldier.rep()),
            ..Entry::new(
                &kinds::of_soldier(soldier, soldier.weapon, standing(place, who), kinds),
                1,
            )
        });
        let mut gear = stand_ins.get(squad).map(|it| it.gear.clone()).unwrap_or_default();
        let abilities =
            members.iter().flat_map(|(_, it)| &it.abilities).filter(|_| draft.fieldcraft);
        abilities.flat_map(|it| it.gear()).for_each(|&goods| issue(goods, &mut gear));
        let post = posts[squad % posts.len()];
        squads.push(SquadSpec { gear, ..SquadSpec::new(name, post, units.collect()) });
    }
    squads.retain(|squad| !squad.units.is_empty());
    for &goods in force.gear.iter().filter(|_| draft.fieldcraft) {
        issue(goods, &mut squads.iter_mut().min_by_key(|it| pieces(&it.gear))?.gear);
    }
    for Vehicle { name, ride, .. } in &force.vehicles {
        let (title, kind) = (Some(name.to_string()), kinds::of_vehicle(*ride, kinds));
        let unit = Entry { name: Some(format!("{name}1")), title, ..Entry::new(&kind, 1) };
        squads.push(SquadSpec::new(name, last_post, vec![unit]));
    }
    squads.extend(
        army.squads
            .drain(..)
            .filter(|squad| part_of(squad).is_some_and(|it| it.is_there(force.finds))),
    );
    army.squads = squads;

    let half = (force.soldiers.len() + force.vehicles.len()).div_ceil(2) as u16;
    army.objectives.iter_mut().for_each(|objective| ask_for(half, objective));
    (draft.players, draft.has_borrowed_force) = (None, true);
    if let Some(first) = force.vehicles.first() {
        draft.follow_rename(Named::Squad, MOTORS, &first.name);
    }
    recast(draft, &stand_ins)
}

fn pieces(gear: &[GearEntry]) -> usize {
    gear.iter().map(GearEntry::count).sum()
}

/// Adds a piece to a squad's gear, if it can carry more.
fn issue(goods: Goods, gear: &mut Vec<GearEntry>) {
    if pieces(gear) < Fieldcraft::MOST_CARRIED {
        gear.push(GearEntry { kind: goods.name().into(), count: None });
    }
}

/// Whatever names a squad that is not there goes to the one in its place, or else to the first.
fn recast(draft: &mut ScenarioFile, stand_ins: &[SquadSpec]) -> Option<()> {
    let first = draft.sides[0].squads.first()?.name.clone();
    let heirs = stand_ins.iter().map(|it| it.name.as_str()).zip(SQUADS.into_iter().cycle());
    let squads = SQUADS.map(|name| (name, first.as_str()));
    for (name, heir) in heirs.chain(squads) {
        let mut present = draft.sides.iter().flat_map(|side| &side.squads);
        if !present.any(|squad| same_name(&squad.name, name)) {
            draft.follow_rename(Named::Squad, name, heir);
        }
    }
    Some(())
}

/// Makes each `Reach` that names nobody, and takes figures off the table, ask for this many.
fn ask_for(figures: u16, objective: &mut ObjectiveSpec) {
    match objective {
        ObjectiveSpec::Reach { who, count, stay, .. } if who.is_empty() && *stay != Some(true) => {
            *count = Some(figures)
        }
        ObjectiveSpec::All(parts) => parts.iter_mut().for_each(|part| ask_for(figures, part)),
        ObjectiveSpec::InOrder(steps) => {
            steps.last_mut().into_iter().for_each(|last| ask_for(figures, last))
        }
        _ => {}
    }
}

fn points(kind: &str) -> u32 {
    bestiary().named(kind).map_or(0, |kind| kind.points.into())
}

/// The points of everyone alive, whether they go or not.
fn strength(valley: &Valley) -> u32 {
    let soldiers = valley.living().map(|(_, soldier)| soldier.weapon.kind());
    soldiers.chain(valley.running().map(|(_, vehicle)| vehicle.ride.kind())).map(points).sum()
}

/// A beast's worth: its kind's points, less for its wounds.
fn worth(beast: &Beast, book: &Book) -> u32 {
    let points = book.bestiary().named(&beast.kind).map_or(0, |kind| u32::from(kind.points));
    points * u32::from(beast.hp.0) / u32::from(beast.full_hp.0.max(1))
}

/// Adds a named beast to a battle, near the first of the other creatures.
fn bring_back(mut draft: ScenarioFile, beast: &Beast) -> Option<ScenarioFile> {
    let map = Map::from_rows(&draft.map).ok()?;
    let mut ground = Ground::new(&map, draft.sides[0].squads.first()?.at?);
    let entries = draft.sides.iter().flat_map(|side| side.entries());
    ground.taken.extend(entries.filter_map(|entry| entry.at));
    let at = ground.claim(draft.sides[1].creatures.first()?.at?);
    draft.sides[1].creatures.push(Entry {
        name: Some(beast.name.to_string()),
        hp: Some(beast.full_hp),
        wounds: Some(Hp(beast.full_hp.0.saturating_sub(beast.hp.0))),
        arrives: Some(BEAST_ARRIVES),
        ..Entry::new(&beast.kind, 1).at(at)
    });
    Some(draft)
}

/// Scales the hit points of every creature but one that has been met, whose are scaled already.
fn toughen(scenario: &mut Scenario, percent: u32, met: Option<&Beast>) {
    let scaled = |hp: Hp| Hp((u32::from(hp.0) * percent / 100).clamp(1, u16::MAX.into()) as u16);
    for kind in scenario.kinds.iter_mut().filter(|kind| kind.is_creature()) {
        kind.hit_points =
            kind.hit_points.map(|Span(least, most)| Span(scaled(least), scaled(most)));
        kind.shrinks_below = kind.shrinks_below.map(|(one, other)| (scaled(one), scaled(other)));
    }
    let kinds = &scenario.kinds;
    for muster in scenario.figures.iter_mut().filter(|it| kinds[it.kind.index()].is_creature()) {
        if met.is_none_or(|beast| !beast.name.is(&muster.name)) {
            muster.hp = muster.hp.map(scaled);
        }
    }
}
