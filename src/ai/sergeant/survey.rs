//! What one team has round it: the enemies to attack, and the threats to keep clear of.

use super::brief::{Brief, cargo, points};
use super::team::{Ploy, Tactic, Team, middle};
use crate::ai::arms::{Defence, stride};
use crate::ai::tricks;
use crate::engine::grid::{Area, Cell, Path};
use crate::engine::model::{Attribute, Figure, FigureId, Kind, KindId, Objective, SquadId, Stance};
use crate::engine::rules::victory::is_listed;
use crate::engine::view::View;

/// An enemy in sight.
#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub id: FigureId,
    pub base: Area,
    pub defence: Defence,
    /// What it would gain to kill it.
    pub worth: f32,
    /// A plant-eater that has not been roused, and that no objective sends anywhere.
    pub is_grazing: bool,
    /// It is likely to attack, or the objective turns on it.
    pub matters: bool,
}

/// Enemies of one kind that stand close together.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub area: Area,
    pub kind: KindId,
    /// The attacks to expect of them.
    pub blows: f32,
    /// The stride to the nearest of its victims that cannot get away.
    pub nearest_victim: i16,
    /// The part that one figure bears of the cost of giving it a victim.
    pub burden: f32,
    count: f32,
    /// One of them, if they are in sight.
    defence: Option<Defence>,
}

/// One of its own that can fight.
#[derive(Clone, Copy, Debug)]
pub struct Friend {
    pub base: Area,
    pub kind: KindId,
    /// It has had its orders, or can take none.
    pub is_done: bool,
    pub is_panicking: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub foes: Vec<Foe>,
    pub threats: Vec<Threat>,
    pub friends: Vec<Friend>,
    /// The ground that friends on a forced march need.
    pub lanes: Vec<Area>,
    /// Where fire or dynamite will strike before the side moves again, on the whole table.
    pub unsafe_ground: Vec<Area>,
    /// The part of that which the team could get to.
    pub unsafe_nearby: Vec<Area>,
    /// The middle of the friends that have kept their nerve.
    pub host: Cell,
    /// What a loss to this team counts for: most when its squad is about to break.
    pub own_factor: f32,
    /// An enemy in sight is likely to come on.
    pub expects_attack: bool,
}

impl Survey {
    /// Enemies and friends farther than this, in half inches, are another team's business.
    const HORIZON: i16 = 84;
    /// Enemies within a square this wide make one threat.
    const CLUSTER: i16 = 4;

