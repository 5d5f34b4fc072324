//! The real program in a pseudo-terminal.

use monster_hunt::store::folders::Folders;
use monster_hunt::tui::{self, Context, Frame, Hint, Input, Screen};
use rustix::process::{Pid, Signal, kill_process};

use crate::Home;
use crate::pty::Terminal;

const PROGRAM: &str = env!("CARGO_BIN_EXE_monster-hunt");

impl Terminal {
    fn start(home: &Home, words: &[&str]) -> Self {
        Self::sized(&home.path(""), words, 120, 40)
    }

    /// Writes all over the screen, as another program might.
    fn scribble(&mut self) -> &mut Self {
        for row in 1..=40 {
            self.emulator.process(format!("\x1b[{row}H{}", "Z".repeat(120)).as_bytes());
        }
        self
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
    terminal.wait_for("► Tutorial").send("jj\r").wait_for("Set up the battle");
    terminal.send("kk\r").wait_for("fresh one").send("1\r").send("jj\r").wait_for("Turn 1");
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
    assert!(game.seed() == Some(1) && game.view().outcome().is_some());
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
        assert_eq!(home.latest_game().seed(), Some(5));
    }
}

#[test]
fn esc_just_before_an_arrow_or_a_mouse_report_gives_no_orders() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, &[PROGRAM]);
    terminal.wait_for("► Tutorial").send("?").wait_for("Everywhere");
    terminal.send("\x1b\x1b[<35;1;1M?\x1b\x1b[B\r").wait_for("Ten minutes each");
    terminal.send("\x1b").wait_for("Tutorial");
}

#[test]
fn ctrl_z_with_no_shell_is_ignored() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, &[PROGRAM]);
    terminal.wait_for("► Tutorial").scribble().send("\x1a").wait_for("► Tutorial");
    assert_eq!(terminal.send("?").wait_for("Everywhere").send("\x03").finish(), 0);
}

/// Starts a battle from a shell with job control, and suspends it.
fn suspended(home: &Home) -> Terminal {
    let mut terminal = Terminal::start(home, &["env", "PS1=ready>", "HISTFILE=", "bash", "--norc"]);
    terminal.wait_for("ready>").send(&format!("'{PROGRAM}' play first-contact --seed 5\r"));
    terminal.wait_for("Turn 1").send("\x1a").wait_for("Stopped");
    assert!(!terminal.emulator.screen().alternate_screen());
    terminal
}

#[test]
fn a_suspended_game_that_is_killed_saves_and_ends() {
    for first in ["", "bg; "] {
        let home = Home::new();
        let wait = "while kill -0 $game 2>/dev/null; do sleep 0.05; done; echo gone$((1 + 1))";
        let mut terminal = suspended(&home);
        terminal.send(&format!("game=$(jobs -p); {first}kill %1; {wait}\r")).wait_for("gone2");
        assert!(!terminal.emulator.screen().alternate_screen());
        assert_eq!(home.latest_game().seed(), Some(5));
    }
}

#[test]
fn a_suspended_game_comes_back_even_from_the_background() {
    for command in ["fg\r", "bg; sleep 0.2; fg\r"] {
        let home = Home::new();
        let mut terminal = suspended(&home);
        terminal.send(command).wait_for("Turn 1").send("\r?").wait_for("Help ─");
        terminal.send("\x03").wait_for("ready>");
    }
}

#[test]
fn ctrl_l_paints_the_whole_screen_unless_it_is_bound() {
    let home = Home::new();
    let mut terminal = Terminal::start(&home, &[PROGRAM]);
    terminal.wait_for("? Help").scribble().send("\x0c").wait_for("► Tutorial").wait_for("? Help");
    assert!(!terminal.text().contains("ZZ"));

    let home = home.with("settings.ron", r#"(keys: [(action: "Nav.Help", keys: ["ctrl-l"])])"#);
    Terminal::start(&home, &[PROGRAM]).wait_for("► Tutorial").send("\x0c").wait_for("Everywhere");
}

#[test]
fn a_terminal_with_no_size_is_80_by_24() {
    let home = Home::new();
    let mut terminal = Terminal::sized(&home.path(""), &[PROGRAM], 0, 0);
    let text = terminal.wait_for("? Help").text();
    assert_eq!(text.lines().position(|line| line.contains("? Help")), Some(23));
}

#[test]
fn the_variables_decide_the_colours() {
    for (variables, expected) in [
        ("TERM=xterm-256color", "256"),
        ("TERM=xterm-256color NO_COLOR=y", "none"),
        ("TERM=xterm-256color NO_COLOR=0", "none"),
        ("TERM=xterm-256color NO_COLOR=", "256"),
        ("TERM=tmux-256color TMUX=1", "256"),
        ("TERM=tmux-256color COLORTERM=truecolor", "true"),
        ("TERM=screen-256color TMUX=1 COLORTERM=24bit", "true"),
        ("TERM=screen-256color COLORTERM=truecolor", "256"),
        ("", "16"),
        ("COLORTERM=truecolor", "true"),
    ] {
        let home = Home::new();
        let folder = format!("MONSTER_HUNT_HOME={}", home.path("").display());
        let mut words = vec!["env", "-i", &folder];
        words.extend(variables.split_whitespace().chain([PROGRAM]));
        let mut terminal = Terminal::start(&home, &words);
        let corner = terminal.wait_for("? Help").emulator.screen().cell(0, 0).unwrap();
        let colours = match corner.bgcolor() {
            vt100::Color::Default => "none",
            vt100::Color::Idx(..16) => "16",
            vt100::Color::Idx(_) => "256",
            vt100::Color::Rgb(..) => "true",
        };
        assert_eq!(colours, expected, "{variables}");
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
        return tui::run(Folders::find(), vec![Faulty.into()], None).unwrap();
    }
    let this = std::env::current_exe().unwrap().display().to_string();
    for key in ["m", "j"] {
        let home = Home::new().with("be-faulty", "");
        let mut terminal = Terminal::start(&home, &[&this, "a_panic_saves_first", "--nocapture"]);
        assert_eq!(terminal.wait_for("Faulty screen").send(key).finish(), 101);
        assert!(terminal.text().contains("a fault") && home.path("saved").exists());
    }
}
