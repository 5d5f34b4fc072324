//! What the People call things.

use crate::campaign::people::{Beast, Herd, Hunter, People, Percent, Person, Stay, Time, Yield};
use crate::campaign::words::*;
use crate::engine::dice::Pool;
use crate::engine::grid::Cell;

pub fn chance(percent: Percent) -> Span {
    Span::number(format!("{percent}%"))
}

pub const fn time_of_day(time: Time) -> &'static str {
    ["morning", "midday", "evening"][time.turn() as usize]
}

/// `2 turns`, `1 day`, `1 day and 1 turn`.
pub fn duration(turns: u16) -> String {
    listed(nonzero([(turns / Time::TURNS_A_DAY, "day"), (turns % Time::TURNS_A_DAY, "turn")]))
}

pub fn beasts(beast: Beast) -> String {
    beast.kind().plural.to_lowercase()
}

/// `a cave bear`, `5 deer`.
pub fn herd(Herd { beast, count }: Herd) -> String {
    match count {
        1 => one(&beast.kind().label.to_lowercase()),
        _ => format!("{count} {}", beasts(beast)),
    }
}

/// `200 lb, 40 meals`, or `poor eating, about 22 meals (4d6+8)`.
pub fn meat(beast: Beast) -> Line {
    let kind = beast.kind();
    match beast.meat() {
        Yield::Weighed(count) => {
            phrase!("{} lb, {}", kind.pounds.unwrap_or(0).to_string(), meals(count))
        }
        Yield::Thrown(dice, plus) => {
            let thrown = dice_plus((dice, plus));
            phrase!("poor eating, about {} ({thrown})", meals(beast.mean_meals()))
        }
    }
}

/// `4d6+8`, or `2d6`.
pub fn dice_plus((dice, plus): (Pool, Meals)) -> String {
    if plus > 0 { format!("{dice}+{plus}") } else { dice.to_string() }
}

/// `Lush hills, waterside, 15 miles out`.
pub fn place(people: &People, cell: Cell) -> String {
    let region = &people.region;
    let snow = if people.is_under_snow(cell) { ", snow" } else { "" };
    let pit = if region.ground(cell).has_pit { ", a pit" } else { "" };
    let water = if region.is_waterside(cell) { ", waterside" } else { "" };
    let land = capitalised(&region.land(cell).row().name);
    format!("{land}{water}{snow}{pit}, {} miles out", region.miles_out(cell))
}

pub fn home(people: &People) -> &'static str {
    if people.region.tents.is_some() { "The Tents" } else { "The Caves" }
}

/// `Horses at Crow Rise until day 4`, or `from day 5 to 8`.
pub fn stay(people: &People, &Stay { beast, ground, from, until }: &Stay) -> Line {
    let (herd, ground) = (good(&beast.kind().plural), &people.region.grounds[ground].name);
    match from > people.time.day() {
        true => phrase!("{} at {ground} from day {from} to {until}", herd),
        false => phrase!("{} at {ground} until day {until}", herd),
    }
}

/// `Nettle the Boaster`, or the bare name of one who is not among the folk.
pub fn title(people: &People, name: &str) -> String {
    people.person(name).map_or_else(|| name.to_owned(), Person::title)
}

/// What one of the folk is like, or how they are remembered.
pub fn portrait(person: &Person) -> Line {
    let row = person.nature.row();
    match person.is_lost {
        _ if person.has_left => say![Span::number(person.title()), " has a fire elsewhere now."],
        true => say![bad(person.title()), " ", &*row.epitaph, "."],
        false => say![good(person.title()), " ", &*row.sketch, "."],
    }
}

/// A hunter in a sentence or two.
pub fn profile(people: &People, hunter: &Hunter) -> String {
    let (level, weapon, tracking) =
        (hunter.level(), &hunter.weapon.draft().name, hunter.tracking());
    let hp = format!("{} of {} hit points", hunter.hp(), hunter.full_hp());
    let (mutation, gift) = (capitalised(&hunter.mutation.name), &hunter.mutation.gift);
    let sketch = people
        .person(&hunter.name)
        .map(|it| format!(" {} {}.", it.title(), it.nature.row().sketch));
    let sketch = sketch.unwrap_or_default();
    format!("Level {level}, {weapon}, tracking {tracking:+}, {hp}. {mutation}: {gift}.{sketch}")
}
