//! Checks the soldiers that a campaign names, and what is said round its fires.

use super::battle::MOTORS;
use super::book::check_name;
use super::{Book, Name, SQUADS};
use crate::content::{Diagnostics, FieldPath, checked_prose, unknown};

const MOST_TALK: usize = 500;
/// A camp's page has room for this many letters above its choices.
const LONGEST_TALK: usize = 300;

impl Book {
    pub(super) fn named_soldiers(&self) -> impl Iterator<Item = &Name> {
        self.script.soldiers.iter().filter_map(|intake| intake.name.as_ref())
    }

    pub(super) fn check_soldiers(&self, flaws: &mut Diagnostics) {
        let mut earlier: Vec<&str> = SQUADS.into_iter().chain([MOTORS]).collect();
        for (place, intake) in FieldPath::TOP.list("soldiers", &self.script.soldiers) {
            let life = [("past", &intake.past), ("home", &intake.home), ("left", &intake.left)];
            for (field, text) in life.into_iter().filter(|(_, text)| !text.is_empty()) {
                checked_prose(text, place.field(field), flaws);
                if intake.name.is_none() {
                    flaws.error(place.field(field), format!("a `{field}` needs a `name`"));
                }
            }
            let Some(name) = intake.name.as_ref().filter(|_| !flaws.is_full()) else { continue };
            check_name(name, place.field("name"), flaws);
            if intake.count != 1 {
                flaws.error(place.field("count"), "a `name` is for one soldier");
            } else if name.contains('/') {
                flaws.error(place.field("name"), "a name cannot have a `/`");
            } else if earlier.iter().any(|other| name.is(other)) || self.has_in_a_set_piece(name) {
                let cause = format!("another figure or squad has the name `{name}` already");
                flaws.error(place.field("name"), cause);
            }
            earlier.push(name);
        }
    }

    pub(super) fn check_talk(&self, flaws: &mut Diagnostics) {
        if self.script.talk.len() > MOST_TALK {
            return flaws.error(FieldPath::of("talk"), format!("the limit is {MOST_TALK} scenes"));
        }
        for (place, talk) in FieldPath::TOP.list("talk", &self.script.talk) {
            if !(1..=LONGEST_TALK).contains(&talk.text.chars().count()) {
                flaws.error(place.field("text"), format!("this takes 1 to {LONGEST_TALK} letters"));
            }
            if let Some(name) = &talk.at {
                self.check_place_name(name, place.field("at"), flaws);
            }
            for (place, find) in place.list("needs", &talk.needs) {
                self.check_find(Some(find), place, flaws);
            }
            let fallen = talk.fallen.iter().map(|name| (place.field("fallen"), name));
            for (place, name) in place.list("living", &talk.living).chain(fallen) {
                if !self.named_soldiers().any(|it| it.is(name)) {
                    let known = self.named_soldiers().map(|it| &**it);
                    flaws.error(place, unknown("soldier with the `name`", name, known));
                }
            }
        }
    }
}
