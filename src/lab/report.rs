//! What a batch of battles adds up to.

use std::collections::BTreeMap;

use enumset::EnumSet;

use super::{BatchGame, Rate, Results, Tally};
use crate::engine::dice::Audience;
use crate::engine::model::{
    Battle, Event, FigureId, Gait, KindId, Log, Muster, Scenario, SideId, Status, Verb,
};
use crate::engine::rules::medals::{MedalJudge, MedalState};
use crate::engine::view::Viewer;
use crate::narrate;
use crate::session::Trick;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub results: Results,
    /// How each kind did, by side and then by kind.
    pub kinds: Vec<KindRecord>,
    /// The figures that died on each cell, in reading order.
    pub fallen: Vec<u64>,
    /// The games that ended for each reason.
    pub endings: BTreeMap<String, u64>,
    /// How often a figure used each order and kind of gear that fieldcraft gave it.
    pub uses: BTreeMap<String, u64>,
    /// The games that would have won each of the scenario's medals.
    pub medals: Vec<u64>,
}

/// How one side's figures of one kind did, summed over all games.
///
/// A figure counts as what it began as: a spent LAW as a LAW, and a crewman as his vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindRecord {
    pub side: SideId,
    pub kind: KindId,
    /// How many take part in one game.
    pub fielded: u64,
    pub killed: u64,
    /// Left the table, without having got where they were going.
    pub fled: u64,
    /// Hit points taken from other figures.
    pub damage: u64,
    /// Enemies that they killed.
    pub kills: u64,
}

impl Report {
    pub fn new(scenario: &Scenario) -> Self {
        let mut mustered: Vec<_> = scenario.figures.iter().map(|it| (it.side, it.kind)).collect();
        mustered.sort_unstable();
        let kinds = mustered.chunk_by(PartialEq::eq).map(|alike| {
            let ((side, kind), fielded) = (alike[0], alike.len() as u64);
            KindRecord { side, kind, fielded, killed: 0, fled: 0, damage: 0, kills: 0 }
        });
        let verbs = EnumSet::<Verb>::all().iter().filter(|&verb| {
            let can_give = |muster: &Muster| muster.squad.is_none() == verb.is_for_creatures();
            scenario.allows(verb) && scenario.figures.iter().any(can_give)
        });
        let kit = scenario.fieldcraft.iter().flat_map(|it| &it.kit);
        let tricks = verbs.map(Trick::Verb).chain(kit.map(|&(_, gear)| Trick::Gear(gear)));
        Self {
            results: Results::new(scenario.sides.len()),
            kinds: kinds.collect(),
            fallen: vec![0; scenario.map.cell_count()],
            endings: BTreeMap::new(),
            uses: tricks.map(|trick| (trick.name(scenario).to_owned(), 0)).collect(),
            medals: vec![0; scenario.medals.len()],
        }
    }

    /// The rate of each of the scenario's medals, in order.
    pub fn medal_rates(&self) -> impl Iterator<Item = Rate> {
        self.medals.iter().map(|&count| Rate { count, of: self.results.games })
    }

    pub(super) fn add(&mut self, game: BatchGame, battle: &Battle, count: &Count) {
        let winner = battle.outcome().and_then(|outcome| outcome.winner).map(SideId::index);
        self.results.add(game, winner, battle.turn().0.into(), count.orders);
        if let Some(outcome) = battle.outcome() {
            let reason = narrate::verdict(battle.scenario(), Viewer::Umpire, outcome).reason;
            *self.endings.entry(reason).or_default() += 1;
        }
        for trick in &count.tricks {
            *self.uses.entry(trick.name(battle.scenario()).to_owned()).or_default() += 1;
        }
        let medals = count.judge.iter().flat_map(MedalJudge::states);
        self.medals.merge(medals.map(|state| u64::from(state == MedalState::Won)).collect());
        for (id, figure) in battle.figures() {
            let is_dead = figure.status == Status::Dead;
            let record = self.record_of(battle, id);
            record.damage += count.damage.get(id.index()).unwrap_or(&0);
            record.killed += u64::from(figure.part == 0 && is_dead);
            record.fled += u64::from(figure.part == 0 && !is_dead && figure.is_lost());
            if is_dead {
                self.fallen[battle.map().index(figure.base().centre())] += 1;
                if let Some(killer) = figure.felled_by.filter(|&by| battle[by].side != figure.side)
                {
                    self.record_of(battle, killer).kills += 1;
                }
            }
        }
    }

    fn record_of(&mut self, battle: &Battle, id: FigureId) -> &mut KindRecord {
        let muster = battle.scenario().muster(battle[id].origin);
        let place =
            self.kinds.partition_point(|it| (it.side, it.kind) < (muster.side, muster.kind));
        &mut self.kinds[place]
    }
}

impl Tally for Report {
    fn merge(&mut self, other: Self) {
        self.results.merge(other.results);
        self.kinds.merge(other.kinds);
        self.fallen.merge(other.fallen);
        Tally::merge(&mut self.endings, other.endings);
        Tally::merge(&mut self.uses, other.uses);
        self.medals.merge(other.medals);
    }
}

impl Tally for KindRecord {
    fn merge(&mut self, other: Self) {
        self.killed += other.killed;
        self.fled += other.fled;
        self.damage += other.damage;
        self.kills += other.kills;
    }
}

/// A log that keeps only sums of what the umpire sees.
#[derive(Debug, Default)]
pub struct Count<'s> {
    /// Single-figure moves by choice, and attacks.
    pub orders: u64,
    /// The damage that each figure has dealt.
    damage: Vec<u64>,
    /// Who is doing any damage now, unless it is a hazard.
    attacker: Option<FigureId>,
    tricks: Vec<Trick>,
    judge: Option<MedalJudge<'s>>,
}

impl<'s> Count<'s> {
    /// For one battle, whose medals it judges too.
    pub fn of(scenario: &'s Scenario) -> Self {
        let judge = (!scenario.medals.is_empty()).then(|| MedalJudge::new(scenario));
        Self { judge, ..Self::default() }
    }
}

impl Log for Count<'_> {
    fn record(&mut self, audience: Audience, event: Event) {
        if !audience.meets(Audience::UMPIRE) {
            return;
        }
        self.judge.iter_mut().for_each(|judge| judge.note(&event));
        match event {
            Event::Moved { gait: Gait::Chosen, .. } => self.orders += 1,
            Event::Attacked { who, .. }
            | Event::Enveloped { who, .. }
            | Event::ShellFired { who, .. } => {
                self.orders += 1;
                self.attacker = Some(who);
            }
            Event::Caught { .. } => self.attacker = None,
            Event::OnWatch { .. } => self.tricks.push(Trick::Verb(Verb::Watch)),
            Event::Shouted { .. } => self.tricks.push(Trick::Verb(Verb::Shout)),
            Event::Roared { .. } => self.tricks.push(Trick::Verb(Verb::Roar)),
            Event::Healed { .. } => self.tricks.push(Trick::Verb(Verb::Feed)),
            Event::Used { gear, .. } => self.tricks.push(Trick::Gear(gear)),
            Event::Damaged { lost, .. } if let Some(attacker) = self.attacker => {
                let place = attacker.index();
                self.damage.resize(self.damage.len().max(place + 1), 0);
                self.damage[place] += u64::from(lost.0);
            }
            _ => {}
        }
    }

    fn follows_sides(&self) -> bool {
        false
    }
}
