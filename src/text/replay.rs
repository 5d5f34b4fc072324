use std::io;

use serde_json::json;

use super::Style;
use super::battle::{EventRun, curtain, title};
use super::console::{is_interactive, print, unless_the_pipe_closed};
use crate::session::{Seat, Waiting};

/// Prints the whole record of a battle, or as much as its player knows if it is not over.
pub fn replay(game: &Seat, style: Style) -> io::Result<()> {
    if let (Waiting::Curtain(side), Style::Plain, true) = (game.waiting(), style, is_interactive())
    {
        let mut line = String::new();
        while line.is_empty() || !line.trim().is_empty() {
            print(style, Ok(curtain(game, side)))?;
            line.clear();
            if io::stdin().read_line(&mut line)? == 0 {
                return Ok(());
            }
        }
    }
    let (replay, seed) = (game.replay(), game.seed());
    let (scenario, viewer) = (replay.scenario(), replay.viewer());
    let told = EventRun {
        scenario,
        viewer,
        before: replay.scene(),
        events: replay.events(),
        gives_cells: false,
    };
    let over = game.view().outcome().is_some();
    let mut answer = title(game)
        .with(json!({"scenario": scenario.name, "seed": seed, "over": over}))
        .then(told.answer(style, true));
    if !over {
        answer.say(format!("The record stops here, in turn {}.", game.view().turn()));
    }
    unless_the_pipe_closed(print(style, Ok(answer)))
}
