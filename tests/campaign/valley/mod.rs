//! The Lost Valley.

mod aftermath;
mod camp;
mod dealing;
mod files;
mod own;
mod rescue;
mod runs;
mod screens;
mod stories;
mod words;

use std::sync::{Arc, LazyLock};

use monster_hunt::campaign::valley::{Ability, Book, Event, Goods, Order, Phase, Valley};
use monster_hunt::campaign::{AnyCampaign, AnyEvent, Campaign, Difficulty, PLAYER, Umpire};
use monster_hunt::engine::dice::{Face, Scripted, Seeded};
use monster_hunt::engine::model::{Battle, Ending, FigureId, Outcome, SideId, Snapshot, Status};

/// The roster that sets out, by place: Able has the even ones and Baker the odd.
const VETERAN_LEADER: usize = 0;
const GUNNER: usize = 2;
const LAW: usize = 4;
const REGULAR: usize = 6;
const RECRUIT: usize = 8;

const VICTORY: Outcome = Outcome { winner: Some(PLAYER), ending: Ending::Beaten(SideId(1)) };
const ROUT: Outcome = Outcome { winner: Some(SideId(1)), ending: Ending::Beaten(PLAYER) };

/// A campaign with a fixed route: the Lost Valley as a released save holds it.
static FIXED: LazyLock<Arc<Book>> = LazyLock::new(|| {
    let save = crate::read_save(include_str!("../../../saves/v1/valley-camp.ron")).unwrap();
    Arc::clone(&inside(crate::at_camp(save).campaign()).book)
});

fn inside(campaign: &AnyCampaign) -> &Valley {
    let AnyCampaign::Valley(valley) = campaign else { panic!("it is another campaign") };
    valley
}

/// In the first camp of that route, with 16 supply and 3 days to spare.
fn camped() -> Valley {
    let mut valley = Valley::new(Arc::clone(&FIXED), 1, Difficulty::Normal);
    valley.soldiers[VETERAN_LEADER].abilities = vec![Ability::Fleet];
    play(&mut valley, Order::Continue, []);
    valley
}

fn umpired<const N: usize>(faces: [u8; N], act: impl FnOnce(&mut Umpire)) -> Vec<Event> {
    let mut dice = Scripted::new(faces.map(Face), Seeded::new(0));
    let mut umpire = Umpire::new(&mut dice);
    act(&mut umpire);
    let events = umpire.events.iter().filter_map(AnyEvent::try_as_valley_ref).cloned().collect();
    assert!(dice.faces.is_empty() && dice.then == Seeded::new(0), "just {N} dice are thrown");
    events
}

#[track_caller]
fn play<const N: usize>(valley: &mut Valley, order: Order, faces: [u8; N]) -> Vec<Event> {
    assert_eq!(valley.check(&order), Ok(()));
    umpired(faces, |umpire| valley.apply(&order, umpire))
}

fn place(valley: &Valley, name: &str) -> usize {
    valley.script().place_named(name).unwrap()
}

/// Passes over whatever waits on the way, and arrives at the last of these.
fn march(valley: &mut Valley, route: &[&str]) {
    for name in route {
        valley.phase = Phase::Camp;
        valley.soldiers.iter_mut().for_each(|soldier| soldier.goes = false);
        valley.vehicles.iter_mut().for_each(|vehicle| vehicle.goes = false);
        play(valley, Order::March(place(valley, name)), []);
    }
}

fn at_the_ford() -> Valley {
    let mut valley = camped();
    march(&mut valley, &["Fern Flats", "Hot Springs", "The Ford"]);
    valley
}

/// A battle whose end a test writes for itself.
struct Field {
    battle: Battle,
    state: Snapshot,
}

impl Field {
    fn of(valley: &mut Valley) -> Self {
        play(valley, Order::GoIn, []);
        let fight = valley.fight().unwrap();
        let battle = Battle::new(fight.scenario, fight.seed);
        Self { state: battle.snapshot().clone(), battle }
    }

    fn id(&self, name: &str) -> FigureId {
        self.battle.ids().find(|&id| self.battle.name(id) == name).unwrap()
    }

    fn fell(&mut self, name: &str, by: &str) -> &mut monster_hunt::engine::model::Figure {
        let (id, by) = (self.id(name), self.id(by));
        let figure = &mut self.state[id];
        (figure.status, figure.felled_by, figure.meat) = (Status::Dead, Some(by), 1);
        figure
    }

    fn ends<const N: usize>(
        self,
        valley: &mut Valley,
        outcome: Outcome,
        faces: [u8; N],
    ) -> Vec<Event> {
        let state = Snapshot { outcome: Some(outcome), ..self.state };
        let battle = Battle::restore(self.battle.scenario().clone(), state).unwrap();
        umpired(faces, |umpire| valley.after_battle(&battle, umpire))
    }
}

fn name(valley: &Valley, who: usize) -> String {
    valley.soldiers[who].name.to_string()
}
