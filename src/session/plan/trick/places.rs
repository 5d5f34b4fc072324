//! The places that are worth aiming a trick at.

use std::mem::discriminant;

use itertools::Itertools;

use super::catch::chance_to_catch;
use super::{Peril, Trick, gear_use};
use crate::engine::forecast::{self, Chance, Course, Deed, EnemyOutlook, Outlook};
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{Effect, FigureId, GearId, Phase, Stance, Thing, Verb};
use crate::engine::view::View;
use crate::session::plan::targets::is_wanted;
use crate::session::{Group, Planner, Weapons, is_quarry, targets};

/// Places are sought for this many of the enemies that matter most, and for gear, as many more that
/// must be killed.
const MOST_ENEMIES: usize = 6;
/// A flare at a squad's own feet lies this far out, so that the grass which it lights is not theirs.
const CLEAR_OF_FEET: i16 = 3;

impl Trick {
    /// Best first. Those that would catch nothing come late, and those that would put the side's own
    /// in peril last.
    pub fn places(self, view: View, who: Group, outlook: &Outlook) -> Vec<Cell> {
        let mut places = self.candidates(view, who, outlook);
        places.sort_by_cached_key(|&at| self.endangers_own(view, who, at));
        places
    }

    /// The first of the [`places`](Self::places). It rehearses no more of them than it must.
    pub fn best_place(self, view: View, who: Group, outlook: &Outlook) -> Option<Cell> {
        let places = self.candidates(view, who, outlook);
        let is_safe = |&&at: &&Cell| places.len() == 1 || !self.endangers_own(view, who, at);
        places.iter().find(is_safe).or(places.first()).copied()
    }

    fn endangers_own(self, view: View, who: Group, at: Cell) -> bool {
        let Self::Gear(gear) = self else { return false };
        let orders = gear_use(view, who, gear, at, true).unwrap_or_default();
        let after = forecast::rehearse_places(view, &orders).battle;
        !Peril::brought(view, after.view(view.viewer())).is_empty()
    }

    fn candidates(self, view: View, who: Group, outlook: &Outlook) -> Vec<Cell> {
        let members = who.members(view);
        let mut enemies = targets(view, &members);
        if let Self::Gear(_) = self {
            let rest = enemies.split_off(enemies.len().min(MOST_ENEMIES));
            enemies.extend(rest.into_iter().filter(|&id| is_wanted(view, id)).take(MOST_ENEMIES));
        } else {
            enemies.truncate(MOST_ENEMIES);
        }
        let places = match self {
            Self::Verb(Verb::Watch) => {
                let gap = |id: FigureId| {
                    members.iter().map(|&own| view[own].base().gap_squared(view[id].base())).min()
                };
                let is_after_them = |id| {
                    let course = outlook.of(id).and_then(|it| it.courses.first());
                    course.and_then(|it| it.target).is_some_and(|target| members.contains(&target))
                };
                // One that is upon them already will not pass through anybody's arc.
                let is_upon_them = |id| gap(id) <= Some(Inches::CONTACT.squared_limit());
                let meeting = |id| first_shot(view, &members, outlook.of(id)?);
                enemies.sort_by_cached_key(|&id| {
                    let is_idle = !is_quarry(view, id);
                    (is_idle, is_upon_them(id), !is_after_them(id), meeting(id).is_none(), gap(id))
                });
                let place = |&id: &FigureId| match meeting(id).filter(|_| !is_after_them(id)) {
                    Some(passing) => passing,
                    None => view[id].base().centre(),
                };
                enemies.iter().map(place).chain(signs_of_the_unseen(view)).collect()
            }
            Self::Verb(_) => Vec::new(),
            Self::Gear(gear) => Search { view, who, gear, members, enemies, outlook }.places(),
        };
        places.into_iter().unique().collect()
    }
}

impl Planner<'_> {
    /// A trick's [`places`](Trick::places). If defeat is likely, the watch that does most against
    /// it comes first, which takes an outlook for each way that the group could face. A large battle
    /// goes without, since a key waits for them all.
    pub fn places(self, trick: Trick, who: Group, outlook: &Outlook) -> Vec<Cell> {
        const LIKELY: Chance = 0.25;
        const MOST_FIGURES: usize = 60;
        let mut places = trick.places(self.view, who, outlook);
        let is_small = self.view.scenario().figures.len() <= MOST_FIGURES;
        if trick == Trick::Verb(Verb::Watch) && outlook.defeat >= LIKELY && is_small {
            let command = |at| trick.command(who, at, Weapons::Usual);
            let orders = |&place: &usize| command(places[place]).orders(self.view).ok();
            let ways =
                (0..places.len()).filter(|it| (0..*it).all(|old| orders(&old) != orders(it)));
            // In tenths, so that sampling does not decide.
            let defeat = |at| (10.0 * self.outlook(Some(command(at))).defeat).round() as u8;
            if let Some(best) = ways.min_by_key(|&place| defeat(places[place])) {
                places[..=best].rotate_right(1);
            }
        }
        places
    }
}

