//! What each medal asks for, and how it stands.

use std::fmt;

use super::goals::{among, any_of, led, names, one_of, way_words};
use super::{Ink, Line, Span, capitalised, listed, named, sampled, say};
use crate::engine::forecast::{Chance, EnemyOutlook, Outlook};
use crate::engine::model::{Feat, Means, Medal, Scenario, Stages};
use crate::engine::rules::medals::{Flaw, MedalJudge, MedalState};
use crate::engine::rules::victory::Progress;
use crate::engine::view::View;

/// A medal in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub title: String,
    /// `Win by turn 5 and lose nobody`.
    pub task: String,
    pub state: MedalState,
    /// Why it was missed, as a sentence, unless only the win was lacking.
    pub flaw: Option<String>,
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
        flaw: None,
    };
    scenario.medals.iter().zip(states).map(cite).collect()
}

/// The medals as the judge finds them.
pub fn medals_judged(scenario: &Scenario, judge: &MedalJudge) -> Vec<Citation> {
    let explain = |(citation, medal)| Citation {
        flaw: judge.flaw(medal).map(|it| flaw(scenario, it)),
        ..citation
    };
    medals(scenario, judge.states()).into_iter().zip(&scenario.medals).map(explain).collect()
}

fn flaw(scenario: &Scenario, flaw: Flaw) -> String {
    let one_of = |figures| capitalised(&one_of(scenario, figures));
    match flaw {
        Flaw::Short(Progress { needed: 1, .. }) => "Not done.".to_owned(),
        Flaw::Short(Progress { done, needed }) => format!("Only {done} of {needed}."),
        Flaw::Spoilt(Feat::NoLoss) => "Somebody was lost.".to_owned(),
        Flaw::Spoilt(Feat::ByTurn(_)) => "It took longer.".to_owned(),
        Flaw::Spoilt(Feat::NoShot) => "You attacked.".to_owned(),
        Flaw::Spoilt(Feat::Unused(gear)) => format!("You used the {gear}."),
        Flaw::Spoilt(Feat::Untouched(figures)) => format!("{} was attacked.", one_of(figures)),
        Flaw::Spoilt(Feat::Spare(figures)) => format!("{} fell.", one_of(figures)),
        Flaw::Spoilt(_) => "Something else dealt the killing blow.".to_owned(),
    }
}

/// `Baby Bear dies ≈40%, and with it a medal.`, for each enemy that the viewer is to spare.
pub fn medals_at_risk(view: View, outlook: &Outlook) -> Vec<Line> {
    const LEAST_CHANCE: Chance = 0.05;
    let is_own = view.scenario().are_friends(Medal::SIDE, view.side());
    let feats = view.scenario().medals.iter().filter(|_| is_own).flat_map(|it| &it.feats);
    let spared = feats.flat_map(|it| if let Feat::Spare(who) = it { &who[..] } else { &[] });
    let in_danger = spared.filter_map(|&id| outlook.of(id)).filter(|it| it.dies >= LEAST_CHANCE);
    let warning = |it: &EnemyOutlook| {
        let words = format!(" dies {}, and with it a medal.", sampled(it.dies));
        say![named(view, it.who), Span::new(Ink::Bad, words)]
    };
    in_danger.map(warning).collect()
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
                    (2.., 1) => any_of(scenario, figures),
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
                    Some(Means::Stampede) => format!("finish off {whom} with a stampede"),
                    Some(Means::Fire) => format!("finish off {whom} with fire"),
                    Some(Means::Trap) => format!("finish off {whom} with a trap"),
                    Some(Means::Blast) => format!("finish off {whom} with a blast"),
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
