//! The sergeant as leader of the People.

use super::days::WORTH_A_TURN;
use super::tables::WINTER;
use super::{Beast, Order, PARTY, People, Phase, Time, Trail, Work};
use crate::campaign::meals::{Larder, Meals};
use crate::engine::grid::Cell;

/// The sizes of party that the sergeant uses, and where he hunts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub party: usize,
    pub searchers: usize,
    /// The one ground that it keeps to, by its place in the region's list, if it does not choose.
    pub ground: Option<usize>,
    /// Whether it makes things, and caches, hauls or moves to the meat that it cannot carry.
    pub is_thrifty: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { party: 14, searchers: 8, ground: None, is_thrifty: true }
    }
}

impl Style {
    pub fn advice(self, people: &People) -> Option<Order> {
        Some(match &people.phase {
            Phase::Opening => Order::Begin,
            Phase::Trail(trail) if is_worth_a_fire(people, trail) => Order::Drive,
            Phase::Trail(trail) if is_worth_it(people, trail) => Order::CloseIn,
            Phase::Trail(_) => Order::LetGo,
            Phase::Free => match self.is_thrifty.then(|| thrift(people)).flatten() {
                Some(order) => order,
                None if people.is_home() => self.at_home(people),
                None => self.in_camp(people),
            },
            Phase::Fight(_) | Phase::Over(_) => return None,
        })
    }

    fn at_home(self, people: &People) -> Order {
        let size = self.party.min(people.free_hunters());
        if people.has_cause_to_stay() {
            return Order::Stay;
        }
        if size < *PARTY.start() {
            return Order::Rest;
        }
        if people.fit_party().count() != size {
            return Order::Muster(size);
        }
        let camp = || self.best_camp(people).map_or(Order::Rest, Order::March);
        self.put_in_order(people).unwrap_or_else(camp)
    }

    /// Sees that the best tracker leads, and that the right number search.
    fn put_in_order(self, people: &People) -> Option<Order> {
        let best = people.best_tracker()?;
        if people.leader().is_none_or(|leader| leader.tracking() < best.tracking()) {
            return Some(Order::Lead(best.name.clone()));
        }
        let searchers = self.searchers.min(people.fit_party().count());
        (people.searchers().len() != searchers).then_some(Order::Search(searchers))
    }

    fn in_camp(self, people: &People) -> Order {
        let (home, load) = (people.region.home(), people.load.total());
        let march = u32::from(people.arrival(home).day() - people.time.day());
        let for_the_road = people.away() * march;
        let is_needed = days_in_store(people) <= march + 1 && load > for_the_road + people.drain();
        let is_laden = 10 * load >= 7 * people.capacity();
        let is_spent = load < people.away() && days_in_store(people) > march + 1;
        let is_done = is_laden || is_needed || is_spent || people.is_provided_for();
        if is_done || people.fit_party().count() < *PARTY.start() {
            return if would_spoil(people, march) { Order::Smoke } else { Order::March(home) };
        }
        let is_spoiling = |(meals, days)| days <= 2 && meals > people.away() * (days as u32 + 1);
        if people.load.next_to_spoil().is_some_and(is_spoiling) && !people.freezes(people.at) {
            return Order::Smoke;
        }
        let is_allowed =
            |cell: &Cell| self.ground.is_none_or(|it| it == people.region.ground_of(*cell));
        let worth = |cell: Cell| (takings(people, cell), cell == people.at);
        let near = people.within_reach().filter(is_allowed).max_by_key(|&cell| worth(cell));
        let far = self.best_camp(people).filter(|&camp| camp != people.at);
        match (near, far) {
            (Some(near), Some(far)) if 2 * worth(near).0 < worth(far).0 => Order::March(far),
            (Some(near), _) if near != people.at => Order::Hunt(near),
            _ => Order::HuntOn,
        }
    }

    /// The camp that should bring in most for each Hunt Turn of a trip, marches and all.
    fn best_camp(self, people: &People) -> Option<Cell> {
        const STAY: u32 = 9;
        let rate = |&camp: &Cell| {
            let marches =
                Time::to_march(people.at, camp) + Time::to_march(camp, people.region.home());
            takings(people, camp) * STAY / (STAY + u32::from(marches))
        };
        let is_allowed =
            |camp: &Cell| self.ground.is_none_or(|it| it == people.region.ground_of(*camp));
        people.region.camps().into_iter().filter(is_allowed).max_by_key(rate)
    }
}

