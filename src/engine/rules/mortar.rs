//! Shells: aimed at a cell, scattered on a miss, and harmful to friends too.

use super::harm::Blow;
use super::{Umpire, fire, fog, witnessed};
use crate::engine::dice::{Dice, Face, Pool, Roll, Throw};
use crate::engine::grid::{Area, Cell, Inches, Terrain};
use crate::engine::model::{AttackId, Band, Battle, Delivery, Event, FigureId, Kind, Refusal};

pub const HITS_ON: u8 = 5;
/// A miss goes one die and this far.
pub const SCATTER_PLUS: Inches = Inches(2);

/// The cells that a shell landing here would touch.
pub fn blast(at: Cell) -> Area {
    Area::from(at).grown(1)
}

/// Whether an order to attack `with` this is an order to shell.
pub fn is_chosen(kind: &Kind, with: Option<AttackId>) -> bool {
    kind.shell().is_some_and(|(id, _)| with.map_or(kind.attacks.len() == 1, |with| with == id))
}

pub(super) fn check(battle: &Battle, who: FigureId, at: Cell) -> Result<(), Refusal> {
    let (id, _) = battle.kind(who).shell().ok_or(Refusal::NoSuchAttack)?;
    fire::may_attack(battle, who)?;
    if battle[who].has_made(id) {
        return Err(Refusal::AlreadyAttacked);
    }
    can_reach(battle, who, at)
}

/// Whether the figure could shell the cell, if it had its attack.
pub fn can_reach(battle: &Battle, who: FigureId, at: Cell) -> Result<(), Refusal> {
    battle.kind(who).shell().ok_or(Refusal::NoSuchAttack)?;
    if let Some(vehicle) = battle[who].carrier() {
        return Err(Refusal::CannotFireAboard(vehicle));
    } else if !battle.map().contains(at) {
        return Err(Refusal::OffTheMap(at));
    }
    check_range(battle.kind(who), battle[who].base(), at)?;
    if fog::observes(battle, battle[who].side, at) { Ok(()) } else { Err(Refusal::Unobserved) }
}

/// Whether the kind's shell would carry to the cell, whoever sees it.
pub fn check_range(kind: &Kind, from: Area, at: Cell) -> Result<(), Refusal> {
    let Some(Delivery::Shell { least, most }) = kind.shell().map(|(_, attack)| attack.delivery)
    else {
        return Err(Refusal::NoSuchAttack);
    };
    match from.distance(at.into()) {
        range if range < least => Err(Refusal::TooClose { range, least }),
        range if range > most => Err(Refusal::OutOfRange { range, longest: most }),
        _ => Ok(()),
    }
}

/// The throws for one shell, and where they put it.
pub struct Flight {
    pub roll: Roll,
    /// The dice for direction and distance, after a miss.
    pub scatter: Option<(Roll, Roll)>,
    /// Where it lands, which may be off the table.
    pub lands: Cell,
}

pub fn fly(from: Area, at: Cell, dice: &mut dyn Dice) -> Flight {
    let die = |purpose| Throw::new(Pool::d6(1), purpose);
    let roll = dice.throw(die("to land the shell on target").needing(HITS_ON));
    if roll.reaches(HITS_ON) {
        return Flight { roll, scatter: None, lands: at };
    }
    let (direction, distance) = (
        dice.throw(die("for which way the shell strays")),
        dice.throw(die("for how far the shell strays")),
    );
    let lands = strayed(
        at,
        from.vector_to(at.into()),
        direction.faces()[0],
        Inches(distance.total() + SCATTER_PLUS.0),
    );
    Flight { roll, scatter: Some((direction, distance)), lands }
}

/// Where a miss lands. A 1 is straight on, and each face after it is 60° farther clockwise.
fn strayed(at: Cell, (dx, dy): (i32, i32), direction: Face, distance: Inches) -> Cell {
    const UNIT: i64 = 10_000;
    const COS_SIN: [(i64, i64); 6] =
        [(UNIT, 0), (5_000, 8_660), (-5_000, 8_660), (-UNIT, 0), (-5_000, -8_660), (5_000, -8_660)];
    let (dx, dy) = (i64::from(dx), i64::from(dy));
    let (cos, sin) = COS_SIN[usize::from(direction.0 - 1)];
    let length = ((dx * dx + dy * dy) * UNIT * UNIT).isqrt().max(1);
    let nearest_cell = |part: i64| {
        (part.signum() * ((2 * part.abs() * i64::from(distance.0) + length) / (2 * length))) as i16
    };
    at.offset(nearest_cell(dx * cos - dy * sin), nearest_cell(dx * sin + dy * cos))
}

impl Umpire<'_> {
    pub fn shell(&mut self, who: FigureId, at: Cell) {
        let Some((attack, _)) = self.battle.kind(who).shell() else { return };
        self.spend_attack(who, Some(attack));
        self.set_exposed(who, true);
        let Flight { roll, scatter, lands } =
            fly(self.battle[who].base(), at, &mut witnessed(self.battle, self.dice, who, None));
        self.tell(
            who,
            Event::ShellFired { who, at, roll, needs: HITS_ON, on_target: scatter.is_none() },
        );
        if let Some((direction, distance)) = scatter {
            self.tell(who, Event::ShellScattered { direction, distance, to: lands });
            for spared in self.battle.figures_on(blast(at)) {
                self.alarm(spared, who);
            }
        }
        if self.battle.map().contains(lands) {
            let onlookers = self
                .battle
                .scenario
                .side_ids()
                .filter(|&side| fog::observes(self.battle, side, lands));
            let audience =
                onlookers.fold(self.battle.audience(who), |audience, side| audience | side.into());
            self.log.record(audience, Event::ShellBurst { at: lands });
            let blow = Blow::of(self.battle, who, attack, Band::Fixed(HITS_ON));
            for victim in self.battle.figures_on(blast(lands)) {
                self.alarm(victim, who);
                let shell = &self.battle.kind(who).attacks[attack.index()];
                if fire::can_harm(self.battle, who, shell, victim) {
                    self.land(blow, victim);
                }
            }
            self.knock_down(blast(lands).cells(), Terrain::broken);
            if self.battle.kind(who).attacks[attack.index()].ignites {
                self.set_fire_to(
                    blast(lands).clipped(self.battle.map().bounds()).cells().collect(),
                );
            }
        }
        self.discard_if_spent(who, attack);
    }
}
