//! Morale checks, panic, running and rallying.

use smallvec::SmallVec;

use super::{Umpire, movement, prey};
use crate::engine::dice::{Audience, Dice, Pool, Roll, Throw, Witnessed};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{
    Attribute, Battle, Cause, Event, Figure, FigureId, Gait, Party, Spent, SquadId, Stance,
    Subclass,
};

/// Creatures, deaths and panic this near make a squad check.
pub const RANGE: Inches = Inches(10);
pub const RALLIES_ON: u8 = 5;
/// With fieldcraft: a squad that is all this near its leader throws two dice.
pub const CLOSE_ORDER: Inches = Inches(3);
/// With fieldcraft: the face that rallies a squad in safety, or near another squad's leader.
pub const RALLIES_EASILY_ON: u8 = 3;
pub const LEADER_HELPS_WITHIN: Inches = Inches(4);
/// The least face that holds after a roar.
pub const STANDS_ROAR_ON: u8 = 4;

/// The losses that would bring a squad to half strength. A crew that has bailed out counts neither
/// way.
pub fn losses_to_half(battle: &Battle, squad: SquadId) -> usize {
    let units = &battle.scenario.squad(squad).members;
    units.len().div_ceil(2).saturating_sub(units.iter().filter(|&&id| battle[id].is_lost()).count())
}

pub fn has_lost_half(battle: &Battle, squad: SquadId) -> bool {
    losses_to_half(battle, squad) == 0
}

/// The face on which a squad holds: only a 6 at half strength or less.
pub fn holds_on(battle: &Battle, squad: SquadId) -> u8 {
    match has_lost_half(battle, squad) {
        true => 6,
        false if battle[squad].shaken_by.contains(Cause::Roar) => STANDS_ROAR_ON,
        false => 2,
    }
}

/// The dice of its next check, of which the best counts.
pub fn dice_to_check(battle: &Battle, squad: SquadId) -> Pool {
    let steadies =
        |id: FigureId| battle[id].is_in_play() && battle.kind(id).has(Attribute::Steadfast);
    Pool::d6(1 + u8::from(is_steady(battle, squad)) + u8::from(battle.members(squad).any(steadies)))
}

/// With fieldcraft, whether it has lost nobody since its last check, and keeps close to its leader.
pub fn is_steady(battle: &Battle, squad: SquadId) -> bool {
    let is_in_close_order = |leader: FigureId| {
        let leader = battle[battle.on_table(leader)].base();
        bases(battle, squad).all(|base| base.is_within(CLOSE_ORDER, leader))
    };
    battle.scenario.has_fieldcraft()
        && !battle[squad].bloodied
        && !battle[squad].shaken_by.contains(Cause::Roar)
        && leader_of(battle, squad).is_some_and(is_in_close_order)
}

/// The face on which a panicking squad would rally, if it can.
pub fn rallies_on(battle: &Battle, squad: SquadId) -> Option<u8> {
    let side = battle.scenario.squad(squad).side;
    let helps = |other: SquadId| {
        let leader = leader_of(battle, other).filter(|_| !battle[other].panicking);
        let post = leader.map(|leader| battle[battle.on_table(leader)].base());
        post.is_some_and(|it| {
            bases(battle, squad).any(|base| base.is_within(LEADER_HELPS_WITHIN, it))
        })
    };
    let mut friends = battle.scenario.alliance(side).flat_map(|it| battle.scenario.squads_of(it));
    match (battle.scenario.has_fieldcraft(), has_leader(battle, squad)) {
        (true, _) if friends.any(helps) => Some(RALLIES_EASILY_ON),
        (true, true) if !has_creature_near(battle, squad) => Some(RALLIES_EASILY_ON),
        (_, has_leader) => has_leader.then_some(RALLIES_ON),
    }
}

pub fn has_leader(battle: &Battle, squad: SquadId) -> bool {
    leader_of(battle, squad).is_some()
}

/// Whoever can rally the squad. A tank or gun without a leader figure carries its own.
pub(super) fn leader_of(battle: &Battle, squad: SquadId) -> Option<FigureId> {
    let units = || battle.scenario.squad(squad).members.iter().copied();
    let led_by = if units().any(|id| battle.kind(id).has(Attribute::Leader)) {
        Attribute::Leader
    } else {
        Attribute::OwnLeader
    };
    units().find(|&id| battle[id].is_in_play() && battle.kind(id).has(led_by))
}

