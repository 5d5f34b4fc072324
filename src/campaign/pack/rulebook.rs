//! The tables of The Pack's chapter.

use crate::campaign::pack::words::faces;
use crate::campaign::pack::{self, Quarry, TABLES, WINTER};
use crate::narrate::Table;
use crate::narrate::listed;

pub fn table(name: &str) -> Option<Table> {
    Some(match name {
        "pack perception" => printed("Best d20", &TABLES.perception),
        "pack luck" => printed("d20", &TABLES.luck),
        "pack selection" => printed("d20", &TABLES.selection),
        "pack rank" => printed("Best d20", &TABLES.rank),
        "pack head count" => Table::new(
            ["d3", "Herd", "Heads"],
            (TABLES.head_count.0.iter())
                .map(|row| [faces(row.0, row.1), row.3.clone(), row.2.heads.to_string()]),
        ),
        "pack traits" => Table::new(
            ["Trait", "Effect"],
            WINTER.traits.iter().map(|row| [row.name.clone(), row.does.clone()]),
        ),
        "pack beasts" => beasts(),
        "pack grades" => grades(),
        "pack seasons" => seasons(),
        "pack throws" => throws(),
        _ => return None,
    })
}

fn printed<T>(die: &str, table: &pack::Table<T>) -> Table {
    Table::new([die, "Result"], table.0.iter().map(|row| [faces(row.0, row.1), row.3.clone()]))
}

fn beasts() -> Table {
    let rows = WINTER.beasts.iter().map(|row| {
        let beast = Quarry::healthy(row.id);
        let (hp, damage) = (beast.hp().to_string(), beast.blow().damage.to_string());
        [row.name.clone(), hp, damage, beast.meals().to_string()]
    });
    Table::new(["Healthy beast", "Hit points", "Damage", "Meals"], rows)
}

fn grades() -> Table {
    let rows = WINTER.grades.iter().map(|row| {
        [
            row.id.name().into(),
            format!("{}%", row.hp),
            format!("{}%", row.meat),
            row.fast_move.to_string(),
            row.dv.to_string(),
            row.needs.to_string(),
            format!("{:+}", row.dice),
        ]
    });
    Table::new(["Prey", "Hit points", "Meals", "Runs", "DV", "Hits on", "Dice"], rows)
}

fn seasons() -> Table {
    let rows = WINTER.seasons.iter().map(|season| {
        let rivals = (1..).zip(&season.scavengers);
        let rivals =
            rivals.filter_map(|(face, it)| Some(format!("{face} {}", (*it)?.row().called)));
        let [days, eats, cold] =
            [season.days.to_string(), season.appetite.to_string(), season.cold.to_string()];
        [season.name.clone(), days, eats, cold, listed(rivals)]
    });
    Table::new(["Season", "Days", "Meals", "Cold", "Scavengers, on a d6"], rows)
}

fn throws() -> Table {
    let rows = [
        ("Lone prey that perception finds", format!("{} meals", WINTER.lone_prey)),
        ("Carrion that perception finds", format!("{} meals", WINTER.carrion)),
        ("Carrion at the end of a trail", format!("{} meals", WINTER.winter_kill)),
        ("The buck", format!("needs {} plus DV, for {}", WINTER.buck.needs, WINTER.buck.damage)),
        ("Trampling", format!("{} damage", WINTER.trampling)),
        ("A fed wolf that ran today", format!("heals {}", WINTER.heals)),
        ("A fed wolf that did not", format!("heals {}", WINTER.heals_at_rest)),
    ];
    Table::new(["What", "How much"], rows.map(|(what, how_much)| [what.into(), how_much]))
}
