//! `monster-hunt host SCENARIO|SAVE`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value, json};

use super::front::Front;
use super::play::{appointment, people, setup_for, side_named};
use super::variant::Variant;
use crate::ai::Level;
use crate::engine::model::{Scenario, SideId, same_name};
use crate::engine::view::Viewer;
use crate::host::Server;
use crate::session::{Host, Player, Presence, Room, Seat};
use crate::store::folders::Folders;
use crate::store::hosting::Invitations;
use crate::store::{self, Listed, shown};
use crate::text::{self, Style};
use crate::tui::battle::HostedScreen;
use crate::tui::{self, Hosting, read_address};
use crate::{content, narrate};

const EXAMPLES: &str = "\
A guest runs the line that this shows, and needs only ssh.

Examples:
  monster-hunt host reference                   you play the Army, and a guest the Monsters
  monster-hunt host reference --guests Army     the other way round
  monster-hunt host reference --guests all      only referee
  monster-hunt host                             go on with the newest hosted game";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario, as for play, or a save [default: the newest unfinished game that was hosted]
    #[arg(value_name = "SCENARIO|SAVE")]
    game: Option<String>,
    /// The sides that guests play. With all, you only referee [default: the other players, or else
    /// the second side; for a hosted save, as before]
    #[arg(long, value_name = "all|SIDE[,SIDE]", value_delimiter = ',')]
    guests: Vec<String>,
    /// The side that you play [default: the first of the scenario's players that is no guest]
    #[arg(long, value_name = "SIDE")]
    human: Option<String>,
    /// Where to listen; port 0 is any free one [default: port 2222 of every address; for a hosted
    /// save, as before]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = read_address)]
    listen: Option<SocketAddr>,
    /// Dice that this number fixes, and that a guest who guesses it can foretell [default: dice
    /// from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The computer's level for a side: random, instinct (creatures), sergeant or colonel
    #[arg(long, value_name = "SIDE=LEVEL", value_parser = appointment)]
    ai: Vec<(String, Level)>,
    #[command(flatten)]
    variant: Variant,
    /// Play your own side in line mode
    #[arg(long)]
    text: bool,
    /// Print JSON, and play your own side in JSON line mode
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let folders = Folders::find();
    let (host, own) = match (save_named(&folders, args.game.as_deref())?, &args.game) {
        (Some(path), _) => resume(&args, &folders, &path)?,
        (None, name) => begin(&args, name.as_deref().unwrap_or_default())?,
    };
    let style = Front { text: args.text, json: args.json, no_save: false }.style();
    let is_on_screen = own.is_some() && style.is_none();
    if is_on_screen {
        tui::prepare().context("To referee without a screen, add --guests all")?;
    }
    let mut server = Server::open(&folders, host, own, args.listen)?;
    match server.join() {
        Some(member) if is_on_screen => {
            let advice = server.adviser();
            let screen = HostedScreen::for_the_host(member, Box::new(server));
            tui::run(folders, vec![screen.into()], None)?;
            return Ok(writeln!(io::stdout(), "{}", advice())?);
        }
        Some(member) => {
            let room = server.room().clone();
            on_a_signal_to_end(move || room.close())?;
            invite(&server, args.json)?;
            let (style, mut output) =
                (style.unwrap_or(Style::Plain), server.saving_before(io::stdout()));
            text::attend(&member, style, io::stdin(), &mut output, &mut io::stderr())?;
        }
        None => referee(&server, args.json)?,
    }
    server.stop();
    server.save().map_err(anyhow::Error::msg)?;
    let path = server.save_path().unwrap_or_default();
    match (args.json, own) {
        // In line mode every line has had its one object.
        (true, Some(_)) => {}
        _ => report(args.json, json!({"event": "stopped", "save": shown(&path)}), &server.advice()),
    }
    Ok(())
}

