//! What each medal asks for, and how it stands.

use std::fmt;

use super::goals::{among, led, names, way_words};
use super::listed;
use crate::engine::model::{Feat, Means, Medal, Scenario, Stages};
use crate::engine::rules::medals::MedalState;
use crate::engine::rules::victory::Progress;

/// A medal in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub title: String,
    /// `Win by turn 5 and lose nobody`.
    pub task: String,
    pub state: MedalState,
}

impl Citation {
    /// `1 of 3`. Empty if there is nothing to count.
    pub fn progress(&self) -> String {
        match self.state {
            MedalState::Open(Some(Progress { done, needed })) => format!("{done} of {needed}"),
            _ => String::new(),
        }
    }

    /// `won`, `missed`, or else its progress.
    pub fn standing(&self) -> String {
        match self.state {
            MedalState::Open(_) => self.progress(),
            MedalState::Won => "won".to_owned(),
            MedalState::Missed => "missed".to_owned(),
        }
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.task)?;
        match self.standing().as_str() {
            "" => Ok(()),
            standing => write!(f, " ({standing})"),
        }
    }
}

/// The scenario's medals, as far as there are states for them.
pub fn medals(scenario: &Scenario, states: impl IntoIterator<Item = MedalState>) -> Vec<Citation> {
    let cite = |(medal, state): (&Medal, _)| Citation {
        title: medal.title.clone(),
        task: task(scenario, medal),
        state,
    };
    scenario.medals.iter().zip(states).map(cite).collect()
}

fn task(scenario: &Scenario, medal: &Medal) -> String {
    let mut win = "Win".to_owned();
    let mut deeds = Vec::new();
    for feat in &medal.feats {
        deeds.push(match feat {
            Feat::ByTurn(turn) => {
                win += &format!(" by turn {turn}");
                continue;
            }
            Feat::Achieve(way) => {
                let steps = Stages::UNCHANGED.of(scenario, Medal::SIDE).way(*way);
                led("also", way_words(scenario, Medal::SIDE, steps))
            }
            Feat::NoLoss => "lose nobody".to_owned(),
            Feat::NoShot if scenario.has_squads(Medal::SIDE) => "fire no shot".to_owned(),
            Feat::NoShot => "attack nobody".to_owned(),
            Feat::Kill { figures, count, by } => {
                let whom = match (figures.len(), usize::from(*count)) {
                    (0, count) => enemies(count),
                    (all, count) if count < all => {
                        let side = scenario.muster(figures[0]).side;
                        match all == scenario.force(side).count() && scenario.has_squads(side) {
                            true => format!("{count} of {}", scenario.side(side).name),
                            false => format!("{count} of {}", among(scenario, figures)),
                        }
                    }
                    _ => names(scenario, figures),
                };
                match by {
                    None => format!("kill {whom}"),
                    Some(Means::Creature) => format!("have a creature kill {whom}"),
                    Some(Means::Stampede) => format!("kill {whom} with a stampede"),
                    Some(Means::Fire) => format!("kill {whom} with fire"),
                    Some(Means::Trap) => format!("kill {whom} by trapping"),
                    Some(Means::Blast) => format!("blow up {whom}"),
                }
            }
            Feat::OneBlast(count) => format!("kill {} with one blast", enemies((*count).into())),
            Feat::Unused(gear) => format!("use no {gear}"),
            Feat::Untouched(figures) => format!("let nothing attack {}", names(scenario, figures)),
            Feat::Spare(figures) => {
                let is_structure = |&id| scenario.kind(scenario.muster(id).kind).is_structure();
                let state = if figures.iter().all(is_structure) { "standing" } else { "alive" };
                format!("leave {} {state}", names(scenario, figures))
            }
        });
    }
    listed([win].into_iter().chain(deeds))
}

fn enemies(count: usize) -> String {
    if count == 1 { "an enemy".to_owned() } else { format!("{count} enemies") }
}
