//! The stack of screens: it hands them input, does what they ask, and composes the frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;
use ratatui::text::Line;
use termprofile::TermProfile;

use super::frame::{Canvas, Frame};
use super::help::Help;
use super::hosting::StartHosting;
use super::input::{Input, Message};
use super::key::{self, Key};
use super::key_line::{self, Hint};
use super::keys::{self, Actions, Keys, Nav};
use super::saves::SaveScreen;
use super::screen::{Context, Effect, Job, JobTask, Notice, Screen};
use super::theme::Theme;
use super::widgets::{Question, wrap};
use crate::content::Diagnostic;
use crate::store::folders::Folders;
use crate::store::settings::Settings;
use crate::store::{Autosaver, SaveError};

const SMALLEST: Size = Size::new(80, 24);
/// Past this a window is used only in part, so that an absurd size cannot take all the memory.
const LARGEST: Size = Size::new(1000, 500);
/// How long after an order a failure to save it is looked for, if no key has come by then.
const SAVE_CHECK: Duration = Duration::from_millis(400);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct ScreenId(u64);

struct Layer {
    id: ScreenId,
    screen: Box<dyn Screen>,
    closed: Arc<AtomicBool>,
    /// Saves the screen's game, if it has one and saving is on.
    autosaver: Option<Autosaver>,
}

impl Layer {
    /// Returns once the screen's game, if it has one, is on the disk.
    fn save_game(&mut self) -> Result<(), SaveError> {
        let Some((game, saver)) = self.screen.game().zip(self.autosaver.as_mut()) else {
            return Ok(());
        };
        saver.offer(game);
        saver.flush()
    }
}

/// A way out of a game that waits while a dialog offers another place to save it.
struct HeldExit {
    dialog: ScreenId,
    screen: ScreenId,
    effect: Effect,
}

/// Work that a screen has asked for, which the loop that drives the app must run.
pub(super) struct PendingJob {
    screen: ScreenId,
    work: JobTask,
    abandoned: Arc<AtomicBool>,
}

impl PendingJob {
    /// Posts its messages, and last of all its result, each with the screen that is to be told.
    pub fn run(self, post: impl Fn(ScreenId, Message) + Send + Sync + 'static) {
        let Self { screen, work, abandoned } = self;
        let job = Job { abandoned, post: Arc::new(move |message| post(screen, message)) };
        (job.post)(work(&job));
    }
}

pub(super) struct App {
    stack: Vec<Layer>,
    opened: u64,
    /// The last screen to be told that it is on top.
    shown: Option<ScreenId>,
    inbox: VecDeque<(ScreenId, Input)>,
    pub jobs: Vec<PendingJob>,
    folders: Folders,
    pub settings: Settings,
    profile: TermProfile,
    pub theme: Theme,
    notice: Option<Notice>,
    size: Size,
    pub canvas: Canvas,
    /// Whose picture the canvas holds, with nothing drawn over it.
    canvas_holds: Option<ScreenId>,
    hints: Vec<Hint>,
    held_exit: Option<HeldExit>,
    /// Whether an autosave has begun whose result has not been checked.
    is_saving: bool,
    /// A guest's screens reach no file, and their settings last only while the game is hosted.
    is_for_a_guest: bool,
    pub start_hosting: Option<StartHosting>,
    /// Control sequences to send with the next frame.
    pub signals: String,
}

