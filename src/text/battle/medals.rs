//! The medals that there are to win, and those that a game has won.

use serde_json::json;

use crate::engine::rules::medals::MedalState;
use crate::protocol;
use crate::session::Seat;
use crate::store::BestResults;
use crate::text::Answer;

/// How each medal stands. Nothing at all, if the scenario has none.
pub fn standing(seat: &Seat) -> Answer {
    match &seat.medals()[..] {
        [] => Answer::default(),
        medals => Answer::lines(medals.iter().map(|medal| format!("Medal, {medal}.")))
            .with(protocol::medals(medals)),
    }
}

/// For a battle that is over: which of its medals the player did not have before.
pub fn awards(seat: &Seat, results: &BestResults) -> Answer {
    let medals = seat.medals();
    if medals.is_empty() {
        return Answer::default();
    }
    let won = medals.iter().filter(|it| it.state == MedalState::Won).map(|it| &it.title);
    let (new, words): (Vec<_>, Vec<_>) = match results.medals_before(seat) {
        Some(had) => {
            let new = won.filter(|title| !had.contains(title));
            new.map(|title| (title, format!("New medal: {title}!"))).unzip()
        }
        None => (Vec::new(), won.take(1).map(|_| BestResults::TERMS.to_owned()).collect()),
    };
    Answer::lines(words).with(json!({"new_medals": new}))
}
