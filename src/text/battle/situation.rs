//! The table in short sentences: who is where, what threatens, and what can be done.

use itertools::Itertools;

use super::names::{Names, zones};
use super::{fieldcraft, intent};
use crate::engine::grid::Area;
use crate::engine::model::{Figure, FigureId, Phase, Piece, Role, Status, same_name};
use crate::engine::view::View;
use crate::narrate::{self, Line, capitalised, counted, listed, percent, say};
use crate::session::{
    self, AttackPreview, Command, Group, Hold, Preview, Readiness, Seat, Special, Volley, Weapons,
    roughly,
};
use crate::text::Answer;

/// A brief account tells of this many of the nearest enemies, and of as many noises.
const MOST_IN_BRIEF: usize = 8;

/// What a player hears at the start of each phase.
pub fn in_brief(seat: &Seat) -> Answer {
    let (view, names) = (seat.view(), Names::of(seat));
    let mut answer = heading(seat).then(fieldcraft::land(view));
    answer.say_all(Group::all(view).into_iter().map(|own| group(&names, own)));
    answer.say_all(allies(&names));
    let mut answer = answer.then(enemy(&names, MOST_IN_BRIEF));
    if view.outcome().is_none() && view.enemies().next().is_some() {
        answer.say(intent::if_ended(seat));
    }
    answer.then(Answer::lines(choices(&names)))
}

pub fn in_full(seat: &Seat) -> Answer {
    let (view, names) = (seat.view(), Names::of(seat));
    let mut answer = super::title(seat).then(heading(seat)).then(fieldcraft::land(view));
    for own in Group::all(view) {
        answer.say(group(&names, own));
        answer.say_all(members(view, own));
    }
    answer.say_all(allies(&names));
    for (status, label) in
        [(Status::Dead, "Fallen"), (Status::Gone, "Gone"), (Status::Waiting, "To come")]
    {
        let is_listed = |&(_, it): &(_, &Figure)| {
            it.status == status && (status != Status::Waiting || it.side == view.side())
        };
        let figures: Vec<_> =
            view.figures().filter(is_listed).map(|(id, _)| view.name(id)).collect();
        answer.say_all((!figures.is_empty()).then(|| format!("{label}: {}.", listed(figures))));
    }
    let last = if view.outcome().is_some() { story(seat) } else { Answer::lines(choices(&names)) };
    answer.then(enemy(&names, usize::MAX)).then(last)
}

/// A line for each squad or herd of its allies.
fn allies(names: &Names) -> Vec<String> {
    let view = names.view;
    let allied = view
        .figures()
        .filter(|(_, it)| it.is_in_play() && it.side != view.side() && !view.is_enemy(it));
    let groups = allied.map(|(id, _)| Group::of(view, id)).dedup();
    groups.map(|it| format!("Allied: {}", group(names, it))).collect()
}

/// How the group stands now, and what is left to do.
pub fn after_order(seat: &Seat, ordered: Group) -> Vec<String> {
    let (view, names) = (seat.view(), Names::of(seat));
    let whole = match ordered {
        Group::Figure(id) => Group::of(view, id),
        whole => whole,
    };
    let mut lines = vec![group(&names, whole)];
    lines.extend(attacks(&names, whole));
    lines.extend(session::perils(view).iter().map(|it| it.sentence(view)));
    let waiting =
        Group::all(view).into_iter().filter(|&own| own != whole && is_yet_to_act(view, own));
    let waiting: Vec<_> = waiting.map(|own| names.of_group(own)).collect();
    lines.push(match waiting.is_empty() || matches!(view.phase(), Phase::Deployment(_)) {
        true => "Type end when you are done.".to_owned(),
        false => format!("Yet to act: {}.", listed(waiting)),
    });
    lines
}

pub fn is_yet_to_act(view: View, group: Group) -> bool {
    Readiness::of(view, &group.members(view), None).is_yet_to_act()
}

fn heading(seat: &Seat) -> Answer {
    let (view, scenario, scene) = (seat.view(), seat.scenario(), seat.scene());
    let (turn, side) = (view.turn(), scenario.side(view.side()));
    let mut answer = Answer::saying(match (view.outcome(), view.phase(), side.deployment) {
        (Some(outcome), ..) => {
            format!("Turn {turn}. {}", narrate::verdict(scenario, view.viewer(), outcome).line())
        }
        (_, Phase::Deployment(_), Some(zone)) => {
            format!("{} to deploy, between {} and {}.", side.name, zone.from, zone.to)
        }
        _ => format!("Turn {turn} of {}. {} to play.", scenario.turns, side.name),
    });
    answer.say_all(
        narrate::goals(scenario, view.side(), scene).iter().map(|goal| format!("Goal: {goal}.")),
    );
    answer.say_all(zones(view).map(|zone| {
        format!("{}: from {} to {}.", capitalised(&zone.name), zone.area.from, zone.area.to)
    }));
    if view.outcome().is_none() {
        let ways = narrate::ways_to_lose(scenario, view.side(), scene);
        answer.say_all(ways.iter().map(|way| say!["You lose if ", way.line(), "."]));
    }
    answer
}

