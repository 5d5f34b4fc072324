//! The two reaction tests: when a creature takes one, and what the result makes of its intent.

use super::fieldcraft::lures::Diversion;
use super::fieldcraft::{meat, senses};
use super::{Umpire, fog, prey, witnessed};
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::grid::{Area, Aspect, Inches};
use crate::engine::model::{
    Attribute, Battle, Event, Figure, FigureId, Intent, Range, Response, Stance, Test,
};

/// A first sighting this near is tested even if there was one farther off.
pub const NEAR_SIGHTING: Inches = Inches(24);

/// A test that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// Of a herd that tests as one, the member nearest to its cause.
    pub who: FigureId,
    pub test: Test,
    pub cause: FigureId,
}

/// Whether `other` is an enemy or, to a feeder, a charging predator.
#[inline]
pub fn is_humanoid(battle: &Battle, who: FigureId, other: &Figure) -> bool {
    battle.is_live_enemy(&battle[who], other)
        || other.stance == Stance::Charging
            && battle.kind(who).is_feeder()
            && battle.scenario.kind(other.kind).is_ferocious()
}

/// The creatures that throw one test between them: a herd with herd response, or else this one.
pub fn testers(battle: &Battle, who: FigureId) -> impl Iterator<Item = FigureId> + Clone {
    let herd = battle.herd(who).filter(|_| {
        battle.kind(who).has(Attribute::HerdResponse) || prey::rules_for(battle, who).is_some()
    });
    let candidates =
        if herd.is_some() { 0..battle.state.figures.len() } else { who.index()..who.index() + 1 };
    candidates
        .map(|index| FigureId(index as u16))
        .filter(move |&id| id == who || battle[id].is_active() && battle.herd(id) == herd)
}

fn takes(battle: &Battle, who: FigureId, test: Test) -> bool {
    if prey::rules_for(battle, who).is_some() || test == Test::Prey {
        return test == Test::Prey && prey::is_undecided(battle, who);
    }
    match (battle[who].mind.intent, test) {
        (Intent::Charge { .. }, Test::ReceivedFire) => !battle.kind(who).has(Attribute::Implacable),
        (Intent::Feed { .. }, Test::InSight) => !battle.scenario.has_fieldcraft(),
        (intent, Test::InSight) => intent == Intent::Habit,
        _ => true,
    }
}

/// The test that these creatures would take now, if any of them has cause.
pub fn prompt(battle: &Battle, testers: &[FigureId], test: Test) -> Option<Prompt> {
    let prompts = testers.iter().filter(|&&who| takes(battle, who, test)).filter_map(|&who| {
        let cause = match test {
            Test::ReceivedFire => nearest_shooter(battle, who, &[who]),
            Test::InSight => sighting(battle, who),
            Test::Prey => {
                nearest_shooter(battle, who, &[who]).or_else(|| prey::alarmed_by(battle, who))
            }
            Test::MeetsFire | Test::SmellsMeat | Test::HearsNoise => None,
        };
        Some(Prompt { who, test, cause: cause? })
    });
    prompts.min_by_key(|prompt| battle[prompt.who].base().gap_squared(battle[prompt.cause].base()))
}

/// Of those who attacked any of `victims`, the nearest to `who`. If they are all dead, it blames
/// the nearest enemy.
fn nearest_shooter(battle: &Battle, who: FigureId, victims: &[FigureId]) -> Option<FigureId> {
    let base = battle[who].base();
    let mut shooters = battle
        .state
        .provocations
        .iter()
        .filter(|(victim, _)| victims.binary_search(victim).is_ok())
        .peekable();
    shooters.peek()?;
    let on_table = shooters
        .map(|&(_, shooter)| battle.on_table(shooter))
        .filter(|&id| id != who && battle[id].is_active());
    on_table
        .min_by_key(|&id| (battle[id].base().gap_squared(base), id))
        .or_else(|| nearest_humanoid(battle, who, None))
}

/// The nearest humanoid, seen or not.
pub(super) fn nearest_humanoid(
    battle: &Battle,
    who: FigureId,
    range: Option<Inches>,
) -> Option<FigureId> {
    battle.nearest(battle[who].base(), range, |_, other| is_humanoid(battle, who, other))
}