/// The first thing worth doing about meat that cannot be carried, or with the hands at home.
fn thrift(people: &People) -> Option<Order> {
    let (here, drain, days) = (people.at, people.drain(), days_in_store(people));
    let lying = people.meat_at(here).total();
    let trip = u32::from(people.there_and_back(here).div_ceil(Time::TURNS_A_DAY));
    let settle = (lying > (trip + 5) * drain).then_some(Order::Settle(here));
    let sources = people.caches.iter().map(|cache| cache.at).chain([here]);
    let is_wanted = |&from: &Cell| {
        people.plan_haul(from).0.meat.total() >= WORTH_A_TURN && (days < 6 || !people.freezes(from))
    };
    let hauls = sources.filter(is_wanted).map(Order::Haul);
    let cover = (lying >= WORTH_A_TURN).then_some(Order::Cache);
    let is_glutted = !people.is_home() && people.will_spoil() >= WORTH_A_TURN;
    let works = [
        (Work::Racks, is_glutted),
        (Work::Sledges, days > 3 && people.days_to_spring() > 10),
        (Work::Torches, days > 3 && people.made(Work::Torches) < WINTER.drive.torches),
    ];
    let works = works.into_iter().filter(|it| it.1).map(|(work, _)| Order::Make(work));
    let will_drive = people.made(Work::Torches) >= WINTER.drive.torches
        && people.herd_at(here, people.time.day() + 2).is_some();
    let dig = will_drive.then_some(Order::Dig);
    let mut orders = settle.into_iter().chain(hauls).chain(cover).chain(works).chain(dig);
    orders.find(|order| people.check(order).is_ok() && !people.is_provided_for())
}

/// The nights that the store and the haul would last if none of it spoiled.
fn days_in_store(people: &People) -> u32 {
    let hauled = people.haul.map_or(0, |haul| haul.meat.total());
    (people.store.total() + hauled) / people.drain().max(1)
}

/// A measure of what a Hunt Turn there brings in. The chance counts twice: to find, and to close
/// in.
fn takings(people: &People, cell: Cell) -> u32 {
    const BY_THE_THIRD_DAY: i16 = 10;
    let prey = &people.region.land(cell).row().prey;
    let worth = |beast: &Beast| (beast.mean_meals() * 2).min(people.capacity());
    let usual = prey.iter().map(worth).sum::<Meals>() / prey.len() as Meals;
    let known = people.known_for(cell, people.arrival(cell).day());
    let meals = known.map_or(usual, |it| (worth(&it) + usual) / 2);
    let chance = (people.chance_at(cell).total() + BY_THE_THIRD_DAY).unsigned_abs();
    u32::from(chance).pow(2) * meals
}

/// Whether the load holds more fresh meat than can be eaten or smoked at home before it turns.
fn would_spoil(people: &People, march: u32) -> bool {
    let days = people.load.next_to_spoil().map_or(Larder::KEEPS_DAYS, |(_, days)| days) as u32;
    let at_home = days.saturating_sub(march) * (people.mouths() + people.smoking_at_home()) * 2 / 3;
    let used = people.away() * march.min(days) + at_home;
    people.load.fresh() > used + people.mouths() && days_in_store(people) > march
}

/// Whether a drive should bring so much more than a stalk that it pays to burn the ground.
fn is_worth_a_fire(people: &People, trail: &Trail) -> bool {
    const WORTH_A_GROUND: Meals = 100;
    let is_better =
        |herd| people.mean_drive(herd) > people.mean_stalk(herd, trail.chance) + WORTH_A_GROUND;
    people.check(&Order::Drive).is_ok() && trail.known().is_some_and(is_better)
}

fn is_worth_it(people: &People, trail: &Trail) -> bool {
    let turns = u32::from(trail.wait.turns(people.time));
    let Some(herd) = trail.known() else { return true };
    let can_be_beaten = usize::from(herd.beast.hit_dice()) <= 2 * people.searchers().len();
    can_be_beaten && herd.mean_meals() >= 25 + 25 * turns
}
