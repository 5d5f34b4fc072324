//! What a side is fighting for.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{counted, listed};
use crate::engine::model::{
    Ending, FigureId, Muster, Objective, ObjectiveId, Objectives, Piece, Purpose, Scenario, SideId,
    Stage, Stages, Status, Step, Zone,
};
use crate::engine::rules::victory::{
    Progress, army_spared_the_last_turn, holds_out, hunts_trophies, may_arrive,
};
use crate::engine::view::Scene;

/// More figures than this are counted, and not named.
pub(super) const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// `Kill T. rex`.
    pub task: String,
    /// The same in fewer words, for a narrow window.
    pub brief: String,
    /// `1 of 3`. Empty if there is nothing to count.
    pub progress: String,
    /// Its place among the side's objectives, and how far it has got. Beating the enemy has none.
    pub objective: Option<(ObjectiveId, Progress)>,
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.progress.as_str() {
            "" => f.write_str(&self.task),
            progress => write!(f, "{} ({progress})", self.task),
        }
    }
}

/// The side's objectives, or else the default one, with the progress that the scene shows.
pub fn goals(scenario: &Scenario, side: SideId, scene: &Scene) -> Vec<Goal> {
    let objectives = scene.objectives(scenario, side);
    let goal = |(lead, step): (&str, Step)| {
        let wanted = step.objective;
        let count @ Progress { done, needed } = progress(scenario, side, scene, wanted);
        let progress = match wanted {
            _ if step.stage == Stage::Later => String::new(),
            _ if step.stage == Stage::Done => "done".to_owned(),
            _ if is_too_far(scenario, side, scene, wanted) => "too far now".to_owned(),
            Objective::Destroy(_) | Objective::Protect(_) | Objective::Reach { .. }
                if needed == 1 =>
            {
                String::new()
            }
            Objective::Protect(_) => format!("{done} of {needed} safe"),
            Objective::HoldOut if scene.outcome.is_some() => String::new(),
            Objective::HoldOut if is_spared_the_last_turn(scenario, side, scene) => {
                match needed.saturating_sub(done + 1) {
                    0 => "last attack".to_owned(),
                    1 => "last orders".to_owned(),
                    turns => counted(turns as usize, "turn") + " to go",
                }
            }
            Objective::HoldOut => counted(needed.saturating_sub(done) as usize, "turn") + " to go",
            Objective::Trophies { points: None } => standings(scenario, scene),
            Objective::Hold { zone, .. } if is_contested(scenario, side, scene, zone) => {
                format!("{done} of {needed}, enemy in it")
            }
            _ => format!("{done} of {needed}"),
        };
        Goal {
            task: led(lead, objective(scenario, wanted)),
            brief: led(lead, in_brief(scenario, wanted)),
            progress,
            objective: Some((step.place, count)),
        }
    };
    let mut has_a_way = false;
    let goals = shown(objectives).flat_map(|way| {
        let is_a_way = !way[0].is_protect();
        let first = if is_a_way && std::mem::replace(&mut has_a_way, true) { "Or" } else { "" };
        let is_finished = !way.iter().any(Step::is_ahead);
        let left = way.into_iter().filter(move |step| step.is_ahead() || is_finished);
        let steps = left.sorted_by_key(|step| step.stage == Stage::Later).enumerate();
        steps.map(move |(number, step)| match step.stage {
            _ if number == 0 => (first, step),
            Stage::Later => ("Then", step),
            _ => ("And", step),
        })
    });
    let default =
        has_default_goal(scenario, side, objectives).then(|| default_goal(scenario, side, scene));
    goals.map(goal).chain(default).collect()
}

/// Whether an enemy that is in sight keeps the side from holding the zone.
pub(super) fn is_contested(scenario: &Scenario, side: SideId, scene: &Scene, zone: &Zone) -> bool {
    let mut inside = scene.standing().filter(|it| it.base().overlaps(zone.area));
    inside.any(|it| !scenario.are_friends(side, it.side) && scenario.kind(it.kind).fights())
}

