//! Playing the story that is before the player.

use super::chronicle::{Scene, Sequel};
use super::script::{Course, Outcome};
use super::{Answer, Cast, Event, Setting, drawing, faults, words};
use crate::campaign::umpire::chance_of;
use crate::campaign::{AnyEvent, Name, Page, Refused, Umpire, require};

/// The stories of any [`Setting`]. While one is being told, the campaign's own step waits.
pub trait Stories {
    /// The day that the run has reached.
    fn day(&self) -> u32;

    fn is_telling(&self) -> bool;

    /// The id of the story that waits for a choice.
    fn asking(&self) -> Option<&Name>;

    /// The events that came of the choice, while they are being shown.
    fn aftermath(&self) -> Option<&[AnyEvent]>;

    /// The ids of those that have come up, in order.
    fn met(&self) -> &[Name];

    /// What they have left to be told at the ending.
    fn legends(&self) -> &[Name];

    /// Brings one up, if the step that `umpire` has logged leaves time for it.
    fn follow_step(&mut self, umpire: &mut Umpire);

    /// The answers to consider, the sergeant's favourite first.
    fn answers(&self) -> Vec<Answer>;

    fn check_answer(&self, answer: Answer) -> Result<(), Refused>;

    /// Plays an answer that has passed its check.
    fn answer(&mut self, answer: Answer, umpire: &mut Umpire);

    /// The page of an aftermath has no prose, since the campaign words its own events.
    fn story_page(&self) -> Option<Page>;

    fn validate_scene(&self) -> Result<(), String>;
}

impl<S: Setting> Stories for S {
    fn day(&self) -> u32 {
        self.today()
    }

    fn is_telling(&self) -> bool {
        self.chronicle().scene.is_some()
    }

    fn asking(&self) -> Option<&Name> {
        let Some(Scene::Asking { story, .. }) = &self.chronicle().scene else { return None };
        Some(&story.id)
    }

    fn aftermath(&self) -> Option<&[AnyEvent]> {
        let Some(Scene::Told { events, .. }) = &self.chronicle().scene else { return None };
        Some(events)
    }

    fn met(&self) -> &[Name] {
        &self.chronicle().met
    }

    fn legends(&self) -> &[Name] {
        &self.chronicle().legends
    }

    fn follow_step(&mut self, umpire: &mut Umpire) {
        if self.has_time_for_a_story(&umpire.events) {
            drawing::begin(self, umpire);
        }
    }

    fn answers(&self) -> Vec<Answer> {
        let Some(Scene::Asking { story, cast }) = &self.chronicle().scene else {
            return vec![Answer::GoOn];
        };
        let mut options: Vec<_> =
            story.options.iter().map(|it| worth(self, it, cast)).enumerate().collect();
        options.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        options.into_iter().map(|(place, _)| Answer::Choose(place)).collect()
    }

    fn check_answer(&self, answer: Answer) -> Result<(), Refused> {
        match (&self.chronicle().scene, answer) {
            (Some(Scene::Asking { story, .. }), Answer::Choose(place)) => {
                let option = story.options.get(place).ok_or(Refused::NotNow)?;
                option.costs.iter().try_for_each(|cost| self.check_cost(cost))
            }
            (Some(Scene::Told { .. }), Answer::GoOn) => Ok(()),
            _ => Err(Refused::NotNow),
        }
    }

    fn answer(&mut self, answer: Answer, umpire: &mut Umpire) {
        if let (Some(Scene::Asking { story, cast }), Answer::Choose(place)) =
            (self.chronicle_mut().scene.take(), answer)
        {
            umpire.note(Event::Chose(cast.fill(&story.options[place].label)));
            let since = umpire.events.len();
            follow(self, &story.options[place], &cast, umpire);
            let (title, events) = (cast.fill(&story.title), umpire.events[since..].to_vec());
            self.chronicle_mut().scene = Some(Scene::Told { title, events });
        }
    }

