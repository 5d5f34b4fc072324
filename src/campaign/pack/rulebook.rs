//! The tables of The Pack's chapter, whose prose is `assets/rulebook/62-the-pack.md`.

use super::country::PLACES;
use super::words::sheets::faces;
use super::words::{country, family};
use super::{ANIMALS, Pack, Place, Quarry, TABLES, WINTER, Wind, tables};
use crate::narrate::{Table, cells, listed};

pub fn table(name: &str) -> Option<Table> {
    Some(match name {
        "pack perception" => printed("d20", &TABLES.perception),
        "pack luck" => printed("d20", &TABLES.luck),
        "pack selection" => printed("d20", &TABLES.selection),
        "pack rank" => printed("Best d20", &TABLES.rank),
        "pack head count" => Table::new(
            ["d3", "Herd", "Heads"],
            (TABLES.head_count.0.iter())
                .map(|row| [faces(row.0, row.1), row.3.clone(), row.2.heads.to_string()]),
        ),
        "pack traits" => Table::new(
            ["Trait", "Effect", "As leader"],
            ANIMALS.traits.iter().map(|row| cells![row.name, row.does, family::gift(row.gift)]),
        ),
        "pack sizes" => Table::new(
            ["Wolves", "Way of life"],
            Pack::SIZES.map(|size| cells![size, family::style(size).1]),
        ),
        "pack grounds" => Table::new(
            ["Ground", "Has", "Pitfall"],
            (PLACES.iter().filter(|row| row.id != Place::Range))
                .map(|row| cells![row.name, country::features(row.id).join(", "), row.pitfall]),
        ),
        "pack winds" => Table::new(
            ["Wind", "A rush starts", "An ambush is"],
            Wind::ALL.map(|wind| {
                let ambush = if wind == Wind::Ahead { "smelt" } else { "a surprise" };
                cells![format!("{wind:?}"), format!("{} off", wind.rush_from()), ambush]
            }),
        ),
        "pack beasts" => beasts(),
        "pack grades" => grades(),
        "pack seasons" => seasons(),
        "pack throws" => throws(),
        _ => return None,
    })
}

fn printed<T>(die: &str, table: &tables::Table<T>) -> Table {
    Table::new([die, "Result"], table.0.iter().map(|row| [faces(row.0, row.1), row.3.clone()]))
}

fn beasts() -> Table {
    let rows = ANIMALS.beasts.iter().map(|row| {
        let beast = Quarry::healthy(row.id);
        cells![row.name, beast.hp(), beast.blow().damage, beast.meals()]
    });
    Table::new(["Healthy beast", "Hit points", "Damage", "Meals"], rows)
}

fn grades() -> Table {
    let rows = ANIMALS.grades.iter().map(|row| {
        let [hp, meat] = [row.hp.into(), row.meat].map(|share| format!("{share}%"));
        cells![row.id.name(), hp, meat, row.fast_move, row.dv, row.needs, format!("{:+}", row.dice)]
    });
    Table::new(["Prey", "Hit points", "Meals", "Runs", "DV", "Hits on", "Dice"], rows)
}

fn seasons() -> Table {
    let rows = WINTER.seasons.iter().map(|season| {
        let rivals = (1..).zip(&season.scavengers);
        let rivals =
            rivals.filter_map(|(face, it)| Some(format!("{face} {}", (*it)?.row().called)));
        cells![season.name, season.days, season.appetite, season.cold, season.herds, listed(rivals)]
    });
    Table::new(["Season", "Days", "Meals", "Cold", "Herds", "Scavengers, on a d6"], rows)
}

fn throws() -> Table {
    let rows = [
        ("Lone prey that perception finds", format!("{} meals", ANIMALS.lone_prey)),
        ("Carrion that perception finds", format!("{} meals", ANIMALS.carrion)),
        ("Carrion at the end of a trail", format!("{} meals", ANIMALS.winter_kill)),
        ("The buck", format!("needs {} plus DV, for {}", ANIMALS.buck.needs, ANIMALS.buck.damage)),
        (
            "An ambusher's bite",
            format!("needs {} less, for {}d6 more", ANIMALS.ambush.easier, ANIMALS.ambush.dice),
        ),
        ("A pitfall", format!("{} damage, and a move lost", ANIMALS.pitfall)),
        ("A fight for the lead", format!("{} damage to each", ANIMALS.quarrel)),
        ("Trampling", format!("{} damage", ANIMALS.trampling)),
        ("A fed wolf that hunted today", format!("heals {}", ANIMALS.heals)),
        ("One that only walked to another ground", format!("heals {}", ANIMALS.heals_on_the_move)),
        ("One that lay all day", format!("heals {}", ANIMALS.heals_at_rest)),
    ];
    Table::new(["What", "How much"], rows.map(|(what, how_much)| [what.into(), how_much]))
}
