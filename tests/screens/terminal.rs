//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use monster_hunt::store::folders::Folders;
use monster_hunt::tui::{self, Context, Frame, Hint, Input, Screen};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::Home;

const PROGRAM: &str = env!("CARGO_BIN_EXE_monster-hunt");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn start(home: &Home, words: &[&str]) -> Self {
        let pty = native_pty_system()
            .openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
        command.env("MONSTER_HUNT_HOME", home.path(""));
        command.env("TERM", "xterm-256color");
        command.env("RUST_BACKTRACE", "0");
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let (child, keyboard) =
            (pty.slave.spawn_command(command).unwrap(), pty.master.take_writer().unwrap());
        Self { child, keyboard, output, emulator: crate::emulator(), _master: pty.master }
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        while !self.text().contains(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("no {text:?} on the screen:\n{}", self.text()),
            }
        }
        self
    }

    /// Waits for the end, checks that the terminal was put back, and gives the exit status.
    fn finish(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.emulator.process(&bytes);
        }
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn from_the_title_menu_to_the_result_screen() {
    let home = Home::new().with("settings.ron", "(animation: Off)");
    let mut terminal = Terminal::start(&home, &[PROGRAM]);
    terminal.wait_for("► Tutorial").send("j\r").wait_for("Set up the battle");
    terminal.send("k\r").wait_for("fresh one").send("1\r").send("j\r").wait_for("Turn 1");
    terminal
        .send("\r")
        .wait_for("End turn")
        .send("A")
        .wait_for("rest of the battle")
        .send("k\r")
        .wait_for("Play again");
    terminal.send("\x03");
    assert_eq!(terminal.finish(), 0);
    let game = home.latest_game();
    assert!(game.seed() == 1 && game.battle().outcome().is_some());
}

#[test]
fn a_signal_saves_the_game_and_puts_the_terminal_back() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let home = Home::new();
        let mut terminal =
            Terminal::start(&home, &[PROGRAM, "play", "first-contact", "--seed", "5"]);
        terminal.wait_for("Turn 1");
        kill_process(Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        assert_eq!(terminal.finish(), 0);
        assert_eq!(home.latest_game().seed(), 5);
    }
}

#[test]
fn without_a_terminal_it_points_to_line_mode() {
    let output = assert_cmd::Command::new(PROGRAM)
        .env("MONSTER_HUNT_HOME", Home::new().path(""))
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--text"));
}

/// Panics at `m` on the main thread, and at any other key in a job.
struct Faulty;

impl Screen for Faulty {
    fn update(&mut self, input: Input, cx: &mut Context) {
        match input {
            Input::Key(key) if key.as_letter() == Some('m') => panic!("a fault"),
            Input::Key(_) => cx.spawn::<()>(|_| panic!("a fault")),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        frame.text(0, 0, "Faulty screen", frame.theme.text);
    }

    fn key_line(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn on_close(&mut self, folders: &Folders) -> Result<(), String> {
        std::fs::write(folders.data().unwrap().join("saved"), "").map_err(|error| error.to_string())
    }
}

/// The test runs itself in a terminal, where it finds the marker and plays the program's part.
#[test]
fn a_panic_saves_first_and_is_reported_on_the_main_screen() {
    if Folders::find().data().is_some_and(|home| home.join("be-faulty").exists()) {
        return tui::run(Folders::find(), vec![Faulty.into()]).unwrap();
    }
    let this = std::env::current_exe().unwrap().display().to_string();
    for key in ["m", "j"] {
        let home = Home::new().with("be-faulty", "");
        let mut terminal = Terminal::start(&home, &[&this, "a_panic_saves_first", "--nocapture"]);
        assert_eq!(terminal.wait_for("Faulty screen").send(key).finish(), 101);
        assert!(terminal.text().contains("a fault") && home.path("saved").exists());
    }
}
