//! The loop that reads a line and gives one answer. It knows nothing of battles.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use serde_json::json;

use super::{Answer, Reply, Style};
use crate::content::clean_line;
use crate::narrate::capitalised;
use crate::store::{self, Autosaver, Overwrite, Playable, Played, SaveError};

/// In bytes. The longest path that `save` could use fits.
const LONGEST_LINE: usize = 8_192;
const CLEAR_SCREEN_AND_SCROLLBACK: &str = "\x1b[H\x1b[2J\x1b[3J";

/// Something to play by typing: a battle or a campaign.
pub trait Session: Playable + Clone + Into<Played> {
    /// Plays up to the first decision.
    fn open(&mut self, style: Style) -> Answer;

    /// Any line but `save` and `quit`, cleaned of control codes. It may be blank.
    fn answer(&mut self, style: Style, line: &str) -> Reply;
}

/// Whether a person is typing, and not a script.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal()
}

/// Plays the session on standard input and output, autosaving as it goes.
pub fn play(mut session: impl Session, mut autosaver: Autosaver, style: Style) -> io::Result<()> {
    unless_the_pipe_closed(converse(&mut session, &mut autosaver, style))
}

/// A reader that has gone away wants no more, which is no fault.
pub(super) fn unless_the_pipe_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |fault| if fault.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(fault) },
    )
}

fn converse(session: &mut impl Session, autosaver: &mut Autosaver, style: Style) -> io::Result<()> {
    let (mut input, prompts) = (io::stdin().lock(), style == Style::Plain && is_interactive());
    let mut reply = Ok(session.open(style));
    loop {
        autosaver.offer(session);
        print(style, reply.map(|answer| answer.warning(autosaver.notice())))?;
        if prompts {
            write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        }
        reply = match read_line(&mut input)? {
            Line::Text(line) => {
                let line = line.trim_start_matches('\u{feff}').trim();
                let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                match (verb.to_lowercase().as_str(), rest.trim().trim_matches('"')) {
                    ("save" | "save!", "") => Err("Save to which file? Type: save FILE".to_owned()),
                    ("save", path) => save(session, style, Path::new(path), Overwrite::Ask),
                    ("save!", path) => save(session, style, Path::new(path), Overwrite::Yes),
                    ("quit" | "exit", "") => return print(style, Ok(farewell(autosaver))),
                    _ => session.answer(style, &clean_line(line)),
                }
            }
            Line::TooLong => {
                Err(format!("That line is too long: the most is {LONGEST_LINE} bytes."))
            }
            Line::End if style == Style::Plain => return print(style, Ok(farewell(autosaver))),
            // Every line has had its one object, so there is no other way to tell a script.
            Line::End => return autosaver.flush().or_else(|it| writeln!(io::stderr(), "{it}")),
        };
    }
}

fn farewell(autosaver: &Autosaver) -> Answer {
    match autosaver.flush() {
        Ok(()) => Answer::saying("Saved. To carry on, run: monster-hunt load --text"),
        Err(fault) => Answer::default().warning(Some(format!("Autosave failed: {fault}."))),
    }
}

fn save(session: &impl Session, style: Style, path: &Path, overwrite: Overwrite) -> Reply {
    match store::save_to(path, session.clone(), overwrite) {
        Ok(written) => {
            let path = written.path.to_string_lossy();
            let answer = Answer::saying(format!("Saved to {}.", clean_line(&path)));
            Ok(answer
                .with(json!({"file": path}))
                .warning(written.trimmed.then_some(store::Notice::Trimmed)))
        }
        // A script is never asked for a yes, and the game that it replaces is kept as the earlier
        // copy.
        Err(SaveError::Taken { name: Some(_), .. }) if style == Style::Json => {
            let replaced = "It replaces another game, which is kept beside it as the earlier copy.";
            Ok(save(session, style, path, Overwrite::Yes)?.warning(Some(replaced)))
        }
        Err(taken @ SaveError::Taken { .. }) => {
            Err(format!("Not saved: {taken}. To replace it, type save! in place of save."))
        }
        Err(fault) => Err(format!("{}.", capitalised(&fault.to_string()))),
    }
}

enum Line {
    Text(String),
    TooLong,
    End,
}

fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Line::End);
    }
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Line::TooLong);
    }
    Ok(Line::Text(String::from_utf8_lossy(&bytes).into_owned()))
}

pub(super) fn print(style: Style, reply: Reply) -> io::Result<()> {
    let mut output = io::stdout().lock();
    let text = match (style, reply) {
        (Style::Json, Ok(answer)) => answer.into_json().to_string(),
        (Style::Json, Err(error)) => json!({"ok": false, "error": error}).to_string(),
        (Style::Plain, Ok(answer)) if answer.hides_the_past && output.is_terminal() => {
            CLEAR_SCREEN_AND_SCROLLBACK.to_owned() + &spoken(&answer.text.join("\n"))
        }
        (Style::Plain, Ok(answer)) => spoken(&answer.text.join("\n")),
        (Style::Plain, Err(error)) => spoken(&error),
    };
    output.write_all((text + "\n").as_bytes())?;
    output.flush()
}

/// A screen reader says `6"` as "six quote", or just "six".
fn spoken(text: &str) -> String {
    let mut spoken = String::with_capacity(text.len());
    for piece in text.split_inclusive('"') {
        let before = piece.strip_suffix('"').unwrap_or("");
        let number = before.rsplit(|it: char| !it.is_ascii_digit() && it != '.').next();
        match number.filter(|number| number.ends_with(|it: char| it.is_ascii_digit())) {
            Some("1") => spoken.extend([before, " inch"]),
            Some(_) => spoken.extend([before, " inches"]),
            None => spoken.push_str(piece),
        }
    }
    spoken
}
