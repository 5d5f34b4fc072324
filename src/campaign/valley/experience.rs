//! Experience, and the abilities that it earns.

use strum::VariantArray;

use super::{Ability, Event, Phase, Umpire, Valley};

impl Valley {
    pub(super) fn gain_experience(&mut self, who: usize, experience: u8, umpire: &mut Umpire) {
        let is_too_late = self.goes_no_further();
        let soldier = &mut self.soldiers[who];
        let before = soldier.rep();
        if soldier.is_alive() && !is_too_late {
            soldier.experience = soldier.experience.saturating_add(experience);
        }
        if soldier.rep() > before {
            umpire.note(Event::Seasoned { who: soldier.name.clone(), rep: soldier.rep() });
        }
    }

    /// The two abilities from which a soldier chooses next.
    pub fn abilities_open_to(&self, who: usize) -> [Ability; 2] {
        let soldier = &self.soldiers[who];
        let mut open = Ability::VARIANTS.to_vec();
        let mut dice = self.hidden_dice("ability", who * open.len() + soldier.abilities.len());
        open.retain(|&it| !soldier.has(it) && (it.gear().is_empty() || self.script().fieldcraft));
        open.retain(|&it| !it.is_for_one() || self.living().all(|(_, other)| !other.has(it)));
        [(); 2].map(|()| open.swap_remove(dice.below(open.len())))
    }

    pub(super) fn learn(&mut self, ability: Ability, umpire: &mut Umpire) {
        if let Phase::Honours(who) = self.phase {
            self.soldiers[who].abilities.push(ability);
            umpire.note(Event::Learnt { who: self.soldiers[who].title(), ability });
        }
        self.move_on(umpire);
    }

    /// One soldier after each battle: of those who have earned an ability, the one with most kills.
    pub(super) fn due_for_honours(&self) -> Option<usize> {
        let has_fought = matches!(self.phase, Phase::Tale { .. }) && self.happening().is_a_battle();
        let owed = self.living().filter(|(_, it)| has_fought && it.is_owed_an_ability());
        owed.max_by_key(|(_, it)| (it.kills, it.experience)).map(|(who, _)| who)
    }
}
