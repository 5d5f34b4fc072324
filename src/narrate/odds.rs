//! Hit numbers and chances.

use super::{Ink, Line, Span, say};
use crate::engine::dice::{Reading, Tag, Throw};
use crate::engine::forecast::{Chance, Reactions};
use crate::engine::model::{Aim, Band, Hp, Party, Response, Scenario, Test};
use crate::engine::view::Scene;

/// Only what cannot happen shows as `0%`, and only what must as `100%`.
///
/// ```
/// # use monster_hunt::narrate::percent;
/// let chances = [0.0, 0.001, 4.0 / 9.0, 0.999, 1.0];
/// assert_eq!(chances.map(percent), ["0%", "<1%", "44%", ">99%", "100%"]);
/// ```
pub fn percent(chance: Chance) -> String {
    // Sums of exact chances fall short of 1 by less than this.
    const ROUNDING: Chance = 1e-12;
    match (chance * 100.0).round() as u8 {
        0 if chance > 0.0 => "<1%".to_owned(),
        100 if chance < 1.0 - ROUNDING => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// `medium 8, DV 2, cover 2`.
pub fn aim_parts(aim: &Aim) -> String {
    let band = match aim.band {
        Band::PointBlank => "point blank",
        Band::Short => "short",
        Band::Medium => "medium",
        Band::Long => "long",
        Band::Fixed(_) if aim.attack.is_none() => "ram",
        Band::Fixed(_) => "strike",
    };
    let mut parts = format!("{band} {}", aim.band.number());
    if aim.dv > 0 || aim.behind || aim.feeding {
        parts += &format!(", DV {}", aim.dv);
        parts += if aim.behind { " from behind" } else { "" };
        parts += if aim.feeding { " while feeding" } else { "" };
    }
    let penalties =
        [(aim.cover, "cover"), (aim.moving, "moving"), (aim.small_target, "small target")];
    for (_, name) in penalties.into_iter().filter(|&(applies, _)| applies) {
        parts += &format!(", {name} {}", Aim::PENALTY);
    }
    if aim.ambush {
        parts += &format!(", less {} from hiding", Aim::PENALTY);
    }
    parts
}

/// `needs 10 (medium 8, DV 2)`.
pub fn aim(aim: &Aim) -> Line {
    say!["needs ", Span::number(aim.needs()), format!(" ({})", aim_parts(aim))]
}

pub const fn test(test: Test) -> &'static str {
    match test {
        Test::InSight => "In Sight",
        Test::ReceivedFire => "Received Fire",
        Test::Prey => "Reaction of Prey",
        Test::MeetsFire => "Meets Fire",
        Test::SmellsMeat => "Smells Meat",
        Test::HearsNoise => "Hears Noise",
    }
}

/// Follows "It".
pub const fn response(response: Response) -> &'static str {
    match response {
        Response::Charge => "charges",
        Response::CarryOn => "carries on",
        Response::Hide => "hides",
        Response::Halt => "halts",
        Response::MoveTowards => "moves closer",
        Response::GoToCarcass => "looks for carrion",
        Response::Retreat => "retreats",
        Response::Flee => "flees",
        Response::Scatter => "scatters",
        Response::GoToMeat => "goes to the meat",
        Response::KeepOff => "keeps off",
        Response::BackAway => "backs away",
    }
}

/// `44% charges, 44% carries on, 11% retreats`.
pub fn responses(reactions: &Reactions) -> Line {
    chances(&reactions.responses)
}

/// The same, for any test.
pub fn chances(responses: &[(Response, Chance)]) -> Line {
    let each = responses.iter().map(|&(result, chance)| {
        let ink = if result == Response::Charge { Ink::Bad } else { Ink::Plain };
        Span::new(ink, format!("{} {}", percent(chance), response(result)))
    });
    Line::joined(each, ", ")
}

/// `If attacked: 44% charges, 44% carries on, 11% retreats`.
pub fn reactions(reactions: &Reactions) -> Line {
    let lead = match reactions.test {
        Test::InSight => "On sight: ",
        Test::ReceivedFire => "If attacked: ",
        Test::Prey => "If alarmed: ",
        Test::MeetsFire => "Near fire: ",
        Test::SmellsMeat => "Smelling meat: ",
        Test::HearsNoise => "At a noise: ",
    };
    say![lead, responses(reactions)]
}

/// A spread of damage as bars, such as `0`, `1-5`, `6-10` and `11+`, leaving out the impossible.
pub fn damage_bands(damage: &[(Hp, Chance)]) -> Vec<(String, Chance)> {
    let hurts = damage.iter().filter(|(lost, _)| lost.0 > 0);
    let hit: Chance = hurts.clone().map(|(_, chance)| chance).sum();
    let mean = hurts.map(|&(lost, chance)| f64::from(lost.0) * chance).sum::<f64>() / hit;
    let width = [2, 5, 10, 20].into_iter().find(|&it| mean <= 2.0 * f64::from(it)).unwrap_or(50);
    let bands = [(0, 0), (1, width), (width + 1, 2 * width), (2 * width + 1, u16::MAX)];
    let band = |(least, most): (u16, u16)| {
        let inside = damage.iter().filter(|(lost, _)| (least..=most).contains(&lost.0));
        let label = match most {
            0 => "0".to_owned(),
            u16::MAX => format!("{least}+"),
            _ => format!("{least}-{most}"),
        };
        Some((label, inside.map(|&(_, chance)| chance).reduce(|sum, chance| sum + chance)?))
    };
    bands.into_iter().filter_map(band).collect()
}

/// Asks for real dice in a battle: `T. rex at Pte Okafor: Throw 2d6 to hit (needs 4)`.
pub fn throw_in(scenario: &Scenario, scene: &Scene, asked: &Throw) -> String {
    let name = |tag: Tag| match Party::from(tag) {
        Party::Figure(id) => {
            scene.piece(id).map(|piece| scenario.title_of(piece.origin, piece.part))
        }
        Party::Squad(id) => scenario.squads.get(id.index()).map(|squad| squad.name.clone()),
    };
    match asked.parties.map(|tag| tag.and_then(name)) {
        [Some(who), Some(target)] => format!("{who} at {target}: {}", throw(asked)),
        [Some(who), None] => format!("{who}: {}", throw(asked)),
        _ => throw(asked),
    }
}

/// Asks for real dice: `Throw 2d6 to hit (needs 8)`.
pub fn throw(throw: &Throw) -> String {
    let reading = match throw.reading {
        Reading::Total => String::new(),
        Reading::AtLeast(total) => format!(" (needs {total})"),
        Reading::Passes(face) => format!(" (a die passes on {face} or less)"),
        Reading::Best(face) => format!(" (either die needs {face})"),
    };
    format!("Throw {} {}{reading}", throw.pool, throw.purpose)
}
