//! What the enemy is expected to do.

use serde_json::{Value, json};

use super::ToJson;
use crate::engine::forecast::{Course, Deed, Outlook};
use crate::engine::model::Stance;
use crate::engine::view::View;

pub fn intent(view: View, outlook: &Outlook) -> Value {
    let outcome = |course: &Course| {
        json!({
            "chance": rounded(course.chance),
            "does": does(course.deed),
            "target": course.target.map(|id| view.name(id)),
            "to": course.end().to_json(),
            "attacks": course.attacks(),
            "path": course.path[1..].to_json(),
        })
    };
    let creatures = outlook.enemies.iter().map(|enemy| {
        json!({
            "name": view.name(enemy.who),
            "outcomes": enemy.courses.iter().map(outcome).collect::<Value>(),
            "dies": rounded(enemy.dies),
            "commanded": enemy.is_commanded,
        })
    });
    let at_risk = outlook.at_risk.iter();
    let at_risk = at_risk.map(|&(id, it)| json!({"name": view.name(id), "chance": rounded(it)}));
    json!({
        "expected_losses": rounded(outlook.losses),
        "creatures": creatures.collect::<Value>(),
        "at_risk": at_risk.collect::<Value>(),
        "samples": outlook.samples,
    })
}

fn rounded(mean: f64) -> f64 {
    (mean * 1e4).round() / 1e4
}

/// Where there is a response of the same meaning, this is its name.
const fn does(deed: Deed) -> &'static str {
    let stance = match deed {
        Deed::Attacks(Stance::Charging) => return "charge",
        Deed::Attacks(_) => return "attack",
        Deed::Dies => return "die",
        Deed::Takes(stance) | Deed::GetsThrough(stance) | Deed::GetsNoTurn(stance) => stance,
    };
    match stance {
        Stance::Charging => "charge",
        Stance::Calm => "carry_on",
        Stance::Hiding => "hide",
        Stance::Approaching => "move_towards",
        Stance::Scavenging => "go_to_carcass",
        Stance::Halted => "halt",
        Stance::Feeding => "feed",
        Stance::BackingOff | Stance::Retreating => "retreat",
        Stance::Asleep => "sleep",
        Stance::Fleeing => "flee",
    }
}
