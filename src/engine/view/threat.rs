//! What a known enemy could attack in its next turn, as the rules would have it.

use std::cell::OnceCell;

use super::{Stand, View};
use crate::engine::grid::{Area, Aspect, BaseSize, BitGrid, Cell, Inches, Map};
use crate::engine::model::{
    Attack, AttackId, Attribute, Battle, Delivery, FigureId, Frame, Stance,
};
use crate::engine::rules::{fire, mortar, ram};

/// One enemy's next turn: a full move if it may make one, and then any of its attacks. A spotter
/// that a shell needs is supposed to be there.
pub struct Threat<'b> {
    view: View<'b>,
    enemy: FigureId,
    /// It cannot turn on the spot or lob a shell, as a commanded creature can.
    is_on_instinct: bool,
    /// The enemy, and any passengers who can fire from it.
    attackers: Vec<FigureId>,
    range: Inches,
    stands: OnceCell<Vec<Stand>>,
}

impl<'b> Threat<'b> {
    pub fn new(view: View<'b>, enemy: FigureId, is_on_instinct: bool) -> Self {
        let riders =
            view.passengers(enemy).filter(|_| view.kind(enemy).frame == Frame::OpenVehicle);
        let attackers: Vec<_> = [enemy].into_iter().chain(riders).collect();
        let longest = attackers.iter().map(|&who| view.kind(who).longest_range()).max();
        let range = longest.unwrap_or_default();
        let range = range.clamp(Inches::CONTACT, Inches(2 * Map::LONGEST_SIDE as u16));
        Self { view, enemy, is_on_instinct, attackers, range, stands: OnceCell::new() }
    }

    /// The figures in view that it could attack where they stand.
    pub fn victims(&self) -> Vec<FigureId> {
        let figure = &self.view[self.enemy];
        let near = self.view.near(figure.base(), self.farthest());
        let foes =
            near.filter(|(_, other)| self.view.battle.are_enemies(figure, other)).map(|(id, _)| id);
        foes.filter(|&id| self.reaches(id)).collect()
    }

    pub fn reaches(&self, target: FigureId) -> bool {
        self.comes_near(self.view[target].base())
            && self.stands().iter().any(|&stand| self.strikes(self.view.battle, stand, target))
    }

    fn farthest(&self) -> Inches {
        Inches(self.view.allowance(self.enemy).0 + self.range.0 + 1)
    }

    fn comes_near(&self, area: Area) -> bool {
        self.view[self.enemy].base().is_within(self.farthest(), area)
    }

    /// Each place from which it could attack, beginning with where it is.
    fn stands(&self) -> &[Stand] {
        let (view, enemy) = (self.view, self.enemy);
        self.stands.get_or_init(|| {
            let at_the_halt = Stand { moving_vehicle: false, ..view.stand(enemy) };
            if view.kind(enemy).has(Attribute::MovesOrFires) {
                return vec![at_the_halt];
            }
            let reach = view.reach(enemy);
            let elsewhere = reach.cells().filter(|&at| at != view[enemy].at);
            [at_the_halt].into_iter().chain(elsewhere.map(|at| view.stand_at(enemy, at))).collect()
        })
    }

    fn strikes(&self, battle: &Battle, stand: Stand, target: FigureId) -> bool {
        let mark = battle[target].base();
        let attacks = |&who: &FigureId| {
            let kind = battle.kind(who);
            let mut attacks = kind.numbered_attacks();
            !(stand.moving_vehicle && kind.has(Attribute::MovesOrFires))
                && attacks.any(|attack| self.can_use(battle, who, attack, stand, target))
        };
        stand.base.is_within(self.range, mark)
            && !self.overlooks(mark)
            && (self.attackers.iter().any(attacks)
                || ram::is_possible_from(battle, self.enemy, stand.base, target))
    }

    /// With poor sight, it begins a charge only to its front.
    fn overlooks(&self, mark: Area) -> bool {
        let figure = &self.view[self.enemy];
        self.is_on_instinct
            && self.view.kind(self.enemy).has(Attribute::PoorSight)
            && figure.stance != Stance::Charging
            && figure.facing.aspect(figure.base().vector_to(mark)) != Aspect::Front
    }

    fn can_use(
        &self,
        battle: &Battle,
        who: FigureId,
        (id, attack): (AttackId, &Attack),
        stand: Stand,
        target: FigureId,
    ) -> bool {
        let mark = battle[target].base();
        let aims = |stand| fire::aim(battle, who, stand, target, Some(id)).is_ok();
        let turned = [stand.base.bearing(mark), mark.bearing(stand.base)].into_iter().flatten();
        fire::can_harm(battle, who, attack, target)
            && match attack.delivery {
                Delivery::Shell { .. } => {
                    (who == self.enemy && !self.is_on_instinct)
                        && mortar::check_range(battle.kind(who), stand.base, mark.centre()).is_ok()
                }
                Delivery::Stomp { .. } | Delivery::Envelop => stand.base.overlaps(mark),
                Delivery::Strike { .. } if !self.is_on_instinct => {
                    aims(stand) || turned.into_iter().any(|facing| aims(Stand { facing, ..stand }))
                }
                Delivery::Strike { .. } | Delivery::Aimed { .. } => aims(stand),
            }
    }
}

/// The cells of a window at which any of some figures could be attacked, if it stood there.
pub struct ThreatenedGround {
    window: Area,
    safe: BitGrid,
    /// A copy of what the viewer knows, in which the victims are tried on each cell.
    trial: Battle,
    victims: Vec<FigureId>,
}

impl ThreatenedGround {
    /// All of it is safe until threats are added.
    pub fn new(view: View, victims: impl IntoIterator<Item = FigureId>, window: Area) -> Self {
        let mut victims: Vec<_> = victims.into_iter().map(|id| view.on_table(id)).collect();
        victims.sort_by_key(|&id| (view[id].kind, view[id].dv));
        victims.dedup_by_key(|&mut id| (view[id].kind, view[id].dv));
        let (mut trial, mut safe) = (view.imagine(), BitGrid::new(view.map().bounds()));
        victims.iter().for_each(|&id| trial.state[id].size = BaseSize::One);
        window.cells().for_each(|cell| safe.set(cell, true));
        Self { window, safe, trial, victims }
    }

    /// Returns how many attacks it had to try, so that a caller can spread out the work.
    pub fn add(&mut self, threat: &Threat) -> usize {
        if !threat.comes_near(self.window) {
            return 0;
        }
        let (mut tries, mut cells) = (0, Vec::new());
        for &stand in threat.stands() {
            let in_range = stand.base.grown(threat.range.0 as i16).clipped(self.window);
            cells.extend(self.safe.within(in_range));
            tries += 1 + cells.len() * self.victims.len();
            for cell in cells.drain(..) {
                let is_struck = self.victims.iter().any(|&victim| {
                    self.trial.state[victim].at = cell;
                    threat.strikes(&self.trial, stand, victim)
                });
                self.safe.set(cell, !is_struck);
            }
        }
        tries
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.window.contains(cell) && !self.safe.contains(cell)
    }
}
