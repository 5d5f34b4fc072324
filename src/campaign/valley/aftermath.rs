//! After a battle: the downed, the wrecks and the trophies.

use itertools::Itertools;

use super::route::test;
use super::script::Effect;
use super::{
    Ability, Account, Cause, Condition, Death, Deed, Event, Soldier, Umpire, Valley, Verdict,
    Weapon,
};
use crate::campaign::words::one;
use crate::campaign::{Name, PLAYER};
use crate::engine::model::{Battle, Ending, Figure, FigureId, Rep, Status, same_name};
use crate::engine::rules::fieldcraft::gear;
use crate::engine::rules::{morale, victory};

/// The points of creatures killed that make one supply.
const POINTS_A_SUPPLY: u32 = 6;
/// A creature worth this much is great enough to be remembered.
pub(super) const GREAT_POINTS: u16 = 29;
/// Those who leave the field before this turn have learnt nothing.
const TURNS_TO_LEARN: u16 = 3;

impl Valley {
    pub(super) fn apply_battle(&mut self, battle: &Battle, umpire: &mut Umpire) {
        let (result, foragers) = (verdict(battle), self.foragers() as u32);
        let killed = slain(battle).count() as u16;
        umpire.note(Event::Fought { result, turns: battle.turn().0, killed });
        self.battles += 1;
        self.victories += u16::from(result == Verdict::Victory);
        self.has_surprise = false;
        self.recover(|soldier| !soldier.goes, umpire);

        let gave_up = result == Verdict::Defeat && was_given_up(battle);
        let named = self.track_beasts(battle, gave_up, umpire);
        let field = Field { battle, result, named };
        field.mention().into_iter().for_each(|event| umpire.note(event));
        let fought: Vec<_> = (self.living().filter(|(_, soldier)| soldier.goes))
            .filter_map(|(who, soldier)| Some((who, field.figure(&soldier.name)?)))
            .collect();
        let has_a_medic = fought.iter().any(|&(who, id)| {
            self.soldiers[who].has(Ability::Medic) && battle[id].status != Status::Dead
        });
        for &(who, id) in &fought {
            self.credit(who, id, &field, umpire);
        }
        let mut dead = Vec::new();
        for &(who, id) in &fought {
            if let Some(cause) = self.tend(who, id, &field, has_a_medic, umpire) {
                let death = self.death(cause, field.feller(id));
                self.soldiers[who].condition = Condition::Dead(death.clone());
                dead.push((who, death));
            }
        }
        self.lose_all(dead, umpire);
        self.count_runaways(&fought, &field, umpire);
        self.count_allies(battle, umpire);
        self.count_vehicles(&field, umpire);
        self.count_gear(battle, umpire);
        self.stand_down();

        let (won, goes_on) = (result == Verdict::Victory, !self.goes_no_further());
        if result == Verdict::Defeat && goes_on {
            self.pay(-i64::from(self.supply / 3), Account::Baggage, umpire);
        }
        let (before, happening) = (self.supply, self.happening());
        let mut outcome = if won { &happening.won } else { &happening.lost }.clone();
        outcome.effects.retain(|effect| !gave_up || !effect.is_a_gain());
        if goes_on {
            self.take_spoils(&field, gave_up, foragers, umpire);
        }
        for find in battle.finds() {
            self.undergo(&Effect::Find(find.into()), None, &Account::Reward, umpire);
        }
        let settled = self.is_at_a_finale().then(|| won && self.living().next().is_some());
        self.apply_outcome(
            &outcome,
            if won { &Account::Reward } else { &Account::Fortune },
            umpire,
        );
        self.repay(self.supply.saturating_sub(before), umpire);
        self.close_the_field(settled, umpire);
    }

    /// Pays for the trophies and the great beasts, and for what those who stayed behind have found.
    fn take_spoils(&mut self, field: &Field, gave_up: bool, foragers: u32, umpire: &mut Umpire) {
        let points = slain(field.battle).map(|(id, _)| u32::from(field.battle.kind(id).points));
        if gave_up {
            umpire.note(Event::Forfeited);
        } else {
            self.pay((points.sum::<u32>() / POINTS_A_SUPPLY).into(), Account::Trophies, umpire);
            for (id, name) in &field.named {
                if victory::is_destroyed(field.battle, *id) {
                    let bounty = u32::from(field.battle.kind(*id).points) / POINTS_A_SUPPLY;
                    self.pay(bounty.into(), Account::Bounty(name.clone()), umpire);
                }
            }
        }
        if field.result != Verdict::Defeat {
            self.pay((foragers * Self::FORAGE).into(), Account::Forage, umpire);
        }
    }

