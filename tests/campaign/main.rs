//! The three campaigns, and what they share.

mod pack;
mod people;
mod policies;
mod reckoning;
mod shared;
mod stories;
#[path = "../support/truth.rs"]
mod truth;
mod valley;

use monster_hunt::campaign::{self, AnyCampaign, Campaign, Choice, Stage};
use monster_hunt::content::Source;
use monster_hunt::session::{CampaignGame, Command, Terms, Waiting};
use monster_hunt::store::folders::Folders;
use monster_hunt::store::{self, Label, Played};
use monster_hunt::tui::{CampaignScreen, Driver, Screen};
use serde_json::Value;
use tempfile::TempDir;

/// A macro, so that each snapshot is filed under the module of its test.
macro_rules! snapshot {
    ($name:expr, $driver:expr $(,)?) => {
        for (name, text) in crate::at_both_sizes($name, $driver) {
            insta::assert_snapshot!(name, text, "");
        }
    };
}
use snapshot;

fn at_both_sizes(name: &str, driver: &mut Driver) -> [(String, String); 2] {
    [(80, 24), (120, 40)].map(|(width, height)| {
        (format!("{name}_{width}x{height}"), driver.resize(width, height).text())
    })
}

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
            Waiting::Other(_) | Waiting::Over(_) => {
                *played = game.back_to_campaign().unwrap().into()
            }
            Waiting::Person(_) => game.submit(Command::AutoPhase).unwrap(),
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

/// With somewhere of its own to autosave, so that no notice or past run shows on the screen.
fn drive(screen: impl Screen + 'static) -> Driver {
    let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
    Driver::with_folders(screen, Folders::under(home))
}

fn on_screen(campaign: impl Into<AnyCampaign>, seed: u64) -> Driver {
    drive(CampaignScreen::new(CampaignGame::of(
        campaign.into(),
        Terms { seed, ..Terms::default() },
    )))
}

/// These events as the journal tells them, one to a line.
fn told(campaign: &dyn Campaign, events: &[impl Clone + Into<campaign::AnyEvent>]) -> String {
    let events: Vec<_> = events.iter().cloned().map(Into::into).collect();
    campaign.journal(&events).iter().map(|entry| format!("{}\n", entry.line)).collect()
}

fn prose(campaign: &dyn Campaign) -> String {
    campaign.page().prose.iter().map(|line| format!("{line}\n")).collect()
}

/// The note and the first paragraph of the choice with this label: all that line mode lists.
#[track_caller]
fn offer(campaign: &dyn Campaign, label: &str) -> (String, String) {
    let is_it = |choice: &Choice| choice.label.starts_with(label);
    let choice = campaign.page().choices.into_iter().find(is_it).expect(label);
    (choice.note.to_string(), choice.about[0].to_string())
}

/// The lines of JSON that the program prints.
fn run(home: &TempDir, arguments: &str, input: &str) -> Vec<Value> {
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    program.env("MONSTER_HUNT_HOME", home.path()).args(arguments.split_whitespace());
    let output = program.write_stdin(input).assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

fn line_mode(arguments: &str, input: &str) -> Vec<Value> {
    run(&TempDir::new().unwrap(), &format!("{arguments} --json"), input)
}
