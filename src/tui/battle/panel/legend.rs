//! What the colours laid over the map mean.

use enumset::EnumSet;
use ratatui::text::{Line, Span};

use super::{Need, Panel, bold};
use crate::engine::forecast;
use crate::engine::model::{Band, Phase, SquadId};
use crate::engine::rules::morale;
use crate::engine::view::View;
use crate::narrate::percent;
use crate::session::Group;
use crate::tui::battle::keys::Battle;
use crate::tui::battle::map::{Region, Tint};
use crate::tui::battle::overlays::Overlay;
use crate::tui::battle::selection::Selection;

impl Panel<'_> {
    /// A name on the region's colour, or after its sign.
    pub(super) fn swatch(&self, name: &str, region: Region) -> Span<'static> {
        let (theme, tint) = (self.theme, Tint::of(region, true, self.theme));
        if !theme.shows_shades() {
            let ink = if tint.colour == theme.tints.fog { theme.muted } else { tint.colour };
            return Span::styled(format!("{}={name}", tint.sign.unwrap_or(' ')), ink);
        }
        if let Some(dot) = tint.dot(theme) {
            return Span::styled(format!("·{name}"), dot);
        }
        let face = tint.over(theme.terrain('.').face, theme.cover());
        let is_faint = face.luma().abs_diff(theme.text.luma()) < 90;
        let ink = if is_faint { theme.background } else { theme.text };
        Span::styled(format!(" {name} "), ink.on(face))
    }

    /// A row for each overlay that is on, with the key that takes it off.
    pub fn shown(&mut self, overlays: EnumSet<Overlay>) {
        if !overlays.is_empty() {
            self.add(Need::Spacing, "");
        }
        for overlay in overlays {
            let (name, region, key) = match overlay {
                Overlay::Threats => ("in enemy reach", Region::Threatened, Battle::Threats),
                Overlay::Sight => ("hidden from cursor", Region::HiddenFromCursor, Battle::Sight),
                Overlay::Morale => ("morale ring", Region::MoraleRing, Battle::Morale),
            };
            let swatch = self.swatch(name, region);
            self.pair(Need::Always, swatch, vec![self.key(key), self.quiet(" hides")]);
        }
    }

    /// The range bands of the reachable ground.
    pub(super) fn legend(&mut self, view: View, selection: &Selection) {
        if selection.targets.is_empty() || !matches!(view.phase(), Phase::Squads(_)) {
            return;
        }
        let mut line = Line::from(self.quiet("Range from there: "));
        let bands = [Band::PointBlank, Band::Short, Band::Medium, Band::Long];
        for (band, name) in bands.into_iter().zip(["point blank", "short", "medium", "farther"]) {
            line.extend([self.swatch(name, Region::Reach(band)), " ".into()]);
        }
        self.text(Need::Spare, line);
    }

    /// The chance of panic for each of the side's squads. The picked one's is never folded away.
    pub fn morale(&mut self, view: View, selection: &Selection) {
        self.heading("Morale");
        let rule = format!(
            "A creature within {} makes a squad check. Its chance of panic:",
            morale::RANGE
        );
        self.advise(Need::Useful, &rule);
        let is_standing = |&squad: &SquadId| view.members(squad).any(|id| view[id].is_in_play());
        let squads = view.scenario().squads_of(view.side()).filter(is_standing).take(9);
        for (place, squad) in squads.enumerate() {
            let is_picked = match selection.group {
                Some(Group::Squad(picked)) => picked == squad,
                _ => place == 0,
            };
            let (holds, panic) = (view.holds_on(squad), percent(forecast::panic(view, squad)));
            self.pair(
                if is_picked { Need::Always } else { Need::Useful },
                view.scenario().squad(squad).name.clone(),
                bold(format!("{holds}+ holds {panic:>4}")),
            );
        }
    }
}