/// The nearest humanoid that it sees, if that is cause for a test.
fn sighting(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let Figure { mind, .. } = battle[who];
    let fast_move = battle.fast_pace(who);
    let range = match mind {
        _ if !mind.has_sighted || mind.has_killed => None,
        _ if !mind.has_sighted_near => Some(NEAR_SIGHTING.max(fast_move)),
        _ => Some(fast_move),
    };
    let range = match battle.scenario.has_fieldcraft() && battle.kind(who).is_feeder() {
        true => Some(range.map_or(senses::HERD_ALARM, |range| range.min(senses::HERD_ALARM))),
        false => range,
    };
    let eyes = battle[who].base();
    battle.nearest(eyes, range, |id, other| {
        is_humanoid(battle, who, other) && fog::perceives(battle, eyes, id)
    })
}

/// Passes dice against REP and reads the creature's table.
pub fn take(
    battle: &Battle,
    Prompt { who, test, cause }: Prompt,
    dice: &mut dyn Dice,
) -> (Roll, Response) {
    if test == Test::Prey {
        return prey::react(battle, who, dice);
    }
    let roll = throw(battle, who, test, dice);
    let response = read(battle, who, test, roll, battle[cause].base());
    (roll, if keeps_feeding(&battle[who], response) { Response::CarryOn } else { response })
}

pub(in crate::engine) fn throw(
    battle: &Battle,
    who: FigureId,
    test: Test,
    dice: &mut dyn Dice,
) -> Roll {
    let purpose = match test {
        Test::InSight => "for the In Sight test",
        Test::ReceivedFire | Test::Prey => "for the Received Fire test",
        Test::MeetsFire => "for the Meets Fire test",
        Test::SmellsMeat => "for the Smells Meat test",
        Test::HearsNoise => "for the Hears Noise test",
    };
    dice.throw(Throw::new(Pool::d6(2), purpose).passing_on(battle[who].rep.0))
}

/// What the creature's table makes of a roll, for a cause that is on `cause`.
pub(in crate::engine) fn read(
    battle: &Battle,
    who: FigureId,
    test: Test,
    roll: Roll,
    cause: Area,
) -> Response {
    let figure = &battle[who];
    let Some(nature) = battle.kind(who).nature else { return Response::CarryOn };
    let ruling = battle.scenario.tables[nature.table.index()].ruling(
        test,
        roll.passes(figure.rep.0),
        nature.subclass,
    );
    let is_within = |&(range, _): &(Range, Response)| {
        let range = match range {
            Range::FastMove => battle.fast_pace(who),
            Range::Inches(inches) => inches,
        };
        figure.base().is_within(range, cause)
    };
    ruling.within.filter(is_within).map_or(ruling.otherwise, |(_, response)| response)
}

/// Whether it goes on feeding, as it does on any result but a charge.
fn keeps_feeding(figure: &Figure, response: Response) -> bool {
    matches!(figure.mind.intent, Intent::Feed { .. } | Intent::Eat { .. })
        && response != Response::Charge
}

pub(super) fn is_in_front(battle: &Battle, who: FigureId, other: FigureId) -> bool {
    battle[who].facing.aspect(battle[who].base().vector_to(battle[other].base())) == Aspect::Front
}

/// The nearest to its front of the humanoids that it sees and the one that provoked it.
fn nearest_in_front(
    battle: &Battle,
    who: FigureId,
    provoker: Option<FigureId>,
) -> Option<FigureId> {
    let base = battle[who].base();
    battle.nearest(base, None, |id, other| {
        is_in_front(battle, who, id)
            && (Some(id) == provoker
                || is_humanoid(battle, who, other) && fog::perceives(battle, base, id))
    })
}

