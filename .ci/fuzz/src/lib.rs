//! What the targets share: whatever is accepted must also play, draw and save.

mod add_on;
mod mutate;

pub use add_on::{exercise_valley, write_in_valley};
use monster_hunt::content::Source;
use monster_hunt::store::settings::Animation;
use monster_hunt::store::{self, Label, Played};
use monster_hunt::text::{self, Style};
use monster_hunt::tui::battle::{BattleScreen, ReplayScreen};
use monster_hunt::tui::{CampaignScreen, Driver};
pub use mutate::mutate_ron;

pub fn read_save(bytes: &[u8]) -> Result<Played, String> {
    let source = Source::decode("save", bytes, store::MOST_BYTES).map_err(|it| it.to_string())?;
    Ok(store::decode(&source).map_err(|it| it.to_string())?.played)
}

/// Types the lines, and then expects the game's save to open.
pub fn play<'a>(played: &mut Played, style: Style, lines: impl IntoIterator<Item = &'a str>) {
    let mut said = text::open(played, style).text;
    for line in lines {
        said.extend(
            text::answer(played, style, line).map_or_else(|it| vec![it.line], |it| it.text),
        );
    }
    let is_code = |letter: char| letter.is_control() && letter != '\n';
    assert_eq!(said.iter().find(|line| line.to_string().contains(is_code)), None);
    let save = store::encode(played.clone(), Label::Autosave, store::MOST_BYTES).unwrap();
    read_save(save.text.as_bytes()).unwrap();
}

pub fn exercise(mut played: Played) {
    let look = |mut driver: Driver, keys| {
        driver.configure(|settings| settings.animation = Animation::Off).keys(keys);
    };
    match played.clone() {
        Played::Battle(game) => {
            look(Driver::new(ReplayScreen::new(game.clone())), "right end left");
            look(Driver::new(BattleScreen::new(game)), "space space tab t shift-i");
        }
        Played::Campaign(game) => {
            look(Driver::new(CampaignScreen::new(game)), "tab tab down enter")
        }
    }
    play(&mut played, Style::Plain, ["state", "log", "auto", "auto", "auto", "map", "auto"]);
}
