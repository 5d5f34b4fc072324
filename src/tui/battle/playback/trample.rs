//! The rules report a trampler's whole move, and then its victims. This cuts the move into legs, so
//! that each victim falls as it is reached.

use crate::engine::grid::{Area, Path};
use crate::engine::model::{Event, FigureId, Gait, Scenario};
use crate::engine::view::Scene;

/// The events in the order in which to show them, each with its place in `events`. A leg has the
/// place of the event before it. `scene` is the table before them, and ends the same either way.
pub(super) fn in_walking_order(
    scenario: &Scenario,
    scene: &Scene,
    events: &[Event],
) -> Vec<(usize, Event)> {
    let mut numbered = events.iter().copied().enumerate();
    if events.iter().all(|event| event.trample(scenario).is_none()) {
        return numbered.collect();
    }
    let (mut shown, mut scene) = (Vec::new(), scene.clone());
    while let Some((place, event)) = numbered.next() {
        scene.apply(&event);
        let Event::Moved { who, mut path, gait } = event else {
            shown.push((place, event));
            continue;
        };
        let victim = |it: &Event| it.trample(scenario).filter(|it| it.0 == who).map(|it| it.1);
        let belongs = |it: &&Event| victim(it).is_some() || follows_a_blow(it, who);
        let underfoot = &events[place + 1..];
        let underfoot = &underfoot[..underfoot.iter().take_while(belongs).count()];
        let mut walk_to = |shown: &mut Vec<_>, scene: &Scene, place, victim: Option<FigureId>| {
            let leg;
            (leg, path) = path.split(steps_to(scene, who, &path, victim).unwrap_or(usize::MAX));
            shown.extend(leg.heading().map(|_| (place, Event::Moved { who, path: leg, gait })));
        };
        let first = underfoot.iter().find_map(victim);
        walk_to(&mut shown, &scene, place, first);
        if first.is_none() {
            continue;
        }
        for (place, event) in numbered.by_ref().take(underfoot.len()) {
            if let Some(next) = victim(&event) {
                walk_to(&mut shown, &scene, place - 1, Some(next));
            }
            scene.apply(&event);
            shown.push((place, event));
        }
        walk_to(&mut shown, &scene, place + underfoot.len(), None);
    }
    shown
}

/// How many steps along the path the trampler first stands over its victim.
fn steps_to(scene: &Scene, who: FigureId, path: &Path, victim: Option<FigureId>) -> Option<usize> {
    let (size, victim) = (scene.piece(who)?.size, scene.piece(victim?)?.base());
    let mut stands = [path.start()].into_iter().chain(path.cells());
    stands.position(|at| Area::base(at, size).overlaps(victim))
}

/// Whether the event can come of a blow by the trampler, while that is still in sight.
fn follows_a_blow(event: &Event, trampler: FigureId) -> bool {
    match *event {
        Event::Vanished { who } | Event::Moved { who, gait: Gait::Forced, .. } => who != trampler,
        Event::Appeared(_)
        | Event::Damaged { .. }
        | Event::Lamed { .. }
        | Event::Split { .. }
        | Event::JeepHit { .. }
        | Event::OccupantPicked { .. }
        | Event::CrewKilled { .. }
        | Event::TookTheWheel { .. }
        | Event::Escaped { .. }
        | Event::GotOut { .. }
        | Event::Killed { .. }
        | Event::Bolted { .. }
        | Event::Scored { .. } => true,
        _ => false,
    }
}
