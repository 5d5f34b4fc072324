use serde::{Deserialize, Serialize};

use super::{
    Aim, AttackId, Body, Cause, Figure, FigureId, FindId, GearId, Hazard, Hp, KindId, ObjectiveId,
    Outcome, Phase, Rep, Response, Scenario, SideId, SpeechId, SquadId, Stage, Stance, Status,
    Test, Thing, Turn,
};
use crate::engine::dice::{Audience, Roll};
use crate::engine::grid::{Area, BaseSize, Cell, Direction, Inches, Path, Terrain};

/// Something that happened, and why. The log, animation, replay and statistics are views of these.
///
/// An event is told only to those who see every figure that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Every turn but the first. Its reinforcements arrive next.
    TurnBegan {
        turn: Turn,
    },
    PhaseBegan {
        turn: Turn,
        phase: Phase,
    },
    /// Both sides' squads check morale, between the creatures and the army.
    MoraleBegan,
    Ended(Outcome),

    /// It comes into sight, or onto the table.
    Appeared(Piece),
    /// It is lost to sight where it now stands.
    Vanished {
        who: FigureId,
    },
    /// An unseen creature can be heard or tracked here.
    Heard {
        at: Cell,
    },
    Silent {
        at: Cell,
    },
    /// A reinforcement, which has just appeared.
    Arrived {
        who: FigureId,
    },

    Moved {
        who: FigureId,
        path: Path,
        gait: Gait,
    },
    /// Its move ran into something hidden, and stopped short.
    Blundered {
        who: FigureId,
    },
    /// Set down somewhere without walking: in deployment, or stepping out from under a monster.
    Placed {
        who: FigureId,
        at: Cell,
    },
    Faced {
        who: FigureId,
        direction: Direction,
    },
    Boarded {
        who: FigureId,
        vehicle: FigureId,
    },
    GotOut {
        who: FigureId,
        at: Cell,
    },
    /// It is off the table for good; `arrived` if it got where it was going.
    Left {
        who: FigureId,
        arrived: bool,
    },

    /// A throw to hit. `kind` is the attacker's at the time, and owns `aim.attack`.
    Attacked {
        who: FigureId,
        kind: KindId,
        target: FigureId,
        aim: Aim,
        roll: Roll,
        hit: bool,
    },
    /// For those who see the target but not the attacker.
    AttackedUnseen {
        target: FigureId,
        hit: bool,
    },
    Enveloped {
        who: FigureId,
        kind: KindId,
        target: FigureId,
        attack: AttackId,
    },
    ShellFired {
        who: FigureId,
        at: Cell,
        roll: Roll,
        needs: u8,
        on_target: bool,
    },
    /// `distance` is the die alone, and `to` may be off the table.
    ShellScattered {
        direction: Roll,
        distance: Roll,
        to: Cell,
    },
    ShellBurst {
        at: Cell,
    },
    /// `roll` has no dice if armour stopped the only one.
    Damaged {
        who: FigureId,
        roll: Roll,
        lost: Hp,
        body: Body,
        size: BaseSize,
    },
    /// Hamstrung, so that this is now its fast move.
    Lamed {
        who: FigureId,
        fast_move: Inches,
    },
    /// It tore in two, and is now `body`. The other piece appears next.
    Split {
        who: FigureId,
        body: Body,
        size: BaseSize,
    },
    /// The die for a hit on a jeep: it is destroyed, or someone inside is struck.
    JeepHit {
        who: FigureId,
        roll: Roll,
        destroyed: bool,
    },
    /// The throw that picks who in a jeep is struck: a passenger, or else one of its crew.
    OccupantPicked {
        vehicle: FigureId,
        roll: Roll,
        passenger: Option<FigureId>,
    },
    CrewKilled {
        vehicle: FigureId,
        crew_left: u8,
    },
    TookTheWheel {
        who: FigureId,
        vehicle: FigureId,
    },
    /// A throw to live through a wreck, for a passenger or else one of the crew.
    Escaped {
        vehicle: FigureId,
        passenger: Option<FigureId>,
        roll: Roll,
        needs: u8,
        survived: bool,
    },
    Killed {
        who: FigureId,
        fate: Fate,
    },
    /// Its one shot is spent.
    Became {
        who: FigureId,
        kind: KindId,
    },
    /// After the battle: the die plus REP against `needs`. One that fails while still on its feet
    /// is then killed.
    PoisonThrown {
        who: FigureId,
        roll: Roll,
        rep: Rep,
        needs: u8,
        survived: bool,
    },

    MoraleChecked {
        squad: SquadId,
        cause: Cause,
        roll: Roll,
        needs: u8,
        held: bool,
    },
    RallyTried {
        squad: SquadId,
        roll: Roll,
        needs: u8,
        rallied: bool,
    },
    /// A gun's crew bolts without a throw, and takes its squad with it.
    Bolted {
        squad: SquadId,
    },

    /// `cause` is left out for those who cannot see it. With `herd`, the whole herd does the same.
    Reacted {
        who: FigureId,
        test: Test,
        cause: Option<FigureId>,
        roll: Roll,
        rep: Rep,
        response: Response,
        herd: bool,
    },
    /// Hunted prey throws for how many activations it will fight.
    TurnedAtBay {
        who: FigureId,
        roll: Roll,
    },
    /// A bluffer's throw just before contact.
    Bluffed {
        who: FigureId,
        roll: Roll,
        rep: Rep,
        pressed_home: bool,
    },
    /// Poor sight: it found nobody to its front.
    TurnedAbout {
        who: FigureId,
    },
    /// It cannot get away, so it fights.
    Cornered {
        who: FigureId,
    },
    /// A scavenger threatens a rival at a carcass, which throws against its own REP to stand.
    Challenged {
        who: FigureId,
        rival: FigureId,
        roll: Roll,
        rep: Rep,
        gave_way: bool,
    },
    /// Nothing is left of this carcass.
    Devoured {
        who: FigureId,
    },
    TookStance {
        who: FigureId,
        stance: Stance,
    },

    OnWatch {
        who: FigureId,
        direction: Direction,
    },
    /// It has fired, or run, or its next phase has come.
    OffWatch {
        who: FigureId,
    },
    Shouted {
        who: FigureId,
    },
    Roared {
        who: FigureId,
    },
    /// It throws or lays gear. What that leaves on the table is laid next.
    Used {
        who: FigureId,
        gear: GearId,
        at: Cell,
    },
    Laid(Thing),
    /// It is eaten, burnt out, sprung, or about to go off.
    Cleared(Thing),
    Exploded {
        at: Cell,
    },
    /// Any damage follows. `roll` has dice only for a stampede's throw to hit a unit.
    Caught {
        who: FigureId,
        hazard: Hazard,
        roll: Roll,
        hit: bool,
    },
    Ignited {
        area: Area,
    },
    /// The ground has burnt out, or been blown down.
    Changed {
        area: Area,
        to: Terrain,
    },
    Healed {
        who: FigureId,
        roll: Roll,
        body: Body,
    },
    /// A creature under orders has been moved by a test, and throws to obey all the same.
    Commanded {
        who: FigureId,
        roll: Roll,
        rep: Rep,
        obeys: bool,
    },

    /// A side has had its zone to itself for this many turns running; 0 when it has just lost it.
    Held {
        side: SideId,
        turns: u16,
    },
    Scored {
        side: SideId,
        total: u32,
    },

    /// Words from one of the scenario's events. `by` is left out for those who cannot see it.
    Said {
        speech: SpeechId,
        by: Option<FigureId>,
    },
    Woke {
        who: FigureId,
    },
    /// It has been given a new goal.
    Sent {
        who: FigureId,
    },
    /// One piece of gear.
    Given {
        squad: SquadId,
        gear: GearId,
    },
    /// The objective at this place in the side's list has come to a new stage.
    Objective {
        side: SideId,
        place: ObjectiveId,
        stage: Stage,
    },
    Found {
        find: FindId,
    },
    /// One of the scenario's events was being set off without end, and will fire no more.
    ChainStopped,
}

