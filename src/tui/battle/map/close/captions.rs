//! What the labels say: squads, beasts, chances, hits, and signs of what is not in view.

use itertools::Itertools;

use super::labels::Label;
use super::pixels::{Patch, Point};
use super::{CELL, Drawing};
use crate::engine::grid::{Area, BaseSize, Cell};
use crate::engine::model::Stance;
use crate::narrate;
use crate::tui::battle::map::glyphs::{arrow, shown_zones, signposts};
use crate::tui::battle::map::groups::{groups, name};
use crate::tui::battle::map::{Arrow, Effect, Figure, Palette, Purpose, Thing};
use crate::tui::{Counter, Rgb};

/// The most letters of a name that a label has.
const LONGEST_NAME: usize = 22;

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
        if let Some(palette) = self.palette {
            groups(palette.scenario, &self.layers.figures)
                .iter()
                .for_each(|group| self.flag(palette, group));
        }
        self.layers.effects.iter().for_each(|&effect| self.hit(effect));
        self.layers.things.iter().for_each(|(thing, area)| self.absent(thing, *area));
        shown_zones(self.layers).for_each(|(name, area)| self.zone(&name, area));
        let mut written: Vec<(Point, u8)> = Vec::new();
        for &(arrow, at) in arrows.iter().rev() {
            let is_shared = |it: &(Point, u8)| it.1 == arrow.percent && it.0.distance(at) < 16.0;
            if !written.iter().any(is_shared) && self.chance(arrow, at) {
                written.push((at, arrow.percent));
            }
        }
        // A few dull pixels do not say by themselves that they are dead.
        let cross = Label::new("†", self.on_page(self.theme.muted));
        for (thing, area) in &self.layers.things {
            let is_dead = matches!(thing, Thing::FallenSoldier | Thing::Carcass | Thing::Wreck);
            if is_dead && !self.taken.contains(&area.from) {
                self.labels.write_if_clear(Point::corner(area.from), &cross);
            }
        }
    }

    /// Beside it or within it, or in a crowd, wherever in it there is room.
    fn zone(&mut self, name: &str, area: Area) {
        let label = Label::new(&format!(" {name} "), self.on_page(self.theme.accent));
        let patch = Patch::of(area);
        if !self.labels.write_beside(&[patch, patch.grown(-2)], &label) {
            area.cells().any(|at| self.labels.write_if_clear(Point::corner(at), &label));
        }
    }

    /// As much of its name and its state as there is room for.
    fn flag(&mut self, palette: Palette, group: &[&Figure]) {
        let (piece, scenario) = (&group[0].piece, palette.scenario);
        let (colours, name) = (palette.colours(piece), name(scenario, piece, group.len()));
        let aboard: usize = group.iter().map(|it| it.passengers).sum();
        let mark = piece.squad.map(|squad| palette.squad(squad).1);
        let name = mark.map_or_else(|| name.clone(), |mark| format!("{mark} {name}"));
        let held = group.iter().filter(|it| it.is_held).count();
        let state = match group.iter().map(|it| it.piece.stance).all_equal_value() {
            _ if held == group.len() => Some("trapped".to_owned()),
            _ if held > 0 => Some(format!("{held} trapped")),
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
        // Those in the main body come before stragglers, and then those with the fewest strangers
        // near, so that it is plain whose the label is.
        let company =
            |base: &Area| group.iter().filter(|it| base.grown(3).contains(it.piece.at)).count();
        let strangers = |base: &Area| {
            let is_own = |at: &Cell| group.iter().any(|it| it.piece.base().contains(*at));
            base.grown(2).cells().filter(|at| self.taken.contains(at) && !is_own(at)).count()
        };
        let bases = group.iter().map(|it| it.piece.base());
        let bases =
            bases.sorted_by_cached_key(|it| (2 * company(it) <= group.len(), strangers(it)));
        let bases = bases.map(Patch::of).collect_vec();
        let is_written = full.is_some_and(|label| self.labels.write_in_the_open(&bases, &label))
            || [&named].into_iter().chain(&brief).any(|it| self.labels.write_beside(&bases, it));
        // A huge beast is named even if that hides its feet.
        let base = piece.base();
        if !is_written && piece.size == BaseSize::Three && base.overlaps(self.layers.window) {
            let Patch { from, height, .. } = Patch::of(base.clipped(self.layers.window));
            self.labels.write(from.offset(0, height - 1), &named);
        }
    }

    /// By the middle of an arrow, with what it stands for if there is room. Returns whether there was
    /// any.
    fn chance(&mut self, arrow: &Arrow, at: Point) -> bool {
        let colours = self.on_page(self.ink(arrow));
        let victim = self.layers.figures.iter().find(|it| Some(it.piece.base()) == arrow.victim());
        let deed = match arrow.purpose {
            Purpose::Attacks(_) => "attacks",
            Purpose::Charges => "charges",
            Purpose::Moves | Purpose::Dies => arrow.deed,
        };
        let mut full = Label::new(&format!(" {}% {deed} ", arrow.percent), colours);
        if let Some((victim, palette)) = victim.zip(self.palette) {
            let name = name(palette.scenario, &victim.piece, 1);
            let ink = palette.lettering(palette.colours(&victim.piece));
            full = full.and(&format!("{name:.LONGEST_NAME$} "), self.on_page(ink));
        }
        let beside = [Patch { from: at, width: 1, height: 1 }];
        self.labels.write_in_the_open(&beside, &full)
            || arrow.purpose != Purpose::Moves
                && self
                    .labels
                    .write_beside(&beside, &Label::new(&format!("{}%", arrow.percent), colours))
    }

    /// The name of a creature that is not on the screen, by the place that stands for it.
    fn absent(&mut self, thing: &Thing, area: Area) {
        let (theme, Some(Palette { scenario, .. })) = (self.theme, self.palette) else { return };
        let (name, sign, ink) = match *thing {
            Thing::LastSeen(who) => (scenario.muster(who).title.clone(), '?', theme.muted),
            Thing::ThreatBeyond(piece, way) => (name(scenario, &piece, 1), arrow(way), theme.bad),
            _ => return,
        };
        let (from, colours) = (Point::corner(area.from), self.on_page(ink));
        [format!("{name:.LONGEST_NAME$} {sign}"), sign.to_string()]
            .iter()
            .any(|text| self.labels.write_if_clear(from, &Label::new(text, colours)));
    }

    fn sign(&mut self, thing: &Thing, area: Area) {
        let theme = self.theme;
        let (text, colours) = match *thing {
            Thing::Coming(arrival) => {
                let who = self.palette.map(|it| narrate::arriving(it.scenario, &arrival));
                let (who, turn) = (who.unwrap_or_default(), arrival.turn);
                let text = format!(" {who:.LONGEST_NAME$}, turn {turn} ");
                let label = Label::new(&text, self.on_page(theme.accent));
                self.labels.write_beside(&[Patch::of(area)], &label);
                (" » ".to_owned(), theme.badge)
            }
            Thing::Heard => (" ? ".to_owned(), self.on_page(theme.accent)),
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
        let mut places = [0, -4, 4, -8, 8]
            .into_iter()
            .cartesian_product([0, -2, -4, 2, 4])
            .map(|(dx, dy)| Point::corner(at).offset(dx, dy));
        if !places.any(|from| self.labels.write_if_clear(from, &label)) {
            self.labels.write(Point::corner(at), &label);
        }
    }
}