    pub fn take(&mut self, view: View, brief: &Brief, round: Area, team: &Team, done: &[bool]) {
        self.foes.clear();
        self.threats.clear();
        self.friends.clear();
        self.expects_attack = false;
        let mut squad_factor = (None, 1.0);
        let is_near = |base: Area| stride(base, round) <= Self::HORIZON;
        self.unsafe_nearby.clear();
        let within_a_move = round.grown(Path::LONGEST.0 as i16 / 2);
        self.unsafe_nearby
            .extend(self.unsafe_ground.iter().filter(|it| it.overlaps(within_a_move)));
        let has_fieldcraft = view.scenario().has_fieldcraft();
        self.lanes =
            brief.mission.iter().flat_map(|mission| mission.lanes(view, is_near)).collect();
        for (id, figure) in view.figures().filter(|(_, it)| it.is_active() && is_near(it.base())) {
            let is_panicking = figure.squad.is_some_and(|squad| view.is_panicking(squad));
            if !view.is_enemy(figure) {
                let is_done = is_panicking || done.get(id.index()) != Some(&false);
                let (base, kind) = (figure.base(), figure.kind);
                self.friends.push(Friend { base, kind, is_done, is_panicking });
                continue;
            }
            if squad_factor.0 != figure.squad {
                let factor = figure
                    .squad
                    .map_or(1.0, |squad| brittleness(view, brief, squad, brief.doctrine.breaking));
                squad_factor = (figure.squad, factor);
            }
            let kind = view.kind(id);
            let is_spared = team.ploy != Ploy::Fight && tricks::is_best_left_alone(view, id);
            let readiness = match is_panicking {
                true => 0.3,
                false if is_spared || has_fieldcraft && tricks::is_busy(view, id) => 0.2,
                false => readiness(brief, figure, kind),
            };
            self.expects_attack |= readiness == 1.0;
            let focus = match team.tactic {
                Tactic::Assault(target) if target == id => 3.0,
                _ if is_spared => 0.0,
                _ => 1.0,
            };
            let defence = Defence::of(figure, kind, view.is_in_cover(id));
            self.foes.push(Foe {
                id,
                base: figure.base(),
                defence,
                worth: worth(view, brief, id, readiness) * squad_factor.1 * focus,
                matters: readiness == 1.0 && brief.arms(figure.kind).threat > 0.0
                    || brief.is_key(view, id),
                is_grazing: figure.stance == Stance::Asleep
                    || kind.is_feeder()
                        && figure.stance == Stance::Calm
                        && !is_runner(view, figure),
            });
            self.add_threat(brief, figure.base(), figure.kind, readiness, Some(defence));
        }
        for (id, seen) in view.lost_sight().filter(|(_, seen)| seen.turn.0 + 1 >= view.turn().0) {
            let muster = view.scenario().figures.get(id.index());
            if let Some(muster) = muster.filter(|_| is_near(seen.at.into())) {
                self.add_threat(brief, seen.at.into(), muster.kind, brief.doctrine.ghost, None);
            }
        }
        let steady = self.friends.iter().filter(|friend| !friend.is_panicking);
        self.host = middle(steady.map(|friend| friend.base.from)).unwrap_or(round.from);
        if let Some(ward) = brief.ward.filter(|&ward| brief.defends && is_near(ward)) {
            self.host = ward.from;
        }
        self.weigh_threats(brief);
    }

    fn add_threat(
        &mut self,
        brief: &Brief,
        base: Area,
        kind: KindId,
        ready: f32,
        defence: Option<Defence>,
    ) {
        let blows = ready * brief.arms(kind).blows;
        let takes_it = |threat: &&mut Threat| {
            let area = threat.area.joined(base);
            threat.kind == kind
                && threat.defence.is_some() == defence.is_some()
                && area.width().max(area.height()) <= Self::CLUSTER
        };
        if let Some(threat) = self.threats.iter_mut().rev().take(6).find(takes_it) {
            threat.area = threat.area.joined(base);
            threat.blows += blows;
            threat.count += 1.0;
        } else if blows > 0.0 {
            let nearest_victim = i16::MAX;
            self.threats.push(Threat {
                area: base,
                kind,
                blows,
                nearest_victim,
                burden: 1.0,
                count: 1.0,
                defence,
            });
        }
    }

    /// Finds whom each threat is sure to reach, and discounts those that are likely to die first.
    fn weigh_threats(&mut self, brief: &Brief) {
        const NEIGHBOURHOOD: i16 = 14;
        for place in 0..self.threats.len() {
            let Threat { area, defence, .. } = self.threats[place];
            let (mut nearest, mut firepower, mut attackers) = (i16::MAX, 0.0, 0.0);
            for friend in &self.friends {
                let (arms, gap) = (brief.arms(friend.kind), stride(friend.base, area));
                nearest = nearest.min(gap + if friend.is_done { 0 } else { arms.lunge });
                if !friend.is_done
                    && gap <= arms.lunge + 2 * arms.fair_range.0 as i16 + 1
                    && let Some(defence) = &defence
                {
                    let left = (gap - arms.lunge).max(2) as u32 / 2;
                    attackers += 1.0;
                    firepower += arms.blows * arms.harm(defence, left * left, false);
                }
            }
            let mut doom = 0.0;
            if firepower > 0.0 {
                let near = self.threats.iter().filter(|it| stride(it.area, area) <= NEIGHBOURHOOD);
                let crowd: f32 = near.map(|threat| threat.count).sum();
                doom = (brief.doctrine.confidence * firepower / crowd).min(0.95);
            }

            let threat = &mut self.threats[place];
            threat.nearest_victim = nearest;
            threat.blows *= 1.0 - doom;
            threat.burden = 1.0 / (1.0 + brief.doctrine.solidarity * attackers);
        }
    }

