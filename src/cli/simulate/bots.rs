//! Outside programs that play a side, each as a seat in JSON line mode.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use serde_json::Value;

use crate::content::clean_line;
use crate::engine::model::{Battle, Log, SideId};
use crate::engine::view::Viewer;
use crate::lab::{self, Batch, Report, Trial, Watch};
use crate::session::{Host, Member, Room, Waiting};
use crate::text::{self, Style};

/// How long a bot has to end by itself, once its game has.
const FAREWELL: Duration = Duration::from_secs(1);

pub struct Bots {
    pub programs: Vec<(SideId, String)>,
    /// For one phase.
    pub time: Duration,
}

enum News {
    Changed,
    Gone(SideId),
}

impl Bots {
    /// Who plays a side, as `--ai` names it.
    pub fn name(&self, trial: &Trial, side: SideId) -> String {
        let bot = self.programs.iter().find(|it| it.0 == side);
        bot.map_or(trial.level(side).name().to_owned(), |it| format!("exec:{}", clean_line(&it.1)))
    }

    /// The first failure ends the batch.
    pub fn run(&self, trial: &Trial, batch: &Batch, watch: &Watch) -> anyhow::Result<Report> {
        let failure = OnceLock::new();
        let report = trial.run_by(batch, watch, |game, log| {
            match self.play(trial, game, log) {
                Ok(battle) => return Some(battle),
                // Ctrl-C ends the bots too, and that is no fault of theirs.
                Err(_) if watch.is_stopped() => {}
                Err(why) => _ = failure.set(why),
            }
            watch.stop();
            None
        });
        failure.into_inner().map_or(Ok(report), Err)
    }

    fn play(
        &self,
        trial: &Trial,
        game: lab::BatchGame,
        log: &mut dyn Log,
    ) -> anyhow::Result<Battle> {
        let sides: Vec<_> = self.programs.iter().map(|it| it.0).collect();
        let host = Host::new(trial.setup(game.seed).seating(&sides));
        let (room, (sender, news)) = (Room::new(host.clone()), mpsc::channel());
        let mut table = Table { room, bots: Vec::new() };
        let changes = sender.clone();
        table.room.watch(move || _ = changes.send(News::Changed));
        for (place, person) in table.room.places() {
            if let Some((side, program)) = self.programs.iter().find(|it| it.0 == person.side) {
                let bot = Bot::start(*side, program, table.room.join(place), sender.clone());
                let name = &trial.scenario().side(*side).name;
                table.bots.push(bot.with_context(|| format!("cannot run {program:?} for {name}"))?);
            }
        }

        let (mut umpire, mut timed, mut began) = (host.seat(Viewer::Umpire), None, Instant::now());
        let (side, gone) = loop {
            umpire.catch_up();
            let phase = (umpire.view().turn(), umpire.view().phase());
            if timed.replace(phase) != Some(phase) {
                began = Instant::now();
            }
            let next = match umpire.waiting() {
                Waiting::Over(_) => return Ok(host.reveal(log)),
                Waiting::Other(side) => match self.time.checked_sub(began.elapsed()) {
                    Some(left) => news.recv_timeout(left).ok(),
                    None => break (side, false),
                },
                _ => news.recv().ok(),
            };
            if let Some(News::Gone(side)) = next.filter(|_| !host.is_over()) {
                break (side, true);
            }
        };
        let bot = table.bots.iter_mut().find(|bot| bot.side == side).context("a bot is missing")?;
        let cause = match gone {
            true => {
                bot.end().map_or("it left the game".into(), |status| format!("it ended ({status})"))
            }
            false => format!("it did not end its phase within {:?} (see --bot-time)", self.time),
        };
        let (name, turn) = (&trial.scenario().side(side).name, umpire.view().turn());
        let refusal = bot.last_refusal().map(|it| format!("\nIts last line was refused: {it}"));
        bail!(
            "The bot for {name} failed on turn {turn} of game {}: {cause}.{}\n\
             To play that game alone, use: --seed {} --games 1",
            game.number,
            refusal.unwrap_or_default(),
            game.seed,
        )
    }
}

/// However a game ends, its bots are sent away.
struct Table {
    room: Room,
    bots: Vec<Bot>,
}

impl Drop for Table {
    fn drop(&mut self) {
        self.room.close();
        for bot in &mut self.bots {
            if bot.end().is_none() {
                _ = bot.child.kill();
                _ = bot.child.wait();
            }
        }
    }
}

struct Bot {
    side: SideId,
    child: Child,
    last_answer: Arc<Mutex<Vec<u8>>>,
}

impl Bot {
    /// `program` is a file, or else a command and its arguments. No shell reads it.
    fn start(
        side: SideId,
        program: &str,
        member: Member,
        news: Sender<News>,
    ) -> anyhow::Result<Self> {
        let is_a_file = Path::new(program).is_file();
        let words = if is_a_file { vec![program] } else { program.split_whitespace().collect() };
        let mut command = match words.first().context("name a program after exec:")? {
            file if is_a_file => Command::new(std::path::absolute(file)?),
            name => Command::new(name),
        };
        let mut child =
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (pipe, lines) =
            child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let last_answer = Arc::default();
        let mut answers = Answers { pipe, last: Arc::clone(&last_answer) };
        thread::spawn(move || {
            _ = text::attend(&member, Style::Json, lines, &mut answers, &mut io::sink());
            drop(answers);
            news.send(News::Gone(side))
        });
        Ok(Self { side, child, last_answer })
    }

    /// Its exit status, if it ends in time.
    fn end(&mut self) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        loop {
            match self.child.try_wait().ok()? {
                None if began.elapsed() < FAREWELL => thread::sleep(Duration::from_millis(1)),
                status => return status,
            }
        }
    }

    fn last_refusal(&self) -> Option<String> {
        let answer = self.last_answer.lock().unwrap_or_else(PoisonError::into_inner);
        Some(serde_json::from_slice::<Value>(&answer).ok()?["error"].as_str()?.to_owned())
    }
}

/// A bot's input. Each write is one whole answer, of which the last is kept.
struct Answers {
    pipe: ChildStdin,
    last: Arc<Mutex<Vec<u8>>>,
}

impl Write for Answers {
    fn write(&mut self, answer: &[u8]) -> io::Result<usize> {
        answer.clone_into(&mut self.last.lock().unwrap_or_else(PoisonError::into_inner));
        self.pipe.write_all(answer).map(|()| answer.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pipe.flush()
    }
}
