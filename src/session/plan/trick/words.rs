//! A trick's preview, in words that suit both front ends.

use itertools::Itertools;

use super::catch::chance_to_catch;
use super::{Odds, Peril, Trick, TrickPreview};
use crate::engine::forecast::{Chance, Outlook};

use crate::engine::model::{Attribute, Effect, Hazard, Phase, Stance, Test, Verb};
use crate::engine::rules::fieldcraft::{meat, noise};
use crate::engine::rules::morale;
use crate::engine::view::View;
use crate::narrate::{self, Ink, Line, Span, percent, say, some};
use crate::session::{AttackPreview, Group, tally};

/// A trap or a blast that is less likely than this to catch anyone is in vain.
const LEAST_CHANCE: Chance = 0.2;

impl Trick {
    /// Its name, or for a noise, the group's own word: `howl`.
    pub fn called(self, view: View, who: Group) -> String {
        let maker = who.members(view).first().copied().filter(|_| self.is_made_by_one());
        let cry = maker.and_then(|id| narrate::cry(view.kind(id)));
        cry.unwrap_or_else(|| self.name(view.scenario()).to_owned())
    }

    /// `Throw bait`, `Lay trap` or `Watch`.
    pub fn label(self, view: View, who: Group) -> String {
        let verb = match self {
            Self::Verb(_) => "",
            Self::Gear(gear) if view.scenario().gear(gear).is_thrown() => "Throw ",
            Self::Gear(_) => "Lay ",
        };
        narrate::capitalised(&format!("{verb}{}", self.called(view, who)))
    }
}

impl TrickPreview {
    /// Who does what, then who will notice it, and the chance of each answer.
    pub fn lines(&self, view: View, walks: bool, odds: Odds) -> Vec<Line> {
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
        if !self.own_hearers.is_empty() {
            let words = " will hear it too, and may then disobey you or turn on ";
            let (own, maker) = (some(view, &self.own_hearers), some(view, &self.by));
            lines.insert(1, say!["Your own ", own, words, maker, "."].in_ink(Ink::Bad));
        }
        lines.extend(
            self.trick.tests(view).into_iter().flat_map(|test| self.answers(view, test, odds)),
        );
        if self.breaks_close_order {
            lines.push(say![Span::new(Ink::Bad, "That breaks close order: one die for morale.")]);
        }
        // A forecast has counted these charges already.
        let foretold = self.foretold(view, odds);
        let enraged = self.enraged.iter().filter(|it| !foretold.contains(&it.0));
        for (chance, _) in tally(enraged.clone().map(|it| it.1)) {
            let who = enraged.clone().filter(|it| it.1 == chance).map(|it| it.0).collect_vec();
            let charges = Span::new(Ink::Bad, format!("{} charges", percent(chance)));
            let who = some(view, &who);
            lines.push(say![who, " will react to you first: ", charges, " and heeds nothing."]);
        }
        lines
    }

    /// The warning that nothing is likely to come of it, given the outlook without it and with it.
    pub fn in_vain(&self, view: View, now: &Outlook, after: &Outlook) -> Option<Line> {
        let caught = |it: &Outlook| it.caught.iter().map(|it| it.2).sum::<Chance>();
        let is_deploying = matches!(view.phase(), Phase::Deployment(_));
        if is_deploying || caught(after) - caught(now) >= LEAST_CHANCE {
            return None;
        }
        let is_heeded =
            self.tests.iter().any(|it| !it.is_preoccupied) || now.losses - after.losses >= 0.1;
        let words = match self.trick {
            Trick::Gear(gear)
                if let Some(chance) = chance_to_catch(view, gear, self.at, after, |_| true) =>
            {
                (chance < LEAST_CHANCE).then_some("It is unlikely to catch anything in sight.")?
            }
            _ if is_heeded => return None,
            Trick::Gear(_) if self.trick.tests(view).contains(&Test::SmellsMeat) => &format!(
                "Nothing in sight will come to it now.{}",
                self.why_unsmelt(view).unwrap_or_default()
            ),
            Trick::Gear(_) => "Nothing in sight will heed it.",
            Trick::Verb(Verb::Shout) => {
                "Nothing in sight will heed it. None does two turns running, or when it is \
                 charging someone nearer."
            }
            Trick::Verb(_) => return None,
        };
        // It may well be meant for what cannot be seen.
        let is_all_seen = view.lost_sight().next().is_none() && view.heard().is_empty();
        Some(say![Span::new(if is_all_seen { Ink::Bad } else { Ink::Quiet }, words)])
    }

    /// What keeps the nearest meat-eater from meat.
    fn why_unsmelt(&self, view: View) -> Option<String> {
        let eaters = view.enemies().filter(|&(id, _)| view.kind(id).is_ferocious());
        let (id, eater) = eaters.min_by_key(|(_, it)| it.base().gap_squared(self.at.into()))?;
        let why = match eater.stance {
            Stance::Asleep => "is asleep",
            _ if view.is_fed(id) => "has just fed",
            Stance::Feeding | Stance::Scavenging => "has a meal already",
            Stance::Charging if view.kind(id).has(Attribute::Implacable) => {
                "never turns from a charge"
            }
            _ => return None,
        };
        Some(format!(" {} {why}.", view.title(id)))
    }

    fn deed(&self, view: View, walks: bool) -> Line {
        let (by, walk) = (some(view, &self.by), walks.then_some(" walks out and"));
        let cry = |usual| view.kind(self.by[0]).cry.as_deref().unwrap_or(usual);
        match self.trick {
            Trick::Verb(Verb::Watch) => {
                let each = if self.by.len() == 1 { "" } else { " each" };
                say![by, format!(" will fire once{each}, at what moves into the arc.")]
            }
            Trick::Verb(Verb::Shout) => {
                let deed = format!(" {} instead of firing. It carries ", cry("shouts"));
                say![by, walk, deed, noise::CARRIES, "."]
            }
            Trick::Verb(Verb::Roar) => {
                let heard = say!["Other kinds hear it within ", noise::CARRIES, "."];
                // Trampling costs nothing.
                let mut attacks = view.kind(self.by[0]).attacks.iter();
                let cost =
                    attacks.any(|it| !it.delivery.tramples()).then_some(" instead of attacking");
                say![by, " ", cry("roars"), cost, ". ", heard]
            }
            Trick::Verb(Verb::Feed) => {
                say![by, format!(" will feed, heal {} and do no more this turn.", meat::HEALS)]
            }
            Trick::Gear(gear) => {
                let gear = view.scenario().gear(gear);

                let does = gear.effects.iter().filter_map(|effect| match effect {
                    Effect::Meat { .. } | Effect::Flame { .. } => None,
                    _ => Some(format!(" {}", narrate::effect(*effect, None))),
                });
                let is_deploying = matches!(view.phase(), Phase::Deployment(_));
                let cost = if is_deploying { "" } else { ", and the squad cannot fire" };
                say![by, walk, narrate::uses(gear), cost, ".", does.collect::<String>()]
            }
        }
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
        Some(say![Span::new(Ink::Bad, broken_lure(test, chance))])
    }
}

pub(in crate::session::plan) fn broken_lure(test: Test, chance: Chance) -> String {
    let chance = percent(chance);
    match test {
        Test::SmellsMeat => {
            format!("An attack breaks the lure: {chance} that it forgets the meat and charges.")
        }
        // A noise drives off as many as it draws.
        _ => {
            format!("If attacked, it may not heed the noise: {chance} that it charges you instead.")
        }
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
