//! What a screen is, and what it may ask for.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::frame::Frame;
use super::hosting::HostRequest;
use super::input::{Input, Message};
use super::key_line::Hint;
use super::keys::{Actions, KeyTable, Keys};
use crate::store::Playable;
use crate::store::folders::Folders;
use crate::store::settings::Settings;

pub trait Screen: Send {
    /// Answers one input. Several may come between two frames, and some before the first.
    fn update(&mut self, input: Input, cx: &mut Context);

    /// Paints the screen, and may remember where things went for the mouse's sake.
    /// The area is at least 80x23: the window less the key line.
    fn draw(&mut self, frame: &mut Frame);

    /// The keys that work now, most useful first. Help is added at the end.
    fn key_line(&self) -> Vec<Hint>;

    /// The screen's own actions, for help.
    fn key_tables(&self) -> Vec<&'static KeyTable> {
        Vec::new()
    }

    /// Paragraphs for help to show beside the keys, in [`markup`](super::widgets::markup).
    fn help(&self) -> &'static str {
        ""
    }

    /// Whether it is a dialog, under which the screen below is drawn, dimmed.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether a text field has the keyboard, so that pastes arrive, and `?` is only a character.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether the last frame stays on the canvas, so that `draw` need [repaint](Frame::repaint)
    /// only what changed, unless the frame [is blank](Frame::is_blank).
    fn keeps_canvas(&self) -> bool {
        false
    }

    /// How many of its last rows a notice must leave in view.
    fn footer_rows(&self) -> u16 {
        0
    }

    /// How soon it wants an [`Input::Tick`]. With `None` the program sleeps until the next input.
    fn next_tick(&self) -> Option<Duration> {
        None
    }

    /// The game that is played on this screen. It is autosaved, and the screen does not close
    /// unasked while that fails.
    fn game(&self) -> Option<&dyn Playable> {
        None
    }

    /// Called as the screen leaves the stack for any reason, a signal, a hang-up or a panic
    /// included.
    /// This may do I/O, and should wait until what matters is on disk.
    fn on_close(&mut self, _folders: &Folders) -> Result<(), String> {
        Ok(())
    }
}

impl<S: Screen + 'static> From<S> for Box<dyn Screen> {
    fn from(screen: S) -> Self {
        Box::new(screen)
    }
}

pub(super) type IoTask = Box<dyn FnOnce(&Folders) -> Message + Send>;
pub(super) type JobTask = Box<dyn FnOnce(&Job) -> Message + Send>;

pub(super) enum Effect {
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close(Option<Message>),
    Quit,
    /// Does whatever was held back because a game could not be saved.
    LeaveGame,
    Io(IoTask),
    Spawn(JobTask),
    Notice(Notice),
    Settings(Settings),
    /// A control sequence that draws nothing.
    Signal(String),
    Host(Box<HostRequest>),
}

pub(super) struct Notice {
    pub text: String,
    pub is_warning: bool,
}

/// A screen's way to the rest of the program. What it asks for is done, in order, after `update`
/// returns.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub keys: Keys<'a>,
    /// Whether games are saved as they are played.
    pub autosaves: bool,
    /// False while another screen is over this one.
    pub is_on_top: bool,
    pub(super) effects: Vec<Effect>,
}

impl<'a> Context<'a> {
    pub(super) fn new(settings: &'a Settings, folders: &Folders, is_on_top: bool) -> Self {
        let autosaves = !folders.no_autosave;
        Self { settings, keys: Keys::new(settings), autosaves, is_on_top, effects: Vec::new() }
    }

    /// The action of this table that the input asks for.
    pub fn action<A: Actions>(&self, input: &Input) -> Option<A> {
        self.keys.action(input)
    }

    /// Opens a screen over this one.
    pub fn open(&mut self, screen: impl Into<Box<dyn Screen>>) {
        self.effects.push(Effect::Open(screen.into()));
    }

    /// Closes this screen and opens another in its place.
    pub(crate) fn replace(&mut self, screen: impl Into<Box<dyn Screen>>) {
        self.effects.push(Effect::Replace(screen.into()));
    }

    /// Closes this screen. The program ends with the last.
    pub fn close(&mut self) {
        self.effects.push(Effect::Close(None));
    }

    /// Closes this screen, and hands the one below a message.
    pub fn answer(&mut self, value: impl Any + Send) {
        self.effects.push(Effect::Close(Some(Message::new(value))));
    }

    /// Closes every screen.
    pub(crate) fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    /// Leaves the game whose failed autosave opened this dialog.
    pub(super) fn leave_game(&mut self) {
        self.effects.push(Effect::LeaveGame);
    }

    /// Does a quick piece of I/O before the next frame. Its result comes back as a message.
    /// For a guest it is not done.
    pub(crate) fn run_io<T: Any + Send>(
        &mut self,
        task: impl FnOnce(&Folders) -> T + Send + 'static,
    ) {
        self.effects.push(Effect::Io(Box::new(|folders| Message::new(task(folders)))));
    }

    /// Runs slow work on a thread. Its result comes back as a message, even under another screen.
    pub fn spawn<T: Any + Send>(&mut self, work: impl FnOnce(&Job) -> T + Send + 'static) {
        self.effects.push(Effect::Spawn(Box::new(|job| Message::new(work(job)))));
    }

    /// Shows a line above the key line until the next key.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Notice(Notice { text: text.into(), is_warning: false }));
    }

    /// As [`notify`](Self::notify), for something that went wrong.
    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.effects.push(Effect::Notice(Notice { text: text.into(), is_warning: true }));
    }

    pub(crate) fn ring_bell(&mut self) {
        self.effects.push(Effect::Signal("\x07".into()));
    }

    /// Asks the terminal to put text on the clipboard. Not all will.
    pub(crate) fn copy(&mut self, text: &str) {
        let text = data_encoding::BASE64.encode(text.as_bytes());
        self.effects.push(Effect::Signal(format!("\x1b]52;c;{text}\x1b\\")));
    }

    /// Starts a server. The host's screen, or why there is none, comes back as a message.
    pub(crate) fn start_hosting(&mut self, request: HostRequest) {
        self.effects.push(Effect::Host(request.into()));
    }

    /// Puts new settings in force, and saves them.
    pub(crate) fn change_settings(&mut self, settings: Settings) {
        self.effects.push(Effect::Settings(settings));
    }
}

/// What work on a thread knows of the screen that started it.
pub struct Job {
    pub(super) abandoned: Arc<AtomicBool>,
    pub(super) post: Arc<dyn Fn(Message) + Send + Sync>,
}

impl Job {
    /// A way to send the screen more messages, even after the job has ended.
    pub(crate) fn messenger<T: Any + Send>(&self) -> impl Fn(T) + Send + Sync + use<T> {
        let post = Arc::clone(&self.post);
        move |value| post(Message::new(value))
    }

    /// Whether the screen has closed, so that nobody wants the result.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }
}