/// Where on its likeliest way an enemy first comes within reach of a watch by one of these figures.
fn first_shot(view: View, members: &[FigureId], enemy: &EnemyOutlook) -> Option<Cell> {
    let is_covered = |base: &Area| {
        let way = |id: FigureId| view[id].base().bearing(*base);
        members.iter().any(|&id| way(id).is_some_and(|way| view.covers(id, way, *base)))
    };
    let steps = enemy.courses.first()?.path.iter().skip(1);
    steps.map(|&at| enemy.base_at(at)).find(is_covered).map(Area::centre)
}

/// Where something is about to come on, is heard or was last seen. With no sign of the enemy, the middle of the table.
fn signs_of_the_unseen(view: View) -> Vec<Cell> {
    let traces = view.lost_sight().map(|(_, seen)| seen.at);
    let arrivals = view.next_arrivals().map(|it| it.base.centre());
    let mut signs = arrivals.chain(view.heard()).chain(traces).take(MOST_ENEMIES).collect_vec();
    if signs.is_empty() && view.enemies().next().is_none() {
        signs.push(view.map().bounds().centre());
    }
    signs
}

struct Search<'a> {
    view: View<'a>,
    who: Group,
    gear: GearId,
    members: Vec<FigureId>,
    enemies: Vec<FigureId>,
    outlook: &'a Outlook,
}