/// Throws a morale check, and returns the roll and whether the squad held.
pub fn throw_check(pool: Pool, needs: u8, dice: &mut dyn Dice) -> (Roll, bool) {
    let roll = dice.throw(match pool.count() {
        1 => Throw::new(pool, "for morale").needing(needs),
        _ => Throw::new(pool, "for morale").any_reaching(needs),
    });
    (roll, roll.faces().iter().any(|face| face.0 >= needs))
}

/// Whether a creature that is cause for a check is in range. With fieldcraft a grazer is one only
/// while it charges. A sleeper never is.
fn has_creature_near(battle: &Battle, squad: SquadId) -> bool {
    is_near(battle, squad, |id| {
        let is_tame = battle.scenario.has_fieldcraft()
            && battle.kind(id).subclass() == Some(Subclass::Grazer)
            && battle[id].stance != Stance::Charging;
        let is_awake = battle.kind(id).is_creature() && battle[id].stance != Stance::Asleep;
        is_awake && !is_tame && !prey::is_harmless(battle, id)
    })
}

/// Why the squad would check now, leaving aside the panic of others. One that is steady, and above
/// half strength, does not check for a creature that is only near.
pub fn cause_to_check(battle: &Battle, squad: SquadId) -> Option<Cause> {
    let is_unmoved = || is_steady(battle, squad) && !has_lost_half(battle, squad);
    let creature_near =
        || (has_creature_near(battle, squad) && !is_unmoved()).then_some(Cause::CreatureNear);
    battle[squad].shaken_by.iter().next().or_else(creature_near)
}

/// The bases on which the squad stands or rides.
fn bases(battle: &Battle, squad: SquadId) -> impl Iterator<Item = Area> + Clone {
    battle
        .members(squad)
        .filter(|&id| battle[id].is_in_play())
        .map(|id| battle[battle.on_table(id)].base())
}

/// Whether a figure that `counts` is within range of any of the squad's units.
fn is_near(battle: &Battle, squad: SquadId, counts: impl Fn(FigureId) -> bool) -> bool {
    let Some(spread) = bases(battle, squad).reduce(Area::joined) else { return false };
    battle.near(spread, RANGE).any(|(id, other)| {
        counts(id) && bases(battle, squad).any(|base| base.is_within(RANGE, other.base()))
    })
}

/// Who sees a squad's checks. In fog only its friends do, since the cause and the number
/// needed could tell an enemy of losses or creatures that it has not seen.
pub fn audience_of(battle: &Battle, squad: SquadId) -> Audience {
    if battle.scenario.fog {
        battle.scenario.confidants(battle.scenario.squad(squad).side)
    } else {
        Audience::ALL
    }
}

