//! The risk of a fight, a run's score, and the hall of past runs.

use monster_hunt::campaign::{Difficulty, Score};
use monster_hunt::lab;
use monster_hunt::store::BestResults;

use crate::*;

#[test]
fn a_score_is_the_sum_of_its_parts_scaled_by_difficulty() {
    let score = |won, difficulty| Score {
        won,
        merits: vec![(3, "kills", 20), (0, "finds", 50)],
        difficulty,
    };
    assert_eq!(Difficulty::ALL.map(|it| score(true, it).total()), [530, 1060, 1590]);
    assert_eq!(
        score(false, Difficulty::Hard).in_words().to_string(),
        "Score 90: 60 for kills (3), and half again on hard."
    );
}

#[test]
fn the_risk_of_a_fight_tells_nothing_of_the_games_dice() {
    let mut game = begun("lost-valley", 3);
    while game.campaign().stage() != Stage::Fight {
        game.take_advice().unwrap();
    }
    let notes = |game: &CampaignGame| {
        let mut page = game.page();
        lab::add_risks(game.campaign(), &mut page);
        page.choices.iter().map(|choice| choice.note.to_string()).collect::<Vec<_>>()
    };
    let other_dice =
        CampaignGame::of(game.campaign().clone(), Terms { seed: 99, ..Terms::default() });
    let shown = notes(&game);
    assert!(shown[0].is_empty() && shown[1].ends_with("0% win"), "{shown:?}");
    assert_eq!(shown, notes(&other_dice));
}

#[test]
fn finished_runs_join_the_hall_with_the_best_first() {
    let home = TempDir::new().unwrap();
    let mut scores = [1, 2].map(|seed| {
        let orders = "auto battle\nauto\n".repeat(300) + "state\n";
        let answers = run(&home, &format!("campaign the-pack --seed {seed} --json"), &orders);
        answers.last().unwrap()["score"].as_u64().unwrap()
    });
    scores.sort_unstable();
    let hall = BestResults::load(&Folders::under(home.path())).runs.best_of("The Pack");
    let ranks: Vec<_> =
        hall.iter().map(|it| it.to_string().split(',').next().unwrap().to_owned()).collect();
    assert_eq!(ranks, [format!("No. 1: {}", scores[1]), format!("No. 2: {}", scores[0])]);
}