/// `Able: 8 near 6,15, 3 in cover. 8 can move, 7 can attack.`
pub fn group(names: &Names, group: Group) -> String {
    let (view, members) = (names.view, group.members(names.view));
    let name = match (group, &members[..]) {
        (Group::Figure(_) | Group::Herd(_), &[id]) => view.title(id),
        _ => capitalised(&names.of_group(group)),
    };
    let Some(anchor) =
        names.anchor(group).filter(|_| members.iter().any(|&id| view[id].is_in_play()))
    else {
        return format!("{name}: no longer in play.");
    };
    let count = |holds: &dyn Fn(FigureId) -> bool| members.iter().filter(|&&id| holds(id)).count();
    let some = |count: usize, what: &str| match count {
        0 => None,
        _ if members.len() == 1 => Some(what.to_owned()),
        _ if count == members.len() => Some(format!("all {what}")),
        _ => Some(format!("{count} {what}")),
    };
    let place = match members[..] {
        [id] => format!("at {}{}", anchor.from, health(view, id)),
        _ => format!("{} near {}", members.len(), anchor.from),
    };
    let stands = [
        Some(place),
        some(count(&|id| view[id].carrier().is_some()), "riding"),
        some(count(&|id| view[id].is_active() && view.is_in_cover(id)), "in cover"),
    ];
    let civilians = members.iter().filter(|&&id| view.kind(id).role() == Role::Civilian);
    let doings = civilians
        .map(|&id| narrate::doing(view.scenario(), names.scene, &Piece::of(id, &view[id])));
    let conditions =
        session::tally(members.iter().flat_map(|&id| narrate::conditions(view, id)).chain(doings));
    let conditions = conditions.into_iter().map(|(what, count)| some(count, what));
    let stands = stands.into_iter().chain(conditions).flatten().collect::<Vec<_>>().join(", ");
    let gear = fieldcraft::kit(view, group).map(|it| format!(" Gear: {it}.")).unwrap_or_default();
    let is_armed = |id| !view.kind(id).attacks.is_empty();
    let able = [
        some(count(&|id| view.may_move(id).is_ok()), "can move"),
        some(count(&|id| view.may_attack(id).is_ok() && is_armed(id)), "can attack"),
    ];
    let able = match (group, able.into_iter().flatten().collect::<Vec<_>>().join(", ")) {
        (Group::Squad(squad), _) if view.is_panicking(squad) => " In panic!".to_owned(),
        _ if count(&|id| view.takes_orders(id).is_ok()) == 0 => String::new(),
        _ if matches!(view.phase(), Phase::Deployment(_)) => String::new(),
        (_, able) if able.is_empty() => " Done.".to_owned(),
        (_, able) => format!(" {}.", capitalised(&able)),
    };
    format!("{name}: {stands}.{able}{gear}")
}

pub fn members(view: View, group: Group) -> impl Iterator<Item = String> {
    group.members(view).into_iter().map(move |id| {
        let place = match view[id].carrier() {
            Some(vehicle) => format!("in {}", view.name(vehicle)),
            None => format!("at {}", view[id].at),
        };
        format!("  {}, {}{}, {place}.", view.name(id), view.kind(id).label, health(view, id))
    })
}

pub fn health(view: View, id: FigureId) -> String {
    view[id].body.map_or_else(String::new, |body| match body.hp == body.full_hp {
        true => format!(", {}", counted(body.hp.0.into(), "hit point")),
        false => format!(", {} of {} hit points", body.hp, body.full_hp),
    })
}

/// `14" east of Able`, from the nearest of the side's own.
pub fn bearing(names: &Names, of: Area) -> Option<Line> {
    let view = names.view;
    let own = view.own().filter(|(_, figure)| figure.is_active() && figure.base() != of);
    let (id, nearest) = own.min_by_key(|(_, figure)| figure.base().gap_squared(of))?;
    let way = narrate::direction(nearest.base().bearing(of)?);
    let from = names.of_group(Group::of(view, id));
    Some(say![nearest.base().distance(of), format!(" {way} of {from}")])
}

