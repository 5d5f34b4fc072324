//! The stampede: large plant-eaters flee in a straight line, over whatever is there.

use smallvec::SmallVec;

use super::wildfire::is_alight;
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::{Area, Cell, Cost, Inches, Mobility, Path};
use crate::engine::model::{
    Battle, Cause, Event, FigureId, Frame, Gait, Hazard, Intent, Size, Stance,
};
use crate::engine::rules::harm::Blow;
use crate::engine::rules::{Umpire, movement, prey, travel};

pub const DAMAGE: Pool = Pool::d6(2);
/// The total on two dice with which it hits a unit.
pub const HITS_ON: u8 = 6;

fn can_stampede(battle: &Battle, who: FigureId) -> bool {
    let kind = battle.kind(who);
    kind.is_feeder()
        && kind.size >= Size::Large
        && kind.mobility() != Mobility::Flying
        && prey::rules_for(battle, who).is_none()
}

/// As far along its heading as it can run, and whether the table ends there.
fn run(battle: &Battle, who: FigureId, heading: Cell) -> (Path, bool) {
    /// Long enough for any move, and a whole multiple of the heading so that the slope is exact.
    const FAR: i16 = Path::LONGEST.0 as i16;
    let (figure, ground) = (&battle[who], battle.ground(who));
    let times = FAR / heading.x.abs().max(heading.y.abs()).max(1) + 1;
    let far = figure.at.offset(heading.x * times, heading.y * times);
    let mut left = Cost::from(movement::left_of(battle, who, battle.fast_pace(who))).0;
    let mut path = Path::at(figure.at);
    for to in figure.at.line_to(far) {
        let Some(way) = Area::from(path.end()).bearing(to.into()) else { break };
        let Some(rest) = left.checked_sub(ground.step_cost(way, to).0) else { break };
        if !ground.positions().contains(to) {
            return (path, true);
        } else if !ground.can_stand(to) || is_alight(battle, figure.base_at(to)) {
            break;
        }
        path.push(way);
        left = rest;
    }
    (path, false)
}

/// Those of other entries whom its base would pass over, in the order met. Armour is proof.
pub(in crate::engine::rules) fn in_the_way(
    battle: &Battle,
    who: FigureId,
    path: &Path,
) -> SmallVec<[FigureId; 8]> {
    let mut victims = SmallVec::new();
    for (id, _) in path.cells().flat_map(|at| battle.near(battle[who].base_at(at), Inches(0))) {
        if battle.herd(id) != battle.herd(who)
            && battle.kind(id).mobility() != Mobility::Flying
            && battle.kind(id).frame != Frame::ArmouredVehicle
            && !victims.contains(&id)
        {
            victims.push(id);
        }
    }
    victims
}

impl Umpire<'_> {
    /// Sends all of these that have just decided to flee one way: straight from the cause.
    pub(in crate::engine::rules) fn start_stampede(&mut self, herd: &[FigureId]) {
        let battle = &*self.battle;
        let fleeing = herd.iter().filter_map(|&who| match battle[who].mind.intent {
            Intent::Leave { from, exit: None, fast: true } if can_stampede(battle, who) => {
                Some((who, from))
            }
            _ => None,
        });
        let fleeing: SmallVec<[_; 16]> = fleeing.collect();
        let bases = fleeing.iter().map(|&(who, _)| battle[who].base());
        let Some(spread) = bases.reduce(Area::joined) else { return };
        let nearest = fleeing.iter().map(|it| it.1).min_by_key(|&at| spread.gap_squared(at.into()));
        let heading = match nearest.map(|from| Area::from(from).vector_to(spread)) {
            None | Some((0, 0)) => Cell::default().step(battle[fleeing[0].0].facing),
            Some((dx, dy)) => Cell::new(dx as i16, dy as i16),
        };
        for (who, _) in fleeing {
            self.figure(who).mind.intent = Intent::Stampede { heading };
        }
    }

    /// One activation's run. Once something stops it, it flees as any creature does.
    pub(in crate::engine::rules) fn stampede(&mut self, who: FigureId, heading: Cell) {
        self.take_stance(who, Stance::Fleeing);
        let (path, runs_off) = run(self.battle, who, heading);
        let (path, _) = path.split(travel::last_stop(self.battle, who, &path, usize::MAX));
        if path.heading().is_none() && !runs_off && !self.battle.is_snared(who) {
            let behind = self.battle[who].base().centre().offset(-heading.x, -heading.y);
            let from = self.battle.map().bounds().nearest(behind);
            self.figure(who).mind.intent = Intent::Leave { from, exit: None, fast: true };
            self.leave_the_field(who);
        } else if self.travel(who, path, Gait::Stampede) && runs_off {
            self.depart(who, false);
        }
    }

    pub(in crate::engine::rules) fn run_down(&mut self, by: FigureId, victims: &[FigureId]) {
        for &who in victims {
            if self.battle.kind(who).is_creature() {
                self.catch(who, Hazard::Stampede, DAMAGE, Some(by));
            } else if self.battle[who].is_active() {
                let throw = Throw::new(Pool::d6(2), "for the stampede to hit").needing(HITS_ON);
                let roll = self.throw_for(who, throw);
                let hit = roll.reaches(HITS_ON);
                self.tell(who, Event::Caught { who, hazard: Hazard::Stampede, roll, hit });
                self.shake(who, Cause::Attacked);
                if hit {
                    self.land(Blow::plain(Some(by), DAMAGE), who);
                }
            }
        }
    }
}
