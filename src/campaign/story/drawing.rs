//! Which story comes next, and who is in it.

use super::chronicle::{Scene, Sequel};
use super::script::{Course, Role};
use super::{Cast, Event, Setting, Story};
use crate::campaign::{Name, Umpire};
use crate::engine::dice::Seeded;

/// The most times likelier that a story is for fitting the moment.
const MOST_WEIGHT: usize = 4;

/// Brings up a sequel that is due, or else a story that fits and has not been told, if there is one.
pub(super) fn begin<S: Setting>(setting: &mut S, umpire: &mut Umpire) {
    let purpose = format!("story {} on day {}", setting.chronicle().met.len(), setting.today());
    let dice = &mut Seeded::stream(setting.seed(), &purpose);
    let Some((story, cast)) = due_sequel(setting, dice).or_else(|| fresh(setting, dice)) else {
        return;
    };
    umpire.note(Event::Began { id: story.id.clone(), title: cast.fill(&story.title) });
    let chronicle = setting.chronicle_mut();
    chronicle.met.push(story.id.clone());
    chronicle.sequels.retain(|sequel| !sequel.id.is(&story.id));
    chronicle.scene = Some(Scene::Asking { story: story.into(), cast });
}

fn due_sequel<S: Setting>(setting: &S, dice: &mut Seeded) -> Option<(Story<S>, Cast)> {
    let sequels = setting.chronicle().sequels.iter();
    sequels.filter(|it| it.from_day <= setting.today()).find_map(|Sequel { id, cast, .. }| {
        let story = setting.library().iter().find(|story| story.id.is(id))?;
        fits(setting, story).then(|| stage(setting, story, cast, dice))?
    })
}

/// Each thing that a story asks for makes it likelier, since it has fewer chances to be told.
fn fresh<S: Setting>(setting: &S, dice: &mut Seeded) -> Option<(Story<S>, Cast)> {
    let weight = |story: &Story<S>| {
        let is_particular =
            |role: &&Role<S>| role.dead || role.marked.is_some() || role.is.iter().any(S::is_rare);
        let follows_on = story.after.len() + story.cast.iter().filter(is_particular).count();
        (1 + story.when.len() + 2 * follows_on).min(MOST_WEIGHT)
    };
    let stories = setting.library().iter().filter(|story| !story.sequel && fits(setting, story));
    let mut lots: Vec<_> = stories.flat_map(|it| std::iter::repeat_n(it, weight(it))).collect();
    loop {
        let story = *dice.pick(&lots)?;
        match stage(setting, story, &Cast::default(), dice) {
            None => lots.retain(|other| other.id != story.id),
            staged => return staged,
        }
    }
}

fn fits<S: Setting>(setting: &S, story: &Story<S>) -> bool {
    is_so(setting, &story.when, &story.after)
        && !story.unless.iter().any(|fact| setting.holds(fact))
        && !setting.chronicle().met.iter().any(|id| id.is(&story.id))
}

fn is_so<S: Setting>(setting: &S, facts: &[S::Fact], memories: &[Name]) -> bool {
    facts.iter().all(|fact| setting.holds(fact))
        && memories.iter().all(|memory| setting.chronicle().remembers(memory))
}

/// Casts a story, and keeps the options that can be offered. Those in `kept` keep their parts.
fn stage<S: Setting>(
    setting: &S,
    story: &Story<S>,
    kept: &Cast,
    dice: &mut Seeded,
) -> Option<(Story<S>, Cast)> {
    let (mut story, mut cast) = (story.clone(), Cast::default());
    fill(setting, &story.cast, kept, &mut cast, dice).then_some(())?;
    story.options.retain(|option: &Course<S>| {
        is_so(setting, &option.when, &option.after)
            && fill(setting, option.cast.as_slice(), kept, &mut cast, dice)
    });
    Some((story, cast))
}

/// Adds a different person to `cast` for each role. False, with nobody added, if that cannot be done.
fn fill<S: Setting>(
    setting: &S,
    roles: &[Role<S>],
    kept: &Cast,
    cast: &mut Cast,
    dice: &mut Seeded,
) -> bool {
    let Some((role, later_roles)) = roles.split_first() else { return true };
    let mut people = setting.people(!role.dead);
    people.retain(|who| {
        let has = |quality| setting.has_quality(who, quality, cast);
        kept.player_of(&role.role).is_none_or(|player| player == who)
            && !cast.has(who)
            && role.is.iter().all(has)
            && !role.is_not.iter().any(has)
            && role.marked.as_ref().is_none_or(|mark| setting.chronicle().has_marked(who, mark))
    });
    while !people.is_empty() {
        cast.0.push((role.role.clone(), people.swap_remove(dice.below(people.len()))));
        if fill(setting, later_roles, kept, cast, dice) {
            return true;
        }
        cast.0.pop();
    }
    false
}