fn enemy(names: &Names, most: usize) -> Answer {
    let view = names.view;
    let own: Vec<_> = view.own().map(|(_, figure)| figure.base()).collect();
    let mut enemies: Vec<_> = view.enemies().map(|(id, _)| id).collect();
    enemies.sort_by_cached_key(|&id| own.iter().map(|it| it.gap_squared(view[id].base())).min());
    let mut answer = Answer::saying(match enemies.len() {
        0 => "No enemy is in sight.".to_owned(),
        count if count > most => format!("{count} in sight. State lists them all. The nearest:"),
        _ => "In sight:".to_owned(),
    });
    answer.say_all(enemies.iter().take(most).map(|&id| say!["  ", sighting(names, id)]));
    answer.say_all(view.heard().into_iter().take(most).map(|at| {
        let noise = narrate::noise(view.map().terrain(at)).to_lowercase();
        say![
            format!("Heard: {noise} at {at}"),
            bearing(names, at.into()).map(|it| say![", ", it]),
            "."
        ]
    }));
    answer.say_all(view.arrivals().iter().take(most).map(|it| {
        let who = narrate::arriving(view.scenario(), it);
        let place =
            say![format!(" at {}", it.base.from), bearing(names, it.base).map(|it| say![", ", it])];
        say![format!("Coming on turn {}: {who}", it.turn), place, "."]
    }));
    let mut lost: Vec<_> = view.lost_sight().collect();
    lost.sort_by_key(|(_, seen)| std::cmp::Reverse(seen.turn));
    // An old trace matters little beside what is in plain view.
    lost.truncate(most.saturating_sub(enemies.len()));
    answer.say_all(lost.chunk_by(|one, next| one.1.turn == next.1.turn).map(|traces| {
        let each = traces.iter().map(|&(id, seen)| format!("{} at {}", view.name(id), seen.at));
        format!("Last seen on turn {}: {}.", traces[0].1.turn, listed(each))
    }));
    answer
}

/// `rex, charging, 48 of 70 hit points: 14" east of Able, at 20,4. It can reach Able.`
pub fn sighting(names: &Names, id: FigureId) -> Line {
    let (view, figure, kind) = (names.view, names.view[id], names.view.kind(id));
    let name = view.name(id);
    let explains_itself = kind.name.split(' ').any(|word| name.starts_with(word));
    // A structure's title says more than its kind does.
    let title = Some(view.title(id)).filter(|it| kind.is_structure() && !same_name(it, &name));
    let what = title.as_deref().unwrap_or(&kind.name);
    let what = (!explains_itself).then(|| format!(", {what}"));
    let doing = narrate::doing(view.scenario(), names.scene, &Piece::of(id, &figure));
    let doing = figure.squad.is_none().then(|| format!(", {doing}"));
    let conditions: String = narrate::conditions(view, id).map(|it| format!(", {it}")).collect();
    let bearing = bearing(names, figure.base()).map(|it| say![it, ", "]);
    let cover = view.is_in_cover(id).then_some(", in cover");
    let mut threatened: Vec<_> = (names.planner.threat(id).victims().into_iter())
        .filter(|&other| !view.is_enemy(&view[other]) && view.outcome().is_none())
        .map(|other| names.of_group(Group::of(view, other)))
        .collect();
    threatened.sort();
    threatened.dedup();
    let can = if kind.is_creature() { "It can reach" } else { "Can fire on" };
    let threat = (!threatened.is_empty()).then(|| format!(" {can} {}.", listed(threatened)));
    let at = format!("at {}", figure.at);
    say![&*name, what, doing, conditions, health(view, id), ": ", bearing, at, cover, ".", threat]
}

/// `7 attacks, needing 10. Damage 4.1 on average, kill 0%.` Nothing if nobody could attack.
pub fn summary(preview: &Preview) -> Option<String> {
    let AttackPreview { volley, odds, breaks_lure, .. } = preview.attack.as_ref()?;
    let needs = volley.shots.iter().map(|shot| shot.aim.needs());
    let needing = match (needs.clone().min()?, needs.max()?) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let (about, attacks) = (roughly(odds), counted(volley.shots.len(), "attack"));
    let result = match odds.damage.is_empty() {
        true => "Kill".to_owned(),
        false => format!("Damage {about}{:.1} on average, kill", odds.mean_damage()),
    };
    let lure = if breaks_lure.is_some() { " It may undo a trick." } else { "" };
    Some(format!("{attacks}, needing {needing}. {result} {about}{}.{lure}", percent(odds.kill)))
}

