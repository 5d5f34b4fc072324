//! The ways in which a side can lose, and how near each is.
//!
//! All of it is read from a scene, so it tells no more than the side has been shown.

use itertools::Itertools;
use serde::Serialize;

use super::goals::{MOST_NAMED, among, any_of, concerned, is_contested, progress, with_its_exits};
use super::grammar::after;
use super::{Line, counted, doing, say};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{
    Ending, FigureId, Objective, Piece, Purpose, Scenario, SideId, Stakes, Stance, Status, Step,
};
use crate::engine::rules::victory::{self, Progress};
use crate::engine::view::Scene;

#[derive(Clone, Debug, PartialEq)]
pub struct WayToLose {
    pub cause: Defeat,
    /// Follows "You lose if": `9 units are lost`.
    pub way: String,
    /// `3 so far`, or `enemy 7" away`.
    pub nearness: Line,
    /// The side has lost once `done` reaches `needed`.
    pub count: Progress,
    /// A few words for the top of the screen, if it comes by one count: `3 lost, beaten at 9`.
    pub brief: Option<String>,
}

/// What would bring a defeat about. Scripts rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Defeat {
    Losses,
    Protect,
    Escape,
    EnemyObjective,
    Time,
}

impl WayToLose {
    /// `9 units are lost (3 so far)`.
    pub fn line(&self) -> Line {
        say![self.way.as_str(), " (", self.nearness.clone(), ")"]
    }
}

/// Every way but conceding.
pub fn ways_to_lose(scenario: &Scenario, side: SideId, scene: &Scene) -> Vec<WayToLose> {
    let outlook = Outlook { scenario, side, scene };
    let rivals = scenario.alliances().filter(|&rival| !scenario.are_friends(side, rival));
    let their_wins = rivals.clone().flat_map(|rival| {
        let objectives = scene.objectives(scenario, rival);
        let firsts =
            objectives.steps().filter(|it| it.way == it.place && it.purpose != Purpose::Medal);
        firsts.filter_map(move |first| {
            let ahead = objectives.way(first.way).filter(Step::is_ahead);
            all_of(
                ahead
                    .map(|it| outlook.achieved_by(rival, &with_its_exits(objectives, it.objective)))
                    .collect::<Option<Vec<_>>>()?,
            )
        })
    });
    let failed = outlook.failed();
    // A side that has too few left for its objective first is never beaten.
    let beaten = outlook.beaten().filter(|beaten| {
        let mut sooner = (1..=beaten.count.needed as usize).map(|count| are_lost(count, "figure"));
        !sooner.any(|way| failed.iter().any(|it| it.way == way))
    });
    let all = (beaten.into_iter())
        .chain(outlook.protected().flat_map(|(figures, fatal)| outlook.unprotected(figures, fatal)))
        .chain(failed)
        .chain(their_wins)
        .chain(rivals.filter_map(|rival| outlook.outlasted_by(rival)));
    distinct(all)
}

fn distinct(all: impl IntoIterator<Item = WayToLose>) -> Vec<WayToLose> {
    all.into_iter().unique_by(|it| it.way.clone()).collect()
}

/// One way that takes all of these together.
fn all_of(ways: impl IntoIterator<Item = WayToLose>) -> Option<WayToLose> {
    let done = |count: Progress| count.done.min(count.needed);
    distinct(ways).into_iter().reduce(|one, other| WayToLose {
        cause: one.cause,
        brief: None,
        way: format!("{} and {}", one.way, other.way),
        nearness: say![one.nearness, "; ", other.nearness],
        count: Progress {
            done: done(one.count) + done(other.count),
            needed: one.count.needed + other.count.needed,
        },
    })
}

/// A way that comes by a count, which is then how near it is.
fn by_count(cause: Defeat, way: String, done: usize, needed: usize) -> WayToLose {
    let nearness = if done == 0 { say!["none yet"] } else { say![format!("{done} so far")] };
    let brief = (cause == Defeat::Losses).then(|| format!("{done} lost, beaten at {needed}"));
    let count = Progress { done: done as u32, needed: needed as u32 };
    WayToLose { cause, way, nearness, count, brief }
}

/// `1 unit is lost`, `9 units are lost`.
fn are_lost(count: usize, noun: &str) -> String {
    format!("{} {} lost", counted(count, noun), if count == 1 { "is" } else { "are" })
}

/// One side's prospects, as a scene shows them.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    scenario: &'a Scenario,
    side: SideId,
    scene: &'a Scene,
}

