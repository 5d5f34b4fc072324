//! The stand over the kill, which lasts until the scavengers have had enough.

use super::{MIDDLE, PACK, PREY_AT, Start, TURNS, complete};
use crate::campaign::pack::words::{breaking_point, stakes};
use crate::campaign::pack::{ANIMALS, Pack, Rival};
use crate::content::ScenarioFile;
use crate::content::land::between;
use crate::content::spec::{
    Entry, EventSpec, KindSpec, MeatSpec, ObjectiveSpec, SideSpec, ThenSpec, WhenSpec,
};
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;
use crate::engine::model::{Rep, Scenario, Turn};

pub fn scenario(pack: &Pack, rival: Rival, has_bait: bool, seed: u64) -> Option<Scenario> {
    let (row, count) = (rival.row(), pack.number_of(rival));
    let dice = &mut Seeded::stream(seed, "stand");
    let at = Cell::new(PREY_AT + 2, MIDDLE + between(dice, -4, 4));
    let softened = |rep: Rep| Rep(rep.0 - if has_bait { ANIMALS.bait.off_rep } else { 0 });
    let kind = KindSpec { rep: row.kind.rep.map(softened), ..row.kind.clone() };
    let who = vec![kind.name.clone()];
    let has_had_enough = match pack.losses_borne(rival) {
        None => WhenSpec::Hurt { who, percent: 50 },
        Some(deaths) => WhenSpec::Dies { who, count: Some(deaths.into()) },
    };
    let exit = vec![ThenSpec::Say(row.exit.clone()), ThenSpec::Win(PACK.into())];
    let bait = has_bait.then(|| MeatSpec { at: at.offset(2, 0), turns: Some(3) });
    let draft = ScenarioFile {
        name: "The stand at the kill".into(),
        briefing: format!(
            "See off {} within {TURNS} turns, or lose the meat. {}\n\n{}",
            row.called,
            breaking_point(pack, rival),
            stakes::briefing(pack)
        ),
        events: vec![EventSpec::new(has_had_enough, exit)],
        meat: bait.into_iter().collect(),
        sides: vec![SideSpec {
            objectives: vec![ObjectiveSpec::HoldOut],
            // They lose a turn in looking at it.
            wakes: has_bait.then_some(Turn(2)),
            creatures: vec![Entry::new(&kind.name, count.into()).at(at)],
            ..SideSpec::new(&row.side)
        }],
        creature_kinds: vec![kind],
        ..ScenarioFile::default()
    };
    let start = Start { front: Cell::new(PREY_AT - 8, MIDDLE), lair: None, clearings: Vec::new() };
    complete(draft, pack, &start, seed)
}
