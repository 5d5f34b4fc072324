//! Scouting, marching, events and endings.

use std::sync::{Arc, LazyLock};

use super::script::{Effect, Ending, Happening, Outcome, Prose, Stop};
use super::{
    Ability, Account, Cause, Condition, Deed, Event, Phase, Refusal, Scribe, Valley, require,
};
use crate::engine::dice::{Pool, Roll, Throw};
use crate::engine::model::Rep;

/// The chance, in 36ths, that at least this many of two dice pass.
pub const fn chance_of_passing(dice: u8, Rep(rep): Rep) -> u8 {
    match dice {
        0 => 36,
        1 => 36 - (6 - rep) * (6 - rep),
        _ => rep * rep,
    }
}

impl Scribe<'_, '_> {
    pub(super) fn test(&mut self, rep: Rep, purpose: &'static str) -> Roll {
        self.umpire.throw(Throw::new(Pool::d6(2), purpose).passing_on(rep.0))
    }
}

impl Valley {
    pub fn here(&self) -> usize {
        self.trail.last().copied().unwrap_or(0)
    }

    pub fn place(&self) -> &Stop {
        &self.script().places[self.here()]
    }

    pub fn is_at_a_finale(&self) -> bool {
        self.place().leads_to.is_empty()
    }

    /// What waits where the expedition is.
    pub fn happening(&self) -> &Happening {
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
        self.lot("waits", place).pick(&self.script().places[place].waits).unwrap_or(&NOTHING)
    }

    /// Whoever an event here falls to: one of the fit, if there are any.
    pub fn volunteer(&self) -> Option<usize> {
        let is_anyone_fit = self.living().any(|(_, soldier)| soldier.is_fit());
        let able: Vec<_> = self.living().filter(|(_, it)| it.is_fit() == is_anyone_fit).collect();
        self.lot("volunteer", self.here()).pick(&able).map(|&(who, _)| who)
    }

    /// A passage about this place, with the volunteer in it.
    pub fn cast(&self, prose: &Prose) -> Prose {
        prose.casting("name", self.volunteers_name())
    }

    pub fn volunteers_name(&self) -> &str {
        self.volunteer().map_or("Somebody", |who| &self.soldiers[who].name)
    }

    pub(super) fn may_scout(&self, who: usize) -> Result<(), Refusal> {
        let scout = self.soldier(who)?;
        require(!self.has_sent_a_scout, Refusal::AlreadyScouted)?;
        require(scout.is_fit(), Refusal::Unfit(scout.title()))
    }

    /// One pass brings word of the places ahead, and two a way to come on them unawares.
    pub(super) fn scout(&mut self, who: usize, scribe: &mut Scribe) {
        let (title, rep) = (self.soldiers[who].title(), self.soldiers[who].rep());
        let roll = scribe.test(rep, "to scout");
        scribe.note(Event::Scouted { who: title, roll, rep });
        self.has_sent_a_scout = true;
        let passes = roll.passes(rep.0);
        if passes > 0 {
            self.scouted.extend(self.book.script.exits(self.here()));
        }
        self.has_surprise |= passes == 2;
        match passes {
            _ if self.soldiers[who].has(Ability::Pathfinder) => {}
            0 => self.wound(who, scribe),
            _ => self.soldiers[who].condition = Condition::Tired,
        }
    }

    fn wound(&mut self, who: usize, scribe: &mut Scribe) {
        self.soldiers[who].condition = Condition::Wounded;
        self.soldiers[who].wounds += 1;
        self.record(who, Deed::Survived(None));
        scribe.note(Event::Hurt(self.soldiers[who].title()));
    }

    pub(super) fn march(&mut self, to: usize, scribe: &mut Scribe) {
        self.trail.push(to);
        (self.day, self.has_sent_a_scout) = (self.day + 1, false);
        scribe.note(Event::Arrived { day: self.day, place: self.place().name.clone() });
        if self.happening().is_a_battle() {
            self.call_the_roll(scribe);
        } else {
            self.phase = Phase::Dilemma;
        }
    }

    pub(super) fn may_choose(&self, option: usize) -> Result<(), Refusal> {
        let option = self.happening().options.get(option).ok_or(Refusal::NoSuchThing)?;
        if let Some(find) = &option.needs {
            require(self.has_found(find), Refusal::Needs(find.clone()))?;
        }
        require(option.days <= self.spare_days, Refusal::NoTime)?;
        self.may_pay(option.supply.into())
    }

