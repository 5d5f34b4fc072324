//! The roster, the list of grounds and the chart of the store.

use itertools::Itertools;

use super::meat::keeping;
use super::odds::ordinal;
use super::terms::{beasts, place, portrait, stay};
use crate::campaign::people::tables::{HUNT, LandRow, TRIBE};
use crate::campaign::people::{Cache, Day, Hunter, People, Person, Work};
use crate::campaign::words::*;

pub const HUNTERS: &str = "Hunters";
pub const STORE: &str = "Store";

/// From this many columns, a sheet shows all that it has.
const WIDE: usize = 64;

pub fn all(people: &People, columns: usize) -> Vec<Sheet> {
    let chart = chart(&people.chart, people.calendar.days(), people.mouths(), columns);
    let mut sheets = vec![
        Sheet::new(HUNTERS, roster(people, columns >= WIDE)),
        Sheet { chart, ..Sheet::new(STORE, store(people)) },
        Sheet::new("Grounds", grounds(people)),
    ];
    sheets.extend((!people.folk.is_empty()).then(|| Sheet::new("Folk", folk(people))));
    sheets
}

fn folk(people: &People) -> Vec<Line> {
    let person = |it: &Person| {
        let legends = people.chronicle.legends.iter().filter(|legend| it.is_named_in(legend));
        let is_laid_up = people.hunter(&it.name).is_some_and(|hunter| !hunter.is_fit());
        let told = legends.map(|legend| say![Span::quiet(format!(" {legend}"))]);
        say![portrait(it), is_laid_up.then(|| bad(" Laid up.")), Line::joined(told, "")]
    };
    let (hunters, others): (Vec<_>, Vec<_>) = people.folk.iter().partition(|it| it.nature.hunts());
    let mut lines = vec![say![Span::quiet("Among the hunters")]];
    lines.extend(hunters.into_iter().map(person));
    lines.extend([Line::default(), say![Span::quiet("By the fire")]]);
    lines.extend(others.into_iter().map(person));
    lines
}

fn roster(people: &People, is_wide: bool) -> Vec<Line> {
    let searchers = people.searchers();
    let duty = |hunter: &Hunter| match () {
        () if !hunter.is_fit() => (5, bad("laid up")),
        () if people.leader() == Some(hunter) => (0, Span::number("leads")),
        () if searchers.contains(&hunter) => (1, good("searches")),
        () if hunter.in_party => (2, Span::new(Ink::Plain, "carries")),
        () => (3, Span::quiet("stays")),
    };
    let row = |hunter: &Hunter| {
        let mut duty = duty(hunter).1;
        duty.text = format!("{:<9}", duty.text);
        let hp = format!("{:>5}", format!("{}/{}", hunter.hp(), hunter.full_hp()));
        let weapon = &hunter.weapon.draft().name;
        say![
            format!("{:<7}", hunter.name),
            duty,
            format!("{:>+5} ", hunter.tracking()),
            Span::new(if hunter.wounds > 0 { Ink::Bad } else { Ink::Plain }, hp),
            format!("  {weapon:<6}"),
            is_wide.then(|| {
                format!(" {:>5} {:>5}  {}", hunter.level(), hunter.experience, hunter.mutation.name)
            }),
        ]
    };
    let mut hunters: Vec<_> = people.hunters.iter().collect();
    hunters.sort_by_key(|hunter| (duty(hunter).0, -hunter.tracking()));
    let more = if is_wide { " Level   Exp  Mutation" } else { "" };
    let mut lines = vec![say![Span::quiet(format!("Name   Duty     Track    HP  Weapon{more}"))]];
    lines.extend(hunters.into_iter().map(row));
    lines.push(Line::default());
    lines.extend(listed_if_any(people.dead()).map(|names| say!["Dead: ", bad(names), "."]));
    let gifts = TRIBE.mutations.iter().map(|it| (capitalised(&it.name), &it.gift));
    lines.extend(gifts.map(|(name, gift)| say![name, Span::quiet(format!(": {gift}."))]));
    lines
}

