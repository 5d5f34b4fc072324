//! The cursor, and what each tool does with it.

use super::forms::{Edited, Page};
use super::{Editing, Editor};
use crate::content::editing::{EntryRef, GroupRef};
use crate::content::{ScenarioFile, bestiary};
use crate::engine::grid::{Area, Cell, Terrain};
use crate::engine::model::Kind;
use crate::tui::widgets::{Form, Prompt, TextField, cycle};
use crate::tui::{Actions, Context, Hint, Input, Nav};

/// The ground that is chosen at first: woods, since painting open ground shows nothing.
pub(super) const FIRST_GROUND: usize = Terrain::Woods as usize;
const BRUSHES: [i16; 4] = [1, 2, 3, 5];
const PAGE: i16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub(super) enum Tool {
    Ground,
    Army,
    Creatures,
    Zones,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Army, Self::Creatures, Self::Zones];
}

/// What the Ground tool puts down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Paint {
    Terrain(Terrain),
    Fire,
    Meat,
}

impl Paint {
    pub fn all() -> impl Iterator<Item = Self> {
        Terrain::ALL.map(Self::Terrain).into_iter().chain([Self::Fire, Self::Meat])
    }

    /// Covers the cells that `picks`. Meat goes only at the cursor.
    fn cover(self, spec: &mut ScenarioFile, cursor: Cell, picks: impl Fn(Cell) -> bool) {
        match self {
            Self::Terrain(terrain) => spec.paint(terrain, picks),
            Self::Fire => spec.light_fires(picks),
            Self::Meat => spec.lay_meat(cursor),
        }
    }
}

/// What is under way between two keys, or while a button is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    None,
    /// A stroke is one step to undo, once it has changed anything.
    Painting {
        has_marked: bool,
    },
    /// The button went down on a group: a drag moves it, and a second click adds to it.
    Pressing {
        group: GroupRef,
        adds: bool,
    },
    Carrying(GroupRef),
    Corner(Cell),
}

