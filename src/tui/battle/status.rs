//! The line under the map, which says what is under the cursor.

use ratatui::text::{Line, Span};

use super::playback::Playback;
use crate::engine::grid::Cell;
use crate::engine::model::{Objective, Piece, Status};
use crate::engine::rules::fieldcraft::wildfire;
use crate::narrate;
use crate::tui::Theme;
use crate::tui::widgets::{fit, spread};

/// Its parts keep to fixed columns, so that moving the cursor rewrites as little as can be.
pub(super) fn status(
    playback: &Playback,
    at: Cell,
    note: String,
    theme: &Theme,
    columns: u16,
) -> Line<'static> {
    let terrain = playback.terrain(at);
    let ground = || (narrate::capitalised(narrate::terrain(terrain)), narrate::ground(terrain));
    let (name, meaning) =
        figure(playback, at, columns).or_else(|| mark(playback, at)).unwrap_or_else(ground);
    let left = [format!(" {:<7} ", at.to_string()), fit(&name, 16) + " " + &meaning];
    spread(
        Line::from_iter(left).style(theme.text),
        Span::styled(note, theme.text),
        columns.saturating_sub(1),
    )
}

fn figure(playback: &Playback, at: Cell, columns: u16) -> Option<(String, String)> {
    let (scenario, piece) = (&playback.scenario, playback.scene.occupant(at)?);
    let kind = scenario.kind(piece.kind);
    let ground = narrate::terrain(playback.terrain(at));
    let meaning = match (piece.squad, kind.attacks.first()) {
        (Some(_), Some(attack)) if columns < 100 => narrate::attack(attack).to_string(),
        (Some(_), Some(attack)) => {
            format!("move {}; {}", kind.pace, narrate::attack(attack))
        }
        (Some(_), None) => narrate::profile(kind, None).to_string(),
        (None, _) if !kind.fights() => {
            format!("{}; {ground}", narrate::doing(scenario, &playback.scene, piece))
        }
        (None, _) => {
            let (doing, facing) = (
                narrate::doing(scenario, &playback.scene, piece),
                narrate::direction(piece.facing),
            );
            format!("{doing}, facing {facing}; {ground}")
        }
    };
    Some((scenario.title_of(piece.origin, piece.part), meaning))
}

fn mark(playback: &Playback, at: Cell) -> Option<(String, String)> {
    let (scenario, scene) = (&playback.scenario, &playback.scene);
    let heard = scene.heard.contains(&at).then(|| {
        (
            "Heard".to_owned(),
            format!(
                "{}. It cannot be shot at, but it can be shelled.",
                narrate::noise(playback.terrain(at))
            ),
        )
    });
    let trace = || {
        let trace = scene.traces.iter().find(|trace| trace.seen.at == at)?;
        let name = &scenario.muster(trace.origin).title;
        Some((
            "Last seen".to_owned(),
            format!("{name} was lost to sight here on turn {}.", trace.seen.turn),
        ))
    };
    let arrival = || {
        let mut arrivals = scenario.arrivals(playback.side()?, scene.turn).into_iter();
        let it = arrivals.find(|it| it.base.centre() == at)?;
        Some((narrate::arriving(scenario, &it), format!("Coming on here in turn {}.", it.turn)))
    };
    let remains = || {
        let lies_here = |piece: &&Piece| piece.status == Status::Dead && piece.base().contains(at);
        let piece = scene.pieces.iter().rfind(lies_here)?;
        let kind = scenario.kind(piece.kind);
        let (name, more) = match kind.crew {
            1.. => ("Wreck", ""),
            0 if kind.is_structure() => ("Wreck", ""),
            0 if kind.is_creature() && piece.carcass => ("Carcass", " Scavengers will come to it."),
            0 => ("Fallen", ""),
        };
        Some((name.to_owned(), format!("{}.{more}", scenario.title_of(piece.origin, piece.part))))
    };
    let zone = || {
        let holds_it =
            |objective: &&Objective| objective.zone().is_some_and(|it| it.area.contains(at));
        let (side, objective) = scenario.side_ids().find_map(|side| {
            let mut open = scene.objectives(scenario, side).open().map(|step| step.objective);
            Some((scenario.side(side), open.find(holds_it)?))
        })?;
        let ground = narrate::capitalised(narrate::terrain(playback.terrain(at)));
        Some((ground, format!("{}: {}.", side.name, narrate::objective(scenario, objective))))
    };
    let thing = || {
        let thing = scene.things.iter().find(|it| it.at == at)?;
        let about = thing.gear.map(|(gear, _)| scenario.gear(gear).description.clone());
        let about = about.unwrap_or_else(|| "Meat-eaters that smell it will come.".to_owned());
        Some((narrate::capitalised(narrate::thing(scenario, thing)), about))
    };
    let fire = || {
        let harm = format!("It fells a man, and does {} to a creature.", wildfire::DAMAGE);
        scene.fires.contains(&at).then(|| ("Fire".to_owned(), harm))
    };
    let sign = heard.or_else(thing).or_else(fire).or_else(trace).or_else(arrival);
    sign.or_else(remains).or_else(zone)
}
