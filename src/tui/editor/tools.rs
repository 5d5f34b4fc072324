//! The cursor, and what each tool does with it.

use super::forms::{Edited, Page};
use super::{Editing, Editor};
use crate::content::sketch::{Group, Post};
use crate::content::{ScenarioFile, bestiary};
use crate::engine::grid::{Area, Cell, Terrain};
use crate::engine::model::Kind;
use crate::tui::widgets::{Form, Prompt, TextField, cycle};
use crate::tui::{Actions, Context, Hint, Input, Nav};

/// Woods, since painting open ground on a blank map would seem to do nothing.
pub(super) const FIRST_GROUND: usize = Terrain::Woods as usize;
const BRUSHES: [i16; 4] = [1, 2, 3, 5];
const PAGE: i16 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Ground,
    Army,
    Creatures,
    Zones,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Army, Self::Creatures, Self::Zones];

    pub const fn label(self) -> &'static str {
        ["Ground", "Army", "Creatures", "Zones"][self as usize]
    }
}

/// What is under way between two keys, or while a button is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Grip {
    Empty,
    /// A stroke is one step to undo, once it has changed anything.
    Painting {
        has_marked: bool,
    },
    /// The button went down on a group: a drag moves it, and a second click adds to it.
    Pressing {
        group: Group,
        adds: bool,
    },
    Carrying(Group),
    Corner(Cell),
}

