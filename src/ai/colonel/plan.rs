//! What each team is to do, and for how long.

use crate::ai::sergeant::{Ploy, Tactic, TeamId};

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

/// The teams that are not left to the sergeant, in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignments(Vec<(TeamId, Course)>);

impl Assignments {
    /// A copy with these teams on `course`.
    pub fn with(&self, ids: &[TeamId], course: Course) -> Self {
        let kept = self.0.iter().copied().filter(|(team_id, _)| !ids.contains(team_id));
        let mut courses: Vec<_> = kept.chain(ids.iter().map(|&it| (it, course))).collect();
        courses.retain(|(_, course)| (course.tactic, course.ploy) != Default::default());
        courses.sort_unstable_by_key(|&(team_id, _)| team_id);
        Self(courses)
    }

    /// What a team does this many turns from now.
    pub fn course(&self, team_id: TeamId, turns_on: u16) -> (Tactic, Ploy) {
        let entry = self.0.iter().find(|(it, course)| *it == team_id && turns_on < course.turns);
        entry.map_or_else(Default::default, |(_, course)| match course.ploy {
            Ploy::Play(_) if turns_on > 0 => (course.tactic, Ploy::Usual),
            ploy => (course.tactic, ploy),
        })
    }
}
