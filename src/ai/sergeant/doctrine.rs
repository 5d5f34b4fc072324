//! The weights behind the rules of thumb, in points: a rifleman is worth 10.
//!
//! They were fitted by self-play. Any change moves the balance of every scenario.

use crate::engine::model::Phase;

/// A way of fighting. The sergeant seldom leaves the usual one, but the colonel tries each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Usual,
    /// Squads spread out and fire from a distance. Creatures lie up in cover, and go for leaders.
    Patient,
    /// Squads keep very close, and their vehicles with them.
    Massed,
}

#[derive(Clone, Copy, Debug)]
pub struct Doctrine {
    /// What an enemy is worth for each man that it could kill in a turn, on top of its points.
    pub threat: f32,
    /// The part of an enemy's points that is lost as it is wounded.
    pub wounds: f32,
    /// How many times its worth an enemy leader counts for.
    pub their_leader: f32,
    /// What a kill adds when it brings a squad to half strength.
    pub breaking: f32,
    /// What an enemy counts for once it runs.
    pub running: f32,
    /// What an enemy counts for when the objective turns on it.
    pub prize: f32,

    /// How much the harm that a figure may suffer counts, against the harm that it does.
    pub caution: f32,
    /// What counts of a threat that will find some victim whatever this figure does.
    pub shared: f32,
    /// What it adds to stand well inside an enemy's reach.
    pub closeness: f32,
    /// How readily it expects an enemy to be dead before it can strike back.
    pub confidence: f32,
    /// What counts of an enemy that has just been lost to sight.
    pub ghost: f32,
    /// What counts of a creature that is feeding, or a plant-eater that is calm.
    pub placid: f32,
    /// How far the risk from an enemy is spread among all who can attack it.
    pub solidarity: f32,
    /// As `their_leader` and `breaking`, for its own losses.
    pub own_leader: f32,
    pub own_breaking: f32,
    /// What counts of gunfire in cover, and out of sight of the nearest guns.
    pub in_cover: f32,
    pub out_of_sight: f32,
    /// What it adds to stand within `spacing` half inches of a friend, in reach of a trampler.
    pub bunching: f32,
    pub spacing: i16,

    /// For each inch gained towards the goal.
    pub pull: f32,
    /// For each inch that it gets ahead of its friends.
    pub restraint: f32,
    /// The turns by which it may arrive before them.
    pub slack: f32,
    /// The share of its fair range to which it closes when it has no shot to gain.
    pub stand_off: f32,
    /// How much bolder it is by the last turn.
    pub impatience: f32,
    /// How much bolder it is for each time over that it outnumbers the enemy, past three to two.
    pub swagger: f32,
    /// For each inch that it strays from its friends, beyond `elbow_room` inches.
    pub cohesion: f32,
    pub elbow_room: f32,
    /// How many times the pull a vehicle feels, and a team that cannot both move and fire.
    pub vanguard: f32,
    pub gun_team: f32,
    /// For standing in cover, and on a hill.
    pub cover: f32,
    pub hill: f32,
    /// The inches a turn by which the search for an unseen enemy goes forward.
    pub search_pace: f32,

    /// The least share of its damage that a one-shot weapon must expect to do.
    pub thrift: f32,
    /// What the risk to a friend counts for in a shell.
    pub shell_risk: f32,
    /// Passengers get out when an enemy is this many inches beyond its own reach.
    pub dismount: f32,
}

impl Doctrine {
    pub fn of(phase: Phase, style: Style) -> &'static Self {
        match (phase, style) {
            (Phase::Creatures(_), Style::Patient) => &PATIENT_CREATURES,
            (Phase::Creatures(_), _) => &CREATURES,
            (_, Style::Patient) => &PATIENT_SQUADS,
            (_, Style::Massed) => &MASSED_SQUADS,
            (_, Style::Usual) => &SQUADS,
        }
    }
}

const SQUADS: Doctrine = Doctrine {
    threat: 19.0,
    wounds: 0.9,
    their_leader: 1.3,
    breaking: 1.6,
    running: 0.34,
    prize: 3.0,
    caution: 1.5,
    shared: 0.022,
    closeness: 0.021,
    confidence: 0.82,
    ghost: 1.0,
    placid: 0.53,
    own_leader: 6.0,
    in_cover: 0.5,
    out_of_sight: 0.6,
    bunching: 0.04,
    spacing: 3,
    pull: 0.07,
    restraint: 0.061,
    slack: 0.61,
    stand_off: 0.3,
    impatience: 1.5,
    cover: -0.16,
    hill: 0.12,
    search_pace: 6.0,
    thrift: 0.2,
    shell_risk: 2.3,
    dismount: 26.0,
    cohesion: 0.35,
    elbow_room: 2.2,
    own_breaking: 0.43,
    vanguard: 1.8,
    gun_team: 0.66,
    solidarity: 0.28,
    swagger: 1.2,
};

const PATIENT_SQUADS: Doctrine = Doctrine {
    caution: 4.1,
    shared: 0.44,
    closeness: 0.056,
    bunching: 0.022,
    spacing: 9,
    pull: 0.019,
    stand_off: 0.81,
    cohesion: 0.052,
    elbow_room: 17.0,
    swagger: 0.45,
    vanguard: 2.8,
    ..SQUADS
};

const MASSED_SQUADS: Doctrine = Doctrine {
    threat: 31.0,
    caution: 0.89,
    ghost: 2.8,
    own_leader: 15.0,
    slack: 1.6,
    search_pace: 2.7,
    elbow_room: 1.0,
    vanguard: 0.71,
    swagger: 0.27,
    ..SQUADS
};

const CREATURES: Doctrine = Doctrine {
    threat: 8.5,
    wounds: 0.37,
    their_leader: 2.0,
    breaking: 0.55,
    running: 0.22,
    prize: 3.0,
    caution: 0.7,
    shared: 0.19,
    closeness: 0.019,
    confidence: 0.5,
    ghost: 1.0,
    placid: 0.46,
    own_leader: 2.8,
    in_cover: 0.18,
    out_of_sight: 0.55,
    bunching: 0.089,
    spacing: 3,
    pull: 0.13,
    restraint: 0.29,
    slack: -0.14,
    stand_off: 0.91,
    impatience: 9.0,
    cover: 3.0,
    hill: 0.0,
    search_pace: 2.6,
    thrift: 0.27,
    shell_risk: 1.2,
    dismount: 18.0,
    cohesion: 0.021,
    elbow_room: 3.0,
    own_breaking: 0.26,
    vanguard: 0.86,
    gun_team: 1.1,
    solidarity: 0.12,
    swagger: 0.3,
};

const PATIENT_CREATURES: Doctrine = Doctrine {
    threat: 2.3,
    their_leader: 13.0,
    caution: 1.9,
    shared: 0.43,
    pull: 0.063,
    impatience: 3.1,
    cover: 12.0,
    search_pace: 1.4,
    swagger: 0.096,
    ..CREATURES
};
