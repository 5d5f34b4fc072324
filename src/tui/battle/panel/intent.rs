//! The losses to expect, and what each enemy is likely to do.

use std::iter::repeat;

use ratatui::text::Span;

use super::{Need, Panel};
use crate::engine::forecast::{Chance, Deed, Outlook};
use crate::engine::model::{FigureId, Phase, Turn};
use crate::engine::rules::turn::armies_in_order;
use crate::engine::view::View;
use crate::narrate::{self, say};
use crate::tui::widgets::{line_width, width};

/// Anything less likely than this is left to the details.
const LEAST_CHANCE: Chance = 0.025;

/// Whether the side is the last of several armies in this turn, and the first in the next.
fn plays_twice(view: View) -> bool {
    let (scenario, side) = (view.scenario(), Some(view.side()));
    let next = armies_in_order(scenario, Turn(view.turn().0 + 1)).collect::<Vec<_>>();
    matches!(view.phase(), Phase::Squads(_))
        && view.turn() < scenario.turns
        && next.len() > 1
        && next.first().copied() == side
        && armies_in_order(scenario, view.turn()).last() == side
}

impl Panel<'_> {
    /// Two rows, so that those below stay still while the figures come and go. A third warns of defeat.
    pub fn losses(&mut self) {
        let Some((view, intent)) = self.intent else { return };
        let (now, latest) = (intent.now(), intent.latest());
        let unseen = narrate::out_of_sight(view, &self.playback.scene);
        let is_quiet = view.enemies().next().is_none() && unseen.is_none();
        if is_quiet && latest.is_none_or(|it| it.losses == 0.0 && it.defeat < LEAST_CHANCE) {
            return;
        }
        let is_commanded = latest.is_some_and(|it| it.is_commanded());
        let mean = now.map_or_else(|| say!["…"], |now| narrate::losses(now, intent.after()));
        let more = unseen.as_ref().map(|_| narrate::Span::new(narrate::Ink::Bad, " or more"));
        let mean = self.palette.inked(&say![mean, more]);
        let title = if is_commanded { "You could lose" } else { "Losses if you end" };
        let fits = width(title) + line_width(&mean) + 2 <= self.columns;
        let title = if fits { title } else { "Losses" };
        let rule =
            "─".repeat(self.columns.saturating_sub(width(title) + line_width(&mean) + 2).into());
        let title = Span::styled(format!("{title} "), self.theme.accent.bold());
        self.add(Need::Spacing, "");
        self.pair(Need::Always, vec![title, Span::styled(rule, self.theme.line)], mean);
        let mut courses = latest.into_iter().flat_map(|it| &it.enemies).flat_map(|it| &it.courses);
        let is_attacked =
            courses.any(|it| it.attacks() && it.target.is_some_and(|id| !view.is_enemy(&view[id])));
        let fled = latest.and_then(narrate::fled);
        let through = latest.and_then(narrate::getting_through);
        let defeat = latest.filter(|it| it.defeat >= LEAST_CHANCE);
        match latest.and_then(|it| it.at_risk.first()) {
            Some(&(id, chance)) => {
                let who = narrate::short_name(view, id);
                let who = say![narrate::Span::quiet("Most at risk: "), who];
                self.pair(Need::Always, self.palette.inked(&who), narrate::sampled(chance));
            }
            None if unseen.is_some() => {}
            None if latest.is_none() => _ = self.add(Need::Always, ""),
            None if latest.is_some_and(Outlook::ends_first) => {
                _ = self.add(Need::Always, self.quiet("The battle would end first."))
            }
            None if fled.is_some() || through.is_some() || defeat.is_some() => {}
            None if is_attacked => {
                _ = self.add(Need::Always, self.quiet("Attacks, but nobody falls."))
            }
            // What a commander will not do is no promise.
            None if is_commanded => {
                _ = self.add(Need::Always, self.quiet("No losses are foreseen."))
            }
            None if view.scenario().fog => {
                self.add(Need::Always, self.quiet("No risk from those in sight."));
            }
            None => _ = self.add(Need::Always, self.quiet("Nobody is at risk.")),
        }
        if let Some(fled) = fled {
            self.pair(Need::Always, self.quiet("Also lost, by fleeing"), fled);
        }
        if let Some(through) = through {
            self.pair(Need::Always, self.quiet("Enemies that get through"), through);
        }
        unseen.iter().for_each(|line| self.tell(Need::Always, line));
        if let Some(outlook) = defeat {
            let defeat = say![narrate::Span::new(narrate::Ink::Bad, "Defeat if you end")];
            self.pair(Need::Always, self.palette.inked(&defeat), narrate::sampled(outlook.defeat));
            if let Some(cause) = narrate::cause_of_defeat(view, outlook) {
                self.indented(|panel| panel.tell(Need::Always, &say![cause, "."].capitalised()));
            }
        }
        for line in latest.into_iter().flat_map(|it| narrate::medals_at_risk(view, it)) {
            self.tell(Need::Always, &line);
        }
        let caught = latest.into_iter().flat_map(|it| narrate::caught(view, it));
        for (line, need) in caught.zip([Need::Always].into_iter().chain(repeat(Need::Useful))) {
            self.clauses(need, self.palette.inked(&line));
        }
        if plays_twice(view) {
            self.advise(Need::Always, "You go first in the next turn.");
        } else if is_commanded {
            self.advise(Need::Useful, "A commander may choose otherwise.");
        }
        let in_detail = latest.filter(|_| self.height.is_none());
        for &(id, chance) in in_detail.into_iter().flat_map(|it| &it.at_risk).skip(1) {
            let who = self.palette.inked(&say![narrate::named(view, id)]);
            self.pair(Need::Reference, who, narrate::sampled(chance));
        }
    }

    /// All that any of these enemies may do, likeliest first, after a word that leads in to it. Death
    /// is left out if that is only the chance of a `kill`, which has been given exactly.
    pub(super) fn tendencies(&mut self, need: Need, lead: &str, who: &[FigureId], kill: Chance) {
        const SAMPLING_ERROR: Chance = 0.1;
        let Some((view, intent)) = self.intent else { return };
        let Some(enemy) = intent.latest().and_then(|it| it.of_any(who)) else { return };
        let mut all = enemy.tendencies();
        let is_told = kill > 0.0 && enemy.dies <= kill + SAMPLING_ERROR;
        all.retain(|it| !is_told || it.likeliest.deed != Deed::Dies && it.chance >= LEAST_CHANCE);
        if all.iter().all(|it| matches!(it.likeliest.deed, Deed::GetsNoTurn(_))) {
            return;
        }
        if self.height.is_some() {
            narrate::keep_the_likeliest(&mut all);
        }
        let line = say![narrate::Span::quiet(lead), narrate::tendencies(view, &enemy, &all)];
        self.clauses(need, self.palette.inked(&line));
    }
}
