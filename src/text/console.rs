//! The loop that reads a line and gives one answer. It knows nothing of battles.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::answer::worded;
use super::battle::awards;
use super::input::{Typed, first_word, read_line, too_long};
use super::{Answer, Rejection, Reply, Style, answer, open};
use crate::content::clean_line;
use crate::narrate::capitalised;
use crate::session::Lineage;
use crate::store::folders::typed_path;
use crate::store::{
    self, Autosaver, Label, Notice, Overwrite, Playable, Played, SaveError, Summary, shown,
};

const CLEAR_SCREEN_AND_SCROLLBACK: &str = "\x1b[H\x1b[2J\x1b[3J";

/// Whether a person is typing, and not a script.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// Why line mode ends with a failing status.
#[derive(Debug, thiserror::Error)]
pub enum LineModeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("The game was not saved: {0}.")]
    NotSaved(SaveError),
}

/// Plays the game on standard input and output, autosaving as it goes.
pub fn play(played: Played, autosaver: Autosaver, style: Style) -> Result<(), LineModeError> {
    let mut console = Console { played, autosaver, style, copy: None };
    unless_the_pipe_closed(console.converse())?;
    console.farewell().map(drop).map_err(LineModeError::NotSaved)
}

/// A reader that has gone away wants no more, which is no fault.
pub(super) fn unless_the_pipe_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |fault| if fault.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(fault) },
    )
}

struct Console {
    played: Played,
    autosaver: Autosaver,
    style: Style,
    /// The last `save`: how far the game had got, and the file.
    copy: Option<(Lineage, PathBuf)>,
}

impl Console {
    fn converse(&mut self) -> io::Result<()> {
        let (style, mut input) = (self.style, io::stdin().lock());
        let warning = self.played.lineage().warning();
        let mut reply = Ok(open(&mut self.played, style).warning(warning));
        loop {
            self.autosaver.offer(&self.played);
            print(style, reply.map(|answer| answer.warning(self.autosaver.notice())))?;
            if style.is_plain() && is_interactive() {
                write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
            }
            reply = match read_line(&mut input)? {
                Typed::Text(line) => match self.obey(&line) {
                    ControlFlow::Continue(reply) => reply,
                    ControlFlow::Break(last) => return print(style, Ok(last)),
                },
                Typed::TooLong => Err(too_long()),
                // In JSON every line has had its one object.
                Typed::End if style == Style::Json => return Ok(()),
                Typed::End => return self.farewell().map_or(Ok(()), |last| print(style, Ok(last))),
            };
        }
    }

    fn obey(&mut self, line: &str) -> ControlFlow<Answer, Reply> {
        let (verb, rest) = first_word(line);
        ControlFlow::Continue(match (verb.as_str(), rest) {
            ("save", path) => self.save(&typed_path(path), Overwrite::Ask),
            ("save!", path) => self.save(&typed_path(path), Overwrite::Yes),
            ("quit!" | "exit!", "") => {
                let unsaved = |_| Answer::saying("Left without saving.");
                return ControlFlow::Break(self.farewell().unwrap_or_else(unsaved));
            }
            ("quit" | "exit", "") => match self.farewell() {
                Ok(last) => return ControlFlow::Break(last),
                Err(fault) => Err(Rejection::new(
                    "not_saved",
                    format!(
                        "The game is not saved: {fault}. Type save FILE to put it somewhere else, or \
                     quit! to leave without it."
                    ),
                )),
            },
            ("log", detail) if let Some(style) = self.style.with_detail(detail) => {
                self.style = style;
                self.answer("log")
            }
            _ => self.answer(&clean_line(line)),
        })
    }

    /// The answer that ends a game also tells of any new medals, or of the best runs.
    fn answer(&mut self, line: &str) -> Reply {
        let was_over = self.is_over();
        let answer = answer(&mut self.played, self.style, line)?;
        Ok(match &self.played {
            _ if was_over || !self.is_over() => answer,
            Played::Battle(seat) => answer.then(awards(seat, &self.autosaver.results())),
            Played::Campaign(game) => {
                answer.then(Answer::lines(self.autosaver.results().runs.beside(game)))
            }
        })
    }

    fn is_over(&self) -> bool {
        match &self.played {
            Played::Battle(seat) => seat.view().outcome().is_some(),
            Played::Campaign(game) => game.campaign().is_over(),
        }
    }

    /// Makes sure that the game is on the disk, and says how to carry on with it.
    fn farewell(&self) -> Result<Answer, SaveError> {
        let lineage = self.played.lineage();
        let copy = self.copy.as_ref().filter(|(saved, _)| saved.descends_from(lineage));
        let carry_on =
            |path| format!("To carry on, run: monster-hunt load --text \"{}\"", shown(path));
        let words: String = match (self.autosaver.flush(), copy) {
            (_, None) if self.autosaver.is_off() => "Left without saving.".into(),
            (_, Some((_, path))) if self.autosaver.is_off() => carry_on(path),
            (Ok(()), _) if !lineage.has_been_played() => {
                "Nothing was played, so the save is as it was.".into()
            }
            (Ok(()), _) if Summary::of(&self.played, Label::Autosave).finished => {
                "Saved. The game is over.".into()
            }
            (Ok(()), _) => "Saved. To carry on, run: monster-hunt load --text".into(),
            (Err(_), Some((_, path))) => carry_on(path),
            (Err(off @ SaveError::NoFolder), None) => {
                return Ok(Answer::default().warning(Some(Notice::Failed(off.to_string()))));
            }
            (Err(fault), None) => return Err(fault),
        };
        Ok(Answer::saying(words).warning(self.autosaver.notice()))
    }

    fn save(&mut self, path: &Path, overwrite: Overwrite) -> Reply {
        if path.as_os_str().is_empty() {
            return Err(Rejection::usage("Save to which file? Type: save FILE"));
        }
        let saved = match store::save_to(path, self.played.clone(), overwrite) {
            Err(SaveError::Ironman) if self.autosaver.flush().is_err() => {
                store::rescue_to(path, self.played.clone(), overwrite)
            }
            saved => saved,
        };
        let written = saved.map_err(|fault| match fault {
            SaveError::Taken { .. } => {
                let words =
                    format!("Not saved: {fault}. To replace it, type save! in place of save.");
                Rejection::new("file_exists", words)
            }
            _ => Rejection::new("not_saved", format!("{}.", capitalised(&fault.to_string()))),
        })?;
        self.copy = Some((self.played.lineage().clone(), written.path));
        Ok(Answer::saying(format!("Saved to {}.", shown(path)))
            .with(json!({"file": path.to_string_lossy()}))
            .warning(written.trimmed.then_some(Notice::Trimmed)))
    }
}

pub(super) fn print(style: Style, reply: Reply) -> io::Result<()> {
    let mut output = io::stdout().lock();
    let hides_the_past = reply.as_ref().is_ok_and(|answer| answer.hides_the_past);
    let wipes = hides_the_past && style.is_plain() && output.is_terminal();
    let wipe = if wipes { CLEAR_SCREEN_AND_SCROLLBACK } else { "" };
    output.write_all((wipe.to_owned() + &worded(style, reply)).as_bytes())?;
    output.flush()
}
