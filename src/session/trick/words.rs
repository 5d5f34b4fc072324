//! A trick's preview, in words that suit both front ends.

use itertools::Itertools;

use super::{Peril, Trick, TrickPreview};
use crate::engine::forecast::Temptation;
use crate::engine::grid::Inches;
use crate::engine::model::{Effect, Hazard, Phase, Test, Verb};
use crate::engine::rules::fieldcraft::{meat, noise};
use crate::engine::rules::morale;
use crate::engine::view::View;
use crate::narrate::{self, Ink, Line, Span, named, percent, say, some};
use crate::session::AttackPreview;

impl Trick {
    /// `Throw bait`, `Lay trap` or `Watch`.
    pub fn label(self, view: View) -> String {
        match self {
            Self::Verb(verb) => narrate::capitalised(verb.name()),
            Self::Gear(gear) => {
                let gear = view.scenario().gear(gear);
                let verb = if gear.range > Inches::CONTACT { "Throw" } else { "Lay" };
                format!("{verb} {}", gear.name)
            }
        }
    }
}

impl TrickPreview {
    /// Who does what, then who will notice it, and the chance of each answer.
    pub fn lines(&self, view: View, walks: bool) -> Vec<Line> {
        let mut lines = vec![self.deed(view, walks)];
        let covered = Some(some(view, &self.covers)).filter(|it| !it.is_empty());
        lines.extend(covered.map(|them| match self.trick {
            Trick::Verb(Verb::Watch) => say!["In the arc now: ", them, "."],
            Trick::Verb(_) => say![
                "Shaken: ",
                them,
                format!(". Each squad throws one die, and holds on {}.", morale::STANDS_ROAR_ON)
            ],
            Trick::Gear(_) => say!["On its block now: ", them, "."],
        }));
        if self.trick == Trick::Verb(Verb::Roar) && self.covers.is_empty() {
            lines.push(say!["No squad in sight is within ", morale::RANGE, " to be shaken."]);
        }
        lines.extend(self.trick.tests(view).into_iter().flat_map(|test| self.answers(view, test)));
        if self.breaks_close_order {
            lines.push(say![Span::new(Ink::Bad, "That breaks close order: one die for morale.")]);
        }
        lines.extend(self.enraged.iter().map(|&(who, chance)| {
            let charges = Span::new(Ink::Bad, format!("{} charges", percent(chance)));
            say![named(view, who), " has been provoked, so first: ", charges, " and heeds nothing."]
        }));
        lines
    }

    fn deed(&self, view: View, walks: bool) -> Line {
        let (by, walk) = (some(view, &self.by), walks.then_some(" walks out and"));
        match self.trick {
            Trick::Verb(Verb::Watch) => {
                let each = if self.by.len() == 1 { "" } else { " each" };
                say![by, format!(" will fire once{each}, at what moves into the arc.")]
            }
            Trick::Verb(Verb::Shout) => {
                say![by, walk, " shouts instead of firing. It carries ", noise::CARRIES, "."]
            }
            Trick::Verb(Verb::Roar) => {
                let heard = say!["Other kinds hear it within ", noise::CARRIES, "."];
                say![by, " roars instead of attacking. ", heard]
            }
            Trick::Verb(Verb::Feed) => {
                say![by, format!(" will feed, heal {} and do no more this turn.", meat::HEALS)]
            }
            Trick::Gear(gear) => {
                let gear = view.scenario().gear(gear);
                let verb = if gear.range > Inches::CONTACT { "throws" } else { "lays" };
                let does = gear.effects.iter().filter_map(|effect| match effect {
                    Effect::Meat { .. } | Effect::Flame { .. } => None,
                    _ => Some(format!(" {}", narrate::effect(*effect, None))),
                });
                let is_deploying = matches!(view.phase(), Phase::Deployment(_));
                let cost = if is_deploying { "" } else { ", and the squad cannot fire" };
                let deed = format!(" {verb} the {}{cost}.", gear.name);
                say![by, walk, deed, does.collect::<String>()]
            }
        }
    }

    /// One line for each set of creatures with the same chances.
    fn answers(&self, view: View, test: Test) -> Vec<Line> {
        let (sense, when) = match (test, self.trick) {
            (Test::SmellsMeat, _) => ("smell it", ""),
            (Test::MeetsFire, _) => ("meet the fire", ""),
            (_, Trick::Gear(_)) => ("hear the blast", " a turn later"),
            _ => ("hear it", ""),
        };
        let tests = self.tests.iter().filter(|it| it.lure.test == test);
        let key = |it: &Temptation| (it.on_the_way, narrate::chances(&it.responses).to_string());
        let sets = tests.clone().unique_by(|it| key(it)).sorted_by_key(|it| it.on_the_way);
        let lines = sets.map(|first| {
            let who = tests.clone().filter(|it| key(it) == key(first)).map(|it| it.who);
            let verb = match first.on_the_way {
                true => format!(" would {sense} only from nearer: "),
                false => format!(" will {sense}{when}: "),
            };
            say![some(view, &who.collect_vec()), verb, narrate::chances(&first.responses), "."]
        });
        let mut lines = lines.collect_vec();
        let is_unnoticed = lines.is_empty() && self.trick != Trick::Verb(Verb::Roar);
        lines.extend(is_unnoticed.then(|| {
            let why = (self.trick == Trick::Verb(Verb::Shout)).then_some(
                " None heeds a shout two turns running, or when it is charging someone nearer.",
            );
            say!["Nothing in sight will heed it from where it stands.", why]
        }));
        lines
    }
}

impl AttackPreview {
    /// What it would do beyond its target.
    pub fn side_effects(&self, view: View) -> impl Iterator<Item = String> {
        let caught = match self.also_caught[..] {
            [] => None,
            [only] => Some(view.title(only)),
            ref several => Some(format!("{} others", several.len())),
        };
        let fire = self.ignites.then(|| "It sets the ground alight.".to_owned());
        caught.map(|who| format!("The cone also takes in {who}.")).into_iter().chain(fire)
    }

    /// The warning that it may undo a trick.
    pub fn lure_warning(&self) -> Option<Line> {
        let (test, chance) = self.breaks_lure?;
        let lure = if test == Test::SmellsMeat { "meat" } else { "noise" };
        let chance = percent(chance);
        let words =
            format!("An attack breaks the lure: {chance} that it forgets the {lure} and charges.");
        Some(say![Span::new(Ink::Bad, words)])
    }
}

impl Peril {
    pub fn sentence(&self, view: View) -> String {
        let who = some(view, &self.who);
        match self.hazard {
            Hazard::Blast => format!("The blast will catch {who}."),
            _ => format!("Fire will reach {who} at the end of this turn."),
        }
    }
}