fn store(people: &People) -> Vec<Line> {
    let People { store, kin, starved, hunger, .. } = people;
    let (smoked, fresh, today) = (store.smoked(), store.fresh(), people.time.day());
    let stock = match store.total() {
        0 => say!["The store is empty."],
        all => phrase!("{} in store: {smoked} smoked and {fresh} fresh.", meals(all)),
    };
    let (hunters, away) = (counted(people.hunters.len(), "hunter"), people.away());
    let terms = [
        (away > 0).then(|| format!("{away} are out with their own food")),
        Some(format!("those at home gather {}", people.gathered(people.fit_away(), today))),
        (people.cold_on(today) > 0).then(|| format!("the cold costs {}", people.cold_on(today))),
    ];
    let terms = listed(terms.into_iter().flatten());
    let mouths = phrase!("The People are {hunters} and {kin} old and young. Tonight {terms}.");
    let toll = [
        say![format!("One dies for every {} meals that are missed.", TRIBE.hunger.meals_a_death)],
        say![(*starved > 0).then(|| bad(format!("Dead so far: {starved}.")))],
        say![(*hunger > 0).then(|| bad(format!("Meals missed: {hunger}.")))],
    ];
    let works = format!(
        "Torches: {}. Most hunters carry {} meals, and {} a night are smoked at home.",
        people.made(Work::Torches),
        TRIBE.carries + people.made(Work::Sledges),
        people.smoking_at_home()
    );
    let cache = |it: &Cache| {
        let (ground, at) = (&people.region.ground(it.at).name, it.at);
        phrase!("{} at {ground} {at}. {}", meals(it.meat.total()), keeping(people, it))
    };
    [sentences([stock, outlook(people)]), mouths, sentences(toll), say![works]]
        .into_iter()
        .chain(people.caches.iter().map(cache))
        .collect()
}

/// How fast the store will fall from now until spring, and so how long it lasts.
fn outlook(people: &People) -> Line {
    let drains =
        (people.time.day()..=people.calendar.days()).map(|day| (day, people.drain_on(day)));
    let rate = |(place, (day, drain))| match place {
        0 => format!("{drain} a night"),
        _ => format!("{drain} from day {day}"),
    };
    let rates = listed(drains.dedup_by(|one, next| one.1 == next.1).enumerate().map(rate));
    let spoils = (people.will_spoil() > 0)
        .then(|| format!(" Of what is there, {} will spoil.", people.will_spoil()));
    let lasts = match people.is_provided_for() {
        true => "until spring".into(),
        false => counted(people.days_in_store() as usize, "day"),
    };
    let hauled = people.haul.map(|_| ", without what the haulers bring");
    phrase!("It falls by {rates}.{} So it lasts {}{}.", spoils, Span::number(lasts), hauled)
}

/// A bar for each night, or for each few if the sheet is narrow. Lean nights are in the bad ink.
fn chart(nights: &[Meals], days: Day, mouths: u32, columns: usize) -> Vec<Line> {
    const ROWS: Meals = 8;
    const AXIS: usize = 6;
    const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let season = usize::from(days) + 1;
    let nights_a_bar = season.div_ceil(columns.saturating_sub(AXIS).max(1));
    let wide = (columns.saturating_sub(AXIS) / season).clamp(1, 3);
    let a_row = nights.iter().max().map_or(0, |most| most.div_ceil(25 * ROWS)).max(1) * 25;
    let row = |row: Meals| {
        let label = if row % 2 == 1 { ((row + 1) * a_row).to_string() } else { String::new() };
        let bars = nights.iter().step_by(nights_a_bar).map(|&meals| {
            let eighths = (8 * meals).div_ceil(a_row).saturating_sub(8 * row).min(8);
            let ink = if meals < 3 * mouths { Ink::Bad } else { Ink::Good };
            Span::new(ink, EIGHTHS[eighths as usize].to_string().repeat(wide))
        });
        say![Span::quiet(format!("{label:>4} │")), Line::joined(bars, "")]
    };
    let mut lines: Vec<_> = (0..ROWS).rev().map(row).collect();
    let width = wide * season.div_ceil(nights_a_bar);
    let marks = (0..season.saturating_sub(10))
        .step_by(10)
        .map(|day| format!("{day:<0$}", 10 * wide / nights_a_bar));
    let marks: String = marks.collect();
    let days = format!(" Day  {:<1$}spring", marks.trim_end(), width.saturating_sub(6));
    let axis = [format!("   0 └{}", "─".repeat(width)), days];
    lines.extend(axis.map(|text| say![Span::quiet(text)]));
    lines.push(Line::default());
    lines
}

fn grounds(people: &People) -> Vec<Line> {
    let region = &people.region;
    let ground = |camp| {
        let ground = region.ground(camp);
        let day = ground.day_of_hunt(people.time.day());
        say![
            Span::number(&ground.name),
            Span::quiet(format!(", camp {camp}. ")),
            place(people, camp),
            ground.favoured.map(|beast| say![": ", good(beasts(beast))]),
            (day > 1).then(|| format!(", {} day", ordinal(day))),
            ".",
        ]
    };
    let land = |row: &LandRow| {
        say![format!("{}  {:<16}{:>+6}{:>6} in 6", row.marks, row.name, row.chance, row.monsters)]
    };
    let mut lines: Vec<_> = people.known_herds().map(|it| say![stay(people, it), "."]).collect();
    lines.extend((!lines.is_empty()).then(Line::default));
    lines.extend(region.camps().into_iter().map(ground));
    lines.extend([Line::default(), say![Span::quiet("Map Land              Find   Monsters")]]);
    lines.extend(HUNT.lands.iter().map(land));
    lines.push(say![format!("~~  {:<16}{:>+6}", "waterside", HUNT.waterside)]);
    lines
}