/// The save that the argument names, unless it names a scenario.
fn save_named(folders: &Folders, name: Option<&str>) -> anyhow::Result<Option<PathBuf>> {
    let Some(name) = name else {
        let was_hosted = |save: &Listed| {
            let game = save.summary.as_ref().map(|summary| summary.game);
            game.is_ok_and(|game| matches!(Invitations::load(folders, game), Ok(Some(_))))
        };
        let hosted: Vec<_> = store::list(folders).into_iter().filter(was_hosted).collect();
        let newest = store::to_continue(&hosted).map(|save| Some(save.path.clone()));
        return newest.context("no hosted game is unfinished; try monster-hunt host reference");
    };
    let is_scenario = content::is_built_in(name);
    let path = super::load::path_of(folders, name.into());
    Ok((!is_scenario && store::is_a_save(&path)).then_some(path))
}

fn begin(args: &Args, name: &str) -> anyhow::Result<(Host, Option<SideId>)> {
    let setup = setup_for(name, &args.variant, args.seed.unwrap_or_else(rand::random))?;
    let scenario = setup.scenario.clone();
    let mut computers = Vec::new();
    for (name, level) in &args.ai {
        let side = side_named(&scenario, name)?;
        level.suits(&scenario, side)?;
        computers.push((side, *level));
    }
    let is_free = |side: &SideId| computers.iter().all(|(taken, _)| taken != side);
    let free: Vec<_> = scenario.side_ids().filter(is_free).collect();
    let players: Vec<_> = SideId::first(scenario.players.into()).filter(is_free).collect();
    let (own, seated) = seating(args, &scenario, &players, &free)?;
    let mut setup = setup.seating(&seated);
    for (side, level) in computers {
        setup.players[side.index()] = Player::Computer(level);
    }
    Ok((if args.seed.is_some() { Host::new(setup) } else { Host::secret(setup) }, own))
}

fn resume(args: &Args, folders: &Folders, path: &Path) -> anyhow::Result<(Host, Option<SideId>)> {
    let Variant { loadout, without } = &args.variant;
    ensure!(
        args.seed.is_none() && args.ai.is_empty() && loadout.is_none() && without.is_empty(),
        "a save goes on as it was set up, so it takes no --seed, --ai, --loadout or --without"
    );
    let cannot = |why: &dyn std::fmt::Display| anyhow!("{} cannot be hosted: {why}", shown(path));
    let saved: Seat = (store::load(path)?.played.into_battle())
        .ok_or_else(|| cannot(&"it belongs to a campaign"))?;
    let (scenario, earlier) =
        (saved.scenario(), Invitations::load(folders, saved.lineage().game())?);
    let free: Vec<_> = scenario.side_ids().collect();
    let players: Vec<_> =
        scenario.side_ids().filter(|&side| saved.player(side) == Player::Person).collect();
    let (own, seated) = match &earlier {
        Some(earlier) if args.guests.is_empty() && args.human.is_none() => {
            let was_a_guest = |side: SideId| earlier.codes.iter().any(|it| it.0 == side);
            (players.iter().copied().find(|&side| !was_a_guest(side)), players)
        }
        _ => seating(args, scenario, &players, &free)?,
    };
    let host = Host::resume(&saved, &seated).map_err(|why| cannot(&why))?;
    // The seed of a game that began at one screen has been on show, and is short.
    Ok((if earlier.is_some() { host } else { host.with_secret_dice() }, own))
}

/// The host's side, and all that people play. `players` are the usual ones, and any that is `free`
/// may be named.
fn seating(
    args: &Args,
    scenario: &Scenario,
    players: &[SideId],
    free: &[SideId],
) -> anyhow::Result<(Option<SideId>, Vec<SideId>)> {
    let named = args.human.as_ref().map(|name| side_named(scenario, name)).transpose()?;
    let mut guests = people(scenario, &args.guests)?;
    if matches!(&args.guests[..], [word] if same_name(word, "all")) {
        guests.retain(|side| free.contains(side) && Some(*side) != named);
    }
    let own = named.or(players.iter().copied().find(|side| !guests.contains(side)));
    if args.guests.is_empty() {
        let others =
            |sides: &[SideId]| Vec::from_iter(sides.iter().copied().filter(|&it| Some(it) != own));
        guests = others(players);
        guests.extend(others(free).first().filter(|_| guests.is_empty()));
    }
    ensure!(!guests.is_empty(), "no side is left for a guest");
    let seated: Vec<_> = own.into_iter().chain(guests).collect();
    for (place, side) in seated.iter().enumerate() {
        ensure!(
            free.contains(side) && !(place > 0 && own == Some(*side)),
            "{} is named twice; give each side to one of --guests, --human and --ai",
            scenario.side(*side).name
        );
    }
    Ok((own, seated))
}

