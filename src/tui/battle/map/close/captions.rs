//! What the labels say: squads, beasts, chances, hits, and signs of what is not in view.

use itertools::Itertools;

use super::labels::Label;
use super::pixels::{Patch, Point};
use super::{CELL, Drawing};
use crate::engine::grid::{Area, BaseSize, Inches};
use crate::engine::model::{KindId, Stance, Zone};
use crate::narrate;
use crate::tui::battle::map::glyphs::{arrow, signposts, title};
use crate::tui::battle::map::{Arrow, Effect, Figure, Palette, Presence, Thing};
use crate::tui::{Counter, Rgb};

/// Creatures of a kind that are this near to one another share a label.
const PACK: Inches = Inches(5);
/// The most letters of a name that a label has.
const LONGEST_NAME: usize = 22;

/// The figures that share a label: each squad, and then each large beast or pack.
fn groups(figures: &[Figure]) -> Vec<Vec<&Figure>> {
    let go_together = |one: &Figure, other: &Figure| {
        let (one, other) = (&one.piece, &other.piece);
        one.squad == other.squad
            && (one.squad.is_some()
                || (one.kind, one.side) == (other.kind, other.side)
                    && one.size != BaseSize::Three
                    && one.base().is_within(PACK, other.base()))
    };
    let mut groups: Vec<Vec<&Figure>> = Vec::new();
    let standing = figures.iter().filter(|it| it.presence != Presence::Ghost);
    for figure in standing.sorted_by_key(|it| (it.piece.at.y, it.piece.at.x)) {
        match groups.iter_mut().find(|group| group.iter().any(|it| go_together(it, figure))) {
            Some(group) => group.push(figure),
            None => groups.push(vec![figure]),
        }
    }
    groups.sort_by_key(|it| (it[0].piece.squad.is_none(), -it[0].piece.size.cells()));
    groups
}

impl Drawing<'_> {
    const fn on_page(&self, ink: Rgb) -> Counter {
        Counter { ink, face: self.theme.background }
    }

    /// The earlier have the first choice of room.
    pub(super) fn captions(&mut self, arrows: &[(&Arrow, Point)]) {
        self.layers.things.iter().for_each(|(thing, area)| self.sign(thing, *area));
        for (at, text) in signposts(self.layers, CELL.width) {
            self.labels.write(Point::corner(at), &Label::new(&text, self.theme.badge));
        }
        self.layers.effects.iter().for_each(|&effect| self.hit(effect));
        if let Some(palette) = self.palette {
            groups(&self.layers.figures).iter().for_each(|group| self.flag(palette, group));
        }
        let mut written: Vec<(Point, u8)> = Vec::new();
        for &(arrow, at) in arrows.iter().rev() {
            let is_shared = |it: &(Point, u8)| it.1 == arrow.percent && it.0.distance(at) < 16.0;
            let label = Label::new(&format!("{}%", arrow.percent), self.on_page(self.ink(arrow)));
            let beside = [Patch { from: at, width: 1, height: 1 }];
            if !written.iter().any(is_shared) && self.labels.write_beside(&beside, &label) {
                written.push((at, arrow.percent));
            }
        }
        for zone @ Zone { area, .. } in &self.layers.ground.zones {
            let name = title(zone);
            let label =
                Label::new(&format!(" {name:.LONGEST_NAME$} "), self.on_page(self.theme.accent));
            if area.overlaps(self.layers.window) {
                let shown = Patch::of(area.clipped(self.layers.window));
                self.labels.write_beside(&[shown, shown.grown(-2)], &label);
            }
        }
    }

    /// As much of its name and its state as there is room for.
    fn flag(&mut self, palette: Palette, group: &[&Figure]) {
        let (piece, scenario) = (&group[0].piece, palette.scenario);
        let (colours, kind) = (palette.colours(piece), scenario.kind(piece.kind));
        let aboard: usize = group.iter().map(|it| it.passengers).sum();
        let (name, mark) = match (piece.squad, group.len()) {
            (Some(squad), _) => {
                let mark = palette.squad(squad).1;
                (format!("{mark} {}", scenario.squad(squad).name), Some(mark))
            }
            (None, 1) => (kind.label.clone(), None),
            (None, count) => (format!("{count} {}", kind.plural), None),
        };
        let state = match group.iter().map(|it| it.piece.stance).all_equal_value() {
            _ if group[0].is_panicking => Some("panicking".to_owned()),
            _ if group.iter().any(|it| it.piece.watch.is_some()) => Some("on watch".to_owned()),
            _ if aboard > 0 => Some(format!("{aboard} aboard")),
            // What the panel calls these depends on where the creature is.
            Ok(Stance::Calm | Stance::Approaching | Stance::Hiding) | Err(_) => None,
            Ok(stance) => Some(narrate::stance(stance).to_owned()),
        };
        let named = Label::new(&format!(" {name:.LONGEST_NAME$} "), colours);
        let ink = if group[0].is_panicking { self.theme.bad } else { self.theme.text };
        let full = state.map(|state| named.clone().and(&format!(" {state} "), self.on_page(ink)));
        let brief = mark.map(|mark| Label::new(&format!(" {mark} "), colours));
        // Those in the main body come before stragglers, and then the topmost first.
        let company =
            |base: &Area| group.iter().filter(|it| base.grown(4).contains(it.piece.at)).count();
        let bases = group.iter().map(|it| it.piece.base());
        let bases = bases.sorted_by_cached_key(|it| 2 * company(it) <= group.len());
        let bases = bases.map(Patch::of).collect_vec();
        let mut labels = [full, Some(named), brief].into_iter().flatten();
        labels.any(|label| self.labels.write_beside(&bases, &label));
    }

    fn sign(&mut self, thing: &Thing, area: Area) {
        let theme = self.theme;
        let name = |kind: KindId| self.palette.map_or("", |it| &it.scenario.kind(kind).label);
        let (text, colours) = match *thing {
            Thing::LastSeen(kind) => (format!("{:.3}?", name(kind)), self.on_page(theme.muted)),
            Thing::Coming(kind, count, turn) => {
                let who = match (count, self.palette) {
                    (2.., Some(it)) => format!("{count} {}", it.scenario.kind(kind).plural),
                    _ => name(kind).to_owned(),
                };
                let text = format!(" {who:.LONGEST_NAME$}, turn {turn} ");
                let label = Label::new(&text, self.on_page(theme.accent));
                self.labels.write_beside(&[Patch::of(area)], &label);
                (" » ".to_owned(), theme.badge)
            }
            Thing::Heard => (" ? ".to_owned(), self.on_page(theme.accent)),
            Thing::ThreatBeyond(kind, way) => {
                (format!("{:.3}{}", name(kind), arrow(way)), self.on_page(theme.bad))
            }
            Thing::Unplaced { ref name, is_squad } => {
                (format!("{name:4.4}"), if is_squad { theme.squad(0) } else { theme.monster })
            }
            _ => return,
        };
        self.labels.write(Point::corner(area.from), &Label::new(&text, colours));
    }

    fn hit(&mut self, effect: Effect) {
        let (at, label) = match effect {
            Effect::Damage(at, lost) => (at, Label::new(&format!(" -{lost} "), self.theme.badge)),
            Effect::Miss(at) => (at, Label::new("miss", self.on_page(self.theme.text))),
            _ => return,
        };
        self.labels.write(Point::corner(at), &label);
    }
}
