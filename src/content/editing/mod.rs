//! A scenario being edited: the changes that can be made to it, and a way back from them.

mod fieldcraft;
mod forces;
mod ground;
mod renaming;
mod review;

use std::collections::VecDeque;

pub use fieldcraft::recount_gear;
pub use forces::{EntryRef, GroupRef};
pub use renaming::Named;
pub use review::Review;

use super::ScenarioFile;
use super::spec::SideSpec;

/// A scenario being edited, with its undo and redo.
#[derive(Clone, Debug)]
pub struct EditorDocument {
    spec: ScenarioFile,
    past: VecDeque<ScenarioFile>,
    undone: Vec<ScenarioFile>,
    revision: u64,
}

impl EditorDocument {
    const MOST_STEPS: usize = 300;

    pub fn new(spec: ScenarioFile) -> Self {
        Self { spec, past: VecDeque::new(), undone: Vec::new(), revision: 0 }
    }

    pub fn spec(&self) -> &ScenarioFile {
        &self.spec
    }

    /// A number that changes whenever the scenario does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes a change, which is one step to undo unless it changes nothing.
    pub fn change(&mut self, change: impl FnOnce(&mut ScenarioFile)) {
        let before = self.apply(change);
        self.past.extend(before);
        self.past.drain(..self.past.len().saturating_sub(Self::MOST_STEPS));
    }

    /// Makes a change that is undone together with the last.
    pub fn extend_last_change(&mut self, change: impl FnOnce(&mut ScenarioFile)) {
        self.apply(change);
    }

    /// Gives the scenario as it was, if it is now different.
    fn apply(&mut self, change: impl FnOnce(&mut ScenarioFile)) -> Option<ScenarioFile> {
        let before = self.spec.clone();
        change(&mut self.spec);
        (self.spec != before).then(|| {
            self.undone.clear();
            self.revision += 1;
            before
        })
    }

    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.past.pop_back() else { return false };
        self.undone.push(std::mem::replace(&mut self.spec, earlier));
        self.revision += 1;
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(later) = self.undone.pop() else { return false };
        self.past.push_back(std::mem::replace(&mut self.spec, later));
        self.revision += 1;
        true
    }
}

impl ScenarioFile {
    /// Open ground, and two sides with nobody on them.
    pub fn blank() -> Self {
        let sides = vec![SideSpec::new("Army"), SideSpec::new("Monsters")];
        Self { name: "Untitled".into(), map: vec![".".repeat(40); 24], sides, ..Self::default() }
    }
}
