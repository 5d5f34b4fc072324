//! The words that both front ends use for a command: its name, its risks and its refusals.

use itertools::Itertools;

use super::{Preview, Refused, Risk, Special};
use crate::engine::forecast::{AttackOdds, Chance, Defiance, Shot};
use crate::engine::model::{Response, Test};
use crate::engine::view::View;
use crate::narrate::{self, Ink, Line, Span, counted, percent, say};

impl Special {
    /// What it is called, what can give it, and what that then does.
    pub const fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Shell => ("shell", "mortar", "fire"),
            Self::Ram => ("ram", "vehicle", "ram"),
        }
    }
}

/// The name of the attack that a shot is made with.
pub fn weapon_name<'b>(view: View<'b>, shot: &Shot) -> &'b str {
    let attack = shot.aim.attack.and_then(|id| view.kind(shot.who).attack(id));
    attack.map_or(Special::Ram.words().0, |attack| &attack.name)
}

/// The sign that goes before each figure of odds that were sampled.
pub const fn roughly(odds: &AttackOdds) -> &'static str {
    if odds.is_sampled { "≈" } else { "" }
}

impl Preview {
    /// `Mother may disobey, on hearing Sister: 22% charges Sister.`, for each set that is alike.
    pub fn disobedience(&self, view: View) -> Vec<Line> {
        let warning = |it: &Defiance| {
            let maker = it.maker.map(|id| view.title(id));
            let why = match (it.test, &maker) {
                (Test::SmellsMeat, _) => "smelling meat".to_owned(),
                (Test::MeetsFire, _) => "meeting fire".to_owned(),
                (_, maker) => format!("hearing {}", maker.as_deref().unwrap_or("a noise")),
            };
            let each = |&(response, chance): &(Response, Chance)| {
                let victim = maker.as_ref().filter(|_| response == Response::Charge);
                let victim = victim.map(|name| format!(" {name}")).unwrap_or_default();
                format!("{} {}{victim}", percent(chance), narrate::response(response))
            };
            format!(" may disobey, on {why}: {}.", it.responses.iter().map(each).join(", "))
        };
        let line = |words: String| {
            let who = self.defiance.iter().filter(|it| warning(it) == words).map(|it| it.who);
            say![narrate::some(view, &who.collect_vec()), Span::new(Ink::Bad, words)]
        };
        self.defiance.iter().map(warning).unique().map(line).collect()
    }

    /// A sentence for each attack that will be made on a structure with no order.
    pub fn crushing(&self, view: View) -> impl Iterator<Item = Line> {
        self.crushes.iter().filter_map(move |&(who, target)| {
            let verb = format!(" {} ", view.kind(who).trample()?.1.verb);
            let [who, target] = [who, target].map(|id| narrate::named(view, id));
            Some(say![who, verb, target, " when you end the turn."])
        })
    }
}

impl Risk {
    pub fn sentence(&self, view: View) -> String {
        match *self {
            Self::Spends(ref shots) => {
                let weapon = shots.first().map_or("", |shot| weapon_name(view, shot));
                format!("This spends {} for good, hit or miss.", counted(shots.len(), weapon))
            }
            Self::Wakes(who) => format!("{} is asleep, and this will wake it.", view.title(who)),
            Self::BreaksLure(test, chance) => super::trick::broken_lure(test, chance),
            Self::Splits(who, chance) => {
                format!("{} may split in two: {}.", view.title(who), percent(chance))
            }
            Self::FriendlyFire(ref in_blast, chance) if in_blast.is_empty() => {
                format!("A shell may stray onto friends: {}.", percent(chance))
            }
            Self::FriendlyFire(ref in_blast, chance) => {
                let names = narrate::listed(in_blast.iter().map(|&id| view.title(id)));
                format!("The blast covers {names}. Friends are hit: {}.", percent(chance))
            }
            Self::Peril(ref peril) => peril.sentence(view),
            Self::Loss(who, chance) => {
                format!("{} may be wrecked: {}.", view.title(who), percent(chance))
            }
        }
    }
}

impl Refused {
    pub fn line(self, view: View) -> Line {
        match self {
            Self::Order(order, refusal) => narrate::refusal(view, order, refusal),
            Self::HeldBack(who) => {
                let name = narrate::named(view, who);
                say!["Only a LAW or a mortar could fire, such as ", name, "'s."]
            }
            Self::Nobody => say!["Nobody there is left to do that."],
            Self::NotNow => say!["It is not your turn."],
        }
    }
}

/// Counts equal items, in the order in which each first comes.
pub fn tally<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(other, _)| *other == item) {
            Some((_, count)) => *count += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}