impl Editor {
    /// The kinds that the tool in hand places, with the scenario's own first.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &Kind> {
        let kinds = self.review.value.kinds.iter();
        let kinds = kinds.filter(|kind| kind.is_creature() == (self.tool == Tool::Creatures));
        let (usual, own): (Vec<_>, Vec<_>) =
            kinds.partition(|kind| bestiary().named(&kind.name).is_some());
        own.into_iter().chain(usual)
    }

    fn palette_length(&self) -> usize {
        match self.tool {
            Tool::Ground => Paint::all().count(),
            Tool::Army | Tool::Creatures => self.kinds().count(),
            Tool::Zones => self.spec().zones.len(),
        }
    }

    pub(super) fn chosen(&self) -> usize {
        self.palettes[self.tool as usize].selected()
    }

    /// What the Ground tool would put down, if it is in hand.
    pub(super) fn paint_in_hand(&self) -> Option<Paint> {
        Paint::all().nth(self.chosen()).filter(|_| self.tool == Tool::Ground)
    }

    pub(super) fn brush_area(&self) -> Area {
        let size =
            if matches!(self.paint_in_hand(), None | Some(Paint::Meat)) { 1 } else { self.brush };
        let (back, on) = (-(size - 1) / 2, size / 2);
        Area::between(self.cursor.offset(back, back), self.cursor.offset(on, on))
    }

    /// The figure at the cursor, or else the group that gathers round it.
    pub(super) fn entry_at_cursor(&self) -> Option<EntryRef> {
        let (review, spec) = (&self.review.value, self.spec());
        let standing = review.table.as_ref().and_then(|(_, scene)| {
            review.entries_of_figures.get(scene.occupant(self.cursor)?.id.index()).copied()
        });
        let anchored = || {
            let group = spec.groups().find(|&group| spec.anchor(group) == Some(self.cursor))?;
            Some(EntryRef { group, entry: 0 })
        };
        standing.filter(|entry| entry.entry < spec.entries(entry.group).len()).or_else(anchored)
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        self.cursor = self.map.bounds().nearest(cell);
    }

    /// Moves the cursor, painting the whole way if the pen is down.
    fn move_cursor(&mut self, to: Cell) {
        let from = self.cursor;
        self.point_at(to);
        if let Gesture::Painting { .. } = self.gesture {
            let end = self.cursor;
            for cell in from.line_to(end) {
                self.cursor = cell;
                self.paint_brush();
            }
        }
    }

    fn paint_brush(&mut self) {
        let Some(paint) = self.paint_in_hand() else { return };
        let (at, area) = (self.cursor, self.brush_area());
        let paint = |spec: &mut ScenarioFile| paint.cover(spec, at, |cell| area.contains(cell));
        match self.gesture {
            Gesture::Painting { has_marked: true } => self.document.extend_last_change(paint),
            Gesture::None => self.document.change(paint),
            _ => {
                let revision = self.document.revision();
                self.document.change(paint);
                self.gesture =
                    Gesture::Painting { has_marked: self.document.revision() != revision };
            }
        }
    }

    fn apply(&mut self, cx: &mut Context) {
        let at = self.cursor;
        match (std::mem::replace(&mut self.gesture, Gesture::None), self.tool) {
            (Gesture::Carrying(group), _) => {
                self.document.change(|spec| spec.move_group(group, at))
            }
            (Gesture::Corner(corner), _) => {
                ask_for_zone(self.spec().clone(), Area::between(corner, at), cx)
            }
            (Gesture::Painting { .. }, _) => {}
            (_, Tool::Ground) => self.paint_brush(),
            (_, Tool::Zones) => self.gesture = Gesture::Corner(at),
            (_, Tool::Army | Tool::Creatures) => {
                let Some(kind) = self.kinds().nth(self.chosen()).cloned() else { return };
                let on = self.entry_at_cursor().map(|entry| entry.group);
                self.document.change(|spec| spec.add_figure(&kind, at, on));
            }
        }
    }

    fn remove(&mut self, cx: &mut Context) {
        // Until the map has caught up, what it shows under the cursor may be something else.
        if self.review.revision != self.document.revision() {
            return;
        }
        let (on_zones, at, area) = (self.tool == Tool::Zones, self.cursor, self.brush_area());
        match (self.entry_at_cursor(), self.spec().zone_at(self.cursor)) {
            (Some(entry), _) if !on_zones => self.document.change(|spec| spec.remove_figure(entry)),
            (_, Some(zone)) if on_zones => self.document.change(|spec| _ = spec.zones.remove(zone)),
            _ if !on_zones && self.spec().meat_at(at).is_some() => {
                self.document.change(|spec| spec.meat.retain(|meat| meat.at != at))
            }
            _ if !on_zones && self.spec().fires.iter().any(|&fire| area.contains(fire)) => {
                self.document.change(|spec| spec.fires.retain(|&fire| !area.contains(fire)))
            }
            _ => cx.notify("There is nothing here to remove."),
        }
    }

    pub(super) fn use_tool(&mut self, action: Editing, cx: &mut Context) {
        if action == Editing::Apply {
            return self.apply(cx);
        }
        let (gesture, at) = (std::mem::replace(&mut self.gesture, Gesture::None), self.cursor);
        match (action, self.entry_at_cursor()) {
            (Editing::NextTool, _) => self.tool = cycle(&Tool::ALL, self.tool, 1),
            (Editing::LastTool, _) => self.tool = cycle(&Tool::ALL, self.tool, -1),
            (Editing::NextItem, _) => self.choose(self.chosen() + 1),
            (Editing::LastItem, _) => self.choose(self.chosen() + self.palette_length().max(1) - 1),
            (Editing::Brush, _) => {
                (self.tool, self.brush) = (Tool::Ground, cycle(&BRUSHES, self.brush, 1))
            }
            (Editing::Pen, _) if self.tool == Tool::Ground && gesture == Gesture::None => {
                self.gesture = Gesture::Painting { has_marked: false };
                self.paint_brush();
            }
            (Editing::Fill, _) => {
                let Some(paint) = self.paint_in_hand() else { return };
                let patch = self.spec().patch(at);
                self.document.change(|spec| paint.cover(spec, at, |cell| patch.contains(cell)));
            }
            (Editing::Remove, _) => self.remove(cx),
            (Editing::Carry, Some(entry)) => self.gesture = Gesture::Carrying(entry.group),
            (Editing::Details, Some(entry)) => {
                self.pages = vec![(Page::Group(entry.group), Form::default())]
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
        if let Some(zone) = self.spec().zones.get(item).filter(|_| self.tool == Tool::Zones) {
            self.point_at(zone.from);
            self.viewport.follow(self.cursor);
        }
    }

    /// Answers the arrows and the mouse.
    pub(super) fn navigate(&mut self, input: &Input, cx: &mut Context) {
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
            Some(Nav::Back) => return self.gesture = Gesture::None,
            _ => return self.follow_mouse(input, cx),
        };
        self.move_cursor(self.cursor.offset(dx, dy));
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
            match (input, self.gesture, tab) {
                (Input::Release(_), Gesture::Painting { .. } | Gesture::Pressing { .. }, _) => {
                    self.gesture = Gesture::None
                }
                (Input::Click(_), _, Some(tab)) => {
                    (self.tool, self.gesture) = (Tool::ALL[tab], Gesture::None)
                }
                _ if palette.update(input, cx.keys, length).is_some() => self.choose(self.chosen()),
                _ => {}
            }
            return;
        };
        match (input, self.gesture) {
            (Input::Wheel { by, .. }, _) => self.viewport.scroll(0, 3 * *by as i16),
            (Input::Hover(_), Gesture::Carrying(_) | Gesture::Corner(_)) => self.point_at(cell),
            (Input::Hover(_), _) => {}
            (Input::Release(_), Gesture::Pressing { adds: false, .. }) => {
                self.gesture = Gesture::None
            }
            (Input::RightClick(_), _) => {
                (self.cursor, self.gesture) = (cell, Gesture::None);
                self.remove(cx);
            }
            (
                Input::Click(_),
                Gesture::None | Gesture::Painting { .. } | Gesture::Pressing { .. },
            ) => self.press(cell, cx),
            (Input::Drag(_), Gesture::Pressing { group, .. }) if cell != self.cursor => {
                (self.cursor, self.gesture) = (cell, Gesture::Carrying(group))
            }
            (Input::Drag(_), _) => self.move_cursor(cell),
            (Input::Release(_), Gesture::None) => {}
            (Input::Release(_), Gesture::Corner(corner)) if corner == cell => {}
            _ => {
                self.cursor = cell;
                self.apply(cx);
            }
        }
    }

    fn press(&mut self, cell: Cell, cx: &mut Context) {
        let selected = self.entry_at_cursor().map(|entry| entry.group);
        (self.cursor, self.gesture) = (cell, Gesture::None);
        match (self.tool, self.entry_at_cursor()) {
            (Tool::Ground, _) => self.use_tool(Editing::Pen, cx),
            (Tool::Army | Tool::Creatures, Some(entry)) => {
                self.gesture =
                    Gesture::Pressing { group: entry.group, adds: selected == Some(entry.group) }
            }
            _ => self.apply(cx),
        }
    }

    pub(super) fn tool_hints(&self) -> Vec<Hint> {
        let apply = |label| Editing::Apply.hint().label(label);
        let choose = Editing::LastItem.hint().through(Editing::NextItem);
        let mut hints = match (self.gesture, self.tool) {
            (Gesture::Painting { .. }, _) => {
                return vec![Editing::Pen.hint().label("Lift the pen")];
            }
            (Gesture::Carrying(_), _) => return vec![apply("Put down")],
            (Gesture::Corner(_), _) => return vec![apply("Far corner")],
            (_, Tool::Ground) => vec![apply("Paint"), choose],
            (_, Tool::Zones) => vec![apply("First corner")],
            (_, Tool::Army | Tool::Creatures) => vec![apply("Place"), choose],
        };
        hints.extend([Editing::NextTool, Editing::Options].map(Actions::hint));
        hints
    }
}

fn ask_for_zone(spec: ScenarioFile, area: Area, cx: &mut Context) {
    let named = move |name: &str| {
        let mut spec = spec.clone();
        spec.mark_zone(name, area);
        if name.is_empty() { Err("Type a name.".into()) } else { Ok(Edited(spec)) }
    };
    let text = "What is it called? Objectives, goals and deployment name it.";
    cx.open(Prompt::new("New zone", text, TextField::new("", 30), named));
}
