//! Who will notice a trick, and what they will do about it.

use itertools::Itertools;

use super::{Trick, TrickPreview};
use crate::engine::forecast::{Outlook, Temptation};
use crate::engine::model::{FigureId, Phase, Test};
use crate::engine::view::View;
use crate::narrate::{self, Line, say, some};

/// Which odds a trick's words give. A creature may answer its test one way and end up doing another,
/// so the two are never given together.
#[derive(Clone, Copy)]
pub enum Odds<'o> {
    OfEachTest,
    /// Those of the outlook after the trick, once it has been sampled.
    Forecast(Option<&'o Outlook>),
}

/// What is said of one creature. Those with the same share a line.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Answer {
    /// With its likeliest deed.
    Forecast(Option<&'static str>),
    /// With the chance of each response.
    Test(String),
    NotYet,
    Preoccupied,
}

impl TrickPreview {
    /// The creatures whose forecast is given in its [`lines`](Self::lines).
    pub fn foretold(&self, view: View, odds: Odds) -> Vec<FigureId> {
        let is_foretold =
            |it: &&Temptation| matches!(self.answer(view, it, odds), Answer::Forecast(_));
        self.tests.iter().filter(is_foretold).map(|it| it.who).collect()
    }

    /// A blast is heard a turn later, which is beyond any forecast.
    fn is_heard_later(&self, test: Test) -> bool {
        test == Test::HearsNoise && matches!(self.trick, Trick::Gear(_))
    }

    fn answer(&self, view: View, it: &Temptation, odds: Odds) -> Answer {
        let test = || Answer::Test(narrate::chances(&it.responses).to_string());
        let wakes = view.scenario().side(view.muster(it.who).side).wakes;
        let is_idle = matches!(view.phase(), Phase::Deployment(_)) || wakes.0 > view.turn().0 + 1;
        match odds {
            _ if it.is_preoccupied => Answer::Preoccupied,
            Odds::OfEachTest => test(),
            // Fire is meant to be met on the way.
            Odds::Forecast(_) if it.on_the_way && it.lure.test != Test::MeetsFire => Answer::NotYet,
            Odds::Forecast(_) if is_idle || self.is_heard_later(it.lure.test) => test(),
            Odds::Forecast(None) => Answer::Forecast(None),
            Odds::Forecast(Some(outlook)) => match outlook.of(it.who) {
                Some(enemy) if !enemy.is_commanded => {
                    Answer::Forecast(enemy.tendencies().first().map(|it| narrate::deed(it, false)))
                }
                _ => test(),
            },
        }
    }

    /// One line for each set of creatures with the same answer.
    pub(super) fn answers(&self, view: View, test: Test, odds: Odds) -> Vec<Line> {
        let (sense, when) = match test {
            Test::SmellsMeat => ("smell it", ""),
            Test::MeetsFire => ("meet the fire", ""),
            _ if self.is_heard_later(test) => ("hear the blast", " a turn later"),
            _ => ("hear it", ""),
        };
        let tests = self.tests.iter().filter(|it| it.lure.test == test);
        let tests =
            tests.map(|it| (it, (it.on_the_way, self.answer(view, it, odds)))).collect_vec();
        let sets = tests.iter().unique_by(|it| &it.1).sorted_by_key(|it| it.0.on_the_way);
        let lines = sets.map(|(first, key @ (on_the_way, answer))| {
            let who = tests.iter().filter(|it| it.1 == *key).map(|it| it.0.who).collect_vec();
            let throws = match who.iter().map(|&id| view.muster(id).herd).unique().count() {
                packs if packs == who.len() || first.responses.len() == 1 => "",
                1 => ", with one throw for all",
                _ => ", with one throw a pack",
            };
            let exact = narrate::chances(&first.responses);
            let rest = match (answer, on_the_way) {
                (Answer::Preoccupied, _) => say!["will not heed it while charging someone nearer"],
                (Answer::NotYet, _) => say![format!("will {sense} only from nearer")],
                (Answer::Test(_), true) => {
                    say![format!("will not {sense} yet. From nearer{throws}: "), exact]
                }
                (Answer::Test(_), false) => say![format!("will {sense}{when}{throws}: "), exact],
                (Answer::Forecast(_), true) => {
                    say![format!("may {sense}"), forecast(view, &who, odds)]
                }
                (Answer::Forecast(_), false) => {
                    say![format!("will {sense}{throws}"), forecast(view, &who, odds)]
                }
            };
            say![some(view, &who), " ", rest, "."]
        });
        lines.collect()
    }
}

/// `: ≈89% feeds, ≈11% attacks Okafor`.
fn forecast(view: View, who: &[FigureId], odds: Odds) -> Option<Line> {
    let Odds::Forecast(Some(outlook)) = odds else { return None };
    let enemy = outlook.of_any(who)?;
    let mut all = enemy.tendencies();
    narrate::keep_the_likeliest(&mut all);
    Some(say![": ", narrate::tendencies(view, &enemy, &all)])
}
