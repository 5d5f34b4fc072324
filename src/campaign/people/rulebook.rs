//! The tables of The People, made from the same data that its rules play by.

use crate::campaign::meals::{self, Larder};
use crate::campaign::people::tables::{HUNT, TRIBE};
use crate::campaign::people::words::factor_name;
use crate::campaign::people::{Encounter, Factor, Land};
use crate::engine::model::Size;
use crate::narrate::Table;
use crate::narrate::{capitalised, listed, size};

pub fn table(name: &str) -> Option<Table> {
    Some(match name {
        "people lands" => Table::new(["Land", "Find", "Yards", "Monsters"], Land::ALL.map(land)),
        "people modifiers" => modifiers(),
        "people meals" => Table::new(
            ["Size", "Meals at 3 HD", "At 6 HD"],
            [Size::Small, Size::Man, Size::Large, Size::Huge].map(meals_on),
        ),
        "people mutations" => Table::new(
            ["Mutation", "Gift"],
            TRIBE.mutations.iter().map(|it| [capitalised(&it.name), it.gift.clone()]),
        ),
        "people winter" => winter(),
        _ => return None,
    })
}

fn land(land: Land) -> [String; 4] {
    let (row, (dice, plus)) = (land.row(), HUNT.distance(land));
    let yards = |cells: u16| (cells + plus) * Encounter::YARDS_A_CELL;
    [
        capitalised(&row.name),
        format!("{:+}", row.chance),
        format!("{}-{}", yards(dice.count().into()), yards(dice.highest_total())),
        format!("{} in 6", row.monsters),
    ]
}

fn modifiers() -> Table {
    let miles = HUNT.from_the_caves.iter().map(|&(miles, _)| Factor::Miles(miles));
    let factors = ([Factor::Waterside].into_iter().chain(miles))
        .chain((1..=6).map(Factor::DayOfHunt))
        .chain((0..HUNT.rain.len() as u16).map(Factor::Rain))
        .chain([Factor::Noise]);
    let row = |factor| [capitalised(&factor_name(factor)), format!("{:+}", Factor::worth(factor))];
    Table::new(["Modifier", "Find"], factors.map(row))
}

fn meals_on(build: Size) -> [String; 3] {
    let meals = |hit_dice| match meals::by_size(build, hit_dice) {
        (dice, 0) => dice.to_string(),
        (dice, plus) => format!("{dice}+{plus}"),
    };
    [capitalised(size(build)), meals(3), meals(6)]
}

fn winter() -> Table {
    let (hunger, growth) = (&TRIBE.hunger, &TRIBE.growth);
    let rows = [
        ("Season", format!("{} days, with rain on {} in 6", TRIBE.days, TRIBE.rains_on)),
        ("Store", format!("{} meals: easy, normal and hard", listed(TRIBE.store))),
        ("Carrying", format!("{} meals a hunter; the rest of a kill is left", TRIBE.carries)),
        ("Keeping", format!("fresh meat {} days, smoked meat all winter", Larder::KEEPS_DAYS)),
        ("Smoking", format!("{} meals a hunter in a Hunt Turn", TRIBE.smoking.hunter)),
        ("The Caves", format!("smoke {} meals a day", TRIBE.smoking.caves)),
        ("Gathering", format!("{} a day for each fit hunter at home", TRIBE.gathers)),
        (
            "Healing",
            format!(
                "{} a night at home and {} in camp, if fed",
                TRIBE.healing.caves, TRIBE.healing.afield
            ),
        ),
        (
            "Hunger",
            format!(
                "a death for each {} meals missed; {} end the tribe",
                hunger.meals_a_death, hunger.deaths
            ),
        ),
        (
            "Growth",
            format!(
                "a new hunter each {} days, if {} days of food are in store",
                growth.every, growth.plenty
            ),
        ),
        ("A kill", format!("{} experience a hit die", HUNT.experience.a_hit_die)),
        ("Levels", format!("at {} experience", listed(&TRIBE.levels))),
        (
            "A level",
            format!("{:+} tracking and {:+} hit points", TRIBE.a_level.tracking, TRIBE.a_level.hp),
        ),
    ];
    Table::new(["Ours", "Rule"], rows.map(|(name, rule)| [name.to_owned(), rule]))
}