    /// The gear that came free with the battle is used first, and the expedition's own last.
    fn count_gear(&mut self, battle: &Battle, umpire: &mut Umpire) {
        let scenario = battle.scenario();
        let carried = scenario.squads_of(PLAYER).flat_map(|squad| gear::carried(battle, squad));
        let mut left = Vec::from_iter(carried.map(|gear| &scenario.gear(gear).name));
        for goods in self.gear.clone().into_iter().filter(|_| scenario.has_fieldcraft()) {
            match left.iter().position(|name| same_name(name, goods.name())) {
                Some(piece) => _ = left.remove(piece),
                None => self.use_up(goods, umpire),
            }
        }
    }

    /// Counts the battle and its kills. A fired LAW is gone.
    fn credit(&mut self, who: usize, id: FigureId, field: &Field, umpire: &mut Umpire) {
        let battle = field.battle;
        let kills: Vec<_> = field.kills_by(id).collect();
        if let Some(&best) = kills.iter().max_by_key(|&&it| battle.kind(it).points)
            && (self.soldiers[who].kills == 0 || battle.kind(best).points >= GREAT_POINTS)
        {
            self.record(who, Deed::Slew(field.describe(best)));
        }
        let soldier = &mut self.soldiers[who];
        soldier.kills += kills.len() as u16;
        soldier.battles += 1;
        if soldier.weapon == Weapon::Law && battle[id].kind != battle.scenario().muster(id).kind {
            soldier.weapon = Weapon::Rifle;
            umpire.note(Event::Spent { who: soldier.title() });
        }
    }

    /// Throws for a soldier who is down, and gives the cause of death if it comes to that.
    /// One who lives gains experience: 1 for the battle, and 1 more for any kill.
    fn tend(
        &mut self,
        who: usize,
        id: FigureId,
        field: &Field,
        has_a_medic: bool,
        umpire: &mut Umpire,
    ) -> Option<Cause> {
        let figure = &field.battle[id];
        let is_down = figure.status == Status::Dead;
        match () {
            () if is_down && figure.meat == 0 => return Some(Cause::Eaten),
            () if is_down && figure.poisoned => return Some(Cause::Poison),
            () if is_down && field.result == Verdict::Defeat => {
                self.soldiers[who].condition = Condition::Missing(field.feller(id));
                return None;
            }
            () if (is_down || field.was_caught_conceding(figure))
                && !self.pulls_through(who, field.feller(id), has_a_medic, umpire) =>
            {
                return Some(Cause::Wounds);
            }
            () => {}
        }
        let stayed = field.result == Verdict::Victory || field.battle.turn().0 >= TURNS_TO_LEARN;
        let has_killed = field.kills_by(id).next().is_some();
        self.gain_experience(who, u8::from(stayed) + u8::from(has_killed), umpire);
        None
    }

    /// The throw of one who is down: fit on two passes, and wounded on one. False on none.
    pub(super) fn pulls_through(
        &mut self,
        who: usize,
        by: Option<Name>,
        has_a_medic: bool,
        umpire: &mut Umpire,
    ) -> bool {
        let rep = Rep(self.soldiers[who].rep().0 + u8::from(has_a_medic)).min(Rep(5));
        let (roll, passes) = test(rep, "for a soldier who is down", umpire.dice(self));
        let soldier = &mut self.soldiers[who];
        umpire.note(Event::Tended { who: soldier.title(), roll, rep });
        soldier.condition = if passes == 1 { Condition::Wounded } else { Condition::Fit };
        if passes == 1 {
            soldier.wounds += 1;
            self.record(who, Deed::Survived(by));
        }
        passes > 0
    }

    /// All are marked dead before any is mourned, so that the dead mourn nobody.
    pub(super) fn lose_all(&mut self, dead: Vec<(usize, Death)>, umpire: &mut Umpire) {
        for (who, death) in &dead {
            self.soldiers[*who].condition = Condition::Dead(death.clone());
        }
        dead.into_iter().for_each(|(who, death)| self.lose(who, death, umpire));
    }