/// Whether too few of those who are left could get to any of its exits in time.
fn is_too_far(scenario: &Scenario, side: SideId, scene: &Scene, objective: &Objective) -> bool {
    let Objective::Reach { zone, figures, count, .. } = objective else { return false };
    let turns = (scenario.turns.0 + 1).saturating_sub(scene.turn.0);
    let is_late = |it: &&Piece| {
        let mut exits = scene.objectives(scenario, side).exits(figures).chain([zone]);
        !exits.any(|exit| may_arrive(scenario, it, exit.area, turns))
    };
    let all = match figures.len() {
        0 => scenario.figures.iter().filter(|it| scenario.are_friends(side, it.side)).count(),
        all => all,
    };
    let known = concerned(scenario, scene, side, figures);
    let late = known.clone().filter(is_late).count();
    let lost = known.clone().filter(|it| scene.is_lost(it)).count();
    late > 0 && all + known.filter(|it| it.part > 0).count() < late + lost + usize::from(*count)
}

/// Whether an army that holds out wins as soon as the creatures have had their last turn.
fn is_spared_the_last_turn(scenario: &Scenario, side: SideId, scene: &Scene) -> bool {
    let army = army_spared_the_last_turn(scenario, &scene.stages);
    army.is_some_and(|army| scenario.are_friends(army, side))
        && holds_out(scene.objectives(scenario, side))
}

/// What the side is told of: each way to win, each charge to protect and each notice, in order.
fn shown<'a>(objectives: Objectives<'a>) -> impl Iterator<Item = Vec<Step<'a>>> {
    let each =
        objectives.steps().filter(|step| step.purpose != Purpose::Medal).flat_map(move |step| {
            let way = (step.way == step.place).then(|| objectives.way(step.way).collect_vec());
            way.into_iter()
                .chain((step.is_protect() && step.stage == Stage::Open).then(|| vec![step]))
        });
    each.filter(|steps| !steps.is_empty())
}

fn has_default_goal(scenario: &Scenario, side: SideId, objectives: Objectives) -> bool {
    !scenario.side(side).must_finish
        && objectives.binding().next().is_none()
        && objectives.ways().next().is_none()
}

/// An order, after the word that joins it to the one before.
pub(super) fn led(lead: &str, order: String) -> String {
    match order.split_at_checked(1) {
        Some((first, rest)) if !lead.is_empty() => format!("{lead} {}{rest}", first.to_lowercase()),
        _ => order,
    }
}

/// `Kill Queen and hold the mill for 2 turns, then reach the west edge`.
pub(super) fn way_words<'a>(
    scenario: &Scenario,
    side: SideId,
    steps: impl Iterator<Item = Step<'a>>,
) -> String {
    let (terms, mut last) = (&scenario.side(side).terms, None);
    let words = steps.map(|step| {
        let after = terms.get(step.place.index()).map(|terms| &terms.after);
        let lead = match last.replace(step.place) {
            None => "",
            Some(last) if after.is_some_and(|after| after.contains(&last)) => ", then",
            Some(_) => " and",
        };
        led(lead, objective(scenario, step.objective))
    });
    words.collect()
}

/// How far the side is with an objective, as far as the scene shows.
pub(super) fn progress(
    scenario: &Scenario,
    side: SideId,
    scene: &Scene,
    objective: &Objective,
) -> Progress {
    let standing = scene.standings[side.index()];
    let (done, needed) = match objective {
        Objective::Destroy(figures) => {
            let pieces = concerned(scenario, scene, side, figures);
            let (dead, alive): (Vec<&Piece>, Vec<_>) =
                pieces.partition(|it| it.status == Status::Dead);
            let mut dead: FxHashSet<_> = dead.iter().map(|piece| piece.origin).collect();
            // A creature lives on in any piece of it, even one that is out of sight.
            let unseen = scene.traces.iter().map(|trace| trace.origin);
            let unseen = unseen.filter(|&origin| scenario.muster(origin).squad.is_none());
            for origin in alive.iter().map(|piece| piece.origin).chain(unseen) {
                dead.remove(&origin);
            }
            (dead.len(), figures.len())
        }
        Objective::Protect(figures) => {
            let is_lost = |&&id: &&FigureId| scene.piece(id).is_some_and(|it| scene.is_lost(it));
            (figures.len() - figures.iter().filter(is_lost).count(), figures.len())
        }
        Objective::HoldOut => match scene.outcome.map(|outcome| outcome.ending) {
            Some(Ending::TurnLimit | Ending::Trophies) => {
                (scenario.turns.0.into(), scenario.turns.0.into())
            }
            _ => (scene.turn.0.saturating_sub(1).into(), scenario.turns.0.into()),
        },
        Objective::Hold { turns, .. } => (standing.turns_held.into(), (*turns).into()),
        Objective::Reach { zone, figures, count, stay: true } => {
            let is_there = |it: &&Piece| it.is_in_play() && it.base().overlaps(zone.area);
            (concerned(scenario, scene, side, figures).filter(is_there).count(), (*count).into())
        }
        Objective::Reach { figures, count, .. } => {
            let arrived =
                concerned(scenario, scene, side, figures).filter(|it| scene.has_arrived(it.id));
            (arrived.count(), (*count).into())
        }
        Objective::Trophies { points } => {
            (standing.trophies as usize, points.unwrap_or(0) as usize)
        }
    };
    Progress { done: done as u32, needed: needed as u32 }
}

