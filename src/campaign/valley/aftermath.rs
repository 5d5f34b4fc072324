//! After a battle: the downed, the wrecks and the trophies.

use super::route::test;
use super::script::Effect;
use super::{
    Ability, Account, Cause, Condition, Death, Deed, Event, Phase, Soldier, Umpire, Valley,
    Verdict, Weapon,
};
use crate::campaign::words::one;
use crate::campaign::{Name, PLAYER};
use crate::engine::model::{Battle, Ending, Figure, FigureId, Rep, Status};

/// The points of creatures killed that make one supply.
pub(super) const POINTS_A_SUPPLY: u32 = 6;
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

        let named = self.track_beasts(battle, umpire);
        let field = Field { battle, result, named };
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
                // All are marked dead before any is mourned, so that the dead mourn nobody.
                let death = self.death(cause, field.feller(id));
                self.soldiers[who].condition = Condition::Dead(death.clone());
                dead.push((who, death));
            }
        }
        dead.into_iter().for_each(|(who, death)| self.lose(who, death, umpire));
        self.count_vehicles(&field, umpire);
        self.stand_down();

        let trophies: u32 = slain(battle).map(|(id, _)| u32::from(battle.kind(id).points)).sum();
        let happening = self.happening().clone();
        if result == Verdict::Defeat {
            self.pay(-i64::from(self.supply / 3), Account::Baggage, umpire);
        }
        self.pay((trophies / POINTS_A_SUPPLY).into(), Account::Trophies, umpire);
        if result != Verdict::Defeat {
            self.pay((foragers * Self::FORAGE).into(), Account::Forage, umpire);
        }
        for find in battle.finds() {
            self.apply_effect(&Effect::Find(find.into()), None, &Account::Reward, umpire);
        }
        let won = result == Verdict::Victory;
        let settled = self.result(won);
        match won {
            true => self.apply_outcome(&happening.won, &Account::Reward, umpire),
            false => self.apply_outcome(&happening.lost, &Account::Fortune, umpire),
        }
        self.fill_vacancies(umpire);
        self.phase = Phase::tale(umpire, settled.or(self.result(won)));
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
            () if is_down && field.result == Verdict::Defeat => return Some(Cause::LeftBehind),
            () if is_down || field.was_caught_conceding(figure) => {
                let rep = Rep(self.soldiers[who].rep().0 + u8::from(has_a_medic)).min(Rep(5));
                let (roll, passes) = test(rep, "for a soldier who is down", umpire.dice(self));
                let soldier = &mut self.soldiers[who];
                umpire.note(Event::Tended { who: soldier.title(), roll, rep });
                match passes {
                    0 => return Some(Cause::Wounds),
                    1 => {
                        soldier.condition = Condition::Wounded;
                        soldier.wounds += 1;
                        self.record(who, Deed::Survived(field.feller(id)));
                    }
                    _ => {}
                }
            }
            () => {}
        }
        let stayed = field.result == Verdict::Victory || field.battle.turn().0 >= TURNS_TO_LEARN;
        let has_killed = field.kills_by(id).next().is_some();
        self.gain_experience(who, u8::from(stayed) + u8::from(has_killed), umpire);
        None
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

    pub(crate) fn friend_of(&self, who: usize) -> Option<usize> {
        Some(who ^ 1).filter(|&friend| friend < self.soldiers.len())
    }

    fn count_vehicles(&mut self, field: &Field, umpire: &mut Umpire) {
        let place = self.place().name.clone();
        for vehicle in self.vehicles.iter_mut().filter(|vehicle| vehicle.goes) {
            let Some(id) = field.figure(&vehicle.name) else { continue };
            vehicle.kills = vehicle.kills.saturating_add(field.kills_by(id).count() as u16);
            if field.battle[id].status == Status::Dead {
                vehicle.wrecked_at = Some(place.clone());
                umpire.note(Event::Wrecked { name: vehicle.name.clone(), ride: vehicle.ride });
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

    /// Whether it was still on the table when the player conceded.
    fn was_caught_conceding(&self, figure: &Figure) -> bool {
        let ending = self.battle.outcome().map(|outcome| outcome.ending);
        figure.is_in_play() && ending == Some(Ending::Conceded(PLAYER))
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
            one(&self.battle.kind(id).name).as_str().into()
        }
    }
}

pub(super) fn figure_named(battle: &Battle, name: &Name) -> Option<FigureId> {
    let musters = &battle.scenario().figures;
    musters.iter().position(|muster| name.is(&muster.name)).map(|place| FigureId(place as u16))
}

/// The creatures that the expedition's side killed.
fn slain(battle: &Battle) -> impl Iterator<Item = (FigureId, &Figure)> {
    battle.figures().filter(|(_, figure)| {
        let by_us = figure.felled_by.is_some_and(|by| battle[by].side == PLAYER);
        figure.side != PLAYER && figure.status == Status::Dead && by_us
    })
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

fn has_lost_half(battle: &Battle) -> bool {
    let units =
        battle.figures().filter(|(_, it)| it.side == PLAYER && it.part == 0 && !it.is_in_reserve());
    2 * units.clone().filter(|(_, unit)| unit.is_lost()).count() >= units.count()
}
