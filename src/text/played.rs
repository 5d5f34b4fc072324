//! Hands each line to the battle or to the campaign, whichever is being played.

use serde_json::json;

use super::campaign::{self, Next, not_allowed};
use super::{Answer, Reply, Style, battle};
use crate::store::Played;

/// Plays up to the first decision.
pub fn open(played: &mut Played, style: Style) -> Answer {
    let opening = match played {
        Played::Battle(game) => battle::open(game, style),
        Played::Campaign(game) => {
            let (title, seed) = (game.campaign().title(), game.terms().seed);
            Answer::saying(format!("{title}. Seed {seed}. Type help for the commands."))
                .with(json!({"campaign": title, "seed": seed}))
                .then(campaign::news(game))
        }
    };
    after_any_battle(played, opening)
}

/// Obeys any line but `save` and `quit`, cleaned of control codes. It may be blank.
pub fn answer(played: &mut Played, style: Style, line: &str) -> Reply {
    let answer = match played {
        Played::Battle(game) => battle::answer(game, style, line)?,
        Played::Campaign(game) => match campaign::obey(game, line)? {
            Next::Said(answer) => answer,
            Next::Battle => {
                *played = game
                    .take_command()
                    .ok_or_else(|| not_allowed("There is no battle to fight."))?
                    .into();
                return Ok(open(played, style));
            }
        },
    };
    Ok(after_any_battle(played, answer))
}

/// A campaign's battle gives way to the campaign as soon as it is over.
fn after_any_battle(played: &mut Played, answer: Answer) -> Answer {
    let Played::Battle(battle) = played else { return answer };
    let Some(game) = battle.back_to_campaign() else { return answer };
    let battle_winner = answer.fields.get("winner").cloned();
    let answer = answer.then(campaign::news(&game)).with(json!({"battle_winner": battle_winner}));
    *played = game.into();
    answer
}
