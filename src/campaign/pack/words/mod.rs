//! The words of The Pack.

mod choices;
mod ending;
mod journal;
mod pages;
mod sheets;

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};

pub use self::sheets::{condition, faces, title};
use crate::campaign::pack::{Event, Order, Pack, Refusal, Step, Trait, WINTER, Wolf};
use crate::campaign::words::{Page, Sheet, Told, bad, good, meals};
use crate::content::{clean_line, ron_options};
use crate::engine::model::same_name;
use crate::narrate::{Line, Span, counted, listed, say};

static TALES: LazyLock<Tales> = LazyLock::new(|| {
    let text = include_str!("../../../../assets/pack/tales.ron");
    ron_options().from_str(text).expect("the tales are sound")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tales {
    nothing: Vec<String>,
    lone_prey: Vec<String>,
    carrion: Vec<String>,
    lives: Vec<Life>,
    partings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Life {
    id: Trait,
    was: String,
    spring: String,
    mourned: String,
}

fn hours(hours: u8) -> String {
    counted(hours.into(), "hour")
}

fn wolves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "wolf" } else { "wolves" })
}

fn read_size(text: &str) -> Result<Order, String> {
    let size = text.trim().parse().map_err(|_| "Give the number of wolves, from 3 to 8.")?;
    Ok(Order::Size(size))
}

/// A wolf by its name, or by its number in the pack.
fn find(pack: &Pack, name: &str) -> Result<usize, String> {
    let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
    let named = pack.wolves.iter().position(|wolf| same_name(&wolf.name, name));
    named.or_else(numbered).ok_or_else(|| {
        format!("Name one of the pack: {}.", listed(pack.wolves.iter().map(|wolf| &wolf.name)))
    })
}

impl Told for Pack {
    fn facts(&self) -> Vec<Line> {
        if self.step == Step::Gathering {
            return vec![say![wolves(self.wolves.len())]];
        }
        vec![
            say!["Day ", Span::number(self.day), format!(" of {}", WINTER.days())],
            say![self.season().name.as_str()],
            say!["Light ", Span::number(format!("{}h", self.hours))],
            say!["Meat ", Span::number(self.larder.total()), format!(", need {}", self.need())],
        ]
    }

    fn page(&self) -> Page {
        pages::page(self)
    }

    fn news(&self, events: &[&Event]) -> Line {
        Line::joined(events.iter().filter_map(|event| journal::headline(event)), " ")
    }

    fn sheets(&self, _columns: u16) -> Vec<Sheet> {
        sheets::all(self)
    }

    fn tell(&self, event: &Event) -> Line {
        journal::tell(event)
    }

    fn is_heading(&self, event: &Event) -> bool {
        matches!(event, Event::Dawn { .. } | Event::Ended { .. })
    }

    fn refusal(&self, refusal: &Refusal) -> Line {
        let (least, most) = Self::SIZES.into_inner();
        say![match refusal {
            Refusal::Size(size) => format!("A pack is {least} to {most} wolves, not {size}."),
            Refusal::BadName => format!(
                "A name begins with a letter, and has at most {} letters, digits, spaces or \
                 hyphens.",
                Wolf::LONGEST_NAME
            ),
            Refusal::NameTaken(name) => format!("There is a wolf called {name} already."),
            Refusal::NoSuchWolf => format!("The pack has only {}.", wolves(self.wolves.len())),
            Refusal::KnockedOut(name) => {
                format!("{name} is knocked out, and takes no orders until back above 0 hit points.")
            }
            Refusal::Dead(name) => format!("{name} is dead."),
            Refusal::Already { wolf, resting: true } => format!("{wolf} is resting already."),
            Refusal::Already { wolf, resting: false } => format!("{wolf} is running already."),
            Refusal::Leading(name) => format!("{name} found this trail, and has to lead it."),
            Refusal::NobodyRuns => "No wolf is running. Call one out of the den first.".into(),
            Refusal::TooLate { left: 0, .. } => "The light has gone.".into(),
            Refusal::TooLate { needs, left } => {
                format!("That takes {}, and the light lasts {}.", hours(*needs), hours(*left))
            }
            Refusal::HerdSearched => "A small herd allows only one try.".into(),
            Refusal::NothingEasier => "It is alone, so there is nothing to choose from.".into(),
            Refusal::NotBegun => "The winter has not begun.".into(),
            Refusal::Begun => "That was settled before the winter began.".into(),
            Refusal::NotNow => "That is not one of the choices now.".into(),
        }]
    }

    fn state(&self) -> Value {
        let wolf = |wolf: &Wolf| {
            let status = ["active", "down", "dead"][wolf.health() as usize];
            json!({
                "name": wolf.name, "trait": wolf.nature.row().name, "hp": wolf.hp, "status": status,
                "hunger": wolf.hunger, "resting": wolf.resting, "stuck": wolf.stuck,
            })
        };
        json!({
            "day": self.day,
            "days": WINTER.days(),
            "season": self.season().name,
            "weather": self.weather,
            "hours": self.hours,
            "meals": self.larder.total(),
            "need": self.need(),
            "death": self.can_die,
            "step": self.step,
            "wolves": Value::from_iter(self.wolves.iter().map(wolf)),
        })
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("size N", "Before the winter: have 3 to 8 wolves."),
            ("name WOLF NAME", "Before the winter: rename a wolf, given by its name or number."),
            ("death on|off", "Before the winter: whether wolves can die."),
            ("begin", "Begin the winter."),
            ("track", "Spend an hour on perception."),
            ("follow", "Follow the trail, and throw for luck."),
            ("take", "Take lone prey or carrion."),
            ("select", "Spend an hour on target selection."),
            ("go", "Break the rank and go in."),
            ("rest WOLF", "Leave a wolf in the den."),
            ("run WOLF", "Call it out again."),
            ("stand", "Fight the scavengers for the kill."),
            ("yield", "Give way to them."),
            ("sleep", "End the day."),
        ]
    }

    fn read(&self, verb: &str, rest: &str) -> Option<Result<Order, String>> {
        Some(Ok(match (verb, rest.trim().to_lowercase().as_str()) {
            ("size", size) => return Some(read_size(size)),
            ("name", _) if !same_name(rest, "the wolves") => {
                let (wolf, name) = rest.trim().split_once(' ').unwrap_or((rest, ""));
                return Some(find(self, wolf).map(|wolf| Order::Name(wolf, clean_line(name))));
            }
            ("rest", wolf) if wolf != "or run" => return Some(find(self, wolf).map(Order::Rest)),
            ("run", wolf) => return Some(find(self, wolf).map(Order::Run)),
            ("death", "on") => Order::Death(true),
            ("death", "off") => Order::Death(false),
            ("death", _) => return Some(Err("Type death on, or death off.".into())),
            ("begin", "") => Order::Begin,
            ("track", "") => Order::Track,
            ("follow", "") => Order::Follow,
            ("take", "") => Order::Snatch,
            ("select", "") => Order::Select,
            ("go", "" | "in") => Order::GoIn,
            ("stand", "") => Order::Stand,
            ("yield", "") => Order::GiveWay,
            ("sleep", "") => Order::Sleep,
            _ => return None,
        }))
    }
}
