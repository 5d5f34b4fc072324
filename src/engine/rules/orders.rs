//! Checks an order, and hands it to the chapter of the rules that plays it.

use super::fieldcraft::{gear, meat, noise, watch};
use super::{Umpire, deployment, fire, mortar, movement, ram, transport};
use crate::engine::grid::{Cell, Direction, Path};
use crate::engine::model::{
    Aim, AttackId, Battle, FigureId, Gait, GearId, Order, Phase, Refusal, SideId, Spent,
};

/// An order that has passed every check, with what the checks worked out.
pub(super) enum CheckedOrder {
    Move(FigureId, Path),
    Attack(FigureId, FigureId, Aim),
    Shell(FigureId, Cell),
    Ram(FigureId, FigureId, Path),
    Board(FigureId, FigureId, Path),
    GetOut(FigureId, Cell),
    Face(FigureId, Direction),
    Withdraw(FigureId),
    Place(FigureId, Cell),
    Watch(FigureId, Direction),
    Shout(FigureId),
    Use(FigureId, GearId, Cell),
    Roar(FigureId),
    Feed(FigureId),
    Instinct,
    End,
    Concede,
}

/// Whether [`Battle::play`] would take this order.
pub fn check(battle: &Battle, order: Order) -> Result<(), Refusal> {
    plan(battle, order).map(drop)
}

pub(super) fn plan(battle: &Battle, order: Order) -> Result<CheckedOrder, Refusal> {
    if battle.outcome().is_some() {
        return Err(Refusal::BattleOver);
    }
    match (battle.phase(), order) {
        (_, Order::End | Order::Concede | Order::Use { .. })
        | (Phase::Deployment(_), Order::Place { .. }) => {}
        (Phase::Deployment(_), _) => return Err(Refusal::Deploying),
        (_, Order::Place { .. }) => return Err(Refusal::NotDeploying),
        _ => {}
    }
    if let Some(who) = order.who() {
        takes_orders(battle, who)?;
    }
    Ok(match order {
        Order::Move { who, to } => CheckedOrder::Move(who, movement::plan(battle, who, to)?),
        Order::Attack { who, target, with } => plan_attack(battle, who, target, with)?,
        Order::Shell { who, at } => {
            mortar::check(battle, who, at).map(|()| CheckedOrder::Shell(who, at))?
        }
        Order::Ram { who, target } => {
            is_target(battle, battle[who].side, who, target)?;
            CheckedOrder::Ram(who, target, ram::plan(battle, who, target)?)
        }
        Order::Board { who, vehicle } => {
            is_known_and_in_play(battle, vehicle)?;
            CheckedOrder::Board(who, vehicle, transport::plan_boarding(battle, who, vehicle)?)
        }
        Order::Leave { who } => {
            CheckedOrder::GetOut(who, transport::plan_getting_out(battle, who)?)
        }
        Order::Face { who, direction } => {
            movement::may_face(battle, who).map(|()| CheckedOrder::Face(who, direction))?
        }
        Order::Withdraw { who } => {
            movement::may_withdraw(battle, who).map(|()| CheckedOrder::Withdraw(who))?
        }
        Order::Place { who, at } => {
            deployment::check(battle, who, at).map(|()| CheckedOrder::Place(who, at))?
        }
        Order::Watch { who, direction } => {
            watch::check(battle, who).map(|()| CheckedOrder::Watch(who, direction))?
        }
        Order::Shout { who } => {
            noise::check_shout(battle, who).map(|()| CheckedOrder::Shout(who))?
        }
        Order::Use { who, gear, at } => {
            gear::check(battle, who, gear, at).map(|()| CheckedOrder::Use(who, gear, at))?
        }
        Order::Roar { who } => noise::check_roar(battle, who).map(|()| CheckedOrder::Roar(who))?,
        Order::Feed { who } => meat::check_feed(battle, who).map(|()| CheckedOrder::Feed(who))?,
        Order::Instinct if matches!(battle.phase(), Phase::Creatures(_)) => CheckedOrder::Instinct,
        Order::Instinct => return Err(Refusal::NotACreature),
        Order::End => CheckedOrder::End,
        Order::Concede => CheckedOrder::Concede,
    })
}

