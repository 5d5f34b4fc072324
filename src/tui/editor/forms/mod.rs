//! The pages on which a scenario's fields are set.

mod group;
mod scenario;
mod side;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::Editor;
use crate::content::Draft;
use crate::content::sketch::Group;
use crate::engine::model::{SideId, same_name};
use crate::tui::widgets::{Form, Prompt, Row, TextField, rule};
use crate::tui::{Context, Frame, Input, Nav};

const EDGES: [&str; 4] = ["north edge", "east edge", "south edge", "west edge"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Scenario,
    Side(SideId),
    Group(Group),
}

/// A change that a dialog has asked for.
pub(super) struct Edit(pub Box<dyn FnOnce(&mut Draft) + Send>);

impl Edit {
    pub fn new(edit: impl FnOnce(&mut Draft) + Send + 'static) -> Self {
        Self(Box::new(edit))
    }
}

type Step = Box<dyn Fn(&mut Draft, isize) -> Option<Page> + Send>;
type Reader = Arc<dyn Fn(&str) -> Result<Edit, String> + Send + Sync>;

/// What using a row does.
enum Use {
    /// Changes the draft at once, and may turn to another page.
    Step(Step),
    Ask {
        label: String,
        about: &'static str,
        text: String,
        read: Reader,
    },
}

/// A page's rows, each with what it does.
#[derive(Default)]
struct Fields {
    rows: Vec<Row<usize>>,
    uses: Vec<Use>,
}

impl Fields {
    /// Left and Right step through its values.
    fn choice(
        &mut self,
        label: &str,
        value: impl Display,
        about: &str,
        step: impl Fn(&mut Draft, isize) + Send + 'static,
    ) {
        self.turning_choice(label, value, about, move |draft, by| {
            step(draft, by);
            None
        });
    }

    fn turning_choice(
        &mut self,
        label: &str,
        value: impl Display,
        about: &str,
        step: impl Fn(&mut Draft, isize) -> Option<Page> + Send + 'static,
    ) {
        self.rows.push(Row::choice(self.uses.len(), label, value.to_string(), about));
        self.uses.push(Use::Step(Box::new(step)));
    }

    fn button(
        &mut self,
        label: &str,
        note: impl Display,
        about: &str,
        press: impl Fn(&mut Draft) -> Option<Page> + Send + 'static,
    ) {
        self.rows.push(Row::button(self.uses.len(), label, note.to_string(), about));
        self.uses.push(Use::Step(Box::new(move |draft, _| press(draft))));
    }

    /// Typed in a dialog. `shown` stands in for it while it is empty.
    fn typed(
        &mut self,
        label: &str,
        (text, shown): (String, &str),
        about: &'static str,
        read: impl Fn(&str) -> Result<Edit, String> + Send + Sync + 'static,
    ) {
        self.rows.push(Row::button(
            self.uses.len(),
            label,
            if text.is_empty() { shown } else { &text },
            about,
        ));
        self.uses.push(Use::Ask { label: label.trim().into(), about, text, read: Arc::new(read) });
    }

    fn text(
        &mut self,
        label: &str,
        text: &str,
        about: &'static str,
        set: impl Fn(&mut Draft, String) + Copy + Send + Sync + 'static,
    ) {
        self.typed(label, (text.into(), "none"), about, move |text| {
            let text = text.to_owned();
            Ok(Edit::new(move |draft| set(draft, text)))
        });
    }

    /// A whole number, or nothing for what `unset` describes.
    fn number<N>(
        &mut self,
        label: &str,
        (value, unset): (Option<N>, &str),
        range: RangeInclusive<N>,
        about: &'static str,
        set: impl Fn(&mut Draft, Option<N>) + Copy + Send + Sync + 'static,
    ) where
        N: Copy + Display + FromStr + PartialOrd + Send + Sync + 'static,
    {
        self.typed(
            label,
            (value.map(|value| value.to_string()).unwrap_or_default(), unset),
            about,
            move |text| match text.parse().ok().filter(|number| range.contains(number)) {
                None if !text.is_empty() => {
                    Err(format!("Type a number from {} to {}.", range.start(), range.end()))
                }
                number => Ok(Edit::new(move |draft| set(draft, number))),
            },
        );
    }

