//! The Pack.

mod chases;
mod country;
mod family;
mod fights;
mod fronts;
mod spring;
mod stands;
mod tables;
mod wolves;
mod words;

use monster_hunt::campaign::pack::{Event, Order, Pack, Phase, Quarry, Refusal, Trait, Wolf};
use monster_hunt::campaign::{AnyEvent, Campaign, Difficulty, Umpire};
use monster_hunt::engine::dice::{Dice, Face, Roll, Throw};
use monster_hunt::engine::model::Battle;

/// Exactly these faces, each on a die that has it.
struct Faces<'a>(std::slice::Iter<'a, u8>);

impl Dice for Faces<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        Roll::of(throw.pool, || {
            let face = *self.0.next().unwrap_or_else(|| panic!("no face {}", throw.purpose));
            assert!(face <= throw.pool.sides(), "{face} on {}", throw.pool);
            Face(face)
        })
    }
}

#[derive(Clone)]
struct Winter {
    pack: Pack,
    /// Of the last order.
    events: Vec<Event>,
}

impl Winter {
    /// Ash, Birch and Cinder, whose traits matter only in a fight. Each has DV 1. They have one
    /// ground, and no leader, pups or rivals, so nothing is added to the printed throws.
    fn gathered() -> Self {
        let mut pack = Pack::new(1, Difficulty::Normal);
        let wolves = [("Ash", Trait::Swift), ("Birch", Trait::Mighty), ("Cinder", Trait::Cunning)];
        pack.wolves = wolves.map(|(name, nature)| Wolf::new(name, nature)).into();
        (pack.style, pack.country, pack.leader, pack.pups) = Default::default();
        Self { pack, events: Vec::new() }
    }

    /// On the first morning, with no meat.
    fn begun() -> Self {
        let mut winter = Self::gathered().play(Order::Begin, &[]);
        winter.pack.larder = Default::default();
        winter
    }

    /// Birch has a herd in sight.
    fn on_a_trail() -> Self {
        Self::begun().play(Order::Track, &[2, 16, 2])
    }

    /// A medium herd of 10, on this face for luck.
    fn at_a_herd(luck: u8) -> Self {
        Self::on_a_trail().play(Order::Follow, &[luck, 2, 4, 6])
    }

    fn with(mut self, change: impl FnOnce(&mut Pack)) -> Self {
        change(&mut self.pack);
        self
    }

    fn play(&self, order: Order, faces: &[u8]) -> Self {
        assert_eq!(self.pack.check(&order), Ok(()));
        self.then(faces, |pack, umpire| pack.apply(&order, umpire))
    }

    fn conclude(&self, battle: &Battle, faces: &[u8]) -> Self {
        self.then(faces, |pack, umpire| pack.after_battle(battle, umpire))
    }

    fn then(&self, faces: &[u8], act: impl FnOnce(&mut Pack, &mut Umpire)) -> Self {
        let (mut pack, mut dice) = (self.pack.clone(), Faces(faces.iter()));
        let mut umpire = Umpire::new(&mut dice);
        act(&mut pack, &mut umpire);
        let events = umpire.events.iter().filter_map(AnyEvent::try_as_pack_ref).cloned().collect();
        assert_eq!(dice.0.as_slice(), [0_u8; 0], "these were not thrown");
        Self { pack, events }
    }

    fn refuses(&self, order: Order) -> Refusal {
        self.pack.check(&order).unwrap_err()
    }

    fn quarry(&self) -> Quarry {
        match self.pack.phase {
            Phase::Watching { quarry, .. } | Phase::TakeDown { quarry, .. } => quarry,
            step => panic!("no quarry at {step:?}"),
        }
    }

    fn hp(&self) -> Vec<i16> {
        self.pack.wolves.iter().map(|wolf| wolf.hp).collect()
    }

    fn told(&self) -> String {
        crate::told(&self.pack, &self.events)
    }
}
