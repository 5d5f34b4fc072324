//! What the People call things.

use crate::campaign::one;
use crate::campaign::people::{Beast, Herd, Hunter, Percent, Region, Time, Yield};
use crate::campaign::words::meals;
use crate::engine::grid::Cell;
use crate::narrate::{Line, Span, capitalised, counted, say, size};

pub fn chance(percent: Percent) -> Span {
    Span::number(format!("{percent}%"))
}

pub const fn time_of_day(time: Time) -> &'static str {
    ["morning", "midday", "evening"][time.turn() as usize]
}

/// `2 turns`, `1 day`, `1 day and 1 turn`.
pub fn duration(turns: u16) -> String {
    let (days, turns) = (turns / Time::TURNS_A_DAY, turns % Time::TURNS_A_DAY);
    let parts = [(days, "day"), (turns, "turn")].into_iter().filter(|&(count, _)| count > 0);
    crate::narrate::listed(parts.map(|(count, noun)| counted(count.into(), noun)))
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

/// `200 lb, 40 meals`, or `large, 4 HD, 4d6+8 meals`.
pub fn meat(beast: Beast) -> Line {
    match beast.meat() {
        Yield::Weighed(count) => {
            say![format!("{} lb, ", beast.kind().pounds.unwrap_or(0)), meals(count)]
        }
        Yield::Thrown(dice, plus) => {
            let dice = if plus > 0 { format!("{dice}+{plus}") } else { dice.to_string() };
            let build = format!("{}, {} HD, ", size(beast.kind().size), beast.hit_dice());
            say![build, Span::number(dice), " meals"]
        }
    }
}

/// `Lush hills, waterside, 15 miles out`.
pub fn place(region: &Region, cell: Cell) -> String {
    let water = if region.is_waterside(cell) { ", waterside" } else { "" };
    let land = capitalised(&region.land(cell).row().name);
    format!("{land}{water}, {} miles out", region.miles_out(cell))
}

/// A hunter in a sentence or two.
pub fn profile(hunter: &Hunter) -> Line {
    let (gift, weapon) = (&hunter.mutation, &hunter.weapon.draft().name);
    say![
        format!("Level {}, {weapon}, tracking {:+}, ", hunter.level(), hunter.tracking()),
        format!("{} of {} hit points. ", hunter.hp(), hunter.full_hp()),
        format!("{}: {}.", capitalised(&gift.name), gift.gift),
    ]
}
