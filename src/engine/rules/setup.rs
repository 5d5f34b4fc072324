//! Setting a battle out, new or from a save.

use std::sync::Arc;

use enumset::EnumSet;

use super::Umpire;
use super::fieldcraft::wildfire;
use crate::engine::dice::{Audience, Seeded};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::{
    Battle, Board, Body, Discard, FieldState, Figure, FigureId, Hp, InvalidState, Land, Log, Mind,
    Muster, Phase, Scenario, ScriptState, SideId, Snapshot, Span, Squad, Stance, Standing, Start,
    Status, TriggerState, Turn,
};

impl Battle {
    /// Sets out a valid scenario. The seed throws the hit points and DVs that it leaves open.
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Self {
        Self::open(scenario, seed, &mut Discard)
    }

    /// As [`Battle::new`], and tells the log what is said and done as turn 1 begins.
    pub fn open(scenario: Arc<Scenario>, seed: u64, log: &mut dyn Log) -> Self {
        let mut dice = Seeded::stream(seed, "setup");
        let musters = FigureId::first(scenario.figures.len()).zip(&scenario.figures);
        let figures: Vec<_> =
            musters.map(|(id, muster)| recruit(&scenario, id, muster, &mut dice)).collect();
        let pairings = figures.len() * scenario.sides.len();
        let state = Snapshot {
            turn: Turn(1),
            phase: Phase::Deployment(SideId(0)),
            outcome: None,
            standings: vec![Standing::default(); scenario.sides.len()],
            squads: vec![Squad::default(); scenario.squads.len()],
            figures,
            provocations: Vec::new(),
            lost_sight: vec![None; pairings],
            land: Land::default(),
            script: ScriptState {
                triggers: vec![TriggerState::default(); scenario.script().triggers.len()],
                ..ScriptState::default()
            },
        };
        let mut battle = Self {
            board: Board::empty(&scenario.map),
            map: Arc::clone(&scenario.map),
            flames: None,
            scenario,
            state,
            watchers: vec![None; pairings],
            sightings: Default::default(),
            noises: None,
            is_sight_fixed: false,
            plays_past_defeat: None,
        };
        Umpire::new(&mut battle, &mut dice, log).open_battle();
        battle
    }

    /// Takes up a battle where [`Battle::snapshot`] left it, trusting neither argument.
    pub fn restore(scenario: Arc<Scenario>, state: Snapshot) -> Result<Self, InvalidState> {
        scenario.validate()?;
        let map = super::ground::changed_map(&scenario, &state.land);
        let board = state.validate(&scenario, &map)?;
        let mut battle = Self {
            map,
            flames: wildfire::index_flames(&scenario, &state.land),
            scenario,
            board,
            watchers: vec![None; state.lost_sight.len()],
            sightings: Default::default(),
            state,
            noises: None,
            is_sight_fixed: false,
            plays_past_defeat: None,
        };
        super::fog::find_watchers(&mut battle);
        Ok(battle)
    }
}

/// A figure before it comes onto the table.
pub(super) fn recruit(
    scenario: &Scenario,
    id: FigureId,
    muster: &Muster,
    dice: &mut Seeded,
) -> Figure {
    let kind = scenario.kind(muster.kind);
    let mut between =
        |least: u16, most: u16| least + dice.below(usize::from(most - least) + 1) as u16;
    let hp =
        muster.hp.or_else(|| kind.hit_points.map(|Span(least, most)| Hp(between(least.0, most.0))));
    let lost = muster.wounds.map_or(0, |wounds| wounds.0);
    let body = hp.map(|full| Body { hp: Hp(full.0.saturating_sub(lost)), ..Body::unhurt(full) });
    Figure {
        origin: id,
        part: 0,
        kind: muster.kind,
        side: muster.side,
        squad: muster.squad,
        status: Status::Waiting,
        at: if let Start::At(at) = muster.start { at } else { Cell::default() },
        size: kind.base_at(body.map(|body| body.hp)),
        facing: muster.facing,
        dv: muster.dv.unwrap_or_else(|| between(kind.dv.0.into(), kind.dv.1.into()) as u8),
        rep: muster.rep.unwrap_or(kind.rep),
        body,
        crew: kind.crew,
        lamed: Inches(0),
        spent: EnumSet::empty(),
        attacks_made: 0,
        stance: if muster.asleep { Stance::Asleep } else { Stance::Calm },
        exposed: false,
        poisoned: false,
        arrived: false,
        meat: 0,
        felled_by: None,
        seen_by: if muster.in_reserve { Audience::NOBODY } else { scenario.friends(muster.side) },
        mind: Mind::default(),
        field: FieldState::default(),
    }
}