impl App {
    pub fn new(
        folders: Folders,
        screens: Vec<Box<dyn Screen>>,
        profile: TermProfile,
        size: Size,
    ) -> Self {
        let loaded = Settings::load(&folders, keys::check);
        let fault = loaded
            .as_ref()
            .err()
            .map(|faults| faults.0.iter().take(3).map(Diagnostic::headline).join("\n"));
        let settings = loaded.unwrap_or_default();
        let mut app = Self {
            stack: Vec::new(),
            opened: 0,
            shown: None,
            inbox: VecDeque::new(),
            jobs: Vec::new(),
            folders,
            theme: Theme::new(&settings, profile),
            settings,
            profile,
            notice: None,
            size,
            canvas: Canvas::default(),
            canvas_holds: None,
            hints: Vec::new(),
            held_exit: None,
            is_saving: false,
            is_for_a_guest: false,
            start_hosting: None,
            signals: String::new(),
        };
        app.resize(size);
        screens.into_iter().for_each(|screen| app.open(screen));
        if let Some(fault) = fault {
            let text = format!(
                "{fault}\n\nThe game will use its default settings, and leave the file as it is."
            );
            app.open(Box::new(Question::tell("A fault in the settings", text)));
        }
        app
    }

    pub fn for_a_guest(screen: Box<dyn Screen>, profile: TermProfile, size: Size) -> Self {
        Self { is_for_a_guest: true, ..Self::new(Folders::none(), vec![screen], profile, size) }
    }

