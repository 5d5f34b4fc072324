//! What each team is to do, and for how long.

use crate::ai::sergeant::{Ploy, Style, Tactic, TeamId};

/// A tactic, kept up for some turns before the sergeant has his way again.
///
/// Falling back for one turn gains nothing if the next turn undoes it. Only the first turn is ever
/// really played: the colonel plans afresh in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    pub tactic: Tactic,
    /// A trick is played in the first turn only.
    pub ploy: Ploy,
    pub turns: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignments {
    /// For the whole side, to the end of the battle.
    pub style: Style,
    /// The teams that are not left to the sergeant, in the order of their ids.
    courses: Vec<(TeamId, Course)>,
}

impl Assignments {
    /// A copy with these teams on `course`.
    pub fn with(&self, ids: &[TeamId], course: Course) -> Self {
        let kept = self.courses.iter().copied().filter(|(team_id, _)| !ids.contains(team_id));
        let mut courses: Vec<_> = kept.chain(ids.iter().map(|&it| (it, course))).collect();
        courses.retain(|(_, course)| (course.tactic, course.ploy) != Default::default());
        courses.sort_unstable_by_key(|&(team_id, _)| team_id);
        Self { courses, ..*self }
    }

    pub fn in_style(&self, style: Style) -> Self {
        Self { style, ..self.clone() }
    }

    /// What a team does this many turns from now.
    pub fn course(&self, team_id: TeamId, turns_on: u16) -> (Tactic, Ploy) {
        let entry =
            self.courses.iter().find(|(it, course)| *it == team_id && turns_on < course.turns);
        entry.map_or_else(Default::default, |(_, course)| match course.ploy {
            Ploy::Play(_) if turns_on > 0 => (course.tactic, Ploy::Usual),
            ploy => (course.tactic, ploy),
        })
    }
}
