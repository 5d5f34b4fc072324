//! What the enemy is expected to do, and what that will cost.

use itertools::Itertools;

use super::fieldcraft::a_trap;
use super::goals::{any_of, names};
use super::grammar::agreeing;
use super::{Ink, Line, Span, capitalised, forces, named, percent, say, some};
use crate::engine::forecast::{Chance, Course, Deed, EnemyOutlook, Outlook, Tendency};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{
    Arrival, Ending, FigureId, Hazard, Objective, ObjectiveId, Outcome, Phase, Scenario, Stance,
};
use crate::engine::rules::civilians::is_menacing;
use crate::engine::view::{Scene, Trace, View};

/// Fewer figures than this are not worth a row.
const LEAST_MEAN: f64 = 0.025;
/// Any more tendencies than this, and any less likely than this, are left to the details.
const MOST_TENDENCIES: usize = 3;
const LEAST_CHANCE: Chance = 0.025;

/// `≈44%`, or `<1%`.
pub fn sampled(chance: Chance) -> String {
    let figure = percent(chance);
    if figure.starts_with(['<', '>']) { figure } else { format!("≈{figure}") }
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

pub fn mean_losses(outlook: &Outlook) -> String {
    to_a_tenth(outlook.losses)
}

/// Never rounded down to none.
fn to_a_tenth(mean: f64) -> String {
    match mean {
        0.0 => "0".to_owned(),
        few @ ..0.095 => format!("{:.2}", few.max(0.01)),
        more => format!("{more:.1}"),
    }
}

/// `≈0.3`, if enough may flee the table to speak of.
pub fn fled(outlook: &Outlook) -> Option<String> {
    (outlook.fled >= LEAST_MEAN).then(|| format!("≈{}", to_a_tenth(outlook.fled)))
}

/// `≈2.7`, if any enemies may get to where they are going.
pub fn getting_through(outlook: &Outlook) -> Option<String> {
    let mean: f64 = outlook.enemies.iter().map(|it| it.chance_that(Course::gets_through)).sum();
    (mean >= LEAST_MEAN).then(|| format!("≈{}", to_a_tenth(mean)))
}

/// `Baby Bear gets through`: the likeliest cause of a defeat.
pub fn cause_of_defeat(view: View, outlook: &Outlook) -> Option<Line> {
    let (scenario, Outcome { winner, ending }) = (view.scenario(), outlook.defeated_by?);
    let wanted = |side, place: ObjectiveId| scenario.side(side).objectives.get(place.index());
    let words = match ending {
        Ending::Beaten(_) => "too many are lost".to_owned(),
        Ending::TurnLimit | Ending::Trophies => "time runs out".to_owned(),
        Ending::Failed(side, place) => match wanted(side, place)? {
            Objective::Protect(figures) => format!("{} is lost", any_of(scenario, figures)),
            Objective::Destroy(figures) => format!("{} gets away", any_of(scenario, figures)),
            task => format!("too few can reach {}", task.zone()?.name),
        },
        Ending::Achieved(place) => match wanted(winner?, place)? {
            Objective::Reach { zone, .. } => {
                let is_likely = |it: &&EnemyOutlook| {
                    it.chance_that(Course::gets_through) >= outlook.defeat / 4.0
                };
                let who = outlook.enemies.iter().filter(is_likely).map(|it| it.who).collect_vec();
                if !who.is_empty() {
                    let verb = agreeing(" gets through", who.len() == 1);
                    return Some(say![some(view, &who), verb]);
                }
                format!("the enemy reaches {}", zone.name)
            }
            Objective::Hold { zone, .. } => format!("the enemy holds {}", zone.name),
            Objective::Destroy(figures) => format!("you lose {}", names(scenario, figures)),
            Objective::Trophies { .. } => "the enemy scores enough".to_owned(),
            Objective::Protect(_) | Objective::HoldOut => return None,
        },
        Ending::Conceded(_) | Ending::Won(_) | Ending::Defeated(..) => return None,
    };
    Some(say![words])
}

/// `Not counted: 3 Giant ants, just out of sight and in reach.` These are the enemies that the side
/// has lost sight of since they last could move, and that could attack from where they were.
pub fn out_of_sight(view: View, scene: &Scene) -> Option<Line> {
    let scenario = view.scenario();
    let turns_ago = u16::from(matches!(view.phase(), Phase::Creatures(_)));
    let kind_of = |trace: &Trace| scenario.muster(trace.origin).kind;
    let is_a_threat = |trace: &&Trace| {
        let kind = scenario.kind(kind_of(trace));
        let base = Area::base(trace.seen.at, kind.base);
        let range = kind.longest_range().max(Inches::CONTACT);
        let reach = Inches(kind.pace.max(kind.fast_pace).0.saturating_add(range.0));
        trace.seen.turn.0 + turns_ago >= view.turn().0
            && is_menacing(kind, Stance::Calm)
            && view.near(base, reach).any(|(_, it)| !view.is_enemy(it))
    };
    let who = forces(scenario, scene.traces.iter().filter(is_a_threat).map(kind_of));
    (!who.is_empty())
        .then(|| say!["Not counted: ", who, ", out of sight but in reach."].in_ink(Ink::Bad))
}

/// `Not counted: West, as you play again first.`
pub fn playing_later(view: View, outlook: &Outlook) -> Option<Line> {
    let later = outlook.enemies.iter().filter(|it| it.plays_later);
    let sides = later.map(|it| view.muster(it.who).side).unique();
    let sides = Line::listed(sides.map(|it| view.scenario().side(it).name.as_str()));
    (!sides.is_empty()).then(|| say!["Not counted: ", sides, ", as you play again first."])
}

/// Without a rank.
pub fn short_name(view: View, id: FigureId) -> Span {
    let (title, name) = (named(view, id), view.name(id));
    let has_a_rank = view[id].squad.is_some() && title.text.ends_with(&*name);
    if has_a_rank { Span { text: name.into(), ..title } } else { title }
}

/// Follows "It".
pub fn deed(tendency: &Tendency, is_held: bool) -> &'static str {
    let stays = tendency.likeliest.path.len() == 1;
    match tendency.likeliest.deed {
        Deed::Attacks(_) => "attacks",
        Deed::Dies => "dies",
        Deed::GetsThrough(_) => "gets through",
        Deed::GetsNoTurn(_) => "gets no turn",
        Deed::Takes(_) if is_held => "stays trapped",
        Deed::Takes(Stance::Calm) if stays => "stays",
        Deed::Takes(Stance::Calm | Stance::Approaching) => "moves",
        Deed::Takes(Stance::Charging) => "runs at",
        Deed::Takes(Stance::Hiding) => "hides",
        Deed::Takes(Stance::Scavenging) => "goes to meat",
        Deed::Takes(Stance::Halted) => "halts",
        Deed::Takes(Stance::Feeding) => "feeds",
        Deed::Takes(Stance::BackingOff) => "backs off",
        Deed::Takes(Stance::Retreating) => "retreats",
        Deed::Takes(Stance::Asleep) => "sleeps",
        Deed::Takes(Stance::Fleeing) => "flees",
    }
}

