//! Getting into vehicles and out of them.

use super::fieldcraft::wildfire;
use super::{Umpire, movement};
use crate::engine::grid::{Area, Cell, Path};
use crate::engine::model::{Battle, Event, FigureId, Gait, Refusal, Spent, Status};

/// The passenger who has taken the wheel of a vehicle whose own crew is dead.
pub fn driver(battle: &Battle, vehicle: FigureId) -> Option<FigureId> {
    battle
        .passengers(vehicle)
        .next()
        .filter(|_| battle[vehicle].crew == 0 && battle.kind(vehicle).crew > 0)
}

/// The vehicle's empty seats, with those that a dead crew has left.
pub fn free_seats(battle: &Battle, vehicle: FigureId) -> u8 {
    let kind = battle.kind(vehicle);
    let seats = kind.seats.saturating_add(kind.crew.saturating_sub(battle[vehicle].crew));
    battle.passengers(vehicle).fold(seats, |free, id| free.saturating_sub(battle.kind(id).bulk))
}

fn may_climb(battle: &Battle, who: FigureId, vehicle: FigureId) -> Result<(), Refusal> {
    if battle[who].has(Spent::Climbed) {
        Err(Refusal::Climbed)
    } else if battle[who].has(Spent::Attacked) {
        Err(Refusal::HasAttacked)
    } else if battle[vehicle].has(Spent::Moved) {
        Err(Refusal::VehicleMoved)
    } else {
        Ok(())
    }
}

/// Checks an order to board, and returns the walk to the vehicle.
pub(super) fn plan_boarding(
    battle: &Battle,
    who: FigureId,
    vehicle: FigureId,
) -> Result<Path, Refusal> {
    let needed = battle.kind(who).bulk;
    if let Some(carrier) = battle[who].carrier() {
        return Err(Refusal::Aboard(carrier));
    } else if needed == 0 {
        return Err(Refusal::CannotRide);
    } else if battle.kind(vehicle).seats == 0 || battle[vehicle].side != battle[who].side {
        return Err(Refusal::NotATransport);
    }
    may_climb(battle, who, vehicle)?;
    match free_seats(battle, vehicle) {
        free if free < needed => Err(Refusal::NoSeat { free, needed }),
        _ => movement::plan_contact(battle, who, vehicle),
    }
}

/// Where the passenger would stand: beside the vehicle, clear of fire, and as near its front as
/// there is room.
pub fn plan_getting_out(battle: &Battle, who: FigureId) -> Result<Cell, Refusal> {
    let vehicle = battle[who].carrier().ok_or(Refusal::NotAboard)?;
    may_climb(battle, who, vehicle)?;
    if driver(battle, vehicle).is_some() && battle.passengers(vehicle).count() == 1 {
        return Err(Refusal::Driving(vehicle));
    }
    let (base, ground) = (battle[vehicle].base(), battle.ground(who));
    let ahead = Area::from(base.centre().step(battle[vehicle].facing).step(battle[vehicle].facing));
    let beside = ground.positions_on(base.grown(1)).cells();
    let free = beside.filter(|&at| {
        let stand = battle[who].base_at(at);
        ground.connects(base.from, at)
            && battle.board.is_free(stand)
            && !wildfire::is_alight(battle, stand)
    });
    let catching = wildfire::next_to_catch(battle);
    let drawback = |&at: &Cell| (catching.binary_search(&at).is_ok(), ahead.gap_squared(at.into()));
    free.min_by_key(drawback).ok_or(Refusal::NoRoom)
}

impl Umpire<'_> {
    pub fn board(&mut self, who: FigureId, vehicle: FigureId, walk: Path) {
        if !self.travel(who, walk, Gait::Chosen) {
            return;
        }
        self.lift(who);
        self.stop_for(who, vehicle);
        let was_at = self.battle[who].at;
        (self.figure(who).status, self.figure(who).at) =
            (Status::Aboard(vehicle), self.battle[vehicle].at);
        self.lose_sight_of(who, was_at);
        self.tell(who, Event::Boarded { who, vehicle });
        self.update_sight(who);
    }

    pub fn get_out(&mut self, who: FigureId, at: Cell) {
        self.stop_for(who, self.battle.on_table(who));
        self.shift(who, at, Event::GotOut { who, at });
        self.note_arrival(who);
    }

    fn stop_for(&mut self, who: FigureId, vehicle: FigureId) {
        self.figure(who).spent |= Spent::Climbed;
        self.figure(vehicle).spent |= Spent::Stopped;
    }
}
