//! The losses to expect, and what each enemy is likely to do.

use std::iter::repeat;

use ratatui::text::Span;

use super::{Need, Panel};
use crate::engine::forecast::{Chance, Deed};
use crate::engine::model::{FigureId, Phase, Turn};
use crate::engine::rules::turn::armies_in_order;
use crate::engine::view::View;
use crate::narrate::{self, say};
use crate::tui::widgets::{line_width, width};

/// Any more than this, and any less likely than this, are left to the details.
const MOST_TENDENCIES: usize = 3;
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
        if is_quiet && latest.is_none_or(|it| it.losses == 0.0) {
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
        match latest.and_then(|it| it.at_risk.first()) {
            Some(&(id, chance)) => {
                let who = narrate::short_name(view, id);
                let who = say![narrate::Span::quiet("Most at risk: "), who];
                self.pair(Need::Always, self.palette.inked(&who), narrate::sampled(chance));
            }
            None if unseen.is_some() => {}
            None if latest.is_none() => _ = self.add(Need::Always, ""),
            // The forecast stops where the battle does.
            None if latest.is_some_and(|it| it.defeat >= 0.5) => {
                _ = self.add(Need::Always, self.quiet("The battle would end first."))
            }
            None if latest.is_some_and(|it| narrate::fled(it).is_some()) => {}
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
        if let Some(fled) = latest.and_then(narrate::fled) {
            self.pair(Need::Always, self.quiet("Also lost, by fleeing"), fled);
        }
        unseen.iter().for_each(|line| self.tell(Need::Always, line));
        if let Some(chance) = latest.map(|it| it.defeat).filter(|&it| it >= LEAST_CHANCE) {
            let defeat = say![narrate::Span::new(narrate::Ink::Bad, "Defeat if you end")];
            self.pair(Need::Always, self.palette.inked(&defeat), narrate::sampled(chance));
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

    /// All that the enemy may do, likeliest first, after a word that leads in to it. Its death is
    /// left out if that is only the chance of a `kill`, which has been given exactly.
    pub(super) fn tendencies(&mut self, need: Need, lead: &str, id: FigureId, kill: Chance) {
        const SAMPLING_ERROR: Chance = 0.1;
        let Some((view, intent)) = self.intent else { return };
        let Some(enemy) = intent.latest().and_then(|it| it.of(id)) else { return };
        let mut all = enemy.tendencies();
        let is_told = kill > 0.0 && enemy.dies <= kill + SAMPLING_ERROR;
        all.retain(|it| !is_told || it.likeliest.deed != Deed::Dies && it.chance >= LEAST_CHANCE);
        if all.is_empty() {
            return;
        }
        if self.height.is_some() {
            all.truncate(
                all.partition_point(|it| it.chance >= LEAST_CHANCE).clamp(1, MOST_TENDENCIES),
            );
        }
        let each = all.iter().map(|it| narrate::tendency(view, enemy, it));
        let each = each.chain(narrate::ends_up_dead(enemy).map(narrate::Line::from));
        let line = say![narrate::Span::quiet(lead), narrate::Line::joined(each, ", ")];
        self.clauses(need, self.palette.inked(&line));
    }
}
