//! Checks a scenario file, and sets its figures out.

mod agenda;
mod allies;
mod checked;
mod event;
mod fieldcraft;
mod firing;
mod loadout;
mod map;
mod medal;
mod naming;
mod objective;
mod placing;
mod roster;
mod warning;
mod zone;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use checked::Checked;
pub(crate) use fieldcraft::can_hold_meat;
pub use naming::{squad_names, surnames};

use self::agenda::Agenda;
use self::checked::Variant;
use self::objective::Reader;
use self::roster::Roster;
use self::zone::Zones;
use super::spec::SideSpec;
use super::{
    Bestiary, Diagnostics, FieldPath, MOST_BYTES, ScenarioFile, Source, clean_line, clean_prose,
};
use crate::engine::grid::Inches;
use crate::engine::model::{Rep, Scenario, Side, SideId, Turn, name_key, same_name};

pub(super) const DV: RangeInclusive<u8> = 0..=10;
pub(super) const REP: RangeInclusive<Rep> = Rep(1)..=Rep(6);

impl ScenarioFile {
    /// The scenario of a file built in code. Any faults point into the text of [`Self::to_ron`].
    ///
    /// Its figures are in the order of its sides, with each side's units before its creatures.
    /// Those that events spawn come last.
    pub fn resolve(&self, seed: u64) -> Result<Scenario, Diagnostics> {
        let mut faults = Diagnostics::default();
        let checked = match self.check(&mut faults) {
            Some(checked) => checked,
            None => {
                let source = Source::decode(&self.name, self.to_ron().as_bytes(), MOST_BYTES)?;
                source.check(|_: Self, faults| self.check(faults))?.0
            }
        };
        Ok(checked.scenario(seed))
    }

    /// Notes every error and warning. Gives nothing if `faults` then holds an error.
    pub fn check(&self, faults: &mut Diagnostics) -> Option<Checked> {
        loadout::variants(self, faults).map(Checked::first_of)
    }

    /// As [`Self::check`], with no loadout.
    fn check_as_written(&self, faults: &mut Diagnostics) -> Option<Variant> {
        let name = checked_name(&self.name, FieldPath::of("name"), faults);
        let briefing = checked_prose(&self.briefing, FieldPath::of("briefing"), faults);
        let turns = self.check_turns(faults);
        let sight = within(&FieldPath::TOP, "sight", self.sight, Inches(1)..=Inches(400), faults);
        let map = map::read(&self.map, faults);
        let bestiary = Bestiary::of(self, faults);
        self.check_size(faults)?;
        event::check_size(self, faults).then_some(())?;
        let players =
            within(&FieldPath::TOP, "players", self.players, 1..=self.sides.len() as u8, faults);
        let map = Arc::new(map?);
        let zones = Zones::read(&self.zones, &map, faults).with_structures(self, &bestiary, &map);

        let mut roster = Roster::build(self, &bestiary, &zones, turns, faults);
        let nameless = naming::name_figures(&mut roster, &bestiary, faults);
        placing::set_out(&mut roster, &map, &bestiary, faults);
        let (spec, side) = (self, SideId(0));
        let mut reader =
            Reader { spec, side, roster: &roster, bestiary: &bestiary, zones: &zones, faults };
        let mut agendas = Vec::new();
        for side in SideId::first(self.sides.len()) {
            reader.side = side;
            agendas.push(Agenda::read(&mut reader));
        }
        let medals = medal::read(&mut reader, &mut agendas[0], turns);
        let script = event::read(&mut reader, &mut agendas, turns);
        let has_script = !self.events.is_empty() || agendas.iter().any(|it| it.has_compounds);
        let sides = SideId::first(self.sides.len()).zip(FieldPath::TOP.list("sides", &self.sides));
        let sides = sides.map(|(id, (place, side))| {
            let agenda = &agendas[roster.first_friend(id).index()];
            let mut friends = SideId::first(self.sides.len())
                .filter(|&it| roster.friends[id.index()].meets(it.into()));
            if side.must_finish && agenda.objectives.is_empty() && self.events.is_empty() {
                faults.error(place.field("must_finish"), "this side has no objective to finish");
            }
            let zone = |name: &String| faults.accept(place.field("deploy"), zones.find(name));
            Side {
                deployment: side.deploy.as_ref().and_then(zone).map(|zone| zone.area),
                allies: roster.friends[id.index()] - id.into(),
                name: self.check_side_name(id, &place, faults),
                wakes: within(&place, "wakes", side.wakes, Turn(1)..=turns, faults)
                    .unwrap_or(Turn(1)),
                objectives: agenda.objectives.clone(),
                terms: if has_script { agenda.terms.clone() } else { Vec::new() },
                must_finish: friends.any(|it| self.sides[it.index()].must_finish),
                withdraws: side.withdraws,
                stakes: None,
            }
        });
        let sides = sides.collect();
        let fieldcraft = fieldcraft::read(self, &roster, &bestiary, &map, faults);
        if faults.has_errors() {
            return None;
        }

        let Roster { mut figures, squads, .. } = roster;
        let (kinds, tables, new_ids) = bestiary.narrowed(figures.iter().map(|muster| muster.kind));
        for muster in &mut figures {
            muster.kind = new_ids[muster.kind.index()];
        }
        let scenario = Scenario {
            name,
            briefing,
            players: players.unwrap_or(1),
            turns,
            fog: self.fog.unwrap_or(true),
            crews_survive: self.crews_survive.unwrap_or(true),
            sight,
            hunters_prefer_army: self.hunters_prefer_army.unwrap_or(true),
            snow: self.snow,
            prey: None,
            loadout: None,
            fieldcraft,
            map,
            kinds,
            tables,
            sides,
            squads,
            figures,
            medals,
            script: has_script.then_some(script),
        };
        faults.accept(FieldPath::TOP, scenario.validate())?;
        warning::note(&scenario, &agendas, faults);
        firing::note(&scenario, &event::flags(self), faults);
        (!faults.has_errors()).then_some(Variant { scenario, nameless, description: String::new() })
    }