    pub(super) fn death(&self, cause: Cause, by: Option<Name>) -> Death {
        Death { day: self.day, place: self.place().name.clone(), cause, by }
    }

    /// Records a death. The weapon is saved unless the body is lost, and a friend is hardened.
    pub(super) fn lose(&mut self, who: usize, death: Death, umpire: &mut Umpire) {
        let (soldier, cause) = (&mut self.soldiers[who], death.cause);
        if let Some(beast) = self.beasts.iter_mut().find(|it| Some(&it.name) == death.by.as_ref()) {
            beast.victims.push(soldier.name.clone());
        }
        soldier.condition = Condition::Dead(death.clone());
        umpire.note(Event::Died { who: soldier.title(), death, left: soldier.life.left.clone() });
        let name = soldier.name.clone();
        self.chronicle.forget_legends_of(&name);
        match (std::mem::replace(&mut soldier.weapon, Weapon::Rifle), cause) {
            (Weapon::Rifle, _) => {}
            (weapon, Cause::Eaten | Cause::LeftBehind) => umpire.note(Event::Dropped(weapon)),
            (weapon, _) => self.armoury.push(weapon),
        }
        if let Some(friend) = self.friend_of(who).filter(|&it| self.soldiers[it].is_alive()) {
            umpire
                .note(Event::Mourned { who: self.soldiers[friend].title(), friend: name.clone() });
            self.record(friend, Deed::Buried(name));
            self.gain_experience(friend, 1, umpire);
        }
    }

    pub(super) fn fallen(&self) -> impl Iterator<Item = (usize, &Soldier, &Death)> {
        self.soldiers.iter().enumerate().filter_map(|(who, soldier)| match &soldier.condition {
            Condition::Dead(death) => Some((who, soldier, death)),
            _ => None,
        })
    }

    /// The place on the roster of a soldier's friend, who may have yet to join.
    pub(super) const fn friend(who: usize) -> usize {
        who ^ 1
    }

    pub(crate) fn friend_of(&self, who: usize) -> Option<usize> {
        Some(Self::friend(who)).filter(|&friend| friend < self.soldiers.len())
    }

    pub(crate) fn living_friend_of(&self, who: usize) -> Option<&Soldier> {
        self.soldiers.get(Self::friend(who)).filter(|friend| friend.is_alive())
    }

    fn count_runaways(&self, fought: &[(usize, FigureId)], field: &Field, umpire: &mut Umpire) {
        let runaways = fought.iter().filter(|&&(_, id)| ran(&field.battle[id]));
        let names = Vec::from_iter(runaways.map(|&(who, _)| self.soldiers[who].title()));
        if field.result != Verdict::Defeat && !names.is_empty() {
            umpire.note(Event::Ran(names));
        }
    }

    fn count_allies(&self, battle: &Battle, umpire: &mut Umpire) {
        let scenario = battle.scenario();
        let is_allied = |figure: &Figure| {
            let squad = figure.squad.map(|it| &scenario.squad(it).name);
            squad.is_some_and(|squad| self.happening().parts.iter().any(|it| it.name.is(squad)))
        };
        let fallen = battle.figures().filter(|(_, it)| it.status == Status::Dead && is_allied(it));
        let names = Vec::from_iter(fallen.map(|(id, _)| Name::from(&*battle.name(id))));
        if !names.is_empty() {
            umpire.note(Event::AlliesFell(names));
        }
    }

    fn count_vehicles(&mut self, field: &Field, umpire: &mut Umpire) {
        let musters = &field.battle.scenario().figures;
        for index in 0..self.vehicles.len() {
            let vehicle = &mut self.vehicles[index];
            let place = musters.iter().position(|it| vehicle.goes && vehicle.name.is(&it.title));
            let Some(id) = place.map(|place| FigureId(place as u16)) else { continue };
            vehicle.kills = vehicle.kills.saturating_add(field.kills_by(id).count() as u16);
            if field.battle[id].status == Status::Dead {
                self.wreck(index, umpire);
            }
        }
    }
}

/// A battle that is over.
struct Field<'b> {
    battle: &'b Battle,
    result: Verdict,
    named: Vec<(FigureId, Name)>,
}

