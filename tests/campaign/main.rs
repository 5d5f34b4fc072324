//! The three campaigns, and what they share.

mod pack;
mod people;
mod shared;
mod valley;

use monster_hunt::campaign::{self, Stage};
use monster_hunt::content::Source;
use monster_hunt::game::{CampaignGame, Command, Terms, Waiting};
use monster_hunt::store::{self, Label, Played};

fn begun(id: &str, seed: u64) -> CampaignGame {
    CampaignGame::new(&campaign::open(id).unwrap(), Terms { seed, ..Terms::default() })
}

fn save_text(played: impl Into<Played>) -> String {
    store::encode(played.into(), Label::Named("test"), store::MOST_BYTES).unwrap().text
}

fn read_save(text: &str) -> Result<Played, String> {
    let source = Source::decode("test.ron", text.as_bytes(), store::MOST_BYTES).unwrap();
    store::decode(&source).map(|save| save.played).map_err(|faults| faults.to_string())
}

fn reloaded(played: impl Into<Played>) -> Played {
    read_save(&save_text(played)).unwrap()
}

/// One decision or one phase of a battle, by the sergeant. False once the campaign is over.
fn step(played: &mut Played) -> bool {
    match played {
        Played::Battle(game) => match game.waiting() {
            Waiting::Over(_) => *played = game.back_to_campaign().unwrap().into(),
            Waiting::Person(_) => game.play(Command::AutoPhase).unwrap(),
            Waiting::Computer(_) => assert!(game.play_phase()),
            Waiting::Curtain(_) => game.lift_curtain(),
            Waiting::Throw(_) => game.throw_for_me().unwrap(),
        },
        Played::Campaign(game) => match game.campaign().stage() {
            _ if game.wanted().is_some() => game.throw_for_me().unwrap(),
            Stage::Decision => game.take_advice().unwrap(),
            Stage::Fight => *played = game.take_command().unwrap().into(),
            Stage::Over { .. } => return false,
        },
    }
    true
}

fn at_camp(played: Played) -> CampaignGame {
    let Played::Campaign(game) = played else { panic!("a battle is being fought") };
    game
}
