//! What can be wrong with a library of stories.

use super::script::{Outcome, Role};
use super::{Setting, Story};
use crate::campaign::Name;
use crate::content::unknown;

const MOST_STORIES: usize = 500;
/// Casting may try every way to fill the roles.
const MOST_ROLES: usize = 3;
const MOST_OPTIONS: usize = 6;

/// Each fault, after the place of its story in the list.
pub fn faults<S: Setting>(library: &[Story<S>]) -> Vec<(usize, String)> {
    if library.len() > MOST_STORIES {
        return vec![(MOST_STORIES, format!("it is one too many: the limit is {MOST_STORIES}"))];
    }
    let all: Vec<_> = library.iter().flat_map(outcomes).collect();
    let memories: Vec<_> = all.iter().flat_map(|it| &it.remember).collect();
    let marks: Vec<_> = all.iter().flat_map(|it| &it.marks).map(|(_, mark)| mark).collect();
    let called: Vec<_> = all.iter().flat_map(|it| &it.later).map(|(id, _)| id).collect();
    let sequels: Vec<_> = library.iter().filter(|it| it.sequel).map(|it| &it.id).collect();
    let mut found = Vec::new();
    for (place, story) in library.iter().enumerate() {
        let mut faults = of_one(story);
        if library[..place].iter().any(|other| other.id.is(&story.id)) {
            faults.push("it has the id of an earlier one".into());
        }
        if story.sequel && !called.iter().any(|id| id.is(&story.id)) {
            faults.push("it is a sequel, and no `later` calls for it".into());
        }
        let after = story.after.iter().chain(story.options.iter().flat_map(|it| &it.after));
        let marked = story.cast.iter().chain(own_roles(story)).flat_map(|role| &role.marked);
        let later = outcomes(story).flat_map(|it| &it.later).map(|(id, _)| id);
        faults.extend(after.filter_map(|it| missing("memory", it, &memories)));
        faults.extend(marked.filter_map(|it| missing("mark", it, &marks)));
        faults.extend(later.filter_map(|it| missing("sequel", it, &sequels)));
        found.extend(faults.into_iter().map(|fault| (place, fault)));
    }
    found
}

/// The faults that a story has by itself.
pub(in crate::campaign) fn of_one<S: Setting>(story: &Story<S>) -> Vec<String> {
    if story.cast.len() > MOST_ROLES || story.options.len() > MOST_OPTIONS {
        return vec![format!("it may have at most {MOST_ROLES} roles and {MOST_OPTIONS} options")];
    }
    let roles: Vec<_> = story.cast.iter().chain(own_roles(story)).map(|it| &it.role).collect();
    let open = story.options.iter().filter(|option| option.is_always_offered());
    let checks = [
        (open.clone().count() >= 2, "it needs two options with no `when`, `after` or `cast`"),
        (open.clone().any(|it| it.costs.is_empty()), "it needs one such option with no `costs`"),
        (
            story.options.iter().all(|it| it.test.is_some() == it.otherwise.is_some()),
            "it has an option with only one of `test` and `otherwise`",
        ),
        (
            (0..roles.len()).all(|at| !roles[..at].iter().any(|other| other.is(roles[at]))),
            "it has two roles of one name",
        ),
    ];
    let mut faults: Vec<_> =
        checks.into_iter().filter(|it| !it.0).map(|it| it.1.to_owned()).collect();
    faults.extend(uncast(&[&story.title, &story.text], story.cast.iter()));
    for option in &story.options {
        let roles = story.cast.iter().chain(&option.cast);
        let living: Vec<_> = roles.clone().filter(|it| !it.dead).map(|it| &it.role).collect();
        let mut texts: Vec<&str> = vec![&option.label];
        let mut actors: Vec<_> = option.test.iter().map(|(role, _)| role).collect();
        for outcome in option.outcomes() {
            texts.extend([&*outcome.text].into_iter().chain(outcome.legend.as_deref()));
            actors.extend(outcome.fates.iter().map(|(role, _)| role));
            actors.extend(outcome.marks.iter().map(|(role, _)| role));
        }
        faults.extend(uncast(&texts, roles));
        faults.extend(actors.into_iter().filter_map(|it| missing("living role", it, &living)));
    }
    faults
}

fn outcomes<S: Setting>(story: &Story<S>) -> impl Iterator<Item = &Outcome<S>> {
    story.options.iter().flat_map(|option| option.outcomes())
}

/// The roles that belong to one option each.
fn own_roles<S: Setting>(story: &Story<S>) -> impl Iterator<Item = &Role<S>> {
    story.options.iter().flat_map(|option| &option.cast)
}

/// A fault for each `{role}` in these texts that is not one of these roles.
fn uncast<'a, S: Setting + 'a>(
    texts: &[&str],
    roles: impl Iterator<Item = &'a Role<S>> + Clone,
) -> Vec<String> {
    let named = texts.iter().flat_map(|text| text.split('{').skip(1));
    let named = named.filter_map(|rest| Some(rest.split_once('}')?.0));
    let strangers = named.filter(|&name| !roles.clone().any(|it| &*it.role == name));
    strangers.map(|name| format!("it has {{{name}}} in a text, and no such role there")).collect()
}

fn missing(what: &str, name: &Name, known: &[&Name]) -> Option<String> {
    let cause = || unknown(what, name, known.iter().map(|it| &***it));
    (!known.iter().any(|it| it.is(name))).then(cause)
}