fn plan_attack(
    battle: &Battle,
    who: FigureId,
    target: FigureId,
    with: Option<AttackId>,
) -> Result<CheckedOrder, Refusal> {
    is_target(battle, battle[who].side, who, target)?;
    if mortar::is_chosen(battle.kind(who), with) {
        let at = battle[target].base().centre();
        return mortar::check(battle, who, at).map(|()| CheckedOrder::Shell(who, at));
    }
    fire::may_attack(battle, who)?;
    if with.is_some_and(|attack| {
        battle.kind(who).attack(attack).is_some() && battle[who].has_made(attack)
    }) {
        return Err(Refusal::AlreadyAttacked);
    }
    Ok(CheckedOrder::Attack(
        who,
        target,
        fire::aim(battle, who, fire::Stand::now(battle, who), target, with)?,
    ))
}

fn is_known_and_in_play(battle: &Battle, id: FigureId) -> Result<(), Refusal> {
    match battle.get(id) {
        Some(figure) if figure.is_seen_by(battle.phase().side()) => {
            if figure.is_in_play() {
                Ok(())
            } else {
                Err(Refusal::OutOfPlay(id))
            }
        }
        _ => Err(Refusal::Unknown),
    }
}

/// Whether the figure can be given an order in this phase.
pub(crate) fn takes_orders(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    is_known_and_in_play(battle, who)?;
    let figure = &battle[who];
    let acts_now = match battle.phase() {
        Phase::Deployment(side) => figure.side == side,
        Phase::Creatures(side) => figure.side == side && figure.squad.is_none(),
        Phase::Squads(side) => figure.side == side && figure.squad.is_some(),
    };
    if !battle.kind(who).fights() && figure.side == battle.phase().side() {
        Err(Refusal::TakesNoOrders)
    } else if !acts_now {
        Err(Refusal::NotItsPhase)
    } else if battle.is_panicking(who) {
        Err(Refusal::Panicking)
    } else if figure.has(Spent::Activated) {
        Err(Refusal::Activated)
    } else {
        Ok(())
    }
}

/// Whether `target` is on the table, an enemy of `who`, and seen by `onlooker`.
pub(crate) fn is_target(
    battle: &Battle,
    onlooker: SideId,
    who: FigureId,
    target: FigureId,
) -> Result<(), Refusal> {
    let side = battle[who].side;
    match battle.get(target).filter(|figure| figure.is_seen_by(onlooker)) {
        None => Err(Refusal::Unknown),
        Some(figure) if !figure.is_in_play() => Err(Refusal::OutOfPlay(target)),
        Some(figure) if battle.scenario.are_friends(side, figure.side) => Err(Refusal::Friend),
        Some(figure) => {
            figure.carrier().map_or(Ok(()), |vehicle| Err(Refusal::TargetAboard(vehicle)))
        }
    }
}

impl Umpire<'_> {
    pub fn carry_out(&mut self, plan: CheckedOrder) {
        match plan {
            CheckedOrder::Move(who, _)
            | CheckedOrder::Attack(who, ..)
            | CheckedOrder::Roar(who)
                if self.disobeys(who) => {}
            CheckedOrder::Move(who, path) => {
                self.travel(who, path, Gait::Chosen);
                if self.is_diverted {
                    self.act_against_orders(who);
                }
            }
            CheckedOrder::Attack(who, target, aim) => self.attack(who, target, aim),
            CheckedOrder::Shell(who, at) => self.shell(who, at),
            CheckedOrder::Ram(who, target, path) => self.ram(who, target, path),
            CheckedOrder::Board(who, vehicle, path) => self.board(who, vehicle, path),
            CheckedOrder::GetOut(who, at) => self.get_out(who, at),
            CheckedOrder::Face(who, direction) => self.face(who, direction),
            CheckedOrder::Withdraw(who) => self.depart(who, false),
            CheckedOrder::Place(who, at) => self.deploy(who, at),
            CheckedOrder::Watch(who, direction) => self.watch(who, direction),
            CheckedOrder::Shout(who) => self.shout(who),
            CheckedOrder::Use(who, gear, at) => self.use_gear(who, gear, at),
            CheckedOrder::Roar(who) => self.roar(who),
            CheckedOrder::Feed(who) => self.feed_by_order(who),
            CheckedOrder::Instinct => self.act_on_instinct(),
            CheckedOrder::End => self.end_phase(),
            CheckedOrder::Concede => self.concede(self.battle.phase().side()),
        }
    }
}
