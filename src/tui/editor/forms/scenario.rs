//! The fields of the scenario as a whole.

use super::{Fields, Outcome, Page};
use crate::content::ScenarioFile;
use crate::content::land::{Land, Landscape};
use crate::content::spec::SideSpec;
use crate::engine::dice::Seeded;
use crate::engine::grid::{Direction, Inches, Map};
use crate::engine::model::{Scenario, SideId};
use crate::narrate::{counted, direction};
use crate::tui::widgets::cycle_or_none;

/// Stands for a new paragraph in a field of one line.
const BREAK: &str = " ¶ ";

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile) {
    fields.text("Name", &mut spec.name, "What the menus call it.");
    let briefing = spec.briefing.replace('\n', BREAK);
    let about = "What the player reads before the first turn.";
    if let Some(typed) = fields.typed("Briefing", &briefing, "none", about) {
        spec.briefing = typed.replace(BREAK, "\n");
    }
    sides(fields, spec);
    if let Err(reason) = map(fields, spec) {
        fields.outcome = Outcome::Refuse(reason);
    }

    let (usual, turns) = (Scenario::USUAL_TURNS.to_string(), 1..=Scenario::MOST_TURNS.0.into());
    let about = "The battle ends after this turn.";
    spec.turns = fields.number("Turns", spec.turns, &usual, turns, about);
    let sides = spec.sides.len().min(Scenario::MOST_SIDES) as u8;
    let about = "How many people it is meant for. They take the first sides.";
    spec.players = fields.number("Players", spec.players, "1", 1..=sides, about);
    on_by_default(fields, "Fog", &mut spec.fog, "Whether a side knows only what its figures see.");
    let sight = spec.sight.map(|sight| sight.0);
    let about = "How many inches anyone can see, for night or jungle.";
    spec.sight = fields.number("Sight", sight, "unlimited", 1..=400, about).map(Inches);
    let about = "Whether the crew of a wreck can fight on as infantry.";
    on_by_default(fields, "Crews survive", &mut spec.crews_survive, about);
    let about = "Whether predators go for soldiers before nearer animals.";
    on_by_default(fields, "Hunt the army", &mut spec.hunters_prefer_army, about);
    let about = "Whether the ground is drawn under snow. It changes no rule.";
    spec.snow ^= fields.switch("Snow", spec.snow, about);
    let about = "Our own layer on the printed rules: watching, shouting, gear, wind and fire.";
    spec.fieldcraft ^= fields.switch("Fieldcraft", spec.fieldcraft, about);
    if spec.fieldcraft || spec.wind.is_some() {
        let wind = spec.wind.map_or("none".into(), |way| format!("to the {}", direction(way)));
        if let Some(by) = fields.choice("  Wind", wind, "Scent, fire and smoke go this way.") {
            spec.wind = cycle_or_none(&Direction::ALL, spec.wind, by);
        }
    }
    let lists = [
        ("Events", spec.events.len(), Page::Events, "What happens as the battle goes on."),
        ("Kinds", super::kinds::count(spec), Page::Kinds, "Creatures, units and gear of your own."),
        ("Loadouts", spec.loadouts.len(), Page::Loadouts, "Forces for the player to choose from."),
    ];
    for (label, count, page, about) in lists {
        let note = if count == 0 { "none".into() } else { count.to_string() };
        if fields.button(label, &note, about) {
            fields.outcome = Outcome::Open(page);
        }
    }
    super::medals::lay_out(fields, &mut spec.medals);
}

fn on_by_default(fields: &mut Fields, label: &str, value: &mut Option<bool>, about: &str) {
    let is_on = value.unwrap_or(true);
    if fields.switch(label, is_on, about) {
        *value = is_on.then_some(false);
    }
}

fn sides(fields: &mut Fields, spec: &mut ScenarioFile) {
    for (id, side) in SideId::first(spec.sides.len()).zip(&spec.sides) {
        let figures = side.entries().fold(0_u64, |sum, entry| sum.saturating_add(entry.count()));
        let objectives = counted(side.objectives.len(), "objective");
        let note = format!("{}, {objectives}", counted(figures as usize, "figure"));
        let about = "Its name, its objectives and its deployment zone.";
        if fields.button(&format!("Side: {}", side.name), &note, about) {
            fields.outcome = Outcome::Open(Page::Side(id));
        }
    }
    let count = spec.sides.len();
    let about = "For a rival army. Hand it a squad from that squad's details.";
    if count < Scenario::MOST_SIDES && fields.button("Add a side", "", about) {
        spec.sides.push(SideSpec::new(&format!("Side {}", count + 1)));
        fields.outcome = Outcome::Open(Page::Side(SideId(count as u8)));
    }
}

fn map(fields: &mut Fields, spec: &mut ScenarioFile) -> Result<(), String> {
    let map = spec.ground();
    let (width, height) = (map.width() as usize, map.height() as usize);
    let about = "The map's width and height, such as 40x24. Whatever is left outside is moved in.";
    if let Some(typed) = fields.typed("Size", &format!("{width}x{height}"), "", about) {
        let most = Map::LONGEST_SIDE;
        let side = |text: &str| text.trim().parse().ok().filter(|it| (1..=most).contains(it));
        let size = typed.split_once(['x', 'X', ',', ' ']).and_then(|(x, y)| side(x).zip(side(y)));
        let (width, height) =
            size.ok_or(format!("Type two numbers up to {most}, such as 40x24."))?;
        spec.resize(width, height);
    }
    let about = "Replaces the map with a natural one. Type a landscape, or nothing for any.";
    if let Some(typed) = fields.typed("New ground", "", "make a landscape", about) {
        let mut matching = Landscape::ALL.to_vec();
        matching.retain(|landscape| landscape.label().starts_with(&typed.to_lowercase()));
        // The map that it replaces is the seed, so asking again gives another.
        let mut dice = Seeded::stream(0, &map.rows().concat());
        let labels = Landscape::ALL.map(Landscape::label).join(", ");
        let landscape = dice.pick(&matching).ok_or(format!("Choose from {labels}."))?;
        let land = Land::make(landscape.recipe(), width, height, dice.word());
        spec.map = land.map_err(|error| error.to_string())?.map.rows();
        spec.fit_meat_and_fires(|_| true);
    }
    Ok(())
}
