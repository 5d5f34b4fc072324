//! What the enemy will do next: sampled on other threads, and shown as arrows.

use std::cmp::Reverse;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashSet;

use super::map::{Arrow, Layers, Marking, Purpose, Region};
use super::plan::Plan;
use crate::engine::forecast::{Chance, Cone, Deed, EnemyOutlook, Outlook, Tendency};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{FigureId, Stance};
use crate::engine::view::View;
use crate::narrate;
use crate::session::{Command, Seat, Waiting};
use crate::tui::Context;

/// A course that is less likely than this gets no arrow.
const LEAST_CHANCE: Chance = 0.1;

/// The outlook as things stand, and after the order in the making.
#[derive(Default)]
pub(super) struct Intent {
    pub hides_arrows: bool,
    /// It changes whenever either outlook does.
    pub version: u64,
    now: Slot,
    after: Slot,
}

/// The game's revision, and the command that is supposed.
type Question = (u64, Option<Command>);

#[derive(Default)]
struct Slot {
    /// A thread works only for as long as its question is kept here.
    asked: Option<Arc<Question>>,
    outlook: Option<Outlook>,
}

/// An outlook, back from its thread.
pub(super) struct Sampled(Weak<Question>, Option<Outlook>);

impl Slot {
    /// Returns whether it dropped the outlook that it had.
    fn ask(&mut self, question: Option<Question>, seat: &Seat, cx: &mut Context) -> bool {
        let before = self.asked.as_deref().copied();
        if before == question {
            return false;
        }
        self.asked = question.map(Arc::new);
        if let Some(asked) = &self.asked {
            let (seat, command, asked) = (seat.share(), asked.1, Arc::downgrade(asked));
            cx.spawn(move |_| {
                let outlook = seat.planner().outlook_while(command, &|| asked.strong_count() > 0);
                Sampled(asked, outlook)
            });
        }
        // As the cursor moves, the last answer stays up until the next comes, so nothing flickers.
        let revision = |question: Option<Question>| question.map(|it| it.0);
        self.outlook.take_if(|_| revision(before) != revision(question)).is_some()
    }
}

impl Intent {
    /// Starts whatever sampling the game and the plan call for, and stops the rest.
    pub fn refresh(&mut self, seat: &Seat, plan: &Plan, cx: &mut Context) {
        let revision = matches!(seat.waiting(), Waiting::Person(_)).then(|| seat.revision());
        let command = plan.supposed(seat.view());
        let now = self.now.ask(revision.map(|it| (it, None)), seat, cx);
        let after = self.after.ask(command.and(revision).map(|it| (it, command)), seat, cx);
        self.version += u64::from(now || after);
    }

    pub fn take(&mut self, Sampled(question, outlook): Sampled) {
        let question = question.upgrade();
        let is_its_slot = |slot: &&mut Slot| {
            slot.asked.as_ref().zip(question.as_ref()).is_some_and(|(it, its)| Arc::ptr_eq(it, its))
        };
        if let Some(slot) = [&mut self.now, &mut self.after].into_iter().find(is_its_slot) {
            slot.outlook = outlook;
            self.version += 1;
        }
    }

    pub const fn now(&self) -> Option<&Outlook> {
        self.now.outlook.as_ref()
    }

    pub const fn after(&self) -> Option<&Outlook> {
        self.after.outlook.as_ref()
    }

    /// After the order in the making, if there is one.
    pub fn latest(&self) -> Option<&Outlook> {
        self.after().or(self.now())
    }

    /// `ghosts` are where the order in the making would put figures.
    pub fn add_arrows(&self, layers: &mut Layers, view: View, ghosts: &[(FigureId, Cell)]) {
        let enemies = self.latest().filter(|_| !self.hides_arrows).into_iter();
        let enemies = enemies.flat_map(|it| &it.enemies);
        let cones = enemies.clone().flat_map(|it| coned(view, it, ghosts));
        let cones: FxHashSet<_> = cones.collect();
        let shown = layers.window.cells().filter(|at| cones.contains(at));
        let marking = |at| Marking::region(Region::Cone, at, |it| cones.contains(&it));
        layers.overlays.extend(shown.map(marking));
        let squad = |id| view.figure(id).and_then(|it| it.squad);
        let arrows = enemies.filter_map(|it| Some((squad(it.who), arrow(view, it, ghosts)?)));
        let mut arrows: Vec<_> = arrows.filter(|it| it.1.area().overlaps(layers.window)).collect();
        // A squad has one arrow, for its likeliest attack.
        arrows.sort_by_key(|(squad, it)| (*squad, Reverse((it.victim().is_some(), it.percent))));
        arrows.dedup_by(|next, kept| next.0.is_some() && next.0 == kept.0);
        layers.arrows.extend(arrows.into_iter().map(|(_, arrow)| arrow));
        // The likeliest of a pack comes first, and the others share its line.
        layers.arrows.sort_by_key(|it| {
            (it.victim().is_some(), it.purpose == Purpose::Charges, Reverse(it.percent))
        });
    }
}

fn base_of(view: View, id: FigureId, ghosts: &[(FigureId, Cell)]) -> Area {
    view[id].base_at(ghosts.iter().find(|it| it.0 == id).map_or(view[id].at, |it| it.1))
}

/// The cells that its cones are likeliest to cover.
fn coned(view: View, enemy: &EnemyOutlook, ghosts: &[(FigureId, Cell)]) -> Vec<Cell> {
    let likely = enemy.cones.iter().filter(|it| it.chance >= LEAST_CHANCE);
    let cells = |&Cone { attack, from, target, .. }: &Cone| {
        let attack = &view.kind(enemy.who).attacks[attack.index()];
        view.covered_by(attack, from, base_of(view, target, ghosts))
    };
    likely.flat_map(cells).collect()
}

/// For the likeliest thing that it does, other than to stay where it is.
fn arrow(view: View, enemy: &EnemyOutlook, ghosts: &[(FigureId, Cell)]) -> Option<Arrow> {
    let is_worth_drawing = |it: &Tendency| {
        it.chance >= LEAST_CHANCE && (it.likeliest.attacks() || it.likeliest.path.len() > 1)
    };
    let tendency = enemy.tendencies().into_iter().find(is_worth_drawing)?;
    let Tendency { chance, likeliest: course, .. } = tendency;
    let purpose = match (course.deed, course.target) {
        (Deed::Attacks(_), Some(id)) => Purpose::Attacks(base_of(view, id, ghosts)),
        (Deed::Attacks(_) | Deed::Takes(Stance::Charging), _) => Purpose::Charges,
        (Deed::Takes(_) | Deed::GetsThrough(_) | Deed::GetsNoTurn(_), _) => Purpose::Moves,
        (Deed::Dies, _) => Purpose::Dies,
    };
    Some(Arrow {
        from: enemy.base,
        way: course.path.iter().map(|&at| enemy.base_at(at).centre()).collect(),
        purpose,
        deed: narrate::deed(&tendency, false),
        percent: (100.0 * chance).round() as u8,
    })
}
