//! What there is to look up: the wolves, the tables and the winter.

use super::{bad, good, meals};
use crate::campaign::pack::{Health, Pack, Test, WINTER, Wolf};
use crate::campaign::words::Sheet;
use crate::engine::dice::Face;
use crate::narrate::{Line, Span, counted, listed, percent, say};

pub(super) fn all(pack: &Pack) -> Vec<Sheet> {
    vec![
        Sheet::new("Wolves", pack.wolves.iter().flat_map(|it| wolf(pack, it)).collect()),
        Sheet::new("Tables", Test::ALL.into_iter().flat_map(|it| table(pack, it)).collect()),
        Sheet::new("Winter", winter(pack)),
    ]
}

/// The one word that matters most about it.
pub fn condition(wolf: &Wolf) -> Span {
    match wolf.health() {
        Health::Dead => Span::quiet("dead"),
        Health::KnockedOut => bad("down"),
        Health::Fit if wolf.resting => Span::quiet("resting"),
        Health::Fit if wolf.stuck => Span::number("stuck"),
        Health::Fit if wolf.is_frail() => bad("frail"),
        Health::Fit if wolf.hunger > 0 => bad("hungry"),
        Health::Fit if wolf.is_hurt() => Span::number("hurt"),
        Health::Fit => good("fit"),
    }
}

pub const fn title(test: Test) -> &'static str {
    ["Perception", "Luck", "Target selection", "Break the rank"][test as usize]
}

/// `2-11`, or `19`.
pub fn faces(from: Face, to: Face) -> String {
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}

fn wolf(pack: &Pack, wolf: &Wolf) -> [Line; 3] {
    let nature = wolf.nature.row();
    let hunger =
        (wolf.hunger > 0).then(|| format!(", {} unfed", counted(wolf.hunger.into(), "night")));
    let eats = wolf.is_alive().then(|| say![hunger, format!(", eats {}", pack.appetite(wolf))]);
    let hp = format!(", {} of {} hit points", wolf.hp, Wolf::FULL_HP);
    [
        say![
            Span::number(&wolf.name),
            format!(" the {}: ", nature.name),
            condition(wolf),
            hp,
            eats,
            "."
        ],
        say![Span::quiet(&nature.does)],
        Line::default(),
    ]
}

fn table(pack: &Pack, test: Test) -> Vec<Line> {
    let dice = match test {
        Test::Perception | Test::Rank => format!(", best of {}d20", pack.throwers()),
        Test::Luck | Test::Selection => ", 1d20".into(),
    };
    let rows = pack.bands(test).into_iter().map(|band| {
        let row = format!("{:>5}  {:<20}", faces(band.from, band.to), band.words);
        say![row, Span::quiet(format!("{:>4}", percent(band.chance)))]
    });
    [say![Span::number(title(test)), dice]]
        .into_iter()
        .chain(rows)
        .chain([Line::default()])
        .collect()
}

fn winter(pack: &Pack) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some((meat, days)) = pack.larder.next_to_spoil() {
        let keeps = format!(", keeps for {}.", counted(days, "night"));
        lines.extend([say!["The oldest meat, ", meals(meat), keeps], Line::default()]);
    }
    let mut first = 1;
    for season in &WINTER.seasons {
        let mut beasts = season.beasts.clone();
        beasts.dedup();
        let days = format!(", days {first} to {}", first + season.days - 1);
        lines.extend([
            say![Span::number(&season.name), days],
            say![format!(
                "A wolf eats {} meals. A hungry night costs {} hit points, the next {}, and so on. \
                 The herds are {}.",
                pack.ration(season),
                season.cold,
                2 * season.cold,
                listed(beasts.iter().map(|beast| &beast.row().plural)),
            )],
            Line::default(),
        ]);
        first += season.days;
    }
    lines
}
