//! Where a team is going, and how fast it may get there.

use super::brief::{Brief, points};
use super::rescue;
use super::survey::Survey;
use super::team::{Tactic, middle};
use crate::ai::arms::{Arms, Defence, stride};
use crate::engine::grid::{Area, Cell, Goal, Inches};
use crate::engine::model::{FigureId, Start};
use crate::engine::view::View;

#[derive(Clone, Copy, Debug)]
pub enum Heading {
    /// Towards an enemy, abreast of friends who need `lag` turns to get at it.
    Close { with: Area, lag: f32 },
    /// Onto this ground, with this many times the usual pull.
    Occupy { area: Area, eagerness: f32 },
}

/// The most eagerness at which a side still keeps together.
pub const ESCORTED: f32 = 3.0;

impl Heading {
    pub fn choose(
        view: View,
        brief: &Brief,
        survey: &Survey,
        who: FigureId,
        tactic: Tactic,
    ) -> Self {
        let from = view[who].base();
        let occupy = |area, eagerness| Self::Occupy { area, eagerness };
        let lag = |enemy| if tactic == Tactic::Press { 0.0 } else { lag(brief, survey, enemy) };
        let close = |with| Self::Close { with, lag: lag(with) };
        match tactic {
            Tactic::GoTo(cell) => return occupy(Area::from(cell).grown(1), 8.0),
            Tactic::Assault(id) if view.figure(id).is_some_and(|it| it.is_active()) => {
                return Self::Close { with: view[id].base(), lag: 0.0 };
            }
            _ => {}
        }
        let quarry = quarry(view, brief, survey, who);
        let is_within = |inches: i16| move |base: &Area| stride(*base, from) <= 2 * inches;
        if let Some(area) = rescue::errand(view, who) {
            return quarry.filter(is_within(6)).map_or(occupy(area, 8.0), close);
        }
        if let Some(post) = brief.post {
            let intruder = quarry.filter(|&base| base.overlaps(post.area.grown(1)));
            return match intruder {
                Some(base) if !post.is_urgent || from.overlaps(post.area) => close(base),
                _ => occupy(post.area, if post.is_urgent { 8.0 } else { ESCORTED }),
            };
        }
        if let Some(exit) = brief.exit {
            return quarry.filter(is_within(10)).map_or(occupy(exit, ESCORTED), close);
        }
        if brief.defends && brief.their_exit.is_none() {
            let home = middle(brief.wards(view).map(|ward| ward.from))
                .or_else(|| middle(view.own().map(|(_, friend)| friend.at)));
            let home = home.map_or(from, Area::from).grown(4);
            return quarry.filter(is_within(12)).map_or(occupy(home, 1.0), close);
        }
        match (quarry.or_else(|| clue(view, who)), brief.their_exit) {
            (Some(base), _) => close(base),
            (None, Some(exit)) => occupy(Area::from(exit.centre()).grown(8), 1.0),
            (None, None) => occupy(Area::from(patrol(view, brief, who)).grown(2), 2.0),
        }
    }

    pub const fn area(self) -> Area {
        let (Self::Close { with: area, .. } | Self::Occupy { area, .. }) = self;
        area
    }

    /// How many half inches nearer a figure may get this turn.
    pub fn leeway(self, brief: &Brief, arms: &Arms, from: Area) -> f32 {
        let Self::Close { with, lag } = self else { return f32::INFINITY };
        let lead = lag - 1.0 - brief.doctrine.slack - (brief.boldness - 1.0);
        let abreast = f32::from(strike(arms)) + f32::from(arms.pace) * lead;
        let stand_off = 2.0 * f32::from(arms.fair_range.0) * brief.doctrine.stand_off;
        f32::from(stride(from, with)) - abreast.max(stand_off / brief.boldness)
    }
}

/// The stride from which it can make a fair attack this turn.
fn strike(arms: &Arms) -> i16 {
    arms.lunge + 2 * arms.fair_range.0 as i16
}

/// The turns of marching that its friends need, on average, before they can attack `enemy`.
fn lag(brief: &Brief, survey: &Survey, enemy: Area) -> f32 {
    let (mut turns, mut weight) = (0.0, f32::EPSILON);
    for friend in survey.friends.iter().filter(|friend| !friend.is_panicking) {
        let arms = brief.arms(friend.kind);
        if arms.pace > 0 {
            let march = f32::from(stride(friend.base, enemy) - strike(arms)) / f32::from(arms.pace);
            turns += arms.threat * (march + f32::from(u8::from(friend.is_done))).max(0.0);
            weight += arms.threat;
        }
    }
    turns / weight
}

/// Whether no path takes the figure into contact with this base.
fn is_cut_off(view: View, who: FigureId, base: Area) -> bool {
    !view.ground(who).leads_to(view[who].at, Goal::beside(base))
}