impl Editor {
    /// Those of the tool in hand, with the scenario's own first.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let kinds = self.review.value.kinds.iter();
        let kinds = kinds.filter(|kind| kind.is_creature() == (self.tool == Tool::Creatures));
        let (usual, own): (Vec<_>, Vec<_>) =
            kinds.partition(|kind| bestiary().named(&kind.name).is_some());
        own.into_iter().chain(usual)
    }

    fn palette_length(&self) -> usize {
        match self.tool {
            Tool::Ground => Terrain::ALL.len(),
            Tool::Army | Tool::Creatures => self.kinds().count(),
            Tool::Zones => self.draft().zones.len(),
        }
    }

    pub(super) fn chosen(&self) -> usize {
        self.palettes[self.tool as usize].selected()
    }

    pub(super) fn brush_area(&self) -> Area {
        let size = if self.tool == Tool::Ground { self.brush } else { 1 };
        let (back, on) = (-(size - 1) / 2, size / 2);
        Area::between(self.cursor.offset(back, back), self.cursor.offset(on, on))
    }

    /// The figure at the cursor, or else the group that gathers round it.
    pub(super) fn post(&self) -> Option<Post> {
        let (review, draft) = (&self.review.value, self.draft());
        let standing = review.table.as_ref().and_then(|(_, scene)| {
            review.posts.get(scene.occupant(self.cursor)?.id.index()).copied()
        });
        let anchored = || {
            let group = draft.groups().find(|&group| draft.anchor(group) == Some(self.cursor))?;
            Some(Post { group, entry: 0 })
        };
        standing.filter(|post| post.entry < draft.entries(post.group).len()).or_else(anchored)
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        self.cursor = self.map.bounds().nearest(cell);
    }

    /// Moves the cursor, painting the whole way if the pen is down.
    fn travel(&mut self, to: Cell) {
        let from = self.cursor;
        self.point_at(to);
        if let Grip::Painting { .. } = self.grip {
            let end = self.cursor;
            for cell in from.line_to(end) {
                self.cursor = cell;
                self.dab();
            }
        }
    }

    fn dab(&mut self) {
        let (terrain, area) =
            (Terrain::ALL[self.chosen().min(Terrain::ALL.len() - 1)], self.brush_area());
        let paint = |draft: &mut ScenarioFile| draft.paint(terrain, |cell| area.contains(cell));
        match self.grip {
            Grip::Painting { has_marked: true } => self.sketch.extend_last_change(paint),
            Grip::Empty => self.sketch.change(paint),
            _ => {
                let revision = self.sketch.revision();
                self.sketch.change(paint);
                self.grip = Grip::Painting { has_marked: self.sketch.revision() != revision };
            }
        }
    }

    fn apply(&mut self, cx: &mut Context) {
        let at = self.cursor;
        match (std::mem::replace(&mut self.grip, Grip::Empty), self.tool) {
            (Grip::Carrying(group), _) => self.sketch.change(|draft| draft.carry(group, at)),
            (Grip::Corner(corner), _) => {
                ask_for_zone(self.draft().clone(), Area::between(corner, at), cx)
            }
            (Grip::Painting { .. }, _) => {}
            (_, Tool::Ground) => self.dab(),
            (_, Tool::Zones) => self.grip = Grip::Corner(at),
            (_, Tool::Army | Tool::Creatures) => {
                let Some(kind) = self.kinds().nth(self.chosen()).cloned() else { return };
                let on = self.post().map(|post| post.group);
                self.sketch.change(|draft| draft.enlist(&kind, at, on));
            }
        }
    }

    fn remove(&mut self, cx: &mut Context) {
        let on_zones = self.tool == Tool::Zones;
        match (self.post(), self.draft().zone_at(self.cursor)) {
            (Some(post), _) if !on_zones => self.sketch.change(|draft| draft.dismiss(post)),
            (_, Some(zone)) if on_zones => self.sketch.change(|draft| _ = draft.zones.remove(zone)),
            _ => cx.notify("There is nothing here to remove."),
        }
    }

    pub(super) fn use_tool(&mut self, action: Editing, cx: &mut Context) {
        if action == Editing::Apply {
            return self.apply(cx);
        }
        let (grip, at) = (std::mem::replace(&mut self.grip, Grip::Empty), self.cursor);
        match (action, self.post()) {
            (Editing::NextTool, _) => self.tool = cycle(&Tool::ALL, self.tool, 1),
            (Editing::LastTool, _) => self.tool = cycle(&Tool::ALL, self.tool, -1),
            (Editing::NextItem, _) => self.choose(self.chosen() + 1),
            (Editing::LastItem, _) => self.choose(self.chosen() + self.palette_length().max(1) - 1),
            (Editing::Brush, _) => {
                (self.tool, self.brush) = (Tool::Ground, cycle(&BRUSHES, self.brush, 1))
            }
            (Editing::Pen, _) if self.tool == Tool::Ground && grip == Grip::Empty => {
                self.grip = Grip::Painting { has_marked: false };
                self.dab();
            }
            (Editing::Fill, _) if self.tool == Tool::Ground => {
                let terrain = Terrain::ALL[self.chosen()];
                self.sketch.change(|draft| draft.fill(terrain, at));
            }
            (Editing::Remove, _) => self.remove(cx),
            (Editing::Carry, Some(post)) => self.grip = Grip::Carrying(post.group),
            (Editing::Details, Some(post)) => {
                self.page = Some((Page::Group(post.group), Form::default()))
            }
            (Editing::Carry | Editing::Details, None) => {
                cx.notify("Put the cursor on a squad or a creature first.")
            }
            _ => {}
        }
    }

    /// Selects an item of the tool's list, going round at its end, and shows it if it is a zone.
    fn choose(&mut self, item: usize) {
        let item = item % self.palette_length().max(1);
        self.palettes[self.tool as usize].select(item);
        if let Some(zone) = self.draft().zones.get(item).filter(|_| self.tool == Tool::Zones) {
            self.point_at(zone.from);
            self.viewport.follow(self.cursor);
        }
    }

    /// The arrows and the mouse.
    pub(super) fn steer(&mut self, input: &Input, cx: &mut Context) {
        let (dx, dy) = match cx.action(input) {
            Some(Nav::Up) => (0, -1),
            Some(Nav::Down) => (0, 1),
            Some(Nav::Left) => (-1, 0),
            Some(Nav::Right) => (1, 0),
            Some(Nav::PageUp) => (0, -PAGE),
            Some(Nav::PageDown) => (0, PAGE),
            Some(Nav::First) => (-PAGE, 0),
            Some(Nav::Last) => (PAGE, 0),
            Some(Nav::Select) => return self.apply(cx),
            Some(Nav::Back) => return self.grip = Grip::Empty,
            _ => return self.follow_mouse(input, cx),
        };
        self.travel(self.cursor.offset(dx, dy));
        self.viewport.follow(self.cursor);
    }

    fn follow_mouse(&mut self, input: &Input, cx: &mut Context) {
        let (Input::Click(at)
        | Input::RightClick(at)
        | Input::Drag(at)
        | Input::Release(at)
        | Input::Hover(at)
        | Input::Wheel { at, .. }) = *input
        else {
            return;
        };
        let Some(cell) = self.viewport.cell_at(at) else {
            let tab = self.tabs.iter().position(|tab| tab.contains(at));
            let (length, palette) = (self.palette_length(), &mut self.palettes[self.tool as usize]);
            match (input, self.grip, tab) {
                (Input::Release(_), Grip::Painting { .. } | Grip::Pressing { .. }, _) => {
                    self.grip = Grip::Empty
                }
                (Input::Click(_), _, Some(tab)) => {
                    (self.tool, self.grip) = (Tool::ALL[tab], Grip::Empty)
                }
                _ if palette.update(input, cx.keys, length).is_some() => self.choose(self.chosen()),
                _ => {}
            }
            return;
        };
        match (input, self.grip) {
            (Input::Wheel { by, .. }, _) => self.viewport.scroll(0, 3 * *by as i16),
            (Input::Hover(_), Grip::Carrying(_) | Grip::Corner(_)) => self.point_at(cell),
            (Input::Hover(_), _) => {}
            (Input::Release(_), Grip::Pressing { adds: false, .. }) => self.grip = Grip::Empty,
            (Input::RightClick(_), _) => {
                (self.cursor, self.grip) = (cell, Grip::Empty);
                self.remove(cx);
            }
            (Input::Click(_), Grip::Empty | Grip::Painting { .. } | Grip::Pressing { .. }) => {
                self.press(cell, cx)
            }
            (Input::Drag(_), Grip::Pressing { group, .. }) if cell != self.cursor => {
                (self.cursor, self.grip) = (cell, Grip::Carrying(group))
            }
            (Input::Drag(_), _) => self.travel(cell),
            (Input::Release(_), Grip::Empty) => {}
            (Input::Release(_), Grip::Corner(corner)) if corner == cell => {}
            _ => {
                self.cursor = cell;
                self.apply(cx);
            }
        }
    }

    fn press(&mut self, cell: Cell, cx: &mut Context) {
        let selected = self.post().map(|post| post.group);
        (self.cursor, self.grip) = (cell, Grip::Empty);
        match (self.tool, self.post()) {
            (Tool::Ground, _) => self.use_tool(Editing::Pen, cx),
            (Tool::Army | Tool::Creatures, Some(post)) => {
                self.grip = Grip::Pressing { group: post.group, adds: selected == Some(post.group) }
            }
            _ => self.apply(cx),
        }
    }

    pub(super) fn tool_hints(&self) -> Vec<Hint> {
        let apply = |label| Editing::Apply.hint().label(label);
        let choose = Editing::LastItem.hint().through(Editing::NextItem);
        let mut hints = match (self.grip, self.tool) {
            (Grip::Painting { .. }, _) => return vec![Editing::Pen.hint().label("Lift the pen")],
            (Grip::Carrying(_), _) => return vec![apply("Put down")],
            (Grip::Corner(_), _) => return vec![apply("Far corner")],
            (_, Tool::Ground) => vec![apply("Paint"), choose],
            (_, Tool::Zones) => vec![apply("First corner")],
            (_, Tool::Army | Tool::Creatures) => vec![apply("Place"), choose],
        };
        hints.extend([Editing::NextTool, Editing::Options].map(Actions::hint));
        hints
    }
}

fn ask_for_zone(draft: ScenarioFile, area: Area, cx: &mut Context) {
    let named = move |name: &str| {
        let mut draft = draft.clone();
        draft.mark_zone(name, area);
        if name.is_empty() { Err("Type a name.".into()) } else { Ok(Edited(draft)) }
    };
    let text = "What is it called? Objectives, goals and deployment name it.";
    cx.open(Prompt::new("New zone", text, TextField::new("", 30), named));
}
