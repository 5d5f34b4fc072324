//! Fieldcraft's three reaction tests: Meets Fire, Smells Meat and Hears Noise.

use super::{meat, senses, wildfire};
use crate::engine::dice::{Pool, Roll, Throw};
use crate::engine::grid::{Area, Cell, Goal};
use crate::engine::model::{
    Attribute, Battle, Event, Figure, FigureId, Intent, Noise, Response, Spent, Stance, Test, Turn,
};
use crate::engine::rules::{Umpire, prey, reaction, witnessed};

/// Something that a creature must test for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lure {
    pub test: Test,
    pub at: Cell,
    /// Who shouted or roared.
    pub maker: Option<FigureId>,
}

/// A result that takes the place of one activation, and leaves the creature's intent as it was.
#[derive(Clone, Copy)]
pub(in crate::engine::rules) enum Diversion {
    Halt,
    Hide,
    BackAway(Cell),
    Approach(Cell),
    Rush(Cell),
}

/// Whether the test could move this kind of creature at all, and it has not taken it in this turn.
fn is_open_to(battle: &Battle, who: FigureId, test: Test) -> bool {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let can_be_moved = kind.nature.is_some_and(|nature| {
        battle.scenario.tables[nature.table.index()].can_move(test, nature.subclass)
    });
    can_be_moved
        && !figure.field.tested.contains(test)
        && prey::heeds(battle, who, test)
        && match (test, figure.mind.intent) {
            (Test::MeetsFire, _) => !kind.has(Attribute::Fearless),
            (_, Intent::Charge { .. }) if kind.has(Attribute::Implacable) => false,
            (Test::SmellsMeat, Intent::Habit | Intent::Charge { .. } | Intent::TurnedAbout) => {
                battle.turn() > figure.field.fed_until
            }
            (Test::SmellsMeat, _) => false,
            _ => true,
        }
}

fn hears(battle: &Battle, who: FigureId, base: Area, noise: &Noise) -> bool {
    base.is_within(noise.range, noise.at.into())
        && noise.maker.is_none_or(|maker| heeds_a_cry(&battle[who], &battle[maker], battle.turn()))
}

/// A creature ignores the cries of its own kind and side, and any cry soon after another.
pub fn heeds_a_cry(hearer: &Figure, maker: &Figure, turn: Turn) -> bool {
    (maker.kind, maker.side) != (hearer.kind, hearer.side) && turn >= hearer.field.heeds_from
}

/// The nearest cause that the creature would have for this test, if it stood on `base`.
pub fn lure(battle: &Battle, who: FigureId, base: Area, test: Test) -> Option<Lure> {
    let gap = |at: Cell| base.distance(at.into());
    let outweighs_its_charge = |at: Cell| match battle[who].mind.intent {
        Intent::Charge { target, .. } if battle[target].is_in_play() => {
            gap(at) < base.distance(battle[target].base())
        }
        _ => true,
    };
    let (at, maker) = match test {
        _ if !is_open_to(battle, who, test) => return None,
        Test::MeetsFire => (wildfire::fire_near(battle, base)?, None),
        Test::SmellsMeat => {
            let smelt = meat::places(battle).filter(|&at| {
                senses::scent_reaches(battle, at.into(), base)
                    && outweighs_its_charge(at)
                    && battle.ground(who).leads_to(base.from, Goal::beside(at.into()))
            });
            (smelt.min_by_key(|&at| gap(at))?, None)
        }
        _ => {
            let noises = battle.state.land.noises.iter();
            let heard =
                noises.filter(|it| hears(battle, who, base, it) && outweighs_its_charge(it.at));
            heard.map(|it| (it.at, it.maker)).min_by_key(|&(at, _)| gap(at))?
        }
    };
    Some(Lure { test, at, maker })
}