impl<'a> Outlook<'a> {
    /// An army falls at three quarters, creatures at the last, and a side with both at both.
    /// If fewer creatures would lose a campaign, that is the number to watch.
    fn beaten(self) -> Option<WayToLose> {
        let Self { scenario, side, scene } = self;
        let counts = |kind| scenario.kind(kind).fights() || !scenario.has_an_army(side);
        let own = || {
            let counted =
                FigureId::first(scenario.figures.len()).filter(|&id| scene.counts(scenario, id));
            let musters = counted.map(|id| scenario.muster(id));
            musters.filter(|it| scenario.are_friends(side, it.side) && counts(it.kind))
        };
        let units = own().filter(|muster| muster.squad.is_some()).count();
        let pieces = concerned(scenario, scene, side, &[])
            .filter(|it| !it.is_bailed_out() && counts(it.kind));
        let (army, creatures): (Vec<&Piece>, Vec<_>) = pieces.partition(|it| it.squad.is_some());
        let army = (units > 0).then(|| {
            let needed = victory::beaten_at(units as u32) as usize;
            let lost = army.iter().filter(|piece| scene.is_lost(piece)).count();
            by_count(Defeat::Losses, are_lost(needed, "unit"), lost, needed)
        });
        let all = own().count() - units + creatures.iter().filter(|it| it.part > 0).count();
        let creatures = (all > 0).then(|| {
            let out = creatures.iter().filter(|piece| !piece.is_in_play()).count();
            let stakes = scenario.side(side).stakes.as_ref();
            match stakes.filter(|it| (1..=all).contains(&it.too_many.into())) {
                Some(Stakes { too_many, ruin, .. }) => WayToLose {
                    brief: Some(format!("{out} down, all is lost at {too_many}")),
                    ..by_count(Defeat::Losses, ruin.clone(), out, (*too_many).into())
                },
                None => by_count(Defeat::Losses, are_lost(all, "creature"), out, all),
            }
        });
        all_of(army.into_iter().chain(creatures)).filter(|_| victory::is_a_contest(scenario))
    }

    /// Those that must be protected, with how many losses among them are too many.
    fn protected(self) -> impl Iterator<Item = (&'a [FigureId], usize)> {
        let steps = self.scene.objectives(self.scenario, self.side).open();
        steps.filter_map(move |step| match (step.objective, step.purpose) {
            (Objective::Protect(figures), Purpose::Victory) => Some((&figures[..], 1)),
            (Objective::Protect(figures), Purpose::Notice) => {
                Some((&figures[..], self.scenario.script().fatal_deaths(figures).into()))
            }
            _ => None,
        })
    }

    fn unprotected(self, figures: &[FigureId], fatal: usize) -> Vec<WayToLose> {
        let too_many = |figures: &[FigureId]| {
            let known = figures.iter().filter_map(|&id| self.scene.piece(id));
            let lost = known.filter(|piece| self.scene.is_lost(piece)).count();
            self.some_lost(Defeat::Protect, figures, lost, fatal)
        };
        figures
            .chunks(if figures.len() > MOST_NAMED || fatal > 1 { figures.len() } else { 1 })
            .map(too_many)
            .collect()
    }

    /// Losing `needed` of these figures. For one alone, how near that is depends on its danger.
    fn some_lost(
        self,
        cause: Defeat,
        figures: &[FigureId],
        lost: usize,
        needed: usize,
    ) -> WayToLose {
        let who = among(self.scenario, figures);
        let way = match (figures.len(), needed) {
            (_, 1) => format!("{} is lost", any_of(self.scenario, figures)),
            (all, _) if needed >= all => format!("all of {who} are lost"),
            _ => format!("{needed} of {who} are lost"),
        };
        let kind = figures.iter().map(|&id| self.scenario.muster(id).kind).all_equal_value();
        let kind = kind.ok().map(|kind| self.scenario.kind(kind)).filter(|_| needed > 1);
        let brief = kind.map(|kind| format!("{}: {lost} lost, beaten at {needed}", kind.plural));
        let counted = WayToLose { brief, ..by_count(cause, way, lost, needed) };
        match *figures {
            [id] if needed == 1 => WayToLose { nearness: self.danger_to(id), ..counted },
            _ => counted,
        }
    }

