//! The scenario editor.

mod chooser;
mod drawing;
mod forms;
mod report;
mod saving;
mod tools;

use std::sync::Arc;

pub use chooser::Chooser;
use forms::{Edited, Page};
use ratatui::layout::Rect;
use tools::{Gesture, Tool};

use super::battle::map::{MapPainter, Viewport, Zoom};
use super::widgets::{Form, Menu};
use super::{Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen, SetupScreen};
use crate::actions;
use crate::content::ScenarioFile;
use crate::content::editing::{EditorDocument, Review};
use crate::engine::grid::{Cell, Map};
use crate::lab::{Batch, Results, Trial, Watch, WinningHabit};
use crate::session::fresh_seed;
use crate::store::documents::{DocumentFile, Opened};
use crate::store::folders::Folders;

actions! {
    pub enum Editing("Editor") {
        Apply = ["space"], "Place", "Paint, place or put down at the cursor";
        NextTool = ["tab"], "Tool", "Go to the next tool: ground, army, creatures, zones";
        LastTool = ["backtab"], "Last tool", "Go to the tool before";
        LastItem = ["["], "Choose", "Choose the ground or the figure above";
        NextItem = ["]"], "Choose", "Choose the ground or the figure below";
        Pen = ["d"], "Draw", "Put the pen down, to paint as the cursor moves, or lift it";
        Brush = ["b"], "Brush", "Change the size of the brush";
        Fill = ["f"], "Fill", "Paint a whole patch of like ground";
        Carry = ["m"], "Move", "Pick up the squad or herd at the cursor";
        Remove = ["x", "delete", "backspace"], "Remove",
            "Remove the figure, meat, fire or zone at the cursor";
        Details = ["i"], "Details", "Change the squad or herd at the cursor";
        ZoomIn = ["+", "="], "Close view", "See the map close up";
        ZoomOut = ["-"], "Far view", "See more of the map";
        Options = ["o"], "Scenario", "Set the name, briefing, size, sides and objectives";
        Undo = ["u"], "Undo", "Take back the last change";
        Redo = ["r"], "Redo", "Make it again";
        Lab = ["t"], "Test", "Have the computer play it 200 times";
        Play = ["p"], "Play", "Play it as it stands";
        Save = ["s"], "Save", "Write it to its file";
        SaveAs = ["a"], "Save as", "Write it to a new file";
    }
}

/// The result of work on a thread, with the revision of the scenario that it was done on.
struct AtRevision<T> {
    revision: u64,
    value: T,
}

/// How the lab's games went, and the habit that won most, if any won too often.
type Findings = (Results, Option<WinningHabit>);

enum Lab {
    Running(Arc<Watch>),
    Done(Findings),
}

pub struct Editor {
    document: EditorDocument,
    file: Option<DocumentFile>,
    /// The scenario as it was opened or last saved.
    saved: ScenarioFile,
    drafting: saving::Drafting,
    leaves_once_saved: bool,

    map: Map,
    /// The latest check of the scenario. A large one is too slow to check between two keys.
    review: AtRevision<Review>,
    is_reviewing: bool,
    /// What was asked for while the review was behind.
    awaiting_review: Option<Editing>,
    lab: Option<Lab>,

    cursor: Cell,
    viewport: Viewport,
    painter: MapPainter,
    tool: Tool,
    /// The list to choose from, for each tool.
    palettes: [Menu; Tool::ALL.len()],
    /// Where each tool's tab was drawn.
    tabs: [Rect; Tool::ALL.len()],
    brush: i16,
    gesture: Gesture,
    pages: Vec<(Page, Form)>,
}

impl Editor {
    const LAB_GAMES: u64 = 200;

    pub fn new(Opened { document: file, spec, unsaved }: Opened) -> Self {
        let document = EditorDocument::new(spec);
        let map = document.spec().ground();
        let mut palettes: [Menu; 4] = std::array::from_fn(|_| Menu::with_preview());
        palettes[Tool::Ground as usize].select(tools::FIRST_GROUND);
        Self {
            file,
            saved: document.spec().clone(),
            drafting: saving::Drafting::new(unsaved),
            leaves_once_saved: false,
            review: AtRevision {
                revision: document.revision(),
                value: Review::of(document.spec()),
            },
            is_reviewing: false,
            awaiting_review: None,
            lab: None,
            cursor: map.bounds().centre(),
            viewport: Viewport::new(map.bounds()),
            painter: MapPainter::default(),
            tool: Tool::Ground,
            palettes,
            tabs: Default::default(),
            brush: 1,
            gesture: Gesture::None,
            pages: Vec::new(),
            map,
            document,
        }
    }

    fn spec(&self) -> &ScenarioFile {
        self.document.spec()
    }

    /// Brings all that depends on the scenario file up to date with it.
    fn follow_changes(&mut self, cx: &mut Context) {
        let map = self.spec().ground();
        if map.bounds() != self.map.bounds() {
            let zoom = self.viewport.wanted;
            self.viewport = Viewport::new(map.bounds());
            self.viewport.wanted = zoom;
        }
        self.map = map;
        self.point_at(self.cursor);
        self.stop_lab();
        self.start_review(cx);
        self.drafting.is_behind = true;
    }