/// The enemy in sight that is nearest to both this figure and its friends, and that it can get at
/// and hurt.
fn quarry(view: View, brief: &Brief, survey: &Survey, who: FigureId) -> Option<Area> {
    let (from, arms) = (view[who].base(), brief.arms(view[who].kind));
    let host = if brief.mops_up { from } else { survey.host.into() };
    let remoteness = |id: FigureId, base: Area, defence: &Defence| {
        let gap = f32::from(stride(from, base) + stride(host, base));
        let is_proof = !arms.rings.is_empty() && arms.harm(defence, 0, false) == 0.0;
        let is_running = view[id].squad.is_some_and(|squad| view.is_panicking(squad));
        let is_futile = is_proof || is_cut_off(view, who, base);
        let detour = if is_futile { 200.0 } else { 24.0 * f32::from(u8::from(is_running)) };
        let prize = match points(view.kind(id)) {
            _ if brief.is_key(view, id) => brief.doctrine.prize,
            points if brief.hunts_trophies => (points / (defence.hp + 10.0)).sqrt(),
            _ => 1.0,
        };
        (gap + detour) / prize
    };
    let has_task = brief.exit.is_some() || brief.defends;
    let foes = survey
        .foes
        .iter()
        .filter(|foe| !has_task || foe.matters && !is_cut_off(view, who, foe.base));
    let near = foes.map(|foe| (remoteness(foe.id, foe.base, &foe.defence), foe.base));
    let far = || {
        let bases = view.enemies().map(|(_, enemy)| enemy.base());
        bases
            .min_by_key(|&base| (is_cut_off(view, who, base), stride(from, base)))
            .filter(|_| !has_task || brief.their_exit.is_some())
    };
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, base)| base).or_else(far)
}

/// The nearest sound or track, or else a place where an enemy was lately seen.
fn clue(view: View, who: FigureId) -> Option<Area> {
    const GOES_COLD: u16 = 4;
    let is_searched = |at: Cell| view.near(at.into(), Inches(3)).next().is_some();
    let warm = view.lost_sight().filter(|(_, seen)| seen.turn.0 + GOES_COLD >= view.turn().0);
    let traces = warm.map(|(_, seen)| seen.at).filter(|&at| !is_searched(at));
    let remoteness =
        |&at: &Cell| (is_cut_off(view, who, at.into()), stride(view[who].base(), at.into()));
    let heard = view.heard().into_iter().min_by_key(remoteness);
    heard.or_else(|| traces.min_by_key(remoteness)).map(Area::from)
}

/// Where a side set out, and the opposite part of the table, where its enemy is likely to have.
#[derive(Clone, Copy, Debug)]
pub struct Bearings {
    pub home: Cell,
    pub across: Cell,
}

impl Bearings {
    pub fn of(view: View) -> Self {
        let own = view.scenario().force(view.side());
        let starts =
            own.filter_map(|it| if let Start::At(at) = it.start { Some(at) } else { None });
        let (home, corner) = (middle(starts).unwrap_or_default(), view.map().bounds().to);
        Self { home, across: Cell::new(corner.x - home.x, corner.y - home.y) }
    }

    pub const fn reversed(self) -> Self {
        Self { home: self.across, across: self.home }
    }
}

/// Where the search has got to: across the table from where the side set out, and then round it.
///
/// It follows from the turn alone, so the whole side keeps together and a reload forgets nothing.
fn patrol(view: View, brief: &Brief, who: FigureId) -> Cell {
    let corner = view.map().bounds().to;
    let Bearings { home, across } = brief.bearings.unwrap_or_else(|| Bearings::of(view));
    let quarters = [(3, 1), (3, 3), (1, 3), (1, 1)]
        .map(|(x, y)| Cell::new(corner.x * x / 4, corner.y * y / 4));
    let nearest = (0..4).min_by_key(|&place| stride(quarters[place].into(), across.into()));
    let apart = view[who].squad.filter(|_| brief.mops_up).map_or(0, |squad| squad.index() % 4);
    let round = quarters.into_iter().cycle().skip(nearest.unwrap_or(0) + apart);
    let turn = f32::from(view.turn().0);
    let early = turn.min(6.0);
    let mut to_go = 2.0 * (brief.doctrine.search_pace * (early + 1.0) + 6.0 * (turn - early));
    let mut at = home;
    for next in [across].into_iter().chain(round) {
        let leg = f32::from(stride(at.into(), next.into()).max(1));
        if to_go < leg {
            let part = |from: i16, to: i16| from + (f32::from(to - from) * to_go / leg) as i16;
            return Cell::new(part(at.x, next.x), part(at.y, next.y));
        }
        (at, to_go) = (next, to_go - leg);
    }
    at
}