    fn danger_to(self, id: FigureId) -> Line {
        let Some(piece) = self.scene.piece(id) else { return say!["not in sight"] };
        let enemies = self.scene.standing().filter(|it| {
            !self.scenario.are_friends(piece.side, it.side) && self.scenario.kind(it.kind).fights()
        });
        match (piece.body, nearest(enemies, piece.base())) {
            _ if self.scene.is_lost(piece) => say!["lost"],
            _ if !piece.is_in_play() => say!["safe"],
            (Some(body), _) => say![counted(body.hp.0.into(), "hit point"), " left"],
            (None, Some(range)) => say!["enemy ", range, " away"],
            (None, None) => say!["no enemy in sight"],
        }
    }

    /// Any one way is enough to win, so the side fails only when each has a hopeless step. If there
    /// is only one way, each step of it is a way to lose.
    fn failed(self) -> Vec<WayToLose> {
        let hopeless = |step: Step| match step.objective {
            Objective::Destroy(figures) => self.escape(figures),
            Objective::Reach { figures, count, .. } => self.too_few(figures, *count),
            _ => None,
        };
        let ways = self.scene.objectives(self.scenario, self.side).ways();
        let mut flaws: Vec<Vec<_>> =
            ways.map(|way| way.filter(Step::is_ahead).filter_map(hopeless).collect()).collect();
        if flaws.len() == 1 {
            return flaws.remove(0);
        }
        let firsts: Option<Vec<_>> = flaws.into_iter().map(|way| way.into_iter().next()).collect();
        firsts.and_then(all_of).into_iter().collect()
    }

    fn escape(self, figures: &[FigureId]) -> Option<WayToLose> {
        let Self { scenario, side, scene } = self;
        let mut kinds = figures.iter().map(|&id| scenario.kind(scenario.muster(id).kind));
        kinds.find(|kind| kind.pace.max(kind.fast_pace) > Inches(0) || kind.bulk > 0)?;
        let table = scenario.map.bounds();
        let to_edge = |Area { from, to }: Area| {
            Inches(from.x.min(from.y).min(table.to.x - to.x).min(table.to.y - to.y) as u16)
        };
        let is_leaving = |it: &Piece| matches!(it.stance, Stance::Retreating | Stance::Fleeing);
        let pieces = concerned(scenario, scene, side, figures);
        let gone = pieces.clone().filter(|piece| piece.status == Status::Gone).count();
        let in_play = pieces.filter(|piece| piece.is_in_play());
        let nearness = match in_play.min_by_key(|it| (!is_leaving(it), to_edge(it.base()))) {
            _ if gone > 0 => say!["gone"],
            Some(piece) if is_leaving(piece) => {
                say![doing(scenario, scene, piece), ", ", to_edge(piece.base()), " to an edge"]
            }
            Some(_) => say!["not leaving"],
            None => say!["not in sight"],
        };
        let way = format!("{} gets away", any_of(self.scenario, figures));
        Some(WayToLose { nearness, ..by_count(Defeat::Escape, way, gone, 1) })
    }

    /// Fewer than `count` are left to reach the zone.
    fn too_few(self, figures: &[FigureId], count: u16) -> Option<WayToLose> {
        let Self { scenario, side, scene } = self;
        let pieces = concerned(scenario, scene, side, figures);
        let lost = pieces.clone().filter(|piece| scene.is_lost(piece)).count();
        let parts = pieces.filter(|piece| piece.part > 0).count();
        let needed = |all: usize| (all + parts + 1).saturating_sub(count.into());
        if !figures.is_empty() {
            return Some(self.some_lost(Defeat::Losses, figures, lost, needed(figures.len())));
        }
        let needed = needed(
            scenario.figures.iter().filter(|it| scenario.are_friends(side, it.side)).count(),
        );
        // By the time that its last figure is lost, a side has been beaten anyway.
        (count > 1).then(|| by_count(Defeat::Losses, are_lost(needed, "figure"), lost, needed))
    }