/// What the creature makes of a roll. If a fire has come nearer than it would have gone, it gives
/// ground where it would have halted or gone round.
pub fn answer(battle: &Battle, who: FigureId, Lure { test, at, .. }: Lure, roll: Roll) -> Response {
    let has_fire_upon_it = test == Test::MeetsFire
        && !battle[who].has(Spent::Moved)
        && wildfire::is_too_near(battle[who].base(), at);
    match reaction::read(battle, who, test, roll, at.into()) {
        Response::KeepOff | Response::Halt if has_fire_upon_it => Response::BackAway,
        response => response,
    }
}

/// The first test that the creature would take on `base`.
pub(in crate::engine::rules) fn first_lure(
    battle: &Battle,
    who: FigureId,
    base: Area,
) -> Option<Lure> {
    Test::FIELDCRAFT.into_iter().find_map(|test| lure(battle, who, base, test))
}

/// A fire that the creature has yet to test for, and would be nearer on `base` than it cares to come.
pub(in crate::engine::rules) fn fire_too_near(
    battle: &Battle,
    who: FigureId,
    base: Area,
) -> Option<Lure> {
    lure(battle, who, base, Test::MeetsFire).filter(|it| wildfire::is_too_near(base, it.at))
}

/// Whether there is anything on the table to test for.
#[inline]
pub(in crate::engine) fn any_lures(battle: &Battle) -> bool {
    let land = &battle.state.land;
    !(land.things.is_empty() && land.noises.is_empty() && land.fires.is_empty())
}

