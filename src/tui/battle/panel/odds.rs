//! The odds of an attack: each hit number in its parts, and the spread of damage.

use ratatui::text::{Line, Span};

use super::{Need, Panel, bold};
use crate::engine::forecast::{self, AttackOdds, Chance, Reactions, ShellOdds};
use crate::engine::grid::Inches;
use crate::engine::model::{Aim, AttackId, Hp, Refusal};
use crate::engine::view::View;
use crate::narrate::{self, percent, say};
use crate::session::{Hold, Volley, roughly, tally, weapon_name};
use crate::tui::battle::keys::Battle;
use crate::tui::widgets::{line_width, width};

fn counted(count: usize, weapon: &str) -> String {
    narrate::counted(count, if count > 1 { weapon.trim_end_matches('s') } else { weapon })
}

impl Panel<'_> {
    /// A row for each weapon and hit number, then those who hold their fire.
    pub(super) fn shots(&mut self, view: View, volley: &Volley, need_of_refusals: Need) {
        let name = |who| view.kind(who).attacks.first().map(|attack| attack.name.as_str());
        // An envelop needs no throw, so it has no hit number to show.
        let aims = volley.shots.iter().filter(|shot| shot.aim.needs() > 0).map(|shot| {
            let attack = shot.aim.attack.map(|_| AttackId(0));
            (weapon_name(view, shot), Aim { range: Inches(0), attack, ..shot.aim })
        });
        for ((weapon, aim), count) in tally(aims) {
            self.aim(counted(count, weapon), &aim);
        }
        for (weapon, count) in tally(volley.shells.iter().filter_map(|&who| name(who))) {
            self.add(
                Need::Always,
                vec![counted(count, weapon).into(), self.quiet(" shells its cell")],
            );
        }
        let held =
            volley.held.iter().filter_map(|&(who, hold)| Some((name(who)?, self.excuse(hold)?)));
        for ((weapon, (need, excuse)), count) in tally(held) {
            let line: Line = [format!("{:<8} ", counted(count, weapon)).into()]
                .into_iter()
                .chain(excuse)
                .collect();
            self.text(need.unwrap_or(need_of_refusals), line);
        }
    }

    fn excuse(&self, hold: Hold) -> Option<(Option<Need>, Vec<Span<'static>>)> {
        let offer = |key, words: &str| {
            Some((Some(Need::Always), vec![self.quiet("held, "), self.key(key), self.quiet(words)]))
        };
        let words = match hold {
            Hold::OneShot => return offer(Battle::Weapon, " to fire"),
            Hold::Shell => return offer(Battle::Shell, " to aim"),
            Hold::Harmless => "held: cannot hurt it".to_owned(),
            Hold::Jeep(_) => "one shot to a jeep".to_owned(),
            Hold::Refused(refusal) => match refusal {
                Refusal::TooHard(aim) => format!("would need {}", aim.needs()),
                Refusal::OutOfRange { .. } => "out of range".to_owned(),
                Refusal::TooClose { .. } => "too close".to_owned(),
                Refusal::NoLineOfSight => "no line of sight".to_owned(),
                Refusal::MovesOrFires => "moves or fires".to_owned(),
                Refusal::CannotHarm(_) => "cannot harm it".to_owned(),
                Refusal::CannotFireAboard(_) => "shut in".to_owned(),
                _ => return None,
            },
        };
        Some((None, vec![self.quiet(words)]))
    }

    /// `7 rifles medium 8, DV 2  10+ 17%`, on two rows if need be.
    fn aim(&mut self, who: String, aim: &Aim) {
        let parts = narrate::aim_parts(aim);
        let odds =
            Line::from(bold(format!("{}+ {:>4}", aim.needs(), percent(forecast::to_hit(aim)))));
        let who = format!("{who:<8} ");
        if width(&who) + width(&parts) + line_width(&odds) < self.columns {
            self.pair(Need::Always, vec![who.into(), self.quiet(parts)], odds);
        } else {
            self.pair(Need::Always, who, odds);
            self.indented(|panel| panel.clauses(Need::Always, panel.quiet(parts)));
        }
    }

    pub(super) fn outcome(&mut self, odds: &AttackOdds) {
        let about = roughly(odds);
        let percent = |chance| format!("{about}{}", percent(chance));
        let kill = bold(percent(odds.kill));
        let line = match odds.damage[..] {
            [] => vec!["Hit ".into(), bold(percent(odds.hit)), ", kill ".into(), kill],
            [(Hp(0), _)] => {
                vec![Span::styled("Its armour turns every hit.", self.theme.bad)]
            }
            _ => {
                let words = if self.columns < 33 { " mean, kill " } else { " on average, kill " };
                vec![
                    "Damage ".into(),
                    bold(format!("{about}{:.1}", odds.mean_damage())),
                    words.into(),
                    kill,
                ]
            }
        };
        self.text(Need::Always, line);
        if odds.split > 0.0 {
            self.add(
                Need::Always,
                Span::styled(format!("It may split: {}", percent(odds.split)), self.theme.bad),
            );
        }
    }

    pub(super) fn spread(&mut self, damage: &[(Hp, Chance)]) {
        if matches!(damage, [(Hp(0), _)]) {
            return;
        }
        let bands = narrate::damage_bands(damage);
        let tallest = bands.iter().map(|&(_, chance)| chance).fold(f64::EPSILON, f64::max);
        let room = f64::from(self.columns.min(34).saturating_sub(12));
        for (place, (label, chance)) in bands.into_iter().enumerate() {
            let eighths = (8.0 * room * chance / tallest).ceil() as usize;
            let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            let bar = Span::styled("█".repeat(eighths / 8) + tip, self.theme.info);
            self.add(
                Need::Extra,
                vec![
                    self.quiet(format!("{label:>5} ")),
                    bar,
                    self.quiet(format!(" {}", percent(chance))),
                ],
            )
            .runs_on = place > 0;
        }
    }

    pub fn reactions(&mut self, reactions: &Reactions) {
        self.clauses(Need::Always, self.palette.inked(&narrate::reactions(reactions)));
    }

    pub(super) fn shell(&mut self, view: View, odds: &ShellOdds) {
        match odds.shells {
            1 => self.heading("Shell"),
            shells => self.heading(&format!("Any of {shells} shells")),
        }
        self.pair(
            Need::Always,
            "On the cell",
            bold(format!("{}+ {:>4}", odds.needs, percent(odds.on_target))),
        );
        self.pair(Need::Always, "Hits an enemy", bold(percent(odds.any_enemy)));
        let ink = if odds.any_friend > 0.0 { self.theme.bad } else { self.theme.good };
        self.pair(
            Need::Always,
            "Hits a friend",
            Span::styled(percent(odds.any_friend), ink.bold()),
        );
        self.add(Need::Spare, "");
        let mut touched = odds.touched.clone();
        touched.sort_by(|one, other| other.1.total_cmp(&one.1));
        for (place, &(id, chance)) in touched.iter().enumerate() {
            let name =
                self.palette.inked(&say![narrate::Span::quiet("Hits "), narrate::named(view, id)]);
            self.pair(
                if place < 4 { Need::Useful } else { Need::Reference },
                name,
                self.quiet(percent(chance)),
            );
        }
        self.advise(
            Need::Extra,
            "The bright square is the blast. A miss lands on one of the faint rays.",
        );
    }
}
