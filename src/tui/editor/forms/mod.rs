//! The pages on which a scenario's fields are set.
//!
//! One function for each page both lists its rows and, for the row in use, changes the scenario.

mod events;
mod group;
mod kinds;
mod loadouts;
mod medals;
mod scenario;
mod side;

use std::fmt::Display;
use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ratatui::layout::Rect;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Editor;
use crate::content::editing::{GroupRef, Named};
use crate::content::{MOST_BYTES, ScenarioFile, Source, capitalised, one_line};
use crate::engine::model::{SideId, same_name};
use crate::tui::widgets::{Form, Prompt, Row, TextField, cycle_or_none, rule};
use crate::tui::{Context, Frame, Input, Nav};

const EDGES: [&str; 4] = ["north edge", "east edge", "south edge", "west edge"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Scenario,
    Side(SideId),
    Group(GroupRef),
    Events,
    /// By its place in the list.
    Event(usize),
    EventPart(usize, events::Part),
    Kinds,
    Kind(kinds::List, usize),
    Gear(usize),
    Loadouts,
    Loadout(usize),
    /// A loadout, and a place among its squads.
    LoadoutSquad(usize, usize),
}

/// The scenario as a dialog has changed it.
pub(super) struct Edited(pub ScenarioFile);

/// What the author does to a row.
#[derive(Clone, Copy)]
enum Action<'a> {
    /// Left, Right or Enter.
    Step(isize),
    /// The answer to its dialog.
    Type(&'a str),
}

/// One pass over a page's rows.
#[derive(Default)]
struct Fields<'a> {
    rows: Vec<Row<usize>>,
    /// With the index of its row.
    action: Option<(usize, Action<'a>)>,
    outcome: Outcome,
}

/// What an action leads to, besides any change to the scenario.
#[derive(Default)]
enum Outcome {
    #[default]
    Stay,
    Open(Page),
    Ask {
        label: String,
        about: String,
        text: String,
    },
    Refuse(String),
}

impl<'a> Fields<'a> {
    fn of(page: Page, spec: &mut ScenarioFile, action: Option<(usize, Action<'a>)>) -> Self {
        let mut fields = Self { action, ..Self::default() };
        match page {
            Page::Scenario => scenario::lay_out(&mut fields, spec),
            Page::Side(side) => side::lay_out(&mut fields, spec, side),
            Page::Group(group) => group::lay_out(&mut fields, spec, group),
            Page::Events => events::list(&mut fields, &mut spec.events),
            Page::Event(event) => events::lay_out(&mut fields, spec, event),
            Page::EventPart(event, part) => events::choose_part(&mut fields, spec, event, part),
            Page::Kinds => kinds::list(&mut fields, spec),
            Page::Kind(list, place) => kinds::lay_out(&mut fields, spec, list, place),
            Page::Gear(place) => kinds::gear(&mut fields, spec, place),
            Page::Loadouts => loadouts::list(&mut fields, &mut spec.loadouts),
            Page::Loadout(place) => loadouts::lay_out(&mut fields, spec, place),
            Page::LoadoutSquad(place, squad) => loadouts::squad(&mut fields, spec, place, squad),
        }
        fields
    }

    /// Adds a row, and gives the action if it is on that row.
    fn add(&mut self, row: Row<usize>) -> Option<Action<'a>> {
        self.rows.push(row);
        self.action.filter(|&(index, _)| index + 1 == self.rows.len()).map(|(_, action)| action)
    }

    /// A row that Left and Right step through. Gives the step.
    fn choice(&mut self, label: &str, value: impl Display, about: &str) -> Option<isize> {
        match self.add(Row::choice(self.rows.len(), label, value, about))? {
            Action::Step(by) => Some(by),
            Action::Type(_) => None,
        }
    }

    /// True if it is pressed.
    fn button(&mut self, label: &str, note: &str, about: &str) -> bool {
        self.add(Row::button(self.rows.len(), label, note, about)).is_some()
    }