/// The known pieces of the figures that an objective names, or the side's own if it names none.
pub(super) fn concerned<'s>(
    scenario: &'s Scenario,
    scene: &'s Scene,
    side: SideId,
    figures: &[FigureId],
) -> impl Iterator<Item = &'s Piece> + Clone + use<'s> {
    let figures: FxHashSet<_> = figures.iter().copied().collect();
    scene.pieces.iter().filter(move |piece| match figures.is_empty() {
        true => scenario.are_friends(side, piece.side),
        false => figures.contains(&piece.origin) && !piece.is_bailed_out(),
    })
}

/// `Worth 12 trophy points`, for a creature whose death would score for the side. Those who hunt
/// for meat are told of no points.
pub fn trophy(scenario: &Scenario, side: SideId, piece: &Piece) -> Option<String> {
    let kind = scenario.kind(piece.kind);
    let scores = hunts_trophies(scenario, side)
        && scenario.prey.is_none()
        && kind.is_creature()
        && !scenario.are_friends(side, piece.side);
    scores.then(|| format!("Worth {}", counted(kind.points.into(), "trophy point")))
}

fn standings(scenario: &Scenario, scene: &Scene) -> String {
    let trophies = |side: SideId| scene.standings[side.index()].trophies;
    let score = |&side| format!("{} {}", scenario.side(side).name, trophies(side));
    let hunters = scenario.alliances().filter(|&side| hunts_trophies(scenario, side));
    match hunters.collect::<Vec<_>>()[..] {
        [only] => counted(trophies(only) as usize, "point"),
        ref rivals => rivals.iter().map(score).collect::<Vec<_>>().join(", "),
    }
}

/// What a side has to do at these stages, with no word of how far it has got:
/// `Reach the far bank, or kill T. rex. Either way, protect Quill`.
pub fn mission(scenario: &Scenario, side: SideId, stages: &Stages) -> String {
    let objectives = stages.of(scenario, side);
    let default =
        has_default_goal(scenario, side, objectives).then(|| default_task(scenario, side));
    let (charges, ways): (Vec<_>, Vec<_>) = shown(objectives).partition(|it| it[0].is_protect());
    let words = |steps: Vec<Step>| match steps[..] {
        [step] => objective(scenario, &with_its_exits(objectives, step.objective)),
        _ => way_words(scenario, side, steps.into_iter()),
    };
    let ways = ways.into_iter().map(words).unique().chain(default.map(str::to_owned));
    let ways = ways.chain(their_charges(scenario, side, stages)).collect_vec();
    let link = if ways.len() > 1 { ". Either way," } else { ", and" };
    let ways = ways.into_iter().reduce(|all, next| all + &led(", or", next));
    let charges = charges.into_iter().map(words).reduce(|all, next| all + &led(" and", next));
    match (ways, charges) {
        (Some(ways), Some(charges)) => ways + &led(link, charges),
        (ways, charges) => ways.or(charges).unwrap_or_default(),
    }
}

/// `Destroy Infirmary`, for whatever a side's only rival has to protect, if its loss is a win.
fn their_charges(scenario: &Scenario, side: SideId, stages: &Stages) -> Vec<String> {
    let rivals = scenario.alliances().filter(|&it| !scenario.are_friends(side, it));
    let rival = rivals.exactly_one().ok().filter(|_| !scenario.side(side).must_finish);
    let own = stages.of(scenario, side);
    let theirs = rival.into_iter().flat_map(|it| stages.of(scenario, it).binding());
    let charges = theirs.filter_map(|it| match it {
        Objective::Protect(figures)
            if !own.binding().contains(&Objective::Destroy(figures.clone())) =>
        {
            Some(format!("Destroy {}", any_of(scenario, figures)))
        }
        _ => None,
    });
    charges.collect()
}

