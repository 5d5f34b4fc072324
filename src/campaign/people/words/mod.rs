//! The words of the People.

mod camp;
mod ending;
mod journal;
mod news;
mod odds;
mod pages;
mod sheets;
mod terms;

use serde_json::{Value, json};

pub use self::odds::{factor_name, parts};
pub use self::terms::place;
use self::terms::time_of_day;
use crate::campaign::people::tables::TRIBE;
use crate::campaign::people::{Event, Hunter, Order, PARTY, People, Phase, Refusal, Region};
use crate::campaign::words::{Page, Sheet, Told, bad};
use crate::engine::grid::Cell;
use crate::engine::model::same_name;
use crate::narrate::{Line, Span, counted, say};

impl Told for People {
    fn facts(&self) -> Vec<Line> {
        let day = say!["Day ", Span::number(self.time.day()), format!("/{}", TRIBE.days)];
        let rain = (self.rained == Some(self.time.day())).then_some(", rain");
        let ink = if self.is_running_low() { bad } else { Span::number };
        let days = counted(self.days_in_store() as usize, "day");
        let lasts = self.ending().is_none().then(|| say![" (", ink(days), ")"]);
        let load = say!["Load ", Span::number(self.load.total()), format!("/{}", self.capacity())];
        let starved = say!["Starved ", bad(self.starved), format!("/{}", TRIBE.hunger.deaths)];
        let facts = [
            Some(say![day, " ", time_of_day(self.time), rain]),
            Some(say!["Store ", ink(self.store.total().to_string()), lasts]),
            (!self.is_home()).then_some(load),
            (self.starved > 0).then_some(starved),
        ];
        facts.into_iter().flatten().collect()
    }

    fn page(&self) -> Page {
        match &self.phase {
            Phase::Opening => pages::opening(self),
            Phase::Free if self.is_home() => camp::caves(self),
            Phase::Free => camp::camp(self),
            Phase::Trail(trail) => pages::trail(self, trail),
            Phase::Fight(encounter) => pages::briefing(encounter),
            &Phase::Over(ending) => ending::page(self, ending),
        }
    }

    fn news(&self, events: &[&Event]) -> Line {
        news::of(self, events)
    }

    fn sheets(&self, columns: u16) -> Vec<Sheet> {
        sheets::all(self, columns.into())
    }

    fn tell(&self, event: &Event) -> Line {
        journal::tell(event)
    }

    fn is_heading(&self, event: &Event) -> bool {
        matches!(event, Event::Dawn { .. } | Event::Ended(_))
    }

    fn refusal(&self, refusal: &Refusal) -> Line {
        let (least, most) = PARTY.into_inner();
        say![match refusal {
            Refusal::NotNow => "There is another decision to be made first.".into(),
            Refusal::TooFew(size) => {
                format!("A party needs at least {least} fit hunters, not {size}.")
            }
            Refusal::TooMany(size) => format!("A party has at most {most} hunters, not {size}."),
            &Refusal::OnlyFit(fit) => format!("You have only {}.", counted(fit, "fit hunter")),
            Refusal::NoLeader => "The party has no leader. Choose one first.".into(),
            Refusal::NoSuchHunter(name) => format!("No hunter is called {name:?}."),
            Refusal::LaidUp(name) => format!("{name} is laid up with wounds."),
            Refusal::NotInTheParty(name) => format!("{name} is not in the party."),
            Refusal::InTheParty(name) => format!("{name} is in the party already."),
            Refusal::OffTheMap(cell) => {
                format!("{cell} is off the map, which runs from 0,0 to {}.", Region::BOUNDS.to)
            }
            Refusal::AlreadyThere => "The party is there already.".into(),
            Refusal::TooFar(cell) => {
                format!("A Hunt Turn moves one cell, and {cell} is farther. March there first.")
            }
            Refusal::OnlyAtTheCaves => "Hunters join and leave the party at the Caves.".into(),
            Refusal::NotAtTheCaves => "That is done out in the country, not at the Caves.".into(),
            Refusal::NothingToSmoke => "The party has no fresh meat.".into(),
        }]
    }

    fn state(&self) -> Value {
        let hunter = |it: &Hunter| {
            json!({
                "name": it.name, "weapon": it.weapon.draft().name, "mutation": it.mutation,
                "tracking": it.tracking(), "level": it.level(), "experience": it.experience,
                "hp": it.hp(), "fit": it.is_fit(), "in_party": it.in_party,
            })
        };
        let ground = |camp: Cell| {
            let ground = self.region.ground(camp);
            json!({
                "name": ground.name, "camp": camp, "land": self.region.land(camp).row().name,
                "known_for": ground.favoured, "chance": self.chance_at(camp).total(),
            })
        };
        json!({
            "day": self.time.day(), "days": TRIBE.days, "hunt_turn": self.time.turn() + 1,
            "store": self.store.total(), "mouths": self.mouths(), "starved": self.starved,
            "at": self.at, "caves": self.region.caves,
            "load": self.load.total(), "capacity": self.capacity(),
            "leader": self.leader().map(|leader| &leader.name),
            "searchers": Value::from_iter(self.searchers().iter().map(|it| it.name.as_str())),
            "hunters": Value::from_iter(self.hunters.iter().map(hunter)),
            "grounds": Value::from_iter(self.region.camps().into_iter().map(ground)),
        })
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("party N", "Make up a party of 3 to 24, at the Caves."),
            ("take NAME, leave NAME", "Change the party by one hunter."),
            ("lead NAME", "Choose the leader of the hunt."),
            ("search N", "So many search, and the rest stay in camp."),
            ("march X,Y | GROUND", "March there and make camp."),
            ("hunt [X,Y]", "Hunt until something happens, or for one turn in a cell nearby."),
            ("smoke, rest, home", "Smoke meat for a turn; wait for morning; march to the Caves."),
        ]
    }

    fn read(&self, verb: &str, rest: &str) -> Option<Result<Order, String>> {
        let rest = rest.trim();
        let number = || rest.parse().map_err(|_| format!("Say how many, as in: {verb} 8"));
        let name = || {
            let given = (!rest.is_empty()).then(|| rest.to_owned());
            given.ok_or_else(|| format!("Say who, as in: {verb} NAME"))
        };
        Some(match (verb, rest) {
            ("party", _) => number().map(Order::Muster),
            ("search", _) => number().map(Order::Search),
            ("take", _) if !same_name(rest, "command") => name().map(Order::Take),
            ("leave", _) if !rest.contains(' ') => name().map(Order::Leave),
            ("lead", _) => name().map(Order::Lead),
            ("march", _) => read_place(&self.region, rest).map(Order::March),
            ("hunt", "" | "on") => Ok(Order::HuntOn),
            ("hunt", _) if !rest.starts_with(char::is_alphabetic) => {
                read_place(&self.region, rest).map(Order::Hunt)
            }
            ("smoke", "") => Ok(Order::Smoke),
            ("rest", "") => Ok(Order::Rest),
            ("home", "") => Ok(Order::March(self.region.caves)),
            _ => return None,
        })
    }
}

/// A cell, or the camp of a ground.
fn read_place(region: &Region, text: &str) -> Result<Cell, String> {
    let camp = region.camps().into_iter().find(|&camp| same_name(&region.ground(camp).name, text));
    let cell = text.split_once(',').and_then(|(x, y)| {
        let number = |part: &str| part.trim().parse::<i16>().ok();
        Some(Cell::new(number(x)?, number(y)?))
    });
    let last = Region::BOUNDS.to;
    camp.or(cell).ok_or_else(|| format!("Give a ground's name, or a cell from 0,0 to {last}."))
}
