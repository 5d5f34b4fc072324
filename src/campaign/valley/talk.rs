//! Which of an author's own scenes is told at the camp fire.

use super::script::Talk;
use super::{Name, Soldier, Valley};

impl Valley {
    /// A soldier who died at the place where the expedition is.
    pub(super) fn mourned(&self) -> Option<(usize, &Soldier)> {
        let mut fallen = self.fallen().filter(|(.., death)| death.place == self.place().name);
        fallen.next().map(|(who, soldier, _)| (who, soldier))
    }

    /// The first scene that fits and has not been told, with its place in the script's `talk`.
    pub(super) fn talk(&self) -> Option<(usize, &Talk)> {
        let here = &self.place().name;
        let lives = |name: &Name| self.living().any(|(_, it)| it.name.is(name));
        let died_here = |name: &Name| {
            self.fallen().any(|(_, it, death)| it.name.is(name) && death.place == *here)
        };
        let fits = |talk: &Talk| {
            let is_mourning = talk.fallen.is_some() || talk.text.contains("{fallen}");
            is_mourning == self.mourned().is_some()
                && talk.at.as_ref().is_none_or(|at| at.is(here))
                && talk.needs.iter().all(|find| self.has_found(find))
                && talk.living.iter().all(lives)
                && talk.fallen.as_ref().is_none_or(died_here)
        };
        let mut scenes = self.script().talk.iter().enumerate();
        scenes.find(|(index, talk)| !self.talked.contains(index) && fits(talk))
    }
}
