//! Checks that what was read from a save could have come from a real expedition.

use super::{Phase, SQUADS, Valley, require};
use crate::content::{Diagnostics, FieldPath};

/// Far more of anything than a campaign can gather, and far less than would overflow.
const MOST: usize = 10_000;

pub(super) fn check(valley: &Valley) -> Result<(), String> {
    let mut flaws = Diagnostics::default();
    valley.book.check(&mut flaws);
    valley.book.check_stories(|_| Some(FieldPath::TOP), &mut flaws);
    if let Some(flaw) = flaws.0.first() {
        return Err(format!("its campaign is faulty: {}", flaw.cause));
    }
    let script = valley.script();
    require(!script.is_undealt(), "its route has not been dealt")?;
    let mut marches = valley.trail.windows(2);
    let is_a_route = valley.trail.first() == Some(&0)
        && marches.all(|march| script.exits(march[0]).any(|it| it == march[1]));
    require(is_a_route, "its trail follows no path")?;
    require(valley.scouted.iter().all(|&it| it < script.places.len()), "it has scouted nowhere")?;

    let soldiers = valley.soldiers.iter().flat_map(|it| [it.battles, it.kills, it.wounds]);
    let counts = soldiers.chain([valley.day, valley.battles, valley.victories]).map(usize::from);
    let mut counts = counts.chain([valley.soldiers.len(), valley.vehicles.len()]);
    require(counts.all(|count| count <= MOST), "a count is too large")?;
    require(valley.soldiers.iter().all(|it| it.squad < SQUADS.len()), "a soldier has no squad")?;
    let kinds = valley.book.bestiary();
    let is_known = |kind: &str| kinds.named(kind).is_some_and(|kind| kind.is_creature());
    require(valley.beasts.iter().all(|it| is_known(&it.kind)), "a beast is of no known kind")?;

    let is_gear = valley.gear.iter().all(|it| it.gear().is_some());
    require(is_gear && valley.gear.len() <= Valley::MOST_GEAR, "it could not carry its gear")?;
    let is_searching = matches!(valley.phase, Phase::Rescue(_));
    require(is_searching == valley.missing().next().is_some(), "somebody has been left lying")?;

    let has_someone = valley.living().next().is_some();
    let fits = match valley.phase {
        Phase::Tale { won, .. } => won.is_some() || has_someone,
        Phase::Honours(who) => valley.soldiers.get(who).is_some_and(|it| it.is_owed_an_ability()),
        Phase::Camp | Phase::Rescue(_) => has_someone && !valley.is_at_a_finale(),
        Phase::Dilemma => has_someone && !valley.happening().options.is_empty(),
        Phase::Muster | Phase::Battle => has_someone && valley.happening().is_a_battle(),
        Phase::Over(ending) => ending < script.endings.len(),
    };
    Ok(require(fits, "what it is waiting for does not fit where it is")?)
}