/// `≈89% attacks Okafor`. If it may be another, it is `Able`, or across squads `Okafor or another`.
pub fn tendency(view: View, enemy: &EnemyOutlook, tendency: &Tendency) -> Line {
    if enemy.plays_later && tendency.likeliest.deed == Deed::Takes(Stance::Halted) {
        return say![Span::quiet("plays after your next turn")];
    }
    let deed = deed(tendency, view.figure(enemy.who).is_some() && view.is_held(enemy.who));
    let (course, others) = (tendency.likeliest, &tendency.other_targets);
    let squad = course.target.and_then(|id| view[id].squad);
    let squad = squad.filter(|&it| others.iter().all(|&id| view[id].squad == Some(it)));
    let target = match (course.target, squad) {
        (Some(id), _) if others.is_empty() => say![" ", short_name(view, id)],
        (_, Some(it)) => say![" ", Span::new(Ink::Squad(it), &view.scenario().squad(it).name)],
        (Some(id), None) => say![" ", short_name(view, id), " or another"],
        (None, None) => say![(course.deed == Deed::Takes(Stance::Charging)).then_some(" somebody")],
    };
    let is_hostile =
        course.attacks() || course.gets_through() || course.deed == Deed::Takes(Stance::Charging);
    let ink = if is_hostile { Ink::Bad } else { Ink::Plain };
    say![Span::new(ink, format!("{} {deed}", sampled(tendency.chance))), target]
}

/// Drops all but the few that are likely enough to be worth a place on the panel.
pub fn keep_the_likeliest(all: &mut Vec<Tendency>) {
    all.truncate(all.partition_point(|it| it.chance >= LEAST_CHANCE).clamp(1, MOST_TENDENCIES));
}

/// `≈89% attacks Okafor, ≈11% halts, ≈20% dead by your turn`.
pub fn tendencies(view: View, enemy: &EnemyOutlook, all: &[Tendency]) -> Line {
    let each = all.iter().map(|it| tendency(view, enemy, it));
    Line::joined(each.chain(ends_up_dead(enemy).map(Line::from)), ", ")
}

/// `≈20% dead by your turn`, if it may die after it has attacked.
pub fn ends_up_dead(enemy: &EnemyOutlook) -> Option<String> {
    const ROUNDING: Chance = 1e-9;
    let before = enemy.chance_that(|it| it.deed == Deed::Dies);
    (enemy.dies > before + ROUNDING).then(|| format!("{} dead by your turn", sampled(enemy.dies)))
}

/// `Stampede hits Scorpion 1 and Scorpion 2 ≈89%, Okafor ≈40%`, for each hazard that is likely to catch
/// anyone.
pub fn caught(view: View, outlook: &Outlook) -> Vec<Line> {
    const LEAST_CHANCE: Chance = 0.2;
    let likely = outlook.caught.iter().filter(|it| it.2 >= LEAST_CHANCE);
    let of_hazard = |hazard: Hazard| {
        let victims = likely.clone().filter(|it| it.1 == hazard);
        let party =
            |id: FigureId| (view[id].squad, view[id].squad.is_none().then_some(view[id].kind));
        let each = victims.clone().map(|it| party(it.0)).unique().map(|one| {
            let (who, chances): (Vec<_>, Vec<Chance>) =
                victims.clone().filter(|it| party(it.0) == one).map(|it| (it.0, it.2)).unzip();
            let mean = chances.iter().sum::<Chance>() / chances.len() as Chance;
            say![some(view, &who), " ", sampled(mean)]
        });
        let lead = match hazard {
            Hazard::Fire => "Fire hits ",
            Hazard::Trap => &capitalised(&format!("{} holds ", a_trap(view.scenario()))),
            Hazard::Blast => "Blast hits ",
            Hazard::Stampede => "Stampede hits ",
        };
        say![Span::quiet(lead), Line::joined(each, ", ")]
    };
    likely.clone().map(|it| it.1).unique().map(of_hazard).collect()
}

/// `3 Dire wolves`, or a lone figure's or a squad's name.
pub fn arriving(scenario: &Scenario, arrival: &Arrival) -> String {
    let muster = scenario.muster(arrival.first);
    match (muster.squad, arrival.count) {
        (Some(squad), _) => scenario.squad(squad).name.clone(),
        (None, 1) => muster.title.clone(),
        (None, count) => format!("{count} {}", scenario.kind(arrival.kind).plural),
    }
}