/// Each way in which the group could attack, at the best target that it could attack so.
fn attacks(names: &Names, who: Group) -> Vec<String> {
    let (view, name) = (names.view, names.of_group(who));
    if let Phase::Deployment(_) = view.phase() {
        return Vec::new();
    }
    let members = who.members(view);
    let enemies = session::targets(view, &members);
    let targets = || enemies.iter().copied().take(MOST_IN_BRIEF);
    let offer = |verb: &str, preview: Preview, weapon: &str| {
        let (target, summary) = (view.name(preview.target()?), summary(&preview)?);
        Some(format!("  {verb} {name} {target}{weapon}: {summary}"))
    };
    let volley = |target, weapons| names.planner.preview(Command::Volley { who, target, weapons });
    let fire = targets().find_map(|it| offer("attack", volley(it, Weapons::Usual).ok()?, ""));
    let rockets = targets().find_map(|target| {
        let held = Volley::plan(view, who, target, Weapons::Usual).held;
        let (holder, _) = held.into_iter().find(|&(_, hold)| hold == Hold::OneShot)?;
        let weapon = &view.kind(holder).attacks.iter().find(|attack| attack.one_shot)?.name;
        let preview = volley(target, Weapons::named(view, who, weapon)?).ok()?;
        offer("attack", preview, &format!(" {weapon}"))
    });
    let charge = targets().next().and_then(|target| {
        let command = Command::Close { who, target, weapons: Weapons::Usual };
        let preview = names.planner.preview(command).ok()?;
        let touches = |&(id, at): &(FigureId, _)| {
            !view.kind(id).is_vehicle() && view[id].base_at(at).touches(view[target].base())
        };
        preview.moves.iter().any(touches).then(|| offer("charge", preview, ""))?
    });
    let specials = Special::ALL.into_iter().filter(|it| it.is_ready(view, &members));
    let specials = specials.filter_map(|special| {
        let target = targets().find(|&it| special.against(view, who, it).check(view).is_ok())?;
        Some(format!("  {} {name} {}", special.words().0, view.name(target)))
    });
    [fire, rockets, charge].into_iter().flatten().chain(specials).collect()
}

fn choices(names: &Names) -> Vec<String> {
    /// In a vast battle the others have their offers once these have acted.
    const MOST_GROUPS: usize = 9;
    let view = names.view;
    if view.outcome().is_some() {
        return Vec::new();
    }
    let groups = Group::all(view);
    let mut lines = vec!["You can:".to_owned()];
    let for_first_few = |offers: fn(&Names, Group) -> Vec<String>| {
        let each = groups.iter().map(move |&own| offers(names, own));
        each.filter(|lines| !lines.is_empty()).take(MOST_GROUPS).flatten()
    };
    lines.extend(for_first_few(attacks));
    if let Phase::Deployment(_) = view.phase() {
        lines.push("  place WHO X,Y".to_owned());
    }
    let can_move = |own: &&Group| own.members(view).iter().any(|&id| view.may_move(id).is_ok());
    if let Some(&own) = groups.iter().find(can_move).filter(|_| lines.len() == 1) {
        let traced = view.lost_sight().max_by_key(|(_, seen)| seen.turn).map(|(id, _)| id);
        let best = session::targets(view, &own.members(view)).first().copied();
        let enemy = best.or(traced).map(|id| view.name(id));
        let zone = zones(view).next().map(|zone| zone.name.as_str().into());
        let middle = || view.map().bounds().centre().to_string().into();
        lines.push(format!(
            "  move {} {}",
            names.of_group(own),
            zone.or(enemy).unwrap_or_else(middle)
        ));
    }
    lines.extend(for_first_few(fieldcraft::offers));
    let instinct = if let Phase::Creatures(_) = view.phase() { "instinct, " } else { "" };
    lines.push(format!("  move, odds, intent, look, hint, {instinct}auto or end"));
    lines
}

/// For a battle that is over, so nothing is held back.
pub fn story(seat: &Seat) -> Answer {
    let (scenario, story) = (seat.scenario(), seat.replay().story(seat.viewer()));
    let mut answer = Answer::default();
    answer.say_all(story.turning_point.clone().map(|line| say!["The turning point: ", line]));
    for side in scenario.side_ids() {
        let strength = &story.strength[side.index()];
        let [first, last] = [strength.first(), strength.last()].map(|it| it.unwrap_or(&0));
        let name = &scenario.side(side).name;
        answer.say(format!("{name}: strength {first} at the start, {last} at the end."));
        answer.say(format!("  {}", story.luck[side.index()].line()));
        let best = &story.best_shots[side.index()];
        answer.say_all(best.iter().map(|shot| say!["  Best blow: ", shot.line()]));
        let fallen = story.fallen.iter().filter(|fallen| fallen.side == side);
        let fallen = Line::joined(fallen.map(|fallen| fallen.line()), "; ");
        answer.say_all((!fallen.is_empty()).then(|| say!["  Fallen: ", fallen, "."]));
        answer.say_all(story.runaways(side).map(|line| format!("  {line}")));
    }
    answer
}
