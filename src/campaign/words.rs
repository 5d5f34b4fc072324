//! Campaigns into English: the page of each decision, the journal and the sheets.
//!
//! Both front ends show the same [`Page`], so a campaign's choices are worded once.

use serde_json::Value;

pub use super::page::{Choice, Page, Reader, Sheet, Then};
use crate::campaign::meals::Meals;
use crate::campaign::{Campaign, Event, Holds, Order, Refused, Rules, Stage, each};
use crate::narrate::{Ink, Line, Span, say};

/// The words of one campaign.
pub trait Told: Rules {
    /// How things stand, in a few short pieces for the top line: `Day 4`, `Supply 32`.
    fn facts(&self) -> Vec<Line>;

    /// The decision that is wanted, the briefing for a fight, or the ending. Only a decision has
    /// choices, and those that the rules refuse are barred for it, with the reason.
    fn page(&self) -> Page;

    /// What mattered most in the events of the last step, for a screen to put above the page.
    fn news(&self, _events: &[&Self::Event]) -> Line {
        Line::default()
    }

    /// What there is to look up, such as a roster, laid out for this many columns.
    fn sheets(&self, columns: u16) -> Vec<Sheet>;

    /// One entry of the journal; empty if it is not worth telling. The event may be a very old one.
    fn tell(&self, event: &Self::Event) -> Line;

    /// Whether its entry is a heading, such as a new day.
    fn is_heading(&self, event: &Self::Event) -> bool;

    fn refusal(&self, refusal: &Self::Refusal) -> Line;

    /// Its own fields of line mode's `state`, as an object. It holds only what the player knows.
    fn state(&self) -> Value;

    /// Its own commands in line mode, each with what it does: `("march X,Y", "Go to a cell")`.
    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The order that one of those commands gives. `verb` is in lower case.
    fn read(&self, _verb: &str, _rest: &str) -> Option<Result<Self::Order, String>> {
        None
    }
}

/// One entry of a campaign's journal.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub line: Line,
    pub is_heading: bool,
}

pub fn facts(campaign: &Campaign) -> Vec<Line> {
    each!(campaign, it => it.facts())
}

/// The facts on one line, or how it ended.
pub fn status(campaign: &Campaign) -> String {
    match campaign.stage() {
        Stage::Over { won: true } => "Victory".into(),
        Stage::Over { won: false } => "Defeat".into(),
        _ => Line::joined(facts(campaign), ", ").to_string(),
    }
}

pub fn page(campaign: &Campaign) -> Page {
    let mut page = each!(campaign, it => it.page());
    bar_refused(campaign, &mut page.choices);
    if campaign.stage() == Stage::Fight {
        page.choices = vec![
            Choice::new("Take command", Then::TakeCommand)
                .about("Fight it on the table. You can still hand over to the computer there."),
            Choice::new("Leave it to the computer", Then::Delegate)
                .about("The sergeant fights it at once, by the same rules. What he loses is lost."),
        ];
    }
    page
}

pub fn news<'e>(campaign: &Campaign, events: impl IntoIterator<Item = &'e Event>) -> Line {
    each!(campaign, it => it.news(&Vec::from_iter(events.into_iter().filter_map(Holds::held))))
}

fn bar_refused(campaign: &Campaign, choices: &mut [Choice]) {
    for choice in choices {
        match &mut choice.then {
            Then::Order(order) => {
                choice.barred = campaign.check(order).err().map(|it| refusal(campaign, &it));
            }
            Then::Menu { choices, .. } => bar_refused(campaign, choices),
            Then::Typed { .. } | Then::TakeCommand | Then::Delegate => {}
        }
    }
}

pub fn sheets(campaign: &Campaign, columns: u16) -> Vec<Sheet> {
    each!(campaign, it => it.sheets(columns))
}

pub fn entries<'e>(campaign: &Campaign, events: impl IntoIterator<Item = &'e Event>) -> Vec<Entry> {
    let entry = |event: &Event| {
        each!(campaign, it => {
            let event = event.held()?;
            Some(Entry { line: it.tell(event), is_heading: it.is_heading(event) })
        })
    };
    events.into_iter().filter_map(entry).filter(|entry| !entry.line.is_empty()).collect()
}

pub fn refusal(campaign: &Campaign, refused: &Refused) -> Line {
    let by_the_rules = match refused {
        Refused::Rules(refusal) => each!(campaign, it => refusal.held().map(|why| it.refusal(why))),
        Refused::NotNow => None,
    };
    by_the_rules.unwrap_or_else(|| match campaign.stage() {
        Stage::Over { .. } => say!["The campaign is over."],
        Stage::Fight => say!["There is a battle to be fought first."],
        Stage::Decision => say!["That cannot be done now."],
    })
}

pub fn state(campaign: &Campaign) -> Value {
    each!(campaign, it => it.state())
}

pub fn commands(campaign: &Campaign) -> &'static [(&'static str, &'static str)] {
    each!(campaign, it => it.commands())
}

pub fn read(campaign: &Campaign, verb: &str, rest: &str) -> Option<Result<Order, String>> {
    each!(campaign, it => it.read(verb, rest).map(|order| order.map(Order::from)))
}

pub(super) fn good(text: impl ToString) -> Span {
    Span::new(Ink::Good, text)
}

pub(super) fn bad(text: impl ToString) -> Span {
    Span::new(Ink::Bad, text)
}

pub(super) fn meals(count: Meals) -> Line {
    say![Span::number(count), if count == 1 { " meal" } else { " meals" }]
}
