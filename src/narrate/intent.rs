//! What the enemy is expected to do, and what that will cost.

use super::{Ink, Line, Span, named, percent, say};
use crate::engine::forecast::{Chance, Deed, EnemyOutlook, Outlook, Tendency};
use crate::engine::model::Stance;
use crate::engine::view::View;

/// `≈44%`.
pub fn sampled(chance: Chance) -> String {
    format!("≈{}", percent(chance))
}

/// `≈1.4`, or `≈1.4 → 0.3` beside the outlook after an order.
pub fn losses(now: &Outlook, after: Option<&Outlook>) -> Line {
    let after = after.map(|after| {
        let ink = match after.losses - now.losses {
            _ if mean_losses(after) == mean_losses(now) => Ink::Number,
            ..0.0 => Ink::Good,
            _ => Ink::Bad,
        };
        say![" → ", Span::new(ink, mean_losses(after))]
    });
    say![Span::number(format!("≈{}", mean_losses(now))), after]
}

/// To a tenth, and never rounded down to none.
pub fn mean_losses(outlook: &Outlook) -> String {
    match outlook.losses {
        0.0 => "0".to_owned(),
        few @ ..0.095 => format!("{:.2}", few.max(0.01)),
        more => format!("{more:.1}"),
    }
}

/// `Pte Okafor ≈41%`, for each who may fall, likeliest first.
pub fn at_risk<'a>(view: View<'a>, outlook: &'a Outlook) -> impl Iterator<Item = Line> + 'a {
    outlook.at_risk.iter().map(move |&(id, chance)| say![named(view, id), " ", sampled(chance)])
}

/// Follows "It".
pub fn deed(tendency: &Tendency) -> &'static str {
    let stays = tendency.likeliest.path.len() == 1;
    match tendency.likeliest.deed {
        Deed::Attacks(_) => "attacks",
        Deed::Dies => "dies",
        Deed::Takes(Stance::Calm) if stays => "stays",
        Deed::Takes(Stance::Calm | Stance::Approaching) => "moves",
        Deed::Takes(Stance::Charging) => "runs at",
        Deed::Takes(Stance::Hiding) => "hides",
        Deed::Takes(Stance::Scavenging) => "goes to meat",
        Deed::Takes(Stance::Halted) => "halts",
        Deed::Takes(Stance::Feeding) => "feeds",
        Deed::Takes(Stance::Retreating) => "retreats",
        Deed::Takes(Stance::Fleeing) => "flees",
    }
}

/// `≈89% attacks Pte Okafor or another`.
pub fn tendency(view: View, tendency: &Tendency) -> Line {
    let course = tendency.likeliest;
    let target = match course.target {
        Some(id) => say![" ", named(view, id), tendency.has_other_targets.then_some(" or another")],
        None => say![(course.deed == Deed::Takes(Stance::Charging)).then_some(" somebody")],
    };
    let ink = if course.attacks() { Ink::Bad } else { Ink::Plain };
    say![Span::new(ink, format!("{} {}", sampled(tendency.chance), deed(tendency))), target]
}

/// `Dies ≈20% in all`, if it may die after it has attacked.
pub fn dies_in_all(enemy: &EnemyOutlook) -> Option<String> {
    let before = enemy.courses.iter().find(|it| it.deed == Deed::Dies).map_or(0.0, |it| it.chance);
    (enemy.dies > before).then(|| format!("Dies {} in all", sampled(enemy.dies)))
}
