//! The words of the Lost Valley.

use serde_json::{Value, json};

use super::{Choice, Page, Sheet, Told};
use crate::campaign::valley::{Event, Order, Refusal, Valley};
use crate::campaign::{Rules, Stage};
use crate::narrate::{Line, Span, say};

impl Told for Valley {
    fn facts(&self) -> Vec<Line> {
        vec![say!["Battles ", Span::number(self.fought)]]
    }

    fn page(&self) -> Page {
        match self.stage() {
            Stage::Decision => {
                let march = Choice::order("March on", Order::March).about("Into the next battle.");
                let scout = Choice::order("Scout", Order::Scout).note("2d6");
                Page::new("Camp", vec![say!["The fires are lit."]], vec![march, scout])
            }
            Stage::Fight => Page::new("Contact", vec![say!["Something is coming."]], vec![]),
            Stage::Over { .. } => Page::new("The end", vec![say!["It is over."]], vec![]),
        }
    }

    fn sheets(&self, _columns: u16) -> Vec<Sheet> {
        vec![Sheet { title: "Record", lines: vec![say!["Won ", Span::number(self.won)]] }]
    }

    fn tell(&self, event: &Event) -> Line {
        match event {
            Event::Scouted(roll) => say!["The scouts throw ", *roll, "."],
            Event::Fought { won } => say![if *won { "A victory" } else { "A defeat" }],
        }
    }

    fn is_heading(&self, event: &Event) -> bool {
        matches!(event, Event::Fought { .. })
    }

    fn refusal(&self, Refusal::AlreadyScouted: &Refusal) -> Line {
        say!["The scouts have been out already."]
    }

    fn state(&self) -> Value {
        json!({"battles": self.fought})
    }
}