    fn start_review(&mut self, cx: &mut Context) {
        if !std::mem::replace(&mut self.is_reviewing, true) {
            let (revision, spec) = (self.document.revision(), self.spec().clone());
            cx.spawn(move |_| AtRevision { revision, value: Review::of(&spec) });
        }
    }

    fn take_review(&mut self, review: AtRevision<Review>, cx: &mut Context) {
        (self.review, self.is_reviewing) = (review, false);
        if self.review.revision != self.document.revision() {
            self.start_review(cx);
        } else if let Some(action) = self.awaiting_review.take() {
            self.play_or_test(action, cx);
        }
    }

    fn stop_lab(&mut self) {
        if let Some(Lab::Running(watch)) = self.lab.take() {
            watch.stop();
        }
    }

    /// Plays the scenario, or has the lab do so.
    fn play_or_test(&mut self, action: Editing, cx: &mut Context) {
        if self.is_reviewing {
            self.awaiting_review = Some(action);
            return;
        }
        let Some(checked) = self.review.value.playable.clone() else {
            return cx.warn("It cannot be played until the faults below the map are mended.");
        };
        if action == Editing::Play {
            return cx.open(SetupScreen::new("", checked, fresh_seed()));
        }
        self.stop_lab();
        let (revision, watch) = (self.document.revision(), Arc::new(Watch::default()));
        self.lab = Some(Lab::Running(Arc::clone(&watch)));
        let batch = Batch { seed: 1, first: 0, games: Self::LAB_GAMES, jobs: None };
        cx.spawn(move |_| {
            let trial = Trial::new(Arc::new(checked.scenario(0)));
            let results = trial.run_watched(&batch, &watch).results;
            AtRevision {
                revision,
                value: (results, trial.winning_habits(&batch, &watch).first().copied()),
            }
        });
    }

    fn act(&mut self, action: Editing, cx: &mut Context) {
        match action {
            Editing::Undo => self.retrace(EditorDocument::undo, "There is nothing to undo.", cx),
            Editing::Redo => self.retrace(EditorDocument::redo, "There is nothing to redo.", cx),
            Editing::Lab | Editing::Play => self.play_or_test(action, cx),
            Editing::ZoomIn => self.viewport.wanted = Some(Zoom::Close),
            Editing::ZoomOut => self.viewport.wanted = Some(Zoom::Far),
            Editing::Save => self.save(cx),
            Editing::SaveAs => self.ask_for_name("", cx),
            Editing::Options => self.pages = vec![(Page::Scenario, Form::default())],
            _ if self.pages.is_empty() => self.use_tool(action, cx),
            _ => {}
        }
    }

    /// Undoes or redoes a change, or else says that there is none.
    fn retrace(&mut self, step: fn(&mut EditorDocument) -> bool, none: &str, cx: &mut Context) {
        self.gesture = Gesture::None;
        if !step(&mut self.document) {
            cx.notify(none);
        }
    }

    fn respond(&mut self, mut input: Input, cx: &mut Context) {
        if let Some(review) = input.take() {
            self.take_review(review, cx);
        } else if let Some(AtRevision::<Findings> { revision, value }) = input.take() {
            if revision == self.document.revision() && value.0.games == Self::LAB_GAMES {
                self.lab = Some(Lab::Done(value));
            }
        } else if let Some(Edited(edited)) = input.take() {
            self.document.change(|spec| *spec = edited);
        } else if self.handle_saving(&mut input, cx) {
        } else if let Some(action) = cx.action(&input) {
            self.act(action, cx);
        } else if !self.pages.is_empty() {
            self.fill_in_form(&input, cx);
        } else if cx.action(&input) == Some(Nav::Back) && self.gesture == Gesture::None {
            self.leave(cx);
        } else {
            self.navigate(&input, cx);
        }
    }
}

impl Screen for Editor {
    fn update(&mut self, input: Input, cx: &mut Context) {
        let revision = self.document.revision();
        self.respond(input, cx);
        if self.document.revision() != revision {
            self.follow_changes(cx);
        }
        self.update_draft(cx);
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.paint(frame);
    }

    fn key_line(&self) -> Vec<Hint> {
        let always = [Editing::Save, Editing::Play, Editing::Undo, Editing::Lab].map(Actions::hint);
        let mut hints = match self.pages.last() {
            Some((_, form)) => form.key_line(),
            None => self.tool_hints(),
        };
        hints.extend(always);
        hints.extend(self.pages.is_empty().then(|| {
            Nav::Back.hint().label(if self.gesture == Gesture::None { "Leave" } else { "Cancel" })
        }));
        hints
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Editing::TABLE]
    }

    fn help(&self) -> &'static str {
        "Choose a tool and something from its list, then place it with a key or a click. \
         Drag to paint, or to move a squad or a herd. A right click removes.\n\n\
         A unit placed on a squad joins it, and so does a creature placed on its own kind.\n\n\
         Fire and meat are at the end of the Ground list, and gear is in a squad's details. Any \
         of them turns fieldcraft on.\n\n\
         Faults show below the map as you work. A scenario can be saved with faults, but not \
         played."
    }

    fn on_close(&mut self, _: &Folders) -> Result<(), String> {
        self.stop_lab();
        self.close_draft().map_err(|error| format!("The unsaved work was lost: {error}."))
    }
}
