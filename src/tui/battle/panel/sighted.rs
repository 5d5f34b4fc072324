//! The enemies in sight, what is only heard, and what is yet to come.

use std::cmp::Reverse;

use ratatui::text::Span;

use super::{Click, Need, Panel};
use crate::engine::forecast::{Course, Deed, Reactions};
use crate::engine::grid::{Area, BaseSize, Crowd, Inches};
use crate::engine::model::{FigureId, Piece, SquadId, Stance};
use crate::narrate;
use crate::session::{is_threat, tally};
use crate::tui::Counter;

/// More rows than this are left to the map.
const MOST_ROWS: usize = 40;

/// Those from whom distances are measured.
pub(in crate::tui::battle) struct Watcher<'a> {
    pub bases: Crowd,
    /// It has a section of its own, so is left out of the list.
    pub target: Option<FigureId>,
    /// What a creature would do if they shot it.
    pub if_shot: &'a dyn Fn(FigureId) -> Option<Reactions>,
}

/// What leads in to a forecast that is for only some of those on a row.
fn lead(count: usize, all: usize) -> String {
    if count < all { format!("{count} of them ") } else { String::new() }
}

impl Panel<'_> {
    /// The harm that an enemy is likely to do next: its chance of attacking, in tenths so that
    /// sampling does not shuffle the list, times the most damage that it can do.
    fn danger(&self, piece: &Piece) -> u32 {
        let outlook = self.intent.and_then(|(_, intent)| intent.now()?.of(piece.id));
        let chance = outlook.map_or(0.0, |it| it.chance_that(Course::attacks));
        let attacks = self.palette.scenario.kind(piece.kind).attacks.iter();
        let most =
            attacks.map(|it| u32::from(it.damage.count()) * u32::from(it.damage.sides())).max();
        (10.0 * chance).round() as u32 * most.unwrap_or(0)
    }

    /// After the order in the making: whether an enemy is likely to die, its likeliest deed, and
    /// the squad that this attacks.
    fn prospects(&self, id: FigureId) -> Option<(bool, Deed, Option<SquadId>)> {
        let outlook = self.intent.and_then(|(_, intent)| intent.latest()?.of(id))?;
        let course = outlook.tendencies().first()?.likeliest;
        let victim = course.target.filter(|_| course.attacks());
        let squad = victim.and_then(|id| self.playback.scene.piece(id)?.squad);
        Some((outlook.dies >= 0.5, course.deed, squad))
    }

    /// The most dangerous first, then other threats, the nearest first. Creatures of one kind that
    /// are doing the same thing, with the same prospects, share a row, unless they are huge.
    pub fn sighted(&mut self, watcher: &Watcher) {
        let (playback, scenario) = (self.playback, self.palette.scenario);
        let Some(side) = playback.side() else { return };
        let nearest = |area: Area| watcher.bases.gap_squared(area).unwrap_or(0);
        let range = |area: Area| Inches::from_squared(nearest(area));
        let mut enemies: Vec<_> = (playback.scene.standing())
            .filter(|it| !scenario.are_friends(side, it.side) && Some(it.id) != watcher.target)
            .collect();
        enemies.sort_by_cached_key(|piece| {
            (Reverse(self.danger(piece)), !is_threat(scenario, piece), nearest(piece.base()))
        });
        let mut rows: Vec<(&Piece, _, Vec<FigureId>)> = Vec::new();
        let doing = |piece: &Piece| narrate::doing(scenario, &playback.scene, piece);
        for piece in enemies {
            let prospects = self.prospects(piece.id);
            let is_alike = |it: &Piece, its_prospects| match piece.squad {
                Some(_) => it.squad == piece.squad,
                None => {
                    (it.kind, it.stance) == (piece.kind, piece.stance)
                        && piece.size < BaseSize::Three
                        && doing(it) == doing(piece)
                        && its_prospects == prospects
                }
            };
            match rows.iter().position(|&(first, prospects, _)| is_alike(first, prospects)) {
                Some(row) => rows[row].2.push(piece.id),
                None if rows.len() < MOST_ROWS => rows.push((piece, prospects, vec![piece.id])),
                None => {}
            }
        }
        let mut heard = playback.scene.heard.clone();
        heard.sort_by_cached_key(|&at| nearest(at.into()));
        let mut traces = playback.scene.traces.clone();
        traces.sort_by_cached_key(|trace| nearest(trace.seen.at.into()));
        traces.dedup_by_key(|trace| scenario.muster(trace.origin).kind);
        let arrivals = scenario.arrivals(side, playback.scene.turn);
        let is_empty =
            rows.is_empty() && heard.is_empty() && traces.is_empty() && arrivals.is_empty();
        if is_empty && watcher.target.is_some() {
            return;
        }
        self.add(Need::Spacing, "");
        let rule = self.rule("In sight");
        self.add(Need::Useful, rule);
        if is_empty {
            self.add(Need::Useful, self.quiet("Nothing.")).runs_on = true;
        }
        let first = self.rows.len();
        let mut is_warned = false;
        for (piece, prospects, mut members) in rows {
            let (kind, count) = (scenario.kind(piece.kind), members.len());
            let name = match (piece.squad, count) {
                (Some(squad), 1) if scenario.squad(squad).members == [piece.id] => {
                    format!(
                        "{} ({})",
                        scenario.muster(piece.origin).title,
                        scenario.squad(squad).name
                    )
                }
                (_, 1) => scenario.title_of(piece.origin, piece.part),
                (Some(squad), _) => format!("{count} of {}", scenario.squad(squad).name),
                (None, _) => format!("{count} {}", kind.plural),
            };
            let mut doing = match (piece.stance, prospects) {
                // Or "charging" would stand beside a forecast of no harm.
                (
                    Stance::Charging,
                    Some((_, Deed::Takes(Stance::Feeding | Stance::Scavenging), _)),
                ) => self.quiet("will feed"),
                _ => self.doing(piece),
            };
            doing.content = if piece.squad.is_some() {
                "".into()
            } else {
                format!("{:>9}", format!(" {}", doing.content)).into()
            };
            let ink = if is_threat(scenario, piece) { self.theme.bad } else { self.theme.muted };
            let right = vec![Span::styled(range(piece.base()).to_string(), ink), doing];
            let left = vec![self.palette.chip(piece), format!(" {name}").into()];
            self.pair(Need::Always, left, right).click = Some(Click::Point(piece.base().centre()));
            members.retain(|it| !self.foretold.contains(it));
            let lead = lead(members.len(), count);
            self.indented(|panel| panel.tendencies(Need::Spare, &lead, &members, 0.0));
            // The nearest peaceful beast is the one that a player is tempted to provoke.
            if !is_threat(scenario, piece) && !std::mem::replace(&mut is_warned, true) {
                let reactions = (watcher.if_shot)(piece.id);
                if let Some(line) = reactions.map(|it| self.palette.inked(&narrate::reactions(&it)))
                {
                    self.indented(|panel| panel.clauses(Need::Spare, line));
                }
            }
        }
        for arrival in arrivals.iter().take(MOST_ROWS) {
            let left = format!("»  {}", narrate::arriving(scenario, arrival));
            let turn = Span::styled(format!("turn {}", arrival.turn), self.theme.accent);
            self.pair(Need::Always, left, turn).click = Some(Click::Point(arrival.base.centre()));
            let members = (arrival.first.0..).take(arrival.count).map(FigureId);
            let members = members.filter(|it| !self.foretold.contains(it)).collect::<Vec<_>>();
            let members = members.iter().copied();
            let mut alike = tally(members.clone().map(|id| self.prospects(id)));
            alike.sort_by_key(|it| !matches!(it.0, Some((_, Deed::Attacks(_), _))));
            for &(prospects, count) in &alike {
                let who = members.clone().filter(|&id| self.prospects(id) == prospects);
                let (who, lead) = (Vec::from_iter(who), lead(count, arrival.count));
                self.indented(|panel| panel.tendencies(Need::Spare, &lead, &who, 0.0));
            }
        }
        for at in heard.into_iter().take(MOST_ROWS) {
            let chip = Span::styled("? ", Counter { ink: self.theme.accent, face: self.theme.bar });
            let left = vec![chip, format!(" {}", narrate::noise(playback.terrain(at))).into()];
            self.pair(Need::Always, left, self.quiet(range(at.into()).to_string())).click =
                Some(Click::Point(at));
        }
        for trace in traces.into_iter().take(4) {
            let left = self.quiet(format!("?  {}, last seen", scenario.muster(trace.origin).title));
            // By now it could be anywhere, or have left the field.
            let right = match trace.seen.turn.0 + 1 < playback.scene.turn.0 {
                true => format!("turn {}", trace.seen.turn),
                false => range(trace.seen.at.into()).to_string(),
            };
            self.pair(Need::Always, left, self.quiet(right)).click =
                Some(Click::Point(trace.seen.at));
        }
        self.rows[first..].iter_mut().skip(1).for_each(|row| row.is_listed = true);
        // The first stays with the heading, and the rest fill what room is left.
        let next =
            if self.is_short() || watcher.target.is_some() { Need::Extra } else { Need::Useful };
        let listed = self.rows[first..].iter_mut().filter(|row| row.click.is_some());
        for (place, row) in listed.enumerate() {
            (row.need, row.runs_on) = (
                [Need::Useful, next, next, Need::Extra].get(place).copied().unwrap_or(Need::Spare),
                place == 0,
            );
        }
    }
}