    pub fn is_unsafe(&self, base: Area) -> bool {
        self.unsafe_ground.iter().any(|area| area.overlaps(base))
    }

    /// One of its own has finished its turn here.
    pub fn settle(&mut self, base: Area) {
        for threat in &mut self.threats {
            threat.nearest_victim = threat.nearest_victim.min(stride(base, threat.area));
        }
    }

    /// Brings a foe up to date after an attack that it lived through.
    pub fn note_wounds(&mut self, view: View, id: FigureId) {
        if let Some(foe) = self.foes.iter_mut().find(|foe| foe.id == id) {
            foe.base = view[id].base();
            foe.defence = Defence::of(&view[id], view.kind(id), foe.defence.cover);
        }
    }
}

/// Whether its side wants it to reach a zone.
fn is_runner(view: View, figure: &Figure) -> bool {
    view.objectives(figure.side).pursued().any(|objective| {
        matches!(objective, Objective::Reach { figures, .. } if is_listed(view.scenario(), figure, figure.side, figures))
    })
}

/// How likely it is to attack when it gets the chance.
fn readiness(brief: &Brief, figure: &Figure, kind: &Kind) -> f32 {
    match figure.stance {
        Stance::BackingOff | Stance::Retreating | Stance::Fleeing => 0.1,
        Stance::Feeding | Stance::Asleep => brief.doctrine.placid,
        Stance::Calm if kind.is_feeder() => brief.doctrine.placid,
        _ => 1.0,
    }
}

fn worth(view: View, brief: &Brief, id: FigureId, readiness: f32) -> f32 {
    let (doctrine, figure, kind) = (brief.doctrine, &view[id], view.kind(id));
    let hurt =
        figure.body.map_or(0.0, |body| 1.0 - f32::from(body.hp.0) / f32::from(body.full_hp.0));
    let mut worth = points(kind) * (1.0 - doctrine.wounds.min(1.0) * hurt)
        + cargo(view, id)
        + doctrine.threat * readiness * brief.arms(figure.kind).threat;
    if brief.hunts_trophies {
        worth += points(kind);
    }
    if kind.has(Attribute::Leader) {
        worth *= doctrine.their_leader;
    }
    if brief
        .ward
        .is_some_and(|ward| stride(ward, figure.base()) <= brief.arms(figure.kind).lunge + 3)
    {
        worth *= 1.0 + readiness;
    }
    let is_nearly_through = |exit| {
        stride(exit, figure.base()) <= 2 * brief.arms(figure.kind).lunge && is_runner(view, figure)
    };
    if brief.is_key(view, id)
        || view.scenario().has_fieldcraft() && brief.their_exit.is_some_and(is_nearly_through)
    {
        worth *= doctrine.prize;
    }
    if brief.post.is_some_and(|post| post.is_urgent && post.area.overlaps(figure.base())) {
        worth *= doctrine.prize;
    }
    worth
}

/// What a kill in an enemy squad counts for: most when the squad is about to break.
pub fn brittleness(view: View, brief: &Brief, squad: SquadId, breaking: f32) -> f32 {
    let units = &view.scenario().squad(squad).members;
    let lost = units.iter().filter(|&&id| view.figure(id).is_some_and(Figure::is_lost)).count();
    match units.len().div_ceil(2).saturating_sub(lost) {
        0 => brief.doctrine.running,
        _ if view.is_panicking(squad) => brief.doctrine.running.midpoint(1.0),
        kills => 1.0 + breaking * (units.len() - lost - 1) as f32 / 5.0 / kills as f32,
    }
}