    /// A row that is typed in a dialog, and shows `unset` while it is empty. Gives what was typed.
    fn typed(&mut self, label: &str, text: &str, unset: &str, about: &str) -> Option<&'a str> {
        let shown = if text.is_empty() { unset } else { text };
        if let Action::Type(typed) = self.add(Row::button(self.rows.len(), label, shown, about))? {
            return Some(typed);
        }
        let (label, about, text) = (label.trim().into(), about.into(), text.into());
        self.outcome = Outcome::Ask { label, about, text };
        None
    }

    fn text(&mut self, label: &str, text: &mut String, about: &str) {
        if let Some(typed) = self.typed(label, text, "none", about) {
            *text = typed.into();
        }
    }

    /// A name, which cannot be empty. Gives the one that it had.
    fn name(&mut self, name: &mut String, about: &str) -> String {
        let old = name.clone();
        match self.typed("Name", name, "none", about) {
            Some("") => self.outcome = Outcome::Refuse("It needs a name.".into()),
            Some(typed) => *name = typed.into(),
            None => {}
        }
        old
    }

    /// Carries a new name to all that had the old, unless it is taken.
    fn rename(&mut self, spec: &mut ScenarioFile, sort: Named, old: &str, new: &str) {
        if !same_name(old, new) && spec.is_shared(sort, new) {
            self.outcome = Outcome::Refuse("Something else has that name.".into());
        } else {
            spec.follow_rename(sort, old, new);
        }
    }

    /// Names, with commas between them.
    fn names(&mut self, label: &str, names: &mut Vec<String>, about: &str) {
        if let Some(typed) = self.typed(label, &names.join(", "), "none", about) {
            let typed = typed.split(',').map(str::trim).filter(|name| !name.is_empty());
            *names = typed.map(String::from).collect();
        }
    }

    fn optional_text(&mut self, label: &str, text: &mut Option<String>, unset: &str, about: &str) {
        if let Some(typed) = self.typed(label, text.as_deref().unwrap_or_default(), unset, about) {
            *text = (!typed.is_empty()).then(|| typed.into());
        }
    }

    /// A value that is typed as in the file, or nothing for what `unset` describes.
    fn optional<T: Serialize + DeserializeOwned>(
        &mut self,
        label: &str,
        value: &mut Option<T>,
        unset: &str,
        about: &str,
    ) {
        let text = value.as_ref().map(one_line).unwrap_or_default();
        let Some(typed) = self.typed(label, &text, unset, about) else { return };
        match (!typed.is_empty()).then(|| read(typed)).transpose() {
            Ok(typed) => *value = typed,
            Err(reason) => self.outcome = Outcome::Refuse(reason),
        }
    }

    /// One of `all`, or nothing for what `unset` describes.
    fn one_of<T: Copy + PartialEq + Serialize>(
        &mut self,
        label: &str,
        value: &mut Option<T>,
        all: &[T],
        unset: &str,
        about: &str,
    ) {
        if let Some(by) = self.choice(label, value.as_ref().map_or(unset.into(), one_line), about) {
            *value = cycle_or_none(all, *value, by);
        }
    }

    /// A row for each of a list of such values.
    fn each_written<T: Serialize + DeserializeOwned>(
        &mut self,
        label: &str,
        values: &mut Vec<T>,
        about: &str,
    ) {
        let about = format!("{about} Leave it empty to remove it.");
        let kept = |old| {
            let mut value = Some(old);
            self.optional(label, &mut value, "", &about);
            value
        };
        *values = std::mem::take(values).into_iter().filter_map(kept).collect();
    }

    /// A list that is typed as in the file, without its brackets.
    fn written_list<T: Serialize + DeserializeOwned>(
        &mut self,
        label: &str,
        values: &mut Vec<T>,
        unset: &str,
        about: &str,
    ) {
        let text = Vec::from_iter(values.iter().map(one_line)).join(", ");
        match self.typed(label, &text, unset, about).map(|typed| read(&format!("[{typed}]"))) {
            Some(Ok(typed)) => *values = typed,
            Some(Err(reason)) => self.outcome = Outcome::Refuse(reason),
            None => {}
        }
    }

    /// A whole number, or nothing for what `unset` describes. Gives the value that it now has.
    fn number<N: Copy + Display + FromStr + PartialOrd>(
        &mut self,
        label: &str,
        value: Option<N>,
        unset: &str,
        range: RangeInclusive<N>,
        about: &str,
    ) -> Option<N> {
        let text = value.map(|value| value.to_string()).unwrap_or_default();
        let Some(typed) = self.typed(label, &text, unset, about) else { return value };
        let number = typed.parse().ok().filter(|number| range.contains(number));
        if number.is_none() && !typed.is_empty() {
            let (least, most) = range.into_inner();
            self.outcome = Outcome::Refuse(format!("Type a number from {least} to {most}."));
        }
        number
    }

    /// True if it is switched over.
    fn switch(&mut self, label: &str, is_on: bool, about: &str) -> bool {
        self.choice(label, if is_on { "yes" } else { "no" }, about).is_some()
    }

    /// One of `names`; or none, if `unset` says what that means. Gives the one that it now has.
    fn one_name(
        &mut self,
        label: &str,
        chosen: Option<String>,
        unset: Option<&str>,
        names: &[String],
        about: &str,
    ) -> Option<String> {
        let shown = chosen.as_deref().or(unset).unwrap_or_default();
        let Some(by) = self.choice(label, shown, about) else { return chosen };
        let choices = Vec::from_iter(unset.map(|_| None).into_iter().chain(names.iter().map(Some)));
        let is_chosen =
            |name: &String| chosen.as_ref().is_some_and(|chosen| same_name(name, chosen));
        let now = choices.iter().position(|choice| choice.is_some_and(is_chosen)).unwrap_or(0);
        choices[stepped(now, by, choices.len())].cloned()
    }
}