    pub fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn resize(&mut self, size: Size) {
        self.size = Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height));
        self.canvas_holds = None;
    }

    fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let top = self.stack.last().filter(|_| !self.is_too_small())?;
        top.screen.next_tick().or(self.is_saving.then_some(SAVE_CHECK))
    }

    /// Hands the top screen something that the player or the clock did.
    pub fn input(&mut self, mut input: Input) {
        if matches!(input, Input::Key(key) if key == key::INTERRUPT) {
            return self.interrupt();
        }
        self.is_saving &= !matches!(input, Input::Tick(time) if time >= SAVE_CHECK);
        // Nobody can see what a key would do in a window that is too small.
        let Some(top) = self.stack.last().filter(|_| !self.is_too_small()) else { return };
        let (keys, typing) = (Keys::new(&self.settings), top.screen.is_typing());
        let is_text = |key: &Key| typing && key.as_letter().is_some();
        if let Input::Click(at) = input
            && let Some(action) = self.canvas.hotspot_at(at)
            && let Some(key) = keys.of(action).find(|key| !is_text(key))
        {
            input = Input::Key(key);
        }
        if input.is_press() {
            self.notice = None;
        }
        match &input {
            Input::Paste(_) if !typing => {}
            Input::Key(key)
                if !is_text(key)
                    && !top.screen.is_overlay()
                    && keys.action(&input) == Some(Nav::Help) =>
            {
                self.open(Box::new(Help::about(top.screen.as_ref())));
            }
            _ => self.inbox.push_back((top.id, input)),
        }
        self.settle();
    }

    pub fn deliver(&mut self, screen: ScreenId, message: Message) {
        self.inbox.push_back((screen, Input::Message(message)));
        self.settle();
    }

    /// Delivers waiting inputs and messages until there are none.
    pub fn settle(&mut self) {
        loop {
            let top = self.stack.last().map(|layer| layer.id);
            let (id, input) = match (self.inbox.pop_front(), top) {
                (Some(waiting), _) => waiting,
                (None, Some(id)) if top != self.shown => {
                    self.shown = top;
                    self.canvas.forget_controls();
                    self.canvas_holds = None;
                    (id, Input::Shown)
                }
                _ => return,
            };
            let Some(layer) = self.stack.iter_mut().find(|layer| layer.id == id) else { continue };
            let mut cx = Context::new(&self.settings, &self.folders, top == Some(id));
            layer.screen.update(input, &mut cx);
            let closed = Arc::clone(&layer.closed);
            for effect in cx.effects {
                if let Some(effect) = self.unless_a_game_is_lost(effect, id) {
                    self.apply(effect, id, &closed);
                }
            }
        }
    }

    /// Ctrl-C saves and leaves. If the game cannot be saved it asks, and a second Ctrl-C leaves.
    fn interrupt(&mut self) {
        let Some(bottom) = self.stack.first().map(|layer| layer.id) else { return };
        let dialog = self.held_exit.as_ref().map(|held| held.dialog);
        let has_asked = self.stack.iter().any(|layer| Some(layer.id) == dialog);
        if has_asked || self.unless_a_game_is_lost(Effect::Quit, bottom).is_some() {
            self.quit();
        }
        self.settle();
    }

    /// Holds back an effect that would close a game which cannot be saved, and asks the player.
    fn unless_a_game_is_lost(&mut self, effect: Effect, screen: ScreenId) -> Option<Effect> {
        let goes_on = match &effect {
            Effect::Replace(next) => next.game().map(|game| game.lineage().game()),
            Effect::Close(_) | Effect::Quit => None,
            _ => return Some(effect),
        };
        let stays = |layer: &&mut Layer| layer.id != screen && !matches!(effect, Effect::Quit);
        let dialog = self.stack.iter_mut().skip_while(stays).find_map(|layer| {
            let cause = layer.save_game().err()?;
            let game = layer.screen.game().filter(|it| Some(it.lineage().game()) != goes_on)?;
            Some(SaveScreen::before_leaving(game.to_played(), &cause))
        });
        let Some(dialog) = dialog else { return Some(effect) };
        self.open(Box::new(dialog));
        self.held_exit = Some(HeldExit { dialog: ScreenId(self.opened), screen, effect });
        None
    }

    fn apply(&mut self, effect: Effect, screen: ScreenId, closed: &Arc<AtomicBool>) {
        match effect {
            Effect::Open(next) => self.open(next),
            Effect::Replace(next) => {
                self.close(screen);
                self.open(next);
            }
            Effect::Close(answer) => {
                let below = self.stack.iter().take_while(|layer| layer.id != screen).last();
                self.inbox.extend(below.map(|layer| layer.id).zip(answer.map(Input::Message)));
                self.close(screen);
            }
            Effect::Quit => self.quit(),
            Effect::LeaveGame => {
                if let Some(held) = self.held_exit.take() {
                    self.apply(held.effect, held.screen, closed);
                }
            }
            Effect::Io(_) | Effect::Host(_) if self.is_for_a_guest => {}
            Effect::Io(task) => self.inbox.push_back((screen, Input::Message(task(&self.folders)))),
            Effect::Spawn(work) => {
                self.jobs.push(PendingJob { screen, work, abandoned: Arc::clone(closed) })
            }
            Effect::Notice(notice) => self.notice = Some(notice),
            Effect::Signal(sequence) => self.signals += &sequence,
            Effect::Host(request) => {
                let start =
                    self.start_hosting.ok_or("a game cannot be hosted from here".to_owned());
                let started = start.and_then(|start| start(&self.folders, *request));
                self.inbox.push_back((screen, Input::Message(Message::new(started))));
            }
            Effect::Settings(settings) if self.is_for_a_guest => self.use_settings(settings),
            Effect::Settings(settings) => {
                let saved = settings.save_changes(&self.settings, &self.folders, keys::check);
                self.use_settings(settings);
                self.report(saved.map_err(|why| format!("Changed, but not saved: {why}")));
            }
        }
    }

    pub fn use_settings(&mut self, settings: Settings) {
        self.theme = Theme::new(&settings, self.profile);
        self.settings = settings;
        self.canvas_holds = None;
    }

    fn open(&mut self, screen: Box<dyn Screen>) {
        self.opened += 1;
        let autosaver =
            screen.game().and(self.folders.saves()).map(|_| Autosaver::new(&self.folders));
        let warning = screen.game().and_then(|game| game.lineage().warning());
        let id = ScreenId(self.opened);
        self.stack.push(Layer { id, screen, closed: Arc::default(), autosaver });
        if let Some(warning) = warning {
            self.open(Box::new(Question::tell("One order was taken back", warning)));
        }
    }

    /// Closes a screen and any above it.
    fn close(&mut self, id: ScreenId) {
        while self.stack.iter().any(|layer| layer.id == id)
            && let Some(mut layer) = self.stack.pop()
        {
            layer.closed.store(true, Ordering::Relaxed);
            let saved = layer.save_game().map_err(|it| format!("The game was not saved: {it}."));
            let saved = saved.and(layer.screen.on_close(&self.folders));
            self.report(saved);
        }
    }

    pub fn quit(&mut self) {
        if let Some(bottom) = self.stack.first() {
            self.notice = None;
            self.close(bottom.id);
        }
    }

    /// Has each open game saved. Returns whether there is something new to show.
    pub fn autosave(&mut self) -> bool {
        let saved = self.stack.iter_mut().try_for_each(|layer| {
            let Some((game, saver)) = layer.screen.game().zip(layer.autosaver.as_mut()) else {
                return Ok(());
            };
            self.is_saving |= saver.offer(game);
            saver.notice().map_or(Ok(()), |notice| Err(notice.to_string()))
        });
        let is_news = saved.as_ref().is_err_and(|text| self.warning() != Some(text));
        self.report(saved);
        is_news
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    fn report(&mut self, outcome: Result<(), String>) {
        if let Err(text) = outcome {
            self.notice = Some(Notice { text, is_warning: true });
        }
    }

    pub fn warning(&self) -> Option<&str> {
        self.notice.as_ref().filter(|notice| notice.is_warning).map(|notice| notice.text.as_str())
    }

    pub fn draw(&mut self) {
        let Some(top) = self.stack.last() else { return };
        let too_small = self.is_too_small();
        let is_alone = !too_small && !top.screen.is_overlay() && self.notice.is_none();
        let blank = !(is_alone && top.screen.keeps_canvas() && self.canvas_holds == Some(top.id));
        self.canvas_holds = is_alone.then_some(top.id);
        if blank {
            self.canvas.wipe(self.size);
        }
        let window = self.canvas.buffer.area;
        let area = Rect { height: window.height.saturating_sub(1), ..window };
        let keys = Keys::new(&self.settings);
        let mut frame = Frame { theme: &self.theme, keys, canvas: &mut self.canvas, area, blank };
        if too_small {
            return draw_too_small(&mut frame, window);
        }
        let lowest = self.stack.iter().rposition(|layer| !layer.screen.is_overlay()).unwrap_or(0);
        for (depth, layer) in self.stack[lowest..].iter_mut().enumerate() {
            if depth > 0 {
                frame.fade();
            }
            layer.screen.draw(&mut frame);
        }
        if let Some(notice) = &self.notice {
            draw_notice(&mut frame, notice, self.stack[lowest].screen.footer_rows());
        }
        let top = &self.stack[self.stack.len() - 1].screen;
        let mut hints = top.key_line();
        hints.extend((!top.is_overlay()).then(|| Nav::Help.hint()));
        if blank || hints != self.hints {
            let row = Rect::new(0, area.bottom(), area.width, 1);
            key_line::draw(&mut frame, row, &hints, top.is_typing());
            self.hints = hints;
        }
    }
}

fn draw_notice(frame: &mut Frame, notice: &Notice, footer_rows: u16) {
    let (theme, area) = (frame.theme, frame.area());
    let colour = if notice.is_warning { theme.bad } else { theme.good };
    let lines = wrap(&Line::raw(notice.text.as_str()), area.width - 2);
    let height = lines.len().min(4) as u16;
    let strip =
        Rect::new(0, area.bottom().saturating_sub(footer_rows + height), area.width, height);
    frame.fill(strip, theme.background.on(colour).add_modifier(Modifier::BOLD));
    frame.lines(Rect { x: 1, width: area.width - 2, ..strip }, lines);
}

fn draw_too_small(frame: &mut Frame, window: Rect) {
    let text = format!(
        "This window is {}x{}. Monster Hunt needs {}x{}: enlarge it to play on, or press Ctrl-C \
         to save and leave.",
        window.width, window.height, SMALLEST.width, SMALLEST.height
    );
    let lines = wrap(&Line::raw(text), window.width.min(44));
    let y = window.height.saturating_sub(lines.len() as u16) / 2;
    let area = Rect { y, height: window.height - y, ..window };
    frame.lines(area, lines.into_iter().map(Line::centered));
}
