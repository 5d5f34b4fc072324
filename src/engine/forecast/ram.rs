use super::{Chance, merge, outcomes, to_hit};
use crate::engine::grid::Path;
use crate::engine::model::{Aim, Event, FigureId, Hp, Order, Record, Refusal};
use crate::engine::view::View;

#[derive(Clone, Debug, PartialEq)]
pub struct RamOdds {
    pub path: Path,
    pub aim: Aim,
    pub hit: Chance,
    /// The hit points that the creature may lose, least first.
    pub damage: Vec<(Hp, Chance)>,
    pub kill: Chance,
    /// That the vehicle is lost.
    pub wreck: Chance,
}

/// The odds for a ram that would be taken now.
pub fn ram(view: View, who: FigureId, target: FigureId) -> Result<RamOdds, Refusal> {
    let (path, aim) = view.ram(who, target)?;
    let battle = view.imagine();
    let results = outcomes(|dice| {
        let (mut after, mut log) = (battle.clone(), Vec::new());
        after.play(Order::Ram { who, target }, dice, &mut log).map(|()| log)
    });
    let mut odds =
        RamOdds { path, aim, hit: to_hit(&aim), damage: Vec::new(), kill: 0.0, wreck: 0.0 };
    for (log, chance) in results {
        let mut damage = Hp(0);
        for Record(_, event) in log? {
            match event {
                Event::Damaged { who, lost, .. } if who == target => damage = lost,
                Event::Killed { who, .. } if who == target => odds.kill += chance,
                Event::Killed { who: lost, .. } if lost == who => odds.wreck += chance,
                _ => {}
            }
        }
        odds.damage.push((damage, chance));
    }
    merge(&mut odds.damage);
    Ok(odds)
}
