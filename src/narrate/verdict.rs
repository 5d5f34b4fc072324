//! How a battle came out, and why.

use super::goals::{led, objective, one_of, with_its_exits};
use super::grammar::is_plural;
use super::script::what_happened;
use super::{Ink, Line, Span, capitalised, listed, say};
use crate::engine::model::{Ending, Objective, ObjectiveId, Outcome, Scenario, SideId, Stages};
use crate::engine::rules::victory::{army_spared_the_last_turn, hunts_trophies};
use crate::engine::view::Viewer;

/// How a battle ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// `Victory`, `Defeat`, `Draw`, `No kill`, `Called off`, or for the umpire, `Victory for Army`.
    pub headline: Span,
    pub reason: String,
}

impl Verdict {
    pub fn line(self) -> Line {
        say![self.headline, ". ", self.reason]
    }
}

pub fn verdict(scenario: &Scenario, viewer: Viewer, outcome: Outcome) -> Verdict {
    let name = |side: SideId| listed(scenario.alliance(side).map(|it| &scenario.side(it).name));
    let hunters = scenario.alliances().filter(|&side| hunts_trophies(scenario, side)).count();
    let is_a_hunt = scenario.prey.is_some() || scenario.side(SideId(0)).stakes.is_some();
    if is_a_hunt && outcome.ending == Ending::Conceded(SideId(0)) {
        let reason = "The hunters have had enough.".to_owned();
        return Verdict { headline: Span::number("Called off"), reason };
    }
    let headline = match (outcome.winner, viewer) {
        (None, _) if outcome.ending == Ending::Trophies && hunters == 1 => Span::number("No kill"),
        (None, Viewer::Side(side)) if matches!(outcome.ending, Ending::Defeated(it, _) if scenario.are_friends(side, it)) => {
            Span::new(Ink::Bad, "Defeat")
        }
        (None, _) => Span::number("Draw"),
        (Some(winner), Viewer::Umpire) => Span::number(format!("Victory for {}", name(winner))),
        (_, Viewer::Side(side)) if scenario.has_won(side, outcome) => {
            Span::new(Ink::Good, "Victory")
        }
        (Some(_), Viewer::Side(_)) => Span::new(Ink::Bad, "Defeat"),
    };
    let wanted = |side: SideId, place: ObjectiveId| {
        let wanted = scenario.side(side).objectives.get(place.index());
        wanted.map(|it| with_its_exits(Stages::UNCHANGED.of(scenario, side), it))
    };
    let is_own = |side: SideId| scenario.alliance(side).any(|it| viewer == it.into());
    let who = |side| if is_own(side) { "You".to_owned() } else { name(side) };
    let reason = match (outcome.ending, outcome.winner) {
        (Ending::Achieved(place), Some(side)) => {
            let task = wanted(side, place).map(|it| format!(": {}", objective(scenario, &it)));
            format!("{} achieved the objective{}.", who(side), task.unwrap_or_default())
        }
        (Ending::Achieved(_), None) => "The objective was achieved.".to_owned(),
        (Ending::Failed(side, place), _) => {
            let one_of = |figures| capitalised(&one_of(scenario, figures));
            match &wanted(side, place) {
                Some(Objective::Protect(figures)) => format!("{} was lost.", one_of(figures)),
                Some(Objective::Destroy(figures)) => format!("{} got away.", one_of(figures)),
                Some(task) => {
                    let task = led("could no longer", objective(scenario, task));
                    format!("{} {task} by the end of turn {}.", who(side), scenario.turns)
                }
                None => format!("{} failed in the objective.", who(side)),
            }
        }
        (Ending::Beaten(side), _) if scenario.has_an_army(side) => {
            let whose = if is_own(side) {
                "your"
            } else if scenario.side(side).allies.is_empty() && !is_plural(&name(side)) {
                "its"
            } else {
                "their"
            };
            format!("{} lost three quarters of {whose} units.", who(side))
        }
        (Ending::Beaten(side), _) => {
            match scenario.side_ids().filter(|&side| scenario.has_creatures(side)).count() {
                1 => "Every creature is dead or has left the field.".to_owned(),
                _ => format!("Every creature on the {} side is dead or has left.", name(side)),
            }
        }
        (Ending::Conceded(side), _) => format!("{} conceded.", who(side)),
        (Ending::Trophies, Some(side)) if hunts_trophies(scenario, side) => match hunters {
            1 => "The hunt is over, with something to show for it.".to_owned(),
            _ => format!("The hunt is over. {} took the most trophies.", who(side)),
        },
        (Ending::Trophies, None) if hunters == 1 => "The prey has got away.".to_owned(),
        (Ending::Trophies, Some(_)) => "The hunt is over, with too few trophies.".to_owned(),
        (Ending::Trophies, None) => "The hunt is over, and nobody is ahead.".to_owned(),
        (Ending::Won(trigger), winner) => what_happened(scenario, trigger)
            .unwrap_or_else(|| format!("{} won the day.", winner.map_or("Nobody".to_owned(), who))),
        (Ending::Defeated(side, trigger), _) => what_happened(scenario, trigger)
            .unwrap_or_else(|| format!("{} lost the day.", who(side))),
        (Ending::TurnLimit, Some(side))
            if scenario
                .side_ids()
                .any(|it| !scenario.are_friends(side, it) && scenario.side(it).must_finish) =>
        {
            format!("Turn {} ended with the task unfinished.", scenario.turns)
        }
        (Ending::TurnLimit, Some(side))
            if let Viewer::Side(own) = viewer
                && !scenario.are_friends(own, side)
                && scenario.side(own).objectives.iter().any(Objective::is_a_task) =>
        {
            format!("Turn {} ended with your task unfinished.", scenario.turns)
        }
        (Ending::TurnLimit, Some(side))
            if army_spared_the_last_turn(scenario, Stages::UNCHANGED) == Some(side) =>
        {
            format!(
                "{} held on through turn {}'s attack, which was the last.",
                who(side),
                scenario.turns
            )
        }
        (Ending::TurnLimit, Some(side)) => {
            format!("{} held on to the end of turn {}.", who(side), scenario.turns)
        }
        (Ending::TurnLimit, None) => format!("Turn {} ended with nothing decided.", scenario.turns),
    };
    Verdict { headline, reason }
}