fn faces_an_army(scenario: &Scenario, own: SideId) -> bool {
    scenario.squads.iter().any(|squad| !scenario.are_friends(own, squad.side))
}

fn default_task(scenario: &Scenario, own: SideId) -> &'static str {
    let is_a_lair =
        |it: &Muster| !scenario.are_friends(own, it.side) && scenario.kind(it.kind).is_structure();
    if faces_an_army(scenario, own) {
        "Destroy three quarters of the enemy"
    } else if scenario.has_an_army(own) && scenario.figures.iter().any(is_a_lair) {
        "Destroy all of the enemy"
    } else if scenario.has_an_army(own) {
        "Kill or drive off every creature"
    } else if scenario.side_ids().any(|side| {
        !scenario.are_friends(own, side) && holds_out(Stages::UNCHANGED.of(scenario, side))
    }) {
        "Kill or drive off the enemy"
    } else {
        "Survive"
    }
}

/// In fog, how many enemies there are in all is not the side's to know.
fn default_goal(scenario: &Scenario, side: SideId, scene: &Scene) -> Goal {
    let counts_units = faces_an_army(scenario, side);
    let counts = |piece: &&Piece| piece.squad.is_some() == counts_units && !piece.is_bailed_out();
    let enemies =
        scene.pieces.iter().filter(|piece| !scenario.are_friends(side, piece.side)).filter(counts);
    let progress = match enemies.filter(|piece| scene.is_lost(piece)).count() {
        0 => String::new(),
        done => format!("{done} so far"),
    };
    let task = default_task(scenario, side).to_owned();
    let brief = if task.contains(' ') { "Beat the enemy".to_owned() } else { task.clone() };
    Goal { task, brief, progress, objective: None }
}

/// As an order: `Hold the ford for 3 turns`.
pub fn objective(scenario: &Scenario, objective: &Objective) -> String {
    match objective {
        Objective::Destroy(figures) => {
            let is_creature =
                |&id: &FigureId| scenario.kind(scenario.muster(id).kind).is_creature();
            let verb = if figures.iter().all(is_creature) { "Kill" } else { "Destroy" };
            format!("{verb} {}", names(scenario, figures))
        }
        Objective::Protect(figures) => format!("Protect {}", names(scenario, figures)),
        Objective::HoldOut => format!("Hold out to the end of turn {}", scenario.turns),
        Objective::Hold { zone, turns } => {
            format!("Hold {} for {}", zone.name, counted((*turns).into(), "turn"))
        }
        Objective::Reach { zone, figures, count, .. } => {
            match (&figures[..], usize::from(*count)) {
                ([], 1) => format!("Reach {}", zone.name),
                ([], count) => format!("Get {count} figures to {}", zone.name),
                (_, 1) => format!("Get {} to {}", any_of(scenario, figures), zone.name),
                (_, count) if count < figures.len() => {
                    format!("Get {count} of {} to {}", among(scenario, figures), zone.name)
                }
                _ => format!("Get {} to {}", names(scenario, figures), zone.name),
            }
        }
        Objective::Trophies { points: Some(points) } => {
            format!("Score {}", counted(*points as usize, "trophy point"))
        }
        Objective::Trophies { points: None } if scenario.prey.is_some() => {
            "Bring down all that you can".to_owned()
        }
        Objective::Trophies { points: None } => "Score the most trophy points".to_owned(),
    }
}

/// As [`objective`], less whatever its progress tells.
fn in_brief(scenario: &Scenario, wanted: &Objective) -> String {
    let full = objective(scenario, wanted);
    match wanted {
        Objective::Destroy(figures) | Objective::Protect(figures) if figures.len() > 1 => {
            let verb = full.split(' ').next().unwrap_or_default();
            let mut kinds =
                figures.iter().map(|&id| &scenario.kind(scenario.muster(id).kind).plural);
            match (kinds.all_equal_value(), figures.len()) {
                (Ok(plural), _) => format!("{verb} {plural}"),
                (_, 2) => format!("{verb} both"),
                (_, all) => format!("{verb} all {all}"),
            }
        }
        Objective::HoldOut => "Hold out".to_owned(),
        Objective::Hold { zone, .. } => format!("Hold {}", zone.name),
        Objective::Reach { zone, .. } => format!("Reach {}", zone.name),
        Objective::Trophies { .. } => "Take trophies".to_owned(),
        _ => full,
    }
}

