//! What one figure stands to lose in each place that it could move to.

use super::appraisal::RUN;
use super::brief::Brief;
use super::survey::Survey;
use crate::ai::arms::{Defence, stride};
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{Effect, FigureId};
use crate::engine::view::View;

/// The share of its own worth that a figure in danger gains by standing beside a flare.
const BY_A_FLARE: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Danger {
    /// The positions that it covers.
    window: Area,
    /// The loss at each position. Each row ends in a spare place, and the last in a run of them.
    losses: Vec<f32>,
    /// The share of the danger that is gunfire, and where most of that comes from.
    pub gunfire: f32,
    pub guns: Option<Area>,
}

impl Default for Danger {
    fn default() -> Self {
        Self { window: Cell::default().into(), losses: Vec::new(), gunfire: 0.0, guns: None }
    }
}

impl Danger {
    /// Works out the losses for one figure. Where an enemy is sure of a victim anyway, offering it
    /// another costs little, unless the figure must not die or has been told to be `wary`.
    pub fn chart(&mut self, view: View, brief: &Brief, survey: &Survey, who: FigureId, wary: bool) {
        let (figure, doctrine) = (&view[who], brief.doctrine);
        let (pace, overhang) = (brief.arms(figure.kind).pace, figure.size.cells() - 1);
        self.window = Area::from(figure.at).grown((pace / 2).max(1)).clipped(view.map().bounds());
        self.losses.clear();
        let places = (self.window.width() + 1) as usize * self.window.height() as usize;
        self.losses.resize(places + RUN, 0.0);
        let defence = Defence::of(figure, view.kind(who), false);
        let worth = doctrine.caution * brief.own_worth(view, who) * survey.own_factor;
        let is_choice = wary || brief.is_key(view, who);
        let shared = if is_choice { 1.0 } else { doctrine.shared };
        let (mut total, mut gunfire, mut heaviest) = (f32::EPSILON, 0.0, (0.0, None));
        let mut fears_trampling = 0.0;
        for threat in &survey.threats {
            let arms = brief.arms(threat.kind);
            let source =
                Area { from: threat.area.from.offset(-overhang, -overhang), ..threat.area };
            let gap = stride(source, figure.at.into());
            let mut outer_loss = 0.0;
            for ring in arms.rings.iter().rev() {
                let radius = arms.lunge + 2 * ring.range.0 as i16 + i16::from(ring.range.0 > 0);
                if gap > radius + pace {
                    break;
                }
                let loss = worth * (threat.blows * ring.harm(&defence, false)).min(1.0);
                let share = if threat.nearest_victim <= radius {
                    shared
                } else {
                    threat.burden.max(shared)
                };
                // What kills by walking over its victims takes as many as it can find.
                let share = if ring.range.0 == 0 { share.max(0.5) } else { share };
                let step = (loss - outer_loss).max(0.0) * share;
                self.add(source, radius, step);
                outer_loss = loss.max(outer_loss);
                total += step;
                if ring.aimed {
                    gunfire += step;
                    if step > heaviest.0 {
                        heaviest = (step, Some(threat.area));
                    }
                } else if ring.range.0 <= 1 {
                    for radius in [radius * 2 / 3, radius / 3] {
                        self.add(source, radius, loss * doctrine.closeness.max(shared - 0.7));
                    }

                    if arms.tramples {
                        fears_trampling = loss * doctrine.bunching;
                    }
                }
            }
        }
        if fears_trampling > 0.0 {
            for (_, friend) in view.near(figure.base(), view.allowance(who)) {
                if friend.side == figure.side && friend.at != figure.at {
                    self.add(friend.base(), doctrine.spacing, fears_trampling);
                }
            }
        }
        if total > f32::EPSILON && figure.squad.is_some() {
            let flares = view
                .things()
                .filter(|(it, turns)| matches!(it.effect, Effect::Flame { .. }) && *turns > 0);
            flares.for_each(|(flare, _)| self.add(flare.at.into(), 3, -worth * BY_A_FLARE));
        }
        if brief.is_key(view, who) {
            self.add_escort(view, who);
        }
        (self.gunfire, self.guns) = (gunfire / total, heaviest.1);
        for row in self.losses.chunks_exact_mut(self.window.width() as usize + 1) {
            let mut sum = 0.0;
            for place in row {
                sum += *place;
                *place = sum;
            }
        }
    }

    /// Animals go for whoever is nearest, so a figure that must not die keeps friends all round
    /// it, and keeps away from what it hears.
    fn add_escort(&mut self, view: View, who: FigureId) {
        const SHIELD: f32 = 0.5;
        const SOUND: f32 = 2.0;
        let around = view.near(view[who].base(), Inches(view.allowance(who).0 + 3));
        for (_, friend) in around.filter(|&(id, it)| id != who && !view.is_enemy(it)) {
            self.add(friend.base(), 4, -SHIELD);
            self.add(friend.base(), 8, -SHIELD / 2.0);
        }
        for at in view.heard() {
            for radius in [8, 12, 16, 20, 24] {
                self.add(at.into(), radius, SOUND);
            }
        }
    }

    /// Marks where a loss begins and ends on each row, for the positions within `radius` strides.
    #[inline]
    fn add(&mut self, source: Area, radius: i16, loss: f32) {
        let Area { from, to } = self.window;
        let width = self.window.width() as usize + 1;
        for y in from.y.max(source.from.y - radius / 2)..to.y.min(source.to.y + radius / 2) + 1 {
            let dy = (source.from.y - y).max(y - source.to.y).max(0);
            let dx = ((radius - dy) / 2).min(radius - 2 * dy);
            let (left, right) = (from.x.max(source.from.x - dx), to.x.min(source.to.x + dx));
            if left <= right {
                let row = (y - from.y) as usize * width;
                self.losses[row + (left - from.x) as usize] += loss;
                self.losses[row + (right - from.x) as usize + 1] -= loss;
            }
        }
    }

    /// The losses along a run that starts within the figure's move.
    #[inline]
    pub fn along(&self, left: Cell) -> &[f32] {
        let Area { from, .. } = self.window;
        let width = self.window.width() as usize + 1;
        &self.losses[(left.y - from.y) as usize * width + (left.x - from.x) as usize..][..RUN]
    }
}
