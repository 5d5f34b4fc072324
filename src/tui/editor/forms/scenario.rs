//! The fields of the scenario as a whole.

use super::{Edit, Fields, Page};
use crate::content::Draft;
use crate::content::draft::SideDraft;
use crate::content::land::{Land, Landscape};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Inches, Map};
use crate::engine::model::{Scenario, SideId};
use crate::narrate;

/// Stands for a new paragraph in a field of one line.
const BREAK: &str = " ¶ ";

pub(super) fn lay_out(fields: &mut Fields, draft: &Draft) {
    fields.text("Name", &draft.name, "What the menus call it.", |draft, name| draft.name = name);
    let briefing = draft.briefing.replace('\n', BREAK);
    fields.text(
        "Briefing",
        &briefing,
        "What the player reads before the first turn.",
        |draft, text| draft.briefing = text.replace(BREAK, "\n"),
    );
    for (id, side) in SideId::first(draft.sides.len()).zip(&draft.sides) {
        let figures = side.entries().fold(0_u64, |sum, entry| sum.saturating_add(entry.count()));
        let note = format!(
            "{}, {}",
            narrate::counted(figures as usize, "figure"),
            narrate::counted(side.objectives.len(), "objective")
        );
        fields.button(
            &format!("Side: {}", side.name),
            note,
            "Its name, its objectives and its deployment zone.",
            move |_| Some(Page::Side(id)),
        );
    }
    if draft.sides.len() < Scenario::MOST_SIDES {
        fields.button(
            "Add a side",
            "",
            "For a rival army. Hand it a squad from that squad's details.",
            |draft| {
                draft.sides.push(SideDraft::new(&format!("Side {}", draft.sides.len() + 1)));
                Some(Page::Side(SideId(draft.sides.len() as u8 - 1)))
            },
        );
    }

    let map = draft.ground();
    let (width, height) = (map.width() as usize, map.height() as usize);
    fields.typed(
        "Size",
        (format!("{width}x{height}"), ""),
        "The map's width and height, such as 40x24. Whatever is left outside is moved in.",
        |text| {
            let side = |text: &str| {
                text.trim().parse().ok().filter(|length| (1..=Map::LONGEST_SIDE).contains(length))
            };
            let size = text
                .split_once(['x', 'X', ',', ' '])
                .and_then(|(width, height)| side(width).zip(side(height)));
            let (width, height) = size
                .ok_or(format!("Type two numbers up to {}, such as 40x24.", Map::LONGEST_SIDE))?;
            Ok(Edit::new(move |draft| draft.resize(width, height)))
        },
    );
    let landscapes = Landscape::ALL.map(Landscape::label).join(", ");
    fields.typed(
        "New ground",
        (String::new(), "make a landscape"),
        "Replaces the map with a natural one. Type a landscape, or nothing for any.",
        move |text| {
            let matching: Vec<_> = Landscape::ALL
                .into_iter()
                .filter(|it| it.label().to_lowercase().starts_with(&text.to_lowercase()))
                .collect();
            // The map that it replaces is the seed, so asking again gives another.
            let mut dice = Seeded::stream(0, &map.rows().concat());
            let landscape = *dice.pick(&matching).ok_or(format!("Choose from {landscapes}."))?;
            let land = Land::make(landscape.recipe(), width, height, dice.word())
                .map_err(|fault| fault.to_string())?;
            Ok(Edit::new(move |draft| draft.map = land.map.rows()))
        },
    );

    let usual = Scenario::USUAL_TURNS.to_string();
    fields.number(
        "Turns",
        (draft.turns, &usual),
        1..=Scenario::MOST_TURNS.0.into(),
        "The battle ends after this turn.",
        |draft, turns| draft.turns = turns,
    );
    let sides = draft.sides.len().min(Scenario::MOST_SIDES) as u8;
    fields.number(
        "Players",
        (draft.players, "1"),
        1..=sides,
        "How many people it is meant for. They take the first sides.",
        |draft, players| draft.players = players,
    );
    // Each of these is on unless the file says otherwise.
    let unless_on = |is_on: bool| (!is_on).then_some(false);
    fields.switch(
        "Fog",
        draft.fog != Some(false),
        "Whether a side knows only what its figures see.",
        move |draft, is_on| draft.fog = unless_on(is_on),
    );
    let sight = (draft.sight.map(|sight| sight.0), "unlimited");
    fields.number(
        "Sight",
        sight,
        1..=400,
        "How many inches anyone can see, for night or jungle.",
        |draft, sight| draft.sight = sight.map(Inches),
    );
    let about = "Whether the crew of a wreck can fight on as infantry.";
    fields.switch(
        "Crews survive",
        draft.crews_survive != Some(false),
        about,
        move |draft, is_on| draft.crews_survive = unless_on(is_on),
    );
}