fn zone_names(spec: &ScenarioFile) -> Vec<String> {
    let structures =
        spec.sides.iter().flat_map(|side| &side.structures).filter(|it| it.count() == 1);
    let structures = structures.map(|it| it.name.as_ref().unwrap_or(&it.kind).clone());
    spec.zones
        .iter()
        .map(|zone| zone.name.clone())
        .chain(structures)
        .chain(EDGES.map(String::from))
        .collect()
}

/// A value as it would be read from a file, or the first thing that is wrong with it.
fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let value = Source::decode("", text.as_bytes(), MOST_BYTES).and_then(|source| source.parse());
    value.map_err(|faults| faults.0.iter().take(1).map(|it| capitalised(&it.cause) + ".").collect())
}

/// A place in a ring of `length` choices.
fn stepped(place: usize, by: isize, length: usize) -> usize {
    (place as isize + by).rem_euclid(length.max(1) as isize) as usize
}

impl Editor {
    pub(super) fn fill_in_form(&mut self, input: &Input, cx: &mut Context) {
        let Some((page, mut form)) = self.pages.pop() else { return };
        let mut spec = self.spec().clone();
        let rows = Fields::of(page, &mut spec, None).rows;
        let goes_back =
            cx.action(input) == Some(Nav::Back) || matches!(input, Input::RightClick(_));
        if goes_back || rows.is_empty() {
            return;
        }
        let used = form.update(input, cx.keys, &rows);
        self.pages.push((page, form));
        let Some((row, by)) = used else { return };
        match Fields::of(page, &mut spec, Some((row, Action::Step(by)))).outcome {
            Outcome::Ask { label, about, text } => {
                // Long enough that no text from a file is cut short by being edited.
                let field = TextField::new(&text, text.len() + 2_000);
                return cx.open(Prompt::new(label, about, field, move |typed: &str| {
                    let mut spec = spec.clone();
                    match Fields::of(page, &mut spec, Some((row, Action::Type(typed)))).outcome {
                        Outcome::Refuse(reason) => Err(reason),
                        _ => Ok(Edited(spec)),
                    }
                }));
            }
            Outcome::Open(next) => self.turn_to(next),
            Outcome::Stay | Outcome::Refuse(_) => {}
        }
        self.document.change(|old| *old = spec);
    }

    /// Opens a page over the others, or goes back to one of its sort, where the cursor stays put.
    fn turn_to(&mut self, page: Page) {
        match self.pages.iter().position(|(open, _)| discriminant(open) == discriminant(&page)) {
            Some(place) => {
                self.pages.truncate(place + 1);
                self.pages[place].0 = page;
            }
            None => self.pages.push((page, Form::default())),
        }
    }

    pub(super) fn draw_form(&mut self, frame: &mut Frame, area: Rect) {
        let Some(&(page, _)) = self.pages.last() else { return };
        let title = match page {
            Page::Scenario => Some("Scenario".to_owned()),
            Page::Side(side) => self.spec().sides.get(side.index()).map(|side| side.name.clone()),
            Page::Group(group) => Some(self.name_of(group)),
            Page::Events => Some("Events".to_owned()),
            Page::Event(event) => Some(format!("Event {}", event + 1)),
            Page::EventPart(_, part) => Some(part.title().to_owned()),
            Page::Kinds => Some("Kinds".to_owned()),
            Page::Kind(kinds::List::Creatures, _) => Some("A kind of creature".to_owned()),
            Page::Kind(kinds::List::Units, _) => Some("A kind of unit".to_owned()),
            Page::Gear(_) => Some("A kind of gear".to_owned()),
            Page::Loadouts => Some("Loadouts".to_owned()),
            Page::Loadout(place) => Some(format!("Loadout {}", place + 1)),
            Page::LoadoutSquad(place, squad) => {
                let squad = loadouts::squad_names(self.spec(), place).into_iter().nth(squad);
                squad.map(|squad| format!("{squad}, with loadout {}", place + 1))
            }
        };
        let rows = Fields::of(page, &mut self.spec().clone(), None).rows;
        let (width, top) = (area.width.min(78) - 2, u16::from(area.height > 24));
        let area =
            Rect::new(area.x + (area.width - width) / 2, area.y + top, width, area.height - top);
        let area = rule(frame, area, &title.unwrap_or_default());
        if let Some((_, form)) = self.pages.last_mut() {
            form.draw(frame, area, &rows);
        }
    }
}