impl Umpire<'_> {
    /// Takes all the tests that are due, for creatures that throw as one.
    pub fn take_tests(&mut self, testers: &[FigureId]) {
        for &who in testers {
            self.count_down_fight(who);
            self.review_intent(who);
            if self.battle.is_maddened(who)
                && self.battle[who].mind.fights_for == 0
                && let Some(hunter) = nearest_humanoid(self.battle, who, None)
            {
                // It wheels, or poor sight would lose those behind it.
                let way = self.battle[who].base().bearing(self.battle[hunter].base());
                self.face(who, way.unwrap_or(self.battle[who].facing));
                self.figure(who).mind.intent = Intent::charge(hunter);
                self.turn_at_bay(who, &[who]);
            }
        }
        for test in Test::PRINTED {
            if test == Test::InSight && self.take_field_tests(testers) {
                break;
            }
            let Some(prompt @ Prompt { who, cause, .. }) = prompt(self.battle, testers, test)
            else {
                continue;
            };
            let (roll, response) =
                take(self.battle, prompt, &mut witnessed(self.battle, self.dice, who, None));
            let rep = self.battle[who].rep;
            let reacted = |cause| Event::Reacted {
                who,
                test,
                cause,
                roll,
                rep,
                response,
                herd: testers.len() > 1,
            };
            self.tell_both(who, cause, reacted(Some(cause)), Some(reacted(None)));
            let near = self.battle[who].base().is_within(NEAR_SIGHTING, self.battle[cause].base());
            for &member in testers {
                if !takes(self.battle, member, test) {
                    continue;
                }
                let own_cause = match test {
                    _ if member == who => None,
                    Test::ReceivedFire => nearest_shooter(self.battle, member, testers),
                    _ => nearest_humanoid(self.battle, member, None),
                };
                self.respond(member, response, own_cause.unwrap_or(cause));
                let breaks_lures = (test, response) == (Test::ReceivedFire, Response::Charge);
                if breaks_lures && self.battle.scenario.has_fieldcraft() {
                    self.figure(member).field.tested = Test::FIELDCRAFT.into();
                }
                let mind = &mut self.figure(member).mind;
                mind.has_sighted |= test == Test::InSight;
                mind.has_sighted_near |= test == Test::InSight && near;
            }
            match (test, response) {
                (Test::Prey, Response::Charge) => self.turn_at_bay(who, testers),
                (Test::Prey, Response::Flee) => self.flee_together(testers, cause),
                _ => {}
            }
        }
        if self.battle.scenario.has_fieldcraft() {
            self.start_stampede(testers);
        }
        self.battle.state.provocations.retain(|(victim, _)| testers.binary_search(victim).is_err());
        for &who in testers {
            self.figure(who).mind.has_killed = false;
        }
    }

    /// Ends an intent whose object is dead or gone. A charge follows its target into a vehicle.
    fn review_intent(&mut self, who: FigureId) {
        self.figure(who).mind.intent = match self.battle[who].mind.intent {
            Intent::Charge { target, in_earnest } if self.battle[target].is_in_play() => {
                Intent::Charge { target: self.battle.on_table(target), in_earnest }
            }
            Intent::Charge { .. } => Intent::Habit,
            Intent::Eat { at } if !meat::places(self.battle).any(|it| it == at) => Intent::Habit,
            Intent::TurnedAbout => {
                nearest_in_front(self.battle, who, None).map_or(Intent::Habit, Intent::charge)
            }
            intent => intent,
        };
    }

    fn respond(&mut self, who: FigureId, response: Response, cause: FigureId) {
        let figure = self.battle[who];
        let gap_to = |other: FigureId| figure.base().gap_squared(self.battle[other].base());
        let intent = match (response, figure.mind.intent) {
            _ if cause == who || keeps_feeding(&figure, response) => return,
            (Response::CarryOn | Response::KeepOff, _) => return,
            (Response::BackAway, _) => {
                let from = self.battle[cause].base().centre();
                self.diversions.insert(who, Diversion::BackAway(from));
                return;
            }
            (Response::GoToMeat, _) => return self.respond(who, Response::GoToCarcass, cause),
            (Response::Charge, Intent::Charge { target, .. })
                if gap_to(cause) >= gap_to(target) =>
            {
                return;
            }
            (Response::Charge, _) if self.battle.kind(who).has(Attribute::PoorSight) => {
                nearest_in_front(self.battle, who, Some(cause))
                    .map_or(Intent::TurnedAbout, Intent::charge)
            }
            (Response::Charge, _) => Intent::charge(cause),
            (Response::Scatter, _) => Intent::Leave {
                from: prey::scatters_from(self.battle, who),
                exit: None,
                fast: true,
            },
            (Response::Retreat | Response::Flee, intent) => Intent::Leave {
                from: self.battle[cause].base().centre(),
                exit: None,
                fast: response == Response::Flee
                    || matches!(intent, Intent::Leave { fast: true, .. } | Intent::Stampede { .. }),
            },
            (
                Response::Hide | Response::Halt | Response::MoveTowards | Response::GoToCarcass,
                intent,
            ) => {
                self.impulses.insert(who, (response, cause));
                intent
            }
        };
        self.figure(who).mind.intent = intent;
    }
}
