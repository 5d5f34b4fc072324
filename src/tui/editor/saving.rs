//! Saving, leaving, and keeping unsaved work.

use super::Editor;
use crate::content::ScenarioFile;
use crate::store::WriteError;
use crate::store::documents::{DocumentFile, NotWritten};
use crate::store::drafts::{DraftKeeper, Unsaved};
use crate::tui::widgets::{Prompt, Question, TextField};
use crate::tui::{Context, Input};

const LONGEST_NAME: usize = 60;

/// What a dialog about the file answered.
enum Answer {
    SaveAndLeave,
    LeaveUnsaved,
    SaveAs(String),
    Restore,
    DiscardDraft,
}

/// The scenario that was written, and to what.
type Written = Result<(ScenarioFile, DocumentFile), NotWritten>;

/// The outcome of bringing the draft up to date.
struct Drafted(Result<(), WriteError>);

/// The state of the draft on the disk.
#[derive(Default)]
pub(super) struct Drafting {
    keeper: DraftKeeper,
    /// Found on opening, and neither restored nor discarded.
    found: Option<Unsaved>,
    has_offered: bool,
    pub is_behind: bool,
    is_writing: bool,
    has_failed: bool,
}

impl Drafting {
    pub fn new(found: Option<Unsaved>) -> Self {
        Self { found, ..Self::default() }
    }
}

impl Editor {
    /// True if the input was about the file.
    pub(super) fn handle_saving(&mut self, input: &mut Input, cx: &mut Context) -> bool {
        if matches!(input, Input::Shown) && !std::mem::replace(&mut self.drafting.has_offered, true)
        {
            self.offer_unsaved(cx);
        } else if let Some(answer) = input.take() {
            self.take_answer(answer, cx);
        } else if let Some(written) = input.take::<Written>() {
            self.take_written(written, cx);
        } else if let Some(Drafted(outcome)) = input.take() {
            let had_failed = std::mem::replace(&mut self.drafting.has_failed, outcome.is_err());
            self.drafting.is_writing = false;
            if let (Err(error), false) = (outcome, had_failed) {
                cx.warn(format!("No draft of this work is being kept: {error}."));
            }
        } else {
            // A key on the editor itself means that the author gave up saving in order to leave.
            self.leaves_once_saved &= !input.is_press();
            return false;
        }
        true
    }

    fn offer_unsaved(&mut self, cx: &mut Context) {
        let Some(unsaved) = &self.drafting.found else { return };
        if unsaved.is_stale {
            let text = "The editor closed before this scenario was saved, and the file has changed \
                        since. The unsaved work lacks those changes, so it can only be saved under \
                        another name.";
            return cx.open(
                Question::new("Older unsaved work", text)
                    .cancel("Open the file as it is")
                    .choice("Restore the unsaved work", Answer::Restore)
                    .choice("Delete the unsaved work", Answer::DiscardDraft),
            );
        }
        let text = "The editor closed before this scenario was saved. Undo goes back to the file \
                    as it is.";
        self.take_answer(Answer::Restore, cx);
        cx.open(Question::tell("Unsaved work restored", text));
    }

    fn take_answer(&mut self, answer: Answer, cx: &mut Context) {
        match answer {
            Answer::SaveAndLeave => {
                self.save(cx);
                self.leaves_once_saved = true;
            }
            Answer::LeaveUnsaved => {
                self.saved = self.spec().clone();
                cx.close();
            }
            Answer::SaveAs(name) => self.write(cx, move |it, spec| it.save_as(&name, spec)),
            Answer::Restore => {
                let Some(unsaved) = self.drafting.found.take() else { return };
                if let Some(file) = self.file.as_mut().filter(|_| unsaved.is_stale) {
                    file.mark_outdated();
                }
                let work = self.drafting.keeper.adopt(unsaved);
                self.document.change(|spec| *spec = work);
            }
            Answer::DiscardDraft => {
                let found = self.drafting.found.take();
                cx.run_io(move |_| found.map(Unsaved::discard));
            }
        }
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        self.write(cx, DocumentFile::save);
    }

    fn write(
        &self,
        cx: &mut Context,
        write: impl FnOnce(DocumentFile, &ScenarioFile) -> Result<DocumentFile, NotWritten>
        + Send
        + 'static,
    ) {
        let Some(file) = self.file.clone() else {
            return cx.warn("There is no folder to save in. Set MONSTER_HUNT_HOME to one.");
        };
        let spec = self.spec().clone();
        cx.run_io(move |_| -> Written { write(file, &spec).map(|it| (spec, it)) });
    }

    fn take_written(&mut self, written: Written, cx: &mut Context) {
        match written {
            Ok((spec, file)) => {
                cx.notify(format!("Saved as {}", crate::store::shown(file.path())));
                (self.saved, self.file) = (spec, Some(file));
                self.drafting.is_behind = true;
                if self.leaves_once_saved {
                    cx.close();
                }
            }
            Err(NotWritten::Nameless) => self.ask_for_name("", cx),
            Err(reason) => self.ask_for_name(&format!("{reason} "), cx),
        }
    }

    pub(super) fn ask_for_name(&self, reason: &str, cx: &mut Context) {
        let field = TextField::new(&self.spec().name, LONGEST_NAME);
        let named = |name: &str| match name {
            "" => Err("Type a name.".into()),
            _ => Ok(Answer::SaveAs(name.into())),
        };
        let text = format!("{reason}What shall the new file be called?");
        cx.open(Prompt::new("Save as", text, field, named));
    }

    pub(super) fn leave(&mut self, cx: &mut Context) {
        if self.unsaved_work().is_none() {
            return cx.close();
        }
        cx.open(
            Question::new("Leave the editor", "This scenario has changes that are not saved.")
                .choice("Save and leave", Answer::SaveAndLeave)
                .choice("Leave without saving", Answer::LeaveUnsaved)
                .cancel("Keep editing")
                .select(2),
        );
    }

    pub(super) fn unsaved_work(&self) -> Option<&ScenarioFile> {
        Some(self.spec()).filter(|&spec| *spec != self.saved)
    }

    /// Has a thread bring the draft up to date, unless one is doing so already.
    pub(super) fn update_draft(&mut self, cx: &mut Context) {
        let is_due = self.drafting.is_behind && !self.drafting.is_writing;
        let Some(file) = self.file.as_ref().filter(|_| is_due).cloned() else { return };
        (self.drafting.is_behind, self.drafting.is_writing) = (false, true);
        let (keeper, work) = (self.drafting.keeper.clone(), self.unsaved_work().cloned());
        cx.spawn(move |_| Drafted(keeper.update(&file, work.as_ref(), false)));
    }

    /// As the editor closes, for whatever reason.
    pub(super) fn close_draft(&self) -> Result<(), WriteError> {
        let Some(file) = &self.file else { return Ok(()) };
        self.drafting.keeper.update(file, self.unsaved_work(), true)
    }
}
