//! Hits on vehicles and guns, and who lives through them.

use enumset::EnumSet;

use super::fieldcraft::wildfire;
use super::harm::Blow;
use super::{Umpire, transport};
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::{Area, Cell, Footing, Inches};
use crate::engine::model::{Body, Event, Fate, FieldState, Figure, FigureId, Frame, Spent};

/// On less, a hit destroys a jeep; on this or more it strikes someone inside.
pub const JEEP_HOLDS_ON: u8 = 4;
pub const SURVIVES_ON: u8 = 3;
/// Survivors need ground this near the wreck.
pub const ESCAPE_RANGE: Inches = Inches(3);

impl Umpire<'_> {
    pub fn hit_jeep(&mut self, blow: Blow, who: FigureId) {
        let roll = self.throw_for(
            who,
            Throw::new(Pool::d6(1), "for the hit on the jeep").needing(JEEP_HOLDS_ON),
        );
        let destroyed = !roll.reaches(JEEP_HOLDS_ON);
        self.tell(who, Event::JeepHit { who, roll, destroyed });
        if destroyed { self.wreck(who, blow.by) } else { self.strike_occupant(blow, who) }
    }

    /// Lands a blow on someone in a jeep. On the die that picks them, the crew come first.
    pub fn strike_occupant(&mut self, blow: Blow, vehicle: FigureId) {
        let crew = usize::from(self.battle[vehicle].crew);
        let occupants =
            (crew + self.battle.passengers(vehicle).count()).min(usize::from(Pool::MOST_SIDES));
        let driver = transport::driver(self.battle, vehicle);
        let pick =
            Throw::new(Pool::new(1, occupants.max(1) as u8), "for who in the jeep is struck");
        let roll = (occupants > 1).then(|| self.throw_for(vehicle, pick));
        let seat = roll.map_or(0, |roll| usize::from(roll.total()) - 1);
        let passenger =
            seat.checked_sub(crew).and_then(|seat| self.battle.passengers(vehicle).nth(seat));
        if let Some(roll) = roll {
            self.tell(vehicle, Event::OccupantPicked { vehicle, roll, passenger });
        }
        if let Some(passenger) = passenger {
            self.land(blow, passenger);
        } else if crew > 0 {
            self.figure(vehicle).crew -= 1;
            self.tell(vehicle, Event::CrewKilled { vehicle, crew_left: self.battle[vehicle].crew });
            self.shake_friends_of(vehicle);
            self.last_killer = blow.by;
        }
        let is_empty =
            self.battle[vehicle].crew == 0 && self.battle.passengers(vehicle).next().is_none();
        match transport::driver(self.battle, vehicle) {
            Some(who) if driver != Some(who) => {
                self.tell(vehicle, Event::TookTheWheel { who, vehicle })
            }
            None if is_empty => self.kill(vehicle, blow.by, Fate::Abandoned),
            _ => {}
        }
    }

    /// Destroys a vehicle or gun. Passengers and then crew throw to survive; a gun's crew bolts.
    pub fn wreck(&mut self, vehicle: FigureId, by: Option<FigureId>) {
        let passengers: Vec<_> = self.battle.passengers(vehicle).collect();
        let (wreck, is_gun) = (self.battle[vehicle], self.battle.kind(vehicle).frame == Frame::Gun);
        // Those who crawl out in their own phase have no time to do more.
        let spent = if self.battle.phase().side() == wreck.side {
            Spent::Climbed.into()
        } else {
            EnumSet::empty()
        };
        self.kill(vehicle, by, Fate::Wrecked);
        for who in passengers {
            let survived = self.escapes(vehicle, Some(who));
            match self.ground_beside(wreck.base(), self.battle.footing(who)).filter(|_| survived) {
                Some(at) => {
                    self.figure(who).spent |= spent;
                    self.shift(who, at, Event::GotOut { who, at });
                }
                None => self.kill(who, by, if survived { Fate::Trapped } else { Fate::Slain }),
            }
        }
        let Some((crewman, footing)) =
            self.crewman(vehicle).filter(|_| self.battle.scenario.crews_survive)
        else {
            return;
        };
        let mut anyone_out = false;
        for _ in 0..wreck.crew {
            if (is_gun || self.escapes(vehicle, None))
                && let Some(at) = self.ground_beside(wreck.base(), footing)
            {
                anyone_out |= self.spawn(Figure { spent, ..crewman }, at).is_some();
            }
        }
        if let Some(squad) = wreck.squad.filter(|_| is_gun && anyone_out) {
            self.bolt(squad);
        }
    }

    fn escapes(&mut self, vehicle: FigureId, passenger: Option<FigureId>) -> bool {
        let roll = self.throw_for(
            vehicle,
            Throw::new(Pool::d6(1), "to survive the wreck").needing(SURVIVES_ON).in_the_aftermath(),
        );
        let survived = roll.reaches(SURVIVES_ON);
        self.tell(
            vehicle,
            Event::Escaped { vehicle, passenger, roll, needs: SURVIVES_ON, survived },
        );
        survived
    }

    /// Where a survivor stands: beside the wreck if there is room, and otherwise on it; and in
    /// fire only if there is nowhere else.
    fn ground_beside(&self, wreck: Area, footing: Footing) -> Option<Cell> {
        let ground = self.battle.map().ground(footing);
        [(false, true), (true, true), (false, false), (true, false)].into_iter().find_map(
            |(on_it, shuns_fire)| {
                self.battle.board.nearest_free(wreck, ESCAPE_RANGE.0 as i16, footing.size, |at| {
                    let base = Area::base(at, footing.size);
                    ground.can_stand(at)
                        && base.is_within(ESCAPE_RANGE, wreck)
                        && base.overlaps(wreck) == on_it
                        && !(shuns_fire && wildfire::is_alight(self.battle, base))
                })
            },
        )
    }

    /// One of a vehicle's or a gun's crew, as a figure of his own.
    fn crewman(&self, of: FigureId) -> Option<(Figure, Footing)> {
        let id = self.battle.kind(of).leaves?;
        let kind = self.battle.scenario.kind(id);
        let body = kind.hit_points.map(|span| Body::unhurt(span.0));
        let size = kind.base_at(body.map(|body| body.hp));
        let figure = Figure {
            kind: id,
            size,
            dv: kind.dv.0,
            body,
            crew: 0,
            spent: EnumSet::empty(),
            attacks_made: 0,
            poisoned: false,
            felled_by: None,
            field: FieldState::default(),
            ..self.battle[of]
        };
        Some((figure, Footing { mobility: kind.mobility(), size }))
    }
}
