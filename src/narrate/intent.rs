//! What the enemy is expected to do, and what that will cost.

use super::{Ink, Line, Span, named, percent, say};
use crate::engine::forecast::{Chance, Deed, EnemyOutlook, Outlook, Tendency};
use crate::engine::model::{FigureId, Stance};
use crate::engine::view::View;

/// `≈44%`.
pub fn sampled(chance: Chance) -> String {
    format!("≈{}", percent(chance))
}

/// `≈1.4`, or `≈1.4 → 0.3` beside the outlook after an order.
pub fn losses(now: &Outlook, after: Option<&Outlook>) -> Line {
    let after = after.map(|after| {
        let ink = match after.losses - now.losses {
            _ if mean_losses(after) == mean_losses(now) => Ink::Quiet,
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

/// Without a rank.
pub fn short_name(view: View, id: FigureId) -> Span {
    let (title, name) = (named(view, id), view.name(id));
    if title.text.ends_with(&*name) { Span { text: name.into(), ..title } } else { title }
}

/// Follows "It".
fn deed(tendency: &Tendency) -> &'static str {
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

/// `≈89% attacks Okafor`. If it may be another, it is `Able`, or across squads `Okafor or another`.
pub fn tendency(view: View, tendency: &Tendency) -> Line {
    let (course, others) = (tendency.likeliest, &tendency.other_targets);
    let squad = course.target.and_then(|id| view[id].squad);
    let squad = squad.filter(|&it| others.iter().all(|&id| view[id].squad == Some(it)));
    let target = match (course.target, squad) {
        (Some(id), _) if others.is_empty() => say![" ", short_name(view, id)],
        (_, Some(it)) => say![" ", Span::new(Ink::Squad(it), &view.scenario().squad(it).name)],
        (Some(id), None) => say![" ", short_name(view, id), " or another"],
        (None, None) => say![(course.deed == Deed::Takes(Stance::Charging)).then_some(" somebody")],
    };
    let is_hostile = course.attacks() || course.deed == Deed::Takes(Stance::Charging);
    let ink = if is_hostile { Ink::Bad } else { Ink::Plain };
    say![Span::new(ink, format!("{} {}", sampled(tendency.chance), deed(tendency))), target]
}

/// `≈20% dies in all`, if it may die after it has attacked.
pub fn dies_in_all(enemy: &EnemyOutlook) -> Option<String> {
    let before = enemy.courses.iter().find(|it| it.deed == Deed::Dies).map_or(0.0, |it| it.chance);
    (enemy.dies > before).then(|| format!("{} dies in all", sampled(enemy.dies)))
}