/// The objective, naming every zone whose arrivals count towards it: `the racks or the boats`.
pub(super) fn with_its_exits(objectives: Objectives, objective: &Objective) -> Objective {
    let mut objective = objective.clone();
    if let Objective::Reach { zone, figures, stay: false, .. } = &mut objective {
        let exits = objectives.exits(figures).map(|it| it.name.as_str()).collect_vec();
        if exits.contains(&zone.name.as_str()) {
            zone.name = exits.join(" or ");
        }
    }
    objective
}

/// `Ant 1 and Ant 2`, `Able`, or `the 5 Aurochs and Lizard`.
pub(super) fn names(scenario: &Scenario, figures: &[FigureId]) -> String {
    let musters = figures.iter().map(|&id| scenario.muster(id));
    // The numbers of a whole pack tell nothing.
    let first = musters.clone().next().map(|it| it.kind);
    let is_a_pack = figures.len() > 1
        && musters.clone().all(|it| Some(it.kind) == first && it.title.ends_with(char::is_numeric))
        && scenario.figures.iter().filter(|it| Some(it.kind) == first).count() == figures.len();
    if figures.len() <= MOST_NAMED && !is_a_pack {
        return listed(musters.map(|muster| &muster.title));
    }
    let first = scenario.muster(figures[0]);
    match first.squad.map(|squad| scenario.squad(squad)) {
        Some(squad) if squad.members == figures => squad.name.clone(),
        _ => {
            let counts = musters.clone().counts_by(|it| &scenario.kind(it.kind).label);
            let firsts = musters.unique_by(|it| &scenario.kind(it.kind).label);
            listed(firsts.map(|it| match scenario.kind(it.kind) {
                kind if counts[&kind.label] == 1 => it.title.clone(),
                kind => format!("the {} {}", counts[&kind.label], kind.plural),
            }))
        }
    }
}

/// As [`names`], to follow `3 of`. A mixed company goes uncounted: `the Wolves and Bears`.
pub(super) fn among(scenario: &Scenario, figures: &[FigureId]) -> String {
    let musters = figures.iter().map(|&id| scenario.muster(id));
    let kinds = musters.clone().map(|it| &scenario.kind(it.kind).plural).unique().collect_vec();
    match figures.len() > MOST_NAMED
        && kinds.len() > 1
        && musters.clone().all(|it| it.squad.is_none())
    {
        true => format!("the {}", listed(kinds)),
        false => names(scenario, figures),
    }
}

/// `Ant 1 or Ant 2`, `a dire wolf or cave bear` if they are all that there are, or `any of Able`.
pub(super) fn any_of(scenario: &Scenario, figures: &[FigureId]) -> String {
    let either = |all: Vec<&String>| match &all[..] {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.iter().join(", ")),
        one => one.iter().join(""),
    };
    let musters = figures.iter().map(|&id| scenario.muster(id));
    if figures.len() <= MOST_NAMED {
        return either(musters.map(|it| &it.title).collect());
    }
    let kinds = musters.clone().map(|it| it.kind).unique().collect_vec();
    let kin = scenario.figures.iter().filter(|it| kinds.contains(&it.kind));
    // The map calls archaeotheria Giant hogs, so their name would tell nothing.
    let has_another_name = kinds.iter().map(|&it| scenario.kind(it)).any(|kind| {
        !kind
            .plural
            .to_lowercase()
            .starts_with(kind.name.to_lowercase().trim_end_matches(['f', 'y']))
    });
    if has_another_name
        || kin.count() > figures.len()
        || musters.clone().any(|it| it.squad.is_some())
    {
        return format!("any of {}", among(scenario, figures));
    }
    super::one(&either(kinds.iter().map(|&it| &scenario.kind(it).name).collect()))
}

/// As [`any_of`], for what has already happened.
pub(super) fn one_of(scenario: &Scenario, figures: &[FigureId]) -> String {
    match figures {
        [_, _, _, ..] if figures.len() <= MOST_NAMED => {
            format!("one of {}", names(scenario, figures))
        }
        _ => any_of(scenario, figures).replacen("any of", "one of", 1),
    }
}
