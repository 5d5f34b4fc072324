//! The medals that there are to win, those that a game has won, and a daily hunt's score.

use itertools::Itertools;
use serde_json::json;

use crate::engine::rules::medals::MedalState;
use crate::protocol;
use crate::session::Seat;
use crate::store::BestResults;
use crate::text::Answer;

/// How each medal stands, and any score. Nothing at all, if the scenario has neither.
pub fn standing(seat: &Seat) -> Answer {
    let medals = match &seat.medals()[..] {
        [] => Answer::default(),
        medals => Answer::lines(medals.iter().map(|medal| format!("Medal, {medal}.")))
            .with(protocol::medals(medals)),
    };
    let Some(day) = seat.day() else { return medals };
    let medals = medals.with(json!({"date": day.to_string()}));
    let Some(score) = seat.score() else { return medals };
    let lines = [format!("To share: {}", score.share), score.reckoning()];
    medals.then(Answer::lines(lines)).with(json!({"score": score.total(), "share": score.share}))
}

/// For a battle that is over: which of its medals the player did not have before.
pub fn awards(seat: &Seat, results: &BestResults) -> Answer {
    let medals = seat.medals();
    if medals.is_empty() {
        return Answer::default();
    }
    let won = medals.iter().filter(|it| it.state == MedalState::Won).map(|it| &it.title);
    let (new, words): (Vec<_>, Vec<_>) = match results.medals_before(seat) {
        Ok(had) => {
            let new = won.filter(|title| !had.contains(title));
            new.map(|title| (title, format!("New medal: {title}!"))).unzip()
        }
        Err(why) => (Vec::new(), won.take(1).map(|_| why.to_string()).collect()),
    };
    Answer::lines(results.rank_of(seat).into_iter().chain(words).dedup())
        .with(json!({"new_medals": new}))
}