impl Search<'_> {
    fn places(&self) -> Vec<Cell> {
        let view = self.view;
        let effect = view.scenario().gear(self.gear).effects.first();
        let mut places = match effect {
            Some(Effect::Meat { .. }) => self.for_meat(),
            Some(Effect::Blast { .. }) => self.for_a_blast(),
            Some(Effect::Snare { .. }) => self.for_a_trap(),
            Some(Effect::Flame { .. }) => self.for_a_flame(),
            None => Vec::new(),
        };
        places.retain(|&at| self.reaches(at, true));
        if places.is_empty() {
            let seen = self.enemies.iter().map(|&id| self.centre(id));
            places
                .extend(seen.chain(signs_of_the_unseen(view)).find_map(|goal| self.short_of(goal)));
        }
        places.sort_by_cached_key(|&at| {
            let chance = |counts: &dyn Fn(FigureId) -> bool| {
                chance_to_catch(view, self.gear, at, self.outlook, counts).unwrap_or(0.0)
            };
            let of_the_goal = chance(&|id| view.figure(id).is_some() && is_wanted(view, id));
            let of_any = chance(&|_| true);
            let is_taken = view.things().any(|(it, _)| {
                effect.map(discriminant) == Some(discriminant(&it.effect))
                    && Thing::block(it.at).contains(at)
            });
            (of_the_goal < 0.5, of_any < 0.2, is_taken, of_any < 0.5)
        });
        places
    }

    /// Towards each meat-eater, seen or not, and then on whatever lies in wait for one. Those
    /// that have a meal already come last; the one to be killed comes first, then those about to attack.
    fn for_meat(&self) -> Vec<Cell> {
        let eaters = self.enemies.iter().filter(|&&id| self.view.kind(id).is_ferocious());
        let eaters = eaters.sorted_by_cached_key(|&&id| {
            let is_likely = |happens: &dyn Fn(&Course) -> bool| {
                self.outlook.of(id).is_some_and(|it| it.chance_that(happens) >= 0.5)
            };
            let eats =
                |it: &Course| matches!(it.deed, Deed::Takes(Stance::Feeding | Stance::Scavenging));
            let threatens =
                |it: &Course| it.target.is_some_and(|id| !self.view.is_enemy(&self.view[id]));
            (is_likely(&eats), !is_wanted(self.view, id), !is_likely(&threatens))
        });
        let goals = eaters.map(|&id| self.centre(id)).chain(signs_of_the_unseen(self.view));
        let throws = goals.filter_map(|goal| self.short_of(goal));
        let snares = self.things(|it| matches!(it, Effect::Blast { .. } | Effect::Snare { .. }));
        throws.chain(snares).collect()
    }

    /// On meat, on a beast that is held, and where each creature is likeliest to stop.
    fn for_a_blast(&self) -> Vec<Cell> {
        let view = self.view;
        let meat = self.things(|it| matches!(it, Effect::Meat { .. })).map(Area::from);
        let held = self.enemies.iter().filter(|&&id| view.is_held(id)).map(|&id| view[id].base());
        let ends =
            self.enemies.iter().filter_map(|&id| Some(view[id].base_at(*self.path(id).last()?)));
        let arrivals = view.next_arrivals().filter_map(|it| self.outlook.of(it.first));
        let ends =
            ends.chain(arrivals.filter_map(|it| Some(it.base_at(it.courses.first()?.end()))));
        let covering = |base: Area| {
            let spots = base.grown(1).cells().filter(|&at| self.reaches(at, true));
            spots.min_by_key(|&at| {
                let mut own = view.own().filter(|(_, it)| it.is_active());
                let covers_own = own.any(|(_, it)| Thing::block(at).overlaps(it.base()));
                let off_centre = Area::from(at).gap_squared(base.centre().into());
                (covers_own, !self.reaches(at, false), off_centre)
            })
        };
        meat.chain(held).chain(ends).filter_map(covering).collect()
    }

    /// On each creature's way to the squad: from where they stand, then as far out as one could
    /// walk. Then on meat.
    fn for_a_trap(&self) -> Vec<Cell> {
        let on_its_way = |(&id, walks): (&FigureId, bool)| {
            let middle = |at| self.view[id].base_at(at).centre();
            let mut way: Vec<_> = self.path(id).into_iter().map(middle).collect();
            let end = *way.last()?;
            way.extend(end.line_to(self.nearest_to(end)?));
            let is_free = |at| self.view.occupant(at).is_none();
            way.into_iter().find(|&at| is_free(at) && self.reaches(at, walks))
        };
        let ways = self.enemies.iter().cartesian_product([false, true]).filter_map(on_its_way);
        ways.chain(self.things(|it| matches!(it, Effect::Meat { .. }))).collect()
    }

    /// Before the squad's own feet, upwind of each pack in cover, and then on each.
    fn for_a_flame(&self) -> Vec<Cell> {
        let view = self.view;
        let feet = self.enemies.first().and_then(|&id| {
            let (goal, post) = (self.centre(id), self.nearest_to(self.centre(id))?);
            let line = post.line_to(goal).take(CLEAR_OF_FEET as usize).collect_vec();
            let is_safe = |&at: &Cell| !Trick::Gear(self.gear).endangers_own(view, self.who, at);
            let safe = line.iter().copied().find(is_safe);
            safe.or(line.last().copied())
        });
        // One stop for each entry, and those that have yet to stir come first.
        let mut packs = targets(view, &self.members);
        packs.sort_by_key(|&id| view[id].stance == Stance::Charging);
        let packs = packs.into_iter().unique_by(|&id| (view.herd(id), view[id].squad));
        let packs = packs.take(MOST_ENEMIES).collect_vec();
        let lurkers = packs.iter().filter(|&&id| view.is_in_cover(id));
        let upwind = lurkers.filter_map(|&id| {
            let (dx, dy) = view.scenario().wind()?.opposite().offset();
            Some(self.centre(id).offset(2 * dx, 2 * dy))
        });
        feet.into_iter().chain(upwind).chain(packs.iter().map(|&id| self.centre(id))).collect()
    }

    fn centre(&self, id: FigureId) -> Cell {
        self.view[id].base().centre()
    }

    fn things(&self, is_meant: fn(Effect) -> bool) -> impl Iterator<Item = Cell> {
        self.view.things().filter(move |(it, _)| is_meant(it.effect)).map(|(it, _)| it.at)
    }

    /// Where the top left of an enemy's base is, and is likeliest to go.
    fn path(&self, id: FigureId) -> Vec<Cell> {
        let is_deploying = matches!(self.view.phase(), Phase::Deployment(_));
        let course =
            self.outlook.of(id).and_then(|it| it.courses.first()).filter(|_| !is_deploying);
        course.map_or_else(|| vec![self.view[id].at], |it| it.path.clone())
    }

    /// The cell of the member who is nearest to this one.
    fn nearest_to(&self, at: Cell) -> Option<Cell> {
        let posts = self.members.iter().map(|&id| self.centre(self.view.on_table(id)));
        posts.min_by_key(|&post| Area::from(post).gap_squared(at.into()))
    }

    fn reaches(&self, at: Cell, walks: bool) -> bool {
        gear_use(self.view, self.who, self.gear, at, walks).is_ok()
    }

    /// The longest throw towards the goal.
    fn short_of(&self, goal: Cell) -> Option<Cell> {
        let mut way = goal.line_to(self.nearest_to(goal)?);
        let suits = |&at: &Cell| self.view.occupant(at).is_none() && self.reaches(at, false);
        way.find(suits).or_else(|| {
            // At deployment, all of the way may lie outside the zone.
            let is_deploying = matches!(self.view.phase(), Phase::Deployment(_));
            let zone =
                self.view.scenario().side(self.view.side()).deployment.filter(|_| is_deploying)?;
            zone.cells().sorted_by_key(|&at| Area::from(at).gap_squared(goal.into())).find(suits)
        })
    }
}