    pub(super) fn choose(&mut self, option: usize, scribe: &mut Scribe) {
        let (option, volunteer) = (self.happening().options[option].clone(), self.volunteer());
        scribe.note(Event::Chose(option.label.casting("name", self.volunteers_name())));
        self.pay(-i64::from(option.supply), Account::Fortune, scribe);
        self.day += u16::from(option.days);
        self.spare_days -= option.days;
        let passed = option.passes.zip(volunteer).is_none_or(|(needs, who)| {
            let (who, rep) = (self.soldiers[who].title(), self.soldiers[who].rep());
            let roll = scribe.test(rep, "for the volunteer");
            scribe.note(Event::Tested { who, roll, rep, needs });
            roll.passes(rep.0) >= needs
        });
        let outcome = if passed { &option.then } else { &option.otherwise };
        self.undergo(outcome, &Account::Fortune, scribe);
        self.recover(|soldier| soldier.condition == Condition::Tired, scribe);
        self.fill_vacancies(scribe);
        self.phase = scribe.tale(self.result(true));
    }

    /// Whether the campaign is now won or lost, given whether all went well here.
    pub(super) fn result(&self, went_well: bool) -> Option<bool> {
        match self.living().next() {
            None => Some(false),
            Some(_) => self.is_at_a_finale().then_some(went_well),
        }
    }

    pub(super) fn undergo(&mut self, outcome: &Outcome, why: &Account, scribe: &mut Scribe) {
        let volunteer = self.volunteer();
        scribe.note(Event::Told(self.cast(&outcome.text)));
        for effect in &outcome.effects {
            let volunteer = volunteer.filter(|&who| self.soldiers[who].is_alive());
            self.feel(effect, volunteer, why, scribe);
        }
    }

    fn feel(
        &mut self,
        effect: &Effect,
        volunteer: Option<usize>,
        why: &Account,
        scribe: &mut Scribe,
    ) {
        match (effect, volunteer) {
            (&Effect::Supply(change), _) => self.pay(change.into(), why.clone(), scribe),
            (&Effect::Days(change), _) => {
                self.spare_days = self.spare_days.saturating_add_signed(change);
                scribe.note(Event::Days(change));
            }
            (&Effect::Gain(goods), _) => self.gain(goods, scribe),
            (&Effect::Join(rep), _) => self.take_on(rep, scribe),
            (Effect::Wound, Some(who)) => self.wound(who, scribe),
            (Effect::Death, Some(who)) => self.bury(who, Cause::Mishap, None, scribe),
            (Effect::Wound | Effect::Death, None) => {}
            (Effect::Heal, _) => self.recover(|_| true, scribe),
            (&Effect::Drill(experience), _) => {
                scribe.note(Event::Drilled(experience));
                (0..self.soldiers.len()).for_each(|who| self.season(who, experience, scribe));
            }
            (Effect::Find(find), _) if !self.has_found(find) => {
                self.finds.push(find.clone());
                scribe.note(Event::Found(find.clone()));
            }
            (Effect::Lose(find), _) if self.has_found(find) => {
                self.finds.retain(|found| !found.is(find));
                scribe.note(Event::Lost(find.clone()));
            }
            (Effect::Find(_) | Effect::Lose(_), _) => {}
            (Effect::Surprise, _) => {
                self.has_surprise = true;
                scribe.note(Event::Surprise);
            }
            (Effect::Chart, _) => {
                self.scouted = (0..self.script().places.len()).collect();
                scribe.note(Event::Charted);
            }
        }
    }

    /// After a tale come any honours, and then the camp or the ending.
    pub(super) fn move_on(&mut self, scribe: &mut Scribe) {
        if let Phase::Tale { won: Some(won), .. } = self.phase {
            let book = Arc::clone(&self.book);
            let endings = &book.script.endings;
            let ending = endings.iter().position(|it| it.won == won && self.fits(it)).unwrap_or(0);
            scribe.note(Event::Ended { name: endings[ending].name.clone(), won });
            self.phase = Phase::Over(ending);
        } else {
            let owed = self.soldiers.iter().position(|soldier| soldier.is_owed_an_ability());
            self.phase = owed.map_or(Phase::Camp, Phase::Honours);
        }
    }

    fn fits(&self, ending: &Ending) -> bool {
        ending.at.as_ref().is_none_or(|at| self.place().name.is(at))
            && ending.needs.iter().all(|find| self.has_found(find))
            && ending.most_dead.is_none_or(|most| self.dead() <= most.into())
            && ending.fewest_dead.is_none_or(|fewest| self.dead() >= fewest.into())
    }
}