impl Umpire<'_> {
    /// Gives the dead figure's squad, and friends within range, cause to check.
    pub fn shake_friends_of(&mut self, dead: FigureId) {
        let figure = self.battle[dead];
        if let Some(squad) = figure.squad {
            self.battle.state[squad].bloodied = self.battle.scenario.has_fieldcraft();
            let friends = self
                .battle
                .near(figure.base(), RANGE)
                .filter(|(_, other)| !self.battle.are_enemies(&figure, other));
            for id in friends.map(|(id, _)| id).chain([dead]).collect::<Vec<_>>() {
                self.shake(id, Cause::Death);
            }
        }
    }

    /// Gives a figure's squad cause to check, and those of its passengers.
    pub fn shake(&mut self, id: FigureId, cause: Cause) {
        let squads = self.battle.passengers(id).chain([id]).filter_map(|id| self.battle[id].squad);
        for squad in squads.collect::<SmallVec<[_; 12]>>() {
            self.battle.state[squad].shaken_by |= cause;
        }
    }

    /// Panics without a throw, and runs at once.
    pub fn bolt(&mut self, squad: SquadId) {
        self.battle.state[squad].bolted = true;
        if !std::mem::replace(&mut self.battle.state[squad].panicking, true) {
            // A move that was made under orders does not count as its run.
            for who in self.battle.members(squad).collect::<Vec<_>>() {
                self.figure(who).spent -= Spent::Moved;
            }
        }
        self.log.record(audience_of(self.battle, squad), Event::Bolted { squad });
        self.run(squad, false);
    }

    /// The morale phase. Every squad throws before any runs, so that their order does not matter.
    pub fn check_morale(&mut self) {
        let in_play = |&squad: &SquadId| bases(self.battle, squad).next().is_some();
        let squads: Vec<_> =
            SquadId::first(self.battle.scenario.squads.len()).filter(in_play).collect();
        if squads.is_empty() {
            return;
        }
        self.log.record(Audience::ALL, Event::MoraleBegan);
        let (mut untested, mut spreading, mut running) = (Vec::new(), Vec::new(), Vec::new());
        for squad in squads {
            if self.battle[squad].panicking {
                if !self.battle[squad].bolted && !self.rally(squad) {
                    running.push((squad, has_lost_half(self.battle, squad)));
                }
            } else if let Some(cause) = cause_to_check(self.battle, squad) {
                spreading.extend(self.check(squad, cause));
            } else {
                untested.push(squad);
            }
            self.battle.state[squad].shaken_by.clear();
            self.battle.state[squad].bloodied = false;
        }
        while !spreading.is_empty() {
            running.extend(spreading.iter().map(|&squad| (squad, false)));
            let panicked: Vec<_> =
                spreading.drain(..).flat_map(|squad| bases(self.battle, squad)).collect();
            let sees_it = |squad: &mut SquadId| {
                bases(self.battle, *squad)
                    .any(|base| panicked.iter().any(|&other| base.is_within(RANGE, other)))
            };
            for squad in untested.extract_if(.., sees_it).collect::<Vec<_>>() {
                spreading.extend(self.check(squad, Cause::PanicNear));
            }
        }
        running.sort_unstable();
        for (squad, beyond_rallying) in running {
            self.run(squad, beyond_rallying);
        }
    }

    fn dice_for(&mut self, squad: SquadId) -> Witnessed<'_> {
        Witnessed {
            dice: self.dice,
            audience: audience_of(self.battle, squad),
            parties: [Some(Party::Squad(squad).into()), None],
        }
    }

    /// Throws one squad's check, and returns the squad if it panics.
    fn check(&mut self, squad: SquadId, cause: Cause) -> Option<SquadId> {
        let (needs, audience) = (holds_on(self.battle, squad), audience_of(self.battle, squad));
        let pool = dice_to_check(self.battle, squad);
        let (roll, held) = throw_check(pool, needs, &mut self.dice_for(squad));
        self.log.record(audience, Event::MoraleChecked { squad, cause, roll, needs, held });
        self.battle.state[squad].panicking = !held;
        (!held).then_some(squad)
    }

    fn rally(&mut self, squad: SquadId) -> bool {
        let Some(needs) = rallies_on(self.battle, squad) else { return false };
        let audience = audience_of(self.battle, squad);
        let roll = self.dice_for(squad).throw(Throw::new(Pool::d6(1), "to rally").needing(needs));
        let rallied = roll.reaches(needs);
        self.log.record(audience, Event::RallyTried { squad, roll, needs, rallied });
        self.battle.state[squad].panicking = !rallied;
        rallied
    }

    /// Runs from the nearest enemy, once a turn. At the edge it halts, or leaves if it is broken.
    fn run(&mut self, squad: SquadId, beyond_rallying: bool) {
        let battle = &*self.battle;
        let side = battle.scenario.squad(squad).side;
        let is_enemy = |id, other: &Figure| {
            !battle.scenario.are_friends(side, other.side) && battle.kind(id).fights()
        };
        let threats = bases(battle, squad).filter_map(|base| {
            let enemy = battle[battle.nearest(base, None, is_enemy)?].base();
            Some((base.gap_squared(enemy), enemy))
        });
        let Some((_, threat)) = threats.min_by_key(|&(gap, _)| gap) else { return };
        let broken = beyond_rallying || !has_leader(battle, squad);
        for who in battle.members(squad).collect::<Vec<_>>() {
            self.end_watch(who);
            let allowance = movement::allowance(self.battle, who);
            let has_run = self.battle[who].has(Spent::Moved);
            if !self.battle[who].is_active() || allowance == Inches(0) || has_run {
                continue;
            }
            let at_edge =
                |battle: &Battle| battle.map().is_backed_to_edge(battle[who].base(), threat);
            if !at_edge(self.battle) {
                self.run_from(who, threat, allowance);
            }
            if broken && self.battle[who].is_active() && at_edge(self.battle) {
                self.depart(who, false);
            }
        }
    }

    pub fn run_from(&mut self, who: FigureId, threat: Area, allowance: Inches) {
        let (figure, reach) = (self.battle[who], movement::reach(self.battle, who, allowance));
        let farthest = (reach.row_ends().chain([figure.at]))
            .max_by_key(|&at| (figure.base_at(at).gap_squared(threat), at == figure.at));
        if let Some(path) = farthest.and_then(|at| reach.route(at)) {
            self.travel(who, path, Gait::Forced);
        }
    }
}