    fn achieved_by(self, rival: SideId, objective: &Objective) -> Option<WayToLose> {
        let Self { scenario, scene, .. } = self;
        let Progress { done, needed } = progress(scenario, rival, scene, objective);
        let (done, needed, name) = (done as usize, needed as usize, &scenario.side(rival).name);
        let brief = (needed > 1).then(|| match objective {
            Objective::Hold { .. } => format!("Enemy holds {done} of {needed} turns"),
            Objective::Reach { .. } => format!("{done} of {needed} enemies through"),
            _ => format!("Enemy has {done} of {needed} points"),
        });
        let achieved =
            |way| WayToLose { brief, ..by_count(Defeat::EnemyObjective, way, done, needed) };
        Some(match objective {
            Objective::Destroy(figures) => {
                // Losing every creature is told already.
                let is_all = figures.len() > 1
                    && scenario.force(self.side).count() == figures.len()
                    && !scenario.has_squads(self.side)
                    && figures.iter().all(|&id| scenario.muster(id).side == self.side);
                if is_all
                    || self
                        .protected()
                        .filter(|it| it.1 == 1)
                        .flat_map(|it| it.0)
                        .any(|id| figures.contains(id))
                {
                    return None;
                }
                self.some_lost(Defeat::EnemyObjective, figures, done, needed)
            }
            Objective::Hold { zone, .. } => {
                let (holds, turns) = (after(name, "holds"), counted(needed, "turn"));
                let held = achieved(format!("{name} {holds} {} for {turns}", zone.name));
                let contested = (done > 0 && is_contested(scenario, rival, scene, zone))
                    .then_some(", contested");
                WayToLose { nearness: say![held.nearness, contested], ..held }
            }
            Objective::Trophies { points: Some(_) } => {
                achieved(format!("{name} {} {}", after(name, "scores"), counted(needed, "point")))
            }
            Objective::Reach { zone, figures, .. } => {
                let who = if figures.is_empty() { name.clone() } else { among(scenario, figures) };
                let is_anyone = figures.is_empty()
                    || figures.len() > MOST_NAMED && figures.len() == scenario.force(rival).count();
                let has_other_rivals = scenario.side_ids().any(|it| {
                    it != rival && !scenario.are_friends(self.side, it) && !scenario.is_wildlife(it)
                });
                let achieved = achieved(match (figures.len(), needed) {
                    (0, 1) => format!("{who} {} a figure to {}", after(&who, "gets"), zone.name),
                    (_, 1) => format!("{} reaches {}", any_of(self.scenario, figures), zone.name),
                    (all, _) if all == needed => format!("{who} reach {}", zone.name),
                    _ if is_anyone && !has_other_rivals => {
                        format!("{needed} enemies reach {}", zone.name)
                    }
                    _ => format!("{needed} of {who} reach {}", zone.name),
                });
                let runners =
                    concerned(scenario, scene, rival, figures).filter(|it| it.is_in_play());
                let exits = scene.objectives(scenario, rival).exits(figures).map(|it| it.area);
                let ranges = exits.chain([zone.area]).filter_map(|it| nearest(runners.clone(), it));
                let next = ranges.min().map(|range| say![range, " to go"]);
                // In fog, more may have got through than were seen to.
                let seen = if scenario.fog { "seen" } else { "so far" };
                let nearness = match (done, next) {
                    (0, next) => next.unwrap_or(say!["not in sight"]),
                    (_, next) => say![format!("{done} {seen}"), next.map(|it| say![", next ", it])],
                };
                WayToLose { nearness, ..achieved }
            }
            Objective::Protect(_) | Objective::HoldOut | Objective::Trophies { points: None } => {
                return None;
            }
        })
    }

    /// The rival would win at the turn limit, given the most trophies or the fall of the others.
    fn outlasted_by(self, rival: SideId) -> Option<WayToLose> {
        let Self { scenario, side, scene } = self;
        let wins_among = |standing: Vec<SideId>| {
            let trophies = |side| u32::from(side == rival);
            let outcome =
                victory::at_turn_limit(scenario, &scene.stages, standing.into_iter(), trophies);
            (outcome.winner == Some(rival)).then_some(outcome.ending)
        };
        let (name, last) = (&scenario.side(rival).name, scenario.turns);
        let how = match wins_among(scenario.alliances().collect()) {
            Some(Ending::Trophies) if victory::hunts_trophies(scenario, rival) => {
                format!(" or the last creature goes while {name} {}", after(name, "leads"))
            }
            Some(Ending::Trophies) => {
                " or the last creature goes before you have the points".to_owned()
            }
            Some(_) => " first".to_owned(),
            None if scenario.is_wildlife(rival) => return None,
            None => {
                wins_among(vec![side, rival]).map(|_| format!(" with only you and {name} left"))?
            }
        };
        let count = progress(scenario, rival, scene, &Objective::HoldOut);
        let left = count.needed.saturating_sub(count.done).to_string();
        let way = format!("turn {last} ends{how}");
        Some(WayToLose {
            cause: Defeat::Time,
            way,
            nearness: say![left, " to go"],
            count,
            brief: None,
        })
    }
}

fn nearest<'p>(pieces: impl Iterator<Item = &'p Piece>, to: Area) -> Option<Inches> {
    pieces.map(|piece| piece.base().gap_squared(to)).min().map(Inches::from_squared)
}