    fn switch(
        &mut self,
        label: &str,
        is_on: bool,
        about: &str,
        set: impl Fn(&mut Draft, bool) + Send + 'static,
    ) {
        self.choice(label, if is_on { "yes" } else { "no" }, about, move |draft, _| {
            set(draft, !is_on)
        });
    }

    /// One of the draft's zones or the table's edges; or no zone, if `unset` says what that means.
    fn zone(
        &mut self,
        label: &str,
        (zone, unset): (Option<&str>, Option<&str>),
        draft: &Draft,
        about: &str,
        set: impl Fn(&mut Draft, Option<String>) + Send + 'static,
    ) {
        let choices: Vec<_> =
            unset.map(|_| None).into_iter().chain(zone_names(draft).map(Some)).collect();
        let is_chosen = |choice: &Option<String>| {
            choice.as_deref().zip(zone).is_some_and(|(one, other)| same_name(one, other))
        };
        let now = choices.iter().position(is_chosen).unwrap_or(0);
        self.choice(label, zone.or(unset).unwrap_or_default(), about, move |draft, by| {
            set(draft, choices[stepped(now, by, choices.len())].clone())
        });
    }
}

fn zone_names(draft: &Draft) -> impl Iterator<Item = String> {
    draft.zones.iter().map(|zone| zone.name.clone()).chain(EDGES.map(String::from))
}

/// A place in a ring of `length` choices.
fn stepped(place: usize, by: isize, length: usize) -> usize {
    (place as isize + by).rem_euclid(length.max(1) as isize) as usize
}

impl Editor {
    fn fields(&self, page: Page) -> Fields {
        let mut fields = Fields::default();
        match page {
            Page::Scenario => scenario::lay_out(&mut fields, self.draft()),
            Page::Side(side) => side::lay_out(&mut fields, self.draft(), side),
            Page::Group(group) => group::lay_out(&mut fields, self.draft(), group),
        }
        fields
    }

    pub(super) fn fill_in_form(&mut self, input: &Input, cx: &mut Context) {
        let Some((page, mut form)) = self.page.take() else { return };
        let fields = self.fields(page);
        if cx.action(input) == Some(Nav::Back)
            || matches!(input, Input::RightClick(_))
            || fields.rows.is_empty()
        {
            self.page = matches!(page, Page::Side(_)).then(|| (Page::Scenario, Form::default()));
            return;
        }
        let mut next = None;
        match form.update(input, cx.keys, &fields.rows).map(|(row, by)| (&fields.uses[row], by)) {
            Some((Use::Step(step), by)) => {
                _ = self.sketch.change(false, |draft| next = step(draft, by))
            }
            Some((Use::Ask { label, about, text, read }, _)) => {
                let read = Arc::clone(read);
                // Long enough that no text from a file is cut short by being edited.
                cx.open(Prompt::new(
                    label,
                    *about,
                    TextField::new(text, text.len() + 2_000),
                    move |text| read(text),
                ));
            }
            None => {}
        }
        self.page = match next {
            None => Some((page, form)),
            Some(Page::Group(group)) => Some((Page::Group(group), form)),
            Some(other) => Some((other, Form::default())),
        };
    }

    pub(super) fn draw_form(&mut self, frame: &mut Frame, area: Rect) {
        let Some((page, _)) = self.page else { return };
        let title = match page {
            Page::Scenario => "Scenario".to_owned(),
            Page::Side(side) => self
                .draft()
                .sides
                .get(side.index())
                .map(|side| side.name.clone())
                .unwrap_or_default(),
            Page::Group(group) => self.name_of(group),
        };
        let (rows, columns) = (self.fields(page).rows, area.width.min(78) - 2);
        let top = u16::from(area.height > 24);
        let area = rule(
            frame,
            Rect {
                x: area.x + (area.width - columns) / 2,
                y: area.y + top,
                width: columns,
                height: area.height - top,
            },
            &title,
        );
        if let Some((_, form)) = &mut self.page {
            form.draw(frame, area, &rows);
        }
    }
}
