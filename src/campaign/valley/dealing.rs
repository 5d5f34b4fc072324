//! Deals a route from a campaign's `legs`, and checks that they will always give one.

use itertools::Itertools;

use super::Book;
use super::book::{MOST_ALTERNATIVES, MOST_PLACES, check_name};
use super::script::{Leg, Script, Site, Stop};
use crate::campaign::Name;
use crate::content::{Diagnostics, FieldPath, checked_prose};
use crate::engine::dice::Seeded;
use crate::engine::grid::Map;

impl Script {
    /// Whether its route has yet to be dealt.
    pub(super) const fn is_undealt(&self) -> bool {
        self.places.is_empty() && !self.legs.is_empty()
    }

    /// Moves some places of each leg into `places`, and joins them with paths.
    pub(super) fn deal(&mut self, dice: &mut Seeded) {
        let mut chosen = Vec::new();
        for group in groups(self.legs.iter().flat_map(|leg| &leg.places)) {
            let sites = self.legs.iter().flat_map(|leg| &leg.places);
            let members = sites.filter(|it| it.one_of.iter().any(|its| its.is(group)));
            chosen.extend(dice.pick(&Vec::from_iter(members)).map(|it| it.name.clone()));
        }
        let mut rows = Vec::from_iter(self.legs.iter_mut().map(|leg| leg.deal(&chosen, dice)));
        for next in 1..rows.len() {
            let names = Vec::from_iter(rows[next].iter().map(|stop| stop.name.clone()));
            join(&mut rows[next - 1], &names, dice);
        }
        self.places = rows.concat();
    }
}

fn groups<'s>(sites: impl Iterator<Item = &'s Site>) -> Vec<&'s Name> {
    sites.filter_map(|site| site.one_of.as_ref()).fold(Vec::new(), |mut groups, group| {
        groups.extend((!groups.iter().any(|it: &&Name| it.is(group))).then_some(group));
        groups
    })
}

impl Leg {
    /// Takes out those that are `chosen` and enough of the common ones, each with a cell.
    fn deal(&mut self, chosen: &[Name], dice: &mut Seeded) -> Vec<Stop> {
        let fewest = self.fewest.map_or(self.at.len(), usize::from);
        let count = fewest + dice.below(self.at.len() + 1 - fewest);
        let mut sites = Vec::from_iter(self.places.extract_if(.., |it| chosen.contains(&it.name)));
        while sites.len() < count {
            let common = self.places.iter().positions(|it| it.one_of.is_none()).collect_vec();
            let Some(&next) = dice.pick(&common) else { break };
            sites.push(self.places.remove(next));
        }
        let mut cells = self.at.clone();
        while cells.len() > sites.len() {
            cells.remove(dice.below(cells.len()));
        }
        let stop = |at| {
            let Site { name, landmark, rumour, waits, .. } =
                sites.swap_remove(dice.below(sites.len()));
            Stop { name, at, landmark, rumour, leads_to: Vec::new(), waits }
        };
        cells.into_iter().map(stop).collect()
    }
}

/// Each place leads to a run of neighbours in the next leg, and the runs leave none out. Half of
/// those that would offer no choice get one more path.
fn join(row: &mut [Stop], next: &[Name], dice: &mut Seeded) {
    let (last, mut from) = (next.len() - 1, 0);
    let mut ends = Vec::from_iter(row.iter().skip(1).map(|_| dice.below(next.len())));
    ends.sort_unstable();
    for (stop, to) in row.iter_mut().zip(ends.into_iter().chain([last])) {
        let run = match (from == to && dice.below(2) == 0, to == last) {
            (true, true) => from.saturating_sub(1)..=to,
            (true, false) => from..=to + 1,
            (false, _) => from..=to,
        };
        (stop.leads_to, from) = (next[run].to_vec(), to);
    }
}

impl Book {
    pub(super) fn check_legs(&self, flaws: &mut Diagnostics) {
        let Script { legs, map, .. } = &self.script;
        if legs.len() < 2 || self.script.place_names().count() > MOST_PLACES {
            let cause = format!("a campaign has at least 2 legs, and at most {MOST_PLACES} places");
            return flaws.error(FieldPath::of("legs"), cause);
        }
        let (map, mut names) = (flaws.accept(FieldPath::of("map"), Map::from_rows(map)), vec![]);
        for (index, (place, leg)) in FieldPath::TOP.list("legs", legs).enumerate() {
            let (cells, most) = (leg.at.len(), if index == 0 { 1 } else { MOST_ALTERNATIVES });
            if !(1..=most).contains(&cells) {
                let cause =
                    format!("the first leg has one cell, and others 1 to {MOST_ALTERNATIVES}");
                flaws.error(place.field("at"), cause);
            } else if leg.fewest.is_some_and(|it| !(1..=cells).contains(&it.into())) {
                flaws.error(place.field("fewest"), format!("`fewest` is 1 to {cells}, as in `at`"));
            } else if groups(leg.places.iter()).len() > cells {
                flaws.error(place.field("at"), "it needs a cell for each `one_of` of the leg");
            }
            for (place, at) in place.list("at", &leg.at) {
                if map.as_ref().is_some_and(|map| !map.contains(*at)) {
                    flaws.error(place, format!("({}, {}) is off the map", at.x, at.y));
                }
            }
            if leg.places.iter().all(|site| site.one_of.is_some()) {
                let cause = "a leg needs a place with no `one_of`, or it may be dealt none";
                flaws.error(place.field("places"), cause);
            }
            for (place, Site { name, rumour, waits, .. }) in place.list("places", &leg.places) {
                check_name(name, place.field("name"), flaws);
                checked_prose(rumour, place.field("rumour"), flaws);
                if names.iter().any(|other: &&Name| other.is(name)) {
                    flaws.error(place.field("name"), format!("two places are named `{name}`"));
                }
                names.push(name);
                Self::check_waits(waits, index == 0, &place, flaws);
            }
        }
    }
}
