//! The squads and herds: who is left in each, and who has yet to act.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Click, Need, Panel, bold};
use crate::engine::model::{Piece, Status};
use crate::session::{Group, Readiness};
use crate::tui::Counter;
use crate::tui::battle::roster::RosterEntry;
use crate::tui::widgets::{bar, fit, width};

const MOST_ROWS: usize = 8;
const NAME: u16 = 8;
const STATE: u16 = 8;
/// A long name leaves this many columns for the soldiers or the hit points.
const LEAST_MARKS: u16 = 5;

impl<'a> Panel<'a> {
    /// `selected` is a place in the list. Outside the player's phase, nobody is ready or done.
    pub fn roster(&mut self, entries: &[RosterEntry], selected: Option<usize>, is_acting: bool) {
        let has_squads = entries.iter().any(|entry| matches!(entry.group, Group::Squad(_)));
        let title = match self.playback.side() {
            None => "Forces",
            Some(_) if has_squads => "Squads",
            Some(_) => "Creatures",
        };
        let is_folded = self.is_short() && entries.len() > 2 && self.playback.side().is_some();
        let room = match self.height {
            None => entries.len(),
            Some(_) if is_folded => usize::from(self.columns / Self::CHIP),
            // With no orders to give, the roster is most of what there is to show.
            Some(rows) if self.playback.side().is_none() => {
                MOST_ROWS.max(usize::from(rows) * 2 / 3)
            }
            Some(_) => MOST_ROWS,
        };
        let first =
            selected.unwrap_or(0).saturating_sub(room / 2).min(entries.len().saturating_sub(room));
        let shown = entries.iter().enumerate().skip(first).take(room);
        if is_folded {
            let chips = shown.flat_map(|(place, entry)| {
                let mark = match self.state(entry, is_acting).content.as_ref() {
                    "panic" => "!",
                    "done" | "on watch" => "✓",
                    "lost" => "†",
                    "gone" => "→",
                    _ => " ",
                };
                // A creature has no flag on the map to match its number to.
                let creature = self.members(entry).next().filter(|it| it.squad.is_none());
                let letter = creature.map_or(' ', |it| self.palette.initial(it));
                [
                    Span::styled(
                        format!("{letter}{}{mark}", (place + 1) % 10),
                        self.colours(entry),
                    ),
                    " ".into(),
                ]
            });
            let chips: Line = chips.collect();
            self.add(Need::Always, chips).click = Some(Click::Chips(first));
            return selected
                .into_iter()
                .for_each(|place| self.entry(entries, place, true, is_acting));
        }
        match entries.len() > room {
            true => self.heading(&format!(
                "{title} {}-{} of {}",
                first + 1,
                first + room,
                entries.len()
            )),
            false => self.heading(title),
        }
        for (place, _) in shown {
            self.entry(entries, place, selected == Some(place), is_acting);
        }
    }

