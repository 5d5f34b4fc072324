//! The rulebook's tables, made from the same data that the rules play by.

use super::Table;
use super::entries::{habit, ruling, span};
use crate::content::bestiary;
use crate::engine::forecast;
use crate::engine::grid::{Going, Mobility, Terrain};
use crate::engine::model::{Aim, Attribute, Band, Delivery, Kind, Subclass, Test};
use crate::narrate::{self, capitalised, cells, percent};

pub fn named(name: &str) -> Option<Table> {
    Some(match name {
        "terrain" => terrain(),
        "bands" => bands(),
        "chances" => chances(),
        "weapons" => weapons(),
        "vehicles" => vehicles(),
        "units" => unit_list(),
        "creatures" => creature_list(),
        "in sight" => reactions(Test::InSight),
        "received fire" => reactions(Test::ReceivedFire),
        "meets fire" => reactions(Test::MeetsFire),
        "smells meat" => reactions(Test::SmellsMeat),
        "hears noise" => reactions(Test::HearsNoise),
        "habits" => Table::new(
            ["Subclass", "Habit"],
            Subclass::ALL.map(|subclass| cells![narrate::subclass(subclass), habit(subclass)]),
        ),
        "attributes" => attributes(),
        _ => return crate::campaign::rulebook_table(name),
    })
}

fn terrain() -> Table {
    let row = |terrain: Terrain| {
        let going = |mobility| match terrain.going(mobility) {
            Going::Full => "full",
            Going::Half => "half",
            Going::Impassable => "none",
        };
        let sight = match terrain {
            _ if terrain.is_cover() => "cover",
            Terrain::Rock | Terrain::Building | Terrain::Hill => "blocks",
            _ => "",
        };
        let name = format!("{} {}", terrain.symbol(), narrate::terrain(terrain));
        cells![name, going(Mobility::Army), going(Mobility::Creature), sight]
    };
    Table::new(["Ground", "Army", "Creatures", "Sight"], Terrain::ALL.map(row))
}

fn bands() -> Table {
    let bands = [
        ("Point blank", Band::PointBlank),
        ("Short", Band::Short),
        ("Medium", Band::Medium),
        ("Long", Band::Long),
    ];
    Table::new(["Range", "Needs"], bands.map(|(name, band)| cells![name, band.number()]))
}

fn chances() -> Table {
    let chance = |needs| percent(forecast::to_hit(&Aim::plain(Band::Fixed(needs))));
    let mut row = std::array::from_fn(|column| chance(column as u8 + 3));
    row[0] = "Hits".into();
    Table::new(["Needs", "4", "5", "6", "7", "8", "9", "10", "11", "12"], [row])
}

fn weapons() -> Table {
    let rows = bestiary().units().flat_map(|kind| {
        kind.attacks.iter().filter_map(|attack| {
            let [short, medium, long] = match attack.delivery {
                Delivery::Aimed { short, medium, long, .. } => {
                    [short, medium, long].map(|range| range.0.to_string())
                }
                Delivery::Shell { least, most } => {
                    [String::new(), String::new(), format!("{}-{}", least.0, most.0)]
                }
                _ => return None,
            };
            Some([kind.label.clone(), short, medium, long, attack.damage.to_string()])
        })
    });
    Table::new(["Unit", "Short", "Medium", "Long", "Damage"], rows)
}

fn vehicles() -> Table {
    let row = |kind: &Kind| {
        let ram = kind.ram.map(String::from).unwrap_or_default();
        cells![kind.label, kind.pace, span(kind.dv), kind.crew, kind.seats, ram]
    };
    let vehicles = bestiary().units().filter(|kind| kind.is_vehicle());
    Table::new(["Vehicle", "Move", "DV", "Crew", "Seats", "Ram"], vehicles.map(row))
}

fn unit_list() -> Table {
    let row = |kind: &Kind| cells![kind.label, kind.counter, kind.pace, span(kind.dv), kind.points];
    Table::new(["Unit", "Counter", "Move", "DV", "Points"], bestiary().units().map(row))
}

fn creature_list() -> Table {
    let row = |kind: &Kind| {
        let subclass = kind.subclass().map_or("", narrate::subclass);
        let hit_points = kind.hit_points.map(span).unwrap_or_default();
        cells![kind.label, subclass, kind.fast_pace, span(kind.dv), hit_points]
    };
    let rows = bestiary().creatures().map(row);
    Table::new(["Creature", "Subclass", "Fast", "DV", "Hit points"], rows)
}

fn reactions(test: Test) -> Table {
    let row = |subclass| {
        let [two, one, none] = [2, 1, 0]
            .map(|passed| ruling(bestiary().tables[0].ruling(test, passed, subclass)).to_string());
        [narrate::subclass(subclass).into(), two, one, none]
    };
    Table::new(["Subclass", "Passes 2", "Passes 1", "Passes 0"], Subclass::ALL.map(row))
}

fn attributes() -> Table {
    let of_creatures =
        |&attribute: &Attribute| bestiary().creatures().any(|kind| kind.has(attribute));
    let rows = enumset::EnumSet::all()
        .into_iter()
        .filter(of_creatures)
        .map(|each| [capitalised(narrate::attribute(each)), narrate::meaning(each).to_string()]);
    Table::new(["Attribute", "Effect"], rows)
}