impl Umpire<'_> {
    /// Takes the three tests for creatures that throw as one. True if one of them moved the herd.
    pub(in crate::engine::rules) fn take_field_tests(&mut self, testers: &[FigureId]) -> bool {
        any_lures(self.battle)
            && Test::FIELDCRAFT.into_iter().any(|test| {
                let battle = &*self.battle;
                let lures = testers
                    .iter()
                    .filter_map(|&who| Some((who, lure(battle, who, battle[who].base(), test)?)));
                let nearest =
                    lures.min_by_key(|(who, it)| battle[*who].base().distance(it.at.into()));
                nearest.is_some_and(|(who, lure)| {
                    let response = self.test_for(who, testers, lure);
                    testers.iter().for_each(|&member| self.give_in(member, response, lure));
                    !matches!(response, Response::CarryOn | Response::KeepOff)
                })
            })
    }

    /// Takes the tests that are due where a creature stands, in mid-move or as it is given an
    /// order, after any for what lies `ahead`. True if it must think again.
    pub(in crate::engine::rules) fn take_tests_on_the_way(
        &mut self,
        who: FigureId,
        mut ahead: Option<Lure>,
    ) -> bool {
        let is_commanded = !self.battle[who].has(Spent::Activated);
        let mut is_diverted = false;
        while let Some(lure) =
            ahead.take().or_else(|| first_lure(self.battle, who, self.battle[who].base()))
        {
            let response = self.test_for(who, &[who], lure);
            if response == Response::CarryOn || is_commanded && self.keeps_command(who) {
                continue;
            }
            self.give_in(who, response, lure);
            is_diverted = true;
            if response != Response::KeepOff {
                self.start_stampede(&[who]);
                break;
            }
        }
        is_diverted
    }

    /// Throws, unless another of its entry has thrown for this test in this phase.
    fn test_for(&mut self, who: FigureId, testers: &[FigureId], lure: Lure) -> Response {
        let (Lure { test, maker, .. }, herd) = (lure, self.battle.herd(who));
        for &member in testers {
            let next_but_one = Turn(self.battle.turn().0 + 2);
            let field = &mut self.figure(member).field;
            field.tested |= test;
            field.heeds_from = if maker.is_some() { next_but_one } else { field.heeds_from };
        }
        let thrown = self.entry_rolls.iter().find(|it| (it.0, it.1) == (herd, test)).map(|it| it.2);
        let roll = thrown.unwrap_or_else(|| {
            let dice = &mut witnessed(self.battle, self.dice, who, None);
            reaction::throw(self.battle, who, test, dice)
        });
        let response = answer(self.battle, who, lure, roll);
        if thrown.is_none() {
            self.entry_rolls.push((herd, test, roll));
            let has_fellows =
                self.battle.active().any(|(id, _)| id != who && self.battle.herd(id) == herd);
            let rep = self.battle[who].rep;
            let reacted =
                |cause| Event::Reacted { who, test, cause, roll, rep, response, herd: has_fellows };
            self.tell_both(who, maker.unwrap_or(who), reacted(maker), Some(reacted(None)));
        }
        response
    }

    /// The two dice, both of which a commanded creature must pass to go on obeying.
    fn keeps_command(&mut self, who: FigureId) -> bool {
        let rep = self.battle[who].rep;
        let roll =
            self.throw_for(who, Throw::new(Pool::d6(2), "to keep command").passing_on(rep.0));
        let obeys = roll.passes(rep.0) == 2;
        self.tell(who, Event::Commanded { who, roll, rep, obeys });
        obeys
    }

    /// Makes a result the creature's intent, or its diversion for this activation.
    fn give_in(&mut self, who: FigureId, response: Response, Lure { test, at, maker }: Lure) {
        let battle = &*self.battle;
        let culprit = match test {
            Test::MeetsFire => reaction::nearest_humanoid(battle, who, None),
            _ => maker.filter(|&id| battle[id].is_in_play()).map(|id| battle.on_table(id)),
        };
        let leave = |fast| Intent::Leave { from: at, exit: None, fast };
        let mut intent = battle[who].mind.intent;
        let mut divert = |diversion| _ = self.diversions.insert(who, diversion);
        match (response, culprit) {
            (Response::CarryOn, _) => return,
            (Response::KeepOff, _) => return self.figure(who).field.keeps_off = true,
            (Response::Charge, Some(culprit)) => intent = Intent::charge(culprit),
            (Response::GoToMeat, _) if test == Test::SmellsMeat => intent = Intent::Eat { at },
            (Response::Retreat, _) => intent = leave(false),
            (Response::Flee | Response::Scatter, _) => intent = leave(true),
            (Response::Charge, None) => divert(Diversion::Rush(at)),
            (Response::GoToMeat | Response::GoToCarcass | Response::MoveTowards, _) => {
                divert(Diversion::Approach(at))
            }
            (Response::BackAway, _) if test == Test::MeetsFire => {
                divert(Diversion::BackAway(wildfire::fire_to_shun(battle, battle[who].base(), at)))
            }
            (Response::BackAway, _) => divert(Diversion::BackAway(at)),
            (Response::Halt, _) => divert(Diversion::Halt),
            (Response::Hide, _) => divert(Diversion::Hide),
        }
        let figure = self.figure(who);
        (figure.mind.intent, figure.field.tested) = (intent, Test::FIELDCRAFT.into());
        // Whatever turned it, it still minds a fire that it meets on its new way.
        if test != Test::MeetsFire && !figure.field.keeps_off {
            figure.field.tested -= Test::MeetsFire;
        }
        if let (Response::Charge, Some(way)) = (response, figure.base().bearing(at.into())) {
            self.face(who, way);
        }
    }

    pub(in crate::engine::rules) fn follow_diversion(&mut self, who: FigureId, what: Diversion) {
        let (pace, fast_pace) = (self.battle.pace(who), self.battle.fast_pace(who));
        match what {
            Diversion::Halt => self.take_stance(who, Stance::Halted),
            Diversion::Hide => self.hide(who),
            Diversion::BackAway(at) => {
                self.take_stance(who, Stance::BackingOff);
                self.run_from(who, at.into(), pace);
            }
            Diversion::Approach(at) => self.move_towards(who, at.into()),
            Diversion::Rush(at) => {
                self.take_stance(who, Stance::Charging);
                self.head_for(who, fast_pace, Goal::beside(at.into()));
                self.fight(who, None);
            }
        }
    }
}
