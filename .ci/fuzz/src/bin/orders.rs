//! Line mode. The first byte picks the game.
#![no_main]

use std::sync::LazyLock;

use monster_hunt::session::{CampaignGame, Player, Seat, Setup, Terms};
use monster_hunt::store::Played;
use monster_hunt::text::Style;
use monster_hunt::{campaign, content};

static GAMES: LazyLock<Vec<Played>> = LazyLock::new(|| {
    let battle = |(id, real_dice, is_hot_seat)| {
        let mut setup = Setup { real_dice, ..Setup::new(id, content::load(id, 1).unwrap(), 1) };
        if is_hot_seat {
            setup.players.fill(Player::Person);
        }
        Played::Battle(Seat::new(setup))
    };
    let battles = [
        ("reference", false, false),
        ("reference", false, true),
        ("first-contact", true, false),
        ("tutorial", false, true),
        ("the-bridge", false, false),
    ];
    let campaigns =
        campaign::shelf().into_iter().map(|it| CampaignGame::new(&it, Terms::default()));
    battles.into_iter().map(battle).chain(campaigns.map(Played::Campaign)).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, rest)) = bytes.split_first() else { return };
    let mut played = GAMES[usize::from(first) % GAMES.len()].clone();
    let style = if first < 128 { Style::Plain } else { Style::Json };
    let lines: Vec<_> = String::from_utf8_lossy(rest).lines().map(content::clean_line).collect();
    monster_hunt_fuzz::play(&mut played, style, lines.iter().map(String::as_str));
});
