//! What there is to look up: the wolves, the tables and the winter.

use super::{country, family};
use crate::campaign::pack::{Health, Pack, Test, Wolf};
use crate::campaign::words::*;
use crate::engine::dice::Face;

pub const CALENDAR: &str = "Winter";

pub fn all(pack: &Pack) -> Vec<Sheet> {
    vec![
        Sheet::new("Wolves", wolves(pack)),
        Sheet::new("Country", country::sheet(pack)),
        Sheet::new("Tables", Test::ALL.into_iter().flat_map(|it| table(pack, it)).collect()),
        Sheet::new(CALENDAR, winter(pack)),
    ]
}

/// The one word that matters most about a wolf.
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

/// With the dice that its odds are for, if that could be in doubt.
pub fn title(pack: &Pack, test: Test) -> String {
    match test {
        Test::Perception => "Perception, for each wolf".into(),
        Test::Luck => "Luck".into(),
        Test::Selection => "Target selection".into(),
        Test::Rank => format!("Break the rank, best of {}", pack.rank_throwers()),
    }
}

/// `2-11`, or `19`.
pub fn faces(from: Face, to: Face) -> String {
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}

/// In order of rank, then the dead, then the pups.
fn wolves(pack: &Pack) -> Vec<Line> {
    let dead = (0..pack.wolves.len()).filter(|&place| !pack.wolves[place].is_alive());
    let wolves = pack.ranks().into_iter().chain(dead).flat_map(|place| wolf(pack, place));
    let strife = pack.leader.map(|_| say![Span::quiet(family::strife(pack))]);
    wolves.chain(family::litter(pack)).chain(strife).collect()
}

fn wolf(pack: &Pack, place: usize) -> [Line; 3] {
    let wolf = &pack.wolves[place];
    let rank = match Some(place) {
        it if it == pack.leader => ", leader",
        it if it == pack.second() && pack.leader.is_some() => ", second",
        _ => "",
    };
    let (nature, name) = (wolf.nature.row(), Span::number(&wolf.name));
    let hunger =
        (wolf.hunger > 0).then(|| format!(", {} unfed", counted(wolf.hunger.into(), "night")));
    let eats = wolf
        .is_alive()
        .then(|| say![hunger, format!(", eats {}, {}", pack.appetite(wolf), wolf.role)]);
    let hp = format!("{} of {} hit points", wolf.hp, Wolf::FULL_HP);
    let standing =
        phrase!("{} the {}{rank}: {}, {hp}{}.", name, &*nature.name, condition(wolf), eats);
    let does = format!("{} As leader, {}.", nature.does, family::gift(nature.gift));
    [standing, say![Span::quiet(does)], Line::default()]
}

fn table(pack: &Pack, test: Test) -> Vec<Line> {
    let rows = pack.bands(test).into_iter().map(|band| {
        let row = format!("{:>5}  {:<20}", faces(band.from, band.to), band.words);
        say![row, Span::quiet(format!("{:>4}", percent(band.chance)))]
    });
    let heading = say![Span::number(title(pack, test))];
    [heading].into_iter().chain(rows).chain([Line::default()]).collect()
}

fn winter(pack: &Pack) -> Vec<Line> {
    let (mut lines, mut first) = (Vec::new(), 1);
    if let Some((meat, days)) = pack.larder.next_to_spoil() {
        let keeps =
            phrase!("The oldest meat, {}, keeps for {}.", meals(meat), counted(days, "night"));
        lines.extend([keeps, Line::default()]);
    }
    for season in &pack.winter.seasons {
        let mut beasts = season.beasts.clone();
        beasts.dedup();
        let beasts = listed(beasts.iter().map(|beast| &beast.row().plural));
        let (last, eats) = (first + season.days - 1, pack.ration(season));
        let (cold, colder) = (season.cold, 2 * season.cold);
        lines.extend([
            phrase!("{}, days {first} to {last}", Span::number(&season.name)),
            phrase!(
                "A wolf eats {eats} meals. A hungry night costs {cold} hit points, the next \
                 {colder}, and so on. The herds are {beasts}."
            ),
            Line::default(),
        ]);
        first = last + 1;
    }
    let (each, most) = (pack.winter.whelp, Pack::LARGEST_LITTER);
    lines.extend((each > 0).then(|| {
        phrase!(
            "{}. Each {each} meals that are left raise a new pup, up to {most}.",
            Span::number("Spring")
        )
    }));
    lines
}