fn invite(server: &Server, as_json: bool) -> io::Result<()> {
    let (seat, invitations) = (server.room().to_save(), server.invitations());
    let (scenario, mut output) = (seat.scenario(), io::stdout().lock());
    let name = |side| scenario.side(side).name.as_str();
    if as_json {
        let codes =
            Value::from_iter(invitations.iter().map(|it| (name(it.side), it.code.to_string())));
        let (port, fingerprint) = (server.port(), server.fingerprint());
        return writeln!(
            output,
            "{}",
            json!({"port": port, "fingerprint": fingerprint, "invitations": codes})
        );
    }
    writeln!(output, "Hosting {}. Send each guest one line, to run in a terminal.", scenario.name)?;
    for invitation in &invitations {
        writeln!(output, "\n{}:", name(invitation.side))?;
        invitation.lines.iter().try_for_each(|line| writeln!(output, "  {line}"))?;
    }
    writeln!(output, "\nThe first time, ssh shows this key and asks whether to go on:")?;
    writeln!(output, "  {}\n", server.fingerprint())
}

/// Tells of comings, goings and results, and of nothing that is hidden, until it is told to end.
fn referee(server: &Server, as_json: bool) -> anyhow::Result<()> {
    let (wake, woken) = mpsc::sync_channel(1);
    let room = server.room().clone();
    // Closing the room drops the sender.
    room.watch(move || _ = wake.try_send(()));
    let mut reported = Reported::of(&room);
    on_a_signal_to_end(move || room.close())?;
    invite(server, as_json)?;
    for () in [()].into_iter().chain(woken) {
        server.trouble().into_iter().for_each(|it| super::complain(&anyhow!(it)));
        reported.update(server.room(), as_json);
    }
    Ok(())
}

/// The room, as the referee's output has left it.
struct Reported {
    seat: Seat,
    people: Vec<Presence>,
}

impl Reported {
    fn of(room: &Room) -> Self {
        Self { seat: room.to_save(), people: room.places().into_iter().map(|it| it.1).collect() }
    }

    fn update(&mut self, room: &Room, as_json: bool) {
        let before = std::mem::replace(self, Self::of(room));
        let (scenario, outcome) = (self.seat.scenario(), self.seat.view().outcome());
        let name = |side| &scenario.side(side).name;
        if before.seat.lineage().game() != self.seat.lineage().game() {
            report(
                as_json,
                json!({"event": "rematch"}),
                "A rematch begins, with the sides changed.",
            );
        } else if let Some(outcome) = outcome.filter(|_| before.seat.view().outcome().is_none()) {
            let words = narrate::verdict(scenario, Viewer::Umpire, outcome).line().to_string();
            report(as_json, json!({"event": "over", "winner": outcome.winner.map(name)}), &words);
        }
        for (was, now) in before.people.iter().zip(&self.people) {
            if was.is_here != now.is_here {
                let (event, side) = (if now.is_here { "joined" } else { "left" }, name(now.side));
                report(
                    as_json,
                    json!({"event": event, "side": side}),
                    &format!("{side} has {event}."),
                );
            }
        }
    }
}

/// The game goes on even if nobody reads this.
fn report(as_json: bool, object: Value, words: &str) {
    _ = if as_json {
        writeln!(io::stdout(), "{object}")
    } else {
        writeln!(io::stdout(), "{words}")
    };
}

/// A hang-up is left alone, so that `nohup` works. A second signal ends the program at once.
fn on_a_signal_to_end(act: impl FnOnce() + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT])?;
        std::thread::spawn(move || {
            let mut signals = signals.forever();
            signals.next();
            act();
            signals.try_for_each(signal_hook::low_level::emulate_default_handler)
        });
    }
    #[cfg(not(unix))]
    drop(act);
    Ok(())
}
