//! Checks the forces that a campaign sets out with, and what is said round its fires.

use super::battle::MOTORS;
use super::book::check_name;
use super::script::{Intake, Script};
use super::{Book, COMPANY, Name, Ride, SQUADS, Soldier, Valley};
use crate::content::{Diagnostics, FieldPath, checked_prose, unknown};

const MOST_TALK: usize = 500;
/// A camp's page has room for this many letters above its choices.
const LONGEST_TALK: usize = 300;
const MOST_COMPANIES: usize = 6;
const MOST_NEWCOMERS: usize = 100;

impl Book {
    /// Every soldier that it has written, whether they set out or join on the way.
    fn intakes(&self) -> impl Iterator<Item = &Intake> {
        let of_companies = self.script.companies.iter().flat_map(|it| it.squads.iter().flatten());
        self.script.soldiers.iter().chain(of_companies).chain(&self.script.newcomers)
    }

    pub(super) fn named_soldiers(&self) -> impl Iterator<Item = &Name> {
        self.intakes().filter_map(|intake| intake.name.as_ref())
    }

    pub(super) fn check_forces(&self, flaws: &mut Diagnostics) {
        let Script { soldiers, vehicles, companies, .. } = &self.script;
        let top = FieldPath::TOP;
        self.check_newcomers(flaws);
        if companies.is_empty() {
            let intakes = top.list("soldiers", soldiers).collect();
            return self.check_force(intakes, top.field("soldiers"), vehicles, &top, flaws);
        } else if !soldiers.is_empty() || !vehicles.is_empty() {
            let cause = "with `companies`, each has its own soldiers and vehicles";
            flaws.error(top.field("companies"), cause);
        } else if companies.len() > MOST_COMPANIES {
            return flaws
                .error(top.field("companies"), format!("the limit is {MOST_COMPANIES} companies"));
        }
        for (place, company) in top.list("companies", companies) {
            check_name(&company.name, place.field("name"), flaws);
            checked_prose(&company.blurb, place.field("blurb"), flaws);
            let is_sound =
                |squad: &Vec<Intake>| (1..=Valley::LARGEST_SQUAD).contains(&heads(squad));
            if company.squads.len() > SQUADS.len() || !company.squads.iter().all(is_sound) {
                let (squads, most) = (SQUADS.len(), Valley::LARGEST_SQUAD);
                flaws.error(
                    place.field("squads"),
                    format!("there are up to {squads} squads, of 1 to {most}"),
                );
            }
            let gear = &company.gear;
            if gear.len() > Valley::MOST_GEAR || gear.iter().any(|it| it.gear().is_none()) {
                let cause = format!(
                    "this takes up to {} of Bait, Flare, Trap and Dynamite",
                    Valley::MOST_GEAR
                );
                flaws.error(place.field("gear"), cause);
            }
            let intakes = place.list("squads", &company.squads).flat_map(|(place, squad)| {
                squad.iter().enumerate().map(move |(index, intake)| (place.item(index), intake))
            });
            self.check_force(
                intakes.collect(),
                place.field("squads"),
                &company.vehicles,
                &place,
                flaws,
            );
        }
    }

    fn check_newcomers(&self, flaws: &mut Diagnostics) {
        let newcomers = Vec::from_iter(FieldPath::TOP.list("newcomers", &self.script.newcomers));
        if newcomers.len() > MOST_NEWCOMERS {
            let cause = format!("the limit is {MOST_NEWCOMERS} newcomers");
            return flaws.error(FieldPath::of("newcomers"), cause);
        }
        for (place, _) in newcomers.iter().filter(|(_, it)| it.name.is_none()) {
            flaws.error(place.clone(), "a newcomer needs a `name`");
        }
        self.check_intakes(newcomers, flaws);
    }

    /// `list` is the place of its soldiers, and `owner` that of the entry that has its vehicles.
    fn check_force(
        &self,
        intakes: Vec<(FieldPath, &Intake)>,
        list: FieldPath,
        vehicles: &[Ride],
        owner: &FieldPath,
        flaws: &mut Diagnostics,
    ) {
        let (count, most) = (heads(intakes.iter().map(|it| it.1)), Valley::MOST_SOLDIERS);
        if !(1..=most).contains(&count) {
            flaws.error(list, format!("1 to {most} set out, not {count}"));
        }
        if vehicles.len() > Valley::MOST_VEHICLES {
            flaws.error(
                owner.field("vehicles"),
                format!("the limit is {} vehicles", Valley::MOST_VEHICLES),
            );
        }
        self.check_intakes(intakes, flaws);
    }

    fn check_intakes(&self, intakes: Vec<(FieldPath, &Intake)>, flaws: &mut Diagnostics) {
        let mut earlier: Vec<&str> = SQUADS.into_iter().chain([MOTORS]).collect();
        for (place, intake) in intakes {
            if !Soldier::REPS.contains(&intake.rep) {
                flaws.error(place.field("rep"), "a soldier's REP is 3, 4 or 5");
            }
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
                self.check_soldiers_name(name, place, flaws);
            }
        }
    }

    pub(super) fn has_a_past_with(&self, words: &str) -> bool {
        let drawn = COMPANY.lives.iter().map(|life| &life.past);
        drawn.chain(self.intakes().map(|it| &it.past)).any(|past| past.contains(words))
    }

    pub(super) fn check_soldiers_name(
        &self,
        name: &Name,
        place: FieldPath,
        flaws: &mut Diagnostics,
    ) {
        if !self.named_soldiers().any(|it| it.is(name)) {
            let known = self.named_soldiers().map(|it| &**it);
            flaws.error(place, unknown("soldier with the `name`", name, known));
        }
    }
}

fn heads<'i>(intakes: impl IntoIterator<Item = &'i Intake>) -> usize {
    intakes.into_iter().map(|intake| usize::from(intake.count)).sum()
}
