//! The tables of The People's chapter, whose prose is `assets/rulebook/71-the-people.md`.

use super::tables::{Growth, HUNT, Healing, Hunger, LandRow, Level, TRIBE, TribeTables, WINTER};
use super::words::meat::use_of;
use super::words::odds::factor_name;
use super::words::terms::dice_plus;
use super::{Factor, Part, Work};
use crate::campaign::meals::{self, Larder};
use crate::engine::model::Size;
use crate::narrate::{Table, capitalised, listed, size};

pub fn table(name: &str) -> Option<Table> {
    Some(match name {
        "people lands" => {
            Table::new(["Land", "Find", "Yards", "Monsters"], HUNT.lands.iter().map(land))
        }
        "people modifiers" => modifiers(),
        "people meals" => Table::new(
            ["Size", "Meals at 3 HD", "At 6 HD"],
            [Size::Small, Size::Man, Size::Large, Size::Huge].map(meals_on),
        ),
        "people mutations" => Table::new(
            ["Mutation", "Gift"],
            TRIBE.mutations.iter().map(|it| [capitalised(&it.name), it.gift.clone()]),
        ),
        "people parts" => Table::new(
            ["Part", "Ends", "Find", "Gathered", "Cold", "In tents"],
            WINTER.calendar.0.iter().map(part),
        ),
        "people works" => Table::new(["Work", "Meals", "Days", "Gives"], Work::ALL.map(work)),
        "people winter" => winter(),
        _ => return None,
    })
}

fn part(&(part, last): &(Part, u16)) -> [String; 6] {
    let row = part.row();
    let [find, caves, tents] =
        [row.find.into(), row.cold.0 as i32, row.cold.1 as i32].map(|it| format!("{it:+}"));
    [row.name.clone(), format!("day {last}"), find, row.gathers.to_string(), caves, tents]
}

fn work(work: Work) -> [String; 4] {
    let row = work.row();
    [capitalised(&row.name), row.meals.to_string(), row.days.to_string(), use_of(work)]
}

fn land(row: &LandRow) -> [String; 4] {
    let [nearest, farthest] = row.land.yards();
    let (chance, monsters) = (format!("{:+}", row.chance), format!("{} in 6", row.monsters));
    [capitalised(&row.name), chance, format!("{nearest}-{farthest}"), monsters]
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
    let meals = |hit_dice| dice_plus(meals::by_size(build, hit_dice));
    [capitalised(size(build)), meals(3), meals(6)]
}

fn winter() -> Table {
    let TribeTables { rains_on, carries, smoking, .. } = &*TRIBE;
    let (Healing { caves, afield }, Level { tracking, hp }) = (&TRIBE.healing, &TRIBE.a_level);
    let (Hunger { meals_a_death, deaths }, Growth { every, plenty }) =
        (&TRIBE.hunger, &TRIBE.growth);
    let rows = [
        ("Rain", format!("on {rains_on} in 6")),
        ("Store", format!("{} meals: easy, normal and hard", listed(TRIBE.store))),
        ("Old and young", format!("{}, likewise", listed(TRIBE.kin))),
        ("Carrying", format!("{carries} meals a hunter")),
        ("Keeping", format!("fresh meat {} days, smoked meat all winter", Larder::KEEPS_DAYS)),
        ("Smoking", format!("{} meals a hunter in a Hunt Turn", smoking.hunter)),
        ("At home", format!("{} meals are smoked a night", smoking.caves)),
        ("Scavengers", format!("{}% a night of meat that lies open", WINTER.scavengers)),
        ("Great herd", format!("{:+} to find, for {} days", WINTER.herds.find, WINTER.herds.stay)),
        ("Burnt ground", format!("{:+} to find", WINTER.drive.burnt)),
        ("Healing", format!("{caves} a night at home and {afield} in camp, if fed")),
        (
            "Hunger",
            format!("a death for each {meals_a_death} meals missed, and 1 of {deaths} heart"),
        ),
        (
            "Growth",
            format!("a new hunter each {every} days, if {plenty} days of food are in store"),
        ),
        ("The feast", format!("a guest for every {} meals in store at spring", WINTER.a_guest)),
        ("A kill", format!("{} experience a hit die", HUNT.experience.a_hit_die)),
        ("Levels", format!("at {} experience", listed(&TRIBE.levels))),
        ("A level", format!("{tracking:+} tracking and {hp:+} hit points")),
    ];
    Table::new(["Ours", "Rule"], rows.map(|(name, rule)| [name.to_owned(), rule]))
}
