//! What a figure is, and what ground does.

use ratatui::text::Span;

use super::{Need, Panel, bold};
use crate::engine::grid::Cell;
use crate::engine::model::{Figure, Kind, Piece, Stance};
use crate::narrate::{self};
use crate::session::Planner;
use crate::tui::widgets::{bar, width};

impl Panel<'_> {
    /// A planner adds what a scene does not hold: its own DV and moves.
    pub fn figure(&mut self, title: &str, piece: &Piece, planner: Option<Planner>) {
        let (theme, scenario) = (self.theme, self.palette.scenario);
        let kind = scenario.kind(piece.kind);
        let planner = planner.filter(|it| it.view.figure(piece.id).is_some_and(Figure::is_active));
        self.heading(title);
        let name = scenario.title_of(piece.origin, piece.part);
        let is_named_after_its_kind = name.to_lowercase().starts_with(&kind.name.to_lowercase());
        let ink = narrate::Ink::Figure { id: piece.id, kind: piece.kind, squad: piece.squad };
        let name =
            self.palette.inked_span(&narrate::Span::new(ink, name)).patch_style(bold("").style);
        let doing = match piece.squad {
            Some(squad) => self.quiet(scenario.squad(squad).name.clone()),
            None => self.doing(piece),
        };
        let species = if kind.is_creature() { &kind.name } else { &kind.label };
        let species = self.quiet(format!(" {species}"));
        let fits = name.width() + species.width() + doing.width() + 1 < self.columns.into();
        let species = (fits && !is_named_after_its_kind).then_some(species);
        self.pair(Need::Always, Vec::from_iter([name].into_iter().chain(species)), doing);
        self.portrayed = Some((self.rows.len(), kind));
        if let Some(body) = piece.body {
            let figures = format!("{}/{}", body.hp, body.full_hp);
            let columns = self.columns.saturating_sub(width(&figures).max(7) + 1);
            let bar = bar(body.hp.0.into(), body.full_hp.0.into(), columns, theme.bad, theme);
            self.pair(Need::Always, bar.to_vec(), figures);
        }
        let conditions = planner.into_iter().flat_map(|it| narrate::conditions(it.view, piece.id));
        let conditions = conditions.collect::<Vec<_>>().join(", ");
        if !conditions.is_empty() {
            self.add(Need::Always, Span::styled(narrate::capitalised(&conditions), theme.accent));
        }
        if let Some(worth) =
            self.playback.side().and_then(|it| narrate::trophy(scenario, it, piece))
        {
            self.add(Need::Always, Span::styled(worth, theme.accent));
        }
        let figure = planner.map(|planner| (planner.view, piece.id));
        self.clauses(
            Need::Useful,
            self.palette.inked(&narrate::profile(kind, figure).in_ink(narrate::Ink::Quiet)),
        );
        let is_aiming = title == Self::TARGET;
        let need = if is_aiming { Need::Reference } else { Need::Useful };
        // The details give each attribute with its meaning.
        let told_below = if self.height.is_none() { kind.attributes.len() } else { 0 };
        let traits = narrate::traits(kind).split_off(told_below);
        if !traits.is_empty() {
            self.clauses(
                need.min(Need::Spare),
                self.quiet(narrate::capitalised(&traits.join(", "))),
            );
        }
        if let Some(hits) = piece
            .body
            .map(|body| body.point_blank_hits)
            .filter(|&hits| hits > 0 && kind.point_blank_limit.is_some())
        {
            self.text(Need::Useful, self.quiet(format!("Point-blank hits so far: {hits}")));
        }
        // An attack's preview ends with them.
        if !is_aiming || self.intent.is_none_or(|(_, it)| it.after().is_none()) {
            self.tendencies(Need::Useful, "Next ", &[piece.id], 0.0);
        }
        for attack in &kind.attacks {
            self.tell(need, &narrate::attack(attack).capitalised());
        }
        // A creature's description is advice for those who face it.
        let is_own = kind.is_creature() && self.playback.side() == Some(piece.side);
        self.reference(kind, if is_aiming || is_own { Need::Reference } else { Need::Spare });
    }

    pub const TARGET: &'static str = "Target";

    fn reference(&mut self, kind: &Kind, need: Need) {
        self.text(need, self.quiet(kind.description.clone()));
        for attribute in kind.attributes {
            let name = narrate::capitalised(narrate::attribute(attribute));
            self.text(
                Need::Reference,
                vec![bold(format!("{name}. ")), narrate::meaning(attribute).to_string().into()],
            );
        }
    }

    pub(super) fn doing(&self, piece: &Piece) -> Span<'static> {
        let ink = match piece.stance {
            _ if self.playback.scene.is_held(piece) => self.theme.good,
            Stance::Charging => self.theme.bad,
            _ => self.theme.muted,
        };
        Span::styled(narrate::doing(&self.playback.scenario, &self.playback.scene, piece), ink)
    }

    pub fn on_the_ground(&mut self, sentences: &[String]) {
        if !sentences.is_empty() {
            self.add(Need::Spacing, "");
            self.text(Need::Useful, Span::styled(sentences.join(" "), self.theme.accent));
        }
    }

    pub fn ground(&mut self, at: Cell) {
        let terrain = self.playback.terrain(at);
        self.heading(&format!("{} at {at}", narrate::capitalised(narrate::terrain(terrain))));
        self.text(Need::Always, narrate::ground(terrain));
    }
}
