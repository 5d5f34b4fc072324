//! The built-in scenarios.

use std::collections::BTreeSet;
use std::mem::discriminant;

use monster_hunt::ai::Level;
use monster_hunt::content::catalogue::{self, Measure};
use monster_hunt::content::{self, Draft, bestiary};
use monster_hunt::engine::model::SideId;
use monster_hunt::lab::{Batch, Results, Trial};

const GAMES: u64 = 200;

#[test]
fn each_loads_without_a_warning_and_all_but_the_reference_have_a_briefing() {
    for id in content::built_in_ids() {
        let (checked, warnings) = content::check(&content::find(&id).unwrap()).unwrap();
        assert!(warnings.0.is_empty(), "{warnings}");
        assert!(id == "reference" || !checked.outline().briefing.is_empty(), "{id}");
    }
}

#[test]
fn between_them_they_use_every_kind_and_objective() {
    let drafts: Vec<Draft> =
        content::built_in_ids().map(|id| content::find(&id).unwrap().parse().unwrap()).collect();
    let sides = || drafts.iter().flat_map(|draft| &draft.sides);
    let used: BTreeSet<&String> =
        sides().flat_map(|side| side.entries()).map(|entry| &entry.kind).collect();
    for kind in &bestiary().kinds {
        assert!(used.contains(&kind.name), "{}", kind.name);
    }
    let objectives: std::collections::HashSet<_> =
        sides().flat_map(|side| &side.objectives).map(discriminant).collect();
    assert_eq!(objectives.len(), 7);
    assert!(
        drafts.len() >= 12 && drafts.iter().filter(|draft| draft.players == Some(2)).count() >= 3
    );
}

fn percent(count: u64, results: &Results) -> u64 {
    100 * count / results.games
}

#[test]
fn each_is_winnable_rewards_skill_and_is_as_hard_as_the_shelf_says() {
    let mut complaints = Vec::new();
    for listing in catalogue::built_in().into_iter().filter(|listing| listing.id != "tutorial") {
        let checked = listing.scenario.unwrap();
        let seats = SideId::first(checked.players().into());
        let trial = Trial::new(checked.scenario(1).into());
        let trial = seats.fold(trial, |trial, side| trial.with(side, Level::Sergeant));
        let results = trial.run(&Batch::new(1, GAMES)).results;
        let [wins, second] = [0, 1].map(|side| percent(results.wins[side], &results));
        let (draws, turns) = (percent(results.draws, &results), results.mean_turns());

        let (other, in_range) = if checked.players() == 1 {
            let random =
                trial.with(SideId(0), Level::Random).run(&Batch::new(1, GAMES / 2)).results;
            let lucky = percent(random.wins[0], &random);
            (lucky, (25..=85).contains(&wins) && 3 * lucky <= wins)
        } else {
            (second, (40..=60).contains(&wins) && (40..=60).contains(&second))
        };
        let is_true = |measure: Measure| {
            wins.abs_diff(measure.wins.into()) <= 10
                && (turns - f64::from(measure.turns)).abs() <= 1.5
        };
        if !in_range || draws >= 10 || !listing.measure.is_some_and(is_true) {
            complaints.push(format!(
                "{}: wins {wins}% in {turns:.1} turns, draws {draws}%, random or rival {other}%; \
                 listed as {:?}",
                listing.id, listing.measure
            ));
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