    fn members<'c>(
        &self,
        entry: &'c RosterEntry,
    ) -> impl Iterator<Item = &'a Piece> + Clone + use<'a, 'c> {
        let playback = self.playback;
        playback.scene.pieces.iter().filter(|piece| entry.includes(&playback.scenario, piece))
    }

    fn colours(&self, entry: &RosterEntry) -> Counter {
        let scenario = self.palette.scenario;
        match entry.group {
            Group::Squad(squad) => self.palette.squad(squad).0,
            _ => self.theme.counter_of(scenario.kind(scenario.muster(entry.first).kind)),
        }
    }

    /// Squads share one width of name, and all else another.
    fn name_columns(&self, entries: &[RosterEntry], entry: &RosterEntry) -> u16 {
        let is_a_squad = |it: &RosterEntry| matches!(it.group, Group::Squad(_));
        let alike = entries.iter().take(MOST_ROWS).filter(|it| is_a_squad(it) == is_a_squad(entry));
        let wanted = alike.map(|it| width(&it.name(self.palette.scenario))).max().unwrap_or(0);
        let least = if is_a_squad(entry) { NAME } else { NAME + 4 };
        wanted.min(self.columns.saturating_sub(6 + STATE + LEAST_MARKS)).max(least)
    }

    fn entry(&mut self, entries: &[RosterEntry], place: usize, is_selected: bool, is_acting: bool) {
        let entry = &entries[place];
        let (theme, colours) = (self.theme, self.colours(entry));
        let number = match (entry.group, self.playback.side()) {
            (Group::Squad(squad), None) => self.palette.squad(squad).1.to_string(),
            (_, None) => {
                self.members(entry).next().map_or(' ', |it| self.palette.initial(it)).to_string()
            }
            _ => (place + 1).to_string(),
        };
        let name_columns = self.name_columns(entries, entry);
        let name = fit(&entry.name(self.palette.scenario), name_columns);
        let mut left = Line::from(vec![
            Span::styled(format!("{}{number:<2}", if is_selected { "►" } else { " " }), colours),
            " ".into(),
            if is_selected { bold(name) } else { name.into() },
            " ".into(),
        ]);
        let room = self.columns.saturating_sub(6 + name_columns + STATE);
        let members = self.members(entry);
        let is_in_play =
            |piece: &&Piece| matches!(piece.status, Status::Active | Status::Aboard(_));
        let (all, standing) = (members.clone().count(), members.clone().filter(is_in_play).count());
        let safe = members.clone().filter(|it| self.playback.scene.has_arrived(it.id)).count();
        let ink = self.palette.lettering(colours);
        let mark = |piece| self.palette.mark(piece).unwrap_or('▪');
        match members.clone().next().and_then(|piece| piece.body).filter(|_| all == 1) {
            Some(body) => {
                left.extend(bar(body.hp.0.into(), body.full_hp.0.into(), room.min(10), ink, theme))
            }
            None if all > room.into() => {
                left.push_span(Span::styled(format!("{standing}/{all}"), ink))
            }
            None => left.extend([
                Span::styled(String::from_iter(members.filter(is_in_play).map(mark)), ink),
                Span::styled("→".repeat(safe), theme.good),
                Span::styled("·".repeat(all - standing - safe), theme.bad),
            ]),
        }
        let state = self.state(entry, is_acting);
        self.pair(Need::Always, left, state).click = Some(Click::Pick(entry.group));
        if is_selected && self.calls_the_roll && all > 1 {
            self.roll(entry);
        }
    }

    /// Each member's mark and name, or a dagger for one who has fallen.
    fn roll(&mut self, entry: &RosterEntry) {
        let ink = self.palette.lettering(self.colours(entry));
        let names = self.members(entry).filter(|it| it.part == 0).flat_map(|piece| {
            let name = format!("{} ", self.palette.scenario.muster(piece.origin).name);
            match piece.status {
                Status::Dead => [Span::styled("†", self.theme.bad), self.quiet(name)],
                _ => [
                    Span::styled(self.palette.mark(piece).unwrap_or('▪').to_string(), ink),
                    name.into(),
                ],
            }
        });
        let names = Line::from_iter(names);
        self.indented(|panel| panel.text(Need::Useful, names));
    }

    fn state(&self, entry: &RosterEntry, is_acting: bool) -> Span<'static> {
        let (theme, members) = (self.theme, self.members(entry));
        let has = |status: Status| members.clone().any(|piece| piece.status == status);
        let panicking = &self.playback.scene.panicking;
        let is_a_bystander =
            |it: &&Piece| it.is_in_play() && !self.palette.scenario.kind(it.kind).fights();
        let (word, style): (_, Style) = match entry.left {
            _ if members.clone().next().is_none() => {
                let arrives = self.palette.scenario.muster(entry.first).arrives;
                return self.quiet(format!("turn {arrives}"));
            }
            _ if !has(Status::Active)
                && !members.clone().any(|it| matches!(it.status, Status::Aboard(_))) =>
            {
                (if has(Status::Gone) { "gone" } else { "lost" }, theme.muted.into())
            }
            _ if matches!(entry.group, Group::Squad(squad) if panicking.contains(&squad)) => {
                ("panic", theme.bad.bold())
            }
            _ if members.clone().any(|piece| piece.watch.is_some()) => {
                ("on watch", theme.info.into())
            }
            _ if let Some(piece) = members.clone().find(is_a_bystander) => {
                return self.doing(piece);
            }
            _ if !is_acting => ("", Style::new()),
            left @ Readiness { has_acted: false, .. } if left.is_any() => {
                ("ready", theme.good.into())
            }
            Readiness { fires: true, .. } if !matches!(entry.group, Group::Squad(_)) => {
                ("can hit", theme.accent.into())
            }
            Readiness { fires: true, .. } => ("can fire", theme.accent.into()),
            Readiness { moves: true, .. } => ("can move", theme.accent.into()),
            Readiness { has_a_trick: true, .. } => ("can act", theme.accent.into()),
            _ => ("done", theme.muted.into()),
        };
        Span::styled(word, style)
    }
}
