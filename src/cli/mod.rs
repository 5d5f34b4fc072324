//! Arguments and exit codes.

mod campaign;
mod check;
mod daily;
mod edit;
mod front;
mod generate;
mod host;
mod list;
mod load;
mod manual;
mod named;
mod play;
mod rules;
mod simulate;
mod variant;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  monster-hunt                               the title menu
  monster-hunt play tutorial                 learn the game in five minutes
  monster-hunt play first-contact --seed 7   the same battle, and the same dice, every time
  monster-hunt play reference --human all    two players at one keyboard
  monster-hunt host reference                play a friend, over ssh
  monster-hunt play reference --text         line mode, for screen readers and scripts
  monster-hunt load                          carry on with the newest unfinished game

Set MONSTER_HUNT_HOME to keep saves, settings and your own scenarios under one folder.
The exit status is 0 on success, 2 for wrong arguments, and 1 for any other failure.";

/// A tabletop wargame for the terminal: squads, jeeps and tanks against giant monsters.
#[derive(Debug, Parser)]
#[command(name = "monster-hunt", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a battle
    Play(play::Args),
    /// Play a friend anywhere, who needs only ssh
    Host(host::Args),
    /// Play today's hunt, which is the same for everyone, for a score
    Daily(daily::Args),
    /// Begin a campaign
    Campaign(campaign::Args),
    /// Carry on with a saved game
    Load(load::Args),
    /// Watch a saved battle again, finished or not
    Replay(load::Args),
    /// Print the rulebook, or one topic of it
    Rules(rules::Args),
    /// Play many games between computer commanders, and report how they went
    Simulate(simulate::Args),
    /// List the built-in scenarios and your own
    List(list::Args),
    /// Report every fault in scenarios, campaigns and add-ons
    Check(check::Args),
    /// Write a balanced Army against Monsters scenario to standard output
    Generate(generate::Args),
    /// Draw a scenario, or change one, on the full screen
    Edit(edit::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
}

/// Runs the program with the arguments that it was given.
pub fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse().command) else { return ExitCode::SUCCESS };
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    complain(&error);
    ExitCode::FAILURE
}

fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{error:#}");
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    let Some(command) = command else { return front::title() };
    match command {
        Command::Play(args) => play::run(args),
        Command::Host(args) => host::run(args),
        Command::Daily(args) => daily::run(args),
        Command::Campaign(args) => campaign::run(args),
        Command::Load(args) => load::load(args),
        Command::Replay(args) => load::replay(args),
        Command::Rules(args) => rules::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::List(args) => list::run(args),
        Command::Check(args) => check::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as when the reader of a pipe has gone.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "monster-hunt", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Man => Ok(manual::write(Arguments::command(), &mut io::stdout())?),
    }
}

/// Whoever was reading the output has all that they want, as with `| head`.
fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let kind = (error.downcast_ref().map(io::Error::kind))
        .or_else(|| error.downcast_ref().and_then(serde_json::Error::io_error_kind));
    kind == Some(io::ErrorKind::BrokenPipe)
}
