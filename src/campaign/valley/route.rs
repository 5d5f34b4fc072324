//! Scouting, marching, events and endings.

use std::sync::LazyLock;

use super::script::{Ending, Happening, Stop};
use super::{Ability, Account, Condition, Deed, Event, Phase, Refusal, Umpire, Valley, require};
use crate::campaign::Prose;
use crate::campaign::umpire::chance_of;
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::model::Rep;

/// Throws two dice against REP, and counts those that pass.
pub(super) fn test(Rep(rep): Rep, purpose: &'static str, dice: &mut dyn Dice) -> (Roll, u8) {
    let roll = dice.throw(Throw::new(Pool::d6(2), purpose).passing_on(rep));
    (roll, roll.passes(rep))
}

/// The chance that a [`test`] passes at least this many dice.
pub(super) fn chance_of_passing(needs: u8, rep: Rep) -> f64 {
    chance_of(|dice| test(rep, "for the odds", dice).1 >= needs)
}

impl Valley {
    pub fn here(&self) -> usize {
        self.trail.last().copied().unwrap_or(0)
    }

    pub fn place(&self) -> &Stop {
        &self.script().places[self.here()]
    }

    pub(crate) fn is_at_a_finale(&self) -> bool {
        self.place().is_a_finale()
    }

    /// What waits where the expedition is.
    pub(crate) fn happening(&self) -> &Happening {
        self.waiting_at(self.here())
    }

    /// What waits at a place, if the player knows.
    pub fn known_at(&self, place: usize) -> Option<&Happening> {
        (self.scouted.contains(&place) || self.trail.contains(&place))
            .then(|| self.waiting_at(place))
    }

    /// Whether a battle waits at a place, if the player can tell.
    pub fn is_a_battle_at(&self, place: usize) -> Option<bool> {
        let is_a_battle = self.waiting_at(place).is_a_battle();
        let mut all = self.script().places[place].waits.iter();
        (self.known_at(place).is_some() || all.all(|it| it.is_a_battle() == is_a_battle))
            .then_some(is_a_battle)
    }

    fn waiting_at(&self, place: usize) -> &Happening {
        static NOTHING: LazyLock<Happening> = LazyLock::new(Happening::default);
        self.hidden_dice("waits", place)
            .pick(&self.script().places[place].waits)
            .unwrap_or(&NOTHING)
    }

    /// Whoever an event here falls to: one of the fit, if there are any.
    pub fn volunteer(&self) -> Option<usize> {
        let is_anyone_fit = self.living().any(|(_, soldier)| soldier.is_fit());
        let able: Vec<_> = self.living().filter(|(_, it)| it.is_fit() == is_anyone_fit).collect();
        self.hidden_dice("volunteer", self.here()).pick(&able).map(|&(who, _)| who)
    }

    /// A passage about this place, with the volunteer in it.
    pub(crate) fn cast(&self, prose: &Prose) -> Prose {
        prose.casting("name", self.volunteers_name())
    }

    pub(crate) fn volunteers_name(&self) -> &str {
        self.volunteer().map_or("Somebody", |who| &self.soldiers[who].name)
    }

    pub(super) fn check_scout(&self, who: usize) -> Result<(), Refusal> {
        let scout = self.soldier(who)?;
        require(!self.has_sent_a_scout, Refusal::AlreadyScouted)?;
        require(scout.is_fit(), Refusal::Unfit(scout.title()))
    }

    /// One pass brings word of the places ahead, and two a way to come on them unawares.
    pub(super) fn scout(&mut self, who: usize, umpire: &mut Umpire) {
        let (title, rep) = (self.soldiers[who].title(), self.soldiers[who].rep());
        let (roll, passes) = test(rep, "to scout", umpire.dice(self));
        umpire.note(Event::Scouted { who: title, roll, rep });
        self.has_sent_a_scout = true;
        if passes > 0 {
            self.scouted.extend(self.book.script.exits(self.here()));
        }
        self.has_surprise |= passes == 2;
        match passes {
            _ if self.soldiers[who].has(Ability::Pathfinder) => {}
            0 => self.wound(who, umpire),
            _ => self.soldiers[who].condition = Condition::Tired,
        }
    }