    fn story_page(&self) -> Option<Page> {
        Some(match self.chronicle().scene.as_ref()? {
            Scene::Asking { story, cast } => words::question(self, story, cast),
            Scene::Told { title, .. } => words::aftermath(title),
        })
    }

    fn validate_scene(&self) -> Result<(), String> {
        let Some(Scene::Asking { story, cast }) = &self.chronicle().scene else { return Ok(()) };
        if let Some(fault) = faults::of_one(story).pop() {
            return Err(format!("its story cannot be told: {fault}"));
        }
        let mut roles = story.cast.iter().chain(story.options.iter().flat_map(|it| &it.cast));
        let is_cast = roles.all(|role| {
            cast.player_of(&role.role).is_some_and(|who| self.people(!role.dead).contains(who))
        });
        require(is_cast, "its story has a part that nobody plays".into())
    }
}

/// Whoever throws for an option, and for what.
pub(super) fn tested<'a, S: Setting>(
    option: &'a Course<S>,
    cast: &'a Cast,
) -> Option<(&'a Name, &'a S::Test)> {
    let (role, test) = option.test.as_ref()?;
    Some((cast.player_of(role)?, test))
}

/// Each fate of an outcome, with whoever it befalls.
pub(super) fn fated<'a, S: Setting>(
    outcome: &'a Outcome<S>,
    cast: &'a Cast,
) -> impl Iterator<Item = (&'a Name, &'a S::Fate)> {
    outcome.fates.iter().filter_map(|(role, fate)| Some((cast.player_of(role)?, fate)))
}

pub(super) fn chance_of_passing<S: Setting>(setting: &S, who: &Name, test: &S::Test) -> f64 {
    chance_of(|dice| setting.take_test(who, test, dice).1)
}

/// What an option can be expected to bring at once. The sergeant does not think of what may follow.
fn worth<S: Setting>(setting: &S, option: &Course<S>, cast: &Cast) -> f64 {
    let of_effects = |all: &[S::Effect]| all.iter().map(|it| setting.worth_of_effect(it)).sum();
    let of_outcome = |outcome: &Outcome<S>| {
        let fates = fated(outcome, cast).map(|(who, fate)| setting.worth_of_fate(who, fate));
        fates.fold(of_effects(&outcome.effects), |sum: f64, worth| sum + worth)
    };
    let chance = tested(option, cast).map_or(1.0, |(who, it)| chance_of_passing(setting, who, it));
    let failure = option.otherwise.as_ref().map_or(0.0, of_outcome);
    of_effects(&option.costs) + chance * of_outcome(&option.then) + (1.0 - chance) * failure
}

fn follow<S: Setting>(setting: &mut S, option: &Course<S>, cast: &Cast, umpire: &mut Umpire) {
    let passed = tested(option, cast).is_none_or(|(who, test)| {
        let (roll, passed) = setting.take_test(who, test, umpire.dice(setting));
        let needs = setting.test_in_words(who, test).to_string().as_str().into();
        umpire.note(Event::Tested { who: who.clone(), needs, roll, passed });
        passed
    });
    let outcome = option.otherwise.as_ref().filter(|_| !passed).unwrap_or(&option.then);
    umpire.note(Event::Told(cast.fill(&outcome.text)));
    for effect in option.costs.iter().chain(&outcome.effects) {
        setting.apply_effect(effect, umpire);
    }
    for (who, fate) in fated(outcome, cast) {
        setting.apply_fate(who, fate, umpire);
    }
    let (today, chronicle) = (setting.today(), setting.chronicle_mut());
    let borne = |(role, mark): &(Name, Name)| Some((cast.player_of(role)?.clone(), mark.clone()));
    chronicle.marks.extend(outcome.marks.iter().filter_map(borne));
    chronicle.remembered.extend_from_slice(&outcome.remember);
    chronicle.legends.extend(outcome.legend.as_ref().map(|legend| cast.fill(legend)));
    chronicle.sequels.extend(outcome.later.as_ref().map(|(id, days)| Sequel {
        id: id.clone(),
        from_day: today + u32::from(*days),
        cast: cast.clone(),
    }));
}
