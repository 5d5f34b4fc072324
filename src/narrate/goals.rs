//! What a side is fighting for, and how it came out.

use super::{Ink, Line, Span, counted, forces, listed, say};
use crate::engine::model::{Ending, FigureId, Objective, Outcome, Scenario, SideId};
use crate::engine::view::{Progress, View, Viewer};

/// More figures than this are counted, and not named.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// `Kill T. rex`.
    pub task: String,
    /// `1 of 3`. Empty if there is nothing to count.
    pub progress: String,
}

impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.progress.as_str() {
            "" => f.write_str(&self.task),
            progress => write!(f, "{} ({progress})", self.task),
        }
    }
}

/// The objectives of the viewer's side, or else the default one. There is always at least one.
pub fn goals(view: View) -> Vec<Goal> {
    let scenario = view.scenario();
    let goal = |wanted: &Objective| {
        let Progress { done, needed } = view.progress(wanted);
        let progress = match wanted {
            Objective::Destroy(_) | Objective::Protect(_) | Objective::Reach { .. }
                if needed == 1 =>
            {
                String::new()
            }
            Objective::Protect(_) => format!("{done} of {needed} safe"),
            Objective::HoldOut => counted(needed.saturating_sub(done) as usize, "turn") + " to go",
            Objective::Trophies { points: None } => standings(view),
            _ => format!("{done} of {needed}"),
        };
        Goal { task: objective(scenario, wanted), progress }
    };
    match &scenario.side(view.side()).objectives[..] {
        [] => vec![default_goal(view)],
        objectives => objectives.iter().map(goal).collect(),
    }
}

fn hunts(scenario: &Scenario, side: SideId) -> bool {
    scenario.side(side).objectives.iter().any(|it| matches!(it, Objective::Trophies { .. }))
}

fn standings(view: View) -> String {
    let scenario = view.scenario();
    let score = |&side| format!("{} {}", scenario.side(side).name, view.standing(side).trophies);
    match scenario.side_ids().filter(|&side| hunts(scenario, side)).collect::<Vec<_>>()[..] {
        [only] => counted(view.standing(only).trophies as usize, "point"),
        ref rivals => rivals.iter().map(score).collect::<Vec<_>>().join(", "),
    }
}

/// What a side has to do, with no word of how far it has got.
pub fn tasks(scenario: &Scenario, side: SideId) -> Vec<String> {
    match &scenario.side(side).objectives[..] {
        [] => vec![default_task(scenario, side).to_owned()],
        objectives => objectives.iter().map(|wanted| objective(scenario, wanted)).collect(),
    }
}

fn default_task(scenario: &Scenario, own: SideId) -> &'static str {
    let mut others = scenario.side_ids().filter(|&side| side != own);
    let holds_out =
        |side| side != own && scenario.side(side).objectives.contains(&Objective::HoldOut);
    match others.any(|side| scenario.has_squads(side)) {
        true => "Destroy three quarters of the enemy",
        false if scenario.squads.is_empty() => match scenario.side_ids().any(holds_out) {
            true => "Kill or drive off the enemy",
            false => "Survive",
        },
        false => "Kill or drive off every creature",
    }
}

fn default_goal(view: View) -> Goal {
    // In fog, how many there are in all is not the viewer's to know.
    let progress = match view.enemies_accounted_for() {
        0 => String::new(),
        done => format!("{done} so far"),
    };
    Goal { task: default_task(view.scenario(), view.side()).to_owned(), progress }
}

/// As an order: `Hold the ford for 3 turns`.
pub fn objective(scenario: &Scenario, objective: &Objective) -> String {
    match objective {
        Objective::Destroy(figures) => {
            let is_creature = |&id: &FigureId| scenario.muster(id).squad.is_none();
            let verb = if figures.iter().all(is_creature) { "Kill" } else { "Destroy" };
            format!("{verb} {}", names(scenario, figures))
        }
        Objective::Protect(figures) => format!("Protect {}", names(scenario, figures)),
        Objective::HoldOut => format!("Hold out to the end of turn {}", scenario.turns),
        Objective::Hold { zone, turns } => {
            format!("Hold {} for {}", zone.name, counted((*turns).into(), "turn"))
        }
        Objective::Reach { zone, figures, count } => match (&figures[..], usize::from(*count)) {
            ([], 1) => format!("Reach {}", zone.name),
            ([], count) => format!("Get {count} figures to {}", zone.name),
            (_, count) if count < figures.len() => {
                format!("Get {count} of {} to {}", names(scenario, figures), zone.name)
            }
            _ => format!("Get {} to {}", names(scenario, figures), zone.name),
        },
        Objective::Trophies { points: Some(points) } => format!("Score {points} trophy points"),
        Objective::Trophies { points: None } if scenario.prey.is_some() => {
            "Bring down all that you can".to_owned()
        }
        Objective::Trophies { points: None } => "Score the most trophy points".to_owned(),
    }
}