    pub(super) fn wound(&mut self, who: usize, umpire: &mut Umpire) {
        self.soldiers[who].condition = Condition::Wounded;
        self.soldiers[who].wounds += 1;
        self.record(who, Deed::Survived(None));
        umpire.note(Event::Hurt(self.soldiers[who].title()));
    }

    pub(super) fn march(&mut self, to: usize, umpire: &mut Umpire) {
        self.talked.extend(self.talk().map(|(index, _)| index));
        self.trail.push(to);
        (self.day, self.has_sent_a_scout) = (self.day + 1, false);
        umpire.note(Event::Arrived { day: self.day, place: self.place().name.clone() });
        if self.happening().is_a_battle() {
            self.choose_force(umpire);
        } else {
            self.phase = Phase::Dilemma;
        }
    }

    pub(super) fn check_choose(&self, option: usize) -> Result<(), Refusal> {
        let option = self.happening().options.get(option).ok_or(Refusal::NoSuchThing)?;
        if let Some(find) = &option.needs {
            require(self.has_found(find), Refusal::Needs(find.clone()))?;
        }
        require(option.days <= self.spare_days, Refusal::NoTime)?;
        self.check_pay(option.supply.into())
    }

    pub(super) fn choose(&mut self, option: usize, umpire: &mut Umpire) {
        let (option, volunteer) = (self.happening().options[option].clone(), self.volunteer());
        umpire.note(Event::Chose(option.label.casting("name", self.volunteers_name())));
        self.pay(-i64::from(option.supply), Account::Fortune, umpire);
        self.day += u16::from(option.days);
        self.spare_days -= option.days;
        let passed = option.passes.zip(volunteer).is_none_or(|(needs, who)| {
            let (who, rep) = (self.soldiers[who].title(), self.soldiers[who].rep());
            let (roll, passes) = test(rep, "for the volunteer", umpire.dice(self));
            umpire.note(Event::Tested { who, roll, rep, needs });
            passes >= needs
        });
        let outcome = if passed { &option.then } else { &option.otherwise };
        self.apply_outcome(outcome, &Account::Fortune, umpire);
        self.recover(|soldier| soldier.condition == Condition::Tired, umpire);
        self.regroup(umpire);
        let won = self.result(true, umpire);
        self.phase = Phase::tale(umpire, won);
    }

    /// Whether the campaign is now won or lost, given whether all went well here.
    pub(super) fn result(&self, went_well: bool, umpire: &mut Umpire) -> Option<bool> {
        match self.living().next() {
            None => Some(false),
            Some(_) if self.is_at_a_finale() => Some(went_well),
            Some(_) if self.is_written_off() => {
                umpire.note(Event::Broken);
                Some(false)
            }
            Some(_) => None,
        }
    }

    /// After a tale come any honours, and then the camp or the ending.
    pub(super) fn move_on(&mut self, umpire: &mut Umpire) {
        if let Phase::Tale { won: Some(won), .. } = self.phase {
            self.end(won, umpire);
        } else if let Some(who) = self.due_for_honours() {
            self.phase = Phase::Honours(who);
        } else {
            self.phase = Phase::Camp;
            umpire.note(Event::Camped);
        }
    }

    pub(super) fn end(&mut self, won: bool, umpire: &mut Umpire) {
        let endings = &self.script().endings;
        let ending = endings.iter().position(|it| it.won == won && self.fits(it)).unwrap_or(0);
        umpire.note(Event::Ended { name: endings[ending].name.clone(), won });
        self.phase = Phase::Over(ending);
        for soldier in self.soldiers.iter().filter(|it| !won && it.is_alive()) {
            self.chronicle.forget_legends_of(&soldier.name);
        }
    }

    fn fits(&self, ending: &Ending) -> bool {
        ending.at.as_ref().is_none_or(|at| self.place().name.is(at))
            && ending.needs.iter().all(|find| self.has_found(find))
            && ending.most_dead.is_none_or(|most| self.dead() <= most.into())
            && ending.fewest_dead.is_none_or(|fewest| self.dead() >= fewest.into())
    }
}
