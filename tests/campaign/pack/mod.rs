//! The Pack.

mod fights;
mod fronts;
mod tables;
mod wolves;

use monster_hunt::campaign::pack::{Event, Order, Pack, Quarry, Refusal, Step, Trait, Wolf};
use monster_hunt::campaign::words::Told;
use monster_hunt::campaign::{Difficulty, Rules, Umpire};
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
    /// Ash, Birch and Cinder, whose traits matter only in a fight. Each has DV 1.
    fn gathered() -> Self {
        let mut pack = Pack::new(1, Difficulty::Normal);
        let wolves = [("Ash", Trait::Swift), ("Birch", Trait::Mighty), ("Cinder", Trait::Cunning)];
        pack.wolves = wolves.map(|(name, nature)| Wolf::new(name, nature)).into();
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
        self.then(faces, |pack, umpire| pack.conclude(battle, umpire))
    }

    fn then(&self, faces: &[u8], act: impl FnOnce(&mut Pack, &mut Umpire<Event>)) -> Self {
        let (mut pack, mut events, mut dice) = (self.pack.clone(), Vec::new(), Faces(faces.iter()));
        act(&mut pack, &mut Umpire::new(&mut dice, &mut |event| events.push(event)));
        assert_eq!(dice.0.as_slice(), [0_u8; 0], "these were not thrown");
        Self { pack, events }
    }

    fn refuses(&self, order: Order) -> Refusal {
        self.pack.check(&order).unwrap_err()
    }

    fn quarry(&self) -> Quarry {
        match self.pack.step {
            Step::Watching { quarry, .. } | Step::TakeDown { quarry, .. } => quarry,
            step => panic!("no quarry at {step:?}"),
        }
    }

    fn hp(&self) -> Vec<i16> {
        self.pack.wolves.iter().map(|wolf| wolf.hp).collect()
    }

    fn told(&self) -> String {
        self.events.iter().map(|event| format!("{}\n", self.pack.tell(event))).collect()
    }
}