    fn check_turns(&self, faults: &mut Diagnostics) -> Turn {
        let limits = 1..=u32::from(Scenario::MOST_TURNS.0);
        match within(&FieldPath::TOP, "turns", self.turns, limits, faults) {
            Some(turns) => Turn(turns as u16),
            None if self.turns.is_some() => Scenario::MOST_TURNS,
            None => Scenario::USUAL_TURNS,
        }
    }

    /// Counts the sides and figures before anything is made for each.
    fn check_size(&self, faults: &mut Diagnostics) -> Option<()> {
        if !(1..=Scenario::MOST_SIDES).contains(&self.sides.len()) {
            let (count, most) = (self.sides.len(), Scenario::MOST_SIDES);
            faults.error(
                FieldPath::of("sides"),
                format!("a battle has 1 to {most} sides, not {count}"),
            );
            return None;
        }
        let mut figures = 0_u64;
        for (place, side) in FieldPath::TOP.list("sides", &self.sides) {
            let squads = place.list("squads", &side.squads);
            let units = squads.flat_map(|(place, squad)| place.list("units", &squad.units));
            let herds =
                side.herds().into_iter().flat_map(|(field, _, entries)| place.list(field, entries));
            for (place, entry) in units.chain(herds) {
                figures = figures.saturating_add(entry.count().max(1));
                if figures > Scenario::MOST_FIGURES as u64 {
                    let most = Scenario::MOST_FIGURES;
                    let cause = format!("that makes {figures} figures, and the limit is {most}");
                    faults.error(place.field("count"), cause);
                    return None;
                }
            }
        }
        Some(())
    }

    fn check_side_name(&self, id: SideId, place: &FieldPath, faults: &mut Diagnostics) -> String {
        let place = place.field("name");
        let name = checked_name(&self.sides[id.index()].name, place.clone(), faults);
        let is_namesake = |other: &SideSpec| same_name(&clean_line(&other.name), &name);
        if self.sides[..id.index()].iter().any(is_namesake) {
            faults.error(place, format!("two sides are named `{name}`"));
        } else if name.contains([',', '=']) || ["all", "none"].contains(&name_key(&name).as_str()) {
            let cause = "a side cannot be named `all` or `none`, or have `,` or `=` in its name";
            faults.error(place, format!("{cause}: `--human` and `--ai` use those"));
        }
        name
    }
}

/// A name as it will be shown: one short line of plain text.
pub(super) fn checked_name(name: &str, place: FieldPath, faults: &mut Diagnostics) -> String {
    const LONGEST: usize = 60;
    let name = clean_line(name);
    if name_key(&name).is_empty() {
        faults.error(place, "a name cannot be blank");
    } else if name.chars().count() > LONGEST {
        faults.error(place, format!("a name has at most {LONGEST} letters"));
    }
    name.chars().take(LONGEST).collect()
}

/// Paragraphs that a screen can wrap within the time of a key.
pub fn checked_prose(text: &str, place: FieldPath, faults: &mut Diagnostics) -> String {
    const LONGEST: usize = 20_000;
    let prose = clean_prose(text);
    let letters = prose.chars().count();
    if letters > LONGEST {
        faults.error(place, format!("this text has {letters} letters, and the limit is {LONGEST}"));
    }
    prose.chars().take(LONGEST).collect()
}

/// The value of an optional field, unless it is outside its limits.
pub(super) fn within<T: PartialOrd + Display>(
    entry: &FieldPath,
    field: &'static str,
    value: Option<T>,
    limits: RangeInclusive<T>,
    faults: &mut Diagnostics,
) -> Option<T> {
    let value = value?;
    if limits.contains(&value) {
        return Some(value);
    }
    let (least, most) = (limits.start(), limits.end());
    let cause = format!("`{field}` is {value}, and the limits are {least} to {most}");
    faults.error(entry.field(field), cause);
    None
}
