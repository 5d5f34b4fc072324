//! The two questions that turn a set-up into a hosted game: who plays where, and on what address.

use std::net::SocketAddr;

use crate::engine::model::SideId;
use crate::narrate;
use crate::session::{Host, Player, Setup};
use crate::tui::battle::HostedScreen;
use crate::tui::widgets::{Prompt, Question, TextField};
use crate::tui::{Context, HostRequest, Input, read_address};

/// The host's side.
struct Own(SideId);
struct Listen(SideId, Option<SocketAddr>);

/// The other people that are seated, or else the first other side.
fn guests(setup: &Setup, own: SideId) -> Vec<SideId> {
    let others = setup.scenario.side_ids().filter(|&side| side != own);
    let seated = |side: &SideId| setup.players[side.index()] == Player::Person;
    let first = setup.scenario.side_ids().find(|&side| side != own);
    let people: Vec<_> = others.filter(seated).collect();
    if people.is_empty() { first.into_iter().collect() } else { people }
}

pub(super) fn ask(setup: &Setup, cx: &mut Context) {
    let name = |side| setup.scenario.side(side).name.as_str();
    let text = "A hosted game has dice that nobody can foretell, so it uses no seed.";
    let question = setup.scenario.side_ids().fold(Question::new("Host", text), |question, own| {
        let guests = narrate::listed(guests(setup, own).into_iter().map(name));
        question.choice(format!("Play {}, and invite {guests}", name(own)), Own(own))
    });
    cx.open(question.cancel("Cancel"));
}

/// Answers the messages that [`ask`] brings.
pub(super) fn carry_on(setup: &Setup, input: &mut Input, cx: &mut Context) {
    if let Some(Own(own)) = input.take() {
        let text = "Leave it empty for port 2222 of all of this machine's addresses, or give one \
                    address and a port.";
        let read = move |typed: &str| match typed {
            "" => Ok(Listen(own, None)),
            _ => {
                Ok(Listen(own, Some(read_address(typed).map_err(|it| narrate::capitalised(&it))?)))
            }
        };
        cx.open(Prompt::new("Where to listen", text, TextField::new("", 64), read));
    } else if let Some(Listen(own, listen)) = input.take() {
        let people = [vec![own], guests(setup, own)].concat();
        let setup = Setup { real_dice: false, ..setup.clone() }.seating(&people);
        cx.start_hosting(HostRequest { host: Host::secret(setup), own, listen });
    }
    match input.take::<Result<HostedScreen, String>>() {
        Some(Ok(screen)) => cx.replace(screen),
        Some(Err(fault)) => cx.warn(narrate::capitalised(&fault) + "."),
        None => {}
    }
}