impl Event {
    /// The attacker and its victim, if this is an attack that is made by walking over the enemy.
    pub fn trample(&self, scenario: &Scenario) -> Option<(FigureId, FigureId)> {
        let (who, kind, target, attack) = match *self {
            Self::Attacked { who, kind, target, aim, .. } => (who, kind, target, aim.attack?),
            Self::Enveloped { who, kind, target, attack } => (who, kind, target, attack),
            _ => return None,
        };
        scenario.kind(kind).attack(attack)?.delivery.tramples().then_some((who, target))
    }
}

/// Why a figure moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// By order or by instinct.
    Chosen,
    /// In panic, or driven off a carcass.
    Forced,
    /// Over whatever is in the way.
    Stampede,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// It leaves a carcass.
    Slain,
    /// By repeated point-blank hits, whatever its hit points.
    ShotApart,
    /// A hardy figure with no hit points left.
    KnockedOut,
    /// Enveloped, so that nothing is left.
    Swallowed,
    Wrecked,
    /// A jeep with nobody left in it.
    Abandoned,
    /// It lived through a wreck, but there was no ground to stand on.
    Trapped,
}

impl Fate {
    pub const fn leaves_carcass(self) -> bool {
        matches!(self, Self::Slain | Self::ShotApart)
    }
}