impl Field<'_> {
    fn figure(&self, name: &Name) -> Option<FigureId> {
        figure_named(self.battle, name)
    }

    fn kills_by(&self, id: FigureId) -> impl Iterator<Item = FigureId> {
        slain(self.battle).filter(move |(_, it)| it.felled_by == Some(id)).map(|(id, _)| id)
    }

    /// Names whoever killed the greatest creature, of those who did not run.
    fn mention(&self) -> Option<Event> {
        let battle = self.battle;
        let kills = slain(battle).filter_map(|(id, it)| Some((id, it.felled_by?)));
        let (best, by) = (kills.filter(|&(_, by)| !ran(&battle[by])))
            .max_by_key(|&(id, by)| (battle.kind(id).points, self.kills_by(by).count()))?;
        Some(Event::Mentioned {
            who: battle.scenario().muster(battle[by].origin).title.as_str().into(),
            killed: self.describe(best),
            others: self.kills_by(by).count() as u16 - 1,
        })
    }

    /// Whether an enemy was near it when the player conceded.
    fn was_caught_conceding(&self, figure: &Figure) -> bool {
        let ending = self.battle.outcome().map(|outcome| outcome.ending);
        let is_near = |(_, other): (FigureId, &Figure)| {
            other.is_in_play()
                && !self.battle.scenario().are_friends(PLAYER, other.side)
                && other.base().is_within(morale::RANGE, figure.base())
        };
        figure.is_in_play()
            && ending == Some(Ending::Conceded(PLAYER))
            && self.battle.figures().any(is_near)
    }

    fn feller(&self, id: FigureId) -> Option<Name> {
        self.battle[id].felled_by.map(|by| self.describe(by))
    }

    /// `Ironjaw`, `a giant ant`, or `our own fire`.
    fn describe(&self, id: FigureId) -> Name {
        let figure = &self.battle[id];
        if let Some((_, name)) = self.named.iter().find(|&&(named, _)| named == figure.origin) {
            return name.clone();
        }
        if figure.side == PLAYER {
            "our own fire".into()
        } else {
            one(&super::words::nouns::kind(&self.battle.kind(id).name)).as_str().into()
        }
    }
}

pub(super) fn figure_named(battle: &Battle, name: &Name) -> Option<FigureId> {
    let musters = &battle.scenario().figures;
    musters.iter().position(|muster| name.is(&muster.name)).map(|place| FigureId(place as u16))
}

fn ran(figure: &Figure) -> bool {
    figure.status == Status::Gone && figure.is_lost()
}

/// The creatures that the expedition's side killed. One that split counts once, when all of it is dead.
fn slain(battle: &Battle) -> impl Iterator<Item = (FigureId, &Figure)> {
    let pieces = battle.figures().filter(|&(id, figure)| {
        figure.felled_by.is_some_and(|by| battle[by].side == PLAYER)
            && figure.side != PLAYER
            && battle.kind(id).is_creature()
            && victory::is_destroyed(battle, figure.origin)
    });
    pieces.unique_by(|(_, piece)| piece.origin)
}

/// How the battle counts. The field is lost only by being driven from it, or by leaving it.
fn verdict(battle: &Battle) -> Verdict {
    let left = battle.figures().any(|(_, it)| it.side == PLAYER && it.is_in_play());
    match battle.outcome().map(|outcome| (outcome.winner, outcome.ending)) {
        Some((Some(PLAYER), _)) => Verdict::Victory,
        Some((_, Ending::Beaten(PLAYER) | Ending::Conceded(PLAYER))) => Verdict::Defeat,
        Some((_, Ending::TurnLimit)) => Verdict::Stalemate,
        _ if left && !has_lost_half(battle) => Verdict::Stalemate,
        _ => Verdict::Defeat,
    }
}

/// Whether the player conceded, or left by the table's edge before anyone had fallen.
fn was_given_up(battle: &Battle) -> bool {
    battle.outcome().is_some_and(|outcome| outcome.ending == Ending::Conceded(PLAYER))
        || !battle.figures().any(|(_, it)| it.side == PLAYER && it.status == Status::Dead)
}

fn has_lost_half(battle: &Battle) -> bool {
    let units =
        battle.figures().filter(|(_, it)| it.side == PLAYER && it.part == 0 && !it.is_in_reserve());
    2 * units.clone().filter(|(_, unit)| unit.is_lost()).count() >= units.count()
}
