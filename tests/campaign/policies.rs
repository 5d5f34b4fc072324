//! Campaigns under fixed rules, and the count of their stories.

use monster_hunt::campaign::{self, AnyOrder, Difficulty, Stage, story::Answer};
use monster_hunt::lab::{Batch, CampaignTrial, Count, policy};

fn winters() -> CampaignTrial {
    CampaignTrial::new(campaign::open("the-pack").unwrap())
}

#[test]
fn a_policy_that_is_always_refused_leaves_it_to_the_sergeant() {
    let refused =
        CampaignTrial { policy: Some(|_| Some(AnyOrder::Story(Answer::Choose(99)))), ..winters() };
    let play = |trial: CampaignTrial| trial.play(3, &mut Count::default(), &mut drop);
    assert_eq!(play(refused), play(winters()));
}

#[test]
fn fixed_rules_have_an_order_to_begin_with_and_reach_an_ending() {
    let start = winters().blueprint.begin(1, Difficulty::Normal);
    for policy in [policy::first_choice, policy::safest] {
        assert_eq!(start.check(&policy(&start).unwrap()), Ok(()));
        let trial = CampaignTrial { policy: Some(policy), ..winters() };
        let end = trial.play(1, &mut Count::default(), &mut drop);
        assert!(matches!(end.stage(), Stage::Over { .. }));
    }
}

#[test]
fn two_runs_with_one_story_of_their_two_in_common_share_half() {
    let mut report = winters().run(&Batch::new(1, 0));
    report.results.games = 2;
    report.stories = [("both", 2), ("one", 1), ("other", 1)].map(|(id, n)| (id.into(), n)).into();
    assert_eq!((report.stories_met(), report.stories_shared()), (2.0, 0.5));
}
