use super::{Aim, AttackId, FigureId, Task, Turn};
use crate::engine::grid::{Cell, Cost, Inches, Terrain};

/// Why an order was not played, with the numbers that show it.
///
/// It speaks of the order's own figures, and holds only what the side to play knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    BattleOver,
    /// No such figure, as far as this side knows.
    Unknown,
    /// It belongs to another side, or acts in another phase.
    NotItsPhase,
    /// It is a structure or a civilian.
    TakesNoOrders,
    /// This figure is dead, gone, or yet to arrive.
    OutOfPlay(FigureId),
    Panicking,
    /// Only `Place` and `End` are taken during deployment.
    Deploying,
    NotDeploying,
    OutsideDeployment,
    /// Instinct and facing are for creatures.
    NotACreature,
    /// It has already acted on instinct.
    Activated,

    AlreadyMoved,
    Immobile,
    /// It is riding in this vehicle.
    Aboard(FigureId),
    /// A team moves or fires, not both.
    MovesOrFires,
    /// A vehicle that was fired from before moving stays at the halt.
    FiredAtTheHalt,
    /// A vehicle that loaded or unloaded does not move.
    Stopped,
    /// Those who get in or out are done for the turn.
    Climbed,
    /// A creature's attack comes after its move, and ends its turn.
    MoveComesFirst,
    AlreadyThere,
    OffTheMap(Cell),
    Impassable(Terrain),
    Occupied(FigureId),
    /// The cheapest path, with no figures in the way, costs more than the allowance.
    TooFar {
        cost: Cost,
        allowance: Inches,
    },
    /// No path leads there, or none that gets past the figures in the way.
    NoPath,
    NotAtTheEdge,

    AlreadyAttacked,
    /// An event has brought it on or woken it in this turn.
    JustRoused,
    /// This jeep has made its one attack.
    VehicleHasFired(FigureId),
    /// Nobody fires from inside an APC, nor a mortar from any vehicle.
    CannotFireAboard(FigureId),
    /// This passenger has taken the wheel of that jeep.
    Driving(FigureId),
    /// It has no attack that can be ordered, or not the one named.
    NoSuchAttack,
    /// The target is on the same side, or an allied one.
    Friend,
    /// The target is inside this vehicle.
    TargetAboard(FigureId),
    NoLineOfSight,
    OutOfRange {
        range: Inches,
        longest: Inches,
    },
    TooClose {
        range: Inches,
        least: Inches,
    },
    /// This strike does not reach to that side of the creature.
    WrongFacing(AttackId),
    /// The hit number is over 12.
    TooHard(Aim),
    /// This attack does nothing to an APC or a tank.
    CannotHarm(AttackId),
    /// No friend sees the cell.
    Unobserved,
    CannotRam,
    /// Only creatures are rammed.
    NotRammable,

    CannotRide,
    NotATransport,
    /// The vehicle has moved this turn.
    VehicleMoved,
    NoSeat {
        free: u8,
        needed: u8,
    },
    /// Nobody gets in or out after attacking.
    HasAttacked,
    /// It cannot get beside the vehicle, or into contact to ram, this turn.
    CannotGetThere {
        range: Inches,
    },
    NotAboard,
    /// There is no free ground beside the vehicle.
    NoRoom,

    /// The battle has no fieldcraft, or goes without this order.
    NotInThisBattle,
    /// Watching, shouting and gear are for squads.
    NotAUnit,
    /// A squad fires, or watches, or uses one piece of gear.
    SquadBusy(Task),
    Watching,
    WatchAfterMove,
    NoGear,
    Snared,
    /// That ground is on fire.
    Burning,
    RoarsAgain(Turn),
    NoMeat,
    EatsNoMeat,
}
