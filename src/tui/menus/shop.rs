//! Buying a force of one's own for a skirmish.

use ratatui::text::{Line, Span};

use super::two_panes;
use crate::content::bestiary;
use crate::content::skirmish::{
    BadForce, Options, Purchase, Scale, SkirmishBuilder, cost, for_sale, organise,
};
use crate::content::spec::Entry;
use crate::narrate::{self, capitalised};
use crate::tui::widgets::{Form, Row, bar, fact, lay_out, rule, take_rows};
use crate::tui::{Context, Frame, Hint, Input, Nav, Screen};

/// The player's force, or `None` to take what is issued.
pub struct Bought(pub Option<Vec<Purchase>>);

#[derive(Debug, Clone, Copy)]
enum Item {
    Kind(usize),
    Done,
    Issued,
}

pub struct Shop {
    scale: Scale,
    /// One for each kind that is for sale.
    force: Vec<Purchase>,
    form: Form,
}

impl Shop {
    pub fn new(scale: Scale, force: Option<&[Purchase]>) -> Self {
        let nothing = || for_sale().map(|kind| Purchase::new(&kind.name, 0)).collect();
        Self { scale, force: force.map_or_else(nothing, Vec::from), form: Form::default() }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let kinds = for_sale().zip(&self.force).enumerate().map(|(place, (kind, bought))| {
            let facts = [narrate::profile(kind, None)]
                .into_iter()
                .chain(kind.attacks.iter().map(narrate::attack))
                .map(|fact| fact.to_string());
            let facts: Vec<_> =
                facts.chain(narrate::traits(kind)).map(|fact| capitalised(&fact) + ".").collect();
            let label = format!("{:<12}{:>3} pts", kind.label, kind.points);
            Row::choice(Item::Kind(place), label, bought.count.to_string(), facts.join(" "))
        });
        let buttons = [
            Row::button(
                Item::Done,
                "Take this force",
                "",
                "The monsters are balanced against whatever you bring.",
            ),
            Row::button(
                Item::Issued,
                "Take what is issued",
                "",
                "Forget this force, and let the seed choose one.",
            ),
        ];
        kinds.chain(buttons).collect()
    }

    fn buy(&mut self, place: usize, by: isize, cx: &mut Context) {
        let before = self.force[place].count;
        self.force[place].count = before.saturating_add_signed(by as i16);
        if by > 0 && cost(&self.force) > self.scale.budget() {
            self.force[place].count = before;
            cx.warn("There are not enough points left for that.");
        }
    }

    fn check(&self) -> Result<(), BadForce> {
        SkirmishBuilder::new(
            &Options { scale: self.scale, force: Some(self.force.clone()), ..Options::default() },
            0,
        )
        .map(drop)
    }
}

fn counted(unit: &Entry) -> String {
    let name = bestiary()
        .named(&unit.kind)
        .map_or(&unit.kind, |kind| if unit.count() == 1 { &kind.label } else { &kind.plural });
    format!("{} {name}", unit.count())
}

impl Screen for Shop {
    fn update(&mut self, input: Input, cx: &mut Context) {
        match self.form.update(&input, cx.keys, &self.rows()) {
            Some((Item::Kind(place), by)) => self.buy(place, by, cx),
            Some((Item::Issued, _)) => cx.answer(Bought(None)),
            Some((Item::Done, _)) => match self.check() {
                Ok(()) => cx.answer(Bought(Some(self.force.clone()))),
                Err(fault) => cx.warn(capitalised(&fault.to_string()) + "."),
            },
            None if cx.action(&input) != Some(Nav::Back) => {}
            // Going back keeps a force that can be fielded, so that no shopping is lost by a slip.
            None if self.check().is_ok() => cx.answer(Bought(Some(self.force.clone()))),
            None => cx.close(),
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let theme = frame.theme;
        let [left, right] =
            two_panes(frame, "Buy your force", "Each squad comes with a leader, free");
        self.form.draw(frame, left, &self.rows());
        let (spent, budget) = (cost(&self.force), self.scale.budget());
        let mut area = rule(frame, right, "Points");
        let left_over = Span::styled(
            format!(" {} of {budget} left", budget.saturating_sub(spent)),
            theme.text.bold(),
        );
        let meter = Line::from_iter(
            bar(spent, budget, 24, theme.accent, theme).into_iter().chain([left_over]),
        );
        frame.line(take_rows(&mut area, 2), meter);
        let area = rule(frame, area, "Squads");
        let squads: Vec<_> = organise(&self.force)
            .iter()
            .map(|squad| fact(&squad.name, narrate::listed(squad.units.iter().map(counted))))
            .collect();
        if squads.is_empty() {
            let text = format!("None yet. {} buys one more.", frame.keys.name(Nav::Right));
            frame.line(area, Span::styled(text, theme.muted));
        }
        frame.lines(area, lay_out(&squads, theme, area.width));
    }

    fn key_line(&self) -> Vec<Hint> {
        self.form.key_line()
    }

    fn help(&self) -> &'static str {
        "Right buys one more, and Left sells one. The units are formed into squads for you."
    }
}
