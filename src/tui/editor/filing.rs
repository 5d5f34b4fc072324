//! Saving, leaving, and picking up unsaved work.

use super::Editor;
use crate::content::Draft;
use crate::store::documents::{Document, NotWritten};
use crate::tui::widgets::{Prompt, Question, TextField};
use crate::tui::{Context, Input};

const LONGEST_NAME: usize = 60;

/// What a dialog about the file answered.
enum Answer {
    SaveAndLeave,
    Discard,
    SaveAs(String),
}

/// The draft that was written, and to what.
type Written = Result<(Draft, Document), NotWritten>;

impl Editor {
    /// True if the input was about the file.
    pub(super) fn file(&mut self, input: &mut Input, cx: &mut Context) -> bool {
        if let Some(unsaved) = self.unsaved.take_if(|_| matches!(input, Input::Shown)) {
            let text = "The editor closed before this scenario was saved. Undo goes back to the \
                        file as it is.";
            self.sketch.change(false, |draft| *draft = unsaved);
            cx.open(Question::tell("Unsaved work restored", text));
        } else if let Some(answer) = input.take() {
            match answer {
                Answer::SaveAndLeave => {
                    self.save(cx);
                    self.leaves_once_saved = true;
                }
                Answer::Discard => {
                    self.is_discarded = true;
                    cx.close();
                }
                Answer::SaveAs(name) => {
                    self.write(cx, move |document, draft| document.save_as(&name, draft))
                }
            }
        } else if let Some(written) = input.take::<Written>() {
            self.take_written(written, cx);
        } else {
            // A key on the editor itself means that the author gave up saving in order to leave.
            self.leaves_once_saved &= !input.is_press();
            return false;
        }
        true
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        self.write(cx, Document::save);
    }

    fn write(
        &self,
        cx: &mut Context,
        write: impl FnOnce(&Document, &Draft) -> Result<Document, NotWritten> + Send + 'static,
    ) {
        let Some(document) = self.document.clone() else {
            return cx.warn("There is no folder to save in. Set MONSTER_HUNT_HOME to one.");
        };
        let draft = self.draft().clone();
        cx.errand(move |_| -> Written {
            write(&document, &draft).map(|document| (draft, document))
        });
    }

    fn take_written(&mut self, written: Written, cx: &mut Context) {
        match written {
            Ok((draft, document)) => {
                cx.notify(format!("Saved as {}", document.path().display()));
                (self.saved, self.document) = (draft, Some(document));
                if self.leaves_once_saved {
                    cx.close();
                }
            }
            Err(NotWritten::Nameless) => self.ask_for_name("", cx),
            Err(reason) => self.ask_for_name(&format!("{reason} "), cx),
        }
    }

    pub(super) fn ask_for_name(&self, reason: &str, cx: &mut Context) {
        let field = TextField::new(&self.draft().name, LONGEST_NAME);
        let named = |name: &str| {
            if name.is_empty() {
                Err("Type a name.".into())
            } else {
                Ok(Answer::SaveAs(name.into()))
            }
        };
        cx.open(Prompt::new(
            "Save as",
            format!("{reason}What shall the new file be called?"),
            field,
            named,
        ));
    }

    pub(super) fn leave(&mut self, cx: &mut Context) {
        if !self.has_unsaved_work() {
            return cx.close();
        }
        let question =
            Question::new("Leave the editor", "This scenario has changes that are not saved.");
        cx.open(
            question
                .choice("Save and leave", Answer::SaveAndLeave)
                .choice("Leave without saving", Answer::Discard)
                .cancel("Keep editing")
                .select(2),
        );
    }

    /// As the editor closes, for whatever reason.
    pub(super) fn keep_or_forget_draft(&self) -> Result<(), String> {
        match &self.document {
            Some(document) if self.has_unsaved_work() && !self.is_discarded => {
                document.keep_unsaved(self.draft()).map_err(|error| error.to_string())?
            }
            Some(document) if self.unsaved.is_none() => document.forget_unsaved(),
            _ => {}
        }
        Ok(())
    }
}
