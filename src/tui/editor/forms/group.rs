//! The fields of a squad or a herd.

use super::{Fields, Page, stepped};
use crate::content::Draft;
use crate::content::draft::{Entry, SquadDraft};
use crate::content::sketch::{Group, Post};
use crate::engine::grid::Direction;
use crate::engine::model::{Hp, Scenario, SideId, Turn};
use crate::narrate;

const ARRIVES: &str = "The turn on which it comes on, as a reinforcement.";

pub(super) fn lay_out(fields: &mut Fields, draft: &Draft, group: Group) {
    let entries = draft.entries(group);
    let Some(first) = entries.first() else { return };
    for (entry, listed) in entries.iter().enumerate() {
        fields.choice(
            &narrate::capitalised(&listed.kind),
            listed.count(),
            "How many there are.",
            move |draft, by| {
                let is_the_last =
                    draft.entries(group).iter().map(Entry::count).all(|count| count <= 1)
                        && draft.entries(group).len() == 1;
                match by {
                    1.. => draft.entries_mut(group)[entry].recount(1),
                    _ if is_the_last => {}
                    _ => draft.dismiss(Post { group, entry }),
                }
            },
        );
    }
    fields.turning_choice(
        "Side",
        &draft.sides[group.side().index()].name,
        "Whose it is.",
        move |draft, by| {
            let side = SideId(stepped(group.side().index(), by, draft.sides.len()) as u8);
            draft.transfer(group, Some(side)).map(Page::Group)
        },
    );
    match draft.squad(group) {
        Some(squad) => squad_fields(fields, squad, group),
        None => herd_fields(fields, draft, first, group),
    }
}

fn arrival(turn: Option<Turn>) -> (Option<u16>, &'static str) {
    (turn.map(|turn| turn.0), "at the start")
}

fn squad_fields(fields: &mut Fields, squad: &SquadDraft, group: Group) {
    let change = move |draft: &mut Draft, change: &dyn Fn(&mut SquadDraft)| {
        draft.squad_mut(group).into_iter().for_each(change)
    };
    fields.text("Name", &squad.name, "What orders and the log call it.", move |draft, name| {
        change(draft, &|squad| squad.name.clone_from(&name))
    });
    fields.switch(
        "Mounted",
        squad.mounted,
        "Whether it starts in its own vehicles.",
        move |draft, is_on| change(draft, &|squad| squad.mounted = is_on),
    );
    fields.number(
        "Arrives",
        arrival(squad.arrives),
        1..=Scenario::MOST_TURNS.0,
        ARRIVES,
        move |draft, turn| change(draft, &|squad| squad.arrives = turn.map(Turn)),
    );
}

fn herd_fields(fields: &mut Fields, draft: &Draft, herd: &Entry, group: Group) {
    let change = move |draft: &mut Draft, change: &dyn Fn(&mut Entry)| {
        draft.entries_mut(group).iter_mut().for_each(change)
    };
    fields.text(
        "Name",
        herd.name.as_deref().unwrap_or_default(),
        "Several are numbered after it.",
        move |draft, name| {
            change(draft, &|herd| herd.name = Some(name.clone()).filter(|name| !name.is_empty()));
        },
    );
    let hp = (herd.hp.map(|hp| hp.0), "thrown");
    fields.number(
        "Hit points",
        hp,
        1..=9_999,
        "Leave it empty to have them thrown.",
        move |draft, hp| change(draft, &|herd| herd.hp = hp.map(Hp)),
    );
    let ways: Vec<_> = [None].into_iter().chain(Direction::ALL.map(Some)).collect();
    let now = ways.iter().position(|&way| way == herd.facing).unwrap_or(0);
    fields.choice(
        "Facing",
        herd.facing.map_or("the enemy", narrate::direction),
        "The way that it faces at first.",
        move |draft, by| {
            change(draft, &|herd| herd.facing = ways[stepped(now, by, ways.len())]);
        },
    );
    fields.number(
        "Arrives",
        arrival(herd.arrives),
        1..=Scenario::MOST_TURNS.0,
        ARRIVES,
        move |draft, turn| change(draft, &|herd| herd.arrives = turn.map(Turn)),
    );
    fields.zone(
        "Goal",
        (herd.goal.as_deref(), Some("its habit")),
        draft,
        "A zone that it makes for.",
        move |draft, zone| {
            change(draft, &|herd| {
                (herd.hurry, herd.goal) = (herd.hurry && zone.is_some(), zone.clone())
            });
        },
    );
    if herd.goal.is_some() {
        fields.switch(
            "Hurries",
            herd.hurry,
            "Whether it goes there at its fast move.",
            move |draft, is_on| change(draft, &|herd| herd.hurry = is_on),
        );
    }
}