fn names(scenario: &Scenario, figures: &[FigureId]) -> String {
    let musters = figures.iter().map(|&id| scenario.muster(id));
    if figures.len() <= MOST_NAMED {
        return listed(musters.map(|muster| &muster.title));
    }
    let first = scenario.muster(figures[0]);
    match first.squad.map(|squad| scenario.squad(squad)) {
        Some(squad) if squad.members == figures => squad.name.clone(),
        _ => format!("the {}", forces(scenario, musters.map(|muster| muster.kind))),
    }
}

/// How a battle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `Victory`, `Defeat`, `Draw`, or for the umpire, `Victory for Army`.
    pub headline: Span,
    pub reason: String,
}

impl Verdict {
    pub fn line(self) -> Line {
        say![self.headline, ". ", self.reason]
    }
}

pub fn verdict(scenario: &Scenario, viewer: Viewer, outcome: Outcome) -> Verdict {
    let name = |side: SideId| &scenario.side(side).name;
    let headline = match (outcome.winner, viewer) {
        (None, _) => Span::number("Draw"),
        (Some(winner), Viewer::Umpire) => Span::number(format!("Victory for {}", name(winner))),
        (Some(winner), Viewer::Side(side)) if winner == side => Span::new(Ink::Good, "Victory"),
        (Some(_), Viewer::Side(_)) => Span::new(Ink::Bad, "Defeat"),
    };
    let wanted = |side: SideId, place: u8| {
        let wanted = scenario.side(side).objectives.get(usize::from(place));
        wanted.map(|it| format!(": {}", objective(scenario, it))).unwrap_or_default()
    };
    let is_own = |side: SideId| viewer == side.into();
    let who = |side| if is_own(side) { "You" } else { name(side).as_str() };
    let reason = match (outcome.ending, outcome.winner) {
        (Ending::Achieved(place), Some(side)) => {
            format!("{} achieved the objective{}.", who(side), wanted(side, place))
        }
        (Ending::Achieved(_), None) => "The objective was achieved.".to_owned(),
        (Ending::Failed(side, place), _) => {
            format!("{} failed in the objective{}.", who(side), wanted(side, place))
        }
        (Ending::Beaten(side), _) if scenario.has_squads(side) => {
            let whose = if is_own(side) { "your" } else { "its" };
            format!("{} lost three quarters of {whose} strength.", who(side))
        }
        (Ending::Beaten(side), _) => {
            match scenario.side_ids().filter(|&side| scenario.has_creatures(side)).count() {
                1 => "Every creature is dead or has left the field.".to_owned(),
                _ => format!("Every creature on the {} side is dead or has left.", name(side)),
            }
        }
        (Ending::Conceded(side), _) => format!("{} conceded.", who(side)),
        (Ending::Trophies, Some(side)) if scenario.has_squads(side) => {
            let is_rival = |other| other != side && hunts(scenario, other);
            match scenario.side_ids().any(is_rival) {
                true => format!("The hunt is over. {} took the most trophies.", who(side)),
                false => "The hunt is over, with something to show for it.".to_owned(),
            }
        }
        (Ending::Trophies, Some(_)) => "The hunt is over, with too few trophies.".to_owned(),
        (Ending::Trophies, None) => "The hunt is over, and nobody is ahead.".to_owned(),
        (Ending::TurnLimit, Some(side)) => {
            format!("{} held on to the end of turn {}.", who(side), scenario.turns)
        }
        (Ending::TurnLimit, None) => format!("Turn {} ended with nothing decided.", scenario.turns),
    };
    Verdict { headline, reason }
}
