//! The cursor, and what each tool does with it.

use super::forms::{Edit, Page};
use super::{Editing, Editor};
use crate::content::bestiary;
use crate::content::sketch::{Group, Post};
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
        let kinds = self.review.1.kinds.iter();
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
        Area::between(
            self.cursor.offset(-(size - 1) / 2, -(size - 1) / 2),
            self.cursor.offset(size / 2, size / 2),
        )
    }

    /// The figure at the cursor, or else the group that gathers round it.
    pub(super) fn post(&self) -> Option<Post> {
        let (review, draft) = (&self.review.1, self.draft());
        let standing = review.table.as_ref().and_then(|(_, scene)| {
            review.posts.get(scene.occupant(self.cursor)?.id.index()).copied()
        });
        let anchored = || {
            draft
                .groups()
                .find(|&group| draft.anchor(group) == Some(self.cursor))
                .map(|group| Post { group, entry: 0 })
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
        let joins = self.grip == Grip::Painting { has_marked: true };
        if self.sketch.change(joins, |draft| draft.paint(terrain, |cell| area.contains(cell)))
            && self.grip != Grip::Empty
        {
            self.grip = Grip::Painting { has_marked: true };
        }
    }

    fn apply(&mut self, cx: &mut Context) {
        let at = self.cursor;
        match (std::mem::replace(&mut self.grip, Grip::Empty), self.tool) {
            (Grip::Carrying(group), _) => {
                _ = self.sketch.change(false, |draft| draft.carry(group, at))
            }
            (Grip::Corner(corner), _) => ask_for_zone(Area::between(corner, at), cx),
            (Grip::Painting { .. }, _) => {}
            (_, Tool::Ground) => self.dab(),
            (_, Tool::Zones) => self.grip = Grip::Corner(at),
            (_, Tool::Army | Tool::Creatures) => {
                let (kind, on) =
                    (self.kinds().nth(self.chosen()).cloned(), self.post().map(|post| post.group));
                self.sketch.change(false, |draft| {
                    kind.into_iter().for_each(|kind| draft.enlist(&kind, at, on))
                });
            }
        }
    }

    fn remove(&mut self, cx: &mut Context) {
        match (self.post().filter(|_| self.tool != Tool::Zones), self.draft().zone_at(self.cursor))
        {
            (Some(post), _) => _ = self.sketch.change(false, |draft| draft.dismiss(post)),
            (None, Some(zone)) if self.tool == Tool::Zones => {
                _ = self.sketch.change(false, |draft| _ = draft.zones.remove(zone))
            }
            _ => cx.notify("There is nothing here to remove."),
        }
    }

    pub(super) fn use_tool(&mut self, action: Editing, cx: &mut Context) {
        if action == Editing::Apply {
            return self.apply(cx);
        }
        let (grip, at) = (std::mem::replace(&mut self.grip, Grip::Empty), self.cursor);
        match (action, self.post()) {
            (Editing::NextTool | Editing::LastTool, _) => {
                self.tool =
                    cycle(&Tool::ALL, self.tool, if action == Editing::NextTool { 1 } else { -1 })
            }
            (Editing::NextItem | Editing::LastItem, _) => {
                let length = self.palette_length().max(1);
                let item = (self.chosen()
                    + if action == Editing::NextItem { 1 } else { length - 1 })
                    % length;
                self.palettes[self.tool as usize].select(item);
                self.go_to_chosen_zone();
            }
            (Editing::Brush, _) => {
                (self.tool, self.brush) = (Tool::Ground, cycle(&BRUSHES, self.brush, 1))
            }
            (Editing::Pen, _) if self.tool == Tool::Ground && grip == Grip::Empty => {
                self.grip = Grip::Painting { has_marked: false };
                self.dab();
            }
            (Editing::Fill, _) if self.tool == Tool::Ground => {
                let terrain = Terrain::ALL[self.chosen()];
                self.sketch.change(false, |draft| draft.fill(terrain, at));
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

    fn go_to_chosen_zone(&mut self) {
        if let Some(zone) =
            self.draft().zones.get(self.chosen()).filter(|_| self.tool == Tool::Zones)
        {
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
            if let (Input::Release(_), Grip::Painting { .. } | Grip::Pressing { .. }) =
                (input, self.grip)
            {
                self.grip = Grip::Empty;
            } else if let Some(tool) = self
                .tabs
                .iter()
                .position(|tab| tab.contains(at))
                .filter(|_| matches!(input, Input::Click(_)))
            {
                (self.tool, self.grip) = (Tool::ALL[tool], Grip::Empty);
            } else if let length = self.palette_length()
                && self.palettes[self.tool as usize].update(input, cx.keys, length).is_some()
            {
                self.go_to_chosen_zone();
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

fn ask_for_zone(area: Area, cx: &mut Context) {
    let named = move |name: &str| {
        let name = name.to_owned();
        if name.is_empty() {
            Err("Type a name.".into())
        } else {
            Ok(Edit::new(move |draft| draft.mark_zone(&name, area)))
        }
    };
    cx.open(Prompt::new(
        "New zone",
        "What is it called? Objectives, goals and deployment name it.",
        TextField::new("", 30),
        named,
    ));
}