/// A figure as anyone who sees it can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub id: FigureId,
    pub origin: FigureId,
    pub part: u16,
    pub kind: KindId,
    pub side: SideId,
    pub squad: Option<SquadId>,
    pub status: Status,
    pub at: Cell,
    pub size: BaseSize,
    pub facing: Direction,
    pub body: Option<Body>,
    pub crew: u8,
    pub stance: Stance,
    /// Whether there is a carcass to eat.
    pub carcass: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub watch: Option<Direction>,
    /// The last turn in which a trap keeps it from moving.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub snared_until: Turn,
}

impl Piece {
    pub const fn of(id: FigureId, figure: &Figure) -> Self {
        Self {
            id,
            origin: figure.origin,
            part: figure.part,
            kind: figure.kind,
            side: figure.side,
            squad: figure.squad,
            status: figure.status,
            at: figure.at,
            size: figure.size,
            facing: figure.facing,
            body: figure.body,
            crew: figure.crew,
            stance: figure.stance,
            carcass: figure.meat > 0,
            watch: figure.field.watch,
            snared_until: figure.field.snared_until,
        }
    }

    pub const fn base(&self) -> Area {
        Area::base(self.at, self.size)
    }

    /// On the table, or riding on it.
    pub const fn is_in_play(&self) -> bool {
        matches!(self.status, Status::Active | Status::Aboard(_))
    }

    /// One of the crew of a wrecked vehicle or gun, who counts for nothing towards victory.
    pub const fn is_bailed_out(&self) -> bool {
        self.part > 0 && self.squad.is_some()
    }
}

/// An event, with who saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record(pub Audience, pub Event);

/// Where the rules report what happens.
pub trait Log {
    fn record(&mut self, audience: Audience, event: Event);

    /// A log that only counts what the umpire sees spares the rules from working out what each
    /// side glimpses and hears.
    fn follows_sides(&self) -> bool {
        true
    }
}

impl Log for Vec<Record> {
    fn record(&mut self, audience: Audience, event: Event) {
        self.push(Record(audience, event));
    }
}

/// The log of a battle that nobody watches.
pub struct Discard;

impl Log for Discard {
    fn record(&mut self, _: Audience, _: Event) {}

    fn follows_sides(&self) -> bool {
        false
    }
}
