//! The weights behind the rules of thumb, in points: a rifleman is worth 10.
//!
//! They were fitted by self-play. Any change moves the balance of every scenario.

use crate::model::Phase;

#[derive(Clone, Copy, Debug)]
pub struct Doctrine {
    /// What an enemy is worth for each man that it could kill in a turn, on top of its points.
    pub menace: f32,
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
    /// What it adds to stand beside a friend, within reach of something that tramples.
    pub bunching: f32,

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
    /// What the risk to a vehicle counts for in a ram.
    pub ram_risk: f32,
    /// What the risk to a friend counts for in a shell.
    pub shell_risk: f32,
    /// Passengers get out when an enemy is this many inches beyond its own reach.
    pub dismount: f32,
}

impl Doctrine {
    pub fn of(phase: Phase) -> &'static Self {
        if matches!(phase, Phase::Creatures(_)) { &CREATURES } else { &SQUADS }
    }
}

const SQUADS: Doctrine = Doctrine {
    menace: 15.0,
    wounds: 0.76,
    their_leader: 1.5,
    breaking: 1.5,
    running: 0.32,
    prize: 3.0,
    caution: 1.6,
    shared: 0.03,
    closeness: 0.02,
    confidence: 2.0,
    ghost: 0.99,
    placid: 0.44,
    own_leader: 3.8,
    in_cover: 0.4,
    out_of_sight: 0.63,
    bunching: 0.063,
    pull: 0.12,
    restraint: 0.037,
    slack: 0.8,
    stand_off: 0.48,
    impatience: 2.7,
    cover: 0.0,
    hill: 0.05,
    search_pace: 3.9,
    thrift: 0.2,
    ram_risk: 0.94,
    shell_risk: 3.2,
    dismount: 37.0,
    cohesion: 0.25,
    elbow_room: 4.0,
    own_breaking: 0.3,
    vanguard: 2.0,
    gun_team: 1.0,
    solidarity: 0.3,
};

const CREATURES: Doctrine = Doctrine {
    menace: 10.0,
    wounds: 0.46,
    their_leader: 2.3,
    breaking: 0.67,
    running: 0.24,
    prize: 3.0,
    caution: 0.41,
    shared: 0.33,
    closeness: 0.023,
    confidence: 0.51,
    ghost: 0.84,
    placid: 0.58,
    own_leader: 2.0,
    in_cover: 0.19,
    out_of_sight: 0.53,
    bunching: 0.083,
    pull: 0.11,
    restraint: 0.39,
    slack: -0.16,
    stand_off: 0.94,
    impatience: 3.0,
    cover: 2.6,
    hill: 0.0,
    search_pace: 4.3,
    thrift: 0.37,
    ram_risk: 1.3,
    shell_risk: 1.2,
    dismount: 15.0,
    cohesion: 0.02,
    elbow_room: 4.0,
    own_breaking: 0.3,
    vanguard: 1.0,
    gun_team: 1.0,
    solidarity: 0.1,
};
