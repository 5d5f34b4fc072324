//! The words of the Lost Valley.

mod camp;
mod journal;
mod nouns;
mod pages;
mod sheets;
mod tale;

use serde_json::{Value, json};

use crate::campaign::valley::{Condition, Event, Phase, Refusal, SQUADS, Valley};
use crate::campaign::words::{Page, Sheet, Told};
use crate::narrate::{Line, Span, say};

impl Told for Valley {
    fn facts(&self) -> Vec<Line> {
        let fit = self.living().filter(|(_, soldier)| soldier.is_fit()).count();
        vec![
            say![
                "Day ",
                Span::number(self.day),
                Span::quiet(format!(" ({} to spare)", self.spare_days))
            ],
            say!["Supply ", Span::number(self.supply)],
            say!["Fit ", Span::number(fit), Span::quiet(format!(" of {}", self.living().count()))],
        ]
    }

    fn page(&self) -> Page {
        match &self.phase {
            Phase::Tale { events, .. } => tale::tale(self, events),
            &Phase::Honours(who) => pages::honours(self, who),
            Phase::Camp => camp::camp(self),
            Phase::Dilemma => pages::dilemma(self),
            Phase::Muster => pages::muster(self),
            Phase::Battle => pages::briefing(self),
            &Phase::Over(ending) => tale::ending(self, &self.script().endings[ending]),
        }
    }

    fn sheets(&self, columns: u16) -> Vec<Sheet> {
        vec![
            Sheet::new(sheets::ROSTER, sheets::roster(self, columns)),
            Sheet::new("Lives", sheets::lives(self)),
            Sheet::new("Route", sheets::route(self)),
            Sheet::new("Memorial", sheets::memorial(self)),
        ]
    }

    fn tell(&self, event: &Event) -> Line {
        journal::entry(event)
    }

    fn is_heading(&self, event: &Event) -> bool {
        matches!(event, Event::Arrived { .. } | Event::Rested { .. } | Event::Ended { .. })
    }

    fn refusal(&self, refusal: &Refusal) -> Line {
        say![match refusal {
            Refusal::NotNow => "That cannot be done now.".to_owned(),
            Refusal::NoSuchThing => "There is no such choice.".into(),
            Refusal::NoPath => format!("No path leads there from {}.", self.place().name),
            Refusal::TooDear { price, supply } => {
                format!("That takes {price} supply, and there is {supply}.")
            }
            Refusal::NoTime => "There is no day to spare.".into(),
            Refusal::Needs(find) => format!("That takes {find}, which you do not have."),
            Refusal::AlreadyScouted => "A scout has been out from this camp already.".into(),
            Refusal::NoNeedToRest => "Everyone is fit, and there are no recruits to drill.".into(),
            Refusal::RosterFull => {
                format!("The expedition cannot feed more than {}.", Self::MOST_SOLDIERS)
            }
            Refusal::TooManyVehicles => {
                format!("There are crews for only {} vehicles.", Self::MOST_VEHICLES)
            }
            Refusal::Dead(who) => format!("{who} is dead."),
            Refusal::Unfit(who) => format!("{who} is not fit to go."),
            Refusal::NotWounded(who) => format!("{who} is not wounded."),
            &Refusal::SquadFull(squad) => {
                format!("{} is full: a squad has at most {}.", SQUADS[squad], Self::LARGEST_SQUAD)
            }
            &Refusal::NoneSpare(weapon) => format!(
                "There is no {} to spare. Buy one, or give whoever has it a rifle.",
                nouns::weapon(weapon)
            ),
            Refusal::NoChange => "That is so already.".into(),
            Refusal::NoRoom(room) => format!("Only {room} can go. Leave somebody behind first."),
            Refusal::OnFoot => "No vehicle can get in there.".into(),
            Refusal::NobodyGoes => "At least one soldier has to go.".into(),
        }]
    }

    fn state(&self) -> Value {
        let soldiers = self.soldiers.iter().map(|soldier| {
            json!({
                "name": soldier.name,
                "squad": SQUADS[soldier.squad],
                "leader": soldier.leads && soldier.is_alive(),
                "status": match soldier.condition {
                    Condition::Fit => "fit",
                    Condition::Tired => "tired",
                    Condition::Wounded => "wounded",
                    Condition::Dead(_) => "dead",
                },
                "goes": soldier.goes,
                "rep": soldier.rep(),
                "weapon": nouns::weapon(soldier.weapon),
                "abilities": soldier.abilities,
                "battles": soldier.battles,
                "kills": soldier.kills,
                "wounds": soldier.wounds,
            })
        });
        let vehicles = self.vehicles.iter().map(|it| {
            json!({"name": it.name, "kind": it.ride.kind(), "wrecked": it.wrecked_at.is_some()})
        });
        let beasts = self.beasts.iter().map(|it| {
            json!({"name": it.name, "kind": it.kind, "hp": it.hp, "slain": it.slain_at.is_some()})
        });
        json!({
            "day": self.day,
            "spare_days": self.spare_days,
            "supply": self.supply,
            "place": self.place().name,
            "battles": self.battles,
            "soldiers": Value::from_iter(soldiers),
            "vehicles": Value::from_iter(vehicles),
            "finds": self.finds,
            "beasts": Value::from_iter(beasts),
        })
    }
}
